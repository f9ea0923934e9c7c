//! Stat blocks written as YAML: plain front matter, and the Fantasy Statblocks plugin's form.

use canonry_syntax::prose::folded_words;
use canonry_syntax::text::Span;
use canonry_syntax::{Data, Document, Value};
use regex::regex;

use super::labels::Label;
use super::sheet::Score;
use super::tables::{Ability, LEVELS};
use super::{Classes, Sheet, Text};
use crate::note::Note;

/// Of several keys for one value, the first that is filled counts.
type Keys = &'static [(&'static [&'static str], Label)];

const PROPERTY_KEYS: Keys = &[
    (&["challenge_rating"], Label::Challenge),
    (&["level"], Label::Level),
    (&["experience_points"], Label::Experience),
    (&["proficiency_bonus"], Label::Proficiency),
    (&["armor_class"], Label::Armor),
    // Beside a maximum, `hit_points` is how many are left.
    (&["hit_points_max", "hit_points"], Label::HitPoints),
    (&["hit_dice"], Label::HitDice),
    (&["size"], Label::Size),
];

const FANTASY_KEYS: Keys = &[
    (&["cr"], Label::Challenge),
    (&["ac"], Label::Armor),
    (&["hp"], Label::HitPoints),
    (&["hit_dice"], Label::HitDice),
    (&["size"], Label::Size),
];

/// A spell has a `level` and a `class` too.
const SPELL_KEYS: [&str; 5] = ["school", "casting_time", "casting time", "components", "duration"];
const SPELL_KINDS: [&str; 4] = ["spell", "spells", "cantrip", "cantrips"];
/// These name the rules that a note is written for.
const SYSTEM_KEYS: [&str; 4] = ["system", "game_system", "game system", "ruleset"];
/// These take the values of a creature that is not in sight.
const INHERITING_KEYS: [&str; 3] = ["monster", "creature", "extends"];
/// Words in the names of other games, and of the plugin's layouts for them.
const OTHER_GAMES: [&str; 17] = [
    "pathfinder",
    "starfinder",
    "pf",
    "pf1e",
    "pf2e",
    "pf2",
    "13th",
    "fate",
    "daggerheart",
    "shadowdark",
    "savage",
    "swade",
    "cthulhu",
    "bunkers",
    "ose",
    "osr",
    "4e",
];

/// The block that the front matter starts, if it does.
pub fn properties<'a>(doc: &Document<'a>, note: &Note) -> Option<Sheet<'a>> {
    let fields = doc.fields()?;
    let has = |key: &str| filled(fields, key).is_some();
    let classes = filled(fields, "class").into_iter().flat_map(Value::items);
    let classes = Classes::parse(&classes.filter_map(Value::as_str).collect::<Vec<_>>().join("/"));
    let is_spell = SPELL_KEYS.into_iter().any(has) || note.properties.is_any(&SPELL_KINDS);
    let level = filled(fields, "level").and_then(|it| Text::of_scalar(doc, it)?.number());
    // Level 0 is a cantrip's. A level past the last is a slip only beside a class of this game.
    let is_characters_level =
        level.is_none_or(|it| LEVELS.contains(&it.value) || it.value != 0 && classes.is_some());
    let is_block = has("challenge_rating")
        || has("level") && has("class") && is_characters_level && !is_spell
        || Ability::ALL.iter().all(|ability| has(ability.name()));
    if !is_block || has_other_layout(fields) {
        return None;
    }
    let mut sheet = Sheet::named(doc, fields, Span::of(doc.text, doc.text));
    sheet.add_keys(doc, fields, PROPERTY_KEYS);
    sheet.classes = classes;
    let stated = Ability::ALL.map(|it| score(doc, it, filled(fields, it.name())?));
    sheet.scores.extend(stated.into_iter().flatten());
    Some(sheet)
}

pub fn fantasy_front_matter<'a>(doc: &Document<'a>) -> Option<Sheet<'a>> {
    doc.field("statblock")?;
    fantasy(doc, doc.fields()?, doc.front_matter.as_ref()?.span)
}

pub fn fantasy<'a>(doc: &Document<'a>, block: &Value, span: Span) -> Option<Sheet<'a>> {
    let stats = block.get_any_case("stats")?.items();
    let inherits = INHERITING_KEYS.iter().any(|key| filled(block, key).is_some());
    if stats.len() != Ability::ALL.len() || inherits || has_other_layout(block) {
        return None;
    }
    let mut sheet = Sheet::named(doc, block, span);
    sheet.scores =
        Ability::ALL.iter().zip(stats).filter_map(|(&it, v)| score(doc, it, v)).collect();
    sheet.add_keys(doc, block, FANTASY_KEYS);
    for entry in block.entries() {
        // A key that ends in `+` adds to its list.
        match entry.key.to_ascii_lowercase().trim_end_matches('+') {
            "saves" | "skillsaves" => sheet.add_listed_bonuses(doc, &entry.value),
            "senses" | "traits" | "spells" => sheet.add_passages(doc, &entry.value),
            key if key.ends_with("actions") => sheet.add_passages(doc, &entry.value),
            _ => {}
        }
    }
    Some(sheet)
}

fn filled<'v>(map: &'v Value, key: &str) -> Option<&'v Value> {
    map.get_any_case(key).filter(|value| !value.is_blank())
}

/// Whether the note says which rules it is for, and those are not the fifth edition's.
pub fn is_for_other_game(doc: &Document) -> bool {
    let Some(fields) = doc.fields() else { return false };
    let stated = SYSTEM_KEYS.iter().filter_map(|key| filled(fields, key)).flat_map(Value::items);
    let systems: Vec<&str> = stated.filter_map(Value::as_str).collect();
    if systems.is_empty() {
        return false;
    }
    let fifth_edition = regex!(
        r"(?ix) (?:\b|d[n&]d|_) 5 (?:e|th|\b) | fifth | 2014 | 2024 | srd | homebrew
            | ^\W* (?:one\ ?)? (?: d[n&]d | dungeons\ (?:and|&)\ dragons ) (?:\ next)? \W*$"
    );
    systems.iter().all(|name| names_other_game(name) || !fifth_edition.is_match(name))
}

fn has_other_layout(block: &Value) -> bool {
    block.get_any_case("layout").and_then(Value::as_str).is_some_and(names_other_game)
}

fn names_other_game(name: &str) -> bool {
    name.contains("3.5")
        || folded_words(name).iter().any(|word| OTHER_GAMES.contains(&word.as_str()))
}

fn score(doc: &Document, ability: Ability, value: &Value) -> Option<Score> {
    let score = Text::of_scalar(doc, value)?.number().filter(|score| !score.has_sign())?;
    Some(Score { ability, score, modifier: None, save: None })
}

impl<'a> Sheet<'a> {
    fn named(doc: &Document<'a>, block: &Value, span: Span) -> Self {
        let name = filled(block, "name").and_then(Value::as_str).unwrap_or(doc.path.stem());
        Self {
            name: name.to_owned(),
            start: span.start(),
            source: doc.source(span),
            read: vec![span],
            ..Self::default()
        }
    }

    fn add_keys(&mut self, doc: &Document, block: &Value, keys: Keys) {
        for (names, label) in keys {
            let value = names.iter().find_map(|name| filled(block, name));
            if let Some(text) = value.and_then(|value| Text::of_scalar(doc, value)) {
                self.add_value(*label, &text);
            }
        }
    }

    /// `dexterity: 5`, or a `name` with a `desc`; in a list or not.
    fn add_listed_bonuses(&mut self, doc: &Document, list: &Value) {
        for item in list.items() {
            let described = item.get("name").and_then(Value::as_str).zip(item.get("desc"));
            let keyed = item.entries().iter().map(|entry| (entry.key.as_str(), &entry.value));
            for (name, bonus) in described.into_iter().chain(keyed) {
                if let Some(bonus) = Text::of_scalar(doc, bonus) {
                    self.add_bonus(name, &bonus);
                }
            }
        }
    }

    fn add_passages(&mut self, doc: &Document, list: &Value) {
        for item in list.items() {
            let name = item.get("name").and_then(Value::as_str).unwrap_or_default();
            let texts = item.walk().filter(|value| matches!(value.data, Data::String(_)));
            for text in texts.filter_map(|value| Text::of_scalar(doc, value)) {
                self.add_prose(&text, name);
            }
        }
    }
}
