//! What the headings and the lead-in above a passage say about it.

use super::passage::{Passage, first_milestone, without_numbering};
use crate::words::{Milestone, Role, Token, has};

#[derive(Clone, Debug, Default)]
pub struct SectionContext {
    /// The `##` section; `None` before the first.
    pub section: Option<Section>,
    /// Open questions, history, and what is out of scope.
    pub unread: bool,
    /// In a summary, or a passage on content or scope: where a bare count is a plan.
    pub sums_up: bool,
    /// Under a heading that the concept plans under.
    pub in_scope: bool,
    /// It is introduced as an example.
    pub is_example: bool,
    pub milestone: Milestone,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    /// About feel, formulas or tests, where a number is seldom a plan.
    pub is_side: bool,
    /// One that the `standard` tier audits.
    pub is_required: bool,
    pub is_tuning: bool,
}

impl SectionContext {
    pub fn under_heading(&self, level: u8, heading: &Passage) -> Self {
        let words = &heading.tokens;
        if level == 1 {
            return Self::default();
        }
        let mut context = self.under_lead_in(heading, words);
        if level == 2 {
            context.section = Some(Section {
                title: heading.text(without_numbering(words)),
                is_side: has(words, Role::SideSection),
                is_required: has(words, Role::RequiredSection),
                is_tuning: has(words, Role::TuningSection),
            });
        }
        let is_scope = has(words, Role::ScopeSection);
        context.sums_up |= is_scope || level == 2 && has(words, Role::SummarySection);
        context.in_scope |= is_scope || first_milestone(words) == Some(Milestone::Mvp);
        context
    }

    pub fn under_lead_in(&self, passage: &Passage, words: &[Token]) -> Self {
        let mut context = self.at(first_milestone(words));
        context.is_example |= has(words, Role::Example);
        context.unread |= passage.is_unread_title(words);
        context
    }

    /// The same place, for a milestone if one is named.
    pub fn at(&self, milestone: Option<Milestone>) -> Self {
        Self { milestone: milestone.unwrap_or(self.milestone), ..self.clone() }
    }

    pub fn is_side(&self) -> bool {
        self.section.as_ref().is_some_and(|section| section.is_side)
    }
}
