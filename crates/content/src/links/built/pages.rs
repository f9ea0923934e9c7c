//! Follows the links of each built page, and traces them to the sources that wrote them.

use canonry_project::built::{Destination, Kind, Pairing, Reach, Region, SourceLink};
use canonry_project::links::{Reason, Verdict};
use canonry_project::outline::Form;
use canonry_project::url::{Parts, decoded, is_external};
use canonry_syntax::text::{Span, holds_template};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Site;

/// A page that shows this share of a source's samples shows that source.
const SHOWN: f32 = 0.5;

/// A link of the build: its page, and its place among that page's links.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub page: usize,
    pub link: usize,
}

/// A source's link, as one page shows it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub source: usize,
    /// Its index among the source's links, and where its destination is written.
    pub link: usize,
    pub at: Span,
    pub built: Place,
    pub verdict: Verdict,
}

#[derive(Default)]
pub struct Judged {
    /// The worst for each destination that is written, sorted.
    pub sightings: Vec<Sighting>,
    /// The dead links that no source wrote.
    pub strays: Vec<Place>,
}

impl Site<'_> {
    pub(super) fn judge_pages(&mut self) -> Judged {
        let pair = |page| {
            let mut pairing = Pairing::new(self.build, page);
            let source = self.origins.source_of[page].map(|it| &self.sources.all[it]);
            let paired = source.map(|it| pairing.pair(&it.links)).unwrap_or_default();
            (pairing, paired)
        };
        let paired: Vec<_> = (0..self.build.pages.len()).into_par_iter().map(pair).collect();
        for (page, (_, paired)) in paired.iter().enumerate() {
            if let Some(source) = self.origins.source_of[page] {
                self.is_changed[source] |= self.differs(source, page, paired);
            }
        }
        let judge = |(page, (pairing, own)): (usize, (Pairing, Vec<_>))| {
            self.judge_page(page, pairing, &own)
        };
        let pages: Vec<Judged> = paired.into_par_iter().enumerate().map(judge).collect();
        let mut all = Judged::default();
        for page in pages {
            all.sightings.extend(page.sightings);
            all.strays.extend(page.strays);
        }
        all.sightings.par_sort_unstable_by_key(|it| {
            let is_elsewhere = self.origins.page_of[it.source] != Some(it.built.page);
            let is_unknown = it.verdict.reason().is_some();
            (it.source, it.at, !it.verdict.is_broken(), is_elsewhere, !is_unknown, it.built)
        });
        all.sightings.dedup_by_key(|it| (it.source, it.at));
        all
    }

    /// Whether the page plainly lacks a link or the prose of its source, whatever the clock says.
    fn differs(&self, source: usize, page: usize, paired: &[Option<usize>]) -> bool {
        let written = &self.sources.all[source];
        let is_lost = |(link, built): (&SourceLink, &Option<usize>)| {
            built.is_none()
                && link.is_literal
                && link.form == Form::Markdown
                && link.label != 0
                && !link.is_image
                && !is_external(&link.url)
        };
        let lacks_prose = self.share(page, source).is_some_and(|share| share < SHOWN);
        written.is_plain && (lacks_prose || written.links.iter().zip(paired).any(is_lost))
    }

    fn share(&self, page: usize, source: usize) -> Option<f32> {
        let quotes = &self.build.pages[page].quotes;
        let found = quotes.binary_search_by_key(&source, |quote| quote.0 as usize);
        self.sources.all[source].share(found.map_or(0, |at| quotes[at].1))
    }

    /// The sources that have no page of their own, and whose text this page shows.
    pub(super) fn inserts(&self, page: usize) -> impl Iterator<Item = usize> {
        let quoted = self.build.pages[page].quotes.iter().map(|quote| quote.0 as usize);
        quoted.filter(move |&source| {
            self.origins.page_of[source].is_none()
                && self.share(page, source).is_some_and(|share| share >= SHOWN)
        })
    }

    /// The files that `source` is known to include.
    fn includes(&self, source: usize) -> Vec<usize> {
        let resolver = self.index.resolver;
        let Some(origin) = resolver.origin(&self.sources.all[source].path) else {
            return Vec::new();
        };
        let parts = resolver.parts(&origin).0.into_iter().skip(1);
        parts.filter_map(|part| self.sources.index_of(&part.origin.file)).collect()
    }

    fn judge_page(&self, page: usize, mut pairing: Pairing, own: &[Option<usize>]) -> Judged {
        let mut judged = Judged::default();
        let mut sight = |source: usize, paired: &[Option<usize>]| {
            for (link, built) in paired.iter().enumerate() {
                if let Some(built) = *built {
                    judged.sightings.extend(self.sighting(
                        source,
                        link,
                        Place { page, link: built },
                    ));
                }
            }
        };
        let source = self.origins.source_of[page];
        if let Some(source) = source {
            sight(source, own);
            let mut others = self.includes(source);
            // Another version of this page is no part of it.
            let name = |it: usize| self.sources.all[it].path.name();
            others.extend(self.inserts(page).filter(|&it| name(it) != name(source)));
            for other in others {
                sight(other, &pairing.pair(&self.sources.all[other].links));
            }
        }
        let mut quoted = None;
        for (index, link) in self.build.pages[page].links.iter().enumerate() {
            let built = Place { page, link: index };
            // What a refresh comes to at another page is that page's fault.
            let followed = self.build.follow(page, link);
            let is_others = link.kind == Kind::Refresh && followed.via.is_some_and(|it| it != page);
            if pairing.is_taken[index] || is_others || !self.verdict(built).is_broken() {
                continue;
            }
            if link.region != Region::Body {
                judged.strays.push(built);
                continue;
            }
            let key = (pairing.destination(index), link.label);
            let writers = quoted.get_or_insert_with(|| self.quoted_links(page));
            match writers.get(&key).map(Vec::as_slice) {
                Some(&[(writer, link)]) => {
                    judged.sightings.extend(self.sighting(writer, link, built))
                }
                // Each of them answers for it on its own page.
                Some(all) if all.iter().all(|it| self.is_dead_at_home(it.0, key)) => {}
                // It may have been taken out since the build.
                _ if self.shows_changed(page) => {}
                _ => judged.strays.push(built),
            }
        }
        judged
    }

    /// `None` if the source has changed, so that it is judged for itself.
    fn sighting(&self, source: usize, link: usize, built: Place) -> Option<Sighting> {
        if self.is_changed[source] {
            return None;
        }
        let written = &self.sources.all[source].links[link];
        let reach = self.build.pages[built.page].links[built.link].reach;
        let href = self.href(built);
        let is_placeholder = |part: &str| holds_template(part) && self.is_copied(source);
        let verdict = match self.verdict(built) {
            // The generator put the host in front, so the author meant a page of this site.
            _ if reach == Reach::Beside && !is_external(&written.url) => Verdict::Missing,
            Verdict::UnknownId(Reason::ChangedPage) => return None,
            // Another program fills it in, as it does the template of an e-mail.
            Verdict::Missing if is_placeholder(&Parts::of(href).path) => {
                Verdict::Unknown(Reason::Computed)
            }
            Verdict::MissingId if Parts::of(href).fragment.is_some_and(is_placeholder) => {
                Verdict::UnknownId(Reason::Computed)
            }
            verdict => verdict,
        };
        Some(Sighting { source, link, at: written.at, built, verdict })
    }

    /// Whether it is HTML that a build takes as it is.
    fn is_copied(&self, source: usize) -> bool {
        let path = &self.sources.all[source].path;
        path.is_html() && self.project.outline(path).is_some_and(|it| !it.has_front_matter)
    }

    /// That of the build, less what it cannot know of the ids of a page.
    pub(super) fn verdict(&self, place: Place) -> Verdict {
        let page = &self.build.pages[place.page];
        let link = &page.links[place.link];
        let followed = self.build.follow(place.page, link);
        let Some(fragment) = Parts::of(page.href(link)).fragment else { return followed.verdict };
        let source = followed.file.and_then(|file| *self.origins.source_of.get(file)?);
        match (followed.verdict, source) {
            (Verdict::Ok | Verdict::MissingId, Some(source)) if self.is_changed[source] => {
                Verdict::UnknownId(Reason::ChangedPage)
            }
            (Verdict::MissingId, Some(source)) if self.redirects_fragment(source, fragment) => {
                Verdict::Ok
            }
            (verdict, _) => verdict,
        }
    }

    /// A script does that, by a table in the site's config.
    fn redirects_fragment(&self, source: usize, fragment: &str) -> bool {
        let origin = self.index.resolver.origin(&self.sources.all[source].path);
        let on = origin.and_then(|origin| origin.on);
        on.is_some_and(|on| on.map.redirects_fragment(on.page, &decoded(fragment)))
    }

    /// The links of the sources that a page repeats, as lists and print pages do. Where several
    /// sources have the same link, those that the page shows most of are kept.
    fn quoted_links(&self, page: usize) -> FxHashMap<(Destination, u32), Vec<(usize, usize)>> {
        let own = self.origins.source_of[page];
        let mut quotes = self.build.pages[page].quotes.to_vec();
        quotes.extend(own.map(|source| (source as u32, u32::MAX)));
        quotes.sort_unstable_by_key(|&(source, hits)| (std::cmp::Reverse(hits), source));
        let mut links: FxHashMap<_, (u32, Vec<(usize, usize)>)> = FxHashMap::default();
        for (source, hits) in quotes {
            let source = source as usize;
            for (index, link) in self.sources.all[source].links.iter().enumerate() {
                if is_external(&link.url) && !self.build.is_own(&link.url) {
                    continue;
                }
                let key = (Destination::of(&link.url), link.label);
                let (most, writers) = links.entry(key).or_insert((hits, Vec::new()));
                if *most == hits && writers.last().is_none_or(|last| last.0 != source) {
                    writers.push((source, index));
                }
            }
        }
        links.into_iter().map(|(key, (_, writers))| (key, writers)).collect()
    }

    fn is_dead_at_home(&self, source: usize, key: (Destination, u32)) -> bool {
        let Some(home) = self.origins.page_of[source] else { return false };
        let page = &self.build.pages[home];
        page.links.iter().any(|link| {
            link.label == key.1
                && Destination::of(page.href(link)) == key.0
                && self.build.follow(home, link).verdict.is_broken()
        })
    }

    fn shows_changed(&self, page: usize) -> bool {
        let is_shown = |source| self.share(page, source).is_some_and(|share| share >= SHOWN);
        let mut quoted = self.build.pages[page].quotes.iter().map(|quote| quote.0 as usize);
        self.origins.source_of[page].is_some_and(|source| self.is_changed[source])
            || quoted.any(|source| self.is_changed[source] && is_shown(source))
    }
}
