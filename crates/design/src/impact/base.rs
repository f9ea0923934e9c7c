//! The workspace as an earlier commit has it. Only the files that differ are read from git.

use std::sync::Arc;

use anyhow::Result;
use canonry_project::Git;
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use canonry_game::unikit::axis::{Axis, GAME_FILE};
use canonry_game::unikit::layout::WorkspaceFiles;
use canonry_game::unikit::page::Page;
use canonry_game::unikit::registry::Registry;
use canonry_game::unikit::workspace::Workspace;

/// The files of the workspace in which the work tree differs from `commit`, sorted. Those that the
/// audit never reads are left out.
pub fn edited_files(git: &dyn Git, commit: &str, now: &Workspace) -> Result<Vec<RelPath>> {
    let root = &now.layout.root;
    let (tracked, untracked) =
        rayon::join(|| git.changed_since(commit, root), || git.untracked(root));
    let (registry, game) = (now.layout.registry(), root.join(GAME_FILE));
    let mut edited = [tracked?, untracked?].concat();
    edited.retain(|path| {
        *path == registry
            || *path == game
            || Axis::of_file(root, path).is_some_and(|a| now.registry.uses(a))
    });
    edited.sort_unstable();
    Ok(edited)
}

/// A commit with no usable registry has an empty workspace.
pub(super) fn read(
    git: &dyn Git,
    commit: &str,
    edited: &[RelPath],
    now: &Workspace,
) -> Result<Workspace> {
    let (root, registry_path) = (&now.layout.root, now.layout.registry());
    let files = git.files_at(commit, root)?;
    let is_same =
        |path: &RelPath| edited.binary_search(path).is_err() && files.binary_search(path).is_ok();
    let registry = if is_same(&registry_path) {
        Arc::clone(&now.registry)
    } else {
        let text = git.read_at(commit, &[registry_path])?.pop().flatten();
        Arc::new(text.and_then(|read| Registry::parse(&read.text).ok()).unwrap_or_default())
    };
    let layout = WorkspaceFiles::new(root, &registry, &files);

    let pages_now = now.layout.pages();
    let is_page_now = |path: &RelPath| pages_now.binary_search(path).is_ok();
    let mut wanted = layout.pages();
    // A document that cannot be read today is left unread on both sides: its criteria are not gone.
    wanted.retain(|path| !is_page_now(path) || !is_same(path) && now.doc_at(path).is_some());
    let earlier: FxHashMap<&RelPath, Arc<Page>> =
        (wanted.par_iter().zip(git.read_at(commit, &wanted)?))
            .filter_map(|(path, read)| {
                let text = read?.text;
                let doc = Document::parse(path, &text, Dialect::GITHUB);
                Some((path, Arc::new(Page::read(&doc, Axis::of_file(root, path)))))
            })
            .collect();
    let page_at =
        |path: &RelPath| earlier.get(path).or(now.doc_at(path).map(|doc| &doc.page)).cloned();
    Ok(Workspace::new(registry, layout, page_at))
}
