//! The world audit: an Obsidian vault held against itself. Each note is boiled down to a
//! [`Note`] while its text is at hand; the [`NoteGraph`] then joins them, and the rules read that.

mod audit;
mod canvas;
mod category;
mod choose;
mod dates;
mod graph;
mod history;
mod lore;
mod note;
mod relations;
mod rules;
mod settings;
mod slip;
mod stats;
mod summary;
mod unmarked;
mod vault;
mod world_stats;

use canonry_model::{Audit, AuditKind, Concern, Finding, Findings, Settled, Summary};
use canonry_project::ParsedFile;
use canonry_project::Project;
use canonry_project::links::{LinkIndex, Resolver};
use canonry_project::outline::Form;
use canonry_syntax::text::RelPath;

pub use audit::World;
pub use choose::{Options, enclosing_world, find_vaults, folders_of_worlds, plan, worlds};
use graph::NoteGraph;
use note::Note;
pub use settings::Settings;
pub use vault::WORLDS;
use world_stats::WorldStats;

pub static KIND: AuditKind = AuditKind {
    name: "world",
    summary: "Obsidian vaults: links, connections, stat blocks, orphans, templates and lore",
    rules: rules::ALL,
    smallest_project: &[(".obsidian/app.json", "{}\n"), ("Welcome.md", "The tide is in.\n")],
};

impl Audit for World {
    type Facts = Note;
    type Outcome = WorldStats;

    fn files(&self) -> &[RelPath] {
        &self.vault.notes
    }

    fn scan(&self, file: &ParsedFile, out: &mut Findings) -> Note {
        let doc = file.doc;
        let mut note = Note::read(file, &self.vault);
        if note.is_report {
            return note;
        }
        rules::read_for(doc, &mut note, &self.vault, out);
        let blocks = stats::read(doc, &note);
        let summaries = blocks.sheets.iter().map(|it| it.summary(doc.lines().line(it.start)));
        note.stat_blocks = summaries.collect();
        note.has_unread_block = !blocks.unread.is_empty() || !blocks.without_scores.is_empty();
        note.has_foreign_block = blocks.is_foreign;
        rules::check_note(doc, &note, &blocks, &self.vault, out);
        note
    }

    fn judge(
        &self,
        project: &Project,
        notes: &[(RelPath, Note)],
        out: &mut Findings,
    ) -> WorldStats {
        let resolver = Resolver::new(project);
        let graph = NoteGraph::new(self, LinkIndex::new(&resolver), notes, out);
        rules::check_world(&graph, out);
        WorldStats::of(&graph)
    }

    fn keeps(&self, project: &Project, _: &WorldStats, finding: &Finding) -> bool {
        self.shows(&finding.at.path)
            && (finding.rule.concern.is_none() || self.claims(project, finding))
    }

    /// Of a note that is read as a page of a site, only the wikilinks are the vault's to judge.
    fn claims(&self, project: &Project, finding: &Finding) -> bool {
        let path = &finding.at.path;
        if project.vault_reading(path).is_some() {
            return true;
        }
        let Some(outline) = project.outline(path) else { return false };
        let link = outline.link_at(finding.at.span.start());
        finding.rule.concern == Some(Concern::Links) && link.is_some_and(|it| it.form == Form::Wiki)
    }

    fn summarize(&self, project: &Project, world_stats: WorldStats, settled: &Settled) -> Summary {
        let summary = summary::summarize(&self.vault, project, &world_stats, settled);
        Summary { partial: self.category.is_some(), ..summary }
    }
}
