//! The URLs of Docusaurus's docs, posts and pages, in each version and locale.

use std::sync::LazyLock;

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;
use regex::Regex;
use rustc_hash::FxHashSet;

use super::{Plugin, entries, plugins, sidebars, static_folders};
use crate::outline::Form;
use crate::sites::data::{data_or_nothing, field, texts, texts_under};
use crate::sites::routes::route_by_path;
use crate::sites::routing::folder_and_stem;
use crate::sites::site::lenient_globs;
use crate::sites::{ANY, Page, Site, SiteMap, script};
use crate::url::url_of;
use crate::{Outline, Project};

/// `01-`, `2_` or `3. `, unless another number follows as in a version or a date.
static NUMBER_PREFIX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[0-9]+(?:[-_.][0-9].*|\s*[-_.]+\s*([^-_.\s].*))$").expect("a valid pattern")
});

static DATED_POST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.*)([0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2})[-/]?(.*)$").expect("a valid pattern")
});

/// In place of a language, marks the names by which a file of sidebars knows the docs.
pub const BY_ID: &str = "id\0";

/// One folder of a plugin's content: for docs, a version.
struct Edition<'a> {
    plugin: &'a Plugin<'a>,
    folder: RelPath,
    /// Its folder among a locale's translations.
    translated: String,
    route: String,
    /// `None` if every page is listed.
    sidebars: Option<Value>,
    sidebars_file: Option<RelPath>,
}

/// The folder of the plugin, or of its version, that holds an untranslated source.
pub fn content_root(site: &Site, name: &RelPath) -> Option<RelPath> {
    let (folder, rest) = site.source_of(name)?;
    let version = rest.split('/').next().filter(|_| folder.ends_with("versioned_docs"));
    Some(folder.join(version.unwrap_or_default()))
}

pub fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    let others = site.languages.iter().filter(|locale| Some(*locale) != site.language.as_ref());
    let locales: Vec<&str> = std::iter::once("").chain(others.map(String::as_str)).collect();
    for plugin in &plugins(site) {
        for edition in editions(map, project, plugin) {
            for locale in &locales {
                edition.add(map, project, locale);
            }
        }
    }
    for locale in locales {
        static_folders(site).into_iter().for_each(|folder| map.mount(folder, &url_of(&[locale])));
        map.open(&url_of(&[locale, "search"]));
    }
    for (_, options) in
        entries(site, "plugins").filter(|(name, _)| name.contains("client-redirects"))
    {
        texts_under(options, "from").for_each(|from| map.redirect(from));
        for rule in field(options, "redirects").items() {
            let from = texts(field(rule, "from")).next().unwrap_or_default();
            map.redirect_target(from, &site.config, field(rule, "to"), Form::Route);
        }
        let is_made = |key| options.get(key).is_some();
        map.redirects_by_name |= is_made("createRedirects")
            || is_made("fromExtensions")
            || script::is_computed(field(options, "redirects"));
    }
}

fn editions<'a>(map: &mut SiteMap, project: &Project, plugin: &'a Plugin) -> Vec<Edition<'a>> {
    let (site, tree, options) = (&map.site.clone(), &project.tree, plugin.options);
    let route = plugin.route.map_or(ANY.to_string(), str::to_owned);
    if plugin.route.is_none() {
        map.open("/*");
    }
    let edition = |folder, translated: &str, segment: &str, sidebars: Option<RelPath>| Edition {
        plugin,
        folder,
        translated: translated.to_owned(),
        route: url_of(&[&route, segment]),
        sidebars_file: sidebars.clone(),
        sidebars: sidebars.and_then(|path| tree.file(&path)).map(|it| data_or_nothing(tree, &it)),
    };
    if plugin.kind != "docs" {
        return vec![edition(plugin.folder.clone(), "", "", None)];
    }
    let listed = data_or_nothing(tree, &plugin.own(site, "versions.json"));
    let is_versioned = field(options, "disableVersioning").as_bool() != Some(true);
    let names: Vec<&str> = texts(&listed).filter(|_| is_versioned).collect();
    let last =
        field(options, "lastVersion").as_str().or(names.first().copied()).unwrap_or("current");
    let steering = ["lastVersion", "versions", "disableVersioning", "includeCurrentVersion"];
    if !names.is_empty() && steering.iter().any(|key| script::is_computed(field(options, key))) {
        map.open(&url_of(&[&route, "*"]));
    }
    let segment = |name: &str, default: &str| {
        let own = field(field(field(options, "versions"), name), "path").as_str();
        own.unwrap_or(if name == last { "" } else { default }).to_owned()
    };
    let defaults = ["sidebars.js", "sidebars.ts", "sidebars.json"].map(|name| site.path(name));
    let sidebars = script::path_in(field(options, "sidebarPath")).map(|path| site.path(path));
    // Only the first instance can be taken to mean the usual file.
    let usual = defaults.into_iter().find(|path| plugin.id.is_none() && tree.file(path).is_some());
    // The config may say `.js` of a file in TypeScript.
    let sidebars = sidebars.filter(|path| tree.file(path).is_some()).or(usual);
    let mut editions =
        vec![edition(plugin.folder.clone(), "current", &segment("current", "next"), sidebars)];
    editions.extend(names.iter().map(|name| {
        let version = format!("version-{name}");
        let sidebars = plugin.own(site, &format!("versioned_sidebars/{version}-sidebars.json"));
        edition(
            plugin.own(site, "versioned_docs").join(&version),
            &version,
            &segment(name, name),
            Some(sidebars),
        )
    }));
    // A version with no folder is copied into place by the build.
    for absent in editions.iter().skip(1).filter(|it| tree.folder(&it.folder).is_none()) {
        if absent.route == url_of(&[&route]) {
            map.redirects_by_name = true;
        } else {
            map.open(&url_of(&[&absent.route, "*"]));
        }
    }
    editions
}

fn without_number(name: &str) -> &str {
    NUMBER_PREFIX.captures(name).and_then(|found| found.get(1)).map_or(name, |rest| rest.as_str())
}

impl Edition<'_> {
    fn add(&self, map: &mut SiteMap, project: &Project, locale: &str) {
        let site = &map.site.clone();
        let route = url_of(&[locale, &self.route]);
        let translations = self.plugin.translations(site, locale).join(&self.translated);
        let excluded =
            lenient_globs(&texts(field(self.plugin.options, "exclude")).collect::<Vec<_>>());
        let included =
            lenient_globs(&texts(field(self.plugin.options, "include")).collect::<Vec<_>>());
        let ids: FxHashSet<&str> =
            self.sidebars.iter().flat_map(Value::walk).filter_map(Value::as_str).collect();
        let folders: Vec<&str> =
            self.sidebars.iter().flat_map(|it| texts_under(it, "dirName")).collect();
        // With versions, which one the navbar's `docId` means depends on the page that shows it.
        let is_in_navbar = locale.is_empty()
            && (self.plugin.kind, self.plugin.id) == ("docs", None)
            && project.tree.file(&site.path("versions.json")).is_none();
        for (original, rest, outline) in map.markdown_in(project, &self.folder) {
            let translation = project.tree.file(&translations.join(rest));
            let outline =
                translation.as_ref().and_then(|it| project.outline(it)).unwrap_or(outline);
            let source = translation.as_ref().unwrap_or(original);
            if site.is_partial(original) || excluded.is_match(rest) {
                map.pass_over(source, "is a partial, and no page");
                continue;
            }
            if !included.is_empty() && !included.is_match(rest) {
                map.pass_over(source, "is not among the files that the config's `include` names");
                continue;
            }
            let (id, path) = self.id_and_path(rest, &outline);
            let is_generated =
                folders.iter().any(|it| *it == "." || RelPath::new(rest).is_within(it));
            let is_listed = ids.is_empty() || ids.contains(id.as_str()) || is_generated;
            let page = Page {
                name: original.clone(),
                is_listed: (is_listed && self.plugin.kind != "pages")
                    || outline.says("unlisted", "true"),
                ..Page::new(source, with_ending(site, url_of(&[&route, &path])))
            };
            let page = page.in_language(locale, url_of(&[locale]).trim_end_matches('/'));
            let page = map.add(page.draft_if(outline.says("draft", "true")));
            map.name(locale, original, page);
            if is_in_navbar {
                map.name(BY_ID, &format!("{}:{id}", site.config), page);
            }
            if let (Some(file), "") = (&self.sidebars_file, locale) {
                map.name(BY_ID, &format!("{file}:{id}"), page);
                // Older sidebars name a doc with its version.
                map.name(BY_ID, &format!("{file}:{}/{id}", self.translated), page);
            }
        }
        if let (Some(file), Some(sidebars), "") = (&self.sidebars_file, &self.sidebars, locale)
            && project.tree.folder(&self.folder).is_some()
        {
            sidebars::add_links(map, file, sidebars);
        }
        self.add_made(map, project, &route);
        map.page_roots.push((self.folder.clone(), route.trim_end_matches('/').to_owned()));
    }

    /// A doc's id, and any page's URL below the route.
    fn id_and_path(&self, rest: &str, outline: &Outline) -> (String, String) {
        let (folder, stem) = folder_and_stem(rest);
        let slug = outline.field("slug");
        if self.plugin.kind != "docs" {
            let path = route_by_path(rest);
            let dated = DATED_POST.captures(&path).filter(|_| self.plugin.kind == "blog");
            let dated = dated.map(|it| format!("{}/{}{}", it[2].replace('-', "/"), &it[1], &it[3]));
            return (String::new(), slug.map(str::to_owned).or(dated).unwrap_or(path));
        }
        let keeps_numbers = outline.says("parse_number_prefixes", "false")
            || field(self.plugin.options, "numberPrefixParser").as_bool() == Some(false);
        let plain = |name| if keeps_numbers { name } else { without_number(name) };
        let own_folder = folder.rsplit('/').next().unwrap_or_default();
        let is_index =
            ["index", "readme", own_folder].iter().any(|it| it.eq_ignore_ascii_case(stem));
        let folder = folder.split('/').map(plain).collect::<Vec<_>>().join("/");
        let name = outline.field("id").unwrap_or(plain(stem));
        let path = match slug {
            Some(slug) if slug.starts_with('/') => slug.to_owned(),
            None if is_index => format!("{folder}/"),
            slug => format!("{folder}/{}", slug.unwrap_or(name)),
        };
        (RelPath::new(folder).join(name).to_string(), path)
    }

    /// The lists and the pages of code that the plugin makes.
    fn add_made(&self, map: &mut SiteMap, project: &Project, route: &str) {
        let files = project.tree.files_under(&self.folder).iter();
        let made: &[&str] = match self.plugin.kind {
            "blog" if files.len() > 0 => {
                &["", "tags/*", "page/*", "archive", "authors/*", "feed.json"]
            }
            "docs" => &["tags/*", "category/*"],
            _ => &[],
        };
        made.iter().for_each(|pattern| map.open(&url_of(&[route, pattern])));
        let is_code = |file: &&RelPath| {
            self.plugin.kind == "pages"
                && file.has_extension(&["js", "jsx", "ts", "tsx"])
                && !map.site.is_partial(file)
        };
        for file in files.clone().filter(is_code).collect::<Vec<_>>() {
            map.add_made(url_of(&[
                route,
                &route_by_path(file.below(&self.folder).unwrap_or_default()),
            ]));
        }
        let categories = files.filter(|file| file.stem() == "_category_");
        let categories: Vec<Value> =
            categories.map(|it| data_or_nothing(&project.tree, it)).collect();
        for slug in
            categories.iter().chain(&self.sidebars).flat_map(|data| texts_under(data, "slug"))
        {
            map.add_made(url_of(&[route, slug]));
        }
    }
}

fn with_ending(site: &Site, url: String) -> String {
    match site.flag(&["trailingSlash"]) {
        Some(true) => url_of(&[&url, "/"]),
        Some(false) => url_of(&[&url, ""]),
        None => url,
    }
}
