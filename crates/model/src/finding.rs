//! What a rule says is wrong, where, and how it could be mended.

use std::borrow::Cow;
use std::num::NonZeroU32;

use canonry_syntax::Document;
use canonry_syntax::text::{RelPath, Span};
use serde::Serialize;

use super::{Rule, Severity};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub path: RelPath,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub at: Location,
    pub message: Cow<'static, str>,
    pub help: Option<String>,
    /// The other side of a disagreement.
    pub related: Vec<(Location, String)>,
    /// Where there are several, only a person chooses.
    pub fixes: Vec<Fix>,
    /// What several findings of one rule come down to, such as a missing page; they are shown once.
    pub cause: Option<Box<str>>,
    /// The audit's own index for what else it knows of this finding.
    pub tag: Option<u32>,
    /// How many faults it stands for, where a rule reports all on a line as one.
    pub count: Option<NonZeroU32>,
    /// Here it is only advice, whatever the rule is elsewhere. A severity in the config still wins.
    pub is_advice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// Has one right result, and keeps the author's meaning.
    Safe,
    /// Guesses, removes words, or creates or moves a file.
    Review,
    /// Only ever picked by a person at the prompt, never by `--yes`. Reports do not show it.
    Choice,
}

/// All of its changes are made, or none.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub safety: Safety,
    /// Opens with its verb, as an order: `remove it`.
    pub description: Cow<'static, str>,
    pub changes: Vec<Change>,
}

/// New text is written with `\n`; the fix engine gives it the line ends of the file.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Edit(Location, String),
    Create(RelPath, String),
    Delete(RelPath),
}

impl Location {
    pub fn new(path: &RelPath, span: Span) -> Self {
        Self { path: path.clone(), span }
    }

    pub fn in_doc(doc: &Document, span: impl Into<Span>) -> Self {
        Self::new(doc.path, span.into())
    }

    /// The file as a whole, which is reported at line 1.
    pub fn file(path: &RelPath) -> Self {
        Self::new(path, Span::at(0))
    }
}

impl Finding {
    pub fn new(rule: &'static Rule, at: Location, message: impl Into<Cow<'static, str>>) -> Self {
        let message = message.into();
        Self {
            rule,
            at,
            message,
            help: None,
            related: vec![],
            fixes: vec![],
            cause: None,
            tag: None,
            count: None,
            is_advice: false,
        }
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    pub fn related(&mut self, at: Location, message: impl Into<String>) -> &mut Self {
        if self.related.is_empty() {
            self.related.reserve_exact(1);
        }
        self.related.push((at, message.into()));
        self
    }

    pub fn fix(&mut self, fix: Fix) -> &mut Self {
        // Most findings have one fix at most, and a large site has very many findings.
        self.fixes.reserve_exact(1);
        self.fixes.push(fix);
        self
    }

    pub fn cause(&mut self, cause: impl Into<Box<str>>) -> &mut Self {
        self.cause = Some(cause.into());
        self
    }

    pub fn tag(&mut self, index: usize) -> &mut Self {
        self.tag = Some(index as u32);
        self
    }

    pub fn count(&mut self, faults: usize) -> &mut Self {
        self.count = NonZeroU32::new(faults as u32);
        self
    }

    /// The severity where the config gives none.
    pub fn default_severity(&self) -> Severity {
        if self.is_advice { Severity::Advice } else { self.rule.severity }
    }

    /// The fix that needs nobody to choose it, if there is just one.
    pub fn sole_fix(&self) -> Option<&Fix> {
        let mut fixes = self.fixes.iter().filter(|fix| fix.safety != Safety::Choice);
        fixes.next().filter(|_| fixes.next().is_none())
    }
}

impl Fix {
    pub fn creates_a_file(&self) -> bool {
        self.changes.iter().any(|change| matches!(change, Change::Create(..)))
    }

    pub fn new(
        safety: Safety,
        description: impl Into<Cow<'static, str>>,
        changes: impl Into<Vec<Change>>,
    ) -> Self {
        Self { safety, description: description.into(), changes: changes.into() }
    }

    pub fn safe(
        description: impl Into<Cow<'static, str>>,
        changes: impl Into<Vec<Change>>,
    ) -> Self {
        Self::new(Safety::Safe, description, changes)
    }

    pub fn review(
        description: impl Into<Cow<'static, str>>,
        changes: impl Into<Vec<Change>>,
    ) -> Self {
        Self::new(Safety::Review, description, changes)
    }

    pub fn choice(
        description: impl Into<Cow<'static, str>>,
        changes: impl Into<Vec<Change>>,
    ) -> Self {
        Self::new(Safety::Choice, description, changes)
    }
}
