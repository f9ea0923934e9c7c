//! Tells which files in some folders have changed, once they have come to rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use canonry_project::STORES;
use canonry_syntax::text::RelPath;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor's save or a checkout is a burst of events, which ends with so much quiet…
const QUIET: Duration = Duration::from_millis(80);
/// …or after this long, so that a file that is written all the time cannot hold the others back.
const LONGEST_BURST: Duration = Duration::from_secs(1);
/// Whether one watch on the root covers all below it. macOS allows a program only some twenty, and
/// on Windows each keeps the folders above it from being renamed. On Linux it is the other way round:
/// that takes a watch for each folder, and build output can hold more than the system has.
const WATCHES_WHOLE_TREE: bool = cfg!(any(windows, target_os = "macos"));

/// The folders below the root in which changes count; `None` until the first are named.
type Folders = Option<BTreeSet<RelPath>>;

/// Watches until it is dropped: at first the root alone, and then the folders that it is told to.
pub struct Watcher {
    system: RecommendedWatcher,
    root: PathBuf,
    folders: Arc<RwLock<Folders>>,
    changes: mpsc::Sender<RelPath>,
}

impl Watcher {
    /// Watches just these folders, and none below them.
    pub fn follow(&mut self, mut wanted: BTreeSet<RelPath>) -> Result<()> {
        wanted.retain(|folder| !folder.is_root());
        let known =
            self.folders.write().unwrap_or_else(PoisonError::into_inner).replace(wanted.clone());
        let (is_first, known) = (known.is_none(), known.unwrap_or_default());
        if !WATCHES_WHOLE_TREE {
            for folder in known.difference(&wanted) {
                // The watch on a deleted folder is gone already.
                _ = self.system.unwatch(&self.root.join(folder.as_str()));
            }
        }
        for folder in wanted.difference(&known) {
            let path = self.root.join(folder.as_str());
            if !WATCHES_WHOLE_TREE
                && let Err(error) = self.system.watch(&path, RecursiveMode::NonRecursive)
                && path.is_dir()
            {
                return Err(error).with_context(|| format!("{folder} cannot be watched"));
            }
            if !is_first {
                // A new folder may have been filled since it was walked.
                _ = self.changes.send(folder.clone());
            }
        }
        Ok(())
    }
}

/// Calls `on_change`, from another thread, with the sorted paths of each burst of changes. The root
/// among them means that events were lost, and anything may have changed.
pub fn watch(root: &Path, on_change: impl Fn(Vec<RelPath>) + Send + 'static) -> Result<Watcher> {
    let fault = || format!("{} cannot be watched", root.display());
    // Some systems report real paths, whichever was asked for.
    let real_root = root.canonicalize().with_context(fault)?;
    let (sender, changes) = mpsc::channel();
    let (base, own_sender) = (real_root.clone(), sender.clone());
    let folders = Arc::<RwLock<Folders>>::default();
    let wanted = folders.clone();
    let forward = move |event| {
        let wanted = wanted.read().unwrap_or_else(PoisonError::into_inner);
        for path in changed_paths(&base, event) {
            if counts(&path, &wanted) {
                _ = sender.send(path);
            }
        }
    };
    let config =
        Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
    let mut system = RecommendedWatcher::new(forward, config).with_context(fault)?;
    let mode =
        if WATCHES_WHOLE_TREE { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
    system.watch(&real_root, mode).with_context(fault)?;

    std::thread::spawn(move || {
        while let Ok(first) = changes.recv() {
            let (mut burst, start) = (BTreeSet::from([first]), Instant::now());
            while start.elapsed() < LONGEST_BURST
                && let Ok(path) = changes.recv_timeout(QUIET)
            {
                burst.insert(path);
            }
            on_change(burst.into_iter().collect());
        }
    });
    Ok(Watcher { system, root: real_root, folders, changes: own_sender })
}

fn changed_paths(root: &Path, event: notify::Result<Event>) -> Vec<RelPath> {
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        return vec![RelPath::root()];
    };
    let below_root = event.paths.iter().filter_map(|path| path.strip_prefix(root).ok()?.to_str());
    below_root.map(|path| RelPath::new(path.replace(std::path::MAIN_SEPARATOR, "/"))).collect()
}

/// Whether `path` lies right in the root or in one of `folders`, and in nothing that no audit reads.
fn counts(path: &RelPath, folders: &Folders) -> bool {
    let is_watched = |folder: &str| folders.as_ref().is_some_and(|all| all.contains(folder));
    let is_busy = |name: &str| STORES.contains(&name) || name == "node_modules";
    (path.folder().is_empty() || is_watched(path.folder())) && !path.segments().any(is_busy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_counts_only_right_in_a_wanted_folder() {
        let folders = Some(BTreeSet::from([RelPath::new("docs")]));
        let counts = |path: &str| counts(&RelPath::new(path), &folders);
        assert_eq!(["", "a.md", "docs/a.md", "docs/new"].map(counts), [true; 4]);
        assert_eq!(["target/a.md", "docs/new/a.md", ".git"].map(counts), [false; 3]);
    }
}
