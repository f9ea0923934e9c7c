//! Writes a changeset to disk, after a backup from which `undo` can take back any part of it.

use anyhow::{Context, Result};
use canonry_engine::fix::{Draft, Revision};
use canonry_syntax::text::RelPath;
use jiff::Timestamp;
use rayon::prelude::*;

use super::backup::{Entry, Manifest, Naming, Store};
use super::confine;
use super::transaction::{self, LeftAlone, Step};
use crate::host::GitCommand;
use crate::host::write::{IndexEntry, Root};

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
    /// For each file, what git's index holds under its old name if it is moved.
    index: Vec<Option<IndexEntry>>,
}

/// `audited` is the folder of the project that gets the backup, and that no write leaves.
pub fn commit(draft: &Draft, audited: &RelPath, now: Timestamp) -> Result<CommitOutcome> {
    let project = Root::open(draft.project().workdir.root())?;
    let (root, folder) = (project.narrowed(audited)?, project.real_name(audited)?);
    let (confined, left_alone) = confine(draft.changeset(), &project, &folder);
    let mut written = CommitOutcome { left_alone, ..CommitOutcome::default() };
    let mut leave = |left: Vec<LeftAlone>| {
        let from_project = |file: LeftAlone| LeftAlone { path: folder.join(&file.path), ..file };
        written.left_alone.extend(left.into_iter().map(from_project));
    };

    let prepared: Vec<_> =
        confined.into_par_iter().map(|files| Group::prepare(&root, &folder, files)).collect();
    let groups: Vec<Group> =
        prepared.into_iter().filter_map(|group| group.map_err(&mut leave).ok()).collect();
    if groups.is_empty() {
        // Opening the store is what clears up after a killed run.
        _ = Store::exists(&root).then(|| Store::open(&root));
        return Ok(written);
    }

    let naming = Naming::within(draft.project(), audited);
    let manifest = Manifest::new(&root, entries(&groups), naming, now);
    let files: Vec<&Revision> = groups.iter().flat_map(|group| &group.files).collect();
    let no_backup = "no file was changed, since the backup could not be written";
    let mut store = Store::open(&root).context(no_backup)?;
    store.lock.announce(files.iter().map(|file| &file.path)).context(no_backup)?;
    let backup = store.save(&manifest, &files, now).context(no_backup)?;

    let outcomes: Vec<_> = groups.par_iter().map(|group| group.write(&root)).collect();
    for (group, outcome) in groups.into_iter().zip(outcomes) {
        match outcome {
            Ok(()) => written.files.extend(renamed(group.files, |path| folder.join(path))),
            Err(cause) => leave(cause.with_group(group.files.iter().map(|file| &file.path))),
        }
    }
    manifest.remove_empty_folders(&root);
    let untouched = |entry: &Entry| entry.is_as_before(&root);
    if written.files.is_empty() && manifest.files.iter().all(untouched) {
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
    ) -> Result<Self, Vec<LeftAlone>> {
        let files = renamed(files, |path| RelPath::new(path.below(folder).unwrap_or(path)));
        let step = |file: &Revision| Step {
            path: file.path.clone(),
            from: file.before.clone(),
            to: file.after.clone(),
            like: file.moved_from.as_ref().unwrap_or(&file.path).clone(),
        };
        let steps: Vec<Step> = files.iter().map(step).collect();
        let tracked = |file: &Revision| {
            let Some(from) = &file.moved_from else { return Ok(None) };
            let Ok(git) = GitCommand::open(root.folder()) else { return Ok(None) };
            git.index_entry(from).map_err(|error| LeftAlone::new(from, &error))
        };
        match transaction::check(root, &steps).and_then(|()| files.iter().map(tracked).collect()) {
            Ok(index) => Ok(Self { files, steps, index }),
            Err(cause) => Err(cause.with_group(files.iter().map(|file| &file.path))),
        }
    }

    fn write(&self, root: &Root) -> Result<(), LeftAlone> {
        transaction::run(root, &self.steps, || {
            self.files.iter().zip(&self.index).try_for_each(|(file, entry)| {
                let (Some(from), Some(entry)) = (&file.moved_from, entry) else { return Ok(()) };
                GitCommand::open(root.folder())
                    .and_then(|git| git.stage_rename(entry, from, &file.path))
                    .map_err(|error| LeftAlone::new(from, &error))
            })
        })
    }
}

fn entries(groups: &[Group]) -> Vec<Entry> {
    let of_each = groups.iter().enumerate().flat_map(|(number, group)| {
        let files = group.files.iter().zip(&group.index);
        files.map(move |(file, index)| Entry::new(file, number, index.clone()))
    });
    of_each.collect()
}

fn renamed(mut files: Vec<Revision>, rename: impl Fn(&RelPath) -> RelPath) -> Vec<Revision> {
    for file in &mut files {
        file.path = rename(&file.path);
        file.moved_from = file.moved_from.as_ref().map(&rename);
    }
    files
}
