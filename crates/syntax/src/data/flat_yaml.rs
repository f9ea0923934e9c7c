//! The YAML that most front matter is: keys with a one-line value or a list of such. Reading it here
//! takes a fraction of the full parser's time, which is a sixth of an audit of short pages. Anything
//! else is declined, and a property test holds the two to the same result.

use super::yaml::resolve;
use crate::text::{Span, is_plain_ascii, split};
use crate::{Data, Entry, Value};

/// Well below the length at which YAML no longer takes a key for one.
const LONGEST_KEY: usize = 128;

/// The entries of `part`, repeated keys and all.
pub(super) fn entries(text: &str, part: Span) -> Option<Vec<Entry>> {
    let lines = split(&text[part], b'\n').map(|line| line.trim_end_matches([' ', '\r']));
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    let mut entries = Vec::with_capacity(8);
    while let Some(line) = lines.next() {
        let is_key = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        let (key, rest) = line.split_at(line.bytes().take(LONGEST_KEY).take_while(is_key).count());
        if !key.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return None;
        }
        let value = if rest == ":" {
            let first = *lines.peek()?;
            let dash = first.len() - first.trim_start_matches(' ').strip_prefix("- ")?.len() - 2;
            let marker = &first[..dash + 2];
            let items = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(marker)));
            let items: Vec<Value> =
                items.map(|item| scalar(text, &item[marker.len()..])).collect::<Option<_>>()?;
            let span = Span::of(&first[dash..], text).joined(items.last()?.span);
            Value { data: Data::List(items), span }
        } else if rest.starts_with(": [") {
            bracketed_list(text, &rest[2..])?
        } else {
            scalar(text, rest.strip_prefix(": ")?)?
        };
        entries.push(Entry { key: key.to_owned(), key_span: Span::of(key, text), value });
    }
    Some(entries).filter(|entries| !entries.is_empty())
}

/// `[tide, "ebb"]`. An item with a comma in quotes is cut in two, and neither half is a scalar.
fn bracketed_list(text: &str, written: &str) -> Option<Value> {
    let inner = written.strip_prefix('[')?.strip_suffix(']')?;
    let mut items = Vec::new();
    if !inner.is_empty() {
        for item in split(inner, b',').map(|item| item.trim_matches(' ')) {
            let is_quoted = item.starts_with(['"', '\'']);
            if !is_quoted && (item.contains(['[', ']', '{', '}', ':', '?']) || item.ends_with('-'))
            {
                return None;
            }
            items.push(scalar(text, item)?);
        }
    }
    Some(Value { data: Data::List(items), span: Span::of(written, text) })
}

fn scalar(text: &str, written: &str) -> Option<Value> {
    let written = written.trim_start_matches(' ');
    let is_printable =
        |it: char| !it.is_control() && !matches!(it, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    if !is_plain_ascii(written) && !written.chars().all(is_printable) {
        return None;
    }
    let data = match written.chars().next()? {
        quote @ ('"' | '\'') => {
            let inner =
                written[1..].strip_suffix(quote).filter(|it| !it.contains([quote, '\\']))?;
            Data::String(inner.to_owned())
        }
        first if first.is_alphanumeric() || first == '/' => {
            let bytes = written.as_bytes();
            let is_syntax = |at: usize| match bytes[at] {
                b':' => bytes.get(at + 1).is_none_or(|&next| next == b' '),
                _ => bytes[at - 1] == b' ',
            };
            if memchr::memchr2_iter(b':', b'#', bytes).any(is_syntax) {
                return None;
            }
            resolve(written.to_owned())
        }
        _ => return None,
    };
    Some(Value { data, span: Span::of(written, text) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::super::{Repeats, flat, yaml};
    use super::*;

    const HEADS: &[&str] =
        &["a: ", "b.c: ", "true:  ", "d:\n- ", "e:\n  - ", "- ", "  - ", " ", "f:", ""];
    const WORDS: &[&str] = &[
        "a", "b", "é", "1", "null", "/", " ", " ", "'", "\"", "'a'", "\"b\"", ":", "#", "\\", "-",
        "[", "}", ",", "&", "\t", "\r", "\x0c", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}",
    ];

    fn lists() -> impl Strategy<Value = String> {
        let words =
            proptest::collection::vec(select([WORDS, &[", "; 6], &["a"; 20]].concat()), 0..6);
        words.prop_map(|words| format!("tags: [{}]\n", words.concat()))
    }

    fn texts() -> impl Strategy<Value = String> {
        let line = (
            select(HEADS),
            proptest::collection::vec(select(WORDS), 0..4),
            select(&["\n", "\r\n"][..]),
        );
        let line = line.prop_map(|(head, words, end)| format!("{head}{}{end}", words.concat()));
        proptest::collection::vec(line, 1..4).prop_map(|lines| lines.concat())
    }

    #[test]
    fn ordinary_front_matter_is_taken() {
        let text = "title: 'Pears: a guide'\ntags:\n  - fruit\n  - 7\n\nurl: /pears/#top\nby: [Ann, 'Bo']\n";
        assert_eq!(entries(text, Span::new(0, text.len())).map(|entries| entries.len()), Some(4));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 10_000,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_is_taken_reads_as_the_full_parser_has_it(text in prop_oneof![texts(), lists()]) {
            let whole = Span::new(0, text.len());
            if let Some(quick) = flat(&text, whole, Repeats::Refuse) {
                prop_assert_eq!(quick.ok(), yaml::parse(&text, whole, Repeats::Refuse).ok());
            }
        }
    }
}
