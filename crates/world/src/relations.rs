//! The relations that notes can state, as one table, and the labels that state them.

use std::sync::LazyLock;

use canonry_syntax::prose::{Ending, base_forms, folded_words, singular};
use rustc_hash::FxHashMap;

use super::category::Category::{self, *};
use super::note::{Kind, Note};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Within,
    Resides,
    Member,
    Rules,
    Serves,
    Worships,
    Pantheon,
    Capital,
    Based,
    Operates,
    Habitat,
    Site,
    During,
    TookPart,
    Causes,
    Before,
    Owns,
    IssuedBy,
    Party,
    Source,
    Mouth,
    Ends,
    Ally,
    Enemy,
    Family,
}

/// "A *relation* B" can be said by either note: a town is `Part Of` a region that `Contains` it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    A,
    B,
}

pub struct RelationRow {
    pub relation: Relation,
    /// Reads "A … B".
    pub phrase: &'static str,
    a: End,
    b: End,
}

/// The labels, parted by commas, with which one side speaks of the other; and what that side is.
struct End(&'static str, &'static [Category]);

const PLACE: &[Category] = &[Settlements, Geography];
const PLACE_OR_GROUP: &[Category] = &[Settlements, Geography, Organizations];
const AGENT: &[Category] = &[Characters, Organizations, Creatures, Concepts];
const ALLIES: End = End("Allies, Allied With, Friends", &Category::ALL);
const ENEMIES: End = End("Enemies, Rivals, Foes", &Category::ALL);
const KIN: &str = "Family, Parent, Father, Mother, Child, Sibling, Brother, Sister, Spouse";

const fn row(relation: Relation, phrase: &'static str, a: End, b: End) -> RelationRow {
    RelationRow { relation, phrase, a, b }
}

/// The first row that fits a label and both notes wins.
#[rustfmt::skip]
static ROWS: [RelationRow; 25] = [
    row(Relation::Within, "lies within",
        End("Part Of, Region, Parent Region, Continent, Location, Located In, Within", PLACE),
        End("Contains, Subregions", PLACE)),
    row(Relation::Resides, "lives in",
        End("Location, Locations, Home, Homeland, Home Settlement, Residence", &[Characters]),
        End("Residents, NPCs, Figures, Inhabitants", PLACE)),
    row(Relation::Member, "is a member of",
        End("Member Of, Member, Faction, Organization, House, Guild, Affiliation, Organisation, \
             Group", &[Characters]),
        End("Members", &[Organizations])),
    row(Relation::Rules, "rules",
        End("Rules, Leads, Ruler Of, Leader Of, Realm", &[Characters, Organizations, History]),
        End("Leadership, Leader, Ruler, Ruling Figure, Ruling House, Ruling Power, Government, \
             Commander, Guildmaster", PLACE_OR_GROUP)),
    row(Relation::Serves, "serves",
        End("Serves, Allegiance, Reports To, Superior, Liege, Parent Organization", AGENT),
        End("Subordinates, Armed Forces, Military, Military Forces, Vassals, Servants, \
             Subsidiaries", AGENT)),
    row(Relation::Worships, "worships",
        End("Patron Deity, Deity, God, Worships, Dedicated To",
            &[Characters, Settlements, Geography, Organizations]),
        End("Worshippers, Followers, Champions, Temples, Holy Sites, Religious Orders",
            &[Concepts, Characters, Creatures])),
    row(Relation::Pantheon, "is in the pantheon",
        End("Pantheon", &[Concepts]),
        End("Deities, Gods", &[Concepts])),
    row(Relation::Capital, "is the capital of",
        End("Capital Of", &[Settlements]),
        End("Capital, Capital City", &[Organizations, Geography])),
    row(Relation::Based, "is based in",
        End("Headquarters, HQ, Base, Seat", &[Organizations]),
        End("Based Here", PLACE)),
    row(Relation::Operates, "operates in",
        End("Operates In, Operates Under", &[Organizations]),
        End("Criminal Elements, Criminal Organizations", PLACE_OR_GROUP)),
    row(Relation::Habitat, "is found in",
        End("Habitat, Range", &[Creatures]),
        End("Native Wildlife, Monsters", PLACE)),
    row(Relation::Site, "took place at",
        End("Location, Locations, Site", &[History]),
        End("Site Of, Events, Battles", PLACE)),
    row(Relation::During, "happened during",
        End("Part Of, War, During", &[History]),
        End("Events, Battles", &[History])),
    row(Relation::TookPart, "took part in",
        End("Participated In, Fought In", &[Characters]),
        End("Key Figures, Participants, Commanders", &[History])),
    row(Relation::Causes, "led to",
        End("Led To, Caused, Resulted In", &[History]),
        End("Caused By, Cause", &[History])),
    row(Relation::Before, "came before",
        End("Followed By, Before, Subsequent Events", &[History]),
        End("Preceded By, After, Preceding Events", &[History])),
    row(Relation::Owns, "owns",
        End("Owns, Equipment", &[Characters, Organizations]),
        End("Owner", &[Items])),
    row(Relation::IssuedBy, "is issued by",
        End("Issued By, Issuer, Issuing Authority", &[Concepts]),
        End("Currency", PLACE_OR_GROUP)),
    row(Relation::Party, "binds",
        End("Parties, Signatories, Partners", &[History]),
        End("Treaties, Trade Agreements", &[Settlements, Geography, Organizations, Characters])),
    row(Relation::Source, "rises in", End("Source", &[Geography]), End("", &[Geography])),
    row(Relation::Mouth, "flows into", End("Mouth, Flows Into", &[Geography]), End("", PLACE)),
    row(Relation::Ends, "leads to",
        End("Connects, Start Point, End Point", &[Geography]),
        End("Roads", PLACE)),
    row(Relation::Ally, "is an ally of", ALLIES, ALLIES),
    row(Relation::Enemy, "is an enemy of", ENEMIES, ENEMIES),
    row(Relation::Family, "is family of",
        End(KIN, &[Characters]),
        End(KIN, &[Characters, Organizations])),
];

type Condition = fn(&Note) -> bool;

/// Labels that state [`Relation::Within`] only on some notes.
const QUALIFIED: [(&str, Side, Condition); 5] = [
    ("Settlement", Side::A, |note| {
        note.category == Some(Settlements) && !note.is(Settlements, TOWNS)
    }),
    ("Settlements, Cities, Towns, Villages", Side::B, |note| note.category == Some(Geography)),
    ("Regions", Side::B, |note| note.is(Geography, &["continent"])),
    ("Continents", Side::B, |note| note.is(Geography, &["world", "planet", "plane"])),
    ("Locations", Side::B, |note| note.category == Some(Geography) || note.is(Settlements, TOWNS)),
];

/// A place lies in its `Region`, and holds its `Regions`: these plurals turn the sense round.
const TURNING_PLURALS: [&str; 3] = ["regions", "continents", "locations"];

pub const TOWNS: &[&str] = &["city", "town", "village"];

/// Relations whose labels mean the same whatever the notes are, so that any vault can state them.
const UNIVERSAL: [Relation; 5] =
    [Relation::Within, Relation::Serves, Relation::Capital, Relation::Causes, Relation::Before];

/// Relations whose labels are plain enough for advice, even on a note whose kind is not known.
const LIKELY: [Relation; 4] = [Relation::Member, Relation::Ally, Relation::Enemy, Relation::Family];

/// Words that a label may open with, and still be the same label.
const ORNAMENTS: [&str; 8] =
    ["known", "major", "notable", "key", "primary", "current", "main", "native"];

/// One thing that a label can mean.
#[derive(Clone, Copy)]
pub struct Reading {
    pub row: &'static RelationRow,
    /// The side of the note that has the label.
    pub side: Side,
    /// As the table spells it.
    pub label: &'static str,
    condition: Option<Condition>,
}

/// What a written label can mean. `Rivals/Enemies` is two labels; an unknown one is none.
pub fn readings(written: &str) -> Vec<&'static [Reading]> {
    static BY_LABEL: LazyLock<FxHashMap<String, Vec<Reading>>> = LazyLock::new(|| {
        let qualified = QUALIFIED.map(|(labels, side, it)| (&ROWS[0], side, labels, Some(it)));
        let plain = ROWS
            .iter()
            .flat_map(|row| [Side::A, Side::B].map(|side| (row, side, row.end(side).0, None)));
        let mut by_label: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (row, side, labels, condition) in qualified.into_iter().chain(plain) {
            for label in labels.split_terminator(", ") {
                by_label.entry(key(label)).or_default().push(Reading {
                    row,
                    side,
                    label,
                    condition,
                });
            }
        }
        by_label
    });
    keys(written).filter_map(|key| BY_LABEL.get(&key)).map(Vec::as_slice).collect()
}

/// The same for a property. There, `locations` lists the places around a place as often as those in it.
pub fn readings_of_property(name: &str) -> Vec<&'static [Reading]> {
    let mut labels = readings(name);
    if !labels.is_empty() && key(name) == "locations" {
        for readings in &mut labels {
            // Those that say what a place holds come first.
            *readings = &readings[readings.partition_point(|it| it.condition.is_some())..];
        }
    }
    labels
}

/// The [`key`] of each label in `written`.
pub fn keys(written: &str) -> impl Iterator<Item = String> {
    written.split_once('(').map_or(written, |(label, _)| label).split('/').map(key)
}

/// What the spellings of one label have in common.
pub fn key(label: &str) -> String {
    let words = folded_words(label);
    let kept = words.iter().skip_while(|word| ORNAMENTS.contains(&word.as_str()));
    let is_turning = |word: &str| TURNING_PLURALS.contains(&word);
    kept.map(|word| if is_turning(word) { word.clone() } else { stem(word) }).collect()
}

/// The singular of a word in lower case.
pub fn stem(word: &str) -> String {
    let irregular = base_forms(word, &[Ending::Irregular]).pop().map(String::from);
    irregular.or_else(|| singular(word)).unwrap_or_else(|| word.to_owned())
}

impl RelationRow {
    fn end(&self, side: Side) -> &End {
        match side {
            Side::A => &self.a,
            Side::B => &self.b,
        }
    }

    /// The usual label with which `side` speaks.
    pub fn first_label(&self, side: Side) -> Option<&'static str> {
        self.end(side).0.split_terminator(", ").next()
    }
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

impl Reading {
    /// Whether the label can mean this in a vault without categories.
    pub fn is_universal(&self) -> bool {
        UNIVERSAL.contains(&self.row.relation) && self.condition.is_none()
    }

    /// Whether the label probably means this on a note of a free vault.
    pub fn is_likely(&self, kind: Kind) -> bool {
        match kind {
            Kind::Of(category) => {
                self.condition.is_none() && self.row.end(self.side).1.contains(&category)
            }
            Kind::Unknown => LIKELY.contains(&self.row.relation),
            Kind::Play => false,
        }
    }

    /// Whether the label can mean this on `note`, in a structured world.
    pub fn fits_speaker(&self, note: &Note) -> bool {
        note.category.is_some_and(|category| self.row.end(self.side).1.contains(&category))
            && self.condition.is_none_or(|holds| holds(note))
    }

    /// What the note spoken of has to be.
    pub fn object_categories(&self) -> &'static [Category] {
        self.row.end(self.side.other()).1
    }
}
