//! Tables, of Markdown or of HTML.
//!
//! The first row is the *header*, whose cells are the *titles* of the columns. A cell starts out
//! as its place in the document, and [`Table::map`] turns it into whatever the caller reads.

use crate::text::Span;
use crate::{BlockKind, Document, Node};

pub struct Table<Cell> {
    pub span: Span,
    pub header: TableRow<Cell>,
    /// Those below the header.
    pub rows: Vec<TableRow<Cell>>,
}

pub struct TableRow<Cell> {
    pub span: Span,
    /// In Markdown one for each column; in HTML as many as are written.
    pub cells: Vec<Cell>,
}

impl<Cell> Table<Cell> {
    fn new(span: Span, mut rows: impl Iterator<Item = TableRow<Cell>>) -> Option<Self> {
        Some(Self { span, header: rows.next()?, rows: rows.collect() })
    }

    /// The header, then the other rows.
    pub fn all_rows(&self) -> impl Iterator<Item = &TableRow<Cell>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    /// The first column whose title `fits`.
    pub fn column(&self, fits: impl Fn(&Cell) -> bool) -> Option<usize> {
        self.header.cells.iter().position(fits)
    }

    /// The same table with each cell read by `read`, in source order.
    pub fn map<Read>(&self, mut read: impl FnMut(&Cell) -> Read) -> Table<Read> {
        let mut read_row = |row: &TableRow<Cell>| TableRow {
            span: row.span,
            cells: row.cells.iter().map(&mut read).collect(),
        };
        let header = read_row(&self.header);
        Table { span: self.span, header, rows: self.rows.iter().map(read_row).collect() }
    }
}

impl Node<'_> {
    pub fn as_table(self) -> Option<Table<Self>> {
        if self.kind() != BlockKind::Table {
            return None;
        }
        let row = |row: Self| TableRow { span: row.span(), cells: row.children().collect() };
        Table::new(self.span(), self.children().map(row))
    }
}

impl Document<'_> {
    /// The HTML table that the tag with the index `opening` opens, if it has a row. A cell is the
    /// span between its tags. The table ends where the next `table` tag starts, be that its own end
    /// tag or a nested table.
    pub fn html_table(&self, opening: usize) -> Option<Table<Span>> {
        let mut span = self.tags[opening].span;
        let mut rows: Vec<TableRow<Span>> = Vec::new();
        let mut cell_start = None;
        for tag in &self.tags[opening + 1..] {
            if !["table", "tr", "td", "th"].iter().any(|name| tag.is(self, name)) {
                continue;
            }
            // End tags are optional, so any of these tags ends the open cell.
            let end = tag.span.start();
            span = Span::new(span.start(), end);
            if let Some(start) = cell_start.take()
                && let Some(row) = rows.last_mut()
            {
                row.span = Span::new(row.span.start(), end);
                row.cells.push(Span::new(start, end));
            }
            if tag.is(self, "table") {
                break;
            }
            if tag.closing {
                continue;
            }
            if tag.is(self, "tr") {
                rows.push(TableRow { span: tag.span, cells: Vec::new() });
            } else {
                cell_start = Some(tag.span.end());
            }
        }
        Table::new(span, rows.into_iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dialect;
    use crate::text::RelPath;

    #[test]
    fn a_short_markdown_row_has_a_cell_for_each_column() {
        let path = RelPath::new("a.md");
        let doc = Document::parse(&path, "| A | *B* |\n|---|---|\n| 1 |\n", Dialect::OBSIDIAN);
        let table = doc.nodes().find_map(Node::as_table).unwrap().map(|cell| cell.plain().text);
        assert_eq!(table.column(|title| title == "B"), Some(1));
        assert_eq!(table.rows[0].cells, ["1", ""]);
    }

    #[test]
    fn an_html_table_needs_no_end_tags_for_its_cells() {
        let (path, text) = (RelPath::new("a.md"), "<table><tr><th>A<th>B<tr><td>1</td></table>\n");
        let doc = Document::parse(&path, text, Dialect::OBSIDIAN);
        let table = doc.html_table(0).unwrap().map(|&cell| &text[cell]);
        assert_eq!(table.header.cells, ["A", "B"]);
        assert_eq!(table.rows[0].cells, ["1"]);
    }
}
