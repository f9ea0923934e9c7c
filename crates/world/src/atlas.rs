//! A world's notes joined up: where every link leads, and who links to whom.

use canonry_model::{Findings, Location};
use canonry_project::Project;
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Dialect, Document};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::audit::World;
use super::note::{Link, Note, canvas_links, quiet_links};
use super::resolver::{self, Resolved, Resolver, fold, is_attachment, without_md};
use super::vault::Vault;

/// An index into the atlas's notes, which are in path order.
pub type NoteId = usize;

/// Targets that stand for the rule books, and not for notes.
const RULE_REFERENCES: [&str; 2] = ["d&d 5e", "stat block"];

#[derive(Clone)]
pub enum Lead {
    /// `[[#Heading]]`.
    SameNote,
    File(Resolved),
    /// Dead in Obsidian, but there is no doubt which note was meant.
    Alias(NoteId),
    MissingAttachment,
    /// Leads to no file, and is not meant to.
    Elsewhere,
    Broken,
}

pub struct Atlas<'a> {
    world: &'a World,
    pub vault: &'a Vault,
    pub project: &'a Project,
    pub resolver: Resolver,
    notes: &'a [(RelPath, Note)],
    note_of_file: Vec<Option<NoteId>>,
    /// By folded `name` or alias.
    by_alias: FxHashMap<String, Vec<NoteId>>,
    /// For each note, one for each of its links.
    leads: Vec<Vec<Lead>>,
    /// For each note, the other notes that it links to; sorted.
    outgoing: Vec<Vec<NoteId>>,
    is_linked: Vec<bool>,
}

impl<'a> Atlas<'a> {
    /// For a hurried run only the reported notes' links are followed, which serves link rules alone.
    pub fn new(
        world: &'a World,
        project: &'a Project,
        notes: &'a [(RelPath, Note)],
        out: &Findings,
    ) -> Self {
        let resolver = Resolver::new(project, &world.vault);
        let note_at = |path| notes.binary_search_by(|(known, _)| known.cmp(path)).ok();
        let mut by_alias: FxHashMap<String, Vec<NoteId>> = FxHashMap::default();
        for (id, (_, note)) in notes.iter().enumerate() {
            for alias in &note.properties.aliases {
                by_alias.entry(alias.clone()).or_default().push(id);
            }
        }
        let mut atlas = Self {
            world,
            vault: &world.vault,
            project,
            note_of_file: resolver.paths().map(note_at).collect(),
            resolver,
            notes,
            by_alias,
            leads: Vec::new(),
            outgoing: Vec::new(),
            is_linked: Vec::new(),
        };
        let leads = notes.par_iter().map(|(path, note)| {
            if out.hurried && !out.reports(path) {
                Vec::new()
            } else {
                atlas.follow(path, &note.links)
            }
        });
        atlas.leads = leads.collect();
        atlas.outgoing = atlas.ids().map(|id| atlas.distinct_targets(id)).collect();
        if !out.hurried {
            atlas.is_linked = atlas.mark_linked();
        }
        atlas
    }

    fn follow(&self, from: &RelPath, links: &[Link]) -> Vec<Lead> {
        let folder = resolver::prefix(from.folder());
        let mut known: FxHashMap<(&str, bool), Lead> = FxHashMap::default();
        let leads = links.iter().map(|link| {
            let lead = known.entry((&link.target, link.is_markdown));
            lead.or_insert_with(|| self.lead(link, from, &folder)).clone()
        });
        leads.collect()
    }

    fn lead(&self, link: &Link, from: &RelPath, folder: &str) -> Lead {
        if link.target.is_empty() {
            return Lead::SameNote;
        }
        if let Some(resolved) = self.resolver.resolve(&link.target, folder) {
            return Lead::File(resolved);
        }
        let name = fold(without_md(&link.target));
        match self.bearers(&name) {
            &[note] => Lead::Alias(note),
            _ if link.is_markdown && self.is_on_disk(&link.target, from) => Lead::Elsewhere,
            _ if is_attachment(&link.target) => Lead::MissingAttachment,
            _ if RULE_REFERENCES.iter().any(|start| name.starts_with(start)) => Lead::Elsewhere,
            _ => Lead::Broken,
        }
    }

    /// Folders and dot-files are nothing to Obsidian, but a Markdown link to one works on GitHub.
    fn is_on_disk(&self, target: &str, from: &RelPath) -> bool {
        let folder = from.parent();
        let mut paths =
            self.vault.roots.iter().chain([&folder]).filter_map(|it| it.resolve(target));
        paths.any(|path| self.project.tree.find(&path).is_some())
    }

    fn distinct_targets(&self, id: NoteId) -> Vec<NoteId> {
        let targets = self.leads[id].iter().filter_map(|lead| self.note_at(lead));
        let mut others: Vec<NoteId> = targets.filter(|&other| other != id).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    fn mark_linked(&self) -> Vec<bool> {
        let tree = &self.project.tree;
        let on_canvases = self.vault.canvases.iter().flat_map(|path| {
            let links = tree.read(path).map(|json| canvas_links(&json));
            self.follow(path, &links.unwrap_or_default())
        });
        // One bad byte in a note should not make orphans of all that it links to.
        let is_unread = |path: &&RelPath| self.notes.binary_search_by(|it| it.0.cmp(path)).is_err();
        let in_unread_notes = self.vault.notes.iter().filter(is_unread).flat_map(|path| {
            let links = tree.files_view().read(path).map(|lossy| quiet_links(&lossy.text, 0));
            self.follow(path, &links.unwrap_or_default())
        });
        let others = on_canvases.chain(in_unread_notes).filter_map(|lead| self.note_at(&lead));
        let mut is_linked = vec![false; self.notes.len()];
        for id in self.outgoing.iter().flatten().copied().chain(others) {
            is_linked[id] = true;
        }
        is_linked
    }

    pub fn ids(&self) -> std::ops::Range<NoteId> {
        0..self.notes.len()
    }

    pub fn entities(&self) -> impl Iterator<Item = NoteId> {
        self.ids().filter(|&id| self.note(id).is_entity)
    }

    pub fn note(&self, id: NoteId) -> &'a Note {
        &self.notes[id].1
    }

    pub fn path(&self, id: NoteId) -> &'a RelPath {
        &self.notes[id].0
    }

    pub fn name(&self, id: NoteId) -> &'a str {
        self.path(id).stem()
    }

    pub fn at(&self, id: NoteId, span: Span) -> Location {
        Location::new(self.path(id), span)
    }

    pub fn overview(&self) -> Option<NoteId> {
        self.ids().find(|&id| self.vault.is_overview(self.path(id)))
    }

    /// The notes that have this folded name as their `name` or as an alias.
    pub fn bearers(&self, name: &str) -> &[NoteId] {
        self.by_alias.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn links(&self, id: NoteId) -> impl Iterator<Item = (&'a Link, &Lead)> {
        self.note(id).links.iter().zip(&self.leads[id])
    }

    pub fn lead_of(&self, id: NoteId, link: usize) -> &Lead {
        &self.leads[id][link]
    }

    /// The audited note of this world at which a link arrives.
    pub fn note_at(&self, lead: &Lead) -> Option<NoteId> {
        match lead {
            Lead::File(resolved) => self.note_of_file[resolved.file as usize],
            Lead::Alias(note) => Some(*note),
            _ => None,
        }
    }

    pub fn outgoing(&self, id: NoteId) -> &[NoteId] {
        &self.outgoing[id]
    }

    pub fn links_to(&self, from: NoteId, to: NoteId) -> bool {
        self.outgoing[from].binary_search(&to).is_ok()
    }

    /// Whether any other note or canvas links here.
    pub fn is_linked(&self, id: NoteId) -> bool {
        self.is_linked[id]
    }

    /// The shortest `[[link]]` to the note `to` that could be written in the file `from`.
    pub fn wikilink(&self, to: NoteId, from: &RelPath) -> Option<String> {
        self.resolver.shortest_target(self.path(to), from).map(|target| format!("[[{target}]]"))
    }

    /// Whether the note is within the paths and the category that were asked for.
    pub fn is_reported(&self, id: NoteId, out: &Findings) -> bool {
        out.reports(self.path(id)) && self.world.shows(self.path(id))
    }

    /// Whether a finding here is sure to be shown, so that another finding's fix may mend it too.
    pub fn shows(&self, id: NoteId, offset: usize, out: &Findings) -> bool {
        self.is_reported(id, out) && !self.note(id).ignored.contains(offset)
    }

    /// Reads a note that is not audited, such as a template.
    pub fn read_unaudited(&self, path: &RelPath) -> Option<Note> {
        let text = self.project.tree.read(path).ok()?;
        let doc = Document::parse(path, &text, Dialect::OBSIDIAN);
        doc.refusal.is_none().then(|| Note::read(&doc, self.vault))
    }
}
