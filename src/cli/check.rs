//! `canonry check`: every audit that applies.

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::shared::Since;
use super::{Context, content};

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Report on these files and folders only; links still resolve against the whole project
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    since: Since,
    #[command(flatten)]
    content: content::CheckArguments,
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    let paths = context.paths(&arguments.paths)?;
    let mut request = context.request(None, paths)?;
    request.options.content = arguments.content.options(&context)?;
    let request = context.since(&arguments.since, request)?;
    context.run(request)
}
