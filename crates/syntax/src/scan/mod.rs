//! Finds the *islands* of a body: all that CommonMark cannot read, or would read wrongly. Templates,
//! tags, comments, math, wikilinks and bare URLs are found in one pass, in linear time, and hidden
//! from the Markdown parser in a [`Mask`] of equal length.

mod layout;
mod markup;
mod mask;
mod math;
mod script;
mod search;
mod tag;
mod template;
mod url;

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

pub(super) use mask::Mask;
use search::Search;

use super::{Dialect, InlineKind, Language, Tag, wikilink};
use crate::text::{Span, fold_case};

/// Stands in for what reads as a word.
const LETTER: u8 = b'x';
/// Stands in for what starts and ends with punctuation, which matters to emphasis around it.
const PUNCTUATION: u8 = b',';

pub(super) struct Island {
    pub kind: InlineKind,
    pub span: Span,
    pub tag: Option<Tag>,
}

pub(super) struct Scanner<'a> {
    /// The file, up to the end of the body.
    text: &'a str,
    start: usize,
    dialect: Dialect,
    search: Search<'a>,
    islands: Vec<Island>,
    mask: Mask<'a>,
    /// Markdown's own syntax is in force: this is neither an HTML block nor another language.
    in_markdown: bool,
    in_quote: bool,
    /// Where the text of the current line starts, after any quote and list marks.
    line_start: usize,
    paragraph_end: usize,
    /// Liquid's `raw` holds up to here.
    raw_end: usize,
    defined_labels: Option<FxHashSet<String>>,
}

/// The bytes at which an island can be recognised, and the line end.
static TRIGGERS: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b"\n\\`<{$[]%:@.", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

fn first_trigger(bytes: &[u8]) -> Option<usize> {
    let is_trigger = |byte: &u8| TRIGGERS[*byte as usize];
    // One branch for eight bytes is the quicker way over prose.
    let is_clear = |chunk: &&[u8; 8]| !chunk.iter().fold(false, |any, byte| any | is_trigger(byte));
    let clear = 8 * bytes.as_chunks().0.iter().take_while(is_clear).count();
    Some(clear + bytes[clear..].iter().position(is_trigger)?)
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, body: Span, dialect: Dialect) -> Self {
        let text = &text[..body.end()];
        Self {
            text,
            start: body.start(),
            dialect,
            search: Search::new(text, body.len()),
            islands: Vec::new(),
            mask: Mask::new(text, body.start()),
            in_markdown: false,
            in_quote: false,
            line_start: body.start(),
            paragraph_end: 0,
            raw_end: 0,
            defined_labels: None,
        }
    }

    /// The islands, in order and disjoint, of a body that is prose from its start.
    pub fn scan(mut self) -> (Vec<Island>, Mask<'a>) {
        if self.dialect.is_markdown() {
            if !self.is_plain_commonmark() {
                self.scan_markdown();
            }
        } else {
            let mut at = self.start;
            while at < self.text.len() {
                self.line_start = at + layout::indentation(&self.text[at..]).len();
                at = self.scan_line(at) + 1;
            }
        }
        (self.islands, self.mask)
    }

    /// Whether a few fast searches show that there is nothing to find or to mask.
    fn is_plain_commonmark(&self) -> bool {
        static OPENERS: LazyLock<[Finder; 4]> =
            LazyLock::new(|| ["://", "www.", "[[", "\\("].map(Finder::new));
        let body = &self.text.as_bytes()[self.start..];
        let Dialect { language, lenient, indented_bodies, vault, .. } = self.dialect;
        language == Language::Markdown
            && !(lenient || indented_bodies)
            && memchr::memchr2(b'<', b'{', body).is_none()
            && memchr::memchr2(b'$', b'@', body).is_none()
            && !(vault && body.contains(&b'%'))
            && OPENERS.iter().all(|opener| opener.find(body).is_none())
    }

    /// Scans up to the first line end that lies in no island, and returns where that is.
    fn scan_line(&mut self, mut at: usize) -> usize {
        let bytes = self.text.as_bytes();
        while let Some(skipped) = first_trigger(&bytes[at..]) {
            at += skipped;
            if bytes[at] == b'\n' {
                return at;
            }
            at = self.recognise(at).unwrap_or(at + 1);
        }
        bytes.len()
    }

    /// Takes in whatever the trigger at `at` belongs to, and returns where to go on.
    fn recognise(&mut self, at: usize) -> Option<usize> {
        match self.byte(at) {
            b':' | b'.' | b'@' => self.bare_url(at),
            _ if self.dialect.language == Language::Text => None,
            b'<' => self.template(at).or_else(|| self.markup(at)),
            b'{' => self.template(at).or_else(|| self.braces(at)),
            b'%' if self.dialect.vault => self.vault_comment(at),
            b'[' if self.in_markdown || self.dialect.vault => self.wikilink(at),
            _ if !self.in_markdown => None,
            b'\\' => self.math(at).or(self.byte(at + 1).is_ascii_punctuation().then_some(at + 2)),
            b'$' => self.math(at),
            b'`' => Some(self.skip_code_span(at)),
            b']' if self.dialect.lenient => self.spaced_destination(at),
            _ => None,
        }
    }

    /// The byte at `at`, or a line end outside the text.
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn byte_before(&self, at: usize) -> u8 {
        if at > self.start { self.byte(at - 1) } else { b'\n' }
    }

    fn has_jsx(&self) -> bool {
        matches!(self.dialect.language, Language::Mdx | Language::Component)
    }

    /// Records and masks an island, and returns its end.
    fn island(&mut self, kind: InlineKind, range: Range<usize>) -> usize {
        if !range.is_empty() && self.dialect.is_markdown() {
            let is_word = kind == InlineKind::Template;
            self.mask.fill(range.clone(), if is_word { LETTER } else { PUNCTUATION });
        }
        if !range.is_empty() {
            self.islands.push(Island { kind, span: range.clone().into(), tag: None });
        }
        range.end
    }

    fn skip_code_span(&mut self, at: usize) -> usize {
        /// Each unmatched length costs a search of the paragraph, so their number is bounded.
        const LONGEST_RUN: usize = 16;
        let bytes = self.text.as_bytes();
        let run_at = |at: usize| bytes[at..].iter().take_while(|&&byte| byte == b'`').count();
        let length = run_at(at);
        let limit = if length <= LONGEST_RUN { self.paragraph_end(at) } else { at };
        let mut next = at + length;
        while let Some(skipped) = bytes.get(next..limit).and_then(|rest| memchr::memchr(b'`', rest))
        {
            let run = run_at(next + skipped);
            next += skipped + run;
            if run == length {
                self.mask_pipes(at..next);
                return next;
            }
        }
        at + length
    }

    /// Keeps the pipes of a code span from ending a table's cell, for a renderer that does so.
    fn mask_pipes(&mut self, code: Range<usize>) {
        let source = &self.text[code.clone()];
        if self.dialect.tables.pipes_in_code && !source.contains('\n') {
            for pipe in memchr::memchr_iter(b'|', source.as_bytes()) {
                self.mask.fill(code.start + pipe..code.start + pipe + 1, LETTER);
            }
        }
    }

    /// `%% … %%`. One that starts a line may hold blocks, and unclosed it hides the rest of the note.
    fn vault_comment(&mut self, at: usize) -> Option<usize> {
        if self.byte(at + 1) != b'%' {
            return None;
        }
        let close = self.search.next("%%", at + 2).map(|close| close + 2);
        let end = if at == self.line_start {
            close.unwrap_or(self.text.trim_ascii_end().len())
        } else {
            close.filter(|&end| end <= self.paragraph_end(at))?
        };
        Some(self.island(InlineKind::Comment, at..end))
    }

    fn wikilink(&mut self, at: usize) -> Option<usize> {
        if self.byte(at + 1) != b'[' {
            return None;
        }
        let close = self.search.next("]]", at + 2)?;
        if self.search.occurs("[[", at + 1..close) || self.search.occurs("\n", at..close) {
            return None;
        }
        let (inner, after) = (&self.text[at + 2..close], &self.text[close + 2..]);
        // Outside a vault, `[[1]]` is as often a link in brackets or a bracketed link text.
        let is_markdown = !self.dialect.vault
            && (inner.contains(['[', ']', '`'])
                || after.starts_with(['(', '['])
                || self.is_defined(inner));
        if is_markdown || !wikilink::is_link(inner, after) {
            return None;
        }
        let is_embed = self.byte_before(at) == b'!'
            && self.byte_before(at - 1) != b'\\'
            && self.islands.last().is_none_or(|last| last.span.end() < at);
        Some(self.island(InlineKind::Wikilink, at - usize::from(is_embed)..close + 2))
    }

    fn is_defined(&mut self, label: &str) -> bool {
        let body = &self.text[self.start..];
        let labels = self.defined_labels.get_or_insert_with(|| {
            let definitions = body
                .lines()
                .filter_map(|line| line.trim_start().strip_prefix('[')?.split_once("]:"));
            definitions.map(|(label, _)| fold_case(label).to_string()).collect()
        });
        !labels.is_empty() && labels.contains(&*fold_case(label))
    }

    /// Masks the spaces of `](my file.md)`, which lenient renderers take for a destination.
    fn spaced_destination(&mut self, at: usize) -> Option<usize> {
        if self.byte(at + 1) != b'(' {
            return None;
        }
        let close = self.search.next(")", at)?;
        if self.search.occurs("\n", at..close) || self.search.occurs("](", at + 1..close) {
            return None;
        }
        let mut destination = self.text[at + 2..close].trim_ascii();
        if let Some(title) = [" \"", " '"].iter().find(|quote| destination.ends_with(&quote[1..])) {
            destination = destination.rsplit_once(title).map_or(destination, |it| it.0.trim_end());
        }
        if !destination.starts_with('<') {
            let start = Span::of(destination, self.text).start();
            for space in memchr::memchr_iter(b' ', destination.as_bytes()) {
                self.mask.fill(start + space..start + space + 1, LETTER);
            }
        }
        Some(at + 2)
    }
}
