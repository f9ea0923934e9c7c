//! `Wizard (Abjuration)` and `Fighter 5 / Wizard 3` as classes with their levels.

use canonry_syntax::prose::folded_words;
use regex::regex;

use super::tables::{Ability, CLASSES, Casting, Class, LEVELS};

/// In the order written; the first gave the first level. Each is a known class.
pub struct Classes(Vec<(&'static Class, Option<i32>)>);

impl Classes {
    /// `None` if any of them is not known.
    pub fn parse(written: &str) -> Option<Self> {
        let outside_parentheses = regex!(r"\([^()]*\)?").replace_all(written, "");
        let parts = outside_parentheses.split(['/', ',', '&', '+']).map(|part| {
            let words = folded_words(part);
            let is_named =
                |class: &&Class| words.iter().any(|it| it.eq_ignore_ascii_case(class.name));
            let level = words.iter().find_map(|word| word.parse().ok());
            let mut named = CLASSES.iter().filter(is_named);
            let class = named.next().filter(|_| named.next().is_none())?;
            Some((class, level.filter(|level| LEVELS.contains(level))))
        });
        parts.collect::<Option<_>>().map(Self)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Class> {
        self.0.iter().map(|&(class, _)| class)
    }

    /// The levels in each class, if they are known and come to `total`.
    pub fn split(&self, total: i32) -> Option<Vec<(&'static Class, i32)>> {
        if let [(class, _)] = self.0[..] {
            return Some(vec![(class, total)]);
        }
        let split: Vec<_> =
            self.0.iter().map(|&(class, level)| Some((class, level?))).collect::<Option<_>>()?;
        (split.iter().map(|(_, level)| level).sum::<i32>() == total).then_some(split)
    }

    pub fn casting_abilities(&self) -> impl Iterator<Item = Ability> {
        self.iter().filter_map(|class| match class.casting {
            Casting::Full(ability) | Casting::Half(ability) | Casting::Pact(ability) => {
                Some(ability)
            }
            Casting::None => None,
        })
    }

    /// The row of the spell slot table. `None` with pact magic, or without the level split.
    pub fn caster_level(&self, total: i32) -> Option<i32> {
        let shares = self.split(total)?.into_iter().map(|(class, level)| match class.casting {
            Casting::None => Some(0),
            Casting::Full(_) => Some(level),
            Casting::Half(_) => Some((level + 1) / 2),
            Casting::Pact(_) => None,
        });
        shares.sum()
    }
}
