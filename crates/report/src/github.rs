//! GitHub Actions workflow commands, which annotate a pull request. Each is one line, and no text
//! from a file can end it or start another.

use std::io::{self, Write};

use canonry_model::{Report, Reported, Severity};
use canonry_project::Workdir;
use canonry_syntax::text::printable;

use super::wording::not_assessed;

pub fn render(report: &Report, checkout: &Workdir, out: &mut dyn Write) -> io::Result<()> {
    for finding in report.findings() {
        // GitHub shows only a few annotations, and advice would crowd out what has to be mended.
        if finding.severity > Severity::Advice || report.advice_fails {
            annotate(finding, checkout, out)?;
        }
    }
    for (audit, reason) in not_assessed(report) {
        writeln!(out, "::warning title=canonry::{audit} was not assessed: {}", data(reason))?;
    }
    Ok(())
}

fn annotate(finding: &Reported, checkout: &Workdir, out: &mut dyn Write) -> io::Result<()> {
    let Reported { start, end, .. } = finding;
    let (path, rule) = (checkout.display(&finding.at.path), finding.rule.name);
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Advice => "notice",
    };
    let file = data(&path).replace(':', "%3A").replace(',', "%2C");
    write!(out, "::{command} file={file},line={},endLine={}", start.line, end.line)?;
    // GitHub takes columns only within one line.
    if start.line == end.line {
        write!(out, ",col={},endColumn={}", start.column, end.column)?;
    }
    // The job's log shows the message alone, so it repeats the place.
    let message = format!("{path}:{}:{}: {rule}: {}", start.line, start.column, finding.message);
    write!(out, ",title={rule}::{}", data(&message))?;
    for related in &finding.related {
        let (path, line) = (checkout.display(&related.path), related.start.line);
        write!(out, "%0A{}", data(&format!("{path}:{line}: {}", related.message)))?;
    }
    if let Some(help) = &finding.help {
        write!(out, "%0Ahelp: {}", data(help))?;
    }
    writeln!(out)
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}
