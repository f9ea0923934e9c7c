//! The status of each rule: passed, failed, or why it did neither.

use canonry_model::{AuditKind, Check, FILE_UNREADABLE, Reported, Rule, RuleSet, Skip, Status};
use rustc_hash::FxHashSet;

use crate::instance::Instance;
use crate::round::Round;

impl Round<'_> {
    pub fn checks(
        &self,
        instance: &Instance,
        kept: &[Reported],
        skipped: &[(&'static Rule, Skip)],
    ) -> Vec<Check> {
        let fired: FxHashSet<&str> = kept.iter().map(|finding| finding.rule.name).collect();
        let check = |&rule: &&'static Rule| {
            let skips = skipped.iter().filter(|(skipped, _)| *skipped == rule);
            let skip = skips.map(|(_, skip)| skip).rev().max_by_key(|skip| skip.weight());
            match self.check(instance.kind, rule, &instance.wanted, skip) {
                check if fired.contains(rule.name) => {
                    // It still has to say why it could not run everywhere.
                    let is_partial = check.status == Status::NotAssessed;
                    let reason = if is_partial { check.reason.clone() } else { None };
                    Check { status: Status::Fail, reason, ..check }
                }
                check => check,
            }
        };
        instance.kind.rules.iter().map(check).collect()
    }

    /// The state of a rule that has no findings.
    pub fn check(
        &self,
        kind: &AuditKind,
        rule: &'static Rule,
        wanted: &RuleSet,
        skip: Option<&Skip>,
    ) -> Check {
        let enabled = wanted.contains(rule);
        let (status, reason) = match skip {
            _ if !self.policy.is_selected(kind, rule) => {
                (Status::NotApplicable, Some("not selected"))
            }
            _ if !enabled => (Status::NotApplicable, Some("switched off")),
            Some(Skip::NotAssessed(reason) | Skip::Partial(reason)) => {
                (Status::NotAssessed, Some(reason.as_str()))
            }
            Some(Skip::NotApplicable(reason) | Skip::Convention(reason)) => {
                (Status::NotApplicable, Some(reason.as_str()))
            }
            None => (Status::Pass, None),
        };
        let is_incomplete = enabled && matches!(skip, Some(Skip::Partial(_) | Skip::Convention(_)));
        Check { rule, status, reason: reason.map(str::to_owned), enabled, is_incomplete }
    }
}

/// The reason, if some selected rule had work to do and none could do any.
pub fn why_no_rule_ran(checks: &[Check]) -> Option<String> {
    let mut selected = checks.iter().filter(|it| it.enabled && it.rule != &FILE_UNREADABLE);
    let has_run = |it: &Check| it.is_incomplete || matches!(it.status, Status::Pass | Status::Fail);
    if selected.clone().any(has_run) {
        return None;
    }
    let reason = selected.find(|check| check.status == Status::NotAssessed)?.reason.as_ref()?;
    Some(format!("no selected rule could run: {reason}"))
}

/// No rule of an audit that looked at nothing has passed.
pub fn withhold_passes(checks: &mut [Check], status: Status, reason: &str) {
    for check in checks.iter_mut().filter(|check| check.status == Status::Pass) {
        (check.status, check.reason) = (status, Some(reason.to_owned()));
    }
}
