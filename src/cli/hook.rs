//! `--hook`: the `PATH`s are the files of a commit, as pre-commit passes them from the top of the
//! repository. Nobody chose them, so they open no folder that a plain run leaves out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use canonry_engine::{Extras, Request};
use canonry_project::{Files, Git};
use canonry_syntax::text::{RelPath, glob_set};

use super::Context;
use super::exit::Exit;
use crate::host;

/// Under `--from-ref` and before a push, pre-commit says here where the changes begin.
const START_VARIABLE: &str = "PRE_COMMIT_FROM_REF";

/// Runs `command` once for each project that the commit touches, with its part of the files.
pub fn in_each_project(
    mut context: Context,
    typed: &[PathBuf],
    command: impl Fn(&mut Context, Vec<RelPath>) -> Result<Exit>,
) -> Result<Exit> {
    let top = context.workdir.root().to_owned();
    let mut owners = Owners::of(&context);
    let mut projects: BTreeMap<PathBuf, Vec<&PathBuf>> =
        BTreeMap::from([(top.clone(), Vec::new())]);
    let excluded = glob_set(&context.config.exclude)?;
    let is_excluded = |path: RelPath| excluded.is_match(path.as_str());
    // What the top project excludes may well have a config, as an example has.
    for file in typed.iter().filter(|file| !context.workdir.locate(file).is_some_and(is_excluded)) {
        projects.entry(owners.root_of(&context.workdir.absolute(file))).or_default().push(file);
    }
    // No hook is told of a file that the commit deletes.
    for path in Changes::of(&context.files()).iter().flat_map(|changes| &changes.paths) {
        if !is_excluded(path.clone()) {
            projects.entry(owners.root_of(&top.join(path.as_str()))).or_default();
        }
    }
    let mut worst = Exit::Clean;
    for (root, files) in projects {
        context.enter(&root)?;
        let paths = files.into_iter().map(|file| context.existing(file));
        let mut paths: Vec<RelPath> = paths.collect::<Result<_>>()?;
        paths.sort_unstable();
        let exit = command(&mut context, paths)?;
        if worst == Exit::Clean || exit == Exit::Trouble {
            worst = exit;
        }
    }
    Ok(worst)
}

/// Reports on the files of `request`, and on any other in which the commit breaks something.
pub fn check(context: &mut Context, mut request: Request) -> Result<Exit> {
    request.is_hook = true;
    let affected = affected_files(context, &request)?;
    request.paths.extend(affected);
    if request.paths.is_empty() { Ok(Exit::Clean) } else { context.run(request) }
}

/// The files beside the staged ones in which the commit brings about a failing finding.
fn affected_files(context: &Context, request: &Request) -> Result<BTreeSet<RelPath>> {
    let Some(changes) = Changes::of(&context.files()) else { return Ok(BTreeSet::new()) };
    let mut whole = Request { paths: Vec::new(), extras: Extras::default(), ..request.clone() };
    // Servers are asked only about what is reported.
    whole.options.content.prober = None;
    whole.options.content.live_url = None;
    let whole = whole.since(&changes.base, context.files(), &context.workdir, &context.config)?;
    let mut session = context.open(whole)?;
    let report = session.report()?;

    let (root, mut owners) = (context.workdir.root(), Owners::of(context));
    let untracked = changes.git.untracked(&RelPath::root())?;
    let mut affected = BTreeSet::new();
    for finding in report.findings().filter(|finding| finding.fails_the_run) {
        let path = &finding.finding.at.path;
        // A changed file is among the `PATH`s already, unless the hook's own config leaves it out.
        let is_untouched =
            changes.paths.binary_search(path).is_err() && untracked.binary_search(path).is_err();
        if is_untouched && owners.root_of(&root.join(path.as_str())) == root {
            affected.insert(path.clone());
        }
    }
    // A site may know a staged file by another name.
    for (link, real) in session.project().tree.second_names() {
        if request.paths.binary_search(real).is_ok() {
            affected.insert(link.clone());
        }
    }
    Ok(affected)
}

/// The tracked files in which the work tree differs from the commit that it builds on.
struct Changes {
    git: Box<dyn Git>,
    base: String,
    /// Sorted.
    paths: Vec<RelPath>,
}

impl Changes {
    /// `None` if there are none, as before the first commit.
    fn of(files: &Files) -> Option<Self> {
        let git = files.system().git().ok()?;
        let start = std::env::var(START_VARIABLE).unwrap_or_else(|_| "HEAD".to_owned());
        let base = git.fork_point(&start).ok()?;
        let paths = git.changed_since(&base, &RelPath::root()).ok()?;
        if paths.is_empty() { None } else { Some(Self { git, base, paths }) }
    }
}

/// Finds the project of each file: that of the nearest `canonry.toml` above it.
struct Owners {
    top: PathBuf,
    /// Under `--config` all files are of one project.
    is_fixed: bool,
    by_folder: BTreeMap<PathBuf, PathBuf>,
}

impl Owners {
    fn of(context: &Context) -> Self {
        let (top, is_fixed) = (context.workdir.root().to_owned(), context.shared.config.is_some());
        Self { top, is_fixed, by_folder: BTreeMap::new() }
    }

    fn root_of(&mut self, file: &Path) -> PathBuf {
        let Some(folder) = file.parent().filter(|_| !self.is_fixed) else {
            return self.top.clone();
        };
        let find = || match host::configured_root(folder) {
            Some(root) if root.starts_with(&self.top) => root.to_owned(),
            _ => self.top.clone(),
        };
        self.by_folder.entry(folder.to_owned()).or_insert_with(find).clone()
    }
}
