//! A proposed move as shell commands that work when they are pasted.

use std::cell::OnceCell;

use canonry_project::Project;
use canonry_syntax::text::{RelPath, shell_word};

pub struct Commands<'a> {
    project: &'a Project,
    /// Sorted; `None` outside git.
    tracked: OnceCell<Option<Vec<RelPath>>>,
}

impl<'a> Commands<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, tracked: OnceCell::new() }
    }

    pub fn moving(&self, from: &RelPath, to: &RelPath) -> String {
        let word = |path: &RelPath| shell_word(&self.project.display(path));
        let (old, new, folder) = (word(from), word(to), to.parent());
        let tracked =
            self.tracked.get_or_init(|| self.project.git().ok()?.tracked(&RelPath::root()).ok());
        let moving = match tracked {
            None => format!("mv {old} {new}"),
            Some(tracked) if tracked.binary_search(from).is_ok() => format!("git mv {old} {new}"),
            Some(_) => format!("git add {old} && git mv {old} {new}"),
        };
        match self.project.tree.folder(&folder) {
            Some(_) => moving,
            None => format!("mkdir -p {} && {moving}", word(&folder)),
        }
    }
}

/// The call that has Canonry move `doc`, links and all.
pub fn move_by_canonry(project: &Project, doc: &RelPath) -> String {
    format!("canonry placement --move {}", shell_word(&project.display(doc)))
}
