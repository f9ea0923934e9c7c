//! What a project needs of the world outside. The program supplies the disk and the `git` command;
//! an editor's plugin could supply its own.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use canonry_syntax::text::{RelPath, printable};
use jiff::civil::Date;

use crate::file_text::{ReadError, Text};

/// The files below one root. Paths are from that root; an absolute one is taken as it is.
pub trait System: Send + Sync {
    fn root(&self) -> &Path;

    /// A regular file of at most [`MAX_TEXT_BYTES`](crate::MAX_TEXT_BYTES). A path from the root
    /// must not leave it by a symlink, or a stranger's repository could have any file quoted in a report.
    fn read(&self, path: &str) -> Result<Vec<u8>, ReadError>;

    /// Follows symlinks. `None` if nothing is there.
    fn metadata(&self, path: &str) -> Option<Metadata>;

    fn is_symlink(&self, path: &str) -> bool;

    /// Where `path` leads once every symlink is followed. `None` if nothing is there.
    fn real_place(&self, path: &str) -> Option<RealPlace>;

    /// All that a folder holds, in any order.
    fn read_folder(&self, folder: &RelPath) -> io::Result<Vec<Child>>;

    /// The error says whether the program or the repository is what is missing.
    fn git(&self) -> Result<Box<dyn Git>>;

    /// Without git or a repository, nothing is tracked.
    fn git_index(&self) -> GitIndex {
        self.git().and_then(|git| git.index()).unwrap_or_default()
    }

    /// Where to look for Hunspell dictionaries, the user's own folders first.
    fn dictionary_folders(&self) -> Vec<PathBuf>;
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub path: RelPath,
    pub is_folder: bool,
}

#[derive(Clone, Copy)]
pub struct Metadata {
    pub is_folder: bool,
    pub size: u64,
    pub modified: Option<SystemTime>,
}

/// An entry of a folder, as it is before any symlink is followed.
pub struct Child {
    pub name: OsString,
    pub kind: ChildKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChildKind {
    File,
    Folder,
    Symlink,
}

#[derive(Clone, PartialEq, Eq)]
pub enum RealPlace {
    Inside(RelPath),
    /// A folder that holds the project.
    Above,
    Outside,
}

#[derive(Default)]
pub struct GitIndex {
    pub files: Vec<RelPath>,
    /// Those for which git does not look at the work tree, as in a sparse checkout.
    pub skipped: Vec<RelPath>,
}

/// Questions about the repository. Paths are from the project root, which may lie below the work
/// tree's, and lists of them are sorted.
pub trait Git: Send + Sync {
    /// The commit that `revision` names, if it names one.
    fn commit(&self, revision: &str) -> Option<String>;

    /// Where `commit` and `HEAD` parted; `None` if the history at hand does not reach that far.
    fn merge_base(&self, commit: &str) -> Option<String>;

    fn is_shallow(&self) -> bool;

    /// The commit that `--since revision` compares with: where the branch left that revision.
    fn fork_point(&self, revision: &str) -> Result<String> {
        let hint = || {
            if self.is_shallow() { "; this clone is shallow, so fetch more history" } else { "" }
        };
        let shown = printable(revision);
        let Some(commit) = self.commit(revision) else {
            bail!("--since: git knows no revision `{shown}`{}", hint())
        };
        let Some(base) = self.merge_base(&commit) else {
            bail!("--since: `{shown}` and HEAD have no common ancestor{}", hint())
        };
        Ok(base)
    }

    /// The files of `commit` below `folder`.
    fn files_at(&self, commit: &str, folder: &RelPath) -> Result<Vec<RelPath>>;

    /// The files below `folder` that had some text when a commit deleted or renamed them.
    fn removed(&self, folder: &RelPath) -> Result<Vec<RelPath>>;

    /// The old and the new name of each file that the index or one of the last `commits`
    /// renames, the latest first.
    fn renames(&self, commits: usize) -> Result<Vec<(RelPath, RelPath)>>;

    fn index(&self) -> Result<GitIndex>;

    /// The files of the index below `folder`.
    fn tracked(&self, folder: &RelPath) -> Result<Vec<RelPath>>;

    /// The files below `folder` that git neither tracks nor ignores.
    fn untracked(&self, folder: &RelPath) -> Result<Vec<RelPath>>;

    /// The tracked files below `folder` in which the work tree differs from `commit`. Deleted files
    /// are among them, and a renamed file has both its names.
    fn changed_since(&self, commit: &str, folder: &RelPath) -> Result<Vec<RelPath>>;

    /// At least the files at or below `places` in which the work tree differs from `HEAD`.
    fn modified_within(&self, places: &[RelPath]) -> Result<Vec<RelPath>>;

    /// Each of `paths` as `commit` has it, or `None` where it has no such file.
    fn read_at(&self, commit: &str, paths: &[RelPath]) -> Result<Vec<Option<Text>>>;

    /// The files that the index has otherwise than they were committed before `day`; `None` if no
    /// commit is that old.
    fn staged_since_day(&self, day: Date) -> Result<Option<Vec<RelPath>>>;
}
