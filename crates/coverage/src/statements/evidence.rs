//! Whether a count is a plan. A number before a content noun is nearly always a rule of play, so
//! the less a passage is about that content, the more evidence a count there needs.

use super::counts::Count;
use super::place::Place;
use crate::words::{Role, Usage};

/// What a document is to one type of content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Concept,
    Owner,
    Other,
}

/// The kind of block that a sentence is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Heading,
    Paragraph,
    Item,
    /// The `Content Volume` row.
    Volume,
    /// A row of a `Content | Count` table.
    Tally,
    SecondColumn,
    OtherCell,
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

    pub fn shows_plan(&self, count: &Count, standing: Standing, place: &Place, spot: Spot) -> bool {
        let is_cell = matches!(spot, Spot::SecondColumn | Spot::OtherCell);
        match standing {
            Standing::Concept => match spot {
                Spot::Volume => true,
                Spot::Item | Spot::SecondColumn | Spot::Tally => place.in_scope,
                Spot::Paragraph | Spot::Heading => place.in_scope && count.milestone().is_some(),
                Spot::OtherCell => false,
            },
            Standing::Owner if is_cell => self.kind_word,
            Standing::Owner => {
                let speaks_for_itself = self.alone
                    || place.sums_up
                    || place.section.is_none()
                    || matches!(spot, Spot::Heading | Spot::Tally);
                self.has_cue() || speaks_for_itself && !place.is_side()
            }
            Standing::Other if is_cell || place.is_side() || count.noun.content.is_learned() => {
                false
            }
            Standing::Other if count.noun.usage == Usage::Ambiguous => {
                self.named || self.whole_game
            }
            Standing::Other => self.kind_word || self.milestone || self.plan_word || self.named,
        }
    }
}
