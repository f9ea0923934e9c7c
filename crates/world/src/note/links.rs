//! Every link that Obsidian or its common plugins would see in a note or canvas.

use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Data, DataFormat, Document, InlineKind, LinkForm, Value};
use percent_encoding::percent_decode_str;
use regex::regex;

use crate::resolver::is_attachment;

/// What a template engine has yet to fill in.
const PLACEHOLDERS: [&str; 3] = ["<%", "{{", "${"];

pub struct Link {
    pub span: Span,
    /// The file part, trimmed and decoded; empty in a link to the same note.
    pub target: Box<str>,
    /// Where the target is written, if it stands there letter for letter.
    pub target_span: Option<Span>,
    /// What follows the first `#`.
    pub anchor: Option<Box<str>>,
    /// What follows a wikilink's pipe.
    pub text: Option<Box<str>>,
    /// The offsets of a wikilink's pipes that have no backslash; only kept in a table.
    pub bare_pipes: Box<[usize]>,
    pub is_markdown: bool,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Body,
    Table,
    /// With the quote mark that the value opens with, if any.
    FrontMatter(Option<char>),
    /// Where a link counts for its target, but is never reported.
    Quiet,
}

pub fn read(doc: &Document, is_drawing: bool) -> Vec<Link> {
    let mut links: Vec<Link> = doc.links.iter().filter_map(|link| in_body(doc, link)).collect();
    links.extend(doc.fields().into_iter().flat_map(Value::walk).flat_map(|it| in_value(doc, it)));
    if is_drawing {
        links.iter_mut().for_each(|link| link.place = Place::Quiet);
    }
    for span in quiet_parts(doc) {
        links.extend(quiet_links(doc.source(span), span.start()));
    }
    // A YAML alias repeats a value that is written once.
    links.sort_by_key(|link| link.span);
    links.dedup_by(|a, b| a.span == b.span && a.target == b.target);
    links.shrink_to_fit();
    links
}

/// The links of a canvas's cards. They are quiet, so their spans mean nothing.
pub fn canvas_links(json: &str) -> Vec<Link> {
    let canvas = Value::parse(DataFormat::Json, json).ok();
    let cards = canvas.iter().filter_map(|canvas| canvas.get("nodes")).flat_map(Value::items);
    let links = cards.flat_map(|card| {
        let text = |key| card.get(key).and_then(Value::as_str).unwrap_or_default();
        let file = Link::to(text("file"), None, Span::default(), Place::Quiet);
        file.into_iter().chain(quiet_links(text("text"), 0))
    });
    links.collect()
}

/// The target of `key: [[T]]`, which YAML reads as a list within a list.
pub fn unquoted_link<'a>(doc: &Document<'a>, value: &Value) -> Option<&'a str> {
    let Data::List(outer) = &value.data else { return None };
    let [Value { data: Data::List(inner), .. }] = outer.as_slice() else { return None };
    let inside = doc.source(value.span).strip_prefix("[[")?.strip_suffix("]]")?;
    // Maps give coordinates as `[[12, 40]]`.
    let is_data = inner.iter().all(|item| matches!(item.data, Data::Number(_))) && inner.len() != 1;
    (!is_data && !inside.starts_with(['"', '[']) && !inside.contains('\n')).then_some(inside)
}

fn in_body(doc: &Document, link: &canonry_syntax::Link) -> Option<Link> {
    let in_table = doc
        .node_at(link.span.start())
        .is_some_and(|node| matches!(node.kind(), BlockKind::Cell | BlockKind::Row));
    let place = if in_table { Place::Table } else { Place::Body };
    match link.form {
        LinkForm::Wiki => Link::wiki(doc.source(link.span), link.span.start(), place),
        LinkForm::Inline => {
            let written = doc.source(link.destination);
            let file = written.split_once('#').map_or(written, |(file, _)| file);
            let target_span = Some(Span::of(file, doc.text));
            Some(Link { target_span, ..Link::markdown(&link.url, link.span, place)? })
        }
        _ => None,
    }
}

fn in_value(doc: &Document, value: &Value) -> Vec<Link> {
    let (source, start) = (doc.source(value.span), value.span.start());
    if unquoted_link(doc, value).is_some() {
        return Link::wiki(source, start, Place::FrontMatter(None)).into_iter().collect();
    }
    let Data::String(text) = &value.data else { return Vec::new() };
    let place = Place::FrontMatter(source.chars().next().filter(|c| matches!(c, '"' | '\'')));
    let mut written = wikilinks(source);
    let links = wikilinks(text).filter_map(|meant| match written.next() {
        Some(same) if same == meant => Link::wiki(same, Span::of(same, doc.text).start(), place),
        // Escapes or a folded line stand between the source and its meaning.
        other => {
            let span = other.map_or(value.span, |it| Span::of(it, doc.text));
            Some(Link { span, target_span: None, ..Link::wiki(meant, 0, place)? })
        }
    });
    links.collect()
}

/// Comments, plugin fences that are rendered, and front matter that does not parse.
fn quiet_parts(doc: &Document) -> Vec<Span> {
    let invalid = doc.front_matter.iter().filter(|it| it.value.is_err()).map(|it| it.content);
    let comments = doc.inlines.iter().filter(|inline| {
        inline.kind == InlineKind::Comment && !doc.source(inline.span).starts_with("<!--")
    });
    let fences = doc.nodes().filter_map(|node| match node.kind() {
        BlockKind::Code(code) => {
            let name = doc.source(code.info);
            (name.starts_with("ad-") || name == "statblock").then_some(code.content)
        }
        _ => None,
    });
    invalid.chain(comments.map(|comment| comment.span)).chain(fences).collect()
}

/// The links in raw text that stands at `start`.
pub fn quiet_links(text: &str, start: usize) -> Vec<Link> {
    let destination = regex!(r"\]\((?:<[^<>\n]+>|[^ \t\r\n()]+)");
    let wiki = wikilinks(text)
        .filter_map(|it| Link::wiki(it, start + Span::of(it, text).start(), Place::Quiet));
    let markdown = destination.find_iter(text).filter_map(|found| {
        let url = found.as_str()["](".len()..].trim_matches(['<', '>']);
        Link::markdown(url, Span::from(found.range()).shifted(start), Place::Quiet)
    });
    wiki.chain(markdown).collect()
}

fn wikilinks(text: &str) -> impl Iterator<Item = &str> {
    canonry_syntax::wikilinks(text, Span::of(text, text)).map(|link| &text[link.span])
}

impl Link {
    fn to(target: &str, anchor: Option<&str>, span: Span, place: Place) -> Option<Self> {
        let anchor = anchor.map(str::trim).filter(|anchor| !anchor.is_empty());
        let is_placeholder = |text: &str| PLACEHOLDERS.iter().any(|mark| text.contains(mark));
        let is_link = (!target.is_empty() || anchor.is_some())
            && !is_placeholder(target)
            && !anchor.is_some_and(is_placeholder);
        is_link.then(|| Self {
            span,
            target: target.into(),
            target_span: None,
            anchor: anchor.map(Box::from),
            text: None,
            bare_pipes: Box::default(),
            is_markdown: false,
            place,
        })
    }

    /// `source` is a whole wikilink, which stands at `start`.
    fn wiki(source: &str, start: usize, place: Place) -> Option<Self> {
        let inside = source.trim_start_matches('!').strip_prefix("[[")?.strip_suffix("]]")?;
        let (destination, text) = match inside.split_once('|') {
            Some((destination, text)) => (destination.trim_end_matches('\\'), Some(text)),
            None => (inside, None),
        };
        let (target, anchor) = split_anchor(destination);
        let pipes = source.match_indices('|').map(|(at, _)| at).filter(|_| place == Place::Table);
        Some(Self {
            bare_pipes: pipes
                .filter(|&at| !source[..at].ends_with('\\'))
                .map(|at| start + at)
                .collect(),
            target_span: Some(Span::of(target, source).shifted(start)),
            text: text.map(Box::from),
            ..Self::to(target, anchor, Span::new(start, start + source.len()), place)?
        })
    }

    fn markdown(url: &str, span: Span, place: Place) -> Option<Self> {
        let is_scheme =
            |it: &str| it.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
        if url.starts_with("//") || url.split_once(':').is_some_and(|(it, _)| is_scheme(it)) {
            return None;
        }
        let decoded = percent_decode_str(url).decode_utf8_lossy();
        let (target, anchor) = split_anchor(&decoded);
        // GitHub's `?raw=true`; in the name of a note, a question mark is just that.
        let target =
            target.split_once('?').map(|it| it.0).filter(|it| is_attachment(it)).unwrap_or(target);
        Some(Self { is_markdown: true, ..Self::to(target, anchor, span, place)? })
    }

    pub fn is_quiet(&self) -> bool {
        self.place == Place::Quiet
    }
}

fn split_anchor(destination: &str) -> (&str, Option<&str>) {
    match destination.split_once('#') {
        Some((target, anchor)) => (target.trim(), Some(anchor)),
        None => (destination.trim(), None),
    }
}
