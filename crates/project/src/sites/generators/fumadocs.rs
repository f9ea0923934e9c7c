//! Fumadocs: a loader serves a folder of sources below its `baseUrl`, within an application.

use std::borrow::Cow;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Value};
use regex::regex;

use super::nextjs;
use crate::outline::{Builder, Dependency, Form, Forms};
use crate::sites::data::{data_or_nothing, field, first_under, texts, texts_under};
use crate::sites::profile::Profile;
use crate::sites::routing::Routing;
use crate::sites::{Conventions, IdScheme, Marker, Page, Request, Site, SiteMap, Step, script};
use crate::url::{below, url_of};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "fumadocs",
    configs: &["next.config.*", "source.config.*"],
    confirm,
    dialect: Dialect { heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme { markers: &[Marker::Brackets], ..IdScheme::GITHUB },
        ..Conventions::RENDERED_BY_CODE
    },
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing {
    ending: "",
    // A group in round brackets is no part of a URL.
    segment: |name| {
        Cow::Borrowed(if name.starts_with('(') && name.ends_with(')') { "" } else { name })
    },
    ..Routing::PLAIN
};

/// Where projects keep their loaders, and the constants and languages that those use.
const LOADER_FOLDERS: &[&str] =
    &["lib", "src/lib", "app/lib", "app", "src/app", "utils", "src/utils", "src"];

fn confirm(tree: &Tree, root: &RelPath, config: &RelPath) -> Option<RelPath> {
    let mut packages = ["fumadocs-core", "fumadocs-mdx"].iter();
    packages.any(|it| Site::depends_on(tree, root, it)).then(|| config.clone())
}

/// The scripts that may set up a loader, as one, with those that only export constants first.
fn loader_script(site: &Site, tree: &Tree) -> Value {
    let mut files = Vec::new();
    for stem in ["shared", "constants", "i18n", "source", "source/index"] {
        for folder in LOADER_FOLDERS {
            files.extend(
                ["ts", "tsx", "js"]
                    .iter()
                    .filter_map(|it| tree.file(&site.path(&format!("{folder}/{stem}.{it}")))),
            );
        }
    }
    let texts: Vec<String> = files.iter().filter_map(|file| tree.read_code(file).ok()).collect();
    script::literals(&texts.join(";\n"))
}

/// The folders of the collections.
fn collections(site: &Site, tree: &Tree, loaders: &Value) -> Vec<RelPath> {
    let configs = ["ts", "mjs", "js"]
        .map(|it| data_or_nothing(tree, &site.path(&format!("source.config.{it}"))));
    let named = configs.iter().chain([loaders]).flat_map(|script| texts_under(script, "dir"));
    let mut folders: Vec<RelPath> = named.map(|folder| site.path(folder)).collect();
    if !folders.iter().any(|folder| site.path("content/docs").is_within(folder)) {
        folders.push(site.path("content/docs"));
    }
    folders.retain(|folder| tree.folder(folder).is_some());
    folders.sort_unstable();
    folders.dedup();
    folders
}

fn configure(site: &mut Site, tree: &Tree) {
    (nextjs::PROFILE.configure)(site, tree);
    let loaders = loader_script(site, tree);
    site.add_sources(tree, collections(site, tree, &loaders));
    let i18n = script::object_with(&loaders, &["defaultLanguage"]);
    if let Some(default) = field(i18n, "defaultLanguage").as_str() {
        site.language = Some(default.to_owned());
        site.languages = texts(field(i18n, "languages")).map(str::to_owned).collect();
    }
    site.conventions.makes_pages = site.packages(tree).iter().any(|name| {
        name.contains("fumadocs")
            && ["api", "python", "obsidian", "remote"].iter().any(|it| name.contains(it))
    });
}

fn rest(outline: &mut Builder) {
    for found in outline
        .find("<include", regex!(r"<include([^<>]*)>\s*([^<>#\s]+\.mdx?)(#[^<>\s]*)?\s*</include>"))
    {
        let path =
            if found[1].contains("cwd") { url_of(&[&found[2]]) } else { found[2].to_owned() };
        if !found[1].contains("lang") {
            let is_partial = found.get(3).is_some();
            outline.depend_on(Dependency::Include { is_partial, keeps_folder: false }, &path);
        }
    }
}

/// Each collection whose `baseUrl` can be told, with that.
fn routes(site: &Site, tree: &Tree) -> Vec<(RelPath, String)> {
    let script = loader_script(site, tree);
    let loaders: Vec<&Value> =
        script.walk().filter(|it| it.get("baseUrl").and(it.get("source")).is_some()).collect();
    // Code of the site's own gives these pages their URLs.
    if loaders.iter().any(|it| it.get("url").or(it.get("slugs")).is_some()) {
        return Vec::new();
    }
    let mut bases: Vec<&str> =
        loaders.iter().filter_map(|it| first_under(it, "baseUrl").as_str()).collect();
    bases.sort_unstable();
    bases.dedup();
    let (mut routes, mut unbound) = (Vec::new(), Vec::new());
    for folder in collections(site, tree, &script) {
        match bases.iter().position(|base| base.rsplit('/').next() == Some(folder.name())) {
            Some(index) => routes.push((folder, url_of(&[bases.remove(index)]))),
            None => unbound.push(folder),
        }
    }
    if let ([base], [folder]) = (&bases[..], &unbound[..]) {
        routes.push((folder.clone(), url_of(&[base])));
    }
    routes
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    let routing = Routing { ending: nextjs::ending(site), ..ROUTING };
    for (folder, route) in routes(site, &project.tree) {
        for (path, rest, outline) in map.markdown_in(project, &folder) {
            let (language, rest) = nextjs::split_language(site, rest);
            let is_default = language.is_empty() || site.language.as_deref() == Some(language);
            let language_prefix = if is_default { String::new() } else { format!("/{language}") };
            let url = routing.url(&format!("{language_prefix}{route}"), &rest);
            routing.add(map, Page::new(path, url).in_language("", &language_prefix), &outline);
        }
        map.guesses.accounted_for.push(route);
    }
    (nextjs::PROFILE.survey)(map, project);
    map.include_folders.push(site.root.clone());
    if site.config.stem() != "next.config" {
        // The other routes are those of a framework that has no profile.
        map.also_open = |map, url| {
            !map.guesses
                .accounted_for
                .iter()
                .any(|route| below(url, route.trim_end_matches('/')).is_some())
        };
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    if request.is_image && request.form == Form::Markdown && !request.is_rooted() {
        return request.required_in(&request.file.parent());
    }
    request.file_or_unchanged(request.file_beside().filter(|_| request.names_markdown()))
}
