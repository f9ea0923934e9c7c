//! What `canonry design SCOPE --since REV` asks for.

use anyhow::{Result, bail};
use canonry_project::Project;
use canonry_syntax::text::{RelPath, edit_distance, fold_case, nearest, printable};

use super::settings::Options;
use crate::audit::Layout;
use canonry_game::unikit::ids;
use canonry_game::unikit::layout::WorkspaceFiles;
use canonry_game::unikit::registry::Registry;

/// The scope by which the closing pass of `/unikit-gd-apply` makes itself known.
const IN_APPLY: &str = "apply-phase3";
const SUGGESTIONS: usize = 3;

pub enum Scope {
    All,
    /// The id of an artifact or the name of a system, and its document if it has one.
    Artifact {
        id: String,
        document: Option<RelPath>,
    },
    /// Since that commit.
    Changed(String),
    /// `Changed` if the design differs from that commit, else `All`.
    AsEdited(String),
    /// `Changed` was asked for and cannot be had, for that reason.
    WithoutHistory(String),
}

impl Options {
    fn words(&self) -> String {
        fold_case(self.scope.join(" ").trim())
    }

    pub(super) fn is_in_apply(&self) -> bool {
        self.words() == IN_APPLY
    }
}

impl Scope {
    pub fn of(options: &Options, project: &Project, layout: &Layout) -> Result<Self> {
        let (words, since) = (options.words(), options.since.as_deref());
        let scope = match (words.as_str(), layout) {
            ("" | IN_APPLY, _) if since.is_none() => {
                let head = project.git().ok().and_then(|git| git.commit("HEAD"));
                return Ok(head.map_or(Self::All, Self::AsEdited));
            }
            ("" | IN_APPLY | "changed", _) => return changed(project, since),
            // With a broken registry no artifact can be told from a typing error.
            (_, Layout::Unikit { registry: Err(_), .. }) => return Ok(Self::All),
            ("all", _) => Self::All,
            (_, Layout::Unikit { registry: Ok(registry), files }) => {
                match artifact(options, project, registry, files)? {
                    Some(id) => Self::Artifact { document: files.documents.get(&id).cloned(), id },
                    None if asks_for_changes(&words) => return changed(project, since),
                    None => bail!("{}", unknown(&options.scope.join(" "), registry)),
                }
            }
            (_, Layout::Studio(studio)) => match studio.scope(&options.scope.join(" ")) {
                Err(_) if asks_for_changes(&words) => return changed(project, since),
                scope => scope?,
            },
        };
        if since.is_some() {
            bail!("--since is for the scope `changed`, and cannot go with `{}`", printable(&words));
        }
        Ok(scope)
    }

    /// The commit that the work tree is compared with.
    pub fn base(&self) -> Option<&str> {
        if let Self::Changed(base) | Self::AsEdited(base) = self { Some(base) } else { None }
    }
}

fn asks_for_changes(words: &str) -> bool {
    words.contains("affect") || words.contains("change")
}

fn changed(project: &Project, since: Option<&str>) -> Result<Scope> {
    let lacking = |reason: &str| {
        Ok(Scope::WithoutHistory(format!("there is nothing to compare the design with: {reason}")))
    };
    let git = match project.git() {
        Ok(git) => git,
        Err(reason) => return lacking(reason),
    };
    let Some(head) = git.commit("HEAD") else { return lacking("the repository has no commit yet") };
    let Some(revision) = since else { return Ok(Scope::Changed(head)) };
    Ok(Scope::Changed(git.fork_point(revision)?))
}

fn artifact(
    options: &Options,
    project: &Project,
    registry: &Registry,
    layout: &WorkspaceFiles,
) -> Result<Option<String>> {
    let words = options.words();
    let typed_path = project.workdir.locate(options.scope.join(" ")).map(|path| fold_case(&path));
    let matches = registry.artifacts().filter(|(row, artifact)| {
        let home = layout.home(row, artifact.axis);
        let names = [&row.id, ids::slug(&row.id), layout.within(&home), &home]
            .into_iter()
            .chain(row.name.as_deref());
        names.map(fold_case).any(|name| name == words) || typed_path == Some(fold_case(&home))
    });
    let mut ids: Vec<_> = matches.map(|(row, _)| row.id.clone()).collect();
    if ids.len() > 1 {
        bail!(
            "`{}` could be any of {}; give the id",
            printable(&words),
            printable(&ids.join(", "))
        );
    }
    Ok(ids.pop())
}

fn unknown(words: &str, registry: &Registry) -> String {
    let mut ids: Vec<&str> = registry.artifacts().map(|(row, _)| row.id.as_str()).collect();
    let distance = |name: &str| edit_distance(words, name);
    ids.sort_by_cached_key(|id| distance(id).min(distance(ids::slug(id))));
    ids.truncate(SUGGESTIONS);
    ids.splice(..0, nearest(words, ["all", IN_APPLY]));
    let near = if ids.is_empty() {
        String::new()
    } else {
        format!("; the nearest are {}", ids.join(", "))
    };
    printable(&format!(
        "`{words}` is not `all`, `changed`, or a system, flow or content type{near}"
    ))
    .into_owned()
}
