//! The design audit's summary: its verdict, the details of the JSON report, and the handoff.

mod blocks;
mod checks;
mod compact;

mod handoff;

use canonry_model::{Finding, Reported, Settled, Summary};
use canonry_project::Project;
use serde_json::{Value, json};

use super::Scope;
use super::audit::{Design, Layout, Outcome};
use super::conflict::{Conflict, Remedy, StaleRow};
use super::impact::{Impact, ImpactVerdict};
use super::rules::DEPENDS_MISMATCH;
use super::triage::{Commands, Track, Triage, Triaged};
use canonry_game::unikit::axis::Axis;
use canonry_game::unikit::ids::IdKind;
use canonry_game::unikit::workspace::Workspace;

/// One run, with its findings sorted onto their tracks.
struct Verification<'a> {
    design: &'a Design,
    outcome: &'a Outcome,
    project: &'a Project,
    settled: &'a Settled<'a>,
    conflicts: Vec<Triaged<'a>>,
    stale: Vec<(&'a Conflict, &'a StaleRow)>,
    /// Findings of bookkeeping that has fallen behind.
    drifted: Vec<(&'a Reported, &'a Conflict)>,
    silenced: usize,
}

pub(super) fn summarize(
    design: &Design,
    project: &Project,
    outcome: &Outcome,
    settled: &Settled,
) -> Summary {
    let triage = Triage { project, layout: &design.layout, workspace: outcome.workspace.as_ref() };
    let is_conflict = |finding: &&Finding| {
        outcome
            .conflict(finding)
            .is_some_and(|c| !matches!(c.remedy, Remedy::Render(_) | Remedy::Update(_)))
    };
    let baselined = settled.kept.iter().filter(|each| each.is_hidden()).map(|each| &each.finding);
    let silenced = settled.silenced.iter().chain(baselined).filter(is_conflict).count();

    let mut run = Verification {
        design,
        outcome,
        project,
        settled,
        conflicts: Vec::new(),
        stale: Vec::new(),
        drifted: Vec::new(),
        silenced,
    };
    for reported in settled.kept.iter().filter(|each| !each.is_hidden()) {
        let Some(conflict) = outcome.conflict(reported) else { continue };
        let answer = design.options.answers.get(&reported.fingerprint.to_string());
        run.conflicts.extend(triage.of(reported, conflict, answer.copied()));
        match &conflict.remedy {
            Remedy::Render(row) => run.stale.push((conflict, row)),
            Remedy::Update(_) => run.drifted.push((reported, conflict)),
            _ => {}
        }
    }
    let asked = run.conflicts.iter().filter(|_| run.hands_off());
    Summary {
        details: run.details(),
        not_assessed: outcome.not_assessed.clone(),
        files: Some(design.files.len() + 1),
        partial: matches!(design.scope, Scope::Artifact { .. }),
        headline: run.headline(),
        terminal: run.blocks(true),
        document: run.blocks(false),
        questions: asked.filter_map(Triaged::question).collect(),
        figures: outcome.graph.iter().cloned().collect(),
        ..Summary::default()
    }
}

impl Verification<'_> {
    fn workspace(&self) -> Option<&Workspace> {
        self.outcome.workspace.as_ref()
    }

    fn is_studio(&self) -> bool {
        matches!(self.design.layout, Layout::Studio(_))
    }

    fn commands(&self) -> &'static Commands {
        self.design.layout.commands()
    }

    fn impact(&self) -> Option<&Impact> {
        self.outcome.impact.as_ref()
    }

    fn scope(&self) -> &str {
        match &self.design.scope {
            Scope::Artifact { id, .. } => id,
            Scope::Changed(_) => "changed",
            _ if self.impact().is_some() => "changed",
            _ => "all",
        }
    }

    fn result(&self) -> &'static str {
        if self.conflicts.is_empty() { "PASS" } else { "CONFLICTS FOUND" }
    }

    fn count(&self, track: Track) -> usize {
        self.conflicts.iter().filter(|each| each.track == track).count()
    }

    fn is_in_apply(&self) -> bool {
        self.design.options.is_in_apply()
    }

    /// Under `check` there is nobody to hand off to, and a handoff from an apply would loop.
    fn hands_off(&self) -> bool {
        self.design.invocation.alone && !self.is_in_apply()
    }

    /// The icon and the command that end the report.
    fn tail(&self) -> Option<(&'static str, String)> {
        let Commands { apply, explore, review } = *self.commands();
        let has_spread = self.impact().is_some_and(|impact| !impact.affected.is_empty());
        let route = self.conflicts.first().and_then(|first| first.route);
        Some(match (route, &self.design.scope) {
            _ if !self.hands_off() => return None,
            _ if self.count(Track::ApplyReady) > 0 => ("🛠️", apply.to_owned()),
            _ if self.conflicts.iter().any(|each| each.needs_decision) => {
                ("🔎", explore.to_owned())
            }
            (Some(route), _) => ("🔧", route.to_owned()),
            (None, _) if self.is_studio() && has_spread => ("🛠️", apply.to_owned()),
            (None, Scope::Artifact { document: Some(path), .. }) if self.is_studio() => {
                ("🔍", format!("{review} {path}"))
            }
            (None, Scope::Artifact { id, .. }) => ("🔍", format!("{review} {id}")),
            (None, _) => ("🔍", review.to_owned()),
        })
    }

    fn has_line_for(&self, axis: Axis) -> bool {
        axis == Axis::System || self.workspace().is_some_and(|it| it.registry.uses(axis))
    }

    fn label(&self, Conflict { finding, subject, remedy }: &Conflict) -> &'static str {
        if self.is_studio() {
            return checks::label_in_studio(finding.rule);
        }
        let about = match remedy {
            Remedy::Render(row) => Some(row.kind_of_rows),
            // Its subject is the other end of the edge, which is always a system.
            _ if finding.rule == &DEPENDS_MISMATCH => {
                self.workspace().and_then(|it| it.owner_at(&finding.at)).map(|row| row.kind)
            }
            _ => subject.as_deref().and_then(IdKind::suggested_by),
        };
        checks::label_of(finding.rule, about, |axis| self.has_line_for(axis))
    }

    fn details(&self) -> Value {
        let conflicts = self.conflicts.iter().map(|each| {
            json!({
                "fingerprint": each.reported.fingerprint.to_string(),
                "rule": each.reported.rule.name,
                "check": self.label(each.conflict),
                "subject": each.conflict.subject,
                "track": each.track,
                "route": each.route,
                "deltas": if self.is_in_apply() { &[][..] } else { &each.deltas },
            })
        });
        let freshness = self.stale.iter().map(|(conflict, row)| {
            json!({
                "map": row.map,
                "id": conflict.subject,
                "kind": row.staleness,
            })
        });
        let drifted = self.drifted.iter().map(|(_, conflict)| {
            json!({ "map": self.label(conflict), "id": conflict.subject, "kind": "differs" })
        });
        let impact = self.impact().map(|impact| {
            json!({
                "base": impact.base,
                "changed": impact.changed,
                "removed": impact.removed,
                "altered": impact.altered,
                "affected": impact.affected,
                "still_valid": impact.with_verdict(ImpactVerdict::StillValid).count(),
                "needs_review": impact.with_verdict(ImpactVerdict::NeedsReview).count(),
                "likely_stale": impact.with_verdict(ImpactVerdict::LikelyStale).count(),
            })
        });
        json!({
            "scope": self.scope(),
            "in_apply": self.is_in_apply(),
            "result": self.result(),
            "silenced": self.silenced,
            "conflicts": conflicts.collect::<Vec<_>>(),
            "freshness": freshness.chain(drifted).collect::<Vec<_>>(),
            "tracks": {
                "freshness": self.stale.len() + self.drifted.len(),
                "apply_ready": self.count(Track::ApplyReady),
                "direction": self.count(Track::Direction),
                "authoring": self.count(Track::Authoring),
            },
            "impact": impact,
            "handoff": self.tail().map(|(_, command)| command),
        })
    }
}
