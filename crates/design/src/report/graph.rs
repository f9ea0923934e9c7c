//! The live artifacts and their edges to systems, coloured by what an edit did to each.

use canonry_model::{Figure, GraphNode, Tone};
use rustc_hash::FxHashMap;

use crate::impact::{self, Impact, ImpactVerdict};
use crate::workspace::Workspace;

pub fn dependencies(workspace: &Workspace, impact: Option<&Impact>) -> Figure {
    let rows: Vec<_> =
        workspace.registry.live_rows().filter(|row| row.artifact().is_some()).collect();
    let index: FxHashMap<_, _> =
        rows.iter().enumerate().map(|(index, row)| (&row.id, index)).collect();
    let mut edges = Vec::new();
    for (from, row) in rows.iter().enumerate() {
        edges.extend(
            impact::edges(workspace, row).iter().filter_map(|to| Some((from, *index.get(to)?))),
        );
    }
    let nodes = rows.iter().map(|row| {
        let (state, tone) = impact.map_or(("live", Tone::Neutral), |impact| state(impact, &row.id));
        GraphNode { label: row.id.clone(), state, tone }
    });
    Figure::Graph { title: "Dependencies".to_owned(), nodes: nodes.collect(), edges }
}

fn state(impact: &Impact, id: &str) -> (&'static str, Tone) {
    match impact.verdict_of(id) {
        Some(verdict @ ImpactVerdict::LikelyStale) => (verdict.into(), Tone::Bad),
        Some(verdict @ ImpactVerdict::NeedsReview) => (verdict.into(), Tone::Doubtful),
        _ if impact.changed.contains(id) => ("changed", Tone::Notable),
        Some(verdict @ ImpactVerdict::StillValid) => (verdict.into(), Tone::Good),
        None => ("not affected", Tone::Neutral),
    }
}
