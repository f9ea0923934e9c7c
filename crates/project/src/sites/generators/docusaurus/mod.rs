//! Docusaurus: docs, posts and pages each come from a plugin, and links to their files are rewritten.

mod pages;
mod sidebars;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Language, Value};

use crate::Tree;
use crate::outline::{Expansion, Link};
use crate::outline::{Form, Forms};
use crate::sites::data::{NOTHING, field, texts};
use crate::sites::profile::{Profile, by_name, makes_pages};
use crate::sites::{
    BaseAdded, Conventions, IdScheme, Marker, Menu, Redirects, Request, Site, Slot, Step,
    Uncertainty, script,
};

pub static PROFILE: Profile = Profile {
    name: "docusaurus",
    configs: &["docusaurus.config.*"],
    confirm: by_name,
    dialect: Dialect {
        language: Language::Mdx,
        heading_ids: true,
        colon_blocks: true,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme {
            markers: &[Marker::Braces, Marker::Comment],
            skips_level_one: true,
            ..IdScheme::GITHUB
        },
        base_added: BaseAdded::ToMarkdown,
        menus: &[Menu {
            files: &[Menu::CONFIG],
            slots: &[
                Slot::link("**.navbar.**.to", Form::Route),
                Slot::link("**.navbar.**.href", Form::Address),
                Slot::link("**.navbar.**.docId", Form::Source),
                Slot::link("**.footer.**.to", Form::Route),
                Slot::link("**.footer.**.href", Form::Address),
            ],
        }],
        ignores_final_slash: true,
        has_partials: true,

        redirects: Redirects::Config {
            key: "redirects",
            entry: "{ from: <from>, to: <to> }",
            opening: None,
        },
        ..Conventions::PLAIN
    },
    forms: Forms { expand, ..Forms::NONE },
    configure,
    survey: pages::survey,
    source_step,
};

/// The kinds of content plugin, each with its default folder and route.
const KINDS: &[(&str, &str, &str)] =
    &[("docs", "docs", "docs"), ("blog", "blog", "blog"), ("pages", "src/pages", "")];

/// One instance of a content plugin.
struct Plugin<'s> {
    kind: &'static str,
    /// `None` for the default instance.
    id: Option<&'s str>,
    folder: RelPath,
    /// `None` if code computes it.
    route: Option<&'s str>,
    options: &'s Value,
}

/// The entries of `plugins`, `presets` or `themes`: each one's name, empty for a function, and options.
fn entries<'s>(site: &'s Site, key: &str) -> impl Iterator<Item = (&'s str, &'s Value)> {
    let listed = site.setting(&[key]);
    // In `[…].filter(Boolean)` and the like, the list is the first literal.
    let listed = script::literals_within(listed).first().unwrap_or(listed);
    listed.items().iter().map(|entry| {
        let name = entry.walk().take(4).find_map(Value::as_str).unwrap_or_default();
        let is_object = |value: &&Value| !value.entries().is_empty() && !script::is_computed(value);
        (name, entry.walk().find(is_object).unwrap_or(&NOTHING))
    })
}

fn plugins(site: &Site) -> Vec<Plugin<'_>> {
    let mut plugins: Vec<Plugin> = Vec::new();
    for &(kind, folder, route) in KINDS {
        let preset = entries(site, "presets").find_map(|(_, options)| options.get(kind));
        let own =
            entries(site, "plugins").filter(|(name, _)| name.contains(&format!("content-{kind}")));
        let mut instances: Vec<&Value> = own.map(|(_, options)| options).collect();
        let has_default = instances.iter().any(|options| options.get("id").is_none());
        if !has_default && preset.and_then(Value::as_bool) != Some(false) {
            instances.insert(0, preset.unwrap_or(&NOTHING));
        }
        plugins.extend(instances.into_iter().map(|options| {
            let written = field(options, "routeBasePath");
            let is_known = !script::is_computed(written) && !script::is_computed(options);
            Plugin {
                kind,
                id: field(options, "id").as_str().filter(|id| *id != "default"),
                folder: site.path(script::path_in(field(options, "path")).unwrap_or(folder)),
                route: is_known.then(|| written.as_str().unwrap_or(route)),
                options,
            }
        }));
    }
    plugins
}

impl Plugin<'_> {
    /// A file or folder at the site's root whose name starts with the plugin's id.
    fn own(&self, site: &Site, name: &str) -> RelPath {
        site.path(&self.id.map_or(name.to_owned(), |id| format!("{id}_{name}")))
    }

    fn translations(&self, site: &Site, locale: &str) -> RelPath {
        let id = self.id.map(|id| format!("-{id}")).unwrap_or_default();
        site.path(&format!("i18n/{locale}/docusaurus-plugin-content-{}{id}", self.kind))
    }
}

fn configure(site: &mut Site, tree: &Tree) {
    site.aliases = &["@site/"];
    site.settings =
        script::object_with(&site.settings, &["baseUrl", "presets", "themeConfig"]).clone();
    site.set_base(&["baseUrl"]);
    if matches!(site.text(&["markdown", "format"]), Some("detect" | "md")) {
        site.dialect.language = Language::Markdown;
    }
    site.address = site.text(&["url"]).map(str::to_owned);
    site.language = site.text(&["i18n", "defaultLocale"]).map(str::to_owned);
    site.languages = texts(site.setting(&["i18n", "locales"])).map(str::to_owned).collect();
    if script::is_computed(site.setting(&["i18n", "locales"])) {
        site.languages =
            tree.list(&site.path("i18n")).iter().map(|it| it.path.name().to_owned()).collect();
    }
    let plugins = plugins(site);
    let parses_numbers = |it: &Plugin| script::is_computed(field(it.options, "numberPrefixParser"));
    let computes_urls = plugins.iter().any(parses_numbers);
    let versioned = plugins.iter().map(|plugin| plugin.own(site, "versioned_docs"));
    let mut sources: Vec<RelPath> =
        plugins.iter().map(|it| it.folder.clone()).chain(versioned).collect();
    let is_named = |it: &&Plugin| it.kind == "docs" && field(it.options, "path").as_str().is_some();
    let named: Vec<RelPath> = plugins.iter().filter(is_named).map(|it| it.folder.clone()).collect();
    site.routes =
        plugins.iter().filter(|it| it.kind == "pages").map(|it| it.folder.clone()).collect();
    sources.push(site.path("i18n"));
    site.add_sources(tree, sources);
    named.into_iter().for_each(|folder| site.require_source(tree, folder));
    site.uncertainty = computes_urls.then_some(Uncertainty::ComputedUrls);
    site.templates = site.paths(&["src/theme"]);
    site.components = site.paths(&["src/components"]);
    site.navigation = site.paths(&["src"]);

    let adds_pages = |(name, _): (&str, _)| {
        let is_own = name.is_empty() || name.starts_with(['.', '/']);
        is_own || (makes_pages(name) && !name.ends_with("content-blog"))
    };
    site.conventions.makes_pages =
        ["plugins", "presets"].iter().any(|key| entries(site, key).any(adds_pages));
}

fn static_folders(site: &Site) -> Vec<RelPath> {
    let listed = site.setting(&["staticDirectories"]).items().iter().filter_map(script::path_in);
    let listed: Vec<RelPath> = listed.map(|folder| site.path(folder)).collect();
    if listed.is_empty() { site.paths(&["static"]) } else { listed }
}

/// `pathname://` leaves a local link to the browser.
fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    Some(Expansion { url: link.url.strip_prefix("pathname://")?.to_owned(), form: link.form })
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let site = request.site();
    if request.form == Form::Source {
        let doc = request.map.named(pages::BY_ID, &format!("{}:{}", request.file, request.path));
        return match doc {
            Some(doc) => Step::Page(doc),
            // The navbar may name a doc of any version or plugin.
            None if *request.file == site.config => Step::Unknown,
            None => Step::Missing(request.path.to_owned()),
        };
    }
    if request.form != Form::Markdown {
        return request.unchanged();
    }
    if let Some(path) = request.path.strip_prefix("@site/") {
        return Request { path, ..*request }.required_in(&site.root);
    }
    if request.names_markdown() {
        return linked_page(request).map_or_else(|| request.unchanged(), Step::Page);
    }
    let mut statics = request.map.mounts.iter().filter(|_| request.is_rooted());
    let file =
        request.file_beside().or_else(|| statics.find_map(|(folder, _)| request.file_in(folder)));
    match file {
        None if request.is_image && !request.is_rooted() => {
            request.required_in(&request.file.parent())
        }
        file => request.file_or_unchanged(file),
    }
}

/// The page of the same plugin and version that a link names, in the language of the linking one.
fn linked_page(request: &Request) -> Option<usize> {
    let (site, page) = (request.site(), request.page);
    let content = pages::content_root(site, &page.name)?;
    // A translation's links start where its original lies.
    let folder =
        if Some(request.file) == page.source.as_ref() { &page.name } else { request.file }.parent();
    let starts = match request.path {
        path if path.starts_with("./") || path.starts_with("../") => vec![&folder],
        path if path.starts_with('/') => vec![&content, &site.root],
        _ => vec![&folder, &content, &site.root],
    };
    let paths = starts.into_iter().filter_map(|start| start.resolve(request.path));
    let named =
        |path: RelPath| request.map.named(page.language(), &path).or(request.map.named("", &path));
    paths.filter(|path| path.is_within(&content)).find_map(named)
}
