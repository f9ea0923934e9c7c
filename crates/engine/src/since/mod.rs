//! `--since`: the project is audited as it was where the branch began, and what was wrong then is
//! not reported now.
//!
//! The earlier project is today's files under an overlay of the earlier texts, so nothing is checked
//! out. It is judged by today's config, so that a rule that a change turns on does not blame that
//! change for every old fault.

mod renames;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Context, Result};
use canonry_content::{Build, PageUrl};
use canonry_model::{Fingerprint, Reported};
use canonry_placement::ScopeRequest;
use canonry_project::{Files, Git, Text, Tree, Workdir};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;

use crate::config::Config;
use crate::{Extras, Request, Session};

/// What was wrong at an earlier commit.
pub struct Earlier {
    /// As the user named it.
    pub revision: String,
    /// Each finding, under its file's name of today, with the faults that it stood for.
    findings: FxHashMap<Fingerprint, Option<NonZeroU32>>,
    /// Why the project could not be audited as it was. Then every finding is new.
    pub fault: Option<String>,
}

impl Earlier {
    pub(crate) fn had(&self, finding: &Reported) -> bool {
        self.findings.get(&finding.fingerprint).is_some_and(|count| finding.count <= *count)
    }
}

impl Request {
    /// Narrows the request to what is new since the branch left `revision`.
    pub fn since(
        mut self,
        revision: &str,
        files: Files,
        workdir: &Workdir,
        config: &Arc<Config>,
    ) -> Result<Self> {
        let git = files.system().git().context("--since")?;
        let commit = git.fork_point(revision)?;
        let differences = differences(&*git, &commit, &files)?;
        let renamed = Arc::new(renames::pair(&differences, &files));
        let tree = Tree::walk(files.clone());
        let mut files_then = files;
        for (path, text) in differences {
            // A site may read the file through a symlink, of which git says nothing.
            for name in tree.other_names(&path) {
                files_then.lay_over_read(name, text.as_ref());
            }
            files_then.lay_over_read(path, text.as_ref());
        }

        let mut earlier =
            Earlier { revision: revision.to_owned(), findings: FxHashMap::default(), fault: None };
        let request_then = self.for_earlier_commit(renamed.clone());
        match Session::open(files_then, workdir.clone(), config.clone(), request_then) {
            Ok(session) => {
                let urls = PageUrl::all_of(session.project(), &renamed);
                self.options.content.earlier_urls = Some(urls.into());
                let report = session.finish()?;
                earlier.findings = report.findings().map(|it| (it.fingerprint, it.count)).collect();
            }
            // Today's config may name a folder that the change itself has added.
            Err(error) => earlier.fault = Some(format!("{error:#}")),
        }

        self.earlier = Some(Arc::new(earlier));
        self.options.design.since = Some(revision.to_owned());
        self.options.placement.scope = ScopeRequest::Changed { since: Some(revision.to_owned()) };
        Ok(self)
    }

    fn for_earlier_commit(&self, renamed: Arc<BTreeMap<RelPath, RelPath>>) -> Self {
        let mut request =
            Self { baseline: None, extras: Extras::default(), renamed, ..self.clone() };
        if !request.paths.is_empty() {
            let is_reported =
                |(_, now): &(_, &RelPath)| self.paths.iter().any(|it| now.is_within(it));
            let old_names = request.renamed.iter().filter(is_reported).map(|(old, _)| old.clone());
            request.paths.extend(old_names);
        }
        request.options.content.build = Build::None;
        request.options.content.report = None;
        request.options.content.persist_backlog = false;
        request
    }
}

/// Each file that is not as `commit` has it, with its text there; `None` if it was not there.
fn differences(git: &dyn Git, commit: &str, files: &Files) -> Result<Vec<(RelPath, Option<Text>)>> {
    let root = RelPath::root();
    let (changed, untracked) =
        rayon::join(|| git.changed_since(commit, &root), || git.untracked(&root));
    let changed = changed?;
    let texts = git.read_at(commit, &changed)?;
    let mut differences = BTreeMap::new();
    // On macOS and Windows git may have a name in another Unicode form or letter case than the disk.
    let on_disk = |path: &RelPath| {
        let spelled = if files.exists(path) { files.spelling(path) } else { None };
        // Git knows both names of a file that was renamed to the other.
        spelled.filter(|it| changed.binary_search(it).is_err()).unwrap_or_else(|| path.clone())
    };
    differences.extend(untracked?.iter().map(|path| (on_disk(path), None)));
    differences.extend(changed.iter().map(on_disk).zip(texts));
    Ok(differences.into_iter().collect())
}
