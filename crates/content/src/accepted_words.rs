//! The spellings that `words` in the config accepts: its own, and those of the lists that it names.

use anyhow::{Result, anyhow, ensure};
use canonry_project::Tree;
use canonry_project::sites::read_data;
use canonry_syntax::Value;
use canonry_syntax::text::{BOM, RelPath, fold_case};
use rustc_hash::FxHashSet;

/// An entry that ends like this is a file, and never a word.
const LIST_ENDINGS: &[&str] = &[".txt", ".dic", ".json", ".yaml", ".yml"];

/// Folded to one letter case.
pub fn read(tree: &Tree, entries: &[String]) -> Result<FxHashSet<String>> {
    let mut words = FxHashSet::default();
    for entry in entries {
        if let Some(path) = named_file(tree, entry) {
            let listed = read_list(tree, &path);
            words.extend(listed.map_err(|why| anyhow!("the word list `{entry}`: {why}"))?);
        } else {
            let is_list = LIST_ENDINGS.iter().any(|ending| entry.ends_with(ending));
            ensure!(!is_list, "`words` names `{entry}`, which is not a file of the project");
            words.insert(fold_case(entry));
        }
    }
    Ok(words)
}

fn named_file(tree: &Tree, entry: &str) -> Option<RelPath> {
    // A plain word stays a word, even if some file has that name.
    if !entry.contains(['.', '/']) {
        return None;
    }
    tree.file(&RelPath::root().resolve(entry)?)
}

fn read_list(tree: &Tree, path: &RelPath) -> Result<Vec<String>, String> {
    if path.has_extension(&["json", "yaml", "yml"]) {
        // The config of cspell.
        let config = read_data(tree, path).map_err(|error| error.message)?;
        let lists = ["words", "ignoreWords"].into_iter().filter_map(|key| config.get(key));
        return Ok(lists.flat_map(Value::items).filter_map(Value::as_str).map(fold_case).collect());
    }
    let text = tree.read(path).map_err(|error| error.to_string())?;
    let mut words = Vec::new();
    for line in text.trim_start_matches(BOM).lines() {
        let uncommented = line.split('#').next().unwrap_or_default();
        // cspell marks the parts of compounds with these. Its forbidden `!word` matches no word.
        let listed = uncommented.split(',').map(|word| word.trim().trim_matches(['*', '+', '~']));
        words.extend(listed.map(fold_case));
    }
    Ok(words)
}
