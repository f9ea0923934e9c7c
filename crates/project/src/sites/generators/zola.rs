//! Zola: a link that starts with `@/` names a source, and all others are left to the browser.

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;
use regex::regex;

use crate::outline::{Builder, Call, Dependency, Expansion, Form, Forms, Link};
use crate::sites::data::{data_or_nothing, field, texts};
use crate::sites::profile::Profile;
use crate::sites::routing::Routing;
use crate::sites::routing::folder_and_stem;
use crate::sites::{
    Algorithm, Conventions, IdScheme, Marker, Page, Redirects, Request, Site, SiteMap, Step, slug,
};
use crate::url::url_of;
use crate::{Outline, Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "zola",
    configs: &["zola.toml", "config.toml"],
    confirm,
    dialect: Dialect { expands_templates: true, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::Zola,
            markers: &[Marker::Braces],
            fixed: &["continue-reading"],
            ..IdScheme::GITHUB
        },
        redirects: Redirects::ALIASES,
        ..Conventions::PLAIN
    },
    forms: Forms { expand, call, rest },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing =
    Routing { redirect_keys: &["aliases"], has_drafts: true, ..Routing::PLAIN };

/// What a build writes of its own accord.
const MADE: &[&str] = &["/*.css", "/search_index.:any.js", "/search_index.:any.json"];

fn confirm(tree: &Tree, root: &RelPath, config: &RelPath) -> Option<RelPath> {
    tree.folder(&root.join("content"))?;
    let is_own =
        config.name() == "zola.toml" || data_or_nothing(tree, config).get("base_url").is_some();
    is_own.then(|| config.clone())
}

/// A folder of the site, and that of its theme.
fn with_theme(site: &Site, folder: &str) -> Vec<RelPath> {
    let of_theme =
        site.text(&["theme"]).map(|theme| site.path(&format!("themes/{theme}/{folder}")));
    [site.path(folder)].into_iter().chain(of_theme).collect()
}

fn configure(site: &mut Site, tree: &Tree) {
    site.add_sources(tree, [site.path("content")]);
    site.set_address(&["base_url"]);
    // Zola's `*` crosses folders, as a glob without a slash does here.
    let ignored = texts(site.setting(&["ignored_content"])).map(|it| it.trim_start_matches("*/"));
    site.exclude(&ignored.map(str::to_owned).collect::<Vec<_>>());
    site.templates = with_theme(site, "templates");
    site.aliases = &["@/"];
    site.language = site.text(&["default_language"]).map(str::to_owned);
    site.languages =
        site.setting(&["languages"]).entries().iter().map(|it| it.key.clone()).collect();
    site.routing_keys =
        ["taxonomies", "render", "paginate_by", "paginate_path"].map(str::to_owned).into();
    site.dialect.curls_quotes = site.flag(&["markdown", "smart_punctuation"]) == Some(true);
    site.conventions.adds_files = site.templates.iter().skip(1).any(|it| tree.folder(it).is_none());
    if matches!(site.text(&["slugify", "anchors"]), Some("safe" | "off")) {
        site.conventions.ids.algorithm = Algorithm::Verbatim;
    }
}

/// `get_url` of a literal path that is no source.
fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    if !link.url.starts_with("{{") {
        return None;
    }
    let call = regex!(
        r#"^\{\{-?\s*get_url\(\s*path\s*=\s*["']([^"'@:]+)["']\s*\)(?:\s*\|\s*safe)?\s*-?\}\}$"#
    );
    Some(Expansion { url: url_of(&[&call.captures(link.url)?[1]]), form: Form::Route })
}

/// `{{ name(…) }}` and `{% name(…) %}`, each of which has a template.
fn call(call: &Call, outline: &mut Builder) -> bool {
    let Some((name, _)) = call.name.split_once('(') else { return false };
    outline.depend_on(Dependency::Call { is_bare: call.is_output }, name);
    true
}

/// A footnote's id is its label.
fn rest(outline: &mut Builder) {
    for found in outline.find("]:", regex!(r"(?m)^\[\^([^\]\s]+)\]:")) {
        let (_, [label]) = found.extract();
        outline.id_at(label);
    }
}

/// A name in a URL, as the setting for its `kind` would have it.
fn slug_for(site: &Site, kind: &str, name: &str) -> String {
    match site.text(&["slugify", kind]) {
        Some("off") => name.to_owned(),
        Some("safe") => {
            name.trim_end_matches([' ', '.']).replace(|c| r#"<>:"/\|?*"#.contains(c), "")
        }
        _ => slug(Algorithm::Zola, name),
    }
}

/// A file's stem without its language, and that language unless it is the default one.
fn split_language<'s>(site: &Site, stem: &'s str) -> (&'s str, &'s str) {
    match stem.rsplit_once('.') {
        Some((name, code)) if code == site.language.as_deref().unwrap_or("en") => (name, ""),
        Some((name, code)) if site.languages.iter().any(|it| it == code) => (name, code),
        _ => (stem, ""),
    }
}

fn page_url(site: &Site, rest: &str, outline: &Outline) -> String {
    let (folder, stem) = folder_and_stem(rest);
    let (name, language) = split_language(site, stem);
    let (folder, name) = match (name, outline.field("path")) {
        ("_index", _) => return url_of(&[language, folder, "/"]),
        (_, Some(path)) => return url_of(&[path, "/"]),
        ("index", None) => folder.rsplit_once('/').unwrap_or(("", folder)),
        _ => (folder, name),
    };
    let date = regex!(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9:.]+(?:Z|[+-][0-9:]{5}))? ?[_-] ?");
    let keeps_date = site.flag(&["slugify", "paths_keep_dates"]) == Some(true);
    let undated = date.find(name).filter(|_| !keeps_date).map_or(name, |date| &name[date.end()..]);
    let name = slug_for(site, "paths", outline.field("slug").unwrap_or(undated));
    url_of(&[language, folder, &name, "/"])
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, content) = (&map.site.clone(), map.site.path("content"));
    for (path, rest, outline) in map.markdown_in(project, &content) {
        let url = page_url(site, rest, &outline);
        let (name, language) = split_language(site, path.stem());
        if matches!(name, "index" | "_index") {
            map.mount(path.parent(), &url);
        }
        if outline.field("paginate_by").is_some() {
            map.open(&url_of(&[&url, outline.field("paginate_path").unwrap_or("page"), ":number"]));
        }
        if outline.says("render", "false") {
            map.pass_over(path, "has `render = false`");
            continue;
        }
        add_terms(map, language, &outline);
        ROUTING.add(map, Page::new(path, url), &outline);
    }
    // Only the files beside a page are copied, and never a source.
    for (folder, url) in std::mem::take(&mut map.mounts) {
        for file in project.tree.files_under(&folder).iter().filter(|it| !it.is_markdown()) {
            map.serve_file(&url_of(&[&url, file.below(&folder).unwrap_or_default()]), file);
        }
    }
    map.add_made("/".to_owned());
    for language in &site.languages {
        map.add_made(url_of(&[language, "/"]));
    }
    for folder in with_theme(site, "static") {
        map.mount(folder, "");
    }
    map.shortcode_folders = with_theme(site, "templates/shortcodes");
    MADE.iter().for_each(|pattern| map.open(pattern));
    map.open_folder("processed_images");
    let feeds = ["feed_filename", "feed_filenames"].map(|key| site.setting(&[key]));
    for feed in feeds.into_iter().flat_map(texts) {
        map.open(&format!("/*/{feed}"));
    }
}

/// Enters the list of each taxonomy that a page has terms of, and the list of each term.
fn add_terms(map: &mut SiteMap, language: &str, outline: &Outline) {
    let site = &map.site.clone();
    let declared = match language {
        "" => site.setting(&["taxonomies"]),
        _ => site.setting(&["languages", language, "taxonomies"]),
    };
    let root = site.text(&["taxonomy_root"]).unwrap_or_default();
    for name in declared.items().iter().filter_map(|it| field(it, "name").as_str()) {
        let list = url_of(&[language, root, &slug_for(site, "taxonomies", name), "/"]);
        for term in outline.fields(&format!("taxonomies.{name}")) {
            map.add_made(url_of(&[&list, &slug_for(site, "taxonomies", term), "/"]));
        }
        map.add_made(list);
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    match request.path.strip_prefix("@/") {
        Some(path) => Request { path, ..*request }.required_in(&request.site().path("content")),
        None => request.unchanged(),
    }
}
