//! Next.js: routes by path and content behind dynamic ones; and Nextra, whose pages have known URLs.

use std::borrow::Cow;

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Dialect, Value};

use regex::regex;

use crate::outline::{AnchorKind, Builder, Form, Forms};
use crate::sites::data::{field, texts};
use crate::sites::hosts::{redirect_rules, rule_targets};
use crate::sites::profile::{Profile, by_name, without_markdown_extension};
use crate::sites::routes::{add_guessed, add_routes, route_by_path};
use crate::sites::routing::folder_and_stem;
use crate::sites::{Conventions, IdScheme, Marker, Page, Request, Site, SiteMap, Step, script};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "nextjs",
    configs: &["next.config.*"],
    confirm: by_name,
    dialect: Dialect { heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions::RENDERED_BY_CODE,
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const NEXTRA: &str = "nextra";

fn is_nextra(site: &Site) -> bool {
    !site.plugins.is_empty()
}

/// A setting, in whichever of the config's objects has it.
fn option<'s>(site: &'s Site, key: &str) -> &'s Value {
    field(script::object_with(&site.settings, &[key]), key)
}

/// What follows a page's name in the App Router's URLs, and so decides where a relative link starts.
pub(super) fn ending(site: &Site) -> &'static str {
    if option(site, "trailingSlash").as_bool() == Some(true) { "/" } else { "" }
}

/// The language of a translation, by its first folder or its inner extension, and the path without.
pub(super) fn split_language<'s>(site: &'s Site, rest: &str) -> (&'s str, String) {
    for code in &site.languages {
        let suffix = format!(".{code}.");
        match rest.strip_prefix(&format!("{code}/")) {
            Some(plain) => return (code, plain.to_owned()),
            None if rest.contains(&suffix) => return (code, rest.replace(&suffix, ".")),
            None => {}
        }
    }
    ("", rest.to_owned())
}

fn configure(site: &mut Site, tree: &Tree) {
    let both = |names: &[&str]| {
        let paths =
            names.iter().flat_map(|name| [site.path(name), site.path(&format!("src/{name}"))]);
        paths.collect::<Vec<_>>()
    };
    let (content, routes) = (both(&["content", "posts", "_posts"]), both(&["pages", "app"]));
    (site.templates, site.navigation) =
        (both(&["components", "layouts"]), both(&["data", "lib", "config"]));
    site.add_sources(tree, content.into_iter().chain(routes.clone()));
    site.routes = routes;
    let i18n = option(site, "i18n").clone();
    site.language = field(&i18n, "defaultLocale").as_str().map(str::to_owned);
    site.languages = texts(field(&i18n, "locales")).map(str::to_owned).collect();
    site.base = script::base_in(option(site, "basePath"));
    if Site::depends_on(tree, &site.root, NEXTRA) {
        site.plugins.push(NEXTRA.to_owned());
        site.conventions.ids =
            IdScheme { markers: &[Marker::Brackets], slugs_explicit: true, ..IdScheme::GITHUB };
    }
}

/// Nextra gives an id to each summary, and to the label of each tab.
fn rest(outline: &mut Builder) {
    if !outline.site.is_some_and(is_nextra) {
        return;
    }
    let doc = outline.doc;
    let mut labels = Vec::new();
    for (index, tag) in doc.tags.iter().enumerate().filter(|(_, tag)| !tag.closing) {
        if tag.is(doc, "summary") {
            let end = doc.tags[index + 1..].iter().take(16).find(|next| next.is(doc, "summary"));
            labels.extend(end.map(|end| doc.source(Span::new(tag.span.end(), end.span.start()))));
        } else if tag.is(doc, "Tabs") {
            let strings = regex!(r#""[^"\n]+"|'[^'\n]+'"#).find_iter(doc.source(tag.span));
            labels.extend(strings.map(|found| found.as_str()));
        }
    }
    for label in labels {
        let shown = regex!("<[^<>]*>").replace_all(label, "");
        outline.anchor(AnchorKind::LooseId, Span::of(label, doc.text), &shown);
    }
}

fn app_route(rest: &str) -> Option<String> {
    let (folder, stem) = folder_and_stem(rest);
    let shown: Vec<&str> = folder.split('/').filter(|name| !name.starts_with(['(', '@'])).collect();
    let is_private = shown.iter().any(|name| name.starts_with('_'));
    (matches!(stem, "page" | "route") && !is_private).then(|| url_of(&shown))
}

fn survey(map: &mut SiteMap, project: &Project) {
    // Middleware may add or hide the language.
    map.optional_prefixes = map.site.languages.iter().map(|code| format!("/{code}")).collect();
    let site = &map.site.clone();
    for folder in site.sources.iter().filter(|_| is_nextra(site)) {
        match folder.name() {
            "pages" => add_nextra_pages(map, project, folder, ""),
            "content" => add_nextra_pages(
                map,
                project,
                folder,
                option(site, "contentDirBasePath").as_str().unwrap_or_default(),
            ),
            _ => {}
        }
    }
    for folder in &site.routes {
        add_routes(map, project, folder, |rest| match folder.name() {
            // Nextra's own catch-all route serves just the pages that are known already.
            "app" => {
                let route = url_of(&[&app_route(rest)?, ending(site)]);
                if is_nextra(site) && route.contains("...mdxPath") { None } else { Some(route) }
            }
            _ => (!folder_and_stem(rest).1.starts_with('_')).then(|| route_by_path(rest)),
        });
    }
    map.pages.iter_mut().for_each(|page| page.is_listed |= is_nextra(site));
    add_guessed(map, project, false);
    map.mount(site.path("public"), "");
    redirect_rules(map, &site.settings, "source");
    let keys = ["source", "destination"];
    rule_targets(map, &site.config, option(site, "redirects"), keys, Form::Route);
    let is_elsewhere = |key| {
        let rules = option(site, key);
        !rules.is_blank() && rules.walk().all(|rule| rule.get("source").is_none())
    };
    map.redirects_by_name = is_elsewhere("redirects") || is_elsewhere("rewrites");
}

fn add_nextra_pages(map: &mut SiteMap, project: &Project, folder: &RelPath, route: &str) {
    let site = &map.site.clone();
    for (path, rest, _) in map.markdown_in(project, folder) {
        let (language, rest) = split_language(site, rest);
        let language_prefix = url_of(&[language]).trim_end_matches('/').to_owned();
        // The older router starts a relative link at the page's name, whatever its URL ends in.
        let ending = if folder.name() == "pages" { "" } else { ending(site) };
        let url = url_of(&[language, route, &route_by_path(&rest), ending]);
        if !path.name().starts_with('_') {
            map.add(Page::new(path, url).in_language(language, &language_prefix));
        }
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let is_relative_image = request.is_image && !request.is_rooted();
    match without_markdown_extension(request.path) {
        _ if !is_nextra(request.site()) || request.page.is_guessed => {
            match request.file_beside().filter(|_| request.is_image || request.names_markdown()) {
                None if is_relative_image && request.page.is_guessed => Step::Unplaced,
                file => request.file_or_unchanged(file),
            }
        }
        _ if request.form != Form::Markdown => request.unchanged(),
        _ if is_relative_image => request.required_in(&request.file.parent()),
        Some(stem) => Step::Url(Cow::Borrowed(stem)),
        None => request.unchanged(),
    }
}
