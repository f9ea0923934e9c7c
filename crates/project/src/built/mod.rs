//! A site as its generator built it: a folder of HTML, in which links are followed as a static host
//! and a browser would follow them.
//!
//! [`Build::read`] tokenizes each page once and keeps its ids and links, never its text. [`Origins`]
//! then says which source each page was made from, and [`Pairing`] which written link became which
//! built one.

mod address;
mod folder;
mod html;
mod mend;
mod origins;
mod pairing;
mod source;
mod wording;

use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;

use crate::Project;
use crate::links::{Reason, Verdict};
use crate::url::{MAX_REDIRECTS, Parts, decoded, is_route, sought_id};
use address::Address;
pub use folder::Folder;
use html::Html;
pub use html::{Kind, Region};
pub use origins::Origins;
pub use pairing::{Destination, Pairing};
pub use source::{Source, SourceLink, Sources};

/// A page with a script and fewer words than this is drawn in the browser.
const FEWEST_WORDS: u32 = 3;

pub struct Build<'p> {
    pub folder: &'p Folder,
    address: Address<'p>,
    /// One for each HTML file, at the index that it has in the folder.
    pub pages: Vec<Page>,
}

#[derive(Default)]
pub struct Page {
    /// What the spans of `ids` and `href`s point into.
    text: Box<str>,
    /// Sorted by their text.
    ids: Box<[Span]>,
    /// In order, less those of a `nav` that plainly work, which are most links of most sites.
    pub links: Box<[BuiltLink]>,
    /// The URL against which its links are resolved; `None` if a `<base>` names another host.
    base: Option<Box<str>>,
    /// The sources of which it shows some words, each with how many of that one's samples.
    pub quotes: Box<[(u32, u32)]>,
    edit_link: Option<Box<str>>,
    words: u32,
    pub has_script: bool,
    /// It is too large, or the system refused it.
    pub is_unread: bool,
}

#[derive(Clone, Copy)]
pub struct BuiltLink {
    /// The attribute's value in the HTML file.
    pub at: Span,
    href: Span,
    /// A hash of its text or alt text; 0 for none.
    pub label: u32,
    pub kind: Kind,
    pub region: Region,
    pub reach: Reach,
}

/// What the path of a link comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    File(u32),
    /// The host redirects it, or the link holds its own data.
    Something,
    Missing,
    /// It names the site's own host and a top folder that the build lacks, which that host may
    /// serve from elsewhere.
    Beside,
    Unknown(Reason),
    External,
}

/// A link, followed to its end.
#[derive(Clone, Copy)]
pub struct Followed {
    pub verdict: Verdict,
    /// The file at which it ends.
    pub file: Option<usize>,
    /// The last page that sent the reader on.
    pub via: Option<usize>,
}

impl<'p> Build<'p> {
    pub fn read(project: &'p Project, folder: &'p Folder, sources: &Sources) -> Self {
        let address = Address::of(project, folder);
        let read = |index| match Html::read(project, &folder.path(index), Some(sources)) {
            Some(html) => Page::of(html, &address, index),
            None => Page { is_unread: true, ..Page::default() },
        };
        let pages = (0..folder.page_count()).into_par_iter().map(read).collect();
        Self { folder, address, pages }
    }

    /// The path below which the folder is served, with a slash at each end.
    pub fn base(&self) -> String {
        format!("{}/", self.address.prefix)
    }

    /// The URL of a file, from the root of the host.
    pub fn url(&self, file: usize) -> String {
        self.address.url(file)
    }

    /// The decoded path, from the root of the host, that a link on `page` asks for.
    pub fn sought(&self, page: usize, link: &BuiltLink) -> String {
        let page = &self.pages[page];
        let url = self.address.absolute(page.base.as_deref(), page.href(link));
        url.map(|url| url.path).unwrap_or_default()
    }

    /// Whether something answers a decoded path from the root of the host.
    pub fn serves(&self, path: &str) -> bool {
        self.address.file_at(path).is_some()
    }

    /// Whether a URL with a host is on this site.
    pub fn is_own(&self, url: &str) -> bool {
        self.address.on_own_host(url).is_some()
    }

    pub fn follow(&self, page: usize, link: &BuiltLink) -> Followed {
        let fragment = Parts::of(self.pages[page].href(link)).fragment;
        self.follow_from(link.reach, fragment.filter(|_| link.kind == Kind::Link))
    }

    fn follow_from(&self, mut reach: Reach, fragment: Option<&str>) -> Followed {
        let mut via = None;
        for _ in 0..MAX_REDIRECTS {
            let verdict = match reach {
                Reach::File(file) => {
                    let file = file as usize;
                    if let Some(refresh) = self.pages.get(file).and_then(Page::refresh) {
                        (reach, via) = (refresh.reach, Some(file));
                        continue;
                    }
                    let verdict = match fragment.map_or(Verdict::Ok, |it| self.find_id(file, it)) {
                        // Only its script knows what such a page does with a fragment.
                        Verdict::MissingId if via.is_some() => {
                            Verdict::UnknownId(Reason::IdsFromCode)
                        }
                        verdict => verdict,
                    };
                    return Followed { verdict, file: Some(file), via };
                }
                Reach::Something => Verdict::Ok,
                Reach::External if via.is_some() => Verdict::Ok,
                Reach::Missing => Verdict::Missing,
                Reach::Beside | Reach::External => Verdict::Unknown(Reason::OutsideSite),
                Reach::Unknown(reason) => Verdict::Unknown(reason),
            };
            return Followed { verdict, file: None, via };
        }
        Followed { verdict: Verdict::Missing, file: None, via }
    }

    pub fn has_fragment(&self, file: usize, fragment: Option<&str>) -> bool {
        fragment.is_none_or(|fragment| self.find_id(file, fragment) == Verdict::Ok)
    }

    fn find_id(&self, file: usize, fragment: &str) -> Verdict {
        let (Some(page), Some(id)) = (self.pages.get(file), sought_id(fragment)) else {
            return Verdict::Ok;
        };
        if page.has_id(id) || page.has_id(&decoded(id)) {
            Verdict::Ok
        } else if page.is_unread {
            Verdict::UnknownId(Reason::UnreadablePage)
        } else if is_route(id) || id.contains('=') {
            Verdict::UnknownId(Reason::ScriptRoute)
        } else if page.has_script && page.words < FEWEST_WORDS {
            Verdict::UnknownId(Reason::IdsFromCode)
        } else {
            Verdict::MissingId
        }
    }

    pub fn path(&self, file: usize) -> RelPath {
        self.folder.path(file)
    }
}

impl Page {
    fn of(html: Html, address: &Address, index: usize) -> Self {
        let own_url = address.url(index);
        let base = match &html.base {
            Some(written) => address.absolute(Some(&own_url), written).map(|url| url.path),
            None => Some(own_url),
        };
        let mut text = String::new();
        let mut keep = |part: &str| {
            text.push_str(part);
            Span::new(text.len() - part.len(), text.len())
        };
        let mut ids: Vec<&str> = html.ids.iter().map(|&id| &html.text[id]).collect();
        ids.sort_unstable();
        ids.dedup();
        let mut links = Vec::new();
        for link in &html.links {
            let href = &html.text[link.href];
            let reach = address.reach(base.as_deref(), href);
            let is_own_page = reach == Reach::File(index as u32);
            let works = match (reach, href.split_once('#')) {
                (Reach::Missing, _) => false,
                (Reach::File(_), Some((_, id))) => is_own_page && ids.binary_search(&id).is_ok(),
                _ => true,
            };
            // A page that only reloads itself sends nobody on.
            if (link.region == Region::Nav && works) || (link.kind == Kind::Refresh && is_own_page)
            {
                continue;
            }
            let is_kept = !matches!(reach, Reach::External | Reach::Something);
            links.push(BuiltLink { href: keep(if is_kept { href } else { "" }), reach, ..*link });
        }
        // It is asked for whenever a link leads here.
        if let Some(refresh) = links.iter().position(|link| link.kind == Kind::Refresh) {
            links[..=refresh].rotate_right(1);
        }
        let ids = ids.into_iter().map(&mut keep).collect();
        Self {
            text: text.into(),
            ids,
            links: links.into(),
            base: base.map(Into::into),
            quotes: html.quotes.into(),
            edit_link: html.edit_link.map(Into::into),
            words: html.words,
            has_script: html.has_script,
            is_unread: false,
        }
    }

    /// As the HTML has it, with entities undone; empty if it leaves the site.
    pub fn href(&self, link: &BuiltLink) -> &str {
        &self.text[link.href]
    }

    /// The link by which the page sends its readers on, if that is all that it does.
    pub fn refresh(&self) -> Option<&BuiltLink> {
        self.links.first().filter(|link| link.kind == Kind::Refresh)
    }

    fn has_id(&self, id: &str) -> bool {
        self.ids.binary_search_by(|&own| self.text[own].cmp(id)).is_ok()
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().map(|&id| &self.text[id])
    }
}
