//! The files that say what is audited: the systems index, the GDDs, the workflow and the engine.

mod engine;
mod systems;
mod workflow;

use canonry_project::Project;
use canonry_syntax::text::{RelPath, Span, fold_case};
use canonry_syntax::{DataError, DataFormat, Value};

use super::words::{Lexicon, Role};
pub use engine::EngineFolders;
pub use systems::{Selection, System, Systems};
pub use workflow::Workflow;

pub const GDD_FOLDER: &str = "design/gdd";
pub const INDEX: &str = "design/gdd/systems-index.md";
pub const REGISTRY: &str = "design/registry/entities.yaml";

/// The fields in which a record of the registry, or of the game, names its type.
pub const KIND_FIELDS: [&str; 3] = ["type", "category", "kind"];

const OTHER_DOCUMENTS: [&str; 3] = ["systems-index", "readme", "game-pillars"];

/// The design documents, the concept among them; sorted.
pub fn gdds(project: &Project, lexicon: &Lexicon) -> Vec<RelPath> {
    let is_gdd = |path: &&RelPath| {
        let stem = fold_case(path.stem());
        let words = lexicon.name_words(path.stem());
        path.folder() == GDD_FOLDER
            && path.has_extension(&["md"])
            && !project.is_excluded(path)
            && !OTHER_DOCUMENTS.contains(&stem.as_str())
            && !words.iter().any(|word| word.text.starts_with("review"))
            && !words.last().is_some_and(|last| last.is(Role::Interface))
    };
    project.tree.files_under(GDD_FOLDER).iter().filter(is_gdd).cloned().collect()
}

pub fn is_concept(path: &RelPath) -> bool {
    path.stem().eq_ignore_ascii_case("game-concept")
}

/// Games load a file that repeats a key, so the audit does too.
pub fn parse_data(format: DataFormat, text: &str) -> Result<Value, DataError> {
    Value::parse_tolerant(format, text, Span::new(0, text.len()))
}

/// A YAML file of project settings. One that is there and cannot be used leaves a note.
pub fn project_settings(project: &Project, name: &str, notes: &mut Vec<String>) -> Option<Value> {
    let path = project.tree.file(name)?;
    let text = project.tree.read(&path).map_err(|error| error.to_string());
    let parsed =
        text.and_then(|text| parse_data(DataFormat::Yaml, &text).map_err(|error| error.message));
    parsed.map_err(|why| notes.push(format!("`{name}` is passed over: {why}"))).ok()
}
