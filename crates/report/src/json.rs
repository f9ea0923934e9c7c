//! The JSON report. Its keys are public: they may be added to, never removed or retyped.

use std::io;

use canonry_model::{AuditReport, Report, Reported, Safety, Severity, Since, Status, Verdict};
use canonry_project::{Omission, Workdir};
use serde::{Serialize, Serializer};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Root<'a> {
    schema: u32,
    version: &'static str,
    audits: Vec<Audit<'a>>,
    without_input: Vec<WithoutInput<'a>>,
    baseline: Option<Baseline>,
    since: Option<&'a Since>,
    files: Files,
}

#[derive(Serialize)]
struct Files {
    read: usize,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
struct LeftOut {
    path: String,
    reason: Omission,
}

#[derive(Serialize)]
struct WithoutInput<'a> {
    audit: &'static str,
    reason: &'a str,
}

#[derive(Serialize)]
struct Baseline {
    hidden: usize,
    stale: usize,
}

#[derive(Serialize)]
struct Audit<'a> {
    audit: &'static str,
    verdict: Verdict,
    reason: Option<&'a str>,
    files: usize,
    checks: Vec<Check<'a>>,
    findings: Findings<'a>,
    details: &'a serde_json::Value,
}

#[derive(Serialize)]
struct Check<'a> {
    rule: &'static str,
    status: Status,
    reason: Option<&'a str>,
}

/// Streamed, so that a large report is never in memory twice.
struct Findings<'a>(&'a [Reported], &'a Workdir);

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'static str,
    severity: Severity,
    path: String,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    message: &'a str,
    help: Option<&'a str>,
    related: Vec<Related<'a>>,
    fix: Option<Fix<'a>>,
    fingerprint: String,
}

#[derive(Serialize)]
struct Related<'a> {
    path: String,
    line: u32,
    column: u32,
    message: &'a str,
}

#[derive(Serialize)]
struct Fix<'a> {
    safety: Safety,
    description: &'a str,
}

pub fn render(report: &Report, out: &mut dyn io::Write) -> io::Result<()> {
    let no_details = serde_json::json!({});
    let (hidden, stale) = (report.baselined.len(), report.baseline_stale.len());
    let left_out = report
        .files
        .left_out
        .iter()
        .map(|each| LeftOut { path: each.shown(&report.workdir), reason: each.reason });
    let root = Root {
        schema: SCHEMA,
        version: env!("CARGO_PKG_VERSION"),
        audits: report
            .audits
            .iter()
            .map(|each| audit(each, &report.workdir, &no_details))
            .collect(),
        without_input: report
            .without_input
            .iter()
            .map(|(kind, reason)| WithoutInput { audit: kind.name, reason })
            .collect(),
        baseline: (hidden + stale > 0).then_some(Baseline { hidden, stale }),
        since: report.since.as_ref(),
        files: Files { read: report.files.read, left_out: left_out.collect() },
    };
    serde_json::to_writer_pretty(&mut *out, &root)?;
    writeln!(out)
}

fn audit<'a>(
    audit: &'a AuditReport,
    workdir: &'a Workdir,
    no_details: &'a serde_json::Value,
) -> Audit<'a> {
    let checks = audit.checks.iter();
    Audit {
        audit: audit.kind.name,
        verdict: audit.verdict,
        reason: audit.summary.not_assessed.as_deref(),
        files: audit.files,
        checks: checks
            .map(|check| Check {
                rule: check.rule.name,
                status: check.status,
                reason: check.reason.as_deref(),
            })
            .collect(),
        findings: Findings(&audit.findings, workdir),
        details: if audit.summary.details.is_null() { no_details } else { &audit.summary.details },
    }
}

impl Serialize for Findings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(findings, workdir) = self;
        serializer.collect_seq(findings.iter().map(|each| finding(each, workdir)))
    }
}

fn finding<'a>(reported: &'a Reported, workdir: &Workdir) -> Finding<'a> {
    let related = reported.related.iter().map(|related| Related {
        path: workdir.display(&related.path),
        line: related.start.line,
        column: related.start.column,
        message: &related.message,
    });
    Finding {
        rule: reported.rule.name,
        severity: reported.severity,
        path: workdir.display(&reported.at.path),
        line: reported.start.line,
        column: reported.start.column,
        end_line: reported.end.line,
        end_column: reported.end.column,
        message: &reported.message,
        help: reported.help.as_deref(),
        related: related.collect(),
        fix: reported
            .sole_fix()
            .map(|fix| Fix { safety: fix.safety, description: &fix.description }),
        fingerprint: reported.fingerprint.to_string(),
    }
}
