//! What most of a project does.

use std::collections::BTreeMap;

/// The least one wins a tie.
pub fn commonest<T: Ord>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    for each in all {
        *counts.entry(each).or_insert(0_usize) += 1;
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(each, _)| each)
}
