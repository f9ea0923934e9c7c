//! Files and folders that are to get other names, and the disk as it will be once they have.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;

use crate::{Child, ChildKind, Git, GitIndex, Metadata, ReadError, RealPlace, System};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: RelPath,
    pub to: RelPath,
}

/// Moves of which none lies within another, before or after.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    all: Vec<Move>,
    by_from: FxHashMap<RelPath, RelPath>,
}

impl Moves {
    pub fn new(mut all: Vec<Move>) -> Self {
        all.sort();
        let by_from = all.iter().map(|it| (it.from.clone(), it.to.clone())).collect();
        Self { all, by_from }
    }

    /// Sorted.
    pub fn all(&self) -> &[Move] {
        &self.all
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The moves that take these back.
    pub fn reversed(&self) -> Self {
        let back = |it: &Move| Move { from: it.to.clone(), to: it.from.clone() };
        Self::new(self.all.iter().map(back).collect())
    }

    /// The moved file or folder that is `path`, or holds it.
    pub fn carrier(&self, path: &RelPath) -> Option<&RelPath> {
        let (from, _) = path.ancestors().find_map(|it| self.by_from.get_key_value(it))?;
        Some(from)
    }

    /// The name that `path` has afterwards.
    pub fn renamed(&self, path: &RelPath) -> RelPath {
        match self.carrier(path) {
            Some(from) => self.by_from[from].join(path.below(from).unwrap_or_default()),
            None => path.clone(),
        }
    }
}

/// A system as it will be after some moves. Nothing is copied, so a file may be of any size or kind.
pub(crate) struct AfterMoves {
    before: Arc<dyn System>,
    moves: Moves,
    back: Moves,
    /// The entries that each folder gains, by name.
    gained: FxHashMap<RelPath, BTreeMap<String, ChildKind>>,
}

impl AfterMoves {
    pub fn new(before: Arc<dyn System>, moves: &Moves) -> Self {
        let mut gained: FxHashMap<RelPath, BTreeMap<String, ChildKind>> = FxHashMap::default();
        for Move { from, to } in moves.all() {
            let mut kind = match before.metadata(from) {
                _ if before.is_symlink(from) => ChildKind::Symlink,
                Some(Metadata { is_folder: true, .. }) => ChildKind::Folder,
                _ => ChildKind::File,
            };
            for path in to.ancestors().map(RelPath::new).filter(|path| !path.is_root()) {
                gained.entry(path.parent()).or_default().insert(path.name().to_owned(), kind);
                kind = ChildKind::Folder;
            }
        }
        Self { before, moves: moves.clone(), back: moves.reversed(), gained }
    }

    /// Where what will be at `path` is now; `None` if a move leaves that place empty.
    fn source(&self, path: &str) -> Option<RelPath> {
        let path = RelPath::new(path);
        let is_vacated = self.back.carrier(&path).is_none() && self.moves.carrier(&path).is_some();
        if is_vacated { None } else { Some(self.back.renamed(&path)) }
    }
}

impl System for AfterMoves {
    fn root(&self) -> &Path {
        self.before.root()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        self.before.read(&self.source(path).ok_or(ReadError::Missing)?)
    }

    fn metadata(&self, path: &str) -> Option<Metadata> {
        if self.gained.contains_key(path) {
            return Some(Metadata { is_folder: true, size: 0, modified: None });
        }
        self.before.metadata(&self.source(path)?)
    }

    fn is_symlink(&self, path: &str) -> bool {
        self.source(path).is_some_and(|source| self.before.is_symlink(&source))
    }

    fn real_place(&self, path: &str) -> Option<RealPlace> {
        Some(match self.before.real_place(&self.source(path)?)? {
            RealPlace::Inside(real) => RealPlace::Inside(self.moves.renamed(&real)),
            elsewhere => elsewhere,
        })
    }

    fn read_folder(&self, folder: &RelPath) -> io::Result<Vec<Child>> {
        let source = self.source(folder).ok_or(io::ErrorKind::NotFound)?;
        let gained = self.gained.get(folder);
        let mut children = match self.before.read_folder(&source) {
            Err(_) if gained.is_some() => Vec::new(),
            listed => listed?,
        };
        children.retain(|child| {
            let name = child.name.to_string_lossy();
            let is_replaced = gained.is_some_and(|gained| gained.contains_key(&*name));
            !is_replaced && !self.moves.by_from.contains_key(&source.join(&name))
        });
        for (name, &kind) in gained.into_iter().flatten() {
            children.push(Child { name: name.into(), kind });
        }
        Ok(children)
    }

    fn git(&self) -> Result<Box<dyn Git>> {
        self.before.git()
    }

    fn git_index(&self) -> GitIndex {
        let mut index = self.before.git_index();
        for path in &mut index.files {
            *path = self.moves.renamed(path);
        }
        index.files.sort();
        index
    }

    fn dictionary_folders(&self) -> Vec<PathBuf> {
        self.before.dictionary_folders()
    }
}
