//! The compact report: a line each for the result, the checks, the impact, the maps and the tracks.

use canonry_model::{Severity, Status};
use canonry_syntax::text::counted;

use super::Verification;
use super::checks::{CROSS_AXIS, LABELS, Label, STUDIO_LABELS};
use crate::conflict::{Conflict, StaleRow};
use crate::impact::{Impact, ImpactVerdict};
use crate::rules::MAP_STALE;
use crate::triage::Track;
use canonry_game::unikit::axis::Axis;

const CHECK_LINES: [(Axis, &str); 3] =
    [(Axis::System, "Checks"), (Axis::Flow, "Flow checks"), (Axis::Content, "Content checks")];

impl Verification<'_> {
    pub(super) fn compact_report(&self) -> Vec<String> {
        let mut lines = vec![format!("Scope: {}", self.scope()), self.result_line()];
        lines.extend(self.check_lines());
        lines.extend(self.impact().map(affected_line));
        lines.extend([format!("Freshness: {}", self.freshness().join(" · ")), self.tracks_line()]);
        let handoff = match self.count(Track::ApplyReady) {
            _ if self.is_in_apply() => "in-apply (apply-phase3) → suppressed".to_owned(),
            0 => "apply-ready empty → routes only".to_owned(),
            _ => format!("printed deltas + bare {}", self.commands().apply),
        };
        lines.extend(self.design.invocation.alone.then(|| format!("Handoff: {handoff}")));
        let report =
            if self.has_nothing_to_show() { "none (clean PASS)" } else { "printed to console" };
        lines.push(format!("Report: {report}"));
        lines
    }

    fn check_lines(&self) -> impl Iterator<Item = String> {
        let conflicts = self.conflicts.iter().map(|each| each.conflict);
        let stale = self.stale.iter().map(|&(conflict, _)| conflict);
        let drifted = self.drifted.iter().map(|&(_, conflict)| conflict);
        let all_labels = if self.is_studio() { STUDIO_LABELS } else { LABELS };
        let failed: Vec<_> =
            conflicts.chain(stale).chain(drifted).map(|conflict| self.label(conflict)).collect();
        let shown = CHECK_LINES.into_iter().filter(|&(axis, _)| self.has_line_for(axis));
        shown.map(move |(axis, title)| {
            let labels = all_labels.iter().filter(|label| label.axis == axis);
            let states =
                labels.map(|label| format!("{} {}", label.name, self.state(label, &failed)));
            format!("{title}: {}", states.collect::<Vec<_>>().join(" · "))
        })
    }

    fn state(&self, label: &Label, failed: &[&str]) -> &'static str {
        let checks = self.settled.checks.iter().filter(|check| label.rules.contains(&check.rule));
        let statuses: Vec<_> = checks.map(|check| check.status).collect();
        let has_run = statuses.iter().any(|status| matches!(status, Status::Pass | Status::Fail))
            && !statuses.contains(&Status::NotAssessed);
        match failed.contains(&label.name) {
            true if label.rules == [&MAP_STALE] => "stale",
            true if label.rules.iter().all(|rule| rule.severity == Severity::Advice) => "stale",
            true => "fail",
            false if has_run || label.name == CROSS_AXIS && self.impact().is_some() => "pass",
            false => "n/a",
        }
    }

    /// A line for each stale map.
    pub(super) fn freshness(&self) -> Vec<String> {
        if self.is_studio() {
            return vec![match self.drifted.len() {
                0 => "no drift found".to_owned(),
                count => format!("{} out of date", counted(count, "record")),
            }];
        }
        if self.stale.is_empty() {
            let check = self.settled.checks.iter().find(|check| check.rule == &MAP_STALE);
            let reason = check.and_then(|check| check.reason.as_ref());
            return vec![
                reason.map_or("up to date".to_owned(), |why| format!("not checked: {why}")),
            ];
        }
        let mut stale = self.stale.clone();
        stale.sort_by_key(|(_, row)| row.kind_of_rows as u8);
        stale.chunk_by(|(_, a), (_, b)| a.map == b.map).map(stale_map_line).collect()
    }

    pub(super) fn silenced_note(&self) -> String {
        if self.silenced == 0 { String::new() } else { format!(" ({} silenced)", self.silenced) }
    }

    pub(super) fn result_line(&self) -> String {
        let count = if self.conflicts.is_empty() {
            String::new()
        } else {
            format!(" ({})", self.conflicts.len())
        };
        format!("Result: {}{count}{}", self.result(), self.silenced_note())
    }

    pub(super) fn tracks_line(&self) -> String {
        let [apply, direction, authoring] =
            [Track::ApplyReady, Track::Direction, Track::Authoring].map(|track| self.count(track));
        format!(
            "Tracks: apply-ready: {apply} · direction-interview: {direction} · authoring/explore: {authoring}"
        )
    }
}

fn affected_line(impact: &Impact) -> String {
    let [review, stale] = [ImpactVerdict::NeedsReview, ImpactVerdict::LikelyStale].map(|verdict| {
        let ids = impact.with_verdict(verdict).collect::<Vec<_>>().join(", ");
        if ids.is_empty() { "none".to_owned() } else { ids }
    });
    let count = impact.affected.len();
    format!("Affected (changed-scope): {count} — Needs Review: {review}, Likely Stale: {stale}")
}

/// `rows` are of one map, and there is at least one.
fn stale_map_line(rows: &[(&Conflict, &StaleRow)]) -> String {
    let subjects = rows.iter().map(|(conflict, _)| conflict.subject.as_deref());
    let ids: Vec<_> = subjects.map(|id| id.unwrap_or("the whole map")).collect();
    let partials = rows.iter().zip(&ids).filter_map(|((_, row), id)| {
        row.partial.map(|(n, m)| format!(" (partial {n}/{m} on {id})"))
    });
    let (title, ids, partials) = (rows[0].1.title, ids.join(", "), String::from_iter(partials));
    format!("## {title} [gen] stale — {ids}{partials}; owner re-renders on next write")
}
