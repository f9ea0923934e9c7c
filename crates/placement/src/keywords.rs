//! The first witness: which keywords of which persona a passage holds.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::Result;
use canonry_syntax::text::{fold_case, nfc};
use regex::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::prose::{Passage, Word, words};
use super::settings::Persona;

static UNSPACED_SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")
        .expect("a valid pattern")
});

/// A keyword, by its place among the personas and then in that persona's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeywordId {
    pub persona: usize,
    pub keyword: usize,
}

#[derive(Default)]
pub struct Matcher {
    /// By each form of their first word, in lower case.
    phrases: FxHashMap<String, Vec<KeywordPattern<Vec<WordForms>>>>,
    /// Keywords in scripts that put no spaces between words.
    anywhere: Vec<KeywordPattern<Regex>>,
}

struct KeywordPattern<Pattern> {
    id: KeywordId,
    length: usize,
    pattern: Pattern,
}

/// The ways in which one word of a keyword may be written.
#[derive(Clone)]
struct WordForms {
    spellings: Vec<String>,
    in_capitals: bool,
}

struct Match {
    id: KeywordId,
    length: usize,
    range: Range<usize>,
}

impl Matcher {
    pub fn new(personas: &[Persona]) -> Result<Self> {
        let mut matcher = Self::default();
        for (persona, each) in personas.iter().enumerate() {
            for (keyword, each) in each.keywords.iter().enumerate() {
                matcher.add(KeywordId { persona, keyword }, &nfc(each.text.trim()))?;
            }
        }
        Ok(matcher)
    }

    fn add(&mut self, id: KeywordId, text: &str) -> Result<()> {
        let length = text.chars().count();
        if !text.is_ascii() && UNSPACED_SCRIPT.is_match(text) {
            let encodings = [text, &text.nfd().collect::<String>()].map(regex::escape).join("|");
            let pattern = RegexBuilder::new(&encodings).case_insensitive(true).build()?;
            self.anywhere.push(KeywordPattern { id, length, pattern });
            return Ok(());
        }
        let pattern: Vec<WordForms> = words(text).map(WordForms::of).collect();
        for first in pattern.iter().take(1).flat_map(|forms| &forms.spellings) {
            let sought = KeywordPattern { id, length, pattern: pattern.clone() };
            self.phrases.entry(fold_case(first)).or_default().push(sought);
        }
        Ok(())
    }

    /// Each use of a keyword that no longer one overlaps, in order, with its range in the passage.
    pub fn find(&self, passage: &Passage) -> Vec<(KeywordId, Range<usize>)> {
        let mut matches = self.all_matches(passage);
        matches.sort_by_key(|found| found.range.start);
        let mut beaten = vec![false; matches.len()];
        for (index, found) in matches.iter().enumerate() {
            let later = matches.iter().enumerate().skip(index + 1);
            for (other, rival) in later.take_while(|(_, rival)| rival.range.start < found.range.end)
            {
                beaten[index] |= rival.length > found.length;
                beaten[other] |= found.length > rival.length;
            }
        }
        let unbeaten = matches.into_iter().zip(beaten).filter(|(_, beaten)| !beaten);
        unbeaten.map(|(found, _)| (found.id, found.range)).collect()
    }

    fn all_matches(&self, Passage { plain, words }: &Passage) -> Vec<Match> {
        let mut matches = Vec::new();
        for (index, first) in words.iter().enumerate() {
            for &KeywordPattern { id, length, ref pattern } in
                self.phrases.get(&first.folded).into_iter().flatten()
            {
                if let Some(run @ [.., last]) = words.get(index..index + pattern.len())
                    && pattern.iter().zip(run).all(|(forms, word)| forms.fit(word, &plain.text))
                {
                    matches.push(Match { id, length, range: first.range.start..last.range.end });
                }
            }
        }
        for &KeywordPattern { id, length, ref pattern } in &self.anywhere {
            matches.extend(pattern.find_iter(&plain.text).map(|found| Match {
                id,
                length,
                range: found.range(),
            }));
        }
        matches
    }
}

impl WordForms {
    fn of(word: &str) -> Self {
        if word.contains(char::is_uppercase) && !word.contains(char::is_lowercase) {
            return Self {
                spellings: vec![word.to_owned(), format!("{word}s")],
                in_capitals: true,
            };
        }
        let word = fold_case(word);
        let doubled: String = word.chars().chain(word.chars().next_back()).collect();
        let stems = [Some(&*word), word.strip_suffix('e'), Some(&doubled)].into_iter().flatten();
        let inflected =
            stems.flat_map(|stem| ["es", "ed", "ing"].map(|ending| format!("{stem}{ending}")));
        let mut spellings: Vec<String> =
            inflected.chain([format!("{word}s"), word.clone()]).collect();
        spellings.sort();
        spellings.dedup();
        Self { spellings, in_capitals: false }
    }

    fn fit(&self, word: &Word, passage: &str) -> bool {
        let written = if self.in_capitals {
            nfc(&passage[word.range.clone()])
        } else {
            (&word.folded).into()
        };
        self.spellings.iter().any(|spelling| *spelling == written)
    }
}
