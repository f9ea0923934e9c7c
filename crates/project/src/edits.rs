//! Edits to several files, all by the names and offsets that those have before any is made.

use std::collections::BTreeMap;

use canonry_syntax::text::{RelPath, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub struct Edits(BTreeMap<RelPath, BTreeMap<Span, String>>);

/// Where offsets end up once some edits are made. For each file it has the end of each edit, and
/// how far what follows that has shifted.
pub struct Shifts(FxHashMap<RelPath, Vec<(usize, isize)>>);

impl Edits {
    /// Takes the place of an earlier edit of the same span. Says whether this one is new.
    pub fn set(&mut self, file: &RelPath, span: Span, text: String) -> bool {
        let earlier = self.0.entry(file.clone()).or_default().insert(span, text.clone());
        earlier != Some(text)
    }

    pub fn by_file(&self) -> &BTreeMap<RelPath, BTreeMap<Span, String>> {
        &self.0
    }

    pub fn count(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }

    /// `text`, which is that of `file`, with its edits made; `None` if they do not fit it.
    pub fn applied(&self, file: &RelPath, text: &str) -> Option<String> {
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (span, new) in self.0.get(file).into_iter().flatten() {
            edited.push_str(text.get(copied..span.start())?);
            edited.push_str(new);
            copied = span.end();
        }
        Some(edited + text.get(copied..)?)
    }

    pub fn shifts(&self) -> Shifts {
        Shifts::of(&self.0)
    }

    /// Those of one file alone.
    pub fn shifts_in(&self, file: &RelPath) -> Shifts {
        Shifts::of(self.0.get_key_value(file))
    }
}

impl Shifts {
    fn of<'e>(edits: impl IntoIterator<Item = (&'e RelPath, &'e BTreeMap<Span, String>)>) -> Self {
        let mut by_file = FxHashMap::default();
        for (file, edits) in edits {
            let (mut steps, mut shift) = (Vec::new(), 0);
            for (span, new) in edits {
                shift += new.len().cast_signed() - span.len().cast_signed();
                steps.push((span.end(), shift));
            }
            by_file.insert(file.clone(), steps);
        }
        Self(by_file)
    }

    pub fn after(&self, file: &RelPath, offset: usize) -> usize {
        let Some(steps) = self.0.get(file) else { return offset };
        let passed = &steps[..steps.partition_point(|&(end, _)| end <= offset)];
        offset.saturating_add_signed(passed.last().map_or(0, |&(_, shift)| shift))
    }
}
