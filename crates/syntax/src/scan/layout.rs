//! Follows Markdown's lines just closely enough to keep the scan out of code, and masks the
//! indentation that MDX and `!!!` blocks allow but CommonMark would take for code.

use super::{Scanner, script};
use crate::text::Span;
use crate::{InlineKind, Language};

/// The indentation that makes code, and the body of a `!!!` block.
const STEP: usize = 4;

/// The column at which the content of a list item or a `!!!` block starts.
#[derive(Clone, Copy, Default)]
struct Margin {
    written: usize,
    masked: usize,
}

#[derive(Clone, Copy)]
struct Fence {
    marker: u8,
    length: usize,
    quoted: bool,
    /// The columns of indentation taken from each of its lines.
    shift: usize,
}

#[derive(Default)]
struct BlockState {
    margins: Vec<Margin>,
    fence: Option<Fence>,
    in_paragraph: bool,
    in_html: bool,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    end: usize,
    indent: &'a str,
    column: usize,
    /// After the indentation.
    rest: &'a str,
}

impl BlockState {
    fn margin(&self) -> Margin {
        self.margins.last().copied().unwrap_or_default()
    }

    /// Closes the margins to the right of `column`. To a lenient renderer, a line that falls short of
    /// its item's margin is still no code.
    fn leave(&mut self, column: usize, lenient: bool) {
        let kept = self.margins.partition_point(|margin| margin.written <= column);
        let has_left = kept < self.margins.len();
        self.margins.truncate(kept);
        let margin = self.margin();
        if lenient && has_left && column >= margin.written + STEP {
            self.margins.push(Margin { written: column, ..margin });
        }
    }

    /// Passes over the quote and list marks of `rest`, opening a margin for each list item.
    fn enter<'t>(&mut self, mut rest: &'t str, mut margin: Margin) -> (&'t str, bool) {
        let mut quoted = false;
        loop {
            if let Some(inside) = rest.strip_prefix('>') {
                (rest, quoted) = (inside.trim_ascii_start(), true);
            } else if let Some((length, width)) = item_marker(rest) {
                margin = Margin { written: margin.written + width, masked: margin.masked + width };
                self.margins.extend((!quoted).then_some(margin));
                rest = rest[length..].trim_ascii_start();
            } else {
                return (rest, quoted);
            }
        }
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn scan_markdown(&mut self) {
        let mut layout = BlockState::default();
        let mut at = self.start;
        while at < self.text.len() {
            let line = self.line(at);
            let end = if self.stays_in_fence(line, &mut layout) {
                line.end
            } else if line.rest.is_empty() {
                (layout.in_paragraph, layout.in_html) = (false, false);
                line.end
            } else if self.dialect.caret_ends_blocks && line.column == 0 && line.rest == "^" {
                // An empty heading closes all that is open, and shows nothing.
                self.mask.fill(line.start..line.start + 1, b'#');
                layout = BlockState::default();
                line.end
            } else {
                self.scan_block_line(line, &mut layout)
            };
            at = end + 1;
        }
    }

    fn line(&self, start: usize) -> Line<'a> {
        let ahead = &self.text[start..];
        let whole = &ahead[..memchr::memchr(b'\n', ahead.as_bytes()).unwrap_or(ahead.len())];
        let indent = indentation(whole);
        let rest = whole[indent.len()..].trim_ascii_end();
        Line { start, end: start + whole.len(), indent, column: columns(indent), rest }
    }

    fn is_mdx(&self) -> bool {
        self.dialect.language == Language::Mdx
    }

    /// Whether the line belongs to an open fence, which it may close.
    fn stays_in_fence(&mut self, line: Line, layout: &mut BlockState) -> bool {
        let Some(fence) = layout.fence else { return false };
        let margin = layout.margin();
        let leaves_item =
            !line.rest.is_empty() && line.column < margin.written && margin.masked > 0;
        if leaves_item || (fence.quoted && !line.rest.starts_with('>')) {
            layout.fence = None;
            return false;
        }
        let rest = if fence.quoted { unquoted(line.rest) } else { line.rest };
        let marks = if self.dialect.expands_templates { without_endraw(rest) } else { rest };
        let closes = marks.len() >= fence.length
            && marks.bytes().all(|byte| byte == fence.marker)
            && (self.is_mdx() || line.column < margin.masked + fence.shift + STEP);
        let loose = closes && self.is_mdx();
        self.outdent(
            line,
            if loose { line.column.saturating_sub(margin.masked) } else { fence.shift },
        );
        if closes {
            layout.fence = None;
            if marks.len() < rest.len() {
                // A longer run of marks closes the fence just as well.
                self.mask.fill(Span::of(rest, self.text).range(), fence.marker);
            }
        }
        true
    }

    /// Scans a line that is neither blank nor in a fence, and returns the line end that it reached.
    fn scan_block_line(&mut self, line: Line<'a>, layout: &mut BlockState) -> usize {
        let is_lazy =
            layout.in_paragraph && !starts_block(line.rest) && !line.rest.starts_with('<');
        if !is_lazy {
            layout.leave(line.column, self.dialect.lenient);
        }
        let margin = layout.margin();
        let surplus = line.column.saturating_sub(margin.written);
        let is_loose = self.is_mdx() || (layout.in_paragraph && self.is_loose_fence(line));
        let shift = margin.written - margin.masked + if is_loose { surplus } else { 0 };
        let here = Margin { written: line.column, masked: self.outdent(line, shift) };
        let is_indented = surplus >= STEP && !is_loose;
        if is_indented && !layout.in_paragraph {
            return line.end;
        }
        self.line_start = line.start + line.indent.len();
        if is_indented || layout.in_html {
            self.in_markdown = !layout.in_html;
            return self.scan_line(self.line_start);
        }

        // A footnote's margin does not depend on how far its label is indented.
        let from = if line.rest.starts_with("[^") && !self.is_mdx() { margin } else { here };
        let (content, quoted) = layout.enter(line.rest, from);
        self.line_start += line.rest.len() - content.len();
        self.in_quote = quoted;
        let continues = std::mem::replace(&mut layout.in_paragraph, false);
        if let Some((marker, length)) = opening_fence(content) {
            layout.fence = Some(Fence { marker, length, quoted, shift });
            return line.end;
        }
        self.in_markdown = true;
        if self.dialect.indented_bodies && (content.starts_with(":   ") || self.admonition(content))
        {
            layout.margins.push(Margin { written: here.written + STEP, ..here });
            layout.in_paragraph = content.starts_with(':');
            return self.scan_line(self.resume());
        }
        let first_island = self.islands.len();
        if self.is_mdx() && !continues && line.start == self.line_start {
            self.module_statement(content);
        }
        layout.in_html = !self.is_mdx() && !quoted && self.opens_html_block(content, continues);
        self.in_markdown = !layout.in_html;
        let end = self.scan_line(self.resume());
        let is_markup = !layout.in_html && self.set_apart(first_island, end);
        layout.in_paragraph = !is_markup && !content.is_empty() && !is_heading(content);
        end
    }

    /// Whether the line opens a fence however far it is indented: for a lenient renderer, or as the
    /// body of a template tag.
    fn is_loose_fence(&self, line: Line) -> bool {
        opening_fence(line.rest).is_some()
            && (self.dialect.lenient || self.text[..line.start].trim_ascii_end().ends_with('}'))
    }

    /// The start of the line's text, or the end of an island already found there.
    fn resume(&self) -> usize {
        self.islands.last().map_or(0, |last| last.span.end()).max(self.line_start)
    }

    /// Takes up to `shift` columns from a line's indentation by moving them before the preceding
    /// line end. Returns the columns that are left.
    fn outdent(&mut self, line: Line, shift: usize) -> usize {
        let mut column = 0;
        let fits = |byte: &u8| {
            column = next_column(column, *byte);
            column <= shift
        };
        let taken = line.indent.bytes().take_while(fits).count();
        if taken == 0 {
            return line.column;
        }
        let before = &self.text[self.start..line.start];
        let bare =
            before.strip_suffix('\n').map_or(before, |it| it.strip_suffix('\r').unwrap_or(it));
        // The backslash of a hard break would be literal with spaces after it.
        let backslash = (bare.len() - bare.trim_end_matches('\\').len()) % 2;
        let line_end = line.start + taken - 1;
        self.mask.fill(self.start + bare.len() - backslash..line_end, b' ');
        self.mask.fill(line_end..line_end + 1, b'\n');
        columns(&line.indent[taken..])
    }

    /// Takes in the head of `!!! note "Title"`, `??? tip` or `=== "Tab"`. It is masked as a heading,
    /// the one block that holds text and ends with its line.
    fn admonition(&mut self, content: &str) -> bool {
        let marks = ["!!!", "???", "==="].iter().find_map(|mark| content.strip_prefix(mark));
        let Some(rest) = marks.map(|rest| rest.trim_start_matches(['+', '!'])) else {
            return false;
        };
        if !rest.trim_start().starts_with(|first: char| first == '"' || first.is_alphabetic()) {
            return false;
        }
        let head = content.split('"').next().unwrap_or(content).trim_end();
        let at = self.line_start;
        self.island(InlineKind::Template, at..at + head.len());
        self.mask.fill(at..at + 1, b'#');
        self.mask.fill(at + 1..at + 2, b' ');
        true
    }

    fn module_statement(&mut self, content: &str) {
        if ["import ", "import{", "export "].iter().any(|keyword| content.starts_with(keyword))
            && let Some(end) = self.search.attempt(self.line_start, script::statements_end)
        {
            self.island(InlineKind::Template, self.line_start..end);
        }
    }

    /// Masks a line that holds only comments, declarations or JSX as a thematic break, which is a block
    /// of its own and lets Markdown follow directly.
    fn set_apart(&mut self, first_island: usize, line_end: usize) -> bool {
        let mut end = self.line_start;
        for island in &self.islands[first_island..] {
            let is_markup = match island.kind {
                InlineKind::Comment => true,
                InlineKind::Template | InlineKind::Code => self.is_mdx(),
                InlineKind::Tag => {
                    self.is_mdx()
                        || island.tag.as_ref().is_none_or(|tag| self.borders_markdown(tag))
                }
                _ => false,
            };
            if !is_markup || !self.text[end..island.span.start()].trim_ascii().is_empty() {
                return false;
            }
            end = island.span.end();
        }
        let is_apart =
            end >= self.line_start + 3 && self.text[end..line_end].trim_ascii().is_empty();
        if is_apart {
            self.mask.fill(self.line_start..end, b'_');
        }
        is_apart
    }

    /// Whether the text of the current line starts with `first`.
    pub(super) fn line_is(&self, first: u8) -> bool {
        self.byte(self.line_start) == first
    }

    /// The line end beyond which no inline construct that starts at `at` can reach.
    pub(super) fn paragraph_end(&mut self, at: usize) -> usize {
        if at >= self.paragraph_end {
            let mut end = self.search.next("\n", at).unwrap_or(self.text.len());
            while end < self.text.len() && !self.line_is(b'#') {
                let line = self.line(end + 1);
                if starts_block(unquoted(line.rest)) {
                    break;
                }
                end = line.end;
            }
            self.paragraph_end = end;
        }
        self.paragraph_end
    }
}

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

fn next_column(column: usize, byte: u8) -> usize {
    if byte == b'\t' { column + STEP - column % STEP } else { column + 1 }
}

fn columns(indent: &str) -> usize {
    indent.bytes().fold(0, next_column)
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t'])
}

/// A line less the `{% endraw %}` at either end, which is gone before Markdown is read.
fn without_endraw(line: &str) -> &str {
    const SPELLINGS: [&str; 2] = ["{% endraw %}", "{%endraw%}"];
    let beside = |tag: &&str| line.strip_prefix(tag).or_else(|| line.strip_suffix(tag));
    SPELLINGS.iter().find_map(beside).map_or(line, str::trim_ascii_end)
}

fn is_heading(content: &str) -> bool {
    content.starts_with('#') && content.trim_start_matches('#').starts_with([' ', '\t'])
}

fn starts_block(content: &str) -> bool {
    content.is_empty()
        || ["|", "!!!", "???", "=== "].iter().any(|mark| content.starts_with(mark))
        || is_heading(content)
        || item_marker(content).is_some()
        || opening_fence(content).is_some()
}

fn opening_fence(content: &str) -> Option<(u8, usize)> {
    let marker = content.bytes().next().filter(|first| matches!(first, b'`' | b'~'))?;
    let length = content.bytes().take_while(|&byte| byte == marker).count();
    (length >= 3 && (marker == b'~' || !content[length..].contains('`')))
        .then_some((marker, length))
}

/// The length of a list marker or footnote label, and how far it moves the margin.
fn item_marker(content: &str) -> Option<(usize, usize)> {
    let digits = content.bytes().take(9).take_while(u8::is_ascii_digit).count();
    let length = match content.as_bytes().get(digits)? {
        b'-' | b'+' | b'*' if digits == 0 => 1,
        b'.' | b')' if digits > 0 => digits + 1,
        b'[' if content.starts_with("[^") => {
            let close = content.find(']').filter(|&close| content[close..].starts_with("]:"))?;
            return Some((close + 2, STEP));
        }
        _ => return None,
    };
    let gap = indentation(&content[length..]);
    let width = gap.bytes().fold(length, next_column);
    let is_plain = (1..=STEP).contains(&(width - length));
    (!gap.is_empty() || content.len() == length)
        .then_some((length, if is_plain { width } else { length + 1 }))
}
