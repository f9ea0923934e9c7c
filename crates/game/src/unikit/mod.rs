//! The version 2 workspace of unikit-ai: a registry of facts, `GD-IDS.yaml`, and a document for
//! each of its systems, flows and content types. Ids and section letters carry the structure.

pub mod axis;
mod blueprint;
pub mod ids;
pub mod layout;
pub mod mentions;
pub mod page;
pub mod registry;
pub mod workspace;

use anyhow::{Context, Result};
use canonry_project::Project;
use canonry_syntax::text::RelPath;

use axis::{Axis, GAME_FILE, REGISTRY_FILE, USUAL_ROOT};
pub use blueprint::blueprint;

/// `root` is the folder that the config names, if it names one.
pub fn find_registry(project: &Project, root: Option<&str>) -> Result<Option<RelPath>> {
    let in_folder = |folder: &RelPath| project.tree.file(&folder.join(REGISTRY_FILE));
    let here = &project.workdir.folder;
    if let Some(root) = root {
        let root =
            RelPath::root().resolve(root).context("`[design] root` lies outside the project")?;
        return Ok(in_folder(here).or_else(|| in_folder(&root)));
    }
    let mut above = here.ancestors().map(RelPath::new);
    Ok(above.find_map(|folder| in_folder(&folder).or_else(|| in_folder(&folder.join(USUAL_ROOT)))))
}

/// The workspace is read even where git ignores it, so this asks the disk and not the walk.
pub fn files_on_disk(project: &Project, root: &RelPath) -> Vec<RelPath> {
    let folders = Axis::ALL.iter().map(|axis| root.join(axis.template().folder));
    let documents = folders.flat_map(|folder| project.tree.all_files_under(&folder));
    documents.chain(project.tree.file(&root.join(GAME_FILE))).collect()
}
