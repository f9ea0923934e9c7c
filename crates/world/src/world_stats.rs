//! The figures of a world as a whole, whatever part of it is reported on.

use canonry_syntax::text::RelPath;
use serde::Serialize;

use super::graph::{LinkEnd, NoteGraph, NoteId};
use super::stats::BlockSummary;

pub struct WorldStats {
    /// The notes that could be read, in path order.
    pub notes: Vec<NoteStats>,
    /// Every link with a target that is not quiet.
    pub links: usize,
    pub image_prompts: Option<ImagePrompts>,
}

pub struct NoteStats {
    pub path: RelPath,
    pub is_entity: bool,
    /// The other entities that it links to, or that link to it.
    pub neighbours: usize,
    pub outgoing: Vec<NoteId>,
    /// The target of each broken link as it is written, by the link's offset.
    pub broken: Vec<(usize, Box<str>)>,
    pub stat_blocks: Vec<BlockSummary>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct ImagePrompts {
    pub ready: usize,
    pub incomplete: usize,
    pub missing: usize,
}

impl WorldStats {
    pub fn of(graph: &NoteGraph) -> Self {
        let mut neighbours = vec![0; graph.ids().len()];
        for from in graph.entities() {
            for &to in graph.outgoing(from).iter().filter(|&&to| graph.note(to).is_entity) {
                neighbours[from] += 1;
                neighbours[to] += usize::from(!graph.links_to(to, from));
            }
        }
        let reported = |id| graph.links(id).filter(move |(link, _)| graph.note(id).shows(link));
        let notes = graph.ids().map(|id| NoteStats {
            path: graph.path(id).clone(),
            is_entity: graph.note(id).is_entity,
            neighbours: neighbours[id],
            outgoing: graph.outgoing(id).to_vec(),
            broken: reported(id)
                .filter(|(_, end)| matches!(end, LinkEnd::Broken))
                .map(|(link, _)| (link.span().start(), link.target.into()))
                .collect(),
            stat_blocks: graph.note(id).stat_blocks.clone(),
        });
        Self {
            notes: notes.collect(),
            links: graph
                .ids()
                .flat_map(reported)
                .filter(|(link, _)| !link.target.is_empty())
                .count(),
            image_prompts: image_prompts(graph),
        }
    }

    pub fn entities(&self) -> impl DoubleEndedIterator<Item = &NoteStats> {
        self.notes.iter().filter(|note| note.is_entity)
    }

    pub fn index_of(&self, path: &RelPath) -> Option<usize> {
        self.notes.binary_search_by(|note| note.path.cmp(path)).ok()
    }

    /// To one decimal.
    pub fn links_per_entity(&self) -> f64 {
        match self.entities().count() {
            0 => 0.0,
            entities => (self.links as f64 * 10.0 / entities as f64).round() / 10.0,
        }
    }

    pub fn most_connected(&self) -> Option<&NoteStats> {
        self.entities().rev().max_by_key(|note| note.neighbours)
    }

    pub fn least_connected(&self) -> Option<&NoteStats> {
        self.entities().min_by_key(|note| note.neighbours)
    }
}

fn image_prompts(graph: &NoteGraph) -> Option<ImagePrompts> {
    let mut counts = ImagePrompts::default();
    for note in graph.entities().map(|id| graph.note(id)) {
        match &note.unfilled_prompts {
            Some(unfilled) if unfilled.is_empty() => counts.ready += 1,
            Some(_) => counts.incomplete += 1,
            None => counts.missing += usize::from(note.category.is_some()),
        }
    }
    (counts.ready + counts.incomplete > 0).then_some(counts)
}
