//! Text as a reader sees it, with the way back to the source.

use std::ops::Range;

use super::{Document, Inline, InlineKind, escape, wikilink};
use crate::text::Span;

/// Markers, tags, comments and destinations are gone; entities and escapes are decoded; code, URLs
/// and what a link or wikilink shows stay; a template is U+FFFC; a line break or `<br>` is `\n`,
/// and so is the border between two blocks.
#[derive(Clone, Debug, Default)]
pub struct Plain {
    pub text: String,
    pieces: Vec<Piece>,
}

/// What one inline gave.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// Where it is in the plain text.
    shown: Span,
    source: Span,
    /// It is its source byte for byte.
    is_literal: bool,
    inline: Inline,
}

impl Plain {
    /// Renders any selection of a document's inlines, which must be in source order.
    pub fn of<'i>(doc: &Document, inlines: impl IntoIterator<Item = &'i Inline>) -> Self {
        let mut plain = Self::default();
        let mut block_end = 0;
        for &inline in inlines {
            let start = inline.span.start();
            let is_new_block = start >= block_end;
            if is_new_block {
                block_end = doc.node_at(start).map_or(0, |node| node.span().end());
            }
            if is_new_block && !plain.text.is_empty() && !plain.text.ends_with('\n') {
                plain.text.push('\n');
            }
            plain.add(doc, inline);
        }
        plain
    }

    fn add(&mut self, doc: &Document, inline: Inline) {
        let source = doc.source(inline.span);
        let literal = match inline.kind {
            InlineKind::Text | InlineKind::Code | InlineKind::Math => source,
            InlineKind::CodeSpan => code_of(source),
            InlineKind::Url => source.trim_matches(['<', '>']),
            InlineKind::Wikilink => doc.source(wikilink::link(doc.text, inline.span).text),
            InlineKind::Escape => return self.replace(inline, &source[1..]),
            InlineKind::Entity => return self.replace(inline, &escape::decode_entities(source)),
            InlineKind::Template => return self.replace(inline, "\u{fffc}"),
            InlineKind::SoftBreak | InlineKind::HardBreak => return self.replace(inline, "\n"),
            InlineKind::Tag if is_line_break(source) => return self.replace(inline, "\n"),
            InlineKind::Tag | InlineKind::Comment | InlineKind::FootnoteMark => return,
        };
        // A line end is `\n` here, whatever the file has.
        for part in literal.split('\r') {
            self.push(inline, part, Span::of(part, doc.text), true);
        }
    }

    fn replace(&mut self, inline: Inline, shown: &str) {
        self.push(inline, shown, inline.span, false);
    }

    fn push(&mut self, inline: Inline, text: &str, source: Span, is_literal: bool) {
        let shown = Span::new(0, text.len()).shifted(self.text.len());
        self.text.push_str(text);
        self.pieces.push(Piece { shown, source, is_literal, inline });
    }

    /// Where a range of `text` is in the file.
    pub fn span(&self, range: Range<usize>) -> Span {
        let Some(last) = self.pieces.last() else { return Span::default() };
        let start = match self.piece_from(range.start) {
            Some(piece) if piece.is_literal => {
                piece.source.start() + range.start.saturating_sub(piece.shown.start())
            }
            Some(piece) => piece.source.start(),
            None => last.source.end(),
        };
        let started = self.pieces.partition_point(|piece| piece.shown.start() < range.end);
        let end = self.pieces[..started].last().map_or(start, |piece| {
            let cut = piece.shown.end().saturating_sub(range.end);
            piece.source.end() - if piece.is_literal { cut } else { 0 }
        });
        Span::new(start, if range.is_empty() { start } else { end.max(start) })
    }

    /// The inline that gave the character at `offset` of `text`.
    pub fn inline_at(&self, offset: usize) -> Option<Inline> {
        self.piece_from(offset).filter(|piece| piece.shown.contains(offset)).map(|it| it.inline)
    }

    fn piece_from(&self, offset: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.shown.end() <= offset))
    }
}

/// A code span without its backticks, and without the spaces that pad it on both sides.
fn code_of(source: &str) -> &str {
    let code = source.trim_matches('`');
    let unpadded = code.strip_prefix(' ').and_then(|code| code.strip_suffix(' '));
    unpadded.filter(|code| !code.trim().is_empty()).unwrap_or(code)
}

fn is_line_break(tag: &str) -> bool {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '/', '>']).next();
    name.is_some_and(|name| name.eq_ignore_ascii_case("br"))
}
