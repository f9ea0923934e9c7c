//! Writes a changeset to disk, after a backup from which `undo` can take back any part of it.

use anyhow::{Context, Result};
use canonry_engine::fix::{Changeset, Revision};
use canonry_project::{Moves, Project};
use canonry_syntax::text::RelPath;
use jiff::Timestamp;
use rayon::prelude::*;

use super::backup::{Entry, Manifest, Naming, Store};
use super::transaction::{self, LeftAlone, Step};
use super::{confine, renaming};
use crate::host::write::Root;

/// Paths are from the project root, and sorted.
#[derive(Default)]
pub struct CommitOutcome {
    pub files: Vec<Revision>,
    pub left_alone: Vec<LeftAlone>,
    /// `None` if nothing was written.
    pub backup: Option<RelPath>,
}

/// Files that are written together, by their paths from the audited root.
struct Group {
    files: Vec<Revision>,
    steps: Vec<Step>,
}

/// `audited` is the folder of the project that gets the backup, and that no write leaves.
pub fn commit(
    project: &Project,
    changeset: &Changeset,
    audited: &RelPath,
    now: Timestamp,
) -> Result<CommitOutcome> {
    let whole = Root::open(project.workdir.root())?;
    let (root, folder) = (whole.narrowed(audited)?, whole.real_name(audited)?);
    let (mut confined, left_alone) = confine(changeset, &whole, &folder);
    let moves = &changeset.moves;
    if !moves.is_empty() && left_alone.is_empty() {
        // The moves go with every file, and are made even if no file is written.
        confined = vec![confined.concat()];
    }
    let mut written = CommitOutcome { left_alone, ..CommitOutcome::default() };
    let mut leave = |left: Vec<LeftAlone>| {
        let from_project = |file: LeftAlone| LeftAlone { path: folder.join(&file.path), ..file };
        written.left_alone.extend(left.into_iter().map(from_project));
    };

    let prepared: Vec<_> = confined
        .into_par_iter()
        .map(|files| Group::prepare(&root, &folder, files, moves))
        .collect();
    let groups: Vec<Group> =
        prepared.into_iter().filter_map(|group| group.map_err(&mut leave).ok()).collect();
    if groups.is_empty() {
        // Opening the store is what clears up after a killed run.
        _ = Store::exists(&root).then(|| Store::open(&root));
        return Ok(written);
    }

    let naming = Naming::within(project, audited);
    let manifest = Manifest::new(&root, entries(&groups), moves, naming, now);
    let files: Vec<&Revision> = groups.iter().flat_map(|group| &group.files).collect();
    let no_backup = "no file was changed, since the backup could not be written";
    let mut store = Store::open(&root).context(no_backup)?;
    store.lock.announce(files.iter().map(|file| &file.path)).context(no_backup)?;
    let backup = store.save(&manifest, &files, now).context(no_backup)?;

    let write =
        |group: &Group| transaction::run(&root, &group.steps, || renaming::run(&root, moves));
    let outcomes: Vec<_> = groups.par_iter().map(write).collect();
    let has_moved = !renaming::made(&root, moves).is_empty();
    for (group, outcome) in groups.into_iter().zip(outcomes) {
        match outcome {
            Ok(()) => written.files.extend(renamed(group.files, |path| folder.join(path))),
            Err(cause) => leave(cause.with_group(group.files.iter().map(|file| &file.path))),
        }
    }
    manifest.remove_empty_folders(&root);
    let untouched = |entry: &Entry| entry.is_as_before(&root);
    if written.files.is_empty() && !has_moved && manifest.files.iter().all(untouched) {
        root.discard(&backup);
    } else {
        written.backup = Some(folder.join(&backup));
    }
    written.files.sort_by(|a, b| a.path.cmp(&b.path));
    written.left_alone.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(written)
}

impl Group {
    fn prepare(
        root: &Root,
        folder: &RelPath,
        files: Vec<Revision>,
        moves: &Moves,
    ) -> Result<Self, Vec<LeftAlone>> {
        let files = renamed(files, |path| RelPath::new(path.below(folder).unwrap_or(path)));
        let step = |file: &Revision| Step {
            path: file.path.clone(),
            from: file.before.clone(),
            to: file.after.clone(),
            like: file.path.clone(),
        };
        let steps: Vec<Step> = files.iter().map(step).collect();
        match transaction::check(root, &steps).and_then(|()| renaming::check(root, moves)) {
            Ok(()) => Ok(Self { files, steps }),
            Err(cause) => Err(cause.with_group(files.iter().map(|file| &file.path))),
        }
    }
}

fn entries(groups: &[Group]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        entries.extend(group.files.iter().map(|file| Entry::new(file, number)));
    }
    entries
}

fn renamed(mut files: Vec<Revision>, rename: impl Fn(&RelPath) -> RelPath) -> Vec<Revision> {
    for file in &mut files {
        file.path = rename(&file.path);
    }
    files
}
