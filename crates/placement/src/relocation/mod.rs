//! What moving a doc takes: the move, and a new path for every link that it would break.

mod mentions;

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use canonry_model::{Change, Fix, Location};
use canonry_project::Project;
use canonry_project::links::relink;
use canonry_syntax::text::RelPath;

use super::layout::{Obstacles, PersonaFolders};
use super::settings::Settings;

pub struct Relocation {
    pub fix: Fix,
    pub moved: Moved,
}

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

impl Relocation {
    pub fn plan(
        project: &Project,
        settings: &Settings,
        from: &RelPath,
        to: &RelPath,
    ) -> Result<Self> {
        ensure!(!project.tree.is_symlink(from), "it is a symlink");
        let files = project.tree.files_view();
        let text: Arc<str> = files.read(from)?.exact()?.into();
        let mut moved_files = files.clone();
        moved_files.lay_over(from.clone(), None);
        moved_files.lay_over(to.clone(), Some(text));

        let mut links = relink(project, &project.with_files(moved_files)?, from, to);
        // HTML is more often a build's output than a source, so it is only searched for mentions.
        links.retain(|link| !link.file.is_html());
        let mut changes = Vec::new();
        for links in links.chunk_by_mut(|a, b| a.file == b.file) {
            let is_writable = files.read(&links[0].file).is_ok_and(|read| read.bad_byte.is_none());
            for link in links {
                match &link.edit {
                    Some((span, text)) if is_writable => {
                        changes.push(Change::Edit(Location::new(&link.file, *span), text.clone()))
                    }
                    Some(_) => link.works = false,
                    None => {}
                }
            }
        }
        let rewritten = changes.len();
        changes.push(Change::Move { from: from.clone(), to: to.clone() });
        let description = format!("move {} to {}", project.display(from), project.display(to));
        let mentions = mentions::find(project, &links, from, to, &settings.root()?);
        let moved = Moved { from: from.clone(), to: to.clone(), links: rewritten, mentions };
        Ok(Self { fix: Fix::choice(description, changes), moved })
    }
}
