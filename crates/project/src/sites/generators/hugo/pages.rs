//! The pages of a Hugo site: those with a content file, and the lists that Hugo makes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use canonry_syntax::Value;
use canonry_syntax::text::{RelPath, fold_case};
use globset::{GlobBuilder, GlobMatcher};
use jiff::civil::Date;
use regex::RegexSet;
use rustc_hash::FxHashMap;

use super::mounts::{Mount, declared_mounts, modules, mounts};
use super::quirks::Quirks;
use super::url::Urls;
use super::{config, templates};
use crate::sites::data::{field, texts};
use crate::sites::routing::split_date;
use crate::sites::site::{files_at, lenient_globs};
use crate::sites::{Page, Site, SiteMap, State};
use crate::url::url_of;
use crate::{Outline, Project};

const CONTENT: &[&str] = &[
    "md", "markdown", "mdown", "html", "htm", "adoc", "asciidoc", "ad", "org", "rst", "pandoc",
    "pdc",
];

/// The front matter that bears on a URL and can be handed down.
const CASCADING: &[&str] = &["url", "slug", "draft", "headless", "build.render", "_build.render"];

pub const NEVER_RENDERED: State = State::Unbuilt("is never rendered");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Home,
    Section,
    Taxonomy,
    Term,
    Page,
}

/// A page of one language.
pub struct Node {
    /// From the content root, without extension, language or `index`, and in its own letter case.
    pub path: String,
    /// The path of the nearest section.
    pub sections: String,
    pub kind: Kind,
    language: String,
    source: Option<Content>,
    outline: Arc<Outline>,
    inherited: Vec<(&'static str, String)>,
}

/// A file, and its path from the content root.
type Content = (RelPath, RelPath);

/// The pages of one language by their folded paths.
type Nodes = BTreeMap<String, Node>;

/// The pages that a cascade or a permalink rule is for.
pub struct Target<'v> {
    written: &'v Value,
    path: Option<GlobMatcher>,
}

impl<'v> Target<'v> {
    pub fn of(rule: &'v Value) -> Self {
        let written = rule.get_any_case("target").unwrap_or_else(|| field(rule, "_target"));
        let glob = |glob| {
            GlobBuilder::new(glob).literal_separator(true).case_insensitive(true).build().ok()
        };
        let path = field(written, "path").as_str().and_then(glob).map(|it| it.compile_matcher());
        Self { written, path }
    }

    pub fn takes(&self, node: &Node) -> bool {
        let names = |key, own: &str| {
            texts(field(self.written, key)).all(|it| it.contains(own) || it == "*")
        };
        names("kind", node.kind.name())
            && names("lang", &node.language)
            && names("environment", "production")
            && self.path.as_ref().is_none_or(|glob| glob.is_match(format!("/{}", node.path)))
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["home", "section", "taxonomy", "term", "page"][self as usize]
    }
}

impl Node {
    fn new(site: &Site, language: &str, path: &str, is_list: bool) -> Self {
        let (first, rest) = path.split_once('/').unwrap_or((path, ""));
        let is_taxonomy = site.routing_keys.iter().any(|name| name.eq_ignore_ascii_case(first));
        let kind = match (is_list, is_taxonomy) {
            _ if path.is_empty() => Kind::Home,
            (false, _) => Kind::Page,
            (true, false) => Kind::Section,
            (true, true) if rest.is_empty() => Kind::Taxonomy,
            (true, true) => Kind::Term,
        };
        let (path, language) = (path.to_owned(), language.to_owned());
        let (sections, source, outline, inherited) = Default::default();
        Self { path, sections, kind, language, source, outline, inherited }
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        let inherited = || self.inherited.iter().find(|it| it.0 == key).map(|it| it.1.as_str());
        self.outline.field(key).or_else(inherited)
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The top-level folder; empty for a page in none.
    pub fn section(&self) -> &str {
        match self.path.split_once('/') {
            Some((first, _)) => first,
            None if self.kind == Kind::Page => "",
            None => &self.path,
        }
    }

    fn state(&self, site: &Site, today: Date) -> State {
        let expiry = self.field("expirydate").or(self.field("unpublishdate")).and_then(split_date);
        let has_expired =
            expiry.is_some_and(|(day, _)| day.parse().is_ok_and(|day: Date| day < today));
        let render = self.field("build.render").or(self.field("_build.render"));
        let mut disabled = texts(config::setting(site, &self.language, "disableKinds"));
        if disabled.any(|kind| kind.eq_ignore_ascii_case(self.kind.name())) {
            State::Unbuilt("is of a kind that is switched off")
        } else if matches!(render, Some("never" | "link" | "false"))
            || self.field("headless") == Some("true")
        {
            NEVER_RENDERED
        } else if has_expired && site.flag(&["buildExpired"]) != Some(true) {
            State::Unbuilt("has expired")
        } else if self.field("draft") == Some("true") && site.flag(&["buildDrafts"]) != Some(true) {
            State::Draft
        } else {
            State::Published
        }
    }

    fn is_listed(&self) -> bool {
        let mut menus = self.outline.fields("menu").chain(self.outline.fields("menus"));
        self.kind != Kind::Page || self.path.contains('/') || menus.next().is_some()
    }
}

pub fn is_content(file: &RelPath) -> bool {
    file.has_extension(CONTENT)
}

pub fn is_bundle_index(file: &RelPath) -> bool {
    file.name().trim_start_matches('_').starts_with("index.")
}

/// A content path without its extension, and the declared language that its name ends in.
fn split_name<'p>(site: &Site, path: &'p str) -> (&'p str, Option<&'p str>) {
    let stem = path.rsplit_once('.').filter(|it| CONTENT.contains(&it.1)).map_or(path, |it| it.0);
    let is_language = |code: &str| {
        site.languages.iter().any(|own| own.eq_ignore_ascii_case(code))
            || code == config::default_language(site)
    };
    let translated = stem.rsplit_once('.').filter(|(_, code)| is_language(code));
    translated.map_or((stem, None), |(stem, code)| (stem, Some(code)))
}

/// The path by which Hugo knows the page of a content file.
pub fn logical<'p>(site: &Site, path: &'p str) -> &'p str {
    let stem = split_name(site, path.trim_end_matches('/')).0;
    match stem.rsplit_once('/').unwrap_or(("", stem)) {
        (folder, "index" | "_index") => folder,
        _ => stem,
    }
}

/// A content path in the form in which Hugo compares them.
pub fn key_of(path: &str) -> String {
    let folded = fold_case(path);
    if folded.contains(' ') { folded.replace(' ', "-") } else { folded }
}

pub fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    let modules = modules(site, &project.tree);
    let content = mounts(site, &modules, "content");
    for version in config::versions(site) {
        let mut content = content.clone();
        content.retain(|mount| match mount.versions.as_slice() {
            [] => version.is_default,
            globs => lenient_globs(globs).is_match(version.name),
        });
        let (languages, files) = read_content(map, project, &content);
        for (language, mut nodes) in languages {
            add_lists(site, &language, &mut nodes);
            hand_down(site, &language, &mut nodes);
            let mut urls = Urls::of(site, &language);
            urls.prefix.insert_str(0, &version.prefix);
            // Each version has its own pages for a `ref` to find.
            let edition = if version.is_default { language } else { language + version.name };
            let bundles = add_pages(map, project.today, &urls, &edition, &nodes);
            files.iter().for_each(|file| serve_file(map, &urls, &bundles, file));
        }
    }
    map.add_made("/".to_owned());
    map.home = map.home.clone().in_language(&config::default_language(site), "");
    map.menu_prefixes = site.languages.iter().map(|code| format!("/{code}")).collect();
    if site.languages.len() > 1 {
        map.redirect(&format!("/{}/", config::default_language(site)));
    }
    let at =
        |mount: Mount| (mount.source, url_of(&[&mount.target]).trim_end_matches('/').to_owned());
    map.mounts.extend(mounts(site, &modules, "static").into_iter().map(at));
    map.assets.extend(mounts(site, &modules, "assets").into_iter().map(at));
    for absent in modules.iter().filter(|module| module.folder.is_none()) {
        let declared = |component| declared_mounts(&absent.mounts, &site.root, component);
        for mount in declared("content").into_iter().chain(declared("static")) {
            map.open_folder(logical(site, &mount.target));
        }
    }
    templates::survey(map, project);
}

/// The pages of each language that is switched on, and the other files of the content.
fn read_content(
    map: &mut SiteMap,
    project: &Project,
    mounts: &[Mount],
) -> (BTreeMap<String, Nodes>, Vec<Content>) {
    let site = &map.site.clone();
    let ignored = RegexSet::new(texts(site.setting(&["ignoreFiles"]))).unwrap_or_default();
    let default = config::default_language(site);
    let is_enabled = |code: &&String| {
        site.flag(&["languages", code, "disabled"]) != Some(true)
            && !texts(site.setting(&["disableLanguages"])).any(|it| it.eq_ignore_ascii_case(code))
    };
    let codes = site.languages.iter().chain([&default]).filter(is_enabled);
    let mut languages: BTreeMap<String, Nodes> =
        codes.map(|code| (code.clone(), Nodes::new())).collect();
    let mut others = Vec::new();
    for mount in mounts {
        for file in files_at(&project.tree, &mount.source) {
            let path =
                RelPath::new(&mount.target).join(file.below(&mount.source).unwrap_or_default());
            let suffix = split_name(site, &path).1.map(str::to_lowercase);
            let language = suffix.as_ref().or(mount.language.as_ref()).unwrap_or(&default);
            if (!ignored.is_empty() && ignored.is_match(&format!("/{file}")))
                || file.name().starts_with(['.', '#'])
            {
                map.pass_over(&file, "is ignored by the build");
            } else if !is_content(&file) {
                others.push((file, path));
            } else if site.fragments.binary_search(&file).is_ok() {
                map.pass_over(&file, "is a resource of its bundle, and no page");
            } else if let Some(nodes) = languages.get_mut(language) {
                let mut node = Node::new(
                    site,
                    language,
                    logical(site, &path),
                    path.name().starts_with("_index."),
                );
                node.outline = project.outline(&file).unwrap_or_default();
                node.source = Some((file, path));
                insert(nodes, node);
            } else {
                map.pass_over(&file, "is in a language that is switched off");
            }
        }
    }
    (languages, others)
}

/// Two files with one path, such as `a.md` and `a/_index.md`, are both kept.
fn insert(nodes: &mut Nodes, node: Node) {
    let key = key_of(&node.path);
    let key = if nodes.contains_key(&key) { format!("{key}/.{}", nodes.len()) } else { key };
    nodes.insert(key, node);
}

/// Adds the home page, the top-level sections, the taxonomies and their terms, where no file does.
fn add_lists(site: &Site, language: &str, nodes: &mut Nodes) {
    let mut paths: BTreeSet<String> =
        site.routing_keys.iter().cloned().chain([String::new()]).collect();
    for node in nodes.values() {
        if !paths.contains(node.section()) {
            paths.insert(node.section().to_owned());
        }
        for taxonomy in site.routing_keys.iter().filter(|_| node.field("draft") != Some("true")) {
            paths.extend(node.outline.fields(taxonomy).map(|term| format!("{taxonomy}/{term}")));
        }
    }
    for path in paths {
        nodes.entry(key_of(&path)).or_insert_with(|| Node::new(site, language, &path, true));
    }
}

/// Each rule of a cascade that bears on URLs, with what it sets.
fn cascade_rules(cascade: &Value) -> Vec<(Target<'_>, Vec<(&'static str, String)>)> {
    let rule = |rule| {
        let value = |key: &str| Value::at(rule, &key.split('.').collect::<Vec<_>>())?.as_str();
        let set: Vec<_> =
            CASCADING.iter().filter_map(|&key| Some((key, value(key)?.to_owned()))).collect();
        (!set.is_empty()).then(|| (Target::of(rule), set))
    };
    cascade.items().iter().filter_map(rule).collect()
}

/// Gives each page its section, and what the cascades of the config and the lists above it set.
fn hand_down(site: &Site, language: &str, nodes: &mut Nodes) {
    let lists = nodes.iter().filter(|(_, node)| node.kind != Kind::Page);
    let lists: Vec<_> =
        lists.map(|(key, node)| (key.clone(), node.path.clone(), node.outline.clone())).collect();
    let lists: FxHashMap<&str, _> = lists
        .iter()
        .map(|(key, path, outline)| {
            (key.as_str(), (path, outline.cascade.as_deref().map(cascade_rules)))
        })
        .collect();
    let of_config = cascade_rules(config::setting(site, language, "cascade"));
    for (key, node) in nodes {
        let above: Vec<_> =
            RelPath::new(key).ancestors().filter_map(|folder| lists.get(folder)).collect();
        node.sections = above.first().map(|(path, _)| (*path).clone()).unwrap_or_default();
        for (target, set) in
            above.iter().flat_map(|(_, rules)| rules.iter().flatten()).chain(&of_config)
        {
            if target.takes(node) {
                node.inherited.extend(set.iter().cloned());
            }
        }
    }
}

/// A page, as the files of its folder see it.
struct Owner {
    url: String,
    /// Those files are served below its URL alone.
    is_leaf: bool,
}

/// Enters the pages of one language, and returns each by its folded path.
fn add_pages(
    map: &mut SiteMap,
    today: Date,
    urls: &Urls,
    edition: &str,
    nodes: &Nodes,
) -> FxHashMap<String, Owner> {
    let site = &map.site.clone();
    let pager =
        site.text(&["pagination", "path"]).or(site.text(&["paginatePath"])).unwrap_or("page");
    let own_prefix = if config::is_multihost(site) { urls.prefix.as_str() } else { "" };
    let mut bundles = FxHashMap::default();
    for node in nodes.values() {
        let (source, name) = node.source.clone().unzip();
        let (url, key, state) = (urls.url(node), key_of(&node.path), node.state(site, today));
        let may_be_copied = Quirks::of(site).copies_plain_html && !node.outline.has_front_matter;
        let copy = name.as_ref().filter(|name| may_be_copied && name.is_html());
        let copy = copy.map(|name| url_of(&[&urls.prefix, name]));
        if let Some(name) = name.as_ref().filter(|_| copy.is_none()) {
            // Since 0.123, `a.md` owns the files of a folder `a` too.
            let is_leaf = node.kind == Kind::Page && is_bundle_index(name);
            bundles.insert(key.clone(), Owner { url: url.clone(), is_leaf });
        }
        if state == State::Published {
            add_aliases(map, urls, node, &url);
        }
        if state == State::Published && node.kind != Kind::Page {
            map.open(&url_of(&[&url, pager, ":number"]));
        }
        // Versions of Hugo differ on whether a list has an ugly URL too.
        let is_flat_too =
            node.kind != Kind::Page && state == State::Published && urls.is_ugly(node);
        let flat = is_flat_too.then(|| format!("{}.html", url.trim_end_matches('/')));
        let page = map.add(Page {
            is_open: node.kind == Kind::Home || !source.as_ref().is_some_and(RelPath::is_document),
            is_listed: node.is_listed(),
            state,
            source,
            name: name.unwrap_or_default(),
            url: copy.clone().unwrap_or_else(|| url.clone()),
            ..Page::default().in_language(edition, own_prefix)
        });
        flat.iter().chain(copy.and(Some(&url))).for_each(|url| map.serve(url, page));
        map.name(edition, &format!("/{key}"), page);
        map.name(edition, key.rsplit('/').next().unwrap_or_default(), page);
    }
    bundles
}

fn add_aliases(map: &mut SiteMap, urls: &Urls, node: &Node, url: &str) {
    for alias in node.outline.fields("aliases") {
        if alias.starts_with('/') {
            map.redirect(alias);
            map.redirect(&url_of(&[&urls.prefix, alias]));
        } else {
            map.redirect(&url_of(&[url, "..", alias]));
        }
    }
}

/// Serves a file of the content below the URL of its bundle, and outside a leaf at its own path.
fn serve_file(
    map: &mut SiteMap,
    urls: &Urls,
    bundles: &FxHashMap<String, Owner>,
    (file, path): &Content,
) {
    let mut above = path.ancestors().skip(1);
    let bundle =
        above.find_map(|folder| Some((bundles.get(&key_of(folder))?, path.below(folder)?)));
    if let Some((Owner { url, .. }, rest)) = bundle {
        map.serve_file(&url_of(&[url.trim_end_matches(".html"), rest]), file);
    }
    if bundle.is_none_or(|(owner, _)| !owner.is_leaf) {
        map.serve_file(&url_of(&[path]), file);
        map.serve_file(&url_of(&[&urls.prefix, path]), file);
    }
}
