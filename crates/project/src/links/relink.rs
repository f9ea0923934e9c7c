//! What keeps every link's target when files move.
//!
//! Nothing here knows a generator. Every link is followed before and after, so one that a new name
//! would capture is found like one that would break. Spellings are then tried on the project as it
//! will be, and the first that reaches the same file again, in every space, is kept.

use std::collections::BTreeMap;

use canonry_syntax::LinkContext;
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, LinkIndex, LinkSource, Resolver, Space, Verdict, spelling};
use crate::outline::Link;
use crate::{Edits, FileId, Moves, Project, Shifts};

/// A link that a change would break or lead astray.
pub struct Relink {
    /// The file in which it is written and its place there, both as they are before the change.
    pub file: RelPath,
    pub at: Span,
    /// What makes it work again; `None` if nothing would do.
    pub edit: Option<(Span, String)>,
}

struct Comparison<'a> {
    before: LinkIndex<'a>,
    after: LinkIndex<'a>,
    moves: &'a Moves,
    shifts: Shifts,
}

/// A link on one page in one space, before and after. Afterwards it may not be followed there.
type Pair = (Edge, Option<Edge>);

type SourceKey = (FileId, FileId, Way);

/// How a link is followed: whether in a vault, and whether as a part of the navigation. A move may
/// take a page from a code host to a site, so those two count as one.
type Way = (bool, bool);

/// Sources by page and file, since making one for each link of a long list would be quadratic.
type Sources<'a> = FxHashMap<SourceKey, Option<LinkSource<'a>>>;

/// The links that do not lead in `after` where they led in `before`, sorted by file and place.
/// `after` is `before` with `moves` and `edits` made.
pub fn relink(before: &Project, after: &Project, moves: &Moves, edits: &Edits) -> Vec<Relink> {
    let resolvers = [before, after].map(Resolver::new);
    let [old, new] = resolvers.each_ref().map(LinkIndex::new);
    let comparison = Comparison { before: old, after: new, moves, shifts: edits.shifts() };
    let pages = old.linking_files();
    after.prepare_maps(after.documents());

    let lost = pages.par_iter().flat_map_iter(|page| {
        let mut pairs = comparison.pairs_on(page);
        pairs.retain(|(old, new)| new.is_some_and(|new| !comparison.keeps(old, &new)));
        pairs.into_iter().map(|(old, _)| (old.file, old.at))
    });
    let lost: FxHashSet<(FileId, Span)> = lost.collect();
    if lost.is_empty() {
        return Vec::new();
    }
    // A new spelling must also suit the pages and spaces in which the old one still works.
    let is_lost = |edge: &Edge| lost.contains(&(edge.file, edge.at));
    let affected =
        pages.par_iter().filter(|it| old.outgoing(before.tree.id(it)).iter().any(is_lost));
    let pairs: Vec<Pair> = affected.flat_map_iter(|page| comparison.pairs_on(page)).collect();
    let mut by_file: BTreeMap<RelPath, BTreeMap<Span, Vec<(Edge, Edge)>>> = BTreeMap::new();
    for (old, new) in pairs.into_iter().filter(|(old, _)| is_lost(old)) {
        let links = by_file.entry(before.tree.path(old.file)).or_default();
        links.entry(old.at).or_default().extend(new.map(|new| (old, new)));
    }
    by_file.into_par_iter().flat_map_iter(|(file, links)| comparison.mend(&file, links)).collect()
}

impl<'a> Comparison<'a> {
    fn path(&self, file: FileId) -> RelPath {
        self.before.resolver.project.tree.path(file)
    }

    /// The id afterwards of a file's id before.
    fn renamed(&self, file: FileId) -> FileId {
        self.after.resolver.project.tree.id(&self.moves.renamed(&self.path(file)))
    }

    fn pairs_on(&self, page: &RelPath) -> Vec<Pair> {
        let page = self.before.resolver.project.tree.id(page);
        let key = |edge: &Edge| (edge.file, way(edge), edge.at.start());
        let mut later = self.after.outgoing(self.renamed(page));
        later.sort_by_key(key);
        let pair = |old: Edge| {
            let start = self.shifts.after(&self.path(old.file), old.at.start());
            let sought = (self.renamed(old.file), way(&old), start);
            (old, later.binary_search_by_key(&sought, key).ok().map(|index| later[index]))
        };
        self.before.outgoing(page).into_iter().map(pair).collect()
    }

    /// Whether `new` serves a reader as well as `old` did.
    fn keeps(&self, old: &Edge, new: &Edge) -> bool {
        let Some(target) = old.target else {
            return old.verdict != Verdict::Ok || !new.verdict.is_broken();
        };
        new.target == Some(self.renamed(target))
            && (new.verdict.reaches_target() || !old.verdict.reaches_target())
            && (new.verdict != Verdict::MissingId || old.verdict != Verdict::Ok)
            && (old.is_ambiguous || !new.is_ambiguous)
    }

    fn mend(&self, file: &RelPath, links: BTreeMap<Span, Vec<(Edge, Edge)>>) -> Vec<Relink> {
        let read = self.before.resolver.project.tree.files_view().read(file);
        let is_writable = read.is_ok_and(|read| read.bad_byte.is_none());
        let (mut old_sources, mut new_sources) = (Sources::default(), Sources::default());
        let mut relinks = Vec::new();
        for (at, mut pairs) in links {
            // A guess at what one space makes of a link must not stand in the way of another's certainty.
            if pairs.iter().any(|(old, _)| old.verdict.reaches_target()) {
                pairs.retain(|(old, _)| old.verdict.reaches_target());
            }
            if pairs.iter().all(|(old, new)| self.keeps(old, new)) {
                continue;
            }
            // Obsidian decodes fewer marks than a browser, so its spelling is tried first.
            pairs.sort_by_key(|(old, _)| old.space != Space::Vault);
            for (old, new) in &pairs {
                old_sources.entry(source_key(old)).or_insert_with(|| self.before.source(old));
                new_sources.entry(source_key(new)).or_insert_with(|| self.after.source(new));
            }
            let edit =
                if is_writable { self.respell(&pairs, &old_sources, &new_sources) } else { None };
            relinks.push(Relink { file: file.clone(), at, edit });
        }
        relinks
    }

    /// The edit of one link after which each of its `pairs` is kept.
    fn respell(
        &self,
        pairs: &[(Edge, Edge)],
        old_sources: &Sources,
        new_sources: &Sources,
    ) -> Option<(Span, String)> {
        let first = &pairs.first()?.0;
        let outline = &old_sources[&source_key(first)].as_ref()?.outline;
        let index = first.link as usize;
        if index >= outline.links().len() || outline.link(index).at != first.at {
            return None;
        }
        let link = outline.link(index);
        let keeps_all = |url: &str| {
            pairs.iter().all(|(old, new)| match &new_sources[&source_key(new)] {
                Some(source) => self.keeps(old, &source.edge(0, &Link { url, ..link })),
                None => false,
            })
        };
        for (old, new) in pairs {
            let space = &*new_sources[&source_key(new)].as_ref()?.space;
            let was = match old.target {
                Some(target) => self.path(target),
                None => self.folder_named(&space.split(&link).0)?,
            };
            for url in spelling::in_place_of(space, &link, &was, &self.moves.renamed(&was)) {
                if let Some(edit) = link.edit_to(&url)
                    && keeps_all(&url)
                {
                    return Some(edit);
                }
            }
        }
        None
    }

    /// The moved folder for which a generator may have made the page at `path`, as it does for a list.
    fn folder_named(&self, path: &str) -> Option<RelPath> {
        let name = path.trim_end_matches('/').rsplit('/').next()?;
        let folders = self.before.resolver.project.tree.folders().iter();
        let mut named = folders.filter(|folder| folder.name().eq_ignore_ascii_case(name));
        named.find(|folder| self.moves.carrier(folder).is_some()).cloned()
    }
}

fn way(edge: &Edge) -> Way {
    (edge.space == Space::Vault, edge.context == LinkContext::Navigation)
}

fn source_key(edge: &Edge) -> SourceKey {
    (edge.page, edge.file, way(edge))
}
