//! The numbers of the game.

use Ability::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl Ability {
    pub const ALL: [Self; 6] = [Str, Dex, Con, Int, Wis, Cha];
    pub const MENTAL: [Self; 3] = [Int, Wis, Cha];

    pub fn name(self) -> &'static str {
        ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
            [self as usize]
    }

    pub fn short(self) -> &'static str {
        ["STR", "DEX", "CON", "INT", "WIS", "CHA"][self as usize]
    }

    /// By either name, in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| {
            word.eq_ignore_ascii_case(it.short()) || word.eq_ignore_ascii_case(it.name())
        })
    }
}

pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

pub const LEVELS: std::ops::RangeInclusive<i32> = 1..=20;

pub fn proficiency_at(level: i32) -> i32 {
    2 + (level - 1) / 4
}

#[derive(PartialEq, Eq)]
pub struct Challenge {
    pub rating: &'static str,
    pub xp: &'static [i32],
    pub proficiency: i32,
}

const fn cr(rating: &'static str, xp: &'static [i32], proficiency: i32) -> Challenge {
    Challenge { rating, xp, proficiency }
}

#[rustfmt::skip]
pub static CHALLENGES: [Challenge; 34] = [
    cr("0", &[0, 10], 2), cr("1/8", &[25], 2), cr("1/4", &[50], 2), cr("1/2", &[100], 2),
    cr("1", &[200], 2), cr("2", &[450], 2), cr("3", &[700], 2), cr("4", &[1_100], 2),
    cr("5", &[1_800], 3), cr("6", &[2_300], 3), cr("7", &[2_900], 3), cr("8", &[3_900], 3),
    cr("9", &[5_000], 4), cr("10", &[5_900], 4), cr("11", &[7_200], 4), cr("12", &[8_400], 4),
    cr("13", &[10_000], 5), cr("14", &[11_500], 5), cr("15", &[13_000], 5), cr("16", &[15_000], 5),
    cr("17", &[18_000], 6), cr("18", &[20_000], 6), cr("19", &[22_000], 6), cr("20", &[25_000], 6),
    cr("21", &[33_000], 7), cr("22", &[41_000], 7), cr("23", &[50_000], 7), cr("24", &[62_000], 7),
    cr("25", &[75_000], 8), cr("26", &[90_000], 8), cr("27", &[105_000], 8), cr("28", &[120_000], 8),
    cr("29", &[135_000], 9), cr("30", &[155_000], 9),
];

impl Challenge {
    pub fn rated(rating: &str) -> Option<&'static Self> {
        let rating = match rating {
            "⅛" | "0.125" | ".125" => "1/8",
            "¼" | "0.25" | ".25" => "1/4",
            "½" | "0.5" | ".5" | "0.50" => "1/2",
            whole => whole.strip_suffix(".0").unwrap_or(whole),
        };
        CHALLENGES.iter().find(|challenge| challenge.rating == rating)
    }

    pub fn next(&self) -> Option<&'static Self> {
        CHALLENGES.iter().skip_while(|&challenge| challenge != self).nth(1)
    }

    pub fn is_at_least(&self, whole_rating: i32) -> bool {
        self.rating.parse().is_ok_and(|own: i32| own >= whole_rating)
    }
}

pub struct Size {
    pub name: &'static str,
    /// The usual hit die first.
    pub dice: &'static [i32],
}

pub static SIZES: [Size; 6] = [
    Size { name: "Tiny", dice: &[4] },
    // People who may be of either size keep the d8.
    Size { name: "Small", dice: &[6, 8] },
    Size { name: "Medium", dice: &[8] },
    Size { name: "Large", dice: &[10] },
    Size { name: "Huge", dice: &[12] },
    Size { name: "Gargantuan", dice: &[20] },
];

#[rustfmt::skip]
pub const SKILLS: [(&str, Ability); 18] = [
    ("Athletics", Str),
    ("Acrobatics", Dex), ("Sleight of Hand", Dex), ("Stealth", Dex),
    ("Arcana", Int), ("History", Int), ("Investigation", Int), ("Nature", Int), ("Religion", Int),
    ("Animal Handling", Wis), ("Insight", Wis), ("Medicine", Wis), ("Perception", Wis),
    ("Survival", Wis),
    ("Deception", Cha), ("Intimidation", Cha), ("Performance", Cha), ("Persuasion", Cha),
];

/// Slots of each spell level, for caster levels 1 to 20.
#[rustfmt::skip]
const SLOTS: [&[i32]; 20] = [
    &[2], &[3], &[4, 2], &[4, 3], &[4, 3, 2], &[4, 3, 3], &[4, 3, 3, 1], &[4, 3, 3, 2],
    &[4, 3, 3, 3, 1], &[4, 3, 3, 3, 2], &[4, 3, 3, 3, 2, 1], &[4, 3, 3, 3, 2, 1],
    &[4, 3, 3, 3, 2, 1, 1], &[4, 3, 3, 3, 2, 1, 1], &[4, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1], &[4, 3, 3, 3, 2, 1, 1, 1, 1], &[4, 3, 3, 3, 3, 1, 1, 1, 1],
    &[4, 3, 3, 3, 3, 2, 1, 1, 1], &[4, 3, 3, 3, 3, 2, 2, 1, 1],
];

pub fn slots_at(caster_level: i32) -> Option<&'static [i32]> {
    SLOTS.get(usize::try_from(caster_level - 1).ok()?).copied()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Casting {
    None,
    Full(Ability),
    Half(Ability),
    /// Slots that follow a table of their own.
    Pact(Ability),
}

pub struct Class {
    pub name: &'static str,
    pub hit_die: i32,
    pub casting: Casting,
    /// Each at the earlier of the levels that the 2014 and 2024 rules give it.
    pub features: &'static [(&'static str, i32)],
}

const fn class(
    name: &'static str,
    hit_die: i32,
    casting: Casting,
    features: &'static [(&'static str, i32)],
) -> Class {
    Class { name, hit_die, casting, features }
}

const EXTRA_ATTACK: (&str, i32) = ("Extra Attack", 5);

#[rustfmt::skip]
pub static CLASSES: [Class; 13] = [
    class("Artificer", 8, Casting::Half(Int), &[]),
    class("Barbarian", 12, Casting::None,
        &[("Rage", 1), ("Reckless Attack", 2), EXTRA_ATTACK, ("Feral Instinct", 7),
          ("Relentless Rage", 11)]),
    class("Bard", 8, Casting::Full(Cha),
        &[("Bardic Inspiration", 1), ("Jack of All Trades", 2), ("Font of Inspiration", 5),
          ("Countercharm", 6)]),
    class("Cleric", 8, Casting::Full(Wis), &[("Channel Divinity", 2), ("Divine Intervention", 10)]),
    class("Druid", 8, Casting::Full(Wis),
        &[("Wild Shape", 2), ("Beast Spells", 18), ("Archdruid", 20)]),
    class("Fighter", 10, Casting::None,
        &[("Second Wind", 1), ("Action Surge", 2), EXTRA_ATTACK, ("Indomitable", 9)]),
    class("Monk", 8, Casting::None,
        &[("Martial Arts", 1), ("Stunning Strike", 5), EXTRA_ATTACK, ("Evasion", 7)]),
    class("Paladin", 10, Casting::Half(Cha),
        &[("Lay on Hands", 1), ("Channel Divinity", 3), EXTRA_ATTACK, ("Aura of Protection", 6),
          ("Aura of Courage", 10)]),
    class("Ranger", 10, Casting::Half(Wis),
        &[("Favored Enemy", 1), EXTRA_ATTACK, ("Feral Senses", 18)]),
    class("Rogue", 8, Casting::None,
        &[("Sneak Attack", 1), ("Cunning Action", 2), ("Uncanny Dodge", 5), ("Evasion", 7),
          ("Reliable Talent", 7)]),
    class("Sorcerer", 6, Casting::Full(Cha), &[("Font of Magic", 2), ("Metamagic", 2)]),
    class("Warlock", 8, Casting::Pact(Cha),
        &[("Pact Magic", 1), ("Eldritch Invocations", 1), ("Mystic Arcanum", 11)]),
    class("Wizard", 6, Casting::Full(Int),
        &[("Arcane Recovery", 1), ("Spell Mastery", 18), ("Signature Spells", 20)]),
];

/// Features that a subclass can bring to a class that lacks them.
pub const LENT_BY_SUBCLASSES: [(&str, &[&str]); 3] = [
    ("Extra Attack", &["Artificer", "Bard", "Wizard"]),
    ("Evasion", &["Ranger"]),
    ("Uncanny Dodge", &["Ranger"]),
];

/// Something that excuses a number from the plain formula, where the block names it.
pub struct Allowance {
    pub pattern: &'static str,
    pub effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    HitPointsPerLevel(i32),
    /// For monsters too, once for each hit die.
    HitPointsPerDie(i32),
    /// Against an attack bonus that is reckoned from the damage bonus.
    Attack(i32),
    CharismaToSaves,
    /// Spell slots that the class table does not give.
    OwnSlots,
}

const fn allow(pattern: &'static str, effect: Effect) -> Allowance {
    Allowance { pattern, effect }
}

pub static ALLOWANCES: [Allowance; 7] = [
    allow(r"\bTough\b|(?i:\btough feat\b)", Effect::HitPointsPerDie(2)),
    allow(r"(?i)\bdwar(?:f|ven|ves)\b", Effect::HitPointsPerLevel(1)),
    allow(r"(?i)draconic resilience", Effect::HitPointsPerLevel(1)),
    allow(r"(?i)\barchery\b", Effect::Attack(2)),
    allow(r"(?i)\bduell?ing\b", Effect::Attack(-2)),
    allow(r"(?i)aura of protection", Effect::CharismaToSaves),
    allow(r"(?i)eldritch knight|arcane trickster", Effect::OwnSlots),
];
