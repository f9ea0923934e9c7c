//! The lines that a person has to look at after a move: no rewrite could be trusted with them.

use canonry_project::Project;
use canonry_project::links::Relink;
use canonry_syntax::text::{LineIndex, RelPath, SpanSet};
use rayon::prelude::*;

/// Each line that holds the doc's old path from `root`, or a link that could not be mended; sorted.
/// `links` is sorted by file.
pub(super) fn find(
    project: &Project,
    links: &[Relink],
    from: &RelPath,
    to: &RelPath,
    root: &RelPath,
) -> Vec<(RelPath, u32)> {
    let [old, new] = [from, to].map(|doc| doc.below(root).unwrap_or(doc));
    let in_file = |path: &RelPath| {
        let text = project.tree.files_view().read(path).ok()?.text;
        let later = &links[links.partition_point(|link| link.file < *path)..];
        let own = &later[..later.partition_point(|link| link.file == *path)];
        let mended: SpanSet = own.iter().filter(|link| link.works).map(|link| link.at).collect();
        let mut offsets: Vec<usize> =
            occurrences(&text, old, new).filter(|&at| !mended.contains(at)).collect();
        offsets.extend(own.iter().filter(|link| !link.works).map(|link| link.at.start()));
        if offsets.is_empty() || text.contains('\0') {
            return None;
        }
        // No edit adds or removes a line, so these numbers hold after the move.
        let lines = LineIndex::new(&text);
        let name = if path == from { to } else { path };
        Some(Vec::from_iter(offsets.into_iter().map(|at| (name.clone(), lines.line(at)))))
    };
    let files = project.tree.files_with_hidden();
    let mut mentions: Vec<(RelPath, u32)> =
        files.par_iter().filter_map(in_file).flatten().collect();
    mentions.sort();
    mentions.dedup();
    mentions
}

/// Where `old` stands as a whole path, and is not just the end of `new`. A path with a folder in it
/// also counts without its extension, which is how sidebars name a doc.
fn occurrences<'a>(text: &'a str, old: &'a str, new: &'a str) -> impl Iterator<Item = usize> + 'a {
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let (stem, _) = old.rsplit_once('.').unwrap_or((old, ""));
    text.match_indices(stem).map(|(at, _)| at).filter(move |&at| {
        let (before, rest) = text.split_at(at);
        let ends_there = match rest.strip_prefix(old) {
            Some(after) => !after.starts_with(char::is_alphanumeric),
            None => stem.contains('/') && rest[stem.len()..].starts_with(['"', '\'', '#', ')']),
        };
        let is_new = new
            .strip_suffix(old)
            .is_some_and(|folders| !folders.is_empty() && before.ends_with(folders));
        ends_there && !before.ends_with(in_name) && !is_new
    })
}
