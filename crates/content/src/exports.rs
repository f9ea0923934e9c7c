//! The files that `--report` and `--persist-backlog` ask for. They are returned, never written here.

use canonry_model::{Check, Export, ExportBody, Reported, Rule, Safety, Severity, Status};
use canonry_project::{BACKLOG, ReadError};
use canonry_syntax::text::{RelPath, counted};
use serde_json::{Map, Value, json};

use super::run::Run;
use super::score::{self, DimensionStatus, rounded};
use super::{ReportRequest, backlog, rules};

/// `CC3-php-tag`.
pub fn check_id(rule: &Rule) -> String {
    format!("{}-{}", rule.group, rule.name)
}

/// The type and the safety of a finding's fix, in the words of the report.
pub fn fix_kind(finding: &Reported) -> Option<(&'static str, &'static str)> {
    let fix = finding.sole_fix()?;
    let kind = match finding.rule.group {
        _ if fix.description == rules::RESTORE_GARBLED => "encoding-mojibake",
        "CC1" | "CC4" => "encoding-strip",
        "CC3" => "artifact-remove",
        "CC8" => "typography-fix",
        _ => "markdown-fix",
    };
    Some((kind, if fix.safety == Safety::Safe { "SAFE" } else { "MODERATE" }))
}

/// The report and its JSON twin, under the first name that neither has taken.
pub fn reports(run: &Run) -> Vec<Export> {
    let Some(request) = &run.audit.options.report else { return Vec::new() };
    let paths = |number: usize| {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let stem = format!("content-audit-{}{suffix}", run.audit.invocation.today);
        ["md", "json"].map(|extension| request.folder.join(&format!("{stem}.{extension}")))
    };
    let is_free = |path: &RelPath| run.project.tree.files_view().is_folder(path).is_none();
    let free = (1..).map(paths).find(|pair| pair.iter().all(is_free));
    let bodies = [ExportBody::Document, ExportBody::Text(format!("{:#}\n", twin(run, request)))];
    free.into_iter().flatten().zip(bodies).map(|(path, body)| Export { path, body }).collect()
}

/// The updated backlog, if it was asked for and would change; the error is why it is left alone.
pub fn backlog(run: &Run) -> Result<Option<Export>, String> {
    if !run.audit.options.persist_backlog {
        return Ok(None);
    }
    let path = RelPath::new(BACKLOG);
    let old = match run.project.tree.read(&path) {
        Err(ReadError::Missing) => String::new(),
        read => read.map_err(|error| format!("{BACKLOG} was not updated: {error}"))?,
    };
    let new = backlog::updated(&old, run);
    Ok((new != old).then_some(Export { path, body: ExportBody::Text(new) }))
}

fn twin(run: &Run, request: &ReportRequest) -> Value {
    let scores = run.score.dimensions.iter().map(|it| (it.id.to_owned(), rounded(it.score())));
    json!({
        "version": "1.1",
        "skill": "content-audit",
        "timestamp": format!("{:.0}", request.timestamp),
        "project": run.project.tree.root().to_string_lossy(),
        "args": request.arguments,
        "stack": run.outcome.links.framework,
        "language": run.language(),
        "result": run.score.result,
        "score": {
            "overall": rounded(run.score.overall),
            "tier": run.score.letter(),
            "sub_scores": scores.collect::<Map<_, _>>(),
        },
        "critical_gates": score::gates(run.settled).map(|it| gate(run, it)).collect::<Vec<_>>(),
        "findings": run.shown.iter().map(|it| finding(run, it)).collect::<Vec<_>>(),
        "summary": {
            "files_scanned": run.files,
            "files_skipped": run.skipped.len(),
            "findings_count": run.counts.total(),
            "fixable": run.counts.fixable(),
        },
    })
}

fn gate(run: &Run, check: &Check) -> Value {
    let found = run.settled.kept.iter().filter(|finding| finding.rule == check.rule).count();
    let status = match check.status {
        Status::Pass => DimensionStatus::Pass,
        Status::Fail => DimensionStatus::Fail,
        Status::NotApplicable => DimensionStatus::NotApplicable,
        Status::NotAssessed => DimensionStatus::InsufficientData,
    };
    let count = || format!("{} in {}", counted(found, "finding"), counted(run.files, "file"));
    json!({
        "id": check_id(check.rule),
        "name": check.rule.summary,
        "status": status.name(),
        "evidence": check.reason.clone().unwrap_or_else(count),
    })
}

fn finding(run: &Run, finding: &Reported) -> Value {
    let (status, enforcement, severity, priority) = match finding.severity {
        Severity::Error => ("FAIL", "blocking", "HIGH", 3),
        Severity::Warning => ("FAIL", "scored", "MEDIUM", 2),
        Severity::Advice => ("PARTIAL", "advisory", "LOW", 1),
    };
    let (fix_type, fix_safety) = fix_kind(finding).unzip();
    json!({
        "id": check_id(finding.rule),
        "dimension": finding.rule.group,
        "check": finding.rule.name,
        "status": status,
        "enforcement": enforcement,
        "severity": severity,
        "priority": priority,
        "confidence": if rules::UNCERTAIN.contains(&finding.rule) { "MEDIUM" } else { "HIGH" },
        "evidence": finding.message,
        "file": run.project.display(&finding.at.path),
        "line": finding.start.line,
        "fix_type": fix_type,
        "fix_safety": fix_safety,
        "fix_params": fix_type.map(|_| Map::new()),
    })
}
