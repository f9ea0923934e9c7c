//! `canonry completions`: a script for a shell, made from the commands' own declarations.

use anyhow::Result;
use clap_complete::{Shell, generate};

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn script(arguments: &Arguments, mut command: clap::Command) -> Result<String> {
    // Into a buffer, since the generator panics where a write fails.
    let mut script = Vec::new();
    generate(arguments.shell, &mut command, "canonry", &mut script);
    Ok(String::from_utf8(script)?)
}
