//! What the audit says: for a terminal, as the report file, as JSON, and as progress bars.

mod details;
mod document;
mod terminal;
mod values;
mod wording;

use canonry_game::Layout;
use canonry_model::{Bar, Block, Export, ExportBody, Figure, Summary, Tone};
use canonry_syntax::text::{RelPath, counted};
use jiff::civil::Date;

use super::Tier;
use super::matching::{Row, Status, Totals};
use super::statements::Remark;
use super::values::Values;
use super::words::Milestone;
pub use wording::Wording;

const LANGUAGES: &str = "English, Chinese and Spanish";

/// What was found, within the system that was asked for.
#[derive(Default)]
pub struct Outcome {
    pub rows: Vec<Row>,
    pub unspecified: Vec<Remark>,
    pub not_audited: Vec<Remark>,
    pub no_counts: Vec<RelPath>,
    /// The documents in a language that is not read.
    pub foreign: Vec<RelPath>,
    pub values: Values,
    /// Why the audit could not start.
    pub stopped: Option<String>,
}

/// How the audit was run.
pub struct RunInfo {
    pub layout: Layout,
    pub tier: Tier,
    pub full_game: bool,
    pub engine: Option<&'static str>,
    pub code_root: Option<&'static str>,
    pub system: Option<String>,
    pub summary_only: bool,
    /// By its own command, which alone may write the report.
    pub alone: bool,
    pub today: Date,
    pub missing_inputs: Vec<&'static str>,
    pub notes: Vec<String>,
}

struct Report<'a> {
    outcome: &'a Outcome,
    run: &'a RunInfo,
    wording: &'a Wording<'a>,
    totals: Totals,
}

pub fn summary(outcome: &Outcome, run: &RunInfo, wording: &Wording, with_details: bool) -> Summary {
    let report = Report { outcome, run, wording, totals: Totals::of(&outcome.rows) };
    let path = RelPath::new(format!("docs/content-audit-{}.md", run.today));
    let offers_report = run.alone && !run.summary_only && !outcome.rows.is_empty();
    let export = offers_report.then_some(Export { path, body: ExportBody::Document });
    Summary {
        details: if with_details { report.details() } else { serde_json::Value::Null },
        not_assessed: report.not_assessed(),
        headline: report.headline(),
        terminal: report.terminal(),
        document: report.document(),
        notes: run.notes.clone(),
        exports: export.into_iter().collect(),
        figures: report.figures(),
        partial: run.system.is_some(),
        ..Summary::default()
    }
}

impl Report<'_> {
    fn not_assessed(&self) -> Option<String> {
        let Outcome { rows, stopped, not_audited, foreign, .. } = self.outcome;
        if rows.is_empty() {
            let scope = if not_audited.is_empty() { "" } else { " that this tier audits" };
            let no_counts = match self.run.layout {
                _ if !foreign.is_empty() => format!(
                    "counts are read in {LANGUAGES} only, and the design has {} in another language",
                    counted(foreign.len(), "document")
                ),
                Layout::Studio => {
                    format!("no GDD gives a count{scope}; add one with `/design-system`")
                }
                Layout::Unikit | Layout::Plain => format!("no document gives a count{scope}"),
            };
            return Some(stopped.clone().unwrap_or(no_counts));
        }
        let not_taken = rows.iter().filter_map(|row| {
            let reason = row.not_taken?.name();
            Some(format!("{} were not counted ({reason})", self.wording.content(row)))
        });
        Some(not_taken.collect::<Vec<_>>().join("; ")).filter(|reasons| !reasons.is_empty())
    }

    fn verdict(&self) -> Block {
        Block::line(match self.not_assessed() {
            Some(reason) => format!("Verdict: NOT ASSESSED — NO DATA: {reason}."),
            None => "Verdict: COMPLETE — content audit finished.".to_owned(),
        })
    }

    fn totals_line(&self) -> String {
        let Totals { specified, found, left_out, .. } = &self.totals;
        let gap = format!("overall gap not computed (left out: {})", left_out.join(", "));
        match self.totals.gap_percent() {
            Some(percent) => {
                format!("{specified} specified, {found} found, overall gap {percent}%")
            }
            None if *specified == 0 => gap,
            None => format!("{specified} specified, {found} found, {gap}"),
        }
    }

    fn next_steps(&self) -> Vec<String> {
        let rows = &self.outcome.rows;
        let mut steps =
            if self.run.layout == Layout::Studio { self.studio_steps() } else { Vec::new() };
        if self.run.summary_only && !rows.is_empty() {
            steps.push(
                "Run `canonry coverage` without `--summary` to write the full report.".to_owned(),
            );
        }
        steps
    }

    /// The commands of Claude Code Game Studios that the gaps call for.
    fn studio_steps(&self) -> Vec<String> {
        let rows = &self.outcome.rows;
        let not_started = rows.iter().filter(|row| row.status() == Status::NotStarted);
        let mvp =
            not_started.map(|row| &row.planned.system).filter(|x| x.milestone == Milestone::Mvp);
        let check = |name| {
            format!("Run `/design-system {name}` to check its content counts before work begins.")
        };
        let mut steps: Vec<String> = mvp.map(|system| check(&system.name)).collect();
        steps.dedup();
        let general = [
            (
                self.totals.gap_percent().is_some_and(|percent| percent > 50),
                "Run `/sprint-plan` to spread the content work over coming sprints.",
            ),
            (
                rows.iter().any(Row::is_high_priority),
                "Run `/create-stories [epic-slug]` for each HIGH PRIORITY gap.",
            ),
        ];
        steps.extend(
            general.iter().filter(|(applies, _)| *applies).map(|&(_, step)| step.to_owned()),
        );
        steps
    }

    fn figures(&self) -> Vec<Figure> {
        let bar = |row: &Row| Bar {
            label: format!("{}: {}", row.planned.system.name, self.wording.content(row)),
            share: row.share_built(),
            caption: match row.not_taken {
                Some(reason) => format!("{} planned, {}", row.specified(), reason.name()),
                None => format!("{} of {}", row.pieces.len(), row.specified()),
            },
            tone: match row.status() {
                Status::Complete => Tone::Good,
                Status::InProgress => Tone::Notable,
                Status::NotAssessed => Tone::Neutral,
                _ if row.is_high_priority() => Tone::Bad,
                _ => Tone::Doubtful,
            },
        };
        let badge = self.totals.gap_percent().map(|percent| Figure::Badge {
            label: "Overall gap".to_owned(),
            value: format!("{percent}%"),
            tone: match percent {
                0 => Tone::Good,
                1..=50 => Tone::Doubtful,
                _ => Tone::Bad,
            },
        });
        let bars: Vec<Bar> = self.outcome.rows.iter().map(bar).collect();
        let title = "Planned content that is built".to_owned();
        badge
            .into_iter()
            .chain((!bars.is_empty()).then_some(Figure::Bars { title, bars }))
            .collect()
    }
}
