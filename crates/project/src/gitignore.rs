//! Whether a `.gitignore` matches a path, which need not exist.

use std::path::Path;
use std::sync::Arc;

use canonry_syntax::text::{BOM, RelPath};
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::memo::Memo;
use crate::system::System;

pub const FILE_NAME: &str = ".gitignore";

/// The `.gitignore` files that hold in one folder, the nearest last.
#[derive(Clone, Default)]
pub struct IgnoreRules(Vec<Arc<IgnoreFile>>);

struct IgnoreFile {
    patterns: Gitignore,
    home: Home,
}

enum Home {
    Folder(RelPath),
    /// A folder above the project, with the way down from there to the root.
    Above(RelPath),
}

/// The pattern that makes git ignore a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    /// It matches a name at any depth, as `build/` does, and so catches folders by accident.
    Name,
    Path,
}

impl IgnoreRules {
    /// Those of the folders between the top of the work tree and a project that lies below it.
    pub fn above_root(system: &dyn System) -> Self {
        let root = system.root();
        let exists = |path: &Path| system.metadata(&path.to_string_lossy()).is_some();
        let Some(depth) = root.ancestors().position(|folder| exists(&folder.join(".git"))) else {
            return Self::default();
        };
        let mut rules = Self::default();
        let mut way_down = RelPath::root();
        let (mut below, mut is_ignored) = (root, false);
        for folder in root.ancestors().skip(1).take(depth) {
            let name = below.file_name().unwrap_or_default().to_string_lossy();
            way_down = RelPath::new(name).join(&way_down);
            let patterns = compile(system, &folder.join(FILE_NAME).to_string_lossy());
            is_ignored |= patterns.matched_path_or_any_parents(&*way_down, true).is_ignore();
            let home = Home::Above(way_down.clone());
            rules.0.insert(0, Arc::new(IgnoreFile { patterns, home }));
            below = folder;
        }
        // A project that the repository around it ignores is no part of that repository.
        if is_ignored { Self::default() } else { rules }
    }

    /// These rules and those of the `.gitignore` in `folder`.
    pub fn with_file_in(&self, folder: &RelPath, system: &dyn System) -> Self {
        let mut rules = self.clone();
        let patterns = compile(system, &folder.join(FILE_NAME));
        if !patterns.is_empty() {
            rules.0.push(Arc::new(IgnoreFile { patterns, home: Home::Folder(folder.clone()) }));
        }
        rules
    }

    /// For an entry of the folder in which these rules hold. The nearest file with an opinion decides.
    pub fn matching(&self, path: &RelPath, is_folder: bool) -> Option<Pattern> {
        for IgnoreFile { patterns, home } in self.0.iter().rev().map(Arc::as_ref) {
            let verdict = match home {
                Home::Folder(folder) => patterns.matched(path.below(folder)?, is_folder),
                Home::Above(way_down) => patterns.matched(way_down.join(path).as_str(), is_folder),
            };
            match verdict {
                Match::None => {}
                Match::Whitelist(_) => return None,
                Match::Ignore(glob) => {
                    let written = glob.original().trim_start_matches("**/").trim_end_matches('/');
                    return Some(if written.contains('/') { Pattern::Path } else { Pattern::Name });
                }
            }
        }
        None
    }
}

/// The rules of each folder of a project, compiled when it is first asked about. `None` is a
/// folder that is itself ignored.
#[derive(Default)]
pub struct GitIgnores(Memo<RelPath, Option<Arc<IgnoreRules>>>);

impl GitIgnores {
    /// Whether `path` or a folder above it is matched. A folder that `has_pages` is matched only by a
    /// pattern that gives its path: whoever committed those pages did not mean the other kind.
    pub fn matches(
        &self,
        system: &dyn System,
        path: &RelPath,
        has_pages: impl Fn(&RelPath) -> bool,
    ) -> bool {
        if path.is_root() {
            return false;
        }
        let is_matched = |rules: &IgnoreRules, entry: &RelPath, is_folder| match rules
            .matching(entry, is_folder)
        {
            Some(Pattern::Path) => true,
            Some(Pattern::Name) => !has_pages(entry),
            None => false,
        };
        let known = self.0.known(path.folder());
        let rules = known.unwrap_or_else(|| {
            let mut folder = RelPath::root();
            let at_root = || IgnoreRules::above_root(system).with_file_in(&folder, system);
            let mut rules = self.0.get(&folder, || Some(Arc::new(at_root())))?;
            for name in path.parent().segments() {
                folder = folder.join(name);
                rules = self.0.get(&folder, || {
                    if is_matched(&rules, &folder, true) {
                        return None;
                    }
                    Some(Arc::new(rules.with_file_in(&folder, system)))
                })?;
            }
            Some(rules)
        });
        rules.is_none_or(|rules| is_matched(&rules, path, path.extension().is_empty()))
    }
}

fn compile(system: &dyn System, file: &str) -> Gitignore {
    // Paths are given from the file's own folder.
    let mut patterns = GitignoreBuilder::new(".");
    let bytes = system.read(file).unwrap_or_default();
    for line in String::from_utf8_lossy(&bytes).trim_start_matches(BOM).lines() {
        // Git passes over a pattern that it cannot read, too.
        _ = patterns.add_line(None, line);
    }
    patterns.build().unwrap_or_else(|_| Gitignore::empty())
}
