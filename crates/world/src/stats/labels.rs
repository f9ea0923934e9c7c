//! Values that follow a label, such as `Armor Class 15` or `CR 2 (XP 450; PB +2)`.

use std::sync::LazyLock;

use regex::Regex;

use super::patterns::pattern;
use super::sheet::{Experience, Rating};
use super::tables::{Ability, Challenge, SIZES, SKILLS, Size};
use super::text::{DIGITS, SIGN};
use super::{Classes, Sheet, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Armor,
    HitPoints,
    HitDice,
    Size,
    Level,
    Class,
    Challenge,
    Experience,
    Proficiency,
    Saves,
    Skills,
}

/// Where one spelling opens another, the longer comes first.
const SPELLINGS: [(&str, Label); 19] = [
    ("armor class", Label::Armor),
    ("armour class", Label::Armor),
    ("ac", Label::Armor),
    ("hit points", Label::HitPoints),
    ("hp", Label::HitPoints),
    ("hit dice", Label::HitDice),
    ("size", Label::Size),
    ("level", Label::Level),
    ("class", Label::Class),
    ("challenge rating", Label::Challenge),
    ("challenge", Label::Challenge),
    ("cr", Label::Challenge),
    ("experience points", Label::Experience),
    ("xp", Label::Experience),
    ("proficiency bonus", Label::Proficiency),
    ("pb", Label::Proficiency),
    ("saving throws", Label::Saves),
    ("skills", Label::Skills),
    ("proficiencies", Label::Skills),
];

impl Label {
    /// The label that `text` opens with, and what follows it and any `(AC)`.
    fn opening(text: &str) -> Option<(Self, &str)> {
        SPELLINGS.iter().find_map(|&(spelling, label)| {
            let (start, rest) = text.split_at_checked(spelling.len())?;
            let is_word = !rest.starts_with(char::is_alphanumeric);
            let repeated = rest.trim_start().strip_prefix('(').and_then(|it| it.split_once(')'));
            let repeated = repeated
                .filter(|(short, _)| SPELLINGS.iter().any(|it| it.0.eq_ignore_ascii_case(short)));
            (is_word && start.eq_ignore_ascii_case(spelling))
                .then(|| (label, repeated.map_or(rest, |(_, rest)| rest)))
        })
    }

    /// The label that is all of a table cell.
    pub fn of_cell(cell: &str) -> Option<Self> {
        let (label, rest) = Self::opening(cell)?;
        rest.trim_matches([' ', ':']).is_empty().then_some(label)
    }

    /// The label that opens a line, with its value. A sentence that merely starts with the same
    /// word has none.
    pub fn of_line(line: &Text) -> Option<(Self, Text)> {
        static BARE_VALUE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^[-+0-9⅛¼½][0-9/.,d +]*(?:$|[(;|]|[A-Z])"));
        if line.opens_in_italics() && !sizes(line).is_empty() {
            return Some((Self::Size, line.clone()));
        }
        let (label, rest) = Self::opening(line)?;
        let value = line.part(rest.trim_start_matches([' ', '\t', '\u{a0}', ':', '.']));
        let name = line.part(line.before(rest));
        let gap = &rest[..rest.len() - value.len()];
        let has_markup = || value.span().start() > name.span().end() + gap.len();
        let is_set_off = gap.contains(':') || value.is_empty() || has_markup();
        let is_value = match label {
            Self::Saves | Self::Skills => true,
            Self::Level | Self::Class | Self::Size => is_set_off,
            _ => is_set_off || BARE_VALUE.is_match(&value),
        };
        is_value.then_some((label, value))
    }

    /// Whether this label, with this value, shows a table of scores to be a creature's.
    pub fn marks_a_block(self, value: &Text) -> bool {
        matches!(self, Self::Armor | Self::HitPoints | Self::Challenge)
            || self == Self::Level && value.number().is_some()
    }
}

/// `Medium or Small Humanoid`; not the `Tiny` of `Large swarm of Tiny beasts`.
fn sizes(text: &str) -> Vec<&'static Size> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let named = words.filter(|word| !word.eq_ignore_ascii_case("or"));
    named.map_while(|word| SIZES.iter().find(|it| it.name.eq_ignore_ascii_case(word))).collect()
}

impl Sheet<'_> {
    pub(super) fn add_value(&mut self, label: Label, value: &Text) {
        match label {
            Label::Armor => self.armor.extend(value.number()),
            Label::HitPoints => self.hit_points.extend(value.number().map(|points| {
                let dice = value.parenthesis_after(&points.text).and_then(|it| lone_dice(&it));
                (points, dice)
            })),
            Label::HitDice => self.hit_dice.extend(lone_dice(value)),
            Label::Size => self.sizes.extend(sizes(value)),
            Label::Level => self.levels.extend(value.number()),
            Label::Class if self.classes.is_none() => self.classes = Classes::parse(value),
            Label::Class => {}
            Label::Challenge => self.add_challenge(value),
            Label::Experience => self.add_experience(value, value, None),
            Label::Proficiency => self.proficiency.extend(value.number()),
            Label::Saves | Label::Skills => self.add_bonuses(value),
        }
    }

    fn add_challenge(&mut self, value: &Text) {
        static RATING: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^([⅛¼½]|[0-9]+/[0-9]+|-?[0-9]*\.?[0-9]+)(?:$|[,;.]$|[,;(]|\s+(?:[^-+–/ot\s]|[-–] \D))",
            )
        });
        static XP: LazyLock<Regex> = LazyLock::new(|| {
            pattern(&format!(r"(?i)\bxp:? *({DIGITS})|({DIGITS})(?: or [0-9]+)? *xp\b"))
        });
        static PROFICIENCY: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)\b(?:pb|proficiency bonus)\b[ :]*"));
        // What goes on as thousands or as XP is no rating.
        static OTHER_RATING: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)\bor (?:cr )?([0-9]+(?:/[0-9])?)([,.][0-9]| ?xp)?"));
        let Some(written) = RATING.captures(value).and_then(|found| found.get(1)) else { return };
        let challenge = Challenge::rated(written.as_str());
        self.ratings.push(Rating { text: value.part(written.as_str()), challenge });
        let rest = value.part(value.after(written.as_str()));
        let others = OTHER_RATING.captures_iter(&rest).filter(|found| found.get(2).is_none());
        self.other_ratings.extend(others.filter_map(|found| Challenge::rated(&found[1])));
        let points = XP.captures(&rest).and_then(|found| found.get(1).or(found.get(2)));
        if let Some(points) = points.filter(|_| challenge.is_some()) {
            self.add_experience(&rest.part(&rest[points.start()..]), &rest, challenge);
        }
        let bonus = PROFICIENCY.find(&rest).map(|label| rest.part(&rest[label.end()..]));
        self.proficiency.extend(bonus.and_then(|bonus| bonus.number()));
    }

    fn add_experience(&mut self, value: &Text, line: &Text, beside: Option<&'static Challenge>) {
        static IN_LAIR: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"(?i)\bor ({DIGITS})(?: xp)? in (?:its )?lair")));
        let in_lair = IN_LAIR.captures(line).and_then(|it| line.number_at(it.get(1)?.as_str()));
        let stated = [(value.number(), false), (in_lair, true)].into_iter();
        self.experience.extend(
            stated.filter_map(|(points, in_lair)| {
                Some(Experience { points: points?, beside, in_lair })
            }),
        );
    }

    /// `Con +3, Wis +2`, or `Stealth (+6)`.
    fn add_bonuses(&mut self, value: &Text) {
        static BONUS: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"([A-Za-z][A-Za-z ]*?)[ :(]*({SIGN}[0-9]+)")));
        for found in BONUS.captures_iter(value) {
            let (_, [name, bonus]) = found.extract();
            let rest = &value[value.before(bonus).len()..];
            self.add_bonus(name.trim_start_matches("and "), &value.part(rest));
        }
    }

    /// The bonus of the save or skill that `name` names, if it names one.
    pub(super) fn add_bonus(&mut self, name: &str, bonus: &Text) {
        let Some(bonus) = bonus.number() else { return };
        let name = name.replace('_', " ");
        if let Some(ability) = Ability::named(&name) {
            self.saves.push((ability, bonus));
        } else if let Some(skill) = SKILLS.iter().find(|skill| skill.0.eq_ignore_ascii_case(&name))
        {
            self.skills.push((skill.0, skill.1, bonus));
        }
    }
}

/// Dice that are all of a value: not `3d8 plus 2d10`, nor `1d8 per level`.
fn lone_dice(value: &Text) -> Option<super::Dice> {
    value.dice().filter(|dice| dice.text.len() == value.trim_end_matches('.').len())
}
