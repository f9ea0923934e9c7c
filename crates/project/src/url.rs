//! URLs as text: their parts, their encoding, and how a browser joins them.

use std::borrow::Cow;

use canonry_syntax::text::{nfc, split, split_last};
use percent_encoding::percent_decode_str;

/// Browsers give up on a longer chain of redirects.
pub(crate) const MAX_REDIRECTS: usize = 20;

pub struct Parts<'u> {
    /// Decoded once, and in NFC.
    pub path: Cow<'u, str>,
    /// The query and the fragment with their marks, as written.
    pub suffix: &'u str,
    /// As written.
    pub fragment: Option<&'u str>,
}

impl<'u> Parts<'u> {
    pub fn of(url: &'u str) -> Self {
        let (path, suffix) =
            url.split_at(memchr::memchr2(b'#', b'?', url.as_bytes()).unwrap_or(url.len()));
        Self { path: decoded(path), suffix, fragment: suffix.split_once('#').map(|(_, id)| id) }
    }
}

/// Whether a page with this name, less its extension, stands for its folder.
pub(crate) fn is_index_name(stem: &str) -> bool {
    ["index", "_index", "readme"].iter().any(|it| it.eq_ignore_ascii_case(stem))
}

/// Whether a destination has a scheme or a host.
pub fn is_external(url: &str) -> bool {
    let is_of_scheme =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
    match url.as_bytes() {
        [b'/', b'/', ..] => true,
        [first, rest @ ..] if first.is_ascii_alphabetic() => {
            rest.iter().find(|byte| !is_of_scheme(byte)) == Some(&b':')
        }
        _ => false,
    }
}

pub fn decoded(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'%', text.as_bytes()).is_none() {
        return nfc(text);
    }
    match percent_decode_str(text).decode_utf8() {
        Ok(Cow::Owned(text)) => Cow::Owned(nfc(&text).into_owned()),
        _ => nfc(text),
    }
}

/// What would end a destination, or change its meaning.
pub(crate) const RESERVED: &str = " \"'#%&()<>?[\\]`{|}";

/// A path as a destination has it.
pub fn encoded(path: &str) -> String {
    encoded_among(path, RESERVED)
}

/// With just the controls and the `reserved` marks encoded, which are ASCII.
pub(crate) fn encoded_among(path: &str, reserved: &str) -> String {
    let mut url = String::with_capacity(path.len());
    for c in path.chars() {
        if c.is_ascii_control() || reserved.contains(c) {
            url.push_str(percent_encoding::percent_encode_byte(c as u8));
        } else {
            url.push(c);
        }
    }
    url
}

/// Where `path` leads from the page at `from`, and whether it tried to climb above the root.
pub fn joined(from: &str, path: &str) -> (String, bool) {
    let start =
        if path.starts_with('/') { "" } else { split_last(from, b'/').map_or("", |it| it.0) };
    let mut url = String::with_capacity(start.len() + path.len() + 2);
    url.push_str(start);
    let mut climbs = false;
    let mut names_folder = false;
    for segment in split(path, b'/') {
        names_folder = matches!(segment, "" | "." | "..");
        match segment {
            "" | "." => {}
            ".." => {
                climbs |= url.is_empty();
                url.truncate(url.rfind('/').unwrap_or(0));
            }
            name => url.extend(["/", name]),
        }
    }
    if names_folder {
        url.push('/');
    }
    (url, climbs)
}

/// What is left of a URL below `prefix`, starting with a slash.
pub fn below<'u>(url: &'u str, prefix: &str) -> Option<&'u str> {
    match url.strip_prefix(prefix)? {
        "" => Some("/"),
        rest => rest.starts_with('/').then_some(rest),
    }
}

/// The URL of `parts` joined, with one slash between them and a final one only if the last has it.
pub fn url_of(parts: &[&str]) -> String {
    let mut url = String::with_capacity(parts.iter().map(|part| part.len() + 1).sum());
    for segment in parts.iter().flat_map(|part| split(part, b'/')) {
        match segment {
            "" | "." => {}
            ".." => url.truncate(url.rfind('/').unwrap_or(0)),
            name => url.extend(["/", name]),
        }
    }
    if url.is_empty() || parts.last().is_some_and(|last| last.ends_with('/')) {
        url.push('/');
    }
    url
}

/// A URL without its ending, and whether that ending names a folder.
pub fn split_ending(url: &str) -> (&str, bool) {
    match url.strip_suffix('/').or_else(|| url.strip_suffix("/index.html")) {
        Some(stem) => (stem, true),
        None => (url.strip_suffix(".html").unwrap_or(url), false),
    }
}

/// The extension of the file that a URL names; none for `/v1.2` or `/api/kit.Client`.
pub fn extension_of(url: &str) -> Option<&str> {
    let (stem, extension) = split_last(url, b'.')?;
    if extension.len() > 5 {
        return None;
    }
    let is_one_case = !extension.contains(|c: char| c.is_ascii_lowercase())
        || !extension.contains(|c: char| c.is_ascii_uppercase());
    let is_word = extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && extension.bytes().any(|byte| byte.is_ascii_alphabetic());
    (is_word && is_one_case && !stem.is_empty() && extension != "x").then_some(extension)
}

/// A name and its extension, with the dot.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.len() - extension_of(name).map_or(0, |extension| extension.len() + 1))
}

/// The id that a fragment asks for, as written; `None` if a browser needs no id for it.
pub fn sought_id(fragment: &str) -> Option<&str> {
    let id = fragment.split(":~:").next()?;
    (!id.is_empty() && !id.eq_ignore_ascii_case("top")).then_some(id)
}

/// Whether a fragment is a route for the page's script.
pub fn is_route(fragment: &str) -> bool {
    fragment.starts_with(['/', '!'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_no_extension() {
        assert_eq!(
            ["/v1.2", "/v1.x", "/a.b/c", "/a.PNG"].map(extension_of),
            [None, None, None, Some("PNG")]
        );
    }
}
