//! The design rules. Each is a function of the workspace, or of one of its documents.

mod base;
mod completeness;
mod content_types;
mod dependencies;
mod facts;
mod flows;
mod headers;
mod identifiers;
mod maps;
mod references;
mod schema;
mod studio;
mod terms;
mod units;

use canonry_model::{Example, FILE_UNREADABLE, Findings, Rule};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::conflict::{Conflict, Conflicts};
use base::{CONTENT, FLOW, REGISTRY, STUDIO, TIDE};
use canonry_game::unikit::axis::{Axis, GAME_FILE};
use canonry_game::unikit::workspace::{DocumentedArtifact, Workspace};
pub use completeness::{AC_MISSING, CORE_DEFERRED, DOC_MISSING, DOC_UNREGISTERED, PLACEHOLDER};
pub use content_types::{BELONGS_TO, SCALE_MISMATCH};
pub use dependencies::{DEPENDS_MISMATCH, DEPENDS_RECIPROCAL};
pub use facts::FACT_MISMATCH;
pub use flows::MODE_MISMATCH;
pub use flows::funnel::{EVENT_DANGLING, FUNNEL_BLIND};
pub use flows::outcomes::{GOAL_ORPHAN, OUTCOME_ORPHAN};
pub use headers::{STATUS_MISMATCH, VERSION_MISMATCH};
pub use identifiers::{ID_DUPLICATE, ID_MALFORMED, REGISTRY_INVALID};
pub use maps::MAP_STALE;
pub use references::{
    FACT_UNREGISTERED, GOAL_TARGET, REF_UNRESOLVED, REFERENCE_DANGLING, REFERENCE_DEPRECATED,
};
pub use schema::SCHEMA_MISMATCH;
pub use studio::{EPIC_STALE, EVIDENCE_MISSING, SECTION_MISSING, STATUS_DRIFT};
pub use terms::TERM_DRIFT;
pub use units::UNIT_INVALID;

pub const ALL: &[&Rule] = &[
    &REGISTRY_INVALID,
    &FACT_MISMATCH,
    &TERM_DRIFT,
    &ID_MALFORMED,
    &ID_DUPLICATE,
    &REFERENCE_DANGLING,
    &REFERENCE_DEPRECATED,
    &FACT_UNREGISTERED,
    &DOC_MISSING,
    &DOC_UNREGISTERED,
    &DEPENDS_MISMATCH,
    &DEPENDS_RECIPROCAL,
    &STATUS_MISMATCH,
    &VERSION_MISMATCH,
    &AC_MISSING,
    &PLACEHOLDER,
    &CORE_DEFERRED,
    &MAP_STALE,
    &GOAL_TARGET,
    &MODE_MISMATCH,
    &OUTCOME_ORPHAN,
    &GOAL_ORPHAN,
    &FUNNEL_BLIND,
    &EVENT_DANGLING,
    &UNIT_INVALID,
    &REF_UNRESOLVED,
    &SCALE_MISMATCH,
    &BELONGS_TO,
    &SCHEMA_MISMATCH,
    &SECTION_MISSING,
    &STATUS_DRIFT,
    &EPIC_STALE,
    &EVIDENCE_MISSING,
    &FILE_UNREADABLE,
];

pub const SMALLEST_PROJECT: Example = &[
    (
        REGISTRY,
        "version: 2\n\
         systems: [{ id: SYS-tide, doc_status: detailed, version: 1 }]\n\
         entities: [{ id: ENT-crab, name: Crab, attributes: { health: 6 } }]\n\
         terms: [{ id: berth, canonical: Berth, forbidden_aliases: [slot] }]\n",
    ),
    (GAME_FILE, "## System Map [gen]\n\n| ID | Status |\n|---|---|\n| SYS-tide | detailed |\n"),
    (TIDE, "> Status: detailed · Version: 1\n\n## H. Criteria\n\n- AC-tide-1: the water rises.\n"),
];

/// The rules that compare the registry with itself or with the list of files, and read no document.
const REGISTRY_ONLY: &[&Rule] =
    &[&REGISTRY_INVALID, &DOC_MISSING, &DOC_UNREGISTERED, &UNIT_INVALID, &REF_UNRESOLVED];

pub fn run(workspace: &Workspace) -> Vec<Conflict> {
    let mut out = Conflicts::default();
    identifiers::in_registry(workspace, &mut out);
    references::in_registry(workspace, &mut out);
    completeness::roster(workspace, &mut out);
    headers::versions_in_registry(workspace, &mut out);
    flows::outcomes::check(workspace, &mut out);
    units::against_schemas(workspace, &mut out);
    maps::freshness(workspace, &mut out);

    let references = references::ReferenceIndex::new(workspace);
    let subjects = facts::Subjects::new(&workspace.registry);
    let glossary = terms::Glossary::new(&workspace.registry);
    let of_docs = workspace.docs.par_iter().map(|doc| {
        let mut out = Conflicts::default();
        if let Some((row, artifact)) = workspace.row_of(doc) {
            of_artifact(&DocumentedArtifact { workspace, row, artifact, doc }, &mut out);
        }
        if !doc.is_history {
            identifiers::in_document(doc, &mut out);
            references.check(doc, &mut out);
            facts::claims(workspace, &subjects, doc, &mut out);
            glossary.check(workspace, &doc.page, &mut out);
        }
        out.0
    });
    out.0.extend(without_echoes(of_docs.collect()));
    out.0
}

/// Rows that share a `source` each have a document for it, and what one finds there the next finds
/// again.
fn without_echoes(by_doc: Vec<Vec<Conflict>>) -> impl Iterator<Item = Conflict> {
    let mut first_finder = FxHashMap::default();
    let all = (0..).zip(by_doc).flat_map(|(doc, found)| std::iter::repeat(doc).zip(found));
    all.filter_map(move |(doc, conflict)| {
        let fault =
            (conflict.finding.rule.name, conflict.finding.at.clone(), conflict.remedy.advice());
        (*first_finder.entry(fault).or_insert(doc) == doc).then_some(conflict)
    })
}

fn of_artifact(it: &DocumentedArtifact, out: &mut Conflicts) {
    headers::status(it, out);
    headers::version(it, out);
    if it.row.deprecated {
        return;
    }
    completeness::of_detailed(it, out);
    dependencies::against_registry(it, out);
    match it.artifact.axis {
        Axis::System => {}
        Axis::Flow => {
            flows::mode(it, out);
            flows::funnel::check(it, out);
        }
        Axis::Content => {
            content_types::against_registry(it, out);
            schema::against_registry(it, out);
        }
    }
}

/// Says which rules had nothing to check, and which could not check everything.
pub fn note_skips(workspace: &Workspace, out: &mut Findings) {
    let unread = workspace.layout.pages().into_iter().find(|path| workspace.doc_at(path).is_none());
    let optional =
        [(FLOW.group, Axis::Flow, "flows"), (CONTENT.group, Axis::Content, "content types")];
    for &rule in ALL.iter().filter(|&&rule| rule != &FILE_UNREADABLE) {
        let unused = optional
            .iter()
            .find(|&&(group, axis, _)| rule.group == group && !workspace.registry.uses(axis));
        let needs_game = [&MAP_STALE, &OUTCOME_ORPHAN, &GOAL_ORPHAN].contains(&rule);
        if rule.group == STUDIO.group {
            out.not_applicable(rule, "it is for the layout of Claude Code Game Studios");
        } else if let Some((_, _, list)) = unused {
            out.not_applicable(rule, format!("the registry has no {list}"));
        } else if needs_game && workspace.layout.game.is_none() {
            out.not_assessed(rule, "the workspace has no GAME.md");
        } else if let Some(path) = unread.as_ref().filter(|_| !REGISTRY_ONLY.contains(&rule)) {
            out.not_assessed(rule, format!("{} could not be read", workspace.layout.within(path)));
        }
    }
}
