//! Which symlinked folders are entered.
//!
//! Most need not be: their files are audited under their real names. But a site or a vault knows a
//! file by the name that it has there, and a file in a hidden folder has no other.

use canonry_syntax::text::{RelPath, is_closed_folder};

use crate::sites::Sites;
use crate::system::RealPlace;
use crate::walk::reaches;
use crate::{Tree, Vaults};

/// Sorted.
pub fn worth_entering(tree: &Tree, sites: &Sites, vaults: &Vaults) -> Vec<RelPath> {
    let mut sources: Vec<RelPath> =
        sites.all().iter().flat_map(|site| site.sources.clone()).collect();
    sources.sort_unstable();
    let mut wanted = Vec::new();
    for link in tree.symlinks().iter().filter(|link| link.is_folder) {
        let (path, RealPlace::Inside(real)) = (&link.path, &link.real) else { continue };
        if path.is_within(real) || tree.is_behind_symlink(path) {
            continue;
        }
        let is_source = sites.holds(path) || reaches(&sources, path);
        // Obsidian passes over a symlink that stays within the vault.
        let adds_notes = vaults.of(path).is_some_and(|vault| !real.is_within(vault.own_root()));
        let is_only_name = real.segments().any(is_closed_folder)
            && !real.segments().any(|name| name == "node_modules")
            && !tree.is_git_ignored(real);
        if is_source || adds_notes || is_only_name {
            wanted.push(path.clone());
        }
    }
    wanted
}
