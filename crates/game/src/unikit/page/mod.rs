//! What is kept of one design document: its header, its sections and its live text. Nothing here
//! depends on the registry, so two revisions share the page of a file that did not change.

mod header;
mod maps;
mod read;
mod text;

use std::ops::Range;

use canonry_model::Location;
use canonry_syntax::text::{RelPath, Span, starting_in};
use canonry_syntax::{Headings, Plain};

use super::axis::Axis;
use crate::SectionRole;
use crate::substance::substance;
pub use header::{Header, HeaderField};

pub struct Page {
    pub path: RelPath,
    pub text: String,
    /// `None` for `GAME.md`.
    pub axis: Option<Axis>,
    pub header: Header,
    pub headings: Headings,
    pub sections: Vec<Section>,
    /// The live text: what is not history, an open question, generated, struck or commented out.
    pub passages: Vec<Passage>,
    pub tables: Vec<Table>,
    /// The content of each code block that is not in a dead part of the page.
    pub code: Vec<Span>,
    /// Each `[To be designed]` that is not code, a comment or history.
    pub placeholders: Vec<Span>,
    pub maps: Vec<Map>,
    comments: Vec<Span>,
}

/// A lettered `##` heading and what is under it.
pub struct Section {
    pub letter: char,
    /// `None` if the template has no such letter.
    pub role: Option<SectionRole>,
    pub heading: Span,
    pub span: Span,
    /// The comment that defers it.
    pub deferred: Option<Span>,
    pub is_written: bool,
}

/// The live text of one heading, paragraph or cell.
pub struct Passage {
    pub plain: Plain,
    pub span: Span,
    pub form: PassageKind,
    /// The section of a heading, the row of a cell, the item of a paragraph; else its own span.
    pub whole: Span,
    /// The number of list items around it.
    pub depth: usize,
    /// The bold text that starts a line, for each line that has some, as ranges of `plain`.
    pub bold_leads: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PassageKind {
    Heading,
    Paragraph,
    /// The first paragraph of a list item.
    Item,
    /// The first cell of a row below the titles, with the index of the table.
    FirstCell(usize),
    OtherCell,
}

/// A cell is an index of the page's passages.
pub type Table = canonry_syntax::Table<usize>;
pub type TableRow = canonry_syntax::TableRow<usize>;

impl Page {
    pub fn at(&self, span: Span) -> Location {
        Location::new(&self.path, span)
    }

    pub fn section(&self, role: SectionRole) -> Option<&Section> {
        self.sections.iter().find(|section| section.role == Some(role))
    }

    pub fn written(&self, role: SectionRole) -> Option<&Section> {
        self.section(role).filter(|section| section.is_written)
    }

    pub fn section_at(&self, offset: usize) -> Option<&Section> {
        let after = self.sections.partition_point(|section| section.span.start() <= offset);
        self.sections[..after].last().filter(|section| section.span.contains(offset))
    }

    pub fn passages_in(&self, span: Span) -> &[Passage] {
        starting_in(&self.passages, span, |passage| passage.span)
    }

    /// The first passage of each list item and table row within `span`.
    pub fn rows_in(&self, span: Span) -> impl Iterator<Item = &Passage> + Clone {
        let passages = self.passages_in(span).iter();
        passages
            .filter(|passage| matches!(passage.form, PassageKind::FirstCell(_) | PassageKind::Item))
    }

    pub fn tables_in(&self, span: Span) -> &[Table] {
        starting_in(&self.tables, span, |table| table.header.span)
    }

    /// The live text within `span`, a passage to a line.
    pub fn text_in(&self, span: Span) -> String {
        self.passages_in(span).iter().map(Passage::text).collect::<Vec<_>>().join("\n")
    }

    pub fn cells(&self, row: &TableRow) -> &[Passage] {
        match (row.cells.first(), row.cells.last()) {
            (Some(&first), Some(&last)) => &self.passages[first..=last],
            _ => &[],
        }
    }

    /// The text of a cell; empty if the row is too short to have it.
    pub fn cell(&self, row: &TableRow, column: usize) -> &str {
        self.cells(row).get(column).map_or("", |cell| cell.text().trim())
    }

    /// How many of the sections that may be deferred are, and how many may be.
    pub fn deferrals(&self) -> (usize, usize) {
        let Some(axis) = self.axis else { return (0, 0) };
        let is_deferred = |&letter: &char| {
            let section = self.sections.iter().find(|section| section.letter == letter);
            section.is_some_and(|section| section.deferred.is_some())
        };
        let template = axis.template();
        (template.deferrable().filter(is_deferred).count(), template.deferrable().count())
    }

    /// The source of `span` without what only lays it out: comments, white space and ruled lines.
    pub fn substance(&self, span: Span) -> String {
        substance(&self.text, &self.comments, span)
    }
}

impl Passage {
    pub fn text(&self) -> &str {
        &self.plain.text
    }

    /// Where `part`, a slice of its text, is in the file.
    pub fn span_of(&self, part: &str) -> Span {
        self.plain.span(Span::of(part, self.text()).range())
    }

    pub fn is_code(&self, offset: usize) -> bool {
        self.plain.inline_at(offset).is_some_and(|inline| inline.kind.is_code())
    }

    pub fn is_cell(&self) -> bool {
        matches!(self.form, PassageKind::FirstCell(_) | PassageKind::OtherCell)
    }

    /// Where the first word at or after `from` starts, a checkbox apart.
    pub fn first_word(&self, from: usize) -> usize {
        let rest = self.text()[from..].trim_start();
        let rest = ["[x]", "[X]"].iter().find_map(|tick| rest.strip_prefix(tick)).unwrap_or(rest);
        self.text().len() - rest.trim_start_matches(|c: char| !c.is_alphanumeric()).len()
    }

    /// What the bold lead with that index leads: the text up to the next one.
    pub fn led_by(&self, index: usize) -> Range<usize> {
        let end = self.bold_leads.get(index + 1).map_or(self.text().len(), |next| next.start);
        let start = self.bold_leads[index].start;
        start..start + self.text()[start..end].trim_end().len()
    }
}

pub struct Map {
    /// As in its markers: `system-map`.
    pub name: String,
    /// Its heading, or its opening marker if it has none.
    pub heading: Span,
    /// Up to the closing marker.
    pub span: Span,
    pub tables: Vec<MapTable>,
}

pub struct MapTable {
    pub span: Span,
    /// The text and the line of the heading above it, within the map.
    pub group: Option<(String, Span)>,
    pub titles: Vec<String>,
    pub rows: Vec<MapRow>,
}

pub type MapRow = canonry_syntax::TableRow<MapCell>;

pub struct MapCell {
    pub text: String,
    /// Without padding. `None` if the row ends before this column.
    pub span: Option<Span>,
}
