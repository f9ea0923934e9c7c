//! GitLab's code quality report, which a merge request shows beside its changes.

use std::io::{self, Write};

use canonry_model::{Report, Reported, Severity};
use canonry_project::Workdir;
use serde::Serializer;
use serde_json::json;

pub fn render(report: &Report, checkout: &Workdir, out: &mut dyn Write) -> io::Result<()> {
    let issue = |finding: &Reported| {
        json!({
            "check_name": finding.rule.name,
            "description": finding.message,
            "fingerprint": finding.fingerprint.to_string(),
            "severity": match finding.severity {
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Advice => "info",
            },
            "location": {
                "path": checkout.display(&finding.at.path),
                "lines": { "begin": finding.start.line, "end": finding.end.line },
            },
        })
    };
    serde_json::Serializer::pretty(&mut *out).collect_seq(report.findings().map(issue))?;
    writeln!(out)
}
