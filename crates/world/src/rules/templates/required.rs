//! The properties and sections that each kind of entity must have, unless the vault's own
//! templates do without them.

use canonry_model::{Finding, Findings, Fix, Location, Rule};
use canonry_syntax::Heading;
use canonry_syntax::text::{Span, nfc};

use super::base::{TEMPLATE, Template};
use crate::category::Category::{self, *};
use crate::graph::{NoteGraph, NoteId};
use crate::note::{CONNECTIONS, FrontMatter, Note};
use crate::rules::base::OVERVIEW;
use crate::rules::insert::{Edits, Pending, with_fixes, yaml_string};
use Requirement::*;

const NESSA: &str = "Characters/Nessa.md";
const COMPLETE: (&str, &str) = (
    NESSA,
    "---\nname: Nessa\nstatus: draft\ntags: [character, pilot]\n---\n\
     ## Overview\nKnows every shoal.\n\n## Connections\nNone yet.\n",
);

pub static FIELD_MISSING: Rule = Rule {
    name: "template-field-missing",
    summary: "A required property that is absent or empty",
    why: "Tables and searches that go by the property will pass the note over.",
    fix: Some(
        "Review: adds the key with `TODO`; `name` gets the file's name, `status` gets `draft`.",
    ),
    bad: &[OVERVIEW, (NESSA, "---\nname: Nessa\ntags: [character, pilot]\n---\n")],
    good: &[OVERVIEW, COMPLETE],
    ..TEMPLATE
};

pub static SECTION_MISSING: Rule = Rule {
    name: "template-section-missing",
    summary: "A required section that is absent",
    why: "At the table you will look for it in the same place as in every other such note.",
    fix: Some("Review: adds the heading, before Connections or at the end."),
    bad: &[OVERVIEW, (NESSA, "## Connections\nNone yet.\n")],
    good: &[OVERVIEW, COMPLETE],
    ..TEMPLATE
};

pub static SECTION_EMPTY: Rule = Rule {
    name: "template-section-empty",
    summary: "A required section with nothing in it",
    why: "The heading is there, and what it promises is not.",
    bad: &[OVERVIEW, (NESSA, "## Overview\n\n## Connections\nNone yet.\n")],
    good: &[OVERVIEW, COMPLETE],
    ..TEMPLATE
};

type Names = &'static [&'static str];

/// Any one of its names will do.
pub enum Requirement {
    Field(Names),
    /// A tag besides the category's own, or else one of these keys.
    Kind(Names),
    Section(Names),
}

enum AppliesTo {
    Only(Names),
    But(Names),
}

pub const LEADING_ROLES: Names = &["protagonist", "antagonist", "support"];
const BUILDINGS: Names = &["tavern", "inn", "shop", "temple", "library", "stronghold", "bastion"];
const STAT_BLOCK: Requirement = Section(&["Stat Block", "Statistics"]);
const OPENING: Requirement = Section(&["Overview"]);

/// An entity meets each row whose conditions all hold for it.
#[rustfmt::skip]
static TABLE: [(Category, &[AppliesTo], &[Requirement]); 8] = [
    (Characters, &[],
        &[Field(&["name"]), Field(&["status"]), Kind(&[]), OPENING, Section(&[CONNECTIONS])]),
    (Characters, &[AppliesTo::Only(LEADING_ROLES)],
        &[Field(&["species"]), Field(&["class"]), Field(&["armor_class"]),
          Field(&["hit_points", "hit_points_max"]), STAT_BLOCK, Section(&["Ability Scores"]),
          Section(&["Combat Statistics", "Combat"]), Section(&["Personality"]),
          Section(&["Background"])]),
    (Creatures, &[AppliesTo::Only(&["monster"])],
        &[Field(&["size"]), Field(&["creature_type"]), Field(&["challenge_rating"]),
          Field(&["experience_points"]), STAT_BLOCK, Section(&["Classification"]),
          Section(&["Ability Scores"]), Section(&["Traits"]), Section(&["Actions"])]),
    (Settlements, &[], &[OPENING]),
    (Settlements, &[AppliesTo::But(BUILDINGS)],
        &[Field(&["settlement_type"]), Field(&["population"]), Field(&["government_type"]),
          Section(&["Notable Locations"])]),
    (Settlements, &[AppliesTo::But(BUILDINGS), AppliesTo::But(&["village"])],
        &[Section(&["Districts", "Areas"])]),
    (Organizations, &[],
        &[Kind(&["organization_type"]), OPENING, Section(&["Leadership"]), Section(&["Goals"]),
          Section(&["Resources"])]),
    (Geography, &[],
        &[Kind(&["terrain_type"]), OPENING, Section(&["Features"]), Section(&["Inhabitants"])]),
];

pub(super) fn of(note: &Note, templates: &[&Template]) -> Vec<&'static Requirement> {
    let holds = |who: &AppliesTo| match who {
        AppliesTo::Only(kinds) => note.properties.is_any(kinds),
        AppliesTo::But(kinds) => !note.properties.is_any(kinds),
    };
    let rows =
        TABLE.iter().filter(|(it, who, _)| note.category == Some(*it) && who.iter().all(holds));
    let stands = |it: &&Requirement| templates.iter().all(|own| it.name_in(&own.note).is_some());
    rows.flat_map(|&(.., requirements)| requirements).filter(stands).collect()
}

impl Requirement {
    pub fn names(&self) -> Names {
        let (Field(names) | Kind(names) | Section(names)) = self;
        names
    }

    /// The name under which a template has this.
    fn name_in(&self, template: &Note) -> Option<&'static str> {
        let mut names = self.names().iter().copied();
        match self {
            Field(_) => names.find(|key| template.properties.field(key).is_some()),
            Kind(_) => Some(names.next().unwrap_or("tags")),
            Section(_) => {
                names.find(|name| template.sections.headings.iter().any(|it| it.is(name)))
            }
        }
    }

    /// The headings of `note` that meet this requirement.
    pub fn headings<'n>(&self, note: &'n Note) -> Vec<&'n Heading> {
        let names = if let Section(names) = self { *names } else { &[] };
        names.iter().flat_map(|name| note.sections.called(name)).collect()
    }
}

pub(super) fn check(graph: &NoteGraph, subject: &EntityToCheck, out: &mut Findings) {
    let id = subject.id;
    let (mut fields, mut lacking) = (Vec::new(), Vec::new());
    for requirement in &subject.requirements {
        let in_template = subject.templates.first().and_then(|it| requirement.name_in(&it.note));
        let name = in_template.or(requirement.names().first().copied()).unwrap_or("tags");
        if !matches!(requirement, Section(_)) {
            fields.extend(missing_field(graph, id, requirement, name));
            continue;
        }
        let headings = requirement.headings(graph.note(id));
        let sections = &graph.note(id).sections;
        match headings.iter().min_by_key(|heading| heading.span) {
            None => {
                let message = format!("no `{}` section", requirement.names().join("` or `"));
                let at = Location::file(graph.path(id));
                lacking.push((Finding::new(&SECTION_MISSING, at, message), name));
            }
            Some(first) if headings.iter().all(|heading| sections.body(heading).is_empty) => {
                let message = format!("`{}` is empty", first.text);
                out.report(&SECTION_EMPTY, graph.at(id, first.span), message);
            }
            Some(_) => {}
        }
    }
    report_missing(graph, subject, fields, add_fields, out);
    report_missing(graph, subject, lacking, add_sections, out);
}

/// Reports each finding, with a fix that would `add` what it names.
fn report_missing(
    graph: &NoteGraph,
    subject: &EntityToCheck,
    mut missing: Vec<(Finding, &'static str)>,
    add: fn(&NoteGraph, NoteId, &[&str]) -> Option<Fix>,
    out: &mut Findings,
) {
    // Most are at line 1, where reports order them by their messages.
    missing.sort_by(|(a, _), (b, _)| (a.at.span, &a.message).cmp(&(b.at.span, &b.message)));
    let pending = missing.into_iter().map(|(finding, name)| Pending {
        is_shown: graph.shows(subject.id, finding.at.span.start(), out),
        item: (name != "tags").then_some(name),
        finding,
    });
    let findings = with_fixes(pending.collect(), |names| {
        let all = subject.requirements.iter().flat_map(|requirement| requirement.names());
        let in_table_order: Vec<_> = all.copied().filter(|name| names.contains(&name)).collect();
        add(graph, subject.id, &in_table_order)
    });
    out.found.extend(findings);
}

/// The finding, and the key that would mend it.
fn missing_field(
    graph: &NoteGraph,
    id: NoteId,
    requirement: &Requirement,
    usual_key: &'static str,
) -> Option<(Finding, &'static str)> {
    let note = graph.note(id);
    let (properties, tag) = (&note.properties, note.category?.tag());
    let takes_tag = matches!(requirement, Kind(_));
    if requirement.names().iter().any(|key| properties.filled(key).is_some())
        || takes_tag && properties.tags.iter().any(|other| other != tag)
    {
        return None;
    }
    let mut keys = requirement.names().iter().copied().chain([usual_key]);
    let empty =
        keys.find_map(|key| Some((key, properties.field(key).filter(|it| it.blank.is_some())?)));
    let message = match empty {
        Some((key, _)) => format!("`{key}` is empty"),
        None if usual_key == "tags" => format!("no tag besides `{tag}` says what kind it is"),
        None if takes_tag => format!("no `{usual_key}`, and no tag besides `{tag}`"),
        None => format!("no `{}` property", requirement.names().join("` or `")),
    };
    let (key, span) = empty.map_or((usual_key, Span::at(0)), |(key, field)| (key, field.key_span));
    Some((Finding::new(&FIELD_MISSING, graph.at(id, span), message), key))
}

fn add_fields(graph: &NoteGraph, id: NoteId, keys: &[&str]) -> Option<Fix> {
    let properties = &graph.note(id).properties;
    let margin = match properties.front_matter {
        FrontMatter::Invalid | FrontMatter::Closed => return None,
        FrontMatter::Lines { indent, .. } => " ".repeat(indent),
        FrontMatter::Absent(_) => String::new(),
    };
    let (mut edits, mut lines) = (Edits::default(), String::new());
    for &key in keys {
        let value = match key {
            "name" => yaml_string(&nfc(graph.name(id))),
            "status" => "draft".to_owned(),
            _ => "TODO".to_owned(),
        };
        match properties.field(key).and_then(|field| field.blank) {
            Some(blank) => edits.write(blank, &format!(": {value}")),
            None => lines += &format!("{margin}{key}: {value}\n"),
        }
    }
    match properties.front_matter {
        _ if lines.is_empty() => {}
        FrontMatter::Lines { end, .. } => edits.insert(end, &lines),
        FrontMatter::Absent(start) => edits.insert(start, &format!("---\n{lines}---\n\n")),
        FrontMatter::Invalid | FrontMatter::Closed => {}
    }
    Some(edits.into_fix(graph.path(id), format!("add to the properties: {}", keys.join(", "))))
}

fn add_sections(graph: &NoteGraph, id: NoteId, names: &[&str]) -> Option<Fix> {
    let (sections, mut edits) = (&graph.note(id).sections, Edits::default());
    let mut headings: Vec<String> = names.iter().map(|name| format!("## {name}")).collect();
    headings.sort_by_key(|heading| heading.ends_with(CONNECTIONS));
    match sections.main().find(|heading| heading.is(CONNECTIONS)) {
        Some(next) => edits.insert(next.span.start(), &(headings.join("\n\n") + "\n\n")),
        None => edits.append(sections, &headings.join("\n\n"))?,
    }
    Some(edits.into_fix(graph.path(id), format!("add to the headings: {}", names.join(", "))))
}

/// An entity that is in its right folder, with what is expected of it.
pub struct EntityToCheck<'a> {
    pub id: NoteId,
    /// The templates that it could have been made from.
    pub templates: Vec<&'a Template<'a>>,
    pub requirements: Vec<&'static Requirement>,
}
