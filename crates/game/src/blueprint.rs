//! What every layout comes to.

use canonry_model::Location;
use canonry_syntax::text::RelPath;

use crate::{DesignValue, SourceLine, Systems};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Unikit,
    Studio,
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentKind {
    /// About one system, or one type of content.
    System,
    /// Sums up the game, and leaves the details to other documents.
    Concept,
    /// May be about anything, the whole game included.
    General,
}

pub struct Blueprint {
    pub layout: Layout,
    pub systems: Systems,
    /// Sorted by path.
    pub documents: Vec<(RelPath, DocumentKind)>,
    pub types: Vec<RegisteredType>,
    pub pieces: Vec<RegisteredPiece>,
    /// The registry's numbers. Those of the documents come from [`crate::knobs`].
    pub values: Vec<DesignValue>,
    /// Where and why the registry could not be used.
    pub registry_problem: Option<(Location, String)>,
}

/// A type of content that the registry declares.
pub struct RegisteredType {
    pub name: String,
    pub document: RelPath,
    /// How many pieces it plans beside those that it names.
    pub unnamed: u32,
    pub source: SourceLine,
}

/// A thing of the game that the registry names.
pub struct RegisteredPiece {
    pub name: String,
    pub aliases: Vec<String>,
    /// Words for its type, the surest first.
    pub kinds: Vec<String>,
    /// Its other values that are words, such as a tier of `boss`.
    pub traits: Vec<String>,
    /// The document that it comes from, which need not exist.
    pub document: Option<RelPath>,
    pub source: SourceLine,
}

impl Blueprint {
    pub fn empty(layout: Layout) -> Self {
        Self {
            layout,
            systems: Systems::default(),
            documents: Vec::new(),
            types: Vec::new(),
            pieces: Vec::new(),
            values: Vec::new(),
            registry_problem: None,
        }
    }

    pub fn kind_of(&self, path: &RelPath) -> DocumentKind {
        let found = self.documents.binary_search_by(|(own, _)| own.cmp(path));
        found.map_or(DocumentKind::General, |at| self.documents[at].1)
    }
}
