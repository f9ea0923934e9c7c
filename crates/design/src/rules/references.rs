//! Every id that live text or a live row points at is there, and is not deprecated.

use canonry_model::{Location, Rule, Severity};
use canonry_syntax::text::RelPath;
use regex::regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::base::{CONTENT, FLOW, GENERAL, REGISTRY, TIDE};
use super::{BELONGS_TO, EVENT_DANGLING, identifiers};
use crate::conflict::{Conflict, Conflicts};
use canonry_game::SectionRole;
use canonry_game::unikit::ids::IdKind;
use canonry_game::unikit::mentions::Mention;
use canonry_game::unikit::registry::{Link, Row, Via};
use canonry_game::unikit::workspace::{Doc, IdStatus, Workspace};

pub static REFERENCE_DANGLING: Rule = Rule {
    name: "gd-reference-dangling",
    severity: Severity::Error,
    summary: "A pillar, system, flow, content type, criterion or goal that does not exist",
    why: "The design leans on something that nobody has declared.",
    fix: Some("Review: where one slip of the hand parts it from one live id, writes that id."),
    bad: &[(TIDE, "The level follows SYS-moon.\n")],
    good: &[(TIDE, "The level follows the clock.\n\n## Changelog\n\nSYS-moon was cut.\n")],
    ..GENERAL
};

const WITH_DEPRECATED_MOON: (&str, &str) =
    (REGISTRY, "version: 2\nsystems: [{ id: SYS-tide }, { id: SYS-moon, status: deprecated }]\n");

pub static REFERENCE_DEPRECATED: Rule = Rule {
    name: "gd-reference-deprecated",
    summary: "Live design that relies on something deprecated",
    why: "What is deprecated will not be built or kept up. A note that says so is not reliance.",
    bad: &[WITH_DEPRECATED_MOON, (TIDE, "The level follows SYS-moon.\n")],
    good: &[WITH_DEPRECATED_MOON, (TIDE, "A plain clock supersedes SYS-moon.\n")],
    ..GENERAL
};

pub static FACT_UNREGISTERED: Rule = Rule {
    name: "gd-fact-unregistered",
    summary: "A fact that is cited and has no row in the registry",
    why: "Without a row nothing keeps its uses in step. An entity or formula that one document \
          both defines and uses needs none.",
    bad: &[(TIDE, "The level is FORM-swell.\n")],
    good: &[(TIDE, "The level is FORM-swell.\n\n### FORM-swell\n")],
    ..GENERAL
};

pub static GOAL_TARGET: Rule = Rule {
    name: "gd-goal-target",
    severity: Severity::Error,
    summary: "A goal aimed at something unknown or deprecated",
    why: "The flow asks the player for something that no system provides.",
    bad: &[(
        REGISTRY,
        "version: 2\nflows:\n- id: FLOW-dock\n  goals: [{ id: GOAL-dock-1, targets: [PIL-1] }]\n",
    )],
    good: &[(
        REGISTRY,
        "version: 2\npillars: [{ id: PIL-1 }]\n\
         flows:\n- id: FLOW-dock\n  goals: [{ id: GOAL-dock-1, targets: [PIL-1] }]\n",
    )],
    ..FLOW
};

pub static REF_UNRESOLVED: Rule = Rule {
    name: "gd-ref-unresolved",
    severity: Severity::Error,
    summary: "A `ref<>` field whose value is unknown or deprecated",
    why: "The game would load content that points at nothing.",
    bad: &[(
        REGISTRY,
        "version: 2\ncontent_types:\n- id: CT-buoy\n  fields: [{ name: marks, type: ref<CT>, default: CT-reef }]\n",
    )],
    good: &[(
        REGISTRY,
        "version: 2\ncontent_types:\n- id: CT-buoy\n  fields: [{ name: marks, type: ref<CT>, default: CT-buoy }]\n",
    )],
    ..CONTENT
};

/// The rule that a reference to `id` breaks, if any. `via` is `None` in text.
fn broken_rule(workspace: &Workspace, id: &str, via: Option<Via>) -> Option<&'static Rule> {
    let is_fact = IdKind::of(id).is_some_and(IdKind::is_fact);
    let is_term = || workspace.registry.get(id).is_some_and(|row| row.kind == IdKind::Term);
    Some(match (workspace.id_status(id), via) {
        (IdStatus::Live | IdStatus::Unjudged, _) => return None,
        (IdStatus::Unknown, _) if is_fact => &FACT_UNREGISTERED,
        (IdStatus::Deprecated, _) if is_fact => &REFERENCE_DEPRECATED,
        (_, Some(Via::Targets)) if is_term() => return None,
        (_, Some(Via::Targets)) => &GOAL_TARGET,
        (_, Some(Via::Flow)) => &EVENT_DANGLING,
        (_, Some(Via::BelongsTo)) => &BELONGS_TO,
        (_, Some(Via::Ref)) => &REF_UNRESOLVED,
        (IdStatus::Unknown, _) => &REFERENCE_DANGLING,
        (IdStatus::Deprecated, _) => &REFERENCE_DEPRECATED,
    })
}

pub(super) fn in_registry(workspace: &Workspace, out: &mut Conflicts) {
    for row in workspace.registry.live_rows() {
        for link in &row.links {
            check_link(workspace, row, link, out);
        }
    }
}

fn check_link(workspace: &Workspace, row: &Row, link: &Link, out: &mut Conflicts) {
    let at = || workspace.in_registry(link.written.span);
    // The id of a term or an event is not folded, and may look like one that is.
    if link.id != link.written.value && workspace.registry.get(&link.written.value).is_some() {
        return;
    }
    if let Some(kind) = IdKind::of(&link.id).filter(|_| link.id != link.written.value)
        && workspace.id_status(&link.id) != IdStatus::Unknown
    {
        identifiers::malformed(at(), &link.written.value, kind, out);
    }
    if let Some(rule) = broken_rule(workspace, &link.id, Some(link.via)) {
        let lead = format!("{} {}", row.id, link.via.verb());
        report(workspace, rule, at(), &lead, &link.id, out);
    }
}

/// Also returns the id that was meant, where that is plain.
fn report<'w, 'o>(
    workspace: &'w Workspace,
    rule: &'static Rule,
    at: Location,
    lead: &str,
    id: &str,
    out: &'o mut Conflicts,
) -> (&'o mut Conflict, Option<&'w str>) {
    let repoint = format!("remove {id} or put a live id in its place");

    let row = workspace.registry.get(id).or_else(|| workspace.system_of(id));
    let row_at = row.map(|row| workspace.in_registry(row.span_of("status")));

    if let (IdStatus::Deprecated, Some(row_at)) = (workspace.id_status(id), row_at) {
        let conflict = out.report(rule, at, id, format!("{lead} {id}, which is deprecated"));
        let edits = [repoint, format!("make {id} active again")];
        return (conflict.against(row_at, "deprecated here", edits), None);
    }
    if let Some(system) = row.and_then(|system| workspace.doc_of(&system.id)) {
        let message = format!("{lead} {id}, which {} does not declare", system.name());
        let criteria = system.page.at(system
            .page
            .section(SectionRole::Criteria)
            .map_or_else(Default::default, |h| h.heading));
        let conflict = out.report(rule, at, id, message);
        return (
            conflict.against(criteria, "its criteria", [repoint, format!("declare {id}")]),
            None,
        );
    }
    let conflict = out.report(rule, at, id, format!("{lead} {id}, which is not in the registry"));
    let meant = workspace.near_miss(id);
    match meant {
        Some(meant) => conflict.apply(format!("write {id} as {meant}")),
        None => conflict.either(repoint, workspace.registry_file(), format!("register {id}")),
    };
    (conflict, meant)
}

/// What must be known of all documents before the references of one can be judged.
pub(super) struct ReferenceIndex<'w> {
    workspace: &'w Workspace,
    /// For each entity and formula, the files that mention it.
    spread: FxHashMap<&'w str, FxHashSet<&'w RelPath>>,
}

impl<'w> ReferenceIndex<'w> {
    pub(super) fn new(workspace: &'w Workspace) -> Self {
        let mut spread: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
        for doc in workspace.docs.iter().filter(|doc| !doc.is_history) {
            for mention in
                doc.mentions.iter().filter(|m| matches!(m.kind, IdKind::Entity | IdKind::Formula))
            {
                spread.entry(mention.id.as_str()).or_default().insert(&doc.page.path);
            }
        }
        Self { workspace, spread }
    }

    pub(super) fn check(&self, doc: &Doc, out: &mut Conflicts) {
        let retirement = regex!("(?i-u)deprecat|replac|supersed|former|retired|legacy");
        let workspace = self.workspace;
        // A type's consumer is judged once, in the registry.
        let consumer = workspace.row_of(doc).and_then(|(row, _)| row.link(Via::BelongsTo));
        let mut suspects: Vec<&Mention> = (doc.mentions.iter())
            .filter(|m| m.kind.admits(&m.id) && consumer.is_none_or(|link| link.id != m.id))
            .filter(|m| workspace.id_status(&m.id) != IdStatus::Live)
            .collect();
        suspects.sort_by_key(|mention| &mention.id);

        let mut notes = FxHashMap::default();
        let mut is_retirement_note = |mention: &Mention| {
            let own = &doc.page.passages[mention.passage];
            let around = if own.is_cell() || own.depth > 0 { own.whole } else { own.span };
            *notes.entry(around).or_insert_with(|| retirement.is_match(&doc.page.text_in(around)))
        };
        for same in suspects.chunk_by(|a, b| a.id == b.id) {
            let Some(rule) = broken_rule(workspace, &same[0].id, None) else { continue };
            let first = match rule {
                _ if rule == &REFERENCE_DEPRECATED => same.iter().find(|m| !is_retirement_note(m)),
                _ if rule == &FACT_UNREGISTERED && self.needs_no_row(same) => None,
                _ => same.first(),
            };
            let Some(first) = first else { continue };
            let lead = format!("{} cites", doc.name());
            let at = doc.page.at(first.span);
            if let (conflict, Some(meant)) = report(workspace, rule, at, &lead, &first.id, out) {
                let editable = same.iter().filter(|mention| mention.is_editable);
                conflict.rewrite(editable.map(|mention| doc.page.at(mention.span)), meant);
            }
        }
    }

    /// `mentions` are all that one document has of one unknown fact.
    fn needs_no_row(&self, mentions: &[&Mention]) -> bool {
        let Mention { id, kind, .. } = mentions[0];
        let is_local = self.spread.get(id.as_str()).is_some_and(|files| files.len() == 1);
        is_local && mentions.iter().any(|mention| mention.opens.is_some())
            || kind.is_optional_fact() && !self.workspace.registry.has_any(*kind)
    }
}
