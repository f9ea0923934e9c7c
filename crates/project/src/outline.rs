//! What is kept of a page so that links to and from it can be judged: its destinations, ids,
//! includes and the front matter that decides its URL. All its text is one string.

mod builder;
mod calls;
mod headings;

use canonry_syntax::text::Span;
use canonry_syntax::{Document, Value};

use super::sites::{Marker, Site, Sites};
pub use builder::{Builder, Expansion, Forms};
pub use calls::Call;

#[derive(Default)]
pub struct Outline {
    /// What every span of the lists below points into, but for those into the file.
    text: Box<str>,
    links: Box<[StoredLink]>,
    headings: Box<[StoredHeading]>,
    notes: Box<[(Note, Span)]>,
    /// Keys in lower case, with a pair for each item of a list.
    fields: Box<[(Span, Span)]>,
    /// Front matter that a page hands down to those below it.
    pub cascade: Option<Box<Value>>,
    pub has_front_matter: bool,
    pub has_footnotes: bool,
    /// It shows nothing of its own.
    pub is_empty: bool,
    /// Its body is partly made by code, so it may have any id.
    pub is_open: bool,
    is_draft: bool,
}

/// How a destination is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Markdown,
    /// A Markdown link that a template renders as a part of the home page, and shows on this one.
    Displaced,
    Html,
    /// An argument of a component or shortcode.
    Component,
    /// A tag that names a source file, never a URL.
    Source,
    /// A template that gives a URL.
    Template,
    /// A template or expression whose value only a build knows.
    Computed,
}

#[derive(Clone, Copy)]
struct StoredLink {
    at: Span,
    literal: Span,
    url: Span,
    form: Form,
    is_image: bool,
}

/// A link or image.
#[derive(Clone, Copy)]
pub struct Destination<'o> {
    /// Where it is written in the file.
    pub at: Span,
    /// The part of the file that spells the end of `url` letter for letter, and so can be edited.
    pub literal: Span,
    /// With escapes and entities undone, and known templates expanded.
    pub url: &'o str,
    pub form: Form,
    pub is_image: bool,
}

#[derive(Clone, Copy)]
struct StoredHeading {
    text: Span,
    explicit: Option<(Marker, Span)>,
    kind: HeadingKind,
    is_loose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeadingKind {
    Title,
    Section,
    Html,
    /// The term of a definition list.
    Term,
}

pub struct Heading<'o> {
    /// As rendered, with [`ANY`](super::sites::ANY) for what only a build knows.
    pub text: &'o str,
    pub explicit: Option<(Marker, &'o str)>,
    pub kind: HeadingKind,
    /// Renderers differ on some of its text.
    pub is_loose: bool,
}

/// What a string kept of a page stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// An id written on an element, shortcode or component.
    Id,
    /// An id in an attribute list.
    ListedId,
    /// Text from which some unknown algorithm makes an id.
    LooseId,
    /// The path of an included file.
    Include {
        /// Only a part of the file is taken.
        is_partial: bool,
        /// Its relative links are rewritten for the including page.
        keeps_folder: bool,
    },
    /// The name of a shortcode or tag, or the path from which a component is imported.
    Call {
        /// It stands alone on its line, with no body and no destination.
        is_bare: bool,
    },
}

impl Note {
    pub const INCLUDE: Self = Self::Include { is_partial: false, keeps_folder: false };
}

impl Outline {
    pub fn of(doc: &Document, sites: &Sites) -> Self {
        Self::on_site(doc, sites.of(doc.path))
    }

    /// The outline of a file as `site` reads it, wherever it lies.
    pub fn on_site(doc: &Document, site: Option<&Site>) -> Self {
        Builder::new(doc, site).build()
    }

    /// Whether its front matter or its place keeps the page from being published.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    /// Whether all that can bear on a page's URL is the same in both.
    pub fn routes_like(&self, other: &Self) -> bool {
        fn fields(outline: &Outline) -> impl Iterator<Item = [&str; 2]> {
            outline.fields.iter().map(|&(key, value)| [&outline.text[key], &outline.text[value]])
        }
        self.has_front_matter == other.has_front_matter
            && self.cascade == other.cascade
            && fields(self).eq(fields(other))
    }

    /// Those that are not external, in source order. A definition stands for all its uses.
    pub fn destinations(&self) -> impl ExactSizeIterator<Item = Destination<'_>> {
        self.links.iter().map(|&StoredLink { at, literal, url, form, is_image }| Destination {
            at,
            literal,
            url: &self.text[url],
            form,
            is_image,
        })
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        self.headings.iter().map(|&StoredHeading { text, explicit, kind, is_loose }| Heading {
            text: &self.text[text],
            explicit: explicit.map(|(marker, id)| (marker, &self.text[id])),
            kind,
            is_loose,
        })
    }

    pub fn notes(&self) -> impl Iterator<Item = (Note, &str)> {
        self.notes.iter().map(|&(note, text)| (note, &self.text[text]))
    }

    /// The values of a front matter key that can bear on a URL; a nested key has dots.
    pub fn fields(&self, key: &str) -> impl Iterator<Item = &str> {
        let fields =
            self.fields.iter().filter(move |(own, _)| self.text[*own].eq_ignore_ascii_case(key));
        fields.map(|&(_, value)| &self.text[value])
    }

    /// The value of such a key, unless it is blank.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields(key).find(|value| !value.is_empty())
    }

    pub fn says(&self, key: &str, value: &str) -> bool {
        self.field(key) == Some(value)
    }
}
