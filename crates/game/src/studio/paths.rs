//! The paths that a document or a registry writes. A link says where its path ends, and so does
//! a code span, a cell or a YAML value that opens with one. Elsewhere a path has no spaces.

use canonry_project::url;
use canonry_syntax::text::{RelPath, Span, SpanSet, starting_in};
use canonry_syntax::{BlockKind, Document, InlineKind, Link};
use regex::regex;

use super::Citation;

pub(super) struct WrittenPath {
    /// Decoded, and without any fragment.
    pub text: String,
    pub span: Span,
}

impl WrittenPath {
    pub fn is_markdown(&self) -> bool {
        RelPath::new(&self.text).has_extension(&["md"])
    }

    /// The part from `folder` on, if the path goes through that. `source` is the whole file.
    pub fn starting_at(&self, folder: &str, source: &str) -> Option<Self> {
        let folder = format!("{folder}/");
        let text = self.text[self.text.find(&folder)?..].to_owned();
        let skipped = source[self.span].find(&folder).unwrap_or(0);
        Some(Self { text, span: Span::new(self.span.start() + skipped, self.span.end()) })
    }

    /// `source` is the whole file.
    pub fn cited(&self, source: &str) -> Citation {
        Citation { text: self.text.clone(), ..Citation::new(source, self.span) }
    }
}

/// What a written path may mean. `Boat Handling.md` is one name, and `see tides.md` is not; only
/// the files can tell.
pub fn readings(written: &str) -> impl Iterator<Item = &str> {
    std::iter::once(written).chain(written.rsplit_once(' ').map(|(_, last)| last))
}

/// Those that are neither struck nor commented out, in source order.
pub(super) fn in_document(doc: &Document, within: Span) -> Vec<WrittenPath> {
    let mut paths = Vec::new();
    let mut settled = Vec::new();
    for link in starting_in(&doc.links, within, |link| link.span) {
        if address().is_match(&link.url) {
            // Its text names a file of that site too.
            settled.push(link.span);
        } else {
            settled.push(link.destination);
            paths.extend(of_link(link));
        }
    }

    let inlines = starting_in(&doc.inlines, within, |inline| inline.span).iter();
    let code = inlines.filter(|it| it.kind == InlineKind::CodeSpan).map(|it| it.span);
    let cells = doc.nodes_in(within).filter(|it| it.kind() == BlockKind::Cell).map(|it| it.span());
    paths.extend(in_text(doc.text, within, code.chain(cells), settled));

    paths.retain(|path| !is_hidden(doc, path.span));
    paths.sort_by_key(|path| path.span);
    paths
}

/// Those of one YAML value. `source` is the whole file.
pub(super) fn in_value(source: &str, value: Span) -> Vec<WrittenPath> {
    in_text(source, value, [value].into_iter(), Vec::new())
}

pub(super) fn is_hidden(doc: &Document, span: Span) -> bool {
    doc.inline_at(span.start()).is_some_and(|it| it.style.struck || it.kind == InlineKind::Comment)
}

fn of_link(link: &Link) -> Option<WrittenPath> {
    let path = link.url.split(['#', '?']).next()?.trim_start_matches("res://");
    if path.contains(['{', '[', '<', '*', '$']) {
        return None;
    }
    // A reference has its destination elsewhere.
    let span = if link.span.covers(link.destination) { link.destination } else { link.span };
    Some(WrittenPath { text: url::decoded(path).into_owned(), span })
}

/// A path that opens one of `fields` may have spaces. What is `settled` is not read again.
fn in_text(
    source: &str,
    within: Span,
    fields: impl Iterator<Item = Span>,
    mut settled: Vec<Span>,
) -> Vec<WrittenPath> {
    let with_spaces = regex!(r#"^[\s`*"']*((?:[\w/-]+ )+[\w./-]+\.[A-Za-z][A-Za-z0-9]*)\b"#);
    let without_spaces = regex!(r"[\w./-]+\.[A-Za-z][A-Za-z0-9]*\b");
    let span_of = |found: regex::Match| Span::of(found.as_str(), source);
    let ends_outside = |spans: &SpanSet, path: &Span| !spans.contains(path.end() - 1);

    let text = source.get(within.range()).unwrap_or_default();
    settled.extend(address().find_iter(text).map(span_of));
    let taken: SpanSet = settled.iter().copied().collect();
    let openings =
        fields.filter_map(|field| with_spaces.captures(source.get(field.range())?)?.get(1));
    let mut spans: Vec<Span> =
        openings.map(span_of).filter(|it| ends_outside(&taken, it)).collect();

    let taken: SpanSet = settled.iter().chain(&spans).copied().collect();
    // `res://` is the root of a Godot project.
    let words = without_spaces.find_iter(text).map(|it| it.as_str().trim_start_matches("//"));
    spans.extend(words.map(|it| Span::of(it, source)).filter(|it| ends_outside(&taken, it)));
    spans.into_iter().map(|span| WrittenPath { text: source[span].to_owned(), span }).collect()
}

/// An address on the web, with or without its scheme.
fn address() -> &'static regex::Regex {
    regex!(r#"(?:(?i:https?)://|[a-z0-9-]\.(?:com|org|io)/)[^\s|<>)\]`"]*"#)
}
