//! YAML, TOML and JSON, each read into a [`Value`] under the same limits and the same rule for
//! repeated keys.

mod flat_yaml;
mod json;
mod repeats;
mod toml;
mod yaml;

use crate::text::{BOM, Span};
use crate::{Data, DataError, DataFormat, MAX_DEPTH, Value};

pub(super) use json::leading as leading_json;
use repeats::{Repeats, without_repeats};

impl Value {
    /// Parses a whole file, which may start with a BOM. A repeated key is an error.
    pub fn parse(format: DataFormat, text: &str) -> Result<Self, DataError> {
        Self::parse_part(format, text, Span::new(0, text.len()))
    }

    /// Parses `part` of `text`. Spans are those of `text`.
    pub fn parse_part(format: DataFormat, text: &str, part: Span) -> Result<Self, DataError> {
        parse(format, text, part, Repeats::Refuse)
    }

    /// Like [`Self::parse_part`], but the last of a repeated key stands, as most generators have it.
    pub fn parse_tolerant(format: DataFormat, text: &str, part: Span) -> Result<Self, DataError> {
        parse(format, text, part, Repeats::LastWins)
    }
}

fn parse(format: DataFormat, text: &str, part: Span, repeats: Repeats) -> Result<Value, DataError> {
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
