//! Nuxt Content: a catch-all route serves each source at its path, less the numbers that order it.

use std::borrow::Cow;

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Dialect, InlineKind};
use regex::regex;

use crate::outline::{Builder, Form, Forms};
use crate::sites::data::{data_or_nothing, field, first_under};
use crate::sites::profile::Profile;
use crate::sites::routes::{add_guessed, add_routes, route_by_path};
use crate::sites::routing::Routing;
use crate::sites::routing::folder_and_stem;
use crate::sites::slug::without_latin_accents;
use crate::sites::{
    ANY, Algorithm, BaseAdded, Conventions, IdScheme, Request, Site, SiteMap, Step, script,
};
use crate::url::{below, url_of};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "nuxt-content",
    configs: &["nuxt.config.*", "content.config.*", "package.json"],
    confirm,
    dialect: Dialect { expands_templates: true, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::Nuxt,
            second: Some(Algorithm::GitHub),
            ..IdScheme::UNCERTAIN
        },
        base_added: BaseAdded::ToAll,
        ignores_final_slash: true,
        has_partials: true,
        ..Conventions::PLAIN
    },
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing {
    other_pages: &["yml", "yaml", "json"],
    ending: "",
    segment,
    url_keys: &["path", "_path"],
    ..Routing::PLAIN
};

/// The module, and the themes that bring it along.
const PACKAGES: &[&str] = &["@nuxt/content", "docus", "@nuxt-themes/docus", "shadcn-docs-nuxt"];

fn confirm(tree: &Tree, root: &RelPath, mark: &RelPath) -> Option<RelPath> {
    tree.folder(&root.join("content"))?;
    let is_named =
        mark.name() != "package.json" && tree.read_code(mark).ok()?.contains("@nuxt/content");
    let is_own = is_named || PACKAGES.iter().any(|it| Site::depends_on(tree, root, it));
    is_own.then(|| mark.clone())
}

fn segment(name: &str) -> Cow<'_, str> {
    if regex!(r"^[0-9]+(?:\.[0-9]+)*(?:\.x)?$").is_match(name) {
        return Cow::Borrowed(name);
    }
    let name = regex!(r"^[0-9]+\.|\.draft$").replace_all(name, "");
    let name = without_latin_accents(&name.replace('&', "and")).to_lowercase();
    let kept =
        name.replace(|c: char| c.is_ascii_punctuation() && !"*_+~.()'\"!-:@".contains(c), "");
    let words: Vec<&str> = kept.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    // Some scripts are spelled out, and the others are dropped.
    Cow::Owned(words.join("-").replace(|c: char| !c.is_ascii(), &ANY.to_string()))
}

fn configure(site: &mut Site, tree: &Tree) {
    site.add_sources(tree, [site.path("content")]);
    site.routes = site.paths(&["pages", "app/pages"]);
    site.templates = site.paths(&["components", "layouts", "app/components", "app/layouts"]);
    site.base = script::base_in(field(first_under(&site.settings, "app"), "baseURL"));
    site.routing_keys = vec!["_path".to_owned()];
    let i18n = first_under(&site.settings, "i18n").clone();
    site.language = field(&i18n, "defaultLocale").as_str().map(str::to_owned);
    let locales = field(&i18n, "locales").items().iter();
    site.languages =
        locales.filter_map(|it| it.get("code").unwrap_or(it).as_str()).map(str::to_owned).collect();
}

/// The `to` of a component, as an attribute or as a line of its YAML.
fn rest(outline: &mut Builder) {
    for found in outline.find("to", regex!(r#"(?m)(?:[{ ]to=["']|^ *to: +["']?)(/[^\s"'}]*)"#)) {
        let (whole, [path]) = found.extract();
        let start = Span::of(whole, outline.doc.text).start();
        // A tag's attributes are read already.
        if outline.doc.inline_at(start).is_none_or(|it| it.kind != InlineKind::Tag) {
            outline.link_at(path, Form::Component, false);
        }
    }
}

/// The folders that a collection serves at another route than their own, the deepest first.
fn prefixes(map: &mut SiteMap, tree: &Tree) -> Vec<(RelPath, String)> {
    let (site, mut prefixes) = (&map.site.clone(), Vec::new());
    for source in data_or_nothing(tree, &site.path("content.config.ts")).walk() {
        let Some(include) = source.get("include") else { continue };
        let folder = include.as_str().and_then(|glob| glob.split(['*', '{']).next());
        let folder = folder.map(|start| start.rsplit_once('/').map_or("", |it| it.0));
        let prefix = source.get("prefix").map(|it| it.as_str());
        if source.get("repository").or(source.get("cwd")).is_some() {
            map.open(&url_of(&[prefix.flatten().or(folder).unwrap_or_default(), "*"]));
        } else if let (Some(folder), Some(Some(prefix))) = (folder, prefix) {
            prefixes.push((site.path("content").join(folder), prefix.to_owned()));
        }
    }
    prefixes.sort_unstable_by(|a, b| b.cmp(a));
    prefixes
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, content) = (&map.site.clone(), map.site.path("content"));
    for (folder, route) in prefixes(map, &project.tree) {
        ROUTING.add_all(map, project, &folder, &route);
    }
    ROUTING.add_all(map, project, &content, "");
    map.optional_prefixes = site.languages.iter().map(|code| format!("/{code}")).collect();
    // A dynamic route in a folder that has content is taken to serve just that.
    let mut folders: Vec<&str> = map
        .pages
        .iter()
        .flat_map(|page| page.url.match_indices('/').map(|(at, _)| &page.url[..at]))
        .collect();
    folders.sort_unstable();
    folders.dedup();
    map.guesses.accounted_for = folders.into_iter().map(str::to_owned).collect();
    for folder in &site.routes {
        add_routes(map, project, folder, |rest| {
            let shown: Vec<&str> = rest.split('/').filter(|it| !it.starts_with('(')).collect();
            // Version 2 marks a parameter with `_`.
            Some(
                regex!(r"/_(\w*)")
                    .replace_all(&route_by_path(&shown.join("/")), "/[...p$1]")
                    .into_owned(),
            )
        });
    }
    add_guessed(map, project, false);
    for file in project.tree.files_under(&site.path("server/routes")) {
        let (folder, stem) =
            folder_and_stem(file.below(&site.path("server/routes")).unwrap_or_default());
        map.open(&url_of(&[folder, stem.trim_end_matches(".get")]));
    }
    for rule in first_under(&site.settings, "routeRules").entries() {
        if rule.value.get("redirect").or(rule.value.get("proxy")).is_some() {
            map.redirect_all(below(&rule.key, site.prefix()).unwrap_or(&rule.key));
        }
    }
    for url in ["/", "/llms.txt", "/llms-full.txt", "/mcp"] {
        map.open(url);
    }
    map.open_folder("raw");
    for folder in site.paths(&["public", "static"]) {
        map.mount(folder, "");
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    request.file_or_unchanged(request.file_beside().filter(|_| request.names_markdown()))
}
