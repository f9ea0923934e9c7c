//! The first step: what the design plans. Each GDD gives statements, and those of all GDDs and of
//! the registry are weighed into one planned size for each row of the report.

mod counts;
mod evidence;
mod names;
mod passage;
mod place;
mod reader;
mod registry;
mod remarks;
mod rosters;
mod rows;
mod sums;

use canonry_syntax::Document;

use super::Source;
use super::inputs::{System, Systems, is_concept};
use super::words::{ContentType, Milestone, Role, Token, Usage, Vocabulary};
pub use names::Name;
use passage::Passage;
use place::{Place, Section};
use reader::Reader;
pub use registry::Registry;
pub use remarks::Remark;
pub use rows::{Planned, Weighing};

/// What is kept of one design document.
pub struct Gdd {
    pub system: System,
    /// The types that it is the document of.
    pub owned: Vec<ContentType>,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub content: ContentType,
    pub form: Form,
    pub number: u32,
    pub names: Vec<Name>,
    pub milestone: Milestone,
    pub text: String,
    pub source: Source,
    section: Option<Section>,
    has_cue: bool,
    /// The number as written, where the list after its colon has another length.
    contradicted: Option<u32>,
    /// It counts `side quests`, and not all quests.
    is_narrowed: bool,
    /// The words that tell it from the counts beside it.
    part: String,
    is_total: bool,
    opens_item: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Exact,
    /// `~8`, `25+`, `5–10`.
    Inexact,
    /// Names without a number.
    List,
    /// `a handful of`; its number is 0.
    Vague,
}

impl Gdd {
    pub fn read(doc: &Document, systems: &Systems, vocabulary: &Vocabulary) -> Self {
        let title = doc.top_level().find(|node| node.heading_level() == Some(1));
        let title = title.map(|title| title.plain().text.trim().to_owned());
        let title = title.filter(|title| !title.is_empty());
        if is_concept(doc.path) {
            let statements = Reader::statements(doc, vocabulary, &[]);
            return Self { system: System::unlisted("Game Concept"), owned: vec![], statements };
        }
        let system = systems.of(doc.path, title.as_deref());
        let names = [doc.path.stem(), title.as_deref().unwrap_or_default(), &system.name];
        let mut owned = Vec::new();
        for content in names.into_iter().flat_map(|name| subjects(name, vocabulary)) {
            if !owned.contains(&content) {
                owned.push(content);
            }
        }
        Self { statements: Reader::statements(doc, vocabulary, &owned), system, owned }
    }

    fn owns(&self, content: ContentType) -> bool {
        self.owned.iter().any(|owned| owned.covers(content))
    }
}

/// The types that the name of a document ends in: `forest-enemies`, but not `enemy-ai`.
fn subjects(name: &str, vocabulary: &Vocabulary) -> Vec<ContentType> {
    let subject = |words: &[Token]| match words {
        // `Progression of Units` is about progression.
        [_, .., of, _] if of.is(Role::Of) => None,
        _ => Some(words.last()?.meaning.noun.filter(|noun| noun.usage != Usage::Path)?.content),
    };
    let parts = name.split(['&', '(', ')', '（', '）', '—', '–', ':', '：']);
    let parts = parts.map(|part| vocabulary.telling_words(part));
    let subjects = parts.flat_map(|words| {
        words.split(|word| word.is(Role::And)).filter_map(subject).collect::<Vec<_>>()
    });
    subjects.collect()
}

impl Statement {
    fn new(
        content: ContentType,
        form: Form,
        passage: &Passage,
        words: &[Token],
        place: &Place,
    ) -> Self {
        Self {
            content,
            form,
            number: 0,
            names: Vec::new(),
            milestone: place.milestone,
            text: passage.text(words),
            source: passage.source(words),
            section: place.section.clone(),
            has_cue: false,
            contradicted: None,
            is_narrowed: false,
            part: String::new(),
            is_total: false,
            opens_item: false,
        }
    }

    fn names_all(&self) -> bool {
        self.names.len() == self.number as usize
    }

    /// An exact count of the whole type, which the design marks as its plan.
    fn is_firm(&self) -> bool {
        self.form == Form::Exact && self.has_cue && !self.is_narrowed
    }
}
