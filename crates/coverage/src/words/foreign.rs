//! Telling that a document is in a language that has no table here.

use canonry_syntax::prose::Script;

use super::{Role, Token, TokenKind};

/// Fewer words than this show nothing.
const FEWEST_WORDS: usize = 40;

/// A tally of a document's words. Headings and names are often English whatever the language.
#[derive(Clone, Copy, Default)]
pub struct WordTally {
    latin: usize,
    /// The Latin ones that are little words of a known language, such as `the` and `del`.
    little: usize,
    chinese: usize,
    other_script: usize,
}

impl WordTally {
    pub fn add(&mut self, tokens: &[Token]) {
        for token in tokens.iter().filter(|token| token.is_word()) {
            let Some(first) = token.text.chars().next() else { continue };
            if Script::of(first) == Script::Latin {
                self.latin += 1;
                let is_little = token.is_any(&[Role::Function, Role::And, Role::Of]);
                self.little += usize::from(is_little && token.text.len() > 1);
            } else if token.shape == TokenKind::Unspaced
                && ('\u{3400}'..='\u{9fff}').contains(&first)
            {
                self.chinese += 1;
            } else {
                self.other_script += 1;
            }
        }
    }

    pub fn is_foreign(self) -> bool {
        let words = self.latin + self.chinese + self.other_script;
        // A fifth or more of English or Spanish is little words, and a tenth of terse notes.
        let is_other_latin = self.latin * 10 >= words * 9 && self.little * 20 < self.latin;
        words >= FEWEST_WORDS && (self.other_script * 4 >= words || is_other_latin)
    }
}
