//! Entities held against what notes of their kind are expected to have.

mod base;
pub mod conventions;
pub mod habits;
pub mod required;
mod usual;

use canonry_model::{Finding, Findings, Location, Rule};
use canonry_syntax::text::Span;
use canonry_syntax::{Document, Value};
use memchr::memmem;
use rayon::prelude::*;

use super::base::{FREE_VAULT, OVERVIEW, set_aside};
use super::in_group;
use crate::category::Category;
use crate::graph::{NoteGraph, NoteId};
use crate::note::{FrontMatter, Note};
use crate::vault::{self, TOP_CATEGORY};
use base::{ADVICE, TEMPLATE, Template};
use required::EntityToCheck;

pub static WRONG_FOLDER: Rule = Rule {
    name: "template-wrong-folder",
    summary: "A note tagged as one category and filed under another",
    why: "Its folder decides what it is checked for, and where a reader looks for it.",
    bad: &[OVERVIEW, ("Items/Nessa.md", "---\ntags: [character]\n---\n")],
    good: &[OVERVIEW, ("Items/Figurehead.md", "---\ntags: [item, character]\n---\n")],
    ..TEMPLATE
};

pub static OVERVIEW_MISSING: Rule = Rule {
    name: "world-overview-missing",
    summary: "A world without `World Overview.md`",
    why: "It is the front door, from which every other note should be reachable.",
    bad: &[("Worlds/Fen/Items/Oar.md", "Ash wood.\n")],
    good: &[
        ("Worlds/Fen/Items/Oar.md", "Ash wood.\n"),
        ("Worlds/Fen/World Overview.md", "[[Oar]]\n"),
    ],
    ..TEMPLATE
};

pub static PLACEHOLDER: Rule = Rule {
    name: "template-placeholder",
    summary: "An empty `[[]]`, or a property that is `TODO` or `TBD`",
    why: "It marks something that was left for later.",
    bad: &[OVERVIEW, ("Items/Oar.md", "Carved by [[]].\n")],
    good: &[OVERVIEW, ("Items/Oar.md", "Type `[[]]` to start a link.\n")],
    ..ADVICE
};

pub static STUB: Rule = Rule {
    name: "template-stub",
    summary: "A note with `status: stub`",
    why: "It only keeps a link alive. Nothing more is asked of it until its status changes.",
    bad: &[OVERVIEW, ("Items/Oar.md", "---\nstatus: stub\n---\n")],
    good: &[OVERVIEW, ("Items/Oar.md", "---\nstatus: draft\n---\n")],
    ..ADVICE
};

fn is_checked(note: &Note) -> bool {
    note.is_entity
        && note.properties.front_matter != FrontMatter::Invalid
        && !note.properties.is_stub()
}

pub fn check_placeholders(doc: &Document, note: &Note, out: &mut Findings) {
    if !is_checked(note) {
        return;
    }
    for at in memmem::find_iter(doc.text.as_bytes(), b"[[]]").filter(|&at| !doc.is_code(at)) {
        out.report(&PLACEHOLDER, Location::in_doc(doc, Span::new(at, at + 4)), "an empty link");
    }
    for value in doc.fields().into_iter().flat_map(Value::walk) {
        let is_mark =
            |text: &&str| ["todo", "tbd"].iter().any(|it| it.eq_ignore_ascii_case(text.trim()));
        if let Some(mark) = value.as_str().filter(is_mark) {
            out.report(&PLACEHOLDER, Location::in_doc(doc, value.span), format!("still `{mark}`"));
        }
    }
}

pub fn check(graph: &NoteGraph, out: &mut Findings) {
    if !in_group(TEMPLATE.group).any(|rule| out.wants(rule)) {
        return;
    }
    let read = |path| Some(Template { path, note: graph.read_unaudited(path)? });
    let templates: Vec<Template> = graph.vault.templates.par_iter().filter_map(read).collect();
    habits::check_leftovers(graph, &templates, out);
    if !graph.vault.is_structured() {
        habits::check_drift(graph, &templates, out);
        let is_learned = |rule: &&Rule| [&conventions::DRIFT, &habits::LEFTOVER].contains(rule);
        return set_aside(in_group(TEMPLATE.group).filter(|it| !is_learned(it)), FREE_VAULT, out);
    }
    let NoteGraph { vault, project, .. } = graph;
    if !project.tree.list(&vault.folder).iter().any(|entry| vault.is_overview(&entry.path)) {
        let at = Location::file(&vault.folder.join(vault::OVERVIEW));
        out.report(&OVERVIEW_MISSING, at, format!("{} has no overview", vault.name));
    }
    let mut subjects = Vec::new();
    for id in graph.entities() {
        let note = graph.note(id);
        if note.properties.is_stub() {
            let message = format!("`{}` is a stub", graph.name(id));
            out.report(&STUB, Location::file(graph.path(id)), message);
        } else if let Some(finding) = wrong_folder(graph, id) {
            out.found.push(finding);
        } else if is_checked(note) && note.category.is_some() {
            let templates = own_templates(note, &templates);
            subjects.push(EntityToCheck {
                id,
                requirements: required::of(note, &templates),
                templates,
            });
        }
    }
    subjects.iter().for_each(|subject| required::check(graph, subject, out));
    conventions::check(graph, &subjects, out);
}

fn wrong_folder(graph: &NoteGraph, id: NoteId) -> Option<Finding> {
    let (note, folder) = (graph.note(id), graph.vault.category_name(graph.path(id)));
    let mut tagged = Category::ALL.into_iter().filter(|it| note.properties.has_tag(it.tag()));
    let sole = tagged.next().filter(|&it| tagged.next().is_none() && Some(it) != note.category);
    let is_sorted = note.category.is_some() || folder == TOP_CATEGORY;
    let (proper, tags) = sole.filter(|_| is_sorted).zip(note.properties.field("tags"))?;
    let message = format!("tagged `{}`, but not filed under {}", proper.tag(), proper.name());
    let help = Some(format!("move it to `{}/`, or change the tag", proper.name()));
    Some(Finding { help, ..Finding::new(&WRONG_FOLDER, graph.at(id, tags.key_span), message) })
}

/// Of the templates of the note's category, those that share most tags with it.
fn own_templates<'t>(note: &Note, all: &'t [Template<'t>]) -> Vec<&'t Template<'t>> {
    let Some(tag) = note.category.map(Category::tag) else { return Vec::new() };
    let shared = |template: &Template| {
        let tags = template.note.properties.tags.iter();
        tags.filter(|other| *other != tag && note.properties.is_any(&[other])).count()
    };
    let of_category = all.iter().filter(|template| template.note.properties.has_tag(tag));
    let most = of_category.clone().map(shared).max();
    of_category.filter(|template| Some(shared(template)) == most).collect()
}
