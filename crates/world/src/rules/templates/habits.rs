//! What a free vault's notes of one kind have in common, and what is left in them of a template.

use std::collections::BTreeMap;

use canonry_model::{Findings, Location, Rule};
use canonry_syntax::prose::folded_words;
use canonry_syntax::text::fold_case;
use rustc_hash::{FxHashMap, FxHashSet};

use super::base::{ADVICE, Template};
use super::conventions::DRIFT;
use super::usual::{Features, Threshold, lacking};
use crate::graph::{NoteGraph, NoteId};
use crate::note::{FrontMatter, Note, Passage};
use crate::rules::base::some_names;

/// Stricter than for the notes of a template, since the kind is a guess. More than three notes that
/// lack a thing are a kind of their own.
const HABIT: Threshold = Threshold { percent: 85, most_exceptions: 3 };
/// Properties that a note has if it needs them, or that a plugin keeps.
const OPTIONAL_KEYS: &str = "alias aliases banner cover created cssclass cssclasses dg-publish draft \
                             image modified obsidianuimode publish updated";

const SHIP: (&str, &str) = ("Templates/Ship.md", "## Cargo\nDescribe what she carries.\n");

pub static LEFTOVER: Rule = Rule {
    name: "template-leftover",
    summary: "A section that still has its template's text",
    why: "It looks written, and is not. Text that all notes of the template keep is left alone.",
    bad: &[SHIP, ("Petrel.md", SHIP.1)],
    good: &[SHIP, ("Petrel.md", "## Cargo\nDescribe what she carries.\n\nSalt and tar.\n")],
    ..ADVICE
};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Property(String),
    Section(String),
}

pub fn check_drift(graph: &NoteGraph, templates: &[Template], out: &mut Findings) {
    // Notes of one `type` are alike wherever they lie; others are alike if they share a folder.
    let mut kinds: BTreeMap<(bool, String), Vec<NoteId>> = BTreeMap::new();
    for id in graph.entities().filter(|&id| can_drift(graph, id)) {
        let kind = match graph.note(id).properties.kind() {
            Some(field) => (true, fold_case(&field.text)),
            None => (false, graph.path(id).folder().to_owned()),
        };
        kinds.entry(kind).or_default().push(id);
    }
    kinds.remove(&(false, graph.vault.folder.to_string()));
    kinds.retain(|_, notes| notes.len() >= HABIT.fewest_notes());
    if kinds.is_empty() {
        return out.not_applicable(&DRIFT, "no type or folder has enough notes to show a habit");
    }
    let of_templates: FxHashSet<String> = templates
        .iter()
        .flat_map(|it| &it.note.sections.headings)
        .map(|it| words(&it.text))
        .collect();
    for ((is_type, name), notes) in &kinds {
        let kind = if *is_type { format!("of type `{name}`") } else { "in its folder".to_owned() };
        drift(graph, notes, &kind, &of_templates, out);
    }
}

fn words(heading: &str) -> String {
    folded_words(heading).join(" ")
}

/// A folder's own note, or one that is sorted to its top, lists the others, and a blank one is yet to be written.
fn can_drift(graph: &NoteGraph, id: NoteId) -> bool {
    let note = graph.note(id);
    note.properties.front_matter != FrontMatter::Invalid
        && !note.properties.is_stub()
        && !note.sections.is_blank
        && !graph.name(id).starts_with('_')
        && words(graph.name(id)) != words(graph.path(id).parent().name())
}

fn features<'n>(note: &'n Note, of_templates: &FxHashSet<String>) -> Features<'n, Feature> {
    let mut features = BTreeMap::new();
    for field in &note.properties.fields {
        if !OPTIONAL_KEYS.split(' ').any(|key| key == &*field.key) {
            features.insert(Feature::Property(field.key.to_string()), &*field.key);
        }
    }
    // Which sections a note needs depends on its subject, unless a template asks for them.
    for heading in &note.sections.headings {
        let name = words(&heading.text);
        if !name.is_empty() && of_templates.contains(&name) {
            features.insert(Feature::Section(name), &*heading.text);
        }
    }
    features
}

fn drift(
    graph: &NoteGraph,
    notes: &[NoteId],
    kind: &str,
    of_templates: &FxHashSet<String>,
    out: &mut Findings,
) {
    let own: Vec<_> = notes.iter().map(|&id| features(graph.note(id), of_templates)).collect();
    let usual = HABIT.usual(&own);
    for (&id, features) in notes.iter().zip(&own) {
        let lacking = lacking(&usual, features);
        // A note that lacks most of it is another sort of note.
        if lacking.is_empty() || lacking.len() * 2 > usual.len() {
            continue;
        }
        let names = some_names(lacking, 8);
        let message = format!("lacks {names}, which nearly all notes {kind} have");
        out.report(&DRIFT, Location::file(graph.path(id)), message);
    }
}

pub fn check_leftovers(graph: &NoteGraph, templates: &[Template], out: &mut Findings) {
    let title = |note: &Note, passage: &Passage| {
        passage.heading.map(|index| words(&note.sections.headings[index].text))
    };
    let mut by_text: FxHashMap<u64, &Template> = FxHashMap::default();
    let mut titles = FxHashSet::default();
    for template in templates {
        for passage in &template.note.passages {
            by_text.entry(passage.hash).or_insert(template);
            titles.extend(title(&template.note, passage));
        }
    }
    if by_text.is_empty() {
        return out.not_applicable(&LEFTOVER, "no template has text of its own");
    }
    // The sections in which some note has put text of its own, which shows what they are for.
    let mut rewritten = FxHashSet::default();
    for note in graph.entities().map(|id| graph.note(id)) {
        let own = note.passages.iter().filter(|passage| !by_text.contains_key(&passage.hash));
        rewritten.extend(own.filter_map(|it| title(note, it)).filter(|it| titles.contains(it)));
    }
    for id in graph.entities().filter(|&id| !graph.note(id).properties.is_stub()) {
        let note = graph.note(id);
        let is_left = |passage: &&Passage| {
            by_text.contains_key(&passage.hash)
                && (passage.is_prompt
                    || title(note, passage).is_some_and(|it| rewritten.contains(&it)))
        };
        let left: Vec<&Passage> = note.passages.iter().filter(is_left).collect();
        let Some(first) = left.first() else { continue };
        let headings =
            left.iter().filter_map(|it| Some(&*note.sections.headings[it.heading?].text));
        let message = match some_names(headings, 4) {
            names if names.is_empty() => "this is still the template's text".to_owned(),
            names => format!("the template's text is still under {names}"),
        };
        out.report(&LEFTOVER, graph.at(id, first.span), message)
            .related(Location::file(by_text[&first.hash].path), "the template");
    }
}
