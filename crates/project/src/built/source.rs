//! What is needed of a source to know it again in a build: samples of its prose, and its links with
//! their texts.

use canonry_syntax::text::{RelPath, Span, nfc, starting_in};
use canonry_syntax::{Document, InlineKind, LinkContext, LinkForm, WrittenLink, decode_entities};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::wording::{Triples, letters};
use crate::Project;
use crate::outline::{Form, Link};

/// How many runs of three words stand for a source.
const SAMPLES: usize = 16;

/// Words that more sources have than this say nothing about which one a page shows.
const MAX_OWNERS: usize = 64;

pub struct Sources {
    /// Sorted by path.
    pub all: Vec<Source>,
    /// The index of each sample in `owners`.
    samples: FxHashMap<u64, u32>,
    owners: Vec<Vec<u32>>,
}

pub struct Source {
    pub path: RelPath,
    /// In the order in which a reader meets them, so a definition once for each use.
    pub links: Vec<SourceLink>,
    pub(super) samples: Vec<u64>,
    pub(super) words: u32,
    /// It has no template or component, so a build leaves nothing of it out.
    pub is_plain: bool,
}

pub struct SourceLink {
    /// Where its destination is written.
    pub at: Span,
    /// With known templates expanded.
    pub url: Box<str>,
    /// A hash of its text or alt text; 0 if it has none, or if only a build knows it.
    pub label: u32,
    pub form: Form,
    pub is_image: bool,
    /// The file spells `url` letter for letter.
    pub is_literal: bool,
}

impl Sources {
    /// `paths` are sorted.
    pub fn read(project: &Project, paths: &[RelPath]) -> Self {
        let read = |path: &RelPath| {
            let text = project.tree.files_view().read(path).ok()?.text;
            Some(Source::of(project, &Document::parse(path, &text, project.dialect(path))))
        };
        let mut all: Vec<Source> = paths.par_iter().filter_map(read).collect();
        let (mut samples, mut owners) = (FxHashMap::default(), Vec::<Vec<u32>>::new());
        for (source, index) in all.iter().zip(0..) {
            for &sample in &source.samples {
                let slot = *samples.entry(sample).or_insert(owners.len() as u32) as usize;
                owners.resize(owners.len().max(slot + 1), Vec::new());
                owners[slot].push(index);
            }
        }
        samples.retain(|_, slot| owners[*slot as usize].len() <= MAX_OWNERS);
        for source in &mut all {
            source.samples.retain(|sample| samples.contains_key(sample));
        }
        Self { all, samples, owners }
    }

    pub fn index_of(&self, path: &str) -> Option<usize> {
        self.all.binary_search_by(|source| source.path.as_str().cmp(path)).ok()
    }

    pub(super) fn sample(&self, triple: u64) -> Option<u32> {
        self.samples.get(&triple).copied()
    }

    /// The sources that have any of `samples`, sorted, each with how many.
    pub(super) fn quoted_by(&self, mut samples: Vec<u32>) -> Vec<(u32, u32)> {
        samples.sort_unstable();
        samples.dedup();
        let mut owners: Vec<u32> =
            samples.iter().flat_map(|&it| &self.owners[it as usize]).copied().collect();
        owners.sort_unstable();
        owners.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect()
    }
}

impl Source {
    fn of(project: &Project, doc: &Document) -> Self {
        let (mut triples, mut words) = (Vec::new(), 0);
        for run in doc.prose().filter(|run| !run.style.image) {
            let mut reader = Triples::default();
            reader.read(doc.source(run.span), |triple| triples.push(triple));
            words += reader.words;
        }
        // The first are what a list of posts shows. The least hashes are an even sample of the rest.
        let opening: Vec<u64> = triples.iter().step_by(3).take(3).copied().collect();
        if triples.len() > SAMPLES {
            triples.select_nth_unstable(SAMPLES);
            triples.truncate(SAMPLES);
        }
        let mut samples = [opening, triples].concat();
        samples.sort_unstable();
        samples.dedup();
        let has_template = doc.inlines.iter().any(|it| it.kind == InlineKind::Template);
        let is_plain =
            !has_template && doc.tags.is_empty() && !doc.source(doc.body).contains(":::");
        Self { path: doc.path.clone(), links: links_of(project, doc), samples, words, is_plain }
    }

    /// The share of its samples that `hits` are; `None` if it has too little prose to tell.
    pub fn share(&self, hits: u32) -> Option<f32> {
        if self.samples.len() < 3 { None } else { Some(hits as f32 / self.samples.len() as f32) }
    }
}

/// The outline knows what the generator adds and expands. The document knows the links' texts, and
/// has those that name a host.
fn links_of(project: &Project, doc: &Document) -> Vec<SourceLink> {
    let outline = project.outline(doc.path).unwrap_or_default();
    let known: FxHashMap<Span, Link> = outline.links().map(|link| (link.at, link)).collect();
    let source_link = |link: &Link, label| SourceLink {
        at: link.at,
        url: link.url.into(),
        label,
        form: link.form,
        is_image: link.is_image,
        is_literal: doc.text.get(link.at.range()) == Some(link.url),
    };
    let is_shown = |it| !matches!(it, LinkContext::Hidden | LinkContext::UnusedDefinition);
    let (mut links, mut seen) = (Vec::new(), FxHashSet::default());
    for written in doc.all_links() {
        if written.form == LinkForm::Definition || !is_shown(written.context) {
            continue;
        }
        let with_host = Link {
            is_image: written.is_image,
            ..Link::new(written.destination, &written.url, Form::Markdown)
        };
        let link = known.get(&written.destination).unwrap_or(&with_host);
        if !link.url.is_empty() {
            seen.insert(link.at);
            links.push((written.span.start(), source_link(link, label_of(doc, &written))));
        }
    }
    for link in outline.links().filter(|it| is_shown(it.context) && !seen.contains(&it.at)) {
        links.push((link.at.start(), source_link(&link, 0)));
    }
    links.sort_by_key(|(start, _)| *start);
    links.into_iter().map(|(_, link)| link).collect()
}

fn label_of(doc: &Document, link: &WrittenLink) -> u32 {
    let Some(text) = link.text else { return 0 };
    let is_attribute = link.is_image && link.tag.is_some();
    if is_attribute || matches!(link.form, LinkForm::Wiki | LinkForm::Auto) {
        return letters(0, &decode_entities(doc.source(text)));
    }
    let mut label = 0;
    for inline in starting_in(&doc.inlines, text, |inline| inline.span) {
        let written = doc.source(inline.span);
        match inline.kind {
            InlineKind::Template | InlineKind::Math => return 0,
            InlineKind::Tag | InlineKind::Comment => {}
            _ if inline.style.image && !link.is_image => {}
            InlineKind::Entity => label = letters(label, &decode_entities(written)),
            _ => label = letters(label, &nfc(written)),
        }
    }
    label
}
