//! Where a workspace keeps its files.

use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashMap;

use super::axis::{Axis, GAME_FILE, REGISTRY_FILE};
use super::ids;
use super::registry::{Registry, Row};

/// The files of one state of a workspace, matched with the rows of its registry.
#[derive(Clone, Default)]
pub struct WorkspaceFiles {
    pub root: RelPath,
    pub game: Option<RelPath>,
    /// By the id of the artifact.
    pub documents: FxHashMap<String, RelPath>,
    /// Design documents that belong to no row.
    pub strays: Vec<RelPath>,
}

impl WorkspaceFiles {
    /// `files` may hold anything else besides.
    pub fn new(root: &RelPath, registry: &Registry, files: &[RelPath]) -> Self {
        let in_use = |path: &&RelPath| Axis::of_file(root, path).is_some_and(|a| registry.uses(a));
        let mut by_name: FxHashMap<String, Vec<&RelPath>> = FxHashMap::default();
        for path in files.iter().filter(in_use) {
            by_name.entry(fold_case(path)).or_default().push(path);
        }
        let find = |wanted: RelPath| {
            let alike = by_name.get(&fold_case(&wanted))?;
            alike.iter().find(|&&path| *path == wanted).or(alike.first()).map(|&path| path.clone())
        };
        let documents: FxHashMap<_, _> = registry
            .artifacts()
            .filter_map(|(row, artifact)| {
                let path = places(root, row, artifact.axis).find_map(find)?;
                Some((row.id.clone(), path))
            })
            .collect();
        let mut taken: Vec<_> = documents.values().collect();
        taken.sort_unstable();
        let strays = files.iter().filter(in_use).filter(|path| taken.binary_search(path).is_err());
        Self {
            root: root.clone(),
            game: Some(root.join(GAME_FILE)).filter(|game| files.contains(game)),
            strays: strays.cloned().collect(),
            documents,
        }
    }

    pub fn registry(&self) -> RelPath {
        self.root.join(REGISTRY_FILE)
    }

    /// The Markdown files that are read, sorted.
    pub fn pages(&self) -> Vec<RelPath> {
        let mut pages: Vec<_> = self.documents.values().chain(&self.game).cloned().collect();
        pages.sort_unstable();
        pages.dedup();
        pages
    }

    /// An artifact's document, or where it should be.
    pub fn home(&self, row: &Row, axis: Axis) -> RelPath {
        let wanted = || places(&self.root, row, axis).next();
        self.documents.get(&row.id).cloned().or_else(wanted).unwrap_or_default()
    }

    /// A path as the registry and the maps write it.
    pub fn within<'p>(&self, path: &'p RelPath) -> &'p str {
        path.below(&self.root).unwrap_or(path)
    }
}

/// Where an artifact's document may be, the best place first.
fn places(root: &RelPath, row: &Row, axis: Axis) -> impl Iterator<Item = RelPath> {
    let folder = root.join(axis.template().folder);
    let source = row.source_below(root).filter(|source| source.is_within(&folder));
    let names = [row.id.as_str(), row.written.value.as_str(), ids::slug(&row.id)];
    source.into_iter().chain(names.map(|name| folder.join(&format!("{name}.md"))))
}
