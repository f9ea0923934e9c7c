//! The numbers inside traits and actions: attacks, damage, spellcasting and senses.

use std::sync::LazyLock;

use canonry_syntax::Table;
use regex::Regex;

use super::patterns::pattern;
use super::sheet::{Attack, Slots, SpellNumber};
use super::tables::Ability;
use super::text::{SIGN, integer};
use super::{Number, Sheet, Text};

/// How far after an attack bonus its damage may stand, and how far before it its name.
const REACH: usize = 300;

/// What finds a passage worth reading, so that the slower patterns see few.
static KEYWORDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)spell|slots|attack|passive|[0-9]d[0-9]"));

impl Sheet<'_> {
    /// `name` is that of the trait or action, where it does not open the passage itself.
    pub(super) fn add_prose(&mut self, text: &Text, name: &str) {
        static PASSIVE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)passive (?:wisdom \(perception\)|perception)[\s:]*"));
        if !KEYWORDS.is_match(text) {
            return;
        }
        self.add_attacks(text, name);
        self.add_damage(text);
        self.add_spellcasting(text);
        self.add_slots(text);
        let passive = PASSIVE.find_iter(text).filter_map(|it| number_after(text, it.as_str()));
        self.passive_perception.extend(passive.filter(|number| !number.has_sign()));
    }

    fn add_attacks(&mut self, text: &Text, name: &str) {
        static OPENING: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?i)\b(?:(?:melee|ranged)[a-z ]{0,24} attack(?: roll)?|attack roll) ?:\s*")
        });
        let openings: Vec<_> = OPENING.find_iter(text).collect();
        for (index, opening) in openings.iter().enumerate() {
            let Some(bonus) = number_after(text, opening.as_str()).filter(Number::has_sign) else {
                continue;
            };
            let end = openings.get(index + 1).map_or(text.len(), |next| next.start());
            let end = end.min(text.floor_char_boundary(opening.end() + REACH));
            let before = &text
                [text.floor_char_boundary(opening.start().saturating_sub(REACH))..opening.start()];
            let own_name = before.trim_end().rsplit('\n').next().unwrap_or_default();
            self.attacks.push(Attack {
                bonus,
                is_weapon: opening.as_str().to_ascii_lowercase().contains("weapon"),
                damage_bonus: damage_bonus(&text.part(&text[opening.end()..end])),
                enchantments: enchantments(if own_name.is_empty() { name } else { own_name }),
            });
        }
    }

    /// The rows of a table of attacks or of spell slots.
    pub(super) fn add_table(&mut self, table: &Table<Text>) {
        let rows = || table.rows.iter().map(|row| &row.cells);
        let column = |titles: &[&str]| {
            table.column(|cell| titles.iter().any(|it| cell.eq_ignore_ascii_case(it)))
        };
        if let Some(bonus) = column(&["attack bonus", "to hit"]) {
            let damage = table.column(|it| it.to_ascii_lowercase().starts_with("damage"));
            self.attacks.extend(rows().filter_map(|row| attack_in_row(row, bonus, damage)));
        }
        if let Some((level, slots)) = column(&["level", "spell level"]).zip(column(&["slots"])) {
            self.slots.extend(rows().filter_map(|row| {
                let level = spell_level(row.get(level)?)?;
                Some(Slots::OfLevel(level, row.get(slots)?.number()?))
            }));
        }
    }

    fn add_damage(&mut self, text: &Text) {
        static AVERAGE: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?:^|[^-+−–0-9a-zA-Z,./])([0-9]+) ?\(([0-9]+d[^()]{1,12})\)")
        });
        static IS_DAMAGE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)^[^.;:]{0,60}?(?:damage|hit points)(?:$|[^:])"));
        for found in AVERAGE.captures_iter(text) {
            let (whole, [average, dice]) = found.extract();
            let dice =
                text.part(dice).dice().filter(|parsed| parsed.text.len() == dice.trim().len());
            let rest = text.after(whole);
            if !rest.starts_with('\n') && IS_DAMAGE.is_match(rest) {
                self.damage.extend(text.number_at(average).zip(dice));
            }
        }
    }

    fn add_spellcasting(&mut self, text: &Text) {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            pattern(&format!(
                r"(?ix) (?<item> \+[1-3] ) \ (?:bonus\ )? (?:to\ )? (?:your\ )? spell\ (?:save\ dc|attack)
                | (?<hit> {SIGN}[0-9]+ ) \ to\ hit\ with\ spell\ attacks
                | (?:melee|ranged)\ spell\ attack
                | (?<dc> spell\ save\ dc (?:\ is|\ of)? [\s:=]* )
                | (?<bonus> spell\ attack (?:\ bonus|\ modifier)? (?:\ is|\ of)? [\s:=]* )"
            ))
        });
        let ability = casting_ability(text);
        self.casting_abilities.extend(ability);
        for found in NUMBER.captures_iter(text) {
            let group = |name| found.name(name).map(|part| part.as_str());
            self.spell_item_bonuses.extend(group("item").and_then(integer));
            let dc = group("dc").and_then(|label| number_after(text, label));
            let bonus = group("bonus").and_then(|label| number_after(text, label));
            let bonus = bonus.or_else(|| text.number_at(group("hit")?));
            let numbers =
                [(dc.filter(|it| !it.has_sign()), true), (bonus.filter(Number::has_sign), false)];
            self.spell_numbers.extend(numbers.into_iter().filter_map(|(number, is_dc)| {
                Some(SpellNumber { number: number?, is_dc, ability })
            }));
        }
    }

    fn add_slots(&mut self, text: &Text) {
        static CASTER: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)\b([0-9]{1,2})(?:st|nd|rd|th)[- ]level spellcaster"));
        static OF_LEVEL: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?i)(?:^|[^-–0-9])([1-9])(?:st|nd|rd|th)[- ]level:? \(([0-9]+) (?:[1-9]..-level )?slots?\)",
            )
        });
        static ALL: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?im)^(?:spell )?slots[:\s]+([0-9](?: ?/ ?[0-9])+) *(?:$|\()")
        });
        if let Some(level) = CASTER.captures(text).and_then(|found| integer(&found[1])) {
            let names = |class| text.to_ascii_lowercase().contains(&format!("{class} spell"));
            let is_half = ["paladin", "ranger", "artificer"].into_iter().any(names);
            self.caster_levels.extend((!names("warlock")).then_some(level));
            self.caster_levels.extend(is_half.then_some((level + 1) / 2));
        }
        self.slots.extend(OF_LEVEL.captures_iter(text).filter_map(|found| {
            let (_, [level, count]) = found.extract();
            Some(Slots::OfLevel(spell_level(level)?, text.number_at(count)?))
        }));
        self.slots.extend(ALL.captures_iter(text).map(|found| {
            let (_, [counts]) = found.extract();
            Slots::All(counts.split('/').filter_map(integer).collect(), text.part(counts))
        }));
    }
}

fn number_after(text: &Text, label: &str) -> Option<Number> {
    text.part(text.after(label)).number()
}

/// `3`, `3rd` or `3rd level`; not a range of levels.
fn spell_level(text: &str) -> Option<usize> {
    let mut digits = text.chars().filter_map(|c| c.to_digit(10));
    digits.next().filter(|&level| level > 0 && digits.next().is_none()).map(|level| level as usize)
}

fn casting_ability(text: &str) -> Option<Ability> {
    static STATED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)spellcasting ability(?: is)?[\s:]+([a-z]+)|([a-z]+) as (?:[a-z]+ )?spellcasting ability",
        )
    });
    let mut stated = STATED.captures_iter(text);
    stated.find_map(|found| Ability::named(found.get(1).or(found.get(2))?.as_str()))
}

fn attack_in_row(row: &[Text], bonus: usize, damage: Option<usize>) -> Option<Attack> {
    let others =
        row.iter().enumerate().filter(|&(index, _)| index != bonus && Some(index) != damage);
    Some(Attack {
        bonus: row.get(bonus)?.number()?,
        is_weapon: true,
        damage_bonus: damage.and_then(|column| damage_bonus(row.get(column)?)),
        enchantments: others.flat_map(|(_, cell)| enchantments(cell)).collect(),
    })
}

fn damage_bonus(text: &Text) -> Option<i32> {
    static DICE: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"\b[0-9]+d[0-9]+(?:\s*({SIGN}\s*[0-9]+)\b)?")));
    integer(DICE.captures(text)?.get(1)?.as_str())
}

fn enchantments(text: &str) -> Vec<i32> {
    static PLUS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^0-9])\+([1-3])\b"));
    PLUS.captures_iter(text).filter_map(|found| integer(&found[1])).collect()
}
