//! Whether a note's numbers suit its part in the story. Only structured worlds promise that.

use std::sync::LazyLock;

use canonry_model::{Findings, Location, Rule};
use canonry_syntax::Document;
use regex::Regex;

use super::base::{ADVICE, STAT};
use super::checker::BlockChecker;
use crate::category::Category;
use crate::note::Note;
use crate::rules::base::OVERVIEW;
use crate::rules::templates::required::LEADING_ROLES;
use crate::stats::{Mode, pattern};

pub static MODE: Rule = Rule {
    name: "stat-mode",
    summary: "A character with both a level and a challenge rating, or a leading one with neither",
    why: "One of the two has to decide the proficiency bonus and the hit points.",
    bad: &[OVERVIEW, ("Characters/Nessa.md", "---\nlevel: 4\nchallenge_rating: 2\n---\n")],
    good: &[OVERVIEW, ("Characters/Nessa.md", "---\nlevel: 4\nchallenge_rating:\n---\n")],
    ..STAT
};

pub static LEGENDARY: Rule = Rule {
    name: "stat-legendary",
    summary: "A mighty monster without legendary or lair features",
    why: "A lone foe with one turn a round can be undone by a single failed save.",
    bad: &[OVERVIEW, ("Creatures/Kraken.md", "---\nchallenge_rating: 14\n---\n")],
    good: &[
        OVERVIEW,
        ("Creatures/Kraken.md", "---\nchallenge_rating: 14\n---\n### Legendary Resistance\n"),
    ],
    ..ADVICE
};

/// A feature, the rating from which it is expected, and of whom.
type Expectation = (&'static str, i32, fn(&Note) -> bool);

const EXPECTED: [Expectation; 3] = [
    ("Legendary Resistance", 10, |_| true),
    ("Legendary Actions", 5, |note| note.properties.is_any(&["boss", "legendary", "antagonist"])),
    ("Lair Actions", 5, |note| {
        note.sections.headings.iter().any(|it| it.is("Lair") || it.is("The Lair"))
    }),
];

pub fn check_mode(doc: &Document, note: &Note, out: &mut Findings) {
    let properties = &note.properties;
    if note.category != Some(Category::Characters) || properties.is_stub() {
        return;
    }
    match (properties.filled("level"), properties.filled("challenge_rating")) {
        (Some(level), Some(rating)) => {
            out.report(
                &MODE,
                Location::in_doc(doc, rating.key_span),
                "both `level` and `challenge_rating` are filled",
            )
            .related(Location::in_doc(doc, level.key_span), "the level")
            .help("keep `level` for a character built like a player's, else `challenge_rating`");
        }
        (None, None) if properties.is_any(LEADING_ROLES) => {
            out.report(
                &MODE,
                Location::file(doc.path),
                "neither `level` nor `challenge_rating` is filled",
            );
        }
        _ => {}
    }
}

pub(super) fn check_legend(block: &mut BlockChecker, note: &Note) {
    static NAMES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        EXPECTED.map(|(name, ..)| pattern(&format!("(?i){}", name.trim_end_matches('s'))))
    });
    let sheet = block.sheet;
    let Some((rating, challenge)) = sheet.ratings.first().zip(sheet.challenge()) else { return };
    for ((feature, from, is_expected), name) in EXPECTED.iter().zip(&*NAMES) {
        if sheet.mode == Mode::Npc
            && challenge.is_at_least(*from)
            && is_expected(note)
            && !name.is_match(sheet.source)
        {
            block.report(
                &LEGENDARY,
                &rating.text,
                format!("CR {} without {feature}", challenge.rating),
            );
        }
    }
}
