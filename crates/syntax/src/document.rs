//! A parsed file: a tree of blocks, and flat lists of what is inside them, all in source order.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::{DataError, DataFormat, Dialect, Language, Value, decode_entities};
use crate::text::{LineIndex, LineTable, RelPath, Span};

pub struct Document<'a> {
    pub path: &'a RelPath,
    /// The whole file, with its BOM and front matter.
    pub text: &'a str,
    pub dialect: Dialect,
    /// The first byte that was not UTF-8. Each such byte is U+001A in `text`, so offsets hold.
    pub bad_byte: Option<usize>,
    /// It is UTF-16 or binary, and nothing of it was read.
    pub is_wide: bool,
    /// The limit that the file is past, in words. Nothing else of it was then read.
    pub refusal: Option<String>,
    pub front_matter: Option<FrontMatter>,
    /// What follows the BOM and the front matter.
    pub body: Span,
    /// The leaves of the body. They never overlap; the gaps between them are Markdown's own markers.
    pub inlines: Vec<Inline>,
    /// Markdown's links, images, definitions and wikilinks. Those of HTML are in `tags`.
    pub links: Vec<Link<'a>>,
    /// HTML and JSX tags outside code, and the tags that open and close `pre`, `code` and the like.
    pub tags: Vec<Tag>,
    /// In preorder. Read through [`Node`](super::Node).
    pub(super) blocks: Vec<Block>,
    pub(super) lines: OnceLock<LineTable>,
    /// See [`Self::shown_holding`].
    pub(super) shown: OnceLock<Vec<u8>>,
}

pub struct FrontMatter {
    pub format: DataFormat,
    /// With its fences.
    pub span: Span,
    /// Between its fences.
    pub content: Span,
    pub value: Result<Value, DataError>,
}

pub(super) struct Block {
    pub kind: BlockKind,
    /// Without the final line end.
    pub span: Span,
    pub parent: Option<u32>,
    /// The index of the first block that is not below this one.
    pub end: u32,
    /// The inlines of this block and of all below it.
    pub inlines: Range<u32>,
}

/// Every inline lies in a `Paragraph`, `Heading`, `Cell`, `Html` or `Code` block: the text of a
/// tight list item gets a `Paragraph` of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading {
        level: u8,
        explicit_id: Option<Span>,
    },
    Quote,
    List,
    Item,
    Code(CodeBlock),
    Table,
    /// The first row of a table is its header. The span is the whole line, surplus cells too.
    Row,
    Cell,
    /// Raw HTML, in which Markdown's markers mean nothing.
    Html,
    Rule,
    Footnote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeBlock {
    /// The opening run of backticks or tildes; `None` for indented code.
    pub fence: Option<Span>,
    /// What follows the opening fence, trimmed.
    pub info: Span,
    /// The lines between the fences, with any quote marks and indentation of the blocks around.
    pub content: Span,
    pub closed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Inline {
    pub kind: InlineKind,
    pub span: Span,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InlineKind {
    /// Prose that reads as it is written: a longest run within one line, literal markers included.
    Text,
    /// `&nbsp;`, `&#8212;`.
    Entity,
    /// A backslash and the character that it escapes.
    Escape,
    /// With its backticks.
    CodeSpan,
    /// Any other code: the content of a code block, of `pre`, `code` and the like, or of `highlight`.
    Code,
    Math,
    /// With its delimiters.
    Comment,
    /// A template tag, shortcode, expression, import or attribute list: an unknown word.
    Template,
    /// One HTML or JSX tag, or other angle-bracket markup such as `<?php … ?>`.
    Tag,
    /// A bare URL or address, or an autolink.
    Url,
    /// A whole wikilink, with its brackets and any `!`.
    Wikilink,
    FootnoteMark,
    SoftBreak,
    HardBreak,
}

/// What an inline lies within.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub emphasis: bool,
    pub strong: bool,
    pub struck: bool,
    pub link: bool,
    /// The inline is alt text.
    pub image: bool,
    /// In a block quote.
    pub quoted: bool,
}

#[derive(Clone, Debug)]
pub struct Link<'a> {
    pub form: LinkForm,
    pub is_image: bool,
    /// The whole construct.
    pub span: Span,
    /// The text between the brackets; a definition's label; what a wikilink shows.
    pub text: Span,
    /// The destination as written, without `<>` or a title. A reference's is in its definition; a
    /// wikilink's is its target with any `#` parts, trimmed.
    pub destination: Span,
    /// The destination with escapes and entities undone, and templates left as written.
    pub url: Cow<'a, str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkForm {
    Inline,
    /// A use of a definition.
    Reference,
    Definition,
    /// `<https://…>`, or a bare URL.
    Auto,
    Wiki,
    /// An attribute of an element. Like the next, only [`Document::all_links`] gives it.
    Html,
    /// An attribute of a component.
    Component,
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub span: Span,
    /// As written, so that a component keeps its capital.
    pub name: Span,
    pub closing: bool,
    pub self_closing: bool,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    /// From the name to the closing quote.
    pub span: Span,
    pub name: Span,
    /// Without quotes; a JSX expression keeps its braces. `None` if there is no `=`.
    pub value: Option<Span>,
}

impl<'a> Document<'a> {
    #[inline]
    pub fn source(&self, span: Span) -> &'a str {
        &self.text[span]
    }

    /// Built on first use.
    pub fn lines(&self) -> LineIndex<'_> {
        LineIndex::with_table(self.text, self.lines.get_or_init(|| LineTable::new(self.text)))
    }

    /// The front matter, if there is some and it parses.
    pub fn fields(&self) -> Option<&Value> {
        self.front_matter.as_ref()?.value.as_ref().ok()
    }

    /// The value of a front matter key, in any letter case.
    pub fn field(&self, key: &str) -> Option<&Value> {
        self.fields()?.get_any_case(key)
    }

    #[inline]
    pub fn inline_at(&self, offset: usize) -> Option<&Inline> {
        let after = self.inlines.partition_point(|inline| inline.span.end() <= offset);
        self.inlines.get(after).filter(|inline| inline.span.contains(offset))
    }

    /// Whether `offset` is in code, math or a comment.
    pub fn is_code(&self, offset: usize) -> bool {
        self.inline_at(offset).is_some_and(|inline| inline.kind.is_code())
    }

    /// Every run of plain prose.
    pub fn prose(&self) -> impl Iterator<Item = &Inline> {
        self.inlines.iter().filter(|inline| inline.kind == InlineKind::Text)
    }
}

impl InlineKind {
    /// Whether this is shown as it is or not at all, so that no rule about prose or markup applies.
    pub fn is_code(self) -> bool {
        matches!(self, Self::CodeSpan | Self::Code | Self::Math | Self::Comment)
    }
}

impl Tag {
    /// Whether this opens or closes the element `name`, in any letter case.
    #[inline]
    pub fn is(&self, doc: &Document, name: &str) -> bool {
        doc.source(self.name).eq_ignore_ascii_case(name)
    }

    /// Whether this is a component's, and not HTML in capitals.
    pub fn is_component(&self, doc: &Document) -> bool {
        let name = doc.source(self.name);
        let is_jsx = matches!(doc.dialect.language, Language::Mdx | Language::Component);
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && doc.dialect.language != Language::Html
            && (is_jsx || name.contains(|c: char| c.is_ascii_lowercase()))
    }

    pub fn attribute(&self, doc: &Document, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|each| doc.source(each.name).eq_ignore_ascii_case(name))
    }

    /// The value of an attribute, with its entities decoded.
    pub fn value<'a>(&self, doc: &Document<'a>, name: &str) -> Option<Cow<'a, str>> {
        Some(decode_entities(doc.source(self.attribute(doc, name)?.value?)))
    }
}

/// Whether a run of text goes on through the element `name`, as it does through `a` and not `p`.
pub fn is_phrasing(name: &str) -> bool {
    #[rustfmt::skip]
    const PHRASING: &[&str] = &[
        "a", "abbr", "b", "bdi", "bdo", "big", "br", "cite", "code", "data", "del", "dfn", "em",
        "font", "i", "img", "ins", "kbd", "mark", "q", "s", "samp", "small", "span", "strike",
        "strong", "sub", "sup", "time", "tt", "u", "var", "wbr",
    ];
    name == "Link" || PHRASING.iter().any(|known| known.eq_ignore_ascii_case(name))
}
