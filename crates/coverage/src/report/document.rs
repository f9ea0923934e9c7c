//! The report file, which `--format markdown` prints too.

use std::cmp::Reverse;

use canonry_game::Layout;
use canonry_model::Block;
use canonry_syntax::text::counted;

use super::Report;
use super::wording::COLUMNS;
use crate::Tier;
use crate::matching::Row;

/// A gap of up to this many pieces is a small change, and no epic.
const SMALL_GAP: usize = 2;
const RECOMMENDED: usize = 3;

impl Report<'_> {
    pub(super) fn document(&self) -> Vec<Block> {
        let (rows, wording) = (&self.outcome.rows, self.wording);
        let mut blocks = vec![Block::heading(1, format!("Content Audit — {}", self.run.today))];
        let mut section = |title: &str, body: Vec<Block>| {
            blocks.push(Block::heading(2, title));
            blocks.extend(body);
        };
        if !rows.is_empty() {
            section("Summary", self.overview());
            let cells = rows.iter().map(|row| wording.cells(row)).collect();
            section("Gap Table", vec![Block::table(&COLUMNS, cells)]);
        }
        if !rows.is_empty() && !self.run.summary_only {
            let pressing = rows.iter().filter(|row| row.is_high_priority());
            section("HIGH PRIORITY Gaps", list(pressing.map(|row| self.pressing(row))));
            section("Per-System Breakdown", self.breakdown());
            section("Recommendation", list(self.recommendation()));
        }
        if self.outcome.stopped.is_none() && !self.run.summary_only {
            let unspecified = self.outcome.unspecified.iter().map(|x| wording.unspecified(x));
            section("Unspecified Content Counts", list(unspecified));
        }
        if let Some(line) = self.values_line() {
            section("Values", [line].into_iter().chain(self.values_table()).collect());
        }
        if !self.outcome.foreign.is_empty() {
            let foreign = self.outcome.foreign.iter().map(|path| wording.project.display(path));
            section("In a Language That Is Not Read", list(foreign));
        }
        let steps = self.next_steps();
        if !steps.is_empty() {
            section("Next Steps", vec![Block::List(steps)]);
        }
        blocks.push(self.verdict());
        blocks
    }

    fn overview(&self) -> Vec<Block> {
        let (totals, run) = (&self.totals, self.run);
        let sum = |sum: u64| match totals.specified {
            0 => "not assessed".to_owned(),
            _ => sum.to_string(),
        };
        let gap = match totals.gap_percent() {
            Some(percent) => format!("{} ({percent}% of what is specified)", totals.gap),
            None => format!("{}; left out: {}", sum(totals.gap), totals.left_out.join(", ")),
        };
        let scope = format!(
            "{}, sized for the {}, at the {} tier",
            run.system.as_deref().unwrap_or("all systems"),
            if run.full_game { "full game" } else { "MVP" },
            run.tier.name()
        );
        let left_out: Vec<_> =
            self.outcome.not_audited.iter().map(|x| self.wording.not_audited(x)).collect();
        let mut fields = vec![
            ("Total specified", sum(totals.specified)),
            ("Total found", sum(totals.found)),
            ("Gap", gap),
            ("Scope", scope),
        ];
        if run.tier == Tier::Standard || !left_out.is_empty() {
            let left_out =
                if left_out.is_empty() { "none".to_owned() } else { left_out.join("; ") };
            fields.push(("Not audited at this tier", left_out));
        }
        let caveat = "These counts are approximations based on file scanning. Each HIGH PRIORITY \
                      gap deserves a manual check before work is planned around it.";
        vec![labelled(fields), Block::Quote(vec![caveat.to_owned()])]
    }

    fn pressing(&self, row: &Row) -> String {
        let (gap, content) = (row.gap().unwrap_or(0), self.wording.content(row));
        let (system, urgency) = (&row.planned.system.name, self.wording.urgency(row));
        let command = if gap <= SMALL_GAP { "/quick-design" } else { "/create-stories" };
        let story = format!("{system}: build the missing {content} ({gap} of {})", row.specified());
        match self.run.layout {
            Layout::Studio => {
                format!("{system}, {content}: {urgency}. Story for `{command}`: “{story}”")
            }
            Layout::Unikit | Layout::Plain => format!("{story}; {urgency}"),
        }
    }

    /// The rows of each system, which the table keeps together.
    fn systems(&self) -> impl Iterator<Item = &[Row]> {
        self.outcome.rows.chunk_by(|a, b| a.planned.system.name == b.planned.system.name)
    }

    fn breakdown(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for rows in self.systems() {
            blocks.push(Block::heading(3, &rows[0].planned.system.name));
            blocks.extend(rows.iter().flat_map(|row| [self.facts(row), self.evidence(row)]));
        }
        blocks
    }

    fn facts(&self, row: &Row) -> Block {
        let wording = self.wording;
        let joined = |names: Vec<&str>| names.join(", ");
        let caveats: Vec<String> =
            wording.caveats(row).into_iter().chain(wording.conflicts(row)).collect();
        let mut fields = vec![
            ("Content type", format!("{} ({})", wording.content(row), row.status().name())),
            ("GDD", format!("`{}`", wording.project.display(&row.planned.gdd))),
            ("Sought in", wording.sought_in(row)),
            ("Missing", joined(row.missing.iter().map(|name| &*name.shown).collect())),
            ("Unplanned", joined(row.unplanned.iter().map(|piece| &*piece.shown).collect())),
            ("Caveats", caveats.join("; ")),
        ];
        fields.retain(|(_, value)| !value.is_empty());
        labelled(fields)
    }

    /// The file and line behind each of the row's numbers.
    fn evidence(&self, row: &Row) -> Block {
        let wording = self.wording;
        let statements = (row.planned.statements.iter())
            .map(|(source, text)| ("Planned", text, wording.place(source)));
        let pieces = row.pieces.iter().map(|piece| {
            (
                "Built",
                &piece.shown,
                format!("{}:{}", wording.project.display(&piece.path), piece.line),
            )
        });
        let cells = statements.chain(pieces);
        let cells =
            cells.map(|(side, what, at)| vec![side.to_owned(), what.clone(), format!("`{at}`")]);
        Block::table(&["Side", "What", "Where"], cells.collect())
    }

    fn recommendation(&self) -> impl Iterator<Item = String> {
        let weigh = |rows: &[Row]| {
            let gap: usize = rows.iter().filter_map(Row::gap).sum();
            (rows.iter().any(Row::is_high_priority), gap, rows[0].planned.system.name.clone())
        };
        let mut unfinished: Vec<_> =
            self.systems().map(weigh).filter(|&(_, gap, _)| gap > 0).collect();
        unfinished.sort_by_key(|&(is_pressing, gap, _)| Reverse((is_pressing, gap)));
        unfinished.into_iter().take(RECOMMENDED).map(|(is_pressing, gap, system)| {
            let flag = if is_pressing { " (HIGH PRIORITY)" } else { "" };
            format!("{system}: {} to build{flag}", counted(gap, "piece"))
        })
    }
}

fn labelled(fields: Vec<(&str, String)>) -> Block {
    Block::Fields(fields.into_iter().map(|(label, value)| (label.to_owned(), value)).collect())
}

fn list(items: impl Iterator<Item = String>) -> Vec<Block> {
    let items: Vec<String> = items.collect();
    vec![if items.is_empty() { Block::line("None.") } else { Block::List(items) }]
}
