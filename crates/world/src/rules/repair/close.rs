//! The notes whose names are close to that of a missing one.

use canonry_project::file_names::fold;
use canonry_syntax::text::{RelPath, SimilarNames};
use rustc_hash::FxHashMap;

use crate::graph::NoteGraph;
use crate::slip::{self, Likeness};

pub const MOST_CANDIDATES: usize = 5;

pub struct CloseNames<'a> {
    graph: &'a NoteGraph<'a>,
    by_name: FxHashMap<String, Vec<&'a RelPath>>,
    /// The keys of `by_name`, by their essence.
    by_essence: FxHashMap<String, Vec<String>>,
    essences: SimilarNames,
}

impl<'a> CloseNames<'a> {
    pub fn of(graph: &'a NoteGraph) -> Self {
        let NoteGraph { vault, project, .. } = graph;
        let mut by_name: FxHashMap<String, Vec<&RelPath>> = FxHashMap::default();
        for path in project.vaults.names(&project.tree).paths_under(&vault.folder) {
            if path.has_extension(&["md"]) && vault.templates.binary_search(path).is_err() {
                by_name.entry(fold(path.stem())).or_default().push(path);
            }
        }
        let mut by_essence: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for name in by_name.keys() {
            by_essence.entry(slip::essence(name)).or_default().push(name.clone());
        }
        Self { graph, essences: SimilarNames::new(by_essence.keys()), by_name, by_essence }
    }

    /// The notes that have just this folded name.
    pub fn exactly(&self, name: &str) -> &[&'a RelPath] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The first few notes that the folded name `target` may have meant, the likeliest first.
    pub fn to(&self, target: &str) -> Vec<(Likeness, &'a RelPath)> {
        let mut close = Vec::new();
        for (_, essence) in self.essences.within(&slip::essence(target), 2) {
            for name in &self.by_essence[essence] {
                let likeness = slip::of_names(target, name, |word| self.graph.is_ordinary(word));
                let paths = self.exactly(name).iter().take(MOST_CANDIDATES);
                close.extend(paths.filter_map(|&path| Some((likeness?, path))));
            }
        }
        close.sort_unstable();
        close.truncate(MOST_CANDIDATES);
        close
    }
}
