//! All that one stat block states, with every place that states it, and what follows from that.

use std::sync::LazyLock;

use canonry_syntax::text::Span;
use regex::Regex;
use serde::Serialize;

use super::patterns::pattern;
use super::tables::{self, ALLOWANCES, Ability, Allowance, Challenge, Effect, Size};
use super::{Classes, Dice, Number, Text};

/// In each list, what the front matter says comes first.
#[derive(Default)]
pub struct Sheet<'a> {
    pub name: String,
    pub start: usize,
    /// The block as it is written.
    pub source: &'a str,
    /// The parts of that which were read into it.
    pub read: Vec<Span>,
    pub mode: Mode,
    pub scores: Vec<Score>,
    pub ratings: Vec<Rating>,
    /// The `7` of `Challenge 9, or 7 in daylight`.
    pub other_ratings: Vec<&'static Challenge>,
    pub levels: Vec<Number>,
    pub classes: Option<Classes>,
    pub experience: Vec<Experience>,
    pub proficiency: Vec<Number>,
    pub armor: Vec<Number>,
    /// Each with the dice that are printed beside it.
    pub hit_points: Vec<(Number, Option<Dice>)>,
    /// Stated on their own, where a missing bonus is understood.
    pub hit_dice: Vec<Dice>,
    pub sizes: Vec<&'static Size>,
    pub saves: Vec<(Ability, Number)>,
    pub skills: Vec<(&'static str, Ability, Number)>,
    pub passive_perception: Vec<Number>,
    pub attacks: Vec<Attack>,
    /// Averages, each with its dice.
    pub damage: Vec<(Number, Dice)>,
    pub spell_numbers: Vec<SpellNumber>,
    pub casting_abilities: Vec<Ability>,
    /// What items add to spell attacks and DCs.
    pub spell_item_bonuses: Vec<i32>,
    /// The rows of the slot table that `9th-level spellcaster` may mean.
    pub caster_levels: Vec<i32>,
    pub slots: Vec<Slots>,
    /// The headings and items under `Class Features`.
    pub features: Vec<Text>,
    pub allowances: Vec<&'static Allowance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Built on a level.
    Pc,
    /// Built on a challenge rating.
    Npc,
    Both,
    #[default]
    Unknown,
}

#[derive(Clone)]
pub struct Score {
    pub ability: Ability,
    pub score: Number,
    pub modifier: Option<Number>,
    pub save: Option<Number>,
}

pub struct Rating {
    pub text: Text,
    /// `None` if the table has no such rating.
    pub challenge: Option<&'static Challenge>,
}

pub struct Experience {
    pub points: Number,
    /// The rating on the same line.
    pub beside: Option<&'static Challenge>,
    pub in_lair: bool,
}

/// What reports say of a block.
#[derive(Clone)]
pub struct BlockSummary {
    pub line: u32,
    pub name: String,
    pub mode: Mode,
    pub rating: Option<&'static str>,
    pub level: Option<i32>,
}

impl Sheet<'_> {
    /// Settles what depends on the whole block.
    pub(super) fn finish(&mut self, is_creature: bool) {
        static NAMES: LazyLock<Vec<Regex>> =
            LazyLock::new(|| ALLOWANCES.iter().map(|it| pattern(it.pattern)).collect());
        if is_creature {
            self.levels.clear();
        }
        self.mode = match (!self.levels.is_empty(), is_creature || !self.ratings.is_empty()) {
            (true, true) => Mode::Both,
            (true, false) => Mode::Pc,
            (false, true) => Mode::Npc,
            (false, false) => Mode::Unknown,
        };
        let named = ALLOWANCES.iter().zip(&*NAMES).filter(|(_, name)| name.is_match(self.source));
        self.allowances = named.map(|(allowance, _)| allowance).collect();
        self.spell_item_bonuses.sort_unstable();
        self.spell_item_bonuses.dedup();
        self.casting_abilities.sort_unstable_by_key(|&ability| ability as u8);
        self.casting_abilities.dedup();
    }

    pub fn summary(&self, line: u32) -> BlockSummary {
        BlockSummary {
            line,
            name: self.name.clone(),
            mode: self.mode,
            rating: self.challenge().map(|challenge| challenge.rating),
            level: self.level(),
        }
    }

    pub fn challenge(&self) -> Option<&'static Challenge> {
        self.ratings.first()?.challenge
    }

    pub fn level(&self) -> Option<i32> {
        self.levels.first().map(|level| level.value).filter(|it| tables::LEVELS.contains(it))
    }

    /// From the score, whatever is printed beside it.
    pub fn modifier(&self, ability: Ability) -> Option<i32> {
        let stated = self.scores.iter().find(|score| score.ability == ability)?;
        Some(tables::modifier(stated.score.value))
    }

    /// The bonus of the level and that of each rating, whatever is printed.
    pub fn proficiency_bonuses(&self) -> Vec<i32> {
        let of_level = self.level().map(tables::proficiency_at);
        let mut bonuses: Vec<i32> =
            of_level.into_iter().chain(self.challenge().map(|it| it.proficiency)).collect();
        for other in &self.other_ratings {
            if !bonuses.contains(&other.proficiency) {
                bonuses.push(other.proficiency);
            }
        }
        bonuses.dedup();
        bonuses
    }

    pub fn allows(&self, effect: Effect) -> bool {
        self.allowances.iter().any(|allowance| allowance.effect == effect)
    }

    pub fn has_level(&self) -> bool {
        matches!(self.mode, Mode::Pc | Mode::Both)
    }
}

pub struct Attack {
    pub bonus: Number,
    /// A weapon is wielded with Strength, Dexterity or a class's magic.
    pub is_weapon: bool,
    /// What is added to the first damage dice, if anything.
    pub damage_bonus: Option<i32>,
    /// The `+1` of a `Longsword +1`.
    pub enchantments: Vec<i32>,
}

pub struct SpellNumber {
    pub number: Number,
    /// A save DC, and not an attack bonus.
    pub is_dc: bool,
    /// The casting ability that the same passage states.
    pub ability: Option<Ability>,
}

pub enum Slots {
    OfLevel(usize, Number),
    /// `4/3/2`.
    All(Vec<i32>, Text),
}
