//! A link as an outline keeps it.

use canonry_syntax::text::Span;
use canonry_syntax::{LinkContext, Quote};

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

#[derive(Clone, Copy)]
pub(super) struct StoredLink {
    pub span: Span,
    pub at: Span,
    literal: Span,
    /// In the outline's text, where any label follows it.
    url: Span,
    /// `u32::MAX` for none. A large site has so many links that four bytes count.
    label_len: u32,
    pub form: Form,
    pub context: LinkContext,
    quote: Quote,
    pub is_image: bool,
}

impl<'o> Link<'o> {
    /// A link in the body that is written at `at` just as it reads.
    pub fn new(at: Span, url: &'o str, form: Form) -> Self {
        let (context, quote) = (LinkContext::Body, Quote::None);
        Self { span: at, at, literal: at, url, label: None, form, context, quote, is_image: false }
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
            Quote::Double if end.contains(['"', '\\']) => None,
            _ => Some((self.literal, end.to_owned())),
        }
    }
}

impl StoredLink {
    /// Adds the link's own text to `text`.
    pub fn new(link: &Link, text: &mut String) -> Self {
        let url = Span::new(text.len(), text.len() + link.url.len());
        text.push_str(link.url);
        text.push_str(link.label.unwrap_or_default());
        let label_len = link.label.map_or(u32::MAX, |label| label.len() as u32);
        let &Link { span, at, literal, form, context, quote, is_image, .. } = link;
        Self { span, at, literal, url, label_len, form, context, quote, is_image }
    }

    #[inline]
    pub fn view<'o>(&self, text: &'o str) -> Link<'o> {
        let &Self { span, at, literal, url, label_len, form, context, quote, is_image } = self;
        let label = match label_len {
            u32::MAX => None,
            len => Some(&text[url.end()..][..len as usize]),
        };
        Link { span, at, literal, url: &text[url], label, form, context, quote, is_image }
    }
}

pub(crate) fn is_followed_by_readers(form: Form, context: LinkContext) -> bool {
    use LinkContext::{Hidden, Resource, UnusedDefinition};
    form != Form::Wiki && !matches!(context, Hidden | Resource | UnusedDefinition)
}
