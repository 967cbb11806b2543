//! Copies a tree, with bodies in the place of macros and arguments in the place of parameters.
//!
//! A copy keeps the outer span of the text that it replaces, so the operands of one operator always lie in one
//! file. Its own span is that of the argument, or for a body that of the macro's use.

use super::Macros;
use crate::counted;
use crate::elaborate::{Checked, Elaborator, Failed, circular};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::limits;
use tertium_syntax::tree::{Binder, Expr, ExprKind, Link, Macro, Name, Selector, Temporal};

/// One use of a macro.
struct Frame<'t, 'r> {
    definition: &'t Macro<'r>,
    /// Empty while a definition is checked on its own.
    arguments: &'t [Expr<'r>],
    /// The use in whose body the arguments are written.
    caller: Option<usize>,
}

pub struct Expander<'t, 'r, 'a> {
    macros: &'t Macros<'r>,
    elaborator: &'t mut Elaborator<'a>,
    frames: Vec<Frame<'t, 'r>>,
    /// The indices of the quantifiers around the copy, each with the frame of its text.
    indices: Vec<(Name<'r>, Option<usize>)>,
    quantifiers: usize,
    /// What is blamed if the copy grows too large.
    whole: Span,
    size: usize,
}

/// The name and the arguments of what may be the use of a macro.
pub fn head_of<'t, 'r>(expr: &'t Expr<'r>) -> Option<(Name<'r>, &'t [Expr<'r>])> {
    match &unwrapped(expr).kind {
        ExprKind::Call(name, arguments) => Some((*name, arguments)),
        _ => unwrapped(expr).as_name().map(|name| (name, &[][..])),
    }
}

/// What is inside brackets that were read on their own.
pub fn unwrapped<'t, 'r>(mut expr: &'t Expr<'r>) -> &'t Expr<'r> {
    while let ExprKind::Part(part) = &expr.kind {
        expr = &part.body;
    }
    expr
}

impl<'t, 'r, 'a> Expander<'t, 'r, 'a> {
    pub fn new(macros: &'t Macros<'r>, elaborator: &'t mut Elaborator<'a>) -> Self {
        let whole = Span::default();
        Expander {
            macros,
            elaborator,
            frames: Vec::new(),
            indices: Vec::new(),
            quantifiers: 0,
            whole,
            size: 0,
        }
    }

    pub fn formula(mut self, formula: &'t Expr<'r>) -> Checked<Expr<'r>> {
        self.whole = formula.span;
        self.copy(formula, None, 0)
    }

    pub fn check(mut self, definition: &'t Macro<'r>) -> Checked<()> {
        self.whole = definition.name.span;
        self.frames.push(Frame { definition, arguments: &[], caller: None });
        self.copy(&definition.body, Some(0), 0).map(drop)
    }

    fn copy(&mut self, written: &'t Expr<'r>, frame: Option<usize>, depth: usize) -> Checked<Expr<'r>> {
        self.count(depth)?;
        let expr = unwrapped(written);
        let mut copy = match self.replacement(expr, frame)? {
            Some((text, frame, is_body)) => {
                let mut copy = self.copy(text, frame, depth + 1)?;
                if is_body {
                    copy.span = expr.span;
                }
                copy
            }
            None => Expr::new(self.copy_parts(&expr.kind, frame, depth + 1)?, expr.span),
        };
        copy.outer_span = written.outer_span;
        Ok(copy)
    }

    #[inline(never)]
    fn count(&mut self, depth: usize) -> Checked<()> {
        self.size += 1;
        let excess = match () {
            () if depth > limits::NESTING / 2 => {
                format!("is nested more than {} levels deep", limits::NESTING / 2)
            }
            () if self.quantifiers > limits::QUANTIFIERS => {
                format!("nests more than {} of `all` and `some`", limits::QUANTIFIERS)
            }
            () if self.size > limits::MACRO_SIZE => format!("has more than {} parts", limits::MACRO_SIZE),
            () => return self.elaborator.spend(1, self.whole),
        };
        let hint = "each use of a macro or a parameter is a copy; name a condition with `DEFINE` in the model to share it";
        self.elaborator.refuse(self.whole, format!("with its macros written out, this {excess}"), hint)
    }

    /// The text that stands for a parameter or a macro, its frame, and whether it is a macro's body.
    #[inline(never)]
    fn replacement(
        &mut self,
        expr: &'t Expr<'r>,
        frame: Option<usize>,
    ) -> Checked<Option<(&'t Expr<'r>, Option<usize>, bool)>> {
        let Some((name, arguments)) = head_of(expr) else { return Ok(None) };
        let parameters = frame.map_or(0, |frame| self.frames[frame].definition.parameters.len());
        self.elaborator.spend((self.indices.len() + parameters) / 16, self.whole)?;
        let is_alone = expr.as_name().is_some();
        let mut binders = self.indices.iter().rev().filter(|(index, _)| is_alone && index.text == name.text);
        let innermost = binders.clone().next().copied();
        let is_index = binders.any(|&(_, owner)| owner == frame);
        if let Some(Frame { definition, arguments, caller }) = frame.map(|frame| &self.frames[frame])
            && let Some(position) = definition.parameters.iter().position(|it| it.text == name.text)
            && is_alone
            && !is_index
        {
            return Ok(arguments.get(position).map(|argument| (argument, *caller, false)));
        }
        if let Some(definition) = self.macros.by_name.get(name.text).filter(|_| !is_index) {
            self.check_use(definition, arguments.len(), expr.span, frame)?;
            self.frames.push(Frame { definition, arguments, caller: frame });
            return Ok(Some((&definition.body, Some(self.frames.len() - 1), true)));
        }
        match innermost {
            Some((index, owner)) if owner != frame => {
                let message =
                    format!("once the macros are written out, another `{}` hides this one", name.text);
                let error = Diagnostic::error(name.span, message).hint("rename the index");
                self.elaborator.fail(error.related(index.span, "the index that hides it is here"))
            }
            None if self.macros.is_lost(self.elaborator, name) => Err(Failed),
            _ => Ok(None),
        }
    }

    fn check_use(
        &mut self,
        definition: &Macro,
        given: usize,
        span: Span,
        frame: Option<usize>,
    ) -> Checked<()> {
        let Macro { name, parameters, .. } = definition;
        let callers = std::iter::successors(frame, |&frame| self.frames[frame].caller);
        let callers: Vec<Name> = callers.map(|frame| self.frames[frame].definition.name).collect();
        if let Some(start) = callers.iter().position(|caller| caller == name) {
            let cycle = callers[..=start].iter().rev().map(|name| (name.text.into(), name.span));
            let hint = "a macro is only a name for its text; `AG`, `EF` and `U` say what repeats";
            return self.elaborator.fail(circular("macro", cycle).hint(hint));
        }
        if given == parameters.len() {
            return Ok(());
        }
        let message =
            format!("`{}` takes {}, but is given {given}", name.text, counted(parameters.len(), "argument"));
        let list: Vec<&str> = parameters.iter().map(|parameter| parameter.text).collect();
        let list = if list.is_empty() { String::new() } else { format!("({})", list.join(", ")) };
        let error = Diagnostic::error(span, message).hint(format!("write `{}{list}`", name.text));
        self.elaborator.fail(error.related(name.span, "the macro is here"))
    }

    fn copy_all(
        &mut self,
        exprs: &'t [Expr<'r>],
        frame: Option<usize>,
        depth: usize,
    ) -> Checked<Vec<Expr<'r>>> {
        exprs.iter().map(|expr| self.copy(expr, frame, depth)).collect()
    }

    fn copy_parts(
        &mut self,
        kind: &'t ExprKind<'r>,
        frame: Option<usize>,
        depth: usize,
    ) -> Checked<ExprKind<'r>> {
        let mut copy = |expr| self.copy(expr, frame, depth);
        Ok(match kind {
            ExprKind::Name(_) | ExprKind::Number(_) | ExprKind::Word { .. } | ExprKind::Part(_) => {
                kind.clone()
            }
            ExprKind::Prefix(prefix, operand) => ExprKind::Prefix(*prefix, copy(operand)?.into()),
            ExprKind::ConstArray(ty, value) => ExprKind::ConstArray(ty.clone(), copy(value)?.into()),
            ExprKind::Chain(first, links) => {
                let first = copy(first)?.into();
                let link =
                    |link: &'t Link<'r>| Ok(Link { operator: link.operator, operand: copy(&link.operand)? });
                ExprKind::Chain(first, links.iter().map(link).collect::<Checked<_>>()?)
            }
            ExprKind::Select(base, selectors) => {
                let base = copy(base)?.into();
                let selector = |selector: &'t Selector<'r>| {
                    Ok(match selector {
                        Selector::Member(member) => Selector::Member(*member),
                        Selector::Index(index) => Selector::Index(copy(index)?),
                        Selector::Bits(ends) => Selector::Bits([copy(&ends[0])?, copy(&ends[1])?].into()),
                    })
                };
                ExprKind::Select(base, selectors.iter().map(selector).collect::<Checked<_>>()?)
            }
            ExprKind::Case(arms, default) => {
                let arms = arms
                    .iter()
                    .map(|[guard, value]| Ok([copy(guard)?, copy(value)?]))
                    .collect::<Checked<_>>()?;
                ExprKind::Case(arms, default.as_deref().map(copy).transpose()?.map(Box::new))
            }
            ExprKind::Set(members) => ExprKind::Set(self.copy_all(members, frame, depth)?),
            ExprKind::Array(elements) => ExprKind::Array(self.copy_all(elements, frame, depth)?),
            ExprKind::Call(name, arguments) => ExprKind::Call(*name, self.copy_all(arguments, frame, depth)?),
            ExprKind::Placeholder(name, list) => {
                ExprKind::Placeholder(*name, self.copy_all(list, frame, depth)?)
            }
            ExprKind::Temporal(temporal) => {
                let operands = self.copy_all(&temporal.operands, frame, depth)?;
                ExprKind::Temporal(Temporal { operands, ..**temporal }.into())
            }
            ExprKind::Quantified(quantifier, binders, body) => {
                let (outer, mut copies) = (self.indices.len(), Vec::new());
                self.quantifiers += 1;
                for Binder { name, values } in binders {
                    copies.push(Binder { name: *name, values: self.copy(values, frame, depth)? });
                    self.indices.push((*name, frame));
                }
                let body = self.copy(body, frame, depth)?;
                self.indices.truncate(outer);
                self.quantifiers -= 1;
                ExprKind::Quantified(*quantifier, copies, body.into())
            }
        })
    }
}
