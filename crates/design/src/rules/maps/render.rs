//! The least edits that bring a map up to date. Whatever else is in it stays as it is.

use canonry_model::{Change, Fix};
use canonry_syntax::text::{Span, fold_case};
use rustc_hash::FxHashMap;

use super::columns::{Column, NOTHING, first_word};
use super::{ComparedTable, Line, MapComparison};
use canonry_game::unikit::registry::Row;

/// By the first word of a tier.
const TIERS: &[&[&str]] = &[&["mvp"], &["vs", "vertical"], &["alpha"], &["full"]];

type Edit = (Span, String);

impl<'w> MapComparison<'w> {
    pub(super) fn render(&self) -> Option<Fix> {
        let mut missing = self.missing.clone();
        missing.sort_by_key(|row| self.rank(row));
        let mut joining = vec![Vec::new(); self.tables.len()];
        let mut new_groups: Vec<(Option<&str>, Vec<&Row>)> = Vec::new();
        let mut table_by_group = FxHashMap::default();
        for row in missing {
            let group = self.kind.group_of(row);
            match *table_by_group.entry(group).or_insert_with(|| self.table_for(group)) {
                Some(index) => joining[index].push(row),
                None => match new_groups.iter_mut().find(|(name, _)| *name == group) {
                    Some((_, rows)) => rows.push(row),
                    None => new_groups.push((group, vec![row])),
                },
            }
        }

        let mut edits = Vec::new();
        let mut order = 0;
        for (listing, joining) in self.tables.iter().zip(&joining) {
            self.edit_table(listing, joining, &mut order, &mut edits);
        }
        // A table with no heading must not land under that of another.
        new_groups.sort_by_key(|(group, _)| group.is_some());
        for (group, rows) in new_groups {
            edits.push(self.new_table(group, &rows, &mut order));
        }
        let changes: Vec<_> = joined(edits)
            .into_iter()
            .map(|(span, text)| Change::Edit(self.page.at(span), text))
            .collect();
        (!changes.is_empty())
            .then(|| Fix::review(format!("re-render the {}", self.kind.title), changes))
    }

    fn rank(&self, row: &Row) -> (usize, Option<usize>) {
        let tier = row.artifact().and_then(|artifact| artifact.tier.as_deref()).unwrap_or_default();
        let word = first_word(tier);
        let tier = TIERS.iter().position(|names| names.contains(&word.as_str()));
        (tier.unwrap_or(TIERS.len()), self.workspace.registry.position(&row.id))
    }

    /// The table headed `group`; else one that holds only that group, as under a translated
    /// heading; else, where groups are not in use or the row has none, the last.
    fn table_for(&self, group: Option<&str>) -> Option<usize> {
        let is_headed = |listing: &ComparedTable| {
            listing.table.group.as_ref().map(|(heading, _)| fold_case(heading))
                == group.map(fold_case)
        };
        let holds_it = |listing: &ComparedTable| {
            let mut groups = listing.rows().map(|row| self.kind.group_of(row)).peekable();
            groups.peek().is_some() && groups.all(|other| other == group)
        };
        let is_ungrouped =
            group.is_none() || self.tables.iter().all(|listing| listing.table.group.is_none());
        (self.tables.iter().position(is_headed))
            .or_else(|| self.tables.iter().position(holds_it))
            .or(self.tables.len().checked_sub(1).filter(|_| is_ungrouped))
    }

    fn edit_table(
        &self,
        listing: &ComparedTable,
        joining: &[&Row],
        order: &mut usize,
        edits: &mut Vec<Edit>,
    ) {
        let ComparedTable { table, columns, lines } = listing;
        let goes = |line: &Line| matches!(line, Line::Phantom(_) | Line::Scaffold);
        if let Some((_, heading)) = table.group
            && joining.is_empty()
            && !lines.is_empty()
            && lines.iter().all(|(_, line)| goes(line))
        {
            return edits.extend([heading, table.span].map(|block| self.removal(block)));
        }
        let mut joining = joining.iter().peekable();
        for (line, state) in lines {
            if goes(state) {
                edits.push(self.removal(line.span));
            }
            let Line::Of(row, stale) = state else { continue };
            while let Some(earlier) = joining.next_if(|new| self.rank(new) < self.rank(row)) {
                edits.push((
                    Span::at(self.end_before(line.span.start())),
                    self.new_line(earlier, columns, order),
                ));
            }
            *order += 1;
            let number =
                columns.iter().zip(&line.cells).find(|(column, _)| **column == Some(Column::Order));
            let renumbered = number
                .map(|(_, cell)| (cell, order.to_string()))
                .filter(|(cell, new)| cell.text != *new);
            let cells = stale.iter().map(|&(column, cell)| (cell, self.cell(Some(column), row)));
            edits.extend(
                cells.chain(renumbered).filter_map(|(cell, text)| Some((cell.span?, text))),
            );
        }
        let end = Span::at(self.end_before(table.span.end()));
        edits.extend(joining.map(|row| (end, self.new_line(row, columns, order))));
    }

    fn new_table(&self, group: Option<&str>, rows: &[&Row], order: &mut usize) -> Edit {
        let (titles, columns): (Vec<&str>, Vec<_>) = match self.tables.last() {
            Some(last) => last
                .table
                .titles
                .iter()
                .map(String::as_str)
                .zip(last.columns.iter().copied())
                .unzip(),
            None => self.kind.columns.iter().map(|&(title, column)| (title, Some(column))).unzip(),
        };
        let heading = group.map(|group| format!("\n\n### {}", one_line(group))).unwrap_or_default();
        let ruler: String =
            titles.iter().map(|title| "-".repeat(title.chars().count() + 2) + "|").collect();
        let titles: Vec<_> = titles.into_iter().map(one_line).collect();
        let lines: String = rows.iter().map(|row| self.new_line(row, &columns, order)).collect();
        let end = self.tables.last().map_or(self.map.span, |last| last.table.span).end();
        (
            Span::at(self.end_before(end)),
            format!("{heading}\n\n| {} |\n|{ruler}{lines}", titles.join(" | ")),
        )
    }

    /// With the line end before it.
    fn new_line(&self, row: &Row, columns: &[Option<Column>], order: &mut usize) -> String {
        *order += 1;
        let cell = |&column| {
            if column == Some(Column::Order) { order.to_string() } else { self.cell(column, row) }
        };
        format!("\n| {} |", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
    }

    fn cell(&self, column: Option<Column>, row: &Row) -> String {
        let text = column.and_then(|column| column.render(self.workspace, row));
        one_line(text.as_deref().unwrap_or(NOTHING))
    }

    /// The end of the last text before `offset`.
    fn end_before(&self, offset: usize) -> usize {
        self.page.text[..offset].trim_end().len()
    }

    /// Takes out a block with the white space before it, so that what follows keeps its own.
    fn removal(&self, block: Span) -> Edit {
        (Span::new(self.end_before(block.start()), self.end_before(block.end())), String::new())
    }
}

impl<'w> ComparedTable<'w> {
    fn rows(&self) -> impl Iterator<Item = &'w Row> {
        self.lines
            .iter()
            .filter_map(|(_, line)| if let Line::Of(row, _) = line { Some(*row) } else { None })
    }
}

/// Text of the registry that cannot break out of a cell.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|").replace('<', "\\<")
}

/// The edits in order, with those that touch made one.
fn joined(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|(span, _)| *span);
    edits.dedup_by(|(span, text), (earlier, earlier_text)| {
        let touches = span.start() <= earlier.end();
        if touches {
            *earlier = earlier.joined(*span);
            earlier_text.push_str(text);
        }
        touches
    });
    edits
}
