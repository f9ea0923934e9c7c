//! Every name that is a slip or two of the hand from another, found without comparing each pair.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Span, Tolerance};

const MOST_EDITS: usize = 2;

/// The edits between one beginning of a known name and the beginnings of the sought one that are
/// about as long: from [`MOST_EDITS`] characters shorter to as many longer.
type Band = [u8; 2 * MOST_EDITS + 1];

/// More edits than are ever asked for.
const FAR: u8 = MOST_EDITS as u8 + 1;

/// Names in sorted order, which is walked as if it were a tree of their beginnings.
///
/// Names that differ in their digits are different things, such as two steps or two versions, so
/// those with the same digits form a group of their own.
#[derive(Default)]
pub struct SimilarNames {
    text: String,
    names: Vec<Name>,
    by_digits: FxHashMap<String, Range<usize>>,
}

struct Name {
    span: Span,
    /// How many characters it shares with the name before it in its group.
    shared: u32,
    /// The next name that shares fewer with the one before it, or the end of the group.
    next_branch: u32,
}

impl SimilarNames {
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut text = String::new();
        let mut groups: FxHashMap<String, Vec<Span>> = FxHashMap::default();
        for name in names {
            let name = name.as_ref();
            if !name.is_empty() {
                groups
                    .entry(digits(name))
                    .or_default()
                    .push(Span::new(text.len(), text.len() + name.len()));
                text.push_str(name);
            }
        }
        text.shrink_to_fit();
        let names = Vec::with_capacity(groups.values().map(Vec::len).sum());
        let mut all = Self { text, names, by_digits: FxHashMap::default() };
        for (digits, spans) in groups {
            let first = all.names.len();
            all.add_group(spans);
            all.by_digits.insert(digits, first..all.names.len());
        }
        all
    }

    fn add_group(&mut self, mut spans: Vec<Span>) {
        let text = &self.text;
        spans.sort_unstable_by_key(|&span| &text[span]);
        spans.dedup_by_key(|span| &text[*span]);
        let end = (self.names.len() + spans.len()) as u32;
        // The names whose next branch is not known yet.
        let (mut waiting, mut previous) = (Vec::<usize>::new(), "");
        for span in spans {
            let pairs = previous.chars().zip(text[span].chars());
            let shared = pairs.take_while(|(a, b)| a == b).count() as u32;
            while let Some(earlier) = waiting.pop_if(|it| self.names[*it].shared > shared) {
                self.names[earlier].next_branch = self.names.len() as u32;
            }
            waiting.push(self.names.len());
            self.names.push(Name { span, shared, next_branch: end });
            previous = &text[span];
        }
    }

    /// The other names that a slip of the hand could have made a path's `name` of, the closest first.
    pub fn slips(&self, name: &str) -> Vec<(usize, &str)> {
        let mut near = self.near(name, Tolerance::Path);
        near.retain(|&(edits, _)| edits > 0);
        near
    }

    /// The names [`within`](Self::within) as many edits of `name` as `tolerance` allows.
    pub fn near(&self, name: &str, tolerance: Tolerance) -> Vec<(usize, &str)> {
        self.within(name, tolerance.edits(name))
    }

    /// The names that at most `edits` insertions, deletions, changes and swaps of neighbours make
    /// of `name`, each with that number; the closest first. More than two edits count as two.
    pub fn within(&self, name: &str, edits: usize) -> Vec<(usize, &str)> {
        let Some(group) = self.by_digits.get(&digits(name)) else { return Vec::new() };
        let (sought, allowed) = (name.chars().collect::<Vec<_>>(), edits.min(MOST_EDITS) as u8);
        let empty = std::array::from_fn(|at| at.checked_sub(MOST_EDITS).map_or(FAR, |n| n as u8));
        let mut path: Vec<(char, Band)> = vec![('\0', empty)];
        let (mut found, mut next) = (Vec::new(), group.start);
        'names: while next < group.end {
            let Name { span, shared, .. } = self.names[next];
            let known = &self.text[span];
            next += 1;
            path.truncate(shared as usize + 1);
            for last in known.chars().skip(shared as usize) {
                let band = extended(&path, last, &sought);
                if band.iter().all(|&edits| edits > allowed) {
                    // No name that begins like this can come near.
                    while next < group.end && self.names[next].shared as usize >= path.len() {
                        next = self.names[next].next_branch as usize;
                    }
                    continue 'names;
                }
                path.push((last, band));
            }
            let length = path.len() - 1;
            if let Some(&edits) = path[length].1.get(sought.len() + MOST_EDITS - length)
                && edits <= allowed
            {
                found.push((usize::from(edits), known));
            }
        }
        found.sort_unstable();
        found
    }
}

fn digits(name: &str) -> String {
    name.chars().filter(char::is_ascii_digit).collect()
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
            let all = known
                .names
                .iter()
                .map(|it| &known.text[it.span])
                .map(|it| (strsim::osa_distance(&name, it), it));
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
