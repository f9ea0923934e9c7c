//! `path:line:col: severity rule: message`, one line a finding, for grep and editors.

use std::io;

use canonry_model::{Report, Reported};
use canonry_syntax::text::printable;

pub fn render(report: &Report, out: &mut dyn io::Write) -> io::Result<()> {
    let mut findings: Vec<&Reported> = report.findings().collect();
    findings.sort_by_key(|finding| (&finding.at.path, finding.start));
    for in_file in findings.chunk_by(|a, b| a.at.path == b.at.path) {
        let path = report.workdir.display(&in_file[0].at.path);
        let path = printable(&path);
        for Reported { finding, severity, start, .. } in in_file {
            let (rule, message) = (finding.rule.name, printable(&finding.message));
            writeln!(out, "{path}:{}:{}: {severity} {rule}: {message}", start.line, start.column)?;
        }
    }
    Ok(())
}
