//! A project's files as the operating system has them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use canonry_project::{Entry, Git, MAX_TEXT_BYTES, Metadata, ReadError, System, Walk};
use canonry_syntax::text::RelPath;

use super::{GitCommand, walk};

const SYSTEM_DICTIONARIES: &[&str] = &[
    "/usr/share/hunspell",
    "/usr/local/share/hunspell",
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
    "/Library/Spelling",
];

pub struct Disk {
    root: PathBuf,
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    fn entry(&self, folder: &RelPath, found: &fs::DirEntry) -> Option<Entry> {
        let path = folder.join(found.file_name().to_str()?);
        let kind = found.file_type().ok()?;
        let is_folder =
            if kind.is_symlink() { self.metadata(&path)?.is_folder } else { kind.is_dir() };
        Some(Entry { path, is_folder })
    }
}

impl System for Disk {
    fn root(&self) -> &Path {
        &self.root
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        read_bytes(&self.root.join(path))
    }

    fn metadata(&self, path: &str) -> Option<Metadata> {
        let found = fs::metadata(self.root.join(path)).ok()?;
        Some(Metadata { is_folder: found.is_dir(), size: found.len() })
    }

    fn is_symlink(&self, path: &str) -> bool {
        self.root.join(path).is_symlink()
    }

    fn list(&self, folder: &RelPath) -> Vec<Entry> {
        let Ok(listing) = fs::read_dir(self.root.join(folder.as_str())) else { return Vec::new() };
        listing.flatten().filter_map(|found| self.entry(folder, &found)).collect()
    }

    fn walk(&self) -> Walk {
        walk::walk(&self.root)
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
    let mut options = fs::File::options();
    // Opening a named pipe would otherwise wait for ever.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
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
