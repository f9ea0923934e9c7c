//! A note's front matter: its names, its kinds, and where each key stands.

use canonry_project::file_names::fold;
use canonry_syntax::prose::folded_words;
use canonry_syntax::text::{Span, fold_case};
use canonry_syntax::{Data, Document, Entry, Value};

const ALIAS_KEYS: [&str; 3] = ["name", "alias", "aliases"];
const TYPE_KEYS: [&str; 5] =
    ["type", "settlement_type", "establishment_type", "organization_type", "terrain_type"];
const KIND_KEYS: [&str; 5] = ["notetype", "note_type", "note-type", "fileclass", "type"];
/// Dates, climates and states are short; longer values are prose that no rule reads.
const LONGEST_KEPT_VALUE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrontMatter {
    /// With the offset at which it would go.
    Absent(usize),
    Invalid,
    /// A key to a line. Another would go at `end`, after `indent` spaces.
    Lines {
        end: usize,
        indent: usize,
    },
    /// Valid, but in a form that takes no further line, such as `{a: 1}`.
    Closed,
}

pub struct Properties {
    pub front_matter: FrontMatter,
    pub fields: Vec<Field>,
    /// Its `name` and aliases, folded.
    pub aliases: Vec<String>,
    /// Folded, and split at `/`.
    pub tags: Vec<String>,
    /// The words of the keys that give a type.
    types: Vec<String>,
}

pub struct Field {
    /// In lower case.
    pub key: Box<str>,
    pub key_span: Span,
    /// The value, or the items of a list, if that is short.
    pub text: Box<str>,
    /// If the value is empty: all from the end of the key to the end of the value.
    pub blank: Option<Span>,
    pub is_list: bool,
}

impl Properties {
    pub fn of(doc: &Document) -> Self {
        let texts =
            |key: &str| doc.field(key).into_iter().flat_map(Value::items).filter_map(Value::as_str);
        let mut aliases: Vec<String> =
            ALIAS_KEYS.into_iter().flat_map(texts).map(|alias| fold(alias.trim())).collect();
        aliases.sort_unstable();
        aliases.dedup();
        let tags = texts("tags").flat_map(|tag| tag.split(['/', ',', ' ', '#']));
        let entries = doc.fields().map_or(&[][..], Value::entries);
        Self {
            front_matter: match &doc.front_matter {
                None => FrontMatter::Absent(doc.body.start()),
                Some(front) if front.value.is_err() => FrontMatter::Invalid,
                Some(front) => match indent_of_keys(doc) {
                    Some(indent) => FrontMatter::Lines { end: front.content.end(), indent },
                    None => FrontMatter::Closed,
                },
            },
            fields: entries.iter().map(|entry| Field::of(doc, entry)).collect(),
            aliases,
            tags: tags.filter(|tag| !tag.is_empty()).map(fold_case).collect(),
            types: TYPE_KEYS.into_iter().flat_map(texts).flat_map(folded_words).collect(),
        }
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &*field.key == key)
    }

    pub fn filled(&self, key: &str) -> Option<&Field> {
        self.field(key).filter(|field| field.blank.is_none())
    }

    /// The property that says what kind of note this is.
    pub fn kind(&self) -> Option<&Field> {
        KIND_KEYS.iter().find_map(|key| self.filled(key))
    }

    /// Whether the property is there, and does not say no.
    pub fn is_set(&self, key: &str) -> Option<bool> {
        self.filled(key).map(|field| !field.text.eq_ignore_ascii_case("false"))
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// Whether one of `kinds` is among its tags or types.
    pub fn is_any(&self, kinds: &[&str]) -> bool {
        self.tags.iter().chain(&self.types).any(|kind| kinds.contains(&kind.as_str()))
    }

    pub fn is_stub(&self) -> bool {
        self.field("status").is_some_and(|status| status.text.eq_ignore_ascii_case("stub"))
    }
}

impl Field {
    fn of(doc: &Document, entry: &Entry) -> Self {
        let items: Vec<&str> = entry.value.items().iter().filter_map(Value::as_str).collect();
        let text = Some(items.join(", ")).filter(|text| text.len() <= LONGEST_KEPT_VALUE);
        let is_blank = entry.value.is_blank()
            || matches!(&entry.value.data, Data::List(items) if items.iter().all(Value::is_blank));
        Self {
            key: fold_case(&entry.key).into(),
            key_span: entry.key_span,
            text: text.unwrap_or_default().trim().into(),
            blank: is_blank.then(|| after_key(doc, entry)),
            is_list: matches!(entry.value.data, Data::List(_)),
        }
    }

    /// The items of a list, or else the one value.
    pub fn values(&self) -> Vec<&str> {
        if self.is_list { self.text.split(", ").collect() } else { vec![&self.text] }
    }
}

/// `None` if the keys are in braces, or more than spaces stands before the first.
fn indent_of_keys(doc: &Document) -> Option<usize> {
    let Some(fields) = doc.fields() else { return Some(0) };
    if doc.source(fields.span).starts_with('{') {
        return None;
    }
    let Some(first) = fields.entries().first() else { return Some(0) };
    let before = &doc.text[..first.key_span.start()];
    let unindented = before.trim_end_matches(' ');
    unindented.ends_with(['\n', '\r']).then_some(before.len() - unindented.len())
}

fn after_key(doc: &Document, entry: &Entry) -> Span {
    let start = entry.key_span.end();
    let colon = doc.text[start..].find(':').map_or(start, |colon| start + colon + 1);
    let written = doc.source(entry.value.span).trim_end();
    let value_end = if written.is_empty() { 0 } else { Span::of(written, doc.text).end() };
    Span::new(start, colon.max(value_end))
}
