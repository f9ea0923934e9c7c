//! The numbers of the design against those of the game.
//!
//! A design's value is *compared* if the game declares a number of its name. It is a *mismatch* if
//! none of the game's numbers of that name agrees: a resource overrides a script's default, and
//! two systems may each have a `fade_duration`.

mod game;
mod key;

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use canonry_game::DesignValue;
use canonry_project::Project;
use canonry_syntax::prose::identifier_words;
use canonry_syntax::text::RelPath;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::inputs::EngineFolders;
use crate::words::Lexicon;
use game::{GameValue, Origin};

/// A name with more values than this is a field that each piece has, and no knob.
const MOST_DISTINCT: usize = 2;

#[derive(Default)]
pub struct Values {
    /// How many the design gives. A name that has one value in several places counts once.
    pub stated: usize,
    pub compared: usize,
    /// In the order of the design's files.
    pub mismatches: Vec<Mismatch>,
}

pub struct Mismatch {
    pub design: DesignValue,
    pub game: GameValue,
}

impl Mismatch {
    /// The design's safe range, if the game's value is outside it.
    pub fn broken_range(&self) -> Option<[f64; 2]> {
        let range = self.design.safe_range?;
        if (range[0]..=range[1]).contains(&self.game.value) { None } else { Some(range) }
    }
}

/// The game's values by their keys: each under its own name, and under that with each owner's.
struct Index<'a> {
    by_key: FxHashMap<String, Vec<&'a GameValue>>,
    lexicon: &'a Lexicon,
}

impl Values {
    /// Of two `stated` values that say the same, the earlier is reported.
    pub fn compare(
        project: &Project,
        folders: &EngineFolders,
        lexicon: &Lexicon,
        stated: &[&DesignValue],
    ) -> Self {
        let last_words: FxHashSet<String> =
            stated.iter().filter_map(|value| key::of_name(&value.name).pop()).collect();
        let wanted = AhoCorasick::builder().ascii_case_insensitive(true).build(&last_words);
        let (Ok(wanted), false) = (wanted, stated.is_empty()) else { return Self::default() };
        let files = folders.own_files(project);
        let in_game: Vec<GameValue> = files
            .par_iter()
            .flat_map_iter(|path| game::values_in(project, path, &wanted))
            .collect();
        let index = Index::new(&in_game, lexicon);

        // A document that gives a name several values has one for each of several things.
        let mut namesakes: BTreeMap<(&RelPath, String), Vec<&DesignValue>> = BTreeMap::new();
        for &value in stated {
            namesakes.entry((&value.source.at.path, index.key(value))).or_default().push(value);
        }
        let mut values = Self::default();
        let mut seen = FxHashSet::default();
        for &design in stated {
            let key = index.key(design);
            let alike = &namesakes[&(&design.source.at.path, key.clone())];
            let number = design.written.trim_matches(|c: char| !c.is_ascii_digit());
            if !std::ptr::eq(alike[0], design)
                || !seen.insert((key, number.parse().map(f64::to_bits).ok()))
            {
                continue;
            }
            values.stated += 1;
            let witnesses = index.witnesses(design);
            if witnesses.iter().any(|game| alike.iter().any(|design| agree(design, game))) {
                values.compared += 1;
            } else if let Some(game) = index.counterpart(design) {
                values.compared += 1;
                values.mismatches.push(Mismatch { design: design.clone(), game: game.clone() });
            }
        }
        values.mismatches.sort_by(|a, b| a.design.source.at.cmp(&b.design.source.at));
        values
    }
}

fn agree(design: &DesignValue, game: &GameValue) -> bool {
    let readings = [game.value, -game.value, game.value.to_degrees(), game.value.to_radians()];
    let is_angle = regex::regex!(r"(?i)angle|deg|rad(?:ians)?$").is_match(&design.name);
    readings[..if is_angle { 4 } else { 2 }].iter().any(|&value| design.agrees_with(value))
}

impl<'a> Index<'a> {
    fn new(values: &'a [GameValue], lexicon: &'a Lexicon) -> Self {
        let mut by_key: FxHashMap<String, Vec<&GameValue>> = FxHashMap::default();
        let mut prefixes: FxHashMap<&str, String> = FxHashMap::default();
        for value in values {
            let name = key::of_name(&value.name).concat();
            let mut keys = vec![name.clone()];
            let owners = value.owners.iter().map(String::as_str);
            for owner in owners.chain([value.source.at.path.stem()]) {
                let prefix = prefixes.entry(owner).or_insert_with(|| key::of_owner(owner, lexicon));
                keys.push(format!("{prefix}{name}"));
                keys.push(identifier_words(owner).concat() + &name);
            }
            keys.sort_unstable();
            keys.dedup();
            keys.into_iter().for_each(|key| by_key.entry(key).or_default().push(value));
        }
        Self { by_key, lexicon }
    }

    fn key(&self, design: &DesignValue) -> String {
        let owner = design.owner.as_deref().map(|owner| key::of_owner(owner, self.lexicon));
        owner.unwrap_or_default() + &key::of_name(&design.name).concat()
    }

    fn get(&self, key: &str) -> &[&'a GameValue] {
        self.by_key.get(key).map_or(&[], Vec::as_slice)
    }

    /// Every number that may be meant. `speed` in `harpoon.md` may be `HARPOON_SPEED`.
    fn witnesses(&self, design: &DesignValue) -> Vec<&'a GameValue> {
        let key = self.key(design);
        let subject = key::of_owner(design.source.at.path.stem(), self.lexicon);
        [self.get(&key), self.get(&(subject + &key))].concat()
    }

    /// The number that is surely meant, if there is one.
    fn counterpart(&self, design: &DesignValue) -> Option<&'a GameValue> {
        let mut named = self.get(&self.key(design)).to_vec();
        // Everything has a `speed`, so one word must be spelled alike or lie in its system's file.
        if design.owner.is_none() && key::of_name(&design.name).len() == 1 {
            let subject = key::of_owner(design.source.at.path.stem(), self.lexicon);
            named.retain(|game| {
                let is_same = design.is_in_capitals() && game.name == design.name;
                is_same || key::of_owner(game.source.at.path.stem(), self.lexicon) == subject
            });
        }
        named.retain(|game| game.origin != Origin::Running);
        let distinct: FxHashSet<u64> = named.iter().map(|game| game.value.to_bits()).collect();
        if distinct.len() > MOST_DISTINCT || named.iter().all(|game| game.origin == Origin::Scene) {
            return None;
        }
        named.into_iter().min_by_key(|game| game.origin)
    }
}
