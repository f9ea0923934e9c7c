//! The layout of Claude Code Game Studios: an index of systems, a design document (GDD) for each,
//! and optionally a registry of facts, architecture decisions, requirements, epics and stories.
//! People and models write all of these by hand, so each is read leniently.

mod gdd;
mod index;
mod paths;
mod record;
mod registry;
mod requirements;
mod status;
mod workflow;

use canonry_project::Project;
use canonry_syntax::prose::identifier_words;
use canonry_syntax::text::{RelPath, fold_case};

use crate::{Blueprint, DocumentKind, Layout, System};
pub use gdd::Gdd;
pub use index::Index;
pub use paths::readings;
pub use record::{Citation, Record, RecordKind, StoryRow};
pub use registry::{Registry, RegistryEntry};
pub use requirements::Requirements;
pub use status::{Stage, Status};
pub use workflow::{Tier, Workflow, project_settings};

pub const GDD_FOLDER: &str = "design/gdd";
pub const INDEX: &str = "design/gdd/systems-index.md";
pub const REGISTRY: &str = "design/registry/entities.yaml";
pub const ARCHITECTURE: &str = "docs/architecture";
pub const REQUIREMENTS: &str = "docs/architecture/tr-registry.yaml";
pub const EPICS: &str = "production/epics";

const OTHER_DOCUMENTS: [&str; 3] = ["systems-index", "readme", "game-pillars"];

/// The design documents, the concept among them; sorted.
pub fn gdds(project: &Project, index: &Index) -> Vec<RelPath> {
    let systems = index.systems.all.iter();
    let named: Vec<RelPath> = systems.filter_map(|it| document_of(project, it)).collect();
    // A system may be about reviews.
    let counts = |path: &&RelPath| is_gdd(path) || may_be_gdd(path) && named.contains(path);
    let files = project.tree.files_under(GDD_FOLDER).iter().filter(counts);
    files.filter(|path| !project.is_excluded(path)).cloned().collect()
}

/// The document that a system's row of the index names.
pub fn document_of(project: &Project, system: &System) -> Option<RelPath> {
    system.documents.iter().find_map(|path| find_document(project, "", path))
}

/// By its name alone.
pub fn is_gdd(path: &RelPath) -> bool {
    may_be_gdd(path) && !identifier_words(path.stem()).iter().any(|word| word.starts_with("review"))
}

fn may_be_gdd(path: &RelPath) -> bool {
    path.folder() == GDD_FOLDER
        && path.has_extension(&["md"])
        && !OTHER_DOCUMENTS.contains(&fold_case(path.stem()).as_str())
}

/// `game-concept.md`, and also `lantern-concept.md`.
pub fn is_concept(path: &RelPath) -> bool {
    identifier_words(path.stem()).iter().any(|word| word == "concept")
}

/// The file that a path in the index, the registry or a story means. Such paths are written from
/// the root, from the folder `from`, or as the bare name of a GDD.
pub fn find_document(project: &Project, from: &str, written: &str) -> Option<RelPath> {
    let folders = ["", from, GDD_FOLDER, "design"];
    readings(written).find_map(|reading| {
        let mut paths = folders.into_iter().filter_map(|it| RelPath::new(it).resolve(reading));
        paths.find_map(|path| project.tree.file(&path))
    })
}

pub fn blueprint(project: &Project, index: Index) -> Blueprint {
    let kind = |path: &RelPath| match path.stem().to_ascii_lowercase().replace('_', "-").as_str() {
        _ if is_concept(path) => DocumentKind::Concept,
        "gdd" | "game-design-document" | "game-design" | "master-gdd" => DocumentKind::General,
        _ => DocumentKind::System,
    };
    let registry = Registry::read(project);
    let documents = gdds(project, &index);
    Blueprint {
        systems: index.systems,
        documents: documents.into_iter().map(|path| (path.clone(), kind(&path))).collect(),
        pieces: registry.pieces,
        values: registry.entries.into_iter().flat_map(|entry| entry.values).collect(),
        registry_problem: registry.problem,
        ..Blueprint::empty(Layout::Studio)
    }
}
