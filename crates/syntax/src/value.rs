//! One tree, with spans, for YAML, TOML and JSON.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFormat {
    /// Unknown tags are read as plain values; aliases and merge keys are expanded.
    Yaml,
    Toml,
    /// With comments and trailing commas allowed.
    Json,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub data: Data,
    /// As written, with any quotes.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Null,
    Bool(bool),
    /// As written, so that `1.10` and `007` keep their digits.
    Number(String),
    /// Dates too.
    String(String),
    List(Vec<Value>),
    /// In source order.
    Map(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub key_span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub struct DataError {
    pub message: String,
    pub span: Span,
    /// The data is past a limit of depth or size, and may well be valid.
    pub past_limit: bool,
}

impl Value {
    /// The entries of a map; none for anything else.
    pub fn entries(&self) -> &[Entry] {
        match &self.data {
            Data::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list. Null has none, and any other value stands for a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.data {
            Data::List(items) => items,
            Data::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn entry_any_case(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn get_any_case(&self, key: &str) -> Option<&Self> {
        self.entry_any_case(key).map(|entry| &entry.value)
    }

    /// Follows keys through nested maps, in any letter case.
    pub fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |value, key| value.get_any_case(key))
    }

    /// The text of a string, number or boolean.
    pub fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) | Data::Number(text) => Some(text),
            Data::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.data {
            Data::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    /// A number, also one written in quotes.
    pub fn as_number(&self) -> Option<f64> {
        self.as_str()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Whether this is null, white space, or a list or map of nothing.
    pub fn is_blank(&self) -> bool {
        match &self.data {
            Data::Null => true,
            Data::String(text) => text.trim().is_empty(),
            Data::List(items) => items.is_empty(),
            Data::Map(entries) => entries.is_empty(),
            Data::Bool(_) | Data::Number(_) => false,
        }
    }

    /// This value and every value below it, in source order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let value = pending.pop()?;
            match &value.data {
                Data::List(items) => pending.extend(items.iter().rev()),
                Data::Map(entries) => {
                    pending.extend(entries.iter().rev().map(|entry| &entry.value))
                }
                _ => {}
            }
            Some(value)
        })
    }
}
