//! The notes that git knew and that are gone.

use std::sync::OnceLock;

use canonry_project::Project;
use canonry_project::file_names::fold;
use canonry_project::links::Renames;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;

/// By folded name. Git is asked once for all vaults, and only if some link is dead.
#[derive(Default)]
pub struct History {
    lost: OnceLock<FxHashMap<String, Vec<RelPath>>>,
    renames: OnceLock<Renames>,
}

impl History {
    /// Where below `root` a note of this folded name once was.
    pub fn lost(&self, project: &Project, root: &RelPath, name: &str) -> Option<&RelPath> {
        let paths = self.lost.get_or_init(|| read(project)).get(name)?;
        let first = paths.partition_point(|path| path < root);
        let alike = paths[first..].iter().take_while(|path| path.starts_with(root.as_str()));
        // A note that was taken out of git to keep it private still exists for its author.
        alike.filter(|path| path.is_within(root)).find(|it| !project.tree.is_git_ignored(it))
    }

    /// What a lost note is called now, if git saw it renamed.
    pub fn renamed(&self, project: &Project, lost: &RelPath) -> Option<&RelPath> {
        let renames = self.renames.get_or_init(|| Renames::of(project));
        let (was, now) = renames.named_by(lost.name(), lost)?;
        (was == lost).then_some(now)
    }
}

fn read(project: &Project) -> FxHashMap<String, Vec<RelPath>> {
    let mut by_name: FxHashMap<String, Vec<RelPath>> = FxHashMap::default();
    let Ok(git) = project.git() else { return by_name };
    let root = RelPath::root();
    // A repository without a commit has no history to tell.
    let mut paths = git.removed(&root).unwrap_or_default();
    paths.extend(git.files_at("HEAD", &root).unwrap_or_default());
    paths.sort_unstable();
    for path in paths {
        let is_hidden = path.segments().any(|name| name.starts_with('.'));
        if path.has_extension(&["md"]) && !is_hidden && project.tree.file(&path).is_none() {
            by_name.entry(fold(path.stem())).or_default().push(path);
        }
    }
    by_name
}
