//! What an audit is to the engine: plan, scan each file, judge them together, sum up.

use canonry_project::{LeftOut, Omission, ParsedFile, Project};
use canonry_syntax::text::RelPath;
use jiff::civil::Date;

use super::{Check, Finding, Findings, Reported, Summary};

/// How the user asked for the audit.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// By its own command, and not as a part of `check`, `fix` or `lsp`.
    pub alone: bool,
    /// The `PATH`s that narrow the report; none for the whole project. The engine applies them.
    pub paths: Vec<RelPath>,
    pub today: Date,
}

/// What an audit's `plan` function makes of a project.
pub enum Plan<A> {
    /// One instance, or one for each world.
    Run(Vec<A>),
    /// The project has nothing for this audit. `check` names it and goes on; alone it is exit 3.
    NoInput(String),
    /// The audit applies and cannot run, for the reason in [`Summary::not_assessed`].
    NotAssessed(Box<Summary>),
}

pub trait Audit: Send + Sync + 'static {
    /// What is kept of each file once its text is dropped.
    type Facts: Send + Sync;
    /// What judging leaves for the summary.
    type Outcome;

    /// Whether a file that is not UTF-8 is scanned all the same, and not reported as unreadable.
    const READS_LOSSILY: bool = false;

    /// The files to scan, sorted. They need not be among the walked ones.
    fn files(&self) -> &[RelPath];

    /// Whether the audit should have read a folder or file that the walk could not get at, which
    /// then fails the run. By default that is whatever cannot be listed among its own files.
    fn misses(&self, place: &LeftOut) -> bool {
        let (Some(first), Some(last)) = (self.files().first(), self.files().last()) else {
            return false;
        };
        let shared = first.ancestors().skip(1).find(|folder| last.is_within(folder));
        place.reason == Omission::Unreadable && shared.is_some_and(|it| place.path.is_within(it))
    }

    /// Runs in parallel, once for each file. The engine reports a file that it cannot read.
    fn scan(&self, file: &ParsedFile, out: &mut Findings) -> Self::Facts;

    /// `facts` is sorted by path, and lacks the files that could not be read.
    fn judge(
        &self,
        project: &Project,
        facts: &[(RelPath, Self::Facts)],
        out: &mut Findings,
    ) -> Self::Outcome;

    /// The audit's own narrowing of the report, such as a scope or a category.
    fn keeps(&self, _project: &Project, _outcome: &Self::Outcome, _finding: &Finding) -> bool {
        true
    }

    /// Changes a finding of the scan by what only judging could tell.
    fn amend(&self, _outcome: &Self::Outcome, _finding: &mut Finding) {}

    /// Whether a later audit's finding, in a file that this one reads and of a concern that it
    /// shares, is this one's to make.
    fn claims(&self, _project: &Project, _finding: &Finding) -> bool {
        true
    }

    fn summarize(&self, project: &Project, outcome: Self::Outcome, settled: &Settled) -> Summary;
}

/// An audit's findings once config, comments and `PATH`s have had their say.
pub struct Settled<'a> {
    /// Sorted. Those that the baseline or `--since` will hide are still here; see `is_hidden`.
    pub kept: &'a [Reported],
    /// What an ignore comment or the config hid.
    pub silenced: &'a [Finding],
    pub checks: &'a [Check],
    /// Whether [`Summary::document`] is to be printed. Only a way to save work.
    pub prints_document: bool,
    /// The same for [`Summary::details`].
    pub prints_details: bool,
}
