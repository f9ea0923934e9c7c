//! The id that each generator makes of a heading's text.

use canonry_syntax::text::nfc;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Algorithm;

/// The id that an algorithm makes of a heading's text.
pub fn slug(algorithm: Algorithm, text: &str) -> String {
    let text = text.to_lowercase();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let joined = |text: &str, parts: &dyn Fn(char) -> bool| {
        text.split(parts).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    };
    match algorithm {
        Algorithm::GitHub if text.is_ascii() => github(text.chars()),
        Algorithm::GitHub => github(text.nfc()),
        Algorithm::GitHubAscii => github(text.nfd().filter(char::is_ascii)),
        Algorithm::Python => {
            let kept = text
                .nfkd()
                .filter(|&c| c.is_ascii() && (is_word(c) || c == '-' || c.is_whitespace()));
            let mut id: Vec<char> =
                String::from_iter(kept).trim().replace(char::is_whitespace, "-").chars().collect();
            id.dedup_by(|a, b| *a == '-' && *b == '-');
            String::from_iter(id).to_lowercase()
        }
        Algorithm::VitePress => {
            let plain: String =
                text.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect();
            let id = joined(&plain, &|c| {
                c.is_whitespace() || c.is_ascii_punctuation() || "“”‘’".contains(c)
            });
            if id.starts_with(|c: char| c.is_ascii_digit()) { format!("_{id}") } else { id }
        }
        Algorithm::Blackfriday => joined(&nfc(&text), &|c| !c.is_alphanumeric()),
    }
}

fn github(text: impl Iterator<Item = char>) -> String {
    let kept = text.filter_map(|c| match c {
        ' ' => Some('-'),
        '-' | '_' => Some(c),
        // Superscripts and fractions are numbers, but no digits.
        '²' | '³' | '¹' | '¼'..='¾' | '⁰'..='₉' | '①'..='⒛' => None,
        _ => (c.is_alphanumeric() || is_combining_mark(c)).then_some(c),
    });
    kept.collect()
}
