//! The roster and the folders list the same documents, and a detailed document is finished.

use canonry_model::{Location, Rule, Severity};
use canonry_syntax::text::Span;

use super::base::{GENERAL, REGISTRY, TIDE};
use crate::conflict::{Conflicts, Delta, Remedy};
use canonry_game::SectionRole;
use canonry_game::unikit::axis::Axis;
use canonry_game::unikit::registry::Stage;
use canonry_game::unikit::workspace::{DocumentedArtifact, Workspace};

pub static DOC_MISSING: Rule = Rule {
    name: "gd-doc-missing",
    severity: Severity::Error,
    summary: "An artifact that is past `not-started` and has no document",
    why: "The registry promises a document, and whoever plans from it will find none.",
    bad: &[(REGISTRY, "version: 2\nsystems: [{ id: SYS-fog, doc_status: skeleton }]\n")],
    good: &[(REGISTRY, "version: 2\nsystems: [{ id: SYS-fog, doc_status: not-started }]\n")],
    ..GENERAL
};

pub static DOC_UNREGISTERED: Rule = Rule {
    name: "gd-doc-unregistered",
    summary: "A design document that belongs to no row of the registry",
    why: "No map lists it and no check reads it.",
    bad: &[("systems/SYS-fog.md", "# Fog\n")],
    good: &[("systems/README.md", "# Our systems\n")],
    ..GENERAL
};

pub static AC_MISSING: Rule = Rule {
    name: "gd-ac-missing",
    summary: "A detailed system with no acceptance criterion",
    why: "Without criteria nobody can say when the system has been built.",
    bad: &[(TIDE, "## H. Criteria\n\nIt should feel right.\n")],
    good: &[(TIDE, "## H. Criteria\n\n**AC-tide-1**: the water peaks at noon.\n")],
    ..GENERAL
};

pub static PLACEHOLDER: Rule = Rule {
    name: "gd-placeholder",
    summary: "`[To be designed]` in a detailed document",
    why: "The registry calls the document finished. What is left out on purpose is deferred instead.",
    bad: &[(TIDE, "## I. Telemetry\n\n[To be designed]\n")],
    good: &[(TIDE, "## I. Telemetry\n\n<!-- deferred -->\n")],
    ..GENERAL
};

pub static CORE_DEFERRED: Rule = Rule {
    name: "gd-core-deferred",
    summary: "A detailed document that defers a core section",
    why: "The core sections are the least that `detailed` stands for.",
    bad: &[(TIDE, "## D. Formulas\n\n<!-- deferred -->\n")],
    good: &[(TIDE, "## G. Tuning Knobs\n\n<!-- deferred -->\n")],
    ..GENERAL
};

pub(super) fn roster(workspace: &Workspace, out: &mut Conflicts) {
    let layout = &workspace.layout;
    for (row, artifact) in workspace.registry.artifacts() {
        let Some(stage) = artifact.stage.filter(|&stage| stage >= Stage::Skeleton) else {
            continue;
        };
        if !layout.documents.contains_key(&row.id) {
            let (id, home) = (row.id.as_str(), layout.home(row, artifact.axis));
            let message =
                format!("{id} is `{}`, but there is no {}", stage.name(), layout.within(&home));
            let at = workspace.in_registry(row.written.span);
            let conflict = out.report(&DOC_MISSING, at.clone(), id, message);
            conflict.remedy = Remedy::Direction([
                Delta::new(Location::file(&home), format!("write the document of {id}")),
                Delta::new(at, format!("set {id} back to `not-started`")),
            ]);
        }
    }
    for stray in &layout.strays {
        let name = layout.within(stray);
        let message = format!("no row of the registry owns {name}");
        let conflict = out.report(&DOC_UNREGISTERED, Location::file(stray), None, message);
        conflict.either("remove the file", workspace.registry_file(), format!("register {name}"));
    }
}

pub(super) fn of_detailed(it: &DocumentedArtifact, out: &mut Conflicts) {
    let Some(stage) = it.artifact.stage.filter(|&stage| stage >= Stage::Detailed) else { return };
    let (id, page) = (it.row.id.as_str(), &it.doc.page);
    let mut report = |rule, span, lack: &str, task: &str| {
        out.report(rule, page.at(span), id, format!("{id} is `{}`, but {lack}", stage.name()))
            .related(it.workspace.in_registry(it.row.span_of("doc_status")), "its status")
            .author(task);
    };
    for &span in &page.placeholders {
        let task = "write what the placeholder stands for";
        report(&PLACEHOLDER, span, "still has a placeholder", task);
    }
    let core = it.artifact.axis.template().core;
    for section in
        page.sections.iter().filter(|section| section.role.is_some_and(|role| core.contains(&role)))
    {
        if let Some(marker) = section.deferred {
            let lack = format!("defers its core section {}", section.letter);
            report(&CORE_DEFERRED, marker, &lack, "write the section");
        }
    }
    if it.artifact.axis == Axis::System {
        let task = "write its acceptance criteria";
        match page.section(SectionRole::Criteria) {
            None => report(&AC_MISSING, Span::at(0), "has no section H", task),
            Some(h) if h.is_written && !it.doc.mentions_in(h.span).iter().any(|m| m.declares) => {
                report(&AC_MISSING, h.heading, "section H declares no criterion", task);
            }
            Some(_) => {}
        }
    }
}
