//! A doc's prose. Front matter, code, URLs, tags and comments are no part of it.

use canonry_syntax::{Document, Inline, InlineKind, Plain};

/// Each stretch of prose that nothing else interrupts, within one block. A phrase never reaches
/// past one.
pub fn passages<'d>(doc: &'d Document) -> impl Iterator<Item = Plain> + 'd {
    use InlineKind::{Entity, Escape, HardBreak, SoftBreak, Text, Wikilink};
    let is_prose = |inline: &Inline| {
        matches!(inline.kind, Text | Entity | Escape | SoftBreak | HardBreak | Wikilink)
    };
    let blocks = doc.nodes().filter(|node| node.is_text());
    let runs = blocks.flat_map(move |block| block.inlines().split(move |inline| !is_prose(inline)));
    runs.map(|run| Plain::of(doc, run))
}
