//! The audit of a design in the layout of Claude Code Game Studios. Only the index has to be
//! there; a rule whose input is not says so.

mod facts;
mod files;
mod impact;
mod requirements;
mod sections;
mod statuses;

use canonry_game::System;
use canonry_game::studio::{
    self, Gdd, INDEX, Index, REGISTRY, REQUIREMENTS, Record, RecordKind, Registry, Requirements,
    Workflow,
};
use canonry_model::{FILE_UNREADABLE, Findings};
use canonry_project::Project;
use canonry_syntax::text::RelPath;

use crate::audit::{Facts, Outcome};
use crate::conflict::Conflicts;
use crate::rules::{self, *};
use crate::scope::Scope;

/// What is read before the documents are.
pub struct Studio {
    index: Index,
    registry: Registry,
    requirements: Requirements,
    workflow: Workflow,
    /// The GDDs of systems; sorted.
    gdds: Vec<RelPath>,
    /// For each system of the index, its GDD.
    documents: Vec<Option<RelPath>>,
    /// The GDDs and the records; sorted.
    pub files: Vec<RelPath>,
}

pub enum Document {
    Gdd(Gdd),
    Record(Record),
}

/// The whole design, as the rules see it.
struct Workspace<'a> {
    project: &'a Project,
    studio: &'a Studio,
    /// Both are sorted, and lack what could not be read.
    gdds: Vec<(&'a RelPath, &'a Gdd)>,
    records: Vec<(&'a RelPath, &'a Record)>,
}

impl Document {
    pub fn read(doc: &canonry_syntax::Document) -> Self {
        match RecordKind::of(doc.path) {
            Some(kind) => Self::Record(Record::read(doc, kind)),
            None => Self::Gdd(Gdd::read(doc)),
        }
    }
}

impl Studio {
    /// The error is why the audit cannot start.
    pub fn read(project: &Project) -> Result<Self, String> {
        let index =
            Index::read(project).map_err(|why| format!("{INDEX} could not be read: {why}"))?;
        let mut gdds = studio::gdds(project, &index);
        gdds.retain(|path| !studio::is_concept(path));

        let named = |system: &System| studio::document_of(project, system);
        let mut documents: Vec<_> = index.systems.all.iter().map(named).collect();
        for path in &gdds {
            if let Some(position) = index.systems.of(path, None) {
                documents[position].get_or_insert_with(|| path.clone());
            }
        }
        // The index may name GDDs in subfolders too.
        let below = documents.iter().flatten().filter(|path| {
            path.is_within(studio::GDD_FOLDER)
                && path.folder() != studio::GDD_FOLDER
                && !project.is_excluded(path)
        });
        gdds.extend(below.cloned());
        gdds.sort_unstable();
        gdds.dedup();
        let mut files = [gdds.clone(), Record::paths(project)].concat();
        files.sort_unstable();

        // The coverage audit is the one that remarks on a setting that it cannot use.
        let notes = &mut Vec::new();
        let settings = studio::project_settings(project, "project.yaml", notes);
        Ok(Self {
            registry: Registry::read(project),
            requirements: Requirements::read(project),
            workflow: Workflow::resolve(None, settings.as_ref(), notes),
            index,
            gdds,
            documents,
            files,
        })
    }

    /// The system that `name` means.
    pub fn scope(&self, name: &str) -> anyhow::Result<Scope> {
        let (position, document) = self.index.systems.select(name, &self.gdds)?;
        Ok(match position {
            Some(at) => Scope::Artifact {
                id: self.index.systems.all[at].name.clone(),
                document: document.or_else(|| self.documents[at].clone()),
            },
            None => Scope::Artifact { id: name.to_owned(), document },
        })
    }

    pub fn verify(
        &self,
        project: &Project,
        facts: &[(RelPath, Facts)],
        scope: &Scope,
        out: &mut Findings,
    ) -> Outcome {
        let mut workspace = Workspace { project, studio: self, gdds: vec![], records: vec![] };
        for (path, facts) in facts {
            match facts {
                Facts::Studio(Document::Gdd(gdd)) => workspace.gdds.push((path, gdd)),
                Facts::Studio(Document::Record(record)) => workspace.records.push((path, record)),
                Facts::Unikit(_) => {}
            }
        }
        let mut conflicts = Conflicts::default();
        files::unreadable(&workspace, &mut conflicts);
        files::missing(&workspace, &mut conflicts);
        facts::knobs_against_registry(&workspace, &mut conflicts, out);
        requirements::unknown_ids(&workspace, &mut conflicts, out);
        sections::of_finished(&workspace, &mut conflicts, out);
        statuses::index_against_headers(&workspace, &mut conflicts, out);
        statuses::epics_against_stories(&workspace, &mut conflicts, out);
        files::evidence(&workspace, &mut conflicts, out);
        note_skips(&workspace, out);

        let mut outcome = Outcome::new(conflicts.0, impact::of_edits(&workspace, scope));
        outcome.graph = Some(impact::graph(&workspace, outcome.impact.as_ref()));
        if self.index.systems.all.is_empty() {
            outcome.not_assessed =
                Some(format!("no table or list of systems was found in {INDEX}"));
        }
        outcome
    }
}

fn note_skips(workspace: &Workspace, out: &mut Findings) {
    let of_documents = [
        &FACT_MISMATCH,
        &REFERENCE_DANGLING,
        &SECTION_MISSING,
        &AC_MISSING,
        &PLACEHOLDER,
        &STATUS_MISMATCH,
        &STATUS_DRIFT,
        &EPIC_STALE,
        &EVIDENCE_MISSING,
    ];
    let is_all_read =
        workspace.gdds.len() + workspace.records.len() == workspace.studio.files.len();
    for &rule in rules::ALL {
        if !of_documents.contains(&rule) {
            if ![&REGISTRY_INVALID, &DOC_MISSING, &FILE_UNREADABLE].contains(&rule) {
                out.not_applicable(rule, "it is for the layout of unikit-ai");
            }
        } else if !is_all_read {
            out.not_assessed(rule, "a document could not be read");
        }
    }
}

impl<'a> Workspace<'a> {
    /// Each system whose GDD could be read.
    fn documented(&self) -> impl Iterator<Item = (&'a System, &'a RelPath, &'a Gdd)> {
        let systems = self.studio.index.systems.all.iter().zip(&self.studio.documents);
        systems.filter_map(|(system, path)| {
            let path = path.as_ref()?;
            Some((system, path, self.gdd(path)?))
        })
    }

    fn gdd(&self, path: &RelPath) -> Option<&'a Gdd> {
        let at = self.gdds.binary_search_by(|(own, _)| (*own).cmp(path)).ok()?;
        Some(self.gdds[at].1)
    }

    fn records_of(&self, kind: RecordKind) -> impl Iterator<Item = (&'a RelPath, &'a Record)> {
        self.records.iter().copied().filter(move |(_, record)| record.kind == kind)
    }
}

/// The command that writes the file at `path`.
pub fn owner(path: &RelPath) -> &'static str {
    match (path.as_str(), RecordKind::of(path)) {
        (INDEX, _) => "/map-systems",
        (REGISTRY, _) => "/consistency-check",
        (REQUIREMENTS, _) => "/architecture-review",
        (_, Some(RecordKind::Decision)) => "/architecture-decision",
        (_, Some(RecordKind::Epic)) => "/create-epics",
        (_, Some(RecordKind::Story)) => "/create-stories",
        (_, None) => "/design-system",
    }
}
