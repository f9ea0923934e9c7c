//! What is kept of a page so that links to and from it can be judged: its links of every form, its
//! anchors, its includes, and the front matter that decides its URL.
//!
//! An *anchor* is a place that a fragment can name: a heading, an id or a block of a note.

mod builder;
mod calls;
mod headings;
mod link;
mod note_anchors;
mod packed;

use canonry_syntax::text::Span;
use canonry_syntax::{Document, Value};

use super::sites::{Marker, Site, Sites};
pub use builder::{Builder, Expansion, Forms};
pub use calls::Call;
pub(crate) use calls::imports_in;
use link::NewLink;
use packed::{Item, Kind, Reader, Records};

pub(crate) use link::is_followed_by_readers;
pub use link::{Form, Link};
pub(crate) use note_anchors::heading_key;

#[derive(Default)]
pub struct Outline {
    records: Box<str>,
    /// Those of each [`Part`] in turn.
    items: Box<[Item]>,
    /// Where each part but the first starts.
    starts: [u32; 4],
    /// Front matter that a page hands down to those below it.
    pub cascade: Option<Box<Value>>,
    pub has_front_matter: bool,
    pub has_footnotes: bool,
    /// Some link may have a fragment, and so depend on the text of its target.
    pub(crate) has_fragments: bool,
    /// It shows nothing of its own.
    pub is_empty: bool,
    /// Its body is partly made by code, so it may have any id.
    pub is_open: bool,
    /// Some of its bytes are not UTF-8, so a heading may not read as it was meant.
    pub is_garbled: bool,
    is_draft: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Links,
    Headings,
    Anchors,
    Dependencies,
    /// Keys in lower case, with a value for each item of a list.
    Fields,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeadingKind {
    Title,
    Section,
    Html,
    /// The term of a definition list.
    Term,
}

#[derive(PartialEq)]
pub struct Heading<'o> {
    pub span: Span,
    /// As rendered, with [`ANY`](super::sites::ANY) for what only a build knows.
    pub text: &'o str,
    pub explicit: Option<(Marker, &'o str)>,
    pub kind: HeadingKind,
    /// Renderers differ on some of its text.
    pub is_loose: bool,
}

impl Heading<'_> {
    /// All that its id is made of.
    fn unplaced(self) -> Self {
        Self { span: Span::default(), ..self }
    }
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
        Builder::new(doc, site, &sites.addresses).build(&doc.all_links())
    }

    /// The outline of a file that is no page, and has just these links.
    pub(crate) fn of_links(links: &[Link]) -> Self {
        let mut records = Records::default();
        let items = links.iter().map(|link| NewLink::new(link, &mut records).item()).collect();
        Self {
            items,
            records: records.finish(),
            starts: [links.len() as u32; 4],
            ..Self::default()
        }
    }

    fn part(&self, part: Part) -> &[Item] {
        let index = part as usize;
        let start = if index == 0 { 0 } else { self.starts[index - 1] as usize };
        let end = self.starts.get(index).map_or(self.items.len(), |&end| end as usize);
        &self.items[start..end]
    }

    fn read(&self, part: Part) -> impl Iterator<Item = (Kind, Reader<'_>)> {
        self.part(part).iter().map(|&item| (item.kind, Reader::new(&self.records, item)))
    }

    /// Whether its front matter or its place keeps the page from being published.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    /// Whether all that can bear on a page's URL is the same in both.
    pub fn routes_like(&self, other: &Self) -> bool {
        self.has_front_matter == other.has_front_matter
            && self.cascade == other.cascade
            && self.all_fields().eq(other.all_fields())
    }

    /// Whether a fragment that is found in one is found in the other.
    pub fn has_anchors_of(&self, other: &Self) -> bool {
        let flags = |it: &Self| [it.has_footnotes, it.is_empty, it.is_open, it.is_garbled];
        let (own, others) = (self.headings(), other.headings());
        let has_headings = own.map(Heading::unplaced).eq(others.map(Heading::unplaced));
        let (own, others) = (self.anchors(), other.anchors());
        let has_anchors = own.map(|it| (it.kind, it.name)).eq(others.map(|it| (it.kind, it.name)));
        flags(self) == flags(other)
            && has_headings
            && has_anchors
            && self.dependencies().eq(other.dependencies())
    }

    /// Those that stay within the project, in source order. A definition stands for all its uses.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link<'_>> {
        self.part(Part::Links).iter().map(|&item| Link::read(&self.records, item))
    }

    /// One of [`Self::links`].
    pub fn link(&self, index: usize) -> Link<'_> {
        Link::read(&self.records, self.part(Part::Links)[index])
    }

    /// The link that starts last at or before `offset`, if it holds that.
    pub fn link_at(&self, offset: usize) -> Option<Link<'_>> {
        let has_started = |item: &Item| Link::read(&self.records, *item).span.start() <= offset;
        let started = self.part(Part::Links).partition_point(has_started);
        Some(self.link(started.checked_sub(1)?)).filter(|link| link.span.contains(offset))
    }

    pub fn anchors(&self) -> impl Iterator<Item = Anchor<'_>> {
        self.read(Part::Anchors).filter_map(|(kind, mut record)| {
            let Kind::Anchor(kind) = kind else { return None };
            Some(Anchor { kind, span: record.span(), name: record.text() })
        })
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        self.read(Part::Headings).filter_map(|(kind, mut record)| {
            let Kind::Heading { kind, marker, is_loose } = kind else { return None };
            let (span, text) = (record.span(), record.text());
            let explicit = marker.map(|marker| (marker, record.text()));
            Some(Heading { span, text, explicit, kind, is_loose })
        })
    }

    pub fn dependencies(&self) -> impl Iterator<Item = (Dependency, &str)> {
        self.read(Part::Dependencies).filter_map(|(kind, mut record)| {
            let Kind::Dependency(kind) = kind else { return None };
            Some((kind, record.text()))
        })
    }

    fn all_fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.read(Part::Fields).map(|(_, mut record)| (record.text(), record.text()))
    }

    /// The values of a front matter key that can bear on a URL; a nested key has dots.
    pub fn fields(&self, key: &str) -> impl Iterator<Item = &str> {
        let own = self.all_fields().filter(move |(own, _)| own.eq_ignore_ascii_case(key));
        own.map(|(_, value)| value)
    }

    /// The value of such a key, unless it is blank.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields(key).find(|value| !value.is_empty())
    }

    pub fn says(&self, key: &str, value: &str) -> bool {
        self.field(key) == Some(value)
    }
}
