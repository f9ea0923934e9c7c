//! D&D 5e stat blocks, in every form that vaults write them, read into one [`Sheet`]. A value
//! that is not plainly a number is left out, so that no rule can misjudge it.

mod abilities;
mod classes;
mod data;
mod fences;
mod items;
mod labels;
mod markdown;
mod patterns;
mod prose;
mod sheet;
pub mod tables;
mod text;

use std::sync::LazyLock;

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
}

pub fn read<'a>(doc: &Document<'a>, note: &Note) -> Blocks<'a> {
    static OLDER_EDITION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?i)\b(?:fort|fortitude save|bab|base atk|thac0)\b[ \t*_:|"]*[-+−–]?[0-9]"#)
    });
    let mut sheets = match data::fantasy_front_matter(doc) {
        Some(sheet) => vec![sheet],
        None => markdown::sheets(doc, data::properties(doc)),
    };
    let mut unread = Vec::new();
    for (fence, content) in fences::read(doc) {
        match content {
            Ok(block) => sheets.extend(data::fantasy(doc, &block, fence)),
            Err(error) => unread.push(error),
        }
    }
    sheets.retain(|sheet| !OLDER_EDITION.is_match(sheet.source));
    sheets.sort_by_key(|sheet| sheet.start);
    for sheet in &mut sheets {
        sheet.finish(note.category == Some(Category::Creatures));
    }
    Blocks { sheets, unread }
}
