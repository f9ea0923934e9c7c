//! The built program, run as users run it. A module for each command or concern.

mod baseline;
mod check;
mod content;
mod coverage;
mod design;
#[cfg(unix)]
mod effects;
mod files;
mod fix;
mod formats;
mod hook;
mod html;
mod init;
mod lsp;
mod placement;
mod probe;
mod released;
mod running;
#[path = "../sandbox/mod.rs"]
mod sandbox;
mod screen;
mod silencing;
mod since;
#[cfg(unix)]
mod terminal;
mod watch;
mod world;

use std::process::{Command, Stdio};

use sandbox::{Output, Sandbox};

impl Sandbox {
    /// The program with its arguments, in the project's root, ready to be started.
    fn command(&self, command: &str) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_canonry"));
        program.args(Self::arguments(command)).current_dir(self.root()).env("NO_COLOR", "1");
        program
    }

    /// Runs a command line to its end, with no terminal.
    fn run(&self, command: &str) -> Output {
        finish(&mut self.command(command))
    }
}

fn finish(program: &mut Command) -> Output {
    let output = program.stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        exit: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
