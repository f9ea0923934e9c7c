//! The closed grammar of a claim: a subject, a link, and pairs of a label and a number. Each
//! function takes text and returns what it read with the text that is left.

use canonry_syntax::prose::Phrases;
use canonry_syntax::text::fold_case;

use super::Number;
use crate::names::{self, SPLITTER};
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::registry::{Registry, Row, Stat};

const ARTICLES: &[&str] = &["a", "an", "the", "each", "every"];
const VERBS: &[&str] = &["has", "have", "is", "deals", "costs", "starts with", "spawns with"];
const DASHES: &[&str] = &["—", "–", "- "];
const MARKS: &[&str] = &[":", "=", ",", "(", "'s", "’s", "."];
const KNOB_LABELS: &[&str] = &["current", "value", "current value", "default"];
/// After a slash these make a rate, which is another quantity than the registered one.
const RATES: &[&str] = &["s", "sec", "second", "min", "minute", "turn", "tick", "hit", "level"];
const LONGEST_LABEL: usize = 5;

const SYNONYMS: &[(&str, &str)] = &[
    ("hp", "health"),
    ("hit points", "health"),
    ("dmg", "damage"),
    ("atk", "attack"),
    ("defence", "defense"),
    ("def", "defense"),
    ("spd", "speed"),
];

/// The live rows that have numbers, by what text may call them.
pub struct Subjects<'r> {
    registry: &'r Registry,
    /// `None` for a name that two of them share.
    names: Phrases<Option<&'r Row>>,
}

pub struct Pair<'r, 't> {
    pub stat: &'r Stat,
    pub number: Number<'t>,
}

impl<'r> Subjects<'r> {
    pub fn new(registry: &'r Registry) -> Self {
        let mut names = names::table();
        for row in registry.live_rows().filter(|row| !row.stats.is_empty()) {
            if let Some(name) = &row.name {
                let slot = names.slot(name);
                *slot = Some(slot.is_none().then_some(row));
            }
        }
        Self { registry, names }
    }

    fn id_or_name<'t>(&self, text: &'t str) -> Option<(&'r Row, &'t str)> {
        let text = text.trim_start();
        let token = SPLITTER.split(text).next()?.text;
        if let Some(row) =
            IdKind::suggested_by(token).and_then(|_| self.registry.live(&ids::fold(token)))
        {
            return (!row.stats.is_empty()).then(|| (row, &text[token.len()..]));
        }
        let found = self.names.opening(text)?;
        Some(((*found.value)?, &text[found.range.end..]))
    }

    /// The subject that opens `text`: its id, its name, or both.
    pub fn opening<'t>(&self, text: &'t str) -> Option<(&'r Row, &'t str)> {
        let (row, rest) =
            self.id_or_name(text).or_else(|| self.id_or_name(after(text, ARTICLES)?))?;
        let again = |text| {
            self.id_or_name(text).filter(|(other, _)| other.id == row.id).map(|(_, rest)| rest)
        };
        let bracketed = || after(again(after(rest, &["("])?)?, &[")"]);
        let dashed = || again(after(rest, DASHES)?);
        Some((row, bracketed().or_else(dashed).unwrap_or(rest)))
    }

    /// The subject that is all of `text`.
    pub fn whole(&self, text: &str) -> Option<&'r Row> {
        self.opening(text).filter(|(_, rest)| matches!(rest.trim(), "" | ":")).map(|(row, _)| row)
    }
}

/// What follows the first of `choices` that opens `text`, in any case. A word must end there.
fn after<'t>(text: &'t str, choices: &[&str]) -> Option<&'t str> {
    let text = text.trim_start();
    choices.iter().find_map(|choice| {
        let (head, rest) = text.split_at_checked(choice.len())?;
        let runs_on = choice.ends_with(char::is_alphabetic)
            && rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
        let is_same = head
            .bytes()
            .zip(choice.bytes())
            .all(|(a, b)| a.to_ascii_lowercase() == b || (a, b) == (b'\n', b' '));
        (is_same && !runs_on).then_some(rest)
    })
}

/// The pairs that a sentence states of `subject`, from the text that follows it.
pub fn predicate<'r, 't>(subject: &'r Row, text: &'t str) -> Vec<Pair<'r, 't>> {
    let spaced = text.starts_with(char::is_whitespace).then_some(text);
    let links = [after(text, VERBS), after(text, MARKS), after(text, DASHES), spaced];
    let mut readings = links.into_iter().flatten().map(|rest| pairs(subject, rest));
    readings.find(|pairs| !pairs.is_empty()).unwrap_or_default()
}

/// The pairs that open `text`, up to the first thing that is not one.
pub fn pairs<'r, 't>(subject: &'r Row, text: &'t str) -> Vec<Pair<'r, 't>> {
    let mut found = Vec::new();
    let mut next = pair(subject, text).or_else(|| bare_number(subject, text));
    while let Some((read, rest)) = next {
        found.push(read);
        let parted = after(rest, &[",", ";", "/", "·"]);
        let joined =
            after(parted.unwrap_or(rest), &["and"]).map(|rest| after(rest, VERBS).unwrap_or(rest));
        next = joined.or(parted).and_then(|rest| pair(subject, rest));
    }
    found
}

fn bare_number<'r, 't>(subject: &'r Row, text: &'t str) -> Option<(Pair<'r, 't>, &'t str)> {
    let stat = subject.stats.first().filter(|_| subject.kind == IdKind::Knob)?;
    let (number, rest) = Number::opening(text.trim_start())?;
    is_closed(rest).then_some((Pair { stat, number }, rest))
}

fn pair<'r, 't>(subject: &'r Row, text: &'t str) -> Option<(Pair<'r, 't>, &'t str)> {
    let text = text.trim_start();
    if let Some((number, rest)) = Number::opening(text) {
        let (stat, rest) = labels(subject, rest).find(|(_, rest)| is_closed(rest))?;
        return Some((Pair { stat, number }, rest));
    }
    labels(subject, after(text, ARTICLES).unwrap_or(text)).find_map(|(stat, rest)| {
        let rest = after(rest, &[":", "=", "is", "of"]).unwrap_or(rest);
        let (number, rest) = Number::opening(rest.trim_start())?;
        is_closed(rest).then_some((Pair { stat, number }, rest))
    })
}

/// Whether `rest` leaves the pair before it as it stands, unlike `left` or `per wave`.
fn is_closed(rest: &str) -> bool {
    let is_no_digit = |next: &str| !next.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_rate = rest.strip_prefix('/').is_some_and(|next| after(next, RATES).is_some());
    rest.trim().is_empty()
        || after(rest, &[".", "!", ",", ";", "(", ")", "[", "]", "and", "but"]).is_some()
        || after(rest, &["/", "·"]).is_some_and(is_no_digit) && !is_rate
        || after(rest, DASHES).is_some_and(is_no_digit) && rest.starts_with(char::is_whitespace)
}

/// Each label of `subject` that opens `text`, the longest first.
fn labels<'r, 't>(subject: &'r Row, text: &'t str) -> impl Iterator<Item = (&'r Stat, &'t str)> {
    let words = SPLITTER.split(text).take(LONGEST_LABEL);
    let words = words.take_while(|word| word.text.starts_with(char::is_alphabetic));
    let ends: Vec<_> = words.map(|word| word.range.end).collect();
    ends.into_iter()
        .rev()
        .filter_map(move |end| Some((labelled(subject, &text[..end])?, &text[end..])))
}

/// The one number of `subject` that `label` can mean.
pub fn labelled<'r>(subject: &'r Row, label: &str) -> Option<&'r Stat> {
    let label = spelled_out(label.trim_end_matches([':', ' ']));
    if subject.kind == IdKind::Knob {
        return subject.stats.first().filter(|_| KNOB_LABELS.contains(&label.as_str()));
    }
    let is_same = |a: &str, b: &str| a == b;
    let is_synonym = |a: &str, b: &str| in_usual_words(a) == in_usual_words(b);
    let is_qualified =
        |a: &str, b: &str| is_synonym(unqualified(a), b) || is_synonym(a, unqualified(b));
    let keys: Vec<_> = subject.stats.iter().map(|stat| (stat, spelled_out(&stat.key))).collect();
    for fits in [&is_same as &dyn Fn(&str, &str) -> bool, &is_synonym, &is_qualified] {
        let mut fitting = keys.iter().filter(|(_, key)| fits(&label, key));
        if let Some(&(stat, _)) = fitting.next() {
            return fitting.next().is_none().then_some(stat);
        }
    }
    None
}

fn spelled_out(label: &str) -> String {
    fold_case(label).replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn unqualified(label: &str) -> &str {
    let leading = ["base ", "max "].iter().find_map(|word| label.strip_prefix(word));
    leading
        .or_else(|| [" base", " max"].iter().find_map(|word| label.strip_suffix(word)))
        .unwrap_or(label)
}

/// A label as what stands before its last word or words, and those by their usual name.
fn in_usual_words(label: &str) -> (&str, &str) {
    let split =
        |word: &str| label.strip_suffix(word).filter(|head| head.is_empty() || head.ends_with(' '));
    let known =
        SYNONYMS.iter().find_map(|&(short, usual)| Some((split(short).or(split(usual))?, usual)));
    known.unwrap_or((label, ""))
}
