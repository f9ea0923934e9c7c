//! The live artifacts and their edges to systems, coloured by what an edit did to each.

use canonry_model::{Figure, GraphNode, Tone};
use rustc_hash::FxHashMap;

use super::verdicts::edges as edges_of;
use super::{Impact, ImpactVerdict};
use canonry_game::unikit::workspace::Workspace;

pub fn graph(workspace: &Workspace, impact: Option<&Impact>) -> Figure {
    let rows: Vec<_> =
        workspace.registry.live_rows().filter(|row| row.artifact().is_some()).collect();
    let index: FxHashMap<_, _> =
        rows.iter().enumerate().map(|(index, row)| (&row.id, index)).collect();
    let mut edges = Vec::new();
    for (from, row) in rows.iter().enumerate() {
        edges
            .extend(edges_of(workspace, row).iter().filter_map(|to| Some((from, *index.get(to)?))));
    }
    figure(rows.iter().map(|row| row.id.as_str()), edges, impact)
}

/// An edge is from one index of `ids` to another.
pub fn figure<'a>(
    ids: impl Iterator<Item = &'a str>,
    edges: Vec<(usize, usize)>,
    impact: Option<&Impact>,
) -> Figure {
    let nodes = ids.map(|id| {
        let (state, tone) = impact.map_or(("live", Tone::Neutral), |impact| state(impact, id));
        GraphNode { label: id.to_owned(), state, tone }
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
