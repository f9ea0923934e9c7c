//! Which docs are reported. A question that git cannot answer widens the scope, never empties it.

use anyhow::{Result, bail};
use canonry_project::{Git, Project};
use canonry_syntax::text::{RelPath, nfc};
use rustc_hash::FxHashSet;

/// The first of these that exists is the base.
const USUAL_BASES: [&str; 5] = ["main", "origin/HEAD", "origin/main", "master", "origin/master"];

/// What was asked for.
#[derive(Clone, Debug, Default)]
pub enum ScopeRequest {
    #[default]
    All,
    /// The engine narrows the report to the paths.
    Named,
    Changed {
        since: Option<String>,
    },
}

pub enum Scope {
    /// With the reason, if less was asked for.
    All(Option<String>),
    Named,
    Changed {
        base: String,
        paths: FxHashSet<String>,
    },
}

impl Scope {
    pub fn new(
        project: &Project,
        wanted: &ScopeRequest,
        default_base: Option<&str>,
    ) -> Result<Self> {
        match wanted {
            ScopeRequest::All => Ok(Self::All(None)),
            ScopeRequest::Named => Ok(Self::Named),
            ScopeRequest::Changed { since } => match project.git() {
                Ok(git) => Self::changed(git, since.as_deref().or(default_base)),
                Err(reason) => Ok(Self::widened(reason)),
            },
        }
    }

    fn changed(git: &dyn Git, since: Option<&str>) -> Result<Self> {
        let known = |base| Some((base, git.commit(base)?));
        let found = since.map_or_else(|| USUAL_BASES.into_iter().find_map(known), known);
        let shallow = || if git.is_shallow() { " in this shallow clone" } else { "" };
        let (base, commit) = match (found, since) {
            (Some(found), _) => found,
            (None, Some(since)) => bail!("git knows no revision `{since}`{}", shallow()),
            (None, None) => {
                let reason =
                    format!("there is no main or master branch{} to compare with", shallow());
                return Ok(Self::widened(&reason));
            }
        };
        let Some(fork) = git.merge_base(&commit) else {
            return Ok(Self::widened(&format!(
                "`{base}` and HEAD have no merge base{}",
                shallow()
            )));
        };
        // A shallow clone's only branch passes for the base, and differs from itself in nothing.
        if since.is_none() && git.commit("HEAD").as_ref() == Some(&commit) && git.is_shallow() {
            return Ok(Self::widened("this shallow clone has no earlier commit to compare with"));
        }
        let all = RelPath::root();
        let lists =
            [git.changed_since(&fork, &all), git.changed_since("HEAD", &all), git.untracked(&all)];
        Ok(match lists.into_iter().collect::<Result<Vec<_>>>() {
            Ok(lists) => {
                let paths = lists.iter().flatten().map(|path| nfc(path).into_owned()).collect();
                Self::Changed { base: base.to_owned(), paths }
            }
            Err(error) => Self::widened(&error.to_string()),
        })
    }

    fn widened(reason: &str) -> Self {
        Self::All(Some(format!("checking every doc, not only the changed ones: {reason}")))
    }

    pub fn holds(&self, path: &RelPath) -> bool {
        match self {
            Self::Changed { paths, .. } => paths.contains(&*nfc(path)),
            _ => true,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::All(_) => "all",
            Self::Named => "named",
            Self::Changed { .. } => "changed",
        }
    }
}
