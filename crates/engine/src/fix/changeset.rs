//! What a run of fixes comes to: each file before and after, and which files go together.

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_model::Fix;
use canonry_project::Moves;
use canonry_syntax::text::{RelPath, as_done};
use petgraph::unionfind::UnionFind;

use super::batch::{self, Texts};

#[derive(Clone, Default)]
pub struct Changeset {
    files: BTreeMap<RelPath, Revision>,
    /// The files of each fix that changes several.
    ties: Vec<Vec<RelPath>>,
    /// Made after the files are written, which all go by their old names. With any, there is one group.
    pub moves: Moves,
}

/// One file's change. `None` is a file that does not exist.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    pub path: RelPath,
    pub before: Option<Arc<str>>,
    pub after: Option<Arc<str>>,
    /// How often each thing was done.
    pub done: BTreeMap<String, usize>,
}

impl Revision {
    /// What was done, in the words of the fixes.
    pub fn changes(&self) -> Vec<String> {
        let line = |(what, &times): (&String, _)| match times {
            1 => as_done(what),
            _ => format!("{} ({times} times)", as_done(what)),
        };
        self.done.iter().map(line).collect()
    }
}

impl Changeset {
    /// One change that is made whole or not at all.
    pub(crate) fn whole(revisions: Vec<Revision>, moves: Moves) -> Self {
        let ties = vec![revisions.iter().map(|file| file.path.clone()).collect()];
        let files = revisions.into_iter().map(|file| (file.path.clone(), file)).collect();
        Self { files, ties, moves }
    }

    /// Notes that `fixes` made `after` of `before`.
    pub(super) fn record<'a>(
        &mut self,
        fixes: impl Iterator<Item = &'a Fix>,
        before: &Texts,
        after: &Texts,
    ) {
        for (path, text) in after {
            let first = || Revision {
                path: path.clone(),
                before: before.get(path).cloned().flatten(),
                ..Revision::default()
            };
            self.files.entry(path.clone()).or_insert_with(first).after = text.clone();
        }
        for fix in fixes {
            let mut paths: Vec<RelPath> = batch::paths(fix).cloned().collect();
            paths.sort();
            paths.dedup();
            for path in &paths {
                self.files.entry(path.clone()).and_modify(|file| {
                    *file.done.entry(fix.description.to_string()).or_default() += 1;
                });
            }
            if paths.len() > 1 {
                self.ties.push(paths);
            }
        }
    }

    /// The files that differ, by path.
    pub fn revisions(&self) -> impl Iterator<Item = &Revision> {
        self.files.values().filter(|file| file.before != file.after)
    }

    /// How the files differ from what they were in an `earlier` state of this set.
    pub fn since(&self, earlier: &Self) -> Vec<Revision> {
        let rebased = self.files.values().map(|file| {
            let before = earlier.files.get(&file.path).map_or(&file.before, |then| &then.after);
            Revision { before: before.clone(), ..file.clone() }
        });
        rebased.filter(|file| file.before != file.after).collect()
    }

    /// The revisions, in groups that are written whole or not at all.
    pub fn groups(&self) -> Vec<Vec<&Revision>> {
        let files: Vec<&Revision> = self.revisions().collect();
        let index = |path: &RelPath| files.binary_search_by(|file| file.path.cmp(path)).ok();
        let mut sets = UnionFind::new(files.len());
        for tie in &self.ties {
            let members: Vec<usize> = tie.iter().filter_map(index).collect();
            members.array_windows().for_each(|&[a, b]| _ = sets.union(a, b));
        }
        let mut groups: BTreeMap<usize, Vec<&Revision>> = BTreeMap::new();
        for (set, file) in sets.into_labeling().into_iter().zip(files) {
            groups.entry(set).or_default().push(file);
        }
        groups.into_values().collect()
    }
}
