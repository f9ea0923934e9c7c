//! How the registry's names and terms are found in prose.

use canonry_syntax::prose::{Ending, Inflection, Joiners, Phrases, Splitter};

/// An id such as `ENT-king-crab` is one word, so no name is found inside it.
pub const SPLITTER: Splitter = Splitter::tokens(Joiners::Identifier);

/// An empty table of names, each of which is also found in the plural.
pub fn table<T>() -> Phrases<T> {
    Phrases::new(SPLITTER, Inflection::LastWord(&[Ending::S, Ending::Es]))
}
