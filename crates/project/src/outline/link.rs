//! A link as an outline keeps it.

use canonry_syntax::text::Span;
use canonry_syntax::{LinkContext, Quote};

use super::packed::{Item, Kind, Reader, Records};

/// How a destination is written, which decides what a generator makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Markdown,
    Wiki,
    Html,
    /// An argument of a component or shortcode.
    Component,
    /// A tag that names a source file, never a URL.
    Source,
    /// A template that gives a URL.
    Template,
    /// A URL from the root of the site, before which the generator puts the base and the language.
    Route,
    /// A URL from the root of the site's host, which may serve more than the site.
    Address,
    /// A URL with a host, which leads to one of the project's sites or into its repository.
    Absolute,
    /// The path of a file whose text the build puts in this place.
    Include,
    /// A template or expression whose value only a build knows.
    Computed,
}

/// A link or image.
#[derive(Clone, Copy)]
pub struct Link<'o> {
    /// The whole construct.
    pub span: Span,
    /// Where its destination is written.
    pub at: Span,
    /// The part of the file that spells the end of `url` letter for letter, and so can be edited.
    pub literal: Span,
    /// With escapes and entities undone, and known templates expanded.
    pub url: &'o str,
    /// What follows a wikilink's pipe; the label of an unused definition.
    pub label: Option<&'o str>,
    pub form: Form,
    pub context: LinkContext,
    pub quote: Quote,
    pub is_image: bool,
}

/// A link of an outline that is still being built, with what a generator may yet ask or revise.
pub(super) struct NewLink {
    pub span: Span,
    pub at: Span,
    pub form: Form,
    pub context: LinkContext,
    quote: Quote,
    pub is_image: bool,
    record: u32,
}

impl<'o> Link<'o> {
    /// A link in the body that is written at `at` just as it reads.
    pub fn new(at: Span, url: &'o str, form: Form) -> Self {
        let (context, quote) = (LinkContext::Body, Quote::None);
        Self { span: at, at, literal: at, url, label: None, form, context, quote, is_image: false }
    }

    /// The counterpart of [`NewLink::new`].
    #[inline]
    pub(super) fn read(records: &'o str, item: Item) -> Self {
        let Kind::Link { form, context, quote, is_image } = item.kind else {
            unreachable!("an outline keeps its links together");
        };
        let mut record = Reader::new(records, item);
        let (span, at, url) = (record.span(), record.span(), record.text());
        let literal = if record.flag() { record.span() } else { at };
        let label = if record.flag() { Some(record.text()) } else { None };
        Self { span, at, literal, url, label, form, context, quote, is_image }
    }

    /// Whether a browser shows it as a link or an image.
    pub fn is_followed_by_readers(&self) -> bool {
        is_followed_by_readers(self.form, self.context)
    }

    /// The edit that makes `url` this link's destination; `None` if what would have to change is
    /// not spelled out in the file, or cannot be written there.
    pub fn edit_to(&self, url: &str) -> Option<(Span, String)> {
        if self.literal.is_empty() {
            return None;
        }
        let fixed_start = &self.url[..self.url.len() - self.literal.len()];
        let end = url.strip_prefix(fixed_start)?;
        match self.quote {
            Quote::Single => Some((self.literal, end.replace('\'', "''"))),
            Quote::Double | Quote::Bare if end.contains(['"', '\\']) => None,
            Quote::Bare if has_yaml_marks(url) && !has_yaml_marks(self.url) => None,
            // To YAML its brackets make lists, within which no value can hold one.
            Quote::Bare if self.form == Form::Wiki && end.contains(['[', ']', '{', '}']) => None,
            _ => Some((self.literal, end.to_owned())),
        }
    }
}

impl NewLink {
    pub fn new(link: &Link, records: &mut Records) -> Self {
        let &Link { span, at, literal, url, label, form, context, quote, is_image } = link;
        let record = records.end();
        records.span(span);
        records.span(at);
        records.text(url);
        records.flag(literal != at);
        if literal != at {
            records.span(literal);
        }
        records.flag(label.is_some());
        if let Some(label) = label {
            records.text(label);
        }
        Self { span, at, form, context, quote, is_image, record }
    }

    pub fn item(&self) -> Item {
        let &Self { form, context, quote, is_image, record, .. } = self;
        Item { kind: Kind::Link { form, context, quote, is_image }, record }
    }
}

/// Whether YAML would not take `text` for a plain string.
fn has_yaml_marks(text: &str) -> bool {
    text.starts_with(['@', '`', '%', '&', '*', '!', '|', '>', '\'', '#', ',', '[', ']', '{', '}'])
        || ["- ", "? "].iter().any(|mark| text.starts_with(mark))
        || [": ", " #"].iter().any(|mark| text.contains(mark))
}

pub(crate) fn is_followed_by_readers(form: Form, context: LinkContext) -> bool {
    use LinkContext::{Hidden, Resource, UnusedDefinition};
    form != Form::Wiki && !matches!(context, Hidden | Resource | UnusedDefinition)
}
