//! How an outline lies in memory. A large site has hundreds of thousands of links and headings, so
//! each is an [`Item`] of eight bytes, and a record of its numbers and words in one shared string.

use canonry_syntax::text::Span;
use canonry_syntax::{LinkContext, Quote};

use super::{AnchorKind, Dependency, Form, HeadingKind};
use crate::sites::Marker;

/// A number is written six bits at a time, the lowest first. This bit says that more follow, and
/// leaves every byte ASCII.
const MORE: u8 = 1 << 6;

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub kind: Kind,
    /// Where its record starts.
    pub record: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Link { form: Form, context: LinkContext, quote: Quote, is_image: bool },
    Heading { kind: HeadingKind, marker: Option<Marker>, is_loose: bool },
    Anchor(AnchorKind),
    Dependency(Dependency),
    Field,
}

/// Records, one after another. Each is read in the order in which it was written.
#[derive(Default)]
pub(super) struct Records(String);

pub(super) struct Reader<'o> {
    records: &'o str,
    at: usize,
}

impl Records {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    /// Where the next record will start.
    pub fn end(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn number(&mut self, mut number: usize) {
        while number >= usize::from(MORE) {
            self.0.push(char::from(number as u8 % MORE + MORE));
            number /= usize::from(MORE);
        }
        self.0.push(char::from(number as u8));
    }

    pub fn flag(&mut self, flag: bool) {
        self.number(flag.into());
    }

    pub fn span(&mut self, span: Span) {
        self.number(span.start());
        self.number(span.len());
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len());
        self.0.push_str(text);
    }

    /// A copy, since shrinking in place would leave the allocator's larger block in use.
    pub fn finish(&self) -> Box<str> {
        self.0.as_str().into()
    }
}

impl<'o> Reader<'o> {
    pub fn new(records: &'o str, item: Item) -> Self {
        Self { records, at: item.record as usize }
    }

    #[inline]
    pub fn number(&mut self) -> usize {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.records.as_bytes()[self.at];
            self.at += 1;
            number |= usize::from(byte % MORE) << shift;
            if byte < MORE {
                return number;
            }
            shift += MORE.ilog2();
        }
    }

    #[inline]
    pub fn flag(&mut self) -> bool {
        self.number() != 0
    }

    #[inline]
    pub fn span(&mut self) -> Span {
        let start = self.number();
        Span::new(start, start + self.number())
    }

    #[inline]
    pub fn text(&mut self) -> &'o str {
        let length = self.number();
        self.at += length;
        &self.records[self.at - length..self.at]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_reads_as_it_was_written() {
        let numbers = [0, 63, 64, 4095, 4096, 16 << 20];
        let mut records = Records::default();
        records.text("an earlier record");
        let item = Item { kind: Kind::Field, record: records.end() };
        for number in numbers {
            records.span(Span::new(number, 2 * number));
            records.text("quai №");
        }
        let records = records.finish();
        let mut reader = Reader::new(&records, item);
        for number in numbers {
            assert_eq!((reader.span(), reader.text()), (Span::new(number, 2 * number), "quai №"));
        }
    }
}
