//! What is known about a project as a whole: its files, its sites, and where links lead.
//! Audits reach the disk, git and the network only through this.

mod files;
mod gitignore;
pub mod links;
mod memo;
pub mod obsidian;
pub mod outline;
pub mod probe;
pub mod sites;
mod system;
mod tree;
pub mod url;
mod workdir;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document};
use globset::GlobSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use files::{Entry, Files, MAX_TEXT_BYTES, ReadError, Text};
use memo::Memo;
pub use outline::Outline;
use sites::{LinkSettings, Role, SiteMap, Sites};
pub use system::{Git, Metadata, System, Walk};
pub use tree::Tree;
pub use workdir::Workdir;

pub struct Project {
    pub tree: Tree,
    pub sites: Sites,
    pub workdir: Workdir,
    excluded: GlobSet,
    /// `None` is a file that could not be read.
    outlines: Memo<RelPath, Option<Arc<Outline>>>,
    /// By site. They last until a change could move a page.
    maps: Vec<OnceLock<SiteMap>>,
    served: RwLock<FxHashMap<RelPath, String>>,
    git: OnceLock<Result<Box<dyn Git>, String>>,
}

impl Project {
    pub fn discover(
        tree: Tree,
        workdir: Workdir,
        excluded: GlobSet,
        links: &LinkSettings,
    ) -> anyhow::Result<Self> {
        let sites = Sites::detect(&tree, links)?;
        let mut outlines = Memo::default();
        outlines.values_mut().reserve(tree.files().len());
        Ok(Self {
            maps: sites.all().iter().map(|_| OnceLock::new()).collect(),
            tree,
            sites,
            workdir,
            excluded,
            outlines,
            served: RwLock::default(),
            git: OnceLock::new(),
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

    pub fn dialect(&self, path: &RelPath) -> Dialect {
        self.sites.dialect(path).unwrap_or(Dialect::GITHUB).for_file(path)
    }

    /// The repository, or why there is none to ask.
    pub fn git(&self) -> Result<&dyn Git, &str> {
        let git = self.git.get_or_init(|| {
            self.tree.files_view().system().git().map_err(|error| error.to_string())
        });
        git.as_deref().map_err(String::as_str)
    }

    /// The outline of any file. One that no audit scanned is parsed now, once.
    pub fn outline(&self, path: &RelPath) -> Option<Arc<Outline>> {
        self.outlines.get(path, || {
            let read = self.tree.files_view().read(path).ok()?;
            let doc = Document::parse(path, &read.text, self.dialect(path));
            doc.refusal.is_none().then(|| Arc::new(Outline::of(&doc, &self.sites)))
        })
    }

    /// Keeps the outline made while a file was scanned, or the fact that none can be made.
    pub fn set_outline(&mut self, path: &RelPath, outline: Option<Arc<Outline>>) {
        let old = self.outlines.values_mut().insert(path.clone(), outline.clone()).flatten();
        let stays_put = old.zip(outline).is_some_and(|(old, new)| old.routes_like(&new))
            && path.is_markdown()
            && self.sites.role(path) == Role::Page;
        if !stays_put {
            self.forget_maps();
        }
    }

    pub fn forget_outline(&mut self, path: &RelPath) {
        self.outlines.values_mut().remove(path);
        self.forget_maps();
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

    fn forget_maps(&mut self) {
        self.maps.iter_mut().for_each(|map| _ = map.take());
    }

    /// Keeps a page that a server sent, so that findings in it get lines like those in any file.
    pub fn keep_served(&self, url: &RelPath, text: &str) {
        self.served
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(url.clone(), text.to_owned());
    }

    /// The text that the spans of findings at `path` refer to.
    pub fn text(&self, path: &RelPath) -> Option<String> {
        let served = self.served.read().ok()?.get(path).cloned();
        served.or_else(|| Some(self.tree.files_view().read(path).ok()?.text))
    }
}
