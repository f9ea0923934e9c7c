//! Hugo: links are URLs, unless a `ref` or a render hook takes them for content paths.

mod config;
mod mounts;
mod pages;
mod quirks;
mod shortcodes;
mod templates;
mod url;
mod version;

use canonry_syntax::Dialect;
use canonry_syntax::LinkContext;
use canonry_syntax::TableSyntax;
use canonry_syntax::text::{RelPath, Span};

use regex::regex;

use crate::outline::Link;
use crate::outline::{Builder, Call, Dependency, Expansion, Form, Forms};
use crate::sites::profile::Profile;
use crate::sites::{
    Conventions, IdScheme, Marker, Menu, Redirects, Request, Served, Site, Slot, State, Step,
};
use crate::url::is_external;
use quirks::Quirks;

pub static PROFILE: Profile = Profile {
    name: "hugo",
    configs: &[
        "hugo.toml",
        "hugo.yaml",
        "hugo.yml",
        "hugo.json",
        "config.toml",
        "config.yaml",
        "config.yml",
        "config.json",
        "config/_default",
    ],
    confirm: config::confirm,
    dialect: Dialect {
        heading_ids: true,
        curls_quotes: true,
        json_front_matter: true,
        tables: TableSyntax::GOLDMARK,
        foreign_tags: &["{%"],
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme { markers: &[Marker::Braces], attribute_lists: true, ..IdScheme::GITHUB },
        menus: &[
            Menu {
                files: &[Menu::CONFIG, "config/_default/{hugo,config,languages}.*"],
                slots: &[
                    Slot::link("**.menu.*.url", Form::Route),
                    Slot::link("**.menus.*.url", Form::Route),
                    Slot::link("menu.*.pageRef", Form::Source),
                    Slot::link("menus.*.pageRef", Form::Source),
                ],
            },
            Menu {
                files: &["config/_default/{menu,menus}.*"],
                slots: &[Slot::link("**.url", Form::Route)],
            },
        ],

        routes_by_title: true,
        redirects: Redirects::ALIASES,
        ..Conventions::PLAIN
    },
    forms: Forms { expand, call, rest: shortcodes::mark_links },
    configure: config::configure,
    survey: pages::survey,
    source_step,
};

/// Parts a language from the path of a `ref` that asks for one.
const IN_LANGUAGE: &str = " → ";

/// Built-in shortcodes that add no id.
const WITHOUT_IDS: &[&str] =
    &["gist", "instagram", "param", "qr", "tweet", "vimeo", "x", "youtube"];

/// The content path that a `ref` or `relref` names.
fn referred(call: &Call) -> Option<String> {
    let path = matches!(call.name, "ref" | "relref")
        .then(|| call.argument("path").or(call.argument("")))??;
    Some(call.argument("lang").map_or(path.to_owned(), |lang| format!("{lang}{IN_LANGUAGE}{path}")))
}

fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    let written = link.url;
    let (shortcode, after) = written.split_at(written.find("}}")? + 2);
    if link.context == LinkContext::Navigation {
        return expand_in_layout(shortcode, after);
    }
    let url = referred(&Call::parse(shortcode)?)? + after;
    (after.is_empty() || after.starts_with(['#', '?']))
        .then_some(Expansion { url, form: Form::Source })
}

/// A literal that a layout gives to a function for URLs, or writes after the site's address.
fn expand_in_layout(action: &str, after: &str) -> Option<Expansion> {
    let known = regex!(
        r#"(?x) ^\{\{-?\s* (?: "([^"]*)"\s*\|\s*(?:rel|abs)(?:Lang)?URL | (?:rel|abs)(?:Lang)?URL\s+"([^"]*)"
        | \$?\.?[sS]ite\.BaseURL ) \s*-?\}\}$"#
    );
    let found = known.captures(action)?;
    let path = [found.get(1).or(found.get(2)).map_or("", |it| it.as_str()), after].concat();
    if is_external(&path) {
        return None;
    }
    Some(Expansion { url: format!("/{}", path.trim_start_matches('/')), form: Form::Route })
}

/// The Markdown file that one of the usual shortcodes for shared text names.
fn included<'t>(call: &Call<'t>) -> Option<&'t str> {
    if !matches!(call.name, "include" | "readfile" | "include-md" | "includemd") {
        return None;
    }
    let path = call.argument("").or(call.argument("file"))?;
    (path.ends_with(".md") && call.argument("code").is_none()).then_some(path)
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    let text = outline.doc.text;
    if let Some(path) = referred(call) {
        outline.link(Span::of(call.rest, text), &path, Form::Source, false);
    } else if call.name == "figure"
        && let Some(src) = call.argument("src")
    {
        outline.link(Span::of(src, text), src, Form::Component, true);
        if let Some(id) = call.argument("id") {
            outline.id(Span::of(id, text), id);
        }
    } else if let Some(path) = included(call) {
        outline.depend_on(Dependency::Include { is_partial: false, keeps_folder: true }, path);
    } else {
        // The buttons of several themes hand this on to the shortcode of that name.
        if let Some(path) = call.argument("relref") {
            outline.link(Span::of(path, text), path, Form::Source, false);
        }
        return WITHOUT_IDS.contains(&call.name);
    }
    true
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    if request.path.is_empty() {
        return shortcodes::fragment_step(request);
    }
    if request.form == Form::Source {
        let (language, path) =
            request.path.split_once(IN_LANGUAGE).unwrap_or((request.page.language(), request.path));
        let page = page_at(request, &language.to_lowercase(), path);
        return page.map_or_else(|| Step::Missing(path.to_owned()), Step::Page);
    }
    let quirks = Quirks::of(request.site());
    let is_hooked = request.form == Form::Markdown
        && if request.is_image { quirks.hooks_images } else { quirks.hooks_links };
    let is_figure = request.form == Form::Component && request.is_image;
    if is_hooked && quirks.hook_words.contains(request.path) {
        return Step::Unknown;
    }
    let is_live = |page: &usize| request.map.pages[*page].state == State::Published;
    let page = || page_at(request, request.page.language(), request.path).filter(is_live);
    match (is_hooked && !request.is_image).then(page).flatten() {
        Some(page) => Step::Page(page),
        None if is_hooked || is_figure => request.file_or_unchanged(resource(request)),
        None => request.unchanged(),
    }
}

/// The page at a content path: from the page's folder, from the root, or anywhere by a bare name.
fn page_at(request: &Request, language: &str, path: &str) -> Option<usize> {
    let path = pages::key_of(path);
    let from = |folder: &str| {
        let key = RelPath::new(folder).resolve(&path)?;
        request.map.named(language, &format!("/{}", pages::logical(request.site(), &key)))
    };
    let own = RelPath::new(pages::key_of(request.page.name.folder()));
    // In a leaf bundle, a path may also start beside the bundle.
    let above = Some(own.folder()).filter(|_| request.page.name.name().starts_with("index."));
    let is_from_root = path.starts_with('/') || request.context == LinkContext::Detached;
    let mut starts = [own.as_str()].into_iter().chain(above).filter(|_| !is_from_root);
    let bare = || request.map.named(language, pages::logical(request.site(), &path));
    // The built-in hook knows no bare names.
    let takes_bare = request.form == Form::Source || Quirks::of(request.site()).has_own_hook;
    starts.find_map(from).or_else(|| from("")).or_else(|| takes_bare.then(bare)?)
}

/// A file of the page's bundle or of `assets/`.
fn resource(request: &Request) -> Option<RelPath> {
    let is_bundle = pages::is_bundle_index(&request.page.name);
    let has_own_hook = Quirks::of(request.site()).has_own_hook;
    let is_in_reach =
        |file: &RelPath| has_own_hook || (is_bundle && file.is_within(request.file.folder()));
    let beside = request.file_beside().filter(|file| !file.is_markdown() && is_in_reach(file));
    let path = format!("/{}", request.path.trim_start_matches("./").trim_start_matches('/'));
    // A hook of the site's own may start any path at the root, as that of Quartz 3 does.
    let from_root = || match request.map.at(request.tree, &path) {
        Some(Served::File(file)) if has_own_hook => Some(file),
        _ => None,
    };
    beside.or_else(|| request.map.asset(request.tree, &path)).or_else(from_root)
}
