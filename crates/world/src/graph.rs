//! A world's notes joined up: the link index's edges in terms of notes, aliases included.

use std::sync::{Arc, OnceLock};

use canonry_model::{Findings, Location};
use canonry_project::file_names::{fold, is_attachment, without_md};
use canonry_project::links::{Edge, LinkIndex, NoteLink, Reason, VaultSpace, Verdict};
use canonry_project::{FileId, ParsedFile, Project};
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Dialect, Document};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::audit::World;
use super::note::{Note, Passage, WordHash, word_hash};
use super::vault::Vault;

/// An index into the graph's notes, which are in path order.
pub type NoteId = usize;

/// Targets that stand for the rule books, and not for notes.
const RULE_REFERENCES: [&str; 2] = ["d&d 5e", "stat block"];

/// Where a link ends.
#[derive(Clone, Copy)]
pub enum LinkEnd {
    /// `[[#Heading]]`.
    SameNote,
    File(FileId),
    /// Dead in Obsidian, but there is no doubt which note was meant.
    Alias(NoteId),
    MissingAttachment,
    /// Leads to no note, and is not meant to.
    Elsewhere,
    Broken,
}

pub struct NoteGraph<'a> {
    world: &'a World,
    pub vault: &'a Vault,
    pub project: &'a Project,
    pub index: LinkIndex<'a>,
    notes: &'a [(RelPath, Note)],
    note_of_file: FxHashMap<FileId, NoteId>,
    /// By folded `name` or alias.
    by_alias: FxHashMap<&'a str, Vec<NoteId>>,
    edges: Vec<Arc<[Edge]>>,
    /// For each note, the other notes that it links to; sorted.
    outgoing: Vec<Vec<NoteId>>,
    is_linked: Vec<bool>,
    ordinary_words: OnceLock<FxHashSet<WordHash>>,
}

impl<'a> NoteGraph<'a> {
    /// For a hurried run only the reported notes' links are followed, which serves link rules alone.
    pub fn new(
        world: &'a World,
        index: LinkIndex<'a>,
        notes: &'a [(RelPath, Note)],
        out: &Findings,
    ) -> Self {
        let project = index.resolver.project;
        let files: Vec<FileId> = notes.iter().map(|(path, _)| project.tree.id(path)).collect();
        let mut by_alias: FxHashMap<&str, Vec<NoteId>> = FxHashMap::default();
        for (id, (_, note)) in notes.iter().enumerate() {
            for alias in &note.properties.aliases {
                by_alias.entry(alias).or_default().push(id);
            }
        }
        let edges = files.par_iter().zip(notes).map(|(&file, (path, note))| {
            if note.is_report || out.hurried && !out.reports(path) {
                Arc::default()
            } else {
                index.in_vault(file).own
            }
        });
        let mut graph = Self {
            world,
            vault: &world.vault,
            project,
            index,
            notes,
            edges: edges.collect(),
            note_of_file: files.into_iter().zip(0..).collect(),
            by_alias,
            outgoing: Vec::new(),
            is_linked: Vec::new(),
            ordinary_words: OnceLock::new(),
        };
        graph.outgoing = graph.ids().into_par_iter().map(|id| graph.distinct_targets(id)).collect();
        if !out.hurried {
            graph.is_linked = graph.mark_linked();
        }
        graph
    }

    pub fn end(&self, link: &NoteLink, edge: &Edge) -> LinkEnd {
        if link.target.is_empty() {
            return LinkEnd::SameNote;
        }
        if let Some(file) = edge.target
            && edge.verdict.reaches_target()
        {
            return LinkEnd::File(file);
        }
        if edge.verdict == Verdict::Unknown(Reason::OtherApp) {
            return edge.target.map_or(LinkEnd::Elsewhere, LinkEnd::File);
        }
        let name = fold(without_md(&link.target));
        match self.bearers(&name) {
            &[note] => LinkEnd::Alias(note),
            _ if edge.verdict != Verdict::Missing => LinkEnd::Elsewhere,
            _ if is_attachment(&link.target) => LinkEnd::MissingAttachment,
            _ if RULE_REFERENCES.iter().any(|start| name.starts_with(start)) => LinkEnd::Elsewhere,
            _ => LinkEnd::Broken,
        }
    }

    fn distinct_targets(&self, id: NoteId) -> Vec<NoteId> {
        let targets = self.links(id).filter_map(|(_, end)| self.note_at(end));
        let mut others: Vec<NoteId> = targets.filter(|&other| other != id).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    fn mark_linked(&self) -> Vec<bool> {
        let mut is_linked = vec![false; self.notes.len()];
        for &id in self.outgoing.iter().flatten() {
            is_linked[id] = true;
        }
        // One bad byte in a note should not make orphans of all that it links to.
        let unread = self.vault.notes.iter().filter(|path| self.note_of(path).is_none());
        let unaudited: Vec<&RelPath> =
            unread.chain(&self.vault.canvases).chain(&self.vault.excluded).collect();
        let saved: Vec<NoteId> =
            unaudited.par_iter().flat_map_iter(|path| self.saved_by(path, &is_linked)).collect();
        for id in saved {
            is_linked[id] = true;
        }
        is_linked
    }

    /// The notes that a file which is not audited links to, and that are not yet known to be linked.
    fn saved_by(&self, path: &RelPath, is_linked: &[bool]) -> Vec<NoteId> {
        let mut saved = Vec::new();
        self.index.visit(self.index.in_vault(self.project.tree.id(path)).all(), |edge, _, link| {
            let end = NoteLink::of(link).map(|link| self.end(&link, edge));
            saved.extend(end.and_then(|end| self.note_at(end)).filter(|&id| !is_linked[id]));
        });
        // A saved report links to every orphan that it lists.
        if !saved.is_empty() && self.read_unaudited(path).is_some_and(|note| note.is_report) {
            saved.clear();
        }
        saved
    }

    /// The vault as a link in the file `from` meets it.
    pub fn space(&self, from: &RelPath) -> VaultSpace<'a> {
        VaultSpace::new(self.index.resolver, from)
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

    pub fn edges(&self, id: NoteId) -> impl Iterator<Item = (NoteLink<'a>, &Edge)> {
        let note = self.note(id);
        self.edges[id].iter().filter_map(move |edge| Some((note.link(edge.link as usize)?, edge)))
    }

    pub fn links(&self, id: NoteId) -> impl Iterator<Item = (NoteLink<'a>, LinkEnd)> {
        self.edges(id).map(|(link, edge)| {
            let end = self.end(&link, edge);
            (link, end)
        })
    }

    /// `index` is the link's in the note's outline.
    pub fn end_of(&self, id: NoteId, index: usize) -> LinkEnd {
        let edges = &self.edges[id];
        match (
            edges.binary_search_by_key(&index, |edge| edge.link as usize),
            self.note(id).link(index),
        ) {
            (Ok(found), Some(link)) => self.end(&link, &edges[found]),
            _ => LinkEnd::Elsewhere,
        }
    }

    /// The audited note of this world at which a link arrives.
    pub fn note_at(&self, end: LinkEnd) -> Option<NoteId> {
        match end {
            LinkEnd::File(file) => self.note_of_file.get(&file).copied(),
            LinkEnd::Alias(note) => Some(note),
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
        self.space(from).shortest_target(self.path(to)).map(|target| format!("[[{target}]]"))
    }

    /// Whether the note is within the paths and the category that were asked for.
    pub fn is_reported(&self, id: NoteId, out: &Findings) -> bool {
        out.reports(self.path(id)) && self.world.shows(self.path(id))
    }

    /// Whether a finding here is sure to be shown, so that another finding's fix may mend it too.
    pub fn shows(&self, id: NoteId, offset: usize, out: &Findings) -> bool {
        self.is_reported(id, out) && !self.note(id).ignored.contains(offset)
    }

    /// Whether some note has this folded word in lower case, which shows that it is no name or slip.
    pub fn is_ordinary(&self, word: &str) -> bool {
        let gather = || self.notes.iter().flat_map(|(_, it)| &it.words.ordinary).copied().collect();
        self.ordinary_words.get_or_init(gather).contains(&word_hash(word))
    }

    /// Where a note of this folded name was, if git knew one.
    pub fn lost_note(&self, name: &str) -> Option<&'a RelPath> {
        self.world.history.lost(self.project, &self.vault.root, name)
    }

    /// The note of this vault that git saw a lost one renamed to.
    pub fn renamed_note(&self, lost: &RelPath) -> Option<&'a RelPath> {
        let now = self.world.history.renamed(self.project, lost)?;
        self.note_of(now).map(|_| now)
    }

    /// The audited note at `path`.
    pub fn note_of(&self, path: &RelPath) -> Option<NoteId> {
        self.notes.binary_search_by(|(own, _)| own.cmp(path)).ok()
    }

    /// Reads a note that is not audited, such as a template.
    pub fn read_unaudited(&self, path: &RelPath) -> Option<Note> {
        let text = self.project.tree.read(path).ok()?;
        let doc = Document::parse(path, &text, Dialect::OBSIDIAN);
        if doc.refusal.is_some() {
            return None;
        }
        let file = ParsedFile::new(self.project, self.project.tree.id(path), &doc);
        let mut note = Note::read(&file, self.vault);
        note.passages = Passage::all_in(&doc, &note.sections);
        Some(note)
    }
}
