//! Sections inside a stat block whose numbers are those of something else, as their headings say.

use std::sync::LazyLock;

use regex::Regex;

use super::labels::Label::{self, *};
use super::patterns::pattern;

pub struct Aside {
    /// Its headings, as a pattern.
    headings: &'static str,
    /// The values in it that are not the creature's.
    pub labels: &'static [Label],
    /// Whether a spell save DC or spell attack in it is not the creature's either.
    pub has_own_spells: bool,
}

static ASIDES: [Aside; 3] = [
    Aside {
        headings: "items?|gear|equipment|inventory|possessions|loot|treasures?",
        labels: &[Armor, HitPoints, HitDice, Size, Level, Experience],
        has_own_spells: true,
    },
    Aside {
        headings: "encounters?(?: ideas| groups)?|rewards?",
        labels: &[Level, Challenge, Experience],
        has_own_spells: true,
    },
    Aside {
        headings: "spells|cantrips|spell ?(?:book|list)",
        labels: &[Level, Class],
        has_own_spells: false,
    },
];

impl Aside {
    /// One word may come first, as in `Magic Items`.
    pub fn under(heading: &str) -> Option<&'static Self> {
        static HEADINGS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
            let whole = |it: &Aside| {
                let words = it.headings;
                pattern(&format!(r"(?i)^\PL*(?:\S+ )?(?:{words})(?: (?:&|and) .*| \(.*)?\PL*$"))
            };
            ASIDES.iter().map(whole).collect()
        });
        HEADINGS.iter().position(|it| it.is_match(heading)).map(|index| &ASIDES[index])
    }
}
