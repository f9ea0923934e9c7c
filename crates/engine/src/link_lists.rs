//! Lists of links for people: those to a place, those from it, and those that cannot be judged.

use canonry_project::Project;
use canonry_project::links::{AnchorAt, Edge, LinkIndex, Space, Verdict};
use canonry_syntax::Document;
use canonry_syntax::text::{LineIndex, Position, RelPath, Span};
use rayon::prelude::*;

/// One link where it is written, however many pages show it.
pub struct ListedLink {
    pub path: RelPath,
    pub position: Position,
    /// The destination as its author wrote it.
    pub written: String,
    pub target: Option<RelPath>,
    pub verdict: Verdict,
}

/// The links to a file or to one of its anchors; for a folder, those from outside to anything in it.
pub fn incoming(index: LinkIndex, path: &RelPath, anchor: Option<AnchorAt>) -> Vec<ListedLink> {
    let project = index.resolver.project;
    let Some(anchor) = anchor else {
        let targets = project.tree.files_under(path).iter().chain([path]);
        let edges = targets.flat_map(|target| index.incoming(project.tree.id(target)));
        let from_outside = edges.filter(|edge| !project.tree.path(edge.file).is_within(path));
        return listed(project, from_outside.copied().collect());
    };
    listed(project, index.incoming_at(anchor))
}

/// The links that are written at or below `path`, or in the section that `anchor` starts.
pub fn outgoing(index: LinkIndex, path: &RelPath, anchor: Option<AnchorAt>) -> Vec<ListedLink> {
    let project = index.resolver.project;
    let mut edges = edges_within(index, path, |_| true);
    if let Some(anchor) = anchor {
        let section = section(project, anchor);
        edges.retain(|edge| edge.file == anchor.file && section.covers(edge.at));
    }
    listed(project, edges)
}

/// The links at or below `path` that get no verdict, in the files that a plain run reads.
pub fn unknown(index: LinkIndex, path: &RelPath) -> Vec<ListedLink> {
    let project = index.resolver.project;
    let is_read = |file: &RelPath| {
        let is_page = !file.is_html() || project.sites.holds(file);
        file == path || (is_page && project.omission(file).is_none())
    };
    let mut links = listed(project, edges_within(index, path, is_read));
    links.retain(|link| link.verdict.reason().is_some());
    links
}

fn edges_within(
    index: LinkIndex,
    path: &RelPath,
    is_wanted: impl Fn(&RelPath) -> bool + Sync,
) -> Vec<Edge> {
    let project = index.resolver.project;
    let mut files = index.linking_files();
    files.retain(|file| file.is_within(path) && is_wanted(file));
    let of_file = |file: &RelPath| {
        let mut edges = index.outgoing(project.tree.id(file));
        let is_note = project.vault_reading(file).is_some();
        let is_shown = |edge: &Edge| match edge.space {
            Space::Vault => is_note,
            _ => edge.is_followed_by_readers(),
        };
        edges.retain(is_shown);
        edges
    };
    files.par_iter().flat_map_iter(of_file).collect()
}

/// From a heading to the next that is as high; for another anchor, to the next heading.
fn section(project: &Project, anchor: AnchorAt) -> Span {
    let path = project.tree.path(anchor.file);
    let text = project.text(&path).unwrap_or_default();
    let doc = Document::parse(&path, &text, project.dialect(&path));
    let mut level = u8::MAX;
    for node in doc.nodes() {
        match node.heading_level() {
            Some(own) if node.span().contains(anchor.span.start()) => level = own,
            Some(own) if own <= level && node.span().start() > anchor.span.start() => {
                return Span::new(anchor.span.start(), node.span().start());
            }
            _ => {}
        }
    }
    Span::new(anchor.span.start(), text.len().max(anchor.span.start()))
}

/// Sorted by path and place. A note's link is what Obsidian makes of it; of others, the worst stands.
fn listed(project: &Project, mut edges: Vec<Edge>) -> Vec<ListedLink> {
    edges.sort_by_cached_key(|edge| {
        let rank = (!edge.verdict.is_broken(), edge.verdict == Verdict::Ok);
        (project.tree.path(edge.file), edge.at, edge.space != Space::Vault, rank)
    });
    edges.dedup_by_key(|edge| (edge.file, edge.at));
    let in_file = |edges: &[Edge]| {
        let path = project.tree.path(edges[0].file);
        let text = project.text(&path).unwrap_or_default();
        let lines = LineIndex::new(&text);
        let link = |edge: &Edge| ListedLink {
            path: path.clone(),
            position: lines.position(text.floor_char_boundary(edge.at.start())),
            written: text.get(edge.at.range()).unwrap_or_default().to_owned(),
            target: edge.target.map(|target| project.tree.path(target)),
            verdict: edge.verdict,
        };
        edges.iter().map(link).collect::<Vec<_>>()
    };
    edges.par_chunk_by(|a, b| a.file == b.file).flat_map_iter(in_file).collect()
}
