//! Which source each built page was made from.
//!
//! No one sign is enough: URLs are rewritten, lists and print pages repeat whole texts, and the
//! versions of a manual differ in little but their folder. So every likely couple gets a score from
//! all the signs, and the best couples are taken first.

use std::time::Duration;

use canonry_syntax::text::RelPath;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::pairing::names_in;
use super::{Build, Source, Sources};
use crate::Project;
use crate::url::Parts;

/// A name that more sources have than this leads to none of them.
const MAX_NAMESAKES: usize = 64;

/// File systems and archives round times by as much.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

pub struct Origins {
    /// By page.
    pub source_of: Vec<Option<usize>>,
    /// By source.
    pub page_of: Vec<Option<usize>>,
}

#[derive(Default)]
struct Signs {
    /// How many samples of the source the page shows.
    hits: u32,
    /// The page's "edit this page" link names the source.
    is_edited: bool,
    /// The generator's profile puts the source at the page's URL.
    is_routed: bool,
}

struct Couple {
    score: f32,
    page: usize,
    source: usize,
}

impl Origins {
    pub fn find(project: &Project, build: &Build, sources: &Sources) -> Self {
        let names: Vec<Vec<u32>> = sources.all.iter().map(|it| names_in(&it.path)).collect();
        let mut namesakes: FxHashMap<Option<u32>, Vec<usize>> = FxHashMap::default();
        let mut routed: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (index, source) in sources.all.iter().enumerate() {
            namesakes.entry(names[index].last().copied()).or_default().push(index);
            if let Some(page) = routed_page(project, build, &source.path) {
                routed.entry(page).or_default().push(index);
            }
        }
        let couples_of = |page: usize| {
            let built = &build.pages[page];
            let own_names = names_in(build.folder.name(page));
            let mut signs: FxHashMap<usize, Signs> = FxHashMap::default();
            for &(source, hits) in &built.quotes {
                signs.entry(source as usize).or_default().hits = hits;
            }
            let alike = namesakes.get(&own_names.last().copied());
            for &source in alike.filter(|it| it.len() <= MAX_NAMESAKES).into_iter().flatten() {
                signs.entry(source).or_default();
            }
            for &source in routed.get(&page).into_iter().flatten() {
                signs.entry(source).or_default().is_routed = true;
            }
            if let Some(source) = built.edit_link.as_deref().and_then(|it| edited(sources, it)) {
                signs.entry(source).or_default().is_edited = true;
            }
            let couple = |(source, signs): (usize, Signs)| {
                let likeness = likeness(&own_names, &names[source]);
                let score = signs.score(&sources.all[source], built.words, likeness)?;
                Some(Couple { score, page, source })
            };
            signs.into_iter().filter_map(couple).collect::<Vec<_>>()
        };
        let has_content =
            |&page: &usize| !build.pages[page].is_unread && build.pages[page].refresh().is_none();
        let pages = (0..build.pages.len()).into_par_iter().filter(has_content);
        Self::best_of(pages.flat_map_iter(couples_of).collect(), build, sources)
    }

    fn best_of(mut couples: Vec<Couple>, build: &Build, sources: &Sources) -> Self {
        couples.par_sort_unstable_by(|a, b| {
            b.score.total_cmp(&a.score).then((a.page, a.source).cmp(&(b.page, b.source)))
        });
        let mut source_of = vec![None; build.pages.len()];
        let mut page_of = vec![None; sources.all.len()];
        let mut is_settled = vec![false; build.pages.len()];
        for equals in couples.chunk_by(|a, b| a.page == b.page && a.score == b.score) {
            let page = equals[0].page;
            let mut free = equals.iter().filter(|couple| page_of[couple.source].is_none());
            let (Some(first), second, false) = (free.next(), free.next(), is_settled[page]) else {
                continue;
            };
            is_settled[page] = true;
            // Between two that fit equally well there is no telling.
            if second.is_none() {
                source_of[page] = Some(first.source);
                page_of[first.source] = Some(page);
            }
        }
        Self { source_of, page_of }
    }

    /// For each source, whether it was saved after its page, or has edits that are not yet saved.
    pub fn saved_later(&self, project: &Project, build: &Build, sources: &Sources) -> Vec<bool> {
        let view = project.tree.files_view();
        let modified = |path: &RelPath| view.system().metadata(path)?.modified;
        let is_later = |(source, page): (&Source, &Option<usize>)| {
            let times = page.and_then(|it| modified(&source.path).zip(modified(&build.path(it))));
            times.is_some_and(|(written, built)| written > built + CLOCK_SLACK)
        };
        let mut later: Vec<bool> =
            sources.all.par_iter().zip(&self.page_of).map(is_later).collect();
        // A fresh checkout is all newer than a build that was kept, and need not differ from it.
        let count = later.iter().filter(|&&it| it).count();
        if count > 2 && count * 2 > self.page_of.iter().flatten().count() {
            later.fill(false);
        }
        for source in view.overlaid().filter_map(|path| sources.index_of(path)) {
            later[source] = true;
        }
        later
    }
}

impl Signs {
    /// `None` if the signs are too weak to go by.
    fn score(&self, source: &Source, page_words: u32, likeness: f32) -> Option<f32> {
        let share = source.share(self.hits);
        // A list or a print page holds far more than this one source.
        let fill = (source.words as f32 / page_words.max(1) as f32).min(1.0);
        let is_likely = match share {
            _ if self.is_edited || self.is_routed => true,
            Some(share) if likeness >= NAMESAKE => share >= 0.3,
            Some(share) => share >= 0.6 && fill >= 0.1,
            None => likeness >= NAMESAKE,
        };
        if !is_likely {
            return None;
        }
        let named = 3.0 * f32::from(self.is_edited) + 1.5 * f32::from(self.is_routed);
        Some(named + 2.0 * share.unwrap_or(0.3) + likeness + 0.5 * fill)
    }
}

/// The least likeness of two paths that end in the same name.
const NAMESAKE: f32 = 0.5;

/// From 0 to 1: half for the last name, and half for the share of names that both paths have.
fn likeness(page: &[u32], source: &[u32]) -> f32 {
    // The home page has no name, and its source has at most that of the folder of sources.
    if page.is_empty() {
        return if source.len() <= 1 { NAMESAKE * 0.9 } else { 0.0 };
    }
    let shared = page.iter().filter(|name| source.contains(name)).count() as f32;
    let overlap = shared / page.len().max(source.len()) as f32;
    NAMESAKE * f32::from(page.last() == source.last()) + 0.45 * overlap
}

fn routed_page(project: &Project, build: &Build, source: &RelPath) -> Option<usize> {
    let map = project.map(project.sites.index_of(source)?);
    let page = &map.pages[map.page_of(source)?];
    if page.url.is_empty() || page.is_guessed || !page.is_built() {
        return None;
    }
    let flat = || build.folder.serving(page.url.strip_suffix('/')?);
    build.folder.serving(&page.url).or_else(flat).map(|file| file as usize)
}

/// The source whose path an edit link ends in; the longest, since a branch's name may have slashes.
fn edited(sources: &Sources, link: &str) -> Option<usize> {
    let path = Parts::of(link.split_once("/edit/")?.1).path;
    path.match_indices('/').find_map(|(at, _)| sources.index_of(&path[at + 1..]))
}
