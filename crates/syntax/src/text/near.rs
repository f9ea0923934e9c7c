//! When one name is near another.
//!
//! An *edit* inserts, deletes or changes a character, or swaps two neighbours. A name is *near*
//! another if no more edits part them than a [`Tolerance`] allows for its length. [`nearest`]
//! searches a short list; [`SimilarNames`](super::SimilarNames) is an index for a long one.

use super::fold_case;

/// The likelier it is that a name is near another by chance, the fewer edits are put down to a slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerance {
    /// For one of a few choices, such as a rule or a config key.
    Choice,
    /// For a file name or an anchor, among all those of a project.
    Path,
    /// For a proper name, where `Mira` and `Kira` are two people.
    ProperName,
}

impl Tolerance {
    /// The most edits that a slip of the hand explains in `name`.
    pub fn edits(self, name: &str) -> usize {
        match (self, name.chars().count()) {
            (Self::Choice, length) => length.div_ceil(3),
            // Nobody types a path of 200 characters.
            (Self::Path, 0..3 | 200..) | (Self::ProperName, 0..5) => 0,
            (_, 0..10) => 1,
            _ => 2,
        }
    }
}

/// The number of edits between two names, letter case apart.
pub fn edit_distance(a: &str, b: &str) -> usize {
    strsim::osa_distance(&fold_case(a), &fold_case(b))
}

/// The choice that `name` most likely meant, if it is near any. The earlier one wins a tie.
pub fn nearest<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold_case(name);
    let allowed = Tolerance::Choice.edits(&name);
    let mut best = None;
    let mut fewest = allowed + 1;
    for choice in choices {
        // Counting edits takes quadratic time, and the lengths alone rule out most choices.
        if choice.len().abs_diff(name.len()) > allowed * char::MAX.len_utf8() {
            continue;
        }
        let edits = edit_distance(&name, choice);
        if edits < fewest {
            (best, fewest) = (Some(choice), edits);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_name_has_less_room_for_slips() {
        let edits =
            |tolerance: Tolerance| ["ab", "mira", "harbourmaster"].map(|it| tolerance.edits(it));
        assert_eq!(edits(Tolerance::Path), [0, 1, 2]);
        assert_eq!(edits(Tolerance::ProperName), [0, 0, 2]);
    }

    #[test]
    fn the_nearest_choice_is_the_first_with_the_fewest_edits() {
        assert_eq!(nearest("Wrold", ["words", "world", "wrolf"]), Some("world"));
        assert_eq!(nearest("design", ["world"]), None);
    }
}
