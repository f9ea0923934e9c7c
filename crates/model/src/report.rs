//! The result of a run, ready for any reporter.

use std::fmt;
use std::ops::Deref;

use canonry_project::Workdir;
use canonry_syntax::text::{Position, RelPath, Span, counted};
use serde::Serialize;

use super::{AuditKind, FileAccount, Finding, Rule, Severity, Summary};

pub struct Report {
    pub audits: Vec<AuditReport>,
    /// The audits that `check` had no input for, each with the reason.
    pub without_input: Vec<(&'static AuditKind, String)>,
    pub files: FileAccount,
    /// Whether one audit was asked for by its own command.
    pub alone: bool,
    /// Whether the `PATH`s were the files of a commit.
    pub is_hook: bool,
    /// Whether advice is enough to fail the run.
    pub advice_fails: bool,
    pub project_name: String,
    /// Shows a path as the user would type it.
    pub workdir: Workdir,
    /// Findings that the baseline hid.
    pub baselined: Vec<Reported>,
    pub since: Option<Since>,
    /// Faults in what steers the audit, such as an ignore comment, each opening with its place.
    pub warnings: Vec<String>,
    /// Entries of the baseline that no longer fire.
    pub baseline_stale: Vec<Fingerprint>,
    /// Files on which Canonry itself failed. The run is then exit 2.
    pub crashed: Vec<RelPath>,
}

/// What `--since` left out.
#[derive(Serialize)]
pub struct Since {
    pub revision: String,
    pub older: usize,
}

pub struct AuditReport {
    pub kind: &'static AuditKind,
    pub verdict: Verdict,
    pub files: usize,
    pub checks: Vec<Check>,
    /// Sorted by path, line, column and rule.
    pub findings: Vec<Reported>,
    pub summary: Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Fail,
    /// The reason is in the summary.
    NotAssessed,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub rule: &'static Rule,
    pub status: Status,
    pub reason: Option<String>,
    /// Whether the rule is selected and on; if not, it is not applicable.
    pub enabled: bool,
    /// It ran, but not on everything, or it held back findings as a convention.
    pub is_incomplete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Pass,
    /// The rule has a finding, of any severity.
    Fail,
    NotApplicable,
    NotAssessed,
}

/// A finding with its place in lines and columns, and the severity that the config gives it.
#[derive(Clone, Debug)]
pub struct Reported {
    pub finding: Finding,
    pub severity: Severity,
    pub start: Position,
    /// One past the last character.
    pub end: Position,
    pub related: Vec<Related>,
    pub fingerprint: Fingerprint,
    /// The baseline's entry that hides it. That is its own fingerprint, unless its file was renamed.
    pub baseline_entry: Option<Fingerprint>,
    /// Under `--since`, whether it was there before.
    pub is_older: bool,
    /// Whether its severity reaches `--fail-on`.
    pub fails_the_run: bool,
    /// Only for formats that show source, and for findings that mark some text.
    pub excerpt: Option<Box<Excerpt>>,
    pub code_scanning: Option<Box<CodeScanning>>,
}

/// What only a report for code scanning needs.
#[derive(Clone, Debug)]
pub struct CodeScanning {
    /// Those of a sole fix that just edits the finding's file.
    pub edits: Box<[Edit]>,
    /// GitHub's hash of the first line, and which of the lines with that hash it is.
    pub line_hash: Option<(u64, u32)>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub start: Position,
    pub end: Position,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Related {
    pub path: RelPath,
    pub start: Position,
    pub message: String,
}

/// The first line of a finding, cut down to its surroundings if it is long.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    /// The offending part of `text`.
    pub mark: Span,
}

/// Names a finding in a way that survives edits elsewhere. Shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u64);

impl Report {
    /// Every finding, audit by audit.
    pub fn findings(&self) -> impl Iterator<Item = &Reported> {
        self.audits.iter().flat_map(|audit| &audit.findings)
    }

    /// What the baseline and `--since` did, if anything.
    pub fn hidden_note(&self) -> Option<String> {
        let since = self.since.as_ref().map(|Since { revision, older }| match older {
            0 => format!("Only what is new since {revision} is shown."),
            _ => format!(
                "Only what is new since {revision} is shown, not {}.",
                counted(*older, "older finding")
            ),
        });
        let sentences: Vec<String> =
            since.into_iter().chain(self.what_the_baseline_hid()).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn what_the_baseline_hid(&self) -> Option<String> {
        let hidden = format!("The baseline hides {}", counted(self.baselined.len(), "finding"));
        match (self.baselined.len(), self.baseline_stale.len()) {
            (0, 0) => None,
            (_, 0) => Some(format!("{hidden}.")),
            (_, 1) => Some(format!("{hidden}; 1 entry no longer fires.")),
            (_, stale) => Some(format!("{hidden}; {stale} entries no longer fire.")),
        }
    }
}

impl Reported {
    /// Whether the baseline or `--since` keeps it out of the report.
    pub fn is_hidden(&self) -> bool {
        self.baseline_entry.is_some() || self.is_older
    }
}

impl Deref for Reported {
    type Target = Finding;

    fn deref(&self) -> &Finding {
        &self.finding
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
