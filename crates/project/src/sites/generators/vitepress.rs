//! VitePress: a Markdown link loses its `.md` and gets the base.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::LazyLock;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Data, Dialect, InlineKind, LinkContext, Value};
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;

use crate::outline::{Builder, Dependency, Form, Forms};
use crate::sites::data::{NOTHING, data_or_nothing, field, merge, texts, texts_under};
use crate::sites::navigation::NavigationLink;
use crate::sites::profile::Profile;
use crate::sites::routing::folder_and_stem;
use crate::sites::site::files_at;
use crate::sites::{
    ANY, Algorithm, BaseAdded, Conventions, IdScheme, Marker, Menu, Page, Request, Served, Site,
    SiteMap, Slot, Step, Uncertainty, script,
};
use crate::url::{is_external, url_of};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "vitepress",
    configs: &[".vitepress"],
    confirm,
    dialect: Dialect {
        expands_templates: true,
        heading_ids: true,
        open_front_matter: true,
        colon_blocks: true,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::VitePress,
            markers: &[Marker::Braces],
            slugs_fragments: true,
            attribute_lists: true,
            ..IdScheme::GITHUB
        },
        base_added: BaseAdded::Always,
        menus: &[Menu {
            files: &[Menu::CONFIG, ".vitepress/config/*"],
            slots: &[
                Slot::image("**.themeConfig.logo", Form::Route),
                Slot::image("**.themeConfig.logo.src", Form::Route),
            ],
        }],
        front_matter_links: &[
            Slot::link("hero.actions.link", Form::Route),
            Slot::link("features.link", Form::Route),
            Slot::link("prev.link", Form::Route),
            Slot::link("next.link", Form::Route),
            Slot::image("hero.image", Form::Route),
            Slot::image("hero.image.src", Form::Route),
            Slot::image("features.icon.src", Form::Route),
        ],
        ..Conventions::PLAIN
    },
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const SCRIPTS: &[&str] = &["js", "mjs", "ts", "mts", "cjs", "cts"];

/// `:name`, with any `*`, `+` or pattern that makes it take the rest; or a group with no name.
static PARAMETER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r":(\w+)([*+]|\([^)]*\))?|\([^)]*\)").expect("a valid pattern"));

/// `<<< @/path`, which shows a file as code.
static SNIPPET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^<<< +@?([./][^\s#{\[]*\.\w+)(?:[\s#{\[]|$)").expect("a valid pattern")
});

fn confirm(tree: &Tree, _: &RelPath, folder: &RelPath) -> Option<RelPath> {
    let mut names = ["config", "config/index"]
        .iter()
        .flat_map(|stem| SCRIPTS.iter().map(move |it| format!("{stem}.{it}")));
    names.find_map(|name| tree.file(&folder.join(&name)))
}

fn source_folder(site: &Site) -> RelPath {
    site.path(script::path_in(site.setting(&["srcDir"])).unwrap_or_default())
}

/// The scripts of the config, which may be spread over a folder.
fn scripts(site: &Site, tree: &Tree) -> Vec<RelPath> {
    let listed = [".vitepress", ".vitepress/config", ".vitepress/locales"]
        .map(|it| tree.list(&site.path(it)));
    let files = listed.iter().flat_map(|entries| entries.iter()).map(|entry| entry.path.clone());
    files.filter(|file| file.has_extension(SCRIPTS)).collect()
}

fn configure(site: &mut Site, tree: &Tree) {
    let mut settings = NOTHING.clone();
    let parts = files_at(tree, &site.path(".vitepress/config"));
    for part in parts.iter().filter(|it| it.stem() == "shared").chain([&site.config.clone()]) {
        let keys = ["themeConfig", "srcDir", "rewrites", "locales", "title", "base"];
        merge(&mut settings, script::object_with(&site.load(tree, part), &keys).clone());
    }
    site.settings = settings;
    site.require_source(tree, source_folder(site));
    site.exclude(
        &texts(site.setting(&["srcExclude"])).map(|glob| format!("/{glob}")).collect::<Vec<_>>(),
    );
    site.set_base(&["base"]);
    if script::is_computed(site.setting(&["rewrites"])) {
        site.uncertainty = Some(Uncertainty::ComputedUrls);
    }
    site.language =
        site.text(&["lang"]).or(site.text(&["locales", "root", "lang"])).map(str::to_owned);
    let locales = site.setting(&["locales"]).entries().iter().map(|entry| entry.key.clone());
    site.languages = locales.filter(|key| key != "root" && !key.starts_with('(')).collect();
    site.templates = vec![site.path(".vitepress/theme"), source_folder(site).join("public")];
    site.navigation = scripts(site, tree);
    let components =
        tree.files_under(&source_folder(site)).iter().filter(|file| file.extension() == "vue");
    site.components = components.cloned().collect();
    site.navigation.extend(site.components.clone());
    site.conventions.ids.loose = !site.setting(&["markdown", "anchor", "slugify"]).is_blank();
}

fn rest(outline: &mut Builder) {
    let doc = outline.doc;
    // The markdown-it-include plugin brings headings from wherever the config says.
    outline.is_open |= doc.text.contains("!!!include(");
    for comment in doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Comment) {
        let text =
            doc.source(comment.span).trim_start_matches("<!--").trim_end_matches("-->").trim();
        if let Some(written) = text.strip_prefix("@include:").map(str::trim) {
            let path = written.split(['{', '#']).next().unwrap_or_default();
            let include =
                Dependency::Include { is_partial: path.len() < written.len(), keeps_folder: true };
            let path = path.strip_prefix('@').unwrap_or(path).trim();
            outline.depend_on(include, path);
            outline.require(path);
        }
    }
    for found in outline.find("<<<", &SNIPPET) {
        let (_, [path]) = found.extract();
        outline.require(path);
    }
}

/// Each of the `rewrites`, as a pattern and its replacement.
fn rewrites(site: &Site) -> Vec<(Regex, String)> {
    let rewrite = |from: &str, to: &str| {
        let pattern =
            PARAMETER.replace_all(from, |found: &Captures| match (found.get(1), found.get(2)) {
                (Some(name), None) => format!("(?<{}>[^/]+)", name.as_str()),
                (Some(name), Some(_)) => format!("(?<{}>.*)", name.as_str()),
                (None, _) => "(.*)".to_owned(),
            });
        let to = PARAMETER.replace_all(to, |found: &Captures| {
            format!("${{{}}}", found.get(1).map_or("1", |it| it.as_str()))
        });
        Some((Regex::new(&format!("^{pattern}$")).ok()?, to.into_owned()))
    };
    let entries = site.setting(&["rewrites"]).entries().iter();
    entries.filter_map(|entry| rewrite(&entry.key, entry.value.as_str()?)).collect()
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, folder) = (&map.site.clone(), source_folder(&map.site));
    let rewrites = rewrites(site);
    for (path, rest, outline) in map.markdown_in(project, &folder) {
        let moved = rewrites.iter().find(|(from, _)| from.is_match(rest));
        let url = match folder_and_stem(
            &moved.map_or(Cow::Borrowed(rest), |(from, to)| from.replace(rest, to)),
        ) {
            (above, "index") => url_of(&[above, "/"]),
            (above, stem) => url_of(&[above, &format!("{stem}.html")]),
        };
        if url.contains('[') {
            map.open(url.trim_end_matches(".html"));
            map.open(&url);
        }
        // Code lists the posts, which have dates, and the pages of a dynamic route.
        let is_listed = outline.field("date").is_some() || url.contains('[');
        map.add(Page::new(path, url.replace('[', &ANY.to_string())).listed_if(is_listed));
    }

    map.mount(folder.join("public"), "");
    map.include_folders.push(folder);
    mark_listed(map, &project.tree);
    for file in scripts(site, &project.tree) {
        add_menu_links(map, &file, &data_or_nothing(&project.tree, &file));
    }
}

/// Enters the `link` of each item of a bar or sidebar, after the `base` of its group.
fn add_menu_links(map: &mut SiteMap, file: &RelPath, script: &Value) {
    let mut links = Vec::new();
    menu_links(file, script, Some(""), &mut links);
    // A group that a function or another script makes gets its base where it is used.
    let has_bases = script.walk().any(|group| group.get("items").and(group.get("base")).is_some());
    links.sort_by_key(|link| (link.span, Reverse(link.url.len())));
    links.dedup_by_key(|link| link.span);
    for mut link in links {
        let may_lack_base = has_bases && link.url == link.written;
        if may_lack_base || script_may_move(&map.site, file) {
            link.form = Form::Address;
            link.url.insert_str(0, map.site.prefix());
        }
        if link.written.starts_with('/') || link.form == Form::Route {
            map.links.push(link);
        }
    }
}

/// Whether code in another script may put a locale or a base before the links of this one.
fn script_may_move(site: &Site, file: &RelPath) -> bool {
    *file != site.config && !site.languages.is_empty()
}

/// `base` is `None` where code computes it.
fn menu_links(file: &RelPath, value: &Value, base: Option<&str>, links: &mut Vec<NavigationLink>) {
    let is_item = value.get("items").or(value.get("text")).is_some();
    let base = match value.get("base") {
        Some(own) if is_item => own.as_str(),
        _ => base,
    };
    if let (Some(link), Some(base)) = (value.get("link"), base)
        && let Some(written) = link.as_str()
        && is_item
        && !is_external(written)
    {
        let base = if written.starts_with('/') { base.trim_end_matches('/') } else { base };
        let url = format!("{base}{written}");
        links.push(NavigationLink {
            url,
            ..NavigationLink::new(file, link.span, written, Form::Route)
        });
    }
    match &value.data {
        Data::List(items) => items.iter().for_each(|item| menu_links(file, item, base, links)),
        _ => value.entries().iter().for_each(|it| menu_links(file, &it.value, base, links)),
    }
}

/// Marks the pages that a `link` of the navigation leads to, after any `base`; with none, all.
fn mark_listed(map: &mut SiteMap, tree: &Tree) {
    let read: Vec<Value> =
        scripts(&map.site, tree).iter().map(|it| data_or_nothing(tree, it)).collect();
    let under =
        |key| read.iter().flat_map(|script| texts_under(script, key)).collect::<FxHashSet<_>>();
    let (links, bases) = (under("link"), under("base"));
    let is_generated = script::is_computed(field(map.site.setting(&["themeConfig"]), "sidebar"))
        && links.len() < 5;
    for link in links.iter().filter_map(|link| link.split('#').next()) {
        for base in bases.iter().chain([&""]) {
            let url = url_of(&[base, link.trim_end_matches(".md")]);
            if let Some(Served::Page(page)) = map.at(tree, &url) {
                map.pages[page].is_listed = true;
            }
        }
    }
    map.pages.iter_mut().for_each(|page| page.is_listed |= links.is_empty() || is_generated);
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let sources = source_folder(request.site());
    match request.path.strip_suffix(".md") {
        _ if request.is_image && !request.is_rooted() => {
            request.required_in(&request.file.parent())
        }
        _ if request.context == LinkContext::Media && !request.is_rooted() => {
            request.file_or_unchanged(request.file_beside())
        }
        _ if request.is_image || request.context == LinkContext::Media => request
            .file_or_unchanged(
                request.file_in(&sources.join("public")).or_else(|| request.file_in(&sources)),
            ),
        _ if request.form == Form::Html => request.unchanged(),
        Some(stem) => Step::Url(Cow::Owned(format!("{stem}.html"))),
        None if request.path.rsplit('/').next() == Some("index") => {
            Step::Url(Cow::Owned(format!("{}.html", request.path)))
        }
        _ => request.unchanged(),
    }
}
