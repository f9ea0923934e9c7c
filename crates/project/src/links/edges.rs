//! What the link index keeps: an edge for each link in each space, page by page.

use std::sync::{Arc, OnceLock};

use canonry_syntax::LinkContext;
use canonry_syntax::text::Span;
use rustc_hash::FxHashSet;

use super::{Space, Verdict};
use crate::outline::{Form, is_followed_by_readers};
use crate::{FileId, PerFile, Tree};

/// One link, followed from one page in one space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The page on which it is shown.
    pub page: FileId,
    /// The file in which it is written: that page, or one that the page includes.
    pub file: FileId,
    /// Its index in the outline of `file`.
    pub link: u32,
    /// Where its destination is written.
    pub at: Span,
    pub space: Space,
    pub verdict: Verdict,
    /// The source file or folder that it reaches; under an unknown verdict, that it probably reaches.
    pub target: Option<FileId>,
    pub form: Form,
    pub context: LinkContext,
    pub is_image: bool,
    /// Other files fit it as well as its target does.
    pub is_ambiguous: bool,
    /// Its site could not place it, so `target` is only what its path names among the files.
    pub is_by_path: bool,
}

/// The edges of one page, in source order for each of its files.
#[derive(Clone, Default)]
pub struct Outgoing {
    pub own: Arc<[Edge]>,
    /// Each file that the page includes, with its edges; `None` for most pages.
    pub(super) included: Option<Arc<[IncludedEdges]>>,
    /// Whether a link has a fragment, and so depends on the text of its target.
    pub(super) has_fragments: bool,
}

pub(super) type IncludedEdges = (FileId, Arc<[Edge]>);

pub(crate) struct Edges {
    /// On a site or a code host.
    pub(super) in_browser: PerFile<Outgoing>,
    pub(super) in_vault: PerFile<Outgoing>,
    /// Every edge that has a target, sorted by that. Made of the other two when first asked for.
    pub(super) by_target: OnceLock<Vec<Edge>>,
    /// The project will not be judged again.
    pub is_last_round: bool,
}

impl Edge {
    /// Its target, if it shows that as an image.
    pub fn image(&self) -> Option<FileId> {
        if self.is_image { self.target } else { None }
    }

    /// Whether a browser shows it as a link or an image.
    pub fn is_followed_by_readers(&self) -> bool {
        // Only a site that renders wikilinks has edges for them.
        (self.form == Form::Wiki && self.space == Space::Site)
            || is_followed_by_readers(self.form, self.context)
    }
}

impl Outgoing {
    pub fn included(&self) -> &[IncludedEdges] {
        self.included.as_deref().unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = &Edge> {
        self.own.iter().chain(self.included().iter().flat_map(|(_, edges)| edges.iter()))
    }
}

impl Edges {
    pub fn new(tree: &Tree) -> Self {
        let (in_browser, in_vault) = (tree.per_file(), tree.per_file());
        Self { in_browser, in_vault, by_target: OnceLock::new(), is_last_round: false }
    }

    /// Drops the edges that new text in the `changed` files could alter, where no page has moved.
    pub fn forget(&mut self, changed: &FxHashSet<FileId>, anchors_stay: bool) {
        let holds = |page: FileId, edges: &Outgoing| {
            let includes_changed = edges.included().iter().any(|(file, _)| changed.contains(file));
            // A layout or an include can carry an anchor to any page, so no target is told apart.
            let may_lose_anchor = !anchors_stay && edges.has_fragments;
            // What fails on a code host is judged by the links of all other files.
            let is_inferred =
                |edge: &Edge| edge.space == Space::Repository && edge.verdict != Verdict::Ok;
            !changed.contains(&page)
                && !includes_changed
                && !may_lose_anchor
                && !edges.all().any(is_inferred)
        };
        self.in_browser.retain(holds);
        self.in_vault.retain(holds);
        self.by_target.take();
    }
}
