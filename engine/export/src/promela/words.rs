//! What everything is called in the output.
//!
//! The names of variables and processes end up in C, where any word may be a macro, so they get a prefix.

use crate::Program;
use crate::names::Names;
use tertium_model::{ExprId, Exprs, Role};

/// What the claims need, and the preprocessor's own. A predicate is a macro, and may hide any other word.
const NEEDED: &str = "ltl U V W X true false LTL FROM_START IF_FAIR COUNT_STEP has_started fair_turn defined \
    linux unix i386";
const KEYWORDS: &str = "active always assert atomic bit bool break byte c_code c_decl c_expr c_state \
    c_track chan d_proctype D_proctype d_step do else empty enabled end equivalent eval eventually fi for \
    full get_priority goto hidden if implies in init inline int len local mtype nempty never next nfull \
    notrace np_ od of pc_value pid printf printm priority proctype provided release return run select \
    set_priority short show skip STDIN stronguntil timeout trace typedef unless unsigned until weakuntil \
    xr xs";
/// SPIN has buffers of a fixed size.
const LONGEST: usize = 100;

pub struct Words {
    names: Names,
    pub predicates: Vec<String>,
    pub variables: Vec<String>,
    pub symbols: Vec<String>,
    pub temporaries: Vec<String>,
}

impl Words {
    pub fn new(exprs: &Exprs, predicates: &[(String, ExprId)], program: Option<&Program>) -> Words {
        let (predicate_names, variables, symbols, temporaries) = Default::default();
        let mut words =
            Words { names: Names::new(NEEDED), predicates: predicate_names, variables, symbols, temporaries };
        words.predicates = predicates.iter().map(|(name, _)| words.claim(name)).collect();
        program.iter().flat_map(|it| it.left_out).for_each(|(name, _)| words.names.reserve(name));
        words.names.reserve(KEYWORDS);
        words.symbols = exprs.symbol_names().map(|name| words.claim(name)).collect();

        let mut prefixes = vec!["v"; exprs.variables().len()];
        program.iter().flat_map(|it| &it.legend.automata).for_each(|it| prefixes[it.counter.index()] = "at");
        for (variable, prefix) in exprs.variables().iter().zip(prefixes) {
            let name = match variable.role {
                Role::State => words.claim(&format!("{prefix}_{}", variable.name)),
                Role::Input | Role::Choice => words.names.numbered("v_choice"),
            };
            words.variables.push(name);
        }
        words
    }

    /// Both SPIN and the preprocessor have names of their own that start with `_`.
    pub fn claim(&mut self, wanted: &str) -> String {
        let prefix = if wanted.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "x" };
        self.names.claim(&prefix.chars().chain(wanted.chars().take(LONGEST)).collect::<String>())
    }

    pub fn temporary(&mut self, index: usize) -> String {
        while self.temporaries.len() <= index {
            self.temporaries.push(self.names.numbered("v_new"));
        }
        self.temporaries[index].clone()
    }

    /// Otherwise there are too many symbols for it, and they are macros.
    pub fn has_mtype(&self) -> bool {
        self.symbols.len() < 255
    }
}
