//! The text from which a generator makes each heading's id.

use std::sync::LazyLock;

use canonry_syntax::text::{Span, starting_in};
use canonry_syntax::{BlockKind, Document, Inline, InlineKind, Language, Plain};
use regex::Regex;

use super::packed::{Item, Kind};
use super::{Builder, HeadingKind};
use crate::sites::{ANY, Marker};

static EMOJI: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r":[a-z0-9_+-]*[a-z+][a-z0-9_+-]*:").expect("a valid pattern"));

/// kramdown's attribute list on a line of its own.
static OWN_LINE_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*\{:[^{}]*#([^\s{}]+)[^{}]*\}\s*$").expect("a valid pattern"));

/// A line, and the start of its definition on a later one.
static TERM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t]*([^:\s].*)\n(?:\r?\n)?[ \t]*: ").expect("a valid pattern")
});

impl Builder<'_> {
    pub(super) fn add_headings(&mut self) {
        let doc = self.doc;
        let has_own_line_ids = self.scheme().markers.contains(&Marker::OwnLine)
            && memchr::memchr(b'{', doc.text.as_bytes()).is_some();
        for node in doc.nodes() {
            let BlockKind::Heading { level, explicit_id } = node.kind() else { continue };
            let kind = match level {
                _ if doc.dialect.language == Language::Html => continue,
                1 => HeadingKind::Title,
                _ => HeadingKind::Section,
            };
            let explicit = explicit_id.map(|id| (marker_before(doc, id), doc.source(id)));
            let explicit =
                explicit.or_else(|| has_own_line_ids.then(|| id_on_own_line(doc, node.span()))?);
            self.heading(node.span(), node.inlines(), kind, explicit);
        }
        self.html_headings();
        if self.scheme().terms {
            for term in self.find(": ", &TERM).iter().filter_map(|found| found.get(1)) {
                let span = Span::of(term.as_str().trim_end(), doc.text);
                self.heading(span, inlines_within(doc, span), HeadingKind::Term, None);
            }
        }
    }

    fn html_headings(&mut self) {
        let doc = self.doc;
        let mut start = None;
        for tag in &doc.tags {
            if !matches!(doc.source(tag.name).as_bytes(), [b'h' | b'H', b'1'..=b'6']) {
                continue;
            }
            if !tag.closing {
                start = Some(tag.span.end());
            } else if let Some(start) = start.take() {
                let span = Span::new(start, tag.span.start());
                self.heading(span, inlines_within(doc, span), HeadingKind::Html, None);
            }
        }
    }

    fn heading(
        &mut self,
        span: Span,
        inlines: &[Inline],
        kind: HeadingKind,
        explicit: Option<(Marker, &str)>,
    ) {
        let mut is_loose = kind == HeadingKind::Html;
        self.heading_text.clear();
        for inline in inlines {
            is_loose |= render(self.doc, inline, &mut self.heading_text);
        }
        let marker = explicit.map(|(marker, _)| marker);
        let kind = Kind::Heading { kind, marker, is_loose };
        self.headings.push(Item { kind, record: self.records.end() });
        self.records.span(span);
        self.records.text(self.heading_text.trim());
        if let Some((_, id)) = explicit {
            self.records.text(id);
        }
    }
}

fn id_on_own_line<'d>(doc: &Document<'d>, heading: Span) -> Option<(Marker, &'d str)> {
    let after = doc.text[heading.end()..].split('\n').nth(1);
    let before = doc.text[..heading.start()].rsplit('\n').nth(1);
    let lines = after.into_iter().chain(before).filter(|line| line.contains("{:"));
    let id = lines.filter_map(|line| OWN_LINE_ID.captures(line)?.get(1)).next()?;
    Some((Marker::OwnLine, id.as_str()))
}

fn marker_before(doc: &Document, id: Span) -> Marker {
    match doc.text[..id.start()].trim_end_matches(['#', ' ']).bytes().last() {
        Some(b'[') => Marker::Brackets,
        Some(b'*' | b'-') => Marker::Comment,
        _ => Marker::Braces,
    }
}

fn inlines_within<'d>(doc: &'d Document, span: Span) -> &'d [Inline] {
    starting_in(&doc.inlines, span, |inline| inline.span)
}

/// Adds what an inline shows to `text`, and says whether renderers differ on it.
fn render(doc: &Document, inline: &Inline, text: &mut String) -> bool {
    let source = doc.source(inline.span);
    let is_component = || source.trim_start_matches(['<', '/']).starts_with(char::is_uppercase);
    let is_plain_braces = || {
        doc.dialect.language != Language::Mdx
            && source.starts_with('{')
            && !source[1..].starts_with(['{', '%', ':', '.'])
    };
    let is_unknown = match inline.kind {
        _ if inline.style.image => true,
        InlineKind::Text => {
            let has_emoji =
                memchr::memchr(b':', source.as_bytes()).is_some() && EMOJI.is_match(source);
            if has_emoji {
                text.push_str(&EMOJI.replace_all(source, ANY.to_string()));
            } else {
                text.push_str(source);
            }
            let is_curled = || source.contains("--") || source.contains("...");
            return has_emoji || (doc.dialect.curls_quotes && is_curled());
        }
        InlineKind::Template if is_plain_braces() => {
            text.push_str(source);
            return false;
        }
        InlineKind::Tag => is_component() || source.starts_with("<img"),
        InlineKind::Template | InlineKind::FootnoteMark | InlineKind::Math => true,
        _ => false,
    };
    if is_unknown {
        text.push(ANY);
    } else {
        text.push_str(&Plain::of(doc, [inline]).text);
    }
    // Renderers differ on whether the space beside a tag is trimmed.
    use InlineKind::{Comment, Entity, SoftBreak, Tag};
    is_unknown || matches!(inline.kind, Entity | Tag | Comment | SoftBreak)
}
