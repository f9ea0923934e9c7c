//! From all that the documents say to one planned size for each system and type.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use canonry_game::Blueprint;
use canonry_game::studio::Workflow;
use canonry_syntax::prose::folded_words;
use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::BlockRole;
use super::gdd::Gdd;
use super::statement::{Precision, Statement};
use super::{Name, Registry, Remark};
use crate::Tier;
use crate::inputs::System;
use crate::words::{ContentType, Lexicon, Milestone};
use canonry_game::SourceLine;

/// What the design comes to.
#[derive(Default)]
pub struct PlannedContent {
    /// In the order of the report.
    pub rows: Vec<Planned>,
    pub unspecified: Vec<Remark>,
    pub not_audited: Vec<Remark>,
    pub no_counts: Vec<(System, RelPath)>,
    /// The documents in a language that is not read.
    pub foreign: Vec<(System, RelPath)>,
}

/// The planned half of a row.
pub struct Planned {
    pub system: System,
    pub gdd: RelPath,
    pub content: ContentType,
    pub specified: u32,
    pub names: Vec<Name>,
    pub milestone: Milestone,
    /// Where the number comes from.
    pub source: SourceLine,
    /// All that its GDD says of the type, with the text.
    pub statements: Vec<(SourceLine, String)>,
    pub conflicts: Vec<Conflict>,
    /// It counts `item types`, so an enum of them holds its pieces.
    pub counts_kinds: bool,
    /// It comes from a place that exists to count content, or is as sure as one that does.
    pub(super) is_sure: bool,
    /// No owner gives a count, so this row stands in for theirs.
    pub(super) stands_in: bool,
}

pub struct Conflict {
    pub source: SourceLine,
    pub stated: u32,
    /// The length of its own list, if that is what it disagrees with.
    pub listed: Option<usize>,
}

/// All that the rows are weighed from.
pub struct PlanInputs<'a> {
    /// Sorted by path.
    pub gdds: &'a [(RelPath, Gdd)],
    pub registry: &'a Registry,
    pub blueprint: &'a Blueprint,
    pub workflow: &'a Workflow,
    pub lexicon: &'a Lexicon,
    pub disabled: &'a [ContentType],
    pub full_game: bool,
}

impl PlanInputs<'_> {
    pub fn design(&self) -> PlannedContent {
        let mut candidates: BTreeMap<ContentType, Vec<(Planned, &Gdd)>> = BTreeMap::new();
        for (path, gdd) in self.gdds {
            let mut by_type: BTreeMap<ContentType, Vec<&Statement>> = BTreeMap::new();
            for statement in self.counts(gdd).filter(|each| self.is_audited(each)) {
                by_type.entry(statement.content).or_default().push(statement);
            }
            for (content, statements) in by_type {
                let row = self.row(path, gdd, &statements);
                candidates.entry(content).or_default().extend(row.map(|row| (row, gdd)));
            }
        }
        let mut rows: Vec<Planned> =
            candidates.into_iter().flat_map(|(content, all)| self.rows_of(content, all)).collect();
        // What a design dreams of for later is freely worded, and no gap in the MVP.
        rows.retain(|row| {
            let is_stated = matches!(row.content, ContentType::Stated(_));
            self.full_game || !is_stated || row.milestone <= Milestone::Unstated
        });
        self.drop_second_listings(&mut rows);
        drop_restatements(&mut rows);
        self.add_registry(&mut rows);
        rows.sort_by_cached_key(|row| match row.system.position {
            Some(position) => (position, RelPath::root(), row.content),
            None => (usize::MAX, row.gdd.clone(), row.content),
        });
        let unspecified = self.unspecified(&rows);
        let no_counts = self.without_counts(&rows, &unspecified);
        let (not_audited, foreign) = (self.not_audited(), self.in_other_languages());
        PlannedContent { rows, unspecified, not_audited, no_counts, foreign }
    }

    pub(super) fn counts<'g>(&self, gdd: &'g Gdd) -> impl Iterator<Item = &'g Statement> {
        let enabled = gdd.statements.iter().filter(|each| !self.disabled.contains(&each.content));
        enabled.filter(|each| each.precision != Precision::Vague)
    }

    pub(super) fn is_audited(&self, statement: &Statement) -> bool {
        let path = &statement.source.at.path;
        match self.workflow.tier_of(path) {
            Tier::Full => true,
            Tier::Minimal => false,
            Tier::Standard => {
                self.gdd(path).is_some_and(Gdd::sums_up)
                    || statement.section.as_ref().is_some_and(|section| {
                        section.is_required || section.is_tuning && self.workflow.tuning_knobs
                    })
            }
        }
    }

    /// The row that one GDD would have for one type.
    fn row(&self, path: &RelPath, gdd: &Gdd, statements: &[&Statement]) -> Option<Planned> {
        let winner = *statements.iter().min_by_key(|each| {
            let size = Reverse(if self.full_game { each.number } else { 0 });
            // Of a document's untitled tables, the longest is likeliest to have every piece.
            let rows = if each.precision == Precision::Rows { each.number } else { 0 };
            (size, each.milestone, weakness(each, gdd), Reverse(rows))
        })?;
        let lists = std::iter::once(&winner).chain(statements).map(|each| &each.names);
        let fitting = lists.filter(|names| names.len() <= winner.number as usize);
        let first = statements.iter().find(|each| each.number == winner.number)?;
        Some(Planned {
            system: gdd.system.clone(),
            gdd: path.clone(),
            content: winner.content,
            specified: winner.number,
            names: fitting.min_by_key(|names| Reverse(names.len()))?.clone(),
            milestone: winner.milestone,
            source: first.source.clone(),
            statements: statements.iter().map(|x| (x.source.clone(), x.text.clone())).collect(),
            conflicts: statements.iter().filter_map(|each| conflict(each, winner)).collect(),
            counts_kinds: winner.counts_kinds,
            is_sure: is_sure(winner, gdd),
            stands_in: false,
        })
    }

    /// Which of the GDDs that count a type have a row for it.
    fn rows_of(&self, content: ContentType, candidates: Vec<(Planned, &Gdd)>) -> Vec<Planned> {
        let (mut rows, mut others, mut summaries) = (Vec::new(), Vec::new(), Vec::new());
        for (row, gdd) in candidates {
            if gdd.owns(content) {
                rows.push(row);
            } else if gdd.sums_up() {
                summaries.push(row);
            } else {
                others.push(row);
            }
        }
        let size = |row: &Planned| Reverse(if self.full_game { row.specified } else { 0 });
        let concept =
            summaries.into_iter().min_by_key(|row| (size(row), row.milestone, !row.is_sure));
        // The MVP's row of the scope tiers outranks what is only said in passing.
        if let Some(mvp) =
            concept.as_ref().filter(|it| it.is_sure && it.milestone == Milestone::Mvp)
        {
            rows.retain(|row| row.is_sure || row.specified == mvp.specified);
            others.retain(|row| row.is_sure);
        }
        others.sort_by_key(|row| Reverse(row.specified));
        let mut mentions = Vec::new();
        let all_have_names = rows.iter().all(|row| !row.names.is_empty());
        let mut named: FxHashSet<String> =
            rows.iter().flat_map(|row| self.keys(&row.names, content)).collect();
        for other in others {
            let own: Vec<String> = self.keys(&other.names, content).collect();
            let is_whole = other.names.len() == other.specified as usize;
            if all_have_names && is_whole && !own.iter().any(|key| named.contains(key)) {
                named.extend(own);
                rows.push(other);
            } else {
                mentions.push(other);
            }
        }
        let sum: u64 = rows.iter().map(|row| u64::from(row.specified)).sum();
        let prevails = |row: &Planned| sum == 0 || self.full_game && u64::from(row.specified) > sum;
        if let Some(mut row) = concept.filter(prevails) {
            match self.first_owner(content) {
                Some((_, owner)) => row.system = owner.system.clone(),
                None if row.milestone == Milestone::Mvp => {
                    (row.system.priority, row.system.milestone) =
                        (Some("MVP".to_owned()), Milestone::Mvp);
                }
                None => {}
            }
            return vec![Planned { stands_in: true, ..row }];
        }
        let largest = mentions.into_iter().next().filter(|_| rows.is_empty());
        rows.extend(largest.map(|row| Planned { stands_in: true, ..row }));
        rows
    }

    /// A design may call the same pieces opponents here and characters there. The row of an owner
    /// stands, or else that of the earlier type.
    fn drop_second_listings(&self, rows: &mut Vec<Planned>) {
        let is_owned = |row: &Planned| self.gdd(&row.gdd).is_some_and(|gdd| gdd.owns(row.content));
        rows.sort_by_key(|row| !is_owned(row));
        let mut listed: FxHashMap<String, ContentType> = FxHashMap::default();
        rows.retain(|row| {
            let keys = row.names.iter().map(|name| fold_case(&name.shown));
            let is_other_type =
                |other: &ContentType| !other.covers(row.content) && !row.content.covers(*other);
            let repeats =
                keys.clone().filter(|key| listed.get(key).is_some_and(is_other_type)).count();
            listed.extend(keys.map(|key| (key, row.content)));
            is_owned(row) || repeats * 2 <= row.specified as usize
        });
    }

    pub(super) fn first_owner(&self, content: ContentType) -> Option<&(RelPath, Gdd)> {
        let owners = self.gdds.iter().filter(|(_, gdd)| gdd.owns(content));
        owners.min_by_key(|(_, gdd)| {
            (!gdd.owned.contains(&content), gdd.system.position.unwrap_or(usize::MAX))
        })
    }

    pub(super) fn keys(
        &self,
        names: &[Name],
        content: ContentType,
    ) -> impl Iterator<Item = String> {
        let aliases = names.iter().flat_map(|name| &name.aliases);
        aliases.map(move |alias| self.lexicon.key(alias, content).joined())
    }
}

/// Among statements of one milestone, the least weak is believed.
fn weakness(statement: &Statement, gdd: &Gdd) -> u8 {
    match statement.precision {
        _ if gdd.sums_up() && !gdd.owns(statement.content) => match statement.role {
            BlockRole::Tier => 0,
            _ => 1,
        },
        Precision::Rows => 3,
        Precision::List => 2,
        _ if statement.names_all() => 0,
        _ if statement.is_firm() => 1,
        _ if statement.has_cue => 4,
        _ => 5,
    }
}

fn is_sure(statement: &Statement, gdd: &Gdd) -> bool {
    if gdd.sums_up() && !gdd.owns(statement.content) {
        return matches!(statement.role, BlockRole::Tier | BlockRole::Volume);
    }
    statement.milestone == Milestone::Mvp
        || statement.milestone == Milestone::Unstated && statement.names_all()
}

fn conflict(statement: &Statement, winner: &Statement) -> Option<Conflict> {
    let source = statement.source.clone();
    if let Some(stated) = statement.contradicted {
        return Some(Conflict { source, stated, listed: Some(statement.names.len()) });
    }
    let disagrees = statement.is_firm()
        && winner.precision == Precision::Exact
        && statement.milestone == winner.milestone
        && statement.number != winner.number;
    disagrees.then_some(Conflict { source, stated: statement.number, listed: None })
}

/// `1 city` and `one city map` are one plan, and the shorter wording names its type.
fn drop_restatements(rows: &mut Vec<Planned>) {
    let words = |text: &str| -> Vec<String> { folded_words(text).into_iter().skip(1).collect() };
    let restates = |row: &Planned, other: &Planned| {
        let extends = |own: &[String], shorter: Vec<String>| {
            !shorter.is_empty()
                && own.len() > shorter.len()
                && shorter.iter().all(|it| own.contains(it))
        };
        let is_longer = |(_, text): &(SourceLine, String)| {
            other.statements.iter().any(|(_, others)| extends(&words(text), words(others)))
        };
        (&row.gdd, row.specified) == (&other.gdd, other.specified)
            && row.content != other.content
            && !row.statements.is_empty()
            && row.statements.iter().all(is_longer)
    };
    let repeats: Vec<bool> =
        rows.iter().map(|row| rows.iter().any(|it| restates(row, it))).collect();
    let mut repeats = repeats.into_iter();
    rows.retain(|_| repeats.next() == Some(false));
}
