//! The report as a Markdown document, to be read in the vault itself.

use canonry_model::{Block, Reported, Severity};
use canonry_project::file_names::without_md;
use canonry_project::obsidian::REPORT_TITLE;
use canonry_syntax::text::counted;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Tally, Urgency, fields, urgency};
use crate::rules::BROKEN;

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-');
const MOST_NOTES_TO_WRITE: usize = 50;

/// How the report speaks of one group of rules.
struct Topic {
    group: &'static str,
    /// In the tables of the summary.
    label: &'static str,
    /// Above its findings.
    heading: &'static str,
    /// What to do about them: a verb, and what is counted.
    task: (&'static str, &'static str),
    is_pressing: bool,
}

const fn topic(
    group: &'static str,
    label: &'static str,
    heading: &'static str,
    task: (&'static str, &'static str),
    is_pressing: bool,
) -> Topic {
    Topic { group, label, heading, task, is_pressing }
}

#[rustfmt::skip]
const TOPICS: [Topic; 10] = [
    topic("links", "Broken Links", "Broken Links Report", ("Mend", "link problem"), true),
    topic("connections", "One-Way Links", "One-Way Connection Report", ("Return", "one-way connection"), true),
    topic("stats", "Stat Block Errors", "D&D 5e Stat Block Errors", ("Recheck", "stat block value"), true),
    topic("orphans", "Orphan Entities", "Orphan Entities", ("Link to or retire", "orphan"), false),
    topic("templates", "Template Compliance", "Template Compliance Issues", ("Close", "template gap"), false),
    topic("consistency", "Consistency Issues", "Cross-Entity Consistency Issues", ("Settle", "lore question"), false),
    topic("publishing", "Published Secrets", "Published Secrets", ("Take back", "published secret"), true),
    topic("images", "Image Prompts", "Image Prompt Status", ("Write", "image prompt"), false),
    topic("circular", "Circular References", "Circular Reference Analysis", ("Break", "loop"), false),
    topic("input", "Unreadable Files", "Unreadable Files", ("Save anew as UTF-8", "file"), true),
];

impl Tally<'_> {
    pub(super) fn document(&self) -> Vec<Block> {
        let mut blocks = vec![
            Block::heading(1, format!("{REPORT_TITLE}{}", self.vault.name)),
            Block::heading(2, "Overview"),
            fields([
                ("Total Entities", self.world_stats.entities().count().to_string()),
                ("Audit Date", self.vault.today.to_string()),
                ("Issues Found", self.severities().to_string()),
            ]),
            Block::heading(2, "Entity Count"),
            self.category_table(),
            Block::heading(2, "Issue Summary"),
            Block::heading(3, "Critical Issues (Must Fix)"),
            self.issue_table(Urgency::Critical),
            Block::heading(3, "Other Issues (Should Review)"),
            self.issue_table(Urgency::Warning),
            Block::heading(2, "Connection Statistics"),
            self.connection_statistics(),
            Block::heading(2, "Recommendations"),
            Block::heading(3, "High Priority"),
            self.tasks(|topic, severity| severity > Severity::Advice && topic.is_pressing),
            Block::heading(3, "Medium Priority"),
            self.tasks(|topic, severity| severity > Severity::Advice && !topic.is_pressing),
            Block::heading(3, "Low Priority"),
            self.tasks(|_, severity| severity == Severity::Advice),
            Block::heading(2, "Next Steps"),
            self.next_steps(),
        ];
        let to_write = self.notes_to_write(MOST_NOTES_TO_WRITE);
        if !to_write.is_empty() {
            blocks.push(Block::heading(2, "Notes to Write"));
            blocks.extend(to_write);
        }
        blocks.extend(TOPICS.iter().flat_map(|topic| self.findings_by_note(topic)));
        blocks
    }

    fn about(&self, topic: &Topic, keep: impl Fn(&Reported) -> bool) -> Vec<&Reported> {
        self.findings
            .iter()
            .copied()
            // Those are in the list of notes to write.
            .filter(|it| !(it.rule == &BROKEN && it.is_advice && it.severity == Severity::Advice))
            .filter(|it| it.rule.group == topic.group && keep(it))
            .collect()
    }

    fn issue_table(&self, wanted: Urgency) -> Block {
        let rows = TOPICS.iter().filter_map(|topic| {
            let findings = self.about(topic, |finding| urgency(finding) == wanted);
            let first = findings.iter().min_by_key(|it| std::cmp::Reverse(it.severity))?;
            let example = format!("{}: {}", first.at.path.name(), first.message);
            Some(vec![topic.label.to_owned(), findings.len().to_string(), example])
        });
        match rows.collect::<Vec<_>>() {
            rows if rows.is_empty() => Block::line("None."),
            rows => Block::table(&["Issue Type", "Count", "Example"], rows),
        }
    }

    fn tasks(&self, belongs: fn(&Topic, Severity) -> bool) -> Block {
        let tasks = TOPICS.iter().filter_map(|topic| {
            let findings = self.about(topic, |finding| belongs(topic, finding.severity));
            let (verb, noun) = topic.task;
            let notes = counted(by_note(&findings).count(), "note");
            (!findings.is_empty())
                .then(|| format!("{verb} {} in {notes}", counted(findings.len(), noun)))
        });
        match tasks.collect::<Vec<_>>() {
            tasks if tasks.is_empty() => Block::line("Nothing to do."),
            tasks => Block::List(tasks),
        }
    }

    fn next_steps(&self) -> Block {
        let folder = self.project.display(&self.vault.folder);
        let command = format!("canonry world \"{folder}\"");
        let fixable = self.findings.iter().filter(|finding| finding.sole_fix().is_some()).count();
        let steps = [
            (fixable > 0).then(|| {
                let count = counted(fixable, "finding");
                format!("Run `{command} --fix` to mend {count}; it prints how to undo that")
            }),
            self.missing.first().map(|target| {
                let links = counted(target.linked_from.len(), "link");
                format!("Decide on `{}`, the most wanted missing note ({links})", target.name)
            }),
            self.findings.first().map(|it| {
                format!("Ask why a rule matters, as in `canonry explain {}`", it.rule.name)
            }),
            Some(format!("Run `{command}` again after your next changes")),
        ];
        Block::List(steps.into_iter().flatten().collect())
    }

    fn findings_by_note(&self, topic: &Topic) -> Vec<Block> {
        let findings = self.about(topic, |_| true);
        if findings.is_empty() {
            return Vec::new();
        }
        let notes = counted(by_note(&findings).count(), "note");
        let mut blocks = vec![
            Block::heading(2, topic.heading),
            Block::line(format!("{} in {notes}.", counted(findings.len(), "finding"))),
        ];
        for in_note in by_note(&findings) {
            let path = &in_note[0].at.path;
            let below = path.below(&self.vault.folder).unwrap_or(path);
            // Obsidian follows a path from the vault's root, wherever the report is saved.
            let url = utf8_percent_encode(path.below(&self.vault.root).unwrap_or(path), IN_PATH);
            let text = without_md(below).to_owned();
            blocks.push(Block::NoteHeading { level: 3, text, url: url.to_string() });
            blocks.push(Block::List(in_note.iter().map(|finding| entry(finding)).collect()));
        }
        blocks
    }
}

fn by_note<'f>(findings: &'f [&'f Reported]) -> impl Iterator<Item = &'f [&'f Reported]> {
    findings.chunk_by(|a, b| a.at.path == b.at.path)
}

fn entry(finding: &Reported) -> String {
    let help = finding.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
    let (line, rule) = (finding.start.line, finding.rule.name);
    format!("Line {line}, {} `{rule}`: {}{help}", finding.severity, finding.message)
}
