//! The one change that Canonry makes to git's index: renames, as `git mv` stages them.

use anyhow::{Context, Result, ensure};
use canonry_project::Moves;
use canonry_syntax::text::RelPath;

use super::super::GitCommand;

impl GitCommand {
    /// Gives each tracked file that `moves` carry its new name, in one step. What is staged of its
    /// text stays as it is.
    pub fn stage_moves(&self, moves: &Moves) -> Result<()> {
        // The paths of the request are from the top of the work tree, wherever git is run.
        let prefix = String::from_utf8(self.run(&["rev-parse", "--show-prefix"], None)?)?;
        let prefix = prefix.trim_end_matches('\n');
        let listed = self.run(&["ls-files", "-z", "--stage"], None)?;
        let (mut removals, mut additions) = (String::new(), String::new());
        for entry in listed.split(|&byte| byte == 0) {
            let text = String::from_utf8_lossy(entry);
            let Some((about, path)) = text.split_once('\t') else { continue };
            let from = RelPath::new(path);
            if moves.carrier(&from).is_none() {
                continue;
            }
            let [mode, object, stage] = about.split(' ').collect::<Vec<_>>()[..] else { continue };
            ensure!(stage == "0", "{from} has a merge conflict");
            ensure!(text.as_bytes() == entry, "the name of {from} is not UTF-8");
            removals += &format!("0 {object}\t{prefix}{from}\0");
            additions += &format!("{mode} {object}\t{prefix}{}\0", moves.renamed(&from));
        }
        if !removals.is_empty() {
            let request = removals + &additions;
            self.run_unfiltered(&["update-index", "-z", "--index-info"], Some(request.as_bytes()))
                .context("the rename could not be staged")?;
        }
        Ok(())
    }
}
