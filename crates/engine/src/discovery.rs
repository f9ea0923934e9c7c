//! From files and a config to a project: its tree, its sites and its vaults.

use anyhow::Result;
use canonry_project::{Files, Project, Tree, Vaults, Workdir};
use canonry_syntax::text::glob_set;

use crate::Request;
use crate::config::Config;

/// The `paths` of `request` are sorted.
pub fn discover(
    files: Files,
    workdir: Workdir,
    config: &Config,
    request: &Request,
) -> Result<Project> {
    let excluded = glob_set(&config.exclude)?;
    let tree = Tree::walk(files.naming(if request.is_hook { &[] } else { &request.paths }));
    let vaults = find_vaults(&tree, config, request)?;
    Project::discover(tree, workdir, excluded, &config.content.links, vaults, request.today)
}

/// Every audit reads a vault's notes as Obsidian does, so they are found before any is planned.
fn find_vaults(tree: &Tree, config: &Config, request: &Request) -> Result<Vaults> {
    let found = canonry_world::find_vaults(tree, &config.world, &request.options.world);
    Ok(match request.only {
        None => Vaults::new(found?, false),
        Some(only) if only.name == canonry_world::KIND.name => Vaults::new(found?, true),
        // A fault in the world's settings need not stop another audit.
        Some(_) => Vaults::new(found.unwrap_or_default(), false),
    })
}
