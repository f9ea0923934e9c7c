//! The explicit id or attribute list at the end of a heading, which is no part of its text.

use super::builder::Builder;
use super::{BlockKind, InlineKind, Language};
use crate::text::Span;

/// Moves the id of the heading being built from its inlines to its kind.
pub(super) fn split_off(out: &mut Builder) {
    let (text, dialect, inlines) = (out.doc.text, out.doc.dialect, out.current_inlines());
    let (Some(first), Some(last), true) = (inlines.first(), inlines.last(), dialect.heading_ids)
    else {
        return;
    };
    let content = &text[first.span.joined(last.span)];
    let suffix = match last.kind {
        InlineKind::Template | InlineKind::Comment => Some(&text[last.span]),
        InlineKind::Text if content.ends_with(']') => content.rfind("[#").map(|at| &content[at..]),
        InlineKind::Text | InlineKind::Escape if content.ends_with('}') => {
            content.rfind("\\{#").map(|at| &content[at..])
        }
        _ => None,
    };
    let Some(suffix) = suffix.filter(|it| !it.starts_with("{{") && !it.starts_with("{%")) else {
        return;
    };
    let is_mdx = dialect.language == Language::Mdx;
    // Elsewhere `[#12]` is the number of an issue.
    let id =
        id_in(suffix).filter(|id| is_mdx || !suffix.starts_with('[') || id.parse::<u32>().is_err());
    if id.is_none() && (is_mdx || last.kind != InlineKind::Template || !suffix.starts_with('{')) {
        return;
    }
    out.cut(text[..Span::of(suffix, text).start()].trim_ascii_end().len());
    if let Some(BlockKind::Heading { explicit_id, .. }) = out.current().map(|block| &mut block.kind)
    {
        *explicit_id = id.map(|id| Span::of(id, text));
    }
}

fn id_in(suffix: &str) -> Option<&str> {
    const DELIMITERS: &[(&str, &str)] =
        &[("{/*", "*/}"), ("<!--", "-->"), ("{:", "}"), ("{", "}"), ("\\{", "}"), ("[", "]")];
    let (opener, inner) = DELIMITERS.iter().find_map(|&(opener, closer)| {
        Some((opener, suffix.strip_prefix(opener)?.strip_suffix(closer)?))
    })?;
    let mut words = inner.trim_end_matches('\\').split_whitespace();
    let is_list = matches!(opener, "{" | "{:");
    if !is_list && words.clone().count() > 1 {
        return None;
    }
    let id = words.find_map(|word| word.strip_prefix('#').or(word.strip_prefix("id=")))?;
    Some(id.trim_matches(['"', '\''])).filter(|id| !id.is_empty())
}
