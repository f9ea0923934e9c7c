//! A place in an open file, and what stands there.

use std::sync::Arc;

use canonry_project::Project;
use canonry_project::links::{AnchorAt, LinkIndex};
use canonry_syntax::text::{RelPath, Span};
use gen_lsp_types::{Location, Uri};

use super::places::Positions;
use super::uris::Uris;

pub struct Cursor<'a> {
    pub project: &'a Project,
    pub path: RelPath,
    pub positions: Arc<Positions>,
    pub offset: usize,
    pub uris: Uris<'a>,
}

/// What a link leads to, or the heading under the cursor.
pub struct Subject {
    pub file: RelPath,
    pub anchor: Option<AnchorAt>,
    /// The destination of the link under the cursor.
    pub link: Option<Span>,
}

impl Cursor<'_> {
    pub fn subject(&self, index: LinkIndex) -> Option<Subject> {
        self.linked(index).or_else(|| self.heading())
    }

    /// The cursor may be anywhere in the link, on its text too.
    pub fn linked(&self, index: LinkIndex) -> Option<Subject> {
        let file = self.project.tree.id(&self.path);
        let mut edges = index.outgoing(file);
        edges.retain(|edge| edge.file == file && edge.target.is_some());
        let mut found: Option<(usize, Subject)> = None;
        index.visit(&edges, |edge, source, link| {
            let is_here = link.span.contains(self.offset) || link.at.contains(self.offset);
            // Of an image within a link, the image is meant.
            if is_here && found.as_ref().is_none_or(|(length, _)| link.span.len() < *length) {
                let anchor = source.resolve(&link).anchor;
                let target = anchor.map(|it| it.file).or(edge.target).unwrap_or(file);
                let file = self.project.tree.path(target);
                found = Some((link.span.len(), Subject { file, anchor, link: Some(link.at) }));
            }
        });
        found.map(|(_, subject)| subject)
    }

    fn heading(&self) -> Option<Subject> {
        let outline = self.project.outline(&self.path)?;
        let is_here = |span: Span| span.contains(self.offset) || span.end() == self.offset;
        let span = outline.headings().map(|heading| heading.span).find(|span| is_here(*span))?;
        let anchor = AnchorAt { file: self.project.tree.id(&self.path), span };
        Some(Subject { file: self.path.clone(), anchor: Some(anchor), link: None })
    }

    pub fn location(&mut self, file: &RelPath, span: Span) -> Option<Location> {
        let (uri, positions): (Uri, _) = self.uris.file(file)?;
        Some(Location { uri, range: positions.range(span) })
    }
}
