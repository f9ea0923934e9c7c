//! What a template suggests without requiring it: the order of sections, and whatever nearly all
//! notes made from it have kept.

use std::collections::BTreeMap;

use canonry_model::{Findings, Location, Rule};
use canonry_syntax::Heading;
use canonry_syntax::prose::reads_as;

use super::base::{ADVICE, Template};
use super::required::EntityToCheck;
use super::usual::{Features, Threshold, lacking};
use crate::graph::NoteGraph;
use crate::note::{CONNECTIONS, Note};
use crate::rules::base::{OVERVIEW, some_names};

/// Among the notes of one template.
const KEPT: Threshold = Threshold { percent: 80, most_exceptions: usize::MAX };

const BOAT: (&str, &str) = ("Templates/Boat.md", "---\ntags: [item]\n---\n## Hull\n\n## Crew\n");
const IN_ORDER: &str = "## Hull\nOak.\n\n## Crew\nTwo.\n";

const fn fleet(fifth: &'static str) -> [(&'static str, &'static str); 7] {
    [
        OVERVIEW,
        BOAT,
        ("Items/Auk.md", IN_ORDER),
        ("Items/Gull.md", IN_ORDER),
        ("Items/Skua.md", IN_ORDER),
        ("Items/Tern.md", IN_ORDER),
        ("Items/Wren.md", fifth),
    ]
}

pub static DRIFT: Rule = Rule {
    name: "template-drift",
    summary: "A note that lacks what nearly all notes of its kind have",
    why: "Real notes drop most of a template, so only what its siblings kept is worth missing. In \
          a free vault its siblings are the notes of its `type`, or else of its folder.",
    bad: &fleet("## Hull\nPine.\n"),
    good: &fleet(IN_ORDER),
    ..ADVICE
};

pub static SECTION_ORDER: Rule = Rule {
    name: "template-section-order",
    summary: "Sections in another order than the template's",
    why: "Notes of one kind are quicker to scan when they run alike.",
    bad: &[OVERVIEW, BOAT, ("Items/Auk.md", "## Crew\nTwo.\n\n## Hull\nOak.\n")],
    good: &[OVERVIEW, BOAT, ("Items/Auk.md", IN_ORDER)],
    ..ADVICE
};

pub(super) fn check(graph: &NoteGraph, subjects: &[EntityToCheck], out: &mut Findings) {
    let mut siblings: BTreeMap<_, Vec<&EntityToCheck>> = BTreeMap::new();
    for subject in subjects {
        let note = graph.note(subject.id);
        let misplaced = match subject.templates[..] {
            [template] => {
                siblings.entry(template.path).or_default().push(subject);
                out_of_order(note, &template.note)
            }
            _ if graph.vault.templates.is_empty() => out_of_usual_order(note, subject),
            _ => None,
        };
        if let Some((late, early)) = misplaced {
            let message = format!("`{}` belongs before `{}`", late.text, early.text);
            out.report(&SECTION_ORDER, graph.at(subject.id, late.span), message);
        }
    }
    for group in siblings.values().filter(|group| group.len() >= KEPT.fewest_notes()) {
        drift(graph, group[0].templates[0], group, out);
    }
}

/// The first section that comes too late, and one that it belongs before.
fn out_of_order<'n>(note: &'n Note, template: &Note) -> Option<(&'n Heading, &'n Heading)> {
    let rank = |heading: &Heading| template.sections.main().position(|it| it.is(&heading.text));
    let ranked: Vec<_> = note.sections.main().filter_map(|it| Some((rank(it)?, it))).collect();
    ranked.windows(2).find(|pair| pair[1].0 < pair[0].0).map(|pair| (pair[1].1, pair[0].1))
}

fn out_of_usual_order<'n>(
    note: &'n Note,
    subject: &EntityToCheck,
) -> Option<(&'n Heading, &'n Heading)> {
    let is_main = |heading: &&Heading| heading.level == 2;
    let first = note.sections.main().next()?;
    let overview = note.sections.called("Overview").find(is_main);
    let late_overview = overview.filter(|it| it.span != first.span).map(|it| (it, first));
    late_overview.or_else(|| {
        let connections = note.sections.connections()?;
        let required = subject.requirements.iter().filter(|it| it.names() != [CONNECTIONS]);
        let earliest =
            required.filter_map(|it| it.headings(note).into_iter().min_by_key(|it| it.span));
        let late = earliest.filter(is_main).filter(|it| it.span > connections.span);
        Some((late.min_by_key(|heading| heading.span)?, connections))
    })
}

/// What `note` has of the template's properties and sections, by their places in the template.
fn kept<'t>(note: &Note, template: &'t Note) -> Features<'t, usize> {
    let keys = template.properties.fields.iter();
    let keys = keys.map(|field| (&*field.key, note.properties.field(&field.key).is_some()));
    let sections = template.sections.main();
    let sections = sections.map(|it| (&*it.text, note.sections.called(&it.text).next().is_some()));
    let all = keys.chain(sections).enumerate();
    all.filter_map(|(place, (name, is_kept))| is_kept.then_some((place, name))).collect()
}

fn drift(graph: &NoteGraph, template: &Template, group: &[&EntityToCheck], out: &mut Findings) {
    let own: Vec<_> = group.iter().map(|it| kept(graph.note(it.id), &template.note)).collect();
    let usual = KEPT.usual(&own);
    for (subject, features) in group.iter().zip(&own) {
        let mut names = lacking(&usual, features);
        let required = subject.requirements.iter().flat_map(|requirement| requirement.names());
        names.retain(|name| !required.clone().any(|other| reads_as(name, other)));
        if !names.is_empty() {
            let (names, kind) = (some_names(names, 8), template.path.stem());
            let message =
                format!("lacks {names}, which most notes from the `{kind}` template have");
            out.report(&DRIFT, Location::file(graph.path(subject.id)), message)
                .related(Location::file(template.path), "the template");
        }
    }
}
