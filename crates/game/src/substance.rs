//! What a part of a document says, so that two revisions of it can be compared.

use canonry_syntax::text::{Span, nfc, starting_in};
use canonry_syntax::{Document, InlineKind};

pub fn comments_in(doc: &Document) -> Vec<Span> {
    let comments = doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Comment);
    comments.map(|comment| comment.span).collect()
}

/// The source of `span` without what only lays it out: comments, white space and ruled lines.
pub fn substance(text: &str, comments: &[Span], span: Span) -> String {
    let mut shown = String::new();
    let mut from = span.start();
    for comment in starting_in(comments, span, |&comment| comment) {
        shown.push_str(&text[from..comment.start()]);
        from = comment.end().min(span.end());
    }
    shown.push_str(&text[from..span.end()]);
    let is_ruled = |line: &str| line.chars().all(|c| c.is_whitespace() || "|-:".contains(c));
    nfc(&shown).lines().filter(|line| !is_ruled(line)).flat_map(str::split_whitespace).collect()
}
