//! Links in a Connections section that the other note never returns.

use std::collections::BTreeMap;

use canonry_model::{Finding, Findings, Fix, Location, Rule, Severity};
use canonry_syntax::Heading;
use canonry_syntax::text::{Span, counted};
use rustc_hash::FxHashSet;

use super::base::{OVERVIEW, WARNING};
use super::insert::{Edits, Pending, with_fixes};
use crate::category::Category;
use crate::graph::{NoteGraph, NoteId};
use crate::lore::{Lore, Statement};
use crate::note::{Note, Tail};
use crate::relations::{Relation, Side};

const CONNECTION: Rule = Rule {
    group: "connections",
    fix: Some("Review: adds the link back to the other note's Connections section."),
    ..WARNING
};
const SILENT_TOWN: (&str, &str) = ("Settlements/Quay.md", "Nets and tar.\n");
const MINDFUL_TOWN: (&str, &str) = ("Settlements/Quay.md", "Nets, tar and [[Nessa]].\n");
const RESIDENT: (&str, &str) = ("Characters/Nessa.md", "## Connections\n- **Home:** [[Quay]]\n");
const VISITOR: (&str, &str) = ("Characters/Nessa.md", "## Connections\n- **Avoids:** [[Quay]]\n");

pub static ONE_WAY: Rule = Rule {
    name: "connection-one-way",
    summary: "A stated relation that the other note knows nothing of",
    why: "When the party reaches the town, its note should say who lives there. Any link back \
          will do, in prose or in a property. Outside a Connections section it is advice, where \
          the other note has a list of members, allies or the like.",
    bad: &[OVERVIEW, RESIDENT, SILENT_TOWN],
    good: &[OVERVIEW, RESIDENT, MINDFUL_TOWN],
    ..CONNECTION
};

pub static UNRETURNED: Rule = Rule {
    name: "connection-unreturned",
    severity: Severity::Advice,
    summary: "A mention under Connections that the other note does not return",
    why: "A link back may be useful, but a passing mention obliges nobody.",
    bad: &[OVERVIEW, VISITOR, SILENT_TOWN],
    good: &[OVERVIEW, VISITOR, MINDFUL_TOWN],
    ..CONNECTION
};

/// What the silent note would have to say.
struct LinkBack<'a> {
    subheading: &'a str,
    label: &'static str,
    link: String,
}

pub fn check(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let has_section = |id| graph.note(id).sections.connections().is_some();
    let has_lists = !graph.vault.is_structured() && left_off_lists(graph, lore, out);
    if !graph.entities().any(has_section) {
        if !has_lists {
            out.not_applicable(
                &ONE_WAY,
                "no note states a relation to one that lists such relations",
            );
        }
        return out.not_applicable(&UNRETURNED, "no note has a Connections section");
    }
    let mut groups: BTreeMap<(NoteId, &str), Vec<Pending<LinkBack>>> = BTreeMap::new();
    for source in graph.entities() {
        for (target, span, statement) in unreturned(graph, lore, source) {
            let statement = statement.filter(|statement| !statement.is_guess);
            let rule = if statement.is_some() { &ONE_WAY } else { &UNRETURNED };
            if out.wants(rule) && (graph.vault.is_structured() || has_section(target)) {
                let item = link_back(graph, source, target, statement);
                let finding =
                    finding(graph, rule, graph.at(source, span), target, statement, &item);
                let pending =
                    Pending { finding, item, is_shown: graph.shows(source, span.start(), out) };
                groups.entry((target, rule.name)).or_default().push(pending);
            }
        }
    }
    for ((target, _), group) in groups {
        out.found.extend(with_fixes(group, |links| add_links_back(graph, target, links)));
    }
}

/// In a free vault: a note says that it is a member, say, of one that lists its members and never
/// links to it. Gives whether there was any such list to look in.
fn left_off_lists(graph: &NoteGraph, lore: &Lore, out: &mut Findings) -> bool {
    let (mut has_lists, mut seen) = (false, FxHashSet::default());
    // A property may name a note without linking to it.
    let named_back: FxHashSet<(NoteId, NoteId)> =
        lore.statements.iter().filter_map(|it| Some((it.speaker, it.about.entity()?))).collect();
    for statement in &lore.statements {
        let (source, relation) = (statement.speaker, statement.relation());
        let Some(target) = statement.about.entity() else { continue };
        // A member names its one guild, and that is no list of all that have it as a member.
        let sides: &[Side] = match (relation, statement.reading.side) {
            (Relation::Ally | Relation::Enemy | Relation::Family, _) => &[Side::A, Side::B],
            (
                Relation::Member | Relation::Resides | Relation::Within | Relation::Pantheon,
                Side::A,
            ) => &[Side::B],
            _ => continue,
        };
        let mut list = sides.iter().flat_map(|&side| lore.stated(target, relation, side));
        let Some(listed) = list.next() else { continue };
        has_lists = true;
        let section = graph.note(source).sections.connections();
        let is_reported_below = section.is_some_and(|it| it.section.covers(statement.span))
            && graph.note(target).sections.connections().is_some();
        let is_returned = graph.links_to(target, source) || named_back.contains(&(target, source));
        if is_returned || is_reported_below || !seen.insert((source, target)) {
            continue;
        }
        let message = format!(
            "{}, but `{}` lists only others as its {}",
            statement.sentence(graph),
            graph.name(target),
            listed.reading.label
        );
        out.report(&ONE_WAY, statement.location(graph), message)
            .related(listed.location(graph), format!("`{}` is missing here", graph.name(source)))
            .is_advice = true;
    }
    has_lists
}

/// For each entity that does not link back, the first link that states a relation, else the first.
fn unreturned<'l>(
    graph: &NoteGraph,
    lore: &'l Lore,
    source: NoteId,
) -> Vec<(NoteId, Span, Option<&'l Statement>)> {
    let Some(heading) = graph.note(source).sections.connections() else { return Vec::new() };
    let mut links: Vec<_> = graph
        .links(source)
        .filter(|(link, _)| heading.section.covers(link.span()) && !link.is_hidden())
        .filter_map(|(link, end)| Some((graph.note_at(end)?, link.span())))
        .filter(|&(to, _)| to != source && graph.note(to).is_entity && !graph.links_to(to, source))
        .map(|(target, span)| (target, span, lore.statement_at(source, span)))
        .collect();
    links.sort_by_key(|&(target, span, statement)| (target, statement.is_none(), span));
    links.dedup_by_key(|&mut (target, ..)| target);
    links
}

fn finding(
    graph: &NoteGraph,
    rule: &'static Rule,
    at: Location,
    target: NoteId,
    statement: Option<&Statement>,
    back: &Option<LinkBack>,
) -> Finding {
    let name = graph.name(target);
    let message = match statement {
        Some(it) => format!("{}, but `{name}` has no link back", it.sentence(graph)),
        None => format!("`{name}` has no link back to `{}`", at.path.stem()),
    };
    let mut finding = Finding::new(rule, at, message);
    finding.related(Location::file(graph.path(target)), "the link back belongs here");
    finding.help = back.as_ref().map(|LinkBack { subheading, label, link }| {
        format!("in `{name}`, under Connections > {subheading}, add `{label}: {link}`")
    });
    finding
}

fn link_back<'a>(
    graph: &NoteGraph<'a>,
    source: NoteId,
    target: NoteId,
    statement: Option<&Statement>,
) -> Option<LinkBack<'a>> {
    let is_army = graph.note(source).is(Category::Organizations, &["military"]);
    let label = statement.and_then(|it| match (it.relation(), it.reading.side) {
        (Relation::Serves, Side::A) if is_army => Some("Armed Forces"),
        (_, side) => it.reading.row.first_label(side.other()),
    });
    Some(LinkBack {
        subheading: graph.vault.category_name(graph.path(source)),
        label: label.unwrap_or("Related"),
        link: graph.wikilink(source, graph.path(target))?,
    })
}

/// Links by their label, for one subheading.
type Lines<'l> = BTreeMap<&'static str, Vec<&'l str>>;

fn add_links_back(graph: &NoteGraph, target: NoteId, links: &[&LinkBack]) -> Option<Fix> {
    let note = graph.note(target);
    let mut wanted: BTreeMap<&str, Lines> = BTreeMap::new();
    for back in links {
        wanted.entry(back.subheading).or_default().entry(back.label).or_default().push(&back.link);
    }
    let section = note.sections.connections();
    let subheadings = section.map_or(&[][..], |section| note.sections.headings.below(section));
    let marks = "#".repeat(section.map_or(3, |section| usize::from(section.level + 1).min(6)));
    let (mut edits, mut new_subsections) = (Edits::default(), String::new());
    for (name, lines) in wanted {
        match subheadings.iter().find(|heading| heading.is(name)) {
            Some(heading) => add_under(note, heading, lines, &mut edits),
            None => new_subsections += &format!("\n\n{marks} {name}\n{}", items(&lines)),
        }
    }
    match section {
        Some(section) if note.sections.runs_into_unclosed(section) => return None,
        Some(_) if new_subsections.is_empty() => {}
        Some(section) => edits.insert(note.sections.body(section).tail.offset, &new_subsections),
        None => edits.append(&note.sections, &format!("## Connections{new_subsections}"))?,
    }
    let description = match links {
        [only] => format!("add a link back to {}", only.link),
        _ => format!("add {} back", counted(links.len(), "link")),
    };
    Some(edits.into_fix(graph.path(target), description))
}

fn add_under(note: &Note, heading: &Heading, mut lines: Lines, edits: &mut Edits) {
    // `Allies/Enemies` has two labels, and takes the links of one.
    let mut taken = Vec::new();
    lines.retain(|label, links| {
        let existing = note.labelled_lines.with_label(label, heading.section);
        let Some(line) = existing.iter().find(|line| !taken.contains(&line.span)) else {
            return true;
        };
        taken.push(line.span);
        match (line.placeholder, links.join(", ")) {
            (Some(placeholder), links) => edits.write(placeholder, &links),
            (None, links) if line.has_value => edits.insert(line.span.end(), &format!(", {links}")),
            (None, links) => edits.insert(line.span.end(), &format!(" {links}")),
        }
        false
    });
    if !lines.is_empty() {
        let body = note.sections.body(heading);
        let after_list = body.list_end.map(|offset| Tail { offset, takes_item: true });
        edits.add_items(after_list.unwrap_or(body.tail), &items(&lines));
    }
}

fn items(lines: &Lines) -> String {
    let items = lines.iter().map(|(label, links)| format!("- **{label}:** {}", links.join(", ")));
    items.collect::<Vec<_>>().join("\n")
}
