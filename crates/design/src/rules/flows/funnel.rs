//! A flow's events are registered, and its critical steps are measured by one.

use canonry_model::Rule;
use canonry_syntax::text::Span;
use rustc_hash::FxHashSet;

use super::{DOCK, DocumentedArtifact, FLOW, WITH_FLOW, steps};
use crate::conflict::Conflicts;
use canonry_game::SectionRole;
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::page::{Passage, Section};
use canonry_game::unikit::registry::Stage;

pub static FUNNEL_BLIND: Rule = Rule {
    name: "gd-funnel-blind",
    summary: "A critical goal that emits no event",
    why: "The funnel cannot show how many players are lost at that step.",
    bad: &[
        WITH_FLOW,
        (DOCK, "## E. Events\n\n| Event | When |\n|---|---|\n| boat_tied | later |\n"),
    ],
    good: &[
        WITH_FLOW,
        (DOCK, "## E. Events\n\n| Event | When |\n|---|---|\n| boat_tied | GOAL-dock-1 |\n"),
    ],
    ..FLOW
};

pub static EVENT_DANGLING: Rule = Rule {
    name: "gd-event-dangling",
    summary: "An event of no live flow, or one that a flow lists and the registry lacks",
    why: "The funnel is drawn from the registry's events, each of which measures a flow.",
    bad: &[WITH_FLOW, (DOCK, "## E. Events\n\n| Event |\n|---|\n| rope_thrown |\n")],
    good: &[WITH_FLOW, (DOCK, "## E. Events\n\n| Event |\n|---|\n| boat_tied |\n")],
    ..FLOW
};

pub fn check(it: &DocumentedArtifact, out: &mut Conflicts) {
    let Some(section) = it.doc.page.written(SectionRole::Events) else { return };
    let mut listed = FxHashSet::default();
    for row in it.doc.page.rows_in(section.span) {
        if let Some(name) = listed_name(row) {
            listed.insert(name);
            check_registered(it, row, name, out);
        }
    }
    if it.artifact.has_reached(Stage::Detailed) {
        blind_steps(it, section, &listed, out);
    }
}

/// The event that a row of section E is about: its whole first cell, or an item's first word.
fn listed_name(row: &Passage) -> Option<&str> {
    let text = row.text().trim();
    let name = if row.is_cell() { text } else { &text[ids::tokens(text).next()?] };
    let is_name = ids::is_snake_case(name) && name.starts_with(char::is_alphabetic);
    (is_name && (row.is_cell() || name.contains('_'))).then_some(name)
}

fn check_registered(it: &DocumentedArtifact, row: &Passage, name: &str, out: &mut Conflicts) {
    let registry = &it.workspace.registry;
    let is_unknown = registry.get(name).is_none() && !registry.is_unread(IdKind::Event);
    if row.is_cell() && name.contains('_') && is_unknown {
        let message = format!("{} lists the event {name}, which is not in the registry", it.row.id);
        let at = it.doc.page.at(row.plain.span(Span::of(name, row.text()).range()));
        let (remove, register) = (format!("remove the row of {name}"), format!("register {name}"));
        let conflict = out.report(&EVENT_DANGLING, at, name, message);
        conflict.either(remove, it.workspace.registry_file(), register);
    }
}

fn blind_steps(
    it: &DocumentedArtifact,
    section: &Section,
    listed: &FxHashSet<&str>,
    out: &mut Conflicts,
) {
    let (page, registry) = (&it.doc.page, &it.workspace.registry);
    let is_event = |word: &str| {
        listed.contains(word) || registry.live(word).is_some_and(|row| row.kind == IdKind::Event)
    };
    let has_event = |words: &str| ids::tokens(words).any(|word| is_event(&words[word]));
    let with_event = page.rows_in(section.span).filter(|row| has_event(&page.text_in(row.whole)));
    let measured: FxHashSet<_> =
        with_event.flat_map(|row| it.doc.mentions_in(row.whole)).map(|m| &m.id).collect();
    for step in steps(it.workspace, it.row) {
        if step.is_critical() && !measured.contains(&step.row.id) && !has_event(&step.words) {
            let id = step.row.id.as_str();
            out.report(&FUNNEL_BLIND, step.at, id, format!("{id} is critical, but emits no event"))
                .related(page.at(section.heading), "the flow's events")
                .author(format!("design an event for {id}"));
        }
    }
}
