//! A project's files as the operating system has them.

use std::fs;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{OnceLock, PoisonError, RwLock};

use anyhow::Result;
use canonry_project::{
    Child, ChildKind, Git, MAX_TEXT_BYTES, Metadata, ReadError, RealPlace, System,
};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::GitCommand;

const SYSTEM_DICTIONARIES: &[&str] = &[
    "/usr/share/hunspell",
    "/usr/local/share/hunspell",
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
    "/Library/Spelling",
];

pub struct Disk {
    root: PathBuf,
    real_root: OnceLock<PathBuf>,
    /// The folders that are known to be reached without a symlink.
    plain_folders: RwLock<FxHashSet<Box<str>>>,
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), real_root: OnceLock::new(), plain_folders: RwLock::default() }
    }

    /// Whether the way from the root to `folder` has no symlink and no `..`. Asking for the real path
    /// of each file would cost more than reading it.
    #[cfg_attr(not(unix), allow(dead_code))]
    fn is_plain(&self, folder: &str) -> bool {
        let is_known = || self.plain_folders.read().is_ok_and(|known| known.contains(folder));
        if folder.is_empty() || is_known() {
            return true;
        }
        let (above, name) = folder.rsplit_once('/').unwrap_or(("", folder));
        let is_folder = || fs::symlink_metadata(self.root.join(folder)).is_ok_and(|it| it.is_dir());
        let is_plain = name != ".." && self.is_plain(above) && is_folder();
        if is_plain {
            let mut known = self.plain_folders.write().unwrap_or_else(PoisonError::into_inner);
            known.insert(folder.into());
        }
        is_plain
    }
}

impl System for Disk {
    fn root(&self) -> &Path {
        &self.root
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        let full = self.root.join(path);
        if Path::new(path).is_absolute() {
            return read_bytes(&full);
        }
        #[cfg(unix)]
        if self.is_plain(path.rsplit_once('/').map_or("", |(folder, _)| folder))
            && let read @ (Ok(_) | Err(ReadError::Missing)) = read_with(&full, libc::O_NOFOLLOW)
        {
            return read;
        }
        match self.real_place(path) {
            Some(RealPlace::Outside | RealPlace::Above) => Err(ReadError::Outside),
            Some(RealPlace::Inside(_)) | None => read_bytes(&full),
        }
    }

    fn metadata(&self, path: &str) -> Option<Metadata> {
        let found = fs::metadata(self.root.join(path)).ok()?;
        let modified = found.modified().ok();
        Some(Metadata { is_folder: found.is_dir(), size: found.len(), modified })
    }

    fn is_symlink(&self, path: &str) -> bool {
        self.root.join(path).is_symlink()
    }

    fn real_place(&self, path: &str) -> Option<RealPlace> {
        let real_root = || fs::canonicalize(&self.root).unwrap_or_else(|_| self.root.clone());
        let root = self.real_root.get_or_init(real_root);
        let real = fs::canonicalize(self.root.join(path)).ok()?;
        Some(match real.strip_prefix(root) {
            Ok(below) => RealPlace::Inside(RelPath::new(
                below.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
            )),
            Err(_) if root.starts_with(&real) => RealPlace::Above,
            Err(_) => RealPlace::Outside,
        })
    }

    fn read_folder(&self, folder: &RelPath) -> io::Result<Vec<Child>> {
        let mut children = Vec::new();
        for entry in fs::read_dir(self.root.join(folder.as_str()))? {
            let entry = entry?;
            let kind = match entry.file_type() {
                Ok(kind) if kind.is_dir() => ChildKind::Folder,
                Ok(kind) if kind.is_symlink() => ChildKind::Symlink,
                _ => ChildKind::File,
            };
            children.push(Child { name: entry.file_name(), kind });
        }
        Ok(children)
    }

    fn git(&self) -> Result<Box<dyn Git>> {
        Ok(Box::new(GitCommand::open(&self.root)?))
    }

    fn dictionary_folders(&self) -> Vec<PathBuf> {
        let search_path = std::env::var_os("DICPATH").unwrap_or_default();
        let named = std::env::split_paths(&search_path).filter(|it| !it.as_os_str().is_empty());
        named.chain(SYSTEM_DICTIONARIES.iter().map(PathBuf::from)).collect()
    }
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_with(path, 0)
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn read_with(path: &Path, unix_flags: i32) -> Result<Vec<u8>, ReadError> {
    let mut options = fs::File::options();
    // Opening a named pipe would otherwise wait for ever.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK | unix_flags);
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(ReadError::NotAFile);
    }
    if metadata.len() > MAX_TEXT_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    file.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}
