//! What starts with `<`: comments, declarations, tags, and the elements whose content is code.

use super::{Island, PUNCTUATION, Scanner, tag};
use crate::{InlineKind, Language, Tag, is_phrasing};

/// An element whose content is code.
struct Verbatim {
    opener: &'static str,
    closers: [&'static str; 2],
    /// It may hold blank lines.
    is_block: bool,
}

const VERBATIM: &[Verbatim] = &[
    Verbatim { opener: "<pre", closers: ["</pre", "</PRE"], is_block: true },
    Verbatim { opener: "<script", closers: ["</script", "</SCRIPT"], is_block: true },
    Verbatim { opener: "<style", closers: ["</style", "</STYLE"], is_block: true },
    Verbatim { opener: "<textarea", closers: ["</textarea", "</TEXTAREA"], is_block: true },
    Verbatim { opener: "<code", closers: ["</code", "</CODE"], is_block: false },
    Verbatim { opener: "<kbd", closers: ["</kbd", "</KBD"], is_block: false },
    Verbatim { opener: "<samp", closers: ["</samp", "</SAMP"], is_block: false },
    Verbatim { opener: "<tt", closers: ["</tt", "</TT"], is_block: false },
];

/// The commoner tags that start an HTML block in CommonMark whatever follows them on the line.
const BLOCK_TAGS: &[&str] = &[
    "article",
    "aside",
    "blockquote",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "figcaption",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "iframe",
    "li",
    "nav",
    "ol",
    "p",
    "section",
    "summary",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
    "ul",
];

/// How far back the start of an element is looked for, so that many end tags stay linear.
const MOST_ISLANDS_BACK: usize = 64;

/// What JSX and XML allow in the name of a tag, and CommonMark does not.
const NOT_IN_NAMES: [char; 3] = ['.', ':', '_'];

impl Scanner<'_> {
    pub(super) fn markup(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let (kind, opener, closer) = match rest.as_bytes() {
            [_, b'!', b'-', b'-', ..] => (InlineKind::Comment, "<!", "-->"),
            [_, b'!', b'[', b'C', ..] => (InlineKind::Tag, "<![", "]]>"),
            [_, b'!', first, ..] if first.is_ascii_alphabetic() => (InlineKind::Tag, "<!", ">"),
            [_, b'?', ..] => (InlineKind::Tag, "<?", "?>"),
            _ => return self.tag(at),
        };
        let end = self.search.next(closer, at + opener.len())? + closer.len();
        let is_block = !self.in_markdown || at == self.line_start;
        let is_comment = kind == InlineKind::Comment;
        let fits = (is_block || end <= self.paragraph_end(at))
            && (is_comment || !self.search.occurs(opener, at + 1..end));
        fits.then(|| self.island(kind, at..end))
    }

    fn tag(&mut self, at: usize) -> Option<usize> {
        let before = &self.text[self.start..at];
        if self.in_markdown && (before.ends_with("](") || before.ends_with("]: ")) {
            return None;
        }
        let is_commonmark = self.in_markdown && !self.has_jsx();
        let limit = if is_commonmark { self.paragraph_end(at) } else { self.text.len() };
        let context = tag::TagSyntax { jsx: self.has_jsx(), quoted: self.in_quote };
        let tag = self.search.attempt(at, |text, at| tag::parse(&text[..limit], at, context))?;
        let (span, name) = (tag.span, &self.text[tag.name]);
        if is_commonmark && name.contains(NOT_IN_NAMES) {
            return None;
        }
        if self.dialect.language == Language::Mdx || self.is_span(name) {
            self.mask.fill(span.range(), PUNCTUATION);
        } else if self.dialect.is_markdown() && self.text[span][1..].contains(['{', '<']) {
            // Quotes within a template would keep CommonMark from seeing a tag.
            self.mask.fill(tag.name.end()..span.end() - 1, b' ');
        }
        let opens = !tag.closing && !tag.self_closing;
        self.islands.push(Island { kind: InlineKind::Tag, span, tag: Some(tag) });
        let code_end = if opens { self.code_end(name, span.end()) } else { None };
        Some(code_end.map_or(span.end(), |end| self.island(InlineKind::Code, span.end()..end)))
    }

    /// Where the content of the element `name` ends, if it is code and is closed.
    fn code_end(&mut self, name: &str, from: usize) -> Option<usize> {
        let (element, closer) = VERBATIM.iter().find_map(|element| {
            Some((element, *element.closers.iter().find(|closer| &closer[2..] == name)?))
        })?;
        let close = self.search.next(closer, from)?;
        let is_astray = self.in_markdown
            && (self.search.occurs(element.opener, from..close)
                || (!element.is_block && !self.has_jsx() && close > self.paragraph_end(from - 1)));
        (!is_astray).then_some(close)
    }

    /// Whether the line with this `content` starts raw HTML, which lasts until a blank line.
    pub(super) fn opens_html_block(&mut self, content: &str, in_paragraph: bool) -> bool {
        if !content.starts_with('<') {
            return false;
        }
        let tag = self
            .search
            .attempt(self.line_start, |text, at| tag::parse(text, at, tag::TagSyntax::default()));
        tag.is_some_and(|tag| {
            let name = &self.text[tag.name];
            let is_verbatim = VERBATIM.iter().any(|it| it.is_block && &it.opener[1..] == name);
            let is_alone = !in_paragraph && tag.span.len() >= content.len() && !is_verbatim;
            let is_block = BLOCK_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
            (is_block || (is_alone && !self.is_span(name)))
                && !name.contains(NOT_IN_NAMES)
                && !self.borders_markdown(&tag)
        })
    }

    /// Whether the renderer reads Markdown on after such a tag, even one alone on its line.
    fn is_span(&self, name: &str) -> bool {
        self.dialect.lenient && self.in_markdown && is_phrasing(name)
    }

    /// Whether this is `<div markdown="1">` or the like, for a renderer that honours it; or the end
    /// tag of one, after which such a renderer reads Markdown at once.
    pub(super) fn borders_markdown(&self, tag: &Tag) -> bool {
        if !self.dialect.lenient {
            return false;
        }
        let holds = |tag: &Tag| tag.attributes.iter().any(|it| &self.text[it.name] == "markdown");
        if !tag.closing {
            return holds(tag);
        }
        let earlier =
            self.islands.iter().rev().take(MOST_ISLANDS_BACK).filter_map(|it| it.tag.as_ref());
        let mut alike =
            earlier.filter(|it| it.span < tag.span && self.text[it.name] == self.text[tag.name]);
        alike.next().is_some_and(holds)
    }
}
