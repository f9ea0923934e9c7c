//! One site, as its config describes it.

use std::any::Any;

use canonry_syntax::text::{RelPath, glob_set};
use canonry_syntax::{DataError, Dialect, Value};
use globset::GlobSet;

use super::data::{self, NOTHING};
use super::profile::Profile;
use super::{Conventions, script};
use crate::Tree;
use crate::outline::Forms;

/// A generator's config and the folder that holds it.
pub struct Site {
    pub(super) profile: &'static Profile,
    pub root: RelPath,
    /// The root itself for a site that only `canonry.toml` declares.
    pub config: RelPath,
    /// The content roots that exist.
    pub sources: Vec<RelPath>,
    /// Those that the config calls for and that do not. One outside the project is `..`.
    pub missing_sources: Vec<RelPath>,
    /// The address that the config gives, such as `https://example.org/docs/`.
    pub address: Option<String>,
    /// The path below which it is served, with a slash at each end; `None` if that is not known.
    pub base: Option<String>,
    /// The default language as the config writes it, such as `pt-BR`.
    pub language: Option<String>,
    /// Every language that the config declares, as written.
    pub languages: Vec<String>,
    pub dialect: Dialect,
    pub conventions: Conventions,
    /// Front matter keys, beyond the usual ones, that bear on its URLs.
    pub routing_keys: Vec<String>,
    /// The config file that could not be read, and why.
    pub fault: Option<(RelPath, DataError)>,
    /// Why the URLs of its pages are not known, if they are not.
    pub uncertainty: Option<Uncertainty>,
    /// Folders of sources that the generator or the site's code asks for by name.
    pub collections: Vec<RelPath>,
    /// Folders of layouts, includes, themes and the like.
    pub(super) templates: Vec<RelPath>,
    /// Components that lie outside those folders, as files or folders.
    pub(super) components: Vec<RelPath>,
    /// Files and folders, beside the config and the templates, that may name a page.
    pub(super) navigation: Vec<RelPath>,
    /// Sources in which any file but Markdown is code.
    pub(super) routes: Vec<RelPath>,
    /// Sources that are no pages of their own; sorted.
    pub(super) fragments: Vec<RelPath>,
    /// What the generator leaves out of its first folder of sources.
    excluded: GlobSet,
    /// The names of its plugins, where they change how links work.
    pub(super) plugins: Vec<String>,
    /// Aliases that the generator itself defines, so that a file missing below one is certain.
    pub aliases: &'static [&'static str],
    /// Folders of images that the build makes smaller copies of.
    pub(super) resized: Vec<RelPath>,
    /// What only the generator's own module needs to know of this site.
    pub(super) quirks: Box<dyn Any + Send + Sync>,
    pub(super) settings: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncertainty {
    /// The generator is known by its config, and no more.
    NoProfile,
    /// A function in the config makes URLs.
    ComputedUrls,
}

impl Site {
    pub(super) fn new(
        profile: &'static Profile,
        root: RelPath,
        config: RelPath,
        tree: &Tree,
    ) -> Self {
        let mut site = Self {
            profile,
            root,
            config,
            sources: Vec::new(),
            missing_sources: Vec::new(),
            address: None,
            base: Some("/".to_owned()),
            language: None,
            languages: Vec::new(),
            dialect: profile.dialect,
            conventions: profile.conventions,
            routing_keys: Vec::new(),
            fault: None,
            uncertainty: None,
            templates: Vec::new(),
            components: Vec::new(),
            navigation: Vec::new(),
            routes: Vec::new(),
            fragments: Vec::new(),
            collections: Vec::new(),
            excluded: GlobSet::empty(),
            plugins: Vec::new(),
            aliases: &[],
            resized: Vec::new(),
            quirks: Box::new(()),
            settings: NOTHING.clone(),
        };
        site.settings = site.load(tree, &site.config.clone());
        (profile.configure)(&mut site, tree);
        site.fragments.sort_unstable();
        site
    }

    /// The generator's name, as output gives it.
    pub fn framework(&self) -> &'static str {
        self.profile.name
    }

    pub fn forms(&self) -> &'static Forms {
        &self.profile.forms
    }

    /// The base path without its final slash, so empty for a site at the root of its host.
    pub fn prefix(&self) -> &str {
        self.base.as_deref().unwrap_or_default().trim_end_matches('/')
    }

    /// The site's own layouts and includes, and those of a theme on disk.
    pub fn layout_files(&self, tree: &Tree) -> Vec<RelPath> {
        const KINDS: &[&str] =
            &["html", "hbs", "liquid", "astro", "vue", "svelte", "jsx", "tsx", "js", "jinja"];
        let files = self.templates.iter().flat_map(|folder| files_at(tree, folder));
        files.filter(|path| path.has_extension(KINDS)).collect()
    }

    /// The files that a page may use as components.
    pub(super) fn component_files(&self, tree: &Tree) -> Vec<RelPath> {
        const KINDS: &[&str] = &["astro", "vue", "svelte", "jsx", "tsx", "js", "md"];
        let places = self.components.iter().chain(&self.templates);
        let files = places.flat_map(|place| files_at(tree, place));
        files.filter(|file| file.has_extension(KINDS) && file.contains("components/")).collect()
    }

    /// Its layouts, components and pages of code, less those of themes and what is served as it is.
    pub(super) fn own_code(&self, tree: &Tree) -> Vec<RelPath> {
        const KINDS: &[&str] = &[
            "html", "hbs", "liquid", "njk", "jinja", "astro", "vue", "svelte", "jsx", "tsx", "js",
        ];
        const FOREIGN: &[&str] = &["themes", "_vendor", "public", "node_modules", "__tests__"];
        let is_own = |file: &RelPath| {
            let mut names = file.below(&self.root).unwrap_or("themes").split('/');
            let is_test =
                [".test.", ".spec.", ".stories."].iter().any(|it| file.name().contains(it));
            let is_library = file.name().ends_with(".min.js");
            file.has_extension(KINDS)
                && !is_test
                && !is_library
                && !names.any(|name| FOREIGN.contains(&name))
        };
        let places = self.templates.iter().chain(&self.routes).chain(&self.components);
        let mut files: Vec<RelPath> = places.flat_map(|place| files_at(tree, place)).collect();
        files.retain(is_own);
        files.sort_unstable();
        files.dedup();
        files
    }

    /// The config, data, template and route files whose strings may name a page.
    pub fn navigation_files(&self, tree: &Tree) -> Vec<RelPath> {
        const KINDS: &[&str] = &[
            "yml", "yaml", "toml", "json", "js", "mjs", "cjs", "ts", "mts", "jsx", "tsx", "astro",
            "vue", "svelte", "html",
        ];
        let places = self.navigation.iter().chain(&self.routes);
        let files = places.flat_map(|place| files_at(tree, place));
        let mut files: Vec<RelPath> = files.filter(|path| path.has_extension(KINDS)).collect();
        files.extend(self.layout_files(tree).into_iter().chain(tree.file(&self.config)));
        files.sort_unstable();
        files.dedup();
        files
    }

    /// The folder of sources that holds `path`, and the rest of the path.
    pub fn source_of<'p>(&self, path: &'p RelPath) -> Option<(&RelPath, &'p str)> {
        let holders = self.sources.iter().filter_map(|folder| Some((folder, path.below(folder)?)));
        holders.min_by_key(|(_, rest)| rest.len())
    }

    pub(super) fn role(&self, path: &RelPath) -> Role {
        if !path.is_markdown() && self.routes.iter().any(|folder| path.is_within(folder)) {
            Role::Template
        } else if self.is_partial(path) || self.fragments.binary_search(path).is_ok() {
            Role::Fragment
        } else {
            Role::Page
        }
    }

    pub(super) fn is_partial(&self, path: &RelPath) -> bool {
        let is_hidden = |(_, rest): (_, &str)| rest.split('/').any(|name| name.starts_with('_'));
        self.conventions.has_partials && self.source_of(path).is_some_and(is_hidden)
    }

    /// Whether the name of a plugin holds one of `signs`.
    pub(super) fn has_plugin_like(&self, signs: &[&str]) -> bool {
        self.plugins.iter().any(|name| signs.iter().any(|sign| name.contains(sign)))
    }

    pub fn has_blog_plugin(&self) -> bool {
        self.plugins.iter().any(|name| name.to_ascii_lowercase().ends_with("blog"))
    }

    pub(super) fn excludes(&self, path: &RelPath) -> bool {
        !self.excluded.is_empty()
            && self.source_of(path).is_some_and(|(_, rest)| self.excluded.is_match(rest))
    }

    /// The folders that are a part of this site's config, and so hold no site of their own.
    pub(super) fn config_folders(&self) -> impl Iterator<Item = &RelPath> {
        self.navigation.iter().filter(|own| own.name() == "config")
    }

    /// The content of a config file, or nothing. The first file that fails is the site's fault.
    pub(super) fn load(&mut self, tree: &Tree, path: &RelPath) -> Value {
        let read = tree.file(path).map(|path| data::read_data(tree, &path));
        read.unwrap_or(Ok(NOTHING.clone())).unwrap_or_else(|error| {
            self.fault.get_or_insert((path.clone(), error));
            NOTHING.clone()
        })
    }

    pub(super) fn setting(&self, keys: &[&str]) -> &Value {
        self.settings.at(keys).unwrap_or(&NOTHING)
    }

    pub(super) fn text(&self, keys: &[&str]) -> Option<&str> {
        self.setting(keys).as_str()
    }

    pub(super) fn flag(&self, keys: &[&str]) -> Option<bool> {
        self.setting(keys).as_bool()
    }

    /// A path that the config gives from the root. One that leaves the project leads nowhere.
    pub(super) fn path(&self, written: &str) -> RelPath {
        self.root.resolve(written).unwrap_or_else(|| RelPath::new(".."))
    }

    /// The folder that a setting names, or its default.
    pub(super) fn folder(&self, keys: &[&str], default: &str) -> RelPath {
        self.path(self.text(keys).unwrap_or(default))
    }

    pub(super) fn paths(&self, written: &[&str]) -> Vec<RelPath> {
        written.iter().map(|path| self.path(path)).collect()
    }

    /// Adds those of `places` that exist to the sources.
    pub(super) fn add_sources(&mut self, tree: &Tree, places: impl IntoIterator<Item = RelPath>) {
        for entry in places.into_iter().filter_map(|place| tree.find(&place)) {
            if !self.sources.contains(&entry.path) {
                self.sources.push(entry.path);
            }
        }
    }

    /// Adds a folder of sources without which the site cannot be built.
    pub(super) fn require_source(&mut self, tree: &Tree, folder: RelPath) {
        if tree.find(&folder).is_none() {
            self.missing_sources.push(folder.clone());
        }
        self.add_sources(tree, [folder]);
    }

    pub(super) fn exclude(&mut self, globs: &[String]) {
        self.excluded = lenient_globs(globs);
    }

    /// Takes the site's address and its base path from one URL.
    pub(super) fn set_address(&mut self, keys: &[&str]) {
        self.address = self.text(keys).map(str::to_owned);
        self.base = Some(base_path(self.address.as_deref().unwrap_or_default()));
    }

    /// Takes the base path from a setting that code may compute.
    pub(super) fn set_base(&mut self, keys: &[&str]) {
        self.base = script::base_in(self.setting(keys));
    }

    /// The names of the packages that the `package.json` beside the config depends on.
    pub(super) fn packages(&self, tree: &Tree) -> Vec<String> {
        let manifest = data::data_or_nothing(tree, &self.path("package.json"));
        let lists = ["dependencies", "devDependencies"].map(|key| data::field(&manifest, key));
        lists.iter().flat_map(|list| list.entries()).map(|entry| entry.key.clone()).collect()
    }

    /// Whether the `package.json` beside the config names a package.
    pub(super) fn depends_on(tree: &Tree, root: &RelPath, package: &str) -> bool {
        let manifest = tree.read_code(&root.join("package.json"));
        manifest.is_ok_and(|text| text.contains(&format!("\"{package}\"")))
    }
}

/// The path of a URL, with a slash at each end.
pub(super) fn base_path(url: &str) -> String {
    let path = match url.split_once("//") {
        Some((_, rest)) => rest.split_once('/').map_or("", |(_, path)| path),
        None => url,
    };
    match path.trim_matches('/') {
        "" | "." => "/".to_owned(),
        path => format!("/{}/", percent_encoding::percent_decode_str(path).decode_utf8_lossy()),
    }
}

/// Globs from a generator's config, less those that only the generator can read.
pub(super) fn lenient_globs(globs: &[impl AsRef<str>]) -> GlobSet {
    let valid: Vec<_> = globs.iter().filter(|glob| glob_set(&[glob]).is_ok()).collect();
    glob_set(&valid).unwrap_or_default()
}

/// The file at `place`, or all below it, even if it is a hidden folder.
pub(super) fn files_at(tree: &Tree, place: &RelPath) -> Vec<RelPath> {
    match tree.find(place) {
        Some(entry) if !entry.is_folder => vec![entry.path],
        Some(_) if place.segments().any(|name| name.starts_with('.')) => {
            tree.all_files_under(place)
        }
        _ => tree.files_under(place).to_vec(),
    }
}

/// What a file is to the sites of its project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A generator makes a page of it.
    Page,
    /// Content of a site, but no page of its own: a partial, a bundle's resource, a chapter list.
    Fragment,
    /// A layout, include, theme, archetype or route made of code. It is never content.
    Template,
    /// Of no site, so read on a code host.
    Generic,
}
