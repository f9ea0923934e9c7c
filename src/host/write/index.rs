//! The one change that Canonry makes to git's index: renames, as `git mv` stages them.

use anyhow::{Context, Result, ensure};
use canonry_project::Moves;
use canonry_syntax::text::{RelPath, fold_case, nfc};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::GitCommand;

impl GitCommand {
    /// Gives each tracked file that `moves` carry its new name, in one step. What is staged of its
    /// text stays as it is.
    pub fn stage_moves(&self, moves: &Moves) -> Result<()> {
        // The paths of the request are from the top of the work tree, wherever git is run.
        let prefix = String::from_utf8(self.run(&["rev-parse", "--show-prefix"], None)?)?;
        let prefix = prefix.trim_end_matches('\n');
        let listed = self.run(&["ls-files", "-z", "--stage"], None)?;
        // Git sets these on macOS and Windows, where its names may then differ from the disk's.
        let [ignores_case, composes] =
            ["core.ignoreCase", "core.precomposeUnicode"].map(|key| self.is_set(key));
        let in_index = |path: &str| if composes { nfc(path).into_owned() } else { path.to_owned() };
        let key = |path: &str| if ignores_case { fold_case(path) } else { in_index(path) };
        let names = String::from_utf8_lossy(&listed);
        let names =
            names.split('\0').filter_map(|entry| Some(RelPath::new(entry.split_once('\t')?.1)));
        // Where git has the very name, another that differs in its case is another file.
        let exact: FxHashSet<&RelPath> = names.filter_map(|name| moves.carrier(&name)).collect();
        let inexact = moves.all().iter().filter(|it| !exact.contains(&it.from));
        let inexact: FxHashMap<String, &RelPath> =
            inexact.map(|it| (key(&it.from), &it.to)).collect();
        let (mut removals, mut additions) = (String::new(), String::new());
        for entry in listed.split(|&byte| byte == 0) {
            let text = String::from_utf8_lossy(entry);
            let Some((about, path)) = text.split_once('\t') else { continue };
            let from = RelPath::new(path);
            let renamed = |above: &str| Some(inexact.get(&key(above))?.join(from.below(above)?));
            let to = match moves.carrier(&from) {
                Some(_) => Some(moves.renamed(&from)),
                None if inexact.is_empty() => None,
                None => from.ancestors().find_map(renamed),
            };
            let Some(to) = to else { continue };
            let [mode, object, stage] = about.split(' ').collect::<Vec<_>>()[..] else { continue };
            ensure!(stage == "0", "{from} has a merge conflict");
            ensure!(text.as_bytes() == entry, "the name of {from} is not UTF-8");
            removals += &format!("0 {object}\t{prefix}{from}\0");
            additions += &format!("{mode} {object}\t{prefix}{}\0", in_index(&to));
        }
        if !removals.is_empty() {
            let request = removals + &additions;
            self.run_unfiltered(&["update-index", "-z", "--index-info"], Some(request.as_bytes()))
                .context("the rename could not be staged")?;
        }
        Ok(())
    }

    fn is_set(&self, key: &str) -> bool {
        self.run(&["config", "--bool", key], None).is_ok_and(|answer| answer.starts_with(b"true"))
    }
}
