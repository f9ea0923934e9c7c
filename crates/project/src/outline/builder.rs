//! Collects an outline from a document: what all generators share, and then its own one's forms.

use std::borrow::Cow;
use std::sync::LazyLock;

use canonry_syntax::text::Span;
use canonry_syntax::{
    Data, Document, InlineKind, Link, LinkForm, Node, Tag, Value, decode_entities,
};
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::{Call, Form, Note, Outline, StoredHeading, StoredLink};
use crate::sites::{ANY, IdScheme, Site};
use crate::url::is_external;

/// The front matter that can bear on a page's URL, its being published, or its being listed.
const ROUTING_KEYS: &[&str] = &[
    "aliases",
    "build",
    "_build",
    "categories",
    "category",
    "date",
    "draft",
    "headless",
    "id",
    "menu",
    "menus",
    "parse_number_prefixes",
    "path",
    "permalink",
    "pubdate",
    "publishdate",
    "published",
    "created",
    "redirect_from",
    "redirect_to",
    "slug",
    "tags",
    "title",
    "unlisted",
    "url",
];

/// The components whose `src` is an image.
const IMAGE_COMPONENTS: &[&str] = &["Image", "Img", "Figure"];

/// A template tag or an expression.
static TEMPLATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|<\?.*?\?>|\$?\{.*\}").expect("a valid pattern")
});

static LISTED_ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\{:?(?:[^{}%\n][^{}\n]{0,80} | )?(?:#|id=["']?)([^\s{}"']+)[^{}\n]*\}"#)
        .expect("a valid pattern")
});

/// What a generator adds to Markdown.
pub struct Forms {
    /// The value of a destination that holds a template, if it has just one.
    pub expand: fn(&str, &Site) -> Option<Expansion>,
    /// Takes in a shortcode or tag that the generator defines, and says whether it was one.
    pub call: fn(&Call, &mut Builder) -> bool,
    /// Takes in whatever else has a meaning.
    pub rest: fn(&mut Builder),
}

pub struct Expansion {
    pub url: String,
    pub form: Form,
}

impl Forms {
    pub const NONE: Self = Self { expand: |_, _| None, call: |_, _| false, rest: |_| {} };
}

pub struct Builder<'d> {
    pub doc: &'d Document<'d>,
    pub site: Option<&'d Site>,
    pub is_open: bool,
    text: String,
    pub(super) links: Vec<StoredLink>,
    pub(super) headings: Vec<StoredHeading>,
    notes: Vec<(Note, Span)>,
    fields: Vec<(Span, Span)>,
}

impl<'d> Builder<'d> {
    pub(super) fn new(doc: &'d Document<'d>, site: Option<&'d Site>) -> Self {
        let (links, notes, fields) = (Vec::with_capacity(doc.links.len()), Vec::new(), Vec::new());
        let headings = Vec::with_capacity(doc.nodes().filter_map(Node::heading_level).count());
        let text = String::with_capacity(512);
        Self { doc, site, is_open: false, text, links, headings, notes, fields }
    }

    pub(super) fn forms(&self) -> &'static Forms {
        self.site.map_or(&Forms::NONE, Site::forms)
    }

    pub(super) fn scheme(&self) -> IdScheme {
        self.site.map_or(IdScheme::UNCERTAIN, |site| site.habits.ids)
    }

    pub(super) fn build(mut self) -> Outline {
        let doc = self.doc;
        self.markdown_links();
        doc.tags
            .iter()
            .chain(&doc.tags_in_code())
            .filter(|tag| !tag.closing)
            .for_each(|tag| self.tag(tag));
        self.add_headings();
        self.add_calls();
        self.listed_ids();
        self.front_matter();
        (self.forms().rest)(&mut self);
        self.links.sort_by_key(|link| link.at);
        let is_empty = doc.inlines.iter().all(|inline| inline.kind == InlineKind::Comment);
        Outline {
            text: self.text.as_str().into(),
            links: self.links.into(),
            headings: self.headings.into(),
            notes: self.notes.into(),
            fields: self.fields.into(),
            cascade: doc.field("cascade").cloned().map(Box::new),
            has_front_matter: doc.front_matter.is_some(),
            has_footnotes: doc.inlines.iter().any(|it| it.kind == InlineKind::FootnoteMark),
            is_empty,
            is_open: self.is_open || has_directive(doc),
            is_draft: is_draft(doc),
        }
    }

    pub(super) fn keep(&mut self, text: &str) -> Span {
        self.text.push_str(text);
        Span::new(self.text.len() - text.len(), self.text.len())
    }

    pub fn note(&mut self, note: Note, text: &str) {
        let text = self.keep(text);
        self.notes.push((note, text));
    }

    /// Notes an id, in which a template stands for anything.
    pub fn id(&mut self, written: &str) {
        if written.contains(['{', '<']) {
            self.note(Note::Id, &TEMPLATE.replace_all(written, ANY.to_string()));
        } else if !written.is_empty() {
            self.note(Note::Id, written);
        }
    }

    /// The matches of `pattern` in the body whose last `sign`, which each must hold, is outside code.
    pub fn find(&self, sign: &str, pattern: &'d Regex) -> Vec<Captures<'d>> {
        let (doc, body) = (self.doc, self.doc.source(self.doc.body));
        if memchr::memmem::find(body.as_bytes(), sign.as_bytes()).is_none() {
            return Vec::new();
        }
        let is_prose = |found: &Captures| {
            let whole = found.get_match();
            !doc.is_code(doc.body.start() + whole.start() + whole.as_str().rfind(sign).unwrap_or(0))
        };
        pattern.captures_iter(body).filter(is_prose).collect()
    }

    /// Takes in a destination that is written at `at`, unless it is empty or external.
    pub fn link(&mut self, at: Span, url: &str, form: Form, is_image: bool) {
        // Docusaurus's way of leaving a local link to the browser.
        let url = url.trim().strip_prefix("pathname://").unwrap_or(url.trim());
        let (url, form) = match self.site.filter(|_| url.contains('{')) {
            Some(site) if let Some(known) = (self.forms().expand)(url, site) => {
                (Cow::Owned(known.url), known.form)
            }
            _ => (Cow::Borrowed(url), form),
        };
        if url.is_empty() || is_external(&url) {
            return;
        }
        let is_computed = url.contains(['{', '<']) && TEMPLATE.is_match(&url);
        let form = if is_computed { Form::Computed } else { form };
        let (literal, url) = (self.literal_end(at, &url), self.keep(&url));
        self.links.push(StoredLink { at, literal, url, form, is_image });
    }

    /// Where the file spells out all of `url`, or what follows its base, or its fragment.
    fn literal_end(&self, at: Span, url: &str) -> Span {
        let written = self.doc.source(at);
        if written == url {
            return at;
        }
        let after_base = self.site.and_then(|site| url.strip_prefix(site.prefix()));
        let ends = [Some(url), after_base, url.find('#').map(|hash| &url[hash..])];
        let found = ends.into_iter().flatten().find_map(|end| Some((written.rfind(end)?, end)));
        let span = |(start, end): (usize, &str)| Span::new(start, start + end.len());
        found.map_or(Span::at(at.end()), |found| span(found).shifted(at.start()))
    }

    fn markdown_links(&mut self) {
        let mut definitions: FxHashMap<Span, &Link> = FxHashMap::default();
        for link in &self.doc.links {
            match link.form {
                LinkForm::Inline => {
                    self.link(link.destination, &link.url, Form::Markdown, link.is_image);
                }
                LinkForm::Reference => _ = definitions.entry(link.destination).or_insert(link),
                LinkForm::Definition | LinkForm::Auto | LinkForm::Wiki => {}
            }
        }
        for (at, first_use) in definitions {
            self.link(at, &first_use.url, Form::Markdown, first_use.is_image);
        }
    }

    fn tag(&mut self, tag: &Tag) {
        let (doc, name) = (self.doc, self.doc.source(tag.name));
        let is_component = tag.is_component(doc);
        for attribute in &tag.attributes {
            let Some(at) = attribute.value.map(|value| literal_in(doc, value)) else { continue };
            let value = || decode_entities(doc.source(at));
            let is = |key: &str| doc.source(attribute.name).eq_ignore_ascii_case(key);
            let names_itself = is_component || tag.is(doc, "a");
            if is("id") || (is("name") && names_itself) || (is("anchor") && is_component) {
                self.id(&value());
            } else if is_component
                && (is("href") || is("src") || (is("to") && leads(name, &value())))
            {
                let is_image = is("src") && IMAGE_COMPONENTS.contains(&name);
                self.link(at, &value(), Form::Component, is_image);
            } else if (is("href") && tag.is(doc, "a")) || (is("src") && tag.is(doc, "img")) {
                self.link(at, &value(), Form::Html, is("src"));
            }
        }
    }

    fn listed_ids(&mut self) {
        if self.scheme().attribute_lists && self.doc.dialect.is_markdown() {
            for found in self.find("{", &LISTED_ID) {
                self.note(Note::ListedId, &found[1]);
            }
        }
    }

    fn front_matter(&mut self) {
        let Some(front) = &self.doc.front_matter else { return };
        // Most generators let the last of a repeated key stand.
        let tolerant = || Value::parse_tolerant(front.format, self.doc.text, front.content).ok();
        let read =
            front.value.as_ref().ok().map(Cow::Borrowed).or_else(|| tolerant().map(Cow::Owned));
        for entry in read.iter().flat_map(|fields| fields.entries()) {
            let is_key = |key: &str| key.eq_ignore_ascii_case(&entry.key);
            let mut own_keys = self.site.iter().flat_map(|site| &site.routing_keys);
            if ROUTING_KEYS.iter().any(|key| is_key(key)) || own_keys.any(|key| is_key(key)) {
                self.field(&entry.key.to_lowercase(), &entry.value);
            }
        }
    }

    fn field(&mut self, key: &str, value: &Value) {
        let kept_key = self.keep(key);
        if let Data::Map(entries) = &value.data {
            self.fields.push((kept_key, Span::default()));
            for entry in entries.iter().filter(|entry| entry.value.as_str().is_some()) {
                self.field(&format!("{key}.{}", entry.key.to_lowercase()), &entry.value);
            }
        }
        if let (Data::List(_), "categories") = (&value.data, key) {
            // A list of one is one name, where a string would be split into words.
            let mark = self.keep("categories[]");
            self.fields.push((mark, Span::default()));
        }
        for text in value.items().iter().filter_map(Value::as_str) {
            let text = self.keep(text.trim());
            self.fields.push((kept_key, text));
        }
    }
}

fn is_draft(doc: &Document) -> bool {
    let says = |key, text| doc.field(key).and_then(Value::as_str) == Some(text);
    says("draft", "true")
        || says("published", "false")
        || doc.path.folder().split(['/']).any(|name| name == "_drafts")
}

/// Whether a component's `to` is a destination, and not a number, a colour or a selector.
fn leads(component: &str, to: &str) -> bool {
    to.contains('/')
        || ["Link", "Button", "Card", "Redirect"].iter().any(|it| component.contains(it))
}

/// The text within `{"…"}`; any other value as it is.
fn literal_in(doc: &Document, value: Span) -> Span {
    let inner = doc.source(value).strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let literal = inner.map(str::trim).and_then(|inner| {
        let quote = inner.chars().next().filter(|c| matches!(c, '"' | '\'' | '`'))?;
        inner[1..].strip_suffix(quote).filter(|text| !text.contains(quote))
    });
    literal.map_or(value, |text| Span::of(text, doc.text))
}

/// Whether a comment opens with `name:verb`, on a site whose own code may turn that into ids.
fn has_directive(doc: &Document) -> bool {
    let is_directive = |comment: &str| {
        let first =
            comment.trim_start_matches("<!--").split_whitespace().next().unwrap_or_default();
        first.split_once(':').is_some_and(|(_, verb)| verb.starts_with(char::is_alphabetic))
    };
    let mut comments = doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Comment);
    doc.dialect.expands_comments && comments.any(|comment| is_directive(doc.source(comment.span)))
}
