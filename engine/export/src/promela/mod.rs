//! Promela for SPIN 6.
//!
//! All variables are global, and each step of the model is one indivisible step of a process. Whatever else
//! the processes do changes no variable of the model, so a claim without `X` cannot see it.

mod claims;
mod expr;
mod fairness;
mod layout;
mod linear;
mod processes;
mod start;
mod steps;
mod words;

use crate::program::{Program, undefined_conditions};
use claims::Claims;
use expr::Printer;
use fairness::Demand;
use layout::comment;
use start::Start;
use steps::Step;
use tertium_model::{ExprId, Model, Paths, Role, Settler};
use tertium_source::{Diagnostic, Sources, Span};
use words::Words;

type Checked<T> = Result<T, Diagnostic>;

/// The model, if it is two-valued and made of guards and assignments.
pub fn to_promela(model: &Model, sources: &Sources, program: Option<&Program>) -> Checked<String> {
    crate::check_two_valued(model, "Promela")?;
    let constraint = model.invar.iter().chain(&model.trans).map(|it| it.span);
    let mut obstacles = constraint.chain(model.compassion.iter().map(|(trigger, _)| trigger.span));
    if let Some(span) = obstacles.next().or((model.paths == Paths::Dropped).then(Span::default)) {
        return Err(inexpressible(span));
    }
    let mut model = model.clone();
    let undefined = undefined_conditions(&mut model);
    let mut predicates = program.map_or(Vec::new(), |program| program.predicates(&mut model));
    let Model { exprs, init, actions, justice, final_states, .. } = &mut model;
    let is_final = exprs.or(final_states.iter().map(|it| it.expr));
    let is_final = Settler::default().settle(exprs, is_final).value;
    predicates.extend(program.map(|_| ("terminated".into(), is_final)));
    let steps: Vec<Step> = actions.iter().map(|action| Step::of(exprs, action)).collect::<Checked<_>>()?;
    let is_sound = exprs.or([is_final].into_iter().chain(steps.iter().map(|step| step.guard)));
    let is_stuck = exprs.not(is_sound);
    let demands = justice.iter().map(|condition| Demand::of(exprs, condition)).collect::<Checked<_>>()?;
    let start = Start::of(exprs, init);
    let linear: Vec<_> = (0..model.properties.len()).map(|index| linear::of(&mut model, index)).collect();

    let words = Words::new(&model.exprs, &predicates, program);
    let printer = Printer::new(&model.exprs, words)?;
    let claims = Claims::default();
    let mut writer = Writer { model: &model, sources, program, printer, start, steps, demands, claims };
    // The claims decide which conditions need a variable, which the steps then keep up to date.
    let (predicates, claims) = (writer.predicates(&predicates), writer.claims(&linear));
    let (processes, variables) = (writer.processes(&undefined, is_stuck), writer.variables());
    let paragraphs = [writer.header(), writer.symbols(), variables, processes, predicates, claims];
    let paragraphs: Vec<String> = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect();
    writer.printer.obstacle.map_or(Ok(paragraphs.join("\n")), Err)
}

fn inexpressible(span: Span) -> Diagnostic {
    Diagnostic::error(span, "Promela needs steps that are made of a guard and assignments")
        .hint("Ada programs and GCLang models have them; export any other model with `--to smv`")
}

struct Writer<'a> {
    model: &'a Model,
    sources: &'a Sources,
    program: Option<&'a Program<'a>>,
    printer: Printer<'a>,
    start: Start,
    /// For each action.
    steps: Vec<Step>,
    demands: Vec<Demand>,
    claims: Claims,
}

impl Writer<'_> {
    fn header(&self) -> String {
        let (stuck, fault) = match self.program {
            Some(_) => ("A deadlock", "a failed check"),
            None => ("A dead end that is not final", "an undefined value"),
        };
        let mut lines = vec![
            "Exported by Tertium. Save this as model.pml.".into(),
            String::new(),
            format!("{stuck} is an invalid end state, and {fault} is an assertion violation:"),
            "  spin -a model.pml && gcc -o pan pan.c && ./pan".into(),
            "A claim would turn off the search for end states, so those at the end need -DLTL:".into(),
            "  spin -DLTL -a model.pml && gcc -o pan pan.c && ./pan -a -N NAME".into(),
            "If pan says that its search depth is too small, the search is not complete: add -m1000000."
                .into(),
        ];
        if let Some(program) = self.program {
            lines.push(String::new());
            lines.push(
                "at_T is where the task T is. A rendezvous is a step of its caller, and moves both.".into(),
            );
            lines.extend(program.notes());
        }
        let lines =
            lines.iter().map(|line| format!("{}\n", format!(" * {}", layout::inert(line)).trim_end()));
        format!("/*\n{} */\n", lines.collect::<String>())
    }

    fn symbols(&self) -> String {
        let symbols = &self.printer.words.symbols;
        match symbols.len() {
            0 => String::new(),
            _ if self.printer.words.has_mtype() => {
                layout::wrapped(&format!("mtype = {{ {} }};", symbols.join(", ")), 0) + "\n"
            }
            _ => symbols.iter().zip(1..).map(|(name, number)| format!("#define {name} {number}\n")).collect(),
        }
    }

    fn variables(&self) -> String {
        let (exprs, printer, mut text) = (&self.model.exprs, &self.printer, String::new());
        for (var, variable) in exprs.var_ids().zip(exprs.variables()) {
            let (name, value) = (&printer.words.variables[var.index()], self.start.values[var.index()]);
            let meaning = if variable.role == Role::State { &variable.name } else { "chosen within a step" };
            let (ty, value) = (printer.type_of(variable.domain.ty()), printer.constant(value));
            text += &format!("{ty} {name} = {value};  {}\n", comment(meaning));
        }
        for (name, condition) in &self.claims.mirrors {
            let value = exprs.evaluate(*condition, tertium_model::Valuation::of_state(&self.start.values));
            let value = value.is_ok_and(|value| Some(value) == exprs.as_constant(ExprId::TRUE));
            text += &format!("bool {name} = {value};  /* a condition that is too complex for a claim */\n");
        }
        for name in &printer.words.temporaries {
            text += &format!("hidden int {name};  /* a new value, while the old one is still needed */\n");
        }
        if !self.start.is_fixed() {
            text += "bool has_started = false;  /* whether an initial state has been chosen */\n";
        }
        text + &self.fairness_declarations()
    }
}
