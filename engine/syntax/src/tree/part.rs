use super::{Expr, ExprKind};
use std::rc::Rc;

/// A bracket or `case` that was read on its own, so that deep nesting needs no deep recursion. It has no
/// temporal operator, and means what a `DEFINE` of it would.
#[derive(Debug)]
pub struct Part<'a> {
    pub body: Expr<'a>,
    /// The parts that `body` refers to.
    pub(crate) inner: Vec<Rc<Part<'a>>>,
}

/// Frees a chain of parts in a loop.
impl Drop for Part<'_> {
    fn drop(&mut self) {
        self.body.kind = ExprKind::Number(0);
        while let Some(part) = self.inner.pop() {
            if let Some(mut part) = Rc::into_inner(part) {
                self.inner.append(&mut part.inner);
            }
        }
    }
}
