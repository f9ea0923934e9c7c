//! The questions at a terminal: one for each rule, with its diff, and then the choices, one for
//! each cause.

use std::collections::BTreeSet;

use anyhow::Result;
use canonry_engine::fix::{Draft, Revision};
use canonry_model::{Fingerprint, Fix, Report, Reported};
use canonry_syntax::text::{counted, fold_case};

use super::consent::{Consent, Topic};
use super::drafting::warn_of_unmade;
use super::{Context, show_diff};

pub(super) fn ask(context: &Context, draft: &mut Draft, consent: &mut Consent) -> Result<()> {
    offer_fixes(context, draft, consent)?;
    offer_choices(context, draft, consent)
}

fn offer_fixes(context: &Context, draft: &mut Draft, consent: &mut Consent) -> Result<()> {
    let mut asked = Vec::new();
    while let Some((topic, count)) = next_topic(&draft.report(), consent, &mut asked) {
        let mut with_rule = consent.clone();
        with_rule.agreed.push(topic);
        let work =
            |draft: &mut Draft| draft.converge(|finding, fix| with_rule.covers(finding, fix));
        let agree = |changed: &[Revision]| {
            show_diff(context, changed);
            let action = match topic.creates_files {
                true => format!("create {}", counted(count, "file")),
                false => format!("apply {}", counted(count, "fix")),
            };
            context.console.confirm(&format!("{}: {action}?", topic.rule.name))
        };
        if draft.tentatively(work, agree)? {
            *consent = with_rule;
        }
    }
    Ok(())
}

fn offer_choices(context: &Context, draft: &mut Draft, consent: &Consent) -> Result<()> {
    let mut asked = Vec::new();
    while let Some((topic, count)) = next_choices(&draft.report(), consent, &mut asked) {
        let action = match topic.creates_files {
            true => format!("decide on {}", counted(count, "missing file")),
            false => format!("choose a repair for {}", counted(count, "finding")),
        };
        if context.console.confirm(&format!("{}: {action}, one at a time?", topic.rule.name)) {
            choose(context, draft, topic)?;
            draft.converge(|finding, fix| consent.covers(finding, fix))?;
        }
    }
    Ok(())
}

/// The first topic not yet `asked` about that has fixes waiting for a yes, and how many.
fn next_topic(
    report: &Report,
    consent: &Consent,
    asked: &mut Vec<Topic>,
) -> Option<(Topic, usize)> {
    let mut open = Vec::new();
    for finding in report.findings().filter(|finding| consent.selected.contains(&finding.rule)) {
        let Some(fix) = finding.sole_fix() else { continue };
        if !consent.covers(finding, fix) && !asked.contains(&Topic::of(finding, fix)) {
            open.push((Topic::of(finding, fix), finding));
        }
    }
    let &(topic, _) = open.first()?;
    asked.push(topic);
    let findings = open.iter().filter(|(other, _)| *other == topic).map(|&(_, finding)| finding);
    // All links to one missing note ask for the same file.
    Some((topic, if topic.creates_files { count_causes(findings) } else { findings.count() }))
}

/// The first topic not yet `asked` about that has choices to make, and how many.
fn next_choices(
    report: &Report,
    consent: &Consent,
    asked: &mut Vec<Topic>,
) -> Option<(Topic, usize)> {
    let mut topics = report.findings().filter_map(choice_topic);
    let topic = topics.find(|it| consent.selected.contains(&it.rule) && !asked.contains(it))?;
    asked.push(topic);
    Some((topic, count_causes(report.findings().filter(|it| choice_topic(it) == Some(topic)))))
}

/// `None` unless only a person can say what is to be done.
fn choice_topic(finding: &Reported) -> Option<Topic> {
    Some(Topic::of(finding, finding.fixes.first().filter(|_| is_a_choice(finding))?))
}

/// What one answer settles.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Shared(Box<str>),
    Own(Fingerprint),
}

fn cause(finding: &Reported) -> Cause {
    finding.cause.clone().map_or(Cause::Own(finding.fingerprint), Cause::Shared)
}

fn count_causes<'r>(findings: impl Iterator<Item = &'r Reported>) -> usize {
    findings.map(cause).collect::<BTreeSet<_>>().len()
}

fn is_a_choice(finding: &Reported) -> bool {
    finding.fixes.len() > usize::from(finding.sole_fix().is_some())
}

fn choose(context: &Context, draft: &mut Draft, topic: Topic) -> Result<()> {
    let mut settled = BTreeSet::new();
    loop {
        let report = draft.report();
        let open = || report.findings().filter(|each| choice_topic(each) == Some(topic));
        let Some(finding) = open().find(|each| !settled.contains(&cause(each))) else {
            return Ok(());
        };
        let own_cause = cause(finding);
        let alike: Vec<&Reported> = open().filter(|each| cause(each) == own_cause).collect();
        let mut place =
            format!("{}:{}", context.workdir.display(&finding.at.path), finding.start.line);
        if alike.len() > 1 {
            place += &format!(" and {} more", alike.len() - 1);
        }
        let repairs = finding.fixes.iter().map(|fix| fix.description.to_string());
        let choices: Vec<String> = repairs.chain(["skip all that are left".to_owned()]).collect();
        let question = format!("{place}: {}", finding.message);
        if let Some(index) = context.console.choose(&question, &choices) {
            let Some(chosen) = finding.fixes.get(index) else { return Ok(()) };
            let is_same =
                |fix: &&Fix| fold_case(&fix.description) == fold_case(&chosen.description);
            let fixes: Vec<&Fix> =
                alike.iter().filter_map(|it| it.fixes.iter().find(is_same)).collect();
            let made = draft.make(&fixes)?;
            warn_of_unmade(context, draft);
            // A finding that is mended may leave its fingerprint to the next of its kind.
            if made && finding.cause.is_none() {
                continue;
            }
        }
        settled.insert(own_cause);
    }
}
