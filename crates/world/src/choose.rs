//! Which folders of a project are worlds, and which of them a run audits.

use anyhow::{Context, Result, bail};
use canonry_model::{Invocation, Plan};
use canonry_project::VaultRoots;
use canonry_project::obsidian;
use canonry_project::{Entry, Project, Tree};
use canonry_syntax::text::{RelPath, fold_case};
use canonry_syntax::{Dialect, Document, LinkForm};
use memchr::memmem;
use rayon::prelude::*;

use super::Settings;
use super::audit::World;
use super::vault::{self, Vault};

/// With this many files of wikilinks, a project is probably a vault that lost its `.obsidian`.
const WIKI_FILES_OF_A_VAULT: usize = 10;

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
    let with_roots =
        |folder| VaultRoots { roots: vault::roots(tree, &folder, declared.as_ref()), folder };
    Ok(folders.into_iter().map(with_roots).collect())
}

pub fn plan(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> Result<Plan<World>> {
    if project.vaults.all().is_empty() {
        return Ok(Plan::NoInput(why_no_vault(project)));
    }
    let mut audits = Vec::new();
    for found in project.vaults.all() {
        let vault = Vault::open(project, found, settings.layout, invocation);
        if !vault.notes.is_empty() {
            let category = options.category.as_ref().map(|name| category(&vault, name));
            audits.push(World { category: category.transpose()?, vault });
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
    Ok(named.or_else(|| {
        path.ancestors()
            .map(RelPath::new)
            .find(|folder| obsidian::is_vault(tree, folder) || vault::is_structured(tree, folder))
    }))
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
    let all = obsidian::vaults(tree);
    let is_nested =
        |inner: &RelPath| all.iter().any(|outer| outer != inner && inner.is_within(outer));
    all.iter().filter(|folder| !is_nested(folder)).cloned().collect()
}

fn why_no_vault(project: &Project) -> String {
    let pages = project.tree.files().par_iter().filter(|path| {
        path.has_extension(&["md"]) && !project.sites.holds(path) && !project.is_excluded(path)
    });
    let with_wikilinks = pages.filter(|path| has_wikilinks(project, path));
    if with_wikilinks.take_any(WIKI_FILES_OF_A_VAULT).count() < WIKI_FILES_OF_A_VAULT {
        return "no `Worlds` folder and no Obsidian vault".to_owned();
    }
    format!(
        "{WIKI_FILES_OF_A_VAULT} or more files hold wikilinks, but no vault was found; \
         declare one with `[world] root` in canonry.toml"
    )
}

fn has_wikilinks(project: &Project, path: &RelPath) -> bool {
    project.tree.files_view().read(path).is_ok_and(|file| {
        memmem::find(file.text.as_bytes(), b"[[").is_some()
            && Document::parse(path, &file.text, Dialect::OBSIDIAN)
                .links
                .iter()
                .any(|link| link.form == LinkForm::Wiki)
    })
}

fn category(vault: &Vault, typed: &str) -> Result<String> {
    let known = vault.category_names();
    let wanted = fold_case(typed.trim_end_matches('/'));
    match known.iter().find(|name| fold_case(name) == wanted) {
        Some(&name) => Ok(name.to_owned()),
        None => bail!("{} has no category `{typed}`; it has {}", vault.name, known.join(", ")),
    }
}
