//! Quartz: every link, wikilink and image goes through the same search for a note or file.

use std::borrow::Cow;

use canonry_syntax::text::{RelPath, nfc};
use canonry_syntax::{Dialect, Value};
use regex::regex;
use rustc_hash::FxHashMap;

use crate::outline::{Builder, Forms};
use crate::sites::data::{first_under, texts};
use crate::sites::profile::{Profile, by_name};
use crate::sites::routing::Routing;
use crate::sites::site::base_path;
use crate::sites::{
    BaseAdded, Conventions, IdScheme, Page, Redirects, Request, Site, SiteMap, Step,
};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "quartz",
    configs: &["quartz.config.yaml", "quartz.config.ts", "quartz.config.default.yaml"],
    confirm: by_name,
    dialect: Dialect { curls_quotes: true, ..Dialect::OBSIDIAN },
    conventions: Conventions {
        ids: IdScheme { slugs_fragments: true, ..IdScheme::GITHUB },
        base_added: BaseAdded::ToAll,
        ignores_final_slash: true,
        has_wikilinks: true,
        redirects: Redirects::ALIASES,
        ..Conventions::PLAIN
    },
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing { has_drafts: true, ..Routing::PLAIN };

const ALIAS_KEYS: &[&str] = &["aliases", "alias", "permalink"];

/// The URLs of all notes and files, by their last names.
type Names = FxHashMap<String, Vec<String>>;

/// Version 5 has its settings in YAML. It folds letter case, and searches more as Obsidian does.
fn is_version_5(site: &Site) -> bool {
    site.config.extension() == "yaml"
}

fn option<'s>(site: &'s Site, key: &str) -> &'s Value {
    first_under(&site.settings, key)
}

/// A path as a URL has it.
fn slug_of(site: &Site, path: &str) -> String {
    let path = nfc(path);
    let stem = path.strip_suffix(".md").or(path.strip_suffix(".html")).unwrap_or(&path);
    let spaced = stem.replace(char::is_whitespace, "-").replace(['?', '#'], "");
    let mut slug = spaced.replace('&', "-and-").replace('%', "-percent");
    if slug == "_index" || slug.ends_with("/_index") {
        slug.remove(slug.len() - "_index".len());
    }
    if is_version_5(site) {
        slug = slug.replace(['<', '>', ':', '"', '|', '*'], "").to_lowercase();
    }
    slug
}

/// The URL of a slug: `index` stands for its folder.
fn url_of_slug(slug: &str) -> String {
    match slug.strip_suffix("index") {
        Some(folder) if folder.is_empty() || folder.ends_with('/') => url_of(&[folder, "/"]),
        _ => url_of(&[slug]),
    }
}

fn configure(site: &mut Site, tree: &Tree) {
    let content = site.path("content");
    site.add_sources(tree, [content.clone()]);
    let ignored: Vec<String> =
        texts(option(site, "ignorePatterns")).map(|glob| format!("/{glob}")).collect();
    site.exclude(&ignored);
    site.address = option(site, "baseUrl").as_str().map(|host| format!("https://{host}"));
    site.base = Some(base_path(site.address.as_deref().unwrap_or_default()));
    site.language = option(site, "locale").as_str().map(str::to_owned);
    site.routing_keys = vec!["alias".to_owned()];
    let mut names = Names::default();
    for file in tree.files_under(&content).iter().filter(|file| !site.excludes(file)) {
        let slug = slug_of(site, file.below(&content).unwrap_or_default());
        let name = slug.rsplit('/').next().unwrap_or_default().to_owned();
        names.entry(name).or_default().push(url_of_slug(&slug));
    }
    site.quirks = Box::new(names);
}

/// A block's `^name` is its id.
fn rest(outline: &mut Builder) {
    for found in outline.find("^", regex!(r"(?m)(?:^|\s)\^([A-Za-z0-9_-]+)\s*$")) {
        let (_, [name]) = found.extract();
        outline.id_named(name, &name.to_lowercase());
    }
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, content) = (&map.site.clone(), map.site.path("content"));
    let mut folders = Vec::new();
    for path in map.sources_in(project, &content) {
        let slug = RelPath::new(slug_of(site, path.below(&content).unwrap_or_default()));
        let url = url_of_slug(&slug);
        if !path.has_extension(&["md"]) {
            map.serve_file(&url, path);
            continue;
        }
        let outline = project.outline(path).unwrap_or_default();
        let page = ROUTING.add(map, Page::new(path, url), &outline);
        if is_version_5(site) && slug.name() == slug.parent().name() {
            map.serve(&url_of(&[slug.folder(), "/"]), page);
        }
        for alias in ALIAS_KEYS.iter().flat_map(|key| outline.fields(key)) {
            // Versions differ on whether an alias starts at the note's folder.
            let alias = slug_of(site, alias);
            map.redirect(&url_of(&[&alias]));
            map.redirect(&url_of(&[slug.folder(), &alias]));
        }
        folders.extend(slug.ancestors().skip(1).map(|folder| url_of(&[folder, "/"])));
    }
    for folder in folders {
        map.add_made(folder);
    }
    // A tag may be written anywhere in a note.
    map.open("/tags/*");
    map.mount(site.path("quartz/static"), "/static");
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let site = request.site();
    let slug = slug_of(site, request.path);
    let from_page = || url_of(&[request.page.url.rsplit_once('/').map_or("", |it| it.0), &slug]);
    let strategy = option(site, "markdownLinkResolution").as_str().unwrap_or("absolute");
    let bare = slug.trim_start_matches("./").trim_start_matches('/');
    let names = site.quirks.downcast_ref::<Names>();
    let namesakes = |name: &str| names.and_then(|it| it.get(name)).map_or(&[][..], Vec::as_slice);

    let url = if strategy == "relative" {
        url_of_slug(&from_page())
    } else if is_version_5(site) {
        let near = url_of_slug(&if slug.starts_with('.') { from_page() } else { slug.clone() });
        let end = url_of(&[bare.trim_start_matches("../")]);
        let mut fitting = namesakes(end.rsplit('/').next().unwrap_or_default()).iter();
        let is_searched = strategy == "shortest" && request.map.at(request.tree, &near).is_none();
        match fitting.find(|url| is_searched && url.ends_with(&end)) {
            Some(url) => url.clone(),
            None => near,
        }
    } else {
        match namesakes(bare) {
            [only] if strategy == "shortest" && bare != "index" => only.clone(),
            // Even a path that starts with `..` starts at the root.
            _ => url_of_slug(bare),
        }
    };
    Step::Url(Cow::Owned(url))
}
