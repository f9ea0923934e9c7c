//! What nearly all notes of a group have, and which of that one of them lacks.

use std::collections::BTreeMap;

/// The properties and sections of a note, each with the name to show for it.
pub type Features<'n, F> = BTreeMap<F, &'n str>;

/// When a feature is usual in a group.
pub struct Threshold {
    /// The share of the notes that have it; below 100.
    pub percent: usize,
    pub most_exceptions: usize,
}

impl Threshold {
    /// The smallest group in which a note can lack something usual.
    pub fn fewest_notes(&self) -> usize {
        100_usize.div_ceil(100 - self.percent)
    }

    /// Each is named as the first note that has it names it.
    pub fn usual<'n, F: Ord + Clone>(&self, group: &[Features<'n, F>]) -> Features<'n, F> {
        let mut counts: BTreeMap<&F, (usize, &str)> = BTreeMap::new();
        for (feature, &name) in group.iter().flatten() {
            counts.entry(feature).or_insert((0, name)).0 += 1;
        }
        counts.retain(|_, (count, _)| {
            *count * 100 >= group.len() * self.percent
                && group.len() - *count <= self.most_exceptions
        });
        counts.into_iter().map(|(feature, (_, name))| (feature.clone(), name)).collect()
    }
}

/// The names of the `usual` features that are not among a note's `own`.
pub fn lacking<'n, F: Ord>(usual: &Features<'n, F>, own: &Features<F>) -> Vec<&'n str> {
    usual.iter().filter(|(feature, _)| !own.contains_key(feature)).map(|(_, &name)| name).collect()
}
