//! The lines that still hold an old path after a move. They are no links, so a person decides.

use aho_corasick::AhoCorasick;
use canonry_project::links::{LinkIndex, Resolver};
use canonry_project::{Move, Project};
use canonry_syntax::text::{RelPath, Span, SpanSet};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Place, Refactoring, places};

/// Such files are too many and too large to read in vain.
const BINARY: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "ico", "pdf", "zip", "gz", "mp3", "mp4", "webm",
    "woff", "woff2", "ttf",
];

/// How the names begin of the files in which plugins and themes keep the order of one folder.
const FOLDER_ORDERS: &[&str] = &[".pages", ".nav.", "_meta.", "meta.json"];

/// A moved path as people write it, before and after.
struct Name<'m> {
    old: &'m str,
    new: &'m str,
    is_folder: bool,
}

/// The first such place on each line, sorted. A path counts from its site's sources, or else from `root`.
pub fn mentions(project: &Project, refactoring: &Refactoring, root: &RelPath) -> Vec<Place> {
    let moves = &refactoring.changeset.moves;
    if moves.is_empty() {
        return Vec::new();
    }
    let names: Vec<Name> = moves.all().iter().map(|it| Name::of(project, it, root)).collect();
    let Ok(finder) = AhoCorasick::new(names.iter().map(Name::stem)) else { return Vec::new() };
    let resolver = Resolver::new(project);
    let in_file = |path: &RelPath| {
        let text = project.tree.files_view().read(path).ok()?.text;
        let found = finder.find_overlapping_iter(&text);
        let found = found.filter(|it| names[it.pattern()].stands_at(&text, it.start()));
        let mut offsets: Vec<usize> = found.map(|it| it.start()).collect();
        if offsets.is_empty() || text.contains('\0') {
            return None;
        }
        let edges = LinkIndex::new(&resolver).outgoing(project.tree.id(path));
        let edited = refactoring.edits.by_file().get(path).into_iter().flat_map(|it| it.keys());
        let links = edges.iter().filter(|edge| edge.target.is_some()).map(|edge| edge.at);
        let settled: SpanSet = links.chain(edited.copied()).collect();
        offsets.retain(|&offset| !settled.contains(offset));
        Some(places(project, &refactoring.edits, moves, path, offsets.into_iter()))
    };
    let mut files = project.tree.files_with_hidden();
    files.retain(|path| !path.has_extension(BINARY));
    let mut found: Vec<Place> = files.par_iter().filter_map(in_file).flatten().collect();
    found.extend(files.iter().flat_map(|path| in_folder_order(project, refactoring, path)));
    found.sort();
    found.dedup_by(|a, b| a.path == b.path && a.position.line == b.position.line);
    found
}

/// The places at which `path`, if it orders its folder, has the bare name of something that leaves.
fn in_folder_order(project: &Project, refactoring: &Refactoring, path: &RelPath) -> Vec<Place> {
    if !FOLDER_ORDERS.iter().any(|name| path.name().starts_with(name)) {
        return Vec::new();
    }
    let moves = &refactoring.changeset.moves;
    let leaving = moves.all().iter().filter(|it| it.from.folder() == path.folder());
    let names: FxHashSet<&str> = leaving.flat_map(|it| [it.from.name(), it.from.stem()]).collect();
    let text = project.text(path).unwrap_or_default();
    let words = text.split(|c: char| c.is_whitespace() || "\"',:[]{}".contains(c));
    let offsets = words.filter(|word| names.contains(word)).map(|it| Span::of(it, &text).start());
    places(project, &refactoring.edits, moves, path, offsets)
}

/// The folder such as `public`, whose files a site serves as they are, that holds `path`.
fn served_folder(project: &Project, path: &RelPath) -> Option<RelPath> {
    let mut sites = 0..project.sites.all().len();
    let url = sites.find_map(|site| project.map(site).url_of_file(path))?;
    Some(RelPath::new(path.strip_suffix(&url)?))
}

impl<'m> Name<'m> {
    fn of(project: &Project, Move { from, to }: &'m Move, root: &RelPath) -> Self {
        let sources = project.sites.of(from).and_then(|site| site.source_of(from));
        let served = served_folder(project, from);
        let root = served.as_ref().or(sources.map(|(folder, _)| folder)).unwrap_or(root);
        let below = |path: &'m RelPath| match path.below(root) {
            Some(rest) if !rest.is_empty() => rest,
            _ => path.as_str(),
        };
        Self { old: below(from), new: below(to), is_folder: project.tree.folder(from).is_some() }
    }

    /// The old path without its extension.
    fn stem(&self) -> &'m str {
        match self.old.rsplit_once('.') {
            Some((stem, extension)) if !stem.is_empty() && !extension.contains('/') => stem,
            _ => self.old,
        }
    }

    /// Whether the stem at `offset` starts the whole old path, and is not just the end of the new.
    /// A path with a folder in it also counts without its extension, which is how sidebars name a doc.
    fn stands_at(&self, text: &str, offset: usize) -> bool {
        let (before, rest) = text.split_at(offset);
        let in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let has_folder = self.old.contains('/');
        let ends_there = match rest.strip_prefix(self.old) {
            Some(after) if self.is_folder && !has_folder => after.starts_with('/'),
            Some(after) => !after.starts_with(in_name),
            None => has_folder && rest[self.stem().len()..].starts_with(['"', '\'', '#', ')']),
        };
        let new_folders = self.new.strip_suffix(self.old).unwrap_or_default();
        let is_new = !new_folders.is_empty() && before.ends_with(new_folders);
        // Another site may well have a folder of the same name.
        let word = before.rsplit(|c: char| c.is_whitespace() || "(\"'<".contains(c)).next();
        let is_remote = !has_folder && word.is_some_and(|word| word.contains("://"));
        ends_there && !before.ends_with(in_name) && !is_new && !is_remote
    }
}
