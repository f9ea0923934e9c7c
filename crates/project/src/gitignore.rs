//! Whether git would ignore a path that need not exist.

use std::sync::{Mutex, PoisonError};

use canonry_syntax::text::{BOM, RelPath};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use crate::system::System;

/// The `.gitignore` files of a project, by folder, each compiled when it is first asked about.
#[derive(Default)]
pub struct GitIgnores(Mutex<FxHashMap<RelPath, Gitignore>>);

impl GitIgnores {
    /// The nearest file with an opinion decides.
    pub fn matches(&self, system: &dyn System, path: &RelPath) -> bool {
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let full = system.root().join(path.as_str());
        let may_be_folder = path.extension().is_empty();
        for folder in path.ancestors().skip(1).map(RelPath::new) {
            let rules = compiled.entry(folder).or_insert_with_key(|at| compile(system, at));
            // The matcher panics on a path outside its folder.
            if !full.starts_with(rules.path()) {
                continue;
            }
            let verdict = rules.matched_path_or_any_parents(&full, may_be_folder);
            if !verdict.is_none() {
                return verdict.is_ignore();
            }
        }
        false
    }
}

fn compile(system: &dyn System, folder: &RelPath) -> Gitignore {
    let mut rules = GitignoreBuilder::new(system.root().join(folder.as_str()));
    let bytes = system.read(&folder.join(".gitignore")).unwrap_or_default();
    for line in String::from_utf8_lossy(&bytes).trim_start_matches(BOM).lines() {
        // Git passes over a pattern that it cannot read, too.
        _ = rules.add_line(None, line);
    }
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}
