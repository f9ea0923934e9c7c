//! Hashes by which the same words are known in a source and in the HTML that was made of it.

use canonry_syntax::prose::{Joiners, Splitter};

const WORDS: Splitter =
    Splitter { joiners: Joiners::None, splits_unspaced: true, keeps_punctuation: false };

/// Goes on from `hash`, which is 0 at first, with the letters and digits of `text`. Generators
/// change case, quotes, dashes and spaces, so those do not count.
pub fn letters(mut hash: u32, text: &str) -> u32 {
    let mut add = |c: char| hash = (hash.rotate_left(5) ^ c as u32).wrapping_mul(0x9e37_79b1);
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            add(c.to_ascii_lowercase());
        } else if !c.is_ascii() && c.is_alphanumeric() {
            c.to_lowercase().for_each(&mut add);
        }
    }
    hash
}

/// The last two words of a text that is read piece by piece.
#[derive(Default)]
pub struct Triples {
    last: [u32; 2],
    pub words: u32,
}

impl Triples {
    /// Gives `visit` a hash of every three words in a row that end in `text`.
    pub fn read(&mut self, text: &str, mut visit: impl FnMut(u64)) {
        for word in WORDS.split(text) {
            let ([first, second], third) = (self.last, letters(0, word.text));
            self.last = [second, third];
            self.words += 1;
            if self.words >= 3 {
                let pair = (u64::from(first) << 32) | u64::from(second);
                let mixed = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(third);
                visit(mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            }
        }
    }
}
