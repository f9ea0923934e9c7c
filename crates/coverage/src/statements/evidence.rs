//! Whether a count is a plan. A number before a content noun is nearly always a rule of play, so
//! the less a passage is about that content, the more evidence a count there needs.

use super::context::SectionContext;
use super::counts::{Count, is_listed};
use crate::words::{Role, Usage};

/// What a document is to one type of content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Concept,
    /// It may sum up the game as a concept does, and mention the type as any other GDD does.
    General,
    Owner,
    Other,
}

/// The kind of block that a sentence is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockRole {
    Heading,
    Paragraph,
    Item,
    /// The `Content Volume` row.
    Volume,
    /// What a table of scope tiers says that a tier holds.
    Tier,
    /// A row of a `Content | Count` table.
    Tally,
    SecondColumn,
    OtherCell,
}

impl BlockRole {
    /// Whether such a block of a concept exists to count content.
    pub fn counts_content(self, context: &SectionContext) -> bool {
        self == Self::Volume
            || context.in_scope && matches!(self, Self::Tier | Self::Tally | Self::Item)
    }
}

/// What speaks for a count.
pub struct Evidence {
    kind_word: bool,
    /// As many names follow as the number says.
    named: bool,
    all: bool,
    milestone: bool,
    plan_word: bool,
    whole_game: bool,
    alone: bool,
}

impl Evidence {
    pub fn of(count: &Count, named: bool) -> Self {
        let milestone = count.own_milestone().is_some()
            || count.before.iter().any(|word| word.meaning.milestone.is_some());
        let whole_game = count.is_near(Role::WholeGame);
        Self {
            kind_word: count.has_kind_word,
            named,
            all: count.follows_all(),
            milestone,
            plan_word: whole_game || count.is_near(Role::Plan),
            whole_game,
            alone: count.stands_alone(),
        }
    }

    pub fn has_cue(&self) -> bool {
        self.kind_word || self.named || self.all || self.milestone || self.plan_word
    }

    pub fn shows_plan(
        &self,
        count: &Count,
        ownership: Ownership,
        context: &SectionContext,
        role: BlockRole,
    ) -> bool {
        let is_cell =
            matches!(role, BlockRole::Tier | BlockRole::SecondColumn | BlockRole::OtherCell);
        let is_learned = count.noun.content.is_learned();
        match ownership {
            Ownership::General => [Ownership::Concept, Ownership::Other]
                .into_iter()
                .any(|ownership| self.shows_plan(count, ownership, context, role)),
            Ownership::Concept => match role {
                BlockRole::Volume => true,
                BlockRole::Tier | BlockRole::Tally => context.in_scope,
                // `A hand of 5 cards` is a feature.
                BlockRole::Item | BlockRole::SecondColumn => {
                    context.in_scope
                        && (is_listed(count.before) || !is_learned && count.number != Some(1))
                }
                BlockRole::Paragraph | BlockRole::Heading => {
                    context.in_scope && count.milestone().is_some()
                }
                BlockRole::OtherCell => false,
            },
            Ownership::Owner if is_cell => self.kind_word,
            Ownership::Owner => {
                let speaks_for_itself = self.alone
                    || context.sums_up
                    || context.section.is_none()
                    || matches!(role, BlockRole::Heading | BlockRole::Tally);
                self.has_cue() || speaks_for_itself && !context.is_side()
            }
            Ownership::Other if is_cell || context.is_side() => false,
            Ownership::Other if is_learned => self.named && role == BlockRole::Heading,
            Ownership::Other if count.noun.usage == Usage::Ambiguous => {
                self.named || self.whole_game
            }
            Ownership::Other => self.kind_word || self.milestone || self.plan_word || self.named,
        }
    }
}
