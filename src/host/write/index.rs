//! The one change that Canonry makes to git's index: a rename, as `git mv` stages it.

use anyhow::{Context, Result, ensure};
use canonry_syntax::text::RelPath;
use serde::{Deserialize, Serialize};

use super::super::GitCommand;

/// What the index holds for a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IndexEntry {
    mode: String,
    object: String,
}

impl GitCommand {
    /// `None` for a file that is not tracked.
    pub fn index_entry(&self, path: &RelPath) -> Result<Option<IndexEntry>> {
        let listed = self.run(&["ls-files", "-z", "--stage", "--", path], None)?;
        let listed = String::from_utf8_lossy(&listed);
        let [mode, object, stage] = listed.split([' ', '\t']).take(3).collect::<Vec<_>>()[..]
        else {
            return Ok(None);
        };
        ensure!(stage == "0", "it has a merge conflict");
        Ok(Some(IndexEntry { mode: mode.to_owned(), object: object.to_owned() }))
    }

    /// Takes `from` out of the index and puts `entry` at `to`, in one step.
    pub fn stage_rename(&self, entry: &IndexEntry, from: &RelPath, to: &RelPath) -> Result<()> {
        let IndexEntry { mode, object } = entry;
        let plain = ["100644", "100755"].contains(&mode.as_str())
            && object.bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(plain, "git does not track it as a plain file");
        // These paths are from the top of the work tree, wherever git is run.
        let prefix = String::from_utf8(self.run(&["rev-parse", "--show-prefix"], None)?)?;
        let prefix = prefix.trim_end_matches('\n');
        let request = format!("0 {object}\t{prefix}{from}\0{mode} {object}\t{prefix}{to}\0");
        self.run_unfiltered(&["update-index", "-z", "--index-info"], Some(request.as_bytes()))
            .context("the rename could not be staged")?;
        Ok(())
    }
}
