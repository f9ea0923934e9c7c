//! Relations that cannot go round in a circle, and do.

use std::collections::BTreeMap;

use canonry_model::{Findings, Rule};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::base::{WARNING, some_names};
use crate::category::Category;
use crate::graph::{NoteGraph, NoteId};
use crate::lore::{Lore, Statement};
use crate::relations::Relation;

const MOST_SHOWN: usize = 8;

pub static CYCLE: Rule = Rule {
    name: "relation-cycle",
    group: "circular",
    summary: "Places, ranks or events that form a loop",
    why: "A bay cannot lie within the isle that lies within it; nor can a chain of command, or \
          of causes, end where it began.",
    bad: &[("Bay.md", "Part Of:: [[Isle]]\n"), ("Isle.md", "Part Of:: [[Bay]]\n")],
    good: &[("Bay.md", "Part Of:: [[Isle]]\n"), ("Isle.md", "Contains:: [[Bay]]\n")],
    ..WARNING
};

/// Relations that must not loop when taken together, each with what such a loop is of.
const FAMILIES: [(&str, &[Relation]); 4] = [
    ("containment", &[Relation::Within]),
    ("hierarchy", &[Relation::Serves, Relation::Rules]),
    ("cause and time", &[Relation::Causes, Relation::Before]),
    ("events within events", &[Relation::During]),
];

pub fn check(graph: &NoteGraph, lore: &Lore, out: &mut Findings) {
    let can_loop = |it: &Statement| FAMILIES.iter().any(|(_, all)| all.contains(&it.relation()));
    if !lore.statements.iter().any(can_loop) {
        return out.not_applicable(&CYCLE, "no note states a relation that could loop");
    }
    for (family, relations) in FAMILIES {
        let stated = lore.statements.iter().filter(|it| relations.contains(&it.relation()));
        let edges: Vec<_> = stated.filter_map(|it| Some((edge(graph, it)?, it))).collect();
        let ties: DiGraph<(), (), NoteId> =
            DiGraph::from_edges(edges.iter().map(|&(edge, _)| edge));
        let mut loop_of = vec![0; ties.node_count()];
        for (index, members) in kosaraju_scc(&ties).into_iter().enumerate() {
            members.into_iter().for_each(|member| loop_of[member.index()] = index);
        }
        let mut loops: BTreeMap<usize, Vec<&Statement>> = BTreeMap::new();
        for ((from, _), statement) in
            edges.into_iter().filter(|&((a, b), _)| loop_of[a] == loop_of[b])
        {
            loops.entry(loop_of[from]).or_default().push(statement);
        }
        loops.values().for_each(|statements| report(graph, family, statements, out));
    }
}

fn edge(graph: &NoteGraph, statement: &Statement) -> Option<(NoteId, NoteId)> {
    let (a, b) = statement.pair()?;
    if statement.relation() != Relation::Rules {
        return Some((a, b));
    }
    // A queen may well serve the crown that she rules; an organization that is ruled serves.
    let is_organization = |id| graph.note(id).category == Some(Category::Organizations);
    (is_organization(a) && is_organization(b)).then_some((b, a))
}

fn report(graph: &NoteGraph, family: &str, statements: &[&Statement], out: &mut Findings) {
    let [first, others @ ..] = statements else { return };
    let pairs = statements.iter().filter_map(|statement| statement.pair());
    let mut members: Vec<NoteId> = pairs.flat_map(<[NoteId; 2]>::from).collect();
    members.sort_unstable();
    members.dedup();
    let names = some_names(members.into_iter().map(|id| graph.name(id)), MOST_SHOWN);
    let message = format!("{}, which closes a loop of {family}: {names}", first.sentence(graph));
    let finding = out.report(&CYCLE, first.location(graph), message);
    finding.is_advice = statements.iter().any(|statement| statement.is_guess);
    for other in others.iter().take(MOST_SHOWN) {
        finding.related(other.location(graph), other.sentence(graph));
    }
}
