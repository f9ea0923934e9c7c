//! One design document: whose it is, and what it states.

use canonry_syntax::Document;

use super::reader::Reader;
use super::statement::Statement;
use crate::inputs::{System, Systems, is_concept};
use crate::words::{ContentType, Lexicon, Role, Token, Usage};

/// What is kept of one design document.
pub struct Gdd {
    pub system: System,
    /// The types that it is the document of.
    pub owned: Vec<ContentType>,
    pub statements: Vec<Statement>,
}

impl Gdd {
    pub fn read(doc: &Document, systems: &Systems, lexicon: &Lexicon) -> Self {
        let title = doc.top_level().find(|node| node.heading_level() == Some(1));
        let title = title.map(|title| title.plain().text.trim().to_owned());
        let title = title.filter(|title| !title.is_empty());
        if is_concept(doc.path) {
            let statements = Reader::statements(doc, lexicon, &[]);
            return Self { system: System::unlisted("Game Concept"), owned: vec![], statements };
        }
        let system = systems.of(doc.path, title.as_deref());
        let names = [doc.path.stem(), title.as_deref().unwrap_or_default(), &system.name];
        let mut owned = Vec::new();
        for content in names.into_iter().flat_map(|name| subjects(name, lexicon)) {
            if !owned.contains(&content) {
                owned.push(content);
            }
        }
        Self { statements: Reader::statements(doc, lexicon, &owned), system, owned }
    }

    pub(super) fn owns(&self, content: ContentType) -> bool {
        self.owned.iter().any(|owned| owned.covers(content))
    }
}

/// The types that the name of a document ends in: `forest-enemies`, but not `enemy-ai`.
fn subjects(name: &str, lexicon: &Lexicon) -> Vec<ContentType> {
    let subject = |words: &[Token]| match words {
        // `Progression of Units` is about progression.
        [_, .., of, _] if of.is(Role::Of) => None,
        _ => Some(words.last()?.meaning.noun.filter(|noun| noun.usage != Usage::Path)?.content),
    };
    let parts = name.split(['&', '(', ')', '（', '）', '—', '–', ':', '：']);
    let parts = parts.map(|part| lexicon.telling_words(part));
    let subjects = parts.flat_map(|words| {
        words.split(|word| word.is(Role::And)).filter_map(subject).collect::<Vec<_>>()
    });
    subjects.collect()
}
