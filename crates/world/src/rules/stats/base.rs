//! What the declarations of the stat rules share: their group, and the notes of their examples.

use canonry_model::{Rule, Severity};

use crate::rules::base::WARNING;

pub const STAT: Rule = Rule { group: "stats", ..WARNING };
pub const ERROR: Rule = Rule { severity: Severity::Error, ..STAT };
pub const ADVICE: Rule = Rule { severity: Severity::Advice, ..STAT };

/// A rule's example: a monster of CR 2 with STR 16, DEX 12, CON 14 and WIS 12, and then `$rest`.
macro_rules! monster {
    ($rest:literal) => {
        (
            "Creatures/Reef Ogre.md",
            concat!(
                "---\nchallenge_rating: 2\nstrength: 16\ndexterity: 12\nconstitution: 14\n",
                "intelligence: 6\nwisdom: 12\ncharisma: 8\n---\n",
                $rest,
                "\n"
            ),
        )
    };
}

/// A rule's example: a cleric of level 3 with STR 16, CON 14 and WIS 16, and then `$rest`.
macro_rules! cleric {
    ($rest:literal) => {
        (
            "Nessa.md",
            concat!(
                "---\nclass: Cleric\nlevel: 3\nstrength: 16\ndexterity: 10\nconstitution: 14\n",
                "wisdom: 16\n---\n",
                $rest,
                "\n"
            ),
        )
    };
}

pub(super) use {cleric, monster};
