//! D&D 5e stat blocks, in every form that vaults write them, read into one [`Sheet`]. A value
//! that is not plainly a number is left out, so that no rule can misjudge it.

mod abilities;
mod asides;
mod classes;
mod data;
mod fences;
mod items;
mod labels;
mod markdown;
mod owner;
mod patterns;
mod prose;
mod sheet;
pub mod tables;
mod text;

use std::sync::LazyLock;

use canonry_syntax::text::{Span, SpanSet};
use canonry_syntax::{DataError, Document};
use regex::Regex;

use super::category::Category;
use super::note::Note;
pub use classes::Classes;
pub use patterns::pattern;
pub use sheet::{Attack, BlockSummary, Mode, Sheet, Slots, SpellNumber};
pub use text::{Dice, Number, Text};

/// The stat blocks of one note.
pub struct Blocks<'a> {
    pub sheets: Vec<Sheet<'a>>,
    /// Why each fence that gave no sheet could not be read.
    pub unread: Vec<DataError>,
    /// The Armor Class of each block in Markdown that gave no sheet.
    pub without_scores: Vec<Span>,
    /// There were sheets, but the note says that it is for other rules.
    pub is_foreign: bool,
}

pub fn read<'a>(doc: &Document<'a>, note: &Note) -> Blocks<'a> {
    static OLDER_EDITION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?i)\b(?:fort|fortitude save|bab|base atk|thac0)\b[ \t*_:|"]*[-+−–]?[0-9]"#)
    });
    let mut sheets = match data::fantasy_front_matter(doc) {
        Some(sheet) => vec![sheet],
        None => markdown::sheets(doc, data::properties(doc, note)),
    };
    let mut unread = Vec::new();
    for (fence, content) in fences::read(doc) {
        match content {
            Ok(block) => sheets.extend(data::fantasy(doc, &block, fence)),
            Err(error) => unread.push(error),
        }
    }
    if data::is_for_other_game(doc) {
        let is_foreign = !sheets.is_empty();
        return Blocks { sheets: Vec::new(), unread, without_scores: Vec::new(), is_foreign };
    }
    let mut without_scores = passed_over(doc, &sheets);
    if !without_scores.is_empty() && OLDER_EDITION.is_match(doc.text) {
        without_scores.clear();
    }
    sheets.retain(|sheet| !OLDER_EDITION.is_match(sheet.source));
    sheets.sort_by_key(|sheet| sheet.start);
    for sheet in &mut sheets {
        sheet.finish(note.category == Some(Category::Creatures));
    }
    Blocks { sheets, unread, without_scores, is_foreign: false }
}

/// Each Armor Class outside `sheets` that hit points and an ability score follow closely.
fn passed_over(doc: &Document, sheets: &[Sheet]) -> Vec<Span> {
    const REACH: usize = 600;
    static ARMOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"Armou?r Class[*_: ]+[0-9]+"));
    static REST: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)Hit Points[*_: ]+[0-9].*\b(?:STR|Str)\b.*\b(?:WIS|Wis)\b.*[0-9]")
    });
    let read: SpanSet = sheets.iter().flat_map(|sheet| sheet.read.iter().copied()).collect();
    let mut found = Vec::new();
    for armor in ARMOR.find_iter(doc.text) {
        let rest = &doc.text[armor.end()..doc.text.floor_char_boundary(armor.end() + REACH)];
        if !read.contains(armor.start()) && !doc.is_code(armor.start()) && REST.is_match(rest) {
            found.push(Span::of(armor.as_str(), doc.text));
        }
    }
    found
}
