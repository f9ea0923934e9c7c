//! Links on a site: the generator's source step, then the URL as a browser resolves it.

use std::borrow::Cow;

use canonry_syntax::LinkContext;
use canonry_syntax::text::RelPath;

use super::repository::RepositorySpace;
use super::{LinkSpace, Miss, OnSite, Origin, Reason, Resolution, Resolver, Verdict, spelling};
use crate::outline::{Form, Link};
use crate::sites::{ANY, BaseAdded, Request, Served, State, Step};
use crate::url::{below, decoded, extension_of, joined, split_extension};

/// Top folders that another program, or another build of the same site, commonly serves.
const OFTEN_HOSTED_APART: &str = "account admin api app blog chat cloud community contact dashboard \
    demo dev discord doc docs download downloads en enterprise forum install latest login main master \
    next nightly play playground pricing privacy register shop signin signup slack stable status \
    store support terms wiki";

pub(super) struct SiteSpace<'r> {
    pub resolver: &'r Resolver<'r>,
    pub origin: Origin<'r>,
    pub on: OnSite<'r>,
}

impl LinkSpace for SiteSpace<'_> {
    fn origin(&self) -> &Origin<'_> {
        &self.origin
    }

    fn resolve(&self, link: &Link) -> Resolution {
        let site = &self.on.map.site;
        if site.fault.is_some() {
            return Resolution::unknown(Reason::UnreadableConfig);
        }
        let excuse =
            |path: &str, miss: &Miss| self.excuse(link, path, miss).map(Resolution::unknown);
        let found = self.resolver.follow(self, link, excuse);
        if let Some(why) = site.uncertainty {
            return self.resolver.under_any_urls(link, found, why);
        }
        let is_on_page = link.form != Form::Address && link.context != LinkContext::Navigation;
        if found.verdict.is_broken() && site.conventions.also_on_code_host && is_on_page {
            let host = RepositorySpace::new(self.resolver, &self.origin.file);
            let on_host = self.resolver.follow(&host, link, |_, _| None);
            // A folder has no ids on a code host, where any fragment of it passes.
            let lacks_id = found.verdict == Verdict::MissingId && on_host.anchor.is_none();
            let is_folder = matches!(&on_host.target, Some(Served::File(it)) if !it.is_document());
            if on_host.verdict == Verdict::Ok && !(lacks_id && is_folder) {
                return on_host;
            }
        }
        found
    }

    fn locate(&self, link: &Link, path: &str) -> Resolution {
        let on = self.on;
        if path.is_empty() {
            return self.locate_own_page(link);
        }
        // In a name a `?` starts no query, so the path is cut short.
        if link.form == Form::Wiki && link.url.trim_end_matches('?').contains('?') {
            return Resolution::unknown(Reason::Computed);
        }
        if link.form == Form::Address {
            // No generator rewrites these.
            return match path.strip_prefix('/') {
                Some(_) => self.locate_url(link, path, path),
                None => Resolution::unknown(Reason::OutsideSite),
            };
        }
        let mut step = self.source_step(self.page_source(), link, path);
        if self.origin.keeps_folder && self.origin.file != *self.page_source() {
            let from_own_folder = self.source_step(&self.origin.file, link, path);
            if matches!(from_own_folder, Step::Page(_) | Step::File(_)) {
                step = from_own_folder;
            }
        }
        match step {
            Step::Page(page) | Step::Diverted(page, _) => on.admit(Served::Page(page)),
            Step::File(file) => {
                on.admit(on.map.page_of(&file).map_or(Served::File(file), Served::Page))
            }
            Step::Url(url) => self.locate_url(link, &url, path),
            Step::Missing(sought) => Resolution::missing(sought),
            Step::Unplaced => Resolution::unknown(Reason::UnplacedImage),
            Step::Unknown => Resolution::unknown(Reason::Generated),
        }
    }

    fn paths_to(&self, to: &RelPath, like: &Link) -> Vec<String> {
        let (written, _) = self.split(like);
        let mut paths = Vec::new();
        if like.form == Form::Source && like.context == LinkContext::Navigation {
            // A list of pages names them from the folder of sources, with or without an extension.
            let rest = self.on.map.site.source_of(to).map_or("", |(_, rest)| rest);
            let has_extension = extension_of(&written).is_some();
            return vec![if has_extension { rest } else { split_extension(rest).0 }.to_owned()];
        }
        if like.form == Form::Source || extension_of(&written).is_some_and(|it| it != "html") {
            paths.extend(self.file_paths_to(to, &written));
        }
        if like.form != Form::Source {
            paths.extend(self.urls_of(to, &written));
        }
        paths.retain(|path| !path.contains(ANY));
        paths
    }

    fn with_path(&self, like: &Link, path: &str) -> Option<String> {
        // A list of pages holds the names of files, and no URLs.
        let is_name = like.form == Form::Source && like.context == LinkContext::Navigation;
        let reserved = if like.form == Form::Wiki {
            ""
        } else if is_name {
            "\"'\\"
        } else {
            spelling::IN_URL
        };
        Some(spelling::with_path(like, self.split(like).1, path, reserved))
    }
}

impl OnSite<'_> {
    /// A page is a target if it is published, or if it and the linking page are both drafts.
    fn admit(&self, target: Served) -> Resolution {
        let Served::Page(index) = target else { return Resolution::ok(target) };
        let page = &self.map.pages[index];
        let reason = match page.state {
            State::Draft if self.page.state != State::Draft => "is a draft",
            State::Unbuilt(reason) => reason,
            _ => return Resolution::ok(target),
        };
        let source = page.source.as_deref().unwrap_or(&page.url);
        let sought = self.url_of(&target).unwrap_or_else(|| source.to_owned());
        let cause = Some(format!("`{source}` {reason}"));
        Resolution::missed(Miss { sought, url: None, cause, is_unpublished: true })
    }

    fn adds_base_to(&self, form: Form) -> bool {
        match self.map.site.conventions.base_added {
            _ if matches!(form, Form::Route | Form::Address) => form == Form::Route,
            BaseAdded::Never => false,
            BaseAdded::Always | BaseAdded::ToMarkdown => form != Form::Html,
            BaseAdded::ToAll => true,
        }
    }

    /// The URLs below the base that a URL from the root of the host may stand for. Only a
    /// link that starts at that root, or climbs to it, can spell out a base that is not known.
    fn readings<'u>(&self, url: &'u str, gets_base: bool, spells_base: bool) -> Vec<Cow<'u, str>> {
        let site = &self.map.site;
        if gets_base && site.conventions.base_added == BaseAdded::Always {
            return vec![Cow::Borrowed(url)];
        }
        let mut urls: Vec<&str> = below(url, site.prefix()).into_iter().collect();
        urls.extend(Some(url).filter(|_| gets_base && !site.prefix().is_empty()));
        if site.base.is_none() && spells_base {
            urls.extend(
                url[1..].find('/').map(|slash| &url[slash + 1..]).filter(|rest| rest.len() > 1),
            );
        }
        let language = Some(self.page.language_prefix()).filter(|it| gets_base && !it.is_empty());
        let translated =
            language.iter().flat_map(|prefix| urls.iter().map(move |url| format!("{prefix}{url}")));
        let mut readings: Vec<Cow<str>> = translated.map(Cow::Owned).collect();
        readings.extend(urls.iter().copied().map(Cow::Borrowed));
        for prefix in &self.map.optional_prefixes {
            readings.extend(urls.iter().filter_map(|url| below(url, prefix)).map(Cow::Borrowed));
            readings.extend(urls.iter().map(|url| Cow::Owned(format!("{prefix}{url}"))));
        }
        readings
    }
}

impl SiteSpace<'_> {
    /// The source of the page, which may include the file in which the link is written.
    fn page_source(&self) -> &RelPath {
        self.on.page.source.as_ref().unwrap_or(&self.origin.file)
    }

    fn source_step<'a>(&'a self, file: &'a RelPath, link: &Link, path: &'a str) -> Step<'a> {
        let OnSite { map, page, .. } = self.on;
        let tree = &self.resolver.project.tree;
        let &Link { form, context, is_image, .. } = link;
        map.source_step(&Request { map, tree, page, file, path, form, context, is_image })
    }

    fn locate_own_page(&self, link: &Link) -> Resolution {
        if link.context == LinkContext::Navigation {
            return Resolution::unknown(Reason::AnyPage);
        }
        if link.context == LinkContext::Detached
            && link.url.starts_with('#')
            && let Step::Diverted(page, why) = self.source_step(self.page_source(), link, "")
        {
            return Resolution { diversion: Some(why), ..Resolution::ok(Served::Page(page)) };
        }
        if self.on.map.site.conventions.shares_labels {
            match self.source_step(self.page_source(), link, &decoded(link.url)) {
                Step::Page(page) => return Resolution::ok(Served::Page(page)),
                Step::Unknown => return Resolution::unknown(Reason::Generated),
                _ => {}
            }
        }
        let page = self.on.map.page_of(self.page_source());
        Resolution::ok(page.map_or(Served::Something, Served::Page))
    }

    /// The paths of the source file `to`: from the linking file, and from the site's sources.
    fn file_paths_to(&self, to: &RelPath, written: &str) -> Vec<String> {
        let mut paths = vec![spelling::relative(to, self.origin.file.folder(), written)];
        paths.extend(self.on.map.site.source_of(to).map(|(_, rest)| format!("/{rest}")));
        if written.starts_with('/') {
            paths.reverse();
        }
        let site = &self.on.map.site;
        if let Some(alias) = site.aliases.iter().find(|alias| written.starts_with(**alias))
            && let Some((_, rest)) = site.source_of(to)
        {
            paths.insert(0, format!("{alias}{rest}"));
        }
        paths
    }

    /// The URL of `to`: with the base, without it, and from the linking page.
    fn urls_of(&self, to: &RelPath, written: &str) -> Vec<String> {
        let on = self.on;
        let target = on.map.page_of(to).map_or_else(|| Served::File(to.clone()), Served::Page);
        let Some(url) = on.url_of(&target) else { return Vec::new() };
        let bare = below(&url, on.map.site.prefix()).unwrap_or(&url).to_owned();
        let from = on.page.url.rsplit_once('/').map_or("", |it| it.0).trim_start_matches('/');
        let mut nearby = spelling::relative(&RelPath::new(bare.trim_matches('/')), from, written);
        if bare.ends_with('/') {
            nearby.push('/');
        }
        if written.starts_with('/') { vec![url, bare, nearby] } else { vec![nearby, url, bare] }
    }

    fn locate_url(&self, link: &Link, url: &str, written: &str) -> Resolution {
        let (on, tree) = (self.on, &self.resolver.project.tree);
        let (map, site, is_rooted) = (on.map, &on.map.site, url.starts_with('/'));
        if !is_rooted && on.page.url.is_empty() {
            return Resolution::unknown(Reason::UnknownPageUrl);
        }
        let from =
            if is_rooted { String::new() } else { format!("{}{}", site.prefix(), on.page.url) };
        let (full, climbs) = joined(&from, url);
        let gets_base = is_rooted && on.adds_base_to(link.form);
        let mut readings = if climbs && site.conventions.may_have_neighbours {
            Vec::new()
        } else {
            on.readings(&full, gets_base, is_rooted || climbs)
        };
        if link.form == Form::Route {
            readings.extend(map.menu_prefixes.iter().map(|it| Cow::Owned(format!("{it}{full}"))));
        }
        let answers = readings.iter().filter_map(|url| map.at(tree, url));
        let mut refused = None;
        for found in answers.map(|target| on.admit(target)) {
            if found.target.is_some() {
                return found;
            }
            refused.get_or_insert(found);
        }
        if let Some(refused) = refused {
            return refused;
        }
        if !is_rooted && link.context == LinkContext::Navigation {
            return Resolution::unknown(Reason::AnyPage);
        }
        if let Some(url) = readings.iter().find(|url| map.redirects_in_a_loop(tree, url)) {
            let cause = Some("its redirects go round in a loop".to_owned());
            let url = Some(url.to_string());
            return Resolution::missed(Miss {
                sought: full.clone(),
                url,
                cause,
                is_unpublished: true,
            });
        }
        if !site.prefix().is_empty() && map.is_redirected(&full) {
            return Resolution::ok(Served::Something);
        }
        let is_outside = readings.is_empty()
            || (site.conventions.may_have_neighbours && is_rooted && site.prefix().is_empty());
        let lacks_base = readings.is_empty() && !climbs && map.at(tree, &full).is_some();
        let may_be_neighbour = is_outside && !lacks_base && !RelPath::new(written).is_markdown();
        let is_elsewhere = link.form == Form::Address
            && readings.first().is_none_or(|url| self.host_may_serve(url));
        if may_be_neighbour || is_elsewhere {
            return Resolution::unknown(Reason::OutsideSite);
        }
        if readings.iter().any(|url| map.is_open(url) || map.is_beyond_guesses(tree, url)) {
            return Resolution::unknown(Reason::Generated);
        }
        let cause = lacks_base.then(|| format!("the site is served below `{}/`", site.prefix()));
        let url = readings.first().map_or(full.as_str(), |url| url).to_owned();
        let sought = if gets_base { format!("{}{url}", site.prefix()) } else { full.clone() };
        Resolution::missed(Miss { sought, url: Some(url), cause, is_unpublished: false })
    }

    /// Whether something other than this site may answer `url`, which is below the site's base.
    fn host_may_serve(&self, url: &str) -> bool {
        let (map, tree) = (self.on.map, &self.resolver.project.tree);
        let is_version =
            |name: &str| name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
        if map.has_top_folder_of(tree, url) {
            // Older releases of the docs are builds of their own.
            let is_release =
                |name| is_version(name) || matches!(name, "latest" | "stable" | "next");
            return !map.has_pages_beside(url) && url.split('/').any(is_release);
        }
        let name = url.trim_matches('/');
        // Each repository of a user has a folder on that user's host.
        let is_shared = map.site.prefix().is_empty()
            && map.site.address.as_deref().is_some_and(|it| it.contains(".github.io"));
        // A translation is often a build of its own: `/de`, `/zh-cn`.
        let is_pair =
            |part: &str| part.len() == 2 && part.bytes().all(|it| it.is_ascii_alphabetic());
        let is_locale = name.len() <= "zh-cn".len() && name.split(['-', '_']).all(is_pair);

        name.contains(['/', '.'])
            || is_locale
            || is_shared
            || is_version(name)
            || OFTEN_HOSTED_APART.split(' ').any(|it| it == name)
            || map.at(tree, "/").is_none()
    }

    /// Why a checkout, a plugin or a theme may supply what a link misses, if one may.
    fn excuse(&self, link: &Link, path: &str, miss: &Miss) -> Option<Reason> {
        if miss.cause.is_some() {
            return None;
        }
        let (resolver, map) = (self.resolver, self.on.map);
        let (site, tree) = (&map.site, &resolver.project.tree);
        let url = miss.url.as_deref().unwrap_or(path);
        let beside = if path.starts_with('/') { None } else { self.page_source().beside(path) };
        let in_sources = site.sources.iter().filter_map(|folder| folder.resolve(url));
        let mut paths: Vec<RelPath> = in_sources.chain(map.mounted_paths(url)).collect();
        paths.extend(beside.clone());
        paths.extend(map.source_paths(url));
        let extension = extension_of(url).filter(|it| *it != "html");
        let as_source =
            |path: &RelPath| RelPath::new(format!("{}.md", path.trim_end_matches(".html")));
        let is_supplied = |path| {
            resolver.is_supplied(path)
                || (extension.is_none() && resolver.is_supplied(&as_source(path)))
        };
        // Only its own text could say at which URL a page is served.
        let may_be_absent =
            || extension.is_none() && site.sources.iter().any(|folder| tree.is_absent(folder));
        if paths.iter().any(is_supplied) || may_be_absent() {
            return Some(Reason::Supplied);
        }
        if paths.iter().any(|path| map.is_promised(path)) || map.is_in_open_folder(url) {
            return Some(Reason::Generated);
        }
        let has_pages = |path: &RelPath| {
            tree.list(&path.parent()).iter().any(|entry| map.page_of(&entry.path).is_some())
        };
        let has_folder = |path: &RelPath| tree.folder(path.folder()).is_some();
        let conventions = site.conventions;
        let may_be_made = match extension {
            _ if link.form == Form::Source => {
                (conventions.makes_pages || conventions.adds_files) && !paths.iter().any(has_pages)
            }
            Some("md" | "mdx") => {
                conventions.makes_pages
                    && !beside.as_ref().map_or_else(|| paths.iter().any(has_pages), has_pages)
            }
            // An image that is meant to lie near its page is nobody else's to add.
            Some(_) if link.is_image && beside.is_some() => false,
            Some(_) => {
                (conventions.makes_pages || conventions.adds_files) && !paths.iter().any(has_folder)
            }
            // A plugin for posts makes the list of them.
            None if map.has_pages_in(url) && site.has_blog_plugin() => true,
            None => {
                conventions.makes_pages
                    && !map.has_pages_beside(url)
                    && !beside.as_ref().is_some_and(has_pages)
            }
        };
        if may_be_made { Some(Reason::Generated) } else { None }
    }
}
