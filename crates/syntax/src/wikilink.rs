//! The parts of a `[[wikilink]]`, in a body or in any other text.

use std::borrow::Cow;

use super::{Link, LinkForm};
use crate::text::{Span, holds_template};

/// Every wikilink in `part` of `text`, read as Obsidian does but with no regard for code: for front
/// matter strings, comments and the like. Spans are those of `text`.
pub fn wikilinks(text: &str, part: Span) -> impl Iterator<Item = Link<'_>> {
    let mut rest = &text[part];
    std::iter::from_fn(move || {
        loop {
            let (before, after) = rest.split_once("]]")?;
            rest = after;
            if let Some((lead, inner)) = before.rsplit_once("[[")
                && !inner.contains('\n')
                && !lead.ends_with('\\')
                && is_link(inner, after)
            {
                let inner = Span::of(inner, text);
                let start = inner.start() - 2 - usize::from(lead.ends_with('!'));
                return Some(link(text, Span::new(start, inner.end() + 2)));
            }
        }
    })
}

/// Whether `[[inner]]`, followed by `after`, names a target and is not the text of a Markdown link.
pub(super) fn is_link(inner: &str, after: &str) -> bool {
    let target = inner.split('|').next().unwrap_or(inner);
    let has_destination = after.strip_prefix('(').is_some_and(|rest| {
        let word = rest.split([' ', ')', '\n', '[']).next().unwrap_or(rest);
        word.contains(['/', '#']) || word.trim_end_matches('.').contains('.')
    });
    !has_destination && !target.trim().is_empty() && !holds_template(target)
}

/// The link that `span`, with its brackets and any `!`, stands for.
pub(super) fn link(text: &str, span: Span) -> Link<'_> {
    let source = &text[span];
    let is_image = source.starts_with('!');
    let inner = &source[2 + usize::from(is_image)..source.len() - 2];
    let (target, shown) = match inner.split_once('|') {
        Some((target, shown)) => (target.strip_suffix('\\').unwrap_or(target).trim(), shown.trim()),
        None => (inner.trim(), inner.trim()),
    };
    Link {
        form: LinkForm::Wiki,
        is_image,
        span,
        text: Span::of(if shown.is_empty() { target } else { shown }, text),
        destination: Span::of(target, text),
        url: Cow::Borrowed(target),
    }
}
