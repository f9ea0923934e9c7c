//! Git's record of renames, which tells for certain where a linked file went.

use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashMap;

use super::known_names::known_as;
use crate::Project;

/// Finding renames reads files, so the whole of a long history would take minutes.
const MOST_COMMITS: usize = 200;
/// A commit costs git more the more files there are, so a huge project looks less far back.
const MOST_COMPARISONS: usize = 1_000_000;

#[derive(Default)]
pub struct Renames {
    /// By the name under which a page was known: each path that is gone, and that file's present one.
    by_old_name: FxHashMap<String, Vec<(RelPath, RelPath)>>,
    /// The earlier paths of each file, the latest first.
    earlier: FxHashMap<RelPath, Vec<RelPath>>,
}

impl Renames {
    /// Without git, or in a clone that lacks the history, there are none.
    pub fn of(project: &Project) -> Self {
        let commits =
            (MOST_COMPARISONS / project.tree.files().len().max(1)).clamp(10, MOST_COMMITS);
        let listed =
            project.git().ok().and_then(|git| git.renames(commits).ok()).unwrap_or_default();
        let mut renames = Self::default();
        let mut present: FxHashMap<RelPath, RelPath> = FxHashMap::default();
        for (from, to) in listed {
            let Some(now) = present.get(&to).cloned().or_else(|| project.tree.file(&to)) else {
                continue;
            };
            if project.tree.find(&from).is_none() && !present.contains_key(&from) {
                renames
                    .by_old_name
                    .entry(known_as(&from))
                    .or_default()
                    .push((from.clone(), now.clone()));
                renames.earlier.entry(now.clone()).or_default().push(from.clone());
                present.insert(from, now);
            }
        }
        renames
    }

    /// The old and the present path of the one renamed file that `written` named from `file`.
    pub fn named_by(&self, written: &str, file: &RelPath) -> Option<&(RelPath, RelPath)> {
        let alike = self.by_old_name.get(&known_as(written))?;
        let exact = file.beside(written);
        if let Some(found) = alike.iter().find(|(from, _)| Some(from) == exact.as_ref()) {
            return Some(found);
        }
        // A URL or a wikilink has only the last folders of the path, and a URL may have a base.
        let mut fitting = alike.iter().filter(|(from, _)| ends_alike(written, from));
        let first = fitting.next()?;
        if fitting.all(|other| other.1 == first.1) { Some(first) } else { None }
    }

    pub fn earlier_paths(&self, file: &RelPath) -> &[RelPath] {
        self.earlier.get(file).map_or(&[], Vec::as_slice)
    }
}

/// Whether the folders that both have before the page's name agree, but for the first of `written`.
fn ends_alike(written: &str, file: &RelPath) -> bool {
    let name = known_as(file);
    let folders = |path: &str| -> Vec<String> {
        let names = path.rsplit('/').filter(|it| !matches!(*it, "" | "." | ".."));
        names.skip_while(|it| known_as(it) != name).skip(1).map(fold_case).collect()
    };
    let (own, others) = (folders(written), folders(file));
    let shared = own.iter().zip(&others).take_while(|(a, b)| a == b).count();
    shared == own.len() || (written.starts_with('/') && shared + 1 == own.len())
}
