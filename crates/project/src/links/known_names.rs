//! The names that a project uses, from which a broken link's right spelling is guessed.
//!
//! A large site has tens of thousands, so the tables hold only their places, and no copies.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use canonry_syntax::text::{RelPath, SimilarNames, Span, fold_case, nfc, split};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::Project;
use crate::memo::Memo;
use crate::url::{is_index_name, split_extension};

/// A name that more files have than this says little about which one is meant.
const MAX_NAMESAKES: usize = 64;

/// Each part is made when it is first needed.
pub(super) struct KnownNames<'p> {
    project: &'p Project,
    spellings: OnceLock<Spellings>,
    similar: OnceLock<SimilarNames>,
    slips: Memo<String, Arc<Slips>>,
    /// The index of each file, by the name that it is known by.
    namesakes: OnceLock<Vec<(u64, usize)>>,
}

/// Names, each after its number of edits from another; the closest first.
type Slips = [(usize, String)];

/// The stems and extensions of all files, folders and URL segments, by their folded form.
struct Spellings {
    text: String,
    parts: HashTable<Span>,
}

impl<'p> KnownNames<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self {
            project,
            spellings: OnceLock::new(),
            similar: OnceLock::new(),
            slips: Memo::default(),
            namesakes: OnceLock::new(),
        }
    }

    /// Gets ready for many questions, on two cores; they would otherwise all wait for one.
    pub fn prepare(&self) {
        rayon::join(|| self.similar(), || self.all_namesakes());
    }

    /// Every way in which the project spells a stem, or an extension with its dot.
    pub fn spellings_of(&self, folded: &str) -> Vec<&str> {
        let Spellings { text, parts } = self.all_spellings();
        let mut spans: Vec<Span> = parts.iter_hash(hash(folded)).copied().collect();
        spans.retain(|&span| fold_case(&text[span]) == folded);
        spans.sort_unstable();
        spans.into_iter().map(|span| &text[span]).collect()
    }

    /// The folded stems that `stem` may be a slip for. Many links may lack the same page.
    pub fn slips(&self, stem: &str) -> Arc<Slips> {
        let folded = fold_case(stem);
        self.slips.get(&folded, || {
            let near = self.similar().slips(&folded).into_iter();
            near.map(|(edits, name)| (edits, name.to_owned())).collect()
        })
    }

    /// The folded stems and extensions.
    fn similar(&self) -> &SimilarNames {
        self.similar.get_or_init(|| {
            let Spellings { text, parts } = self.all_spellings();
            SimilarNames::new(parts.iter().map(|&span| fold_case(&text[span])))
        })
    }

    /// The files that are known by the same name as `path`, unless there are very many.
    pub fn namesakes(&self, path: &str) -> Vec<&'p RelPath> {
        let (name, files) = (known_as(path), self.project.tree.files());
        let (all, wanted) = (self.all_namesakes(), hash(&name));
        let later = &all[all.partition_point(|it| it.0 < wanted)..];
        let alike = &later[..later.partition_point(|it| it.0 == wanted)];
        if alike.len() > MAX_NAMESAKES {
            return Vec::new();
        }
        alike
            .iter()
            .map(|&(_, index)| &files[index])
            .filter(|file| known_as(file) == name)
            .collect()
    }

    fn all_spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| {
            let tree = &self.project.tree;
            let maps = self.project.maps.iter().filter_map(|map| map.get());
            let urls = maps.flat_map(|map| &map.pages).flat_map(|page| split(&page.url, b'/'));
            let names = tree.files().iter().chain(tree.folders()).map(RelPath::name).chain(urls);
            let (mut text, mut parts) =
                (String::new(), HashTable::with_capacity(tree.files().len()));
            for part in names.flat_map(|name| <[&str; 2]>::from(split_extension(name))).map(nfc) {
                let is_it = |span: &Span| text[*span] == part;
                let rehash = |span: &Span| hash(&fold_case(&text[*span]));
                if let Entry::Vacant(free) = parts.entry(hash(&fold_case(&part)), is_it, rehash) {
                    free.insert(Span::new(text.len(), text.len() + part.len()));
                    text.push_str(&part);
                }
            }
            Spellings { text, parts }
        })
    }

    fn all_namesakes(&self) -> &[(u64, usize)] {
        self.namesakes.get_or_init(|| {
            let hashes = self.project.tree.files().iter().map(|file| hash(&known_as(file)));
            let mut all: Vec<(u64, usize)> = hashes.zip(0..).collect();
            all.sort_unstable();
            all
        })
    }
}

/// The stem by which a page is known: for an index, that of its folder.
pub(super) fn known_as(path: &str) -> String {
    let names = path.rsplit('/').filter(|name| !name.is_empty());
    let mut stems = names.map(|name| fold_case(split_extension(name).0));
    stems.find(|stem| !is_index_name(stem)).unwrap_or_default()
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}
