//! Between the paths that a user types and reads, and those from the project root.

use std::path::{Component, Path, PathBuf};

use canonry_syntax::text::RelPath;

#[derive(Clone, Debug)]
pub struct Workdir {
    root: PathBuf,
    current: PathBuf,
    /// The steps from the working directory to the root, when the former is not below the latter.
    way_to_root: Option<String>,
    /// The working directory; the root if it is outside the project.
    pub folder: RelPath,
}

impl Workdir {
    /// Both paths are absolute and hold no `..`.
    pub fn new(root: &Path, current: &Path) -> Self {
        let folder = current.strip_prefix(root).ok().map(slashed);
        let way_to_root = if folder.is_none() { Some(way(current, root)) } else { None };
        Self {
            root: root.to_owned(),
            current: current.to_owned(),
            way_to_root,
            folder: folder.unwrap_or_default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn display(&self, path: &RelPath) -> String {
        match &self.way_to_root {
            _ if path.contains("://") => path.to_string(),
            Some(way) if path.is_root() => way.clone(),
            Some(way) => format!("{way}/{path}"),
            None if self.folder.is_root() && !path.is_root() => path.to_string(),
            None => path.relative_to(&self.folder),
        }
    }

    /// A path that the user typed, made absolute without asking the disk.
    pub fn absolute(&self, typed: impl AsRef<Path>) -> PathBuf {
        let mut path = PathBuf::new();
        for component in self.current.join(typed).components() {
            match component {
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                other => path.push(other),
            }
        }
        path
    }

    /// The way from the root to a path that the user typed, which may lead out of the project.
    pub fn way_to(&self, typed: impl AsRef<Path>) -> RelPath {
        self.locate(&typed).unwrap_or_else(|| RelPath::new(way(&self.root, &self.absolute(&typed))))
    }

    /// A path that the user typed, if it lies within the project. It need not exist.
    pub fn locate(&self, typed: impl AsRef<Path>) -> Option<RelPath> {
        self.absolute(typed).strip_prefix(&self.root).ok().map(slashed)
    }
}

/// How to get from one absolute path to another. On Windows no `..` leads to another drive.
fn way(from: &Path, to: &Path) -> String {
    let (mut below_start, mut below_end) = (from.components(), to.components());
    if below_start.next() != below_end.next() {
        return slashed(to).to_string();
    }
    slashed(below_end.as_path()).relative_to(&slashed(below_start.as_path()))
}

fn slashed(path: &Path) -> RelPath {
    let names = path.components().filter(|component| *component != Component::RootDir);
    RelPath::new(names.map(|name| name.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_on_another_drive_is_shown_by_its_whole_path() {
        let shown = |root, current| {
            Workdir::new(Path::new(root), Path::new(current)).display(&RelPath::new("a.md"))
        };
        assert_eq!(shown("D:/Vault", "C:/Users/ann"), "D:/Vault/a.md");
        assert_eq!(shown("C:/Vault", "C:/Users/ann"), "../../Vault/a.md");
    }
}
