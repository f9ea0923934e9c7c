//! Source code as names, numbers, strings and marks. One lexer serves every language, since all
//! that is read of them is what they have in common. Any text gives some tokens.

use canonry_syntax::text::{BOM, RelPath};
use regex::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// Its text is without the quotes.
    String,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    /// A slice of the source.
    pub text: &'t str,
    pub opens_line: bool,
    /// It opens its line, and is not indented.
    pub at_margin: bool,
}

impl Token<'_> {
    pub fn is(&self, marks: &[&str]) -> bool {
        self.kind == Kind::Mark && marks.contains(&self.text)
    }

    pub fn is_word(&self, words: &[&str]) -> bool {
        self.kind == Kind::Name && words.contains(&self.text)
    }

    pub fn opens(&self) -> bool {
        self.is(&["{", "[", "("])
    }

    pub fn closes(&self) -> bool {
        self.is(&["}", "]", ")"])
    }
}

/// Without comments.
pub fn tokens<'t>(path: &RelPath, source: &'t str) -> Vec<Token<'t>> {
    let (line_comment, block_comment) = if path.has_extension(&["gd", "py"]) {
        ("#", ["\"\"\"", "\"\"\""])
    } else if path.has_extension(&["lua", "luau"]) {
        ("--", ["--[[", "]]"])
    } else {
        ("//", ["/*", "*/"])
    };
    let mut tokens = Vec::new();
    let mut rest = source.trim_start_matches(BOM);
    let mut opens_line = true;
    loop {
        let (space, text) = rest.split_at(rest.len() - rest.trim_start().len());
        let at_margin = space.ends_with('\n') || space.is_empty() && tokens.is_empty();
        opens_line |= space.contains('\n');
        if let Some(inside) = text.strip_prefix(block_comment[0]) {
            rest = inside.split_once(block_comment[1]).map_or("", |(_, after)| after);
        } else if text.starts_with(line_comment) {
            rest = &text[text.find('\n').unwrap_or(text.len())..];
        } else if let Some((kind, inner, after)) = first_token(text) {
            tokens.push(Token { kind, text: inner, opens_line, at_margin });
            (rest, opens_line) = (after, false);
        } else {
            return tokens;
        }
    }
}

/// The token that `text` starts with, and what follows it.
fn first_token(text: &str) -> Option<(Kind, &str, &str)> {
    let first = text.chars().next()?;
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let is_fraction = first == '.' && text[1..].starts_with(|c: char| c.is_ascii_digit());
    let (kind, length) = if matches!(first, '"' | '\'' | '`') {
        let (inner, after) = string(&text[1..], first);
        return Some((Kind::String, inner, after));
    } else if first.is_ascii_digit() || is_fraction {
        (Kind::Number, regex!(r"(?-u)^\.?(?:[0-9][eE][-+]|[\w.])+").find(text)?.end())
    } else if is_in_name(first) {
        (Kind::Name, text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
    } else if let [b'=', b'>', ..]
    | [b':' | b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%', b'=', ..] =
        text.as_bytes()
    {
        (Kind::Mark, 2)
    } else {
        (Kind::Mark, first.len_utf8())
    };
    Some((kind, &text[..length], &text[length..]))
}

/// `text` follows the opening quote. A quote that is not closed, as in a regular expression, spoils
/// only its own line.
fn string(text: &str, quote: char) -> (&str, &str) {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\n' if quote != '`' => return text.split_at(at),
            _ if c == quote => return (&text[..at], &text[at + 1..]),
            _ => {}
        }
    }
    (text, "")
}
