//! The second step: what is built. Every data file and scene of the project gives its pieces, or
//! the reason why they cannot be counted.

mod claimed;
mod files;
mod finder;
mod in_code;
mod learning;
mod piece;
mod records;

use std::collections::BTreeMap;

use canonry_project::Project;
use canonry_syntax::text::RelPath;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::EngineFolders;
use super::settings::Search;
use super::statements::Planned;
use super::words::{ContentType, Lexicon};
pub use files::FileFormat;
use files::{File, Folder};
use finder::Finder;
pub use in_code::CodeContent;
pub use learning::learn_types;
pub use piece::{BuiltContent, Obstacle, ObstacleKind, Piece};

impl BuiltContent {
    pub fn find(
        project: &Project,
        engine_folders: &EngineFolders,
        searches: &[Search],
        planned: &[Planned],
        lexicon: &Lexicon,
    ) -> Self {
        let finder = &Finder { project, lexicon };
        let folders = searched_folders(project, engine_folders, lexicon);
        let found = folders.par_iter().flat_map(|(folder, paths)| {
            paths.par_iter().filter_map(move |path| {
                let file = File::new(path, FileFormat::of(path)?, folder, lexicon);
                (!file.is_scaffolding() && !file.is_showcase()).then(|| finder.in_file(&file))
            })
        });
        let mut built = found.reduce(Self::default, Self::joined);
        built.pieces.extend(claimed::pieces(finder, engine_folders, planned));
        let is_free = |content| !searches.iter().any(|search| search.content.covers(content));
        built.pieces.retain(|piece| piece.content.is_none_or(is_free));
        built.obstacles.retain(|obstacle| is_free(obstacle.content));
        let mut built = searches.iter().map(|x| finder.in_search(x)).fold(built, Self::joined);
        built.drop_nameless_copies();
        built.drop_named_copies(lexicon);
        built
    }

    fn joined(mut self, other: Self) -> Self {
        self.pieces.extend(other.pieces);
        self.obstacles.extend(other.obstacles);
        self
    }

    /// Of several files of one type whose records have no names, the largest stands.
    fn drop_nameless_copies(&mut self) {
        let mut sizes: BTreeMap<(Option<ContentType>, RelPath), usize> = BTreeMap::new();
        for piece in self.pieces.iter().filter(|piece| piece.names.is_empty()) {
            *sizes.entry((piece.content, piece.path.clone())).or_default() += 1;
        }
        let mut by_size: Vec<_> = sizes.into_iter().collect();
        by_size.sort_by_key(|&(_, size)| size);
        let largest: FxHashMap<_, _> = by_size.into_iter().map(|(file, _)| file).collect();
        self.pieces.retain(|x| !x.names.is_empty() || largest.get(&x.content) == Some(&x.path));
    }

    /// Two pieces are one if the first name of either is a name of the other.
    fn drop_named_copies(&mut self, lexicon: &Lexicon) {
        let keys_of = |piece: &Piece| -> Vec<_> {
            let content = piece.content.unwrap_or(ContentType::Levels);
            let keys = piece.names.iter().map(|name| lexicon.key(name, content).joined());
            keys.map(|key| (piece.content, piece.is_scene, key)).collect()
        };
        let mut keys = Vec::from_par_iter(self.pieces.par_iter().map(keys_of)).into_iter();
        let (mut first_keys, mut all_keys) = (FxHashSet::default(), FxHashSet::default());
        self.pieces.retain(|_| {
            let keys = keys.next().unwrap_or_default();
            let Some(first) = keys.first() else { return true };
            let is_copy = all_keys.contains(first) || keys.iter().any(|x| first_keys.contains(x));
            if !is_copy {
                first_keys.insert(first.clone());
                all_keys.extend(keys);
            }
            !is_copy
        });
    }
}

/// The folders in which content is looked for, each with its files.
fn searched_folders<'p>(
    project: &'p Project,
    engine_folders: &EngineFolders,
    lexicon: &Lexicon,
) -> Vec<(Folder, Vec<&'p RelPath>)> {
    let mut by_folder: BTreeMap<&str, Vec<&RelPath>> = BTreeMap::new();
    for path in project.tree.files() {
        by_folder.entry(path.folder()).or_default().push(path);
    }
    let searched = by_folder.into_iter().filter(|(folder, _)| engine_folders.searches(folder));
    searched.map(|(folder, paths)| (Folder::new(folder, lexicon), paths)).collect()
}
