//! Where a doc is moved to, and what the report says of a move that was made.

use anyhow::{Context, Result, bail, ensure};
use canonry_project::Project;
use canonry_syntax::text::RelPath;

use super::layout::{Obstacles, PersonaFolders};
use super::settings::Settings;

#[derive(Clone, Debug)]
pub struct Moved {
    pub from: RelPath,
    pub to: RelPath,
    /// How many were rewritten.
    pub links: usize,
    /// The lines that still hold the old path, and those of links that could not be mended.
    pub mentions: Vec<(RelPath, u32)>,
}

/// Where `doc` goes: to the folder of the persona `named`, or else where it was `proposed` to.
pub fn destination(
    project: &Project,
    settings: &Settings,
    doc: &RelPath,
    named: Option<&str>,
    proposed: Option<&RelPath>,
) -> Result<RelPath> {
    let layout = PersonaFolders::new(&project.tree, settings)?;
    ensure!(layout.docs(project).contains(doc), "it is not one of the docs that placement checks");
    let target = match named {
        None => proposed.context("no move is proposed for it; name a persona with --to")?.clone(),
        Some(name) => {
            let Some(persona) = layout.personas.iter().position(|each| each.is_called(name)) else {
                let names: Vec<&str> = layout.personas.iter().map(|each| &*each.name).collect();
                bail!("there is no persona `{name}`; there are {}", names.join(", "));
            };
            ensure!(layout.current(doc) != Some(persona), "it is in that folder already");
            layout.target(doc, persona)
        }
    };
    Obstacles::default().at(project, &target).map_or(Ok(target), |reason| bail!(reason))
}
