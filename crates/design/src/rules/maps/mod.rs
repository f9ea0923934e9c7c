//! The maps of `GAME.md` show what the registry holds. A stale row is advice and never a conflict.

mod columns;
mod render;

use canonry_model::{Rule, Severity};
use canonry_syntax::text::Span;
use regex::regex;
use rustc_hash::FxHashSet;

use super::base::GENERAL;
use crate::conflict::{Conflicts, Remedy, StaleRow, Staleness};
use canonry_game::unikit::axis::GAME_FILE;
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::page::{Map, MapCell, MapRow, MapTable, Page};
use canonry_game::unikit::registry::Row;
use canonry_game::unikit::workspace::Workspace;
use columns::{Column, MAPS, MapKind, NOTHING};

pub static MAP_STALE: Rule = Rule {
    name: "gd-map-stale",
    severity: Severity::Advice,
    summary: "A generated map of GAME.md that has fallen behind the registry",
    why: "The maps are how people read the registry. They are derived from it, so this is no conflict.",
    fix: Some(
        "Review: rewrites stale cells, removes rows that are gone and adds those that are missing.",
    ),
    bad: &[(GAME_FILE, "## System Map [gen]\n\n| ID | Ver |\n|---|---|\n| SYS-tide | — |\n")],
    good: &[(GAME_FILE, "## System Map [gen]\n\n| ID | Ver |\n|---|---|\n| SYS-tide | v1 |\n")],
    ..GENERAL
};

/// One fix renders a whole map. Only so many findings carry it, or its copies would be quadratic.
const CARRIERS_OF_THE_FIX: usize = 50;

/// A map set against the registry.
struct MapComparison<'w> {
    workspace: &'w Workspace,
    kind: &'static MapKind,
    page: &'w Page,
    map: &'w Map,
    tables: Vec<ComparedTable<'w>>,
    missing: Vec<&'w Row>,
}

/// A table of a map.
struct ComparedTable<'w> {
    table: &'w MapTable,
    columns: Vec<Option<Column>>,
    lines: Vec<(&'w MapRow, Line<'w>)>,
}

enum Line<'w> {
    /// With its stale cells.
    Of(&'w Row, Vec<(Column, &'w MapCell)>),
    Phantom(String),
    /// Left over from the template.
    Scaffold,
    Other,
}

pub(super) fn freshness(workspace: &Workspace, out: &mut Conflicts) {
    let Some(game) = workspace.game() else { return };
    let registry = &workspace.registry;
    for kind in
        MAPS.iter().filter(|kind| registry.uses(kind.axis) && !registry.is_unread(kind.rows))
    {
        if let Some(map) = game.page.maps.iter().find(|map| map.name == kind.name) {
            MapComparison::new(workspace, kind, &game.page, map).report(out);
        } else if due(workspace, kind).next().is_some() {
            let message = format!(
                "GAME.md has no `## {} [gen]`, though the registry has rows for it",
                kind.title
            );
            out.report(&MAP_STALE, game.page.at(Span::at(0)), None, message).remedy =
                stale(kind, Staleness::Missing, None);
        }
    }
}

/// The rows that a map must list.
fn due<'w>(workspace: &'w Workspace, kind: &MapKind) -> impl Iterator<Item = &'w Row> {
    let rows = workspace.registry.rows.iter();
    rows.filter(|row| row.kind == kind.rows && !(row.deprecated && row.kind == IdKind::Event))
}

fn stale(kind: &MapKind, staleness: Staleness, partial: Option<(usize, usize)>) -> Remedy {
    Remedy::Render(StaleRow {
        map: kind.name,
        title: kind.title,
        kind_of_rows: kind.rows,
        staleness,
        partial,
    })
}

impl<'w> MapComparison<'w> {
    fn new(workspace: &'w Workspace, kind: &'static MapKind, page: &'w Page, map: &'w Map) -> Self {
        let mut comparison =
            Self { workspace, kind, page, map, tables: Vec::new(), missing: Vec::new() };
        let mut listed = FxHashSet::default();
        for table in &map.tables {
            let columns = kind.columns_of(&table.titles);
            if columns.contains(&Some(Column::Id)) {
                let lines = table
                    .rows
                    .iter()
                    .map(|row| (row, comparison.line(row, &columns, &mut listed)))
                    .collect();
                comparison.tables.push(ComparedTable { table, columns, lines });
            }
        }
        comparison.missing =
            due(workspace, kind).filter(|row| !listed.contains(row.id.as_str())).collect();
        comparison
    }

    /// The row of the registry, if it is of the kind that this map lists.
    fn row(&self, id: &str) -> Option<&'w Row> {
        self.workspace.registry.get(id).filter(|row| row.kind == self.kind.rows)
    }

    fn line(
        &self,
        line: &'w MapRow,
        columns: &[Option<Column>],
        listed: &mut FxHashSet<&'w str>,
    ) -> Line<'w> {
        let cells = || {
            columns.iter().zip(&line.cells).filter_map(|(column, cell)| Some(((*column)?, cell)))
        };
        let text =
            cells().find(|(column, _)| *column == Column::Id).map_or("", |(_, cell)| &cell.text);
        let id = match self.kind.rows {
            _ if self.row(text).is_some() => Some(text.to_owned()),
            IdKind::Event => ids::tokens(text)
                .next()
                .filter(|word| word.start == 0 && !word.is_empty())
                .map(|word| text[word].to_owned()),
            kind => ids::all_of(kind, text).next(),
        };
        let Some(id) = id else {
            // A row such as `[TBD]` is somebody's note, and a fix would remove a scaffold.
            let is_scaffold = regex!(r"(?i)^(?:[a-z]+-\[slug\]|\[event[_ ]name\])$").is_match(text);
            return if is_scaffold { Line::Scaffold } else { Line::Other };
        };
        let Some(row) = self.row(&id).filter(|row| listed.insert(&row.id)) else {
            return Line::Phantom(id);
        };
        let stale =
            cells().filter(|(column, cell)| column.is_stale(&cell.text, self.workspace, row));
        Line::Of(row, stale.collect())
    }

    fn report(&self, out: &mut Conflicts) {
        let first = out.0.len();
        let title = self.kind.title;
        for (line, state) in self.tables.iter().flat_map(|listing| &listing.lines) {
            match state {
                Line::Of(row, cells) if !cells.is_empty() => {
                    self.report_cells(line, row, cells, out)
                }
                Line::Phantom(id) => {
                    let is_repeat = self.row(id).is_some();
                    let fault = if is_repeat { " twice" } else { ", which is not in the registry" };
                    let message = format!("the {title} lists {id}{fault}");
                    out.report(&MAP_STALE, self.page.at(line.span), id.as_str(), message).remedy =
                        stale(self.kind, Staleness::Phantom, None);
                }
                _ => {}
            }
        }
        for row in &self.missing {
            let message = format!("the {title} has no row for {}", row.id);
            out.report(&MAP_STALE, self.page.at(self.map.heading), row.id.as_str(), message)
                .related(self.workspace.in_registry(row.written.span), "registered here")
                .remedy = stale(self.kind, Staleness::Missing, None);
        }
        if let Some(fix) = (out.0.len() > first).then(|| self.render()).flatten() {
            for conflict in out.0[first..].iter_mut().take(CARRIERS_OF_THE_FIX) {
                conflict.finding.fix(fix.clone());
            }
        }
    }

    fn report_cells(
        &self,
        line: &MapRow,
        row: &Row,
        cells: &[(Column, &MapCell)],
        out: &mut Conflicts,
    ) {
        let difference = |&(column, cell): &(Column, &MapCell)| {
            let title = self.kind.title_of(column);
            let wanted = column.render(self.workspace, row);
            let shown = if cell.text.is_empty() { NOTHING } else { &cell.text };
            format!("{title} `{shown}` for `{}`", wanted.as_deref().unwrap_or(NOTHING))
        };
        let differences: Vec<_> = cells.iter().map(difference).collect();
        let message =
            format!("the {} shows {} with {}", self.kind.title, row.id, differences.join(", "));
        let has_stale_status = cells.iter().any(|(column, _)| *column == Column::Status);
        let partial =
            columns::deferrals(self.workspace, row).filter(|&(n, _)| has_stale_status && n > 0);
        out.report(&MAP_STALE, self.page.at(line.span), row.id.as_str(), message)
            .related(self.workspace.in_registry(row.written.span), "registered here")
            .remedy = stale(self.kind, Staleness::Differs, partial);
    }
}
