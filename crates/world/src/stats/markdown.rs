//! Where each stat block in a note's body starts and ends.

use std::ops::Range;
use std::sync::LazyLock;

use canonry_syntax::prose::reads_as;
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Node};
use regex::Regex;

use super::asides::Aside;
use super::items::{Item, ItemKind, is_admonition, items};
use super::labels::Label;
use super::owner::sections_of_others;
use super::patterns::pattern;
use super::{Sheet, Text};

/// `properties` is the block that the front matter starts, which takes in what the note says of it.
pub fn sheets<'a>(doc: &Document<'a>, properties: Option<Sheet<'a>>) -> Vec<Sheet<'a>> {
    if properties.is_none() && !doc.nodes().any(|node| may_hold_scores(doc, node)) {
        return Vec::new();
    }
    let items = items(doc);
    let Some(mut owner) = properties else { return blocks(doc, &items, doc.text.len()) };
    let others = sections_of_others(doc, &owner, &items);
    let mut is_own = vec![true; items.len()];
    for section in &others {
        is_own[section.clone()].fill(false);
    }
    let own: Vec<usize> = (0..items.len()).filter(|&index| is_own[index]).collect();
    owner.read = vec![Span::new(0, doc.body.start())];
    if own.iter().filter(|&&index| items[index].is_scores()).count() > 1 {
        // There is no telling which of these blocks the properties describe.
        return [owner].into_iter().chain(blocks(doc, &items, doc.text.len())).collect();
    }

    let start_of = |index: usize| items.get(index).map_or(doc.text.len(), |item| item.start);
    let mut armors = own.iter().copied().filter(|&index| items[index].has(Label::Armor));
    let end = armors.nth(1).unwrap_or(items.len());
    let own = &own[..own.partition_point(|&index| index < end)];
    owner.source = &doc.text[..start_of(end)];
    for run in own.chunk_by(|index, next| index + 1 == *next) {
        let (start, end) = (start_of(run[0]), start_of(run[run.len() - 1] + 1));
        owner.read.push(Span::new(start, end.max(start)));
    }
    owner.add_items(own.iter().map(|&index| &items[index]));
    for section in &others {
        // A staff may have hit points of its own, and still add to its bearer's spells.
        let mut other = Sheet::default();
        other.add_items(&items[section.clone()]);
        owner.spell_item_bonuses.extend(other.spell_item_bonuses);
    }

    let mut sheets = vec![owner];
    for section in others {
        let end = start_of(section.end);
        sheets.extend(blocks(doc, &items[section], end));
    }
    sheets
}

/// A block for each table of scores among `items`, whose text ends at `text_end`.
fn blocks<'a>(doc: &Document<'a>, items: &[Item], text_end: usize) -> Vec<Sheet<'a>> {
    let mut openings: Vec<Opening> = Vec::new();
    for table in (0..items.len()).filter(|&index| items[index].is_scores()) {
        openings.push(Opening::of(items, table, openings.last()));
    }
    let limits = openings.iter().skip(1).map(|next| next.first).chain([items.len()]);
    let blocks = openings.iter().zip(limits);
    blocks.filter_map(|(opening, limit)| opening.sheet(doc, items, limit, text_end)).collect()
}

fn may_hold_scores(doc: &Document, node: Node) -> bool {
    static WISDOM: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\bwis(?:dom)?(?:\b|_)|_wis"));
    (matches!(node.kind(), BlockKind::Table | BlockKind::Html) || is_admonition(doc, node))
        && WISDOM.is_match(node.source())
}

/// Headings that a block has inside it, as against the one that names it.
pub(super) fn is_part_of_a_block(heading: &str) -> bool {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?ix) ^\PL* (?: (?:main|core|base|basic|combat|game|class|special|bonus|legendary|lair|mythic|
                villain|innate|5e|d&d\ 5e)\ )*
              (?: stats?|statistics|stat\ ?block|abilit(?:y|ies)(?:\ scores?)?|attributes|scores|traits|
                info|features|(?:re)?actions?|attacks|combat|defen[cs]es?|skills|proficiencies|senses|
                saving\ throws|languages|classification|challenge|spells|spellcasting|spell\ slots )
              (?: \ (?:&|and)\ .* | \ \(.* )? \PL*$",
        )
    });
    PART.is_match(heading)
}

/// The item in `range` at which a second AC starts another creature, or else the range's end.
fn second_armor(items: &[Item], range: Range<usize>) -> usize {
    range.clone().filter(|&index| items[index].has(Label::Armor)).nth(1).unwrap_or(range.end)
}

/// How the block around one ability table starts. All are indices of items.
struct Opening {
    table: usize,
    first: usize,
    /// The heading that names it, with its level.
    title: Option<(usize, u8)>,
    /// Whether it has its values in the table's own quote, and so ends with that.
    is_quoted: bool,
}

impl Opening {
    fn of(items: &[Item], table: usize, previous: Option<&Self>) -> Self {
        let floor = previous.map_or(0, |previous| previous.table + 1);
        let quote = items[table].quote;
        let shares_quote = |item: &&Item| quote.is_some() && item.quote == quote;
        let quoted_before = items[floor..table].iter().rev().take_while(shares_quote).count();
        // Up to the next table, or a quote of many bare tables would be read again for each.
        let below = items[table + 1..].iter().take_while(|item| !item.is_scores());
        let mut around =
            items[table - quoted_before..=table].iter().chain(below).take_while(shares_quote);
        let is_quoted = around.any(Item::marks_a_block);

        let title = title(items, floor..table);
        let mut from = title.map_or(floor, |(index, _)| index);
        if is_quoted {
            from = from.max(table - quoted_before);
        }
        let mut armors = (from..table).filter(|&index| items[index].has(Label::Armor));
        let follows_on = previous.filter(|_| {
            from == floor && title.is_none() && !(is_quoted && items[floor - 1].quote != quote)
        });
        if follows_on
            .is_some_and(|it| !items[it.first..it.table].iter().any(|it| it.has(Label::Armor)))
        {
            // The block before has its AC below its table.
            armors.next();
        }
        let armors: Vec<usize> = armors.collect();
        let first = if follows_on.is_some() || armors.len() > 1 {
            let armor = armors.last().copied().unwrap_or(table);
            let after = armors.iter().rev().nth(1).map_or(from, |earlier| earlier + 1);
            (after..armor).rev().find(|&index| items[index].has(Label::Size)).unwrap_or(armor)
        } else {
            from
        };
        Self { table, first, title, is_quoted }
    }

    fn sheet<'a>(
        &self,
        doc: &Document<'a>,
        items: &[Item],
        limit: usize,
        text_end: usize,
    ) -> Option<Sheet<'a>> {
        let ends_here = |item: &Item| match &item.content {
            _ if self.is_quoted && item.quote != items[self.table].quote => true,
            ItemKind::Heading(level, text) => {
                self.title.is_none_or(|(_, own)| *level <= own) && !is_part_of_a_block(text)
            }
            _ => false,
        };
        let end = (self.table..limit).find(|&index| ends_here(&items[index])).unwrap_or(limit);
        let end = second_armor(items, self.first..end).max(self.table + 1);
        let own = &items[self.first..end];
        own.iter().find(|item| item.marks_a_block())?;

        let name = self.title.and_then(|(index, _)| match &items[index].content {
            ItemKind::Heading(_, text) => Some(&**text),
            _ => None,
        });
        let start = own[0].start;
        let source_end = items.get(end).map_or(text_end, |next| next.start);
        let mut sheet = Sheet {
            name: name.unwrap_or(doc.path.stem()).to_owned(),
            start,
            source: doc.text.get(start..source_end)?,
            read: vec![Span::new(start, source_end)],
            ..Sheet::default()
        };
        // What comes before the first value is description, which may tell of traps and allies.
        let described = own.iter().take_while(|it| it.values.is_empty() && !it.is_scores()).count();
        sheet.add_items(&own[described..]);
        Some(sheet)
    }
}

/// The nearest heading in `range` that is no part of a block, nor lies below such a part.
fn title(items: &[Item], range: Range<usize>) -> Option<(usize, u8)> {
    let mut deepest = u8::MAX;
    range.rev().find_map(|index| {
        let ItemKind::Heading(level, text) = &items[index].content else { return None };
        deepest = if is_part_of_a_block(text) { deepest.min(*level) } else { deepest };
        (*level <= deepest && !is_part_of_a_block(text)).then_some((index, *level))
    })
}

impl Sheet<'_> {
    pub(super) fn add_items<'i>(&mut self, items: impl IntoIterator<Item = &'i Item>) {
        let mut heading: Option<&Text> = None;
        let mut features_level = None;
        let mut aside: Option<(u8, &Aside)> = None;
        for item in items {
            for (label, value) in &item.values {
                if aside.is_none_or(|(_, aside)| !aside.labels.contains(label)) {
                    self.add_value(*label, value);
                }
            }
            match &item.content {
                ItemKind::Heading(level, text) => {
                    heading = Some(text);
                    aside = aside.filter(|(outer, _)| level > outer && !is_part_of_a_block(text));
                    // A note's title says what the note is about, and is no aside.
                    let opened = Aside::under(text).filter(|_| *level > 1);
                    aside = aside.or(opened.map(|it| (*level, it)));
                    features_level = features_level.filter(|outer| level > outer);
                    self.features.extend(features_level.map(|_| text.clone()));
                    if reads_as(text, "Class Features") {
                        features_level = Some(*level);
                    }
                }
                ItemKind::Passage(text) => {
                    self.features.extend(features_level.map(|_| text.clone()));
                    let known = self.spell_numbers.len();
                    self.add_prose(text, heading.map_or("", |name| name));
                    if aside.is_some_and(|(_, aside)| aside.has_own_spells) {
                        self.spell_numbers.truncate(known);
                    }
                }
                ItemKind::Scores(scores) => self.scores.extend_from_slice(scores),
                ItemKind::Table(table) => self.add_table(table),
            }
        }
    }
}
