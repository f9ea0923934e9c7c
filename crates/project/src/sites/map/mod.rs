//! What a build of one site would serve. URLs here are decoded, start with `/` and lack the base.

mod build;
mod lookup;
mod page;

use std::sync::{Arc, OnceLock};

use canonry_syntax::text::{RelPath, fold_case, split_last};
use rustc_hash::{FxHashMap, FxHashSet};

use super::navigation::{NavigationLink, Outlines};
use super::pattern::Patterns;
use super::routes::Guesses;
use super::{ANY, Request, Site, Step, hosts};
use crate::url::{MAX_REDIRECTS, extension_of, split_ending, url_of};
use crate::{Project, Tree};
use lookup::Lookup;
pub use page::{Page, Served, State};

/// Files that generators and their usual plugins write without being asked.
const ALWAYS_OPEN: &[&str] = &[
    "/404.html",
    "/robots.txt",
    "/sitemap:any.xml",
    "/feed/:any.xml",
    "/*/index.xml",
    "/*/feed.xml",
    "/*/rss.xml",
    "/*/atom.xml",
];

pub struct SiteMap {
    pub site: Arc<Site>,
    pub pages: Vec<Page>,
    /// Stands in for a page where a destination is on none, as in the config.
    pub home: Page,
    /// Links outside the pages that no row of the profile finds.
    pub(super) links: Vec<NavigationLink>,
    pub(super) navigation: OnceLock<Outlines>,
    /// Folders from which an include may be named, after that of the including file.
    pub include_folders: Vec<RelPath>,
    /// Folders that hold a template for each shortcode.
    pub shortcode_folders: Vec<RelPath>,
    /// Folders that hold the templates that those call.
    pub partial_folders: Vec<RelPath>,
    /// Sources that have no file, and that a plugin is expected to make.
    pub(super) promised: FxHashSet<RelPath>,
    /// What a URL may start with or do without, such as `/de`.
    pub optional_prefixes: Vec<String>,
    /// What the generator or a theme may put before a [`Form::Route`], such as `/de`.
    pub menu_prefixes: Vec<String>,
    /// The generator's own test for URLs that only a build can tell about.
    pub(super) also_open: fn(&Self, &str) -> bool,
    /// Code makes redirects, so an old URL of any page may still work.
    pub(super) redirects_by_name: bool,
    pub(super) guesses: Guesses,
    last_segments: OnceLock<FxHashSet<String>>,
    top_folders: OnceLock<FxHashSet<String>>,
    lookup: Lookup,
    by_pattern: Patterns<usize>,
    /// By language and name. `None` is a name that several pages share.
    by_name: FxHashMap<String, Option<usize>>,
    /// The URL folders that hold a page with a source.
    page_folders: FxHashSet<Box<str>>,
    files: FxHashMap<String, RelPath>,
    file_urls: FxHashMap<RelPath, String>,
    /// Folders served as they are, each with its URL.
    pub(super) mounts: Vec<(RelPath, String)>,
    /// Folders of pages, each with its URL, where that is not the path from a folder of sources.
    pub(super) page_roots: Vec<(RelPath, String)>,
    /// Its components by the letters of their names, in lower case.
    components: OnceLock<FxHashMap<String, RelPath>>,
    /// Folders whose files the build publishes when a page asks for them.
    pub(super) assets: Vec<(RelPath, String)>,
    /// URL folders, or content paths, that something not on disk fills.
    open_folders: Vec<RelPath>,
    /// Page URLs without their ending, each with a fragment that is redirected.
    redirected_fragments: FxHashSet<String>,
    redirects: Patterns<()>,
    /// Where the redirects of single URLs lead, both without their endings.
    redirect_targets: FxHashMap<String, String>,
    /// Each with the extension that it names.
    open: Patterns<Option<Box<str>>>,
    /// For a host that ignores letter case: each URL that has a capital, by its folded form.
    folded: Option<FxHashMap<String, String>>,
}

fn folder_of(url: &str) -> &str {
    split_last(split_ending(url).0, b'/').map_or("", |(folder, _)| folder)
}

impl SiteMap {
    pub fn of(site: &Arc<Site>, project: &Project) -> Self {
        let mut map = Self {
            site: site.clone(),
            pages: Vec::new(),
            home: Page { url: "/".to_owned(), ..Page::default() },
            links: Vec::new(),
            navigation: OnceLock::new(),
            include_folders: Vec::new(),
            shortcode_folders: Vec::new(),
            partial_folders: Vec::new(),
            promised: FxHashSet::default(),
            optional_prefixes: Vec::new(),
            menu_prefixes: Vec::new(),
            also_open: |_, _| false,
            redirects_by_name: false,
            last_segments: OnceLock::new(),
            top_folders: OnceLock::new(),
            guesses: Guesses::default(),
            lookup: Lookup::default(),
            by_pattern: Patterns::default(),
            by_name: FxHashMap::default(),
            page_folders: FxHashSet::default(),
            files: FxHashMap::default(),
            file_urls: FxHashMap::default(),
            mounts: Vec::new(),
            assets: Vec::new(),
            page_roots: Vec::new(),
            components: OnceLock::new(),
            open_folders: Vec::new(),
            redirected_fragments: FxHashSet::default(),
            redirects: Patterns::default(),
            redirect_targets: FxHashMap::default(),
            open: Patterns::default(),
            folded: None,
        };
        if site.fault.is_none() {
            // Growing step by step would hold each table twice for a while.
            let sources = site.sources.iter().flat_map(|folder| project.tree.files_under(folder));
            let pages = sources.filter(|path| path.is_markdown()).count();
            map.pages.reserve(pages + pages / 8);
            map.lookup = Lookup::with_capacity(pages);
            (site.profile.survey)(&mut map, project);
            ALWAYS_OPEN.iter().for_each(|pattern| map.open(pattern));
            hosts::survey(&mut map, project);
        }
        map
    }

    pub fn source_step<'a>(&self, request: &Request<'a>) -> Step<'a> {
        (self.site.profile.source_step)(request)
    }

    pub fn page_of(&self, source: &str) -> Option<usize> {
        self.lookup.of_source(&self.pages, source)
    }

    /// The one page that has this name in `language`.
    pub fn named(&self, language: &str, name: &str) -> Option<usize> {
        *self.by_name.get(&format!("{language}:{name}"))?
    }

    /// What answers `url`, drafts included.
    pub fn at(&self, tree: &Tree, url: &str) -> Option<Served> {
        let exact = self.exactly_at(tree, url).or_else(|| {
            let (spellings, folded) = (self.folded.as_ref()?, fold_case(url));
            let spelled = spellings.get(split_ending(&folded).0).unwrap_or(&folded);
            self.exactly_at(tree, spelled)
        });
        let is_published = |found: &Served| !matches!(found, Served::Page(page) if self.pages[*page].state != State::Published);
        if exact.as_ref().is_some_and(is_published) {
            return exact;
        }
        let leads_on = self.is_redirected(url) && !self.redirects_in_a_loop(tree, url);
        let redirect = leads_on.then_some(Served::Something);
        redirect.or(exact).or_else(|| self.guesses.at(self, url))
    }

    /// Whether a reader who asks for `url` gets something, or may for all that can be told.
    pub fn serves(&self, tree: &Tree, url: &str) -> bool {
        match self.at(tree, url) {
            Some(Served::Page(page)) => self.pages[page].state == State::Published,
            Some(_) => true,
            None => self.is_open(url),
        }
    }

    /// The sources of the published pages whose URLs are certain, each with its URL.
    pub fn published(&self) -> impl Iterator<Item = (&RelPath, &str)> {
        let is_certain = |page: &&Page| {
            let is_known = !page.is_guessed && !page.url.is_empty() && !page.url.contains(ANY);
            is_known && page.state == State::Published
        };
        let pages = self.pages.iter().filter(is_certain);
        pages.filter_map(|page| Some((page.source.as_ref()?, page.url.as_str())))
    }

    fn exactly_at(&self, tree: &Tree, url: &str) -> Option<Served> {
        let (stem, names_folder) = split_ending(url);
        let is_tolerant = self.site.conventions.ignores_final_slash || self.folded.is_some();
        let takes_flat = !names_folder || is_tolerant;
        let takes_folder = names_folder || stem == url;
        for (is_taken, is_folder) in [(takes_flat, false), (takes_folder, true)] {
            if is_taken && let Some(page) = self.lookup.at(&self.pages, stem, is_folder) {
                return Some(Served::Page(page));
            }
        }
        let file = |ending: &str| self.file_at(tree, &format!("{stem}{ending}"));
        let file = (if stem == url { self.file_at(tree, url) } else { None })
            .or_else(|| takes_folder.then(|| file("/index.html"))?)
            .or_else(|| takes_flat.then(|| file(".html"))?);
        let patterned = || self.by_pattern.matches(stem).first().map(|&&page| Served::Page(page));
        file.map(Served::File).or_else(patterned)
    }

    fn file_at(&self, tree: &Tree, url: &str) -> Option<RelPath> {
        let mounted = || self.mounted_paths(url).find_map(|path| tree.file(&path));
        self.files.get(url).cloned().or_else(mounted)
    }

    /// Where a file would have to be to be served as it is at `url`.
    pub fn mounted_paths<'a>(&'a self, url: &'a str) -> impl Iterator<Item = RelPath> + 'a {
        paths_in(&self.mounts, url)
    }

    /// Where the source of a page at `url` would be, less its extension.
    pub fn source_paths<'a>(&'a self, url: &'a str) -> impl Iterator<Item = RelPath> + 'a {
        paths_in(&self.page_roots, url.trim_end_matches('/'))
    }

    /// The file of a component that pages use without importing it.
    pub fn component(&self, tree: &Tree, name: &str) -> Option<&RelPath> {
        let key = |name: &str| name.replace(['-', '_'], "").to_lowercase();
        let components = self.components.get_or_init(|| {
            let mut components = FxHashMap::default();
            for file in self.site.component_files(tree) {
                let folder = file.parent();
                let name = if file.stem() == "index" { folder.name() } else { file.stem() };
                components.entry(key(name)).or_insert_with(|| file.clone());
            }
            components
        });
        components.get(&key(name))
    }

    /// Whether code makes the URL of some page.
    pub fn has_guesses(&self) -> bool {
        self.guesses.has_any()
    }

    /// Whether code that makes URLs may well fill the top folder of `url` from something unseen.
    pub fn is_beyond_guesses(&self, tree: &Tree, url: &str) -> bool {
        let Some((top, _)) = url.trim_matches('/').split_once('/') else { return false };
        self.guesses.may_make(top)
            && extension_of(url).is_none()
            && !self.has_top_folder_of(tree, url)
    }

    pub(super) fn asset(&self, tree: &Tree, path: &str) -> Option<RelPath> {
        paths_in(&self.assets, path).find_map(|path| tree.file(&path))
    }

    /// Whether the folder that holds `url` is itself a page.
    pub(super) fn is_below_page(&self, url: &str) -> bool {
        [false, true].iter().any(|&it| self.lookup.at(&self.pages, folder_of(url), it).is_some())
    }

    pub fn redirects_fragment(&self, page: &Page, id: &str) -> bool {
        self.redirected_fragments.contains(&format!("{}#{id}", split_ending(&page.url).0))
    }

    /// A URL at which a file that is no page is served as it is.
    pub fn url_of_file(&self, file: &RelPath) -> Option<String> {
        let mounted = |(folder, at): &(RelPath, String)| Some(url_of(&[at, file.below(folder)?]));
        self.file_urls.get(file).cloned().or_else(|| self.mounts.iter().find_map(mounted))
    }

    pub fn is_in_open_folder(&self, url: &str) -> bool {
        let path = url.trim_matches('/');
        self.open_folders.iter().any(|folder| RelPath::new(path).is_within(folder))
    }

    pub fn is_redirected(&self, url: &str) -> bool {
        self.redirects.covers(url)
    }

    /// Whether the redirects from `url` come back to it without meeting a page.
    pub fn redirects_in_a_loop(&self, tree: &Tree, url: &str) -> bool {
        let start = split_ending(url).0;
        let mut at = start;
        for _ in 0..MAX_REDIRECTS {
            match self.redirect_targets.get(at) {
                Some(next) if self.exactly_at(tree, next).is_some() => return false,
                Some(next) if next == start => return true,
                Some(next) => at = next,
                None => return false,
            }
        }
        false
    }

    /// Whether only a build can tell if something answers `url`.
    pub fn is_open(&self, url: &str) -> bool {
        let extension = extension_of(url).filter(|extension| *extension != "html");
        let covers = |named: &&Option<Box<str>>| match (extension, named) {
            (Some(extension), Some(named)) => **named == *extension || named.contains(ANY),
            (extension, _) => extension.is_none(),
        };
        url.contains(ANY)
            || self.is_in_open_folder(url)
            || self.open.matches(url).iter().any(covers)
            || (self.redirects_by_name && self.ends_as_a_page(url))
            || (self.also_open)(self, url)
    }

    fn ends_as_a_page(&self, url: &str) -> bool {
        let last = |url| split_ending(url).0.rsplit('/').next().unwrap_or_default();
        let all = || self.pages.iter().map(|page| last(&page.url).to_owned()).collect();
        self.last_segments.get_or_init(all).contains(last(url))
    }

    /// Whether the build makes a page of a source, or copies it.
    pub fn is_built(&self, file: &RelPath) -> bool {
        self.site.source_of(file).is_some()
            && !self.site.excludes(file)
            && self
                .page_of(file)
                .is_none_or(|page| !matches!(self.pages[page].state, State::Unbuilt(_)))
    }

    pub fn is_promised(&self, source: &RelPath) -> bool {
        self.promised.contains(source)
    }

    /// Whether a page with a source lies in the folder that holds `url`.
    pub fn has_pages_beside(&self, url: &str) -> bool {
        self.page_folders.contains(folder_of(url))
    }

    /// Whether `url` is a folder that holds a page with a source.
    pub fn has_pages_in(&self, url: &str) -> bool {
        self.page_folders.contains(split_ending(url).0)
    }

    /// Whether the site has anything in the first folder of `url`.
    pub fn has_top_folder_of(&self, tree: &Tree, url: &str) -> bool {
        let top = url.trim_start_matches('/').split('/').next().unwrap_or_default();
        let tops = self.top_folders.get_or_init(|| {
            let urls = self.lookup.stems(&self.pages).chain(self.files.keys().map(|it| &**it));
            urls.filter_map(|url| url.split('/').nth(1)).map(str::to_owned).collect()
        });
        tops.contains(top)
            || self.mounted_paths(&format!("/{top}")).any(|it| tree.find(&it).is_some())
    }
}

fn paths_in<'a>(mounts: &'a [(RelPath, String)], url: &'a str) -> impl Iterator<Item = RelPath> {
    mounts.iter().filter_map(move |(folder, at)| {
        let rest = url.strip_prefix(at.as_str())?;
        Some(folder.join(if rest.is_empty() { rest } else { rest.strip_prefix('/')? }))
    })
}
