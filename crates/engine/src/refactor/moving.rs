//! Moving files and folders: the links are mended in rounds, and the last round proves the result.

use anyhow::Result;
use canonry_project::links::{rebase_listings, rebase_sourceless, relink};
use canonry_project::{Edits, Move, Moves, Project};

use super::{Refactoring, obstacles, texts, urls};
use crate::config::Config;
use crate::{Request, discover};

/// A mended config can change what other links reach, but no real site has a longer chain of that.
const MAX_ROUNDS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct MoveOptions {
    /// Keep the old URLs of pages alive.
    pub redirects: bool,
}

pub fn move_files(
    project: &Project,
    config: &Config,
    moves: Vec<Move>,
    options: MoveOptions,
) -> Result<Refactoring> {
    obstacles::on_disk(project, &moves)?;
    let moves = Moves::new(moves);
    let changed = |edits: &Edits| after(project, config, &moves, edits);

    let mut edits = Edits::default();
    project.prepare_maps(project.documents());
    rebase_listings(project, &moves, &mut edits);
    let mut later = changed(&edits)?;
    obstacles::in_sites(project, &later, &moves)?;
    let mut relinks = relink(project, &later, &moves, &edits);

    let listed = edits.count();
    rebase_sourceless(project, &later, &moves, &mut edits);
    let mut is_changed = edits.count() > listed;
    for _ in 0..MAX_ROUNDS {
        for link in &relinks {
            if let Some((span, text)) = &link.edit {
                is_changed |= edits.set(&link.file, *span, text.clone());
            }
        }
        if !std::mem::take(&mut is_changed) {
            break;
        }
        later = changed(&edits)?;
        relinks = relink(project, &later, &moves, &edits);
    }
    obstacles::in_sites(project, &later, &moves)?;

    let links = edits.count();
    let mut old_urls = urls::lost(project, &later, &moves);
    if options.redirects && !old_urls.is_empty() {
        urls::redirect(project, &mut old_urls, &mut edits)?;
        later = changed(&edits)?;
        urls::ensure_kept(project, &later, &moves)?;
    }
    let refactoring = Refactoring::new(project, edits, moves, &relinks, "update its links")?;
    Ok(Refactoring { links, old_urls, ..refactoring })
}

/// `project` as it is once `moves` and `edits` are made.
fn after(project: &Project, config: &Config, moves: &Moves, edits: &Edits) -> Result<Project> {
    let mut files = project.tree.files_view().after(moves);
    for path in edits.by_file().keys() {
        let (_, text) = texts(project, edits, path)?;
        files.lay_over(moves.renamed(path), Some(text.into()));
    }
    let mut paths: Vec<_> = project.tree.named().iter().map(|path| moves.renamed(path)).collect();
    paths.sort_unstable();
    let request = Request { paths, ..Request::new(project.today) };
    let later = discover(files, project.workdir.clone(), config, &request)?;
    later.adopt_outlines(project, |path| !edits.by_file().contains_key(path));
    Ok(later)
}
