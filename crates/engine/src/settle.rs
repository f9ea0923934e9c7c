//! From scanned files to a report: judge, sift, locate, sum up, and last the baseline.

use canonry_model::{
    AuditKind, AuditReport, Check, Concern, Finding, Findings, Report, Reported, Rule, Settled,
    Status, Summary, Verdict,
};
use canonry_model::{FILE_UNREADABLE, Since};

use super::checks::{why_no_rule_ran, withhold_passes};
use super::instance::ScanResult;
use super::locate::{Located, locate};
use super::round::Round;
use crate::Earlier;
use crate::audits::KINDS;

/// `scan_results` holds a list for each instance. Also says whether a file changed meanwhile.
pub fn settle(round: &Round, scan_results: Vec<Vec<ScanResult>>) -> (Report, bool) {
    let Round { project, plans, request, scan_log, .. } = round;
    let mut audits: Vec<AuditReport> = plans
        .not_assessed
        .iter()
        .map(|(kind, summary)| round.unassessed(kind, summary.clone()))
        .collect();
    let files = round.account();
    let is_in_vain = round.focus.is_none() && round.is_in_vain(&files);
    let mut disturbed = false;
    for (index, results) in scan_results.into_iter().enumerate() {
        let instance = &plans.instances[index];
        if instance.active && round.focus.is_none_or(|path| instance.reads(project.tree.id(path))) {
            audits.push(round.audit(index, results, is_in_vain, &mut disturbed));
        }
    }
    let rank = |kind: &AuditKind| KINDS.iter().position(|known| known.name == kind.name);
    audits.sort_by_key(|audit| rank(audit.kind));
    let mut without_input = plans.without_input.clone();
    without_input.sort_by_key(|(kind, _)| rank(kind));

    let mut report = Report {
        audits,
        without_input,
        files,
        alone: request.only.is_some(),
        is_hook: request.is_hook,
        advice_fails: request.fail_on.is_reached_by(canonry_model::Severity::Advice),
        project_name: project.name(),
        workdir: project.workdir.clone(),
        baselined: Vec::new(),
        since: None,
        warnings: round.warnings(),
        baseline_stale: Vec::new(),
        crashed: scan_log.crashed.iter().cloned().collect(),
    };
    round.apply_baseline(&mut report);
    round.drop_older(&mut report);
    (report, disturbed)
}

impl Round<'_> {
    fn audit(
        &self,
        index: usize,
        scan_results: Vec<ScanResult>,
        is_in_vain: bool,
        disturbed: &mut bool,
    ) -> AuditReport {
        let instance = &self.plans.instances[index];
        let mut wanted = instance.wanted.clone();
        wanted.retain(|rule| self.focus.is_none() || rule.concern == Some(Concern::Links));
        let mut out = Findings::new(&wanted, self.paths());
        out.hurried = self.focus.is_some();
        let judged = instance.audit.judge(self.project, &mut out);
        self.report_missed(instance, &mut out);
        let Findings { mut found, mut skipped, .. } = out;
        found.reserve_exact(scan_results.iter().map(|result| result.found.len()).sum());
        for mut result in scan_results {
            result.found.iter_mut().for_each(|finding| judged.amend(finding));
            found.extend(result.found);
            skipped.extend(result.skipped);
        }

        let selected =
            instance.kind.rules.iter().filter(|rule| self.policy.is_selected(instance.kind, rule));
        let selected: Vec<&Rule> = selected.copied().collect();
        found.retain(|finding| {
            selected.contains(&finding.rule)
                && self.reports(&finding.at.path)
                && !self.is_anothers_concern(index, finding)
                && judged.keeps(finding)
        });
        let Located { kept, silenced, changed } = locate(self, instance.kind, found);
        *disturbed |= changed;

        if self.focus.is_some() {
            return self.with_verdict(instance.kind, 1, Vec::new(), kept, Summary::default());
        }
        let has_judged = kept.iter().any(|finding| finding.rule != &FILE_UNREADABLE);
        let idle = if has_judged { None } else { self.why_idle(instance) };
        let mut checks = self.checks(instance, &kept, &skipped);
        if let Some(reason) = &idle {
            let status = if is_in_vain { Status::NotAssessed } else { Status::NotApplicable };
            withhold_passes(&mut checks, status, reason);
        }
        let mut summary = judged.summarize(&Settled {
            kept: &kept,
            silenced: &silenced,
            checks: &checks,
            prints_document: self.request.extras.document,
            prints_details: self.request.extras.details,
        });
        match idle {
            Some(reason) if is_in_vain && summary.not_assessed.is_none() => {
                summary.headline.clear();
                summary.unmet = Some(reason);
            }
            None if kept.is_empty() && summary.not_assessed.is_none() => {
                summary.not_assessed = why_no_rule_ran(&checks);
            }
            _ => {}
        }
        if let Some(reason) = summary.not_assessed.as_ref().filter(|_| kept.is_empty()) {
            withhold_passes(&mut checks, Status::NotAssessed, reason);
        }
        let scanned = || instance.audit.files().iter().filter(|path| self.reports(path)).count();
        let files = summary.files.unwrap_or_else(scanned);
        self.with_verdict(instance.kind, files, checks, kept, summary)
    }

    fn unassessed(&self, kind: &'static AuditKind, summary: Summary) -> AuditReport {
        let wanted = self.policy.wanted(kind);
        let mut checks: Vec<Check> =
            kind.rules.iter().map(|rule| self.check(kind, rule, &wanted, None)).collect();
        let reason = summary.not_assessed.as_deref().unwrap_or_default();
        withhold_passes(&mut checks, Status::NotAssessed, reason);
        self.with_verdict(kind, summary.files.unwrap_or(0), checks, Vec::new(), summary)
    }

    fn with_verdict(
        &self,
        kind: &'static AuditKind,
        files: usize,
        checks: Vec<Check>,
        findings: Vec<Reported>,
        mut summary: Summary,
    ) -> AuditReport {
        let fails = |finding: &Reported| finding.fails_the_run && !finding.is_hidden();
        let verdict = match summary.not_assessed {
            Some(_) => Verdict::NotAssessed,
            None if findings.iter().any(fails) => Verdict::Fail,
            None if summary.unmet.is_some() => {
                summary.not_assessed = summary.unmet.clone();
                Verdict::NotAssessed
            }
            None => Verdict::Pass,
        };
        AuditReport { kind, verdict, files, checks, findings, summary }
    }

    /// Whether an audit with an earlier claim reads the file and has a rule of the same concern.
    fn is_anothers_concern(&self, index: usize, finding: &Finding) -> bool {
        finding.rule.concern.is_some_and(|concern| {
            let readers = self.plans.readers(self.project.tree.id(&finding.at.path));
            readers.take_while(|&(other, _)| other < index).any(|(_, earlier)| {
                // An audit that is not run cannot say that a file is unreadable, and someone must.
                (earlier.active || concern != Concern::Readability)
                    && earlier.kind.rules.iter().any(|rule| rule.concern == Some(concern))
                    && earlier.audit.claims(self.project, finding)
            })
        })
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(Earlier { revision, fault: Some(fault), .. }) = self.request.earlier.as_deref()
        {
            warnings.push(format!(
                "every finding counts as new, since the project cannot be audited as of {revision}: {fault}"
            ));
        }
        for (path, faults) in self.scan_log.mistyped.iter().filter(|(path, _)| self.reports(path)) {
            let path = self.project.display(path);
            warnings.extend(faults.iter().map(|(line, fault)| format!("{path}:{line}: {fault}")));
        }
        warnings
    }

    fn drop_older(&self, report: &mut Report) {
        let Some(earlier) = &self.request.earlier else { return };
        let older = report.findings().filter(|finding| finding.is_older).count();
        for audit in &mut report.audits {
            audit.findings.retain(|finding| !finding.is_older);
        }
        report.since = Some(Since { revision: earlier.revision.clone(), older });
    }
}
