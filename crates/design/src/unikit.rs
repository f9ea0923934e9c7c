//! The audit of a unikit-ai workspace, from its registry to its conflicts and its impact.

use std::sync::Arc;

use anyhow::Result;
use canonry_game::unikit::axis::REGISTRY_FILE;
use canonry_game::unikit::files_on_disk;
use canonry_game::unikit::layout::WorkspaceFiles;
use canonry_game::unikit::registry::{Registry, Unusable};
use canonry_game::unikit::workspace::Workspace;
use canonry_model::{FILE_UNREADABLE, Findings, Location};
use canonry_project::Project;
use canonry_syntax::DataError;
use canonry_syntax::text::RelPath;

use crate::audit::{Facts, Layout, Outcome};
use crate::conflict::Conflicts;
use crate::impact::{self, Impact};
use crate::rules;
use crate::scope::Scope;

/// `path` is that of the registry. The error is why it is refused.
pub fn read(project: &Project, path: &RelPath) -> Result<Layout, String> {
    let registry = match project.tree.read(path).map(|text| Registry::parse(&text)) {
        Ok(Ok(registry)) => Ok(Arc::new(registry)),
        Ok(Err(Unusable::Broken(error))) => Err(error),
        Ok(Err(Unusable::Version(version))) => {
            return Err(wrong_version(&project.display(path), version.as_deref()));
        }
        Err(error) => Err(DataError {
            message: error.to_string(),
            span: Default::default(),
            past_limit: true,
        }),
    };
    let root = path.parent();
    let files = match &registry {
        Ok(registry) => WorkspaceFiles::new(&root, registry, &files_on_disk(project, &root)),
        Err(_) => WorkspaceFiles { root, ..WorkspaceFiles::default() },
    };
    Ok(Layout::Unikit { registry, files })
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

pub fn verify(
    project: &Project,
    registry: &Arc<Registry>,
    files: &WorkspaceFiles,
    facts: &[(RelPath, Facts)],
    scope: &Scope,
    out: &mut Findings,
) -> Outcome {
    let page_at = |path: &RelPath| {
        let index = facts.binary_search_by(|(other, _)| other.cmp(path)).ok()?;
        if let Facts::Unikit(page) = &facts[index].1 { Some(Arc::clone(page)) } else { None }
    };
    let workspace = Workspace::new(Arc::clone(registry), files.clone(), page_at);
    rules::note_skips(&workspace, out);
    let (conflicts, impact) =
        rayon::join(|| rules::run(&workspace), || impact(project, &workspace, scope));
    let mut outcome = Outcome::new(conflicts, impact);
    outcome.graph = Some(impact::graph(&workspace, outcome.impact.as_ref()));
    outcome.workspace = Some(workspace);
    outcome
}

fn impact(project: &Project, workspace: &Workspace, scope: &Scope) -> Result<Option<Impact>> {
    let Some(base) = scope.base() else { return Ok(None) };
    let git = project.git().map_err(|reason| anyhow::anyhow!("{reason}"))?;
    let edited = impact::edited_files(git, base, workspace)?;
    if edited.is_empty() && !matches!(scope, Scope::Changed(_)) {
        return Ok(None);
    }
    Impact::since(git, base, &edited, workspace).map(Some)
}

/// With no registry to compare with, that is the only finding.
pub fn give_up(files: &WorkspaceFiles, error: &DataError, out: &mut Findings) -> Outcome {
    let at = Location::new(&files.registry(), error.span);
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
