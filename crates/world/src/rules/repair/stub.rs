//! The short note that stands in for one that was never written.

use canonry_model::{Change, Fix};
use canonry_project::file_names::is_valid_on_windows;
use canonry_project::file_names::{fold, without_md};
use canonry_project::links::NoteLink;
use canonry_project::obsidian;
use canonry_syntax::text::{RelPath, nfc};
use rustc_hash::FxHashMap;

use super::DeadLink;
use crate::category::Category;
use crate::graph::NoteGraph;
use crate::note::Object;
use crate::rules::insert::yaml_string;

/// How many links on each side of a dead one are asked what kind of note it means.
const NEIGHBOURS: usize = 8;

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

pub struct Stubs<'a> {
    graph: &'a NoteGraph<'a>,
    /// Where Obsidian puts a new note; `None` is beside the note that is open.
    default_folder: Option<RelPath>,
    /// The folder of the notes that a name and a number make a series of, if they have just one.
    series: FxHashMap<String, Option<&'a str>>,
}

impl<'a> Stubs<'a> {
    pub fn new(graph: &'a NoteGraph<'a>) -> Self {
        let mut series = FxHashMap::default();
        for id in graph.ids() {
            if let Some(name) = series_name(graph.name(id)) {
                let folder = Some(graph.path(id).folder());
                let known = series.entry(name).or_insert(folder);
                *known = if *known == folder { folder } else { None };
            }
        }
        Self { graph, default_folder: default_folder(graph), series }
    }

    /// `links` are all the broken links to one target.
    pub fn create(&self, links: &[DeadLink]) -> Option<Fix> {
        // `[text](www.example.com)` lacks a scheme, not a note; and an empty note shows nothing.
        let wants_note = |link: &NoteLink| {
            !(link.written.is_image || link.is_hidden())
                && (!link.is_markdown() || without_md(&link.target) != &*link.target)
        };
        let (first, link) = links.iter().find(|(_, link)| wants_note(link))?;
        let name = nfc(without_md(&link.target));
        if !can_name_a_note(&name) || self.graph.vault.is_logseq {
            return None;
        }
        // A Markdown link also has to work on a code host, which looks only beside the note.
        let beside = link.is_markdown().then(|| first.parent());
        let in_series = || (*self.series.get(&series_name(&name)?)?).map(RelPath::new);
        let folder = beside
            .or_else(|| links.iter().find_map(|link| self.folder_of_kind(link)))
            .or_else(in_series)
            .or_else(|| self.default_folder.clone())
            .unwrap_or_else(|| first.parent());
        let text = format!("---\nname: {}\nstatus: stub\n---\n\n# {name}\n", yaml_string(&name));
        let create = Change::Create(folder.join(&format!("{name}.md")), text);
        Some(Fix::review(format!("create a stub for {name}"), [create]))
    }

    /// The category that the link is listed under, or the folder of all others under its label.
    fn folder_of_kind(&self, (path, link): &DeadLink) -> Option<RelPath> {
        let (graph, span) = (self.graph, link.span());
        let id = graph.note_of(path)?;
        let note = graph.note(id);
        if graph.vault.is_structured() {
            let category =
                Category::named(&note.sections.connections_subheading(span.start())?.text)?;
            return Some(category_folder(graph, category));
        }
        let own = note.claims.partition_point(|claim| claim.span < span);
        let readings = note.claims.get(own).filter(|claim| claim.span == span)?.readings;
        let around = note.claims[own.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS);
        let mut folders = around.filter_map(|claim| match claim.object {
            Object::Link(link) if std::ptr::eq(claim.readings, readings) => {
                Some(graph.path(graph.note_at(graph.end_of(id, link))?).folder())
            }
            _ => None,
        });
        let first = folders.next()?;
        folders.all(|folder| folder == first).then(|| RelPath::new(first))
    }
}

/// `session` of `Session 12`.
fn series_name(name: &str) -> Option<String> {
    name.contains(char::is_numeric).then(|| fold(&name.replace(char::is_numeric, "")))
}

/// By the setting "Default location for new notes".
fn default_folder(graph: &NoteGraph) -> Option<RelPath> {
    let vault = graph.vault;
    if vault.is_structured() {
        return None;
    }
    let settings = obsidian::settings_file(&graph.project.tree, &vault.root, "app.json");
    let setting = |key| settings.as_ref()?.get(key)?.as_str();
    let chosen = match setting("newFileLocation") {
        Some("current") => return None,
        Some("folder") => setting("newFileFolderPath").and_then(|it| vault.root.resolve(it)),
        _ => None,
    };
    Some(chosen.filter(|it| it.is_within(&vault.folder)).unwrap_or_else(|| vault.folder.clone()))
}

/// As the disk spells it, if it is there.
fn category_folder(graph: &NoteGraph, category: Category) -> RelPath {
    let entries = graph.project.tree.list(&graph.vault.folder);
    let existing = entries.iter().find(|it| Category::named(it.path.name()) == Some(category));
    existing.map_or_else(|| graph.vault.folder.join(category.name()), |it| it.path.clone())
}

/// On every system that a vault may be synced to.
fn can_name_a_note(name: &str) -> bool {
    is_valid_on_windows(&format!("{name}.md"))
        && (1..=200).contains(&name.len())
        && !name.starts_with('.')
        && !name.contains(['^', '[', ']'])
        && !RelPath::new(name).has_extension(OTHER_FILES)
}
