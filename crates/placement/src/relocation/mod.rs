//! What moving a doc takes: the move, and a new path for every link that it would break.
//!
//! Nothing here knows a generator. Each spelling of a link is tried on the project as it would be
//! after the move, and the first that reaches the same file again is kept.

mod mentions;
mod reach;
mod spelling;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use canonry_model::{Change, Fix, Location};
use canonry_project::sites::LinkSettings;
use canonry_project::{Project, Tree};
use canonry_syntax::text::{RelPath, Span};
use globset::GlobSet;
use rayon::prelude::*;

use super::Settings;
use super::layout::{Obstacles, PersonaFolders};
use reach::Reach;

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

#[derive(Clone, Copy)]
struct Move<'a> {
    from: &'a RelPath,
    to: &'a RelPath,
}

/// A page with links that the move bears on.
struct Page {
    path: RelPath,
    text: String,
    /// In source order.
    links: Vec<Affected>,
}

struct Affected {
    span: Span,
    /// The file that it must reach after the move.
    target: RelPath,
    /// The spellings yet to be tried, the next one last.
    untried: Vec<String>,
    /// At first, the one that it has.
    spelling: String,
    works: bool,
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
        links: &LinkSettings,
        from: &RelPath,
        to: &RelPath,
    ) -> Result<Self> {
        ensure!(!project.tree.is_symlink(from), "it is a symlink");
        let text: Arc<str> = project.tree.files_view().read(from)?.exact()?.into();
        let movement = Move { from, to };
        let files = text_files(&project.tree);
        let reach = Reach::new(project);
        let markdown = files.par_iter().filter(|path| path.is_markdown());
        let mut pages: Vec<Page> =
            markdown.filter_map(|path| Page::affected(project, &reach, path, movement)).collect();

        let mut moved_files = project.tree.files_view().clone();
        moved_files.lay_over(from.clone(), None);
        moved_files.lay_over(to.clone(), Some(text));
        let mut retry = true;
        while retry {
            for page in &pages {
                moved_files
                    .lay_over(movement.of(&page.path).clone(), Some(page.respelled().0.into()));
            }
            let tree = Tree::walk(moved_files.clone());
            let after = Project::discover(tree, project.workdir.clone(), GlobSet::empty(), links)?;
            let reach = Reach::new(&after);
            let retries = pages.par_iter_mut().map(|page| page.try_spellings(&reach, movement));
            retry = retries.reduce(|| false, |a, b| a || b);
        }

        let mut changes: Vec<Change> = pages.iter().flat_map(Page::edits).collect();
        let links = changes.len();
        changes.push(Change::Move { from: from.clone(), to: to.clone() });
        let description = format!("move {} to {}", project.display(from), project.display(to));
        let mentions = mentions::find(project, &files, &pages, movement, &settings.root()?);
        let moved = Moved { from: from.clone(), to: to.clone(), links, mentions };
        Ok(Self { fix: Fix::choice(description, changes), moved })
    }
}

impl<'a> Move<'a> {
    /// The name that `path` has afterwards.
    fn of(self, path: &'a RelPath) -> &'a RelPath {
        if path == self.from { self.to } else { path }
    }
}

impl Page {
    fn affected(project: &Project, reach: &Reach, path: &RelPath, movement: Move) -> Option<Self> {
        let read = project.tree.files_view().read(path).ok()?;
        let (text, writable) = (read.text, read.bad_byte.is_none());
        let bears_on = |link: &reach::Link| path == movement.from || link.target == *movement.from;
        let affected = |(span, link): (Span, reach::Link)| {
            let mut untried = spelling::candidates(&text, span, &link, path, movement);
            untried.retain(|_| writable);
            untried.reverse();
            let target = movement.of(&link.target).clone();
            Affected { span, target, untried, spelling: text[span].to_owned(), works: false }
        };
        let links = reach.links(path, &text).into_iter().filter(|(_, link)| bears_on(link));
        let links: Vec<Affected> = links.map(affected).collect();
        (!links.is_empty()).then(|| Self { path: path.clone(), text, links })
    }

    /// The text with each link as it is now spelled, and where the links then are.
    fn respelled(&self) -> (String, Vec<Span>) {
        let (mut text, mut spans, mut copied) = (String::new(), Vec::new(), 0);
        for link in &self.links {
            text.push_str(&self.text[copied..link.span.start()]);
            spans.push(Span::new(0, link.spelling.len()).shifted(text.len()));
            text.push_str(&link.spelling);
            copied = link.span.end();
        }
        (text + &self.text[copied..], spans)
    }

    /// Gives each link that misses its target its next spelling, and at last its own again.
    /// Returns whether any spelling changed.
    fn try_spellings(&mut self, reach: &Reach, movement: Move) -> bool {
        let (text, spans) = self.respelled();
        let reached: BTreeMap<Span, reach::Link> = reach.links(movement.of(&self.path), &text);
        let mut changed = false;
        for (link, span) in self.links.iter_mut().zip(spans) {
            link.works |= reached.get(&span).is_some_and(|now| now.target == link.target);
            if !link.works {
                let next = link.untried.pop().unwrap_or_else(|| self.text[link.span].to_owned());
                changed |= next != link.spelling;
                link.spelling = next;
            }
        }
        changed
    }

    fn edits(&self) -> impl Iterator<Item = Change> {
        let rewritten = self.links.iter().filter(|link| link.spelling != self.text[link.span]);
        rewritten
            .map(|link| Change::Edit(Location::new(&self.path, link.span), link.spelling.clone()))
    }
}

/// The walked files and those of hidden folders such as `.github`, less symlinks; sorted.
fn text_files(tree: &Tree) -> Vec<RelPath> {
    let is_hidden = |folder: &&RelPath| folder.name().starts_with('.') && folder.name() != ".git";
    let hidden = tree.folders().iter().filter(is_hidden).filter(|folder| !tree.is_symlink(folder));
    let hidden = hidden.flat_map(|folder| tree.all_files_under(folder));
    let mut files: Vec<RelPath> = hidden.filter(|path| !tree.is_git_ignored(path)).collect();
    files.extend_from_slice(tree.files());
    files.retain(|path| !tree.is_symlink(path));
    files.sort();
    files
}
