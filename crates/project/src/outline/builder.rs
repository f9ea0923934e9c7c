//! Collects an outline from a document: what all generators share, and then its own one's forms.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use canonry_syntax::text::Span;
use canonry_syntax::{
    Data, Document, InlineKind, LinkContext, LinkForm, Quote, Tag, Value, WrittenLink,
    decode_entities,
};
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;

use super::packed::{Item, Kind, Records};
use super::{AnchorKind, Call, Dependency, Form, Link, NewLink, Outline};
use crate::sites::{ANY, Addresses, IdScheme, Site};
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
    "expirydate",
    "unpublishdate",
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
    "unlisted",
    "url",
];

/// A template tag or an expression.
static TEMPLATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|<\?.*?\?>|\$?\{.*\}").expect("a valid pattern")
});

static LISTED_ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\{:?(?:[^{}%\n][^{}\n]{0,80} | )?(?:#|id=["']?)([^\s{}"']+)[^{}\n]*\}"#)
        .expect("a valid pattern")
});

/// Brackets that neither a destination nor a definition's colon follows.
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\[([^\[\]\n]{1,80})\](?:[^(:\[]|$)").expect("a valid pattern"));

/// What a generator adds to Markdown.
#[derive(Clone, Copy)]
pub struct Forms {
    /// The value of a destination that holds one template, or a mark of the generator's own.
    pub expand: fn(&Link, &Site) -> Option<Expansion>,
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
    has_fragments: bool,
    addresses: &'d Addresses,
    /// What the `base` element of an HTML page has for its `href`.
    base: Option<Cow<'d, str>>,
    pub(super) records: Records,
    pub(super) links: Vec<NewLink>,
    pub(super) headings: Vec<Item>,
    /// That of the latest heading, kept for its room.
    pub(super) heading_text: String,
    anchors: Vec<Item>,
    dependencies: Vec<Item>,
    fields: Vec<Item>,
}

impl<'d> Builder<'d> {
    pub(crate) fn new(
        doc: &'d Document<'d>,
        site: Option<&'d Site>,
        addresses: &'d Addresses,
    ) -> Self {
        let base = doc.tags.iter().find(|tag| tag.is(doc, "base") && doc.path.is_html());
        Self {
            doc,
            site,
            addresses,
            base: base.and_then(|tag| tag.value(doc, "href")),
            is_open: false,
            has_fragments: false,
            records: Records::with_capacity(1024),
            links: Vec::with_capacity(doc.links.len()),
            headings: Vec::with_capacity(16),
            heading_text: String::with_capacity(64),
            anchors: Vec::new(),
            dependencies: Vec::new(),
            fields: Vec::new(),
        }
    }

    pub(super) fn forms(&self) -> &'static Forms {
        self.site.map_or(&Forms::NONE, Site::forms)
    }

    pub(super) fn scheme(&self) -> IdScheme {
        self.site.map_or(IdScheme::UNCERTAIN, |site| site.conventions.ids)
    }

    /// `links` are all those of the document.
    pub(crate) fn build(mut self, links: &[WrittenLink]) -> Outline {
        let doc = self.doc;
        self.written_links(links);
        for tag in &doc.tags {
            self.ids_of_tag(tag);
        }
        for tag in &doc.tags_in_code() {
            self.written_links(&doc.links_in_tag(tag));
            self.ids_of_tag(tag);
        }
        if doc.dialect.vault {
            self.add_note_anchors();
        }
        self.add_headings();
        self.add_calls();
        self.listed_ids();
        self.front_matter();
        (self.forms().rest)(&mut self);
        self.labels();
        self.drop_contributor_marks();
        self.links.sort_by_key(|link| link.at);
        let is_empty = doc.inlines.iter().all(|inline| inline.kind == InlineKind::Comment);
        let others = [&self.headings, &self.anchors, &self.dependencies, &self.fields];
        let count = self.links.len() + others.iter().map(|part| part.len()).sum::<usize>();
        let mut items = Vec::with_capacity(count);
        items.extend(self.links.iter().map(NewLink::item));
        let starts = others.map(|part| {
            let start = items.len() as u32;
            items.extend_from_slice(part);
            start
        });
        Outline {
            records: self.records.finish(),
            items: items.into(),
            starts,
            is_garbled: doc.bad_byte.is_some() || doc.is_wide,
            cascade: doc.field("cascade").cloned().map(Box::new),
            has_front_matter: doc.front_matter.is_some(),
            has_footnotes: doc.inlines.iter().any(|it| it.kind == InlineKind::FootnoteMark),
            has_fragments: self.has_fragments,
            is_empty,
            is_open: self.is_open || has_directive(doc),
            is_draft: is_draft(doc),
        }
    }

    pub fn depend_on(&mut self, kind: Dependency, name: &str) {
        self.dependencies.push(Item { kind: Kind::Dependency(kind), record: self.records.end() });
        self.records.text(name);
    }

    /// Takes in the `path` of a file that the build must find. It is a slice of the document.
    pub fn require(&mut self, path: &str) {
        self.link(Span::of(path, self.doc.text), path, Form::Include, false);
    }

    /// The All Contributors bot writes a fragment that names nothing around each emoji of its table.
    fn drop_contributor_marks(&mut self) {
        if !self.links.iter().any(|link| link.form == Form::Html) {
            return;
        }
        let text = self.doc.text;
        let find = |mark: &str| memchr::memmem::find(text.as_bytes(), mark.as_bytes());
        if let Some(start) = find("ALL-CONTRIBUTORS-LIST:START") {
            let table = start..find("ALL-CONTRIBUTORS-LIST:END").unwrap_or(start);
            self.links
                .retain(|it| !table.contains(&it.at.start()) || !text[it.at].starts_with('#'));
        }
    }

    /// Notes what may be the label of a link, on a page that takes in the text of other files.
    fn labels(&mut self) {
        let is_textual = |item: &Item| {
            matches!(item.kind, Kind::Dependency(Dependency::Include { keeps_folder: false, .. }))
        };
        if self.dependencies.iter().any(is_textual) {
            let labels = self.find("]", &LABEL);
            let labels: BTreeSet<String> = labels.iter().map(|it| it[1].to_lowercase()).collect();
            labels.iter().for_each(|label| self.depend_on(Dependency::Label, label));
        }
    }

    pub fn anchor(&mut self, kind: AnchorKind, span: Span, name: &str) {
        self.anchors.push(Item { kind: Kind::Anchor(kind), record: self.records.end() });
        self.records.span(span);
        self.records.text(name);
    }

    /// Notes an id, in which a template stands for anything.
    pub fn id(&mut self, span: Span, written: &str) {
        if written.contains(['{', '<']) {
            self.anchor(AnchorKind::Id, span, &TEMPLATE.replace_all(written, ANY.to_string()));
        } else if !written.is_empty() {
            self.anchor(AnchorKind::Id, span, written);
        }
    }

    /// Notes an id that is this slice of the file.
    pub fn id_at(&mut self, written: &str) {
        self.id_named(written, written);
    }

    /// Notes an id that is made from this slice of the file.
    pub fn id_named(&mut self, written: &str, id: &str) {
        self.anchor(AnchorKind::Id, Span::of(written, self.doc.text), id);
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
        self.add_link(Link { is_image, ..Link::new(at, url, form) });
    }

    /// Lets a generator give another form to each link so far, by its span, or drop it with `None`.
    pub fn revise_links(&mut self, revise: impl Fn(Span, Form) -> Option<Form>) {
        self.links.retain_mut(|link| {
            let revised = revise(link.span, link.form);
            link.form = revised.unwrap_or(link.form);
            revised.is_some()
        });
    }

    /// Takes in a link whose destination is this slice of the file.
    pub fn link_at(&mut self, written: &str, form: Form, is_image: bool) {
        self.link(Span::of(written, self.doc.text), written, form, is_image);
    }

    fn add_link(&mut self, written: Link) {
        let mut link = Link { url: written.url.trim(), ..written };
        let (expansion, based);
        // A wikilink is a name, in which a colon or a brace means nothing.
        if link.form != Form::Wiki {
            expansion = self.site.and_then(|site| (site.forms().expand)(&link, site));
            if let Some(known) = &expansion {
                (link.url, link.form) = (&known.url, known.form);
            }
            if is_external(link.url) {
                if !self.is_own_url(&link) {
                    return;
                }
                link.form = Form::Absolute;
            } else if let Some(base) = &self.base
                && !link.url.is_empty()
                && !link.url.starts_with(['/', '#'])
            {
                if is_external(base) {
                    return;
                }
                let folder = if base.ends_with("..") { &format!("{base}/") } else { &**base };
                based = [&folder[..folder.rfind('/').map_or(0, |it| it + 1)], link.url].concat();
                link.url = &based;
                if base.contains(['{', '<']) {
                    link.form = Form::Computed;
                }
            }
            let has_opener = memchr::memchr2(b'{', b'<', link.url.as_bytes()).is_some();
            if has_opener && TEMPLATE.is_match(link.url) {
                link.form = Form::Computed;
            }
        }
        if !link.url.is_empty() {
            link.literal = self.literal_end(link.at, link.url);
            // Obsidian decodes a destination before it looks for the mark.
            self.has_fragments |= memchr::memchr2(b'#', b'%', link.url.as_bytes()).is_some();
            self.links.push(NewLink::new(&link, &mut self.records));
        }
    }

    /// Whether an absolute URL leads back into the project, and is more than a pattern for such URLs.
    fn is_own_url(&self, link: &Link) -> bool {
        link.form != Form::Include
            && self.addresses.own(link.url).is_some()
            && !link.url.contains(['{', '<', '$', '*', '[', '…'])
            && !link.url.contains("...")
    }

    /// Where the file spells out all of `url`, or what follows its base, or its fragment.
    fn literal_end(&self, at: Span, url: &str) -> Span {
        let written = self.doc.source(at);
        if written == url {
            return at;
        }
        let after_base = self.site.and_then(|site| url.strip_prefix(site.prefix()));
        let fragment = url.find('#').map(|hash| &url[hash..]);
        let ends = [Some(url), after_base, url.strip_prefix('/'), fragment];
        let found = ends.into_iter().flatten().find_map(|end| Some((written.rfind(end)?, end)));
        let span = |(start, end): (usize, &str)| Span::new(start, start + end.len());
        found.map_or(Span::at(at.end()), |found| span(found).shifted(at.start()))
    }

    fn written_links(&mut self, links: &[WrittenLink]) {
        let mut defined = FxHashSet::default();
        for link in links {
            let (form, context) = match link.form {
                LinkForm::Inline => (Form::Markdown, link.context),
                LinkForm::Wiki => (Form::Wiki, link.context),
                LinkForm::Html => (Form::Html, link.context),
                LinkForm::Component => (Form::Component, link.context),
                // The first use says whether a definition is an image's.
                LinkForm::Reference if defined.insert(link.destination) => {
                    (Form::Markdown, LinkContext::Definition)
                }
                LinkForm::Auto if is_external(&link.url) => (Form::Markdown, link.context),
                LinkForm::Reference | LinkForm::Definition | LinkForm::Auto => continue,
            };
            self.written_link(link, form, context);
        }
        for link in links {
            if link.form == LinkForm::Definition && !defined.contains(&link.destination) {
                self.written_link(link, Form::Markdown, LinkContext::UnusedDefinition);
            }
        }
    }

    fn written_link(&mut self, written: &WrittenLink, form: Form, context: LinkContext) {
        // A use and its definition lie apart, and the link is kept at the latter.
        let is_apart = written.form == LinkForm::Reference;
        let label = match written.text {
            Some(label) if context == LinkContext::UnusedDefinition => Some(self.doc.source(label)),
            _ => written.label.as_deref(),
        };
        self.add_link(Link {
            span: if is_apart { written.destination } else { written.span },
            label,
            context,
            quote: written.quote,
            is_image: written.is_image,
            ..Link::new(written.destination, &written.url, form)
        });
    }

    fn ids_of_tag(&mut self, tag: &Tag) {
        if tag.closing {
            return;
        }
        let doc = self.doc;
        let is_component = tag.is_component(doc);
        for attribute in &tag.attributes {
            let Some(value) = attribute.value else { continue };
            let is = |key: &str| doc.source(attribute.name).eq_ignore_ascii_case(key);
            let span = doc.literal_in(value);
            // A code host finds any element by its name, and a browser only an `a`.
            let is_named = || {
                tag.is(doc, "a") || (self.site.is_none() && !is_component && doc.path.is_markdown())
            };
            if is("id") || (is("name") && is_named()) || (is("anchor") && is_component) {
                self.id(span, &decode_entities(doc.source(span)));
            } else if is_component {
                self.argument(doc.source(attribute.name), doc.source(span));
            }
        }
    }

    fn listed_ids(&mut self) {
        if self.scheme().attribute_lists && self.doc.dialect.is_markdown() {
            for found in self.find("{", &LISTED_ID) {
                let (_, [id]) = found.extract();
                self.anchor(AnchorKind::Id, Span::of(id, self.doc.text), id);
            }
        }
    }

    fn front_matter(&mut self) {
        let Some(front) = &self.doc.front_matter else { return };
        // Most generators let the last of a repeated key stand.
        let tolerant = || Value::parse_tolerant(front.format, self.doc.text, front.content).ok();
        let read =
            front.value.as_ref().ok().map(Cow::Borrowed).or_else(|| tolerant().map(Cow::Owned));
        if let Some(fields) = &read {
            self.front_matter_links(fields);
        }
        for entry in read.iter().flat_map(|fields| fields.entries()) {
            let is_key = |key: &str| key.eq_ignore_ascii_case(&entry.key);
            let mut own_keys = self.site.iter().flat_map(|site| &site.routing_keys);
            let is_title =
                is_key("title") && self.site.is_some_and(|it| it.conventions.routes_by_title);
            if is_title
                || ROUTING_KEYS.iter().any(|key| is_key(key))
                || own_keys.any(|key| is_key(key))
            {
                self.field(&entry.key.to_lowercase(), &entry.value);
            }
        }
    }

    fn front_matter_links(&mut self, fields: &Value) {
        for slot in self.site.map_or(&[][..], |site| site.conventions.front_matter_links) {
            for (value, url) in slot.strings(fields) {
                let written = self.doc.source(value.span).trim_matches(['"', '\'']);
                self.add_link(Link {
                    context: LinkContext::FrontMatter,
                    quote: Quote::of_yaml(self.doc.source(value.span)),
                    is_image: slot.is_image,
                    ..Link::new(Span::of(written, self.doc.text), url, slot.form)
                });
            }
        }
    }

    fn field(&mut self, key: &str, value: &Value) {
        if let Data::Map(entries) = &value.data {
            self.keep_field(key, "");
            for entry in entries
                .iter()
                .filter(|entry| !matches!(entry.value.data, Data::Map(_) | Data::Null))
            {
                self.field(&format!("{key}.{}", entry.key.to_lowercase()), &entry.value);
            }
        }
        if let (Data::List(_), "categories") = (&value.data, key) {
            // A list of one is one name, where a string would be split into words.
            self.keep_field("categories[]", "");
        }
        for text in value.items().iter().filter_map(Value::as_str) {
            self.keep_field(key, text.trim());
        }
    }

    /// Notes front matter that bears on a URL.
    pub fn keep_field(&mut self, key: &str, value: &str) {
        self.fields.push(Item { kind: Kind::Field, record: self.records.end() });
        self.records.text(key);
        self.records.text(value);
    }
}

fn is_draft(doc: &Document) -> bool {
    let says = |key, text| doc.field(key).and_then(Value::as_str) == Some(text);
    says("draft", "true")
        || says("published", "false")
        || doc.path.folder().split(['/']).any(|name| name == "_drafts")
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
