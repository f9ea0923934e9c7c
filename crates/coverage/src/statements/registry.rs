//! The registry, as far as it names content.

use canonry_game::{Blueprint, RegisteredPiece, SourceLine};
use canonry_syntax::text::RelPath;

use super::Name;
use crate::words::{ContentType, Lexicon, Role, Token, has};

#[derive(Default)]
pub struct Registry {
    pub entries: Vec<Entry>,
    pub batches: Vec<Batch>,
}

pub struct Entry {
    pub name: Name,
    /// `None` leaves it to what its GDD owns.
    pub content: Option<ContentType>,
    /// The subtypes that its name or its fields speak of, as `tier: boss` does.
    pub subtypes: Vec<ContentType>,
    /// The GDD that it comes from, which need not exist; else the registry itself.
    pub gdd: RelPath,
}

/// Pieces that the registry counts and does not name.
pub struct Batch {
    pub content: ContentType,
    pub number: u32,
    pub gdd: RelPath,
    pub source: SourceLine,
}

impl Registry {
    /// `lexicon` learns the types that the registry declares.
    pub fn read(blueprint: &Blueprint, lexicon: &mut Lexicon) -> Self {
        let mut registry = Self::default();
        for declared in &blueprint.types {
            let content =
                named_type(&declared.name, lexicon).or_else(|| lexicon.state(&declared.name));
            if let Some(content) = content.filter(|_| declared.unnamed > 0) {
                let (gdd, source) = (declared.document.clone(), declared.source.clone());
                registry.batches.push(Batch { content, number: declared.unnamed, gdd, source });
            }
        }
        registry.entries.extend(blueprint.pieces.iter().filter_map(|it| Entry::of(it, lexicon)));
        registry
    }
}

impl Entry {
    /// `None` for the player, whose numbers documents share and who is no piece of content.
    fn of(piece: &RegisteredPiece, lexicon: &Lexicon) -> Option<Self> {
        let labels = || std::iter::once(&piece.name).chain(&piece.kinds);
        let content = piece.kinds.iter().find_map(|kind| named_type(kind, lexicon));
        let is_player = labels().any(|label| has(&lexicon.name_words(label), Role::Player));
        if is_player && content.is_none_or(ContentType::is_actor) {
            return None;
        }
        let mut name = Name::new(&piece.name, piece.source.clone());
        name.aliases.extend(piece.aliases.iter().cloned());
        let words = labels().chain(&piece.traits).flat_map(|label| lexicon.name_words(label));
        let subtypes = words.filter_map(|word| word.content()).filter(|it| it.parent().is_some());
        let gdd = piece.document.clone().unwrap_or_else(|| piece.source.at.path.clone());
        Some(Self { name, content, subtypes: subtypes.collect(), gdd })
    }
}

fn named_type(kind: &str, lexicon: &Lexicon) -> Option<ContentType> {
    lexicon.name_words(kind).iter().rev().find_map(Token::content)
}
