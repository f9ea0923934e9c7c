//! The first witness: which keywords of which persona a passage holds.

use std::ops::Range;

use canonry_syntax::prose::{Ending, Inflection, Joiners, Phrases, Splitter, is_unspaced, words};
use canonry_syntax::text::nfc;

use super::settings::Persona;

const ENDINGS: &[Ending] = &[Ending::S, Ending::Es, Ending::Ies, Ending::Ed, Ending::Ing];

/// A keyword, by its place among the personas and then in that persona's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeywordId {
    pub persona: usize,
    pub keyword: usize,
}

pub struct Matcher {
    spaced: Phrases<Vec<KeywordPattern>>,
    /// Keywords in scripts that put no spaces between words, which may start at any letter.
    unspaced: Phrases<Vec<KeywordPattern>>,
}

struct KeywordPattern {
    id: KeywordId,
    length: usize,
    /// Its words that are in capitals, each with its index.
    acronyms: Vec<(usize, String)>,
}

struct Match {
    id: KeywordId,
    length: usize,
    range: Range<usize>,
}

impl Matcher {
    pub fn new(personas: &[Persona]) -> Self {
        let mut matcher = Self {
            spaced: Phrases::new(Splitter::WORDS, Inflection::EveryWord(ENDINGS)),
            unspaced: Phrases::new(Splitter::tokens(Joiners::None), Inflection::None),
        };
        for (persona, each) in personas.iter().enumerate() {
            for (keyword, each) in each.keywords.iter().enumerate() {
                matcher.add(KeywordId { persona, keyword }, &nfc(each.text.trim()));
            }
        }
        matcher
    }

    fn add(&mut self, id: KeywordId, text: &str) {
        let mut sought = KeywordPattern { id, length: text.chars().count(), acronyms: Vec::new() };
        if text.contains(is_unspaced) {
            self.unspaced.slot(text).get_or_insert_default().push(sought);
            return;
        }
        for (index, word) in words(text).enumerate() {
            if word.contains(char::is_uppercase) && !word.contains(char::is_lowercase) {
                sought.acronyms.push((index, word.to_owned()));
            }
        }
        self.spaced.slot(text).get_or_insert_default().push(sought);
    }

    /// Each use of a keyword that no longer one overlaps, in order, with its range in the passage.
    pub fn find(&self, passage: &str) -> Vec<(KeywordId, Range<usize>)> {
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

    fn all_matches(&self, passage: &str) -> Vec<Match> {
        let mut matches = Vec::new();
        for table in [&self.spaced, &self.unspaced] {
            for found in table.find_overlapping(passage) {
                for sought in found.value {
                    let range = found.range.clone();
                    if sought.has_its_capitals(&passage[range.clone()]) {
                        matches.push(Match { id: sought.id, length: sought.length, range });
                    }
                }
            }
        }
        matches
    }
}

impl KeywordPattern {
    /// `REST` is not `rest`, and takes no ending but a small `s`.
    fn has_its_capitals(&self, written: &str) -> bool {
        self.acronyms.iter().all(|(index, acronym)| {
            let word = nfc(words(written).nth(*index).unwrap_or_default());
            matches!(word.strip_prefix(acronym.as_str()), Some("" | "s"))
        })
    }
}
