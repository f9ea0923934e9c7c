//! Byte offsets as lines and columns. A BOM is no column, and a line's end is no part of it.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{BOM, Span};

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Columns further than this many bytes into a line are counted from a table, which keeps a huge
/// line with many findings linear.
const STRIDE: usize = 1024;

/// Where a text's lines start. Apart from the text, so that a document can keep one.
#[derive(Clone)]
pub struct LineTable {
    starts: Vec<u32>,
    characters_before_stride: OnceLock<Vec<usize>>,
}

pub struct LineIndex<'a> {
    text: &'a str,
    table: Cow<'a, LineTable>,
}

impl LineTable {
    pub fn new(text: &str) -> Self {
        let first = if text.starts_with(BOM) { BOM.len() } else { 0 };
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1);
        let mut starts = Vec::with_capacity(text.len() / 32 + 1);
        starts.extend(std::iter::once(first).chain(later).map(|start| start as u32));
        Self { starts, characters_before_stride: OnceLock::new() }
    }
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, table: Cow::Owned(LineTable::new(text)) }
    }

    pub fn with_table(text: &'a str, table: &'a LineTable) -> Self {
        Self { text, table: Cow::Borrowed(table) }
    }

    /// The number of the line that holds `offset`.
    pub fn line(&self, offset: usize) -> u32 {
        self.table.starts.partition_point(|&start| start as usize <= offset).max(1) as u32
    }

    /// The text of the line with that number; empty past the last.
    pub fn span(&self, line: u32) -> Span {
        let start_of =
            |index: u32| self.table.starts.get(index as usize).map(|&start| start as usize);
        let start = start_of(line.saturating_sub(1)).unwrap_or(self.text.len());
        let whole = &self.text[start..start_of(line.max(1)).unwrap_or(self.text.len())];
        let bare = whole.strip_suffix('\n').map_or(whole, |s| s.strip_suffix('\r').unwrap_or(s));
        Span::new(start, start + bare.len())
    }

    /// The text of the line that holds `offset`.
    pub fn span_at(&self, offset: usize) -> Span {
        self.span(self.line(offset))
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        let span = self.span(line);
        let offset = offset.clamp(span.start(), span.end());
        let before = if offset - span.start() <= STRIDE {
            characters(&self.text.as_bytes()[span.start()..offset])
        } else {
            self.characters_before(offset) - self.characters_before(span.start())
        };
        Position { line, column: before as u32 + 1 }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let table = self.table.characters_before_stride.get_or_init(|| {
            let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += characters(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        table[offset / STRIDE] + characters(&bytes[offset - offset % STRIDE..offset])
    }
}

fn characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// The lines of `text` without white space at their ends. For short lines, quicker than `str::lines`.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    super::split(text, b'\n').map(str::trim_ascii_end)
}

/// The line end that `text` uses, for whatever a fix adds to it.
pub fn line_ending(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// `new` with the line end that `text` uses around `offset`, since a file may mix both kinds.
pub fn with_line_ends<'a>(new: &'a str, text: &str, offset: usize) -> Cow<'a, str> {
    if !new.contains('\n') {
        return Cow::Borrowed(new);
    }
    let later = text.as_bytes().get(offset..).and_then(|rest| memchr::memchr(b'\n', rest));
    let crlf = match later {
        Some(distance) => text.as_bytes()[..offset + distance].ends_with(b"\r"),
        None => line_ending(text) == "\r\n",
    };
    if crlf { new.replace("\r\n", "\n").replace('\n', "\r\n").into() } else { new.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bom_and_a_carriage_return_are_no_columns() {
        let text = "\u{feff}é🍐x\r\ny";
        let lines = LineIndex::new(text);
        assert_eq!(lines.position(0), Position { line: 1, column: 1 });
        assert_eq!(lines.position(text.find('x').unwrap()), Position { line: 1, column: 3 });
        assert_eq!(lines.position(text.find('\n').unwrap()), Position { line: 1, column: 4 });
        assert_eq!(&text[lines.span(2)], "y");
    }

    #[test]
    fn columns_stay_exact_far_into_a_line() {
        let text = format!("é\n{}x", "é".repeat(5000));
        assert_eq!(
            LineIndex::new(&text).position(text.len() - 1),
            Position { line: 2, column: 5001 }
        );
    }
}
