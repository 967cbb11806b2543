//! What the second checker makes of the results.

use super::{BAD, DOUBTFUL, GOOD, PLAIN, Printer, QUIET};
use anstyle::Style;
use tertium::{Agreement, Method, Report, Subject};

impl Printer {
    pub(super) fn audit(&mut self, report: &Report) {
        let Some(audit) = &report.audit else { return };
        self.line(&[]);
        self.line(&[(Style::new().bold(), &audit.summary)]);
        for property in &report.properties {
            let (Some(agreement), Some(note)) = (property.audit, &property.audit_note) else { continue };
            self.audited(&property.text, agreement, property.audit_method, note);
        }
        for finding in &audit.findings {
            let subject = match finding.subject {
                Subject::UndefinedValue => "undefined values",
                Subject::DeadEnd => "dead ends",
                Subject::Reachable => "the number of states",
            };
            self.audited(subject, finding.audit, finding.method, &finding.note);
        }
        let negations = || report.properties.iter().filter_map(|property| property.audit_negation);
        let (agreeing, all) =
            (negations().filter(|&it| it == Agreement::Agrees).count(), negations().count());
        if all > 0 {
            let rest = if negations().any(|it| it == Agreement::Unconfirmed) {
                " Some would take too long."
            } else {
                ""
            };
            self.line(&[(
                QUIET,
                &format!("Negations, evaluated apart, agree for {agreeing} of {all}.{rest}"),
            )]);
        }
        self.line(&[(QUIET, &audit.shared)]);
    }

    fn audited(&mut self, subject: &str, agreement: Agreement, method: Option<Method>, note: &str) {
        let (style, word) = match agreement {
            Agreement::Agrees => (GOOD, "agrees"),
            Agreement::Unconfirmed => (DOUBTFUL, "unconfirmed"),
            Agreement::Disagrees => (BAD, "DISAGREES"),
        };
        let how = match method {
            Some(Method::Trace) => "  by its trace",
            Some(Method::Proof) => "  by its proof",
            Some(Method::States) | None => "",
        };
        self.line(&[(style, &format!("  {word:12} ")), (PLAIN, subject), (QUIET, how)]);
        if agreement != Agreement::Agrees {
            self.line(&[(QUIET, &format!("{:15}{note}", ""))]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::rc::Rc;
    use tertium::{Request, Session, SourceFile, Stage, Verdict};

    #[test]
    fn a_disagreement_is_told_and_has_its_own_exit_status() {
        let file = SourceFile { name: "m.smv".into(), text: "MODULE main VAR p : boolean; SPEC p".into() };
        let request = Request { files: vec![file], audit: true, ..Request::default() };
        let mut session = Session::open(request, Rc::new(()));
        while session.stage() < Stage::Audit {
            session.advance();
        }
        let property = &mut session.report_mut().properties[0];
        (property.value, property.verdict) = (Some("T".into()), Verdict::Holds);
        while session.advance() {}

        let mut printer = Printer::default();
        printer.finish(session.report());
        let text = anstream::adapter::strip_str(&printer.buffer).to_string();
        for part in ["‼ withdrawn p", "1 property: 1 withdrawn.", "DISAGREES", "the audit says \"fails\""] {
            assert!(text.contains(part), "{text}");
        }
        assert_eq!(crate::exit_status(session.report()), 70);
    }
}
