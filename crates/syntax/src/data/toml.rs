//! TOML, in which a repeated key is always an error.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};

use crate::text::Span;
use crate::{Data, DataError, Entry, Value};

pub(super) fn parse(text: &str, part: Span) -> Result<Value, DataError> {
    match DeTable::parse(&text[part]) {
        Ok(table) => Ok(Value { data: map(table.get_ref(), text, part.start()), span: part }),
        Err(error) => {
            let offset = part.start() + error.span().map_or(0, |span| span.start);
            let found = DataError::at(error.message(), text, part, offset);
            let past_limit = error.message().contains("recursion");
            Err(DataError { past_limit, ..found })
        }
    }
}

fn map(table: &DeTable, text: &str, base: usize) -> Data {
    let entries = table.iter().map(|(key, value)| Entry {
        key: key.get_ref().to_string(),
        key_span: Span::from(key.span()).shifted(base),
        value: convert(value, text, base),
    });
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_key(|entry| entry.key_span);
    Data::Map(entries)
}

fn convert(value: &Spanned<DeValue>, text: &str, base: usize) -> Value {
    let span = Span::from(value.span()).shifted(base);
    let data = match value.get_ref() {
        DeValue::String(string) => Data::String(string.to_string()),
        DeValue::Integer(_) | DeValue::Float(_) => Data::Number(text[span].replace('_', "")),
        DeValue::Boolean(flag) => Data::Bool(*flag),
        DeValue::Datetime(_) => Data::String(text[span].to_owned()),
        DeValue::Array(items) => {
            Data::List(items.iter().map(|it| convert(it, text, base)).collect())
        }
        DeValue::Table(table) => map(table, text, base),
    };
    Value { data, span }
}
