//! Hugo's config, which may be spread over a folder.

use std::ops::RangeInclusive;

use canonry_syntax::text::{BOM, RelPath};
use canonry_syntax::{Data, Value};

use super::mounts::{modules, mounts};
use super::pages::is_content;
use super::quirks::Quirks;
use super::{shortcodes, version};
use crate::Tree;
use crate::sites::data::{DATA_EXTENSIONS, field, keyed, merge, texts};
use crate::sites::site::files_at;
use crate::sites::{Algorithm, BaseAdded, Site, quoted_pieces};

pub fn confirm(tree: &Tree, root: &RelPath, marker: &RelPath) -> Option<RelPath> {
    if marker.name() == "_default" {
        let files = tree.files_under(marker).iter().filter(|it| it.has_extension(DATA_EXTENSIONS));
        return files.min_by_key(|file| !matches!(file.stem(), "hugo" | "config")).cloned();
    }
    let has_key = || {
        let text = tree.read_code(marker).unwrap_or_default().to_lowercase();
        let is_key = |line: &str| {
            line.trim_start_matches(['\u{feff}', '{', ' ', '\t', '"']).starts_with("baseurl")
        };
        // Many tools have a `baseUrl`; only a site has content.
        let has_content = text.contains("contentdir")
            || ["content", "layouts", "themes"]
                .iter()
                .any(|it| tree.find(&root.join(it)).is_some());
        text.split(['\n', ',']).any(is_key) && has_content
    };
    (marker.stem() == "hugo" || has_key()).then(|| marker.clone())
}

pub fn configure(site: &mut Site, tree: &Tree) {
    read_config_folder(site, tree);
    site.set_address(&["baseURL"]);
    let declared = site.setting(&["languages"]).entries();
    site.languages = declared.iter().map(|entry| entry.key.to_lowercase()).collect();
    site.language = ["defaultContentLanguage", "locale", "languageCode"]
        .iter()
        .find_map(|key| site.text(&[key]))
        .map(str::to_owned);
    site.routing_keys = taxonomies(site);

    let modules = modules(site, tree);
    let own = mounts(site, &modules, "content").into_iter().filter(|mount| mount.is_own);
    site.add_sources(tree, own.map(|mount| mount.source));
    if site.sources.is_empty() && site.text(&["contentDir"]).is_some() {
        site.require_source(tree, site.folder(&["contentDir"], "content"));
    }
    site.templates = vec![site.folder(&["layoutDir"], "layouts"), site.path("archetypes")];
    site.templates.extend(modules.iter().filter_map(|module| module.folder.clone()));
    site.templates.retain(|folder| !site.root.is_within(folder));
    site.navigation = site.paths(&["config", "data"]);
    site.conventions.adds_files = modules.iter().any(|module| module.folder.is_none());
    let versions = version::range(site, tree);
    let mut quirks =
        Quirks { copies_plain_html: *versions.start() < version::HOOKS, ..Quirks::default() };
    survey_sources(site, tree, quirks.copies_plain_html);
    read_markup(site, *versions.end());
    find_hooks(site, tree, versions, &mut quirks);
    site.quirks = Box::new(quirks);
}

fn read_config_folder(site: &mut Site, tree: &Tree) {
    let in_folder = |name| tree.files_under(&site.path(name));
    let files = in_folder("config/_default").iter().chain(in_folder("config/production"));
    let files: Vec<_> = files.filter(|file| file.has_extension(DATA_EXTENSIONS)).collect();
    if files.contains(&&site.config) {
        site.settings.data = Data::Null;
    }
    for file in files {
        let value = site.load(tree, file);
        let value = match file.stem().split_once('.') {
            None if matches!(file.stem(), "hugo" | "config") => value,
            None if value.entries().len() == 1 && value.get_any_case(file.stem()).is_some() => {
                value
            }
            None => keyed(file.stem(), value),
            Some(("hugo" | "config" | "languages", code)) => keyed("languages", keyed(code, value)),
            Some((key, code)) => keyed("languages", keyed(code, keyed(key, value))),
        };
        merge(&mut site.settings, value);
    }
}

/// Finds the content files that are resources of a bundle, and the templates that make pages.
fn survey_sources(site: &mut Site, tree: &Tree, copies_plain_html: bool) {
    let is_copied = |file: &RelPath| {
        let is_plain = |text: String| text.trim_start_matches(BOM).trim_start().starts_with('<');
        copies_plain_html && file.is_html() && tree.read_code(file).is_ok_and(is_plain)
    };
    let is_leaf_index =
        |file: &RelPath| file.name().starts_with("index.") && is_content(file) && !is_copied(file);
    for source in &site.sources {
        for file in tree.files_under(source) {
            site.conventions.makes_pages |= file.name().starts_with("_content.");
            if is_leaf_index(file) && file.folder() != source.as_str() {
                let bundle = tree.files_under(file.folder());
                let is_own = |other: &&RelPath| other.folder() == file.folder();
                // Beside an `_index`, the folder is a section after all.
                if !bundle.iter().filter(is_own).any(|other| other.name().starts_with("_index.")) {
                    let is_page = |other: &&RelPath| is_leaf_index(other) && is_own(other);
                    let resources =
                        bundle.iter().filter(|other| is_content(other) && !is_page(other));
                    site.fragments.extend(resources.cloned());
                }
            }
        }
    }
}

fn read_markup(site: &mut Site, newest: u32) {
    let goldmark = site.setting(&["markup", "goldmark"]).clone();
    let parser = field(&goldmark, "parser");
    let mut id_type =
        texts(field(parser, "autoIDType")).chain(texts(field(parser, "autoHeadingIDType")));
    site.conventions.ids.algorithm = match id_type.next() {
        _ if newest < version::GOLDMARK => Algorithm::Blackfriday,
        Some("blackfriday") => Algorithm::Blackfriday,
        Some("github-ascii") => Algorithm::HugoAscii,
        _ => Algorithm::Hugo,
    };
    site.conventions.ids.terms = field(parser, "autoDefinitionTermID").as_bool() == Some(true);
    let typographer = field(field(&goldmark, "extensions"), "typographer");
    site.dialect.curls_quotes = typographer.as_bool() != Some(false)
        && field(typographer, "disable").as_bool() != Some(true);
    let rewrites =
        ["canonifyURLs", "relativeURLs"].iter().any(|key| site.flag(&[key]) == Some(true));
    if rewrites || is_multihost(site) {
        site.conventions.base_added = BaseAdded::ToAll;
    }
}

/// The site's and its themes' templates that render links or images.
fn hook_templates(site: &Site, tree: &Tree) -> Vec<RelPath> {
    let files = site.templates.iter().flat_map(|folder| files_at(tree, folder));
    let is_hook =
        |name: &str| name.starts_with("render-link.") || name.starts_with("render-image.");
    files.filter(|file| is_hook(file.name())).collect()
}

fn find_hooks(site: &mut Site, tree: &Tree, versions: RangeInclusive<u32>, quirks: &mut Quirks) {
    let templates = hook_templates(site, tree);
    let has_template = |kind| templates.iter().any(|file| file.name().contains(kind));
    let is_on = |kind| {
        let hook = site.setting(&["markup", "goldmark", "renderHooks", kind]);
        let is_built_in = match field(hook, "useEmbedded").as_str() {
            _ if *versions.end() < version::HOOKS => false,
            Some(mode @ ("always" | "fallback" | "never")) => mode != "never",
            _ => field(hook, "enableDefault").as_bool().unwrap_or(site.languages.len() > 1),
        };
        is_built_in || site.conventions.adds_files || has_template(kind)
    };
    quirks.has_own_hook = !templates.is_empty() || site.conventions.adds_files;
    quirks.hooks_links = is_on("link");
    quirks.hooks_images = is_on("image");
    // A hook that compares the destination with a word gives that word a meaning of its own.
    for hook in &templates {
        let text = tree.read_code(hook).unwrap_or_default();
        let tests = text.lines().filter(|line| line.contains("eq "));
        let words =
            tests.flat_map(quoted_pieces).filter(|word| word.starts_with(char::is_alphabetic));
        quirks.hook_words.extend(words.map(str::to_owned));
    }
    let is_recent = *versions.start() >= version::HOOKS;
    if quirks.hooks_links && !has_template("link") && !site.conventions.adds_files && is_recent {
        quirks.rendered_at_home = shortcodes::rendered_at_home(site, tree);
    }
    if quirks.has_own_hook && site.conventions.base_added == BaseAdded::Never {
        site.conventions.base_added = BaseAdded::ToMarkdown;
    }
}

/// Whether each language is served from an address of its own.
pub fn is_multihost(site: &Site) -> bool {
    let languages = site.setting(&["languages"]).entries();
    languages.len() > 1 && languages.iter().all(|it| it.value.get_any_case("baseURL").is_some())
}

pub fn default_language(site: &Site) -> String {
    let declared = site.text(&["defaultContentLanguage"]).map(str::to_lowercase);
    let first = site.languages.first().filter(|_| !site.languages.iter().any(|code| code == "en"));
    declared.or(first.cloned()).unwrap_or_else(|| "en".to_owned())
}

/// One version of the content. Most sites have just one, with no name.
#[derive(Default)]
pub struct Version<'s> {
    pub name: &'s str,
    /// What its URLs start with.
    pub prefix: String,
    pub is_default: bool,
}

/// The default one first.
pub fn versions(site: &Site) -> Vec<Version<'_>> {
    let declared = site.setting(&["versions"]).entries();
    let has_matrix = |value: &Value| value.at(&["matrix", "versions"]).is_some();
    // Before Hugo had versions, a config could use the key for anything.
    let Some(first) = declared.first().filter(|_| site.settings.walk().any(has_matrix)) else {
        return vec![Version { is_default: true, ..Version::default() }];
    };
    let default = site.text(&["defaultContentVersion"]).unwrap_or(&first.key);
    let always_has_folder = site.flag(&["defaultContentVersionInSubdir"]) == Some(true);
    let mut versions = Vec::new();
    for name in declared.iter().map(|entry| entry.key.as_str()) {
        let is_default = name == default;
        let prefix =
            if is_default && !always_has_folder { String::new() } else { format!("/{name}") };
        versions.push(Version { name, prefix, is_default });
    }
    versions.sort_by_key(|version| !version.is_default);
    versions
}

/// A setting of one language, else the site's.
pub fn setting<'s>(site: &'s Site, language: &str, key: &str) -> &'s Value {
    site.settings.at(&["languages", language, key]).unwrap_or_else(|| site.setting(&[key]))
}

/// The plural names of the taxonomies, in lower case.
fn taxonomies(site: &Site) -> Vec<String> {
    let languages = site.setting(&["languages"]).entries().iter().map(|entry| &entry.value);
    let tables = languages.chain([&site.settings]).filter_map(|it| it.get_any_case("taxonomies"));
    let declared = tables.flat_map(Value::entries).filter_map(|entry| entry.value.as_str());
    let mut names: Vec<String> =
        declared.filter(|it| !it.is_empty()).map(str::to_lowercase).collect();
    if site.settings.get_any_case("taxonomies").is_none() {
        names.extend(["tags".to_owned(), "categories".to_owned()]);
    }
    names
}
