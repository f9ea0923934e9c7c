//! One verdict for each place where a destination is written, however many pages include it.

use std::sync::{Mutex, PoisonError};

use canonry_model::Location;
use canonry_project::links::{Part, Place, Resolution, Resolver, Verdict};
use canonry_project::outline::{Destination, Form};
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;

use super::Served;
use super::doubt::Membership;

/// A file with this many links has them judged on all cores.
const MANY_LINKS: usize = 1000;

/// The worst wins where pages disagree on a link that they include.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Broken,
    Unknown,
    Ok,
}

pub struct FileRecords<'r> {
    pub file: RelPath,
    /// In source order.
    pub records: Vec<Record<'r>>,
    pub served: Vec<Served>,
    /// Some page includes this file.
    pub is_included: bool,
}

pub struct Record<'r> {
    pub at: Span,
    pub standing: Standing,
    pub is_image: bool,
    /// The source that it reaches, or probably reaches.
    pub target: Option<RelPath>,
    pub membership: Option<Membership>,
    pub fault: Option<Box<Fault<'r>>>,
}

/// All that is needed to report a destination, once it is known that no doubt withdraws it.
pub struct Fault<'r> {
    pub place: Place<'r>,
    pub found: Resolution,
    /// The image would be found if its path were encoded.
    pub is_unencoded: bool,
    url: String,
    link: Destination<'static>,
}

pub struct Judge<'r, 'p> {
    pub resolver: &'r Resolver<'p>,
    /// The served site is to be probed.
    pub serves: bool,
}

impl Fault<'_> {
    pub fn link(&self) -> Destination<'_> {
        Destination { url: &self.url, ..self.link }
    }
}

impl<'r> Judge<'r, '_> {
    /// The records of those among `pages` and the files they include that are `wanted`; sorted.
    pub fn files(
        &self,
        pages: &[RelPath],
        wanted: &(dyn Fn(&RelPath) -> bool + Sync),
    ) -> Vec<FileRecords<'r>> {
        let of_page = |page: &RelPath| {
            let place = page.is_document().then(|| self.resolver.place(page)).flatten();
            let parts = place.map(|place| self.resolver.parts(&place).0);
            let parts = parts.into_iter().flatten().filter(|part| wanted(&part.place.file));
            parts.map(|part| self.part(&part, part.place.file != *page)).collect::<Vec<_>>()
        };
        let mut files: Vec<FileRecords> = pages.par_iter().flat_map_iter(of_page).collect();
        files.par_sort_by(|a, b| a.file.cmp(&b.file));
        files.dedup_by(|later, first| {
            let is_same = later.file == first.file;
            if is_same {
                first.absorb(later);
            }
            is_same
        });
        files
    }

    fn part(&self, part: &Part<'r>, is_included: bool) -> FileRecords<'r> {
        let (place, served) = (&part.place, Mutex::new(Vec::new()));
        let record = |link: Destination| {
            let mut found = self.resolver.resolve(place, &link);
            if part.is_partial && found.is_broken() {
                found.verdict = Verdict::Unknown;
            }
            if let Some(asked) = self.to_ask_for(place, &link, &found) {
                served.lock().unwrap_or_else(PoisonError::into_inner).push(asked);
            }
            self.record(place, &link, found)
        };
        let links = part.outline.destinations();
        let records = if links.len() < MANY_LINKS {
            links.map(record).collect()
        } else {
            links.collect::<Vec<_>>().into_par_iter().map(record).collect()
        };
        let mut served = served.into_inner().unwrap_or_else(PoisonError::into_inner);
        served.sort_by_key(|asked| asked.at.span);
        FileRecords { file: place.file.clone(), records, served, is_included }
    }

    /// What the served site is to be asked about an image, or about a fragment that is in doubt.
    fn to_ask_for(&self, place: &Place, link: &Destination, found: &Resolution) -> Option<Served> {
        let is_in_doubt =
            link.is_image || matches!(found.verdict, Verdict::UnknownId | Verdict::MissingId);
        let url = (self.serves && is_in_doubt)
            .then(|| self.resolver.served_url(place, link, found))??;
        Some(Served { at: Location::new(&place.file, link.at), url, is_image: link.is_image })
    }

    pub fn record(&self, place: &Place<'r>, link: &Destination, found: Resolution) -> Record<'r> {
        let if_encoded =
            link.is_image.then(|| self.resolver.reached_if_encoded(place, link)).flatten();
        let has_bare_space = link.is_image && link.form == Form::Html && link.url.contains(' ');
        let standing = match found.verdict {
            Verdict::Ok => Standing::Ok,
            Verdict::Missing(_) | Verdict::MissingId => Standing::Broken,
            Verdict::Unknown | Verdict::UnknownId | Verdict::Unplaced => Standing::Unknown,
        };
        let target = found.target.as_ref().and_then(|target| place.source_of(target));
        let is_unencoded = if_encoded.is_some();
        let is_fault = found.is_broken()
            || matches!(found.verdict, Verdict::Unplaced)
            || is_unencoded
            || has_bare_space;
        Record {
            at: link.at,
            standing,
            is_image: link.is_image,
            membership: Membership::of(place, link, &found, target.as_ref()),
            target: target.or(if_encoded),
            fault: is_fault.then(|| {
                let (url, link) = (link.url.to_owned(), Destination { url: "", ..*link });
                Box::new(Fault { place: place.clone(), found, is_unencoded, url, link })
            }),
        }
    }
}

impl FileRecords<'_> {
    /// Takes in the records of the same file as a part of another page.
    fn absorb(&mut self, other: &mut Self) {
        self.is_included |= other.is_included;
        self.records.append(&mut other.records);
        self.records.sort_by_key(|record| (record.at, record.standing));
        self.records.dedup_by_key(|record| record.at);
        if self.served.is_empty() {
            self.served = std::mem::take(&mut other.served);
        }
    }
}
