//! `canonry check`: every audit that applies.

use std::path::PathBuf;

use anyhow::Result;
use canonry_content::Build;

use super::exit::Exit;
use super::shared::Since;
use super::{Context, content, hook};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Report on these files and folders only; links still resolve against the whole project
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The PATHs are the files of a commit: also report what it breaks elsewhere
    #[arg(long, conflicts_with_all = ["watch", "write_baseline", "revision", "folder"])]
    hook: bool,
    #[command(flatten)]
    since: Since,
    #[command(flatten)]
    content: content::CheckArguments,
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    if arguments.hook {
        return hook::in_each_project(context, &arguments.paths, |context, paths| {
            let mut request = context.request(None, paths)?;
            request.options.content = arguments.content.options(context)?;
            // No build has been made of what is being committed.
            request.options.content.build = Build::None;
            hook::check(context, request)
        });
    }
    let paths = context.paths(&arguments.paths)?;
    let mut request = context.request(None, paths)?;
    request.options.content = arguments.content.options(&context)?;
    let request = context.since(&arguments.since, request)?;
    context.run(request)
}
