//! The labels of the compact report, and which findings count under each.

use canonry_model::Rule;

use crate::rules::*;
use canonry_game::unikit::axis::Axis;
use canonry_game::unikit::ids::IdKind;

pub struct Label {
    pub name: &'static str,
    /// The line that it is on.
    pub axis: Axis,
    pub rules: &'static [&'static Rule],
    /// Narrows it to findings about such ids.
    about: &'static [IdKind],
}

/// Has no rule: it says whether impact was worked out.
pub const CROSS_AXIS: &str = "cross-axis SYS→CT";

const fn label(
    axis: Axis,
    name: &'static str,
    rules: &'static [&'static Rule],
    about: &'static [IdKind],
) -> Label {
    Label { name, axis, rules, about }
}

#[rustfmt::skip]
pub static LABELS: &[Label] = {
    use Axis::{Content, Flow, System};
    &[
        label(System, "facts", &[&FACT_MISMATCH], &[]),
        label(System, "terms", &[&TERM_DRIFT], &[]),
        label(System, "IDs", &[&ID_MALFORMED, &REGISTRY_INVALID], &[]),
        label(System, "dup-IDs", &[&ID_DUPLICATE], &[]),
        label(System, "dangling", &[&REFERENCE_DANGLING, &REFERENCE_DEPRECATED], &[]),
        label(System, "unregistered-fact", &[&FACT_UNREGISTERED], &[]),
        label(System, "roster↔disk", &[&DOC_MISSING, &DOC_UNREGISTERED], &[]),
        label(System, "map-freshness", &[&MAP_STALE], &[]),
        label(System, "Depends-3way", &[&DEPENDS_MISMATCH, &DEPENDS_RECIPROCAL], &[]),
        label(System, "status", &[&STATUS_MISMATCH], &[]),
        label(System, "version", &[&VERSION_MISMATCH], &[]),
        label(System, "AC-presence", &[&AC_MISSING], &[]),
        label(System, "placeholder", &[&PLACEHOLDER], &[]),
        label(System, "core-floor", &[&CORE_DEFERRED], &[]),
        label(Flow, "GOAL-ids", &[&ID_MALFORMED, &ID_DUPLICATE], &[IdKind::Goal]),
        label(Flow, "dangling-GOAL", &[&GOAL_TARGET, &REFERENCE_DANGLING, &REFERENCE_DEPRECATED], &[IdKind::Goal]),
        label(Flow, "flow-status/version", &[&STATUS_MISMATCH, &VERSION_MISMATCH], &[IdKind::Flow]),
        label(Flow, "flow-Depends-3way", &[&DEPENDS_MISMATCH], &[IdKind::Flow]),
        label(Flow, "mode↔structure", &[&MODE_MISMATCH], &[]),
        label(Flow, "win/lose↔terminal-GOAL", &[&OUTCOME_ORPHAN, &GOAL_ORPHAN], &[]),
        label(Flow, "funnel-continuity", &[&FUNNEL_BLIND, &EVENT_DANGLING], &[]),
        label(Flow, "flow/funnel-freshness", &[&MAP_STALE], &[IdKind::Flow, IdKind::Event]),
        label(Content, "CT/CU-ids", &[&ID_MALFORMED, &ID_DUPLICATE], &[IdKind::ContentType, IdKind::Unit]),
        label(Content, "CU⊆CT", &[&UNIT_INVALID, &SCHEMA_MISMATCH], &[]),
        label(Content, "ref<>-resolve", &[&REF_UNRESOLVED], &[]),
        label(Content, "scale↔structure", &[&SCALE_MISMATCH], &[]),
        label(Content, "belongs_to-3way", &[&BELONGS_TO], &[]),
        label(Content, "content-status/version", &[&STATUS_MISMATCH, &VERSION_MISMATCH], &[IdKind::ContentType]),
        label(Content, "content-map-freshness", &[&MAP_STALE], &[IdKind::ContentType]),
        label(Content, "RES/TRACK/KNOB", &[&FACT_UNREGISTERED, &REFERENCE_DEPRECATED], &[IdKind::Resource, IdKind::Track, IdKind::Knob]),
        label(Content, CROSS_AXIS, &[], &[]),
    ]
};

#[rustfmt::skip]
pub static STUDIO_LABELS: &[Label] = &[
    label(Axis::System, "registries", &[&REGISTRY_INVALID], &[]),
    label(Axis::System, "facts", &[&FACT_MISMATCH], &[]),
    label(Axis::System, "requirements", &[&REFERENCE_DANGLING], &[]),
    label(Axis::System, "files", &[&DOC_MISSING], &[]),
    label(Axis::System, "sections", &[&SECTION_MISSING, &AC_MISSING, &PLACEHOLDER], &[]),
    label(Axis::System, "status", &[&STATUS_MISMATCH], &[]),
    label(Axis::System, "index-freshness", &[&STATUS_DRIFT], &[]),
    label(Axis::System, "epic-freshness", &[&EPIC_STALE], &[]),
    label(Axis::System, "evidence", &[&EVIDENCE_MISSING], &[]),
];

pub fn label_in_studio(rule: &Rule) -> &'static str {
    let label = STUDIO_LABELS.iter().find(|label| label.rules.contains(&rule));
    label.map_or(rule.name, |label| label.name)
}

/// The narrowest label, on a line that is shown, for a finding about an id of kind `about`.
pub fn label_of(
    rule: &Rule,
    about: Option<IdKind>,
    is_shown: impl Fn(Axis) -> bool,
) -> &'static str {
    let labels = || LABELS.iter().filter(|label| label.rules.contains(&rule));
    let narrow = labels().find(|label| {
        is_shown(label.axis) && about.is_some_and(|kind| label.about.contains(&kind))
    });
    narrow.or(labels().next()).map_or(rule.name, |label| label.name)
}
