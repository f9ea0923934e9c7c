//! Fills a [`Document`] in source order. Whatever a parser reports, inlines come out ordered and
//! disjoint, and each lies within its blocks.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use super::document::Block;
use super::scan::Island;
use super::{BlockKind, Document, Inline, InlineKind, Link, LinkForm, Style, escape, wikilink};
use crate::text::Span;

/// What the text between islands can hold besides prose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// Escapes and entities, and bare URLs are links.
    Markdown,
    /// Entities.
    Html,
    Plain,
}

pub(super) struct Builder<'d, 'a> {
    pub doc: &'d mut Document<'a>,
    pub style: Style,
    islands: VecDeque<Island>,
    /// The indices of the blocks that are open, outermost first.
    open: Vec<u32>,
    /// Nothing before this offset can be added any more.
    cursor: usize,
    in_anchor: bool,
    /// The latest stretch that was found to have no entity, escape or line end.
    unmarked: Span,
}

impl<'d, 'a> Builder<'d, 'a> {
    pub fn new(doc: &'d mut Document<'a>, islands: Vec<Island>) -> Self {
        // Typical densities, which spare most documents any regrowth.
        doc.inlines.reserve(doc.body.len() / 24 + 16);
        doc.blocks.reserve(doc.body.len() / 48 + 16);
        let (islands, cursor) = (islands.into(), doc.body.start());
        let (style, unmarked) = (Style::default(), Span::default());
        Self { doc, style, islands, open: Vec::new(), cursor, in_anchor: false, unmarked }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The innermost open block.
    pub fn current(&mut self) -> Option<&mut Block> {
        self.open.last().map(|&index| &mut self.doc.blocks[index as usize])
    }

    /// The inlines so far of the innermost open block.
    pub fn current_inlines(&self) -> &[Inline] {
        let first = self.open.last().map(|&index| self.doc.blocks[index as usize].inlines.start);
        first.map_or(&[], |first| &self.doc.inlines[first as usize..])
    }

    pub fn open(&mut self, kind: BlockKind, start: usize) {
        self.cursor = self.cursor.max(start);
        let (index, first) = (self.doc.blocks.len() as u32, self.doc.inlines.len() as u32);
        let (span, parent) = (Span::at(self.cursor), self.open.last().copied());
        self.doc.blocks.push(Block { kind, span, parent, end: index + 1, inlines: first..first });
        self.open.push(index);
    }

    /// Closes the innermost block at the last character before `end` that is not white space.
    pub fn close(&mut self, end: usize) {
        while let Some(&last) = self.current_inlines().last()
            && last.kind == InlineKind::SoftBreak
            && last.span.end() == self.cursor
        {
            self.doc.inlines.pop();
            self.cursor = last.span.start();
        }
        let rest = self.doc.text.get(self.cursor..end).unwrap_or_default();
        self.cursor += rest.trim_ascii_end().len();
        self.in_anchor = false;
        let (end, blocks, inlines) = (self.cursor, self.doc.blocks.len(), self.doc.inlines.len());
        if let Some(block) = self.current() {
            block.span = Span::new(block.span.start(), end);
            (block.end, block.inlines.end) = (blocks as u32, inlines as u32);
        }
        self.open.pop();
    }

    /// Drops what the current block holds from `end` on.
    pub fn cut(&mut self, end: usize) {
        while let Some(&last) = self.current_inlines().last()
            && last.span.end() > end
        {
            self.doc.inlines.pop();
            if last.span.start() < end {
                self.doc.inlines.push(Inline { span: Span::new(last.span.start(), end), ..last });
            }
        }
    }

    /// Adds as much of `range` as nothing has claimed yet, hiding any islands in it.
    pub fn push(&mut self, kind: InlineKind, range: Range<usize>) {
        let span = Span::new(range.start.max(self.cursor), range.end);
        if span.start() < span.end() {
            let style = Style { link: self.style.link || self.in_anchor, ..self.style };
            self.doc.inlines.push(Inline { kind, span, style });
            self.cursor = span.end();
        }
    }

    /// The first island that reaches past `offset` and of which nothing is claimed yet.
    #[inline]
    pub fn island_from(&mut self, offset: usize) -> Option<&Island> {
        let cursor = self.cursor;
        let is_passed = |it: &Island| it.span.end() <= offset || it.span.start() < cursor;
        while self.islands.front().is_some_and(is_passed) {
            self.islands.pop_front();
        }
        self.islands.front()
    }

    /// Adds a stretch of text, and whole every island that reaches into it.
    pub fn text(&mut self, range: Range<usize>, syntax: Syntax) {
        while let Some(start) = self.island_from(range.start).map(|island| island.span.start())
            && start < range.end
            && let Some(island) = self.islands.pop_front()
        {
            self.prose(range.start..start, syntax);
            self.island(island, syntax);
        }
        self.prose(range, syntax);
    }

    fn island(&mut self, Island { kind, span, tag }: Island, syntax: Syntax) {
        let text = self.doc.text;
        self.push(kind, span.range());
        if let Some(tag) = tag {
            if tag.is(self.doc, "a") {
                self.in_anchor = tag.attribute(self.doc, "href").is_some() && !tag.self_closing;
            }
            self.doc.tags.push(tag);
        } else if kind == InlineKind::Wikilink {
            self.doc.links.push(wikilink::link(text, span));
        } else if kind == InlineKind::Url
            && syntax == Syntax::Markdown
            && !(self.style.link || self.style.image || self.in_anchor)
        {
            self.autolink(span, span);
        }
    }

    /// Records a link that shows its own address.
    pub fn autolink(&mut self, span: Span, address: Span) {
        let written = escape::unescape(self.doc.source(address));
        let scheme = written.split([':', '/', '@']).next().unwrap_or_default();
        let url = if scheme.get(..4).is_some_and(|head| head.eq_ignore_ascii_case("www.")) {
            Cow::Owned(format!("http://{written}"))
        } else if written[scheme.len()..].starts_with(':') {
            written
        } else {
            Cow::Owned(format!("mailto:{written}"))
        };
        let form = LinkForm::Auto;
        self.doc.links.push(Link {
            form,
            is_image: false,
            span,
            text: address,
            destination: address,
            url,
        });
    }

    /// Adds text without islands, parted at entities, escapes and line ends.
    fn prose(&mut self, range: Range<usize>, syntax: Syntax) {
        let (text, start) = (self.doc.text, range.start.max(self.cursor));
        let Some(whole) = text.get(start..range.end) else { return };
        // One search serves all the runs of a line.
        if !self.unmarked.contains(start) {
            let rest = &text.as_bytes()[start..];
            let length = memchr::memchr3(b'&', b'\\', b'\n', rest).unwrap_or(rest.len());
            self.unmarked = Span::new(start, start + length);
        }
        if range.end <= self.unmarked.end() {
            return self.words(start..range.end, syntax);
        }
        let mut run = start;
        for at in memchr::memchr3_iter(b'&', b'\\', b'\n', whole.as_bytes()).map(|it| start + it) {
            let rest = &text[at..range.end];
            let (kind, found) = if at < run {
                continue;
            } else if rest.starts_with('\n') {
                (InlineKind::SoftBreak, run + text[run..at].trim_ascii_end().len()..at + 1)
            } else if syntax == Syntax::Markdown && escape::starts_with_escape(rest) {
                (InlineKind::Escape, at..at + 2)
            } else if syntax != Syntax::Plain
                && let Some((length, _)) = escape::entity(rest)
            {
                (InlineKind::Entity, at..at + length)
            } else {
                continue;
            };
            self.words(run..found.start, syntax);
            run = found.end;
            if kind != InlineKind::SoftBreak || !self.at_line_start() {
                self.push(kind, found);
            }
        }
        self.words(run..range.end, syntax);
    }

    fn at_line_start(&self) -> bool {
        self.current_inlines().last().is_none_or(|last| last.kind == InlineKind::SoftBreak)
    }

    /// Adds a run of prose, less the indentation that only Markdown's parser has already taken off.
    #[inline]
    fn words(&mut self, mut range: Range<usize>, syntax: Syntax) {
        if syntax != Syntax::Markdown && self.at_line_start() {
            range.start = range.end - self.doc.text[range.clone()].trim_ascii_start().len();
        }
        self.push(InlineKind::Text, range);
    }
}
