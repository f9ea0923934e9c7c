//! A document's headings, and the sections that they open.
//!
//! A heading's *section* runs from the heading to the next one of its level or a higher one, so
//! sections nest. Headings in quotes and lists count too.

use std::ops::Deref;

use crate::prose::reads_as;
use crate::text::{Span, starting_in};
use crate::{Document, Node, Plain};

/// In source order. It borrows nothing, so it can be kept when the document is dropped.
pub struct Headings(Vec<Heading>);

pub struct Heading {
    pub level: u8,
    /// As a reader sees it, trimmed.
    pub text: String,
    /// Of the heading alone.
    pub span: Span,
    pub section: Span,
    /// The index of the heading whose section this one is in.
    parent: Option<usize>,
}

impl Headings {
    /// `render` gives a heading's text: [`Node::plain`], unless some of it is to be left out.
    pub fn of<'d>(doc: &'d Document, render: impl Fn(Node<'d>) -> Plain) -> Self {
        let mut headings: Vec<Heading> = Vec::new();
        for node in doc.nodes() {
            let Some(level) = node.heading_level() else { continue };
            let span = node.span();
            // Close the open sections that this heading is not below.
            let mut parent = headings.len().checked_sub(1);
            while let Some(index) = parent
                && headings[index].level >= level
            {
                let open = &mut headings[index];
                open.section = Span::new(open.span.start(), span.start());
                parent = open.parent;
            }
            let text = render(node).text.trim().to_owned();
            let section = Span::new(span.start(), doc.text.len());
            headings.push(Heading { level, text, span, section, parent });
        }
        Self(headings)
    }

    /// The index of the heading of the innermost section that holds `offset`.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        self.partition_point(|heading| heading.span.start() <= offset).checked_sub(1)
    }

    /// The headings whose sections hold `offset`, the innermost first.
    pub fn over(&self, offset: usize) -> impl Iterator<Item = &Heading> {
        let innermost = self.index_at(offset).map(|index| &self[index]);
        std::iter::successors(innermost, |heading| self.get(heading.parent?))
    }

    /// The other headings in the section of `parent`.
    pub fn below(&self, parent: &Heading) -> &[Heading] {
        let rest = Span::new(parent.span.start() + 1, parent.section.end());
        starting_in(self, rest, |heading| heading.span)
    }
}

impl Deref for Headings {
    type Target = [Heading];

    fn deref(&self) -> &[Heading] {
        &self.0
    }
}

impl<'h> IntoIterator for &'h Headings {
    type Item = &'h Heading;
    type IntoIter = std::slice::Iter<'h, Heading>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl Heading {
    /// Whether this says `phrase`, whatever its case, punctuation and decoration.
    pub fn is(&self, phrase: &str) -> bool {
        reads_as(&self.text, phrase)
    }
}

impl Node<'_> {
    /// Whether this block is a heading that closes the section of one of that level.
    pub fn ends_section(self, level: u8) -> bool {
        self.heading_level().is_some_and(|own| own <= level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dialect;
    use crate::text::RelPath;

    const TEXT: &str = "intro\n\n# A\n\n### *B*\n\nb\n\n## C\n\n# D\n";

    fn headings() -> Headings {
        let path = RelPath::new("a.md");
        Headings::of(&Document::parse(&path, TEXT, Dialect::OBSIDIAN), Node::plain)
    }

    #[test]
    fn a_section_ends_at_a_heading_of_its_level_or_higher() {
        let headings = headings();
        assert_eq!(&TEXT[headings[1].section], "### *B*\n\nb\n\n");
        let below: Vec<_> = headings.below(&headings[0]).iter().map(|it| &it.text).collect();
        assert_eq!(below, ["B", "C"]);
    }

    #[test]
    fn the_headings_over_a_place_come_innermost_first() {
        let headings = headings();
        let over: Vec<_> = headings.over(TEXT.find('C').unwrap()).map(|it| &it.text).collect();
        assert_eq!(over, ["C", "A"]);
        assert_eq!(headings.over(0).count(), 0);
    }
}
