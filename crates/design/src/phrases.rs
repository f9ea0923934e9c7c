//! Words and sentences of prose, and a table of phrases to find in it: as whole words, in any case
//! and Unicode form, across any white space, with or without a plural ending.

use std::ops::Range;

use canonry_syntax::text::fold_case;
use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

pub struct Phrases<T> {
    /// By folded words, each after one space. The start of a longer phrase is here with `None`.
    table: FxHashMap<String, Option<T>>,
}

pub struct PhraseMatch<'p, T> {
    pub value: &'p T,
    pub range: Range<usize>,
    pub is_plural: bool,
}

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self { table: FxHashMap::default() }
    }
}

impl<T> Phrases<T> {
    /// The place for the value of `phrase`.
    pub fn slot(&mut self, phrase: &str) -> &mut Option<T> {
        let mut key = String::new();
        for word in words(phrase) {
            self.table.entry(key.clone()).or_default();
            push_folded(&mut key, &phrase[word]);
        }
        self.table.entry(key).or_default()
    }

    /// The longest phrase that `text` starts with.
    pub fn opening(&self, text: &str) -> Option<PhraseMatch<'_, T>> {
        self.longest_at(text, 0, &mut String::new())
    }

    /// Every phrase in `text` that is not within an earlier or longer one.
    pub fn find_all<'p>(&'p self, text: &str) -> impl Iterator<Item = PhraseMatch<'p, T>> {
        let mut key = String::new();
        let mut taken = 0;
        words(text).filter_map(move |word| {
            let found = self.longest_at(text, word.start, &mut key)?;
            (found.range.start >= taken).then(|| {
                taken = found.range.end;
                found
            })
        })
    }

    fn longest_at(&self, text: &str, start: usize, key: &mut String) -> Option<PhraseMatch<'_, T>> {
        let rest = &text[start..];
        let mut longest = None;
        key.clear();
        for word in words(rest) {
            let range = start..start + word.end;
            push_folded(key, &rest[word]);
            let exact = self.table.get(key.as_str());
            let singular = |ending| self.table.get(key.strip_suffix(ending)?)?.as_ref();
            if let Some(Some(value)) = exact {
                longest = Some(PhraseMatch { value, range, is_plural: false });
            } else if let Some(value) = singular("s").or_else(|| singular("es")) {
                longest = Some(PhraseMatch { value, range, is_plural: true });
            }
            if exact.is_none() {
                break;
            }
        }
        longest
    }
}

fn push_folded(key: &mut String, word: &str) {
    key.push(' ');
    if word.is_ascii() {
        key.extend(word.chars().map(|c| c.to_ascii_lowercase()));
    } else {
        key.push_str(&fold_case(word).replace('’', "'"));
    }
}

/// Thai, Lao, Myanmar, Khmer, kana and Han, in which every character may start a word.
fn is_written_without_spaces(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3ffff}')
}

fn is_word_part(c: char) -> bool {
    matches!(c, '_' | '-') || c.is_alphanumeric() && !is_written_without_spaces(c)
}

/// Runs of letters, digits, `_` and `-`, and each other character that is not white space.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| !c.is_whitespace())?;
        let is_run = is_word_part(first);
        let continues =
            |c: char| is_run && is_word_part(c) || !c.is_ascii() && is_combining_mark(c);
        while chars.next_if(|&(_, c)| continues(c)).is_some() {}
        Some(start..chars.peek().map_or(text.len(), |&(end, _)| end))
    })
}

/// The sentences of a paragraph, which together cover it.
pub fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_abbreviation = |end: usize| {
        let last = text.get(end.saturating_sub(4)..end).unwrap_or_default();
        last.eq_ignore_ascii_case("e.g.") || last.eq_ignore_ascii_case("i.e.")
    };
    let ends = text.match_indices(['.', '!', '?', '。']).filter_map(move |(at, mark)| {
        let end = at + mark.len();
        let is_spaced = text[end..].starts_with(char::is_whitespace);
        (mark == "。" || is_spaced && !is_abbreviation(end)).then_some(end)
    });
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| std::mem::replace(&mut start, end)..end)
}
