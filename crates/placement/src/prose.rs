//! A doc's prose as words. Front matter, code, URLs, tags and comments are no part of it.

use std::ops::Range;

use canonry_syntax::text::{Span, fold_case};
use canonry_syntax::{Document, Inline, InlineKind, Plain};
use unicode_normalization::char::is_combining_mark;

/// Prose that nothing else interrupts, within one block. A phrase never reaches past one.
pub struct Passage {
    pub plain: Plain,
    pub words: Vec<Word>,
}

pub struct Word {
    /// In the passage's plain text.
    pub range: Range<usize>,
    pub folded: String,
}

pub fn passages<'d>(doc: &'d Document) -> impl Iterator<Item = Passage> + 'd {
    use InlineKind::{Entity, Escape, HardBreak, SoftBreak, Text, Wikilink};
    let is_prose = |inline: &Inline| {
        matches!(inline.kind, Text | Entity | Escape | SoftBreak | HardBreak | Wikilink)
    };
    let blocks = doc.nodes().filter(|node| node.is_text());
    blocks.flat_map(move |block| block.inlines().split(move |inline| !is_prose(inline))).map(
        |run| {
            let plain = Plain::of(doc, run);
            let word = |word: &str| Word {
                range: Span::of(word, &plain.text).range(),
                folded: fold_case(word),
            };
            Passage { words: words(&plain.text).map(word).collect(), plain }
        },
    )
}

/// The runs of letters and digits, each with its accents however they are encoded.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| !c.is_alphanumeric() && (c.is_ascii() || !is_combining_mark(c));
    text.split(parts).filter(|word| word.contains(char::is_alphanumeric))
}
