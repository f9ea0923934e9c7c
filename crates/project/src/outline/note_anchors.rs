//! The headings, block ids and footnotes that a link in a vault can name after `#`.

use canonry_syntax::prose::folded_words;
use canonry_syntax::text::Span;

use super::{AnchorKind, Builder};

impl Builder<'_> {
    pub(super) fn add_note_anchors(&mut self) {
        let doc = self.doc;
        for heading in doc.nodes() {
            let Some(level) = heading.heading_level() else { continue };
            let kind = AnchorKind::NoteHeading { level };
            let shown = heading_key(&heading.plain().text);
            let written = heading_key(heading.source());
            self.anchor(kind, heading.span(), &shown);
            if written != shown {
                self.anchor(kind, heading.span(), &written);
            }
        }
        for line in doc.source(doc.body).lines().map(str::trim_end) {
            let before = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
            if before.ends_with('^') {
                let id = &line[before.len()..];
                self.anchor(AnchorKind::Block, Span::of(id, doc.text), &id.to_ascii_lowercase());
            }
            // Kept with its `[^`, which tells it from a block of the same name.
            if line.starts_with("[^")
                && let Some((label, _)) = line.split_once("]:")
            {
                self.anchor(AnchorKind::Block, Span::of(label, doc.text), &label.to_lowercase());
            }
        }
    }
}

/// Obsidian drops punctuation when it writes a link, so only letters and digits are compared.
pub(crate) fn heading_key(heading: &str) -> String {
    folded_words(heading).concat()
}
