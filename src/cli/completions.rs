//! `canonry completions`: a script for a shell, made from the commands' own declarations.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Shell, generate};

use super::arguments::Cli;

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn script(arguments: &Arguments) -> Result<String> {
    // Into a buffer, since the generator panics where a write fails.
    let mut script = Vec::new();
    generate(arguments.shell, &mut Cli::command(), "canonry", &mut script);
    Ok(String::from_utf8(script)?)
}
