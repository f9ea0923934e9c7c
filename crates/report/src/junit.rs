//! JUnit XML: a suite for each audit. A finding that fails the run is a failed case, a rule that
//! found nothing a passed one, and all else is skipped, so that nothing unchecked looks passed.

use std::io::{self, Write};

use canonry_model::{AuditReport, Report, Status};
use canonry_project::Workdir;
use canonry_syntax::text::printable;

use super::wording::remedies;

struct Case {
    /// Unique within its class, since GitLab shows only one case of a name.
    name: String,
    rule: &'static str,
    file: Option<String>,
    outcome: Outcome,
}

enum Outcome {
    Passed,
    Skipped(String),
    Failed { message: String, details: String },
}

pub fn render(report: &Report, checkout: &Workdir, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="canonry">"#)?;
    for audit in &report.audits {
        write_suite(audit.kind.name, &cases(audit, checkout), out)?;
    }
    for (kind, reason) in &report.without_input {
        let outcome = Outcome::Skipped(reason.clone());
        let case = Case { name: kind.name.to_owned(), rule: kind.name, file: None, outcome };
        write_suite(kind.name, &[case], out)?;
    }
    writeln!(out, "</testsuites>")
}

fn cases(audit: &AuditReport, checkout: &Workdir) -> Vec<Case> {
    let mut cases = Vec::new();
    for finding in &audit.findings {
        let (path, start) = (checkout.display(&finding.at.path), finding.start);
        let place = format!("{path}:{}:{}", start.line, start.column);
        let message = format!("{}: {}", finding.severity, finding.message);
        let outcome = if finding.fails_the_run {
            let mut details = escaped(&format!("{place}: {message}"));
            for (label, remedy) in remedies(finding) {
                details += &format!("\n{label}: {}", escaped(&remedy));
            }
            Outcome::Failed { message, details }
        } else {
            Outcome::Skipped(message)
        };
        let name = format!("{place} ({})", finding.fingerprint);
        cases.push(Case { name, rule: finding.rule.name, file: Some(path), outcome });
    }
    for check in audit.checks.iter().filter(|check| check.enabled) {
        let outcome = match check.status {
            Status::Pass => Outcome::Passed,
            Status::NotAssessed => Outcome::Skipped(check.reason.clone().unwrap_or_default()),
            Status::Fail | Status::NotApplicable => continue,
        };
        let rule = check.rule.name;
        cases.push(Case { name: rule.to_owned(), rule, file: None, outcome });
    }
    cases
}

fn write_suite(audit: &str, cases: &[Case], out: &mut dyn Write) -> io::Result<()> {
    let failures = cases.iter().filter(|it| matches!(it.outcome, Outcome::Failed { .. })).count();
    let skipped = cases.iter().filter(|it| matches!(it.outcome, Outcome::Skipped(_))).count();
    writeln!(
        out,
        r#"  <testsuite name="{audit}" tests="{}" failures="{failures}" errors="0" skipped="{skipped}">"#,
        cases.len()
    )?;
    for Case { name, rule, file, outcome } in cases {
        write!(out, r#"    <testcase classname="{rule}" name="{}""#, escaped(name))?;
        if let Some(file) = file {
            write!(out, r#" file="{}""#, escaped(file))?;
        }
        match outcome {
            Outcome::Passed => writeln!(out, "/>")?,
            Outcome::Skipped(reason) => {
                writeln!(out, r#"><skipped message="{}"/></testcase>"#, escaped(reason))?;
            }
            Outcome::Failed { message, details } => writeln!(
                out,
                r#"><failure type="{rule}" message="{}">{details}</failure></testcase>"#,
                escaped(message)
            )?,
        }
    }
    writeln!(out, "  </testsuite>")
}

/// XML has no way to write a control character, nor the last two code points of the first plane.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    maud::html! { (text) }.into_string()
}
