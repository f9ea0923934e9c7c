//! The gap table and what goes with it, for one screen.

use canonry_model::Block;
use canonry_syntax::text::some_of;

use super::wording::COLUMNS;
use super::{LANGUAGES, Report};
use crate::matching::{Row, Status};

const BAR_CELLS: usize = 10;
/// Longer lists are cut short; the report file and the JSON have them whole.
const MOST_NAMES: usize = 12;

impl Report<'_> {
    pub(super) fn headline(&self) -> Vec<Block> {
        if self.outcome.rows.is_empty() {
            return self.values_line().into_iter().collect();
        }
        let cells = |row: &Row| {
            let flag = if row.is_high_priority() { " HIGH PRIORITY" } else { "" };
            let mut cells = self.wording.cells(row);
            cells.push(row.share_built().map(bar).unwrap_or_default() + flag);
            cells
        };
        let header = [&COLUMNS[..], &["Progress"]].concat();
        let table = Block::table(&header, self.outcome.rows.iter().map(cells).collect());
        [table, Block::line(self.totals_line())].into_iter().chain(self.values_line()).collect()
    }

    pub(super) fn terminal(&self) -> Vec<Block> {
        let mut blocks = self.headline();
        blocks.extend(self.values_table());
        if !self.run.summary_only {
            let outcome = self.outcome;
            blocks.extend(outcome.rows.iter().filter_map(|row| self.row_lines(row)));
            let unspecified = outcome.unspecified.iter().map(|x| self.wording.unspecified(x));
            let not_audited = outcome.not_audited.iter().map(|x| self.wording.not_audited(x));
            let no_counts = outcome.no_counts.iter().map(|x| self.wording.project.display(x));
            blocks.extend(listed("Unspecified", unspecified.collect()));
            blocks.extend(listed("Not audited at this tier", not_audited.collect()));
            blocks.extend(listed("No auditable content counts", no_counts.collect()));
            let foreign = outcome.foreign.iter().map(|x| self.wording.project.display(x));
            blocks.extend(listed(
                &format!("In a language other than {LANGUAGES}, so counts are missed"),
                foreign.collect(),
            ));
            blocks.push(Block::Findings);
        }
        blocks.extend(listed("Next steps", self.next_steps()));
        blocks.push(self.verdict());
        blocks
    }

    /// Nothing for a finished row that needs no caveat.
    fn row_lines(&self, row: &Row) -> Option<Block> {
        let wording = self.wording;
        let is_done = row.status() == Status::Complete;
        if is_done && row.obstacles.is_empty() && row.planned.conflicts.is_empty() {
            return None;
        }
        let lines = [
            names("missing", row.missing.iter().map(|name| &name.shown)),
            names("unplanned", row.unplanned.iter().map(|piece| &piece.shown)),
            (!is_done).then(|| format!("sought in: {}", wording.sought_in(row))),
        ];
        let lines =
            lines.into_iter().flatten().chain(wording.conflicts(row)).chain(wording.caveats(row));
        let title = format!(
            "{}: {} {} planned at {}",
            row.planned.system.name,
            row.specified(),
            wording.content(row),
            wording.place(&row.planned.source)
        );
        Some(Block::Lines(
            [title].into_iter().chain(lines.map(|line| format!("  {line}"))).collect(),
        ))
    }
}

/// Empty only if nothing is built, and full only if everything is.
fn bar(share: f64) -> String {
    let cells = (share * BAR_CELLS as f64).round() as usize;
    let filled = if share > 0.0 && share < 1.0 { cells.clamp(1, BAR_CELLS - 1) } else { cells };
    "█".repeat(filled) + &"░".repeat(BAR_CELLS - filled)
}

fn names<'n>(label: &str, names: impl ExactSizeIterator<Item = &'n String>) -> Option<String> {
    if names.len() == 0 {
        return None;
    }
    Some(format!("{label}: {}", some_of(names, MOST_NAMES)))
}

fn listed(title: &str, items: Vec<String>) -> Vec<Block> {
    if items.is_empty() { Vec::new() } else { vec![Block::heading(2, title), Block::List(items)] }
}
