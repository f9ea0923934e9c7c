//! `<!-- canonry-ignore RULE -->` and `<!-- canonry-ignore-file RULE -->` comments.

use super::{Document, Inline, InlineKind, Node};
use crate::text::Span;

/// How many comments in a row may stand before the block that they are about.
const MOST_STACKED: usize = 64;

pub struct Ignore<'a> {
    /// What follows the directive: the names of what it silences, and then perhaps a reason.
    pub words: &'a str,
    /// The block that follows the comment, or the whole file.
    pub span: Span,
}

impl<'a> Ignore<'a> {
    /// The names that open the comment, where `is_name` tells a name from a word of the reason. The first
    /// word is always meant as one. None means every rule.
    pub fn names(&self, is_name: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let mut names = Vec::new();
        // A plain word such as `content` may as well begin a sentence, so it counts once the list goes on.
        let mut certain = 0;
        for word in self.words.split_inclusive(|c: char| c == ',' || c.is_whitespace()) {
            let name = word.trim_end_matches(|c: char| c.is_whitespace() || ",:;.".contains(c));
            if name == "--" {
                return names;
            }
            if name.is_empty() {
                continue;
            }
            let is_plain = name.chars().all(char::is_alphabetic);
            let is_name = is_name(name);
            if !is_name && !names.is_empty() {
                // A dash or a bracket sets a reason apart as `--` does.
                if name.starts_with(char::is_alphanumeric) {
                    names.truncate(certain);
                }
                return names;
            }
            names.push(name);
            if !is_name || word.trim_end().ends_with([':', ';', '.']) {
                return names;
            }
            if names.len() == 1 || !is_plain || word.ends_with(',') {
                certain = names.len();
            }
        }
        names
    }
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
        let (words, span) = match rest.strip_prefix("-file") {
            Some(words) => (words, Span::new(0, self.text.len())),
            None => (rest, self.ignored_block(comment)?),
        };
        if !words.is_empty() && !words.starts_with(|it: char| it == ',' || it.is_whitespace()) {
            return None;
        }
        Some(Ignore { words, span })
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
