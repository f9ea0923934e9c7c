//! What a file has beside its bytes, and a copy that replaces it must have too.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;

/// Whether the file has other names, which a rename over this one would leave with the old text.
#[cfg(unix)]
pub fn has_hard_links(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.nlink() > 1)
}

#[cfg(not(unix))]
pub fn has_hard_links(_: &Path) -> bool {
    false
}

/// Gives `file` the owner and mode of `original`.
pub fn copy_mode(original: &Path, file: &File) -> Result<()> {
    let like = fs::metadata(original)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away; for anyone else the group is what can be kept.
        _ = fchown(file, Some(like.uid()), Some(like.gid()))
            .or_else(|_| fchown(file, None, Some(like.gid())));
    }
    Ok(file.set_permissions(like.permissions())?)
}

/// Gives `file` the extended attributes of `original`, among which is Linux's access control list.
#[cfg(unix)]
pub fn copy_extended(original: &Path, file: &File) -> Result<()> {
    use anyhow::Context;
    use xattr::FileExt;

    /// The system sets these for each file, from its content or from the program that made it.
    const SYSTEMS_OWN: [&str; 4] =
        ["security.evm", "security.ima", "com.apple.provenance", "com.apple.macl"];
    const ACCESS_LIST: &str = "system.posix_acl_access";

    let mut names: Vec<_> = match xattr::list(original) {
        Ok(names) => names.collect(),
        Err(error) if is_unsupported(&error) => return Ok(()),
        Err(error) => return Err(error).context("its extended attributes cannot be read"),
    };
    names.retain(|name| !SYSTEMS_OWN.iter().any(|own| name == own));
    if !names.iter().any(|name| name == ACCESS_LIST) {
        // A new file may have inherited one from its folder.
        _ = file.remove_xattr(ACCESS_LIST);
    }
    for name in names {
        let lost = || format!("its extended attribute {} cannot be kept", name.display());
        if let Some(value) = xattr::get(original, &name).with_context(lost)?
            && file.get_xattr(&name).with_context(lost)?.as_ref() != Some(&value)
        {
            file.set_xattr(&name, &value).with_context(lost)?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn copy_extended(_: &Path, _: &File) -> Result<()> {
    Ok(())
}

/// Whether the file system lacks what was asked of it.
pub fn is_unsupported(error: &std::io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOTSUP) {
        return true;
    }
    error.kind() == std::io::ErrorKind::Unsupported
}
