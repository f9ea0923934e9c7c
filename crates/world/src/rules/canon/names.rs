//! A name that is spelled one way throughout the vault, and another way once.

use canonry_model::{Findings, Rule};
use canonry_syntax::prose::folded_words;
use canonry_syntax::text::{SimilarNames, counted, fold_case};
use rustc_hash::{FxHashMap, FxHashSet};

use super::CANON;
use crate::graph::{NoteGraph, NoteId};
use crate::note::{Name, WordHash};
use crate::slip::{self, Likeness};

/// A name is established by this many uses, and is then this many times as common as a slip.
const FEWEST_USES: usize = 6;
const MOST_SLIPS: usize = 2;

const SAGA: (&str, &str) = (
    "Saga.md",
    "We met Corwen, paid Corwen and lost Corwen. Then Corwen, poor Corwen, swam after Corwen.\n",
);

pub static MISSPELLED: Rule = Rule {
    name: "name-misspelled",
    summary: "A rare word that is one slip from a name which the vault uses often",
    why: "A search for the name misses this place, and a player may take it for somebody else.",
    bad: &[SAGA, ("Log.md", "We rowed with Crowen.\n")],
    good: &[SAGA, ("Log.md", "We rowed with the Corwens.\n")],
    ..CANON
};

#[derive(Default)]
struct Uses<'n> {
    count: usize,
    is_mid_sentence: bool,
    next_words: FxHashSet<WordHash>,
    /// The first few.
    places: Vec<(NoteId, &'n Name)>,
}

pub fn check(graph: &NoteGraph, out: &mut Findings) {
    if !out.wants(&MISSPELLED) {
        return;
    }
    let mut by_name: FxHashMap<String, Uses> = FxHashMap::default();
    // The words of notes' names and aliases, which are meant as they are.
    let mut titled = FxHashSet::default();
    for id in graph.entities() {
        let note = graph.note(id);
        titled.extend(folded_words(graph.name(id)));
        titled.extend(note.properties.aliases.iter().flat_map(|alias| folded_words(alias)));
        for name in &note.words.names {
            let uses = by_name.entry(fold_case(&name.written)).or_default();
            uses.count += name.count;
            uses.is_mid_sentence |= name.is_mid_sentence;
            uses.next_words.extend(name.next);
            if uses.places.len() < MOST_SLIPS {
                uses.places.push((id, name));
            }
        }
    }
    by_name.retain(|name, _| !graph.is_ordinary(name));
    let is_established = |name: &String, uses: &Uses| {
        uses.count >= FEWEST_USES && (uses.is_mid_sentence || titled.contains(name))
    };
    let established = by_name.iter().filter(|(name, uses)| is_established(name, uses));
    let established: Vec<&String> = established.map(|(name, _)| name).collect();
    if established.is_empty() {
        return out.not_applicable(&MISSPELLED, "no name is used often");
    }
    let established = SimilarNames::new(established);
    for (rare, uses) in &by_name {
        if uses.count > MOST_SLIPS || titled.contains(rare) {
            continue;
        }
        let near = established.within(rare, 1);
        let &[(_, known)] = &near[..] else { continue };
        let Some(likeness) = slip::of_words(rare, known, false) else { continue };
        let usual = &by_name[known];
        // At the start of a sentence any word has a capital.
        let is_name = uses.is_mid_sentence || likeness == Likeness::Slip;
        // Another surname makes another person.
        let is_other = likeness != Likeness::Slip && !uses.next_words.is_subset(&usual.next_words);
        if !is_name || is_other || usual.count < uses.count * FEWEST_USES {
            continue;
        }
        let spelling = &usual.places[0].1.written;
        for &(id, name) in &uses.places {
            let Some(span) = name.first else { continue };
            let message = format!("`{}` may be a slip for `{spelling}`", name.written);
            out.report(&MISSPELLED, graph.at(id, span), message)
                .help(format!("the vault has `{spelling}` {}", counted(usual.count, "time")));
        }
    }
}
