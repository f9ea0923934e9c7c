//! A number for each file, so that what is kept about files lies in arrays and is hashed once.

use std::num::NonZeroU32;
use std::sync::OnceLock;

use crate::memo::Memo;

/// A file or folder of one [`Tree`](crate::Tree). Walked files come first, in path order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(NonZeroU32);

impl FileId {
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A value for each file, worked out on first use and from any thread.
pub struct PerFile<V> {
    walked_files: usize,
    /// Made with the first value, since many a table stays empty.
    walked: OnceLock<Box<[OnceLock<V>]>>,
    /// The few files that the walk passed over.
    others: Memo<FileId, V>,
}

impl<V: Clone> PerFile<V> {
    pub(crate) fn new(walked_files: usize) -> Self {
        Self { walked_files, walked: OnceLock::new(), others: Memo::default() }
    }

    fn slots(&self) -> &[OnceLock<V>] {
        self.walked.get_or_init(|| (0..self.walked_files).map(|_| OnceLock::new()).collect())
    }

    /// No lock is held while `make` runs, so it may use the thread pool. The first result stays.
    pub fn get_or_make(&self, file: FileId, make: impl FnOnce() -> V) -> V {
        let Some(slot) = self.slots().get(file.index()) else {
            return self.others.get(&file, make);
        };
        if let Some(known) = slot.get() {
            return known.clone();
        }
        let made = make();
        slot.get_or_init(|| made).clone()
    }

    pub fn get(&self, file: FileId) -> Option<V> {
        match self.slots().get(file.index()) {
            Some(slot) => slot.get().cloned(),
            None => self.others.known(&file),
        }
    }

    /// Sets or forgets a file's value, and returns the one that it had.
    pub fn replace(&mut self, file: FileId, value: Option<V>) -> Option<V> {
        self.slots();
        let slot = self.walked.get_mut().and_then(|slots| slots.get_mut(file.index()));
        match (slot, value) {
            (Some(slot), Some(value)) => std::mem::replace(slot, value.into()).into_inner(),
            (Some(slot), None) => slot.take(),
            (None, Some(value)) => self.others.values_mut().insert(file, value),
            (None, None) => self.others.values_mut().remove(&file),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(FileId, &V) -> bool) {
        for (index, slot) in self.walked.get_mut().into_iter().flatten().enumerate() {
            if slot.get().is_some_and(|value| !keep(FileId::new(index), value)) {
                slot.take();
            }
        }
        self.others.values_mut().retain(|&file, value| keep(file, value));
    }
}
