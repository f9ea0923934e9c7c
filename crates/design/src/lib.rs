//! The design audit: a game design against its registry of facts, and what an edit affects.
//!
//! The registry and the pages make one [`Workspace`]. The rules find conflicts in it, impact
//! compares it with an earlier commit's, and the report puts each conflict on a track.

mod audit;
mod axis;
mod conflict;
mod ids;
mod impact;
mod layout;
mod mentions;
mod names;
mod page;
mod registry;
mod report;
mod rules;
mod scope;
mod settings;
mod triage;
mod workspace;

use std::sync::Arc;

use anyhow::{Context, Result};
use canonry_model::{
    Audit, AuditKind, FILE_UNREADABLE, Finding, Findings, Invocation, Location, Plan, Settled,
    Summary,
};
use canonry_project::ParsedFile;
use canonry_project::Project;
use canonry_syntax::DataError;
use canonry_syntax::text::RelPath;

pub use audit::{Design, Outcome};
use axis::{Axis, GAME_FILE, REGISTRY_FILE, USUAL_ROOT};
use conflict::{Conflict, Conflicts};
use impact::Impact;
use layout::WorkspaceFiles;
use page::Page;
use registry::{Registry, Unusable};
use scope::Scope;
pub use settings::{Options, Settings};
use workspace::Workspace;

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
    let Some(registry_path) = find_registry(project, settings)? else {
        return match &settings.root {
            Some(root) => {
                let reason = format!("`[design] root` is {root}, which has no {REGISTRY_FILE}");
                refused(reason, &RelPath::new(root))
            }
            None => Ok(Plan::NoInput(format!("there is no {USUAL_ROOT}/{REGISTRY_FILE}"))),
        };
    };
    let shown = project.display(&registry_path);
    if project.is_excluded(&registry_path) {
        return Ok(Plan::NoInput(format!("the config excludes {shown}")));
    }
    let registry = match project.tree.read(&registry_path).map(|text| Registry::parse(&text)) {
        Ok(Ok(registry)) => Ok(Arc::new(registry)),
        Ok(Err(Unusable::Broken(error))) => Err(error),
        Ok(Err(Unusable::Version(version))) => {
            return refused(wrong_version(&shown, version.as_deref()), &registry_path.parent());
        }
        Err(error) => Err(DataError {
            message: error.to_string(),
            span: Default::default(),
            past_limit: true,
        }),
    };

    let root = registry_path.parent();
    let layout = match &registry {
        Ok(registry) => WorkspaceFiles::new(&root, registry, &files_on_disk(project, &root)),
        Err(_) => WorkspaceFiles { root, ..WorkspaceFiles::default() },
    };
    let design = registry.as_deref().ok().map(|registry| (registry, &layout));
    let has_scope = invocation.alone || options.since.is_some();
    let scope = if has_scope { Scope::of(options, project, design)? } else { Scope::All };
    if let Scope::WithoutHistory(reason) = scope {
        let summary = Summary { not_assessed: Some(reason), ..Summary::default() };
        return Ok(Plan::NotAssessed(Box::new(summary)));
    }
    let (files, options, invocation) = (layout.pages(), options.clone(), invocation.clone());
    Ok(Plan::Run(vec![Design { registry, layout, files, scope, options, invocation }]))
}

fn find_registry(project: &Project, settings: &Settings) -> Result<Option<RelPath>> {
    let in_folder = |folder: &RelPath| project.tree.file(&folder.join(REGISTRY_FILE));
    let here = &project.workdir.folder;
    if let Some(root) = &settings.root {
        let root =
            RelPath::root().resolve(root).context("`[design] root` lies outside the project")?;
        return Ok(in_folder(here).or_else(|| in_folder(&root)));
    }
    let mut above = here.ancestors().map(RelPath::new);
    Ok(above.find_map(|folder| in_folder(&folder).or_else(|| in_folder(&folder.join(USUAL_ROOT)))))
}

fn wrong_version(registry: &str, version: Option<&str>) -> String {
    match version {
        Some("1" | "1.0") => format!(
            "{registry} has the pre-v2 layout (`version: 1`), for which there is no automatic \
             migration; upgrade it with /unikit-gd-spec"
        ),
        Some(other) => format!("{registry} has `version: {other}`, and only version 2 is read"),
        None => format!("{registry} does not say `version: 2`, and only that version is read"),
    }
}

/// The workspace is read even where git ignores it, so this asks the disk and not the walk.
fn files_on_disk(project: &Project, root: &RelPath) -> Vec<RelPath> {
    let folders = Axis::ALL.iter().map(|axis| root.join(axis.template().folder));
    let documents = folders.flat_map(|folder| project.tree.all_files_under(&folder));
    documents.chain(project.tree.file(&root.join(GAME_FILE))).collect()
}

impl Audit for Design {
    type Facts = Arc<Page>;
    type Outcome = Outcome;

    fn files(&self) -> &[RelPath] {
        &self.files
    }

    fn scan(&self, file: &ParsedFile, _out: &mut Findings) -> Arc<Page> {
        let doc = file.doc;
        Arc::new(Page::read(doc, Axis::of_file(&self.layout.root, doc.path)))
    }

    fn judge(
        &self,
        project: &Project,
        pages: &[(RelPath, Arc<Page>)],
        out: &mut Findings,
    ) -> Outcome {
        let outcome = match &self.registry {
            Ok(registry) => self.verify(project, registry, pages, out),
            Err(error) => self.give_up(error, out),
        };

        for (index, conflict) in outcome.conflicts.iter().enumerate() {
            out.found.push_mut(conflict.finding.clone()).help(conflict.remedy.advice()).tag(index);
        }
        outcome
    }

    fn keeps(&self, _: &Project, outcome: &Outcome, finding: &Finding) -> bool {
        let (Scope::Artifact(id), Some(workspace)) = (&self.scope, &outcome.workspace) else {
            return true;
        };
        let mut places =
            std::iter::once(&finding.at).chain(finding.related.iter().map(|(at, _)| at));
        // A document that two rows share has only the first for its owner.
        let document = self.layout.documents.get(id);
        places.any(|at| {
            document == Some(&at.path) || workspace.owner_at(at).is_some_and(|it| it.id == *id)
        })
    }

    fn summarize(&self, project: &Project, outcome: Outcome, settled: &Settled) -> Summary {
        report::summarize(self, project, &outcome, settled)
    }
}

impl Design {
    fn verify(
        &self,
        project: &Project,
        registry: &Arc<Registry>,
        pages: &[(RelPath, Arc<Page>)],
        out: &mut Findings,
    ) -> Outcome {
        let page_at = |path: &RelPath| {
            let index = pages.binary_search_by(|(other, _)| other.cmp(path)).ok()?;
            Some(Arc::clone(&pages[index].1))
        };
        let workspace = Workspace::new(Arc::clone(registry), self.layout.clone(), page_at);
        rules::note_skips(&workspace, out);
        let (conflicts, impact) =
            rayon::join(|| rules::run(&workspace), || self.impact(project, &workspace));
        let not_assessed = impact
            .as_ref()
            .err()
            .map(|error| format!("the impact could not be worked out: {error}"));
        Outcome {
            workspace: Some(workspace),
            conflicts,
            impact: impact.unwrap_or_default(),
            not_assessed,
        }
    }

    fn impact(&self, project: &Project, workspace: &Workspace) -> Result<Option<Impact>> {
        let (Scope::Changed(base) | Scope::AsEdited(base)) = &self.scope else { return Ok(None) };
        let git = project.git().map_err(|reason| anyhow::anyhow!("{reason}"))?;
        let edited = impact::edited_files(git, base, workspace)?;
        let is_wanted = !edited.is_empty() || matches!(self.scope, Scope::Changed(_));
        is_wanted.then(|| Impact::since(git, base, &edited, workspace)).transpose()
    }

    /// With no registry to compare with, that is the only finding.
    fn give_up(&self, error: &DataError, out: &mut Findings) -> Outcome {
        let at = Location::new(&self.layout.registry(), error.span);
        let reason = format!("{REGISTRY_FILE} could not be read: {}", error.message);
        let fault = if error.past_limit { &FILE_UNREADABLE } else { &rules::REGISTRY_INVALID };
        for &rule in rules::ALL.iter().filter(|&&rule| rule != fault) {
            out.not_assessed(rule, format!("{REGISTRY_FILE} could not be read"));
        }
        if error.past_limit {
            out.report(fault, at, error.message.clone());
            return Outcome { not_assessed: Some(reason), ..Outcome::default() };
        }
        let mut conflicts = Conflicts::default();
        conflicts.report(fault, at, None, reason).author("mend the YAML");
        Outcome { conflicts: conflicts.0, ..Outcome::default() }
    }
}

impl Outcome {
    fn conflict(&self, finding: &Finding) -> Option<&Conflict> {
        self.conflicts.get(finding.tag? as usize)
    }
}
