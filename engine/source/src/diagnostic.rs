use crate::Span;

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

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// A hint that names the candidate nearest to `name`, if one is near enough to be a slip.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lowercase = name.to_lowercase();
    let tolerance = (name.chars().count() + 1) / 3;
    let (distance, nearest) = candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .min()?;
    (distance <= tolerance).then(|| format!("did you mean `{nearest}`?"))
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
        assert_eq!(did_you_mean("raedy", names).unwrap(), "did you mean `ready`?");
        assert_eq!(did_you_mean("busy", names).unwrap(), "did you mean `Busy`?");
        assert_eq!(did_you_mean("x", names), None);
        assert_eq!(did_you_mean("finished", names), None);
    }
}
