//! Which new file is a deleted one under another name. Git could say so only of tracked files, and
//! a file that was moved by hand is not tracked yet.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use canonry_project::{Files, Text};
use canonry_syntax::text::RelPath;
use rustc_hash::{FxHashMap, FxHashSet};

/// A line that more deleted files share is boilerplate, and following it would be quadratic.
const MOST_SHARERS: usize = 16;

/// The new path of each renamed file, by its old one. As in git, half of a file must have stayed.
pub fn pair(differences: &[(RelPath, Option<Text>)], files: &Files) -> BTreeMap<RelPath, RelPath> {
    let mut deleted: Vec<(&RelPath, FxHashSet<&str>)> = Vec::new();
    for (path, text) in differences {
        if let Some(text) = text
            && !files.exists(path)
        {
            deleted.push((path, lines_of(&text.text)));
        }
    }
    let mut holders: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let mut namesakes: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, (path, lines)) in deleted.iter().enumerate() {
        namesakes.entry(last_two_segments(path)).or_default().push(index);
        for line in lines {
            holders.entry(line).or_default().push(index);
        }
    }
    let extensions: FxHashSet<&str> = deleted.iter().map(|(path, _)| path.extension()).collect();

    let mut pairs = Vec::new();
    for (new, _) in differences.iter().filter(|(_, text)| text.is_none()) {
        if !new.is_markdown() && !extensions.contains(new.extension()) {
            continue;
        }
        let Ok(read) = files.read(new) else { continue };
        let lines = lines_of(&read.text);
        let lists = lines.iter().filter_map(|line| holders.get(line));
        let lists = lists.chain(namesakes.get(last_two_segments(new)));
        let candidates: FxHashSet<usize> =
            lists.filter(|list| list.len() <= MOST_SHARERS).flatten().copied().collect();
        for index in candidates {
            let (old, old_lines) = &deleted[index];
            let shared = lines.iter().filter(|line| old_lines.contains(*line)).count();
            let percent = 100 * shared / lines.len().max(old_lines.len()).max(1);
            if percent >= 50 {
                pairs.push((Reverse((percent, old.name() == new.name())), *old, new));
            }
        }
    }

    pairs.sort_unstable();
    let mut renamed = BTreeMap::new();
    let mut taken = FxHashSet::default();
    for (_, old, new) in pairs {
        if !renamed.contains_key(old) && taken.insert(new) {
            renamed.insert(old.clone(), new.clone());
        }
    }
    renamed
}

fn lines_of(text: &str) -> FxHashSet<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

fn last_two_segments(path: &str) -> &str {
    path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}
