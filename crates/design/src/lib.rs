//! The design audit: a game design against its registry of facts, and what an edit affects.
//!
//! Each layout has rules of its own, which find conflicts: [`rules`] for unikit-ai and [`studio`]
//! for Claude Code Game Studios. Impact compares the design with an earlier commit's, and the
//! report puts each conflict on a track.

mod audit;
mod conflict;
mod impact;
mod names;
mod report;
mod rules;
mod scope;
mod settings;
mod studio;
mod triage;
mod unikit;

use std::sync::Arc;

use anyhow::Result;
use canonry_game::studio::{GDD_FOLDER, INDEX};
use canonry_game::unikit::axis::{Axis, REGISTRY_FILE, USUAL_ROOT};
use canonry_game::unikit::find_registry;
use canonry_game::unikit::page::Page;
use canonry_model::{Audit, AuditKind, Finding, Findings, Invocation, Plan, Settled, Summary};
use canonry_project::{ParsedFile, Project};
use canonry_syntax::text::RelPath;

use audit::Layout;
pub use audit::{Design, Facts, Outcome};
use conflict::Conflict;
use scope::Scope;
pub use settings::{Options, Settings};
use studio::{Document, Studio};

pub static KIND: AuditKind = AuditKind {
    name: "design",
    summary: "A game design against its facts registry, and what a change affects",
    rules: rules::ALL,
    smallest_project: rules::SMALLEST_PROJECT,
};

pub fn plan(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> Result<Plan<Design>> {
    // A design that is there and goes unread fails `check` too, unless the `PATH`s lead elsewhere.
    let refused = |reason: String, root: &RelPath| {
        let paths = &invocation.paths;
        let is_asked_for = root.is_in_scope(paths) || paths.iter().any(|path| path.is_within(root));
        let unmet = if is_asked_for { Some(reason.clone()) } else { None };
        let summary = Summary { not_assessed: Some(reason), unmet, ..Summary::default() };
        Ok(Plan::NotAssessed(Box::new(summary)))
    };
    let root = settings.root.as_deref();
    let may_be_studio = root.is_none_or(|root| {
        RelPath::root().resolve(root).is_some_and(|root| root.as_str() == GDD_FOLDER)
    });
    let registry = find_registry(project, root)?;
    let index = if may_be_studio { project.tree.file(INDEX) } else { None };
    let governing = match (root, &registry, &index) {
        (Some(_), _, Some(path)) | (_, Some(path), _) | (_, _, Some(path)) => path,
        (Some(root), None, None) => {
            let reason = format!("`[design] root` is {root}, which has no {REGISTRY_FILE}");
            return refused(reason, &RelPath::new(root));
        }
        (None, None, None) => {
            let reason = format!("there is no {USUAL_ROOT}/{REGISTRY_FILE} or {INDEX}");
            return Ok(Plan::NoInput(reason));
        }
    };
    if project.is_excluded(governing) {
        return Ok(Plan::NoInput(format!("the config excludes {}", project.display(governing))));
    }
    let read = match index.as_ref() == Some(governing) {
        true => Studio::read(project).map(|studio| Layout::Studio(Box::new(studio))),
        false => unikit::read(project, governing),
    };
    let layout = match read {
        Ok(layout) => layout,
        Err(reason) => return refused(reason, &governing.parent()),
    };

    let has_scope = invocation.alone || options.since.is_some();
    let scope = if has_scope { Scope::of(options, project, &layout)? } else { Scope::All };
    if let Scope::WithoutHistory(reason) = scope {
        let summary = Summary { not_assessed: Some(reason), ..Summary::default() };
        return Ok(Plan::NotAssessed(Box::new(summary)));
    }
    let files = match &layout {
        Layout::Unikit { files, .. } => files.pages(),
        Layout::Studio(studio) => studio.files.clone(),
    };
    let (options, invocation) = (options.clone(), invocation.clone());
    Ok(Plan::Run(vec![Design { layout, files, scope, options, invocation }]))
}

impl Audit for Design {
    type Facts = Facts;
    type Outcome = Outcome;

    fn files(&self) -> &[RelPath] {
        &self.files
    }

    fn scan(&self, file: &ParsedFile, _out: &mut Findings) -> Facts {
        let doc = file.doc;
        match &self.layout {
            Layout::Unikit { files, .. } => {
                Facts::Unikit(Arc::new(Page::read(doc, Axis::of_file(&files.root, doc.path))))
            }
            Layout::Studio(_) => Facts::Studio(Document::read(doc)),
        }
    }

    fn judge(&self, project: &Project, facts: &[(RelPath, Facts)], out: &mut Findings) -> Outcome {
        let outcome = match &self.layout {
            Layout::Unikit { registry: Ok(registry), files } => {
                unikit::verify(project, registry, files, facts, &self.scope, out)
            }
            Layout::Unikit { registry: Err(error), files } => unikit::give_up(files, error, out),
            Layout::Studio(studio) => studio.verify(project, facts, &self.scope, out),
        };
        for (index, conflict) in outcome.conflicts.iter().enumerate() {
            out.found.push_mut(conflict.finding.clone()).help(conflict.remedy.advice()).tag(index);
        }
        outcome
    }

    fn keeps(&self, _: &Project, outcome: &Outcome, finding: &Finding) -> bool {
        let Scope::Artifact { id, document } = &self.scope else { return true };
        let is_owned = |at| {
            let owner = outcome.workspace.as_ref().and_then(|workspace| workspace.owner_at(at));
            owner.is_some_and(|owner| owner.id == *id)
        };
        // A row of the index is no document, so the conflict says whose it is.
        let is_subject = matches!(self.layout, Layout::Studio(_))
            && outcome.conflict(finding).is_some_and(|it| it.subject.as_ref() == Some(id));
        let mut places =
            std::iter::once(&finding.at).chain(finding.related.iter().map(|(at, _)| at));
        // A document that two rows share has only the first for its owner.
        is_subject || places.any(|at| document.as_ref() == Some(&at.path) || is_owned(at))
    }

    fn summarize(&self, project: &Project, outcome: Outcome, settled: &Settled) -> Summary {
        report::summarize(self, project, &outcome, settled)
    }
}

impl Outcome {
    fn new(conflicts: Vec<Conflict>, impact: Result<Option<impact::Impact>>) -> Self {
        match impact {
            Ok(impact) => Self { conflicts, impact, ..Self::default() },
            Err(error) => {
                let not_assessed = Some(format!("the impact could not be worked out: {error}"));
                Self { conflicts, not_assessed, ..Self::default() }
            }
        }
    }
    fn conflict(&self, finding: &Finding) -> Option<&Conflict> {
        self.conflicts.get(finding.tag? as usize)
    }
}
