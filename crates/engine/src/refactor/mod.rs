//! Changes that keep every link's target: moving files, and rewording a heading. Like fixes, they
//! are worked out in memory and end as a [`Changeset`].

mod heading;
mod mentions;
mod moving;
mod obstacles;
mod urls;

use anyhow::{Context, Result};
use canonry_project::links::Relink;
use canonry_project::{Edits, Moves, Project};
use canonry_syntax::text::{LineIndex, Position, RelPath};

use crate::fix::{Changeset, Revision};
pub use heading::{heading_words, rename_heading};
pub use mentions::mentions;
pub use moving::{MoveOptions, move_files};
pub use urls::OldUrl;

pub struct Refactoring {
    pub changeset: Changeset,
    /// The same change to the texts, piece by piece.
    pub edits: Edits,
    /// How many links are rewritten.
    pub links: usize,
    /// The links that it breaks, since no spelling of them would do; sorted.
    pub broken: Vec<Place>,
    /// The URLs at which moved pages are no longer served; sorted.
    pub old_urls: Vec<OldUrl>,
}

/// A place in a file as both are after the change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub path: RelPath,
    pub position: Position,
}

impl Refactoring {
    /// `description` is what the backup says was done to each file.
    fn new(
        project: &Project,
        edits: Edits,
        moves: Moves,
        unmended: &[Relink],
        description: &str,
    ) -> Result<Self> {
        let mut revisions = Vec::new();
        for path in edits.by_file().keys() {
            let (before, after) = texts(project, &edits, path)?;
            revisions.push(Revision {
                path: path.clone(),
                before: Some(before.into()),
                after: Some(after.into()),
                done: [(description.to_owned(), 1)].into(),
            });
        }
        let mut broken = Vec::new();
        for links in unmended.chunk_by(|a, b| a.file == b.file) {
            let offsets = links.iter().map(|link| link.at.start());
            broken.extend(places(project, &edits, &moves, &links[0].file, offsets));
        }
        broken.sort();
        let (links, changeset) = (edits.count(), Changeset::whole(revisions, moves));
        Ok(Self { changeset, edits, links, broken, old_urls: Vec::new() })
    }
}

/// The text of a file before and after its edits.
fn texts(project: &Project, edits: &Edits, path: &RelPath) -> Result<(String, String)> {
    let shown = || project.display(path);
    let read = project.tree.files_view().read(path).and_then(|read| read.exact());
    let before = read.with_context(shown)?;
    let after = edits.applied(path, &before);
    Ok((before, after.with_context(|| format!("{} has changed since it was read", shown()))?))
}

/// Where `offsets` of `file` are after the change.
fn places(
    project: &Project,
    edits: &Edits,
    moves: &Moves,
    file: &RelPath,
    offsets: impl Iterator<Item = usize>,
) -> Vec<Place> {
    let text = project.text(file).and_then(|text| edits.applied(file, &text)).unwrap_or_default();
    let (lines, shifts) = (LineIndex::new(&text), edits.shifts_in(file));
    let place = |offset| Place {
        path: moves.renamed(file),
        position: lines.position(text.floor_char_boundary(shifts.after(file, offset))),
    };
    offsets.map(place).collect()
}
