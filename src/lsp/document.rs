//! A file that is open in the editor, and what is known to be wrong with it.

use std::sync::Arc;

use canonry_model::Reported;
use canonry_syntax::text::Span;
use gen_lsp_types::Uri;
use rustc_hash::FxHashSet;

use super::places::Positions;

pub struct OpenDocument {
    pub uri: Uri,
    pub version: i32,
    pub positions: Arc<Positions>,
    /// Whether the text has changed since it was last judged.
    pub is_edited: bool,
    /// What the file's own rules and links give, which is judged at each keystroke.
    pub own: Vec<Reported>,
    /// What only judging the whole project gives. Until the next time, these move with the text.
    compared: Vec<Reported>,
}

impl OpenDocument {
    pub fn new(uri: Uri, version: i32, text: String) -> Self {
        let positions = Arc::new(Positions::of_buffer(text.into()));
        Self { uri, version, positions, is_edited: true, own: Vec::new(), compared: Vec::new() }
    }

    pub fn text(&self) -> &Arc<str> {
        &self.positions.text
    }

    pub fn findings(&self) -> impl Iterator<Item = &Reported> {
        self.own.iter().chain(&self.compared)
    }

    /// Takes all that the project says of this file, of which `own` is judged at each keystroke.
    pub fn settle(&mut self, all: Vec<Reported>, own: &[Reported]) {
        let own: FxHashSet<_> = own.iter().map(|finding| finding.fingerprint).collect();
        (self.own, self.compared) =
            all.into_iter().partition(|each| own.contains(&each.fingerprint));
    }

    pub fn edit(&mut self, version: i32, text: String) {
        let (removed, added) = difference(self.text(), &text);
        self.compared.retain_mut(|Reported { finding, .. }| {
            // A fix may reach anywhere, so it waits until the project is judged again.
            finding.fixes.clear();
            let span = finding.at.span;
            if span.end() <= removed.start() {
                return true;
            }
            let Some(gap) = span.start().checked_sub(removed.end()) else { return false };
            finding.at.span = Span::new(gap, gap + span.len()).shifted(added.end());
            true
        });
        self.positions = Arc::new(Positions::of_buffer(text.into()));
        (self.version, self.is_edited) = (version, true);
    }
}

/// The part of `old` that was replaced, and the part of `new` that replaced it.
pub fn difference(old: &str, new: &str) -> (Span, Span) {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let head = shared(old.chars().zip(new.chars()));
    let tail = shared(old[head..].chars().rev().zip(new[head..].chars().rev()));
    (Span::new(head, old.len() - tail), Span::new(head, new.len() - tail))
}
