//! Regular expressions for stat blocks.

use regex::Regex;

/// Compiles one of this module's own patterns. Its `\b` is ASCII's: a Unicode boundary takes the
/// slowest engine as soon as the text has a dash or an accent.
pub fn pattern(source: &str) -> Regex {
    Regex::new(&source.replace(r"\b", r"(?-u:\b)")).expect("valid pattern")
}
