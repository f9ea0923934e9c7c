//! The Obsidian vaults of a project, and the names by which their links find files.

use std::cmp::Reverse;
use std::sync::OnceLock;

use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;

use crate::file_names::FileNames;
use crate::{RealPlace, Tree};

/// A folder of notes. It may be a part of what is opened in Obsidian, as one of several worlds is.
#[derive(Clone)]
pub struct VaultRoots {
    pub folder: RelPath,
    /// The folders that links are resolved from, the longest first and then in path order.
    pub roots: Vec<RelPath>,
    /// Its own root is a Logseq graph, whose links name pages and not files.
    pub is_logseq: bool,
}

#[derive(Default)]
pub struct Vaults {
    all: Vec<VaultRoots>,
    by_folder: FxHashMap<RelPath, usize>,
    /// A note that is also among a site's sources is read as Obsidian reads it.
    pub(crate) outrank_sites: bool,
    names: OnceLock<FileNames>,
}

impl VaultRoots {
    /// The folder that is opened in Obsidian to work on these notes.
    pub fn own_root(&self) -> &RelPath {
        self.roots_above(&self.folder).next().unwrap_or(&self.folder)
    }

    /// Obsidian does not look into hidden folders.
    pub fn hides(&self, path: &RelPath) -> bool {
        path.below(&self.folder).is_none_or(|it| it.split('/').any(|name| name.starts_with('.')))
    }

    /// The roots that hold `path`, innermost first.
    pub fn roots_above<'v>(&'v self, path: &RelPath) -> impl Iterator<Item = &'v RelPath> {
        path.ancestors().filter_map(|folder| {
            let wanted = (Reverse(folder.len()), folder);
            let index = self.roots.binary_search_by_key(&wanted, |it| (Reverse(it.len()), it));
            Some(&self.roots[index.ok()?])
        })
    }
}

impl Vaults {
    pub fn new(all: Vec<VaultRoots>, outrank_sites: bool) -> Self {
        let by_folder = all.iter().map(|vault| vault.folder.clone()).zip(0..).collect();
        Self { all, by_folder, outrank_sites, names: OnceLock::new() }
    }

    pub fn all(&self) -> &[VaultRoots] {
        &self.all
    }

    /// The innermost vault that holds `path`.
    pub fn of(&self, path: &RelPath) -> Option<&VaultRoots> {
        if self.all.is_empty() {
            return None;
        }
        let index = path.ancestors().find_map(|folder| self.by_folder.get(folder))?;
        Some(&self.all[*index])
    }

    /// Every file that a link in a vault can name.
    pub fn names(&self, tree: &Tree) -> &FileNames {
        self.names.get_or_init(|| {
            let mut roots: Vec<&RelPath> = self.all.iter().map(VaultRoots::own_root).collect();
            roots.sort();
            roots.dedup();
            // Obsidian knows nothing of git, so ignored files in a vault are targets too.
            let mut paths = tree.files().to_vec();
            paths.extend(tree.absent().iter().cloned());
            paths.retain(|path| !path.is_within(".github") && !tree.is_behind_symlink(path));
            paths.extend(roots.into_iter().flat_map(|root| files_of_vault(tree, root)));
            FileNames::new(paths)
        })
    }
}

/// Obsidian follows a symlink to a folder that neither lies in the vault nor holds it.
fn files_of_vault(tree: &Tree, root: &RelPath) -> Vec<RelPath> {
    let is_followed = |link: &RelPath| match tree.files_view().system().real_place(link) {
        Some(RealPlace::Inside(real)) => !real.is_within(root) && !root.is_within(&real),
        Some(RealPlace::Outside) => true,
        Some(RealPlace::Above) | None => false,
    };
    let (mut files, symlinks) = tree.files_and_symlinks_under(root);
    for link in symlinks.iter().filter(|link| is_followed(link)) {
        files.extend(tree.all_files_under(link));
    }
    files
}
