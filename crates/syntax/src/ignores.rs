//! `<!-- canonry-ignore RULE -->` and `<!-- canonry-ignore-file RULE -->` comments.

use super::{Document, Inline, InlineKind, Node};
use crate::text::Span;

/// How many comments in a row may stand before the block that they are about.
const MOST_STACKED: usize = 64;

pub struct Ignore<'a> {
    /// Rules, groups or audits, parted by commas or spaces in the comment. None means every rule.
    pub names: Vec<&'a str>,
    /// The block that follows the comment, or the whole file.
    pub span: Span,
}

impl<'a> Document<'a> {
    pub fn ignores(&self) -> Vec<Ignore<'a>> {
        let comments = self.inlines.iter().filter(|inline| inline.kind == InlineKind::Comment);
        comments.filter_map(|comment| self.ignore(comment.span)).collect()
    }

    fn ignore(&self, comment: Span) -> Option<Ignore<'a>> {
        let is_delimiter = |it: char| it.is_whitespace() || "<!->{/*}%".contains(it);
        let directive = self.source(comment).trim_matches(is_delimiter);
        let rest = directive.strip_prefix("canonry-ignore")?;
        let (names, span) = match rest.strip_prefix("-file") {
            Some(names) => (names, Span::new(0, self.text.len())),
            None => (rest, self.ignored_block(comment)?),
        };
        let is_separator = |it: char| it == ',' || it.is_whitespace();
        let listed = names.split(is_separator).filter(|name| !name.is_empty());
        (names.is_empty() || names.starts_with(is_separator))
            .then(|| Ignore { names: listed.take_while(|name| *name != "--").collect(), span })
    }

    /// The block that a comment shares with other content, or else the next block.
    fn ignored_block(&self, comment: Span) -> Option<Span> {
        let is_remark = |inline: &Inline| {
            inline.kind == InlineKind::Comment || self.source(inline.span).trim().is_empty()
        };
        let only_remarks = |node: &Node| {
            node.is_text() && !node.inlines().is_empty() && node.inlines().iter().all(is_remark)
        };
        let own = self.node_at(comment.start())?;
        if !only_remarks(&own) {
            return Some(own.span());
        }
        let next = std::iter::once(own).chain(own.ancestors()).find_map(|node| {
            let later = std::iter::successors(node.next_sibling(), |it| it.next_sibling());
            later.take(MOST_STACKED).find(|it| !only_remarks(it))
        });
        let is_last = self.inlines.last().is_some_and(|last| last.span == comment);
        let fallback = if is_last { self.text.len() } else { comment.end() };
        // Definitions are no blocks, so those before the next block are covered with it.
        Some(Span::new(comment.start(), next.map_or(fallback, |node| node.span().end())))
    }
}
