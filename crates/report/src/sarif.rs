//! SARIF 2.1.0, for code scanning: one run, with each rule's help, fingerprints and fixes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use canonry_model::{AuditKind, Report, Reported, Rule, Severity, Status};
use canonry_project::Workdir;
use canonry_syntax::text::{Position, RelPath};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::rule_page;
use super::wording::not_assessed;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;
const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Value,
    invocations: [Value; 1],
    column_kind: &'static str,
    results: Results<'a>,
}

/// Made one at a time while they are written, since there may be very many.
struct Results<'a> {
    findings: Vec<&'a Reported>,
    rule_names: Vec<&'static str>,
    checkout: &'a Workdir,
}

pub fn render(report: &Report, checkout: &Workdir, out: &mut dyn Write) -> io::Result<()> {
    let kinds = report.audits.iter().map(|audit| audit.kind);
    let rules: BTreeMap<&str, Value> = kinds
        .flat_map(|kind| kind.rules.iter().map(|rule| (rule.name, descriptor(kind, rule))))
        .collect();
    let run = Run {
        tool: json!({ "driver": {
            "name": "Canonry",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(rules.values()),
        }}),
        invocations: [invocation(report)],
        column_kind: "unicodeCodePoints",
        results: Results {
            findings: within_limit(report),
            rule_names: rules.into_keys().collect(),
            checkout,
        },
    };
    serde_json::to_writer_pretty(
        &mut *out,
        &Log { schema: SCHEMA, version: "2.1.0", runs: [run] },
    )?;
    writeln!(out)
}

fn within_limit(report: &Report) -> Vec<&Reported> {
    let mut findings: Vec<&Reported> = report.findings().collect();
    if findings.len() > MOST_RESULTS {
        findings.sort_by_key(|finding| Reverse(finding.severity));
        findings.truncate(MOST_RESULTS);
    }
    findings
}

/// What the limit left out, if anything.
pub fn limit_note(report: &Report) -> Option<String> {
    let all = report.findings().count();
    (all > MOST_RESULTS).then(|| {
        format!(
            "only the gravest {MOST_RESULTS} of {all} findings are listed, which is GitHub's limit"
        )
    })
}

fn descriptor(kind: &AuditKind, rule: &Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary },
        "fullDescription": { "text": rule.why },
        "help": { "text": rule.why, "markdown": rule_page::rule(kind, rule) },
        "defaultConfiguration": { "level": level(rule.severity) },
        "properties": { "tags": [kind.name] },
    })
}

/// Says what was not checked, which a list of results cannot.
fn invocation(report: &Report) -> Value {
    let mut notifications = Vec::new();
    let mut notify = |level: &str, text: String| {
        notifications.push(json!({ "level": level, "message": message(&text) }));
    };
    for (audit, reason) in not_assessed(report) {
        notify("warning", format!("{audit} was not assessed: {reason}"));
    }
    if let Some(note) = limit_note(report) {
        notify("warning", note);
    }
    notify("note", report.files.line());
    for audit in report.audits.iter().filter(|audit| audit.summary.not_assessed.is_none()) {
        for check in audit.checks.iter().filter(|check| check.status == Status::NotAssessed) {
            let reason = check.reason.as_deref().unwrap_or_default();
            notify("note", format!("{} was not assessed: {reason}", check.rule.name));
        }
    }
    for path in &report.crashed {
        notify("error", format!("Canonry failed on {}", report.workdir.display(path)));
    }
    json!({
        "executionSuccessful": report.crashed.is_empty(),
        "toolExecutionNotifications": notifications,
    })
}

impl Serialize for Results<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.findings.iter().map(|finding| self.result(finding)))
    }
}

impl Results<'_> {
    fn result(&self, finding: &Reported) -> Value {
        let help = finding.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let mut result = json!({
            "ruleId": finding.rule.name,
            "ruleIndex": self.rule_names.partition_point(|&name| name < finding.rule.name),
            "level": level(finding.severity),
            "message": message(&format!("{}{help}", finding.message)),
            "locations": [{ "physicalLocation": {
                "artifactLocation": self.artifact(&finding.at.path),
                "region": region(finding.start, finding.end),
            }}],
            "partialFingerprints": { "canonry/v1": finding.fingerprint.to_string() },
        });
        if let Some((hash, occurrence)) = finding.code_scanning.as_ref().and_then(|it| it.line_hash)
        {
            result["partialFingerprints"]["primaryLocationLineHash"] =
                format!("{hash:x}:{occurrence}").into();
        }
        if !finding.related.is_empty() {
            result["relatedLocations"] = self.related_locations(finding);
        }
        if let Some(fix) = self.fix(finding) {
            result["fixes"] = json!([fix]);
        }
        result
    }

    fn related_locations(&self, finding: &Reported) -> Value {
        let locations = finding.related.iter().enumerate().map(|(id, related)| {
            json!({
                "id": id,
                "physicalLocation": {
                    "artifactLocation": self.artifact(&related.path),
                    "region": { "startLine": related.start.line, "startColumn": related.start.column },
                },
                "message": message(&related.message),
            })
        });
        locations.collect()
    }

    fn fix(&self, finding: &Reported) -> Option<Value> {
        let (fix, edits) = (finding.sole_fix()?, &finding.code_scanning.as_ref()?.edits);
        if edits.is_empty() {
            return None;
        }
        let replacements = edits.iter().map(|edit| {
            json!({
                "deletedRegion": region(edit.start, edit.end),
                "insertedContent": { "text": edit.text },
            })
        });
        Some(json!({
            "description": message(&fix.description),
            "artifactChanges": [{
                "artifactLocation": self.artifact(&finding.at.path),
                "replacements": replacements.collect::<Value>(),
            }],
            "properties": { "safety": fix.safety },
        }))
    }

    fn artifact(&self, path: &RelPath) -> Value {
        let shown = self.checkout.display(path);
        match url::Url::parse(&shown) {
            Ok(served) if served.has_host() => json!({ "uri": served.as_str() }),
            _ => json!({ "uri": utf8_percent_encode(&shown, ESCAPED_IN_PATHS).to_string() }),
        }
    }
}

fn region(start: Position, end: Position) -> Value {
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

/// Viewers make a link of `[text](target)` even in a plain message, so a quoted one is escaped.
fn message(text: &str) -> Value {
    if text.contains("](") {
        json!({ "text": text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") })
    } else {
        json!({ "text": text })
    }
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Advice => "note",
    }
}
