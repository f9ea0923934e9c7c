//! The file table: what the walk found, and on demand what it passed over.
//!
//! Look-ups respect letter case whatever the file system, and take NFC and NFD as the same.

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use canonry_syntax::text::{BOM, RelPath, is_closed_folder, nfc, split, split_last};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::memo::Memo;
use crate::file_id::{FileId, PerFile};
use crate::gitignore::GitIgnores;
use crate::walk::{self, Symlink, Walk};
use crate::{Entry, Files, LeftOut, ReadError, RealPlace, Text};

pub struct Tree {
    files: Files,
    walk: Walk,
    /// The walked files and folders, by their paths as the disk spells them.
    ids: HashTable<FileId>,
    /// Those whose paths are not in NFC, by that form.
    decomposed: FxHashMap<RelPath, FileId>,
    /// The paths that got an id after the walk.
    later: RwLock<LaterIds>,
    /// For the root and each walked folder, the entries that the walk did not list.
    passed_over: FxHashMap<RelPath, OnceLock<ByPath>>,
    top: Entry,
    listings: Memo<RelPath, Arc<Listing>>,
    subfolders: Memo<RelPath, Arc<[RelPath]>>,
    ignores: GitIgnores,
    consulted: Mutex<FxHashSet<RelPath>>,
}

#[derive(Default)]
struct LaterIds {
    paths: Vec<RelPath>,
    ids: FxHashMap<RelPath, FileId>,
}

/// A folder's entries, sorted by their names in NFC.
type Listing = [Entry];

/// Entries by their paths in NFC.
type ByPath = FxHashMap<RelPath, Entry>;

fn keyed(entry: Entry) -> (RelPath, Entry) {
    let path = &entry.path;
    (if path.is_ascii() { path.clone() } else { RelPath::new(nfc(path)) }, entry)
}

fn hash(path: &str) -> u64 {
    FxBuildHasher.hash_one(path)
}

/// The walked file or folder that has this id.
fn walked_path(walk: &Walk, id: FileId) -> Option<&RelPath> {
    walk.files.get(id.index()).or_else(|| walk.folders.get(id.index() - walk.files.len()))
}

impl Tree {
    pub fn walk(view: Files) -> Self {
        let walk = view.walk();
        let mut ids = HashTable::with_capacity(walk.files.len() + walk.folders.len());
        let mut decomposed = FxHashMap::default();
        let rehash = |id: &FileId| walked_path(&walk, *id).map_or(0, |path| hash(path));
        for (index, path) in walk.files.iter().chain(&walk.folders).enumerate() {
            ids.insert_unique(hash(path), FileId::new(index), rehash);
            if let Cow::Owned(composed) = nfc(path) {
                decomposed.insert(RelPath::new(composed), FileId::new(index));
            }
        }
        let listed = walk.folders.iter().cloned().chain([RelPath::root()]);
        let mut passed_over: FxHashMap<_, _> = listed.map(|it| (it, OnceLock::new())).collect();
        for folder in &walk.whole_folders {
            passed_over.entry(folder.clone()).and_modify(|it| *it = ByPath::default().into());
        }
        Self {
            ids,
            decomposed,
            later: RwLock::default(),
            passed_over,
            top: Entry { path: RelPath::root(), is_folder: true },
            files: view,
            walk,
            listings: Memo::default(),
            subfolders: Memo::default(),
            ignores: GitIgnores::default(),
            consulted: Mutex::default(),
        }
    }

    pub fn root(&self) -> &Path {
        self.files.root()
    }

    /// The id of a path as the disk spells it. One that the walk did not meet gets the next.
    pub fn id(&self, path: &RelPath) -> FileId {
        if let Some(id) = self.walked_id(path) {
            return id;
        }
        let mut later = self.later.write().unwrap_or_else(PoisonError::into_inner);
        let LaterIds { paths, ids } = &mut *later;
        *ids.entry(path.clone()).or_insert_with(|| {
            paths.push(path.clone());
            FileId::new(self.walk.files.len() + self.walk.folders.len() + paths.len() - 1)
        })
    }

    pub fn path(&self, id: FileId) -> RelPath {
        if let Some(entry) = self.walked_entry(id) {
            return entry.path;
        }
        let later = self.later.read().unwrap_or_else(PoisonError::into_inner);
        later.paths[id.index() - self.walk.files.len() - self.walk.folders.len()].clone()
    }

    /// An empty table with a place for each file.
    pub fn per_file<V: Clone>(&self) -> PerFile<V> {
        PerFile::new(self.walk.files.len())
    }

    fn walked_id(&self, path: &str) -> Option<FileId> {
        thread_local! {
            static LATEST: Cell<usize> = const { Cell::new(0) };
        }
        // Each stage goes through the files in order, with copies of the walk's own paths. Their
        // addresses tell them without the table, which is too large for a processor's cache.
        for index in [LATEST.get(), LATEST.get() + 1] {
            if self.walk.files.get(index).is_some_and(|it| std::ptr::eq(it.as_str(), path)) {
                LATEST.set(index);
                return Some(FileId::new(index));
            }
        }
        let is_it =
            |id: &FileId| walked_path(&self.walk, *id).is_some_and(|it| it.as_str() == path);
        let id = *self.ids.find(hash(path), is_it)?;
        LATEST.set(id.index());
        Some(id)
    }

    fn walked_entry(&self, id: FileId) -> Option<Entry> {
        let path = walked_path(&self.walk, id)?.clone();
        Some(Entry { path, is_folder: id.index() >= self.walk.files.len() })
    }

    /// What the walk met at a path in NFC.
    fn walked(&self, path: &str) -> Option<Entry> {
        self.walked_entry(self.walked_id(path).or_else(|| self.decomposed.get(path).copied())?)
    }

    /// Whether the walk listed this file or folder, spelled as on disk.
    pub fn is_walked(&self, path: &str) -> bool {
        self.walked_id(path).is_some()
    }

    /// The paths that the walk took in wherever they lie; sorted.
    pub fn named(&self) -> &[RelPath] {
        &self.files.reach.named
    }

    /// Whether the user named exactly this path.
    pub fn is_named(&self, path: &str) -> bool {
        self.named().binary_search_by(|named| named.as_str().cmp(path)).is_ok()
    }

    /// The files that the walk listed; sorted.
    pub fn files(&self) -> &[RelPath] {
        &self.walk.files
    }

    /// The folders of the same walk, with the hidden ones whose files it left out; sorted.
    pub fn folders(&self) -> &[RelPath] {
        &self.walk.folders
    }

    /// The part of [`Self::files`] that is below `folder`.
    pub fn files_under(&self, folder: &str) -> &[RelPath] {
        if folder.is_empty() {
            return self.files();
        }
        walk::below(self.files(), folder)
    }

    /// Every file below `folder`, git-ignored or not, outside hidden folders, `node_modules` and
    /// symlinked folders; sorted. This asks the disk, so it is for the few who must.
    pub fn all_files_under(&self, folder: &RelPath) -> Vec<RelPath> {
        self.files_and_symlinks_under(folder).0
    }

    /// Those files, and the symlinked folders that were passed on the way.
    pub(crate) fn files_and_symlinks_under(
        &self,
        folder: &RelPath,
    ) -> (Vec<RelPath>, Vec<RelPath>) {
        let (mut files, mut symlinks, mut pending) = (Vec::new(), Vec::new(), vec![folder.clone()]);
        while let Some(folder) = pending.pop() {
            for Entry { path, is_folder } in self.list(&folder).iter().cloned() {
                if !is_folder {
                    files.push(path);
                } else if !path.name().starts_with('.') && !is_closed_folder(path.name()) {
                    (if self.is_symlink(&path) { &mut symlinks } else { &mut pending }).push(path);
                }
            }
        }
        files.sort_unstable();
        (files, symlinks)
    }

    /// The walked files and those of hidden folders, each under its real name alone; sorted.
    pub fn files_with_hidden(&self) -> Vec<RelPath> {
        let mut files = self.files().to_vec();
        for folder in self.folders() {
            if folder.name().starts_with('.') && !self.is_symlink(folder) {
                let below = self.all_files_under(folder).into_iter();
                files.extend(below.filter(|it| !self.is_git_ignored(it) && !self.is_symlink(it)));
            }
        }
        files.retain(|path| self.symlink(path).is_none());
        files.sort();
        files.dedup();
        files
    }

    /// All that a folder holds, hidden and ignored or not; nothing if it is no folder.
    pub fn list(&self, folder: &RelPath) -> Arc<Listing> {
        self.listings.get(folder, || {
            let mut entries = self.files.list(folder);
            entries.sort_by(|a, b| nfc(a.path.name()).cmp(&nfc(b.path.name())));
            entries.into()
        })
    }

    /// The file or folder at `path`, as the disk spells it, hidden and ignored or not.
    pub fn find(&self, path: &str) -> Option<Entry> {
        let path = nfc(path);
        if let Some(walked) = self.walked(&path) {
            return Some(walked);
        }
        // Most paths that are missing are so in a folder that is there.
        if let Some((folder, name)) = split_last(&path, b'/')
            && !folder.is_empty()
            && !name.is_empty()
            && let Some(others) = self.passed_over_in(folder)
        {
            return others.get(&*path).cloned();
        }
        let (mut found, mut so_far) = (Cow::Borrowed(&self.top), String::with_capacity(path.len()));
        for name in split(&path, b'/').filter(|name| !name.is_empty()) {
            so_far.extend([if so_far.is_empty() { "" } else { "/" }, name]);
            found = self.child(&found, &so_far, name)?;
        }
        Some(found.into_owned())
    }

    /// The entry of `folder` that has this `path` and `name`, in NFC.
    fn child(&self, folder: &Entry, path: &str, name: &str) -> Option<Cow<'_, Entry>> {
        if let Some(entry) = self.walked(path) {
            return Some(Cow::Owned(entry));
        }
        let Some(others) = self.passed_over_in(&folder.path) else {
            let entries = folder.is_folder.then(|| self.list(&folder.path))?;
            let index = entries.binary_search_by(|it| (*nfc(it.path.name())).cmp(name)).ok()?;
            return Some(Cow::Owned(entries[index].clone()));
        };
        others.get(path).map(Cow::Borrowed)
    }

    /// The entries that the walk did not list, if it listed `folder` itself.
    fn passed_over_in(&self, folder: &str) -> Option<&ByPath> {
        let (folder, others) = self.passed_over.get_key_value(folder)?;
        Some(others.get_or_init(|| {
            let entries = self.files.list_unsorted(folder).into_iter().map(keyed);
            entries.filter(|(key, _)| self.walked(key).is_none()).collect()
        }))
    }

    /// The folders among [`Self::list`], which may be a few in very many entries.
    pub fn subfolders(&self, folder: &RelPath) -> Arc<[RelPath]> {
        self.subfolders.get(folder, || {
            let Some(others) = self.passed_over_in(folder) else {
                let entries = self.list(folder);
                return entries
                    .iter()
                    .filter(|it| it.is_folder)
                    .map(|it| it.path.clone())
                    .collect();
            };
            let below =
                if folder.is_root() { self.folders() } else { walk::below(self.folders(), folder) };
            let walked = below.iter().filter(|it| it.folder() == folder.as_str());
            let others = others.values().filter(|it| it.is_folder).map(|it| &it.path);
            let mut all: Vec<RelPath> = walked.chain(others).cloned().collect();
            all.sort_by(|a, b| nfc(a.name()).cmp(&nfc(b.name())));
            all.into()
        })
    }

    pub fn file(&self, path: &str) -> Option<RelPath> {
        self.find(path).filter(|entry| !entry.is_folder).map(|entry| entry.path)
    }

    pub fn folder(&self, path: &str) -> Option<RelPath> {
        self.find(path).filter(|entry| entry.is_folder).map(|entry| entry.path)
    }

    pub fn is_symlink(&self, path: &RelPath) -> bool {
        self.files.is_symlink(path)
    }

    /// Whether a `.gitignore` matches `path`, which need not exist.
    pub fn is_git_ignored(&self, path: &RelPath) -> bool {
        self.ignores.matches(self.files.system(), path, |folder| self.walk.has_pages(folder))
    }

    /// Whether the walk found this file on disk and in git's index.
    pub fn is_tracked(&self, path: &RelPath) -> bool {
        self.is_walked(path) && self.walk.untracked.binary_search(path).is_err()
    }

    /// The tracked files that a sparse checkout leaves out; sorted.
    pub fn absent(&self) -> &[RelPath] {
        &self.walk.absent
    }

    /// Whether a sparse checkout leaves out this file, or some of this folder.
    pub fn is_absent(&self, path: &RelPath) -> bool {
        if path.is_root() { !self.absent().is_empty() } else { walk::reaches(self.absent(), path) }
    }

    /// The walked symlinks, and the files and folders behind those that were entered; sorted.
    pub fn symlinks(&self) -> &[Symlink] {
        &self.walk.symlinks
    }

    pub fn symlink(&self, path: &str) -> Option<&Symlink> {
        let index = self.symlinks().binary_search_by(|link| link.path.as_str().cmp(path)).ok()?;
        Some(&self.symlinks()[index])
    }

    pub fn is_behind_symlink(&self, path: &RelPath) -> bool {
        self.symlink(path.folder()).is_some()
    }

    /// The name in the project to which a symlink leads `path`, if one does.
    pub fn real_name(&self, path: &str) -> Option<&RelPath> {
        match &self.symlink(path)?.real {
            RealPlace::Inside(real) => Some(real),
            RealPlace::Outside | RealPlace::Above => None,
        }
    }

    /// Whether a symlink leads this walked path out of the project.
    pub fn leads_outside(&self, path: &str) -> bool {
        self.symlink(path).is_some() && self.real_name(path).is_none()
    }

    /// The names that the walked symlinks give to `real`, which need not exist.
    pub fn other_names(&self, real: &RelPath) -> impl Iterator<Item = RelPath> {
        self.symlinks().iter().filter_map(move |link| match &link.real {
            RealPlace::Inside(target) if !link.path.is_within(target) => {
                Some(link.path.join(real.below(target)?))
            }
            _ => None,
        })
    }

    /// Each name that a symlink gives to a file of the project, with the file's real name.
    pub fn second_names(&self) -> impl Iterator<Item = (&RelPath, &RelPath)> {
        self.symlinks().iter().filter_map(|link| match &link.real {
            RealPlace::Inside(real) if !link.is_folder => Some((&link.path, real)),
            _ => None,
        })
    }

    /// The paths that `.gitmodules` declares, checked out or not.
    pub fn submodules(&self) -> Vec<RelPath> {
        let declared = self.read(&RelPath::new(".gitmodules")).unwrap_or_default();
        let settings = declared.lines().filter_map(|line| line.split_once('='));
        let written = settings.filter(|(key, _)| key.trim() == "path").map(|(_, path)| path.trim());
        let paths = written.filter_map(|path| RelPath::root().resolve(path.trim_matches('"')));
        paths.filter(|path| !path.is_root()).collect()
    }

    pub fn size(&self, path: &RelPath) -> Option<u64> {
        self.files.size(path)
    }

    /// The text of a config, template or data file, with any BOM. A change to a file read before
    /// the scan makes a session plan again.
    pub fn read(&self, path: &RelPath) -> Result<String, ReadError> {
        self.consulted.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        self.files.read(path)?.exact()
    }

    /// Like [`Self::read`] for text that is searched by patterns. Line ends stand in for a BOM, so
    /// that the first line starts like any other and every offset stays.
    pub(crate) fn read_code(&self, path: &RelPath) -> Result<String, ReadError> {
        let mut text = self.read(path)?;
        if text.starts_with(BOM) {
            text.replace_range(..BOM.len(), &"\n".repeat(BOM.len()));
        }
        Ok(text)
    }

    /// Like [`Self::read`] for settings that no report quotes, which a symlink may bring from anywhere.
    pub fn read_anywhere(&self, path: &RelPath) -> Result<String, ReadError> {
        match self.read(path) {
            Err(ReadError::Outside) => Text::decode(self.files.read_bytes(path)?).exact(),
            read => read,
        }
    }

    /// The files read through [`Self::read`] since this was last asked.
    pub fn take_consulted(&self) -> FxHashSet<RelPath> {
        std::mem::take(&mut self.consulted.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether `path` is a file that was there before and still is, so that only its text can differ.
    /// Of a file that the walk passed over this cannot be known.
    pub fn stands_as_walked(&self, path: &RelPath) -> bool {
        self.walk.files.binary_search(path).is_ok()
            && path.name() != ".gitignore"
            && self.is_file_now(path)
    }

    pub fn is_file_now(&self, path: &RelPath) -> bool {
        self.files.is_folder(path) == Some(false)
    }

    /// The Markdown files that the walk did not list, and the folders that it did not enter; sorted.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.walk.left_out
    }

    /// Why the walk could not list or name `path`, if it could not.
    pub fn problem_at(&self, path: &RelPath) -> Option<&str> {
        let problems = &self.walk.problems;
        Some(&problems[problems.binary_search_by(|(at, _)| at.cmp(path)).ok()?].1)
    }

    pub fn files_view(&self) -> &Files {
        &self.files
    }

    /// For changes of text alone: the table is not walked again.
    pub fn files_view_mut(&mut self) -> &mut Files {
        &mut self.files
    }
}
