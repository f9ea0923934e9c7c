//! The sites of a project. [`Sites::detect`] finds them from their configs alone; a [`SiteMap`]
//! says later what each one serves. Nothing outside `generators` knows a generator by name.

mod addresses;
mod data;
mod generators;
mod host_rules;
mod hosts;
mod layouts;
mod map;
mod navigation;
mod pattern;
mod profile;
mod redirects;
mod routes;
mod routing;
mod script;
mod site;
mod slots;
mod slug;
mod unprofiled;

use std::sync::Arc;

use anyhow::bail;
use canonry_syntax::Dialect;
use canonry_syntax::text::{RelPath, glob_set, nearest, split_first, split_last};
use globset::GlobSet;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::Tree;
pub use addresses::{Addresses, OwnUrl};
pub use data::read_data;
use generators::PROFILES;
pub(crate) use host_rules::HostRules;
pub use map::{Page, Served, SiteMap, State};
pub use navigation::Menu;
pub use pattern::ANY;
use profile::Profile;
pub use profile::{BaseAdded, Conventions, Diversion, IdScheme, Marker, Request, Step};
pub use redirects::{Redirect, Redirects};
pub use script::quoted_pieces;
pub use site::{Role, Site, Uncertainty};
pub use slots::Slot;
pub use slug::{Algorithm, slug};

/// The framework of a project with no site.
pub const GENERIC: &str = "generic";

/// Folders whose files are meant for a site even where no generator is in sight.
const PAGE_FOLDERS: &[&str] = &["content", "posts", "articles", "blog"];

/// `[content.links]` of `canonry.toml`.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LinkSettings {
    /// The generator, in place of the detected one.  `generic` is none, and has links judged as a code host follows them.
    pub framework: Option<String>,
    /// The path below which the site is served, such as `/docs/`.
    pub base: Option<String>,
    /// Globs of URLs that only a build makes, such as `/api/**`.
    pub assume: Vec<String>,
    /// The folder of the built site, whose HTML then decides which links are dead.
    pub built: Option<String>,
}

#[derive(Default)]
pub struct Sites {
    all: Vec<Arc<Site>>,
    /// The folders of sources and of templates, each with the index of its site.
    claims: FxHashMap<RelPath, (usize, Claim)>,
    /// In bytes. Most paths are longer, and need not be looked up.
    longest_claim: usize,
    /// Folders of images that some build makes smaller copies of.
    resized: FxHashSet<RelPath>,
    /// Whether the user named the framework, so that it is no guess.
    pub is_declared: bool,
    /// The base path that the user gave, with a slash at each end.
    pub declared_base: Option<String>,
    pub assumed: GlobSet,
    pub addresses: Addresses,
}

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Sources,
    Templates,
}

impl Sites {
    pub fn detect(tree: &Tree, settings: &LinkSettings) -> anyhow::Result<Self> {
        let mut all = match settings.framework.as_deref() {
            None => unprofiled::added_to(find_sites(tree, PROFILES), tree),
            Some(name) => declared_sites(tree, name)?,
        };
        let declared_base = settings.base.as_deref().map(site::base_path);
        let mut claims = FxHashMap::default();
        for (index, site) in all.iter_mut().enumerate() {
            site.base = declared_base.clone().or(site.base.take());
            let templates = site.templates.iter().map(|folder| (folder, Claim::Templates));
            let sources = site.sources.iter().map(|folder| (folder, Claim::Sources));
            claims.extend(templates.chain(sources).map(|(at, claim)| (at.clone(), (index, claim))));
        }
        let (is_declared, assumed) = (settings.framework.is_some(), glob_set(&settings.assume)?);
        let resized = all.iter().flat_map(|site| site.resized.clone()).collect();
        let addresses = Addresses::of(&all, tree);
        let all = all.into_iter().map(Arc::new).collect();
        let longest_claim = claims.keys().map(|folder| folder.len()).max().unwrap_or(0);
        Ok(Self {
            all,
            claims,
            longest_claim,
            resized,
            is_declared,
            declared_base,
            assumed,
            addresses,
        })
    }

    /// Sorted by root.
    pub fn all(&self) -> &[Arc<Site>] {
        &self.all
    }

    fn claim(&self, path: &RelPath) -> Option<(usize, Claim)> {
        if self.claims.is_empty() {
            return None;
        }
        // No generator publishes `.github`, though a site may be made of the whole repository.
        let folders = path.ancestors_up_to(self.longest_claim.max(".github".len()));
        let folders = folders.take_while(|folder| *folder != ".github");
        let mut claims = folders.filter_map(|folder| self.claims.get(folder).copied());
        claims.find(|&(index, claim)| claim == Claim::Templates || !self.all[index].excludes(path))
    }

    /// The index in [`Self::all`] of the site whose sources hold `path`.
    pub fn index_of(&self, path: &RelPath) -> Option<usize> {
        self.claim(path).filter(|&(_, claim)| claim == Claim::Sources).map(|(index, _)| index)
    }

    /// The site whose sources hold `path`.
    pub fn of(&self, path: &RelPath) -> Option<&Site> {
        self.index_of(path).map(|index| &*self.all[index])
    }

    /// Whether `path` is among the sources of a site.
    pub fn holds(&self, path: &RelPath) -> bool {
        self.index_of(path).is_some()
    }

    pub fn role(&self, path: &RelPath) -> Role {
        match self.claim(path) {
            Some((index, Claim::Sources)) => self.all[index].role(path),
            Some((_, Claim::Templates)) => Role::Template,
            None => Role::Generic,
        }
    }

    /// Whether `path` is the list of a site's chapters, whose entries are source paths.
    pub fn is_listing(&self, path: &RelPath) -> bool {
        self.of(path)
            .is_some_and(|site| site.conventions.needs_listing && site.role(path) == Role::Fragment)
    }

    /// Whether readers meet `path` on a site, be it one whose generator lives elsewhere.
    pub fn is_site_page(&self, path: &RelPath) -> bool {
        let is_page = match self.role(path) {
            Role::Page => true,
            Role::Generic => PAGE_FOLDERS.iter().any(|folder| path.is_within(folder)),
            Role::Fragment | Role::Template => false,
        };
        is_page && !path.stem().eq_ignore_ascii_case("readme")
    }

    /// Whether a build makes smaller copies of this image.
    pub fn resizes(&self, image: &RelPath) -> bool {
        image.ancestors().any(|folder| self.resized.contains(folder))
    }

    /// How the generator whose sources or templates hold `path` reads it.
    pub fn dialect(&self, path: &RelPath) -> Option<Dialect> {
        self.claim(path).map(|(index, _)| self.all[index].dialect)
    }
}

/// In each folder, the site of the first profile that has a config there.
fn find_sites(tree: &Tree, profiles: &[&'static Profile]) -> Vec<Site> {
    let marks = |path| {
        let roots = profiles.iter().enumerate().map(move |(rank, it)| (rank, it.root_for(path)));
        roots.filter_map(move |(rank, root)| root.map(|(root, order)| (root, rank, order, path)))
    };
    let neighbours = beside_page_folders(tree);
    // Asking each profile about each file would take longer than the walk.
    let names = profiles.iter().flat_map(|profile| profile.configs);
    let stems: FxHashSet<&str> = names.map(|config| first_stem(config)).collect();
    let paths = tree.files().par_iter().chain(tree.folders()).chain(&neighbours);
    let paths = paths.filter(|path| stems.contains(first_stem(path)));
    let mut configs: Vec<_> = paths.flat_map_iter(marks).collect();
    configs.sort_unstable();
    configs.dedup();
    let mut sites: Vec<Site> = Vec::new();
    let mut config_folders: FxHashSet<RelPath> = FxHashSet::default();
    for (root, rank, _, path) in configs {
        let is_taken = sites.last().is_some_and(|site| site.root == root);
        let is_foreign = root.segments().any(|name| name == "themes" || name == ".github")
            || tree.symlink(&root).is_some()
            || root.ancestors().any(|folder| config_folders.contains(folder));
        if !is_taken
            && !is_foreign
            && let Some(config) = (profiles[rank].confirm)(tree, &root, path)
        {
            let site = Site::new(profiles[rank], root, config, tree);
            config_folders.extend(site.config_folders().cloned());
            sites.push(site);
        }
    }
    let current = sites.iter().filter(|site| !site.conventions.may_be_leftover);
    let taken: Vec<RelPath> = current.flat_map(|site| site.sources.clone()).collect();
    sites.retain(|site| {
        !site.conventions.may_be_leftover || !taken.iter().any(|it| site.root.is_within(it))
    });
    sites
}

/// The last name of `path`, up to its first dot.
fn first_stem(path: &str) -> &str {
    let name = split_last(path, b'/').map_or(path, |(_, name)| name);
    split_first(name, b'.').map_or(name, |(stem, _)| stem)
}

/// The files, ignored or not, that lie beside a folder of pages. A `.gitignore` line meant for a
/// program's private `config.toml` matches the site's too, which is committed all the same.
fn beside_page_folders(tree: &Tree) -> Vec<RelPath> {
    let folders = tree.folders().iter().filter(|folder| PAGE_FOLDERS.contains(&folder.name()));
    let entries = folders.flat_map(|folder| tree.list(&folder.parent()).to_vec());
    entries.filter(|entry| !entry.is_folder).map(|entry| entry.path).collect()
}

/// The sites of the generator that the user named; one at the project root if no config is found.
fn declared_sites(tree: &Tree, name: &str) -> anyhow::Result<Vec<Site>> {
    let Some(&profile) = PROFILES.iter().find(|profile| profile.name == name) else {
        let known: Vec<&str> = PROFILES.iter().map(|each| each.name).chain([GENERIC]).collect();
        match nearest(name, known.iter().copied()) {
            _ if name == GENERIC => return Ok(Vec::new()),
            Some(meant) => bail!("unknown framework `{name}`; did you mean `{meant}`?"),
            None => bail!("unknown framework `{name}`; use one of {}", known.join(", ")),
        }
    };
    let mut sites = find_sites(tree, &[profile]);
    if sites.is_empty() {
        sites.push(Site::new(profile, RelPath::root(), RelPath::root(), tree));
    }
    Ok(sites)
}
