//! Small pieces of the sentences that Canonry prints.

use std::borrow::Cow;

use crate::prose::plural;

/// `1 file`, `2 files`, `3 fixes`, `4 entries`.
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// `a, b and 3 more`, naming at `most` so many.
pub fn some_of(items: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(most).collect();
    let shown = shown.iter().map(AsRef::as_ref).collect::<Vec<&str>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// A user's text on one line, with whatever could steer a terminal written out as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if is_plain_ascii(text) || !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// Whether all of `text` is printable ASCII.
#[inline]
pub(crate) fn is_plain_ascii(text: &str) -> bool {
    // Without an early way out, this takes many bytes at a time.
    text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
}

/// A line of source with what cannot be seen, or could steer a terminal, written as `<U+200B>`.
pub fn revealed(line: &str) -> String {
    let mut shown = String::with_capacity(line.len());
    for c in line.chars() {
        let invisible =
            matches!(c, '\u{a0}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        if invisible || steers(c) && c != '\t' {
            shown.push_str(&format!("<U+{:04X}>", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Whether a terminal could take `c` for a command, or turn the text around it.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A path as one word of a command, which no shell expands and no program takes for an option.
pub fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { &format!("./{path}") } else { path };
    if path.chars().all(|c| c.is_alphanumeric() || "_-./+,:@".contains(c)) {
        path.to_owned()
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// `Removed it`, from `remove it`.
pub fn as_done(order: &str) -> String {
    const IRREGULAR: &[(&str, &str)] = &[
        ("drop", "dropped"),
        ("keep", "kept"),
        ("make", "made"),
        ("put", "put"),
        ("write", "wrote"),
    ];
    let (verb, rest) = order.split_at(order.find(' ').unwrap_or(order.len()));
    let mut past = match IRREGULAR.iter().find(|(present, _)| *present == verb) {
        Some((_, past)) => (*past).to_owned(),
        None => format!("{}ed", verb.trim_end_matches('e')),
    };
    if let Some(first) = past.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    past + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_order_is_told_as_done() {
        let orders = ["correct XP (1 → 2)", "use one space", "drop the tags", "re-render it"];
        let done = ["Corrected XP (1 → 2)", "Used one space", "Dropped the tags", "Re-rendered it"];
        assert_eq!(orders.map(super::as_done), done);
    }
}
