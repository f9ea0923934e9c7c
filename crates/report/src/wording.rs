//! What several formats say alike.

use canonry_model::{Report, Reported, Safety};

/// A finding's help and its fix, each with a label.
pub fn remedies(finding: &Reported) -> impl Iterator<Item = (&'static str, String)> {
    let fix = finding.sole_fix().map(|fix| {
        let label = if fix.safety == Safety::Safe { "fix" } else { "fix (review)" };
        (label, fix.description.to_string())
    });
    finding.help.clone().map(|help| ("help", help)).into_iter().chain(fix)
}

/// Each audit that was not assessed, and why. One without input counts only if all are without.
pub fn not_assessed(report: &Report) -> impl Iterator<Item = (&'static str, &String)> {
    let audits = report.audits.iter();
    let tried =
        audits.filter_map(|audit| Some((audit.kind.name, audit.summary.not_assessed.as_ref()?)));
    let without_input = report.without_input.iter().filter(|_| report.audits.is_empty());
    tried.chain(without_input.map(|(kind, reason)| (kind.name, reason)))
}

/// A line for each file that was left out and each folder that was not entered, with the reason.
pub fn left_out(report: &Report) -> impl Iterator<Item = String> {
    let files = report.files.left_out.iter();
    files.map(|each| format!("Left out: {} ({})", each.shown(&report.workdir), each.reason.words()))
}
