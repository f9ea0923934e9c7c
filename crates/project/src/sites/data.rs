//! Configs and data files of any format, as one kind of value.

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Data, DataError, DataFormat, Entry, Value};

use super::script;
use crate::Tree;

/// What an absent setting reads as.
pub(super) static NOTHING: Value = Value { data: Data::Null, span: Span::at(0) };

pub(super) const DATA_EXTENSIONS: &[&str] = &["toml", "yaml", "yml", "json"];

/// YAML, TOML or JSON by the file's extension; of any other file, the literals of its script.
pub fn read_data(tree: &Tree, path: &RelPath) -> Result<Value, DataError> {
    let unreadable = |message| DataError { message, span: Span::at(0), past_limit: false };
    let text = tree.read(path).map_err(|error| unreadable(error.to_string()))?;
    let format = match path.extension() {
        "yml" | "yaml" => DataFormat::Yaml,
        "toml" => DataFormat::Toml,
        "json" => DataFormat::Json,
        _ => return Ok(script::literals(&text)),
    };
    Value::parse_tolerant(format, &text, Span::new(0, text.len()))
}

/// The data in a file that need not exist or parse.
pub(super) fn data_or_nothing(tree: &Tree, path: &RelPath) -> Value {
    let read = tree.file(path).and_then(|path| read_data(tree, &path).ok());
    read.unwrap_or_else(|| NOTHING.clone())
}

/// The value of a key, in any letter case, or nothing.
pub(super) fn field<'v>(value: &'v Value, key: &str) -> &'v Value {
    value.get_any_case(key).unwrap_or(&NOTHING)
}

/// The first value of `key` at any depth, or nothing.
pub(super) fn first_under<'v>(value: &'v Value, key: &str) -> &'v Value {
    value.walk().find_map(|each| each.get(key)).unwrap_or(&NOTHING)
}

/// The strings of a list, or a lone one.
pub(super) fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value.items().iter().filter_map(Value::as_str)
}

/// Every string at any depth that is the value of `key`.
pub(super) fn texts_under<'v>(value: &'v Value, key: &'v str) -> impl Iterator<Item = &'v str> {
    value.walk().filter_map(move |each| each.get(key)).flat_map(texts)
}

/// A map of one key.
pub(super) fn keyed(key: &str, value: Value) -> Value {
    let span = value.span;
    Value { data: Data::Map(vec![Entry { key: key.to_owned(), key_span: span, value }]), span }
}

/// Lays `over` on `under`: maps are merged key by key, and anything else is replaced.
pub(super) fn merge(under: &mut Value, over: Value) {
    match (&mut under.data, over.data) {
        (_, Data::Null) => {}
        (Data::Map(entries), Data::Map(more)) => {
            for entry in more {
                match entries.iter_mut().find(|old| old.key.eq_ignore_ascii_case(&entry.key)) {
                    Some(old) => merge(&mut old.value, entry.value),
                    None => entries.push(entry),
                }
            }
        }
        (_, data) => *under = Value { data, span: over.span },
    }
}
