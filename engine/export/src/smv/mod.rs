//! Flat SMV for NuSMV 2.7.

mod expr;
mod formula;
mod legalise;
mod prepare;
mod tasks;

use crate::Program;
use crate::names::Names;
use expr::{Binding, Printer, Vocabulary};
use rustc_hash::FxHashMap;
use tertium_model::{Constraint, Domain, ExprId, Model, Paths, Role, Value};
use tertium_source::Diagnostic;

/// NuSMV's keywords, and the words to which Tertium gives a meaning unless they are declared.
const RESERVED: &str = "A ABF ABG AF AG ASSIGN AX BU COMPASSION COMPID COMPUTE COMPWFF CONSTANTS CONSTARRAY \
    CONSTRAINT CTLSPEC CTLWFF DEFINE E EBF EBG EF EG EX F FAIRNESS FALSE FROZENVAR FUN G H IN INIT INVAR \
    INVARSPEC ISA ITYPE IVAR Integer JUSTICE LTLSPEC LTLWFF MAX MDEFINE MIN MIRROR MODULE NAME NEXTWFF O PRED \
    PREDICATES PSLSPEC R READ Real S SIMPWFF SPEC T TRANS TRUE U V VAR W WRITE Word X Y Z abs array bool \
    boolean case count esac extend false floor in init integer main max min mod next of process real resize \
    running self signed sizeof swconst toint true typeof union unsigned uwconst word word1 xnor xor";

/// The model as one module. It is refused if it is not two-valued, or if an integer may pass 32 bits.
pub fn to_smv(model: &Model) -> Result<String, Diagnostic> {
    write(model, &[], "")
}

/// The same for an Ada program, with invariants that find a deadlock and a failed check.
pub fn program_to_smv(model: &Model, program: &Program) -> Result<String, Diagnostic> {
    let notes: String = program.notes().map(|note| format!("-- {note}\n")).collect();
    write(&tasks::closed(model, program), &program.legend.predicates, &notes)
}

/// The predicates have the first choice of names.
fn write(model: &Model, predicates: &[String], notes: &str) -> Result<String, Diagnostic> {
    crate::check_two_valued(model, "SMV")?;
    let model = prepare::prepare(model)?;
    let (exprs, mut names) = (&model.exprs, Names::new(RESERVED));
    let mut promised: FxHashMap<&String, String> =
        predicates.iter().map(|it| (it, names.claim(it))).collect();
    let renamed = predicates.iter().filter(|&name| promised[name] != *name);
    let renamed: String =
        renamed.map(|it| format!("-- The predicate {it} is {} here.\n", promised[it])).collect();
    let mut claim = |name: &String| promised.remove(name).unwrap_or_else(|| names.claim(name));
    let variables = exprs.variables().iter().map(|variable| claim(&variable.name)).collect();
    let labels: Vec<(String, ExprId)> =
        model.labels.iter().map(|(name, expr)| (claim(name), *expr)).collect();
    let symbols = exprs.symbol_names().map(|name| names.claim(name)).collect();
    let actions =
        model.actions.iter().map(|action| names.claim(action.name.as_deref().unwrap_or("step"))).collect();
    let selector = (model.actions.len() > 1).then(|| names.claim("action"));

    let roots: Vec<ExprId> = prepare::roots(&model).into_iter().map(|(expr, _)| expr).collect();
    let words = Vocabulary { variables, symbols, actions, selector };
    let writer = Writer { printer: Printer::new(exprs, words, &mut names, &roots, &labels), model: &model };
    let paragraphs = [
        writer.header(&(renamed + notes)),
        writer.declarations(),
        writer.constraints("INIT", &model.init),
        writer.constraints("INVAR", &model.invar),
        writer.constraints("TRANS", &model.trans),
        writer.actions(),
        writer.frames(),
        writer.fairness(),
        writer.properties(),
    ];
    Ok(paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n"))
}

struct Writer<'a> {
    model: &'a Model,
    printer: Printer<'a>,
}

/// A section that holds one expression.
fn statement(keyword: &str, body: &str) -> String {
    format!("{keyword} {};\n", body.replace('\n', "\n  "))
}

/// A section that holds a list, or nothing if the list is empty.
fn list(keyword: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("  {};\n", item.replace('\n', "\n  "))).collect();
    if items.is_empty() { items } else { format!("{keyword}\n{items}") }
}

impl Writer<'_> {
    fn header(&self, notes: &str) -> String {
        let mut header = format!("-- Exported by Tertium.\n{notes}");
        if self.model.paths == Paths::Stay {
            header += "-- In the original, a path that runs into a dead end stays there, and every initial state counts.\n\
                       -- NuSMV drops such paths, and the initial states from which no fair path starts.\n";
        }
        if !self.model.compassion.is_empty() {
            header += "-- In the original, COMPASSION binds CTL too. NuSMV applies it to LTL only.\n";
        }
        header + "MODULE main\n"
    }

    fn declarations(&self) -> String {
        let (exprs, words) = (&self.model.exprs, &self.printer.words);
        let declared = |role| {
            let vars = exprs.vars_with_role(role);
            vars.map(|var| format!("{} : {}", words.variables[var.index()], self.printer.domain(var)))
        };
        let selector = words.selector.iter().map(|name| format!("{name} : {{{}}}", words.actions.join(", ")));
        let definitions = self.printer.definitions.iter().map(|(name, body)| format!("{name} := {body}"));
        list("VAR", declared(Role::State))
            + &list("IVAR", selector.chain(declared(Role::Input)).chain(declared(Role::Choice)))
            + &self.constants()
            + &list("DEFINE", definitions)
    }

    /// The symbols that no variable's type declares.
    fn constants(&self) -> String {
        let mut symbols: Vec<Option<&str>> =
            self.printer.words.symbols.iter().map(|name| Some(&name[..])).collect();
        for variable in self.model.exprs.variables() {
            let Domain::Enum(values) = &variable.domain else { continue };
            for value in values.iter() {
                if let Value::Symbol(symbol) = value {
                    symbols[symbol.0 as usize] = None;
                }
            }
        }
        let symbols: Vec<&str> = symbols.into_iter().flatten().collect();
        if symbols.is_empty() { String::new() } else { statement("CONSTANTS", &symbols.join(", ")) }
    }

    fn constraints(&self, keyword: &str, constraints: &[Constraint]) -> String {
        let binding = constraints.iter().filter(|constraint| constraint.expr != ExprId::TRUE);
        binding.map(|constraint| statement(keyword, &self.printer.text(constraint.expr))).collect()
    }

    fn actions(&self) -> String {
        let words = &self.printer.words;
        let Some(selector) = &words.selector else {
            let only = self.model.actions.first();
            return only
                .map_or(statement("TRANS", "FALSE"), |only| self.constraints("TRANS", &only.constraints));
        };
        let constrained = self
            .model
            .actions
            .iter()
            .zip(&words.actions)
            .filter(|(action, _)| !action.constraints.is_empty());
        let statements = constrained.map(|(action, name)| {
            let parts = action
                .constraints
                .iter()
                .map(|constraint| self.printer.within(constraint.expr, Binding::And));
            statement("TRANS", &format!("{selector} = {name} ->\n{}", parts.collect::<Vec<_>>().join(" &\n")))
        });
        statements.collect()
    }

    /// Each variable lists the actions that change it, which is shorter than each action listing what it keeps.
    fn frames(&self) -> String {
        let words = &self.printer.words;
        let mut changers = vec![Vec::new(); words.variables.len()];
        for (action, name) in self.model.actions.iter().zip(&words.actions) {
            action.changes.iter().for_each(|var| changers[var.index()].push(&name[..]));
        }
        let frames = self.model.exprs.vars_with_role(Role::State).filter_map(|var| {
            let (name, changers) = (&words.variables[var.index()], &changers[var.index()]);
            let frame = match (&words.selector, &changers[..]) {
                _ if changers.len() == words.actions.len() => return None,
                (None, _) | (_, []) => format!("next({name}) = {name}"),
                (Some(selector), _) => {
                    format!("next({name}) = {name} | {selector} in {{{}}}", changers.join(", "))
                }
            };
            Some(statement("TRANS", &frame))
        });
        frames.collect()
    }

    fn fairness(&self) -> String {
        let text = |expr| self.printer.text(expr);
        let justice = self.model.justice.iter().map(|condition| statement("JUSTICE", &text(condition.expr)));
        let compassion = self.model.compassion.iter().map(|(trigger, response)| {
            statement("COMPASSION", &format!("({}, {})", text(trigger.expr), text(response.expr)))
        });
        justice.chain(compassion).collect()
    }

    fn properties(&self) -> String {
        let mut names = Names::new(RESERVED);
        let statements = self.model.properties.iter().map(|property| {
            let Some((keyword, body)) = self.printer.claim(&property.claim) else {
                let kind = if property.placeholders.is_empty() { "PSLSPEC" } else { "the query" };
                return format!("-- Left out: {kind} {}\n", property.text.as_str());
            };
            let name = property.name.as_ref().map(|name| format!("NAME {} := ", names.claim(name)));
            let comment = if body == property.text.as_str() {
                String::new()
            } else {
                format!("-- {}\n", property.text.as_str())
            };
            let mark = if property.expected_to_fail { "-- expect: fails\n" } else { "" };
            comment + mark + &statement(keyword, &(name.unwrap_or_default() + &body))
        });
        statements.collect()
    }
}
