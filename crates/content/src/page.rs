//! A parsed file together with what the rules need to know of its place in the project.

use std::cell::OnceCell;
use std::sync::Arc;

use canonry_project::ParsedFile;
use canonry_syntax::Node;
use canonry_syntax::text::{Span, SpanSet};
use canonry_syntax::{Document, Inline, InlineKind, Language, LinkForm, is_phrasing};
use canonry_syntax::{LinkContext, WrittenLink};

use super::audit::Content;
use super::code_pages::Garbled;
use super::english::Reading;
use super::file_info::FileInfo;
use super::language::LanguageCode;
use super::paired_tags;

/// How many tags are searched for one that opens or closes an element, which keeps that cheap.
const NESTED_TAGS: usize = 24;

pub struct Page<'a> {
    pub doc: &'a Document<'a>,
    pub audit: &'a Content,
    pub info: Arc<FileInfo>,
    pub language: Option<LanguageCode>,
    is_ascii: bool,
    links: &'a [WrittenLink<'a>],
    garbled: OnceCell<Vec<Garbled>>,
    reading: OnceCell<Reading>,
    tag_bodies: OnceCell<SpanSet>,
}

/// What a reader sees next to a place, within its line and through any markup.
#[derive(Clone, Copy, PartialEq)]
pub enum Neighbour<'a> {
    Text(&'a str),
    Other(InlineKind),
    Nothing,
}

impl<'a> Page<'a> {
    pub fn new(audit: &'a Content, file: &'a ParsedFile) -> Self {
        let (doc, info) = (file.doc, audit.info_of(file.id));
        let mut page = Self {
            doc,
            audit,
            language: audit
                .options
                .lang
                .or_else(|| LanguageCode::declared_in(doc))
                .or(info.language),
            info,
            reading: OnceCell::new(),
            tag_bodies: OnceCell::new(),
            is_ascii: doc.text.is_ascii(),
            links: file.links(),
            garbled: OnceCell::new(),
        };
        if page.language.is_none() && page.seems_english() {
            page.language = Some(LanguageCode::ENGLISH);
        }
        page
    }

    fn seems_english(&self) -> bool {
        match self.reading() {
            Reading::English => true,
            // Generators build in English unless they are told otherwise.
            Reading::Unclear => self.info.has_generator,
            Reading::Other => false,
        }
    }

    /// What the text says of its language, whatever is declared.
    pub fn reading(&self) -> Reading {
        *self.reading.get_or_init(|| Reading::of(self.doc, &self.doc.inlines))
    }

    /// Whether `offset` lies between a shortcode or a Liquid tag and its partner.
    pub fn is_in_tag_body(&self, offset: usize) -> bool {
        self.tag_bodies.get_or_init(|| paired_tags::bodies(self.doc)).contains(offset)
    }

    /// Whether this is Markdown or HTML, and not plain text or a component.
    pub fn is_document(&self) -> bool {
        !matches!(self.doc.dialect.language, Language::Text | Language::Component)
    }

    /// Whether there can be anything wrong with how its characters are encoded.
    pub fn has_unicode(&self) -> bool {
        !self.is_ascii && self.doc.bad_byte.is_none()
    }

    /// Whether `host`, which has no `www.`, is or was that of the page's site.
    pub fn is_own_host(&self, host: &str) -> bool {
        let mut own = self.info.domain.iter().chain(&self.audit.live_host);
        own.any(|own| own == host) || self.audit.old_domains.iter().any(|old| old == host)
    }

    /// The parts of the body that are not code; of a component, only its literal text.
    pub fn outside_code(&self) -> Vec<Span> {
        let doc = self.doc;
        if doc.dialect.language == Language::Component {
            return doc.prose().map(|inline| inline.span).collect();
        }
        let code = doc.inlines.iter().filter(|inline| inline.kind.is_code()).map(|it| it.span);
        let mut start = doc.body.start();
        code.chain([Span::at(doc.body.end())])
            .map(|code| Span::new(std::mem::replace(&mut start, code.end()), code.start()))
            .filter(|gap| gap.start() < gap.end())
            .collect()
    }

    /// The runs of mojibake in the body, in order.
    pub fn garbled(&self) -> &[Garbled] {
        self.garbled.get_or_init(|| {
            if !self.has_unicode() {
                return Vec::new();
            }
            Garbled::in_parts(self.doc, self.outside_code())
        })
    }

    /// In source order. An unused definition is none.
    pub fn targets(&self) -> impl Iterator<Item = &'a WrittenLink<'a>> {
        let doc = self.doc;
        let is_element = |tag: usize| doc.tags[tag].is(doc, "a") || doc.tags[tag].is(doc, "img");
        self.links.iter().filter(move |link| {
            !matches!(link.form, LinkForm::Definition | LinkForm::Wiki)
                && link.context == LinkContext::Body
                && link.tag.is_none_or(is_element)
        })
    }

    /// Whether `offset` is in one of these HTML elements, with no other block element between.
    pub fn is_in_element(&self, offset: usize, names: &[&str]) -> bool {
        let doc = self.doc;
        let earlier = &doc.tags[..doc.tags.partition_point(|tag| tag.span.start() <= offset)];
        let mut nearest = earlier.iter().rev().take(NESTED_TAGS);
        let block = nearest.find(|tag| !is_phrasing(doc.source(tag.name)) && !tag.is(doc, "br"));
        block.is_some_and(|tag| !tag.closing && names.iter().any(|name| tag.is(doc, name)))
    }

    pub fn before(&self, offset: usize) -> Neighbour<'a> {
        let inlines = &self.doc.inlines;
        let earlier = &inlines[..inlines.partition_point(|it| it.span.start() < offset)];
        let clip = |span: Span| Span::new(span.start(), span.end().min(offset));
        self.neighbour(offset, earlier.iter().rev(), clip)
    }

    pub fn after(&self, offset: usize) -> Neighbour<'a> {
        let inlines = &self.doc.inlines;
        let later = &inlines[inlines.partition_point(|it| it.span.end() <= offset)..];
        let clip = |span: Span| Span::new(span.start().max(offset), span.end());
        self.neighbour(offset, later.iter(), clip)
    }

    fn neighbour(
        &self,
        offset: usize,
        outward: impl Iterator<Item = &'a Inline>,
        clip: impl Fn(Span) -> Span,
    ) -> Neighbour<'a> {
        let line = self.doc.lines().span_at(offset);
        let mut in_line = outward.take_while(|inline| inline.span.overlaps(line));
        let runs_on = |tag: &Inline| is_phrasing_tag(self.doc.source(tag.span));
        match in_line.find(|inline| inline.kind != InlineKind::Tag || !runs_on(inline)) {
            Some(Inline { kind: InlineKind::Text, span, .. }) => {
                Neighbour::Text(self.doc.source(clip(*span)))
            }
            Some(Inline {
                kind: InlineKind::SoftBreak | InlineKind::HardBreak | InlineKind::Tag,
                ..
            })
            | None => Neighbour::Nothing,
            Some(other) => Neighbour::Other(other.kind),
        }
    }
}

/// The blocks of a page whose prose is English. Asked in source order, it reads each block once.
pub struct EnglishBlocks<'p, 'a> {
    page: &'p Page<'a>,
    last: Option<(Node<'a>, bool)>,
}

impl<'p, 'a> EnglishBlocks<'p, 'a> {
    pub fn new(page: &'p Page<'a>) -> Self {
        Self { page, last: None }
    }

    pub fn hold(&mut self, offset: usize) -> bool {
        let page = self.page;
        let Some(block) = page.doc.node_at(offset) else { return false };
        if let Some((last, is_english)) = self.last
            && last == block
        {
            return is_english;
        }
        let mut reading = Reading::of(page.doc, block.inlines());
        // A block that is too short to tell goes with its page.
        if reading == Reading::Unclear {
            reading = page.reading();
        }
        let is_english = match reading {
            Reading::English => true,
            Reading::Unclear => page.language.is_some_and(LanguageCode::is_english),
            Reading::Other => false,
        };
        self.last = Some((block, is_english));
        is_english
    }
}

/// Whether a sentence runs on through this tag.
fn is_phrasing_tag(tag: &str) -> bool {
    let mut words = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_alphanumeric());
    words.next().is_some_and(is_phrasing)
}
