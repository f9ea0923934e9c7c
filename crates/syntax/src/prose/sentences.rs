//! Where sentences end.
//!
//! A *stop* is a full stop, question mark or exclamation mark that ends a sentence. The same marks
//! also stand in abbreviations, numbers and file names, where they are no stops.

use std::ops::Range;

use super::is_unspaced;

/// Which of `.`, `!` and `?` are stops. Their Chinese and Japanese forms always are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stops {
    /// Only those before white space, so that an aside (really!) does not end its sentence.
    BeforeSpace,
    /// All, but for a full stop that runs into a word, as in `.NET`.
    Anywhere,
}

const ABBREVIATIONS: [&str; 2] = ["e.g", "i.e"];

/// Whether the character at `offset` is a stop.
pub fn ends_sentence(text: &str, offset: usize, stops: Stops) -> bool {
    let (before, rest) = text.split_at(offset);
    let Some(mark) = rest.chars().next() else { return false };
    let after = &rest[mark.len_utf8()..];
    match mark {
        '。' | '｡' | '！' | '？' => true,
        '.' | '．' if ends_in_abbreviation(before) => false,
        '.' | '．' | '!' | '?' if stops == Stops::BeforeSpace => {
            after.starts_with(char::is_whitespace)
        }
        '.' | '．' => !starts_with_word(after),
        '!' | '?' => true,
        _ => false,
    }
}

/// The sentences of a paragraph, which together cover it.
pub fn sentences(text: &str, stops: Stops) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (offset, c) in text.char_indices() {
        if ends_sentence(text, offset, stops) {
            let end = offset + c.len_utf8();
            sentences.push(start..end);
            start = end;
        }
    }
    if start < text.len() {
        sentences.push(start..text.len());
    }
    sentences
}

fn ends_in_abbreviation(text: &str) -> bool {
    ABBREVIATIONS.iter().any(|abbreviation| {
        let end = text.get(text.len().saturating_sub(abbreviation.len())..);
        end.is_some_and(|end| end.eq_ignore_ascii_case(abbreviation))
    })
}

/// A bare number is no word here, and an unspaced script leaves no space after a stop either.
fn starts_with_word(text: &str) -> bool {
    let text = text.trim_start_matches(char::is_numeric);
    text.starts_with(|c: char| c.is_alphabetic() && !is_unspaced(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str, stops: Stops) -> Vec<&str> {
        sentences(text, stops).into_iter().map(|range| text[range].trim()).collect()
    }

    #[test]
    fn an_abbreviation_or_a_name_ends_no_sentence() {
        for stops in [Stops::BeforeSpace, Stops::Anywhere] {
            assert_eq!(split("Use e.g. .NET. Why? So", stops), ["Use e.g. .NET.", "Why?", "So"]);
        }
    }

    #[test]
    fn a_stop_needs_a_space_only_on_request_and_never_in_chinese() {
        assert_eq!(split("One (yes!) two", Stops::BeforeSpace), ["One (yes!) two"]);
        assert_eq!(split("One (yes!) two", Stops::Anywhere), ["One (yes!", ") two"]);
        assert_eq!(split("一。二！三", Stops::BeforeSpace), ["一。", "二！", "三"]);
    }
}
