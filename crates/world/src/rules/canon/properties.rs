//! Properties that differ from the same one in other notes, or from the rest of their own note.

use std::collections::BTreeMap;

use canonry_model::{Findings, Rule};
use canonry_syntax::text::{SimilarNames, counted, fold_case};
use rustc_hash::FxHashMap;

use super::CANON;
use crate::graph::{NoteGraph, NoteId};
use crate::note::Field;
use crate::slip::{self, Likeness};

/// A value is common in this many notes, and is then this many times as common as a variant.
const FEWEST_NOTES: usize = 4;
const MOST_VARIANTS: usize = 2;
/// These are each note's own.
const OWN_KEYS: [&str; 5] = ["name", "title", "alias", "aliases", "permalink"];

const fn fleet(fifth: &'static str) -> [(&'static str, &'static str); 5] {
    let usual = "---\nport: Tallow Quay\n---\n";
    [
        ("Auk.md", usual),
        ("Gull.md", usual),
        ("Skua.md", usual),
        ("Tern.md", usual),
        ("Wren.md", fifth),
    ]
}

pub static VARIANT: Rule = Rule {
    name: "property-variant",
    summary: "A rare near-copy of a property's common value",
    why: "A table that filters or groups by the property leaves this note out.",
    bad: &fleet("---\nport: Talow Quay\n---\n"),
    good: &fleet("---\nport: Fallow Quay\n---\n"),
    ..CANON
};

pub static CONFLICT: Rule = Rule {
    name: "property-conflict",
    summary: "A property that the note's infobox or file name contradicts",
    why: "One was changed and the other was not, so queries and readers get different answers.",
    bad: &[("Session 7.md", "---\nsession: 6\n---\n")],
    good: &[("Session 7.md", "---\nsession: 7\nlevel: 6\n---\n")],
    ..CANON
};

/// Each value of one key as it is written, with where it is.
type Values<'n> = BTreeMap<&'n str, Vec<(NoteId, &'n Field)>>;

pub fn check_variants(graph: &NoteGraph, out: &mut Findings) {
    if !out.wants(&VARIANT) {
        return;
    }
    let mut by_key: FxHashMap<&str, Values> = FxHashMap::default();
    for id in graph.entities() {
        for field in &graph.note(id).properties.fields {
            let values = field.values().into_iter().filter(|it| it.contains(char::is_alphabetic));
            for value in values.filter(|_| !OWN_KEYS.contains(&&*field.key)) {
                by_key.entry(&field.key).or_default().entry(value).or_default().push((id, field));
            }
        }
    }
    by_key.retain(|_, values| values.values().any(|notes| notes.len() >= FEWEST_NOTES));
    if by_key.is_empty() {
        return out.not_applicable(&VARIANT, "no property has a common value");
    }
    for (key, values) in &by_key {
        variants(graph, key, values, out);
    }
}

fn variants(graph: &NoteGraph, key: &str, values: &Values, out: &mut Findings) {
    let mut common: FxHashMap<String, &str> = FxHashMap::default();
    for (&value, notes) in values.iter().filter(|(_, notes)| notes.len() >= FEWEST_NOTES) {
        let known = common.entry(slip::essence(value)).or_insert(value);
        if values[*known].len() < notes.len() {
            *known = value;
        }
    }
    let similar = SimilarNames::new(common.keys());
    for (&value, notes) in values.iter().filter(|(_, notes)| notes.len() <= MOST_VARIANTS) {
        let near = similar.within(&slip::essence(value), 2);
        let mut usual = near.into_iter().map(|(_, essence)| common[essence]);
        let is_much_commoner = |usual: &str| values[usual].len() >= notes.len() * FEWEST_NOTES;
        let Some(usual) =
            usual.find(|it| is_much_commoner(it) && is_variant(graph, key, value, it))
        else {
            continue;
        };
        for &(id, field) in notes {
            let others = counted(values[usual].len(), "other note");
            let message = format!("`{key}` is `{value}` here");
            out.report(&VARIANT, graph.at(id, field.key_span), message)
                .help(format!("{others} have `{usual}`"));
        }
    }
}

fn is_variant(graph: &NoteGraph, key: &str, rare: &str, usual: &str) -> bool {
    // A link is judged by where it leads, and Obsidian reads a tag in any case, with or without `#`.
    let as_tag = |value: &str| fold_case(value.trim_matches(['#', ',', ' ']));
    if rare.contains("[[") && usual.contains("[[") || key == "tags" && as_tag(rare) == as_tag(usual)
    {
        return false;
    }
    match slip::of_names(rare, usual, |word| graph.is_ordinary(word)) {
        // `Alive?` and `B+` say something else.
        Some(Likeness::SameLetters) => {
            let marks = |value: &str| value.matches(['?', '*', '!', '(']).count();
            marks(rare) == marks(usual) && rare.ends_with('-') == usual.ends_with('-')
        }
        likeness => likeness.is_some(),
    }
}

pub fn check_conflicts(graph: &NoteGraph, out: &mut Findings) {
    let echoes = || {
        graph.entities().flat_map(|id| {
            let note = graph.note(id);
            note.echoes.iter().map(move |echo| (id, &note.properties.fields[echo.field], echo))
        })
    };
    // How often each key agrees and differs, in infoboxes and in file names.
    let mut records: FxHashMap<(&str, bool, bool), [usize; 2]> = FxHashMap::default();
    for (_, field, echo) in echoes() {
        records.entry((&field.key, echo.at.is_some(), echo.is_plain)).or_default()
            [usize::from(!echo.agrees)] += 1;
    }
    if records.is_empty() {
        return out.not_applicable(&CONFLICT, "no property is repeated in an infobox or file name");
    }
    for (id, field, echo) in echoes().filter(|(.., echo)| !echo.agrees) {
        let [agreeing, differing] = records[&(&*field.key, echo.at.is_some(), echo.is_plain)];
        let is_same_fact = match echo.is_plain {
            true => differing <= agreeing.max(2),
            false => agreeing >= differing * FEWEST_NOTES,
        };
        if !is_same_fact {
            continue;
        }
        let place = if echo.at.is_some() { "the infobox" } else { "the file's name" };
        let message =
            format!("`{}` is `{}`, but {place} says `{}`", field.key, field.text, echo.text);
        let finding = out.report(&CONFLICT, graph.at(id, field.key_span), message);
        if let Some(span) = echo.at {
            finding.related(graph.at(id, span), "the infobox");
        }
    }
}
