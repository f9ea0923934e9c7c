//! `canonry mv`.

use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context as _, Result, ensure};
use canonry_engine::refactor::{MoveOptions, move_files};
use canonry_project::{Move, Project};
use canonry_syntax::text::RelPath;

use super::{Context, Exit, refactor};

#[derive(clap::Args)]
pub struct Arguments {
    /// The pages, images or folders to move
    #[arg(value_name = "FROM", required = true)]
    sources: Vec<PathBuf>,
    /// The new name, or the folder to move them into
    #[arg(value_name = "TO")]
    destination: PathBuf,
    /// Keep the old URLs alive, by the generator's or the host's own redirects
    #[arg(long)]
    redirect: bool,
    /// Print a patch for `git apply` and write nothing; exit 1 if it is not empty
    #[arg(long)]
    diff: bool,
}

pub fn run(context: Context, arguments: Arguments) -> Result<Exit> {
    refactor::ensure_plain_options(&context)?;
    let sources = arguments.sources.iter().map(|typed| context.existing(typed));
    let sources = sources.collect::<Result<Vec<RelPath>>>()?;
    let project = context.project_with(&sources)?;
    let moves = moves(&context, &project, &sources, &arguments.destination)?;
    let line =
        |it: &Move| format!("Moved {} to {}", project.display(&it.from), project.display(&it.to));
    let done = moves.iter().map(line).collect();
    let options = MoveOptions { redirects: arguments.redirect };
    let refactoring =
        move_files(&project, &context.config, moves, options).context("nothing was moved")?;
    refactor::conclude(&context, &project, &refactoring, done, arguments.diff)
}

fn moves(
    context: &Context,
    project: &Project,
    sources: &[RelPath],
    typed: &Path,
) -> Result<Vec<Move>> {
    let shown = typed.display();
    let to = context.locate(typed).with_context(|| format!("{shown} is outside the project"))?;
    let mut moves = Vec::new();
    for from in sources.iter().cloned() {
        // As for git, `mv old/ new/` renames a folder.
        let renames_folder = sources.len() == 1 && project.tree.folder(&from).is_some();
        let names_folder = typed.to_string_lossy().ends_with(is_separator) && !renames_folder;
        let to = match project.tree.folder(&to) {
            Some(folder) => folder.join(from.name()),
            None if names_folder => to.join(from.name()),
            None => {
                ensure!(
                    sources.len() == 1,
                    "{shown} is no folder; end it with `/` to have it made"
                );
                to.clone()
            }
        };
        moves.push(Move { from, to });
    }
    Ok(moves)
}
