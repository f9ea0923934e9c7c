//! Every link that a file holds, in whatever form: Markdown, wikilinks, the attributes of tags,
//! front matter values and the cards of a canvas. What a site's generator adds is not known here.

mod obsidian;

use std::borrow::Cow;

use crate::text::Span;
use crate::{
    BlockKind, Data, Document, Link, LinkForm, Tag, Value, decode_entities, wikilink, wikilinks,
};
pub use obsidian::DRAWING_PLUGINS;
use obsidian::{canvas_links, markdown_link_in_property};

/// The components whose `src` is an image.
const IMAGE_COMPONENTS: &[&str] = &["Image", "Img", "Figure"];

/// The elements whose `src` a reader sees or hears.
const MEDIA: &[&str] = &["video", "audio", "source", "track"];

/// How many tags are searched for the one that closes a link, which keeps that cheap.
const NESTED_TAGS: usize = 24;

#[derive(Clone, Debug)]
pub struct WrittenLink<'a> {
    pub form: LinkForm,
    pub context: LinkContext,
    pub quote: Quote,
    pub is_image: bool,
    /// The whole construct, or the opening tag.
    pub span: Span,
    /// The link's text, or the image's alt text. A bare URL is its own text.
    pub text: Option<Span>,
    /// Empty where escapes stand between the source and the link.
    pub destination: Span,
    /// The destination with escapes and entities undone.
    pub url: Cow<'a, str>,
    /// What follows a wikilink's pipe.
    pub label: Option<Cow<'a, str>>,
    /// An index into the document's tags.
    pub tag: Option<usize>,
}

/// Where in its file a link stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkContext {
    Body,
    /// A wikilink in a table, where its pipe needs a backslash.
    Table,
    FrontMatter,
    /// A site's config, data or templates, which put it on no page in particular.
    Navigation,
    /// A definition that stands for its uses.
    Definition,
    UnusedDefinition,
    /// A film, a sound, its poster, or one of the images of a `srcset`.
    Media,
    /// Any other tag that is no link or image, such as `script`.
    Resource,
    /// The body of a shortcode that the generator renders apart from the page.
    Detached,
    /// Obsidian counts it for its target, but no reader follows it: a comment, a drawing, a canvas.
    Hidden,
}

/// The marks around a destination, which decide what in it must be escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quote {
    None,
    Angle,
    /// A YAML string in single quotes.
    Single,
    /// Any other string of YAML or JSON.
    Double,
    /// A value that may stand in YAML without quotes, where many marks mean something.
    Bare,
}

impl Quote {
    /// That of a string of YAML, as it is written.
    pub fn of_yaml(written: &str) -> Self {
        match written.chars().next() {
            Some('\'') => Self::Single,
            Some('"') => Self::Double,
            _ => Self::Bare,
        }
    }
}

impl<'a> Document<'a> {
    /// In source order. Tags within `pre` and `code` are left to [`Self::links_in_tag`].
    pub fn all_links(&self) -> Vec<WrittenLink<'a>> {
        if self.path.has_extension(&["canvas"]) {
            return canvas_links(self.text);
        }
        let mut links: Vec<_> = self.links.iter().map(|link| self.markdown_link(link)).collect();
        for (index, tag) in self.tags.iter().enumerate() {
            for mut link in self.links_in_tag(tag) {
                link.tag = Some(index);
                link.text = self.text_of_tag(index);
                links.push(link);
            }
        }
        self.add_front_matter_links(&mut links);
        if self.dialect.vault {
            self.add_hidden_links(&mut links);
        }
        if !links.is_sorted_by_key(|link| link.span.start()) {
            links.sort_by_key(|link| link.span.start());
        }
        // A YAML alias repeats a value that is written once.
        links.dedup_by(|a, b| a.tag.is_none() && a.span == b.span && a.url == b.url);
        links
    }

    pub fn links_in_tag(&self, tag: &Tag) -> Vec<WrittenLink<'a>> {
        let mut links = Vec::new();
        if tag.closing {
            return links;
        }
        let (name, is_component) = (self.source(tag.name), tag.is_component(self));
        for attribute in &tag.attributes {
            let is = |key: &str| self.source(attribute.name).eq_ignore_ascii_case(key);
            let is_picture = is("poster") || is("srcset");
            if !(is("href") || is("src") || (is("to") && is_component) || is_picture) {
                continue;
            }
            let value = attribute.value.unwrap_or(Span::at(attribute.span.end()));
            let destination = self.literal_in(value);
            let is_media = !is_component && MEDIA.iter().any(|element| tag.is(self, element));
            if is_picture {
                if is_media || tag.is(self, "img") {
                    links.extend(self.pictures(tag, destination, is("srcset")));
                }
                continue;
            }
            let url = decode_entities(self.source(destination).trim());
            if is("to") && !takes_destination(name, &url) {
                continue;
            }
            let is_image = is("src")
                && if is_component {
                    IMAGE_COMPONENTS.contains(&name)
                } else {
                    tag.is(self, "img")
                };
            let is_followed = is_component || is_image || (is("href") && tag.is(self, "a"));
            let form = if is_component { LinkForm::Component } else { LinkForm::Html };
            let context = match (is_followed, is_media) {
                (true, _) => LinkContext::Body,
                (false, true) => LinkContext::Media,
                (false, false) => LinkContext::Resource,
            };
            let link = WrittenLink::new(form, context, tag.span, destination, url);
            links.push(WrittenLink { is_image, ..link });
        }
        links
    }

    /// The image of a `poster`, or those of a `srcset`, where each may have a width after it.
    fn pictures(&self, tag: &Tag, value: Span, is_list: bool) -> Vec<WrittenLink<'a>> {
        let text = self.source(value).trim();
        let mut urls = Vec::new();
        if is_list && !text.contains(['{', '<']) {
            let mut starts_candidate = true;
            for word in text.split_ascii_whitespace() {
                // A comma within a URL is a part of it.
                let url = if starts_candidate {
                    word
                } else {
                    word.split_once(',').map_or("", |it| it.1)
                };
                urls.push(url.trim_end_matches(','));
                starts_candidate = word.ends_with(',');
            }
        } else {
            urls.push(text);
        }
        let picture = |url: &'a str| {
            let (at, url) = (Span::of(url, self.text), decode_entities(url));
            let link = WrittenLink::new(LinkForm::Html, LinkContext::Media, tag.span, at, url);
            WrittenLink { is_image: true, ..link }
        };
        urls.into_iter().filter(|url| !url.is_empty()).map(picture).collect()
    }

    /// The text within an attribute's `{"…"}`; any other value as it is.
    pub fn literal_in(&self, value: Span) -> Span {
        let inner = self.source(value).strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let Some(inner) = inner else { return value };
        for quote in ['"', '\'', '`'] {
            let text = inner.trim().strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
            if let Some(text) = text
                && !text.contains(quote)
            {
                return Span::of(text, self.text);
            }
        }
        value
    }

    /// What is between the brackets of `key: [[T]]`, which YAML reads as a list within a list.
    pub fn unquoted_wikilink(&self, value: &Value) -> Option<&'a str> {
        let Data::List(outer) = &value.data else { return None };
        let [Value { data: Data::List(inner), .. }] = outer.as_slice() else { return None };
        let inside = self.source(value.span).strip_prefix("[[")?.strip_suffix("]]")?;
        // Maps give coordinates as `[[12, 40]]`.
        let is_data =
            inner.iter().all(|item| matches!(item.data, Data::Number(_))) && inner.len() != 1;
        if is_data || inside.starts_with(['"', '[']) || inside.contains('\n') {
            return None;
        }
        Some(inside)
    }

    fn markdown_link(&self, link: &Link<'a>) -> WrittenLink<'a> {
        let mut written = WrittenLink::of(link, self.text, LinkContext::Body);
        if link.form == LinkForm::Wiki {
            let block = self.node_at(link.span.start()).map(|node| node.kind());
            if matches!(block, Some(BlockKind::Cell | BlockKind::Row)) {
                written.context = LinkContext::Table;
            }
        }
        written
    }

    /// An image's `alt`, or what stands between a link's tags.
    fn text_of_tag(&self, index: usize) -> Option<Span> {
        let tag = &self.tags[index];
        if tag.is(self, "img") {
            let alt = tag.attribute(self, "alt")?;
            return Some(alt.value.unwrap_or(Span::at(alt.span.end())));
        }
        let next = self.tags[index + 1..].iter().take(NESTED_TAGS).find(|it| it.is(self, "a"))?;
        if !tag.is(self, "a") || !next.closing {
            return None;
        }
        Some(Span::new(tag.span.end(), next.span.start()))
    }

    fn add_front_matter_links(&self, links: &mut Vec<WrittenLink<'a>>) {
        let head = &self.text.as_bytes()[..self.body.start()];
        // Hardly any page of a site has one.
        if !head.contains(&b'[') {
            return;
        }
        for value in self.fields().into_iter().flat_map(Value::walk) {
            if self.unquoted_wikilink(value).is_some() {
                let link = wikilink::link(self.text, value.span);
                let link = WrittenLink::of(&link, self.text, LinkContext::FrontMatter);
                links.push(WrittenLink { quote: Quote::Bare, ..link });
            } else {
                links.extend(wikilinks_in_string(self.text, value, LinkContext::FrontMatter));
            }
            if self.dialect.vault {
                links.extend(markdown_link_in_property(self.text, value));
            }
        }
    }
}

impl<'a> WrittenLink<'a> {
    fn new(
        form: LinkForm,
        context: LinkContext,
        span: Span,
        destination: Span,
        url: Cow<'a, str>,
    ) -> Self {
        let (quote, is_image) = (Quote::None, false);
        Self {
            form,
            context,
            quote,
            is_image,
            span,
            text: None,
            destination,
            url,
            label: None,
            tag: None,
        }
    }

    fn of(link: &Link<'a>, text: &'a str, context: LinkContext) -> Self {
        let mut written =
            Self::new(link.form, context, link.span, link.destination, link.url.clone());
        written.is_image = link.is_image;
        written.text = Some(if link.form == LinkForm::Auto { link.destination } else { link.text });
        if link.form == LinkForm::Wiki {
            let inside = text[link.span].strip_suffix("]]").unwrap_or_default();
            written.label = inside.split_once('|').map(|(_, label)| Cow::Borrowed(label));
        } else if text[..link.destination.start()].ends_with('<') {
            written.quote = Quote::Angle;
        }
        written
    }

    /// This link of a decoded string, as one that stands somewhere in `span` and cannot be edited.
    fn uneditable<'other>(self, span: Span) -> WrittenLink<'other> {
        let url = Cow::Owned(self.url.into_owned());
        let mut link = WrittenLink::new(self.form, self.context, span, Span::at(span.start()), url);
        link.is_image = self.is_image;
        link.label = self.label.map(|label| Cow::Owned(label.into_owned()));
        link
    }
}

/// Whether a component's `to` is a destination, and not a number, a colour or a selector.
fn takes_destination(component: &str, to: &str) -> bool {
    to.contains('/')
        || ["Link", "Button", "Card", "Redirect"].iter().any(|it| component.contains(it))
}

/// The wikilinks in a string of YAML or JSON, which stands in `text`.
fn wikilinks_in_string<'a>(
    text: &'a str,
    value: &Value,
    context: LinkContext,
) -> Vec<WrittenLink<'a>> {
    let mut links = Vec::new();
    let Data::String(decoded) = &value.data else { return links };
    if !decoded.contains('[') {
        return links;
    }
    let quote = if text[value.span].starts_with('\'') { Quote::Single } else { Quote::Double };
    let mut in_source = wikilinks(text, value.span);
    for meant in wikilinks(decoded, Span::new(0, decoded.len())) {
        match in_source.next() {
            Some(written) if text[written.span] == decoded[meant.span] => {
                links.push(WrittenLink { quote, ..WrittenLink::of(&written, text, context) });
            }
            // Escapes or a folded line stand between the source and its meaning.
            other => {
                let span = other.map_or(value.span, |written| written.span);
                links.push(WrittenLink::of(&meant, decoded, context).uneditable(span));
            }
        }
    }
    links
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dialect;
    use crate::text::RelPath;

    fn found(path: &str, text: &str) -> Vec<(String, LinkContext, String)> {
        let path = RelPath::new(path);
        let doc = Document::parse(&path, text, Dialect::OBSIDIAN.for_file(&path));
        let row = |it: WrittenLink| (it.url.into(), it.context, text[it.destination].to_owned());
        doc.all_links().into_iter().map(row).collect()
    }

    #[test]
    fn every_form_is_found_in_source_order() {
        let text = "---\nport: \"[[Quay]]\"\nship: '[[Ann''s]]'\n---\n\
            [a](a.md) <video src=\"b&amp;c.mp4\"> %% [[Draft]] %% `[[Code]]`\n\n\
            | x |\n|---|\n| [[Bell\\|rung]] |\n";
        let expected = [
            ("Quay", LinkContext::FrontMatter, "Quay"),
            ("Ann's", LinkContext::FrontMatter, ""),
            ("a.md", LinkContext::Body, "a.md"),
            ("b&c.mp4", LinkContext::Media, "b&amp;c.mp4"),
            ("Draft", LinkContext::Hidden, "Draft"),
            ("Bell", LinkContext::Table, "Bell"),
        ];
        let expected = expected.map(|(url, context, at)| (url.to_owned(), context, at.to_owned()));
        assert_eq!(found("Log.md", text), expected);
    }

    #[test]
    fn a_canvas_links_by_its_cards() {
        let json = r#"{"nodes":[{"file":"Maps/Bay.md"},{"text":"To the\n[[Quay]]"}]}"#;
        let places: Vec<String> = found("Plan.canvas", json).into_iter().map(|it| it.2).collect();
        assert_eq!(places, ["Maps/Bay.md", "Quay"]);
    }
}
