//! `canonry rename`.

use anyhow::{Context as _, Result};
use canonry_engine::refactor::rename_heading;
use canonry_project::links::{LinkIndex, Resolver};

use super::{Context, Exit, refactor};

#[derive(clap::Args)]
pub struct Arguments {
    /// The heading, as a link would name it
    #[arg(value_name = "FILE#ID")]
    heading: String,
    /// Its new words
    #[arg(value_name = "WORDS")]
    words: String,
    /// Print a patch for `git apply` and write nothing; exit 1 if it is not empty
    #[arg(long)]
    diff: bool,
}

pub fn run(context: Context, arguments: Arguments) -> Result<Exit> {
    refactor::ensure_plain_options(&context)?;
    let (file, id) = context.existing_with_id(&arguments.heading)?;
    let id = id.context("name a heading as FILE#ID; `canonry mv` renames a file")?;
    let project = context.project_with(std::slice::from_ref(&file))?;
    let anchor = LinkIndex::new(&Resolver::new(&project)).anchor(project.tree.id(&file), id);
    let anchor = anchor.with_context(|| format!("{} has no id `#{id}`", project.display(&file)))?;
    // The heading may be in a file that this one includes.
    let file = project.tree.path(anchor.file);
    let refactoring = rename_heading(&project, &file, anchor.span.start(), &arguments.words)
        .with_context(|| format!("cannot rename {}", arguments.heading))?;
    let done =
        format!("Renamed #{id} in {} to \"{}\"", project.display(&file), arguments.words.trim());
    refactor::conclude(&context, &project, &refactoring, vec![done], arguments.diff)
}
