//! Finds a site's pages by source and by URL. The tables hold only numbers, and compare with what
//! the pages themselves keep: a copy of each key would double the size of a map.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::{Page, State};
use crate::url::split_ending;

#[derive(Default)]
pub(super) struct Lookup {
    by_source: HashTable<u32>,
    /// Hashed by the URL without its ending. `url.html` and `url/` are two entries.
    by_url: HashTable<Address>,
    other_urls: Vec<Box<str>>,
}

#[derive(Clone, Copy)]
struct Address {
    page: u32,
    /// Its index in `other_urls`, unless it is the page's own URL.
    other_url: Option<u32>,
}

fn hash(key: &str) -> u64 {
    FxBuildHasher.hash_one(key)
}

fn source_of(pages: &[Page], page: u32) -> &str {
    pages[page as usize].source.as_deref().unwrap_or_default()
}

impl Address {
    /// Its URL without the ending, and whether that ending names a folder.
    fn key<'a>(self, pages: &'a [Page], other_urls: &'a [Box<str>]) -> (&'a str, bool) {
        split_ending(match self.other_url {
            Some(index) => &other_urls[index as usize],
            None => &pages[self.page as usize].url,
        })
    }
}

impl Lookup {
    pub fn with_capacity(pages: usize) -> Self {
        let (by_source, by_url) =
            (HashTable::with_capacity(pages), HashTable::with_capacity(pages));
        Self { by_source, by_url, other_urls: Vec::new() }
    }

    pub fn of_source(&self, pages: &[Page], source: &str) -> Option<usize> {
        let found = self.by_source.find(hash(source), |&page| source_of(pages, page) == source);
        found.map(|&page| page as usize)
    }

    /// The page at `stem/`, or else the one at `stem.html`.
    pub fn at(&self, pages: &[Page], stem: &str, names_folder: bool) -> Option<usize> {
        let is_it = |it: &Address| it.key(pages, &self.other_urls) == (stem, names_folder);
        self.by_url.find(hash(stem), is_it).map(|address| address.page as usize)
    }

    /// Every URL without its ending, in any order and perhaps twice.
    pub fn stems<'a>(&'a self, pages: &'a [Page]) -> impl Iterator<Item = &'a str> {
        self.by_url.iter().map(|address| address.key(pages, &self.other_urls).0)
    }

    /// Of two pages with one source the first stays.
    pub fn add_source(&mut self, pages: &[Page], page: usize) {
        let Some(source) = pages[page].source.as_deref() else { return };
        let is_it = |other: &u32| source_of(pages, *other) == source;
        let rehash = |other: &u32| hash(source_of(pages, *other));
        self.by_source.entry(hash(source), is_it, rehash).or_insert(page as u32);
    }

    /// Of two pages at one URL the first stays, unless it is a draft.
    pub fn add_url(&mut self, pages: &[Page], page: usize, url: &str) {
        let mut address = Address { page: page as u32, other_url: None };
        if url != pages[page].url {
            address.other_url = Some(self.other_urls.len() as u32);
            self.other_urls.push(url.into());
        }
        let key = split_ending(url);
        let is_it = |it: &Address| it.key(pages, &self.other_urls) == key;
        let rehash = |it: &Address| hash(it.key(pages, &self.other_urls).0);
        match self.by_url.entry(hash(key.0), is_it, rehash) {
            Entry::Occupied(mut held) if pages[held.get().page as usize].state == State::Draft => {
                *held.get_mut() = address;
            }
            Entry::Occupied(_) => {}
            Entry::Vacant(free) => _ = free.insert(address),
        }
    }
}
