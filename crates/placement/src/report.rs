//! The audit's own report: a block for each doc, a summary, and the moves that it proposes.

use std::collections::BTreeSet;

use canonry_model::{Block, FILE_UNREADABLE, Reported, Settled, Summary};
use canonry_project::{Move, Project};
use canonry_syntax::text::{RelPath, counted};
use serde_json::{Map, Value, json};

use super::Moved;
use super::assessment::Assessment;
use super::audit::Placement;
use super::command::Commands;
use super::layout::Obstacles;
use super::scope::Scope;

const TITLE: &str = "Documentation Persona Check";

/// The author of so few changed docs is told of each, even if it needs no decision.
const FEW_CHANGED: usize = 5;

/// A doc as it is reported.
struct ReportRow<'a> {
    doc: &'a Assessment,
    /// It has a finding that nothing silences.
    needs_decision: bool,
    proposed: Option<ProposedMove>,
}

struct ProposedMove {
    to: RelPath,
    command: String,
    blocked: Option<String>,
}

struct Writer<'a> {
    audit: &'a Placement,
    project: &'a Project,
    rows: Vec<ReportRow<'a>>,
    correct: usize,
}

pub fn summarize(
    audit: &Placement,
    project: &Project,
    docs: &[Assessment],
    settled: &Settled,
) -> Summary {
    let (commands, mut obstacles) = (Commands::new(project), Obstacles::default());
    // A finding that is silenced, in whatever way, proposes nothing.
    let standing = settled.kept.iter().filter(|finding| !finding.is_hidden());
    let standing: BTreeSet<&RelPath> = standing.map(|finding| &finding.at.path).collect();
    let mut propose = |doc: &Assessment| {
        let persona = doc.belongs_with().filter(|_| standing.contains(&doc.path))?;
        let to = audit.layout.target(&doc.path, persona);
        let (command, blocked) = (commands.moving(&doc.path, &to), obstacles.at(project, &to));
        Some(ProposedMove { to, command, blocked })
    };
    let rows = docs.iter().map(|doc| ReportRow {
        doc,
        needs_decision: standing.contains(&doc.path),
        proposed: propose(doc),
    });
    let rows = rows.collect();
    let correct = docs.iter().filter(|doc| doc.is_correctly_placed()).count();
    let writer = Writer { audit, project, rows, correct };

    let blocks = writer.blocks(settled);
    let (checked, review) = (counted(docs.len(), "doc"), docs.len() - correct);
    Summary {
        details: if settled.prints_details { writer.details() } else { Value::Null },
        files: Some(docs.len()),
        partial: matches!(audit.scope, Scope::Changed { .. }),
        headline: vec![Block::line(format!(
            "{checked}: {correct} correctly placed, {review} to review"
        ))],
        terminal: blocks.clone(),
        document: blocks,
        notes: writer.notes(),
        proposals: writer.rows.iter().filter_map(ReportRow::proposal).collect(),
        ..Summary::default()
    }
}

impl ReportRow<'_> {
    fn proposal(&self) -> Option<Move> {
        let to = self.proposed.as_ref()?.to.clone();
        Some(Move { from: self.doc.path.clone(), to })
    }
}

impl Writer<'_> {
    fn name(&self, persona: Option<usize>) -> Option<&str> {
        persona.map(|persona| self.audit.layout.personas[persona].name.as_str())
    }

    fn notes(&self) -> Vec<String> {
        let widened =
            if let Scope::All(reason) = &self.audit.scope { reason.clone() } else { None };
        let misdeclared = self.rows.iter().filter_map(|ReportRow { doc, .. }| {
            Some(format!("{}: {}", self.project.display(&doc.path), doc.misdeclared.as_ref()?))
        });
        widened.into_iter().chain(misdeclared).collect()
    }

    fn blocks(&self, settled: &Settled) -> Vec<Block> {
        let unread = settled.kept.iter().filter(|finding| finding.rule == &FILE_UNREADABLE);
        let line = |it: &Reported| {
            format!("Not checked: {}: {}", self.project.display(&it.at.path), it.message)
        };
        let unread: Vec<String> = unread.map(line).collect();
        let moved = self.audit.moved.iter().map(|moved| self.moved_block(moved));
        if self.rows.is_empty() && unread.is_empty() {
            return moved.chain([Block::line("No documentation changes to check.")]).collect();
        }
        let mut blocks = vec![Block::Lines(vec![TITLE.to_owned(), "=".repeat(28)])];
        let lists_all =
            matches!(self.audit.scope, Scope::Changed { .. }) && self.rows.len() <= FEW_CHANGED;
        let listed = self.rows.iter().filter(|row| lists_all || row.needs_decision);
        blocks.extend(listed.map(|row| self.doc_block(row.doc)));
        blocks.extend((!unread.is_empty()).then_some(Block::Lines(unread)));
        blocks.push(Block::Lines(vec![
            "Summary:".to_owned(),
            format!("- Total files checked: {}", self.rows.len()),
            format!("- Correctly placed: {}", self.correct),
            format!("- Needs review: {}", self.rows.len() - self.correct),
        ]));
        blocks.extend(self.rows.iter().filter_map(|row| self.move_block(row)).chain(moved));
        blocks
    }

    fn doc_block(&self, doc: &Assessment) -> Block {
        let suggested = [doc.verdict.suggested(), doc.verdict.rival()].map(|each| self.name(each));
        let suggested = suggested.into_iter().flatten().collect::<Vec<_>>().join(" or ");
        Block::Lines(vec![
            format!("File: {}", self.project.display(&doc.path)),
            format!("Current persona: {}", self.name(doc.current).unwrap_or("none")),
            format!(
                "Suggested persona: {}",
                if suggested.is_empty() { "unclear" } else { &suggested }
            ),
            format!("Confidence: {:?}", doc.confidence()),
            format!("Reason: {}", doc.reason),
        ])
    }

    fn move_block(&self, row: &ReportRow) -> Option<Block> {
        let ProposedMove { command, blocked, .. } = row.proposed.as_ref()?;
        let mut lines = match blocked {
            None => vec!["Proposed move:".to_owned(), format!("  {command}")],
            Some(why) => {
                vec![format!("Cannot move {}: {why}", self.project.display(&row.doc.path))]
            }
        };
        lines.push(format!("Reason: {}", row.doc.motive));
        Some(Block::Lines(lines))
    }

    fn moved_block(&self, moved: &Moved) -> Block {
        let [from, to] = [&moved.from, &moved.to].map(|path| self.project.display(path));
        let mut lines =
            vec![format!("Moved {from} to {to}; {} rewritten", counted(moved.links, "link"))];
        if !moved.mentions.is_empty() {
            lines.push("These lines still hold the old path:".to_owned());
        }
        let mentions = moved.mentions.iter();
        lines.extend(
            mentions.map(|(path, line)| format!("  {}:{line}", self.project.display(path))),
        );
        Block::Lines(lines)
    }

    fn details(&self) -> Value {
        let shown = |path: &RelPath| self.project.display(path);
        let mention = |(path, line): &(_, u32)| json!({ "path": shown(path), "line": line });
        let moved = self.audit.moved.iter().map(|Moved { from, to, links, mentions }| {
            let mentions: Value = mentions.iter().map(mention).collect();
            json!({ "from": shown(from), "to": shown(to), "links": links, "mentions": mentions })
        });
        let (checked, correct) = (self.rows.len(), self.correct);
        json!({
            "scope": self.audit.scope.name(),
            "base": if let Scope::Changed { base, .. } = &self.audit.scope { Some(base) } else { None },
            "summary": { "checked": checked, "correct": correct, "review": checked - correct },
            "moved": moved.collect::<Value>(),
            "docs": self.rows.iter().map(|row| self.doc_details(row)).collect::<Value>(),
        })
    }

    fn doc_details(&self, ReportRow { doc, proposed, .. }: &ReportRow) -> Value {
        let names = || self.audit.layout.personas.iter().map(|persona| persona.name.clone());
        let found =
            doc.keywords.iter().map(|found| found.iter().map(|(text, _)| text.as_str()).collect());
        let known = names().zip(&doc.similarity).filter_map(|(name, similarity)| {
            Some((name, json!(((*similarity)? * 1000.0).round() / 1000.0)))
        });
        json!({
            "path": self.project.display(&doc.path),
            "current": self.name(doc.current),
            "suggested": self.name(doc.verdict.suggested()),
            "rival": self.name(doc.verdict.rival()),
            "confidence": doc.confidence(),
            "reason": doc.reason,
            "keywords": names().zip(found).collect::<Map<_, _>>(),
            "similarity": known.collect::<Map<_, _>>(),
            "move": proposed.as_ref().map(|ProposedMove { to, command, blocked }| {
                json!({ "to": self.project.display(to), "command": command, "blocked": blocked })
            }),
        })
    }
}
