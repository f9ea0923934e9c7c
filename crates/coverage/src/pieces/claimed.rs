//! Files that the search passes over, and that the design names: the enemy `Test Subject` is
//! `test_subject.json`, though its name looks like scaffolding.

use std::collections::BTreeMap;

use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::files::{File, FileFormat, Folder};
use super::finder::Finder;
use super::piece::Piece;
use crate::inputs::EngineFolders;
use crate::statements::Planned;
use crate::words::{ContentType, Lexicon};

/// The keys of the names that the design plans, by their type.
struct PlannedKeys(BTreeMap<ContentType, FxHashSet<String>>);

impl PlannedKeys {
    fn new(planned: &[Planned], lexicon: &Lexicon) -> Self {
        let mut keys: BTreeMap<_, FxHashSet<_>> = BTreeMap::new();
        for row in planned {
            for alias in row.names.iter().flat_map(|name| &name.aliases) {
                let key = lexicon.key(alias, row.content).joined();
                keys.entry(row.content).or_default().insert(key);
            }
        }
        Self(keys)
    }

    /// Only the file's own name counts: `test_bat.json` may well hold the id `bat`.
    fn has(&self, file: &File, lexicon: &Lexicon) -> bool {
        let Some(own) = file.content() else { return false };
        let mut related = self.0.iter().filter(|(content, _)| content.is_related(own));
        related.any(|(&content, keys)| keys.contains(&lexicon.key(file.name, content).joined()))
    }
}

pub fn pieces(finder: &Finder, folders: &EngineFolders, planned: &[Planned]) -> Vec<Piece> {
    let lexicon = finder.lexicon;
    let keys = PlannedKeys::new(planned, lexicon);
    if keys.0.is_empty() {
        return Vec::new();
    }
    let mut pieces = Vec::new();
    for paths in finder.project.tree.files().chunk_by(|a, b| a.folder() == b.folder()) {
        let path = paths[0].parent();
        let is_searched = folders.searches(&path);
        if !is_searched && !is_in_folder_of_content(&path, folders, lexicon) {
            continue;
        }
        let folder = Folder::new(&path, lexicon);
        let files = paths
            .iter()
            .filter_map(|it| Some(File::new(it, FileFormat::of(it)?, &folder, lexicon)));
        for file in files {
            // `levels/archive/archive.tscn` is a level, and `levels/archive/dock.tscn` is shelved.
            let names_its_folder = file.name.eq_ignore_ascii_case(path.name());
            let may_be_claimed = if is_searched { file.is_scaffolding() } else { names_its_folder };
            if may_be_claimed
                && !file.is_showcase()
                && keys.has(&file, lexicon)
                && let Ok([piece]) = <[Piece; 1]>::try_from(finder.in_file(&file).pieces)
            {
                pieces.push(piece);
            }
        }
    }
    pieces
}

fn is_in_folder_of_content(folder: &RelPath, folders: &EngineFolders, lexicon: &Lexicon) -> bool {
    folders.searches(folder.folder()) && Folder::new(folder.folder(), lexicon).content.is_some()
}
