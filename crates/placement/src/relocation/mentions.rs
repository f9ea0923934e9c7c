//! The lines that a person has to look at after a move: no rewrite could be trusted with them.

use canonry_project::Project;
use canonry_syntax::text::{LineIndex, RelPath};
use rayon::prelude::*;

use super::{Move, Page};

/// Each line that holds the doc's old path from `root`, or a link that could not be mended; sorted.
/// `pages` is sorted by path.
pub(super) fn find(
    project: &Project,
    files: &[RelPath],
    pages: &[Page],
    movement: Move,
    root: &RelPath,
) -> Vec<(RelPath, u32)> {
    let [old, new] = [movement.from, movement.to].map(|doc| doc.below(root).unwrap_or(doc));
    let in_file = |path: &RelPath| {
        let page =
            pages.binary_search_by(|page| page.path.cmp(path)).ok().map(|index| &pages[index]);
        let (text, spans) = match page {
            Some(page) => page.respelled(),
            None => (project.tree.files_view().read(path).ok()?.text, Vec::new()),
        };
        let links = page.map_or(&[][..], |page| &page.links);
        let is_mended = |&at: &usize| {
            let index = spans.partition_point(|span| span.end() <= at);
            spans.get(index).is_some_and(|span| span.contains(at) && links[index].works)
        };
        let broken = links.iter().zip(&spans).filter(|(link, _)| !link.works);
        let broken = broken.map(|(_, span)| span.start());
        let offsets: Vec<usize> =
            occurrences(&text, old, new).filter(|at| !is_mended(at)).chain(broken).collect();
        if offsets.is_empty() || text.contains('\0') {
            return None;
        }
        let lines = LineIndex::new(&text);
        let mention = |at| (movement.of(path).clone(), lines.line(at));
        Some(Vec::from_iter(offsets.into_iter().map(mention)))
    };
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
