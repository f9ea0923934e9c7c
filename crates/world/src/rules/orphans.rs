//! Notes that nothing links to.

use std::collections::BTreeMap;

use canonry_model::{Change, Finding, Findings, Fix, Location, Rule, Severity};
use canonry_project::file_names::fold;
use canonry_syntax::text::{RelPath, counted};

use super::base::{FREE_VAULT, OVERVIEW, WARNING, some_names};
use super::insert::{Edits, Pending, with_fixes};
use crate::graph::{NoteGraph, NoteId};
use crate::vault;

const QUICK_REFERENCE: &str = "Quick Reference";
/// A folder shows a habit of linking once it has this many notes, and this share is linked.
const SMALLEST_FOLDER: usize = 5;
const LINKED_PERCENT: usize = 80;

pub static ENTITY_ORPHAN: Rule = Rule {
    name: "entity-orphan",
    group: "orphans",
    summary: "An entity that no other note links to",
    why: "Nobody who follows links will come upon it, you included.",
    fix: Some("Review: lists it under Quick Reference in World Overview."),
    bad: &[OVERVIEW, ("Items/Oar.md", "Ash wood.\n")],
    good: &[("World Overview.md", "[[Oar]] [[Welcome]]\n"), ("Items/Oar.md", "Ash wood.\n")],
    ..WARNING
};

const fn crew(log: &'static str) -> [(&'static str, &'static str); 6] {
    let hand = "Deckhand.\n";
    [
        ("Log.md", log),
        ("Crew/Ansa.md", hand),
        ("Crew/Bram.md", hand),
        ("Crew/Corl.md", hand),
        ("Crew/Dunn.md", hand),
        ("Crew/Ewer.md", hand),
    ]
}

pub static NOTE_ORPHAN: Rule = Rule {
    name: "note-orphan",
    severity: Severity::Advice,
    group: "orphans",
    summary: "An unlinked note in a folder where nearly all notes are linked",
    why: "Session logs and imported rules need no links, so in a free vault only the odd one out \
          is likely to have been forgotten.",
    bad: &crew("[[Ansa]], [[Bram]], [[Corl]] and [[Dunn]] rowed.\n"),
    good: &crew("[[Ansa]] rowed.\n"),
    ..WARNING
};

pub fn check(graph: &NoteGraph, out: &mut Findings) {
    if graph.vault.is_structured() {
        out.not_applicable(&NOTE_ORPHAN, "in a structured world, `entity-orphan` finds them all");
        every_orphan(graph, out);
    } else {
        out.not_applicable(&ENTITY_ORPHAN, FREE_VAULT);
        odd_ones_out(graph, out);
    }
}

fn orphan(graph: &NoteGraph, rule: &'static Rule, id: NoteId) -> Finding {
    let message = format!("nothing links to `{}`", graph.name(id));
    let mut finding = Finding::new(rule, Location::file(graph.path(id)), message);
    let parents = graph.outgoing(id).iter().map(|&other| graph.name(other));
    if parents.len() > 0 {
        finding
            .help(format!("link to it from a note that it mentions: {}", some_names(parents, 4)));
    }
    finding
}

fn every_orphan(graph: &NoteGraph, out: &mut Findings) {
    let overview = graph.overview();
    let path = overview
        .map_or_else(|| graph.vault.folder.join(vault::OVERVIEW), |id| graph.path(id).clone());
    let orphans = graph.entities().filter(|&id| !graph.is_linked(id)).map(|id| Pending {
        finding: orphan(graph, &ENTITY_ORPHAN, id),
        item: graph.wikilink(id, &path),
        is_shown: graph.shows(id, 0, out),
    });
    for mut finding in with_fixes(orphans.collect(), |links| list(graph, overview, &path, links)) {
        let path = finding.at.path.clone();
        finding.fix(Fix::choice(format!("delete {}", path.stem()), [Change::Delete(path)]));
        out.found.push(finding);
    }
}

fn list(
    graph: &NoteGraph,
    overview: Option<NoteId>,
    path: &RelPath,
    links: &[&String],
) -> Option<Fix> {
    let links: Vec<&str> = links.iter().map(|link| link.as_str()).collect();
    let items = format!("- {}", links.join("\n- "));
    let section = format!("## {QUICK_REFERENCE}\n{items}");
    let listed =
        if let [only] = links[..] { only.to_owned() } else { counted(links.len(), "orphan") };
    let description = format!("list {listed} under {QUICK_REFERENCE}");
    let Some(overview) = overview else {
        let create = Change::Create(path.clone(), format!("# {}\n\n{section}\n", graph.vault.name));
        return graph.project.tree.find(path).is_none().then(|| Fix::review(description, [create]));
    };
    let (sections, mut edits) = (&graph.note(overview).sections, Edits::default());
    match sections.headings.iter().find(|heading| heading.is(QUICK_REFERENCE)) {
        Some(heading) if sections.runs_into_unclosed(heading) => return None,
        Some(heading) => edits.add_items(sections.body(heading).tail, &items),
        None => edits.append(sections, &section)?,
    }
    Some(edits.into_fix(path, description))
}

fn odd_ones_out(graph: &NoteGraph, out: &mut Findings) {
    let mut folders: BTreeMap<&str, Vec<NoteId>> = BTreeMap::new();
    for id in graph.entities() {
        folders.entry(graph.path(id).folder()).or_default().push(id);
    }
    folders.remove(graph.vault.folder.as_str());
    for notes in folders.values().filter(|notes| notes.len() >= SMALLEST_FOLDER) {
        let unlinked: Vec<NoteId> =
            notes.iter().copied().filter(|&id| !graph.is_linked(id)).collect();
        if (notes.len() - unlinked.len()) * 100 >= notes.len() * LINKED_PERCENT {
            let names_folder = |id| fold(graph.name(id)) == fold(graph.path(id).parent().name());
            let forgotten = unlinked.into_iter().filter(|&id| !names_folder(id));
            out.found.extend(forgotten.map(|id| orphan(graph, &NOTE_ORPHAN, id)));
        }
    }
}
