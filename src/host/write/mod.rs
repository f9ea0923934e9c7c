//! Every write to the disk. A reader finds a file as it was or as it is to be, never in between.

mod attributes;
mod digest;
mod index;
mod lock;
mod root;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use canonry_project::file_names::is_windows_device;
use canonry_syntax::text::RelPath;

pub use digest::digest;
pub use lock::Lock;
pub use root::Root;

/// Writes a file that the command line names, wherever that is.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    let name = path.file_name().and_then(|name| name.to_str());
    // A device, a pipe, a hard link or a symlink such as `/dev/stdout` is written to, not replaced.
    let is_special = path.symlink_metadata().is_ok_and(|found| !found.is_file())
        || attributes::has_hard_links(path)
        || cfg!(windows) && name.is_some_and(is_windows_device);
    let written = match (path.parent(), name) {
        (Some(folder), Some(name)) if !is_special => replace(folder, &RelPath::new(name), bytes),
        _ => fs::write(path, bytes).map_err(Into::into),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a report, making its folder if need be. No symlink leads it out of `root`; only an
/// absolute `path`, which the user has named, may lie elsewhere.
pub fn export(root: &Path, path: &RelPath, text: &str) -> Result<()> {
    let failed = || format!("cannot write {path}");
    if Path::new(path.as_str()).is_absolute() {
        fs::create_dir_all(path.folder()).with_context(failed)?;
        return write_output(Path::new(path.as_str()), text.as_bytes());
    }
    replace(root, path, text.as_bytes()).with_context(failed)
}

fn replace(folder: &Path, path: &RelPath, bytes: &[u8]) -> Result<()> {
    let root = Root::open(folder)?;
    root.ensure_replaceable(path)?;
    root.stage(path, bytes, path)?.commit()
}
