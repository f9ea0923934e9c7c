//! What keeps every link's target when a file moves.
//!
//! Nothing here knows a generator. Each spelling of a link is tried on the project as it is after
//! the move, and the first that reaches the same file again, in every space, is kept.

use std::collections::BTreeMap;

use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;

use super::{Edge, LinkIndex, LinkSource, Resolver, spelling};
use crate::Project;
use crate::outline::Link;

/// A link that a move bears on.
pub struct Relink {
    /// The file in which it is written, by its name before the move.
    pub file: RelPath,
    pub at: Span,
    /// What makes it work again; `None` if it needs nothing, or if nothing would do.
    pub edit: Option<(Span, String)>,
    pub works: bool,
}

/// One of the ways in which a link has to work after the move.
struct Demand<'r> {
    source: LinkSource<'r>,
    index: usize,
    target: RelPath,
    /// It reached its target for certain before.
    is_certain: bool,
    was_ambiguous: bool,
}

/// The links to and from a file, sorted by file and place. `after` is `before` with that one moved.
pub fn relink(before: &Project, after: &Project, from: &RelPath, to: &RelPath) -> Vec<Relink> {
    let (old_resolver, new_resolver) = (Resolver::new(before), Resolver::new(after));
    let (old, new) = (LinkIndex::new(&old_resolver), LinkIndex::new(&new_resolver));
    let moved = before.tree.id(from);
    let mut by_link: BTreeMap<(RelPath, Span), Vec<Edge>> = BTreeMap::new();
    for edge in old.incoming(moved).iter().copied().chain(old.outgoing(moved)) {
        if edge.target.is_some() && !edge.at.is_empty() {
            by_link.entry((before.tree.path(edge.file), edge.at)).or_default().push(edge);
        }
    }
    let renamed = |id| match before.tree.path(id) {
        path if path == *from => to.clone(),
        path => path,
    };
    after.prepare_maps(after.tree.files());

    let relink_one = |((file, at), mut edges): ((RelPath, Span), Vec<Edge>)| {
        // A guess at what one space makes of a link must not stand in the way of another's certainty.
        if edges.iter().any(|edge| edge.verdict.reaches_target()) {
            edges.retain(|edge| edge.verdict.reaches_target());
        }
        let demand = |edge: &Edge| {
            let (page, file) =
                (after.tree.id(&renamed(edge.page)), after.tree.id(&renamed(edge.file)));
            let source = new.source(&Edge { page, file, ..*edge })?;
            let index = source.outline.links().position(|link| link.at == at)?;
            Some(Demand {
                source,
                index,
                target: renamed(edge.target?),
                is_certain: edge.verdict.reaches_target(),
                was_ambiguous: edge.is_ambiguous,
            })
        };
        let demands: Option<Vec<Demand>> = edges.iter().map(demand).collect();
        let edit = demands.and_then(|demands| respell(after, &demands));
        Relink { file, at, works: edit.is_some(), edit: edit.flatten() }
    };
    by_link.into_par_iter().map(relink_one).collect()
}

/// The edit that meets all `demands` on one link, which is none if they are met as it stands.
fn respell(project: &Project, demands: &[Demand]) -> Option<Option<(Span, String)>> {
    let meets_all = |url: &str| demands.iter().all(|demand| demand.is_met_by(project, url));
    let link = demands.first()?.link();
    if meets_all(link.url) {
        return Some(None);
    }
    for Demand { source, target, .. } in demands {
        let (written, _) = source.space.split(&link);
        let alike = spelling::with_other_folders(&written, source.path(), target);
        let alike = alike.iter().filter_map(|path| source.space.with_path(&link, path));
        for url in alike.chain(source.space.spell(target, &link)) {
            if let Some(edit) = link.edit_to(&url)
                && meets_all(&url)
            {
                return Some(Some(edit));
            }
        }
    }
    None
}

impl Demand<'_> {
    fn link(&self) -> Link<'_> {
        self.source.outline.link(self.index)
    }

    fn is_met_by(&self, project: &Project, url: &str) -> bool {
        let edge = self.source.edge(self.index, &Link { url, ..self.link() });
        edge.target == Some(project.tree.id(&self.target))
            && (edge.verdict.reaches_target() || !self.is_certain)
            && (self.was_ambiguous || !edge.is_ambiguous)
    }
}
