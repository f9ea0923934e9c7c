//! Paths that a build or a fuller checkout would fill.

use canonry_syntax::text::RelPath;

use super::Resolver;

impl Resolver<'_> {
    /// Whether git ignores `path`, or a sparse checkout lacks it, or it lies in an empty submodule or
    /// behind a symlink that was not entered.
    pub fn is_supplied(&self, path: &RelPath) -> bool {
        let tree = &self.project.tree;
        let is_behind_symlink = || {
            let mut folders = path.ancestors().skip(1).filter_map(|folder| tree.folder(folder));
            // Only a folder that seems empty can be such a symlink.
            let is_link =
                |folder: RelPath| tree.files_under(&folder).is_empty() && tree.is_symlink(&folder);
            tree.find(path).is_some() && folders.any(is_link)
        };
        // It most likely points into one of the submodules.
        let is_dead_symlink =
            |at: &str| tree.find(at).is_none() && tree.is_symlink(&RelPath::new(at));
        self.absent_submodules().iter().any(|submodule| path.is_within(submodule))
            || (!path.is_root() && (tree.is_git_ignored(path) || tree.is_absent(path)))
            || is_behind_symlink()
            || (!self.absent_submodules().is_empty() && path.ancestors().any(is_dead_symlink))
    }

    fn absent_submodules(&self) -> &[RelPath] {
        let tree = &self.project.tree;
        self.absent_submodules.get_or_init(|| {
            tree.submodules().into_iter().filter(|path| tree.list(path).is_empty()).collect()
        })
    }
}
