//! Character references and backslash escapes.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser};

/// The entities that make up nearly all real ones, which are worth not starting a parser for.
const COMMON: &[(&str, &str)] =
    &[("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", "\u{a0}"), ("&quot;", "\"")];

/// The length of the entity that `text` starts with, and what it stands for.
pub(super) fn entity(text: &str) -> Option<(usize, Cow<'static, str>)> {
    let name = text.strip_prefix('&')?.bytes().take(32);
    let length = name.take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#').count() + 2;
    let written = text.get(..length).filter(|written| written.ends_with(';'))?;
    if let Some((_, meaning)) = COMMON.iter().find(|(known, _)| *known == written) {
        return Some((length, Cow::Borrowed(meaning)));
    }
    match Parser::new(written).nth(1)? {
        Event::Text(meaning) if !written.starts_with(&*meaning) || &*meaning == "&" => {
            Some((length, Cow::Owned(meaning.to_string())))
        }
        _ => None,
    }
}

pub(super) fn starts_with_escape(text: &str) -> bool {
    matches!(text.as_bytes(), [b'\\', escaped, ..] if escaped.is_ascii_punctuation())
}

/// `text` with its entities decoded, as in the value of an HTML attribute.
pub fn decode_entities(text: &str) -> Cow<'_, str> {
    decode(text, b'&')
}

/// A Markdown destination with its escapes and entities undone, unless it holds a template.
pub(super) fn unescape(text: &str) -> Cow<'_, str> {
    match decode(text, b'\\') {
        Cow::Owned(_) if text.contains("{{") || text.contains("{%") => Cow::Borrowed(text),
        decoded => decoded,
    }
}

fn decode(text: &str, escape: u8) -> Cow<'_, str> {
    let (mut decoded, mut copied) = (String::new(), 0);
    for at in memchr::memchr2_iter(b'&', escape, text.as_bytes()) {
        let rest = &text[at..];
        let escaped = starts_with_escape(rest).then(|| (2, Cow::Borrowed(&rest[1..2])));
        if at >= copied
            && let Some((length, meaning)) = escaped.or_else(|| entity(rest))
        {
            decoded.extend([&text[copied..at], &meaning]);
            copied = at + length;
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(decoded + &text[copied..]) }
}
