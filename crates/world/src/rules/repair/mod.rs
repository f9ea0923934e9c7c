//! What a dead link was probably meant to be, and the fixes that follow from that.

mod close;
mod stub;

use canonry_model::{Change, Finding, Fix, Safety};
use canonry_project::file_names::{fold, last_segment, without_md};
use canonry_project::links::{LinkSpace, NoteLink};
use canonry_syntax::LinkContext;
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::base::some_names;
use crate::graph::{LinkEnd, NoteGraph, NoteId};
use close::{CloseNames, MOST_CANDIDATES};

/// One answer for each missing target, however many links it has.
pub struct Repairs<'a> {
    graph: &'a NoteGraph<'a>,
    by_target: FxHashMap<String, Repair<'a>>,
}

struct Repair<'a> {
    close: Vec<&'a RelPath>,
    stub: Option<Fix>,
}

/// What all links to one missing note have in common.
fn target_key(link: &NoteLink) -> String {
    fold(without_md(&link.target))
}

impl<'a> Repairs<'a> {
    pub fn new(graph: &'a NoteGraph<'a>) -> Self {
        let mut links: FxHashMap<String, Vec<(NoteId, NoteLink)>> = FxHashMap::default();
        for id in graph.ids() {
            for (link, end) in graph.links(id) {
                if matches!(end, LinkEnd::Broken) && !link.is_hidden() {
                    links.entry(target_key(&link)).or_default().push((id, link));
                }
            }
        }
        let names = if links.is_empty() { CloseNames::default() } else { CloseNames::of(graph) };
        let repairs = links.into_par_iter().map(|(target, links)| {
            let mut close = names.to(last_segment(&target));
            // `Act I` links to `Act II` because that is another note.
            close.retain(|&path| links.iter().all(|&(id, _)| graph.path(id) != path));
            let is_new = close.is_empty() && graph.bearers(&target).is_empty();
            (target, Repair { close, stub: is_new.then(|| stub::create(graph, &links)).flatten() })
        });
        Self { graph, by_target: repairs.collect() }
    }

    pub fn offer(&self, id: NoteId, link: &NoteLink, finding: &mut Finding) {
        let (graph, key) = (self.graph, target_key(link));
        let Some(Repair { close, stub }) = self.by_target.get(&key) else { return };
        let space = graph.space(graph.path(id));
        let (paths, targets): (Vec<&RelPath>, Vec<String>) =
            close.iter().filter_map(|&path| Some((path, space.shortest_target(path)?))).unzip();
        let bearers = graph.bearers(&key).iter().map(|&note| graph.name(note));
        if !targets.is_empty() {
            finding.help(format!("did you mean `{}`?", targets.join("` or `")));
        } else if bearers.len() > 0 {
            finding.help(format!("it is an alias of {}", some_names(bearers, MOST_CANDIDATES)));
        }
        let safety = if close.len() == 1 { Safety::Review } else { Safety::Choice };
        for (path, target) in paths.into_iter().zip(&targets) {
            if let Some(change) = retarget(graph, id, link, path) {
                let description = format!("correct the link ({} → {target})", link.target);
                finding.fix(Fix::new(safety, description, [change]));
            }
        }
        finding.fixes.extend(stub.clone());
        finding.fixes.extend(unlink(graph, id, link));
        finding.cause(key);
    }
}

/// `[[Alias]]` becomes `[[File|Alias]]`.
pub fn through_file_name(
    graph: &NoteGraph,
    id: NoteId,
    link: &NoteLink,
    note: NoteId,
) -> Option<Fix> {
    let target = graph.space(graph.path(id)).shortest_target(graph.path(note))?;
    let mut changes = vec![retarget(graph, id, link, graph.path(note))?];
    if link.written.label.is_none() && !link.is_markdown() {
        let pipe = if link.written.context == LinkContext::Table { "\\|" } else { "|" };
        let end = Span::at(link.span().end() - "]]".len());
        changes.push(Change::Edit(graph.at(id, end), format!("{pipe}{}", link.target)));
    }
    Some(Fix::safe(format!("link {} to its note, {target}", link.target), changes))
}

fn retarget(graph: &NoteGraph, id: NoteId, link: &NoteLink, to: &RelPath) -> Option<Change> {
    let spellings = graph.space(graph.path(id)).spell(to, &link.written);
    let (span, text) = link.written.edit_to(spellings.first()?)?;
    Some(Change::Edit(graph.at(id, span), text))
}

fn unlink(graph: &NoteGraph, id: NoteId, link: &NoteLink) -> Option<Fix> {
    if link.is_markdown() || !matches!(link.written.context, LinkContext::Body | LinkContext::Table)
    {
        return None;
    }
    let text = link.written.label.unwrap_or(&link.target).trim();
    let change = Change::Edit(graph.at(id, link.span()), text.to_owned());
    Some(Fix::choice(format!("unlink {}", link.target), [change]))
}
