//! What an edit affects: the work tree's workspace against that of an earlier commit. Impact is
//! information, and makes no finding.

mod base;
mod changes;
mod graph;
mod verdicts;

use std::collections::BTreeSet;

use canonry_project::Git;
use canonry_syntax::text::RelPath;

pub use base::edited_files;
use canonry_game::unikit::workspace::Workspace;
use changes::Changes;
pub use graph::{figure, graph};
pub use verdicts::{Affected, ImpactVerdict};

pub struct Impact {
    /// The commit that is compared with.
    pub base: String,
    pub changed: BTreeSet<String>,
    pub removed: BTreeSet<String>,
    pub altered: BTreeSet<String>,
    /// By id.
    pub affected: Vec<Affected>,
}

impl Impact {
    /// `edited` are the files in which the work tree differs from `commit`, sorted.
    pub fn since(
        git: &dyn Git,
        commit: &str,
        edited: &[RelPath],
        now: &Workspace,
    ) -> anyhow::Result<Self> {
        let then = base::read(git, commit, edited, now)?;
        let changes = Changes::between(&then, now, edited);
        let affected = verdicts::judge(&changes, now);
        let Changes { changed, removed, altered, .. } = changes;
        let (removed, altered) = (removed.into_keys().collect(), altered.into_keys().collect());
        Ok(Self { base: commit.to_owned(), changed, removed, altered, affected })
    }

    pub fn with_verdict(&self, verdict: ImpactVerdict) -> impl Iterator<Item = &str> {
        self.affected
            .iter()
            .filter(move |each| each.verdict == verdict)
            .map(|each| each.id.as_str())
    }

    pub fn verdict_of(&self, id: &str) -> Option<ImpactVerdict> {
        let index = self.affected.binary_search_by(|each| each.id.as_str().cmp(id)).ok()?;
        Some(self.affected[index].verdict)
    }
}
