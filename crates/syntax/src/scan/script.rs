//! As much JavaScript as it takes to find where an expression or statement ends, and where the JSX
//! of a component file starts. A parser that fails returns how far it read.

use super::{Island, Scanner, tag};
use crate::InlineKind;
use crate::text::Span;

/// The end of the string or comment at `at`, or else of the byte there.
fn token_end(bytes: &[u8], at: usize) -> usize {
    let before = at.checked_sub(1).map_or(b' ', |before| bytes[before]);
    let past = |closer: &[u8]| {
        memchr::memmem::find(&bytes[at + 2..], closer).map_or(bytes.len(), |it| at + 2 + it)
    };
    match bytes[at..] {
        [b'/', b'/', ..] if !matches!(before, b':' | b'\\') => past(b"\n"),
        [b'/', b'*', ..] if !before.is_ascii_alphanumeric() => (past(b"*/") + 2).min(bytes.len()),
        // After a letter it is an apostrophe in JSX text.
        [b'\'', ..] if before.is_ascii_alphanumeric() => at + 1,
        [b'\\', _, ..] => at + 2,
        [quote @ (b'"' | b'\'' | b'`'), ..] => string_end(bytes, at + 1, quote).unwrap_or(at + 1),
        _ => at + 1,
    }
}

fn string_end(bytes: &[u8], mut at: usize, quote: u8) -> Option<usize> {
    loop {
        match *bytes.get(at)? {
            b'\\' => at += 2,
            b'\n' if quote != b'`' => return None,
            byte if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The end of the braces that open at `at`.
pub(super) fn expression_end(text: &str, mut at: usize) -> Result<usize, usize> {
    let (bytes, mut depth) = (text.as_bytes(), 0);
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Ok(at + 1),
            b'}' => depth -= 1,
            _ => {}
        }
        at = token_end(bytes, at);
    }
    Err(at)
}

/// The end of the statements from `at`: the first blank line outside any brackets.
pub(super) fn statements_end(text: &str, mut at: usize) -> Result<usize, usize> {
    let (bytes, mut depth) = (text.as_bytes(), 0_usize);
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'{' | b'(' | b'[' => depth += 1,
            b'}' | b')' | b']' => depth = depth.saturating_sub(1),
            b'\n' if depth == 0 => {
                let next = text[at + 1..].trim_start_matches([' ', '\t', '\r']);
                if next.starts_with('\n') {
                    break;
                }
            }
            _ => {}
        }
        at = token_end(bytes, at);
    }
    if depth == 0 { Ok(text[..at].trim_ascii_end().len()) } else { Err(at) }
}

impl Scanner<'_> {
    /// The islands of a body that is script from its start: all but the text of its JSX elements.
    pub fn scan_script(mut self) -> Vec<Island> {
        let bytes = self.text.as_bytes();
        let (mut script, mut at) = (self.start, self.start);
        while at < bytes.len() {
            let known = self.islands.len();
            if bytes[at] == b'<' && expects_value(&self.text[script..at]) {
                self.island(InlineKind::Code, script..at);
                if let Some(end) = self.element(at) {
                    (script, at) = (end, end);
                    continue;
                }
                self.islands.truncate(known);
            }
            at = token_end(bytes, at);
        }
        self.island(InlineKind::Code, script..bytes.len());
        self.islands
    }

    /// Takes in the element at `start`, unless it is never closed, as a type parameter is not.
    fn element(&mut self, start: usize) -> Option<usize> {
        let mut islands = Vec::new();
        let end = self.search.attempt(start, |text, mut at| {
            let mut depth = 0_usize;
            loop {
                let island = if text.as_bytes()[at] == b'{' {
                    let span = Span::new(at, expression_end(text, at)?);
                    Island { kind: InlineKind::Template, span, tag: None }
                } else {
                    let tag = tag::parse(text, at, tag::TagSyntax { jsx: true, quoted: false })?;
                    depth += usize::from(!tag.closing && !tag.self_closing);
                    depth = depth.checked_sub(usize::from(tag.closing)).ok_or(tag.span.end())?;
                    Island { kind: InlineKind::Tag, span: tag.span, tag: Some(tag) }
                };
                at = island.span.end();
                islands.push(island);
                if depth == 0 {
                    return Ok(at);
                }
                at += memchr::memchr2(b'<', b'{', &text.as_bytes()[at..]).ok_or(text.len())?;
            }
        })?;
        self.islands.append(&mut islands);
        Some(end)
    }
}

fn expects_value(script: &str) -> bool {
    let script = script.trim_ascii_end();
    script.is_empty()
        || script.ends_with(['(', ',', '=', '?', ':', '&', '|', '>', '{', '['])
        || script.ends_with("return")
        || script.ends_with("default")
}
