//! Where a workspace keeps its files, and what sets systems, flows and content types apart.

use canonry_syntax::text::{RelPath, fold_case};
use rustc_hash::FxHashMap;

use super::ids;
use super::registry::{Registry, Row};

pub const REGISTRY_FILE: &str = "GD-IDS.yaml";
pub const GAME_FILE: &str = "GAME.md";
pub const USUAL_ROOT: &str = ".unikit/gamedesign";

/// The three kinds of artifact, each of which has documents of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    System,
    Flow,
    Content,
}

/// Sections are given by their letters.
pub struct Template {
    pub folder: &'static str,
    pub core: &'static str,
    pub deferrable: &'static str,
    pub closing: char,
    /// Sections that describe situations, so that a number there is no claim.
    pub situations: &'static str,
    /// The command that writes these documents.
    pub owner: &'static str,
    /// What such an artifact does to a system that it has an edge to.
    pub verb: &'static str,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::System, Self::Flow, Self::Content];

    pub fn template(self) -> &'static Template {
        match self {
            Self::System => &Template {
                folder: "systems",
                core: "ABCDH",
                deferrable: "EFGIJ",
                closing: 'K',
                situations: "EH",
                owner: "/unikit-gd-system",
                verb: "depends on",
            },
            Self::Flow => &Template {
                folder: "flows",
                core: "AB",
                deferrable: "CDE",
                closing: 'F',
                situations: "",
                owner: "/unikit-gd-flow",
                verb: "exercises",
            },
            Self::Content => &Template {
                folder: "content-types",
                core: "ABC",
                deferrable: "DE",
                closing: 'F',
                situations: "E",
                owner: "/unikit-gd-content",
                verb: "feeds",
            },
        }
    }

    /// The axis in whose folder `path` is a design document.
    pub fn of_file(root: &RelPath, path: &RelPath) -> Option<Self> {
        let (folder, _) = path.below(root)?.split_once('/')?;
        let is_index =
            ["README.md", "INDEX.md"].iter().any(|n| path.name().eq_ignore_ascii_case(n));
        let axis = Self::ALL.into_iter().find(|axis| axis.template().folder == folder);
        axis.filter(|_| path.has_extension(&["md"]) && !is_index)
    }
}

/// The files of one state of a workspace, matched with the rows of its registry.
#[derive(Clone, Default)]
pub struct Layout {
    pub root: RelPath,
    pub game: Option<RelPath>,
    /// By the id of the artifact.
    pub documents: FxHashMap<String, RelPath>,
    /// Design documents that belong to no row.
    pub strays: Vec<RelPath>,
}

impl Layout {
    /// `files` may hold anything else besides.
    pub fn new(root: &RelPath, registry: &Registry, files: &[RelPath]) -> Self {
        let in_use = |path: &&RelPath| Axis::of_file(root, path).is_some_and(|a| registry.uses(a));
        let mut by_name: FxHashMap<String, Vec<&RelPath>> = FxHashMap::default();
        for path in files.iter().filter(in_use) {
            by_name.entry(fold_case(path)).or_default().push(path);
        }
        let find = |wanted: RelPath| {
            let alike = by_name.get(&fold_case(&wanted))?;
            alike.iter().find(|&&path| *path == wanted).or(alike.first()).map(|&path| path.clone())
        };
        let documents: FxHashMap<_, _> = registry
            .artifacts()
            .filter_map(|(row, artifact)| {
                let path = places(root, row, artifact.axis).find_map(find)?;
                Some((row.id.clone(), path))
            })
            .collect();
        let mut taken: Vec<_> = documents.values().collect();
        taken.sort_unstable();
        let strays = files.iter().filter(in_use).filter(|path| taken.binary_search(path).is_err());
        Self {
            root: root.clone(),
            game: Some(root.join(GAME_FILE)).filter(|game| files.contains(game)),
            strays: strays.cloned().collect(),
            documents,
        }
    }

    pub fn registry(&self) -> RelPath {
        self.root.join(REGISTRY_FILE)
    }

    /// The Markdown files that are read, sorted.
    pub fn pages(&self) -> Vec<RelPath> {
        let mut pages: Vec<_> = self.documents.values().chain(&self.game).cloned().collect();
        pages.sort_unstable();
        pages.dedup();
        pages
    }

    /// An artifact's document, or where it should be.
    pub fn home(&self, row: &Row, axis: Axis) -> RelPath {
        let wanted = || places(&self.root, row, axis).next();
        self.documents.get(&row.id).cloned().or_else(wanted).unwrap_or_default()
    }

    /// A path as the registry and the maps write it.
    pub fn within<'p>(&self, path: &'p RelPath) -> &'p str {
        path.below(&self.root).unwrap_or(path)
    }
}

/// Where an artifact's document may be, the best place first.
fn places(root: &RelPath, row: &Row, axis: Axis) -> impl Iterator<Item = RelPath> {
    let folder = root.join(axis.template().folder);
    let source = row.source_below(root).filter(|source| source.is_within(&folder));
    let names = [row.id.as_str(), row.written.value.as_str(), ids::slug(&row.id)];
    source.into_iter().chain(names.map(|name| folder.join(&format!("{name}.md"))))
}
