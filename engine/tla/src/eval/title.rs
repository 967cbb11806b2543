//! The name of a step: that of the definition which makes up its disjunct of the next-state action.

use super::{Closure, Env, Evaluator, Outcome, too_deep};
use crate::limits;
use crate::link::term::{Level, Op, Term};
use crate::syntax::tree::Name;
use crate::value::{Value, Words};

#[derive(Clone)]
pub struct Title<'p> {
    pub name: &'p Name,
    /// Those of the definition, and then the values of its `\E`s.
    pub arguments: Vec<Value>,
    /// Whether the definition has branched, so that one in a branch names the step better.
    pub is_open: bool,
}

impl Title<'_> {
    pub fn spell(&self, words: &Words) -> String {
        let arguments: Vec<String> = self.arguments.iter().map(|value| words.spell(value)).collect();
        let name = &self.name.text;
        if arguments.is_empty() { name.clone() } else { format!("{name}({})", arguments.join(", ")) }
    }

    /// For one of the branches of a `\/`, or of an `\E` with these values.
    pub fn branch(title: &Option<Self>, values: impl IntoIterator<Item = Value>) -> Option<Self> {
        let mut title = Title { is_open: true, ..title.clone()? };
        title.arguments.extend(values.into_iter().filter(|value| value.size() <= LARGEST_ARGUMENT));
        Some(title)
    }
}

/// A larger value would make a name that nobody can read.
const LARGEST_ARGUMENT: usize = 40;

impl<'p> Evaluator<'p> {
    pub fn unfold_naming(
        &mut self,
        term: &'p Term,
        env: &Env<'p>,
        title: &mut Option<Title<'p>>,
    ) -> Outcome<Closure<'p>> {
        let (mut term, mut env) = (term, env.clone());
        for _ in 0..limits::DEPTH {
            let Some(inner) = self.enter(term, &env)? else { return Ok((term, env)) };
            if let (Op::Global(index), Some(title @ Title { is_open: true, .. })) = (&term.op, &mut *title) {
                let is_constant = term.parts.iter().all(|part| env.level_of(part) == Level::Constant);
                let values = is_constant.then(|| self.values(&term.parts, &env).ok()).flatten();
                let arguments = values.filter(|values| values.iter().all(|it| it.size() <= LARGEST_ARGUMENT));
                let name = &self.program.globals[*index].name;
                *title = Title { name, arguments: arguments.unwrap_or_default(), is_open: false };
            }
            (term, env) = inner;
            self.spend(1, term.span)?;
            if env.depth() >= limits::DEPTH {
                break;
            }
        }
        too_deep(term.span, "the evaluation", limits::DEPTH)
    }
}
