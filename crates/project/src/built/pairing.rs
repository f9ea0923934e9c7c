//! Which link of a source became which link of a built page.
//!
//! A generator may rewrite a destination's folders, ending and letter case, and seldom its last
//! name, its fragment or its text. Links are paired by the strictest of these likenesses first, and
//! in order among equals.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::wording::letters;
use super::{Build, BuiltLink, Kind, Reach, Region, SourceLink};
use crate::outline::Form;
use crate::url::{Parts, decoded, is_external, is_index_name, split_extension};

/// What a generator leaves of a destination.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Destination {
    name: u32,
    fragment: u32,
}

/// The links of one page, of which each can be paired once.
pub struct Pairing<'b> {
    build: &'b Build<'b>,
    page: usize,
    destinations: Vec<Destination>,
    pub is_taken: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Spelling,
    DestinationAndText,
    Destination,
    Text,
}

/// What two links have in common if they are alike.
type Key<'t> = (&'t str, Option<Destination>, u32, bool);

impl Destination {
    pub fn of(url: &str) -> Self {
        let Parts { path, fragment, .. } = Parts::of(url);
        let mut names = path.rsplit(['/', '\\']).filter_map(name_of);
        let fragment = fragment.map_or(0, |id| letters(0, &decoded(id)));
        Self { name: names.next().unwrap_or(0), fragment }
    }
}

/// Hashes of the names in a path.
pub(super) fn names_in(path: &str) -> Vec<u32> {
    path.split('/').filter_map(name_of).collect()
}

/// A page is known by its folder if it is an index.
fn name_of(segment: &str) -> Option<u32> {
    let stem = segment.strip_suffix(".markdown").unwrap_or(split_extension(segment).0);
    Some(letters(0, stem)).filter(|&name| name != 0 && !is_index_name(stem))
}

impl Likeness {
    fn key(self, url: &str, to: Destination, label: u32, is_image: bool) -> Option<Key<'_>> {
        Some(match self {
            Self::Text if label != 0 => ("", None, label, is_image),
            _ if url.is_empty() => return None,
            Self::Spelling => (url, None, label, is_image),
            Self::DestinationAndText => ("", Some(to), label, is_image),
            Self::Destination => ("", Some(to), 0, is_image),
            Self::Text => return None,
        })
    }
}

impl<'b> Pairing<'b> {
    pub fn new(build: &'b Build<'b>, page: usize) -> Self {
        let built = &build.pages[page];
        let destinations = built.links.iter().map(|it| Destination::of(built.href(it))).collect();
        Self { build, page, destinations, is_taken: vec![false; built.links.len()] }
    }

    /// For each of `written`, the index of the built link that it became.
    pub fn pair(&mut self, written: &[SourceLink]) -> Vec<Option<usize>> {
        use Likeness::*;
        let (build, page) = (self.build, &self.build.pages[self.page]);
        let mut paired = vec![None; written.len()];
        let is_on_site = |link: &SourceLink| !is_external(&link.url) || build.is_own(&link.url);
        let mut open: Vec<(usize, self::Destination)> = (written.iter().enumerate())
            .filter(|(_, link)| is_on_site(link))
            .map(|(index, link)| (index, self::Destination::of(&link.url)))
            .collect();
        let rounds = [
            (Spelling, true),
            (DestinationAndText, true),
            (Destination, true),
            (Text, true),
            // Some themes put the author's text where the markup says that the theme's is.
            (DestinationAndText, false),
        ];
        for (likeness, in_body) in rounds {
            if open.is_empty() {
                break;
            }
            let mut free: FxHashMap<Key, VecDeque<usize>> = FxHashMap::default();
            for (index, link) in page.links.iter().enumerate() {
                let (to, is_image) = (self.destinations[index], link.kind == Kind::Image);
                if !self.is_taken[index]
                    && (link.region == Region::Body) == in_body
                    && let Some(key) = likeness.key(page.href(link), to, link.label, is_image)
                {
                    free.entry(key).or_default().push_back(index);
                }
            }
            open.retain(|&(index, to)| {
                let link = &written[index];
                let key = likeness.key(&link.url, to, link.label, link.is_image);
                let alike = key.and_then(|key| free.get_mut(&key));
                let fits = |built: &mut usize| {
                    likeness != Text || self.may_become(link, to, &page.links[*built])
                };
                paired[index] = alike.and_then(|alike| alike.pop_front_if(fits));
                paired[index].is_none()
            });
            for &built in paired.iter().flatten() {
                self.is_taken[built] = true;
            }
        }
        paired
    }

    /// Whether a generator could have made `built` of a link with the same text and another name.
    fn may_become(&self, link: &SourceLink, to: Destination, built: &BuiltLink) -> bool {
        if !link.is_literal || !matches!(link.form, Form::Markdown | Form::Html) {
            return true;
        }
        let href = self.build.pages[self.page].href(built);
        let Parts { path, fragment, .. } = Parts::of(href);
        // A reference that leads nowhere may be left as a fragment.
        let became_fragment = fragment.is_some_and(|id| Destination::of(id).name == to.name)
            || href.strip_prefix('#').is_some_and(|rest| Destination::of(rest) == to);
        let keeps_fragment = Destination::of(href).fragment == to.fragment;
        let is_url = link.url.starts_with('/') && !link.is_image && !link.url.contains('.');
        match built.reach {
            _ if became_fragment && path.is_empty() => true,
            // A generator changes a name only to that of something that it has made.
            Reach::Missing | Reach::Beside => to.name == 0 && keeps_fragment,
            Reach::File(_) if is_url => to.name == 0 && keeps_fragment,
            _ => keeps_fragment || !self.build.follow(self.page, built).verdict.is_broken(),
        }
    }

    pub fn destination(&self, link: usize) -> Destination {
        self.destinations[link]
    }
}
