//! Cutting text into words, numbers and marks, in spaced and unspaced scripts alike.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{ContentType, Milestone, Role, Usage};

#[derive(Clone, Debug)]
pub struct Token {
    /// Lower case, without accents. The parts of a phrase or a hyphenated word are spaced.
    pub text: String,
    pub range: Range<usize>,
    pub shape: TokenKind,
    /// No space comes before it.
    pub glued: bool,
    pub capital: bool,
    /// Between quotation marks.
    pub quoted: bool,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// Of a script that is written without spaces.
    Unspaced,
    Digits,
    Mark,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    roles: u128,
    pub noun: Option<Noun>,
    pub number: Option<u32>,
    pub milestone: Option<Milestone>,
}

#[derive(Clone, Copy, Debug)]
pub struct Noun {
    pub content: ContentType,
    pub usage: Usage,
    pub plural: bool,
}

impl Meaning {
    pub fn add(&mut self, role: Role) {
        self.roles |= 1 << role as u8;
    }

    pub fn has_roles(&self) -> bool {
        self.roles != 0
    }
}

impl Token {
    pub fn is(&self, role: Role) -> bool {
        self.meaning.roles & (1 << role as u8) != 0
    }

    pub fn is_any(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.is(role))
    }

    /// Whether this is one of the characters of `marks`. Full-width marks equal their plain forms.
    pub fn is_mark(&self, marks: &str) -> bool {
        self.shape == TokenKind::Mark
            && self.text.chars().count() == 1
            && marks.contains(&self.text)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.shape, TokenKind::Word | TokenKind::Unspaced)
    }

    /// A word that can be a part of a noun phrase.
    pub fn is_content_word(&self) -> bool {
        self.is_word() && !self.is_any(&[Role::Function, Role::And, Role::Of])
    }

    /// The type that this word names in a folder's or a file's name.
    pub fn content(&self) -> Option<ContentType> {
        self.meaning.noun.map(|noun| noun.content)
    }

    /// The noun that this word is in a sentence.
    pub fn noun(&self) -> Option<Noun> {
        self.meaning.noun.filter(|noun| !matches!(noun.usage, Usage::Topic | Usage::Path))
    }
}

pub fn has(tokens: &[Token], role: Role) -> bool {
    tokens.iter().any(|token| token.is(role))
}

/// The tokens of `text`, as yet without meaning.
pub fn cut(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let length = if is_letter(first) { word_length(&text[start..]) } else { first.len_utf8() };
        let range = start..start + length;
        start = range.end;
        if first.is_whitespace() || is_combining_mark(first) {
            continue;
        }
        let written = &text[range.clone()];
        let (shape, text) = if is_unspaced(first) {
            (TokenKind::Unspaced, fold(written))
        } else if !is_letter(first) {
            (TokenKind::Mark, fold(written))
        } else if written.chars().all(|c| c.is_numeric() || c == ',') {
            (TokenKind::Digits, fold(written).replace(',', ""))
        } else {
            (TokenKind::Word, fold(written).replace('-', " "))
        };
        let glued = tokens.last().is_some_and(|last| last.range.end == range.start);
        let (capital, meaning) = (first.is_uppercase(), Meaning::default());
        tokens.push(Token { text, range, shape, glued, capital, quoted: false, meaning });
    }
    tokens
}

/// `tier-1`, `v1.0`, `MAX_HP` and `1,000` are one word each; `5-8` is not.
fn word_length(text: &str) -> usize {
    let mut only_digits = true;
    for (at, c) in text.char_indices() {
        if is_letter(c) || is_combining_mark(c) {
            only_digits &= c.is_numeric();
            continue;
        }
        let rest = &text[at + c.len_utf8()..];
        let next = rest.chars().next().filter(|&next| is_letter(next));
        let joins = next.is_some_and(|next| match c {
            '_' | '.' | '\'' | '’' => true,
            '-' => !(only_digits && next.is_numeric()),
            ',' => only_digits && rest.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3,
            _ => false,
        });
        if !joins {
            return at;
        }
    }
    text.len()
}

/// An identifier with a space at each separator, change of case and run of digits.
pub fn spaced(name: &str) -> String {
    let chars: Vec<char> = name.nfc().filter(|c| !matches!(c, '\'' | '’')).collect();
    let mut spaced = String::with_capacity(name.len() + 4);
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        // `NPCData` parts before its `D`, and `NPCs` nowhere.
        let lower_after = chars[at + 1..].iter().take(2).take_while(|c| c.is_lowercase()).count();
        let ends_acronym = lower_after == 2 || lower_after == 1 && chars[at + 1] != 's';
        if c.is_uppercase() && (before.is_lowercase() || ends_acronym)
            || c.is_numeric() != before.is_numeric()
        {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced
}

fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Kana and Han.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}')
}
