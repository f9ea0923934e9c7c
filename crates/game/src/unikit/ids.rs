//! What an id looks like, how one is found in text, and which slips still name it.

use std::ops::Range;

/// What an id names: a row of one of the registry's lists, or a criterion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdKind {
    Pillar,
    System,
    Flow,
    Goal,
    Criterion,
    Entity,
    Formula,
    ContentType,
    Unit,
    Resource,
    Track,
    Knob,
    Event,
    Term,
}

/// What follows the prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IdShape {
    Number,
    Slug,
    NumberedSlug,
}

/// Events and terms have no prefix, so text is never searched for them as ids.
const PREFIXES: &[(IdKind, &str, IdShape)] = &[
    (IdKind::Pillar, "PIL", IdShape::Number),
    (IdKind::System, "SYS", IdShape::Slug),
    (IdKind::Flow, "FLOW", IdShape::Slug),
    (IdKind::Goal, "GOAL", IdShape::NumberedSlug),
    (IdKind::Criterion, "AC", IdShape::NumberedSlug),
    (IdKind::Entity, "ENT", IdShape::Slug),
    (IdKind::Formula, "FORM", IdShape::Slug),
    (IdKind::ContentType, "CT", IdShape::Slug),
    (IdKind::Unit, "CU", IdShape::NumberedSlug),
    (IdKind::Resource, "RES", IdShape::Slug),
    (IdKind::Track, "TRACK", IdShape::Slug),
    (IdKind::Knob, "KNOB", IdShape::Slug),
];

/// What English hangs on a name to make an adjective of it.
const ADJECTIVE_ENDINGS: &[&str] =
    &["driven", "based", "owned", "side", "related", "specific", "like", "only", "level"];

impl IdKind {
    pub fn with_prefix(prefix: &str) -> Option<Self> {
        PREFIXES.iter().find(|row| row.1.eq_ignore_ascii_case(prefix)).map(|row| row.0)
    }

    /// The kind whose prefix opens `token` in any case, before a `-` or `_`.
    pub fn suggested_by(token: &str) -> Option<Self> {
        Self::with_prefix(token.split_once(['-', '_'])?.0)
    }

    /// The kind of a well-formed id.
    pub fn of(id: &str) -> Option<Self> {
        Self::suggested_by(id).filter(|kind| kind.admits(id))
    }

    fn spelling(self) -> Option<(&'static str, IdShape)> {
        PREFIXES.iter().find(|row| row.0 == self).map(|row| (row.1, row.2))
    }

    /// Whether `id` has the shape of this kind's ids.
    pub fn admits(self, id: &str) -> bool {
        let Some((prefix, shape)) = self.spelling() else {
            return self == Self::Term || is_snake_case(id);
        };
        let Some(rest) = id.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('-')) else {
            return false;
        };
        let is_slug = |text: &str| text.split('-').all(is_lower_word);
        match shape {
            IdShape::Number => is_number(rest),
            IdShape::Slug => is_slug(rest),
            IdShape::NumberedSlug => {
                rest.rsplit_once('-').is_some_and(|(slug, n)| is_slug(slug) && is_number(n))
            }
        }
    }

    /// The shape, as a message shows it.
    pub fn pattern(self) -> String {
        match self.spelling() {
            Some((prefix, IdShape::Number)) => format!("{prefix}-<n>"),
            Some((prefix, IdShape::Slug)) => format!("{prefix}-<slug>"),
            Some((prefix, IdShape::NumberedSlug)) => format!("{prefix}-<slug>-<n>"),
            None => "snake_case".to_owned(),
        }
    }

    pub fn is_numbered(self) -> bool {
        self.spelling().is_some_and(|(_, shape)| shape != IdShape::Slug)
    }

    pub fn is_fact(self) -> bool {
        matches!(self, Self::Entity | Self::Formula | Self::Unit) || self.is_optional_fact()
    }

    /// The facts that many projects never register at all.
    pub fn is_optional_fact(self) -> bool {
        matches!(self, Self::Resource | Self::Track | Self::Knob)
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_lower_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

pub fn is_snake_case(text: &str) -> bool {
    text.split('_').all(is_lower_word)
}

/// `sys_Deep_water` as `SYS-deep-water`. A token with no known prefix stays as it is.
pub fn fold(token: &str) -> String {
    match token.split_once(['-', '_']) {
        Some((prefix, rest)) if IdKind::with_prefix(prefix).is_some() => {
            let rest = rest.to_ascii_lowercase().replace('_', "-");
            [&prefix.to_ascii_uppercase(), "-", &rest].concat()
        }
        _ => token.to_owned(),
    }
}

/// `FORM_RADIUS` and `form_radius` are what a program calls things, and no slips of the pen.
pub fn is_code_name(token: &str) -> bool {
    let has = |case: fn(&u8) -> bool| token.as_bytes().iter().any(case);
    token.contains('_') && !(has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase))
}

/// What stands between an id's prefix and its number, if it has one.
pub fn slug(id: &str) -> &str {
    let rest = id.split_once('-').map_or(id, |(_, rest)| rest);
    match IdKind::suggested_by(id).and_then(IdKind::spelling) {
        Some((_, IdShape::NumberedSlug)) => rest.rsplit_once('-').map_or(rest, |(slug, _)| slug),
        _ => rest,
    }
}

/// `SYS-tide` of `SYS-tide-driven`.
pub fn without_adjective_ending(id: &str) -> Option<&str> {
    id.rsplit_once('-').filter(|(_, ending)| ADJECTIVE_ENDINGS.contains(ending)).map(|(id, _)| id)
}

/// Each longest run of ASCII letters, digits, `_` and `-`, less the `_` and `-` that end it.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + text.as_bytes()[next..].iter().position(is_part)?;
        next = start + text.as_bytes()[start..].iter().take_while(|byte| is_part(byte)).count();
        Some(start..start + text[start..next].trim_end_matches(['-', '_']).len())
    })
}

/// The tokens that open with an id's prefix, but for patterns such as `AC-tide-*` and `SYS-id`.
pub fn candidates(text: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(text).filter(|range| {
        let token = &text[range.clone()];
        let runs_on = || ["-*", "-<", "-[", "-{"].iter().any(|p| text[range.end..].starts_with(p));
        IdKind::suggested_by(token).is_some()
            && !runs_on()
            && !matches!(slug(&fold(token)), "id" | "ids" | "slug")
    })
}

/// The ids of one kind in `text`, folded.
pub fn all_of(kind: IdKind, text: &str) -> impl Iterator<Item = String> {
    candidates(text).map(|range| fold(&text[range])).filter(move |id| kind.admits(id))
}
