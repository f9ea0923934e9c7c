//! Small questions about text that several rules ask.

use std::borrow::Cow;

use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Inline, InlineKind, Node};

/// The blocks in which Markdown's markers have their meaning, and one of two shows as it is.
pub fn blocks_showing<'d>(doc: &'d Document, [a, b]: [u8; 2]) -> Vec<Node<'d>> {
    let marked = doc.shown_holding(move |text| memchr::memchr2(a, b, text));
    let shown = marked.filter(|it| matches!(it.kind, InlineKind::Text | InlineKind::Escape));
    let mut blocks: Vec<Node> = shown.filter_map(|it| doc.node_at(it.span.start())).collect();
    blocks.dedup();
    blocks.retain(|node| node.is_text() && node.kind() != BlockKind::Html);
    blocks
}

/// What follows `prefix`, which may be in any letter case.
pub fn after_prefix<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// As much of a user's text as a message should quote.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Whether `below` starts on the line after the last of `above`.
pub fn is_right_below(doc: &Document, above: Node, below: Node) -> bool {
    let gap = doc.text.get(above.span().end()..below.span().start());
    gap.is_some_and(|gap| gap.matches('\n').count() == 1)
}

/// Whether a paragraph's last line is prose, and no line that opens a block or stands for one.
pub fn ends_in_text(doc: &Document, paragraph: Node) -> bool {
    const MARKS: &[&str] = &["!!!", "???", "===", "///", ":", "--8<--", "{", "</", "$$"];
    let last = paragraph.source().lines().next_back().unwrap_or_default();
    let last = last.trim_start_matches([' ', '\t', '>']);
    let is_text = |inline: &Inline| {
        inline.kind == InlineKind::Text && inline.span.overlaps(Span::of(last, doc.text))
    };
    !MARKS.iter().any(|mark| last.starts_with(mark)) && paragraph.inlines().iter().any(is_text)
}
