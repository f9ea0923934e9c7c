//! What the audit says of a world besides its findings: counts, statistics and the link graph.

mod document;

use std::cmp::Reverse;

use canonry_model::{
    Block, FILE_UNREADABLE, Figure, GraphNode, Reported, Settled, Severity, SeverityCounts, Status,
    Summary, Tone,
};
use canonry_project::Project;
use canonry_syntax::text::counted;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::rules::{BROKEN, ENTITY_ORPHAN, NOTE_ORPHAN};
use super::vault::{Vault, folder_name};
use super::world_stats::{NoteStats, WorldStats};

/// The groups whose errors and warnings a game master should mend first.
const CRITICAL_GROUPS: [&str; 3] = ["links", "stats", "orphans"];

const MOST_NOTES_TO_WRITE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Urgency {
    Critical,
    Warning,
    Advice,
}

struct Tally<'a> {
    vault: &'a Vault,
    project: &'a Project,
    world_stats: &'a WorldStats,
    findings: Vec<&'a Reported>,
    categories: Vec<CategoryCount<'a>>,
    /// The most linked first.
    missing: Vec<MissingTarget<'a>>,
}

#[derive(serde::Serialize)]
struct CategoryCount<'a> {
    name: &'a str,
    entities: usize,
    issues: usize,
}

struct MissingTarget<'a> {
    name: &'a str,
    /// For each link to it, the index of the note that has the link.
    linked_from: Vec<usize>,
    /// Every link to it is only advice: the note is still to be written.
    is_planned: bool,
}

pub fn summarize(
    vault: &Vault,
    project: &Project,
    world_stats: &WorldStats,
    settled: &Settled,
) -> Summary {
    let findings: Vec<&Reported> = settled.kept.iter().filter(|it| !it.is_hidden()).collect();
    let tally = Tally {
        categories: categories(vault, world_stats, &findings),
        missing: missing_targets(world_stats, &findings),
        vault,
        project,
        world_stats,
        findings,
    };
    let mut headline = vec![Block::line(tally.headline())];
    headline.extend(tally.notes_to_write(MOST_NOTES_TO_WRITE));
    let figures = [tally.category_table(), tally.connection_statistics()];
    Summary {
        details: if settled.prints_details { tally.details() } else { Value::Null },
        not_assessed: why_not_assessed(settled),
        terminal: [&[Block::Findings], &headline[..], &figures].concat(),
        headline,
        vault: Some((folder_name(project, &vault.root), vault.root.clone())),
        document: tally.document(),
        figures: vec![tally.graph()],
        ..Summary::default()
    }
}

fn why_not_assessed(settled: &Settled) -> Option<String> {
    let mut selected = settled.checks.iter().filter(|it| it.enabled && it.rule != &FILE_UNREADABLE);
    let any_ran = selected.clone().any(|check| matches!(check.status, Status::Pass | Status::Fail));
    let reason = selected.find_map(|check| check.reason.as_ref()).filter(|_| !any_ran)?;
    Some(format!("no selected rule applies: {reason}"))
}

fn urgency(finding: &Reported) -> Urgency {
    match finding.severity {
        Severity::Advice => Urgency::Advice,
        _ if CRITICAL_GROUPS.contains(&finding.rule.group) => Urgency::Critical,
        _ => Urgency::Warning,
    }
}

fn categories<'a>(
    vault: &'a Vault,
    world_stats: &WorldStats,
    findings: &[&Reported],
) -> Vec<CategoryCount<'a>> {
    let mut counts: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    for note in world_stats.entities() {
        counts.entry(vault.category_name(&note.path)).or_default().0 += 1;
    }
    for finding in findings.iter().filter(|finding| finding.severity > Severity::Advice) {
        counts.entry(vault.category_name(&finding.at.path)).or_default().1 += 1;
    }
    let rows = vault.category_names().into_iter().filter_map(|name| {
        let always = vault.category_named(name).map(|_| (0, 0));
        let (entities, issues) = counts.get(name).copied().or(always)?;
        Some(CategoryCount { name, entities, issues })
    });
    rows.collect()
}

fn missing_targets<'a>(
    world_stats: &'a WorldStats,
    findings: &[&Reported],
) -> Vec<MissingTarget<'a>> {
    let (mut missing, mut by_cause) = (Vec::new(), FxHashMap::default());
    for finding in findings.iter().filter(|finding| finding.rule == &BROKEN) {
        let Some(note) = world_stats.index_of(&finding.at.path) else { continue };
        let broken = &world_stats.notes[note].broken;
        let link = broken.partition_point(|(start, _)| *start < finding.at.span.start());
        let Some((_, name)) = broken.get(link) else { continue };
        let index = *by_cause.entry(&finding.cause).or_insert(missing.len());
        if index == missing.len() {
            missing.push(MissingTarget { name, linked_from: Vec::new(), is_planned: true });
        }
        missing[index].linked_from.push(note);
        missing[index].is_planned &= finding.is_advice;
    }
    missing.sort_by_key(|target| Reverse(target.linked_from.len()));
    missing
}

impl Tally<'_> {
    fn count(&self, wanted: Urgency) -> usize {
        self.findings.iter().filter(|finding| urgency(finding) == wanted).count()
    }

    fn stat_blocks(&self) -> usize {
        self.world_stats.notes.iter().map(|note| note.stat_blocks.len()).sum()
    }

    fn details(&self) -> Value {
        let (world_stats, project) = (self.world_stats, self.project);
        let connected = |note: &NoteStats| {
            json!({
                "path": project.display(&note.path),
                "links": note.neighbours,
            })
        };
        let blocks = world_stats.notes.iter().flat_map(|note| {
            note.stat_blocks.iter().map(|block| {
                json!({
                    "path": project.display(&note.path),
                    "line": block.line,
                    "name": block.name,
                    "mode": block.mode,
                    "cr": block.rating,
                    "level": block.level,
                })
            })
        });
        let missing = self
            .missing
            .iter()
            .map(|it| json!({ "target": it.name, "links": it.linked_from.len(), "planned": it.is_planned }));
        json!({
            "world": self.vault.name,
            "root": project.display(&self.vault.folder),
            "layout": self.vault.layout,
            "notes": self.vault.notes.len(),
            "entities": world_stats.entities().count(),
            "stat_blocks": self.stat_blocks(),
            "categories": self.categories,
            "issues": {
                "critical": self.count(Urgency::Critical),
                "warnings": self.count(Urgency::Warning),
                "advice": self.count(Urgency::Advice),
            },
            "links": {
                "total": world_stats.links,
                "average_per_entity": world_stats.links_per_entity(),
                "most_connected": world_stats.most_connected().map(connected),
                "least_connected": world_stats.least_connected().map(connected),
            },
            "broken_targets": missing.collect::<Value>(),
            "blocks": blocks.collect::<Value>(),
            "image_prompts": world_stats.image_prompts,
        })
    }

    fn severities(&self) -> SeverityCounts {
        SeverityCounts::of(self.findings.iter().copied())
    }

    fn headline(&self) -> String {
        format!(
            "{}: {}, {}, {}; {}",
            self.vault.name,
            counted(self.world_stats.entities().count(), "entity"),
            counted(self.world_stats.links, "link"),
            counted(self.stat_blocks(), "stat block"),
            self.severities(),
        )
    }

    /// The first `most` of the notes that are planned, if any is.
    fn notes_to_write(&self, most: usize) -> Vec<Block> {
        let planned: Vec<_> = self.missing.iter().filter(|target| target.is_planned).collect();
        if planned.is_empty() {
            return Vec::new();
        }
        let item = |it: &&MissingTarget| {
            format!("`{}` ({})", it.name, counted(it.linked_from.len(), "link"))
        };
        vec![
            Block::line(format!(
                "{} to write, the most linked first:",
                counted(planned.len(), "note")
            )),
            Block::List(planned.iter().take(most).map(item).collect()),
        ]
    }

    fn category_table(&self) -> Block {
        let total = CategoryCount {
            name: "TOTAL",
            entities: self.world_stats.entities().count(),
            issues: self.findings.len() - self.count(Urgency::Advice),
        };
        let rows = self.categories.iter().chain([&total]);
        let cells =
            rows.map(|it| vec![it.name.to_owned(), it.entities.to_string(), it.issues.to_string()]);
        Block::table(&["Category", "Count", "Issues"], cells.collect())
    }

    fn connection_statistics(&self) -> Block {
        let world_stats = self.world_stats;
        let connected = |note: Option<&NoteStats>| match note {
            Some(note) => format!("{} ({})", note.path.stem(), counted(note.neighbours, "link")),
            None => "none".to_owned(),
        };
        fields([
            ("Total Wikilinks", world_stats.links.to_string()),
            ("Average Links Per Entity", format!("{:.1}", world_stats.links_per_entity())),
            ("Most Connected Entity", connected(world_stats.most_connected())),
            ("Least Connected Entity", connected(world_stats.least_connected())),
        ])
    }

    fn graph(&self) -> Figure {
        let notes = &self.world_stats.notes;
        let node = |label: &str, state, tone| GraphNode { label: label.to_owned(), state, tone };
        let mut nodes: Vec<_> =
            notes.iter().map(|it| node(it.path.stem(), "note", Tone::Neutral)).collect();
        let orphans =
            self.findings.iter().filter(|it| [&ENTITY_ORPHAN, &NOTE_ORPHAN].contains(&it.rule));
        for index in orphans.filter_map(|finding| self.world_stats.index_of(&finding.at.path)) {
            nodes[index] = node(notes[index].path.stem(), "orphan", Tone::Doubtful);
        }
        let links = notes
            .iter()
            .enumerate()
            .flat_map(|(from, it)| it.outgoing.iter().map(move |&to| (from, to)));
        let mut edges: Vec<(usize, usize)> = links.collect();
        for target in &self.missing {
            edges.extend(target.linked_from.iter().map(|&from| (from, nodes.len())));
            nodes.push(node(target.name, "dead link", Tone::Bad));
        }
        edges.dedup();
        Figure::Graph { title: format!("Links in {}", self.vault.name), nodes, edges }
    }
}

fn fields<const N: usize>(pairs: [(&str, String); N]) -> Block {
    Block::Fields(pairs.map(|(label, value)| (label.to_owned(), value)).into())
}
