//! The placement audit: does each doc sit in the folder of the readers that it is written for?
//!
//! Keywords and the vocabulary of the docs already filed are the witnesses, and `verdict` weighs
//! them.

mod assessment;
mod audit;
mod command;
mod facts;
mod keywords;
mod layout;
mod prose;
mod relocation;
mod report;
mod rules;
mod scope;
mod settings;
mod verdict;
mod vocabulary;

use anyhow::Result;
use canonry_model::{
    Audit, AuditKind, Block, FILE_UNREADABLE, Finding, Findings, Invocation, Plan, Settled, Summary,
};
use canonry_project::ParsedFile;
use canonry_project::Project;
use canonry_syntax::text::RelPath;
use rayon::prelude::*;

use assessment::Assessment;
pub use audit::Placement;
use facts::Facts;
use keywords::Matcher;
use layout::PersonaFolders;
pub use relocation::{Moved, destination};
use scope::Scope;
pub use scope::ScopeRequest;
pub use settings::Settings;
use vocabulary::TermWeights;

pub static KIND: AuditKind = AuditKind {
    name: "placement",
    summary: "Whether each doc sits in the folder of its readers",
    rules: &[&rules::MISMATCH, &rules::OUTLIER, &rules::MIXED, &rules::UNFILED, &FILE_UNREADABLE],
    smallest_project: &[
        ("docs/builders/tools.md", "# Tools\n\nBring solder and a breadboard.\n"),
        ("docs/developers/setup.md", "# Setup\n\nClone the repository and run CMake.\n"),
    ],
};

/// What the command line adds. The default is what `check` and `fix` use.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub scope: ScopeRequest,
    /// A doc is to be moved by name.
    pub is_moving: bool,
    /// The moves that this run has made, for its report.
    pub moved: Vec<Moved>,
}

pub fn plan(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> Result<Plan<Placement>> {
    let layout = PersonaFolders::new(&project.tree, settings)?;
    let on_disk = layout.personas.iter().filter(|each| project.tree.folder(&each.folder).is_some());
    // One folder leaves no choice of readers, and a lone `docs/builders` is more often about plugins.
    // Whoever names the personas, or moves a doc between them, has made that choice.
    let is_chosen = !settings.personas.is_empty() || options.is_moving || !options.moved.is_empty();
    let fewest = if invocation.alone && is_chosen { 1 } else { 2 };
    if on_disk.count() < fewest {
        return Ok(if invocation.alone {
            Plan::NotAssessed(Box::new(without_personas(&layout)))
        } else {
            Plan::NoInput("fewer than two persona folders".to_owned())
        });
    }
    Ok(Plan::Run(vec![Placement {
        matcher: Matcher::new(&layout.personas),
        docs: layout.docs(project),
        scope: Scope::new(project, &options.scope, settings.since.as_deref())?,
        learn: settings.learn,
        moved: options.moved.clone(),
        layout,
    }]))
}

fn without_personas(layout: &PersonaFolders) -> Summary {
    let folders: Vec<&str> = layout.personas.iter().map(|each| each.folder.as_str()).collect();
    let reason = format!(
        "fewer than two persona folders exist ({}); in canonry.toml, give each kind of reader a table \
         `[placement.personas.NAME]` with a `folder`",
        folders.join(", ")
    );
    let example = [("user", "install"), ("operator", "backup")].map(|(name, keyword)| {
        Block::Lines(vec![
            format!("    [placement.personas.{name}]"),
            format!("    folder = \"{}\"", layout.root.join(&format!("{name}-guide"))),
            format!("    keywords = [\"{keyword}\"]  # optional"),
        ])
    });
    let terminal = [&[Block::line(format!("Not assessed: {reason}"))], &example[..]].concat();
    Summary {
        not_assessed: Some(reason),
        document: terminal.clone(),
        terminal,
        ..Summary::default()
    }
}

impl Audit for Placement {
    type Facts = Facts;
    type Outcome = Vec<Assessment>;

    fn files(&self) -> &[RelPath] {
        &self.docs
    }

    fn scan(&self, file: &ParsedFile, _: &mut Findings) -> Facts {
        let doc = file.doc;
        Facts::of(doc, &self.layout.personas, &self.matcher)
    }

    fn judge(
        &self,
        project: &Project,
        docs: &[(RelPath, Facts)],
        out: &mut Findings,
    ) -> Vec<Assessment> {
        let personas = &self.layout.personas;
        let filed =
            docs.iter().filter_map(|(path, facts)| Some((facts, self.layout.current(path)?)));
        let vocabulary = self.learn.then(|| TermWeights::learn(filed, personas.len())).flatten();
        match vocabulary {
            Some(_) => {}
            None if self.learn => {
                out.not_assessed(&rules::OUTLIER, "fewer than 10 filed docs have 50 words")
            }
            None => out.not_applicable(&rules::OUTLIER, "`learn` is off"),
        }
        let assess = |(path, facts): &(RelPath, Facts)| {
            let current = self.layout.current(path);
            let likeness = match &vocabulary {
                Some(vocabulary) => vocabulary.compare(facts, current),
                None => vec![None; personas.len()],
            };
            Assessment::new(path, facts, current, &likeness, personas)
        };
        let reported =
            docs.par_iter().filter(|(path, _)| self.scope.holds(path) && out.reports(path));
        let assessments: Vec<Assessment> = reported.map(assess).collect();
        assessments.iter().for_each(|doc| rules::report(project, doc, personas, out));
        assessments
    }

    fn keeps(&self, _: &Project, _: &Vec<Assessment>, finding: &Finding) -> bool {
        self.scope.holds(&finding.at.path)
    }

    fn summarize(&self, project: &Project, docs: Vec<Assessment>, settled: &Settled) -> Summary {
        report::summarize(self, project, &docs, settled)
    }
}
