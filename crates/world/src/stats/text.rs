//! Text without its markup that still knows its place in the file, and the numbers and dice in it.

use std::fmt;
use std::ops::{Deref, Range};
use std::rc::Rc;
use std::sync::LazyLock;

use canonry_syntax::text::Span;
use canonry_syntax::{Dialect, Document, Plain, Value};
use regex::Regex;

use super::patterns::pattern;

/// Digits, with any of the usual separators between thousands.
pub const DIGITS: &str = r"(?:[0-9]{1,3}(?:[,.\x20\u{a0}\u{2009}\u{202f}][0-9]{3})+\b|[0-9]+)";
/// A plus, or any dash that passes for a minus.
pub const SIGN: &str = r"[-+−–]";

/// Larger numbers are no part of the game, and sums of smaller ones cannot overflow.
const LARGEST: i32 = 9_999_999;
const MOST_DICE: i32 = 999;

#[derive(Clone)]
pub struct Text {
    source: Rc<Source>,
    range: Range<usize>,
}

enum Source {
    Markdown(Plain),
    Scalar(Scalar),
    /// A YAML string that holds Markdown.
    MarkdownInScalar(Plain, Scalar),
}

struct Scalar {
    meant: String,
    written: String,
    span: Span,
}

#[derive(Clone)]
pub struct Number {
    pub value: i32,
    /// With its sign.
    pub text: Text,
}

#[derive(Clone)]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub bonus: Option<i32>,
    pub text: Text,
}

impl Text {
    pub fn rendered(plain: Plain) -> Self {
        Self::whole(plain.text.len(), Source::Markdown(plain))
    }

    pub fn of_scalar(doc: &Document, value: &Value) -> Option<Self> {
        let meant = value.as_str()?;
        let written = doc.source(value.span).to_owned();
        let scalar = Scalar { meant: meant.to_owned(), written, span: value.span };
        if !meant.contains(['*', '_', '`', '[']) {
            return Some(Self::whole(meant.len(), Source::Scalar(scalar)));
        }
        let inner =
            Document::parse_part(doc.path, meant, Span::of(meant, meant), Dialect::OBSIDIAN);
        let plain = Plain::of(&inner, &inner.inlines);
        Some(Self::whole(plain.text.len(), Source::MarkdownInScalar(plain, scalar)))
    }

    fn whole(length: usize, source: Source) -> Self {
        Self { source: Rc::new(source), range: 0..length }.trimmed()
    }

    /// `part` is a slice of this text.
    pub fn part(&self, part: &str) -> Self {
        let range = Span::of(part, self).shifted(self.range.start).range();
        Self { source: self.source.clone(), range }
    }

    pub fn trimmed(&self) -> Self {
        self.part(self.trim())
    }

    /// What follows `part`, which is a slice of this text.
    pub fn after(&self, part: &str) -> &str {
        &self[Span::of(part, self).end()..]
    }

    /// What precedes `part`, which is a slice of this text.
    pub fn before(&self, part: &str) -> &str {
        &self[..Span::of(part, self).start()]
    }

    pub fn span(&self) -> Span {
        match &*self.source {
            Source::Markdown(plain) => plain.span(self.range.clone()),
            Source::Scalar(scalar) => scalar.locate(self.range.clone()),
            Source::MarkdownInScalar(plain, it) => {
                it.locate(plain.span(self.range.clone()).range())
            }
        }
    }

    /// Whether this is a value of YAML, and not part of the body.
    pub fn is_data(&self) -> bool {
        !matches!(*self.source, Source::Markdown(_))
    }

    pub fn opens_in_italics(&self) -> bool {
        let Source::Markdown(plain) = &*self.source else { return false };
        plain.inline_at(self.range.start).is_some_and(|it| it.style.emphasis && !it.style.strong)
    }

    /// The number that this text opens with, unless it goes on as a sum, a range, a share or a word.
    pub fn number(&self) -> Option<Number> {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{SIGN}?{DIGITS}")));
        static GOES_ON: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?ix) ^(?: [a-z%+] | [.,][0-9]
                  | \ * (?: [+×] | [-−–/*x] \ * [0-9] | (?:plus|minus|times|per)\b
                          | \(? (?: (?:out\ )? of | max(?:imum)?[.:]? ) \ * [0-9] ) )",
            )
        });
        let written = NUMBER.find(self)?.as_str();
        let rest = self.after(written);
        let has_unit = ["xp", "hp"].iter().any(|unit| rest.eq_ignore_ascii_case(unit));
        (has_unit || !GOES_ON.is_match(rest)).then(|| self.number_at(written))?
    }

    /// `part` is a slice of this text that holds just a number.
    pub fn number_at(&self, part: &str) -> Option<Number> {
        Some(Number { value: integer(part)?, text: self.part(part) })
    }

    /// The dice that this text opens with, unless more than one flat bonus is added to them.
    pub fn dice(&self) -> Option<Dice> {
        static DICE: LazyLock<Regex> = LazyLock::new(|| {
            pattern(&format!(r"^([0-9]+) ?[dD]([0-9]+)(?:\s*({SIGN}\s*[0-9]+))?"))
        });
        static GOES_ON: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(?:[a-zA-Z|]|\s*(?:[-+−–×*/]|x\b))"));
        let found = DICE.captures(self)?;
        let whole = found.get_match().as_str();
        let small = |index: usize| integer(&found[index]).filter(|&it| it <= MOST_DICE);
        let bonus = found.get(3).and_then(|bonus| integer(bonus.as_str()));
        let dice = Dice { count: small(1)?, sides: small(2)?, bonus, text: self.part(whole) };
        (!GOES_ON.is_match(self.after(whole))).then_some(dice)
    }

    /// What stands in the parenthesis that directly follows `part`.
    pub fn parenthesis_after(&self, part: &Self) -> Option<Self> {
        let rest = &self[part.range.end - self.range.start..];
        let (inside, _) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
        Some(self.part(inside.trim()))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        let whole = match &*self.source {
            Source::Markdown(plain) | Source::MarkdownInScalar(plain, _) => &plain.text,
            Source::Scalar(scalar) => &scalar.meant,
        };
        &whole[self.range.clone()]
    }
}

impl Scalar {
    /// Quotes, escapes and folded lines shift offsets, but leave a number's occurrences in order.
    fn locate(&self, range: Range<usize>) -> Span {
        let part = &self.meant[range.clone()];
        let earlier = self.meant[..range.start].matches(part).count();
        let written = self.written.match_indices(part).nth(earlier);
        written
            .map_or(self.span, |(at, _)| Span::new(at, at + part.len()).shifted(self.span.start()))
    }
}

pub fn integer(written: &str) -> Option<i32> {
    let digits: String = written.chars().filter(char::is_ascii_digit).collect();
    let size = digits.parse().ok().filter(|&size: &i32| size <= LARGEST)?;
    Some(if written.starts_with(['-', '−', '–']) { -size } else { size })
}

impl Number {
    pub fn has_sign(&self) -> bool {
        !self.text.starts_with(|c: char| c.is_ascii_digit())
    }
}

impl Dice {
    /// Of the dice alone, rounded down.
    pub fn average(&self) -> i32 {
        self.count * (self.sides + 1) / 2
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        match self.bonus {
            Some(bonus) => write!(f, " {} {}", if bonus < 0 { '-' } else { '+' }, bonus.abs()),
            None => Ok(()),
        }
    }
}
