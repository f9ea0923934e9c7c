//! Tells which files in some folders have changed, once they have come to rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use canonry_syntax::text::RelPath;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor's save or a checkout is a burst of events, which ends with so much quiet…
const QUIET: Duration = Duration::from_millis(80);
/// …or after this long, so that a file that is written all the time cannot hold the others back.
const LONGEST_BURST: Duration = Duration::from_secs(1);
/// Busy folders that no audit reads.
const UNWATCHED: [&str; 3] = [".git", ".audit-backup", "node_modules"];

/// Watches until it is dropped: at first the root alone, and then the folders that it is told to.
pub struct Watcher {
    system: RecommendedWatcher,
    root: PathBuf,
    /// `None` until the first are named.
    folders: Option<BTreeSet<RelPath>>,
    changes: mpsc::Sender<RelPath>,
}

impl Watcher {
    /// Watches just these folders, and none below them. Build output and dependencies can hold more
    /// folders than the system has watches for.
    pub fn follow(&mut self, mut wanted: BTreeSet<RelPath>) -> Result<()> {
        wanted.retain(|folder| !folder.is_root());
        let is_first = self.folders.is_none();
        let known = self.folders.replace(wanted.clone()).unwrap_or_default();
        for folder in known.difference(&wanted) {
            // The watch on a deleted folder is gone already.
            _ = self.system.unwatch(&self.root.join(folder.as_str()));
        }
        for folder in wanted.difference(&known) {
            let path = self.root.join(folder.as_str());
            let watched = self.system.watch(&path, RecursiveMode::NonRecursive);
            if path.is_dir() {
                watched.with_context(|| format!("{folder} cannot be watched"))?;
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
    let forward =
        move |event| changed_paths(&base, event).into_iter().for_each(|path| _ = sender.send(path));
    let config =
        Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
    let mut system = RecommendedWatcher::new(forward, config).with_context(fault)?;
    system.watch(&real_root, RecursiveMode::NonRecursive).with_context(fault)?;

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
    Ok(Watcher { system, root: real_root, folders: None, changes: own_sender })
}

fn changed_paths(root: &Path, event: notify::Result<Event>) -> Vec<RelPath> {
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        return vec![RelPath::root()];
    };
    let below_root = event.paths.iter().filter_map(|path| path.strip_prefix(root).ok()?.to_str());
    below_root
        .map(|path| RelPath::new(path.replace(std::path::MAIN_SEPARATOR, "/")))
        .filter(|path| !path.segments().any(|name| UNWATCHED.contains(&name)))
        .collect()
}
