//! Random expressions, each as text and as a plain function that gives its value.

use fastrand::Rng;
use std::collections::BTreeSet;
use std::rc::Rc;

pub type Set = BTreeSet<i64>;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub n: i64,
    pub b: bool,
    pub s: Set,
    /// A function on `0..2`.
    pub f: [i64; 3],
    pub q: Vec<i64>,
    /// The values of the bound names `k0`, `k1` and so on.
    pub bound: Vec<i64>,
}

impl State {
    pub fn with(&self, value: i64) -> State {
        State { bound: [&self.bound[..], &[value]].concat(), ..self.clone() }
    }
}

/// There is no value where TLC would stop with an error.
pub type Meaning<T> = Rc<dyn Fn(&State) -> Option<T>>;
pub type Expr<T> = (String, Meaning<T>);

pub fn expr<T>(text: String, meaning: impl Fn(&State) -> Option<T> + 'static) -> Expr<T> {
    (text, Rc::new(meaning))
}

fn binary<A: 'static, B: 'static, T: 'static>(
    (x, a): Expr<A>,
    sign: &str,
    (y, b): Expr<B>,
    apply: fn(A, B) -> T,
) -> Expr<T> {
    expr(format!("({x} {sign} {y})"), move |it| Some(apply(a(it)?, b(it)?)))
}

pub struct Generator {
    pub rng: Rng,
    pub bound: usize,
    /// Whether an expression may be undefined.
    pub is_risky: bool,
}

impl Generator {
    /// The name that is bound, and what is made under it.
    pub fn binding<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> (String, T) {
        self.bound += 1;
        let made = make(self);
        self.bound -= 1;
        (format!("k{}", self.bound), made)
    }

    /// In `0..2`.
    pub fn small(&mut self, depth: u32) -> Expr<i64> {
        let (x, a) = self.number(depth);
        expr(format!("({x} % 3)"), move |it| Some(a(it)?.rem_euclid(3)))
    }

    pub fn number(&mut self, depth: u32) -> Expr<i64> {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 5 } else { 17 }) {
            0 => expr("n".into(), |it| Some(it.n)),
            1 | 2 if self.bound > 0 => {
                let index = self.rng.usize(..self.bound);
                expr(format!("k{index}"), move |it| Some(it.bound[index]))
            }
            1..=3 => {
                let number = self.rng.i64(-1..3);
                expr(format!("({number})"), move |_| Some(number))
            }
            4 => {
                let key = self.rng.usize(..3);
                expr(format!("f[{key}]"), move |it| Some(it.f[key]))
            }
            5 | 6 => binary(self.number(less), "+", self.number(less), |a, b| a + b),
            7 => binary(self.number(less), "-", self.number(less), |a, b| a - b),
            8 => binary(self.number(less), "*", self.number(less), |a, b| a * b),
            9 => binary(self.number(less), "\\div", expr("2".into(), |_| Some(2)), i64::div_euclid),
            10 => {
                let (x, a) = self.small(less);
                expr(format!("f[{x}]"), move |it| Some(it.f[a(it)? as usize]))
            }
            11 => {
                let (x, a) = self.set(less);
                expr(format!("Cardinality({x})"), move |it| Some(a(it)?.len() as i64))
            }
            12 => {
                let ((x, a), (y, b), (z, c)) = (self.truth(less), self.number(less), self.number(less));
                let text = match self.rng.bool() {
                    true => format!("(IF {x} THEN {y} ELSE {z})"),
                    false => format!("(CASE {x} -> {y} [] OTHER -> {z})"),
                };
                expr(text, move |it| if a(it)? { b(it) } else { c(it) })
            }
            13 => {
                let (x, a) = self.set(less);
                expr(format!("Sum({x})"), move |it| Some(a(it)?.iter().sum()))
            }
            14 if self.is_risky => {
                let (x, a) = self.number(less);
                expr(format!("q[{x}]"), move |it| it.q.get(usize::try_from(a(it)? - 1).ok()?).copied())
            }
            15 if self.is_risky => {
                let (x, a) = self.set(less);
                expr(format!("Least({x})"), move |it| a(it)?.first().copied())
            }
            _ => {
                let (x, a) = self.sequence(less);
                expr(format!("Len({x})"), move |it| Some(a(it)?.len() as i64))
            }
        }
    }

    /// Within `0..2`.
    pub fn set(&mut self, depth: u32) -> Expr<Set> {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 3 } else { 10 }) {
            0 | 1 => expr("s".into(), |it| Some(it.s.clone())),
            2 => expr("(DOMAIN f)".into(), |_| Some((0..3).collect())),
            3 => binary(self.small(less), "..", self.small(less), |a, b| (a..=b).collect()),
            4 => binary(self.set(less), "\\cup", self.set(less), |a, b| &a | &b),
            5 => {
                binary(self.total(|it| it.set(less)), "\\cap", self.total(|it| it.set(less)), |a, b| &a & &b)
            }
            6 => binary(self.total(|it| it.set(less)), "\\", self.total(|it| it.set(less)), |a, b| &a - &b),
            7 => {
                let ((x, a), (k, (y, b))) =
                    (self.set(less), self.binding(|it| it.total(|it| it.truth(less))));
                let is_kept = move |it: &State, &value: &i64| b(&it.with(value)) == Some(true);
                expr(format!("{{{k} \\in {x} : {y}}}"), move |it| {
                    Some(a(it)?.into_iter().filter(|value| is_kept(it, value)).collect())
                })
            }
            8 => {
                let ((x, a), (k, (y, b))) = (self.set(less), self.binding(|it| it.small(less)));
                expr(format!("{{{y} : {k} \\in {x}}}"), move |it| {
                    a(it)?.into_iter().map(|value| b(&it.with(value))).collect()
                })
            }
            _ => {
                let (x, a) = self.small(less);
                expr(format!("{{{x}}}"), move |it| Some([a(it)?].into()))
            }
        }
    }

    /// For a part that is evaluated only as far as it is needed.
    pub fn total<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let was_risky = std::mem::take(&mut self.is_risky);
        let made = make(self);
        self.is_risky = was_risky;
        made
    }

    /// Of at most two items.
    pub fn sequence(&mut self, depth: u32) -> Expr<Vec<i64>> {
        match self.rng.u8(..if depth == 0 { 1 } else { 4 }) {
            0 => expr("q".into(), |it| Some(it.q.clone())),
            1 if self.is_risky => expr("Tail(q)".into(), |it| it.q.get(1..).map(<[i64]>::to_vec)),
            1 => expr("SelectSeq(q, LAMBDA e : e > 0)".into(), |it| {
                Some(it.q.iter().copied().filter(|&e| e > 0).collect())
            }),
            _ => {
                let (x, a) = self.small(depth - 1);
                let grown = move |it: &State| {
                    Some([if it.q.len() < 2 { &it.q[..] } else { &[] }, &[a(it)?]].concat())
                };
                expr(format!("(IF Len(q) < 2 THEN Append(q, {x}) ELSE <<{x}>>)"), grown)
            }
        }
    }

    pub fn truth(&mut self, depth: u32) -> Expr<bool> {
        let less = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 4 } else { 14 }) {
            0 => expr("b".into(), |it| Some(it.b)),
            1 => binary(self.number(less), "#", self.number(less), |a, b| a != b),
            2 => binary(self.number(less), "<=", self.number(less), |a, b| a <= b),
            3 => binary(self.number(less), "\\in", self.total(|it| it.set(less)), |a, b| b.contains(&a)),
            4 => binary(self.set(less), "\\subseteq", self.total(|it| it.set(less)), |a, b| a.is_subset(&b)),
            5 => binary(self.sequence(less), "=", self.sequence(less), |a, b| a == b),
            6 => binary(self.truth(less), "<=>", self.truth(less), |a, b| a == b),
            7 => {
                let (x, a) = self.truth(less);
                expr(format!("(~{x})"), move |it| Some(!a(it)?))
            }
            8 => {
                let (x, a) = self.total(|it| it.set(less));
                expr(format!("(f \\in [0..2 -> {x}])"), move |it| {
                    a(it).map(|set| it.f.iter().all(|value| set.contains(value)))
                })
            }
            kind @ 9..=11 => {
                let ((x, a), (y, b)) = (self.truth(less), self.truth(less));
                let (sign, decisive, result) =
                    [("/\\", false, false), ("\\/", true, true), ("=>", false, true)][kind as usize - 9];
                expr(
                    format!("({x} {sign} {y})"),
                    move |it| if a(it)? == decisive { Some(result) } else { b(it) },
                )
            }
            kind => {
                let ((x, a), (k, (y, b))) = (self.set(less), self.binding(|it| it.truth(less)));
                let is_some = kind == 12;
                expr(format!("(\\{} {k} \\in {x} : {y})", if is_some { 'E' } else { 'A' }), move |it| {
                    let mut values = a(it)?.into_iter().map(|value| b(&it.with(value)));
                    values.find(|value| *value != Some(!is_some)).unwrap_or(Some(!is_some))
                })
            }
        }
    }
}
