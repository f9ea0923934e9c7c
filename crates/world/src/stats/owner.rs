//! Which sections of a note are not about the creature that its properties describe, but about a
//! companion, another form or a spell.

use std::ops::Range;

use canonry_syntax::Document;
use canonry_syntax::prose::folded_words;

use super::Sheet;
use super::items::{Item, ItemKind};
use super::labels::Label;
use super::markdown::is_part_of_a_block;
use super::tables::Ability;

/// The items of each such section, in order. `owner` has only what the properties state.
pub fn sections_of_others(doc: &Document, owner: &Sheet, items: &[Item]) -> Vec<Range<usize>> {
    let title = items.iter().position(|item| level_of(item).is_some());
    let mut others: Vec<Range<usize>> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let ItemKind::Heading(level, heading) = &item.content else { continue };
        let is_title = *level == 1 && title == Some(index);
        let is_taken = others.last().is_some_and(|last| last.contains(&index));
        if is_title || is_taken {
            continue;
        }
        let end = section_end(items, index, *level);
        let section = &items[index..end];
        if has_stats(section) && !is_own_heading(doc, owner, heading) && differs(owner, section) {
            others.push(index..end_of_parts(items, end, *level));
        }
    }
    others
}

fn level_of(item: &Item) -> Option<u8> {
    if let ItemKind::Heading(level, _) = item.content { Some(level) } else { None }
}

fn section_end(items: &[Item], heading: usize, level: u8) -> usize {
    let ends_it = |&index: &usize| level_of(&items[index]).is_some_and(|other| other <= level);
    (heading + 1..items.len()).find(ends_it).unwrap_or(items.len())
}

/// A block's `Actions` often follow at the level of its name.
fn end_of_parts(items: &[Item], mut end: usize, level: u8) -> usize {
    while let Some(ItemKind::Heading(next_level, heading)) = items.get(end).map(|it| &it.content) {
        let next_end = section_end(items, end, level);
        if *next_level != level || !is_part_of_a_block(heading) || has_stats(&items[end..next_end])
        {
            break;
        }
        end = next_end;
    }
    end
}

fn has_stats(section: &[Item]) -> bool {
    section.iter().any(|item| item.marks_a_block() || item.is_scores())
}

/// Whether the heading is the owner's name, or names nobody.
fn is_own_heading(doc: &Document, owner: &Sheet, heading: &str) -> bool {
    const GENERAL: &str = "a at basic basics battle block character combat current details facts fight \
        general glance health in info infobox information key mechanics npc overview pc profile quick \
        reference sheet statistics stats status summary vital vitals";
    let is_general = |word: &str| {
        word.parse::<u32>().is_ok() || GENERAL.split(' ').any(|general| general == word)
    };
    let words = folded_words(heading);
    let is_in_name = |name: &str| {
        let name = folded_words(name);
        words.iter().all(|word| name.contains(word) || is_general(word))
    };
    is_part_of_a_block(heading)
        || Label::of_cell(heading).is_some()
        || is_in_name(&owner.name)
        || is_in_name(doc.path.stem())
}

/// Whether the section's numbers are another creature's: most of those that the properties also
/// give differ, or it has an AC, hit points, level or rating and nothing ties it to the owner.
fn differs(owner: &Sheet, section: &[Item]) -> bool {
    let mut stated = Sheet::default();
    stated.add_items(section);
    let (same_values, other_values) = compare(&main_values(owner), &main_values(&stated));
    let (same_scores, other_scores) = compare(&scores(owner), &scores(&stated));
    // One score is often the same by chance.
    let same = same_values + if same_scores > 1 { same_scores } else { 0 };
    other_values + other_scores > same || same == 0 && section.iter().any(Item::marks_a_block)
}

/// Of the values that both lists have, how many are the same and how many are not.
fn compare(own: &[Option<i32>], other: &[Option<i32>]) -> (usize, usize) {
    let pairs = own.iter().zip(other).filter_map(|(own, other)| own.zip(*other));
    let same = pairs.clone().filter(|(own, other)| own == other).count();
    (same, pairs.count() - same)
}

fn main_values(sheet: &Sheet) -> [Option<i32>; 4] {
    [
        sheet.armor.first().map(|armor| armor.value),
        sheet.hit_points.first().map(|(points, _)| points.value),
        sheet.levels.first().map(|level| level.value),
        // The XP stands for the rating, which may be a fraction.
        sheet.challenge().and_then(|challenge| challenge.xp.last().copied()),
    ]
}

fn scores(sheet: &Sheet) -> [Option<i32>; 6] {
    Ability::ALL.map(|ability| {
        let stated = sheet.scores.iter().find(|score| score.ability == ability)?;
        Some(stated.score.value)
    })
}
