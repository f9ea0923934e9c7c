//! What the name of a number comes to, in the design and in the game alike.

use crate::words::{Lexicon, Role, Token};
use canonry_syntax::prose::identifier_words;

const NOISE: [&str; 2] = ["base", "default"];
const UNITS: [&str; 14] = [
    "ms", "msec", "s", "sec", "secs", "seconds", "px", "pixels", "pct", "percent", "deg",
    "degrees", "rad", "m",
];

/// In their order, since `speed_max` need not be `max_speed`.
pub fn of_name(name: &str) -> Vec<String> {
    let mut words = identifier_words(name.strip_prefix("m_").unwrap_or(name));
    if words.iter().any(|word| !NOISE.contains(&word.as_str())) {
        words.retain(|word| !NOISE.contains(&word.as_str()));
    }
    if words.len() > 1 {
        words.pop_if(|last| UNITS.contains(&last.as_str()));
    }
    words
}

/// What an entity, a file or an object puts before the names in it: `gull` for `enemy_gull_stats`.
pub fn of_owner(owner: &str, lexicon: &Lexicon) -> String {
    let mut words = lexicon.name_words(owner);
    words.retain(|word| {
        !word.is_any(&[Role::Filler, Role::Tuning, Role::Affix]) && !NOISE.contains(&&*word.text)
    });
    if words.iter().any(|word| word.content().is_none()) {
        words.retain(|word| word.content().is_none());
    }
    words.iter().flat_map(|word: &Token| word.text.split(' ')).collect()
}
