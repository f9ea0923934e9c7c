//! The way in: splits off the BOM and front matter, and hands the body to its language's parser.

use std::sync::OnceLock;

use super::{Dialect, Document, FrontMatter, Language, front_matter, html, markdown};
use crate::text::{BOM, RelPath, Span};

impl<'a> Document<'a> {
    pub fn parse(path: &'a RelPath, text: &'a str, dialect: Dialect) -> Self {
        if is_wide(text) {
            return Self {
                is_wide: true,
                ..Self::empty(path, text, Span::at(text.len()), dialect)
            };
        }
        if has_only_carriage_returns(text) {
            let cause = "the lines end in CR alone; save the file with LF or CRLF line ends";
            return Self::refused(path, text, dialect, cause.to_owned());
        }
        let whole = Span::new(if text.starts_with(BOM) { BOM.len() } else { 0 }, text.len());
        let (front_matter, start) = match dialect.language {
            Language::Text => (None, whole.start()),
            Language::Component => (None, front_matter::script_end(text, whole.start())),
            _ => front_matter::split(text, whole.start(), dialect),
        };
        let body = Span::new(start, whole.end());
        match front_matter {
            Some(FrontMatter { value: Err(error), .. }) if error.past_limit => {
                Self::refused(path, text, dialect, error.message)
            }
            _ => match Self::parse_part(path, text, body, dialect) {
                refused if refused.refusal.is_some() => refused,
                doc => Self { front_matter, ..doc },
            },
        }
    }

    /// Parses `body` of `text` as a document of its own, such as the content of a fence that holds
    /// Markdown. Spans stay those of the file.
    pub fn parse_part(path: &'a RelPath, text: &'a str, body: Span, dialect: Dialect) -> Self {
        let mut doc = Self::empty(path, text, body, dialect);
        if !dialect.is_markdown() {
            html::parse(&mut doc);
        } else if let Err(limit) = markdown::parse(&mut doc) {
            return Self::refused(path, text, dialect, limit);
        }
        doc
    }

    fn refused(path: &'a RelPath, text: &'a str, dialect: Dialect, limit: String) -> Self {
        Self { refusal: Some(limit), ..Self::empty(path, text, Span::at(text.len()), dialect) }
    }

    fn empty(path: &'a RelPath, text: &'a str, body: Span, dialect: Dialect) -> Self {
        Self {
            path,
            text,
            dialect,
            bad_byte: None,
            is_wide: false,
            refusal: None,
            front_matter: None,
            body,
            inlines: Vec::new(),
            links: Vec::new(),
            tags: Vec::new(),
            blocks: Vec::new(),
            lines: OnceLock::new(),
            shown: OnceLock::new(),
        }
    }
}

/// Whether the file is UTF-16 or binary: many of its first bytes are NUL, or some are after two
/// that were not UTF-8, as a UTF-16 byte order mark is not.
fn is_wide(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(1024)];
    let nuls = memchr::memchr_iter(0, head).count();
    nuls > 0 && (nuls * 8 > head.len() || head.starts_with(b"\x1a\x1a"))
}

/// Such a file would be read as one line, with no front matter and no headings.
fn has_only_carriage_returns(text: &str) -> bool {
    !text.contains('\n') && text.trim_end().contains('\r')
}
