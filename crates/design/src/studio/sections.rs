//! A GDD that the index calls finished has the sections that its workflow tier requires.

use canonry_game::SectionRole::{self, *};
use canonry_game::studio::{Gdd, Tier, Workflow};
use canonry_model::{Findings, Location};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::Workspace;
use crate::conflict::Conflicts;
use crate::rules::{AC_MISSING, PLACEHOLDER, SECTION_MISSING};

const TEMPLATE: [SectionRole; 8] =
    [Overview, Fantasy, Rules, Formulas, EdgeCases, Dependencies, Knobs, Criteria];
/// A document with fewer of these is of some other form, which may be just as complete.
const FEWEST_SECTIONS: usize = 5;

pub(super) fn follows_template(gdd: &Gdd) -> bool {
    TEMPLATE.iter().filter(|role| gdd.roles.contains(role)).count() >= FEWEST_SECTIONS
}

fn required(workflow: &Workflow, path: &RelPath) -> Vec<SectionRole> {
    let is_required = |role: &SectionRole| match (workflow.tier_of(path), role) {
        (Tier::Minimal, _) | (Tier::Standard, Fantasy) => false,
        (Tier::Standard, Knobs) => workflow.tuning_knobs,
        _ => true,
    };
    TEMPLATE.into_iter().filter(is_required).collect()
}

pub(super) fn of_finished(it: &Workspace, conflicts: &mut Conflicts, out: &mut Findings) {
    let mut seen = FxHashSet::default();
    let mut unjudged = None;
    for (system, path, gdd) in it.documented() {
        let Some(status) = system.status.as_ref().filter(|it| it.stage.is_finished()) else {
            continue;
        };
        let required = required(&it.studio.workflow, path);
        if required.is_empty() || !seen.insert(path) {
            continue;
        }
        let mut report = |rule, at, lack: String, task: &str| {
            let message = format!("{} is `{}`, but {lack}", system.name, status.written);
            let conflict = conflicts.report(rule, at, system.name.as_str(), message);
            conflict.related(status.at.clone(), "its status").author(task);
        };
        for &(role, span) in gdd.placeholders.iter().filter(|(role, _)| required.contains(role)) {
            let lack = format!("still has a placeholder in {}", role.title());
            report(&PLACEHOLDER, Location::new(path, span), lack, "write what it stands for");
        }

        let mut lacking = required;
        lacking.retain(|role| !gdd.roles.contains(role));
        if !lacking.is_empty() && (!follows_template(gdd) || gdd.has_unread_title) {
            unjudged.get_or_insert(path);
            continue;
        }
        if lacking.pop_if(|role| *role == Criteria).is_some() {
            let lack = "its GDD has no Acceptance Criteria".to_owned();
            report(&AC_MISSING, Location::file(path), lack, "write its acceptance criteria");
        }
        if !lacking.is_empty() {
            let titles: Vec<_> = lacking.into_iter().map(SectionRole::title).collect();
            let lack = format!("its GDD has no {}", titles.join(" and no "));
            report(&SECTION_MISSING, Location::file(path), lack, "write what is missing");
        }
    }
    for rule in [&SECTION_MISSING, &AC_MISSING, &PLACEHOLDER] {
        if seen.is_empty() {
            out.not_applicable(rule, "the index calls no GDD finished that must have sections");
        } else if rule != &PLACEHOLDER
            && let Some(path) = unjudged
        {
            out.not_assessed(rule, format!("the section titles of {path} are not the template's"));
        }
    }
}
