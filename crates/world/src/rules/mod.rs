//! The world audit's rules, a file for each family, and when each of them applies.

mod base;
mod canon;
mod connections;
mod cycles;
mod images;
mod insert;
mod links;
mod lore;
mod orphans;
mod publishing;
mod repair;
mod stats;
mod templates;

use canonry_model::{FILE_UNREADABLE, Findings, Rule};
use canonry_syntax::Document;

use super::graph::NoteGraph;
use super::lore::Lore;
use super::note::{Note, Passage, Words, echoes, secrets};
use super::stats::Blocks;
use super::vault::Vault;
pub use links::BROKEN;
pub use orphans::{ENTITY_ORPHAN, NOTE_ORPHAN};

pub static ALL: &[&Rule] = &[
    &links::BROKEN,
    &links::ALIAS_ONLY,
    &links::ATTACHMENT_MISSING,
    &links::ANCHOR_BROKEN,
    &links::TABLE_PIPE,
    &links::AMBIGUOUS,
    &links::OTHER_WORLD,
    &links::UNQUOTED,
    &links::FRONT_MATTER_INVALID,
    &connections::ONE_WAY,
    &connections::UNRETURNED,
    &stats::basics::XP,
    &stats::basics::PROFICIENCY,
    &stats::basics::MODIFIER,
    &stats::hit_points::HIT_POINTS,
    &stats::hit_points::ROLLED,
    &stats::hit_points::HIT_DICE,
    &stats::combat::DAMAGE_AVERAGE,
    &stats::combat::ATTACK_BONUS,
    &stats::combat::SPELL_DC,
    &stats::combat::SPELL_SLOTS,
    &stats::combat::OFF_FORMULA,
    &stats::training::SAVE,
    &stats::training::SKILL,
    &stats::training::PASSIVE_PERCEPTION,
    &stats::hit_points::DIE_SIZE,
    &stats::training::CLASS_FEATURE,
    &stats::basics::CONFLICT,
    &stats::basics::OUT_OF_RANGE,
    &stats::challenge::CHALLENGE,
    &stats::UNREADABLE,
    &stats::roles::MODE,
    &stats::roles::LEGENDARY,
    &orphans::ENTITY_ORPHAN,
    &orphans::NOTE_ORPHAN,
    &templates::required::FIELD_MISSING,
    &templates::required::SECTION_MISSING,
    &templates::required::SECTION_EMPTY,
    &templates::WRONG_FOLDER,
    &templates::OVERVIEW_MISSING,
    &templates::conventions::DRIFT,
    &templates::conventions::SECTION_ORDER,
    &templates::PLACEHOLDER,
    &templates::habits::LEFTOVER,
    &templates::STUB,
    &lore::TARGET_MISSING,
    &lore::WRONG_KIND,
    &lore::NOT_LISTED,
    &lore::CONFLICT,
    &lore::TERRAIN,
    &lore::DATE,
    &lore::RELATION_MISSING,
    &lore::PLAUSIBILITY,
    &canon::names::MISSPELLED,
    &canon::properties::VARIANT,
    &canon::properties::CONFLICT,
    &publishing::LEAK,
    &images::UNFILLED,
    &images::MISSING,
    &cycles::CYCLE,
    &FILE_UNREADABLE,
];

/// Adds to a note what only some rules need of its text.
pub fn read_for(doc: &Document, note: &mut Note, vault: &Vault, out: &Findings) {
    let ask_for_words = [&BROKEN, &canon::names::MISSPELLED, &canon::properties::VARIANT];
    if ask_for_words.iter().any(|rule| out.wants(rule)) && note.is_entity {
        note.words = Words::of(doc);
    }
    if out.wants(&templates::habits::LEFTOVER) && !vault.templates.is_empty() {
        note.passages = Passage::all_in(doc, &note.sections);
    }
    if out.wants(&canon::properties::CONFLICT) {
        note.echoes = echoes::read(doc, &note.properties);
    }
    if out.wants(&publishing::LEAK) {
        note.secrets = secrets::read(doc, &note.sections);
    }
}

/// The rules that need a note's text.
pub fn check_note(doc: &Document, note: &Note, blocks: &Blocks, vault: &Vault, out: &mut Findings) {
    links::check_front_matter(doc, out);
    links::check_table_pipes(doc, &note.links, out);
    stats::check_blocks(doc, note, blocks, vault, out);
    if vault.is_structured() {
        stats::roles::check_mode(doc, note, out);
        templates::check_placeholders(doc, note, out);
    }
}

/// The rules that compare notes.
pub fn check_world(graph: &NoteGraph, out: &mut Findings) {
    if out.hurried {
        return links::check(graph, out);
    }
    // The templates take about as long as all the rest.
    let mut of_templates = out.fork();
    std::thread::scope(|scope| {
        scope.spawn(|| templates::check(graph, &mut of_templates));
        check_links_and_lore(graph, out);
    });
    out.absorb(of_templates);
}

fn check_links_and_lore(graph: &NoteGraph, out: &mut Findings) {
    links::check(graph, out);
    let lore = Lore::of(graph);
    connections::check(graph, &lore, out);
    stats::say_what_was_skipped(graph, out);
    orphans::check(graph, out);
    lore::check(graph, &lore, out);
    canon::names::check(graph, out);
    canon::properties::check_variants(graph, out);
    canon::properties::check_conflicts(graph, out);
    publishing::check(graph, out);
    images::check(graph, out);
    cycles::check(graph, &lore, out);
}

fn in_group(group: &str) -> impl Iterator<Item = &'static Rule> {
    ALL.iter().copied().filter(move |rule| rule.group == group)
}
