//! The few lines below the findings: what was not checked, and what was found.

use std::collections::BTreeMap;

use canonry_model::{AuditReport, Check, Safety, SeverityCounts, Status};
use canonry_syntax::text::counted;

use super::{DIM, ParagraphWriter, tint};

/// Past this many, the rules that were not checked are counted and not named.
const MOST_NAMED: usize = 6;

impl ParagraphWriter<'_> {
    /// One line, or for those who ask a line for each reason.
    pub(super) fn unchecked(&self, audits: &[&AuditReport]) -> Vec<String> {
        let mut by_reason: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for audit in audits {
            for check in &audit.checks {
                // The reason for a whole audit has a line of its own.
                if let Some(reason) = &check.reason
                    && check.reason != audit.summary.not_assessed
                    && let Some(name) = unchecked_name(check)
                {
                    let names = by_reason.entry(reason).or_default();
                    if !names.contains(&name) {
                        names.push(name);
                    }
                }
            }
        }
        let gives_reasons =
            self.options.verbose || !self.options.selected.is_empty() || by_reason.len() < 2;
        let mut lines = Vec::new();
        if gives_reasons {
            for (reason, names) in by_reason {
                lines.push(format!("Not checked: {} ({reason})", self.some_of(&names)));
            }
        } else {
            let mut groups: Vec<Vec<String>> = by_reason.into_values().collect();
            // A reason that holds for few rules is the likelier to be news.
            groups.sort_by_key(Vec::len);
            let names = self.some_of(&groups.concat());
            lines.push(format!("Not checked: {names} (`--verbose` says why)"));
        }
        lines.iter().map(|line| self.paint(DIM, line)).collect()
    }

    fn some_of(&self, names: &[String]) -> String {
        if names.len() <= MOST_NAMED || self.options.verbose {
            return names.join(", ");
        }
        let (named, rest) = names.split_at(MOST_NAMED - 1);
        format!("{} and {}", named.join(", "), counted(rest.len(), "more rule"))
    }

    /// The audits that the project has no input for. They are news only if none has any.
    pub(super) fn not_run(&self) -> Vec<String> {
        if !self.options.verbose && !self.report.audits.is_empty() {
            return Vec::new();
        }
        let audits = self.report.without_input.iter();
        audits
            .map(|(kind, why)| self.paint(DIM, &format!("{}: not run: {why}", kind.name)))
            .collect()
    }

    /// How many findings there are, what can be fixed, and what the baseline hid.
    pub(super) fn tally(&self, audits: &[&AuditReport]) -> Vec<String> {
        let findings = || audits.iter().flat_map(|audit| &audit.findings);
        let paint = |(severity, words): (_, String)| self.paint(tint(severity), &words);
        let counts: Vec<String> =
            SeverityCounts::of(findings()).parts().into_iter().map(paint).collect();
        let mut lines = Vec::new();
        if !counts.is_empty() {
            lines.push(format!("Found {}.", counts.join(", ")));
        } else if audits.iter().any(|audit| audit.summary.not_assessed.is_none()) {
            lines.push("No findings.".to_owned());
        }

        let fixable = |safety| {
            findings()
                .filter(|finding| finding.sole_fix().is_some_and(|fix| fix.safety == safety))
                .count()
        };
        lines.extend(match (fixable(Safety::Safe), fixable(Safety::Review)) {
            (0, 0) => None,
            (safe, 0) => Some(format!("`canonry fix` mends {safe}.")),
            (0, review) => Some(format!("`canonry fix --review` offers a fix for {review}.")),
            (safe, review) => Some(format!(
                "`canonry fix` mends {safe}, and with `--review` offers a fix for {review} more."
            )),
        });
        lines.extend(self.report.hidden_note());
        lines
    }
}

/// For a check that has a reason. One with findings has it because it could not run everywhere.
fn unchecked_name(check: &Check) -> Option<String> {
    match check.status {
        Status::NotAssessed => Some(check.rule.name.to_owned()),
        Status::Fail => Some(format!("some of {}", check.rule.name)),
        Status::Pass | Status::NotApplicable => None,
    }
}
