//! One thing that a design document says of how much there is of a type.

use super::context::{Section, SectionContext};
use super::evidence::BlockRole;
use super::names::Name;
use super::passage::Passage;
use crate::inputs::System;
use crate::words::{ContentType, Milestone, Token};
use canonry_game::SourceLine;

#[derive(Clone, Debug)]
pub struct Statement {
    pub content: ContentType,
    pub precision: Precision,
    pub number: u32,
    pub names: Vec<Name>,
    pub milestone: Milestone,
    pub text: String,
    pub source: SourceLine,
    pub(super) section: Option<Section>,
    pub(super) role: BlockRole,
    pub(super) has_cue: bool,
    /// It counts `item types`.
    pub(super) counts_kinds: bool,
    /// The number as written, where the list after its colon has another length.
    pub(super) contradicted: Option<u32>,
    /// It counts `side quests`, and not all quests.
    pub(super) is_narrowed: bool,
    /// The words that tell it from the counts beside it.
    pub(super) part: String,
    pub(super) is_total: bool,
    pub(super) opens_item: bool,
}

impl Statement {
    pub(super) fn new(
        content: ContentType,
        precision: Precision,
        passage: &Passage,
        words: &[Token],
        context: &SectionContext,
    ) -> Self {
        Self {
            content,
            precision,
            number: 0,
            names: Vec::new(),
            milestone: context.milestone,
            text: passage.text(words),
            source: passage.source(words),
            section: context.section.clone(),
            role: BlockRole::Paragraph,
            has_cue: false,
            counts_kinds: false,
            contradicted: None,
            is_narrowed: false,
            part: String::new(),
            is_total: false,
            opens_item: false,
        }
    }

    pub(super) fn names_all(&self) -> bool {
        self.names.len() == self.number as usize
    }

    /// An exact count of the whole type, which the design marks as its plan.
    pub(super) fn is_firm(&self) -> bool {
        self.precision == Precision::Exact && self.has_cue && !self.is_narrowed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// `~8`, `25+`, `5–10`.
    Inexact,
    /// Names without a number.
    List,
    /// The rows of a table that has no title to say that they are all.
    Rows,
    /// `a handful of`; its number is 0.
    Vague,
}

/// A statement or a type that has no row.
pub struct Remark {
    pub system: System,
    pub content: ContentType,
    pub source: SourceLine,
    pub text: String,
    pub section: Option<String>,
}
