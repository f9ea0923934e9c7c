//! One writer at a time below a root, and no temporary file left once the next one has started.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, Write};

use anyhow::{Context, Result, bail, ensure};
use canonry_syntax::text::RelPath;

use super::Root;
use super::root::temporary_beside;

/// Holds a file that lists what is being written. The system lets go of it when the process dies.
pub struct Lock {
    file: File,
}

impl Lock {
    /// Also removes the temporary files of a holder that was killed.
    pub fn take(root: &Root, path: &RelPath) -> Result<Self> {
        ensure!(root.real_name(path)? == *path, "it is behind a symlink");
        fs::create_dir_all(root.locate(path.folder())?)?;
        let mut options = File::options();
        let mut file =
            options.read(true).write(true).create(true).truncate(false).open(root.locate(path)?)?;
        // Some network file systems have no locks, which is no reason to refuse all work there.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another run of canonry is writing here");
        }
        let mut unfinished = Vec::new();
        file.read_to_end(&mut unfinished)?;
        for path in String::from_utf8_lossy(&unfinished).split_terminator('\0') {
            if let Some(target) = root.locate(path).ok().filter(|target| target != root.folder()) {
                _ = fs::remove_file(temporary_beside(&target));
            }
        }
        Ok(Self { file })
    }

    /// Notes the files that are about to be staged.
    pub fn announce<'a>(&mut self, paths: impl Iterator<Item = &'a RelPath>) -> Result<()> {
        let list: String = paths.flat_map(|path| [path.as_str(), "\0"]).collect();
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all(list.as_bytes()).context("cannot note the files to be written")
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.file.set_len(0);
        // Closing is not enough while a process that is just being started shares the file.
        _ = self.file.unlock();
    }
}
