//! Tells English from other text by its commonest words. No other language is recognised.

use std::sync::LazyLock;

use canonry_syntax::prose::{Splitter, WordKind};
use canonry_syntax::{Document, Inline, InlineKind};
use rustc_hash::FxHashMap;

/// Common in English, and in no other language.
const ONLY_ENGLISH: &str = "\
    the and that this with you your from which when should would how what there they these those \
    their its each into than then been does use used using only about other must it if";
/// Common in English, and a word of some other language too.
const ALSO_ENGLISH: &str = "of to is are for be by or not can we at have has will was an as on in";
/// Common in another language of the Latin script, and rare in English.
const NOT_ENGLISH: &str = "\
    de la le les des du un une est et pour dans avec sur que qui pas vous nous ce au el los las \
    del una es por para con se su como y en um uma da dos das em na ou il di che della sono gli \
    der die und ist nicht mit ein eine den dem zu von sie sind auf wird oder het een van voor zijn \
    niet je och att som og av er det ikke til af ja ei nie jest jak oraz lub pro ve bir bu ile \
    yang dan untuk ini dengan dari ang ng mga az egy hogy si cu sau za od kwa ya";

/// With fewer words than this, a text in English may well have none of the common ones.
const TELLING_WORDS: usize = 16;
/// So many of a text's first words are read, unless fewer settle it.
const MOST_WORDS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    English,
    /// Too few words to tell.
    Unclear,
    Other,
}

#[derive(Clone, Copy)]
enum Sign {
    English,
    Shared,
    Foreign,
}

#[derive(Default)]
struct Tally {
    words: usize,
    only_english: usize,
    /// With those that are only English.
    english: usize,
    other: usize,
}

impl Reading {
    pub fn of(doc: &Document, inlines: &[Inline]) -> Self {
        let splitter = Splitter { splits_unspaced: true, ..Splitter::WORDS };
        let mut tally = Tally::default();
        for inline in inlines.iter().filter(|inline| inline.kind == InlineKind::Text) {
            for word in splitter.split(doc.source(inline.span)) {
                tally.add(word.text, word.kind);
                if tally.is_settled() {
                    return tally.reading();
                }
            }
        }
        tally.reading()
    }
}

impl Tally {
    fn add(&mut self, word: &str, kind: WordKind) {
        if !word.starts_with(char::is_alphabetic) {
            return;
        }
        let is_name = word.starts_with(char::is_uppercase);
        match sign_of(word) {
            Some(Sign::English) => {
                self.only_english += 1;
                self.english += 1;
            }
            Some(Sign::Shared) => self.english += 1,
            Some(Sign::Foreign) => self.other += 1,
            None if kind == WordKind::Unspaced => self.other += 1,
            // Names are the same in every language.
            None if is_name => return,
            None if !word.is_ascii() => self.other += 1,
            None => {}
        }
        self.words += 1;
    }

    fn is_settled(&self) -> bool {
        self.words >= MOST_WORDS || (self.only_english >= 6 && self.other == 0)
    }

    fn reading(&self) -> Reading {
        let has_enough = self.english * 12 >= self.words;
        if self.only_english > 0 && has_enough && self.english > self.other * 2 {
            Reading::English
        } else if self.other * 2 > self.english || (self.words >= TELLING_WORDS && !has_enough) {
            Reading::Other
        } else {
            Reading::Unclear
        }
    }
}

fn sign_of(word: &str) -> Option<Sign> {
    const LONGEST: usize = 6;
    static SIGNS: LazyLock<FxHashMap<&[u8], Sign>> = LazyLock::new(|| {
        let lists = [
            (ONLY_ENGLISH, Sign::English),
            (ALSO_ENGLISH, Sign::Shared),
            (NOT_ENGLISH, Sign::Foreign),
        ];
        let mut signs = FxHashMap::default();
        for (words, sign) in lists {
            signs.extend(words.split(' ').map(|word| (word.as_bytes(), sign)));
        }
        signs
    });
    // Only the first letter is made small, so that `IT` and `DE` stay abbreviations.
    let mut buffer = [0; LONGEST];
    let small = buffer.get_mut(..word.len())?;
    small.copy_from_slice(word.as_bytes());
    small[0].make_ascii_lowercase();
    SIGNS.get(&*small).copied()
}
