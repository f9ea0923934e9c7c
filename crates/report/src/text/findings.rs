//! Which findings a person sees, and the counts that stand for the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use canonry_model::{AuditReport, Concern, Reported, Rule, Severity};
use rustc_hash::FxHashMap;

use super::{BOLD, DIM, ParagraphWriter, tint};

/// A rule that fires more often than this shows only its first few.
const MOST_LISTED: usize = 20;
const FIRST_FEW: usize = 5;

impl ParagraphWriter<'_> {
    pub(super) fn findings(&mut self, audits: &[&AuditReport]) -> io::Result<()> {
        let mut by_rule: BTreeMap<_, Vec<&Reported>> = BTreeMap::new();
        for finding in audits.iter().flat_map(|audit| &audit.findings) {
            by_rule
                .entry((Reverse(finding.severity), finding.rule.name))
                .or_default()
                .push(finding);
        }
        let is_listed =
            |rule| audits.iter().any(|audit| audit.summary.listed_advice.contains(&rule));
        let mut advice = Vec::new();
        for ((Reverse(severity), name), findings) in by_rule {
            let rule = findings[0].rule;
            let asked_for = self.options.verbose
                || self.options.selected.iter().any(|each| each.eq_ignore_ascii_case(name));
            if asked_for
                || severity == Severity::Advice && rule.concern == Some(Concern::Readability)
            {
                findings.iter().try_for_each(|finding| self.paragraph(self.snippet(finding, 0)))?;
            } else if severity == Severity::Advice && !is_listed(rule) {
                advice.push((findings.len(), rule));
            } else {
                self.digest(&findings)?;
            }
        }
        self.count_advice(advice)
    }

    fn count_advice(&mut self, mut advice: Vec<(usize, &Rule)>) -> io::Result<()> {
        if advice.is_empty() {
            return Ok(());
        }
        advice.sort_by_key(|&(count, _)| Reverse(count));
        let width = advice.iter().map(|(_, rule)| rule.name.len()).max().unwrap_or(0);
        let rows = advice.iter().map(|(count, rule)| {
            format!("{count:>6}  {:width$}  {}", rule.name, self.paint(DIM, rule.summary))
        });
        let label = self.paint(tint(Severity::Advice), "advice");
        let title = format!("{label} (--verbose or --select RULE lists it)");
        self.paragraph(std::iter::once(title).chain(rows).collect())
    }

    /// One rule's findings: each cause once, and only the first few of very many.
    fn digest(&mut self, findings: &[&Reported]) -> io::Result<()> {
        let mut causes: Vec<(&Reported, usize)> = Vec::new();
        let mut seen: FxHashMap<&str, usize> = FxHashMap::default();
        for finding in findings {
            let index = finding
                .cause
                .as_deref()
                .map_or(causes.len(), |cause| *seen.entry(cause).or_insert(causes.len()));
            match causes.get_mut(index) {
                Some((_, repeats)) => *repeats += 1,
                None => causes.push((finding, 0)),
            }
        }
        if causes.len() > MOST_LISTED {
            // Mending the commonest causes clears the most findings.
            causes.sort_by_key(|&(_, repeats)| Reverse(repeats));
            causes.truncate(FIRST_FEW);
        }
        causes
            .iter()
            .try_for_each(|&(finding, repeats)| self.paragraph(self.snippet(finding, repeats)))?;

        let left = findings.len() - causes.iter().map(|(_, repeats)| repeats + 1).sum::<usize>();
        let (name, all) = (findings[0].rule.name, findings.len());
        let line = format!("… and {left} more of {name}; `--select {name}` shows all {all}");
        self.paragraph((left > 0).then(|| self.paint(BOLD, &line)).into_iter().collect())
    }
}
