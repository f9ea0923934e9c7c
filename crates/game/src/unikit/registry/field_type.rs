//! The types of a content type's fields, and which values each of them takes.

use std::fmt;

use canonry_syntax::text::nfc;
use canonry_syntax::{MAX_DEPTH, Value};

use super::spanned::Spanned;
use crate::unikit::ids::{self, IdKind};

#[derive(Clone, Debug)]
pub enum FieldType {
    Int,
    Float,
    Bool,
    /// With the values of `enum(a, b)`.
    Enum(Vec<String>),
    /// `string`, `asset-ref` or `loc-ref`.
    Scalar(String),
    /// With the prefix, in capitals.
    Ref(String),
    List(Box<FieldType>),
    Unknown(String),
}

impl FieldType {
    /// Reads the type that `text` starts with; what follows it, such as a range, is a remark.
    pub fn parse(text: &str) -> Self {
        Self::parse_within(text, 0)
    }

    fn parse_within(text: &str, depth: usize) -> Self {
        let text = text.trim();
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        let between =
            |open, close| Some(rest.trim_start().strip_prefix(open)?.rsplit_once(close)?.0);
        let name = name.to_lowercase();
        match (name.as_str(), between('<', '>')) {
            _ if rest.starts_with('[') => Self::Unknown(format!("{name}[]")),
            ("int", _) => Self::Int,
            ("float", _) => Self::Float,
            ("bool", _) => Self::Bool,
            ("string" | "asset-ref" | "loc-ref", _) => Self::Scalar(name),
            ("enum", _) => {
                let values = between('(', ')').into_iter().flat_map(|list| list.split([',', '|']));
                let bare = |value: &str| value.trim().trim_matches(['"', '\'']).to_owned();
                Self::Enum(values.map(bare).collect())
            }
            ("ref", Some(prefix)) if IdKind::with_prefix(prefix.trim()).is_some() => {
                Self::Ref(prefix.trim().to_uppercase())
            }
            ("list", Some(item)) if depth < MAX_DEPTH => {
                Self::List(Box::new(Self::parse_within(item, depth + 1)))
            }
            (_, Some(inner)) => Self::Unknown(format!("{name}<{}>", inner.replace(' ', ""))),
            (_, None) => Self::Unknown(name),
        }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown(_))
    }

    /// The type and the value of each single thing in `value`, lists taken apart.
    pub fn leaves<'a>(&'a self, value: &'a Value) -> Vec<(&'a Self, &'a Value)> {
        match self {
            _ if value.is_blank() => Vec::new(),
            Self::List(item) => value.items().iter().flat_map(|each| item.leaves(each)).collect(),
            _ => vec![(self, value)],
        }
    }

    /// What a leaf of `field` would have to be, if `value` is not that.
    pub fn unmet_by(&self, value: &Value, field: &Field) -> Option<String> {
        let text = value.as_str().map(str::trim);
        let unless = |fits: bool, wanted: &str| (!fits).then(|| wanted.to_owned());
        match self {
            Self::Int | Self::Float => {
                let is_int = matches!(self, Self::Int);
                let Some(number) = value.as_number().filter(|n| !is_int || n.fract() == 0.0) else {
                    return unless(false, if is_int { "a whole number" } else { "a number" });
                };
                let [low, high] = field.range?;
                unless((low..=high).contains(&number), &format!("from {low} to {high}"))
            }
            Self::Bool => unless(text.and_then(truth).is_some(), "`true` or `false`"),
            Self::Enum(inline) => {
                let values = if field.values.is_empty() { inline } else { &field.values };
                let is_listed = |text| values.iter().any(|value| nfc(value) == nfc(text));
                let fits = values.is_empty() || text.is_some_and(is_listed);
                (!fits).then(|| format!("one of {}", values.join(", ")))
            }
            Self::Scalar(_) => unless(text.is_some(), "a single value"),
            Self::Ref(prefix) => {
                let kind = text.and_then(|text| IdKind::of(&ids::fold(text)));
                unless(
                    kind == IdKind::with_prefix(prefix),
                    &format!("an id that starts with {prefix}-"),
                )
            }
            Self::List(_) | Self::Unknown(_) => None,
        }
    }
}

/// A truth value in any of the spellings that YAML has had.
pub fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Two types that are shown alike are the same type.
impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int => f.write_str("int"),
            Self::Float => f.write_str("float"),
            Self::Bool => f.write_str("bool"),
            Self::Enum(_) => f.write_str("enum"),
            Self::Scalar(name) | Self::Unknown(name) => f.write_str(name),
            Self::Ref(prefix) => write!(f, "ref<{prefix}>"),
            Self::List(item) => write!(f, "list<{item}>"),
        }
    }
}

pub struct Field {
    pub name: Spanned<String>,
    pub kind: Option<FieldType>,
    pub range: Option<[f64; 2]>,
    pub values: Vec<String>,
}
