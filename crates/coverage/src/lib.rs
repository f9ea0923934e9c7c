//! The coverage audit: the content that a game's design plans, against the content that is built.
//!
//! It takes three steps: [`statements`] reads the plan, [`pieces`] finds what is built, and
//! [`matching`] compares them. No step knows a human language; that is all in [`words`].

mod inputs;
mod matching;
mod pieces;
mod report;
mod rules;
mod settings;
mod source;
mod statements;
mod words;

use canonry_model::{
    Audit, AuditKind, FILE_UNREADABLE, Findings, Invocation, Plan, Settled, Summary,
};
use canonry_project::ParsedFile;
use canonry_project::Project;
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document};

use inputs::{EngineFolders, INDEX, Selection, System, Systems, Workflow};
use matching::Matching;
use pieces::BuiltContent;
use report::{Outcome, RunInfo, Wording};
use settings::Corrections;
pub use settings::{Options, Settings, Tier};
use statements::{Gdd, PlanInputs, Registry, Remark};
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
        &rules::UNSPECIFIED,
        &rules::NOT_AUDITED,
        &FILE_UNREADABLE,
    ],
    smallest_project: rules::SMALLEST_PROJECT,
};

const GDDS: &str = "design/gdd/*.md";

pub struct Coverage {
    gdds: Vec<RelPath>,
    lexicon: Lexicon,
    corrections: Corrections,
    layout: EngineFolders,
    workflow: Workflow,
    systems: Systems,
    registry: Registry,
    selection: Option<Selection>,
    run: RunInfo,
}

pub fn plan(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> anyhow::Result<Plan<Coverage>> {
    if !invocation.alone && project.tree.file(INDEX).is_none() {
        return Ok(Plan::NoInput(format!("no `{INDEX}`")));
    }
    let mut audit = Coverage::new(project, settings, options, invocation)?;
    if let Err(reason) = audit.read_index(project) {
        let outcome = Outcome { stopped: Some(reason), ..Outcome::default() };
        return Ok(Plan::NotAssessed(Box::new(audit.summary(project, &outcome))));
    }
    if let Some(name) = &options.system {
        audit.selection = Some(audit.systems.select(name, &audit.gdds)?);
    }
    Ok(Plan::Run(vec![audit]))
}

impl Coverage {
    fn new(
        project: &Project,
        settings: &Settings,
        options: &Options,
        invocation: &Invocation,
    ) -> anyhow::Result<Self> {
        let mut notes = Vec::new();
        let [local, shared] = ["project.local.yaml", "project.yaml"]
            .map(|name| inputs::project_settings(project, name, &mut notes));
        let workflow = Workflow::resolve(options.workflow, shared.as_ref(), &mut notes);
        let layout = EngineFolders::detect(project, &[local.as_ref(), shared.as_ref()]);

        let mut lexicon = Lexicon::built_in();
        let corrections = settings.apply(&mut lexicon)?;
        pieces::learn_types(project, &layout, &mut lexicon);

        let (gdds, registry) = (inputs::gdds(project, &lexicon), Registry::read(project, &lexicon));
        if let Some((at, why)) = &registry.problem {
            notes.push(format!("`{}` is passed over: {why}", project.display(&at.path)));
        }
        let missing_inputs = [
            project.tree.file(INDEX).is_none().then_some(INDEX),
            (gdds.is_empty() && registry.entries.is_empty()).then_some(GDDS),
        ];
        let run = RunInfo {
            tier: workflow.tier,
            full_game: options.full_game,
            engine: layout.engine.map(|engine| engine.name),
            code_root: layout.code_root,
            system: options.system.clone(),
            summary_only: options.summary,
            alone: invocation.alone,
            today: invocation.today,
            missing_inputs: missing_inputs.into_iter().flatten().collect(),
            notes,
        };
        let (systems, selection) = (Systems::default(), None);
        Ok(Self { gdds, lexicon, corrections, layout, workflow, systems, registry, selection, run })
    }

    /// The error is why the audit cannot start.
    fn read_index(&mut self, project: &Project) -> Result<(), String> {
        let missing = self.run.missing_inputs.iter().map(|&input| {
            let maker = if input == INDEX { "/map-systems" } else { "/design-system" };
            format!("there is no `{input}` (`{maker}` makes it)")
        });
        let mut reasons: Vec<String> = missing.collect();
        if self.workflow.tier == Tier::Minimal && !self.run.missing_inputs.contains(&INDEX) {
            reasons.push("the `minimal` tier audits no counts (pass `--workflow full`)".to_owned());
        }
        if !reasons.is_empty() {
            return Err(reasons.join(", and "));
        }
        let path = RelPath::new(INDEX);
        let unreadable = |why: String| format!("`{INDEX}` could not be read: {why}");
        let text = project.tree.read(&path).map_err(|error| unreadable(error.to_string()))?;
        let doc = Document::parse(&path, &text, Dialect::GITHUB);
        if let Some(limit) = doc.refusal {
            return Err(unreadable(limit));
        }
        self.systems = Systems::read(&doc, &self.lexicon);
        if self.systems.is_empty() {
            self.run.notes.push(format!("`{INDEX}` lists no systems, so none has a priority"));
        }
        Ok(())
    }

    fn summary(&self, project: &Project, outcome: &Outcome) -> Summary {
        report::summary(outcome, &self.run, &Wording { project, lexicon: &self.lexicon })
    }

    fn is_selected(&self, system: &System, gdd: &RelPath) -> bool {
        self.selection.as_ref().is_none_or(|selection| selection.holds(system, gdd))
    }
}

impl Audit for Coverage {
    type Facts = Gdd;
    type Outcome = Outcome;

    fn files(&self) -> &[RelPath] {
        &self.gdds
    }

    fn scan(&self, file: &ParsedFile, _out: &mut Findings) -> Gdd {
        let doc = file.doc;
        Gdd::read(doc, &self.systems, &self.lexicon)
    }

    fn judge(&self, project: &Project, gdds: &[(RelPath, Gdd)], out: &mut Findings) -> Outcome {
        let Self { lexicon, registry, systems, workflow, layout, corrections, .. } = self;
        let Corrections { disabled, searches } = corrections;
        let (full_game, has_code_root) = (self.run.full_game, layout.code_root.is_some());

        let design =
            PlanInputs { gdds, registry, systems, workflow, lexicon, disabled, full_game }.design();
        let built = &BuiltContent::find(project, layout, searches, lexicon);
        let mut rows =
            Matching { project, lexicon, built, searches, has_code_root }.rows(design.rows);

        // Rows share their pieces, so one system is picked out only when all are matched.
        rows.retain(|row| self.is_selected(&row.planned.system, &row.planned.gdd));
        let selected = |mut remarks: Vec<Remark>| {
            remarks.retain(|each| self.is_selected(&each.system, &each.source.at.path));
            remarks
        };
        let no_counts = design.no_counts.into_iter().filter(|(x, gdd)| self.is_selected(x, gdd));
        let outcome = Outcome {
            rows,
            unspecified: selected(design.unspecified),
            not_audited: selected(design.not_audited),
            no_counts: no_counts.map(|(_, gdd)| gdd).collect(),
            stopped: None,
        };
        rules::report(&outcome, registry, &Wording { project, lexicon }, out);
        outcome
    }

    fn summarize(&self, project: &Project, outcome: Outcome, _settled: &Settled) -> Summary {
        self.summary(project, &outcome)
    }
}
