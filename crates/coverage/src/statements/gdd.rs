//! One design document: whose it is, and what it states.

use canonry_game::{Blueprint, DesignValue, DocumentKind, knobs};
use canonry_syntax::{BlockKind, Document};

use super::reader::Reader;
use super::statement::Statement;
use crate::inputs::System;
use crate::words::{ContentType, Lexicon, Role, Token, Usage, WordTally};

/// So many paragraphs show what language a document is in.
const SAMPLED: usize = 40;

/// What is kept of one design document.
pub struct Gdd {
    pub kind: DocumentKind,
    pub system: System,
    /// The types that it is the document of.
    pub owned: Vec<ContentType>,
    pub statements: Vec<Statement>,
    pub knobs: Vec<DesignValue>,
    /// It is about a screen, and counts buttons and slots, so only its knobs are read.
    pub is_interface: bool,
    /// It is in a language whose counts cannot be read.
    pub is_foreign: bool,
}

impl Gdd {
    pub fn read(doc: &Document, blueprint: &Blueprint, lexicon: &Lexicon) -> Self {
        let title = doc.top_level().find(|node| node.heading_level() == Some(1));
        let title = title.map(|title| title.plain().text.trim().to_owned());
        let title = title.filter(|title| !title.is_empty());
        let kind = blueprint.kind_of(doc.path);
        let system = match kind {
            DocumentKind::Concept => System::unlisted("Game Concept"),
            _ => System::of(doc.path, title.as_deref(), &blueprint.systems, lexicon),
        };
        let is_interface = is_interface(doc, kind, lexicon);
        let (mut owned, mut statements) = (Vec::new(), Vec::new());
        if !is_interface {
            if kind != DocumentKind::Concept {
                let names = [doc.path.stem(), title.as_deref().unwrap_or_default(), &system.name];
                for content in names.into_iter().flat_map(|name| subjects(name, lexicon)) {
                    if !owned.contains(&content) {
                        owned.push(content);
                    }
                }
            }
            statements = Reader::statements(doc, kind, lexicon, &owned);
        }
        let mut tally = WordTally::default();
        for paragraph in doc.nodes().filter(|it| it.kind() == BlockKind::Paragraph).take(SAMPLED) {
            tally.add(&lexicon.tokens(&paragraph.plain().text));
        }
        let is_foreign = tally.is_foreign();
        Self { kind, system, owned, statements, knobs: knobs(doc), is_interface, is_foreign }
    }

    pub(super) fn owns(&self, content: ContentType) -> bool {
        self.owned.iter().any(|owned| owned.covers(content))
    }

    /// Whether it speaks of the whole game, and leaves the details to a document that has them.
    pub(super) fn sums_up(&self) -> bool {
        self.kind != DocumentKind::System
    }
}

fn is_interface(doc: &Document, kind: DocumentKind, lexicon: &Lexicon) -> bool {
    let words = lexicon.name_words(doc.path.stem());
    kind == DocumentKind::System && words.last().is_some_and(|last| last.is(Role::Interface))
}

/// The types that the name of a document ends in: `forest-enemies`, but not `enemy-ai`.
fn subjects(name: &str, lexicon: &Lexicon) -> Vec<ContentType> {
    let subject = |words: &[Token]| {
        let (last, earlier) = words.split_last()?;
        let noun = last.meaning.noun.filter(|noun| noun.usage != Usage::Path)?;
        // `Progression of Units` is about progression, and a `Word Map` is no level.
        let is_object = earlier.len() > 1 && earlier.last()?.is(Role::Of);
        let is_compound = noun.usage == Usage::Ambiguous && !noun.plural && !earlier.is_empty();
        if is_object || is_compound { None } else { Some(noun.content) }
    };
    let parts = name.split(['&', '(', ')', '（', '）', '—', '–', ':', '：']);
    let parts = parts.map(|part| lexicon.telling_words(part));
    let subjects = parts.flat_map(|words| {
        words.split(|word| word.is(Role::And)).filter_map(subject).collect::<Vec<_>>()
    });
    subjects.collect()
}
