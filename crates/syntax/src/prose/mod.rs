//! Human language in plain text: scripts, words, word endings, phrases and sentences.
//!
//! Nothing here knows Markdown. The text usually comes from [`Plain`](crate::Plain), which maps
//! ranges of it back to the file.

mod identifiers;
mod inflection;
mod phrases;
mod script;
mod sentences;
mod words;

pub use identifiers::{identifier_words, spaced};
pub use inflection::{Ending, base_forms, plural, singular};
pub use phrases::{Inflection, PhraseMatch, Phrases};
pub use script::{Script, is_cjk, is_dash, is_quote, is_unspaced};
pub use sentences::{Stops, ends_sentence, sentences};
pub use words::{Joiners, Splitter, Word, WordKind, folded_words, reads_as, words};
