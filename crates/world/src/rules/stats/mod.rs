//! The arithmetic of stat blocks. Each message gives what was found, what was expected, and why.

pub mod basics;
pub mod combat;
pub mod hit_points;
pub mod roles;
pub mod training;

use canonry_model::{Change, Finding, Findings, Fix, Location, Rule, Severity};
use canonry_syntax::Document;

use super::{FREE_VAULT, WARNING, in_group, set_aside};
use crate::atlas::Atlas;
use crate::note::Note;
use crate::stats::{Blocks, Number, Sheet, Text};
use crate::vault::Vault;

const STAT: Rule = Rule { group: "stats", ..WARNING };
const ERROR: Rule = Rule { severity: Severity::Error, ..STAT };
const ADVICE: Rule = Rule { severity: Severity::Advice, ..STAT };

pub static UNREADABLE: Rule = Rule {
    name: "stat-unreadable",
    summary: "A `statblock` block that is not valid YAML",
    why: "None of its numbers was checked, and the Fantasy Statblocks plugin may not draw it.",
    bad: &[("Eel.md", "```statblock\nname: Eel\nlanguages: -\n```\n")],
    good: &[("Eel.md", "```statblock\nname: Eel\nlanguages: \"-\"\n```\n")],
    ..ADVICE
};

/// A rule's example: a monster of CR 2 with STR 16, DEX 12, CON 14 and WIS 12, and then `$rest`.
macro_rules! monster {
    ($rest:literal) => {
        (
            "Creatures/Reef Ogre.md",
            concat!(
                "---\nchallenge_rating: 2\nstrength: 16\ndexterity: 12\nconstitution: 14\n",
                "intelligence: 6\nwisdom: 12\ncharisma: 8\n---\n",
                $rest,
                "\n"
            ),
        )
    };
}

/// A rule's example: a cleric of level 3 with STR 16, CON 14 and WIS 16, and then `$rest`.
macro_rules! cleric {
    ($rest:literal) => {
        (
            "Nessa.md",
            concat!(
                "---\nclass: Cleric\nlevel: 3\nstrength: 16\ndexterity: 10\nconstitution: 14\n",
                "wisdom: 16\n---\n",
                $rest,
                "\n"
            ),
        )
    };
}

use {cleric, monster};

/// One stat block under examination.
struct Block<'a, 'o> {
    doc: &'a Document<'a>,
    sheet: &'a Sheet<'a>,
    is_structured: bool,
    out: &'a mut Findings<'o>,
}

pub fn check_blocks(
    doc: &Document,
    note: &Note,
    blocks: &Blocks,
    vault: &Vault,
    out: &mut Findings,
) {
    for sheet in &blocks.sheets {
        let block = &mut Block { doc, sheet, is_structured: vault.is_structured(), out };
        basics::check(block);
        hit_points::check(block);
        combat::check(block);
        training::check(block);
        if block.is_structured {
            roles::check_legend(block, note);
        }
    }
    for error in &blocks.unread {
        let message = format!("this stat block cannot be read: {}", error.message);
        out.report(&UNREADABLE, Location::in_doc(doc, error.span), message)
            .help("put a value with `:`, `-`, `*` or `\"` in quotes as a whole, and the closing fence on a line of its own");
    }
}

pub fn say_what_was_skipped(atlas: &Atlas, out: &mut Findings) {
    let (of_other_layout, why): (&[_], _) = if atlas.vault.is_structured() {
        (&[&combat::OFF_FORMULA], "in a structured world, the formulas' own rules apply")
    } else {
        (&[&roles::MODE, &roles::LEGENDARY], FREE_VAULT)
    };
    set_aside(of_other_layout.iter().copied(), why, out);

    let reads_blocks = |rule: &&Rule| *rule != &roles::MODE && !of_other_layout.contains(rule);
    let readers = in_group(STAT.group).filter(reads_blocks);
    let is_unread = |&id: &usize| atlas.note(id).has_unread_block && atlas.is_reported(id, out);
    if let Some(id) = atlas.ids().find(is_unread) {
        let reason = format!("a stat block in `{}` could not be read", atlas.name(id));
        readers.filter(|&it| it != &UNREADABLE).for_each(|rule| out.not_assessed(rule, &reason));
    } else if atlas.ids().all(|id| atlas.note(id).stat_blocks.is_empty()) {
        set_aside(readers, "no D&D 5e stat block found", out);
    }
}

impl Block<'_, '_> {
    fn at(&self, text: &Text) -> Location {
        Location::in_doc(self.doc, text.span())
    }

    fn report(&mut self, rule: &'static Rule, text: &Text, message: String) -> &mut Finding {
        self.out.report(rule, self.at(text), message)
    }

    /// Reports `found`, with a fix that writes `right` in its style. Code is never rewritten.
    fn correct(
        &mut self,
        rule: &'static Rule,
        what: &str,
        found: &Number,
        right: Option<i32>,
        message: String,
    ) {
        let at = self.at(&found.text);
        let can_edit =
            self.doc.source(at.span) == &*found.text && !self.doc.is_code(at.span.start());
        let fix = right.filter(|_| can_edit && rule.fix.is_some()).map(|right| {
            let groups_by_default =
                rule == &basics::XP && !found.text.is_data() && found.value < 1000;
            let written = in_style_of(found, right, groups_by_default);
            let description = format!("correct {what} ({} → {written})", &*found.text);
            Fix::review(description, [Change::Edit(at.clone(), written)])
        });
        self.out.report(rule, at, message).fixes.extend(fix);
    }
}

fn in_style_of(old: &Number, value: i32, groups_by_default: bool) -> String {
    let old_sign = old.text.chars().next().filter(|_| old.has_sign());
    let sign = match old_sign {
        Some(minus) if value < 0 && minus != '+' => Some(minus),
        _ if value < 0 => Some('-'),
        _ => old_sign.map(|_| '+'),
    };
    let separator = old.text.chars().skip(1).find(|c| !c.is_ascii_digit());
    let digits = grouped(value.abs(), separator.or(groups_by_default.then_some(',')));
    sign.into_iter().chain(digits.chars()).collect()
}

fn grouped(value: i32, separator: Option<char>) -> String {
    match separator.filter(|_| value >= 1000) {
        Some(mark) => format!("{}{mark}{:03}", grouped(value / 1000, separator), value % 1000),
        None => value.to_string(),
    }
}

/// "+3", "+3 or +4": each value once, in the order given.
fn alternatives(values: impl IntoIterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for value in values {
        if !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    distinct.join(" or ")
}
