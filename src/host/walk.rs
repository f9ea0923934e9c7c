//! The one walk of a project, by the rules of `.gitignore`, with or without git.

use std::path::Path;
use std::sync::{Mutex, PoisonError, mpsc};

use ignore::gitignore::Gitignore;
use ignore::{WalkBuilder, WalkState};
use rayon::slice::ParallelSliceMut;
use rustc_hash::FxHashMap;

use super::Files;
use crate::text::{RelPath, is_closed_folder};

/// Sorted paths. Hidden folders and `node_modules` are listed but not entered, and so is a symlink
/// to a folder, which is how loops end.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<RelPath>,
    pub folders: Vec<RelPath>,
    /// What could not be walked, in words that name it.
    pub problems: Vec<String>,
}

enum Found {
    File(RelPath),
    Folder(RelPath),
    Problem(String),
}

pub fn walk(files: &Files) -> Walk {
    let root = files.root();
    let (sender, receiver) = mpsc::channel();
    WalkBuilder::new(root)
        .standard_filters(false)
        .git_ignore(true)
        .require_git(false)
        .threads(rayon::current_num_threads())
        .build_parallel()
        .run(|| {
            let sender = sender.clone();
            Box::new(move |entry| {
                let found = match entry {
                    Ok(entry) if entry.depth() == 0 => return WalkState::Continue,
                    Ok(entry) => classify(root, &entry),
                    Err(error) => Found::Problem(error.to_string()),
                };
                let closed =
                    matches!(&found, Found::Folder(folder) if is_closed_folder(folder.name()));
                match sender.send(found) {
                    Ok(()) if closed => WalkState::Skip,
                    Ok(()) => WalkState::Continue,
                    Err(_) => WalkState::Quit,
                }
            })
        });
    drop(sender);

    let mut walk = Walk::default();
    for found in receiver {
        match found {
            Found::File(path) if files.overlay().contains_key(&path) => {}
            Found::File(path) => walk.files.push(path),
            Found::Folder(path) => walk.folders.push(path),
            Found::Problem(problem) => walk.problems.push(problem),
        }
    }
    let ignores = GitIgnores::default();
    for (path, text) in files.overlay() {
        let mut above =
            path.ancestors().skip(1).filter(|folder| !folder.is_empty()).map(RelPath::new);
        if text.is_some()
            && !path.parent().segments().any(is_closed_folder)
            && !ignores.matches(root, path)
        {
            walk.folders.extend(&mut above);
            walk.files.push(path.clone());
        }
    }
    walk.files.par_sort_unstable();
    // Every stage goes through the files in this order, and is quicker if they lie so in memory.
    walk.files = walk.files.iter().map(RelPath::new).collect();
    walk.folders.sort_unstable();
    walk.folders.dedup();
    walk.problems.sort_unstable();
    walk
}

fn classify(root: &Path, entry: &ignore::DirEntry) -> Found {
    let below = entry.path().strip_prefix(root).unwrap_or(entry.path());
    let Some(name) = below.to_str() else {
        return Found::Problem(format!("{}: the name is not UTF-8", below.display()));
    };
    let path =
        if cfg!(windows) { RelPath::new(name.replace('\\', "/")) } else { RelPath::new(name) };
    let is_folder = entry
        .file_type()
        .is_some_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
    if is_folder { Found::Folder(path) } else { Found::File(path) }
}

/// The `.gitignore` files of a project, each compiled when it is first asked about.
#[derive(Default)]
pub struct GitIgnores(Mutex<FxHashMap<RelPath, Gitignore>>);

impl GitIgnores {
    /// Whether `path`, which need not exist, is ignored. The nearest file with an opinion decides.
    pub fn matches(&self, root: &Path, path: &RelPath) -> bool {
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let full = root.join(path.as_str());
        let verdict = path.ancestors().skip(1).find_map(|folder| {
            let rules = compiled
                .entry(RelPath::new(folder))
                .or_insert_with(|| Gitignore::new(root.join(folder).join(".gitignore")).0);
            let verdict = full
                .starts_with(rules.path())
                .then(|| rules.matched_path_or_any_parents(&full, path.extension().is_empty()))?;
            (!verdict.is_none()).then(|| verdict.is_ignore())
        });
        verdict.unwrap_or(false)
    }
}
