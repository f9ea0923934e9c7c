//! Lore that contradicts itself, as far as that shows in what notes state of each other.

use canonry_model::{Finding, Findings, Location, Rule, Severity};
use canonry_syntax::prose::folded_words;
use rustc_hash::{FxHashMap, FxHashSet};

use super::base::{FREE_VAULT, OVERVIEW, WARNING, set_aside};
use crate::category::Category::{self, *};
use crate::dates::Period;
use crate::graph::{NoteGraph, NoteId};
use crate::lore::{About, Lore, Statement, Tie};
use crate::note::Note;
use crate::relations::Relation::{self, *};
use crate::relations::{Side, TOWNS, readings};

const LORE: Rule = Rule { group: "consistency", ..WARNING };
const SHRINE: (&str, &str) =
    ("Settlements/Shrine.md", "---\ntags: [temple]\ndeity: \"[[Orm]]\"\n---\n");
const GOD: (&str, &str) = ("Concepts/Orm.md", "God of fog.\n");

pub static TARGET_MISSING: Rule = Rule {
    name: "lore-target-missing",
    summary: "A region, ruler, god or war that is relied on and was never written",
    why: "Players ask about the things that a note depends on.",
    bad: &[OVERVIEW, SHRINE],
    good: &[OVERVIEW, SHRINE, GOD],
    ..LORE
};

pub static WRONG_KIND: Rule = Rule {
    name: "lore-wrong-kind",
    summary: "A relation to a note of the wrong category",
    why: "A temple's deity that turns out to be a boat is a link to the wrong note, or a note in \
          the wrong folder.",
    bad: &[OVERVIEW, SHRINE, ("Items/Orm.md", "A rowing boat.\n")],
    good: &[OVERVIEW, SHRINE, GOD],
    ..LORE
};

const FOG_GOD: (&str, &str) = ("Concepts/Orm.md", "---\npantheon: \"[[Tide Court]]\"\n---\n");

pub static NOT_LISTED: Rule = Rule {
    name: "lore-not-listed",
    summary: "A god, army, ruler or battle that the other note's list leaves out",
    why: "The two notes give different answers to the same question.",
    bad: &[OVERVIEW, FOG_GOD, ("Concepts/Tide Court.md", "Seven gods.\n")],
    good: &[OVERVIEW, FOG_GOD, ("Concepts/Tide Court.md", "Gods:: [[Orm]]\n")],
    ..LORE
};

const CLAIMANT: (&str, &str) = ("Quay.md", "Capital Of:: [[League]]\n");

pub static CONFLICT: Rule = Rule {
    name: "lore-conflict",
    summary: "Two capitals for one realm, or an ally who is also an enemy",
    why: "One of the notes is out of date. A realm that has two can name both. An ally may be \
          deceived, so that is advice.",
    bad: &[CLAIMANT, ("League.md", "Capital:: [[Skerry]]\n"), ("Skerry.md", "Rocks.\n")],
    good: &[CLAIMANT, ("League.md", "Capital:: [[Quay]]\n")],
    ..LORE
};

const RIVER: (&str, &str) =
    ("Geography/Ebb.md", "---\ntags: [river]\nsource: \"[[Waste]]\"\n---\n");

pub static TERRAIN: Rule = Rule {
    name: "lore-terrain",
    summary: "A river that runs the wrong way, or a climate at odds with its region",
    why: "Unless magic explains it, a source and a mouth have been swapped or a note was copied.",
    bad: &[OVERVIEW, RIVER, ("Geography/Waste.md", "---\ntags: [desert]\n---\n")],
    good: &[OVERVIEW, RIVER, ("Geography/Waste.md", "---\ntags: [hills]\n---\n")],
    ..LORE
};

pub static DATE: Rule = Rule {
    name: "lore-date",
    summary: "Dates that cannot all be true",
    why: "Nobody dies before being born or fights after dying, and no cause follows its effect. \
          Only plain years of one era are compared.",
    bad: &[OVERVIEW, ("Characters/Nessa.md", "---\nborn: 212 LH\ndied: 190 LH\n---\n")],
    good: &[OVERVIEW, ("Characters/Nessa.md", "---\nborn: 212 BL\ndied: 190 BL\n---\n")],
    ..LORE
};

pub static RELATION_MISSING: Rule = Rule {
    name: "lore-relation-missing",
    severity: Severity::Advice,
    summary: "A temple without a god, an army without a master, a town without a region",
    why: "Such a note hangs loose from the rest of the world.",
    bad: &[OVERVIEW, ("Settlements/Shrine.md", "---\ntags: [temple]\n---\n")],
    good: &[OVERVIEW, SHRINE, GOD],
    ..LORE
};

pub static PLAUSIBILITY: Rule = Rule {
    name: "lore-plausibility",
    severity: Severity::Advice,
    summary: "Whether the lore makes sense; never assessed",
    why: "Whether an order suits its god, or a shop's goods its region, takes a reader. The rule \
          is listed so that a clean report is not taken to vouch for that.",
    ..LORE
};

/// Relations whose other end a world cannot do without.
const NEEDS_ITS_TARGET: [Relation; 13] = [
    Within, Rules, Serves, Worships, Pantheon, Capital, Site, During, IssuedBy, Party, Source,
    Mouth, Ends,
];
/// Relations whose labels are seldom used loosely.
const NEEDS_ITS_KIND: [Relation; 9] =
    [Within, Worships, Pantheon, Capital, During, IssuedBy, Source, Mouth, Ends];

type Kinds = &'static [&'static str];

/// A note of this category and kind should state this relation.
const EXPECTED: [(Category, Kinds, Relation, &str); 7] = [
    (Settlements, &["temple"], Worships, "name its deity"),
    (Organizations, &["military"], Serves, "say whom it serves"),
    (History, &["battle"], During, "name its war"),
    (History, &["dynasty"], Rules, "name its realm"),
    (Organizations, &["dynasty"], Rules, "name its realm"),
    (Concepts, &["currency"], IssuedBy, "name its issuer"),
    (Settlements, TOWNS, Within, "name its region"),
];

/// Where no river does this.
const IMPOSSIBLE_ENDS: [(Relation, Kinds); 2] =
    [(Source, &["desert", "ocean", "sea"]), (Mouth, &["mountain", "mountains", "hills"])];
const CLIMATES: [(&str, Kinds); 2] = [
    ("cold", &["arctic", "subarctic", "polar", "tundra", "glacial", "frozen"]),
    ("hot", &["tropical", "subtropical", "jungle", "equatorial"]),
];
const RESTLESS_DEAD: Kinds = &["undead", "ghost", "resurrected"];

pub fn check(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    out.not_assessed(&PLAUSIBILITY, "whether lore makes sense takes a reader");
    if !lore.statements.iter().any(|it| matches!(it.relation(), Capital | Ally | Enemy)) {
        out.not_applicable(&CONFLICT, "no note names a capital, an ally or an enemy");
    }
    rival_capitals(graph, lore, out);
    allied_enemies(graph, lore, out);
    let known = out.found.len();
    dates(graph, lore, out);
    if !graph.vault.is_structured() {
        // What a free vault means by a date is a guess.
        out.found[known..].iter_mut().for_each(|finding| finding.is_advice = true);
        if !graph.entities().any(|id| Period::of(graph.note(id)).begin.is_some()) {
            out.not_applicable(&DATE, "no note gives a date");
        }
        let others = [&TARGET_MISSING, &WRONG_KIND, &NOT_LISTED, &TERRAIN, &RELATION_MISSING];
        return set_aside(others, FREE_VAULT, out);
    }
    missing_targets(graph, lore, out);
    wrong_kinds(graph, lore, out);
    unlisted(graph, lore, out);
    terrain(graph, lore, out);
    missing_relations(graph, lore, out);
}

fn report<'o>(
    rule: &'static Rule,
    graph: &NoteGraph,
    statement: &Statement,
    objection: &str,
    out: &'o mut Findings,
) -> &'o mut Finding {
    let message = format!("{}, but {objection}", statement.sentence(graph));
    out.report(rule, statement.location(graph), message)
}

/// Reports a tie, and points to the note that it is not reported in.
fn report_tie(
    rule: &'static Rule,
    graph: &NoteGraph,
    tie: Tie,
    objection: &str,
    out: &mut Findings,
) {
    let other = if tie.statement.speaker == tie.a { tie.b } else { tie.a };
    let at = tie.echo.map_or_else(|| Location::file(graph.path(other)), |it| it.location(graph));
    report(rule, graph, tie.statement, objection, out).related(at, "the other side");
}

fn missing_targets(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    for statement in lore.statements.iter().filter(|it| NEEDS_ITS_TARGET.contains(&it.relation())) {
        if let About::Missing(link) = statement.about {
            let target = graph.note(statement.speaker).target_of(link);
            report(&TARGET_MISSING, graph, statement, &format!("`{target}` has no note"), out);
        }
    }
}

fn wrong_kinds(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let is_strict =
        |it: &&Statement| NEEDS_ITS_KIND.contains(&it.relation()) && it.reading.label != "Part Of";
    for statement in lore.misfits.iter().filter(is_strict) {
        let Some(other) = statement.about.entity() else { continue };
        let fitting: Vec<_> =
            statement.reading.object_categories().iter().map(|it| it.name()).collect();
        let (name, found) = (graph.name(other), graph.vault.category_name(graph.path(other)));
        let objection = format!("`{name}` is in {found}, not in {}", fitting.join(" or "));
        report(&WRONG_KIND, graph, statement, &objection, out)
            .related(Location::file(graph.path(other)), "the link leads here");
    }
}

fn unlisted(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let belongs_on_a_list = |relation, a: &Note, b: &Note| match relation {
        Serves => a.is(Organizations, &["military"]) && b.category == Some(Organizations),
        During => a.is(History, &["battle"]) && b.is(History, &["war"]),
        _ => true,
    };
    for relation in [Pantheon, IssuedBy, Party, Rules, Serves, During] {
        for Tie { a, b, statement, echo } in lore.ties(relation) {
            let list = lore.stated(b, relation, Side::B).next();
            if statement.speaker != a
                || echo.is_some()
                || list.is_none() && graph.links_to(b, a)
                || !belongs_on_a_list(relation, graph.note(a), graph.note(b))
            {
                continue;
            }
            let (fault, at) = match list {
                Some(it) => {
                    (format!("lists only others as its {}", it.reading.label), it.location(graph))
                }
                None => ("never mentions it".to_owned(), Location::file(graph.path(b))),
            };
            report(&NOT_LISTED, graph, statement, &format!("`{}` {fault}", graph.name(b)), out)
                .related(at, format!("`{}` is missing here", graph.name(a)));
        }
    }
}

fn rival_capitals(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let mut claims: Vec<Tie> = lore.ties(Capital);
    claims.retain(|tie| tie.statement.speaker == tie.a && tie.echo.is_none());
    let mut claimants: FxHashMap<NoteId, Vec<Tie>> = FxHashMap::default();
    claims.iter().for_each(|&claim| claimants.entry(claim.b).or_default().push(claim));
    for claim in claims {
        let rival_claim =
            || claimants[&claim.b].iter().find(|it| it.a != claim.a).map(|it| it.statement);
        if let Some(rival) = lore.stated(claim.b, Capital, Side::B).next().or_else(rival_claim) {
            let objection = format!("elsewhere {}", rival.sentence(graph));
            report(&CONFLICT, graph, claim.statement, &objection, out)
                .related(rival.location(graph), rival.sentence(graph))
                .is_advice = claim.statement.is_guess || rival.is_guess;
        }
    }
}

/// One note calls the other an ally, and is called an enemy. One of them may be deceived.
fn allied_enemies(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let said = |relation| {
        let statements = lore.statements.iter().filter(move |it| it.relation() == relation);
        statements.filter_map(|it| Some(((it.speaker, it.about.entity()?), it)))
    };
    let enmities: FxHashMap<(NoteId, NoteId), &Statement> = said(Enemy).collect();
    let alliances: FxHashMap<(NoteId, NoteId), &Statement> = said(Ally).collect();
    for (&(a, b), alliance) in &alliances {
        // A note that says both knows that the matter is not simple.
        let is_mixed = enmities.contains_key(&(a, b)) || alliances.contains_key(&(b, a));
        if let Some(enmity) = enmities.get(&(b, a)).filter(|_| !is_mixed) {
            let objection = format!("elsewhere {}", enmity.sentence(graph));
            report(&CONFLICT, graph, alliance, &objection, out)
                .related(enmity.location(graph), enmity.sentence(graph))
                .is_advice = true;
        }
    }
}

fn terrain(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    for (relation, kinds) in IMPOSSIBLE_ENDS {
        for tie in lore.ties(relation) {
            let is = |id, kind| graph.note(id).properties.is_any(&[kind]);
            if let Some(kind) = kinds.iter().find(|kind| is(tie.a, "river") && is(tie.b, kind)) {
                report_tie(&TERRAIN, graph, tie, &format!("that is marked as `{kind}`"), out);
            }
        }
    }
    for tie in lore.ties(Within) {
        let climates = climate(graph.note(tie.a)).zip(climate(graph.note(tie.b)));
        if let Some((inner, outer)) = climates.filter(|(inner, outer)| inner != outer) {
            let objection = format!("the first is {inner} and the second {outer}");
            report_tie(&TERRAIN, graph, tie, &objection, out);
        }
    }
}

/// `None` for a place that claims both, or neither.
fn climate(note: &Note) -> Option<&'static str> {
    let stated =
        note.properties.field("climate").map(|it| folded_words(&it.text)).unwrap_or_default();
    let mut claimed = CLIMATES.iter().filter(|(_, kinds)| {
        note.properties.is_any(kinds) || stated.iter().any(|word| kinds.contains(&word.as_str()))
    });
    claimed.next().filter(|_| claimed.next().is_none()).map(|&(name, _)| name)
}

fn dates(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let period = |id| Period::of(graph.note(id));
    for id in graph.entities() {
        let own = period(id);
        if let Some((begin, end)) = own.begins_after(&own) {
            let (begin, end) = (begin.field, end.field);
            let message =
                format!("`{}` ({}) is before `{}` ({})", end.key, end.text, begin.key, begin.text);
            out.report(&DATE, graph.at(id, end.key_span), message)
                .related(graph.at(id, begin.key_span), "it begins here");
        }
    }
    for tie in [TookPart, During, Causes, Before].into_iter().flat_map(|it| lore.ties(it)) {
        let must_meet = match tie.statement.relation() {
            TookPart => !graph.note(tie.a).properties.is_any(RESTLESS_DEAD),
            relation => relation == During,
        };
        let gap = |late, early| {
            let (later, earlier) = (period(late), period(early));
            let (begin, end) = later.begins_after(&earlier)?;
            Some(((late, begin.field), (early, end.field)))
        };
        let gap = gap(tie.a, tie.b).or_else(|| gap(tie.b, tie.a).filter(|_| must_meet));
        let Some(((late, begin), (early, end))) = gap else { continue };
        let (first, second) = (graph.name(late), graph.name(early));
        let objection =
            format!("`{first}` dates from {} and `{second}` ends in {}", begin.text, end.text);
        report(&DATE, graph, tie.statement, &objection, out)
            .related(graph.at(late, begin.key_span), "the beginning")
            .related(graph.at(early, end.key_span), "the end");
    }
}

fn missing_relations(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let given: FxHashSet<(NoteId, Relation)> = (lore.statements.iter().chain(&lore.misfits))
        .filter_map(|it| {
            let a = if it.reading.side == Side::A { it.speaker } else { it.about.entity()? };
            Some((a, it.relation()))
        })
        .collect();
    for id in graph.entities().filter(|&id| !graph.note(id).properties.is_stub()) {
        let note = graph.note(id);
        let has_key = |relation| {
            let filled = note.properties.fields.iter().filter(|field| field.blank.is_none());
            let mut meanings = filled.flat_map(|field| readings(&field.key)).flatten();
            meanings.any(|it| it.row.relation == relation && it.side == Side::A)
        };
        for (category, kinds, relation, what) in EXPECTED {
            if note.is(category, kinds) && !given.contains(&(id, relation)) && !has_key(relation) {
                let message = format!("`{}` does not {what}", graph.name(id));
                out.report(&RELATION_MISSING, Location::file(graph.path(id)), message);
            }
        }
    }
}
