//! Why some moves cannot be made.

use anyhow::{Result, bail, ensure};
use canonry_project::file_names::is_valid_on_windows;
use canonry_project::{Move, Moves, Project, RealPlace, STORES};
use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashSet;

pub fn on_disk(project: &Project, moves: &[Move]) -> Result<()> {
    let tree = &project.tree;
    let submodules = tree.submodules();
    let sources: FxHashSet<&str> = moves.iter().map(|it| it.from.as_str()).collect();
    let mut taken = FxHashSet::default();
    for Move { from, to } in moves {
        let [old, new] = [from, to].map(|path| project.display(path));
        ensure!(!from.is_root(), "the project's root cannot be moved");
        ensure!(tree.find(from).is_some(), "{old}: no such file or folder");
        ensure!(tree.find(to).is_none(), "{new} exists, and is never overwritten");
        ensure!(taken.insert(fold_case(to)), "two files would both be moved to {new}");
        ensure!(!to.is_within(from), "{old} cannot be moved into itself");
        let is_valid = !cfg!(windows) || to.segments().all(is_valid_on_windows);
        ensure!(is_valid, "Windows does not allow the name {new}");
        other_cases(project, from, to)?;
        for path in [from, to] {
            let shown = project.display(path);
            ensure!(!path.segments().any(is_gits_own), "{shown} is git's own");
            if let Some(store) = path.segments().find(|name| STORES.contains(&&*fold_case(name))) {
                bail!("{shown} lies in {store}, which is no place for a project's files");
            }
            let touches = |module: &RelPath| path.is_within(module) || module.is_within(path);
            ensure!(!submodules.iter().any(touches), "{shown} is or holds a part of a submodule");
            for folder in path.ancestors().skip(1).map(RelPath::new) {
                let above = project.display(&folder);
                ensure!(
                    !sources.contains(folder.as_str()),
                    "{shown} lies in {above}, which moves too"
                );
                ensure!(tree.file(&folder).is_none(), "{above} is a file, and no folder");
                ensure!(folder.is_root() || !tree.is_symlink(&folder), "{above} is a symlink");
            }
        }
        ensure!(!tree.is_absent(from), "this sparse checkout lacks some of {old}");
    }
    symlinks(project, &Moves::new(moves.to_vec()))
}

/// Git refuses every name by which Windows could reach its folder, on all systems.
fn is_gits_own(name: &str) -> bool {
    let name = name.trim_end_matches(['.', ' ']);
    name.eq_ignore_ascii_case(".git") || name.eq_ignore_ascii_case("git~1")
}

/// A disk that ignores letter case would take a new name for one that is there, and links that
/// spell the new one would be dead on any other disk.
fn other_cases(project: &Project, from: &RelPath, to: &RelPath) -> Result<()> {
    let tree = &project.tree;
    let changes_case = fold_case(from) == fold_case(to);
    for path in to.ancestors().skip(usize::from(changes_case)).map(RelPath::new) {
        if tree.find(&path).is_none()
            && let Some(existing) = tree.files_view().spelling(&path)
        {
            let [typed, existing] = [&path, &existing].map(|path| project.display(path));
            bail!("{existing} exists, and this disk does not tell {typed} from it");
        }
    }
    Ok(())
}

/// A symlink goes on working only if it moves together with what it leads to.
fn symlinks(project: &Project, moves: &Moves) -> Result<()> {
    let tree = &project.tree;
    for link in tree.symlinks().iter().filter(|link| tree.is_symlink(&link.path)) {
        let of_target = match &link.real {
            RealPlace::Inside(real) => moves.carrier(real),
            RealPlace::Above | RealPlace::Outside => None,
        };
        if moves.carrier(&link.path) != of_target {
            bail!("{} is a symlink, which would then lead nowhere", project.display(&link.path));
        }
    }
    Ok(())
}

/// A config names the folders of its site in ways that are no links, so those are not rewritten.
pub fn in_sites(before: &Project, after: &Project, moves: &Moves) -> Result<()> {
    for site in before.sites.all() {
        let config = before.display(&site.config);
        let root = moves.renamed(&site.root);
        let Some(later) = after.sites.all().iter().find(|it| it.root == root) else {
            bail!("the site of {config} would be gone");
        };
        if let (None, Some((_, error))) = (&site.fault, &later.fault) {
            bail!("{config} would no longer be readable: {}", error.message);
        }
        let is_lost = |folder: &&RelPath| !later.sources.contains(&moves.renamed(folder));
        let is_moved = |folder: &&RelPath| moves.carrier(folder) == Some(*folder);
        let lost = site.sources.iter().find(is_lost).or(site.collections.iter().find(is_moved));
        if let Some(folder) = lost {
            bail!("the site of {config} looks for its pages at {}", before.display(folder));
        }
    }
    Ok(())
}
