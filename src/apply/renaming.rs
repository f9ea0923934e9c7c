//! Moves on disk and in git's index: all of them, or none.

use canonry_project::{Move, Moves};

use super::transaction::LeftAlone;
use crate::host::write::Root;
use crate::host::{self, GitCommand};

/// Whether each move can be made without overwriting anything.
pub fn check(root: &Root, moves: &Moves) -> Result<(), LeftAlone> {
    for Move { from, to } in moves.all() {
        root.ensure_movable(from, to).map_err(|error| LeftAlone::new(from, &error))?;
    }
    Ok(())
}

/// Those of `moves` whose source is gone, and whose destination is there.
pub fn made(root: &Root, moves: &Moves) -> Moves {
    let made = moves.all().iter().filter(|it| root.has_moved(&it.from, &it.to));
    Moves::new(made.cloned().collect())
}

/// Makes the moves, and stages them as `git mv` would.
pub fn run(root: &Root, moves: &Moves) -> Result<(), LeftAlone> {
    let Some(first) = moves.all().first() else { return Ok(()) };
    let mut done = 0;
    let renamed = moves.all().iter().try_for_each(|Move { from, to }| {
        root.relocate(from, to).map_err(|error| LeftAlone::new(from, &error))?;
        done += 1;
        Ok(())
    });
    let staged = || stage(root, moves).map_err(|error| LeftAlone::new(&first.from, &error));
    renamed.and_then(|()| staged()).map_err(|mut cause| {
        let mut made = moves.all()[..done].iter().rev();
        if let Err(error) = made.try_for_each(|it| root.relocate(&it.to, &it.from)) {
            cause.reason += &format!("; the move is half made ({error:#}), so undo this run");
        }
        cause
    })
}

/// Outside a repository there is nothing to stage.
pub fn stage(root: &Root, moves: &Moves) -> anyhow::Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    match GitCommand::open(&host::real_path(root.folder())?) {
        Ok(git) => git.stage_moves(moves),
        Err(_) => Ok(()),
    }
}
