//! A finished run of the audit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use canonry_model::{Reported, Settled, Severity};
use canonry_project::Project;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::audit::Content;
use super::language::LanguageCode;
use super::score::{Counts, Score};
use super::snippets::Snippets;
use super::{links, live};

/// What judging leaves for the summary.
#[derive(Default)]
pub struct Outcome {
    pub(crate) links: links::Outcome,
    /// How many of the reported files are in each known language.
    pub(crate) languages: BTreeMap<LanguageCode, usize>,
    pub(crate) dictionaries: Vec<String>,
    pub(crate) unprobed: Vec<live::Unprobed>,
    /// Why the live site was not probed, if that was asked for.
    pub(crate) unmet: Option<String>,
    /// The reported files that could be read, sorted.
    pub(crate) read: Vec<RelPath>,
    pub(crate) snippets: Snippets,
}

/// A finished run, as each form of the summary needs it.
pub struct Run<'a> {
    pub project: &'a Project,
    pub audit: &'a Content,
    pub outcome: &'a Outcome,
    pub settled: &'a Settled<'a>,
    pub score: Score,
    /// What no baseline hides, from blocking to advisory.
    pub shown: Vec<&'a Reported>,
    pub counts: Counts,
    pub files: usize,
    /// How many of the files have no error and no warning. Like the score, it heeds no baseline.
    pub clean_files: usize,
    pub skipped: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn new(
        project: &'a Project,
        audit: &'a Content,
        outcome: &'a Outcome,
        settled: &'a Settled<'a>,
    ) -> Self {
        let mut shown: Vec<&Reported> = settled.kept.iter().filter(|it| !it.is_hidden()).collect();
        shown.sort_by_key(|finding| Reverse(finding.severity));
        let is_reported = |path: &&RelPath| path.is_in_scope(&audit.invocation.paths);
        let skipped = audit.discovered.skipped.iter().filter(is_reported);
        let costly = settled.kept.iter().filter(|it| it.severity > Severity::Advice);
        let flawed: FxHashSet<&RelPath> = costly.map(|finding| &finding.at.path).collect();
        let files = audit.files.iter().chain(&audit.served).filter(is_reported);
        Self {
            project,
            audit,
            outcome,
            settled,
            score: Score::of(settled),
            counts: Counts::of(&shown),
            shown,
            files: files.clone().count(),
            clean_files: files.filter(|path| !flawed.contains(path)).count(),
            skipped: skipped.map(|path| project.display(path)).collect(),
        }
    }

    /// Rounded down, so that 100 means every file.
    pub fn clean_percent(&self) -> usize {
        (100 * self.clean_files).checked_div(self.files).unwrap_or(100)
    }

    /// The commonest known language; the first in the alphabet on a tie.
    pub fn language(&self) -> &'static str {
        let commonest = self.outcome.languages.iter().min_by_key(|(_, files)| Reverse(**files));
        commonest.map_or("unknown", |(code, _)| code.as_str())
    }
}
