//! A table of phrases to find in text.
//!
//! A *phrase* is a sequence of words, as the table's [`Splitter`] sees them. It matches whole
//! words only, in any letter case and Unicode form, across any white space, and with the endings
//! that the table's [`Inflection`] allows.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::inflection::each_base_form;
use super::{Ending, Splitter};
use crate::text::fold_case;

/// Each beginning of a phrase is a key, so a longer one is known by this many of its words.
const MOST_WORDS: usize = 64;

pub struct Phrases<T> {
    splitter: Splitter,
    inflection: Inflection,
    /// By folded words with spaces between them. The start of a longer phrase is here too, so that
    /// a search can stop at the first word that leads nowhere.
    table: FxHashMap<String, Entry<T>>,
}

struct Entry<T> {
    /// `None` if these words are only the start of a phrase.
    value: Option<T>,
    goes_on: bool,
}

impl<T> Default for Entry<T> {
    fn default() -> Self {
        Self { value: None, goes_on: false }
    }
}

/// Which words of a phrase may have an ending added in the text.
#[derive(Clone, Copy, Debug)]
pub enum Inflection {
    None,
    LastWord(&'static [Ending]),
    EveryWord(&'static [Ending]),
}

pub struct PhraseMatch<'p, T> {
    pub value: &'p T,
    /// The phrase's folded words, with spaces between them.
    pub phrase: &'p str,
    /// Where it is in the text.
    pub range: Range<usize>,
    /// The number of its words.
    pub words: usize,
    /// Whether the text adds an ending to its last word.
    pub is_inflected: bool,
}

impl<T> Phrases<T> {
    pub fn new(splitter: Splitter, inflection: Inflection) -> Self {
        Self { splitter, inflection, table: FxHashMap::default() }
    }

    /// The place for the value of `phrase`.
    pub fn slot(&mut self, phrase: &str) -> &mut Option<T> {
        let words = self.splitter.split(phrase);
        self.slot_of_words(words.map(|word| fold(word.text)))
    }

    /// As [`Self::slot`], for a caller that folds words in its own way.
    pub fn slot_of_words(
        &mut self,
        words: impl Iterator<Item = impl AsRef<str>>,
    ) -> &mut Option<T> {
        let mut key = String::new();
        for word in words.take(MOST_WORDS) {
            if !key.is_empty() {
                self.table.entry(key.clone()).or_default().goes_on = true;
                key.push(' ');
            }
            key.push_str(word.as_ref());
        }
        &mut self.table.entry(key).or_default().value
    }

    /// The longest phrase that `text` starts with.
    pub fn opening(&self, text: &str) -> Option<PhraseMatch<'_, T>> {
        self.opening_words(self.folded(text))
    }

    /// As [`Self::opening`], for words that the caller has folded, each with its range.
    pub fn opening_words(
        &self,
        words: impl Iterator<Item = (impl AsRef<str>, Range<usize>)>,
    ) -> Option<PhraseMatch<'_, T>> {
        let mut longest: Option<PhraseMatch<T>> = None;
        self.each_opening(words, |found| {
            // Of two as long, the first needs no ending, or a likelier one.
            if longest.as_ref().is_none_or(|earlier| found.words > earlier.words) {
                longest = Some(found);
            }
        });
        longest
    }

    /// Every phrase in `text` that overlaps no earlier one; of those that start together, the longest.
    pub fn find_all(&self, text: &str) -> Vec<PhraseMatch<'_, T>> {
        let words: Vec<_> = self.folded(text).collect();
        let mut matches = Vec::new();
        let mut next = 0;
        while next < words.len() {
            let rest = words[next..].iter().map(|(word, range)| (word, range.clone()));
            match self.opening_words(rest) {
                Some(found) => {
                    next += found.words;
                    matches.push(found);
                }
                None => next += 1,
            }
        }
        matches
    }

    /// Every phrase in `text`, in the order of their starts.
    pub fn find_overlapping(&self, text: &str) -> Vec<PhraseMatch<'_, T>> {
        if self.table.is_empty() {
            return Vec::new();
        }
        let words: Vec<_> = self.folded(text).collect();
        let mut matches = Vec::new();
        for first in 0..words.len() {
            let rest = words[first..].iter().map(|(word, range)| (word, range.clone()));
            self.each_opening(rest, |found| matches.push(found));
        }
        matches
    }

    fn folded<'t>(&self, text: &'t str) -> impl Iterator<Item = (Cow<'t, str>, Range<usize>)> {
        self.splitter.split(text).map(|word| (fold(word.text), word.range))
    }

    /// Visits every phrase that `words` start with, the shortest first.
    fn each_opening<'p>(
        &'p self,
        words: impl Iterator<Item = (impl AsRef<str>, Range<usize>)>,
        mut visit: impl FnMut(PhraseMatch<'p, T>),
    ) {
        let (endings, inflects_every_word) = match self.inflection {
            Inflection::None => (&[][..], false),
            Inflection::LastWord(endings) => (endings, false),
            Inflection::EveryWord(endings) => (endings, true),
        };
        let mut start = 0;
        // The keys that the words so far can be read as.
        let mut readings: Vec<&str> = Vec::new();
        for (index, (word, range)) in words.enumerate() {
            if index == 0 {
                start = range.start;
            }
            let earlier = if index == 0 { &[""][..] } else { &readings[..] };
            let mut longer = Vec::new();
            let mut try_form = |form: &str, is_inflected: bool| {
                for reading in earlier {
                    let Some((phrase, entry)) = self.entry_after(reading, form) else { continue };
                    if let Some(value) = &entry.value {
                        let (range, words) = (start..range.end, index + 1);
                        visit(PhraseMatch { value, phrase, range, words, is_inflected });
                    }
                    if entry.goes_on && (inflects_every_word || !is_inflected) {
                        longer.push(phrase.as_str());
                    }
                }
            };
            try_form(word.as_ref(), false);
            each_base_form(word.as_ref(), endings, |base| try_form(&base, true));
            if longer.is_empty() {
                break;
            }
            readings = longer;
        }
    }

    fn entry_after(&self, start: &str, word: &str) -> Option<(&String, &Entry<T>)> {
        if start.is_empty() {
            return self.table.get_key_value(word);
        }
        self.table.get_key_value(&[start, " ", word].concat())
    }
}

fn fold(word: &str) -> Cow<'_, str> {
    if !word.is_ascii() {
        fold_case(word).replace('’', "'").into()
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().into()
    } else {
        word.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prose::Joiners;

    fn table(inflection: Inflection, phrases: &[&str]) -> Phrases<()> {
        let mut table = Phrases::new(Splitter::tokens(Joiners::None), inflection);
        for phrase in phrases {
            *table.slot(phrase) = Some(());
        }
        table
    }

    fn written<'t>(text: &'t str, matches: Vec<PhraseMatch<()>>) -> Vec<&'t str> {
        matches.into_iter().map(|found| &text[found.range]).collect()
    }

    #[test]
    fn whole_words_match_and_the_longest_phrase_wins() {
        let table = table(Inflection::None, &["king", "king crab", "crab", "螃蟹"]);
        let text = "A King\ncrab, a crabber, 大螃蟹";
        assert_eq!(written(text, table.find_all(text)), ["King\ncrab", "螃蟹"]);
        let all = ["King", "King\ncrab", "crab", "螃蟹"];
        assert_eq!(written(text, table.find_overlapping(text)), all);
    }

    #[test]
    fn endings_are_allowed_only_where_the_table_says() {
        let text = "king crabs, kings crab";
        let found = |inflection| written(text, table(inflection, &["king crab"]).find_all(text));
        assert!(found(Inflection::None).is_empty());
        assert_eq!(found(Inflection::LastWord(&[Ending::S])), ["king crabs"]);
        assert_eq!(found(Inflection::EveryWord(&[Ending::S])), ["king crabs", "kings crab"]);
    }

    #[test]
    fn a_very_long_phrase_is_found_and_takes_few_keys() {
        let phrase: String = (0..1000).map(|number| format!("w{number} ")).collect();
        let table = table(Inflection::None, &[&phrase]);
        assert!(table.opening(&phrase).is_some());
        assert_eq!(table.table.len(), MOST_WORDS);
    }

    #[test]
    fn a_phrase_as_written_beats_the_plural_of_another() {
        let table = table(Inflection::LastWord(&[Ending::S]), &["arm", "arms"]);
        assert_eq!(table.opening("arms race").map(|found| found.phrase), Some("arms"));
    }
}
