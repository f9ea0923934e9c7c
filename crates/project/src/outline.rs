//! What is kept of a page so that links to and from it can be judged: its links of every form, its
//! anchors, its includes, and the front matter that decides its URL. All its text is one string.
//!
//! An *anchor* is a place that a fragment can name: a heading, an id or a block of a note.

mod builder;
mod calls;
mod headings;
mod link;
mod note_anchors;

use canonry_syntax::text::Span;
use canonry_syntax::{Document, Value};

use super::sites::{Marker, Site, Sites};
pub use builder::{Builder, Expansion, Forms};
pub use calls::Call;
pub(crate) use calls::imports_in;
use link::StoredLink;

pub(crate) use link::is_followed_by_readers;
pub use link::{Form, Link};
pub(crate) use note_anchors::heading_key;

#[derive(Default)]
pub struct Outline {
    /// What every span of the lists below points into, but for those into the file.
    text: Box<str>,
    links: Box<[StoredLink]>,
    headings: Box<[StoredHeading]>,
    anchors: Box<[StoredAnchor]>,
    dependencies: Box<[(Dependency, Span)]>,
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
    /// Some of its bytes are not UTF-8, so a heading may not read as it was meant.
    pub is_garbled: bool,
    is_draft: bool,
}

#[derive(Clone, Copy)]
struct StoredHeading {
    span: Span,
    /// In the outline's text, where any explicit id follows it.
    text: Span,
    /// The mark and the length of that id.
    explicit: Option<(Marker, u16)>,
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
    pub span: Span,
    /// As rendered, with [`ANY`](super::sites::ANY) for what only a build knows.
    pub text: &'o str,
    pub explicit: Option<(Marker, &'o str)>,
    pub kind: HeadingKind,
    /// Renderers differ on some of its text.
    pub is_loose: bool,
}

#[derive(Clone, Copy)]
struct StoredAnchor {
    kind: AnchorKind,
    span: Span,
    name: Span,
}

/// An anchor whose name does not depend on a site's way of making ids of headings.
pub struct Anchor<'o> {
    pub kind: AnchorKind,
    pub span: Span,
    pub name: &'o str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnchorKind {
    /// Written on an element, a shortcode or a component, or in an attribute list.
    Id,
    /// Text from which some unknown algorithm makes an id.
    LooseId,
    /// A note's heading, by its letters and digits. One whose source differs from what is shown is
    /// there twice.
    NoteHeading { level: u8 },
    /// A note's `^block`, in lower case.
    Block,
}

/// Another file that has a part in a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependency {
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
    /// A value that some call is given, from which its template may make an id.
    Argument,
    /// Text in brackets, in lower case, for which an included file may have a definition.
    Label,
}

impl Dependency {
    pub const INCLUDE: Self = Self::Include { is_partial: false, keeps_folder: false };
}

impl Outline {
    pub fn of(doc: &Document, sites: &Sites) -> Self {
        Self::on_site(doc, sites, sites.of(doc.path))
    }

    /// The outline of a file as `site` reads it, wherever it lies.
    pub fn on_site(doc: &Document, sites: &Sites, site: Option<&Site>) -> Self {
        Builder::new(doc, site, &sites.addresses).build()
    }

    /// The outline of a file that is no page, and has just these links.
    pub(crate) fn of_links(links: &[Link]) -> Self {
        let mut text = String::new();
        let links = links.iter().map(|link| StoredLink::new(link, &mut text)).collect();
        Self { links, text: text.into(), ..Self::default() }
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

    /// Whether a fragment that is found in one is found in the other.
    pub fn has_anchors_of(&self, other: &Self) -> bool {
        let flags = |it: &Self| [it.has_footnotes, it.is_empty, it.is_open, it.is_garbled];
        let (mut headings, mut anchors) = (other.headings(), other.anchors());
        let is_next_heading = |own: Heading| {
            headings.next().is_some_and(|it| {
                (it.text, it.explicit, it.kind, it.is_loose)
                    == (own.text, own.explicit, own.kind, own.is_loose)
            })
        };
        let is_next_anchor = |own: Anchor| {
            anchors.next().is_some_and(|it| (it.kind, it.name) == (own.kind, own.name))
        };
        flags(self) == flags(other)
            && (self.headings.len(), self.anchors.len())
                == (other.headings.len(), other.anchors.len())
            && self.headings().all(is_next_heading)
            && self.anchors().all(is_next_anchor)
            && self.dependencies().eq(other.dependencies())
    }

    /// Those that stay within the project, in source order. A definition stands for all its uses.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link<'_>> {
        self.links.iter().map(|stored| stored.view(&self.text))
    }

    /// One of [`Self::links`].
    pub fn link(&self, index: usize) -> Link<'_> {
        self.links[index].view(&self.text)
    }

    /// The link that starts last at or before `offset`, if it holds that.
    pub fn link_at(&self, offset: usize) -> Option<Link<'_>> {
        let started = self.links.partition_point(|it| it.view(&self.text).span.start() <= offset);
        Some(self.link(started.checked_sub(1)?)).filter(|link| link.span.contains(offset))
    }

    pub fn anchors(&self) -> impl Iterator<Item = Anchor<'_>> {
        self.anchors.iter().map(|&StoredAnchor { kind, span, name }| Anchor {
            kind,
            span,
            name: &self.text[name],
        })
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        self.headings.iter().map(|&StoredHeading { span, text, explicit, kind, is_loose }| {
            Heading {
                span,
                text: &self.text[text],
                explicit: explicit
                    .map(|(marker, len)| (marker, &self.text[text.end()..][..len.into()])),
                kind,
                is_loose,
            }
        })
    }

    pub fn dependencies(&self) -> impl Iterator<Item = (Dependency, &str)> {
        self.dependencies.iter().map(|&(kind, text)| (kind, &self.text[text]))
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
