//! Splitting text into words.
//!
//! A *word* is a run of letters and digits. A combining mark belongs to the character before it,
//! so it makes no difference how an accent is encoded. *Punctuation* is any other character but
//! white space. A [`Splitter`] says which punctuation stays inside a word, whether the rest is
//! wanted, and what to do in scripts that have no spaces.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::is_unspaced;
use crate::text::fold_case;

#[derive(Clone, Copy, Debug)]
pub struct Splitter {
    pub joiners: Joiners,
    /// Each letter of an unspaced script is a word, since nothing shows where its words end.
    pub splits_unspaced: bool,
    /// Each punctuation character is given too, as a [`WordKind::Punctuation`].
    pub keeps_punctuation: bool,
}

/// The punctuation that does not end a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joiners {
    None,
    /// `-` and `_` count as letters, wherever they stand.
    Identifier,
    /// `tier-1`, `v1.0`, `MAX_HP`, `it's` and `1,000` are one word each; `5-8` is not.
    Compound,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
    pub kind: WordKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// A run of letters and digits.
    Run,
    /// One letter of an unspaced script.
    Unspaced,
    Punctuation,
}

impl Splitter {
    /// Runs of letters and digits, and nothing else.
    pub const WORDS: Self =
        Self { joiners: Joiners::None, splits_unspaced: false, keeps_punctuation: false };

    /// All of a text but its white space, in the smallest parts that could mean something.
    pub const fn tokens(joiners: Joiners) -> Self {
        Self { joiners, splits_unspaced: true, keeps_punctuation: true }
    }

    pub fn split(self, text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
        let mut offset = 0;
        std::iter::from_fn(move || {
            loop {
                let word = self.first_word(text, offset)?;
                offset = word.range.end;
                if self.keeps_punctuation || word.kind != WordKind::Punctuation {
                    return Some(word);
                }
            }
        })
    }

    fn first_word(self, text: &str, offset: usize) -> Option<Word<'_>> {
        let rest = text[offset..].trim_start();
        let first = rest.chars().next()?;
        let (kind, length) = if self.is_letter(first) {
            (WordKind::Run, self.run_length(rest))
        } else {
            let kind = if is_unspaced(first) { WordKind::Unspaced } else { WordKind::Punctuation };
            let after = rest[first.len_utf8()..].trim_start_matches(is_combining);
            (kind, rest.len() - after.len())
        };
        let start = text.len() - rest.len();
        Some(Word { text: &rest[..length], range: start..start + length, kind })
    }

    fn is_letter(self, c: char) -> bool {
        if c.is_ascii() {
            let is_joiner = self.joiners == Joiners::Identifier && matches!(c, '-' | '_');
            return c.is_ascii_alphanumeric() || is_joiner;
        }
        // The standard library is slow to say so of an ideograph.
        let is_alphanumeric = matches!(c, '\u{4e00}'..='\u{9fff}') || c.is_alphanumeric();
        is_alphanumeric && !(self.splits_unspaced && is_unspaced(c))
    }

    fn run_length(self, text: &str) -> usize {
        // Most words are ASCII and end at a space, which shows without decoding them.
        let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
        if matches!(text.as_bytes().get(plain), None | Some(b' ')) {
            return plain;
        }
        let mut is_number = true;
        for (at, c) in text.char_indices() {
            if self.is_letter(c) || is_combining(c) {
                is_number = is_number && c.is_numeric();
            } else if !self.joins(c, is_number, &text[at + c.len_utf8()..]) {
                return at;
            }
        }
        text.len()
    }

    /// Whether a word goes on through `mark` into `rest`.
    fn joins(self, mark: char, follows_number: bool, rest: &str) -> bool {
        if self.joiners != Joiners::Compound || !rest.starts_with(|c| self.is_letter(c)) {
            return false;
        }
        match mark {
            '_' | '.' | '\'' | '’' => true,
            // Between two numbers it makes a range.
            '-' => !(follows_number && rest.starts_with(char::is_numeric)),
            // Only as the separator of thousands.
            ',' => {
                follows_number && rest.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
            }
            _ => false,
        }
    }
}

fn is_combining(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

/// The runs of letters and digits in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    Splitter::WORDS.split(text).map(|word| word.text)
}

/// The [`words`] of a heading, label or name, in the form in which they are compared.
pub fn folded_words(text: &str) -> Vec<String> {
    // A mark that composes with nothing is decoration, such as the keycap of `1️⃣`.
    let bare = |word: &str| match word.is_ascii() {
        true => word.to_owned(),
        false => word.replace(|c: char| !c.is_alphanumeric(), ""),
    };
    words(&fold_case(text)).map(bare).collect()
}

/// Whether `text` is `phrase`, whatever its case, spacing, punctuation and decoration.
pub fn reads_as(text: &str, phrase: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(text).eq(letters(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(splitter: Splitter, text: &str) -> String {
        splitter.split(text).map(|word| &text[word.range]).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn joiners_decide_what_stays_in_a_word() {
        let text = "tier-1, v1.0 _x 5-8 1,000";
        assert_eq!(split(Splitter::WORDS, text), "tier 1 v1 0 x 5 8 1 000");
        let tokens = |joiners| split(Splitter::tokens(joiners), text);
        assert_eq!(tokens(Joiners::Identifier), "tier-1 , v1 . 0 _x 5-8 1 , 000");
        assert_eq!(tokens(Joiners::Compound), "tier-1 , v1.0 _ x 5 - 8 1,000");
    }

    #[test]
    fn unspaced_scripts_are_split_only_on_request() {
        assert_eq!(split(Splitter::WORDS, "3个NPC。"), "3个NPC");
        assert_eq!(split(Splitter::tokens(Joiners::None), "3个NPC。"), "3 个 NPC 。");
    }

    #[test]
    fn a_combining_mark_belongs_to_the_character_before_it() {
        assert_eq!(split(Splitter::WORDS, "cafe\u{301}s ⚠\u{fe0f}hot"), "cafe\u{301}s hot");
        assert_eq!(folded_words("1\u{fe0f}\u{20e3} CAFE\u{301}!"), ["1", "café"]);
    }
}
