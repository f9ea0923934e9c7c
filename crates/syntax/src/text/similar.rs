//! Every name that is a slip or two of the hand from another, found without comparing each pair.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::Tolerance;

const MOST_EDITS: usize = 2;

/// The edits between one beginning of a known name and the beginnings of the sought one that are
/// about as long: from [`MOST_EDITS`] characters shorter to as many longer.
type Band = [u8; 2 * MOST_EDITS + 1];

/// More edits than are ever asked for.
const FAR: u8 = MOST_EDITS as u8 + 1;

/// Names that differ in their digits are different things, such as two steps or two versions, so
/// each run of digits has a tree of its own.
#[derive(Default)]
pub struct SimilarNames {
    names: Vec<String>,
    by_digits: FxHashMap<String, Vec<Branch>>,
}

/// A beginning that some names share. Each comes just before those that go on from it.
struct Branch {
    last: char,
    length: u32,
    /// The index of the first branch that does not go on from this one.
    end: u32,
    /// The number, from 1, of the name that this is all of.
    name: Option<NonZeroU32>,
}

impl SimilarNames {
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        let mut names: Vec<String> = names.into_iter().filter(|name| !name.is_empty()).collect();
        names.sort_unstable();
        names.dedup();
        let mut groups: FxHashMap<String, Vec<(u32, &str)>> = FxHashMap::default();
        for (index, name) in (1..).zip(&names) {
            groups.entry(digits(name)).or_default().push((index, name));
        }
        let by_digits = groups.into_iter().map(|(digits, group)| (digits, tree(&group))).collect();
        Self { names, by_digits }
    }

    /// The names [`within`](Self::within) as many edits of `name` as `tolerance` allows.
    pub fn near(&self, name: &str, tolerance: Tolerance) -> Vec<(usize, &str)> {
        self.within(name, tolerance.edits(name))
    }

    /// The names that at most `edits` insertions, deletions, changes and swaps of neighbours make
    /// of `name`, each with that number; the closest first. More than two edits count as two.
    pub fn within(&self, name: &str, edits: usize) -> Vec<(usize, &str)> {
        let Some(tree) = self.by_digits.get(&digits(name)) else { return Vec::new() };
        let (sought, allowed) = (name.chars().collect::<Vec<_>>(), edits.min(MOST_EDITS) as u8);
        let empty = std::array::from_fn(|at| at.checked_sub(MOST_EDITS).map_or(FAR, |n| n as u8));
        let mut path: Vec<(char, Band)> = vec![('\0', empty)];
        let (mut found, mut next) = (Vec::new(), 0);
        while let Some(branch) = tree.get(next) {
            let length = branch.length as usize;
            path.truncate(length);
            let band = extended(&path, branch.last, &sought);
            if band.iter().all(|&edits| edits > allowed) {
                next = branch.end as usize;
                continue;
            }
            let whole = band.get(sought.len() + MOST_EDITS - length).filter(|&&n| n <= allowed);
            if let Some((&edits, name)) = whole.zip(branch.name) {
                found.push((usize::from(edits), self.names[name.get() as usize - 1].as_str()));
            }
            path.push((branch.last, band));
            next += 1;
        }
        found.sort_unstable();
        found
    }
}

fn digits(name: &str) -> String {
    name.chars().filter(char::is_ascii_digit).collect()
}

/// `names` are sorted and distinct, so each adds at least one branch.
fn tree(names: &[(u32, &str)]) -> Vec<Branch> {
    let mut tree: Vec<Branch> = Vec::with_capacity(names.iter().map(|it| it.1.len()).sum());
    let mut open: Vec<usize> = Vec::new();
    for &(index, name) in names {
        let shared = open.iter().zip(name.chars()).take_while(|&(&at, c)| tree[at].last == c);
        for closed in open.split_off(shared.count()) {
            tree[closed].end = tree.len() as u32;
        }
        for (at, last) in name.char_indices().skip(open.len()) {
            open.push(tree.len());
            let name = NonZeroU32::new(index).filter(|_| at + last.len_utf8() == name.len());
            tree.push(Branch { last, length: open.len() as u32, end: u32::MAX, name });
        }
    }
    tree
}

/// The band of the beginning that `path` spells, with `last` added. `path` has the band of each
/// shorter beginning, the empty one first.
fn extended(path: &[(char, Band)], last: char, sought: &[char]) -> Band {
    let length = path.len();
    let (previous, above) = path[length - 1];
    let mut band = [FAR; _];
    for at in 0..band.len() {
        let edits = match (length + at).checked_sub(MOST_EDITS).and_then(|n| sought.get(..n)) {
            None => FAR,
            Some([]) => length as u8,
            Some([earlier @ .., own]) => {
                let changed = above[at] + u8::from(*own != last);
                let deleted = above.get(at + 1).map_or(FAR, |edits| edits + 1);
                let inserted = if at > 0 { band[at - 1] + 1 } else { FAR };
                let is_swap = length > 1 && *own == previous && earlier.last() == Some(&last);
                let swapped = if is_swap { path[length - 2].1[at] + 1 } else { FAR };
                changed.min(deleted).min(inserted).min(swapped)
            }
        };
        band[at] = edits.min(FAR);
    }
    band
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_found_are_those_that_comparing_each_pair_finds() {
        let word = |number: usize| -> String {
            let places = std::iter::successors(Some(number), |rest| Some(rest / 4));
            places.take(5).filter_map(|place| ['a', 'b', 'é'].get(place % 4)).collect()
        };
        let known = SimilarNames::new((0..1024).step_by(7).map(word));
        for (name, edits) in (0..1024).step_by(5).map(word).zip([0, 1, 2].into_iter().cycle()) {
            let all = known.names.iter().map(|it| (strsim::osa_distance(&name, it), it.as_str()));
            let mut expected: Vec<_> = all.filter(|&(distance, _)| distance <= edits).collect();
            expected.sort_unstable();
            assert_eq!(known.within(&name, edits), expected, "{name} within {edits}");
        }
    }

    #[test]
    fn another_number_is_no_slip() {
        let known = SimilarNames::new(["day 1", "day 2", "dya 2"].map(String::from));
        assert_eq!(known.within("day 2", 2), [(0, "day 2"), (1, "dya 2")]);
    }
}
