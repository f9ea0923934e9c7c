//! The questions at a terminal: one for each rule, with its diff, and then the choices.

use std::collections::BTreeSet;

use anyhow::Result;
use canonry_engine::fix::{Draft, Revision};
use canonry_model::{Report, Reported, Rule};
use canonry_syntax::text::counted;

use super::consent::Consent;
use super::drafting::warn_of_unmade;
use super::{Context, show_diff};

pub(super) fn ask(context: &Context, draft: &mut Draft, consent: &mut Consent) -> Result<()> {
    offer_fixes(context, draft, consent)?;
    offer_choices(context, draft, consent)
}

fn offer_fixes(context: &Context, draft: &mut Draft, consent: &mut Consent) -> Result<()> {
    let mut asked = Vec::new();
    while let Some((rule, count)) = next_rule(&draft.report(), consent, &mut asked, |finding| {
        finding.sole_fix().is_some_and(|fix| !consent.covers(finding, fix))
    }) {
        let mut with_rule = consent.clone();
        with_rule.agreed.push(rule);
        let work =
            |draft: &mut Draft| draft.converge(|finding, fix| with_rule.covers(finding, fix));
        let agree = |changed: &[Revision]| {
            show_diff(context, changed);
            context.console.confirm(&format!("{}: apply {}?", rule.name, counted(count, "fix")))
        };
        if draft.tentatively(work, agree)? {
            *consent = with_rule;
        }
    }
    Ok(())
}

fn offer_choices(context: &Context, draft: &mut Draft, consent: &Consent) -> Result<()> {
    let mut asked = Vec::new();
    while let Some((rule, count)) = next_rule(&draft.report(), consent, &mut asked, is_a_choice) {
        let findings = counted(count, "finding");
        let question = format!("{}: choose a repair for {findings}, one at a time?", rule.name);
        if context.console.confirm(&question) {
            choose(context, draft, rule)?;
            draft.converge(|finding, fix| consent.covers(finding, fix))?;
        }
    }
    Ok(())
}

/// The first selected rule not yet `asked` about that has findings of a kind, and how many.
fn next_rule(
    report: &Report,
    consent: &Consent,
    asked: &mut Vec<&'static Rule>,
    is_of_kind: impl Fn(&Reported) -> bool,
) -> Option<(&'static Rule, usize)> {
    let rules = report.findings().filter(|finding| is_of_kind(finding)).map(|finding| finding.rule);
    let mut open = rules.filter(|rule| consent.selected.contains(rule) && !asked.contains(rule));
    let rule = open.next()?;
    let count = 1 + open.filter(|&other| other == rule).count();
    asked.push(rule);
    Some((rule, count))
}

fn is_a_choice(finding: &Reported) -> bool {
    finding.fixes.len() > usize::from(finding.sole_fix().is_some())
}

fn choose(context: &Context, draft: &mut Draft, rule: &Rule) -> Result<()> {
    let mut skipped = BTreeSet::new();
    loop {
        let report = draft.report();
        let mut open = report.findings().filter(|each| each.rule == rule && is_a_choice(each));
        let Some(finding) = open.find(|each| !skipped.contains(&each.fingerprint)) else {
            return Ok(());
        };
        let place = format!("{}:{}", context.workdir.display(&finding.at.path), finding.start.line);
        let repairs = finding.fixes.iter().map(|fix| fix.description.to_string());
        let choices: Vec<String> = repairs.chain(["skip all that are left".to_owned()]).collect();
        let question = format!("{place}: {}", finding.message);
        if let Some(index) = context.console.choose(&question, &choices) {
            let Some(fix) = finding.fixes.get(index) else { return Ok(()) };
            let made = draft.make(&[fix])?;
            warn_of_unmade(context, draft);
            if made {
                continue;
            }
        }
        skipped.insert(finding.fingerprint);
    }
}
