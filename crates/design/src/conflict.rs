//! A finding of the design audit, with what it takes to settle it.

use canonry_model::{Change, Finding, Fix, Location, Rule};

use canonry_game::unikit::ids::IdKind;

#[derive(Default)]
pub struct Conflicts(pub Vec<Conflict>);

pub struct Conflict {
    pub finding: Finding,
    /// The id at fault.
    pub subject: Option<String>,
    pub remedy: Remedy,
}

pub enum Remedy {
    /// The registry entails the edit.
    Apply(Delta),
    /// Either side may be the wrong one.
    Direction([Delta; 2]),
    /// Somebody has to write something.
    Author(String),
    /// No conflict: a generated map has fallen behind.
    Render(StaleRow),
    /// No conflict: bookkeeping has fallen behind, and this would bring it up to date.
    Update(String),
}

/// An edit in words.
pub struct Delta {
    pub at: Location,
    pub edit: String,
}

pub struct StaleRow {
    pub map: &'static str,
    pub title: &'static str,
    pub kind_of_rows: IdKind,
    pub staleness: Staleness,
    /// The deferred sections, and how many may be, where the row does not say so rightly.
    pub partial: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Staleness {
    Missing,
    Phantom,
    Differs,
}

impl Delta {
    pub fn new(at: Location, edit: impl Into<String>) -> Self {
        Self { at, edit: edit.into() }
    }
}

impl Conflicts {
    /// The conflict is for an author to settle, until it is given another remedy.
    pub fn report<'s>(
        &mut self,
        rule: &'static Rule,
        at: Location,
        subject: impl Into<Option<&'s str>>,
        message: impl Into<String>,
    ) -> &mut Conflict {
        self.0.push_mut(Conflict {
            finding: Finding::new(rule, at, message.into()),
            subject: subject.into().map(str::to_owned),
            remedy: Remedy::Author("correct it".to_owned()),
        })
    }
}

impl Conflict {
    fn here(&self, edit: impl Into<String>) -> Delta {
        Delta::new(self.finding.at.clone(), edit)
    }

    pub fn apply(&mut self, edit: impl Into<String>) -> &mut Self {
        self.remedy = Remedy::Apply(self.here(edit));
        self
    }

    /// Either the edit here, or the other one `there`.
    pub fn either(
        &mut self,
        edit: impl Into<String>,
        there: Location,
        other: impl Into<String>,
    ) -> &mut Self {
        self.remedy = Remedy::Direction([self.here(edit), Delta::new(there, other)]);
        self
    }

    /// Points to the other side, `there`, and offers the first edit here or the second there.
    pub fn against(
        &mut self,
        there: Location,
        what: &str,
        [edit, other]: [String; 2],
    ) -> &mut Self {
        self.related(there.clone(), what).either(edit, there, other)
    }

    pub fn update(&mut self, task: impl Into<String>) -> &mut Self {
        self.remedy = Remedy::Update(task.into());
        self
    }

    pub fn author(&mut self, task: impl Into<String>) -> &mut Self {
        self.remedy = Remedy::Author(task.into());
        self
    }

    pub fn related(&mut self, at: Location, message: impl Into<String>) -> &mut Self {
        self.finding.related(at, message);
        self
    }

    /// Offers to write `text` at each of `places`, if there are any.
    pub fn rewrite(&mut self, places: impl IntoIterator<Item = Location>, text: &str) -> &mut Self {
        let edits: Vec<_> =
            places.into_iter().map(|at| Change::Edit(at, text.to_owned())).collect();
        if !edits.is_empty() {
            self.finding.fix(Fix::review(format!("write `{text}`"), edits));
        }
        self
    }

    /// Offers to write `text` over the offending text.
    pub fn rewrite_if(&mut self, is_editable: bool, text: &str) -> &mut Self {
        self.rewrite(is_editable.then(|| self.finding.at.clone()), text)
    }
}
