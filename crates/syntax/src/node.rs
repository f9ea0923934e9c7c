//! Walking a document's blocks: children, siblings and ancestors.

use super::document::Block;
use super::{BlockKind, Document, Inline, Link, Plain};
use crate::text::{Span, starting_in};

/// A block, with the document that it is in.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    doc: &'d Document<'d>,
    index: u32,
}

impl Document<'_> {
    /// Every block, parents before their children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.blocks.len() as u32).map(move |index| Node { doc: self, index })
    }

    /// The blocks that lie in no other.
    pub fn top_level(&self) -> impl Iterator<Item = Node<'_>> {
        siblings(self, 0, self.blocks.len() as u32)
    }

    /// Every block that starts within `span`.
    pub fn nodes_in(&self, span: Span) -> impl Iterator<Item = Node<'_>> {
        let before =
            |offset| self.blocks.partition_point(|block| block.span.start() < offset) as u32;
        (before(span.start())..before(span.end())).map(move |index| Node { doc: self, index })
    }

    /// The innermost block that holds `offset`.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        let after = self.blocks.partition_point(|block| block.span.start() <= offset);
        let last = Node { doc: self, index: after.checked_sub(1)? as u32 };
        std::iter::once(last).chain(last.ancestors()).find(|node| node.span().contains(offset))
    }
}

fn siblings<'d>(doc: &'d Document, first: u32, end: u32) -> impl Iterator<Item = Node<'d>> {
    let within = move |index: u32| (index < end).then_some(Node { doc, index });
    std::iter::successors(within(first), move |node| within(node.block().end))
}

impl<'d> Node<'d> {
    fn block(self) -> &'d Block {
        &self.doc.blocks[self.index as usize]
    }

    #[inline]
    pub fn kind(self) -> BlockKind {
        self.block().kind
    }

    #[inline]
    pub fn span(self) -> Span {
        self.block().span
    }

    #[inline]
    pub fn source(self) -> &'d str {
        self.doc.source(self.span())
    }

    #[inline]
    pub fn heading_level(self) -> Option<u8> {
        match self.kind() {
            BlockKind::Heading { level, .. } => Some(level),
            _ => None,
        }
    }

    /// Whether this block holds a run of text itself, and no other blocks.
    pub fn is_text(self) -> bool {
        use BlockKind::{Cell, Heading, Html, Paragraph};
        matches!(self.kind(), Paragraph | Heading { .. } | Cell | Html)
    }

    pub fn parent(self) -> Option<Self> {
        self.block().parent.map(|index| Self { index, ..self })
    }

    /// The blocks around this one, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        siblings(self.doc, self.index + 1, self.block().end)
    }

    pub fn next_sibling(self) -> Option<Self> {
        let index = self.block().end;
        let next = self.doc.blocks.get(index as usize)?;
        (next.parent == self.block().parent).then_some(Self { index, ..self })
    }

    /// The inlines of this block and of all below it.
    #[inline]
    pub fn inlines(self) -> &'d [Inline] {
        let range = &self.block().inlines;
        &self.doc.inlines[range.start as usize..range.end as usize]
    }

    pub fn links(self) -> &'d [Link<'d>] {
        starting_in(&self.doc.links, self.span(), |link| link.span)
    }

    /// The text as a reader sees it.
    pub fn plain(self) -> Plain {
        Plain::of(self.doc, self.inlines())
    }

    /// The same without what is struck out.
    pub fn plain_unstruck(self) -> Plain {
        Plain::of(self.doc, self.inlines().iter().filter(|inline| !inline.style.struck))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}
