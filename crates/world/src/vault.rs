//! One world's place in the project: its vault roots, and which files are notes, templates or
//! set aside by Obsidian's own settings. All of it is known before any note is read.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use canonry_model::Invocation;
use canonry_project::VaultRoots;
use canonry_project::obsidian::{self, is_template_folder};
use canonry_project::{Project, Tree, logseq};
use canonry_syntax::text::RelPath;
use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::category::Category;
use super::settings::Layout;

pub const WORLDS: &str = "Worlds";
pub const OVERVIEW: &str = "World Overview.md";
/// The category of the notes at the top of a world.
pub const TOP_CATEGORY: &str = "Other";

pub struct Vault {
    pub folder: RelPath,
    pub name: String,
    pub layout: Layout,
    /// The folder that is opened in Obsidian.
    pub root: RelPath,
    pub is_logseq: bool,
    /// The notes that are audited, sorted.
    pub notes: Vec<RelPath>,
    pub canvases: Vec<RelPath>,
    /// The notes and canvases that the config or Obsidian excludes. Their links still count.
    pub excluded: Vec<RelPath>,
    /// Its own, and those that the worlds of its root share; sorted.
    pub templates: Vec<RelPath>,
    pub today: Date,
}

/// The templates that lie in no world, by the root that several worlds have in common.
pub type SharedTemplates = FxHashMap<RelPath, Vec<RelPath>>;

impl Vault {
    pub fn open(
        project: &Project,
        found: &VaultRoots,
        layout: Option<Layout>,
        invocation: &Invocation,
        shared: &mut SharedTemplates,
    ) -> Self {
        let (tree, folder) = (&project.tree, &found.folder);
        let by_folders =
            if is_structured(tree, folder) { Layout::Structured } else { Layout::Free };
        let mut vault = Self {
            name: folder_name(project, folder),
            layout: layout.unwrap_or(by_folders),
            root: found.own_root().clone(),
            is_logseq: found.is_logseq,
            folder: folder.clone(),
            notes: Vec::new(),
            canvases: Vec::new(),
            excluded: Vec::new(),
            templates: Vec::new(),
            today: invocation.today,
        };
        let settings: Vec<_> =
            found.roots.iter().map(|root| obsidian::Settings::read(tree, root)).collect();
        let is_template = |path: &RelPath| {
            let mut folders = path.below(folder).unwrap_or(path).rsplit('/').skip(1);
            folders.any(is_template_folder) || settings.iter().any(|it| it.is_template(path))
        };
        for path in tree.files_under(folder) {
            let is_note = path.has_extension(&["md"]);
            if !(is_note || path.has_extension(&["canvas"]))
                || found.hides(path)
                || found.is_logseq && logseq::is_own_file(&vault.root, path)
            {
                continue;
            }
            if is_template(path) {
                vault.templates.extend(is_note.then(|| path.clone()));
            } else if tree.leads_outside(path)
                || tree.real_name(path).is_some_and(|real| real.is_within(&vault.folder))
            {
                continue;
            } else if project.is_excluded(path) || settings.iter().any(|it| it.ignores(path)) {
                vault.excluded.push(path.clone());
            } else {
                (if is_note { &mut vault.notes } else { &mut vault.canvases }).push(path.clone());
            }
        }
        if vault.root != *folder {
            let outside = shared.entry(vault.root.clone()).or_insert_with(|| {
                let mut paths = tree.files_under(&vault.root).to_vec();
                paths.retain(|path| !path.is_within(folder) && vault.other_world(path).is_none());
                paths.retain(|path| path.has_extension(&["md"]) && is_template(path));
                paths
            });
            vault.templates.extend_from_slice(outside);
            vault.templates.sort();
        }
        vault
    }

    pub fn is_structured(&self) -> bool {
        self.layout == Layout::Structured
    }

    /// The name of the top-level folder that holds `path`.
    pub fn category_name<'p>(&self, path: &'p RelPath) -> &'p str {
        let top = path.below(&self.folder).and_then(|below| below.split_once('/'));
        let name = top.map_or(TOP_CATEGORY, |(folder, _)| folder);
        self.category_named(name).map_or(name, |category| category.name())
    }

    /// Which of the eight holds `path`. A free vault has none of them.
    pub fn category(&self, path: &RelPath) -> Option<Category> {
        self.category_named(self.category_name(path))
    }

    pub fn category_named(&self, name: &str) -> Option<Category> {
        Category::named(name).filter(|_| self.is_structured())
    }

    /// In a structured world the eight, and then all others that hold a note.
    pub fn category_names(&self) -> Vec<&str> {
        let eight = Category::ALL.iter().filter(|_| self.is_structured());
        let outside = self.notes.iter().filter(|path| self.category(path).is_none());
        let others: BTreeSet<&str> = outside.map(|path| self.category_name(path)).collect();
        eight.map(|category| category.name()).chain(others).collect()
    }

    pub fn is_overview(&self, path: &RelPath) -> bool {
        path.below(&self.folder).is_some_and(|below| below.eq_ignore_ascii_case(OVERVIEW))
    }

    /// The name of the world that holds `path`, if both are in `Worlds/` and they differ.
    pub fn other_world<'p>(&self, path: &'p RelPath) -> Option<&'p str> {
        let (world, _) = path.below(WORLDS)?.split_once('/')?;
        let differs = self.folder.folder() == WORLDS && world != self.folder.name();
        (differs && !is_template_folder(world)).then_some(world)
    }
}

pub fn folder_name(project: &Project, folder: &RelPath) -> String {
    if folder.is_root() { project.name() } else { folder.name().to_owned() }
}

pub fn is_structured(tree: &Tree, folder: &RelPath) -> bool {
    let entries = tree.list(folder);
    let has_overview = || entries.iter().any(|it| it.path.name().eq_ignore_ascii_case(OVERVIEW));
    entries.iter().any(|entry| entry.is_folder && Category::named(entry.path.name()).is_some())
        && (folder.parent().name() == WORLDS || has_overview())
}

pub fn roots(tree: &Tree, world: &RelPath, declared: Option<&RelPath>) -> Vec<RelPath> {
    let marked = |folder: &RelPath| Some(folder) == declared || obsidian::is_vault(tree, folder);
    let mut roots: Vec<RelPath> = world.ancestors().map(RelPath::new).filter(marked).collect();
    if world.parent().name() == WORLDS {
        roots.push(world.parent().parent());
    } else if roots.is_empty() {
        // A plain folder may well hold vaults, whose notes are read as Obsidian would read them.
        roots.extend(obsidian::vaults(tree, world));
        roots.push(world.clone());
    }
    roots.push(RelPath::root());
    roots.sort_by_key(|root| (Reverse(root.len()), root.clone()));
    roots.dedup();
    roots
}
