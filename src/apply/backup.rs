//! Backups: the originals of one run, with a manifest. A backup is there whole, or not at all.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use canonry_engine::fix::Revision;
use canonry_project::{BACKUPS, Move, Moves, Project};
use canonry_syntax::text::{RelPath, is_closed_folder};
use jiff::Timestamp;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::host::write::{Lock, Root, digest};

const MANIFEST: &str = "manifest.json";
/// Where a backup is put together.
const PARTIAL: &str = ".partial";
/// Marks a backup that has been restored.
const UNDONE: &str = ".undone";
/// A manifest has this version only if it has moves, so that an older program can undo all others.
const VERSION: u32 = 2;

/// How a backup's files are named, so that a site among whose sources it lies publishes none.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Naming {
    #[default]
    Plain,
    /// Some builds make a page of every Markdown file, in hidden folders too.
    Orig,
    /// Others copy every file but those.
    Md,
}

/// Paths are from the audited root.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// RFC 3339.
    pub created: String,
    #[serde(default)]
    pub naming: Naming,
    pub files: Vec<Entry>,
    /// Made after the files were written, which go by their old names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Renaming>,
    /// The folders that the run made.
    #[serde(default)]
    pub folders: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub path: String,
    action: Action,
    changes: Vec<String>,
    /// SHA-256; `None` where the file does not exist.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Entries with one number are undone together or not at all.
    pub group: usize,
    /// In version 1 a move is a deleted file and a new one, and this is on the new one.
    #[serde(default, skip_serializing)]
    pub moved_from: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Renaming {
    from: String,
    to: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Modified,
    Created,
    Moved,
    Deleted,
}

pub struct Backup {
    /// From the project root.
    pub folder: RelPath,
    pub undone: bool,
    pub manifest: Result<Manifest>,
}

/// The backups of one audited root, held against any other run.
pub struct Store<'r> {
    root: &'r Root,
    pub lock: Lock,
}

impl Naming {
    /// For the backups of the folder `audited`.
    pub fn within(project: &Project, audited: &RelPath) -> Self {
        let mut naming = Self::Plain;
        for site in project.sites.all() {
            if site.sources.iter().any(|folder| audited.is_within(folder)) {
                if site.conventions.copies_hidden_files {
                    return Self::Md;
                }
                naming = Self::Orig;
            }
        }
        naming
    }

    /// Where in the `backup` the original of `path` is.
    pub fn copy(self, backup: &RelPath, path: &str) -> RelPath {
        match self {
            Self::Plain => backup.join(path),
            Self::Orig => backup.join(&format!("{path}.orig")),
            Self::Md => backup.join(&format!("{path}.md")),
        }
    }

    fn manifest(self, backup: &RelPath) -> RelPath {
        match self {
            Self::Plain | Self::Orig => backup.join(MANIFEST),
            Self::Md => self.copy(backup, MANIFEST),
        }
    }
}

impl Entry {
    pub fn new(file: &Revision, group: usize) -> Self {
        let action = match (&file.before, &file.after) {
            (_, None) => Action::Deleted,
            (Some(_), _) => Action::Modified,
            (None, _) => Action::Created,
        };
        Self {
            path: file.path.to_string(),
            action,
            changes: file.changes(),
            before: file.before.as_deref().map(digest),
            after: file.after.as_deref().map(digest),
            group,
            moved_from: None,
        }
    }

    pub fn is_as_before(&self, root: &Root) -> bool {
        let now = root.read(&RelPath::new(&self.path));
        now.is_ok_and(|text| text.as_deref().map(digest) == self.before)
    }
}

impl Manifest {
    pub fn new(
        root: &Root,
        files: Vec<Entry>,
        moves: &Moves,
        naming: Naming,
        now: Timestamp,
    ) -> Self {
        let created = files.iter().filter(|entry| entry.before.is_none());
        let new_paths = created.map(|entry| RelPath::new(&entry.path));
        let mut folders = BTreeSet::new();
        for path in new_paths.chain(moves.all().iter().map(|it| it.to.clone())) {
            let is_missing =
                |folder: &&str| !folder.is_empty() && !root.exists(&RelPath::new(folder));
            folders.extend(path.ancestors().skip(1).take_while(is_missing).map(str::to_owned));
        }
        let renaming = |it: &Move| Renaming { from: it.from.to_string(), to: it.to.to_string() };
        Self {
            version: if moves.is_empty() { 1 } else { VERSION },
            created: now.to_string(),
            naming,
            files,
            moves: moves.all().iter().map(renaming).collect(),
            folders,
        }
    }

    pub fn moves(&self) -> Moves {
        let of = |it: &Renaming| Move { from: RelPath::new(&it.from), to: RelPath::new(&it.to) };
        Moves::new(self.moves.iter().map(of).collect())
    }

    fn read(root: &Root, backup: &RelPath) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let mut path = Naming::Md.manifest(backup);
        if !root.exists(&path) {
            path = Naming::Plain.manifest(backup);
        }
        let text = root.read(&path)?.context("it has no manifest")?;
        let damaged = "its manifest is damaged";
        let Versioned { version } = serde_json::from_str(&text).context(damaged)?;
        ensure!(
            (1..=VERSION).contains(&version),
            "its manifest has version {version}; this canonry reads up to {VERSION}"
        );
        serde_json::from_str(&text).context(damaged)
    }

    /// Removes the folders that the run made, where nothing is left in them.
    pub fn remove_empty_folders(&self, root: &Root) {
        self.folders.iter().rev().for_each(|folder| root.remove_if_empty(&RelPath::new(folder)));
    }
}

impl Backup {
    /// The backup in `folder`, if that is the place of one.
    pub fn at(project: &Root, folder: RelPath) -> Option<Self> {
        if folder.parent().name() != BACKUPS || folder.name() == PARTIAL || !project.exists(&folder)
        {
            return None;
        }
        let undone = project.exists(&folder.join(UNDONE));
        Some(Self { undone, manifest: Manifest::read(project, &folder), folder })
    }

    /// Whether [`backups`] finds one in `folder`, or it has to be named.
    pub fn is_listed(folder: &RelPath) -> bool {
        !folder.parent().parent().segments().any(is_closed_folder)
    }

    pub fn name(&self) -> &str {
        self.folder.name()
    }

    /// The folder whose files it holds.
    pub(super) fn audited_root(&self) -> RelPath {
        self.folder.parent().parent()
    }
}

/// The backups of a project and of every world in it, the latest first.
pub fn backups(project: &Root) -> Vec<Backup> {
    let folders = project.folders_named(BACKUPS).into_iter();
    let mut found: Vec<Backup> = folders
        .flat_map(|store| project.subfolders(&store))
        .filter_map(|folder| Backup::at(project, folder))
        .collect();
    // A name gives the second. Only between the stores of two worlds can that be a tie.
    found.sort_by_cached_key(|backup| {
        let created = backup.manifest.as_ref().ok().and_then(|read| read.created.parse().ok());
        let (second, _) = backup.name().split_once('_').unwrap_or((backup.name(), ""));
        std::cmp::Reverse((
            second.to_owned(),
            created.unwrap_or(Timestamp::MAX),
            backup.folder.clone(),
        ))
    });
    found
}

impl<'r> Store<'r> {
    pub fn exists(root: &Root) -> bool {
        root.exists(&RelPath::new(BACKUPS))
    }

    /// Also clears up after a run that was killed.
    pub fn open(root: &'r Root) -> Result<Self> {
        let lock = Lock::take(root, &Self::path(".lock")).context(BACKUPS)?;
        root.discard(&Self::path(PARTIAL));
        let ignore = Self::path(".gitignore");
        if root.read(&ignore).context(BACKUPS)?.is_none_or(|rules| rules.is_empty()) {
            _ = root.remove(&ignore);
            root.create(&ignore, "*\n", None).context(BACKUPS)?;
        }
        Ok(Self { root, lock })
    }

    /// The place of something in the store, from the audited root.
    pub fn path(name: &str) -> RelPath {
        RelPath::new(BACKUPS).join(name)
    }

    /// Returns the new backup's folder.
    pub fn save(
        &self,
        manifest: &Manifest,
        files: &[&Revision],
        now: Timestamp,
    ) -> Result<RelPath> {
        let partial = Self::path(PARTIAL);
        let second = now.strftime("%Y%m%d-%H%M%S").to_string();
        let later = (2..).map(|number| format!("{second}_{number}"));
        let mut names = [second.clone()].into_iter().chain(later).map(|name| Self::path(&name));
        let folder = names.find(|folder| !self.root.exists(folder)).unwrap_or_default();
        let saved = self.fill(&partial, manifest, files);
        saved
            .and_then(|()| self.root.rename(&partial, &folder))
            .inspect_err(|_| self.root.discard(&partial))?;
        Ok(folder)
    }

    fn fill(&self, folder: &RelPath, manifest: &Manifest, files: &[&Revision]) -> Result<()> {
        // A file's own mode does not tell who can read it: a folder above it may keep others out.
        self.root.create_private_folder(folder)?;
        self.root.create(&folder.join(".gitignore"), "*\n", None)?;
        files.par_iter().try_for_each(|file| {
            let Some(text) = &file.before else { return Ok(()) };
            self.root.create(&manifest.naming.copy(folder, &file.path), text, Some(&file.path))
        })?;
        let json = serde_json::to_string_pretty(manifest)? + "\n";
        self.root.create(&manifest.naming.manifest(folder), &json, None)
    }

    pub fn mark_undone(&self, name: &str) -> Result<()> {
        let mark = Self::path(name).join(UNDONE);
        if self.root.exists(&mark) { Ok(()) } else { self.root.create(&mark, "", None) }
    }
}
