//! Where a build is served, and what its host answers there.

use std::sync::OnceLock;

use canonry_syntax::text::{BOM, RelPath, commonest, fold_case, nfc};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::serving;
use super::html::Html;
use super::{Folder, Kind, Reach};
use crate::Project;
use crate::links::Reason;
use crate::sites::HostRules;
use crate::url::{Parts, below, extension_of, is_external, joined, split_ending};

/// So many pages, spread over the folder, are asked where they are served.
const SAMPLED_PAGES: usize = 16;

/// The most segments that a base path is looked for in.
const LONGEST_BASE: usize = 4;

/// So many different links show a base path, though most pages have none of them.
const FEWEST_SIGNS: usize = 3;

pub(super) struct Address<'p> {
    project: &'p Project,
    folder: &'p Folder,
    /// The base path without its final slash.
    pub prefix: String,
    /// Otherwise the pages link only by relative paths, and could be served below any folder.
    is_prefix_known: bool,
    /// In lower case, and without `www.`.
    hosts: FxHashSet<String>,
    rules: HostRules,
    /// The first segment of every path.
    top_names: FxHashSet<&'p str>,
    /// By their paths in lower case.
    folded: OnceLock<FxHashMap<Box<str>, u32>>,
}

pub(super) struct Absolute {
    /// Decoded, and from the root of the host.
    pub path: String,
    climbs: bool,
    names_host: bool,
}

impl<'p> Address<'p> {
    pub fn of(project: &'p Project, folder: &'p Folder) -> Self {
        let step = folder.page_count().div_ceil(SAMPLED_PAGES);
        let sampled = (0..folder.page_count()).into_par_iter().step_by(step);
        let read = |page| Some((page, Html::read(project, &folder.path(page), None)?));
        let mut sample: Vec<(usize, Html)> = sampled.filter_map(read).collect();
        // The canonical URL of a page that redirects is that of another.
        sample.retain(|(_, html)| html.links.iter().all(|link| link.kind != Kind::Refresh));
        let top_names = folder.names().filter_map(|name| name.split('/').next()).collect();
        let mut address = Self {
            project,
            folder,
            prefix: String::new(),
            is_prefix_known: false,
            hosts: FxHashSet::default(),
            rules: HostRules::of(project, &folder.root),
            top_names,
            folded: OnceLock::new(),
        };
        let canonical = commonest(sample.iter().filter_map(|it| address.canonical_root(it)));
        address.find_hosts(canonical.as_ref().map(|(host, _)| host.clone()));
        let prefix = address.find_prefix(&sample, canonical.map(|(_, prefix)| prefix));
        address.is_prefix_known = prefix.is_some();
        address.prefix = prefix.unwrap_or_default();
        address
    }

    /// The host and the base path that a page's canonical URL shows, if it is the page's own.
    fn canonical_root(&self, (page, html): &(usize, Html)) -> Option<(String, String)> {
        let (host, rest) = split_authority(html.canonical.as_deref()?)?;
        let (canonical, own) = (Parts::of(rest).path, format!("/{}", self.folder.name(*page)));
        let prefix = split_ending(&canonical).0.strip_suffix(split_ending(&own).0)?;
        Some((host, prefix.to_owned()))
    }

    fn find_hosts(&mut self, canonical: Option<String>) {
        let cname = self.project.tree.files_view().read(&self.folder.root.join("CNAME")).ok();
        let named = cname.and_then(|it| {
            split_authority(&format!("//{}", it.text.trim_start_matches(BOM).trim())).map(|it| it.0)
        });
        self.hosts.extend(canonical.into_iter().chain(named));
        // Of several sites, nothing says which one this is a build of.
        if let [site] = self.project.sites.all() {
            self.hosts.extend(site.address.as_deref().and_then(split_authority).map(|it| it.0));
        }
    }

    /// What the build itself shows outranks the generator's config, which a flag may have overruled.
    fn find_prefix(&self, sample: &[(usize, Html)], canonical: Option<String>) -> Option<String> {
        let sites = &self.project.sites;
        if let Some(declared) = &sites.declared_base {
            // A folder that is laid out for upload holds the base path itself.
            let holds_base =
                self.folder.serving(declared).is_some() && self.folder.serving("/").is_none();
            return Some(if holds_base { "" } else { declared.trim_end_matches('/') }.to_owned());
        }
        let hrefs = || {
            sample.iter().flat_map(|(page, html)| {
                html.links.iter().map(|link| (*page, link.kind, &html.text[link.href]))
            })
        };
        let is_of_theme = |href| matches!(extension_of(&Parts::of(href).path), Some("css" | "js"));
        let loaded = hrefs().filter(|&(_, kind, href)| kind == Kind::Resource && is_of_theme(href));
        let by_theme = commonest(loaded.filter_map(|(.., href)| self.prefix_of(href)));
        let by_links = || {
            let links = hrefs().filter(|&(_, kind, _)| kind == Kind::Link);
            self.prefix_of_links(links.map(|(page, _, href)| (page, href)), sample.len())
        };
        let configured = || match sites.all() {
            [site] if site.address.is_some() || !site.prefix().is_empty() => {
                Some(site.prefix().to_owned())
            }
            _ => None,
        };
        // Authors forget the base path in links. A theme that forgot it would have no styles.
        by_theme.or(canonical).or_else(configured).or_else(by_links)
    }

    /// The base path that the `links` of so many `pages` show, each given with its page. A mistaken
    /// link or two, such as `/src/a.html`, would look like one.
    fn prefix_of_links<'h>(
        &self,
        links: impl Iterator<Item = (usize, &'h str)>,
        pages: usize,
    ) -> Option<String> {
        let mut signs: Vec<_> =
            links.filter_map(|(page, href)| Some((self.prefix_of(href)?, page, href))).collect();
        let prefix = commonest(signs.iter().map(|(prefix, ..)| prefix))?.clone();
        signs.retain(|(own, ..)| *own == prefix);
        let (holders, hrefs): (FxHashSet<usize>, FxHashSet<&str>) =
            signs.into_iter().map(|(_, page, href)| (page, href)).unzip();
        let is_borne_out = 2 * holders.len() > pages || hrefs.len() >= FEWEST_SIGNS;
        if prefix.is_empty() || is_borne_out { Some(prefix) } else { None }
    }

    /// The start of a path from the root of the host without which it names a file of the build.
    fn prefix_of(&self, href: &str) -> Option<String> {
        let href = if is_external(href) { self.on_own_host(href)? } else { href };
        let path = Parts::of(href).path;
        if !path.starts_with('/') {
            return None;
        }
        let mut cuts = path.match_indices('/').map(|(at, _)| at).take(LONGEST_BASE + 1);
        // The root is served whatever stands before it, so that shows nothing.
        let names_file =
            |rest: &str| !split_ending(rest).0.is_empty() && self.folder.serving(rest).is_some();
        cuts.find(|&at| names_file(&path[at..])).map(|at| path[..at].to_owned())
    }

    /// What follows the host of a URL that is on this site's.
    pub fn on_own_host<'u>(&self, url: &'u str) -> Option<&'u str> {
        if self.hosts.is_empty() {
            return None;
        }
        let (host, rest) = split_authority(url)?;
        if self.hosts.contains(&host) { Some(rest) } else { None }
    }

    pub fn url(&self, file: usize) -> String {
        let name = nfc(self.folder.name(file));
        let is_index = name == "index.html" || name.ends_with("/index.html");
        let name = if is_index { name.trim_end_matches("index.html") } else { &name };
        format!("{}/{name}", self.prefix)
    }

    /// Where a browser goes from the page at `from`; `None` if it leaves the host.
    pub fn absolute(&self, from: Option<&str>, href: &str) -> Option<Absolute> {
        let cleaned;
        let mut href = href;
        if href.bytes().any(|byte| matches!(byte, b'\\' | b'\t' | b'\n' | b'\r')) {
            cleaned = href.replace('\\', "/").replace(['\t', '\n', '\r'], "");
            href = &cleaned;
        }
        let names_host = is_external(href);
        let (from, href) = if names_host { ("/", self.on_own_host(href)?) } else { (from?, href) };
        let (path, climbs) = match Parts::of(href).path {
            path if path.is_empty() => (from.to_owned(), false),
            path => joined(from, &path),
        };
        Some(Absolute { path, climbs, names_host })
    }

    pub fn reach(&self, from: Option<&str>, href: &str) -> Reach {
        let Some(Absolute { path, climbs, names_host }) = self.absolute(from, href) else {
            return if href.starts_with("data:") { Reach::Something } else { Reach::External };
        };
        let may_have_left = climbs && !self.is_prefix_known;
        if !may_have_left && let Some(file) = self.file_at(&path) {
            return Reach::File(file);
        }
        let within = below(&path, &self.prefix);
        if self.rules.redirects(&path) || within.is_some_and(|it| self.rules.redirects(it)) {
            return Reach::Something;
        }
        let assumed = &self.project.sites.assumed;
        if within.into_iter().chain([&*path]).any(|it| assumed.is_match(it.trim_start_matches('/')))
        {
            return Reach::Unknown(Reason::Assumed);
        }
        if may_have_left || within.is_none() {
            // No neighbour on the host is meant by a source's name, or by a page of this site.
            let is_known = self.folder.serving(&path).is_some() || self.has_top_folder_of(&path);
            let lacks_base = !climbs && !names_host && is_known;
            let is_ours = (lacks_base && path != "/") || RelPath::new(&path).is_markdown();
            return if is_ours { Reach::Missing } else { Reach::Unknown(Reason::OutsideSite) };
        }
        let is_ours = || self.has_top_folder_of(&path) || self.file_in_any_case(&path).is_some();
        if names_host && self.prefix.is_empty() && !is_ours() {
            return Reach::Beside;
        }
        Reach::Missing
    }

    fn has_top_folder_of(&self, path: &str) -> bool {
        self.top_names.contains(path.split('/').nth(1).unwrap_or_default())
    }

    /// The file at a decoded path from the root of the host.
    pub fn file_at(&self, path: &str) -> Option<u32> {
        let within = below(path, &self.prefix)?;
        let exact = self.folder.serving(within);
        if exact.is_some() || !self.rules.is_tolerant {
            return exact;
        }
        self.file_in_any_case(within).or_else(|| self.file_in_any_case(within.strip_suffix('/')?))
    }

    /// For a path from the folder.
    pub fn file_in_any_case(&self, path: &str) -> Option<u32> {
        let all = || self.folder.names().map(|name| fold_case(name).into()).zip(0..).collect();
        serving(self.folded.get_or_init(all), &fold_case(path))
    }
}

/// The host of a web URL in lower case and less `www.`, and what follows it.
fn split_authority(url: &str) -> Option<(String, &str)> {
    let (scheme, rest) = url.split_once("//")?;
    if !["", "http:", "https:"].iter().any(|it| it.eq_ignore_ascii_case(scheme)) {
        return None;
    }
    let (host, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    Some((host.trim_start_matches("www.").to_ascii_lowercase(), rest))
}
