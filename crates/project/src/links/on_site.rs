//! Links on a site: the generator's source step, then the URL as a browser resolves it.

use std::borrow::Cow;

use canonry_syntax::text::RelPath;

use super::{Miss, OnSite, Place, Resolution, Resolver, Verdict};
use crate::outline::{Destination, Form};
use crate::sites::{BaseAdded, Request, Served, State, Step};
use crate::url::{below, extension_of, joined};

impl OnSite<'_> {
    /// The URL of a target from the root of the host, if it has one that is known.
    pub(super) fn url_of(&self, target: &Served) -> Option<String> {
        let url = match target {
            Served::Page(page) => self.map.pages[*page].url.clone(),
            Served::File(file) => self.map.url_of_file(file)?,
            Served::Something => return None,
        };
        (!url.is_empty()).then(|| format!("{}{url}", self.map.site.prefix()))
    }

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
        Resolution::missing(sought, Some(format!("`{source}` {reason}")))
    }

    /// The home page, if `link` is a fragment that is looked for there and not on its own page.
    pub(super) fn home_for(&self, link: &Destination) -> Option<usize> {
        let is_astray = link.form == Form::Displaced && link.url.starts_with('#');
        let home = is_astray.then(|| self.map.named(&self.page.language, "/"))??;
        (self.map.pages[home].url != self.page.url).then_some(home)
    }

    fn adds_base_to(&self, form: Form) -> bool {
        match self.map.site.habits.base_added {
            BaseAdded::Never => false,
            BaseAdded::Always | BaseAdded::ToMarkdown => form != Form::Html,
            BaseAdded::ToAll => true,
        }
    }

    /// The URLs below the base that a URL from the root of the host may stand for. Only a
    /// link that starts at that root, or climbs to it, can spell out a base that is not known.
    fn readings<'u>(&self, url: &'u str, gets_base: bool, spells_base: bool) -> Vec<Cow<'u, str>> {
        let site = &self.map.site;
        if gets_base && site.habits.base_added == BaseAdded::Always {
            return vec![Cow::Borrowed(url)];
        }
        let mut urls: Vec<&str> = below(url, site.prefix()).into_iter().collect();
        urls.extend(Some(url).filter(|_| gets_base && !site.prefix().is_empty()));
        if site.base.is_none() && spells_base {
            urls.extend(
                url[1..].find('/').map(|slash| &url[slash + 1..]).filter(|rest| rest.len() > 1),
            );
        }
        let language = Some(&self.page.language_prefix).filter(|it| gets_base && !it.is_empty());
        let translated =
            language.iter().flat_map(|prefix| urls.iter().map(move |url| format!("{prefix}{url}")));
        let mut readings: Vec<Cow<str>> = translated.map(Cow::Owned).collect();
        readings.extend(urls.iter().copied().map(Cow::Borrowed));
        for code in site.languages.iter().filter(|_| site.habits.language_is_optional) {
            let prefix = format!("/{code}");
            readings.extend(urls.iter().filter_map(|url| below(url, &prefix)).map(Cow::Borrowed));
            readings.extend(urls.iter().map(|url| Cow::Owned(format!("{prefix}{url}"))));
        }
        readings
    }
}

impl Resolver<'_> {
    pub(super) fn locate_on_site(
        &self,
        place: &Place,
        on: OnSite,
        link: &Destination,
        path: &str,
    ) -> Resolution {
        let own = on.page.source.as_ref().unwrap_or(&place.file);
        if let Some(home) = on.home_for(link).filter(|_| path.is_empty()) {
            return Resolution::ok(Served::Page(home));
        }
        if path.is_empty() {
            return Resolution::ok(on.map.page_of(own).map_or(Served::Something, Served::Page));
        }
        let (tree, form, is_image) = (&self.project.tree, link.form, link.is_image);
        let step = |file| {
            on.map.source_step(&Request {
                map: on.map,
                tree,
                page: on.page,
                file,
                path,
                form,
                is_image,
            })
        };
        let from_own_folder = (place.keeps_folder && place.file != *own).then(|| step(&place.file));
        let is_found = |step: &Step| matches!(step, Step::Page(_) | Step::File(_));
        match from_own_folder.filter(is_found).unwrap_or_else(|| step(own)) {
            Step::Page(page) => on.admit(Served::Page(page)),
            Step::File(file) => {
                on.admit(on.map.page_of(&file).map_or(Served::File(file), Served::Page))
            }
            Step::Url(url) => self.locate_url(on, link, &url, path),
            Step::Missing(sought) => Resolution::missing(sought, None),
            Step::Unplaced => Resolution::of(Verdict::Unplaced),
            Step::Unknown => Resolution::of(Verdict::Unknown),
        }
    }

    fn locate_url(&self, on: OnSite, link: &Destination, url: &str, written: &str) -> Resolution {
        let (map, site, is_rooted) = (on.map, &on.map.site, url.starts_with('/'));
        if !is_rooted && on.page.url.is_empty() {
            return Resolution::of(Verdict::Unknown);
        }
        let from =
            if is_rooted { String::new() } else { format!("{}{}", site.prefix(), on.page.url) };
        let (full, climbs) = joined(&from, url);
        let gets_base = is_rooted && on.adds_base_to(link.form);
        let readings = if climbs && site.habits.floats {
            Vec::new()
        } else {
            on.readings(&full, gets_base, is_rooted || climbs)
        };
        let answers = readings.iter().filter_map(|url| map.at(&self.project.tree, url));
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
        if !site.prefix().is_empty() && map.is_redirected(&full) {
            return Resolution::ok(Served::Something);
        }
        let is_outside =
            readings.is_empty() || (site.habits.floats && is_rooted && site.prefix().is_empty());
        let lacks_base =
            readings.is_empty() && !climbs && map.at(&self.project.tree, &full).is_some();
        let may_be_neighbour = is_outside && !lacks_base && !RelPath::new(written).is_markdown();
        if may_be_neighbour || readings.iter().any(|url| map.is_open(url)) {
            return Resolution::of(Verdict::Unknown);
        }
        let cause = lacks_base.then(|| format!("the site is served below `{}/`", site.prefix()));
        let url = readings.first().map_or(full.as_str(), |url| url).to_owned();
        let sought = if gets_base { format!("{}{url}", site.prefix()) } else { full.clone() };
        Resolution::of(Verdict::Missing(Miss {
            sought,
            url: Some(url),
            cause,
            is_unpublished: false,
        }))
    }

    /// Whether a build, a checkout, a plugin or a theme may supply what a link misses.
    pub(super) fn may_be_built(
        &self,
        place: &Place,
        on: OnSite,
        link: &Destination,
        path: &str,
        miss: &Miss,
    ) -> bool {
        if miss.cause.is_some() {
            return false;
        }
        let (map, site, tree) = (on.map, &on.map.site, &self.project.tree);
        let url = miss.url.as_deref().unwrap_or(path);
        let own = on.page.source.as_ref().unwrap_or(&place.file);
        let beside = own.parent().resolve(path).filter(|_| !path.starts_with('/'));
        let in_sources = site.sources.iter().filter_map(|folder| folder.resolve(url));
        let mut paths: Vec<RelPath> = in_sources.chain(map.mounted_paths(url)).collect();
        paths.extend(beside.clone());
        let extension = extension_of(url).filter(|it| *it != "html");
        let as_source =
            |path: &RelPath| RelPath::new(format!("{}.md", path.trim_end_matches(".html")));
        let is_supplied = |path| {
            self.is_supplied(path) || (extension.is_none() && self.is_supplied(&as_source(path)))
        };
        if paths.iter().any(|path| is_supplied(path) || map.is_promised(path))
            || map.is_in_open_folder(url)
        {
            return true;
        }
        let has_pages = |path: &RelPath| {
            tree.list(&path.parent()).iter().any(|entry| map.page_of(&entry.path).is_some())
        };
        let has_folder = |path: &RelPath| tree.folder(path.folder()).is_some();
        let habits = site.habits;
        match extension {
            _ if link.form == Form::Source => {
                (habits.makes_pages || habits.adds_files) && !paths.iter().any(has_pages)
            }
            Some("md" | "mdx") => {
                habits.makes_pages
                    && !beside.as_ref().map_or_else(|| paths.iter().any(has_pages), has_pages)
            }
            // An image that is meant to lie near its page is nobody else's to add.
            Some(_) if link.is_image && beside.is_some() => false,
            Some(_) => (habits.makes_pages || habits.adds_files) && !paths.iter().any(has_folder),
            None => {
                habits.makes_pages
                    && !map.has_pages_beside(url)
                    && !beside.as_ref().is_some_and(has_pages)
            }
        }
    }
}
