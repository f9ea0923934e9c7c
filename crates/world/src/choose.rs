//! Which folders of a project are worlds, and which of them a run audits.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use canonry_model::{Invocation, Plan};
use canonry_project::VaultRoots;
use canonry_project::{Entry, Project, Tree};
use canonry_project::{logseq, obsidian};
use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashSet;

use super::Settings;
use super::audit::World;
use super::history::History;
use super::unmarked;
use super::vault::{self, SharedTemplates, Vault};

/// A file that shows a folder to hold a vault without `.obsidian`, and where its notes then are.
const OTHER_MARKS: [(&str, &str); 3] =
    [(logseq::CONFIG, ""), ("quartz.config.ts", "content"), ("quartz.config.yaml", "content")];

/// What the command line adds. The default is what `check` and `fix` use.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folders to audit; with none, every world that the project has.
    pub worlds: Vec<RelPath>,
    /// The only top-level folder to report on, in any letter case.
    pub category: Option<String>,
}

/// The folders that were asked for, else every world or vault of the project.
pub fn find_vaults(tree: &Tree, settings: &Settings, options: &Options) -> Result<Vec<VaultRoots>> {
    let mut folders = options.worlds.clone();
    if folders.is_empty() {
        folders = worlds(tree, settings)?;
    }
    if folders.is_empty() {
        folders = unnamed_vaults(tree);
    }
    let declared = declared_root(tree, settings)?;
    let with_roots = |folder| {
        let roots = vault::roots(tree, &folder, declared.as_ref());
        let mut found = VaultRoots { roots, folder, is_logseq: false };
        found.is_logseq = tree.file(&found.own_root().join(logseq::CONFIG)).is_some();
        found
    };
    Ok(folders.into_iter().map(with_roots).collect())
}

pub fn plan(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> Result<Plan<World>> {
    if project.vaults.all().is_empty() {
        return Ok(Plan::NoInput("no `Worlds` folder and no Obsidian vault".to_owned()));
    }
    let mut audits = Vec::new();
    let (mut templates, history) = (SharedTemplates::default(), Arc::<History>::default());
    for found in project.vaults.all() {
        let vault = Vault::open(project, found, settings.layout, invocation, &mut templates);
        if !vault.notes.is_empty() {
            let category = options.category.as_ref().map(|name| category(&vault, name));
            audits.push(World { category: category.transpose()?, vault, history: history.clone() });
        }
    }
    Ok(if audits.is_empty() { Plan::NoInput("no notes found".into()) } else { Plan::Run(audits) })
}

/// The world that the settings declare, else the folders in `Worlds/`.
pub fn worlds(tree: &Tree, settings: &Settings) -> Result<Vec<RelPath>> {
    if let Some(declared) = declared_root(tree, settings)? {
        return Ok(vec![declared]);
    }
    Ok(folders_of_worlds(&tree.list(&RelPath::new(vault::WORLDS))))
}

/// Which of the entries of `Worlds/` are worlds; sorted.
pub fn folders_of_worlds(entries: &[Entry]) -> Vec<RelPath> {
    let folders = entries.iter().filter(|entry| entry.is_folder).map(|entry| entry.path.clone());
    let mut worlds: Vec<RelPath> = folders.collect();
    worlds.retain(|it| !it.name().starts_with('.') && !obsidian::is_template_folder(it.name()));
    worlds.sort();
    worlds
}

/// The world or vault that `path` is, or lies in.
pub fn enclosing_world(
    tree: &Tree,
    settings: &Settings,
    path: &RelPath,
) -> Result<Option<RelPath>> {
    let named = worlds(tree, settings)?.into_iter().find(|world| path.is_within(world));
    let marked = || {
        let mut above = path.ancestors().map(RelPath::new);
        above.find(|folder| obsidian::is_vault(tree, folder) || vault::is_structured(tree, folder))
    };
    let unnamed = || unnamed_vaults(tree).into_iter().find(|vault| path.is_within(vault));
    Ok(named.or_else(marked).or_else(unnamed))
}

fn declared_root(tree: &Tree, settings: &Settings) -> Result<Option<RelPath>> {
    let folder = |written: &String| {
        let path = RelPath::root().resolve(&written.replace('\\', "/"));
        path.and_then(|path| tree.folder(&path))
            .with_context(|| format!("`[world] root` names `{written}`, which is no folder here"))
    };
    settings.root.as_ref().map(folder).transpose()
}

/// The project itself if it is a vault, else the outermost vaults in it.
fn unnamed_vaults(tree: &Tree) -> Vec<RelPath> {
    let root = RelPath::root();
    if obsidian::is_vault(tree, &root) || vault::is_structured(tree, &root) {
        return vec![root];
    }
    let mut all = obsidian::vaults(tree, &root);
    for path in tree.files() {
        for (mark, notes) in OTHER_MARKS {
            if let Some(folder) = path.strip_suffix(mark)
                && (folder.is_empty() || folder.ends_with('/'))
            {
                all.extend(tree.folder(&RelPath::new(folder.trim_end_matches('/')).join(notes)));
            }
        }
    }
    if all.is_empty() {
        return Vec::from_iter(unmarked::find(tree));
    }
    all.sort();
    all.dedup();
    let known: FxHashSet<RelPath> = all.iter().cloned().collect();
    all.retain(|folder| !folder.ancestors().skip(1).any(|outer| known.contains(outer)));
    all
}

fn category(vault: &Vault, typed: &str) -> Result<String> {
    let known = vault.category_names();
    let wanted = fold_case(typed.trim_end_matches('/'));
    match known.iter().find(|name| fold_case(name) == wanted) {
        Some(&name) => Ok(name.to_owned()),
        None => bail!("{} has no category `{typed}`; it has {}", vault.name, known.join(", ")),
    }
}
