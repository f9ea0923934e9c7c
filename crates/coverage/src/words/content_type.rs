//! The kinds of content that are counted, and how they relate.

/// Where a path names several types, the earliest here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ContentType {
    Dialogue,
    Quests,
    Achievements,
    Upgrades,
    Abilities,
    Weapons,
    Items,
    Bosses,
    Elites,
    Npcs,
    Enemies,
    Characters,
    Levels,
    /// Entries of the registry whose type nothing tells.
    Entities,
    /// Added by the settings; an index among the vocabulary's added names.
    Configured(usize),
    /// Taught by the data folders; an index likewise.
    Learned(usize),
    /// Named by the design, in a place that exists to count content; an index likewise.
    Stated(usize),
}

use ContentType::*;

pub const BUILT_IN: [(ContentType, &str); 14] = [
    (Dialogue, "dialogue"),
    (Quests, "quests"),
    (Achievements, "achievements"),
    (Upgrades, "upgrades"),
    (Abilities, "abilities"),
    (Weapons, "weapons"),
    (Items, "items"),
    (Bosses, "bosses"),
    (Elites, "elites"),
    (Npcs, "npcs"),
    (Enemies, "enemies"),
    (Characters, "characters"),
    (Levels, "levels"),
    (Entities, "entities"),
];

impl ContentType {
    pub fn parent(self) -> Option<Self> {
        match self {
            Weapons => Some(Items),
            Bosses | Elites => Some(Enemies),
            _ => None,
        }
    }

    /// Whether `other` is this type or a subtype of it.
    pub fn covers(self, other: Self) -> bool {
        self == other || other.parent() == Some(self)
    }

    pub fn is_actor(self) -> bool {
        matches!(self, Bosses | Elites | Npcs | Enemies | Characters | Entities)
    }

    /// Whether a thing that the design calls one may well be filed as the other.
    pub fn is_related(self, other: Self) -> bool {
        self.covers(other) || other.covers(self) || self.is_actor() && other.is_actor()
    }

    /// Whether only this project makes its noun a type, which may have other senses there too.
    pub fn is_learned(self) -> bool {
        matches!(self, Learned(_) | Stated(_))
    }

    /// Whether designs list its classes (`consumable`, `passive`) as they would list its pieces.
    pub fn has_categories(self) -> bool {
        matches!(self, Items | Weapons | Abilities | Quests)
    }
}
