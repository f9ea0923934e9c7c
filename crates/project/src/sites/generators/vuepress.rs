//! VuePress: a Markdown link to a source goes to its page, wherever a permalink puts that.

use std::borrow::Cow;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Data, Dialect, Value};

use super::vitepress;
use crate::outline::{Builder, Form, Forms};
use crate::sites::data::{data_or_nothing, first_under, texts};
use crate::sites::navigation::NavigationLink;
use crate::sites::profile::{Profile, makes_pages};
use crate::sites::routing::Routing;
use crate::sites::site::files_at;
use crate::sites::{
    Algorithm, BaseAdded, Conventions, IdScheme, Redirects, Request, Site, SiteMap, Slot, Step,
    script,
};
use crate::url::{is_external, url_of};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "vuepress",
    configs: &[".vuepress"],
    confirm,
    dialect: Dialect { expands_templates: true, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme { algorithm: Algorithm::VitePress, ..IdScheme::UNCERTAIN },
        base_added: BaseAdded::ToMarkdown,
        front_matter_links: &[
            Slot::link("actionLink", Form::Route),
            Slot::link("actions.link", Form::Route),
            Slot::link("features.link", Form::Route),
            Slot::image("heroImage", Form::Route),
        ],
        ignores_final_slash: true,
        redirects: Redirects::FrontMatter { key: "redirectFrom", plugin: Some("plugin-redirect") },
        ..Conventions::PLAIN
    },
    forms: Forms { rest, ..vitepress::PROFILE.forms },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing {
    other_pages: &["vue"],
    indexes: &["index", "readme"],
    url_keys: &["permalink"],
    redirect_keys: &["redirectFrom"],
    ..Routing::PLAIN
};

const SCRIPTS: &[&str] = &["ts", "js", "mjs", "cjs", "mts"];

/// The lists that the themes for blogs make.
const LISTS: &str =
    "archives article articles blog categories category page posts star tag tags timeline";

const MENU_KEYS: &[&str] = &["nav", "navbar", "sidebar"];

fn confirm(tree: &Tree, root: &RelPath, folder: &RelPath) -> Option<RelPath> {
    let stems = [
        folder.join("config"),
        root.join("vuepress.config"),
        root.parent().join("vuepress.config"),
    ];
    let extensions = || SCRIPTS.iter().chain(&["yml", "toml"]);
    let mut paths =
        stems.iter().flat_map(|stem| extensions().map(move |it| format!("{stem}.{it}")));
    paths.find_map(|path| tree.file(&path))
}

fn configure(site: &mut Site, tree: &Tree) {
    let keys = ["base", "title", "theme", "themeConfig", "locales", "bundler"];
    site.settings = script::object_with(&site.settings, &keys).clone();
    site.add_sources(tree, [site.root.clone()]);
    let patterns = ["pagePatterns", "patterns"].map(|key| site.setting(&[key]));
    let excluded = patterns.into_iter().flat_map(texts).filter_map(|it| it.strip_prefix('!'));
    site.exclude(&excluded.map(|glob| format!("/{glob}")).collect::<Vec<_>>());
    site.set_base(&["base"]);
    site.language =
        site.text(&["lang"]).or(site.text(&["locales", "/", "lang"])).map(str::to_owned);
    let locales = site.setting(&["locales"]).entries().iter().map(|it| it.key.trim_matches('/'));
    site.languages =
        locales.filter(|it| !it.is_empty() && !it.starts_with('(')).map(str::to_owned).collect();
    site.templates = site.paths(&[".vuepress/components", ".vuepress/layouts", ".vuepress/theme"]);
    site.routing_keys = vec!["redirectFrom".to_owned()];
    site.conventions.ids.loose = !first_under(site.setting(&["markdown"]), "slugify").is_blank();
    let config = tree.read_code(&site.config).unwrap_or_default();
    site.conventions.makes_pages =
        ["additionalPages", "createPage"].iter().any(|it| config.contains(it))
            || site
                .setting(&["plugins"])
                .walk()
                .any(|it| it.as_str().or(script::callee(it)).is_some_and(makes_pages));
}

/// `@[code](path)`, which shows a file as code.
fn rest(outline: &mut Builder) {
    (vitepress::PROFILE.forms.rest)(outline);
    let text = outline.doc.text;
    outline.revise_links(|span, form| {
        let is_import = text[..span.start()].ends_with('@') && text[span].starts_with("[code");
        Some(if is_import { Form::Include } else { form })
    });
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, tree) = (&map.site.clone(), &project.tree);
    ROUTING.add_all(map, project, &site.root, "");
    for page in 0..map.pages.len() {
        // The router leads from where a page would be to its permalink.
        let rest = map.pages[page].name.below(&site.root).unwrap_or_default();
        map.serve(&ROUTING.url("", rest), page);
    }
    if ["permalink", "permalinkPattern"].iter().any(|key| !site.setting(&[key]).is_blank()) {
        map.open("/*");
    }
    for list in LISTS.split(' ').filter(|list| tree.folder(&site.path(list)).is_none()) {
        map.open(&format!("/{list}/*"));
    }
    // Some themes make a list for each folder that has no page of its own.
    let scripts = scripts(site, tree);
    if scripts.iter().any(|it| {
        tree.read_code(it).is_ok_and(|text| text.contains("theme-hope") || text.contains("atalog"))
    }) {
        for folder in tree.folders().iter().filter_map(|folder| folder.below(&site.root)) {
            map.open(&url_of(&[folder]));
        }
    }
    map.mount(site.path(".vuepress/public"), "");
    // The `@` of a snippet is the folder in which the build is run.
    let mut folders = site.root.ancestors().map(RelPath::new);
    let package = folders.find(|folder| tree.file(&folder.join("package.json")).is_some());
    map.include_folders = vec![package.unwrap_or_default(), site.root.clone()];
    for file in &scripts {
        add_menus(map, file, &data_or_nothing(tree, file));
    }
}

/// The config, and the scripts beside it that it may be spread over.
fn scripts(site: &Site, tree: &Tree) -> Vec<RelPath> {
    let mut files = vec![site.config.clone()];
    for entry in tree.list(&site.path(".vuepress")).iter() {
        let is_part =
            ["config", "nav", "sidebar"].iter().any(|it| entry.path.name().starts_with(it));
        if !entry.is_folder || is_part {
            files.extend(
                files_at(tree, &entry.path).into_iter().filter(|it| it.has_extension(SCRIPTS)),
            );
        }
    }
    files
}

fn add_menus(map: &mut SiteMap, file: &RelPath, script: &Value) {
    for menu in script.walk().flat_map(|value| MENU_KEYS.iter().filter_map(|key| value.get(key))) {
        add_items(map, file, menu, None);
    }
    let name = file.below(&map.site.root).unwrap_or_default().to_lowercase();
    if MENU_KEYS.iter().any(|key| name.contains(key)) {
        for menu in script::exported(script).map_or(script.items(), std::slice::from_ref) {
            add_items(map, file, menu, None);
        }
    }
}

/// Enters the links within a menu. `base` is what a relative one starts from, if that is known.
fn add_items(map: &mut SiteMap, file: &RelPath, menu: &Value, base: Option<&str>) {
    if script::is_computed(menu) {
        if script::callee(menu).is_some_and(|name| MENU_KEYS.contains(&name)) {
            script::literals_within(menu).iter().for_each(|it| add_items(map, file, it, base));
        }
        return;
    }
    if let Data::List(items) = &menu.data {
        for item in items {
            match &item.data {
                Data::String(_) => add_item(map, file, item, base),
                // A path and its title.
                Data::List(pair) => {
                    pair.iter().take(1).for_each(|it| add_item(map, file, it, base))
                }
                _ => add_items(map, file, item, base),
            }
        }
    }
    let inner = match menu.get("prefix") {
        Some(prefix) => prefix.as_str().and_then(|prefix| from_base(base, prefix)),
        None => base.map(str::to_owned),
    };
    for entry in menu.entries() {
        match entry.key.as_str() {
            "link" => add_item(map, file, &entry.value, base),
            "children" | "items" => add_items(map, file, &entry.value, inner.as_deref()),
            key if key.starts_with('/') && key.ends_with('/') => {
                add_items(map, file, &entry.value, Some(key))
            }
            _ => {}
        }
    }
}

fn from_base(base: Option<&str>, path: &str) -> Option<String> {
    if path.starts_with('/') {
        Some(path.to_owned())
    } else {
        Some(format!("{}/{path}", base?.trim_end_matches('/')))
    }
}

fn add_item(map: &mut SiteMap, file: &RelPath, item: &Value, base: Option<&str>) {
    if let Data::String(written) = &item.data
        && !is_external(written)
        && let Some(url) = from_base(base, written)
    {
        let link = NavigationLink::new(file, item.span, written, Form::Route);
        map.links.push(NavigationLink { url, ..link });
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let root = &request.site().root;
    if request.is_image {
        return match request.file_beside() {
            None if request.path.starts_with('.') => request.required_in(&request.file.parent()),
            file => request.file_or_unchanged(file),
        };
    }
    let named = request.start(root).resolve(request.path);
    let Some(rest) =
        named.as_ref().and_then(|it| it.below(root)).filter(|_| request.form != Form::Html)
    else {
        return request.unchanged();
    };
    if request.names_markdown() {
        return Step::Url(Cow::Owned(ROUTING.url("", rest)));
    }
    // The router tries the endings that are left out.
    let source = request.file_ending_in(&request.start(root), &[".md", "/README.md", "/index.md"]);
    request.file_or_unchanged(source)
}
