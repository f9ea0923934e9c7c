//! The one walk of a project. It lists what is there to audit, and says why it left out the rest.
//!
//! What a `.gitignore` matches is left out unless git tracks it, and so are hidden folders and
//! `node_modules`. A path that the user named is walked wherever it lies. A symlink to a folder is
//! listed, and entered only on request and never from behind another, which is how loops end.

use std::sync::OnceLock;

use canonry_syntax::text::{RelPath, is_closed_folder, sorted_difference};
use rayon::prelude::*;

use crate::gitignore::{self, IgnoreRules};
use crate::system::{Child, ChildKind, GitIndex, RealPlace, System};
use crate::{LeftOut, Omission};

/// They hold copies of the project's files, and none of their own.
pub const STORES: &[&str] = &[".git", ".hg", ".svn", ".jj", BACKUPS];
pub const BACKUPS: &str = ".audit-backup";

/// A symlink may lead to a whole disk, which is not searched to its end.
const MOST_FOLDERS_OUTSIDE: usize = 500;

/// The lists are sorted by path.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<RelPath>,
    /// With the hidden ones, but not those within them.
    pub folders: Vec<RelPath>,
    /// The folders of which every entry is listed, and none is a symlink; in any order.
    pub whole_folders: Vec<RelPath>,
    /// The symlinks among the files and folders, and the files behind those that were entered.
    pub symlinks: Vec<Symlink>,
    /// Markdown files, and folders that may hold some.
    pub left_out: Vec<LeftOut>,
    /// What could not be listed or named, and why.
    pub problems: Vec<(RelPath, String)>,
    /// The tracked files that a sparse checkout leaves out.
    pub absent: Vec<RelPath>,
    /// Those of `files` that git does not track.
    pub untracked: Vec<RelPath>,
}

/// A second name for a file or folder.
#[derive(Clone)]
pub struct Symlink {
    pub path: RelPath,
    pub is_folder: bool,
    pub real: RealPlace,
}

/// What a walk enters beyond the usual; both lists are sorted.
#[derive(Clone, Default)]
pub struct Reach {
    pub named: Vec<RelPath>,
    pub symlinks: Vec<RelPath>,
}

struct Walker<'a> {
    system: &'a dyn System,
    reach: &'a Reach,
    index: OnceLock<GitIndex>,
}

/// A folder that is to be entered, and what its entries inherit.
#[derive(Clone, Default)]
struct Visit {
    folder: RelPath,
    rules: IgnoreRules,
    is_ignored: bool,
    /// Why its files are left out though git may track them.
    closed: Option<Omission>,
    /// Its real name, if it lies behind a symlink.
    real: Option<RelPath>,
}

pub fn walk(system: &dyn System, reach: &Reach) -> Walk {
    let walker = Walker { system, reach, index: OnceLock::new() };
    let root = Visit { rules: IgnoreRules::above_root(system), ..Visit::default() };
    let mut walk = std::thread::scope(|scope| {
        // Git answers while the folders are listed.
        scope.spawn(|| _ = walker.index());
        walker.visit(root)
    });
    walk.files.par_sort_unstable();
    // Every stage goes through the files in this order, and is quicker if they lie so in memory.
    walk.files = walk.files.par_iter().with_min_len(4096).map(RelPath::new).collect();
    walk.folders.sort_unstable();
    walk.symlinks.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    walk.left_out.sort_unstable();
    walk.problems.sort_unstable();
    // Git also skips a file whose changes are to stay private, and that one is there.
    let skipped = walker.index().skipped.iter();
    walk.absent = skipped.filter(|path| walk.files.binary_search(path).is_err()).cloned().collect();
    let untracked = sorted_difference(&walk.files, &walker.index().files);
    walk.untracked = untracked.into_iter().cloned().collect();
    walk
}

/// The part of `sorted` that lies below `folder`, which is not the root.
pub fn below<'p>(sorted: &'p [RelPath], folder: &str) -> &'p [RelPath] {
    if sorted.is_empty() {
        return sorted;
    }
    let prefix = format!("{folder}/");
    let later = &sorted[sorted.partition_point(|path| path.as_str() < prefix.as_str())..];
    &later[..later.partition_point(|path| path.starts_with(&prefix))]
}

/// Whether `sorted` has `place` or something below it.
pub fn reaches(sorted: &[RelPath], place: &RelPath) -> bool {
    sorted.binary_search(place).is_ok() || !below(sorted, place).is_empty()
}

impl Walk {
    pub fn has_pages(&self, folder: &RelPath) -> bool {
        below(&self.files, folder).iter().any(RelPath::is_markdown)
    }

    fn merged(mut self, mut other: Self) -> Self {
        self.files.append(&mut other.files);
        self.folders.append(&mut other.folders);
        self.whole_folders.append(&mut other.whole_folders);
        self.symlinks.append(&mut other.symlinks);
        self.left_out.append(&mut other.left_out);
        self.problems.append(&mut other.problems);
        self
    }

    fn leave_out(&mut self, path: RelPath, is_folder: bool, reason: Omission) {
        if is_folder || path.is_markdown() {
            self.left_out.push(LeftOut { path, is_folder, reason });
        }
    }

    fn fail(&mut self, at: &Visit, path: RelPath, is_folder: bool, problem: String) {
        // Nothing is lost where nothing would have been read.
        if at.closed.is_none() && (is_folder || path.is_markdown()) {
            self.problems.push((path.clone(), problem));
        }
        self.leave_out(path, is_folder, at.closed.unwrap_or(Omission::Unreadable));
    }
}

impl Walker<'_> {
    fn index(&self) -> &GitIndex {
        self.index.get_or_init(|| self.system.git_index())
    }

    fn visit(&self, mut at: Visit) -> Walk {
        let mut walk = Walk::default();
        let children = match self.system.read_folder(&at.folder) {
            Ok(children) => children,
            Err(error) => {
                let problem = format!("the folder cannot be listed: {error}");
                walk.fail(&at, at.folder.clone(), true, problem);
                return walk;
            }
        };
        if children.iter().any(|child| child.name == gitignore::FILE_NAME) {
            at.rules = at.rules.with_file_in(&at.folder, self.system);
        }
        let inner: Vec<Visit> =
            children.iter().filter_map(|child| self.meet(&at, child, &mut walk)).collect();
        let has_symlinks = children.iter().any(|child| child.kind == ChildKind::Symlink);
        if walk.files.len() + walk.folders.len() == children.len() && !has_symlinks {
            walk.whole_folders.push(at.folder.clone());
        }
        let inner = inner.into_par_iter().map(|visit| self.visit(visit));
        inner.reduce(Walk::default, Walk::merged).merged(walk)
    }

    /// Enters one entry of a folder in `walk`. Returns it if it is a folder to visit.
    fn meet(&self, at: &Visit, child: &Child, walk: &mut Walk) -> Option<Visit> {
        let name = child.name.to_string_lossy();
        let path = at.folder.join(&name);
        let is_folder = match child.kind {
            ChildKind::Symlink => self.system.metadata(&path).is_some_and(|it| it.is_folder),
            kind => kind == ChildKind::Folder,
        };
        if is_folder && STORES.contains(&&*name) {
            return None;
        }
        let is_named = self.reach.named.binary_search(&path).is_ok();
        let leads_to_named = is_named || (is_folder && reaches(&self.reach.named, &path));

        // To git, a symlink is never a folder.
        let is_matched = || at.rules.matching(&path, child.kind == ChildKind::Folder).is_some();
        let is_ignored = !is_named && (at.is_ignored || is_matched());
        if is_ignored && !leads_to_named && !self.is_tracked(at, &path, &name) {
            walk.leave_out(path, is_folder, Omission::Ignored);
            return None;
        }
        if child.name.to_str().is_none() {
            walk.fail(at, path, is_folder, "the name is not UTF-8".to_owned());
            return None;
        }

        // macOS keeps a file's metadata in a `._` twin on disks that have no other place for it.
        let twin = name.starts_with("._").then_some(Omission::Hidden);
        let inherited = if is_named { None } else { at.closed.or(twin) };
        let mut real = at.real.as_ref().map(|folder| RealPlace::Inside(folder.join(&name)));
        if child.kind == ChildKind::Symlink {
            real = self.system.real_place(&path);
        }
        if inherited.is_none() || leads_to_named {
            (if is_folder { &mut walk.folders } else { &mut walk.files }).push(path.clone());
            walk.symlinks.extend(real.clone().map(|real| Symlink {
                path: path.clone(),
                is_folder,
                real,
            }));
        }
        if !is_folder {
            if let Some(reason) = inherited {
                walk.leave_out(path, false, reason);
            }
            return None;
        }

        let closed = match &*name {
            _ if is_named => None,
            "node_modules" => Some(Omission::Vendored),
            name if is_closed_folder(name) => inherited.or(Some(Omission::Hidden)),
            _ => inherited,
        };
        // A hidden folder is entered just to count its Markdown. Installed packages are too many.
        if closed == Some(Omission::Vendored) && !leads_to_named {
            walk.leave_out(path, true, Omission::Vendored);
            return None;
        }
        let real = match real {
            None if child.kind == ChildKind::Symlink => return None,
            None => None,
            Some(RealPlace::Inside(real)) => {
                let is_asked_for =
                    leads_to_named || self.reach.symlinks.binary_search(&path).is_ok();
                let may_enter = is_asked_for && at.real.is_none() && !path.is_within(&real);
                if child.kind == ChildKind::Symlink && !may_enter {
                    return None;
                }
                Some(real)
            }
            Some(RealPlace::Outside | RealPlace::Above) => {
                if closed.is_none() && self.may_hold_markdown(&path) {
                    walk.leave_out(path, true, Omission::Outside);
                }
                return None;
            }
        };
        Some(Visit { folder: path, rules: at.rules.clone(), is_ignored, closed, real })
    }

    /// Git knows a file behind a symlink by its real name.
    fn is_tracked(&self, at: &Visit, path: &RelPath, name: &str) -> bool {
        let tracked = &self.index().files;
        reaches(tracked, path)
            || at.real.as_ref().is_some_and(|it| reaches(tracked, &it.join(name)))
    }

    fn may_hold_markdown(&self, folder: &RelPath) -> bool {
        let mut pending = vec![folder.clone()];
        for _ in 0..MOST_FOLDERS_OUTSIDE {
            let Some(folder) = pending.pop() else { return false };
            for child in self.system.read_folder(&folder).unwrap_or_default() {
                let path = folder.join(&child.name.to_string_lossy());
                if path.is_markdown() {
                    return true;
                }
                if child.kind == ChildKind::Folder && !is_closed_folder(path.name()) {
                    pending.push(path);
                }
            }
        }
        true
    }
}
