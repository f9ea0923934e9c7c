//! What one built page holds: its ids, its links, and hints at its address and its source.

use std::convert::Infallible;

use canonry_syntax::text::{RelPath, Span, nfc};
use html5gum::emitters::callback::{Callback, CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, State, Tokenizer};

use super::wording::{Triples, letters};
use super::{BuiltLink, Reach, Sources};
use crate::Project;

/// The kinds of `<link>` that a browser loads. The others are for crawlers.
const LOADED: &[&str] = &["stylesheet", "icon", "apple-touch-icon", "manifest", "modulepreload"];

/// A page with more words has something to show to a reader whose browser runs scripts.
const REDIRECT_WORDS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Link,
    Image,
    /// A script, a style sheet, a video or a frame.
    Resource,
    /// The target of a `<meta http-equiv="refresh">`.
    Refresh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Region {
    /// Where an author's text may be.
    Body,
    /// The head, or a header, footer or sidebar outside the main text.
    Frame,
    Nav,
}

#[derive(Default)]
pub(super) struct Html {
    /// What the spans of `ids` and `href`s point into.
    pub text: String,
    pub ids: Vec<Span>,
    /// Not yet followed.
    pub links: Vec<BuiltLink>,
    pub base: Option<String>,
    pub canonical: Option<String>,
    pub edit_link: Option<String>,
    pub quotes: Vec<(u32, u32)>,
    pub words: u32,
    pub has_script: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Element {
    Anchor,
    Base,
    Image,
    Link,
    Media,
    Meta,
    Script,
    Source,
    /// These change how the things within them are taken.
    Nav,
    Frame,
    Main,
    Pre,
    NoScript,
    Template,
    /// Its content is text that is not shown.
    Raw,
    #[default]
    Other,
}

#[derive(Clone, Copy)]
enum Attribute {
    Id,
    Name,
    Href,
    Src,
    SrcSet,
    Poster,
    Alt,
    Rel,
    HttpEquiv,
    Content,
}

const ATTRIBUTES: usize = Attribute::Content as usize + 1;

#[derive(Default)]
struct Value {
    text: String,
    at: Span,
}

/// How many of each such element are open.
#[derive(Default)]
struct Depths {
    nav: u32,
    frame: u32,
    main: u32,
    pre: u32,
    noscript: u32,
    template: u32,
}

#[derive(Default)]
struct Reader<'s> {
    html: Html,
    sources: Option<&'s Sources>,
    element: Element,
    attribute: Option<Attribute>,
    values: [Value; ATTRIBUTES],
    depths: Depths,
    /// The state in which the tokenizer is to read the content of the tag that has just opened.
    next_state: Option<State>,
    is_raw: bool,
    /// The link whose text is being read.
    open_link: Option<usize>,
    is_refresh_conditional: bool,
    triples: Triples,
    /// The samples of sources that were met.
    samples: Vec<u32>,
}

impl Html {
    /// With `sources`, it also notes which of them the page quotes.
    pub fn read(project: &Project, path: &RelPath, sources: Option<&Sources>) -> Option<Self> {
        let bytes = project.tree.files_view().read_bytes(path).ok()?;
        Some(Self::parse(&bytes, sources))
    }

    fn parse(bytes: &[u8], sources: Option<&Sources>) -> Self {
        let mut reader = Reader { sources, ..Reader::default() };
        let emitter = Quiet(CallbackEmitter::new(&mut reader));
        let Ok(()) = Tokenizer::new_with_emitter(bytes, emitter).finish();
        let Reader { mut html, triples, samples, is_refresh_conditional, .. } = reader;
        html.words = triples.words;
        html.quotes = sources.map(|it| it.quoted_by(samples)).unwrap_or_default();
        if is_refresh_conditional && html.words > REDIRECT_WORDS {
            html.links.retain(|link| link.kind != Kind::Refresh);
        }
        html
    }
}

/// Spares the tokenizer its search for faults, and tells it where text is raw. Its own rule for
/// that would take all that follows an icon's `<title/>` for a title.
struct Quiet<'r, 's>(CallbackEmitter<&'r mut Reader<'s>, Infallible, usize>);

impl ForwardingEmitter for Quiet<'_, '_> {
    type Token = Infallible;

    fn inner(&mut self) -> &mut impl Emitter<Token = Infallible> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        _ = self.0.emit_current_tag();
        self.0.callback_mut().next_state.take()
    }
}

impl Callback<Infallible, usize> for &mut Reader<'_> {
    fn handle_event(
        &mut self,
        event: CallbackEvent<'_>,
        span: html5gum::Span<usize>,
    ) -> Option<Infallible> {
        match event {
            CallbackEvent::OpenStartTag { name } => self.open(name),
            CallbackEvent::AttributeName { name } => {
                self.attribute = Attribute::named(name, self.element);
            }
            CallbackEvent::AttributeValue { value } => {
                // Of an attribute that is repeated, the first stands.
                if let Some(attribute) = self.attribute
                    && let held = &mut self.values[attribute as usize]
                    && held.text.is_empty()
                {
                    held.text.push_str(&String::from_utf8_lossy(value));
                    held.at = Span::new(span.start, span.end.max(span.start));
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => self.take_tag(self_closing),
            CallbackEvent::EndTag { name } => self.close(Element::named(name)),
            CallbackEvent::String { value } if !self.is_raw => self.take_text(value),
            _ => {}
        }
        None
    }
}

impl Element {
    fn named(name: &[u8]) -> Self {
        match name {
            b"a" | b"area" => Self::Anchor,
            b"base" => Self::Base,
            b"img" => Self::Image,
            b"link" => Self::Link,
            b"video" | b"audio" | b"track" | b"embed" | b"iframe" => Self::Media,
            b"meta" => Self::Meta,
            b"script" => Self::Script,
            b"source" => Self::Source,
            b"nav" => Self::Nav,
            b"header" | b"footer" | b"aside" => Self::Frame,
            b"main" | b"article" => Self::Main,
            b"pre" => Self::Pre,
            b"noscript" => Self::NoScript,
            b"template" => Self::Template,
            b"style" | b"title" | b"textarea" | b"xmp" => Self::Raw,
            _ => Self::Other,
        }
    }
}

impl Attribute {
    fn named(name: &[u8], element: Element) -> Option<Self> {
        Some(match name {
            b"id" => Self::Id,
            _ if element == Element::Other => return None,
            b"name" => Self::Name,
            b"href" => Self::Href,
            b"src" => Self::Src,
            b"srcset" => Self::SrcSet,
            b"poster" => Self::Poster,
            b"alt" => Self::Alt,
            b"rel" => Self::Rel,
            b"http-equiv" => Self::HttpEquiv,
            b"content" => Self::Content,
            _ => return None,
        })
    }
}

impl Depths {
    fn of(&mut self, element: Element) -> Option<&mut u32> {
        match element {
            Element::Nav => Some(&mut self.nav),
            Element::Frame => Some(&mut self.frame),
            Element::Main => Some(&mut self.main),
            Element::Pre => Some(&mut self.pre),
            Element::NoScript => Some(&mut self.noscript),
            Element::Template => Some(&mut self.template),
            _ => None,
        }
    }

    fn region(&self) -> Region {
        if self.nav > 0 {
            Region::Nav
        } else if self.frame > 0 && self.main == 0 {
            Region::Frame
        } else {
            Region::Body
        }
    }
}

impl Reader<'_> {
    fn open(&mut self, name: &[u8]) {
        self.element = Element::named(name);
        self.attribute = None;
        for value in &mut self.values {
            value.text.clear();
        }
    }

    fn close(&mut self, element: Element) {
        self.is_raw = false;
        if element == Element::Anchor {
            self.open_link = None;
        } else if let Some(depth) = self.depths.of(element) {
            *depth = depth.saturating_sub(1);
        }
    }

    fn value(&self, attribute: Attribute) -> &str {
        self.values[attribute as usize].text.trim_ascii()
    }

    fn take_tag(&mut self, self_closing: bool) {
        let element = self.element;
        if let Some(depth) = self.depths.of(element) {
            *depth += 1;
        }
        self.next_state = match element {
            Element::Script => Some(State::ScriptData),
            Element::Raw if !self_closing => Some(State::RawText),
            _ => None,
        };
        self.is_raw = self.next_state.is_some();
        self.add_id(Attribute::Id);
        // A script fills in what a template holds before anyone sees it.
        if self.depths.template > 0 {
            return;
        }
        match element {
            Element::Anchor => self.take_anchor(),
            Element::Image => {
                self.add_link(Attribute::Src, Kind::Image);
                self.add_source_set();
            }
            Element::Source => {
                self.add_link(Attribute::Src, Kind::Resource);
                self.add_source_set();
            }
            Element::Media => {
                self.add_link(Attribute::Src, Kind::Resource);
                self.add_link(Attribute::Poster, Kind::Image);
            }
            Element::Script => {
                self.html.has_script = true;
                self.add_link(Attribute::Src, Kind::Resource);
            }
            Element::Link => self.take_link_element(),
            Element::Base if self.html.base.is_none() => {
                let href = self.value(Attribute::Href);
                self.html.base = Some(href.to_owned()).filter(|it| !it.is_empty());
            }
            Element::Meta if self.value(Attribute::HttpEquiv).eq_ignore_ascii_case("refresh") => {
                self.take_refresh();
            }
            _ => {}
        }
    }

    fn take_anchor(&mut self) {
        self.add_id(Attribute::Name);
        self.open_link = self.add_link(Attribute::Href, Kind::Link);
        let href = self.value(Attribute::Href);
        if href.starts_with("http") && href.contains("/edit/") {
            self.html.edit_link = Some(href.to_owned());
        }
    }

    fn take_link_element(&mut self) {
        let has = |rel: &str| {
            self.value(Attribute::Rel).split_whitespace().any(|it| it.eq_ignore_ascii_case(rel))
        };
        if has("canonical") {
            self.html.canonical = Some(self.value(Attribute::Href).to_owned());
        } else if LOADED.iter().any(|rel| has(rel)) {
            self.add_link(Attribute::Href, Kind::Resource);
        }
    }

    /// The content reads `0; url=/new/`, with or without `url=` and quotes.
    fn take_refresh(&mut self) {
        let Some((_, rest)) = self.value(Attribute::Content).split_once([';', ',']) else { return };
        let url = match rest.split_once('=') {
            Some((key, url)) if key.trim().eq_ignore_ascii_case("url") => url,
            _ => rest,
        };
        let url = url.trim().trim_matches(['\'', '"']).to_owned();
        self.is_refresh_conditional = self.depths.noscript > 0;
        self.push_link(&url, Attribute::Content, Kind::Refresh);
    }

    fn add_id(&mut self, attribute: Attribute) {
        let id = &self.values[attribute as usize].text;
        if !id.is_empty() {
            let kept = self.html.keep(&nfc(id));
            self.html.ids.push(kept);
        }
    }

    fn add_link(&mut self, attribute: Attribute, kind: Kind) -> Option<usize> {
        let href = std::mem::take(&mut self.values[attribute as usize].text);
        let index = self.push_link(href.trim_ascii(), attribute, kind);
        self.values[attribute as usize].text = href;
        index
    }

    /// A candidate is a URL, which may hold commas, and then perhaps a size and a comma.
    fn add_source_set(&mut self) {
        let set = self.value(Attribute::SrcSet).to_owned();
        let mut rest = set.as_str();
        while !rest.is_empty() {
            let (url, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            self.push_link(url.trim_end_matches(','), Attribute::SrcSet, Kind::Image);
            let next = if url.ends_with(',') {
                after
            } else {
                after.split_once(',').map_or("", |it| it.1)
            };
            rest = next.trim_start();
        }
    }

    fn push_link(&mut self, href: &str, attribute: Attribute, kind: Kind) -> Option<usize> {
        if href.is_empty() {
            return None;
        }
        let is_head = matches!(self.element, Element::Link | Element::Script | Element::Meta);
        let link = BuiltLink {
            at: self.values[attribute as usize].at,
            label: letters(0, self.value(Attribute::Alt)),
            href: self.html.keep(href),
            kind,
            region: if is_head { Region::Frame } else { self.depths.region() },
            reach: Reach::Missing,
        };
        self.html.links.push(link);
        Some(self.html.links.len() - 1)
    }

    fn take_text(&mut self, bytes: &[u8]) {
        let bytes = bytes.trim_ascii();
        let is_prose = self.depths.nav + self.depths.pre == 0;
        if bytes.is_empty() || (!is_prose && self.open_link.is_none()) {
            return;
        }
        let text = String::from_utf8_lossy(bytes);
        if let Some(index) = self.open_link {
            let link = &mut self.html.links[index];
            link.label = letters(link.label, &text);
        }
        if is_prose && let Some(sources) = self.sources {
            self.triples.read(&text, |triple| self.samples.extend(sources.sample(triple)));
        }
    }
}

impl Html {
    fn keep(&mut self, part: &str) -> Span {
        self.text.push_str(part);
        Span::new(self.text.len() - part.len(), self.text.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hrefs(page: &str) -> Vec<String> {
        let html = Html::parse(page.as_bytes(), None);
        html.links.iter().map(|link| html.text[link.href].to_owned()).collect()
    }

    #[test]
    fn what_a_browser_does_not_follow_is_no_link() {
        let page = "<script>'<a href=a>'</script><!-- <a href=b> --><textarea><a href=c></textarea>\
            <template><a href=d></template><link rel=alternate href=e><svg><title/></svg>\
            <A HREF='f&amp;g' href=h>";
        assert_eq!(hrefs(page), ["f&g"]);
    }

    #[test]
    fn a_source_set_is_split_as_browsers_split_it() {
        let page = "<img srcset='a.png, w_1,h_2/b.png 2x,c.png 640w'>";
        assert_eq!(hrefs(page), ["a.png", "w_1,h_2/b.png", "c.png"]);
    }

    #[test]
    fn a_refresh_is_read_in_each_of_its_spellings() {
        for content in ["0;url=/a?b=c", "0; URL = '/a?b=c'", "5, /a?b=c"] {
            let page = format!("<meta content=\"{content}\" http-equiv=Refresh>");
            assert_eq!(hrefs(&page), ["/a?b=c"], "{content}");
        }
        assert!(hrefs("<meta http-equiv=refresh content=30>").is_empty());
    }
}
