//! Keeps a changeset within the folder that was audited, whatever symlinks lead out of it.

use std::collections::BTreeMap;

use canonry_engine::fix::{Changeset, Revision};
use canonry_syntax::text::RelPath;

use super::transaction::LeftAlone;
use crate::host::write::Root;

/// The revisions under their real names, in groups that are written whole or not at all, and
/// the files of the groups that would reach outside `folder`.
pub fn confine(
    changeset: &Changeset,
    root: &Root,
    folder: &RelPath,
) -> (Vec<Vec<Revision>>, Vec<LeftAlone>) {
    let mut names: BTreeMap<RelPath, RelPath> =
        changeset.revisions().map(|file| (file.path.clone(), file.path.clone())).collect();
    let mut real_name = |file: &Revision| {
        let real = root.real_name(&file.path)?;
        anyhow::ensure!(real.is_within(folder), "it lies outside the audited folder");
        let owner = names.entry(real.clone()).or_insert_with(|| file.path.clone());
        // A symlink and its target are one file, which is fixed under one name.
        Ok((*owner == file.path).then_some(real))
    };
    let (mut groups, mut left) = (Vec::new(), Vec::new());
    for group in changeset.groups() {
        let renamed = group.iter().map(|&file| match real_name(file) {
            Ok(real) => Ok(real.map(|path| Revision { path, ..file.clone() })),
            Err(error) => Err(LeftAlone::new(&file.path, &error)),
        });
        match renamed.filter_map(Result::transpose).collect::<Result<Vec<_>, _>>() {
            Ok(files) if files.is_empty() => {}
            Ok(files) => groups.push(files),
            Err(cause) => left.extend(cause.with_group(group.iter().map(|file| &file.path))),
        }
    }
    (groups, left)
}
