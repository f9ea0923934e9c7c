//! The body as the Markdown parser is shown it. It has the body's length, so offsets carry over,
//! and is a copy only once something is masked.

use std::borrow::Cow;
use std::ops::Range;

pub struct Mask<'a> {
    body: &'a str,
    /// Where the body starts in the file. Every offset given here is one of the file.
    start: usize,
    copy: Option<Vec<u8>>,
}

impl<'a> Mask<'a> {
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        Self { body: &text[start..], start, copy: None }
    }

    /// Overwrites whole characters with an ASCII byte.
    pub(super) fn fill(&mut self, range: Range<usize>, filler: u8) {
        let copy = self.copy.get_or_insert_with(|| self.body.into());
        copy[range.start - self.start..range.end - self.start].fill(filler);
    }

    pub fn into_text(self) -> Cow<'a, str> {
        let masked =
            self.copy.map(|copy| String::from_utf8(copy).expect("characters are masked whole"));
        masked.map_or(Cow::Borrowed(self.body), Cow::Owned)
    }
}
