//! YAML, TOML and JSON, each read into a [`Value`] under the same limits and the same rule for
//! repeated keys.

mod flat_yaml;
mod json;
mod toml;
mod yaml;

use rustc_hash::FxHashMap;

pub(super) use json::leading as leading_json;

use super::{Data, DataError, DataFormat, Entry, MAX_DEPTH, Value};
use crate::text::{BOM, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Refuse,
    LastWins,
}

pub(super) fn parse(
    format: DataFormat,
    text: &str,
    part: Span,
    repeats: Repeats,
) -> Result<Value, DataError> {
    let part = text[part].strip_prefix(BOM).map_or(part, |rest| Span::of(rest, text));
    match format {
        DataFormat::Yaml => {
            flat(text, part, repeats).unwrap_or_else(|| yaml::parse(text, part, repeats))
        }
        DataFormat::Toml => toml::parse(text, part),
        DataFormat::Json => json::parse(text, part, repeats),
    }
}

fn flat(text: &str, part: Span, repeats: Repeats) -> Option<Result<Value, DataError>> {
    let entries = flat_yaml::entries(text, part)?;
    let span = entries.first()?.key_span.joined(entries.last()?.value.span);
    Some(without_repeats(entries, repeats).map(|entries| Value { data: Data::Map(entries), span }))
}

impl DataError {
    pub(super) fn new(message: impl Into<String>, span: Span) -> Self {
        Self { message: message.into(), span, past_limit: false }
    }

    /// An error at the character at `offset`, or at the end of the last line of `part`.
    fn at(message: impl Into<String>, text: &str, part: Span, offset: usize) -> Self {
        let last = part.start() + text[part].trim_ascii_end().len();
        let start = text.floor_char_boundary(offset.min(last));
        let character = text[start..last].chars().next().filter(|it| !it.is_control());
        Self::new(message, Span::new(start, start + character.map_or(0, char::len_utf8)))
    }

    fn too_deep(span: Span) -> Self {
        Self {
            past_limit: true,
            ..Self::new(format!("nesting deeper than {MAX_DEPTH} levels"), span)
        }
    }
}

/// The entries of a map, with each key once.
fn without_repeats(entries: Vec<Entry>, repeats: Repeats) -> Result<Vec<Entry>, DataError> {
    let mut last_of = FxHashMap::with_capacity_and_hasher(entries.len(), Default::default());
    let mut superseded = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(earlier) = last_of.insert(entry.key.as_str(), index) {
            if repeats == Repeats::Refuse {
                return Err(DataError::new(
                    format!("the key `{}` is repeated", entry.key),
                    entry.key_span,
                ));
            }
            superseded.push(earlier);
        }
    }
    if superseded.is_empty() {
        return Ok(entries);
    }
    superseded.sort_unstable();
    let kept =
        entries.into_iter().enumerate().filter(|(at, _)| superseded.binary_search(at).is_err());
    Ok(kept.map(|(_, entry)| entry).collect())
}
