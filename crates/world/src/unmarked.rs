//! Telling a vault whose `.obsidian` was left out of the repository by its wikilinks.
//!
//! Every project is asked, so only a sample of each top-level folder is read.

use std::collections::BTreeMap;

use canonry_project::Tree;
use canonry_project::file_names::{fold, is_attachment, last_segment, without_md};
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document, LinkForm};
use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

const SAMPLE: usize = 40;
/// A note is *tied* if a wikilink in it names another. A vault has this many such notes.
const FEWEST_TIED: usize = 5;
/// One in so many of a folder's notes is tied, and one in so many of its wikilinks names a note.
const RAREST: usize = 4;
/// The files of tools whose wikilinks mean something else: Dendron and Gollum put the label first,
/// and Retype finds a page by its title.
const OTHER_WIKIS: [&str; 4] = ["dendron.yml", "retype.yml", "_Sidebar.md", "_Footer.md"];

/// The one top-level folder whose notes are tied together, or the root if there are several.
pub fn find(tree: &Tree) -> Option<RelPath> {
    let mut folders: BTreeMap<&str, Vec<&RelPath>> = BTreeMap::new();
    for files in tree.files().chunk_by(|a, b| a.folder() == b.folder()) {
        if files.iter().any(|path| OTHER_WIKIS.contains(&path.name())) {
            return None;
        }
        let top = files[0].split_once('/').map_or("", |it| it.0);
        folders.entry(top).or_default().extend(files.iter().filter(|it| it.has_extension(&["md"])));
    }
    folders.retain(|_, notes| !notes.is_empty());
    let mut samples: Vec<(&str, Vec<Vec<String>>)> = Vec::new();
    samples.par_extend(folders.par_iter().map(|(&folder, notes)| {
        let sample = notes.iter().step_by(notes.len().div_ceil(SAMPLE));
        (folder, sample.map(|path| targets(tree, path)).collect())
    }));
    if samples.iter().flat_map(|(_, notes)| notes).all(Vec::is_empty) {
        return None;
    }

    let names: FxHashSet<String> = folders.values().flatten().map(|it| fold(it.stem())).collect();
    let is_note = |target: &&String| names.contains(*target);
    let (mut tied_folders, mut all_tied) = (Vec::new(), 0);
    for (folder, notes) in &samples {
        let tied = notes.iter().filter(|targets| targets.iter().any(|it| is_note(&it))).count();
        let links = notes.iter().flatten();
        if tied * RAREST >= notes.len()
            && links.clone().filter(is_note).count() * RAREST >= links.count()
        {
            tied_folders.push(*folder);
            all_tied += tied;
        }
    }
    match tied_folders[..] {
        _ if all_tied < FEWEST_TIED => None,
        [only] => Some(RelPath::new(only)),
        _ => Some(RelPath::root()),
    }
}

/// The folded names of the other notes that the wikilinks of a file ask for.
fn targets(tree: &Tree, path: &RelPath) -> Vec<String> {
    let Ok(file) = tree.files_view().read(path) else { return Vec::new() };
    if memmem::find(file.text.as_bytes(), b"[[").is_none() {
        return Vec::new();
    }
    let mut names = Vec::new();
    for link in Document::parse(path, &file.text, Dialect::OBSIDIAN).all_links() {
        let target = link.url.split('#').next().unwrap_or_default().trim();
        if link.form == LinkForm::Wiki && !target.is_empty() && !is_attachment(target) {
            names.push(fold(without_md(last_segment(target))));
        }
    }
    names.retain(|name| *name != fold(path.stem()));
    names
}
