//! A document's header repeats the registry rightly.

use canonry_model::Rule;
use canonry_syntax::text::Span;

use super::base::{GENERAL, TIDE};
use crate::conflict::Conflicts;
use canonry_game::unikit::page::HeaderField;
use canonry_game::unikit::registry::Stage;
use canonry_game::unikit::workspace::{DocumentedArtifact, Workspace};

pub(super) const HEADER_FIX: Option<&str> =
    Some("Review: writes the registry's value in the header.");

pub static STATUS_MISMATCH: Rule = Rule {
    name: "gd-status-mismatch",
    summary: "A header whose status is not the registry's",
    why: "A reader of the document and a reader of the map would disagree on whether it is ready.",
    fix: HEADER_FIX,
    bad: &[(TIDE, "> Status: skeleton\n")],
    good: &[(TIDE, "> **Status:** Detailed (since May)\n")],
    ..GENERAL
};

pub static VERSION_MISMATCH: Rule = Rule {
    name: "gd-version-mismatch",
    summary: "A version that differs from the registry's, or does not suit the status",
    why: "Plans cite a document by its version, which starts with the skeleton.",
    fix: HEADER_FIX,
    bad: &[(TIDE, "> Version: 2\n")],
    good: &[(TIDE, "> Version: v1\n")],
    ..GENERAL
};

/// A field of the header, and the key of the registry that it repeats.
pub(super) struct MirroredField {
    pub rule: &'static Rule,
    pub label: &'static str,
    pub key: &'static str,
}

static STATUS: MirroredField =
    MirroredField { rule: &STATUS_MISMATCH, label: "Status", key: "doc_status" };
static VERSION: MirroredField =
    MirroredField { rule: &VERSION_MISMATCH, label: "Version", key: "version" };

impl MirroredField {
    /// Reports a field that has one of `choices`, and not the registry's.
    pub fn check_choice(
        &self,
        it: &DocumentedArtifact,
        field: Option<&HeaderField>,
        wanted: &str,
        choices: &[&str],
        out: &mut Conflicts,
    ) {
        if field.is_some_and(|field| field.value != wanted && choices.contains(&&*field.value)) {
            self.report(it, field, wanted, out);
        }
    }

    /// Reports that the header does not have the registry's value, which wins.
    pub fn report(
        &self,
        it: &DocumentedArtifact,
        field: Option<&HeaderField>,
        wanted: &str,
        out: &mut Conflicts,
    ) {
        let (Self { rule, label, key }, id) = (self, it.row.id.as_str());
        let given = field.filter(|field| !field.value.is_empty());
        let has = given.map_or(format!("no {label}"), |field| format!("{label} `{}`", field.value));
        let message = format!("the header of {id} has {has}, but the registry has `{wanted}`");
        let there = it.workspace.in_registry(it.row.span_of(key));
        let at = it.doc.page.at(field.map_or(Span::at(0), |field| field.span));
        let conflict =
            out.report(rule, at, id, message).related(there.clone(), format!("its `{key}`"));
        let edit = format!("set the header's {label} to `{wanted}`");
        // A document that is there has been started, so here the registry may be the one behind.
        if wanted == Stage::NotStarted.name() {
            conflict.either(
                edit,
                there,
                format!("set `{key}` of {id} to what its document has reached"),
            );
        } else {
            conflict.apply(edit).rewrite_if(field.is_some_and(|field| field.is_editable), wanted);
        }
    }
}

pub(super) fn status(it: &DocumentedArtifact, out: &mut Conflicts) {
    let Some(stage) = it.artifact.stage else { return };
    let field = it.doc.page.header.status.as_ref();
    let agrees =
        field.is_some_and(|field| match (field.value.as_str(), Stage::named(&field.value)) {
            ("deprecated", _) => it.row.deprecated || it.row.is_invalid("status"),
            ("implemented", _) => it.artifact.is_implemented,
            (_, Some(shown)) => shown.agrees_with(stage),
            (_, None) => false,
        });
    if !agrees {
        STATUS.report(it, field, stage.name(), out);
    }
}

pub(super) fn version(it: &DocumentedArtifact, out: &mut Conflicts) {
    let Some(version) = it.artifact.version else { return };
    let field = it.doc.page.header.version.as_ref();
    let agrees = field.is_some_and(|field| field.value.parse() == Ok(version as f64));
    if it.artifact.has_reached(Stage::Skeleton) && !agrees {
        VERSION.report(it, field, &version.to_string(), out);
    }
}

pub(super) fn versions_in_registry(workspace: &Workspace, out: &mut Conflicts) {
    for (row, artifact) in
        workspace.registry.artifacts().filter(|(row, _)| !row.is_invalid("version"))
    {
        let id = row.id.as_str();
        let (message, edit, status) = match (artifact.stage, artifact.version) {
            (Some(Stage::NotStarted), Some(version)) => (
                format!("{id} is `not-started`, but has version {version}"),
                format!("remove the version of {id}"),
                "`skeleton` or later",
            ),
            (Some(stage), None) if stage > Stage::NotStarted => (
                format!("{id} is `{}`, but has no version", stage.name()),
                format!("give {id} a version"),
                "`not-started`",
            ),
            _ => continue,
        };
        let at = workspace.in_registry(row.written.span);
        let other = format!("set `doc_status` of {id} to {status}");
        out.report(&VERSION_MISMATCH, at.clone(), id, message).either(edit, at, other);
    }
}
