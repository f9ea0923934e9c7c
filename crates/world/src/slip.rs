//! When two spellings of a name differ by a slip of the keys, and not by a word.
//!
//! A vault's names are invented, so no dictionary can tell. What tells is the kind of edit, the
//! length of the word, and whether the vault uses both words as ordinary ones.

use canonry_syntax::prose::{folded_words, plural};

/// From the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Only spaces, punctuation, letter case or a leading `The` differ.
    SameLetters,
    /// Two letters are swapped, or one is doubled; or a long word has one more or less.
    Slip,
    /// A slip explains it, and so would two names that are much alike.
    Near,
    Plural,
}

const KEY_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// Letters that are written for each other by ear.
const SOUNDS: [&str; 5] = ["aeiouy", "ckq", "csz", "fv", "dt"];

/// A name without punctuation or a leading `The`.
pub fn essence(name: &str) -> String {
    words_of(name).concat()
}

fn words_of(name: &str) -> Vec<String> {
    let mut words = folded_words(&name.replace(['\'', '’'], ""));
    if words.len() > 1 && words[0] == "the" {
        words.remove(0);
    }
    words
}

/// How `written` is like `known`, word by word. `is_ordinary` tells a word in its own right.
pub fn of_names(
    written: &str,
    known: &str,
    is_ordinary: impl Fn(&str) -> bool,
) -> Option<Likeness> {
    // `1-2` is not `12`, nor is `Sword +1` just `Sword 1`.
    let numbers = |name| -> Vec<&str> {
        str::split(name, |c: char| !c.is_numeric() && c != '+')
            .filter(|it| !it.is_empty())
            .collect()
    };
    if numbers(written) != numbers(known) {
        return None;
    }
    let (written, known) = (words_of(written), words_of(known));
    if written.concat() == known.concat() {
        return (!known.is_empty()).then_some(Likeness::SameLetters);
    }
    if written.len() != known.len() {
        return None;
    }
    let mut likeness = Likeness::SameLetters;
    for (own, other) in written.iter().zip(&known).filter(|(own, other)| own != other) {
        let of_word = if plural(own) == *other || plural(other) == *own {
            Likeness::Plural
        } else if is_ordinary(own) {
            return None;
        } else {
            of_words(own, other, known.len() > 1)?
        };
        likeness = likeness.max(of_word);
    }
    Some(likeness)
}

/// Both are folded. A short word can be judged only `in_company`, where the other words agree.
pub fn of_words(written: &str, known: &str, in_company: bool) -> Option<Likeness> {
    let is_numeral = |word: &str| word.chars().all(|c| "ivxl".contains(c) || c.is_numeric());
    let (a, b): (Vec<char>, Vec<char>) = (written.chars().collect(), known.chars().collect());
    let length = a.len().max(b.len());
    if length < if in_company { 4 } else { 5 } || is_numeral(written) || is_numeral(known) {
        return None;
    }
    // What is left of each without the beginning and the end that they share.
    let start = a.iter().zip(&b).take_while(|(x, y)| x == y).count();
    let pairs = a[start..].iter().rev().zip(b[start..].iter().rev());
    let end = pairs.take_while(|(x, y)| x == y).count();
    match (&a[start..a.len() - end], &b[start..b.len() - end]) {
        // Hardly anybody gets the first letter of a name wrong, unless it has an accent.
        ([x], [y]) if x.is_ascii() != y.is_ascii() => Some(Likeness::Near),
        _ if start == 0 => None,
        ([w, x], [y, z]) if (w, x) == (z, y) => Some(Likeness::Slip),
        ([extra], []) | ([], [extra]) if *extra == a[start - 1] => Some(Likeness::Slip),
        // A last letter makes a people of a land, or a woman of a man.
        ([_], []) | ([], [_]) if end == 0 => None,
        ([_], []) | ([], [_]) if length >= 8 => Some(Likeness::Slip),
        ([_], []) | ([], [_]) if length >= 6 || in_company => Some(Likeness::Near),
        (&[x], &[y]) if length >= 6 && are_confused(x, y) => Some(Likeness::Near),
        _ => None,
    }
}

/// Whether two letters sound alike, or their keys are side by side.
fn are_confused(x: char, y: char) -> bool {
    let are_neighbours =
        |row: &str| row.find(x).zip(row.find(y)).is_some_and(|(a, b)| a.abs_diff(b) == 1);
    SOUNDS.iter().any(|it| it.contains(x) && it.contains(y))
        || KEY_ROWS.into_iter().any(are_neighbours)
}
