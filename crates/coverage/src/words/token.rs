//! Words, numbers and marks, each with what it means.

use std::ops::Range;

use canonry_syntax::prose::{Joiners, Splitter, Word, WordKind};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{ContentType, Milestone, Role, Usage};

pub const SPLITTER: Splitter = Splitter::tokens(Joiners::Compound);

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

    /// Whether it can follow a noun and leave it the head: `1 level only`, `1 boss implemented`.
    pub fn may_trail(&self) -> bool {
        let is_participle =
            ["able", "ed", "ado", "ada", "ido", "ida"].iter().any(|it| self.text.ends_with(it));
        is_participle && self.text.len() > 5
            || self.is_any(&[Role::Slight, Role::Plan])
            || self.meaning.milestone.is_some()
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
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 5 + 1);
    for Word { text: written, mut range, kind } in SPLITTER.split(text) {
        let Some(first) = written.chars().next() else { continue };
        if is_combining_mark(first) {
            continue;
        }
        let (shape, text) = match kind {
            WordKind::Unspaced => (TokenKind::Unspaced, fold(written)),
            WordKind::Punctuation => {
                // What follows an emoji's variation selector is not glued to it, as a sign would be.
                range.end = range.start + first.len_utf8();
                (TokenKind::Mark, fold(written))
            }
            WordKind::Run if written.chars().all(|c| c.is_numeric() || c == ',') => {
                (TokenKind::Digits, fold(written).replace(',', ""))
            }
            WordKind::Run => match fold(written) {
                joined if joined.contains('-') => (TokenKind::Word, joined.replace('-', " ")),
                single => (TokenKind::Word, single),
            },
        };
        let glued = tokens.last().is_some_and(|last| last.range.end == range.start);
        let (capital, meaning) = (first.is_uppercase(), Meaning::default());
        tokens.push(Token { text, range, shape, glued, capital, quoted: false, meaning });
    }
    tokens
}

fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}
