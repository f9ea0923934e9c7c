//! Searching the text that a reader sees, for the many rules that look for something rare in it.
//!
//! A search of each inline costs more to start than to run, and a search of the whole body stops at
//! every marker and reads all the code. So the shown inlines are copied once, a line for each.

use super::{Document, Inline, InlineKind};

fn is_shown(inline: &&Inline) -> bool {
    matches!(inline.kind, InlineKind::Text | InlineKind::Escape | InlineKind::Url)
}

impl Document<'_> {
    /// The runs of prose, escapes and URLs in which something starts that `find` gives the offset of.
    /// It is handed many at a time, each with a line end in place of whatever follows it in the file.
    pub fn shown_holding(
        &self,
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> impl Iterator<Item = &Inline> {
        let mut inlines = self.inlines.iter().filter(is_shown);
        let mut rest = self.shown.get_or_init(|| self.copy_shown()).as_slice();
        std::iter::from_fn(move || {
            let found = find(rest)?;
            let mut passed = 0;
            let holder = inlines.find(|inline| {
                passed += inline.span.len() + 1;
                passed > found
            })?;
            rest = &rest[passed..];
            Some(holder)
        })
    }

    /// The runs of plain prose among [`Self::shown_holding`].
    pub fn prose_holding(
        &self,
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> impl Iterator<Item = &Inline> {
        self.shown_holding(find).filter(|inline| inline.kind == InlineKind::Text)
    }

    fn copy_shown(&self) -> Vec<u8> {
        let mut shown = Vec::with_capacity(self.body.len() + 1);
        for inline in self.inlines.iter().filter(is_shown) {
            shown.extend_from_slice(&self.text.as_bytes()[inline.span.range()]);
            shown.push(b'\n');
        }
        shown
    }
}

#[cfg(test)]
mod tests {
    use crate::text::RelPath;
    use crate::{Dialect, Document};

    #[test]
    fn each_holder_is_found_once_and_code_is_not_searched() {
        let (path, text) =
            (RelPath::new("a.md"), "q **a qq** `q` [b](q.md) \\* c\n\n    q\n\nend q");
        let doc = Document::parse(&path, text, Dialect::GITHUB);
        let holders = doc.prose_holding(|text| memchr::memchr(b'q', text));
        let holders: Vec<&str> = holders.map(|inline| doc.source(inline.span)).collect();
        assert_eq!(holders, ["q ", "a qq", "end q"]);
    }
}
