//! Takes a run of fixes back, however far it got. A manifest is input like any other, not trusted.

use anyhow::{Context, Result, anyhow, ensure};
use canonry_project::{Move, Moves};
use canonry_syntax::text::RelPath;
use rayon::prelude::*;

use super::backup::{Backup, Entry, Manifest, Store};
use super::renaming;
use super::transaction::{self, LeftAlone, Step};
use crate::host::write::{Root, digest};

/// Paths are from the project root.
#[derive(Default)]
pub struct Undone {
    /// As they were made to take the run back.
    pub moves: Vec<Move>,
    pub restored: Vec<RelPath>,
    pub removed: Vec<RelPath>,
    pub left_alone: Vec<LeftAlone>,
}

pub fn undo(project: &Root, backup: &Backup) -> Result<Undone> {
    let folder = backup.audited_root();
    let root = project.narrowed(&folder)?;
    let manifest = backup.manifest.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    confine(&root, manifest)?;
    let mut store = Store::open(&root)?;
    let paths: Vec<RelPath> = manifest.files.iter().map(path_of).collect();
    store.lock.announce(paths.iter())?;

    // The files go by their old names, so they are moved back first.
    let mut undone = Undone::default();
    let back = match move_back(&root, &manifest.moves()) {
        Ok(back) => back,
        Err(cause) => return Ok(Undone { left_alone: vec![cause], ..undone }),
    };
    let originals = Store::path(backup.name());
    let copy_of = |path: &RelPath| manifest.naming.copy(&originals, path);
    let groups: Vec<&[Entry]> = manifest.files.chunk_by(|a, b| a.group == b.group).collect();
    let outcomes: Vec<_> = groups.par_iter().map(|group| restore(&root, &copy_of, group)).collect();
    for (group, outcome) in groups.into_iter().zip(outcomes) {
        match outcome {
            Ok(steps) => {
                for step in steps {
                    let list =
                        if step.to.is_some() { &mut undone.restored } else { &mut undone.removed };
                    list.push(folder.join(&step.path));
                }
            }
            Err(cause) => {
                let paths: Vec<_> = group.iter().map(|entry| folder.join(&entry.path)).collect();
                let cause = LeftAlone { path: folder.join(&cause.path), ..cause };
                undone.left_alone.extend(cause.with_group(paths.iter()));
            }
        }
    }
    if undone.left_alone.is_empty() {
        undone.moves = back.all().to_vec();
        store.mark_undone(backup.name())?;
    } else {
        // The links still lead to the new names.
        undone.left_alone.extend(renaming::run(&root, &back.reversed()).err());
    }
    manifest.remove_empty_folders(&root);
    Ok(undone)
}

/// Returns the moves that it made. A killed run may not have reached all of its own.
fn move_back(root: &Root, moves: &Moves) -> Result<Moves, LeftAlone> {
    let unreached = renaming::made(root, &moves.reversed());
    let made = moves.all().iter().filter(|it| unreached.carrier(&it.to).is_none());
    let back = Moves::new(made.cloned().collect()).reversed();
    renaming::check(root, &back)?;
    renaming::run(root, &back)?;
    Ok(back)
}

/// Refuses the whole manifest if any path in it leaves the root.
fn confine(root: &Root, manifest: &Manifest) -> Result<()> {
    let moves = manifest.moves();
    let files =
        manifest.files.iter().flat_map(|entry| [&entry.path].into_iter().chain(&entry.moved_from));
    let moved = moves.all().iter().flat_map(|it| [it.from.as_str(), it.to.as_str()]);
    for path in files.chain(&manifest.folders).map(String::as_str).chain(moved) {
        let refusal = || format!("its manifest names {path}");
        let real = root.real_name(&RelPath::new(path)).with_context(refusal)?;
        ensure!(!real.is_root() && !path.contains('\0'), "{}, which is no file", refusal());
    }
    Ok(())
}

/// Returns the steps that it took.
fn restore(
    root: &Root,
    copy_of: &dyn Fn(&RelPath) -> RelPath,
    group: &[Entry],
) -> Result<Vec<Step>, LeftAlone> {
    let blame = |entry: &Entry, error| LeftAlone::new(&path_of(entry), &error);
    let steps = group.iter().filter_map(|entry| {
        step_back(root, copy_of(&path_of(entry)), entry)
            .map_err(|error| blame(entry, error))
            .transpose()
    });
    let steps: Vec<Step> = steps.collect::<Result<_, _>>()?;
    transaction::run(root, &steps, || {
        group.iter().try_for_each(|entry| unstage(root, entry).map_err(|error| blame(entry, error)))
    })?;
    Ok(steps)
}

/// `None` for a file that is as it was, such as one that a killed run never reached.
fn step_back(root: &Root, copy: RelPath, entry: &Entry) -> Result<Option<Step>> {
    let path = path_of(entry);
    let current = root.read(&path)?;
    let hash = current.as_deref().map(digest);
    if hash == entry.before {
        return Ok(None);
    }
    let what = if current.is_some() { "edited" } else { "deleted" };
    ensure!(hash == entry.after, "it was {what} after the fix");
    let original = root.read(&copy).context("its copy in the backup")?;
    ensure!(original.as_deref().map(digest) == entry.before, "its copy in the backup is damaged");
    let like = if current.is_some() { path.clone() } else { copy };
    Ok(Some(Step { path, from: current.map(Into::into), to: original.map(Into::into), like }))
}

/// Puts a moved file's entry in git's index back, if the rename is staged.
fn unstage(root: &Root, entry: &Entry) -> Result<()> {
    let Some(from) = &entry.moved_from else { return Ok(()) };
    renaming::stage(root, &Moves::new(vec![Move { from: path_of(entry), to: RelPath::new(from) }]))
}

fn path_of(entry: &Entry) -> RelPath {
    RelPath::new(&entry.path)
}
