//! What is declared once about a rule and an audit. `explain`, the docs, `--select` and every
//! report's list of checks all come from these.

use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth a look; never fails a default run.
    Advice,
    /// A defect that a reader would meet.
    Warning,
    /// Wrong for certain, and harmful.
    Error,
}

/// Ground that rules of several audits cover. In each file only one audit reports on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Links,
    FrontMatterSyntax,
    Readability,
}

/// Files, as path and text.
pub type Example = &'static [(&'static str, &'static str)];

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub group: &'static str,
    pub concern: Option<Concern>,
    pub summary: &'static str,
    pub why: &'static str,
    /// What the automatic fix does, opening with `Safe:` or `Review:`; `None` if there is none.
    pub fix: Option<&'static str>,
    /// Laid over the audit's smallest project, these make the rule fire…
    pub bad: Example,
    /// …and these, which look alike, do not.
    pub good: Example,
}

pub type RuleSet = FxHashSet<&'static Rule>;

pub struct AuditKind {
    pub name: &'static str,
    pub summary: &'static str,
    /// Every rule, [`FILE_UNREADABLE`] too, in the order in which reports list them.
    pub rules: &'static [&'static Rule],
    /// The smallest project that this audit assesses and finds nothing wrong with.
    pub smallest_project: Example,
}

pub static FILE_UNREADABLE: Rule = Rule {
    name: "file-unreadable",
    severity: Severity::Warning,
    group: "input",
    concern: Some(Concern::Readability),
    summary: "A file or folder that should have been read, and was not",
    why: "Nothing in it was checked. Files must be UTF-8 and at most 16 MiB, nest at most 128 deep, \
          and hold no YAML whose aliases expand past 100,000 nodes. Folders must be listable, \
          those that a site's config names must be there, and no symlink may lead a site's pages out \
          of the project.",
    fix: None,
    bad: &[("mkdocs.yml", "site_name: [Orchard\n"), ("docs/index.md", "# Orchard\n")],
    good: &[("mkdocs.yml", "site_name: Orchard\n"), ("docs/index.md", "# Orchard\n")],
};

impl Rule {
    /// What a family of rules has in common, for their declarations to fill in with `..`.
    pub const fn base(severity: Severity, group: &'static str) -> Self {
        Self {
            name: "",
            severity,
            group,
            concern: None,
            summary: "",
            why: "",
            fix: None,
            bad: &[],
            good: &[],
        }
    }

    /// Whether `name` is this rule's, its group's, or that of the audit that runs it.
    pub fn answers_to(&self, name: &str, audit: &AuditKind) -> bool {
        [self.name, self.group, audit.name].iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}

impl PartialEq for Rule {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Advice => "advice",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
