//! The one view of files: the disk below a root, under an overlay of changes not yet written.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use canonry_syntax::text::{RelPath, fold_case, is_closed_folder, nfc};

use crate::file_text::{ReadError, Text};
use crate::gitignore::GitIgnores;
use crate::moves::{AfterMoves, Moves};
use crate::system::{ChildKind, Entry, RealPlace, System};
use crate::walk::{self, Reach, Walk};

#[derive(Clone)]
pub struct Files {
    system: Arc<dyn System>,
    /// `None` is a deleted file.
    overlay: BTreeMap<RelPath, Option<Overlaid>>,
    pub(crate) reach: Reach,
}

#[derive(Clone)]
struct Overlaid {
    text: Arc<str>,
    bad_byte: Option<usize>,
}

impl Files {
    pub fn new(system: impl System + 'static) -> Self {
        Self { system: Arc::new(system), overlay: BTreeMap::new(), reach: Reach::default() }
    }

    /// Has walks take in these paths, which are sorted, wherever they lie.
    pub fn naming(mut self, paths: &[RelPath]) -> Self {
        self.reach.named = paths.to_vec();
        self
    }

    /// The files as they will be after `moves`.
    pub fn after(&self, moves: &Moves) -> Self {
        let system = Arc::new(AfterMoves::new(self.system.clone(), moves));
        let overlay = self.overlay.iter().map(|(path, text)| (moves.renamed(path), text.clone()));
        Self { system, overlay: overlay.collect(), reach: Reach::default() }
    }

    pub fn system(&self) -> &dyn System {
        &*self.system
    }

    pub fn root(&self) -> &Path {
        self.system.root()
    }

    /// The paths that do not read as they are on disk; sorted.
    pub fn overlaid(&self) -> impl Iterator<Item = &RelPath> {
        self.overlay.keys()
    }

    pub fn is_overlaid(&self, path: &str) -> bool {
        self.overlay.contains_key(path)
    }

    /// From now on `path` reads as `text`, or as missing.
    pub fn lay_over(&mut self, path: RelPath, text: Option<Arc<str>>) {
        self.overlay.insert(path, text.map(|text| Overlaid { text, bad_byte: None }));
    }

    /// The same for a text that was read from somewhere, and may not have been UTF-8 there.
    pub fn lay_over_read(&mut self, path: RelPath, read: Option<&Text>) {
        let overlaid =
            read.map(|it| Overlaid { text: it.text.as_str().into(), bad_byte: it.bad_byte });
        self.overlay.insert(path, overlaid);
    }

    /// From now on `path` reads as it is on disk.
    pub fn lift(&mut self, path: &RelPath) {
        self.overlay.remove(path);
    }

    pub fn read(&self, path: &str) -> Result<Text, ReadError> {
        match self.overlay.get(path) {
            Some(Some(it)) => Ok(Text { text: (*it.text).to_owned(), bad_byte: it.bad_byte }),
            Some(None) => Err(ReadError::Missing),
            None => self.system.read(path).map(Text::decode),
        }
    }

    /// The bytes on disk of a file that no report quotes, and that may therefore lie anywhere.
    pub fn read_bytes(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        self.system.read(&self.root().join(path).to_string_lossy())
    }

    /// Whether `path` is a folder, if it is anything. Letter case is the file system's affair.
    pub fn is_folder(&self, path: &str) -> Option<bool> {
        match self.overlay.get(path) {
            Some(text) => text.as_ref().map(|_| false),
            None => self.system.metadata(path).map(|found| found.is_folder),
        }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.is_folder(path).is_some()
    }

    /// `path` as the disk spells it, which may be in another Unicode form, or in another letter case
    /// if the disk ignores that; `None` if nothing is there.
    pub fn spelling(&self, path: &RelPath) -> Option<RelPath> {
        let exists = self.exists(path);
        if !exists && path.is_ascii() {
            return None;
        }
        if exists && let Some(spelled) = self.spelling_without_listing(path) {
            return Some(spelled);
        }
        path.segments().try_fold(RelPath::root(), |folder, name| {
            let entries = self.list(&folder);
            let find =
                |is_it: &dyn Fn(&str) -> bool| entries.iter().find(|it| is_it(it.path.name()));
            let entry = find(&|own| own == name)
                .or_else(|| find(&|own| nfc(own) == nfc(name)))
                .or_else(|| find(&|own| exists && fold_case(own) == fold_case(name)))?;
            Some(entry.path.clone())
        })
    }

    /// For a path that exists. A hook names many, and their folders may be huge.
    fn spelling_without_listing(&self, path: &RelPath) -> Option<RelPath> {
        // On these systems a real path has the disk's own names.
        if cfg!(any(windows, target_os = "macos")) {
            return match self.system.real_place(path)? {
                RealPlace::Inside(real) if fold_case(&real) == fold_case(path) => Some(real),
                _ => None,
            };
        }
        let swapped = |c: char| {
            if c.is_ascii_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() }
        };
        let other_case: String = path.chars().map(swapped).collect();
        let is_exact = other_case == path.as_str() || !self.exists(&other_case);
        if is_exact { Some(path.clone()) } else { None }
    }

    pub fn size(&self, path: &str) -> Option<u64> {
        match self.overlay.get(path) {
            Some(text) => text.as_ref().map(|it| it.text.len() as u64),
            None => self.system.metadata(path).map(|found| found.size),
        }
    }

    pub fn is_symlink(&self, path: &str) -> bool {
        self.system.is_symlink(path)
    }

    /// All that a folder holds, hidden and ignored or not, sorted. A dead symlink is nothing.
    pub fn list(&self, folder: &RelPath) -> Vec<Entry> {
        let mut entries = self.list_unsorted(folder);
        entries.sort_unstable();
        entries.dedup();
        entries
    }

    /// Like [`Self::list`], in any order and perhaps with repeats.
    pub fn list_unsorted(&self, folder: &RelPath) -> Vec<Entry> {
        let mut entries = Vec::new();
        for child in self.system.read_folder(folder).unwrap_or_default() {
            let Some(path) = child.name.to_str().map(|name| folder.join(name)) else { continue };
            let is_folder = match child.kind {
                ChildKind::Symlink => self.system.metadata(&path).map(|found| found.is_folder),
                kind => Some(kind == ChildKind::Folder),
            };
            entries.extend(is_folder.map(|is_folder| Entry { path, is_folder }));
        }
        entries.retain(|entry| !self.overlay.contains_key(&entry.path));
        let from_here = self.overlay.range(folder.clone()..);
        for (path, text) in from_here.take_while(|(path, _)| path.starts_with(folder.as_str())) {
            if let (Some(below), Some(_)) = (path.below(folder), text) {
                let (name, is_folder) =
                    below.split_once('/').map_or((below, false), |(name, _)| (name, true));
                entries.push(Entry { path: folder.join(name), is_folder });
            }
        }
        entries
    }

    /// The walk of the disk, with the overlay's changes.
    pub(crate) fn walk(&self) -> Walk {
        let mut walk = walk::walk(self.system(), &self.reach);
        if !self.overlay.is_empty() {
            self.lay_over_walk(&mut walk);
        }
        walk
    }

    fn lay_over_walk(&self, walk: &mut Walk) {
        // A new file that git ignores is in no list of the walk.
        walk.whole_folders.clear();
        let ignores = GitIgnores::default();
        let mut created = Vec::new();
        for (path, text) in &self.overlay {
            if text.is_none() || walk.files.binary_search(path).is_ok() {
                continue;
            }
            let has_pages = |folder: &RelPath| walk.has_pages(folder);
            let is_hidden = path.parent().segments().any(is_closed_folder);
            if !is_hidden && !ignores.matches(self.system(), path, has_pages) {
                created.push(path.clone());
            }
        }
        walk.files.retain(|path| !matches!(self.overlay.get(path), Some(None)));
        for path in created {
            let above = path.ancestors().skip(1).filter(|folder| !folder.is_empty());
            walk.folders.extend(above.map(RelPath::new));
            walk.untracked.push(path.clone());
            walk.files.push(path);
        }
        walk.files.sort();
        walk.untracked.sort();
        walk.folders.sort();
        walk.folders.dedup();
    }
}
