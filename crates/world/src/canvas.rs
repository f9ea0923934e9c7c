//! The cards of a canvas that name a file, and the wikilinks on its other cards.

use std::sync::Arc;

use canonry_project::Outline;
use canonry_project::links::{Edge, NoteLink};
use canonry_syntax::text::RelPath;

use super::graph::NoteGraph;

pub struct Canvas<'a> {
    pub path: &'a RelPath,
    outline: Arc<Outline>,
    edges: Arc<[Edge]>,
}

impl<'a> Canvas<'a> {
    pub fn read(graph: &NoteGraph, path: &'a RelPath) -> Option<Self> {
        let edges = graph.index.in_vault(graph.project.tree.id(path)).own;
        Some(Self { path, outline: graph.project.outline(path)?, edges })
    }

    pub fn links(&self) -> impl Iterator<Item = (NoteLink<'_>, &Edge)> {
        let with_link = |edge: &'_ Edge| NoteLink::of(self.outline.link(edge.link as usize));
        // Markdown links on a card are found without regard for code, so they are never reported.
        let links = self.edges.iter().filter_map(move |edge| Some((with_link(edge)?, edge)));
        links.filter(|(link, _)| !link.is_markdown())
    }
}
