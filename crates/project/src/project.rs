//! A project once it is discovered, with all that has been worked out about it since.
//!
//! Discovery walks the files and reads the configs of sites and vaults. That settles each file's
//! id, dialect and spaces. Outlines, site maps and the link index are filled on first use, and a
//! changed file drops just those that it could bear on.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;
use globset::GlobSet;
use jiff::civil::Date;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bounds::Bounds;
use crate::links::{Edges, Space};
use crate::sites::{LinkSettings, Role, Site, SiteMap, Sites};
use crate::{FileId, Git, Outline, PerFile, Tree, VaultRoots, Vaults, Workdir, symlinks};

pub struct Project {
    pub tree: Tree,
    pub sites: Sites,
    pub vaults: Vaults,
    pub workdir: Workdir,
    /// A build leaves out the pages that have expired by this day.
    pub today: Date,
    excluded: GlobSet,
    pub(crate) bounds: Bounds,
    documents: OnceLock<Vec<RelPath>>,
    /// `None` is a file that could not be read.
    outlines: PerFile<Option<Arc<Outline>>>,
    /// By site. They last until a change could move a page.
    pub(crate) maps: Vec<OnceLock<SiteMap>>,
    pub(crate) edges: Edges,
    served: RwLock<FxHashMap<RelPath, String>>,
    git: OnceLock<Result<Box<dyn Git>, String>>,
}

/// What a new look at a file says of its outline.
pub enum OutlineUpdate {
    Made(Arc<Outline>),
    Unreadable,
    /// It is made again when it is asked for.
    Unknown,
}

impl Project {
    pub fn discover(
        mut tree: Tree,
        workdir: Workdir,
        excluded: GlobSet,
        links: &LinkSettings,
        vaults: Vaults,
        today: Date,
    ) -> anyhow::Result<Self> {
        let mut sites = Sites::detect(&tree, links)?;
        let symlinks = symlinks::worth_entering(&tree, &sites, &vaults);
        if symlinks != tree.files_view().reach.symlinks {
            let mut files = tree.files_view().clone();
            files.reach.symlinks = symlinks;
            tree = Tree::walk(files);
            sites = Sites::detect(&tree, links)?;
        }
        Ok(Self {
            bounds: Bounds::of(&tree, &sites),
            maps: sites.all().iter().map(|_| OnceLock::new()).collect(),
            outlines: tree.per_file(),
            edges: Edges::new(&tree),
            tree,
            sites,
            vaults,
            workdir,
            today,
            excluded,
            documents: OnceLock::new(),
            served: RwLock::default(),
            git: OnceLock::new(),
        })
    }

    /// Spares this project the parsing of the files that `earlier` has outlined and reads alike.
    pub fn adopt_outlines(&self, earlier: &Self, is_unchanged: impl Fn(&RelPath) -> bool + Sync) {
        let reading = |project: &Self, path: &RelPath| {
            (project.sites.of(path).map(Site::framework), project.vault_reading(path).is_some())
        };
        self.tree.files().par_iter().for_each(|path| {
            if earlier.tree.is_walked(path)
                && let Some(outline) = earlier.outlines.get(earlier.tree.id(path))
                && is_unchanged(path)
                && reading(self, path) == reading(earlier, path)
            {
                self.outlines.get_or_make(self.tree.id(path), || outline);
            }
        });
    }

    /// Every file that can hold links: Markdown, HTML and canvases, in hidden folders too; sorted.
    pub fn documents(&self) -> &[RelPath] {
        self.documents.get_or_init(|| {
            let mut files = self.tree.files_with_hidden();
            files.retain(|path| path.is_document() || path.has_extension(&["canvas"]));
            files
        })
    }

    /// The name of the root folder.
    pub fn name(&self) -> String {
        self.tree.root().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A path as output shows it: from the working directory.
    pub fn display(&self, path: &RelPath) -> String {
        self.workdir.display(path)
    }

    /// Whether the config's `exclude` matches. Such a file is not audited, and can still be linked to.
    pub fn is_excluded(&self, path: &RelPath) -> bool {
        !self.excluded.is_empty() && self.excluded.is_match(path.as_str())
    }

    /// How a file is read, by the scan and by the fix engine alike.
    pub fn dialect(&self, path: &RelPath) -> Dialect {
        if path.has_extension(&["md"]) && self.vault_reading(path).is_some() {
            return Dialect::OBSIDIAN;
        }
        self.sites.dialect(path).unwrap_or(Dialect::GITHUB).for_file(path)
    }

    /// The vault that holds `path`, unless a site has the first claim to it.
    pub fn vault_reading(&self, path: &RelPath) -> Option<&VaultRoots> {
        let vault = self.vaults.of(path)?;
        if vault.hides(path) || (self.sites.holds(path) && !self.vaults.outrank_sites) {
            return None;
        }
        Some(vault)
    }

    /// Where the links of a file are followed: on a site or on a code host, and perhaps in a vault.
    pub fn spaces(&self, path: &RelPath) -> Vec<Space> {
        let mut spaces = vec![if self.sites.holds(path) { Space::Site } else { Space::Repository }];
        if self.vaults.of(path).is_some() {
            spaces.push(Space::Vault);
        }
        spaces
    }

    /// The repository, or why there is none to ask.
    pub fn git(&self) -> Result<&dyn Git, &str> {
        let open = || self.tree.files_view().system().git().map_err(|error| error.to_string());
        self.git.get_or_init(open).as_deref().map_err(String::as_str)
    }

    /// The outline of any file. One that no audit scanned is parsed now, once.
    pub fn outline(&self, path: &RelPath) -> Option<Arc<Outline>> {
        let read = || self.read_outline(path, self.dialect(path));
        self.outlines.get_or_make(self.tree.id(path), read)
    }

    /// An outline that is not kept.
    pub(crate) fn read_outline(&self, path: &RelPath, dialect: Dialect) -> Option<Arc<Outline>> {
        let read = self.tree.files_view().read(path).ok()?;
        let doc = read.parse(path, dialect);
        if doc.refusal.is_some() {
            return None;
        }
        Some(Arc::new(Outline::of(&doc, &self.sites)))
    }

    /// Takes in files whose text is new, and drops what was worked out from the old.
    pub fn update(&mut self, files: impl IntoIterator<Item = (FileId, OutlineUpdate)>) {
        let mut changed = FxHashSet::default();
        let (mut pages_stay, mut anchors_stay) = (true, true);
        for (file, update) in files {
            let new = match update {
                OutlineUpdate::Made(outline) => Some(Some(outline)),
                OutlineUpdate::Unreadable => Some(None),
                OutlineUpdate::Unknown => None,
            };
            let old = self.outlines.replace(file, new.clone());
            let (Some(Some(old)), Some(Some(new))) = (old, new) else {
                pages_stay = false;
                continue;
            };
            changed.insert(file);
            anchors_stay &= old.has_anchors_of(&new);
            let path = self.tree.path(file);
            let is_page = self.sites.role(&path) == Role::Page && old.routes_like(&new);
            pages_stay &= path.is_markdown() && (is_page || self.maps.is_empty());
        }
        if pages_stay {
            self.edges.forget(&changed, anchors_stay);
        } else {
            for map in &mut self.maps {
                map.take();
            }
            self.edges = Edges::new(&self.tree);
        }
    }

    /// Says that the project will be judged just once more. The edges of a large site are a sixth of
    /// its memory, and can then go before its findings come.
    pub fn expect_last_round(&mut self) {
        self.edges.is_last_round = true;
    }

    /// What a build of the site with this index would serve.
    pub fn map(&self, site: usize) -> &SiteMap {
        self.maps[site].get_or_init(|| SiteMap::of(&self.sites.all()[site], self))
    }

    /// Maps the sites that hold any of `files` now, on all cores, and not each on first use.
    pub fn prepare_maps(&self, files: &[RelPath]) {
        if self.maps.iter().all(|map| map.get().is_some()) {
            return;
        }
        let sites = &self.sites;
        let needed: BTreeSet<usize> =
            files.par_iter().filter_map(|it| sites.index_of(it)).collect();
        for folder in needed.iter().flat_map(|&site| &sites.all()[site].sources) {
            let files = self.tree.files_under(folder).par_iter();
            let pages = files.filter(|file| file.is_markdown() && sites.holds(file));
            pages.for_each(|file| _ = self.outline(file));
        }
        needed.into_par_iter().for_each(|site| _ = self.map(site));
    }

    /// Keeps a page that a server sent, so that findings in it get lines like those in any file.
    pub fn keep_served(&self, url: &RelPath, text: &str) {
        let mut served = self.served.write().unwrap_or_else(PoisonError::into_inner);
        served.insert(url.clone(), text.to_owned());
    }

    /// The text that the spans of findings at `path` refer to.
    pub fn text(&self, path: &RelPath) -> Option<String> {
        let served = self.served.read().ok()?.get(path).cloned();
        served.or_else(|| Some(self.tree.files_view().read(path).ok()?.text))
    }
}
