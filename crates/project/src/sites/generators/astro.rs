//! Astro: routes by path and collections behind dynamic ones; and Starlight, whose docs have known URLs.

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Value};
use rustc_hash::FxHashSet;

use crate::outline::{Form, Forms};
use crate::sites::data::{NOTHING, data_or_nothing, field, texts_under};
use crate::sites::navigation::NavigationLink;
use crate::sites::profile::{Profile, by_name, makes_pages};
use crate::sites::routes::{add_guessed, add_routes, route_by_path};
use crate::sites::routing::folder_and_stem;
use crate::sites::slug;
use crate::sites::{
    Algorithm, Conventions, IdScheme, Marker, Menu, Page, Redirects, Request, Site, SiteMap, Slot,
    Step, Uncertainty, script,
};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "astro",
    configs: &["astro.config.*"],
    confirm: by_name,
    dialect: Dialect {
        curls_quotes: true,
        heading_ids: true,
        colon_blocks: true,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme { drops_final_hyphen: true, ..IdScheme::GITHUB },
        ignores_final_slash: true,
        has_partials: true,

        redirects: Redirects::Config {
            key: "redirects",
            entry: "<from>: <full to>",
            opening: None,
        },
        ..Conventions::PLAIN
    },
    forms: Forms::NONE,
    configure,
    survey,
    source_step,
};

const STARLIGHT: &str = "@astrojs/starlight";

const STARLIGHT_MENUS: &[Menu] =
    &[Menu { files: &[Menu::CONFIG], slots: &[Slot::link("**.sidebar.**.link", Form::Route)] }];

const STARLIGHT_FRONT_MATTER: &[Slot] = &[
    Slot::link("hero.actions.link", Form::Html),
    Slot::link("prev.link", Form::Html),
    Slot::link("next.link", Form::Html),
    Slot::image("hero.image.file", Form::Markdown),
];

/// Plugins that are named for links and leave their destinations alone.
const HARMLESS: &[&str] = &["autolink", "external", "validator", "card", "preview"];

fn source_folder(site: &Site) -> RelPath {
    site.folder(&["srcDir"], "src")
}

/// The options of the Starlight integration, if the site has it.
fn starlight(site: &Site) -> Option<&Value> {
    let call = site.settings.walk().find(|value| script::callee(value) == Some("starlight"));
    let options = call.map(|call| script::literals_within(call).first().unwrap_or(&NOTHING));
    options.or(site.plugins.iter().any(|name| name == STARLIGHT).then_some(&NOTHING))
}

/// Whether a remark or rehype plugin has a word in its name that starts with one of `words`.
fn has_plugin_for(site: &Site, words: &[&str]) -> bool {
    let plugins =
        site.plugins.iter().filter(|name| name.contains("remark") || name.contains("rehype"));
    let mut plugins = plugins.filter(|name| !HARMLESS.iter().any(|word| name.contains(word)));
    plugins.any(|name| {
        name.split(['-', '/', '_', '.']).any(|own| words.iter().any(|it| own.starts_with(it)))
    })
}

fn configure(site: &mut Site, tree: &Tree) {
    site.resized = site.paths(&["src"]);
    let script = std::mem::replace(&mut site.settings, NOTHING.clone());
    site.plugins = script::imports(&script).collect();
    let keys =
        ["integrations", "site", "base", "markdown", "redirects", "srcDir", "publicDir", "i18n"];
    site.settings = script::object_with(&script, &keys).clone();
    site.set_base(&["base"]);
    site.address = site.text(&["site"]).map(str::to_owned);
    let source = source_folder(site);
    site.routes = vec![source.join("pages")];
    site.add_sources(tree, [source.join("content"), source.join("pages")]);
    add_loaded_folders(site, tree);
    let entries = tree.list(&source.join("content"));
    site.collections = entries.iter().filter(|it| it.is_folder).map(|it| it.path.clone()).collect();
    site.templates = vec![source.join("layouts"), source.join("components")];
    site.navigation = vec![source];
    declare_languages(site, tree);

    site.dialect.curls_quotes = site.flag(&["markdown", "smartypants"]) != Some(false);
    if has_plugin_for(site, &["id", "attr"]) {
        site.conventions.ids.markers = &[Marker::Braces, Marker::Comment, Marker::Brackets];
    }
    let is_on = |value: &Value| field(value, "headingAttributes").as_bool() == Some(true);
    if site.setting(&["markdown"]).walk().any(is_on) && site.conventions.ids.markers.is_empty() {
        site.conventions.ids.markers = &[Marker::Braces];
    }
    if starlight(site).is_some() {
        site.conventions.ids.fixed = &["_top"];
        site.conventions.menus = STARLIGHT_MENUS;
        site.conventions.front_matter_links = STARLIGHT_FRONT_MATTER;
    }
    site.conventions.makes_pages = site.plugins.iter().any(|name| makes_pages(name));
}

/// Adds the `base` of each `glob` loader to the sources.
fn add_loaded_folders(site: &mut Site, tree: &Tree) {
    let source = source_folder(site);
    let listings = [tree.list(&source), tree.list(&source.join("content"))];
    let configs = listings
        .iter()
        .flat_map(|it| it.iter())
        .filter(|it| matches!(it.path.stem(), "content.config" | "config"));
    for config in configs {
        let script = data_or_nothing(tree, &config.path);
        let mut docs_loaders = script.walk().filter(|it| script::callee(it) == Some("docsLoader"));
        if docs_loaders.any(|loader| loader.walk().any(|it| it.get("generateId").is_some())) {
            site.uncertainty = Some(Uncertainty::ComputedUrls);
        }
        let loaders = script.walk().filter(|value| script::callee(value) == Some("glob"));
        let folders =
            loaders.flat_map(|loader| texts_under(loader, "base")).map(|base| site.path(base));
        let is_new =
            |folder: &RelPath| !site.root.is_within(folder) && site.source_of(folder).is_none();
        let folders: Vec<RelPath> = folders.filter(is_new).collect();
        site.add_sources(tree, folders);
    }
}

fn declare_languages(site: &mut Site, tree: &Tree) {
    let Some(options) = starlight(site).cloned() else {
        let locales = site.setting(&["i18n", "locales"]).items().iter().filter_map(Value::as_str);
        site.languages = locales.map(str::to_owned).collect();
        site.language = site.text(&["i18n", "defaultLocale"]).map(str::to_owned);
        return;
    };
    let locales = field(&options, "locales");
    let is_code = |name: &&str| {
        let language = name.split('-').next().unwrap_or_default();
        language.len() == 2
            && name.len() <= 7
            && language.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let folders = tree.list(&source_folder(site).join("content/docs"));
    let folders = folders.iter().filter(|it| it.is_folder).map(|it| it.path.name()).filter(is_code);
    let declared =
        locales.entries().iter().map(|entry| entry.key.as_str()).filter(|key| *key != "root");
    let is_elsewhere = script::is_computed(locales) || site.settings.get("i18n").is_some();
    site.languages = if is_elsewhere {
        folders.map(str::to_owned).collect()
    } else {
        declared.map(str::to_owned).collect()
    };
    let default = field(&options, "defaultLocale").as_str().filter(|code| *code != "root");
    site.language = default.or(field(field(locales, "root"), "lang").as_str()).map(str::to_owned);
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    add_routes(map, project, &source_folder(site).join("pages"), |rest| {
        (!rest.split('/').any(|name| name.starts_with('_'))).then(|| route_by_path(rest))
    });
    if let Some(options) = starlight(site) {
        add_docs(map, project, options);
    }
    // A sidebar leaves the language out of its links, and the default one may have a folder too.
    if let Some(default) = site.language.as_ref().filter(|it| site.languages.contains(it)) {
        map.menu_prefixes.push(format!("/{}", default.to_lowercase()));
    }
    add_guessed(map, project, false);
    map.mount(site.folder(&["publicDir"], "public"), "");
    let redirects = site.setting(&["redirects"]);
    map.redirects_by_name = script::is_computed(redirects);
    for redirect in redirects.entries() {
        map.redirect_all(&redirect.key);
        let target = redirect.value.get("destination").unwrap_or(&redirect.value);
        map.redirect_target(&redirect.key, &site.config, target, Form::Address);
    }
}

fn add_docs(map: &mut SiteMap, project: &Project, options: &Value) {
    let (site, folder) = (&map.site.clone(), source_folder(&map.site).join("content/docs"));
    let sidebar = field(options, "sidebar");
    let named: FxHashSet<&str> =
        sidebar.walk().filter_map(Value::as_str).map(|it| it.trim_matches('/')).collect();
    let generated: Vec<&str> =
        texts_under(sidebar, "directory").map(|it| it.trim_matches('/')).collect();
    let lists_all =
        sidebar.is_blank() || sidebar.walk().any(script::is_computed) && named.is_empty();
    let default =
        site.language.as_deref().filter(|code| site.languages.iter().any(|it| it == code));
    for path in map.sources_in(project, &folder) {
        if path.name().starts_with('_') || !(path.is_markdown() || path.extension() == "mdoc") {
            continue;
        }
        let (rest, outline) =
            (path.below(&folder).unwrap_or_default(), project.outline(path).unwrap_or_default());
        let (above, stem) = folder_and_stem(rest);
        let segments = above.split('/').chain(Some(stem).filter(|stem| *stem != "index"));
        let made = segments.map(|name| slug(Algorithm::GitHub, name)).collect::<Vec<_>>().join("/");
        let id = RelPath::new(outline.field("slug").unwrap_or(&made).trim_matches('/'));
        let locale = site.languages.iter().find(|code| id.is_within(&code.to_lowercase()));
        let name =
            RelPath::new(locale.and_then(|code| id.below(&code.to_lowercase())).unwrap_or(&id));
        let place =
            RelPath::new(locale.and_then(|code| rest.get(code.len() + 1..)).unwrap_or(rest));
        let is_listed = lists_all
            || named.contains(name.as_str())
            || generated.iter().any(|it| place.is_within(it));
        let is_flat = match site.text(&["build", "format"]) {
            Some("file") => !id.is_root(),
            Some("preserve") => stem != "index",
            _ => false,
        };
        let url = if is_flat { format!("/{id}.html") } else { url_of(&[&id, "/"]) };
        let page = Page { name: name.clone(), is_listed, ..Page::new(path, url) };
        let page = map.add(page.draft_if(outline.says("draft", "true")));
        for other in site.languages.iter().filter(|_| locale.map(String::as_str) == default) {
            map.serve_fallback(&url_of(&[other, &name]), page);
        }
    }
    add_slugs(map, sidebar);
    map.page_roots.push((folder, String::new()));
}

/// Enters the items of a sidebar that name a doc by its slug, alone or as a key.
fn add_slugs(map: &mut SiteMap, items: &Value) {
    for item in items.items().iter().filter(|item| !script::is_computed(item)) {
        let slug = item.get("slug").unwrap_or(item);
        if let Some(written) = slug.as_str().filter(|slug| *slug != "index") {
            let link = NavigationLink::new(&map.site.config, slug.span, written, Form::Route);
            map.links.push(NavigationLink { url: format!("/{written}"), ..link });
        }
        add_slugs(map, field(item, "items"));
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    match request.form {
        Form::Markdown if request.is_image && !request.is_rooted() => {
            request.required_in(&request.file.parent())
        }
        Form::Markdown if request.names_markdown() && has_plugin_for(request.site(), &["link"]) => {
            request.file_or_unchanged(request.file_beside())
        }
        _ => request.unchanged(),
    }
}
