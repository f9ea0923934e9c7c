//! The words of a name in code or of a file, however it joins them.

use crate::text::nfc;

/// The words of an identifier, in lower case.
pub fn identifier_words(name: &str) -> Vec<String> {
    spaced(name).split_whitespace().map(str::to_lowercase).collect()
}

/// An identifier with a space at each separator, change of case and run of digits.
pub fn spaced(name: &str) -> String {
    let chars: Vec<char> = nfc(name).chars().filter(|c| !matches!(c, '\'' | '’')).collect();
    let mut spaced = String::with_capacity(name.len() + 4);
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        // `NPCData` parts before its `D`, and `NPCs` nowhere.
        let lower_after = chars[at + 1..].iter().take(2).take_while(|c| c.is_lowercase()).count();
        let ends_acronym = lower_after == 2 || lower_after == 1 && chars[at + 1] != 's';
        if c.is_uppercase() && (before.is_lowercase() || ends_acronym)
            || c.is_numeric() != before.is_numeric()
        {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced
}
