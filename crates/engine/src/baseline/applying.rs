//! Takes what a baseline hides out of a report, and finds the entries that no longer fire.

use canonry_model::{Concern, FILE_UNREADABLE, Report, Reported, Status};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use crate::instance::Instance;
use crate::round::Round;

impl Round<'_> {
    pub fn apply_baseline(&self, report: &mut Report) {
        let Some(baseline) = &self.request.baseline else { return };
        let key_of = |finding: &Reported| finding.baseline_entry.unwrap_or(finding.fingerprint);
        let fired: FxHashSet<_> = report.findings().map(key_of).collect();
        let unreadable = report.findings().filter(|finding| finding.rule == &FILE_UNREADABLE);
        let unreadable: FxHashSet<&RelPath> =
            unreadable.map(|finding| &finding.finding.at.path).collect();
        let checks = report
            .audits
            .iter()
            .filter(|audit| !audit.summary.partial)
            .flat_map(|audit| &audit.checks);
        let ran = checks.filter(|check| check.enabled && check.status != Status::NotAssessed);
        // What a sparse checkout leaves out makes some links unknown that are broken in a full one.
        let is_sparse = !self.project.tree.absent().is_empty();
        let ran = ran.filter(|check| !is_sparse || check.rule.concern != Some(Concern::Links));
        let ran: FxHashSet<&str> = ran.map(|check| check.rule.name).collect();
        let mut stale = Vec::new();
        for (fingerprint, rule, path) in baseline.entries() {
            let was_looked_for =
                ran.contains(rule) && self.reports(path) && !unreadable.contains(path);
            if was_looked_for && !fired.contains(&fingerprint) && !self.passed_over(rule, path) {
                stale.push(fingerprint);
            }
        }
        report.baseline_stale = stale;
        for audit in &mut report.audits {
            let hidden = audit.findings.extract_if(.., |finding| finding.baseline_entry.is_some());
            report.baselined.extend(hidden);
        }
    }

    /// Whether `path` is a page that is on disk or in git, and no audit with this rule has read it.
    fn passed_over(&self, rule: &str, path: &RelPath) -> bool {
        let tree = &self.project.tree;
        // A config or data file has findings without being among any audit's pages.
        let is_page = path.is_document() || path.has_extension(&["txt"]);
        let Some(file) = tree.file(path) else { return tree.is_absent(path) };
        let read_it = |audit: &Instance| {
            audit.active
                && audit.reads(tree.id(&file))
                && audit.wanted.iter().any(|it| it.name == rule)
        };
        is_page && !self.plans.instances.iter().any(read_it)
    }
}
