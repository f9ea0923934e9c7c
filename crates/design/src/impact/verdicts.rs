//! From what changed to the artifacts that need another look, each with the nearest cause.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use canonry_syntax::Value;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::changes::{BOOKKEEPING, Changes};
use canonry_game::SectionRole;
use canonry_game::unikit::axis::Axis;
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::registry::{Row, Via};
use canonry_game::unikit::workspace::Workspace;

/// A live artifact, with what it leans on.
struct Dependent<'w> {
    row: &'w Row,
    axis: Axis,
    edges: BTreeSet<String>,
    /// The least removed and altered id that it uses, each with its owner.
    removed: Option<(&'w String, &'w Option<String>)>,
    altered: Option<(&'w String, &'w Option<String>)>,
}

pub(super) fn judge(changes: &Changes, now: &Workspace) -> Vec<Affected> {
    let live: Vec<_> = now.registry.artifacts().filter(|(row, _)| !row.deprecated).collect();
    let artifacts: BTreeMap<&str, Dependent> = live
        .into_par_iter()
        .map(|(row, artifact)| (row.id.as_str(), Dependent::new(row, artifact.axis, changes, now)))
        .collect();
    let paths = paths_to_changes(changes, now);

    let affected = artifacts.iter().filter_map(|(&id, it)| {
        let (verdict, relation) = it.verdict(changes, now, &artifacts, &paths)?;
        Some(Affected { id: id.to_owned(), relation, verdict })
    });
    affected.collect()
}

/// The systems that an artifact has an edge to, whether or not they are still there.
pub fn edges(workspace: &Workspace, artifact: &Row) -> BTreeSet<String> {
    let links = workspace.owned_by(&artifact.id).flat_map(|row| &row.links);
    let links = links.filter(|link| match link.via {
        Via::DependsOn | Via::BelongsTo => true,
        Via::Targets => artifact.kind == IdKind::Flow,
        Via::Ref => artifact.kind == IdKind::ContentType,
        Via::Implements | Via::Flow | Via::Type => false,
    });
    let systems = links.filter_map(|link| match IdKind::suggested_by(&link.id)? {
        IdKind::System => Some(link.id.clone()),
        IdKind::Criterion => Some(workspace.system_of(&link.id)?.id.clone()),
        _ => None,
    });
    systems.filter(|system| *system != artifact.id).collect()
}

impl<'w> Dependent<'w> {
    fn new(row: &'w Row, axis: Axis, changes: &'w Changes, now: &Workspace) -> Self {
        let has_news = !changes.removed.is_empty() || !changes.altered.is_empty();
        let used = if has_news { used_ids(row, now) } else { BTreeSet::new() };
        let least_in = |record: &'w BTreeMap<String, Option<String>>| {
            let is_own = |id: &str, owner: &Option<String>| {
                owner.as_ref() == Some(&row.id) || now.owner(id).is_some_and(|o| o.id == row.id)
            };
            used.iter()
                .filter_map(|id| record.get_key_value(id))
                .find(|(id, owner)| !is_own(id, owner))
        };
        Self {
            row,
            axis,
            edges: edges(now, row),
            removed: least_in(&changes.removed),
            altered: least_in(&changes.altered),
        }
    }

    /// The first verdict that holds, with the relation that causes it.
    fn verdict(
        &self,
        changes: &Changes,
        now: &Workspace,
        all: &BTreeMap<&str, Self>,
        paths: &Paths,
    ) -> Option<(ImpactVerdict, String)> {
        if let Some((used, _)) = self.removed {
            return Some((ImpactVerdict::LikelyStale, format!("uses {used} (removed)")));
        }
        match self.cause_for_review(changes, now, all) {
            Some(cause) if now.layout.documents.contains_key(&self.row.id) => {
                Some((ImpactVerdict::NeedsReview, cause))
            }
            Some(cause) => Some((ImpactVerdict::StillValid, cause)),
            None => Some((ImpactVerdict::StillValid, self.cause_for_listing(changes, paths)?)),
        }
    }

    fn on_changed(&self, system: &str) -> String {
        format!("{} {system} (changed)", self.axis.template().verb)
    }

    fn cause_for_review(
        &self,
        changes: &Changes,
        now: &Workspace,
        all: &BTreeMap<&str, Self>,
    ) -> Option<String> {
        if let Some((used, _)) = self.altered {
            return Some(format!("uses {used} (altered)"));
        }
        let mut with_new_rules =
            self.edges.iter().filter(|&edge| changes.with_new_rules.contains(edge));
        let soft = LazyCell::new(|| self.soft_edges(now));
        if let Some(system) = with_new_rules.find(|system| !soft.contains(system)) {
            return Some(self.on_changed(system));
        }
        let behind_stale =
            self.edges.iter().filter(|_| self.axis == Axis::System).filter_map(|edge| {
                let (removed, owner) = all.get(edge.as_str())?.removed?;
                Some((owner.as_ref().unwrap_or(removed), edge))
            });
        let (origin, via) = behind_stale.filter(|(origin, _)| **origin != self.row.id).min()?;
        Some(format!("depends on {origin} via {via}"))
    }

    fn cause_for_listing(&self, changes: &Changes, paths: &Paths) -> Option<String> {
        if let Some(system) = self.edges.iter().find(|&edge| changes.changed.contains(edge)) {
            return Some(self.on_changed(system));
        }
        let (origin, via) =
            paths.get(self.row.id.as_str())?.iter().find(|(origin, _)| *origin != self.row.id)?;
        Some(format!("depends on {origin} via {via}"))
    }

    fn soft_edges<'n>(&self, now: &'n Workspace) -> BTreeSet<&'n String> {
        let doc = now.doc_of(&self.row.id).filter(|_| self.axis == Axis::System);
        let rows = doc.and_then(|doc| {
            Some(doc.dependency_rows(doc.page.written(SectionRole::Dependencies)?.span))
        });
        let ends = rows.into_iter().flatten().filter(|row| row.is_soft).flat_map(|row| row.ends);
        ends.filter_map(|end| Some(&now.system_of(&end.id)?.id)).collect()
    }
}

/// The ids in an artifact's live text and in the values of its live rows.
fn used_ids(artifact: &Row, now: &Workspace) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    if let Some(doc) = now.doc_of(&artifact.id) {
        let dependencies =
            doc.page.section(SectionRole::Dependencies).filter(|_| artifact.kind == IdKind::System);
        for mention in &doc.mentions {
            if mention.kind != IdKind::System
                || dependencies.is_none_or(|f| !f.span.covers(mention.span))
            {
                // An id that is gone is no longer known, so its adjective was not seen through.
                let bare = ids::without_adjective_ending(&mention.id)
                    .filter(|_| now.registry.get(&mention.id).is_none());
                used.extend(bare.into_iter().chain([mention.id.as_str()]).map(str::to_owned));
            }
        }
    }
    let entries = now.owned_by(&artifact.id).flat_map(|row| row.value.entries());
    let entries =
        entries.filter(|entry| entry.key != "goals" && !BOOKKEEPING.contains(&entry.key.as_str()));
    let values =
        entries.flat_map(|entry| entry.value.walk()).filter_map(Value::as_str).map(str::trim);
    used.extend(values.filter(|value| IdKind::suggested_by(value).is_some()).map(ids::fold));
    used
}

/// For each system, the nearest changed systems that it depends on, each with the first step there.
type Paths<'w> = FxHashMap<&'w str, Vec<(&'w str, &'w str)>>;

/// One breadth-first search from all changed systems at once. Two origins are kept for each system,
/// since in a cycle one of them is the system itself.
fn paths_to_changes<'w>(changes: &'w Changes, now: &'w Workspace) -> Paths<'w> {
    let mut paths = Paths::default();
    let origins =
        changes.changed.iter().filter(|id| IdKind::suggested_by(id) == Some(IdKind::System));
    let mut frontier: Vec<(&str, &str, &str)> = origins.map(|id| (&**id, &**id, &**id)).collect();
    while !frontier.is_empty() {
        frontier.sort_unstable();
        for (origin, via, system) in std::mem::take(&mut frontier) {
            let known = paths.entry(system).or_default();
            if known.len() < 2 && known.iter().all(|&(other, _)| other != origin) {
                known.push((origin, via));
                frontier.extend(
                    now.dependents(system).map(|dependent| (origin, system, &*dependent.id)),
                );
            }
        }
    }
    paths
}

#[derive(Serialize)]
pub struct Affected {
    pub id: String,
    pub relation: String,
    pub verdict: ImpactVerdict,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum ImpactVerdict {
    StillValid,
    NeedsReview,
    LikelyStale,
}

impl From<ImpactVerdict> for &'static str {
    fn from(verdict: ImpactVerdict) -> Self {
        match verdict {
            ImpactVerdict::StillValid => "Still Valid",
            ImpactVerdict::NeedsReview => "Needs Review",
            ImpactVerdict::LikelyStale => "Likely Stale",
        }
    }
}
