//! What becomes of a key that a map holds twice.

use rustc_hash::FxHashMap;

use crate::{DataError, Entry};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Refuse,
    LastWins,
}

/// The entries of a map, with each key once.
pub fn without_repeats(entries: Vec<Entry>, repeats: Repeats) -> Result<Vec<Entry>, DataError> {
    // Front matter has so few keys that comparing each pair is quicker than a table.
    let is_first =
        |(at, entry): (usize, &Entry)| entries[..at].iter().all(|it| it.key != entry.key);
    if entries.len() <= 16 && entries.iter().enumerate().all(is_first) {
        return Ok(entries);
    }
    let mut last_of = FxHashMap::with_capacity_and_hasher(entries.len(), Default::default());
    let mut superseded = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(earlier) = last_of.insert(entry.key.as_str(), index) {
            if repeats == Repeats::Refuse {
                return Err(DataError::new(
                    format!("the key `{}` is repeated", entry.key),
                    entry.key_span,
                ));
            }
            superseded.push(earlier);
        }
    }
    if superseded.is_empty() {
        return Ok(entries);
    }
    superseded.sort_unstable();
    let kept =
        entries.into_iter().enumerate().filter(|(at, _)| superseded.binary_search(at).is_err());
    Ok(kept.map(|(_, entry)| entry).collect())
}
