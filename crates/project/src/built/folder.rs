//! The files of a build, and which of them a static host serves at a path.

use anyhow::{Result, ensure};
use canonry_syntax::text::{RelPath, nfc};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{Files, Project};

pub struct Folder {
    /// From the project's root; it starts with `..` if it lies outside.
    pub root: RelPath,
    /// The HTML files and then all others, each part sorted.
    files: Vec<RelPath>,
    page_count: usize,
    /// By path from `root` in NFC.
    by_path: FxHashMap<Box<str>, u32>,
}

impl Folder {
    /// Fails unless `root` holds a page, since a build that failed must not pass the check.
    pub fn list(project: &Project, root: &RelPath) -> Result<Self> {
        let (view, shown) = (project.tree.files_view(), project.display(root));
        ensure!(
            view.is_folder(root) == Some(true),
            "the built site `{shown}` is not a folder; build the site first"
        );
        let mut files = files_below(view, root, false);
        files.par_sort_unstable_by(|a, b| (!a.is_html(), a).cmp(&(!b.is_html(), b)));
        let page_count = files.partition_point(RelPath::is_html);
        ensure!(page_count > 0, "the built site `{shown}` has no HTML page; build the site first");
        let key = |path: &RelPath| nfc(path.below(root).unwrap_or(path)).into();
        let by_path = files.iter().map(key).zip(0..).collect();
        Ok(Self { root: root.clone(), files, page_count, by_path })
    }

    pub fn page_count(&self) -> usize {
        self.page_count
    }

    pub fn path(&self, file: usize) -> RelPath {
        self.files[file].clone()
    }

    /// The path of a file from the folder.
    pub(super) fn name(&self, file: usize) -> &str {
        self.files[file].below(&self.root).unwrap_or_default()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.files.len()).map(|file| self.name(file))
    }

    /// The names of what lies directly in a folder of the build, that of a folder once for each file.
    pub(super) fn entries(&self, folder: &str) -> impl Iterator<Item = &str> {
        let folder = self.root.join(folder);
        let start = if folder.is_root() { String::new() } else { format!("{folder}/") };
        let (pages, others) = self.files.split_at(self.page_count);
        [pages, others].into_iter().flat_map(move |sorted| {
            let later = &sorted[sorted.partition_point(|path| path.as_str() < start.as_str())..];
            let (within, skipped) =
                (later.partition_point(|it| it.starts_with(&start)), start.len());
            later[..within].iter().filter_map(move |path| path[skipped..].split('/').next())
        })
    }

    /// The file at a decoded path from the folder, which starts with a slash.
    pub(super) fn serving(&self, path: &str) -> Option<u32> {
        serving(&self.by_path, path)
    }
}

/// Static hosts answer `/a/` with `a/index.html`, and `/a` with that or with `a.html`.
pub(super) fn serving(files: &FxHashMap<Box<str>, u32>, path: &str) -> Option<u32> {
    let path = path.strip_prefix('/').unwrap_or(path);
    let with = |ending: &str| files.get([path, ending].concat().as_str()).copied();
    if path.is_empty() || path.ends_with('/') {
        return with("index.html").or_else(|| with("index.htm"));
    }
    files.get(path).copied().or_else(|| with(".html")).or_else(|| with("/index.html"))
}

/// A symlink such as `latest` is served like any folder. One within another is left, so loops end.
fn files_below(view: &Files, folder: &RelPath, is_linked: bool) -> Vec<RelPath> {
    let (folders, files): (Vec<_>, Vec<_>) =
        view.list_unsorted(folder).into_iter().partition(|entry| entry.is_folder);
    let deeper = folders.par_iter().flat_map_iter(|entry| {
        let is_link = view.is_symlink(&entry.path);
        if entry.path.name() == ".git" || (is_link && is_linked) {
            return Vec::new();
        }
        files_below(view, &entry.path, is_linked || is_link)
    });
    let mut all: Vec<RelPath> = deeper.collect();
    all.extend(files.into_iter().map(|entry| entry.path));
    all
}
