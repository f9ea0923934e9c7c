//! Bare URLs and mail addresses, less the punctuation of the sentence around them.

use super::Scanner;
use crate::InlineKind;

const SCHEMES: &[&str] = &["https", "http", "ftp"];

impl Scanner<'_> {
    /// The URL to which the `:`, `.` or `@` at `at` belongs.
    pub(super) fn bare_url(&mut self, at: usize) -> Option<usize> {
        let byte = self.byte(at);
        if !self.byte(at + 1).is_ascii_graphic() {
            return None;
        }
        let before = &self.text[self.islands.last().map_or(self.start, |last| last.span.end())..at];
        let after = &self.text[at + 1..];
        let (head, tail) = match byte {
            b':' if after.starts_with("//") => {
                let scheme = SCHEMES.iter().find(|scheme| ends_in_word(before, scheme))?;
                (scheme.len(), Some(url_length(after)).filter(|&length| length > 2)?)
            }
            b'.' if before.ends_with("www")
                && ends_in_word(before, "www")
                && after.starts_with(char::is_alphanumeric) =>
            {
                (3, url_length(after))
            }
            b'@' => (local_part_length(before)?, domain_length(after)?),
            _ => return None,
        };
        let (start, end) = (at - head, at + 1 + tail);
        // Only emphasis markers need hiding; the rest may be the destination of a link.
        for marker in memchr::memchr2_iter(b'_', b'*', &self.text.as_bytes()[start..end]) {
            if self.in_markdown && self.byte(start + marker - 1) != b'\\' {
                self.mask.fill(start + marker..start + marker + 1, super::LETTER);
            }
        }
        let span = (start..end).into();
        self.islands.push(super::Island { kind: InlineKind::Url, span, tag: None });
        Some(end)
    }
}

fn ends_in_word(text: &str, word: &str) -> bool {
    let Some(start) = text.len().checked_sub(word.len()) else { return false };
    let (before, last) = text.as_bytes().split_at(start);
    last.eq_ignore_ascii_case(word.as_bytes())
        && before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric() && *byte != b'/')
}

fn url_length(text: &str) -> usize {
    let (mut open, mut last_bracket) = (0_usize, None);
    let end = text.char_indices().find_map(|(at, character)| match character {
        '(' | '[' => {
            open += 1;
            last_bracket = if character == '[' { Some(at) } else { last_bracket };
            None
        }
        ')' | ']' if open == 0 => Some(at),
        // A Markdown link or bold text follows without a space.
        ']' if text[at..].starts_with("](") => last_bracket.or(Some(at)),
        '*' if text[at..].starts_with("**") => Some(at),
        ')' | ']' => {
            open -= 1;
            None
        }
        '<' | '>' | '"' | '`' | '|' | '{' | '}' => Some(at),
        _ => (!character.is_ascii_graphic() && !character.is_alphanumeric()).then_some(at),
    });
    let url = &text[..end.unwrap_or(text.len())];
    url.trim_end_matches(['?', '!', '.', ',', ':', ';', '*', '_', '~', '\'', '\\', '(', '[']).len()
}

fn local_part_length(before: &str) -> Option<usize> {
    let is_local = |byte: &u8| byte.is_ascii_alphanumeric() || b".+-_".contains(byte);
    let local = &before[before.len() - before.bytes().rev().take_while(is_local).count()..];
    Some(local.trim_start_matches(['.', '+', '-', '_']).len()).filter(|&length| length > 0)
}

fn domain_length(after: &str) -> Option<usize> {
    let is_domain = |byte: &u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
    let domain = after[..after.bytes().take_while(is_domain).count()].trim_end_matches(['.', '-']);
    let (_, top_level) = domain.rsplit_once('.')?;
    (top_level.len() > 1 && top_level.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .then_some(domain.len())
}
