//! The report in words, part after part, and the first of them: what was found.

use canonry_model::{Block, FILE_UNREADABLE, Severity};
use canonry_syntax::text::counted;

use super::Verification;
use crate::conflict::Remedy;
use crate::impact::{Affected, Impact, ImpactVerdict};
use crate::triage::{Track, Triaged};

impl Verification<'_> {
    /// The few lines under `check`.
    pub(super) fn headline(&self) -> Vec<Block> {
        let tracks = (!self.conflicts.is_empty()).then(|| self.tracks_line());
        let freshness = match (self.stale.len(), self.drifted.len()) {
            (0, 0) => None,
            (0, _) => Some(format!("Freshness: {}", self.freshness().concat())),
            (stale, _) => Some(format!("Freshness: {}", counted(stale, "stale map row"))),
        };
        vec![Block::Lines(
            [self.result_line()].into_iter().chain(tracks).chain(freshness).collect(),
        )]
    }

    pub(super) fn blocks(&self, is_for_terminal: bool) -> Vec<Block> {
        let mut blocks = self.findings(is_for_terminal);
        // Rendered Markdown would run plain lines into one paragraph.
        let lines = if is_for_terminal { Block::Lines } else { Block::List };
        blocks.push(lines(self.compact_report()));
        if self.hands_off() {
            blocks.extend(self.handoff(is_for_terminal));
        }
        blocks.extend(self.tail().map(|(icon, command)| Block::line(format!("{icon} {command}"))));
        blocks
    }

    pub(super) fn has_nothing_to_show(&self) -> bool {
        self.settled.kept.iter().all(|each| each.is_hidden()) && self.impact().is_none()
    }

    fn findings(&self, is_for_terminal: bool) -> Vec<Block> {
        let title = format!("Verify: {} — {}", self.scope(), self.design.invocation.today);
        let result = format!("{}{}", self.result(), self.silenced_note());
        if self.has_nothing_to_show() {
            return vec![Block::line(format!("{title} — {result}"))];
        }
        let mut blocks = vec![
            Block::Heading(1, title),
            Block::Quote(vec![format!("Result: {result}  ·  Scope: {}", self.scope())]),
            Block::heading(2, "Conflicts"),
        ];
        if self.conflicts.is_empty() {
            blocks.push(Block::line("None."));
        }
        if is_for_terminal {
            blocks.push(Block::Findings);
        } else {
            blocks.extend(self.conflicts_table().into_iter().chain(self.unreadable_files()));
        }
        if let Some(impact) = self.impact() {
            blocks.push(Block::heading(2, "Affected"));
            blocks.push(self.affected_table(impact));
        }
        // At the start of a line, the name of a map would be taken for a heading.
        let marked =
            |line: String| if line.starts_with('#') { format!("• {line}") } else { line };
        blocks.push(Block::heading(2, "Freshness"));
        blocks.extend(self.freshness().into_iter().map(marked).map(Block::line));
        if !is_for_terminal && !self.drifted.is_empty() {
            let lines = self.drifted.iter().map(|(each, _)| {
                format!(
                    "{}:{}: {}",
                    self.project.display(&each.at.path),
                    each.start.line,
                    each.message
                )
            });
            blocks.push(Block::List(lines.collect()));
        }
        blocks
    }

    fn conflicts_table(&self) -> Option<Block> {
        let row = |each: &Triaged| {
            let is_error = each.reported.severity == Severity::Error;
            vec![
                if is_error { "Critical" } else { "Major" }.to_owned(),
                each.place_and_line(),
                self.label(each.conflict).to_owned(),
                each.reported.message.to_string(),
                recommended_fix(each, self.commands().explore),
            ]
        };
        let titles =
            ["Severity", "Document / Section", "Check", "Conflict (evidence)", "Recommended fix"];
        (!self.conflicts.is_empty())
            .then(|| Block::table(&titles, self.conflicts.iter().map(row).collect()))
    }

    fn unreadable_files(&self) -> Option<Block> {
        let unreadable = self.settled.kept.iter().filter(|each| each.rule == &FILE_UNREADABLE);
        let lines: Vec<_> = unreadable
            .map(|each| {
                format!("Not checked: {}: {}", self.project.display(&each.at.path), each.message)
            })
            .collect();
        (!lines.is_empty()).then_some(Block::List(lines))
    }

    fn affected_table(&self, impact: &Impact) -> Block {
        let changed =
            impact.changed.iter().map(|id| vec![id.clone(), "changed".to_owned(), "—".to_owned()]);
        let affected = impact.affected.iter();
        let affected =
            affected.map(|each| vec![each.id.clone(), each.relation.clone(), self.verdict(each)]);
        let rows: Vec<_> = changed.chain(affected).collect();
        if rows.is_empty() {
            return Block::line("No system, flow or content type has changed.");
        }
        let what = if self.is_studio() { "System / Record" } else { "System / Flow" };
        Block::table(&[what, "Relation", "Verdict"], rows)
    }

    fn verdict(&self, Affected { id, verdict, .. }: &Affected) -> String {
        let name: &str = (*verdict).into();
        let artifact =
            self.workspace().and_then(|workspace| workspace.registry.get(id)?.artifact());
        match artifact.filter(|_| *verdict != ImpactVerdict::StillValid) {
            Some(artifact) => format!("{name}: re-author with {}", artifact.axis.template().owner),
            None => name.to_owned(),
        }
    }
}

/// The remedy's own advice, unless an answer in the interview has settled it otherwise.
fn recommended_fix(each: &Triaged, explore: &str) -> String {
    match (each.track, each.route, &each.conflict.remedy) {
        (Track::ApplyReady, _, Remedy::Direction(_)) => {
            format!("apply-ready: {}", each.deltas.concat())
        }
        (_, Some(route), Remedy::Direction(_)) => format!("authoring: {route} or {explore}"),
        (_, Some(route), remedy) => format!("{} ({route})", remedy.advice()),
        (_, None, remedy) => remedy.advice(),
    }
}
