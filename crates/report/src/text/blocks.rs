//! An audit's headings, lines and tables at a terminal.

use canonry_model::Block;
use canonry_syntax::text::printable;
use unicode_width::UnicodeWidthStr;

use super::{BOLD, DIM, ParagraphWriter};

/// A longer cell overruns its column, so that one sentence does not stretch every row.
const WIDEST_COLUMN: usize = 48;

impl ParagraphWriter<'_> {
    pub(super) fn block(&self, block: &Block) -> Vec<String> {
        let prefixed = |prefix: &str, lines: &[String]| {
            lines.iter().map(|line| format!("{prefix}{}", printable(line))).collect()
        };
        match block {
            Block::Heading(level, text) | Block::NoteHeading { level, text, .. } => {
                vec![self.paint(BOLD, &format!("{} {text}", "#".repeat(usize::from(*level))))]
            }
            Block::Lines(lines) => prefixed("", lines),
            Block::Quote(lines) => prefixed("> ", lines),
            Block::List(items) => prefixed("- ", items),
            Block::Fields(fields) => fields
                .iter()
                .map(|(label, value)| format!("{}: {}", self.paint(BOLD, label), printable(value)))
                .collect(),
            Block::Table { header, rows } => self.table(header, rows),
            Block::Findings => Vec::new(),
        }
    }

    fn table(&self, header: &[String], rows: &[Vec<String>]) -> Vec<String> {
        let width_of = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column)).chain(header.get(column));
            cells
                .map(|cell| printable(cell).width())
                .filter(|&width| width <= WIDEST_COLUMN)
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..header.len()).map(width_of).collect();
        let line = |cells: &[String]| {
            let padded = cells
                .iter()
                .map(|cell| printable(cell))
                .zip(widths.iter().chain(std::iter::repeat(&0)));
            let padded = padded.map(|(cell, width)| {
                format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width())))
            });
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        let head = [self.paint(BOLD, &line(header)), self.paint(DIM, &line(&rule))];
        head.into_iter().chain(rows.iter().map(|row| line(row))).collect()
    }
}
