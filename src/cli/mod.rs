//! The command line: arguments, prompts, progress and the exit status. A file for each command.

mod arguments;
mod audit;
mod baseline;
mod check;
mod completions;
mod console;
mod content;
mod context;
mod coverage;
mod design;
mod destination;
mod exit;
mod explain;
mod fix;
mod hook;
mod init;
mod links;
mod mv;
mod output;
mod placement;
mod refactor;
mod rename;
mod shared;
mod undo;
mod watch;
mod world;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use arguments::{Cli, Command};
pub use console::Console;
use context::Context;
use destination::Destination;
pub use exit::Exit;
use shared::local_date;

pub fn main() -> ExitCode {
    let console = Console::standard();
    let exit =
        catch_unwind(AssertUnwindSafe(|| run(std::env::args_os(), Path::new("."), &console)));
    ExitCode::from(exit.unwrap_or(Exit::Trouble) as u8)
}

/// Runs a command line as if started in `folder`.
pub fn run(
    arguments: impl IntoIterator<Item = OsString>,
    folder: &Path,
    console: &Console,
) -> Exit {
    let arguments: Vec<OsString> =
        arguments.into_iter().map(|word| as_path(word, folder)).collect();
    let outcome = match Cli::read(&arguments) {
        Ok(cli) => dispatch(cli, &arguments, folder, console),
        Err(usage) => console.usage(&usage),
    };
    outcome.unwrap_or_else(|error| {
        console.error(&format!("{error:#}"));
        Exit::Trouble
    })
}

/// A shell's `*.md` and a hook both pass a file called `-x.md` just so, and it is no option.
fn as_path(word: OsString, folder: &Path) -> OsString {
    let is_dashed = word.as_encoded_bytes().starts_with(b"-");
    let path = Path::new(&word);
    // No option has a dot in its name.
    if is_dashed && path.extension().is_some() && folder.join(path).is_file() {
        return Path::new(".").join(path).into();
    }
    word
}

fn dispatch(
    Cli { command, shared }: Cli,
    arguments: &[OsString],
    folder: &Path,
    console: &Console,
) -> Result<Exit> {
    let context = || Context::new(&shared, arguments, folder, console);
    let print = |text: String| {
        // Only a file needs the project, so a broken config does not stand in the way of help.
        let destination = match shared.output {
            Some(_) => context()?.destination(),
            None => Destination::Stdout(console),
        };
        destination.print(&text)?;
        Ok(Exit::Clean)
    };
    match command.unwrap_or_else(|| Command::Check(check::Arguments::default())) {
        Command::Check(arguments) => check::run(context()?, arguments),
        Command::Content(arguments) => content::run(context()?, arguments),
        Command::World(arguments) => world::run(context()?, arguments),
        Command::Design(arguments) => design::run(context()?, arguments),
        Command::Coverage(arguments) => coverage::run(context()?, arguments),
        Command::Placement(arguments) => placement::run(context()?, arguments),
        Command::Fix(arguments) => fix::run(context()?, arguments),
        Command::Mv(arguments) => mv::run(context()?, arguments),
        Command::Rename(arguments) => rename::run(context()?, arguments),
        Command::Links(arguments) => links::run(context()?, arguments),
        Command::Undo(arguments) => undo::run(context()?, arguments),
        Command::Init => init::run(context()?),
        Command::Explain(arguments) => print(explain::text(&arguments)?),
        Command::Completions(arguments) => {
            print(completions::script(&arguments, Cli::declaration())?)
        }
        Command::Lsp { .. } => crate::lsp::serve(local_date).map(|()| Exit::Clean),
    }
}
