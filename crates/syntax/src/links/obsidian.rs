//! The links that only Obsidian and its plugins see: in comments, fences, settings and canvases.

use std::borrow::Cow;

use super::{LinkContext, Quote, WrittenLink, wikilinks_in_string};
use crate::text::{RelPath, Span};
use crate::{BlockKind, Data, DataFormat, Document, InlineKind, Link, LinkForm, Value, wikilinks};

/// The languages of code blocks from which a plugin of Obsidian draws notes and pictures.
pub const DRAWING_PLUGINS: [&str; 2] = ["statblock", "leaflet"];

impl<'a> Document<'a> {
    /// Those in comments, in plugins' fences and settings, and in front matter that does not
    /// parse. In a drawing every link is hidden.
    pub(super) fn add_hidden_links(&self, links: &mut Vec<WrittenLink<'a>>) {
        if self.field("excalidraw-plugin").is_some() {
            for link in links.iter_mut() {
                link.context = LinkContext::Hidden;
            }
        }
        if let Some(front_matter) = self.front_matter.as_ref().filter(|it| it.value.is_err()) {
            links.extend(links_in_raw_text(self.text, front_matter.content));
        }
        for inline in &self.inlines {
            if inline.kind == InlineKind::Comment && !self.source(inline.span).starts_with("<!--") {
                links.extend(links_in_raw_text(self.text, inline.span));
            }
            if inline.kind == InlineKind::CodeSpan && self.source(inline.span).starts_with("`dice:")
            {
                links.extend(
                    wikilinks(self.text, inline.span).map(|it| rolled_note(&it, self.text)),
                );
            }
        }
        for node in self.nodes() {
            let BlockKind::Code(code) = node.kind() else { continue };
            let plugin = self.source(code.info);
            let is_drawn = DRAWING_PLUGINS.contains(&plugin);
            if is_drawn || plugin.starts_with("ad-") || plugin == "dataview" {
                links.extend(links_in_raw_text(self.text, code.content));
            }
            for line in self.source(code.content).lines().filter(|_| is_drawn) {
                let picture = line.trim_start_matches(['>', ' ']).strip_prefix("image:");
                links.extend(picture.and_then(|path| bare_picture(self.text, path)));
            }
        }
        if let Some(banner) = self.field("banner") {
            links.extend(bare_picture(self.text, self.source(banner.span)));
        }
    }
}

/// The Markdown link that is all of a property's value, which Obsidian follows since 1.11.
pub(super) fn markdown_link_in_property<'a>(
    text: &'a str,
    value: &Value,
) -> Option<WrittenLink<'a>> {
    let Data::String(decoded) = &value.data else { return None };
    let inside = decoded.trim_start_matches('!').strip_prefix('[')?.strip_suffix(')')?;
    let (label, destination) = inside.split_once("](")?;
    let in_angles = destination.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    let url = in_angles.unwrap_or(destination);
    if label.contains(['[', ']']) || url.contains("](") || in_angles.is_none() && url.contains(' ')
    {
        return None;
    }
    let source = &text[value.span];
    // With escapes in between, the link cannot be edited.
    let start = source.rfind(url).map(|at| value.span.start() + at);
    let at = start.map_or(Span::at(value.span.start()), |it| Span::new(it, it + url.len()));
    let url = Cow::Owned(url.to_owned());
    let link = WrittenLink::new(LinkForm::Inline, LinkContext::FrontMatter, value.span, at, url);
    let quote = if source.starts_with('\'') { Quote::Single } else { Quote::Double };
    Some(WrittenLink { quote, is_image: decoded.starts_with('!'), ..link })
}

/// A picture that a plugin's setting names without brackets. `value` is a slice of `text`.
fn bare_picture<'a>(text: &'a str, value: &'a str) -> Option<WrittenLink<'a>> {
    let path = value.trim().trim_matches(['"', '\'']);
    if !RelPath::new(path).is_image() || path.contains([':', '[', '\n', '\\']) {
        return None;
    }
    let span = Span::of(path, text);
    let link = WrittenLink::new(LinkForm::Wiki, LinkContext::Hidden, span, span, path.into());
    let quote = Quote::of_yaml(value.trim());
    Some(WrittenLink { quote, is_image: true, ..link })
}

/// Dice Roller names a table as `[[Note^block]]`, without the `#`.
fn rolled_note<'a>(link: &Link<'a>, text: &'a str) -> WrittenLink<'a> {
    let mut written = WrittenLink::of(link, text, LinkContext::Hidden);
    let note = text[link.destination].split(['^', '#']).next().unwrap_or_default();
    (written.destination, written.url) = (Span::of(note, text), note.into());
    written
}

/// What looks like a link in a part of `text` that is not parsed as Markdown.
fn links_in_raw_text(text: &str, part: Span) -> impl Iterator<Item = WrittenLink<'_>> {
    let wiki = wikilinks(text, part).map(|link| WrittenLink::of(&link, text, LinkContext::Hidden));
    wiki.chain(destinations_in_raw_text(text, part))
}

fn destinations_in_raw_text(text: &str, part: Span) -> impl Iterator<Item = WrittenLink<'_>> {
    text[part].split("](").skip(1).filter_map(move |rest| {
        let in_angles = rest.strip_prefix('<').and_then(|inner| inner.split_once('>'));
        let (url, quote) = match in_angles {
            Some((url, _)) if !url.contains(['<', '\n']) => (url, Quote::Angle),
            _ => (rest.split([' ', '\t', '\r', '\n', '(', ')']).next()?, Quote::None),
        };
        let span = Span::of(url, text);
        let link = WrittenLink::new(LinkForm::Inline, LinkContext::Hidden, span, span, url.into());
        Some(WrittenLink { quote, ..link })
    })
}

/// The files on a canvas, and the links in its text cards.
pub(super) fn canvas_links(json: &str) -> Vec<WrittenLink<'_>> {
    let mut links = Vec::new();
    let Ok(canvas) = Value::parse(DataFormat::Json, json) else { return links };
    for card in canvas.get("nodes").map_or(&[][..], Value::items) {
        if let Some(value) = card.get("file")
            && let Some(path) = value.as_str()
        {
            // A card shows its file as an embed would.
            let written = Span::of(json[value.span].trim_matches('"'), json);
            let url = Cow::Owned(path.to_owned());
            let link =
                WrittenLink::new(LinkForm::Wiki, LinkContext::Hidden, value.span, written, url);
            links.push(WrittenLink { quote: Quote::Double, is_image: true, ..link });
        }
        if let Some(value) = card.get("text")
            && let Some(text) = value.as_str()
        {
            links.extend(wikilinks_in_string(json, value, LinkContext::Hidden));
            let markdown = destinations_in_raw_text(text, Span::new(0, text.len()));
            links.extend(markdown.map(|link| link.uneditable(value.span)));
        }
    }
    links
}
