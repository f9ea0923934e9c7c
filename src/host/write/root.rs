//! A folder that writes cannot leave, and in which a file is replaced whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use canonry_project::{ReadError, Text};
use canonry_syntax::text::{RelPath, fold_case, nfc};

use super::super::disk::read_bytes;
use super::attributes;
use super::digest::digest;

pub struct Root {
    real: PathBuf,
}

/// New content that waits beside its target. Dropping it leaves nothing behind.
pub struct Staged {
    temporary: PathBuf,
    target: PathBuf,
}

impl Root {
    pub fn open(folder: &Path) -> Result<Self> {
        let real = fs::canonicalize(folder).with_context(|| folder.display().to_string())?;
        Ok(Self { real })
    }

    /// A folder within this one, as a root of its own.
    pub fn narrowed(&self, folder: &RelPath) -> Result<Self> {
        Ok(Self { real: self.locate(folder).with_context(|| folder.to_string())? })
    }

    pub fn folder(&self) -> &Path {
        &self.real
    }

    /// The name of `path` once every symlink in it is followed. It need not exist.
    pub fn real_name(&self, path: &RelPath) -> Result<RelPath> {
        let real = self.locate(path)?;
        let names: Option<Vec<&str>> =
            real.strip_prefix(&self.real)?.iter().map(|name| name.to_str()).collect();
        Ok(RelPath::new(names.context("it leads to a name that is not UTF-8")?.join("/")))
    }

    /// Every access goes through here, so no path or symlink reaches past the root or into `.git`.
    pub(super) fn locate(&self, path: &str) -> Result<PathBuf> {
        let plain = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(plain, "it lies outside the audited folder");
        let written = self.real.join(path);
        let existing = written.ancestors().find(|above| above.symlink_metadata().is_ok());
        let existing = existing.context("the audited folder is gone")?;
        let mut real = fs::canonicalize(existing).context("a symlink on the way leads nowhere")?;
        real.extend(written.strip_prefix(existing)?);
        let Ok(within) = real.strip_prefix(&self.real) else {
            bail!("a symlink leads it outside the audited folder");
        };
        let in_git = within.iter().any(|name| name.eq_ignore_ascii_case(".git"));
        ensure!(!in_git, "it is one of git's own files");
        Ok(real)
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &RelPath) -> Result<Option<String>> {
        match read_bytes(&self.locate(path)?) {
            Ok(bytes) => Ok(Some(Text::decode(bytes).exact()?)),
            Err(ReadError::Missing) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn exists(&self, path: &RelPath) -> bool {
        self.metadata(path).is_some()
    }

    /// A rename would replace such a file all the same, so this has to be asked.
    pub fn ensure_replaceable(&self, path: &RelPath) -> Result<()> {
        let is_read_only = self.metadata(path).is_some_and(|found| found.permissions().readonly());
        ensure!(!is_read_only, "it is read-only");
        ensure!(
            !attributes::has_hard_links(&self.locate(path)?),
            "it has other hard links, which would keep the old text"
        );
        Ok(())
    }

    fn metadata(&self, path: &RelPath) -> Option<Metadata> {
        self.locate(path).ok()?.metadata().ok()
    }

    /// Where the file is, if there is one.
    fn existing(&self, path: &RelPath) -> Option<PathBuf> {
        self.locate(path).ok().filter(|found| found.exists())
    }

    /// Writes `content` beside `path`, with the attributes of the file `like`, if there is one.
    pub fn stage(&self, path: &RelPath, content: &[u8], like: &RelPath) -> Result<Staged> {
        let target = self.locate(path)?;
        let temporary = temporary_beside(&target);
        _ = fs::remove_file(&temporary);
        let file = create(&temporary)?;
        let staged = Staged { temporary, target };
        if let Some(original) = self.existing(like) {
            attributes::copy_extended(&original, &file)?;
            attributes::copy_mode(&original, &file)?;
        }
        fill(file, content)?;
        Ok(staged)
    }

    /// Writes a file that nothing reads until it is whole. It must not exist yet.
    pub fn create(&self, path: &RelPath, text: &str, like: Option<&RelPath>) -> Result<()> {
        let file = create(&self.locate(path)?)?;
        if let Some(original) = like.and_then(|like| self.existing(like)) {
            // If this fails, so does staging, which then names the file and leaves it alone.
            _ = attributes::copy_extended(&original, &file);
            attributes::copy_mode(&original, &file)?;
        }
        fill(file, text.as_bytes())
    }

    /// Makes a folder that only its owner may enter.
    pub fn create_private_folder(&self, folder: &RelPath) -> Result<()> {
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        Ok(builder.create(self.locate(folder)?)?)
    }

    pub fn rename(&self, from: &RelPath, to: &RelPath) -> Result<()> {
        Ok(fs::rename(self.locate(from)?, self.locate(to)?)?)
    }

    /// The place of `path` itself, be it a symlink.
    fn entry(&self, path: &RelPath) -> Result<PathBuf> {
        let is_plain =
            matches!(Path::new(path.name()).components().next(), Some(Component::Normal(_)));
        ensure!(
            is_plain && !path.name().eq_ignore_ascii_case(".git"),
            "it is no file of the project"
        );
        Ok(self.locate(path.folder())?.join(path.name()))
    }

    /// Whether `path` is there. A disk that ignores letter case would also answer for `other`.
    fn holds(&self, path: &RelPath, other: &RelPath) -> bool {
        let Ok(place) = self.entry(path) else { return false };
        if fold_case(path) != fold_case(other) {
            return place.symlink_metadata().is_ok();
        }
        let mut siblings = place.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        // HFS+ decomposes the accents of every name.
        siblings.any(|entry| nfc(&entry.file_name().to_string_lossy()) == nfc(path.name()))
    }

    pub fn has_moved(&self, from: &RelPath, to: &RelPath) -> bool {
        self.holds(to, from) && !self.holds(from, to)
    }

    pub fn ensure_movable(&self, from: &RelPath, to: &RelPath) -> Result<()> {
        self.entry(to)?;
        ensure!(self.holds(from, to), "it is gone");
        ensure!(!self.holds(to, from), "{to} exists, and is never overwritten");
        Ok(())
    }

    /// Moves a file or folder of the user's, making the folders that it needs.
    pub fn relocate(&self, from: &RelPath, to: &RelPath) -> Result<()> {
        self.ensure_movable(from, to)?;
        fs::create_dir_all(self.locate(to.folder())?)?;
        Ok(fs::rename(self.entry(from)?, self.entry(to)?)?)
    }

    pub fn remove(&self, path: &RelPath) -> Result<()> {
        Ok(fs::remove_file(self.locate(path)?)?)
    }

    /// Leaves a folder that holds anything.
    pub fn remove_if_empty(&self, folder: &RelPath) {
        _ = self.locate(folder).map(fs::remove_dir);
    }

    /// Removes a folder of Canonry's own making. A symlink in its place is not followed.
    pub fn discard(&self, folder: &RelPath) {
        _ = self.locate(folder.folder()).map(|above| fs::remove_dir_all(above.join(folder.name())));
    }

    /// Every folder called `name`, git-ignored or not, outside hidden and symlinked folders; sorted.
    pub fn folders_named(&self, name: &str) -> Vec<RelPath> {
        let (mut found, mut pending) = (Vec::new(), vec![RelPath::root()]);
        while let Some(folder) = pending.pop() {
            for below in self.subfolders(&folder) {
                if below.name() == name {
                    found.push(below);
                } else if !below.name().starts_with('.') && below.name() != "node_modules" {
                    pending.push(below);
                }
            }
        }
        found.sort();
        found
    }

    /// In no order, and without symlinks.
    pub fn subfolders(&self, folder: &RelPath) -> Vec<RelPath> {
        let entries = fs::read_dir(self.real.join(folder.as_str())).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .filter_map(|entry| Some(folder.join(entry.file_name().to_str()?)))
            .collect()
    }
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        Ok(fs::rename(&self.temporary, &self.target)?)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.temporary);
    }
}

/// The same name on every run, so that a run can clear up after one that was killed. It is made
/// from a hash since the target's own name may already be as long as a name can be.
pub(super) fn temporary_beside(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    target.with_file_name(format!(".canonry-{}.tmp", &digest(&name)[..16]))
}

/// Fails if anything is at `path`, a symlink too.
fn create(path: &Path) -> Result<File> {
    match (File::create_new(path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            Ok(File::create_new(path)?)
        }
        (opened, _) => Ok(opened?),
    }
}

fn fill(mut file: File, content: &[u8]) -> Result<()> {
    file.write_all(content)?;
    match file.sync_data() {
        // macOS asks the drive itself to flush, which a network share cannot do.
        Err(error) if attributes::is_unsupported(&error) => Ok(()),
        synced => Ok(synced?),
    }
}
