//! The docs of a project, the persona that each is filed under, and where a move would put it.

use anyhow::{Context, Result};
use canonry_project::{Project, Tree};
use canonry_syntax::text::{RelPath, fold_case, glob_set};
use globset::GlobSet;
use rustc_hash::FxHashMap;

use super::settings::{Persona, Settings};

/// These belong to their folder, whatever they say.
const LANDING_PAGES: [&str; 3] = ["README.md", "index.md", "_index.md"];

pub struct PersonaFolders {
    pub root: RelPath,
    pub personas: Vec<Persona>,
    excluded: GlobSet,
}

impl PersonaFolders {
    pub fn new(tree: &Tree, settings: &Settings) -> Result<Self> {
        let as_on_disk = |folder: &RelPath| tree.folder(folder).unwrap_or_else(|| folder.clone());
        let mut personas = settings.personas()?;
        personas.iter_mut().for_each(|persona| persona.folder = as_on_disk(&persona.folder));
        let excluded = glob_set(&settings.exclude).context("`placement.exclude`")?;
        Ok(Self { root: as_on_disk(&settings.root()?), personas, excluded })
    }

    /// Sorted.
    pub fn docs(&self, project: &Project) -> Vec<RelPath> {
        let folders = self.personas.iter().map(|persona| &persona.folder).chain([&self.root]);
        let is_doc = |path: &&RelPath| {
            path.has_extension(&["md"])
                && !LANDING_PAGES.iter().any(|name| path.name().eq_ignore_ascii_case(name))
                && !self.excluded.is_match(path.as_str())
                && !project.is_excluded(path)
        };
        let files = folders.flat_map(|folder| project.tree.files_under(folder));
        let mut docs: Vec<RelPath> = files.filter(is_doc).cloned().collect();
        docs.sort();
        docs.dedup();
        docs
    }

    /// The persona of the deepest folder above `doc`.
    pub fn current(&self, doc: &RelPath) -> Option<usize> {
        let above =
            self.personas.iter().enumerate().filter(|(_, each)| doc.is_within(&each.folder));
        above.max_by_key(|(_, persona)| persona.folder.len()).map(|(index, _)| index)
    }

    /// Where `doc` would be in the folder of `persona`.
    pub fn target(&self, doc: &RelPath, persona: usize) -> RelPath {
        let folder = self.current(doc).map_or(&self.root, |current| &self.personas[current].folder);
        self.personas[persona].folder.join(doc.below(folder).unwrap_or(doc.name()))
    }
}

/// What stands in the way of moves. Letter case is no difference, as on most people's disks.
#[derive(Default)]
pub struct Obstacles {
    /// What each folder looked into holds, by folded name, and whether that is a folder.
    listings: FxHashMap<RelPath, FxHashMap<String, Vec<(RelPath, bool)>>>,
}

impl Obstacles {
    /// Why no file can be put at `target`.
    pub fn at(&mut self, project: &Project, target: &RelPath) -> Option<String> {
        let mut folders = vec![RelPath::root()];
        for name in target.segments() {
            let named = folders.iter().flat_map(|folder| self.named(&project.tree, folder, name));
            let named: Vec<_> = named.collect();
            if let Some((file, _)) = named.iter().find(|(_, is_folder)| !is_folder) {
                return Some(format!("{} already exists", project.display(file)));
            }
            folders = named.into_iter().map(|(folder, _)| folder).collect();
        }
        folders.first().map(|folder| format!("{} is a folder", project.display(folder)))
    }

    fn named(&mut self, tree: &Tree, folder: &RelPath, name: &str) -> Vec<(RelPath, bool)> {
        let listing = self.listings.entry(folder.clone()).or_insert_with(|| {
            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            for entry in tree.list(folder).iter() {
                let namesakes = by_name.entry(fold_case(entry.path.name())).or_default();
                namesakes.push((entry.path.clone(), entry.is_folder));
            }
            by_name
        });
        listing.get(&fold_case(name)).cloned().unwrap_or_default()
    }
}
