//! The names that a project uses, from which a broken link's right spelling is guessed.

use std::sync::OnceLock;

use canonry_syntax::text::{RelPath, SimilarNames, Tolerance, fold_case, nfc};
use rustc_hash::FxHashMap;

use super::Resolver;
use crate::url::split_extension;

/// A name that more files have than this says little about which one is meant.
const MAX_NAMESAKES: usize = 64;

/// Each part is made when it is first needed.
#[derive(Default)]
pub(super) struct KnownNames {
    /// The stems and extensions of all files, folders and URL segments, by their folded form.
    spellings: OnceLock<FxHashMap<String, Vec<String>>>,
    similar: OnceLock<SimilarNames>,
    /// Files by their folded stem; an index page by that of its folder.
    namesakes: OnceLock<FxHashMap<String, Vec<RelPath>>>,
}

/// The other names that a slip of the hand could have made `name` of, the closest first.
pub(super) fn slips<'n>(names: &'n SimilarNames, name: &str) -> Vec<(usize, &'n str)> {
    let mut near = names.near(name, Tolerance::Path);
    near.retain(|&(edits, _)| edits > 0);
    near
}

/// The stem by which a page is known: for an index, that of its folder.
fn known_as(path: &str) -> String {
    let names = path.rsplit(['/']).filter(|name| !name.is_empty());
    let mut stems = names.map(|name| fold_case(split_extension(name).0));
    stems.find(|stem| !matches!(stem.as_str(), "index" | "_index" | "readme")).unwrap_or_default()
}

impl Resolver<'_> {
    /// Gets ready to mend many links, on two cores; they would otherwise all wait for one.
    pub fn prepare_mends(&self) {
        rayon::join(|| self.similar_names(), || self.all_namesakes());
    }

    /// Every way in which the project spells a stem, or an extension with its dot.
    pub(super) fn spellings_of(&self, folded: &str) -> Option<&[String]> {
        self.all_spellings().get(folded).map(Vec::as_slice)
    }

    /// The folded stems and extensions.
    pub(super) fn similar_names(&self) -> &SimilarNames {
        let names = || SimilarNames::new(self.all_spellings().keys().cloned());
        self.known_names.similar.get_or_init(names)
    }

    /// The files that are known by the same name as `path`.
    pub(super) fn namesakes(&self, path: &str) -> Option<&[RelPath]> {
        let files = self.all_namesakes().get(&known_as(path))?;
        (files.len() <= MAX_NAMESAKES).then_some(files)
    }

    fn all_spellings(&self) -> &FxHashMap<String, Vec<String>> {
        self.known_names.spellings.get_or_init(|| {
            let tree = &self.project.tree;
            let maps = self.project.maps.iter().filter_map(|map| map.get());
            let urls = maps.flat_map(|map| &map.pages).flat_map(|page| page.url.split(['/']));
            let names = tree.files().iter().chain(tree.folders()).map(RelPath::name).chain(urls);
            let mut all = FxHashMap::<_, Vec<String>>::default();
            all.reserve(tree.files().len());
            for part in names.flat_map(|name| <[&str; 2]>::from(split_extension(name))).map(nfc) {
                let known = all.entry(fold_case(&part)).or_insert_with(|| Vec::with_capacity(1));
                if !known.iter().any(|spelling| *spelling == part) {
                    known.push(part.into_owned());
                }
            }
            all
        })
    }

    fn all_namesakes(&self) -> &FxHashMap<String, Vec<RelPath>> {
        self.known_names.namesakes.get_or_init(|| {
            let mut all = FxHashMap::<_, Vec<RelPath>>::default();
            all.reserve(self.project.tree.files().len());
            for file in self.project.tree.files() {
                let known = all.entry(known_as(file)).or_insert_with(|| Vec::with_capacity(1));
                known.push(file.clone());
            }
            all
        })
    }
}
