//! What a note of a free vault is about, as its own `type`, tags and folders say.

use canonry_syntax::prose::folded_words;
use canonry_syntax::text::RelPath;

use super::Properties;
use crate::category::Category::{self, *};
use crate::relations::stem;

/// The words that vaults use for each category, in the singular. `None` is a record of play.
const WORDS: [(Option<Category>, &str); 9] = [
    (None, "session journal log recap encounter quest adventure prep"),
    (Some(Characters), "character npc pc pcs person people player villain"),
    (Some(Organizations), "organization organisation faction guild group order cult clan"),
    (
        Some(Settlements),
        "settlement city town village location place shop tavern district building",
    ),
    (Some(Geography), "geography region continent landmark"),
    (Some(Items), "item artifact artefact"),
    (Some(Creatures), "creature monster bestiary"),
    (Some(Concepts), "deity god pantheon religion"),
    (Some(History), "event war battle"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Of(Category),
    /// It tells of a session, and its allies and enemies are the party's.
    Play,
    Unknown,
}

pub fn of(path: &RelPath, properties: &Properties) -> Kind {
    let stated = properties.kind().map(|field| folded_words(&field.text)).unwrap_or_default();
    let folders = path.segments().rev().skip(1).flat_map(folded_words);
    for word in stated.into_iter().chain(properties.tags.iter().cloned()).chain(folders) {
        let word = stem(&word);
        if let Some((category, _)) = WORDS.iter().find(|it| it.1.split(' ').any(|it| it == word)) {
            return category.map_or(Kind::Play, Kind::Of);
        }
    }
    Kind::Unknown
}
