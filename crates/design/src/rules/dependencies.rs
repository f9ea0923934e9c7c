//! A document's section on dependencies and the registry's `depends_on` give the same edges.

use canonry_model::Rule;
use canonry_syntax::text::Span;
use rustc_hash::FxHashSet;

use super::base::{GENERAL, REGISTRY, TIDE};
use crate::conflict::Conflicts;
use canonry_game::SectionRole;
use canonry_game::unikit::axis::Axis;
use canonry_game::unikit::page::Section;
use canonry_game::unikit::registry::{Row, Stage, Via};
use canonry_game::unikit::workspace::{DependencyRow, DocumentedArtifact, INCOMING, OUTGOING};

const FERRY_NEEDS_TIDE: (&str, &str) = (
    REGISTRY,
    "version: 2\nsystems:\n- { id: SYS-tide }\n- { id: SYS-ferry, doc_status: skeleton, depends_on: [SYS-tide] }\n",
);

pub static DEPENDS_MISMATCH: Rule = Rule {
    name: "gd-depends-mismatch",
    summary: "A dependency that the document has and the registry lacks, or the other way round",
    why: "The impact of an edit is traced along the registry's edges, and readers go by the document's.",
    bad: &[FERRY_NEEDS_TIDE, (TIDE, "## F. Dependencies\n\n- SYS-ferry: this depends on it\n")],
    good: &[FERRY_NEEDS_TIDE, (TIDE, "## F. Dependencies\n\n- SYS-ferry: it depends on this\n")],
    ..GENERAL
};

pub static DEPENDS_RECIPROCAL: Rule = Rule {
    name: "gd-depends-reciprocal",
    summary: "A system that does not list one that depends on it",
    why: "Whoever edits the system should see from its own document who relies on it.",
    bad: &[FERRY_NEEDS_TIDE, (TIDE, "## F. Dependencies\n\nNone.\n")],
    good: &[FERRY_NEEDS_TIDE, (TIDE, "## F. Dependencies\n\nSYS-ferry reads the level.\n")],
    ..GENERAL
};

pub(super) fn against_registry(it: &DocumentedArtifact, out: &mut Conflicts) {
    if it.artifact.axis == Axis::Content {
        return;
    }
    let Some(section) = it.doc.page.written(SectionRole::Dependencies) else { return };
    for row in it.doc.dependency_rows(section.span) {
        let mut seen = FxHashSet::default();
        for end in &row.ends {
            if let Some(other) =
                other_live_system(it, &end.id).filter(|other| seen.insert(&other.id))
            {
                check_edge(it, &row, other, end.span, out);
            }
        }
    }
    omissions(it, section, out);
}

fn other_live_system<'w>(it: &DocumentedArtifact<'w>, id: &str) -> Option<&'w Row> {
    it.workspace.system_of(id).filter(|system| !system.deprecated && system.id != it.row.id)
}

fn check_edge(
    it: &DocumentedArtifact,
    row: &DependencyRow,
    other: &Row,
    span: Span,
    out: &mut Conflicts,
) {
    let may_depend =
        |from: &Row, on: &Row| from.depends_on(&on.id) || from.is_invalid("depends_on");
    let (has_outgoing, has_incoming) = (may_depend(it.row, other), may_depend(other, it.row));
    let is_flow = it.artifact.axis == Axis::Flow;
    let (from, on) = if (is_flow || row.says_outgoing) && !has_outgoing {
        (it.row, other)
    } else if !is_flow && row.says_incoming && !has_incoming {
        (other, it.row)
    } else if !has_outgoing && !has_incoming {
        (it.row, other)
    } else {
        return;
    };
    let message = format!(
        "{} lists an edge with {}, but the registry does not have {} depend on {}",
        it.row.id, other.id, from.id, on.id
    );
    let edit = match (has_outgoing, has_incoming) {
        (true, _) => format!("make the row of {} say `{OUTGOING}`", other.id),
        (_, true) => format!("make the row of {} say `{INCOMING}`", other.id),
        _ => format!("remove the row of {}", other.id),
    };
    out.report(&DEPENDS_MISMATCH, it.doc.page.at(span), other.id.as_str(), message)
        .related(
            it.workspace.in_registry(from.span_of("depends_on")),
            format!("what {} depends on", from.id),
        )
        .apply(edit);
}

fn omissions(it: &DocumentedArtifact, section: &Section, out: &mut Conflicts) {
    let mentions = it.doc.mentions_in(section.span).iter();
    let named: FxHashSet<&str> =
        mentions.filter_map(|m| Some(it.workspace.system_of(&m.id)?.id.as_str())).collect();
    let mut report = |rule, from: &Row, on: &Row, other: &Row| {
        if named.contains(other.id.as_str()) || from.id == on.id {
            return;
        }
        let Row { id, .. } = other;
        let message = format!(
            "{} depends on {}, but section {} of {} does not name {id}",
            from.id, on.id, section.letter, it.row.id
        );
        let edge = from.links(Via::DependsOn).find(|link| link.id == on.id);
        let edge = edge.map_or(from.written.span, |link| link.written.span);
        out.report(rule, it.doc.page.at(section.heading), id.as_str(), message)
            .related(it.workspace.in_registry(edge), "the edge")
            .apply(format!("add a row for {id}, saying that {} depends on {}", from.id, on.id));
    };
    for needed in it.row.links(Via::DependsOn).filter_map(|link| other_live_system(it, &link.id)) {
        report(&DEPENDS_MISMATCH, it.row, needed, needed);
    }
    let is_started = |row: &&Row| row.artifact().is_some_and(|a| a.has_reached(Stage::Skeleton));
    if it.artifact.axis == Axis::System {
        for dependent in it.workspace.dependents(&it.row.id).filter(is_started) {
            report(&DEPENDS_RECIPROCAL, dependent, it.row, dependent);
        }
    }
}
