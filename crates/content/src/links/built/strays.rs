//! The dead links that no source wrote. A theme repeats its own on every page, so each is reported
//! once, with its count.

use std::collections::BTreeMap;

use canonry_model::{Finding, Location};
use canonry_project::Text;
use canonry_project::built::Kind;
use canonry_project::links::Verdict;
use canonry_project::url::Parts;
use canonry_syntax::text::{RelPath, Span, counted, holds_template};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Site;
use super::pages::{Place, Sighting};

/// A template that writes so many fragments with no id has a script that takes them, as filters do.
const FEWEST_CONTROLS: usize = 10;

/// What the links of one group have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'b> {
    /// A theme that knows where a page lies spells one URL differently at each depth.
    Fault(String),
    /// One that does not has one spelling and text, which miss something else from each page.
    Spelling(&'b str, u32),
}

impl Site<'_> {
    pub(super) fn stray_findings(
        &self,
        mut strays: Vec<Place>,
        sightings: &[Sighting],
    ) -> Vec<(Finding, Verdict)> {
        // A redirect to nowhere has been reported at the links that lead to it.
        let dead = sightings.iter().filter(|it| it.verdict.is_broken()).map(|it| it.built);
        let blamed: FxHashSet<usize> =
            dead.filter_map(|it| self.build.follow(it.page, self.link(it)).via).collect();
        strays.retain(|&it| self.link(it).kind != Kind::Refresh || !blamed.contains(&it.page));
        self.drop_harmless(&mut strays, sightings);

        let groups = self.groups(&strays);
        let mut by_place: BTreeMap<Location, (Vec<Place>, Vec<Location>)> = BTreeMap::new();
        let mut unwritten = Vec::new();
        for (group, mut places) in groups.iter().zip(self.places_in_templates(&groups)) {
            if places.is_empty() {
                unwritten.push(group);
                continue;
            }
            let at = places.remove(0);
            by_place.entry(at).or_insert((Vec::new(), places)).0.extend(group);
        }
        // One page may have thousands, and is read once for all of them.
        unwritten.sort_by_key(|group| group[0].page);
        for on_page in unwritten.chunk_by(|a, b| a[0].page == b[0].page) {
            let path = self.build.path(on_page[0][0].page);
            let html = self.html(&path);
            for &group in on_page {
                // The tokenizer counts bytes, and may stop within a character.
                let at = self.link(group[0]).at;
                let span = Span::new(
                    html.floor_char_boundary(at.start()),
                    html.ceil_char_boundary(at.end()),
                );
                by_place.entry(Location::new(&path, span)).or_default().0.extend(group);
            }
        }
        let finding = |(at, (mut group, others)): (Location, (Vec<Place>, Vec<Location>))| {
            group.sort_unstable();
            let (first, pages) = (group[0], group.chunk_by(|a, b| a.page == b.page).count());
            let mut finding = self.finding(first, at, self.href(first));
            if group.len() > 1 {
                let (times, pages) = (counted(group.len(), "time"), counted(pages, "page"));
                finding.message.to_mut().push_str(&format!(" ({times} on {pages})"));
            }
            let is_in_html = finding.at.path == self.build.path(first.page);
            finding.help(match self.origins.source_of[first.page] {
                _ if !is_in_html => format!("see `{}`", self.build.url(first.page)),
                Some(source) if pages == 1 => {
                    let source = self.project.display(&self.sources.all[source].path);
                    format!("the page is built from `{source}`, where this link was not found")
                }
                _ => "no source or template was found that writes this link".to_owned(),
            });
            for other in others {
                finding.related(other, "it is written here too");
            }
            (finding, self.verdict(first))
        };
        by_place.into_par_iter().map(finding).collect()
    }

    fn drop_harmless(&self, strays: &mut Vec<Place>, sightings: &[Sighting]) {
        let fragment = |place: Place| {
            (self.link(place).label, Parts::of(self.href(place)).fragment.unwrap_or_default())
        };
        let dead = sightings.iter().filter(|it| it.verdict == Verdict::MissingId);
        let reported: FxHashSet<_> = dead.map(|it| fragment(it.built)).collect();
        let images = sightings.iter().filter(|it| self.link(it.built).kind == Kind::Image);
        let dead_images: FxHashSet<(usize, &str)> = images
            .filter(|it| it.verdict.is_broken())
            .map(|it| (it.built.page, self.href(it.built)))
            .collect();
        let is_lone_fragment = |place: Place| self.href(place).starts_with('#');
        let mut lone: FxHashMap<usize, FxHashSet<&str>> = FxHashMap::default();
        for &place in strays.iter().filter(|&&place| is_lone_fragment(place)) {
            lone.entry(place.page).or_default().insert(self.href(place));
        }
        strays.retain(|&place| {
            let is_made = self.origins.source_of[place.page].is_none();
            // A page for printing repeats the others, with their links made fragments of its own.
            let is_repeat = is_lone_fragment(place) && reported.contains(&fragment(place));
            // Builds copy the templates of a theme, which no reader opens.
            let is_template = holds_template(self.href(place));
            // Many generators put a link to an image around it.
            let frames_image = dead_images.contains(&(place.page, self.href(place)));
            let is_control = is_lone_fragment(place)
                && self.build.pages[place.page].has_script
                && lone[&place.page].len() >= FEWEST_CONTROLS;
            // The page for errors has a `<base>`, since it is served at any URL.
            let is_on_error_page =
                is_lone_fragment(place) && self.build.path(place.page).name() == "404.html";
            !(is_control
                || is_on_error_page
                || frames_image
                || (is_made && (is_repeat || is_template)))
        });
    }

    /// Each is sorted.
    fn groups(&self, strays: &[Place]) -> Vec<Vec<Place>> {
        let spelling = |place: Place| (self.href(place), self.link(place).label);
        let faults: Vec<String> = strays.par_iter().map(|&place| self.fault(place)).collect();
        let mut per_fault: FxHashMap<&str, usize> = FxHashMap::default();
        let mut per_spelling: FxHashMap<(&str, u32), usize> = FxHashMap::default();
        for (&place, fault) in strays.iter().zip(&faults) {
            *per_fault.entry(fault).or_default() += 1;
            *per_spelling.entry(spelling(place)).or_default() += 1;
        }
        let mut groups: BTreeMap<Likeness, Vec<Place>> = BTreeMap::new();
        for (&place, fault) in strays.iter().zip(&faults) {
            let (href, label) = spelling(place);
            let likeness = if per_spelling[&(href, label)] > per_fault[fault.as_str()] {
                Likeness::Spelling(href, label)
            } else {
                Likeness::Fault(fault.clone())
            };
            groups.entry(likeness).or_default().push(place);
        }
        groups.into_values().collect()
    }

    fn html(&self, path: &RelPath) -> String {
        self.project.text(path).unwrap_or_else(|| {
            // The user has named a folder outside the project.
            let bytes = self.project.tree.files_view().read_bytes(path).unwrap_or_default();
            let text = Text::decode(bytes).text;
            self.project.keep_served(path, &text);
            text
        })
    }
}
