//! Random Ada programs that are legal, end, and have one outcome: sequential ones, and clients of one server.

mod expr;

use fastrand::Rng;

/// The comment that stands where the last state is to be looked at.
pub const LAST: &str = "-- last";
/// The comment that stands where an exception would leave a task.
pub const HANDLER: &str = "-- handler";

const TYPES: &str = "subtype Small is Integer range -7 .. 7;
subtype Index is Integer range -1 .. 1;
type Level is range 2 .. 6;
type Five is mod 5;
type Eight is mod 8;
type Colour is (Red, Amber, Green, Blue);
subtype Cool is Colour range Green .. Blue;
type Row is array (Index) of Small;
type Grid is array (Cool, Boolean) of Five;
";
const SCALARS: [&str; 8] = ["Small", "Small", "Index", "Level", "Five", "Eight", "Colour", "Boolean"];

pub struct Program {
    /// A statement that can fail has a line of its own.
    pub text: String,
    /// Only some variables are looked at, so that others can be dead.
    pub observed: Vec<String>,
    pub has_server: bool,
}

#[derive(Clone)]
struct Object {
    name: String,
    ty: &'static str,
    /// As a parameter has it. A variable is `in out`.
    mode: &'static str,
}

#[derive(Clone)]
struct Routine {
    name: String,
    parameters: Vec<Object>,
    result: Option<&'static str>,
}

struct Generator {
    rng: Rng,
    objects: Vec<Object>,
    routines: Vec<Routine>,
    /// The names of those that are open.
    loops: Vec<String>,
    may_return: bool,
    names: usize,
}

pub fn generate(seed: u64) -> Program {
    let (objects, routines, loops) = Default::default();
    let mut it =
        Generator { rng: Rng::with_seed(seed), objects, routines, loops, may_return: false, names: 0 };
    let (mut text, has_server) = (format!("procedure Main is\n{TYPES}"), it.chance(35));
    let entries = if has_server { it.server(&mut text) } else { Vec::new() };
    for ty in ["Small", "Row", "Grid"].into_iter().chain(SCALARS) {
        if it.objects.is_empty() || it.chance(50) {
            text += &it.lasting_variable(ty);
        }
    }
    for _ in 0..it.rng.usize(..4) {
        text += &it.subprogram();
    }
    it.routines.extend(entries);
    text += &format!("begin\n{}{}{LAST}\n{HANDLER}\nend Main;\n", it.statements(2), it.statements(2));
    let mut observed: Vec<String> = it.objects.iter().flat_map(scalars).collect();
    it.rng.shuffle(&mut observed);
    observed.truncate(it.rng.usize(1..=12));
    Program { text, observed, has_server }
}

fn scalars(Object { name, ty, .. }: &Object) -> Vec<String> {
    let indices = match *ty {
        "Row" => &[" (-1)", " (0)", " (1)"][..],
        "Grid" => &[" (Green, False)", " (Green, True)", " (Blue, False)", " (Blue, True)"],
        _ => &[""],
    };
    indices.iter().map(|index| format!("{name}{index}")).collect()
}

fn heading(Routine { name, parameters, .. }: &Routine) -> String {
    let parts: Vec<String> =
        parameters.iter().map(|it| format!("{} : {} {}", it.name, it.mode, it.ty)).collect();
    format!("{name} ({})", parts.join("; "))
}

impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn variable(&mut self, ty: &'static str) -> String {
        let (name, value) = (self.name("V"), self.value(ty, 0));
        self.objects.push(Object { name: name.clone(), ty, mode: "in out" });
        format!("{name} : {ty} := {value};\n")
    }

    /// Before a task starts, Tertium takes only static values.
    fn lasting_variable(&mut self, ty: &'static str) -> String {
        let others = std::mem::take(&mut self.objects);
        let text = self.variable(ty);
        self.objects.splice(..0, others);
        text
    }

    /// What is declared within is forgotten.
    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let (objects, may_return) = (self.objects.clone(), self.may_return);
        let text = write(self);
        (self.objects, self.may_return) = (objects, may_return);
        text
    }

    fn routine(&mut self, modes: &[&'static str], result: Option<&'static str>) -> Routine {
        let parameters = (0..self.rng.usize(1..4)).map(|_| {
            let ty = if self.chance(10) { "Row" } else { self.pick(&SCALARS) };
            Object { name: self.name("P"), ty, mode: self.pick(modes) }
        });
        Routine { parameters: parameters.collect(), name: self.name("R"), result }
    }

    /// It first gives each `out` parameter a value.
    fn body(&mut self, routine: &Routine) -> String {
        // Ada leaves open whether an array is copied, so it must have no second name.
        if routine.parameters.iter().any(|it| it.ty == "Row") {
            self.objects.retain(|it| it.ty != "Row");
        }
        let (outs, others): (Vec<_>, Vec<_>) =
            routine.parameters.iter().cloned().partition(|it| it.mode == "out");
        self.objects.extend(others);
        let first: String =
            outs.iter().map(|it| format!("{} := {};\n", it.name, self.value(it.ty, 1))).collect();
        self.objects.extend(outs);
        self.may_return = true;
        first + &self.statements(1)
    }

    fn subprogram(&mut self) -> String {
        let result = self.chance(40).then(|| self.pick(&SCALARS));
        let routine = self.routine(if result.is_some() { &["in"] } else { &["in", "out", "in out"] }, result);
        let (routines, heading) = (self.routines.clone(), heading(&routine));
        let text = self.scoped(|it| match result {
            Some(ty) => format!("function {heading} return {ty} is\n{}", it.function(&routine, ty)),
            None => {
                it.routines.retain(|_| routine.parameters.iter().all(|it| it.ty != "Row"));
                let local = it.variable("Small");
                format!("procedure {heading} is\n{local}begin\n{}end;\n", it.body(&routine))
            }
        });
        self.routines = [routines, vec![routine]].concat();
        text
    }

    fn function(&mut self, routine: &Routine, ty: &str) -> String {
        self.objects.extend(routine.parameters.clone());
        let (name, value) = (self.name("C"), self.value("Small", 1));
        self.objects.push(Object { name: name.clone(), ty: "Small", mode: "in" });
        let (test, first, (subject, choices)) = (self.value("Boolean", 1), self.value(ty, 1), self.cases(0));
        let arm = |choice| format!("when {choice} => return {};\n", self.value(ty, 1));
        let arms: String = choices.iter().map(arm).collect();
        format!("{name} : constant Small := {value};\nbegin\nif {test} then\nreturn {first};\nend if;\n")
            + &format!("case {subject} is\n{arms}end case;\nend;\n")
    }

    /// It comes first, so it shares no variable with its client. Returns its entries.
    fn server(&mut self, text: &mut String) -> Vec<Routine> {
        let entries = [(); 2].map(|()| self.routine(&["in", "out", "in out"], None));
        *text += &self.scoped(|it| {
            let declared = entries.each_ref().map(|entry| format!("entry {};\n", heading(entry))).concat();
            let ty = it.pick(&SCALARS);
            let locals = it.lasting_variable("Small") + &it.lasting_variable(ty);
            let accepts = entries.each_ref().map(|entry| {
                let body = it.scoped(|it| it.body(entry));
                format!("accept {} do\n{body}end;\n{}", heading(entry), it.statements(0))
            });
            let body = format!("loop\nselect\n{}or terminate;\nend select;\nend loop;", accepts.join("or\n"));
            format!("task Server is\n{declared}end;\n")
                + &format!("task body Server is\n{locals}begin\n{body}\n{HANDLER}\nend;\n")
        });
        entries.map(|entry| Routine { name: format!("Server.{}", entry.name), ..entry }).into()
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.rng.u32(1..=depth + 1)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let inner = |it: &mut Self| it.statements(depth - 1);
        match self.rng.u32(..if depth == 0 { 9 } else { 16 }) {
            0..=2 => self.call(None).map_or_else(|| self.assignment(), |call| call + ";"),
            3 | 4 if !self.loops.is_empty() => {
                let name = if self.chance(50) { self.pick(&self.loops.clone()) } else { String::new() };
                format!("exit {name} when {};", self.value("Boolean", 1))
            }
            5 if self.may_return => format!("if {} then return; end if;", self.value("Boolean", 1)),
            3..=8 => self.assignment(),
            9 => format!("if {} then\n{}end if;", self.value("Boolean", 2), inner(self)),
            10 => {
                let [first, second] = [2, 1].map(|depth| self.value("Boolean", depth));
                format!(
                    "if {first} then\n{}elsif {second} then\n{}else\n{}end if;",
                    inner(self),
                    inner(self),
                    inner(self)
                )
            }
            11 => {
                let (subject, choices) = self.cases(1);
                let arms: String =
                    choices.iter().map(|it| format!("when {it} =>\n{}", inner(self))).collect();
                format!("case {subject} is\n{arms}end case;")
            }
            12 => self.scoped(|it| {
                let ty = it.pick(&SCALARS);
                format!("declare\n{}begin\n{}end;", it.variable(ty), inner(it))
            }),
            _ => self.scoped(|it| it.repetition(depth)),
        }
    }

    fn assignment(&mut self) -> String {
        let writable: Vec<Object> = self.objects.iter().filter(|it| it.mode != "in").cloned().collect();
        let object = self.pick(&writable);
        let (place, ty) = if self.chance(75) { self.element(&object) } else { (object.name, object.ty) };
        format!("{place} := {};", self.value(ty, 2))
    }

    fn repetition(&mut self, depth: u32) -> String {
        let (name, counter, direction) = (self.name("L"), self.name("I"), self.pick(&["", "reverse "]));
        let (ty, range) = match self.rng.u32(..6) {
            0 => ("Colour", self.pick(&["Colour", "Cool", "Amber .. Green", "Grid'Range (1)"]).into()),
            1 => {
                ("Small", self.pick(&["Row'Range", "Index", "2 .. 1", "Small range 6 .. Small'Last"]).into())
            }
            2 => ("Small", format!("Integer range {} .. {}", self.value("Index", 1), self.value("Small", 1))),
            _ => ("Small", String::new()),
        };
        let (declared, step) = (
            format!("declare {counter} : Small := 0; begin\n{name} :"),
            format!("{counter} := {counter} + 1;"),
        );
        let (head, tail) = match self.chance(50) {
            _ if !range.is_empty() => (format!("{name} : for {counter} in {direction}{range} loop"), ""),
            true => (
                format!(
                    "{declared} while {counter} < 3 and then ({}) loop\n{step}",
                    self.value("Boolean", 1)
                ),
                " end;",
            ),
            false => (format!("{declared} loop\n{step} exit when {counter} > 2;"), " end;"),
        };
        self.objects.push(Object { name: counter, ty, mode: "in" });
        self.loops.push(name.clone());
        let body = self.statements(depth - 1);
        self.loops.pop();
        format!("{head}\n{body}end loop {name};{tail}")
    }

    /// None if nothing can be called. A routine can be given a variable that it uses, but none twice to write.
    fn call(&mut self, result: Option<&str>) -> Option<String> {
        let routine = self
            .rng
            .choice(self.routines.iter().filter(|it| it.result == result).collect::<Vec<_>>())?
            .clone();
        let (mut free, mut arguments) = (self.objects.clone(), Vec::new());
        let has_array = routine.parameters.iter().any(|it| it.ty == "Row" && it.mode != "in");
        for Object { name, ty, mode } in &routine.parameters {
            let value = match (*mode, *ty) {
                ("in", "Row") => format!("(others => {})", self.literal("Small")),
                ("in", _) => self.value(ty, 0),
                _ => {
                    let fits = |it: &Object| {
                        it.ty == *ty || !has_array && expr::base(expr::element_type(it.ty)) == expr::base(ty)
                    };
                    self.rng.shuffle(&mut free);
                    let object = free.remove(free.iter().position(|it| it.mode != "in" && fits(it))?);
                    if *ty == "Row" { object.name } else { self.element(&object).0 }
                }
            };
            arguments.push((name, value));
        }
        let arguments: Vec<String> = match self.chance(25) {
            true => arguments.iter().rev().map(|(name, value)| format!("{name} => {value}")).collect(),
            false => arguments.into_iter().map(|(_, value)| value).collect(),
        };
        Some(format!("{} ({})", routine.name, arguments.join(", ")))
    }
}
