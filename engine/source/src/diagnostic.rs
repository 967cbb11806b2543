use crate::Span;
use tiny_sort::stable::sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// Messages and hints start in lower case, have no full stop, and put code in `backticks`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hints: Vec<String>,
    /// Other places that take part, each with a few words.
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

/// An edit that would probably mend what a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity,
            span,
            message: message.into(),
            hints: Vec::new(),
            related: Vec::new(),
            fixes: Vec::new(),
        }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, span, message)
    }

    pub fn hint(self, hint: impl Into<String>) -> Diagnostic {
        self.hints([hint.into()])
    }

    pub fn hints(mut self, hints: impl IntoIterator<Item = String>) -> Diagnostic {
        self.hints.extend(hints);
        self
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.related.push((span, message.into()));
        self
    }

    /// Offers to put other text in the place of `span`.
    pub fn fix(mut self, title: impl Into<String>, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.fixes.push(Fix { title: title.into(), span, replacement: replacement.into() });
        self
    }

    /// Offers to put other text in the place that it is about.
    pub fn rewrite(self, replacement: &str) -> Diagnostic {
        let span = self.span;
        self.fix(format!("Write {replacement}"), span, replacement)
    }

    /// Asks whether one of the names was meant, and offers each.
    pub fn suggest(self, names: &[&str]) -> Diagnostic {
        let listed = join_words(names.iter().map(|name| format!("`{name}`")), "or");
        let asking = self.hints((!names.is_empty()).then(|| format!("did you mean {listed}?")));
        names.iter().fold(asking, |diagnostic, name| diagnostic.rewrite(name))
    }

    /// Gives a hint unless it has one.
    pub fn or_hint<S: Into<String>>(self, hint: impl FnOnce() -> S) -> Diagnostic {
        if self.hints.is_empty() { self.hint(hint()) } else { self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Comparing two names takes the product of their lengths. This much is a hundredth of a second.
const MOST_EFFORT: usize = 4_000_000;

/// Up to three candidates that are equally near to `name`, if any is near enough to be a slip.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let (lowercase, mut effort) = (name.to_lowercase(), 0usize);
    let tolerance = (name.chars().count() + 1) / 3;
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= tolerance)
        .take_while(|candidate| {
            effort = effort.saturating_add(name.len().saturating_mul(candidate.len()));
            effort <= MOST_EFFORT
        })
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .collect();
    sort(&mut near);
    near.dedup();
    near.iter().take(3).filter(|(distance, _)| *distance == near[0].0).map(|&(_, name)| name).collect()
}

/// "a, b or c", for the conjunction "or".
pub fn join_words(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        let names = ["ready", "Busy", "y"];
        assert_eq!(nearest("raedy", names), ["ready"]);
        assert_eq!(nearest("busy", names), ["Busy"]);
        assert_eq!(nearest("pc", ["pc2", "pc1", "pc1"]), ["pc1", "pc2"]);
        assert!(nearest("x", names).is_empty() && nearest("finished", names).is_empty());
    }
}
