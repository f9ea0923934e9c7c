//! The one walk of a project, by the rules of `.gitignore`, with or without git.

use std::path::Path;
use std::sync::mpsc;

use canonry_project::Walk;
use canonry_syntax::text::{RelPath, is_closed_folder};
use ignore::{WalkBuilder, WalkState};

enum WalkEntry {
    File(RelPath),
    Folder(RelPath),
    Problem(String),
}

pub fn walk(root: &Path) -> Walk {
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
                    Err(error) => WalkEntry::Problem(error.to_string()),
                };
                let closed =
                    matches!(&found, WalkEntry::Folder(folder) if is_closed_folder(folder.name()));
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
            WalkEntry::File(path) => walk.files.push(path),
            WalkEntry::Folder(path) => walk.folders.push(path),
            WalkEntry::Problem(problem) => walk.problems.push(problem),
        }
    }
    walk
}

fn classify(root: &Path, entry: &ignore::DirEntry) -> WalkEntry {
    let below = entry.path().strip_prefix(root).unwrap_or(entry.path());
    let Some(name) = below.to_str() else {
        return WalkEntry::Problem(format!("{}: the name is not UTF-8", below.display()));
    };
    let path =
        if cfg!(windows) { RelPath::new(name.replace('\\', "/")) } else { RelPath::new(name) };
    let is_folder = entry
        .file_type()
        .is_some_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
    if is_folder { WalkEntry::Folder(path) } else { WalkEntry::File(path) }
}
