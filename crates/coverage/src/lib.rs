//! The coverage audit: the content that a game's design plans, against the content that is built.
//!
//! It takes three steps: [`statements`] reads the plan, [`pieces`] finds what is built, and
//! [`matching`] compares them. No step knows a human language; that is all in [`words`]. Beside
//! them, [`values`] compares the design's numbers with the game's.

mod code;
mod inputs;
mod matching;
mod pieces;
mod report;
mod rules;
mod settings;
mod statements;
mod values;
mod words;

use std::sync::OnceLock;

pub use canonry_game::studio::Tier;
use canonry_game::studio::{INDEX, Workflow, project_settings};
use canonry_game::{Blueprint, DesignValue, Layout};
use canonry_model::{
    Audit, AuditKind, FILE_UNREADABLE, Findings, Invocation, Plan, Settled, Summary,
};
use canonry_project::{ParsedFile, Project};
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document};
use rayon::prelude::*;

use inputs::{Design, EngineFolders, Selection, System};
use matching::Matching;
use pieces::BuiltContent;
use report::{Outcome, RunInfo, Wording};
use settings::Corrections;
pub use settings::{Options, Settings};
use statements::{Gdd, PlanInputs, Registry, Remark, stated_nouns};
use values::Values;
use words::Lexicon;

pub static KIND: AuditKind = AuditKind {
    name: "coverage",
    summary: "Content that a game's design plans, against content that is built",
    rules: &[
        &rules::HIGH_PRIORITY,
        &rules::GAP,
        &rules::NOT_ASSESSED,
        &rules::MISSING,
        &rules::COUNT_CONFLICT,
        &rules::VALUE_MISMATCH,
        &rules::UNSPECIFIED,
        &rules::NOT_AUDITED,
        &FILE_UNREADABLE,
    ],
    smallest_project: rules::SMALLEST_PROJECT,
};

pub struct Coverage {
    blueprint: Blueprint,
    gdds: Vec<RelPath>,
    lexicon: Lexicon,
    corrections: Corrections,
    folders: EngineFolders,
    workflow: Workflow,
    registry: Registry,
    selection: Option<Selection>,
    run: RunInfo,
}

/// `design_root` is where the settings of the design audit say that its workspace is.
pub fn plan(
    project: &Project,
    settings: &Settings,
    design_root: Option<&str>,
    options: &Options,
    invocation: &Invocation,
) -> anyhow::Result<Plan<Coverage>> {
    let mut design = match Design::find(project, &settings.documents, design_root)? {
        Some(design) => design,
        None if invocation.alone => Design::absent(project),
        None => return Ok(Plan::NoInput(format!("no `{INDEX}`"))),
    };
    let mut problems = std::mem::take(&mut design.problems);
    let has_index = !design.missing.contains(&INDEX);
    let mut audit = Coverage::new(project, design, settings, options, invocation)?;
    if audit.workflow.tier == Tier::Minimal && has_index {
        problems.push("the `minimal` tier audits no counts (pass `--workflow full`)".to_owned());
    }
    if !problems.is_empty() {
        let outcome = Outcome { stopped: Some(problems.join(", and ")), ..Outcome::default() };
        return Ok(Plan::NotAssessed(Box::new(audit.summary(project, &outcome, true))));
    }
    if let Some(name) = &options.system {
        let (system, gdd) = audit.blueprint.systems.select(name, &audit.gdds)?;
        audit.selection = Some(Selection { system, gdd });
    }
    Ok(Plan::Run(vec![audit]))
}

impl Coverage {
    fn new(
        project: &Project,
        design: Design,
        settings: &Settings,
        options: &Options,
        invocation: &Invocation,
    ) -> anyhow::Result<Self> {
        let Design { blueprint, missing, .. } = design;
        let mut notes = Vec::new();
        let [local, shared] = ["project.local.yaml", "project.yaml"]
            .map(|name| project_settings(project, name, &mut notes));
        let workflow = Workflow::resolve(options.workflow, shared.as_ref(), &mut notes);
        let folders = EngineFolders::detect(project, &[local.as_ref(), shared.as_ref()]);

        let mut lexicon = Lexicon::built_in();
        let corrections = settings.apply(&mut lexicon)?;
        pieces::learn_types(project, &folders, &mut lexicon);
        learn_stated_nouns(project, &blueprint, &mut lexicon);
        let registry = Registry::read(&blueprint, &mut lexicon);

        if let Some((at, why)) = &blueprint.registry_problem {
            notes.push(format!("`{}` is passed over: {why}", project.display(&at.path)));
        }
        let is_studio = blueprint.layout == Layout::Studio;
        if is_studio && missing.is_empty() && blueprint.systems.all.is_empty() {
            notes.push(format!("`{INDEX}` lists no systems, so none has a priority"));
        }
        let run = RunInfo {
            layout: blueprint.layout,
            tier: workflow.tier,
            full_game: options.full_game,
            engine: folders.engine.map(|engine| engine.name),
            code_root: folders.code_root,
            system: options.system.clone(),
            summary_only: options.summary,
            alone: invocation.alone,
            today: invocation.today,
            missing_inputs: missing,
            notes,
        };
        let gdds = blueprint.documents.iter().map(|(path, _)| path.clone()).collect();
        let selection = None;
        Ok(Self {
            blueprint,
            gdds,
            lexicon,
            corrections,
            folders,
            workflow,
            registry,
            selection,
            run,
        })
    }

    fn summary(&self, project: &Project, outcome: &Outcome, with_details: bool) -> Summary {
        let wording = Wording { project, lexicon: &self.lexicon };
        report::summary(outcome, &self.run, &wording, with_details)
    }

    fn is_selected(&self, system: &System, gdd: &RelPath) -> bool {
        self.selection.as_ref().is_none_or(|selection| selection.holds(system, gdd))
    }

    fn values(&self, project: &Project, gdds: &[(RelPath, Gdd)]) -> Values {
        let selected = gdds.iter().filter(|(path, gdd)| self.is_selected(&gdd.system, path));
        let mut stated: Vec<&DesignValue> = selected.flat_map(|(_, gdd)| &gdd.knobs).collect();
        if self.selection.is_none() {
            stated.extend(&self.blueprint.values);
        }
        Values::compare(project, &self.folders, &self.lexicon, &stated)
    }
}

/// The scan says so if a document cannot be read.
fn learn_stated_nouns(project: &Project, blueprint: &Blueprint, lexicon: &mut Lexicon) {
    let nouns = blueprint.documents.par_iter().flat_map_iter(|(path, kind)| {
        let text = project.tree.read(path).unwrap_or_default();
        stated_nouns(&Document::parse(path, &text, Dialect::GITHUB), *kind, lexicon)
    });
    for noun in nouns.collect::<Vec<_>>() {
        lexicon.state(&noun);
    }
}

impl Audit for Coverage {
    type Facts = Gdd;
    type Outcome = Outcome;

    fn files(&self) -> &[RelPath] {
        &self.gdds
    }

    fn scan(&self, file: &ParsedFile, _out: &mut Findings) -> Gdd {
        Gdd::read(file.doc, &self.blueprint, &self.lexicon)
    }

    fn judge(&self, project: &Project, gdds: &[(RelPath, Gdd)], out: &mut Findings) -> Outcome {
        let Self { blueprint, lexicon, registry, workflow, folders, corrections, .. } = self;
        let Corrections { disabled, searches } = corrections;
        let full_game = self.run.full_game;

        let design =
            PlanInputs { gdds, registry, blueprint, workflow, lexicon, disabled, full_game }
                .design();
        let (built, code) = (
            &BuiltContent::find(project, folders, searches, &design.rows, lexicon),
            &OnceLock::new(),
        );
        let mut rows =
            Matching { project, folders, lexicon, built, code, searches }.rows(design.rows);

        // Rows share their pieces, so one system is picked out only when all are matched.
        rows.retain(|row| self.is_selected(&row.planned.system, &row.planned.gdd));
        let selected = |mut remarks: Vec<Remark>| {
            remarks.retain(|each| self.is_selected(&each.system, &each.source.at.path));
            remarks
        };
        let paths = |gdds: Vec<(System, RelPath)>| {
            let selected = gdds.into_iter().filter(|(system, gdd)| self.is_selected(system, gdd));
            selected.map(|(_, gdd)| gdd).collect()
        };
        let outcome = Outcome {
            rows,
            unspecified: selected(design.unspecified),
            not_audited: selected(design.not_audited),
            no_counts: paths(design.no_counts),
            foreign: paths(design.foreign),
            values: self.values(project, gdds),
            stopped: None,
        };
        rules::report(&outcome, blueprint, &Wording { project, lexicon }, out);
        outcome
    }

    fn summarize(&self, project: &Project, outcome: Outcome, settled: &Settled) -> Summary {
        self.summary(project, &outcome, settled.prints_details)
    }
}
