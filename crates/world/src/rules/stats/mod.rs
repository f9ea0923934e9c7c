//! The arithmetic of stat blocks. Each message gives what was found, what was expected, and why.

mod base;
pub mod basics;
pub mod challenge;
mod checker;
pub mod combat;
pub mod hit_points;
pub mod roles;
pub mod training;

use canonry_model::{Findings, Location, Rule};
use canonry_syntax::Document;

use super::base::{FREE_VAULT, set_aside};
use super::in_group;
use crate::graph::NoteGraph;
use crate::note::Note;
use crate::stats::Blocks;
use crate::vault::Vault;
use base::{ADVICE, STAT};
use checker::BlockChecker;

pub static UNREADABLE: Rule = Rule {
    name: "stat-unreadable",
    summary: "A stat block that could not be read",
    why: "None of its numbers was checked. If it is a `statblock` block that is not valid YAML, the \
          Fantasy Statblocks plugin may not draw it either.",
    bad: &[("Eel.md", "```statblock\nname: Eel\nlanguages: -\n```\n")],
    good: &[("Eel.md", "```statblock\nname: Eel\nlanguages: \"-\"\n```\n")],
    ..ADVICE
};

pub fn check_blocks(
    doc: &Document,
    note: &Note,
    blocks: &Blocks,
    vault: &Vault,
    out: &mut Findings,
) {
    for sheet in &blocks.sheets {
        let block = &mut BlockChecker { doc, sheet, is_structured: vault.is_structured(), out };
        basics::check(block);
        hit_points::check(block);
        combat::check(block);
        training::check(block);
        challenge::check(block);
        if block.is_structured {
            roles::check_legend(block, note);
        }
    }
    for error in &blocks.unread {
        let message = format!("this stat block cannot be read: {}", error.message);
        out.report(&UNREADABLE, Location::in_doc(doc, error.span), message)
            .help("put a value with `:`, `-`, `*` or `\"` in quotes as a whole, and the closing fence on a line of its own");
    }
    for &armor in &blocks.without_scores {
        let message = "this stat block was not checked: its six scores could not be read";
        out.report(&UNREADABLE, Location::in_doc(doc, armor), message)
            .help("put the scores in a table, with a column or a row for each");
    }
}

pub fn say_what_was_skipped(graph: &NoteGraph, out: &mut Findings) {
    let (of_other_layout, why): (&[_], _) = if graph.vault.is_structured() {
        (&[&combat::OFF_FORMULA], "in a structured world, the formulas' own rules apply")
    } else {
        (&[&roles::MODE, &roles::LEGENDARY], FREE_VAULT)
    };
    set_aside(of_other_layout.iter().copied(), why, out);

    let reads_blocks = |rule: &&Rule| *rule != &roles::MODE && !of_other_layout.contains(rule);
    let readers = in_group(STAT.group).filter(reads_blocks);
    let is_unread = |&id: &usize| graph.note(id).has_unread_block && graph.is_reported(id, out);
    let is_foreign = |&id: &usize| graph.note(id).has_foreign_block && graph.is_reported(id, out);
    if let Some(id) = graph.ids().find(is_unread) {
        let reason = format!("a stat block in `{}` could not be read", graph.name(id));
        readers.filter(|&it| it != &UNREADABLE).for_each(|rule| out.not_assessed(rule, &reason));
    } else if graph.ids().all(|id| graph.note(id).stat_blocks.is_empty()) {
        set_aside(readers, "no D&D 5e stat block found", out);
    } else if let Some(id) = graph.ids().find(is_foreign) {
        let reason = format!("`{}` names a system other than D&D 5e", graph.name(id));
        readers.for_each(|rule| out.partly_assessed(rule, &reason));
    }
}
