//! One state of a design: the registry, the documents, and what every id in them stands for. The
//! rules read the work tree's; impact compares it with that of an earlier commit.

use std::sync::Arc;

use canonry_model::Location;
use canonry_syntax::text::{RelPath, SimilarNames, Span, fold_case, starting_in};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::ids::{self, IdKind};
use super::layout::WorkspaceFiles;
use super::mentions::{self, Mention};
use super::page::Page;
use super::registry::{Artifact, Registry, Row, Via};

pub struct Workspace {
    pub registry: Arc<Registry>,
    pub layout: WorkspaceFiles,
    /// `GAME.md`, then the artifacts' documents in the registry's order; those that could be read.
    pub docs: Vec<Doc>,
    doc_by_id: FxHashMap<String, usize>,
    doc_by_path: FxHashMap<RelPath, usize>,
    /// The first declaration of each criterion and formula, as indexes of `docs` and `mentions`.
    declared: FxHashMap<String, (usize, usize)>,
    /// The artifacts by their documents' folded paths. These and the next are indexes of rows.
    artifact_by_home: FxHashMap<String, usize>,
    owned: FxHashMap<String, Vec<usize>>,
    dependents: FxHashMap<String, Vec<usize>>,
    live_artifacts: SimilarNames,
}

pub struct Doc {
    pub page: Arc<Page>,
    /// The id of its artifact; `None` for `GAME.md`.
    pub artifact: Option<String>,
    /// Whether its artifact is deprecated.
    pub is_history: bool,
    /// In source order.
    pub mentions: Vec<Mention>,
}

pub const OUTGOING: &str = "this depends on it";
pub const INCOMING: &str = "it depends on this";

pub struct DependencyRow<'d> {
    /// The ids that it is about. Those of systems and criteria are the other ends of edges.
    pub ends: Vec<&'d Mention>,
    pub says_outgoing: bool,
    pub says_incoming: bool,
    pub is_soft: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdStatus {
    Live,
    Deprecated,
    Unknown,
    /// What would have declared it could not be read.
    Unjudged,
}

impl Workspace {
    pub fn new(
        registry: Arc<Registry>,
        layout: WorkspaceFiles,
        page_at: impl Fn(&RelPath) -> Option<Arc<Page>>,
    ) -> Self {
        let game = layout.game.iter().map(|path| (path, None));
        let artifacts = registry
            .rows
            .iter()
            .filter_map(|row| Some((layout.documents.get(&row.id)?, Some(row))));
        let docs = game.chain(artifacts).filter_map(|(path, row)| {
            Some(Doc {
                page: page_at(path)?,
                artifact: row.map(|row| row.id.clone()),
                is_history: row.is_some_and(|row| row.deprecated),
                mentions: Vec::new(),
            })
        });
        let live = registry.artifacts().filter(|(row, _)| !row.deprecated);
        let mut workspace = Self {
            docs: docs.collect(),
            live_artifacts: SimilarNames::new(live.map(|(row, _)| row.id.clone())),
            registry,
            layout,
            doc_by_id: FxHashMap::default(),
            doc_by_path: FxHashMap::default(),
            declared: FxHashMap::default(),
            artifact_by_home: FxHashMap::default(),
            owned: FxHashMap::default(),
            dependents: FxHashMap::default(),
        };
        workspace.index_docs();
        workspace.index_rows();
        workspace
    }

    fn index_docs(&mut self) {
        let registry = &self.registry;
        self.docs.par_iter_mut().for_each(|doc| {
            doc.mentions = mentions::find(&doc.page, doc.artifact.as_deref(), registry);
        });
        // What a token names depends on which criteria there are, and declarations always stay.
        self.index_declarations();
        let is_criterion =
            |id: &str| self.declared.contains_key(id) && IdKind::Criterion.admits(id);
        let is_known = |id: &str| self.registry.get(id).is_some() || is_criterion(id);
        self.docs.par_iter_mut().for_each(|doc| doc.mentions.retain_mut(|m| m.resolve(is_known)));
        self.index_declarations();
        for (index, doc) in self.docs.iter().enumerate().rev() {
            self.doc_by_path.insert(doc.page.path.clone(), index);
            self.doc_by_id.extend(doc.artifact.clone().map(|id| (id, index)));
        }
    }

    fn index_declarations(&mut self) {
        self.declared.clear();
        let systems =
            self.docs.iter().enumerate().filter(|(_, doc)| doc.page.axis == Some(Axis::System));
        for (index, doc) in systems {
            for (position, mention) in doc.mentions.iter().enumerate().filter(|(_, m)| m.declares) {
                self.declared.entry(mention.id.clone()).or_insert((index, position));
            }
        }
    }

    fn index_rows(&mut self) {
        let registry = Arc::clone(&self.registry);
        for (index, row) in registry.rows.iter().enumerate() {
            let Some(artifact) = row.artifact() else { continue };
            let home = fold_case(&self.layout.home(row, artifact.axis));
            self.artifact_by_home.entry(home).or_insert(index);
            if row.kind == IdKind::System && !row.deprecated {
                for link in row.links(Via::DependsOn) {
                    self.dependents.entry(link.id.clone()).or_default().push(index);
                }
            }
        }
        for (index, row) in registry.rows.iter().enumerate() {
            if let Some(owner) = self.owner_of_row(row).map(|owner| owner.id.clone()) {
                self.owned.entry(owner).or_default().push(index);
            }
        }
    }

    pub fn game(&self) -> Option<&Doc> {
        self.docs.first().filter(|doc| doc.artifact.is_none())
    }

    pub fn doc_of(&self, artifact: &str) -> Option<&Doc> {
        self.docs.get(*self.doc_by_id.get(artifact)?)
    }

    pub fn doc_at(&self, path: &RelPath) -> Option<&Doc> {
        self.docs.get(*self.doc_by_path.get(path)?)
    }

    pub fn row_of(&self, doc: &Doc) -> Option<(&Row, &Artifact)> {
        let row = self.registry.get(doc.artifact.as_ref()?)?;
        Some((row, row.artifact()?))
    }

    pub fn in_registry(&self, span: Span) -> Location {
        Location { path: self.layout.registry(), span }
    }

    /// The registry as a whole, where a new row would go.
    pub fn registry_file(&self) -> Location {
        Location::file(&self.layout.registry())
    }

    pub fn declared_ids(&self) -> impl Iterator<Item = &str> {
        self.docs.iter().flat_map(|doc| &doc.mentions).filter(|m| m.declares).map(|m| m.id.as_str())
    }

    /// Where a system first declares the criterion or formula `id`.
    pub fn declaration(&self, id: &str) -> Option<(&Doc, &Mention)> {
        let &(doc, mention) = self.declared.get(id)?;
        Some((&self.docs[doc], &self.docs[doc].mentions[mention]))
    }

    pub fn id_status(&self, id: &str) -> IdStatus {
        let of = |is_deprecated| if is_deprecated { IdStatus::Deprecated } else { IdStatus::Live };
        match (self.registry.get(id), IdKind::suggested_by(id)) {
            (Some(row), _) => of(row.deprecated),
            (None, Some(IdKind::Criterion)) => match (self.declaration(id), self.system_of(id)) {
                (Some((doc, _)), _) => of(doc.is_history),
                (None, Some(system)) if self.doc_of(&system.id).is_none() => IdStatus::Unjudged,
                (None, None) if self.registry.is_unread(IdKind::System) => IdStatus::Unjudged,
                (None, _) => IdStatus::Unknown,
            },
            (None, Some(kind)) if self.registry.is_unread(kind) => IdStatus::Unjudged,
            (None, _) => IdStatus::Unknown,
        }
    }

    /// The system that `id` is, or is a criterion of.
    pub fn system_of(&self, id: &str) -> Option<&Row> {
        let by_slug = || self.registry.get(&format!("SYS-{}", ids::slug(id)));
        let system = match IdKind::suggested_by(id) {
            Some(IdKind::Criterion) => self.declarer(id).or_else(by_slug),
            _ => self.registry.get(id),
        };
        system.filter(|row| row.kind == IdKind::System)
    }

    fn declarer(&self, id: &str) -> Option<&Row> {
        Some(self.row_of(self.declaration(id)?.0)?.0)
    }

    /// The one live artifact that the unknown `id` is a single slip away from.
    pub fn near_miss(&self, id: &str) -> Option<&str> {
        let kind = IdKind::of(id)?;
        // A digit that changes places is no slip either.
        let moves_digit = |other: &str| {
            let mut differing = id.bytes().zip(other.bytes()).filter(|(a, b)| a != b);
            other.len() == id.len() && differing.any(|(own, _)| own.is_ascii_digit())
        };
        let near = self.live_artifacts.within(id, 1).into_iter().map(|(_, other)| other);
        let mut near = near.filter(|other| kind.admits(other) && !moves_digit(other));
        near.next().filter(|_| ids::slug(id).len() >= 5 && near.next().is_none())
    }

    /// The artifact that owns the row, criterion or formula `id`.
    pub fn owner(&self, id: &str) -> Option<&Row> {
        self.registry.get(id).and_then(|row| self.owner_of_row(row)).or_else(|| self.declarer(id))
    }

    pub fn owner_of_row<'w>(&'w self, row: &'w Row) -> Option<&'w Row> {
        let parent = row.link(Via::Flow).or(row.link(Via::Type)).map(|link| &link.id);
        let parent = parent.or(row.goal().map(|goal| &goal.flow));
        let by_source = || {
            let source = fold_case(&row.source_below(&self.layout.root)?);
            self.registry.rows.get(*self.artifact_by_home.get(&source)?)
        };
        let nearest = [Some(row), parent.and_then(|id| self.registry.get(id))];
        nearest.into_iter().flatten().find(|row| row.artifact().is_some()).or_else(by_source)
    }

    /// The artifact in whose document, or in one of whose rows, `at` lies.
    pub fn owner_at(&self, at: &Location) -> Option<&Row> {
        match self.artifact_by_home.get(&fold_case(&at.path)) {
            Some(&index) => self.registry.rows.get(index),
            None => self.owner_of_row(self.row_at(at)?),
        }
    }

    pub fn row_at(&self, at: &Location) -> Option<&Row> {
        self.registry.row_at(at.span.start()).filter(|_| at.path == self.layout.registry())
    }

    /// The live rows that an artifact owns, its own among them.
    pub fn owned_by(&self, artifact: &str) -> impl Iterator<Item = &Row> {
        self.rows_at(self.owned.get(artifact)).filter(|row| !row.deprecated)
    }

    /// The live systems whose `depends_on` has `id`.
    pub fn dependents(&self, id: &str) -> impl Iterator<Item = &Row> {
        self.rows_at(self.dependents.get(id))
    }

    fn rows_at<'w>(&'w self, indexes: Option<&'w Vec<usize>>) -> impl Iterator<Item = &'w Row> {
        indexes.into_iter().flatten().map(|&index| &self.registry.rows[index])
    }
}

impl Doc {
    pub fn mentions_in(&self, span: Span) -> &[Mention] {
        starting_in(&self.mentions, span, |mention| mention.span)
    }

    /// What a message calls this document.
    pub fn name(&self) -> &str {
        self.artifact.as_deref().unwrap_or(self.page.path.name())
    }

    /// The table rows and list items of a section on dependencies, which alone claim edges.
    pub fn dependency_rows(&self, section: Span) -> impl Iterator<Item = DependencyRow<'_>> {
        self.page.rows_in(section).map(|passage| {
            let words =
                self.page.text_in(if passage.is_cell() { passage.whole } else { passage.span });
            let words: Vec<_> =
                ids::tokens(&words).map(|word| words[word].to_ascii_lowercase()).collect();
            let says = |phrase: &str| words.windows(4).any(|four| phrase.split(' ').eq(four));
            let mentions = self.mentions_in(passage.span).iter();
            DependencyRow {
                ends: mentions
                    .filter(|mention| passage.is_cell() || mention.opens.is_some())
                    .collect(),
                says_outgoing: says(OUTGOING),
                says_incoming: says(INCOMING),
                is_soft: words.iter().any(|word| word == "soft"),
            }
        })
    }
}

/// An artifact whose document could be read.
pub struct DocumentedArtifact<'w> {
    pub workspace: &'w Workspace,
    pub row: &'w Row,
    pub artifact: &'w Artifact,
    pub doc: &'w Doc,
}
