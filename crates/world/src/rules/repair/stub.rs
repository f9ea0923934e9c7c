//! The short note that stands in for one that was never written.

use canonry_model::{Change, Fix};
use canonry_project::file_names::without_md;
use canonry_project::links::NoteLink;
use canonry_syntax::text::{RelPath, nfc};

use crate::category::Category;
use crate::graph::{NoteGraph, NoteId};
use crate::rules::insert::yaml_string;

/// A link that ends in one of these wants a file that an empty note cannot stand in for.
const OTHER_FILES: &[&str] = &[
    "base",
    "canvas",
    "css",
    "csv",
    "docx",
    "excalidraw",
    "html",
    "js",
    "json",
    "txt",
    "xlsx",
    "zip",
];

/// `links` are all the broken links to one target, each with its note.
pub fn create(graph: &NoteGraph, links: &[(NoteId, NoteLink)]) -> Option<Fix> {
    // `[text](www.example.com)` lacks a scheme, not a note.
    let wants_note =
        |link: &NoteLink| !link.is_markdown() || without_md(&link.target) != &*link.target;
    let (first, link) = links.iter().find(|(_, link)| wants_note(link))?;
    let name = nfc(without_md(&link.target));
    if !can_name_a_note(&name) {
        return None;
    }
    let filed = links.iter().filter(|_| graph.vault.is_structured()).find_map(|(id, link)| {
        Category::named(&graph.note(*id).outline.connections_subheading(link.span().start())?.text)
    });
    let folder = filed.map_or_else(|| graph.path(*first).parent(), |it| category_folder(graph, it));
    let text = format!("---\nname: {}\nstatus: stub\n---\n\n# {name}\n", yaml_string(&name));
    let create = Change::Create(folder.join(&format!("{name}.md")), text);
    Some(Fix::review(format!("create a stub for {name}"), [create]))
}

/// As the disk spells it, if it is there.
fn category_folder(graph: &NoteGraph, category: Category) -> RelPath {
    let entries = graph.project.tree.list(&graph.vault.folder);
    let existing = entries.iter().find(|it| Category::named(it.path.name()) == Some(category));
    existing.map_or_else(|| graph.vault.folder.join(category.name()), |it| it.path.clone())
}

/// On every system that a vault may be synced to.
fn can_name_a_note(name: &str) -> bool {
    let device = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = matches!(device.as_str(), "con" | "prn" | "aux" | "nul")
        || device.len() == 4 && matches!(device.trim_end_matches(char::is_numeric), "com" | "lpt");
    !is_device
        && (1..=200).contains(&name.len())
        && !name.starts_with('.')
        && !name.contains(|c: char| c.is_control() || r#"/\<>:"|?*^[]"#.contains(c))
        && !RelPath::new(name).has_extension(OTHER_FILES)
}
