//! The notes whose names are close to that of a missing one.

use canonry_project::file_names::fold;
use canonry_syntax::prose::folded_words;
use canonry_syntax::text::{RelPath, SimilarNames, Tolerance};
use rustc_hash::FxHashMap;

use crate::graph::NoteGraph;

pub const MOST_CANDIDATES: usize = 5;

#[derive(Default)]
pub struct CloseNames<'a> {
    paths: Vec<&'a RelPath>,
    similar: SimilarNames,
    /// These and the next are indexes of `paths`, in rising order.
    by_name: FxHashMap<String, Vec<usize>>,
    by_essence: FxHashMap<String, Vec<usize>>,
}

impl<'a> CloseNames<'a> {
    pub fn of(graph: &'a NoteGraph) -> Self {
        let vault = graph.vault;
        let project = graph.project;
        let own_root = project.vaults.of(&vault.folder).map_or(&vault.folder, |it| it.own_root());
        let notes = project.vaults.names(&project.tree).paths().filter(|path| {
            path.has_extension(&["md"])
                && path.is_within(own_root)
                && vault.other_world(path).is_none()
                && vault.templates.binary_search(path).is_err()
        });
        let mut names = Self { paths: notes.collect(), ..Self::default() };
        for (index, path) in names.paths.iter().enumerate() {
            names.by_name.entry(fold(path.stem())).or_default().push(index);
            names.by_essence.entry(essence(path.stem())).or_default().push(index);
        }
        names.by_essence.remove("");
        Self { similar: SimilarNames::new(names.by_name.keys()), ..names }
    }

    /// The first few notes that the folded name `target` may have meant.
    pub fn to(&self, target: &str) -> Vec<&'a RelPath> {
        let slips = self.similar.near(target, Tolerance::ProperName).into_iter();
        let groups = slips.map(|(_, name)| &self.by_name[name]);
        let groups = groups.chain(self.by_essence.get(&essence(target)));
        let mut close: Vec<_> = groups.flat_map(|it| it.iter().take(MOST_CANDIDATES)).collect();
        close.sort_unstable();
        close.dedup();
        close.into_iter().take(MOST_CANDIDATES).map(|&index| self.paths[index]).collect()
    }
}

/// A name without punctuation or a leading `The`.
fn essence(name: &str) -> String {
    let words = folded_words(name);
    let article = usize::from(words.len() > 1 && words[0] == "the");
    words[article..].concat()
}
