//! One edge for each place where a link is written, however many pages include it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use canonry_project::FileId;
use canonry_project::links::{Edge, LinkIndex, Reason, Verdict};
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;

const PAGES_PER_TASK: usize = 128;

/// The links that are written in one file.
pub struct FileLinks {
    pub path: RelPath,
    /// In source order.
    edges: Arc<[Edge]>,
    /// Some page includes this file.
    pub is_included: bool,
    /// What a build says of links in the file that are not among the edges.
    pub built: Vec<(Span, Verdict)>,
    /// The images that its links reach from the other pages that include it.
    other_images: BTreeSet<FileId>,
}

impl FileLinks {
    fn new(path: RelPath, edges: Arc<[Edge]>) -> Self {
        Self { path, edges, is_included: false, built: Vec::new(), other_images: BTreeSet::new() }
    }

    /// The links of `pages` and of the files that they include, as far as those are `wanted`; sorted.
    /// A file that its site's build passes over has none, unless it is included.
    pub fn of(
        index: LinkIndex,
        pages: &[RelPath],
        wanted: &(dyn Fn(&RelPath) -> bool + Sync),
    ) -> Vec<Self> {
        let of_pages = |pages: &[RelPath]| {
            let (mut own, mut included) = (Vec::with_capacity(pages.len()), Vec::new());
            for file in pages.iter().flat_map(|page| Self::on_page(index, page, wanted)) {
                (if file.is_included { &mut included } else { &mut own }).push(file);
            }
            // Every page may include the same few files.
            Self::merge(&mut included);
            included.shrink_to_fit();
            (own, included)
        };
        let (own, included): (Vec<_>, Vec<_>) =
            pages.par_chunks(PAGES_PER_TASK).with_max_len(1).map(of_pages).unzip();
        let mut files = Vec::with_capacity(own.iter().chain(&included).map(Vec::len).sum());
        files.extend(own.into_iter().chain(included).flatten());
        Self::merge(&mut files);
        files
    }

    /// The links that a site writes outside its pages.
    pub fn of_navigation(index: LinkIndex, site: usize) -> impl Iterator<Item = Self> {
        let files = index.in_navigation(site).into_iter();
        files.map(|(path, edges)| Self::new(path, edges))
    }

    pub fn of_build(path: RelPath, built: Vec<(Span, Verdict)>) -> Self {
        Self { built, ..Self::new(path, Arc::default()) }
    }

    /// Puts the build's verdicts in the place of those from source. An edge that the build finds
    /// dead goes, since that has been reported.
    pub fn yield_to_build(&mut self) {
        if self.built.is_empty() {
            return;
        }
        let mut built: BTreeMap<Span, Verdict> = self.built.drain(..).collect();
        let mut edges = self.edges.to_vec();
        edges.retain_mut(|edge| match built.get(&edge.at) {
            Some(verdict) if verdict.is_broken() => false,
            Some(&verdict) if edge.is_followed_by_readers() => {
                edge.verdict = verdict;
                built.remove(&edge.at);
                true
            }
            _ => true,
        });
        (self.edges, self.built) = (edges.into(), built.into_iter().collect());
    }

    /// Sorts `files`, and makes one of all that have the same path.
    pub fn merge(files: &mut Vec<Self>) {
        // They are nearly in order, which this sort is quick with.
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|later, first| {
            let is_same = later.path == first.path;
            if is_same {
                first.absorb(later);
            }
            is_same
        });
    }

    fn on_page(index: LinkIndex, page: &RelPath, wanted: &dyn Fn(&RelPath) -> bool) -> Vec<Self> {
        let (resolver, tree) = (index.resolver, &index.resolver.project.tree);
        if !page.is_document() {
            return Vec::new();
        }
        let Some(origin) = resolver.origin(page) else { return Vec::new() };
        // A run that reports on a few files need not follow the links of the others.
        if !wanted(page) && !resolver.parts(&origin).0.iter().any(|part| wanted(&part.origin.file))
        {
            return Vec::new();
        }
        let outgoing = index.in_passing(tree.id(page));
        let included = |(id, edges): &(FileId, Arc<[Edge]>)| Self {
            is_included: true,
            ..Self::new(tree.path(*id), edges.clone())
        };
        let mut files = Vec::with_capacity(1 + outgoing.included().len());
        files.push(Self::new(page.clone(), outgoing.own.clone()));
        files.extend(outgoing.included().iter().map(included));
        files.retain(|file| wanted(&file.path));
        files
    }

    /// Takes in the same file as a part of another page. Where the two disagree, the worst stands.
    fn absorb(&mut self, other: &Self) {
        let rank = |edge: &Edge| match edge.verdict {
            Verdict::Missing | Verdict::MissingId => 0,
            Verdict::Unknown(_) | Verdict::UnknownId(_) => 1,
            Verdict::Ok => 2,
        };
        if !other.edges.is_empty() {
            // Either's edge may be the one that goes.
            let images = self.edges.iter().filter_map(Edge::image).chain(other.images());
            self.other_images.extend(images);
            let mut edges = [&*self.edges, &*other.edges].concat();
            edges.sort_by_key(|edge| (edge.at, !edge.is_followed_by_readers(), rank(edge)));
            edges.dedup_by_key(|edge| edge.at);
            self.edges = edges.into();
        }
        self.is_included |= other.is_included;
        self.built.extend(&other.built);
    }

    /// The images that it shows on any page.
    pub fn images(&self) -> impl Iterator<Item = FileId> {
        self.edges.iter().filter_map(Edge::image).chain(self.other_images.iter().copied())
    }

    /// The links and images that a reader meets.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| edge.is_followed_by_readers())
    }

    /// The edges that may give a finding.
    pub fn suspects(&self) -> impl Iterator<Item = &Edge> {
        // The path of any image may want encoding.
        self.edges().filter(|edge| {
            edge.verdict.is_broken()
                || edge.verdict == Verdict::Unknown(Reason::UnplacedImage)
                || edge.is_image
        })
    }
}

/// The source that an edge reaches or probably reaches, by its own space's rules.
pub fn target_of(edge: &Edge) -> Option<FileId> {
    if edge.is_by_path { None } else { edge.target }
}
