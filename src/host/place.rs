//! Paths outside any project: finding the root, and reading what the command line names.

use std::path::{Path, PathBuf};
use std::{fs, io};

use canonry_engine::config::{self, Config};
use canonry_project::{ReadError, Text, Workdir};

use super::disk::read_bytes;

/// The first list to have a match decides. The second is for workspaces that are kept without git.
const ROOT_MARKS: [&[&str]; 2] =
    [&["canonry.toml", ".git", "design/gdd", "Worlds"], &[".unikit/gamedesign", ".obsidian"]];

pub fn project_root(start: &Path) -> PathBuf {
    marked_root(start).unwrap_or_else(|| start.to_owned())
}

/// The nearest folder at or above `start` that looks like a project.
pub fn marked_root(start: &Path) -> Option<PathBuf> {
    let marked = |marks: &&[&str]| {
        start.ancestors().find(|folder| marks.iter().any(|mark| holds(folder, mark)))
    };
    ROOT_MARKS.iter().find_map(marked).map(Path::to_owned)
}

/// The nearest folder at or above `start` that has a config of its own.
pub fn configured_root(start: &Path) -> Option<&Path> {
    start.ancestors().find(|folder| holds(folder, config::FILE_NAME))
}

/// In that exact spelling, also where the file system ignores letter case.
fn holds(folder: &Path, mark: &str) -> bool {
    let path = folder.join(mark);
    let siblings = || {
        path.parent().and_then(|parent| fs::read_dir(parent).ok()).into_iter().flatten().flatten()
    };
    path.exists() && siblings().any(|entry| Some(&*entry.file_name()) == path.file_name())
}

/// Absolute, with no symlink in it. An error if it does not exist.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    // On Windows the standard library adds `\\?\`, which git, editors and readers do not expect.
    let real = dunce::canonicalize(path)?;
    // That leaves it before a network share.
    let share = real.to_str().and_then(|real| real.strip_prefix(r"\\?\UNC\"));
    Ok(share.map(|share| PathBuf::from(format!(r"\\{share}"))).unwrap_or(real))
}

/// `path`, which need not exist, with the symlinks resolved in the folders that do.
pub fn with_real_folders(path: &Path) -> Option<PathBuf> {
    let mut folders = path.ancestors().skip(1);
    folders.find_map(|folder| Some(real_path(folder).ok()?.join(path.strip_prefix(folder).ok()?)))
}

/// A CI service places a finding by its path from the checkout, whichever folder the job ran in.
pub fn checkout(workdir: &Workdir) -> Workdir {
    // Where GitHub and GitLab say that it is.
    for folder in ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].into_iter().filter_map(std::env::var_os) {
        if !folder.is_empty() && workdir.root().starts_with(&folder) {
            return Workdir::new(workdir.root(), Path::new(&folder));
        }
    }
    workdir.clone()
}

pub fn read_text(path: &Path) -> Result<String, ReadError> {
    Text::decode(read_bytes(path)?).exact()
}

/// The defaults, where the project has no config.
pub fn project_config(root: &Path) -> anyhow::Result<Config> {
    match read_text(&root.join(config::FILE_NAME)) {
        Err(ReadError::Missing) => Ok(Config::default()),
        text => Config::parse(&text?),
    }
}
