//! The parts of a written destination, and URLs as a browser joins them.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::text::nfc;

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
    match percent_decode_str(text).decode_utf8() {
        Ok(Cow::Owned(text)) => Cow::Owned(nfc(&text).into_owned()),
        _ => nfc(text),
    }
}

/// A path with just those characters encoded that would end a destination or change its meaning.
pub fn encoded(path: &str) -> String {
    let mut url = String::with_capacity(path.len());
    for c in path.chars() {
        if c.is_ascii_control() || " \"'#%&()<>?[\\]`{|}".contains(c) {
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
        if path.starts_with('/') { "" } else { from.rsplit_once(['/']).map_or("", |it| it.0) };
    let mut url = String::with_capacity(start.len() + path.len() + 1);
    url.push_str(start);
    let mut climbs = false;
    let mut names_folder = false;
    for segment in path.split(['/']) {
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
