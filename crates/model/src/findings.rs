//! Where rules put what they find, and learn what is worth looking for.

use std::borrow::Cow;

use canonry_syntax::text::RelPath;

use super::{Finding, Location, Rule, RuleSet};

/// Why a rule that has no findings has not passed either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Skip {
    /// There is nothing here for it to check.
    NotApplicable(String),
    /// It held back findings, since most pages would have one.
    Convention(String),
    /// It checked some of what there is.
    Partial(String),
    /// It could check nothing of what there is.
    NotAssessed(String),
}

impl Skip {
    /// Of a rule's several reasons, the first of the weightiest is given.
    pub fn weight(&self) -> u8 {
        match self {
            Self::NotApplicable(_) => 0,
            Self::Convention(_) => 1,
            Self::Partial(_) => 2,
            Self::NotAssessed(_) => 3,
        }
    }
}

pub struct Findings<'a> {
    wanted: &'a RuleSet,
    reported_paths: &'a [RelPath],
    /// An editor is waiting for one file, so rules that compare many files may sit this round out.
    pub hurried: bool,
    pub found: Vec<Finding>,
    pub skipped: Vec<(&'static Rule, Skip)>,
}

impl<'a> Findings<'a> {
    /// With no `reported_paths`, every path is reported.
    pub fn new(wanted: &'a RuleSet, reported_paths: &'a [RelPath]) -> Self {
        Self { wanted, reported_paths, hurried: false, found: Vec::new(), skipped: Vec::new() }
    }

    /// An empty collector like this one, for work on another thread; see [`Self::absorb`].
    pub fn fork(&self) -> Self {
        Self { hurried: self.hurried, ..Self::new(self.wanted, self.reported_paths) }
    }

    pub fn absorb(&mut self, other: Self) {
        self.found.extend(other.found);
        self.skipped.extend(other.skipped);
    }

    /// Whether the rule is selected and on. Only a way to save work: the engine filters anyway.
    #[inline]
    pub fn wants(&self, rule: &Rule) -> bool {
        self.wanted.contains(rule)
    }

    /// Whether findings in this file will be shown. Likewise only a way to save work.
    #[inline]
    pub fn reports(&self, path: &RelPath) -> bool {
        path.is_in_scope(self.reported_paths)
    }

    pub fn report(
        &mut self,
        rule: &'static Rule,
        at: Location,
        message: impl Into<Cow<'static, str>>,
    ) -> &mut Finding {
        self.found.push_mut(Finding::new(rule, at, message))
    }

    /// The rule could not run. If it has findings all the same, it fails.
    pub fn not_assessed(&mut self, rule: &'static Rule, reason: impl Into<String>) {
        self.skipped.push((rule, Skip::NotAssessed(reason.into())));
    }

    pub fn partly_assessed(&mut self, rule: &'static Rule, reason: impl Into<String>) {
        self.skipped.push((rule, Skip::Partial(reason.into())));
    }

    pub fn held_back(&mut self, rule: &'static Rule, reason: impl Into<String>) {
        self.skipped.push((rule, Skip::Convention(reason.into())));
    }

    pub fn not_applicable(&mut self, rule: &'static Rule, reason: impl Into<String>) {
        self.skipped.push((rule, Skip::NotApplicable(reason.into())));
    }
}
