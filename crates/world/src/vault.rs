//! One world's place in the project: its vault roots, and which files are notes, templates or
//! set aside by Obsidian's own settings. All of it is known before any note is read.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use canonry_model::Invocation;
use canonry_project::VaultRoots;
use canonry_project::obsidian::{self, is_template_folder};
use canonry_project::{Project, Tree};
use canonry_syntax::text::RelPath;
use jiff::civil::Date;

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
    /// The folders that links are resolved from, innermost first.
    pub roots: Vec<RelPath>,
    /// The notes that are audited, sorted.
    pub notes: Vec<RelPath>,
    pub canvases: Vec<RelPath>,
    /// Those of every root, but for other worlds'.
    pub templates: Vec<RelPath>,
    pub today: Date,
}

impl Vault {
    pub fn open(
        project: &Project,
        VaultRoots { folder, roots }: &VaultRoots,
        layout: Option<Layout>,
        invocation: &Invocation,
    ) -> Self {
        let found =
            if is_structured(&project.tree, folder) { Layout::Structured } else { Layout::Free };
        let mut vault = Self {
            name: if folder.is_root() { project.name() } else { folder.name().to_owned() },
            layout: layout.unwrap_or(found),
            roots: roots.clone(),
            folder: folder.clone(),
            notes: Vec::new(),
            canvases: Vec::new(),
            templates: Vec::new(),
            today: invocation.today,
        };
        vault.sort_files(project);
        vault
    }

    fn sort_files(&mut self, project: &Project) {
        let settings: Vec<_> =
            self.roots.iter().map(|root| obsidian::Settings::read(&project.tree, root)).collect();
        for path in project.tree.files() {
            let is_note = path.has_extension(&["md"]);
            if !(is_note || path.has_extension(&["canvas"]))
                || path.name().starts_with('.')
                || self.other_world(path).is_some()
            {
                continue;
            }
            let mut folders = path.below(&self.folder).unwrap_or(path).rsplit('/').skip(1);
            if folders.any(is_template_folder) || settings.iter().any(|s| s.is_template(path)) {
                self.templates.extend(is_note.then(|| path.clone()));
            } else if path.is_within(&self.folder)
                && !project.is_excluded(path)
                && !settings.iter().any(|settings| settings.ignores(path))
                && project.vault_reading(path).is_some()
                && !project.tree.leads_outside(path)
                && project.tree.real_name(path).is_none_or(|real| !real.is_within(&self.folder))
            {
                (if is_note { &mut self.notes } else { &mut self.canvases }).push(path.clone());
            }
        }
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
        roots.extend(obsidian::vaults(tree).into_iter().filter(|inner| inner.is_within(world)));
        roots.push(world.clone());
    }
    roots.push(RelPath::root());
    roots.sort_by_key(|root| (Reverse(root.len()), root.clone()));
    roots.dedup();
    roots
}
