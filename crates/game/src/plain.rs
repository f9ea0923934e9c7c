//! Ordinary design documents, which the config names. They have no index and no registry.

use canonry_project::Project;
use canonry_syntax::text::glob_set;

use crate::{Blueprint, DocumentKind, Layout};

pub fn blueprint(project: &Project, globs: &[String]) -> anyhow::Result<Blueprint> {
    let named = glob_set(globs)?;
    let walked = project.tree.files().iter().filter(|path| named.is_match(path.as_str()));
    // A file that is named outright is read even where the walk does not go.
    let outright = globs.iter().filter_map(|glob| project.tree.file(glob));
    let mut paths: Vec<_> = walked.cloned().chain(outright).collect();
    paths.retain(|path| path.is_markdown() && !project.is_excluded(path));
    paths.sort_unstable();
    paths.dedup();
    let documents = paths.into_iter().map(|path| (path, DocumentKind::General)).collect();
    Ok(Blueprint { documents, ..Blueprint::empty(Layout::Plain) })
}
