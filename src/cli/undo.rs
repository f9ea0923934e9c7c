//! `canonry undo`: takes a fix back, or lists the backups.

use anyhow::{Context as _, Result, ensure};
use canonry_project::Workdir;
use canonry_syntax::text::{RelPath, counted, printable, shell_word};

use super::Context;
use super::exit::Exit;
use super::fix::report_left_alone;
use crate::apply::{self, Backup, Undone};
use crate::host::{self, write::Root};

#[derive(clap::Args)]
pub struct Arguments {
    /// A backup's name or folder [default: the latest that has not been undone]
    backup: Option<String>,
    /// List the backups, the latest first
    #[arg(long, conflicts_with = "backup")]
    list: bool,
}

pub fn run(context: Context, arguments: Arguments) -> Result<Exit> {
    let project = Root::open(context.workdir.root())?;
    let mut backups = apply::backups(&project);
    if arguments.list {
        return list(&context, &backups);
    }
    let typed_folder = arguments.backup.as_ref().and_then(|typed| context.locate(typed.as_ref()));
    if let Some(folder) = typed_folder.filter(|folder| !Backup::is_listed(folder)) {
        backups.extend(Backup::at(&project, folder));
    }
    let chosen = match &arguments.backup {
        Some(typed) => named(&context, &backups, typed)?,
        None => latest(&backups)?,
    };
    let mut done = String::new();
    let exit = restore(&context, &project, &chosen, &mut done);
    if !context.shared.quiet && !done.is_empty() {
        context.destination().print(&done)?;
    }
    exit
}

/// Adds a line to `done` for each file, as far as it gets.
fn restore(
    context: &Context,
    project: &Root,
    backups: &[&Backup],
    done: &mut String,
) -> Result<Exit> {
    let mut exit = Exit::Clean;
    for backup in backups {
        let folder = context.workdir.display(&backup.folder);
        let undone =
            apply::undo(project, backup).with_context(|| format!("{folder} was not restored"))?;
        done.push_str(&describe(context, &folder, &undone));
        if !undone.left_alone.is_empty() {
            report_left_alone(context, &undone.left_alone);
            context.console.note(&format!("The originals are still in {folder}."));
            exit = Exit::Trouble;
        }
    }
    Ok(exit)
}

/// The command that takes back this run, whose backup is given, in the shell that started it.
pub fn command(context: &Context, backup: &RelPath) -> String {
    let root = context.workdir.root();
    let mut words = vec!["canonry".to_owned()];
    let mut workdir = Workdir::new(root, &context.started_in);
    if host::project_root(&context.started_in) != root {
        words.extend(["-C".to_owned(), shell_word(&workdir.display(&RelPath::root()))]);
        workdir = Workdir::new(root, root);
    }
    words.push("undo".to_owned());
    if !Backup::is_listed(backup) {
        words.push(shell_word(&workdir.display(backup)));
    }
    words.join(" ")
}

/// One run over several worlds leaves a backup in each.
fn latest(backups: &[Backup]) -> Result<Vec<&Backup>> {
    let created = |backup: &Backup| backup.manifest.as_ref().ok().map(|read| read.created.clone());
    let mut open = backups.iter().filter(|backup| !backup.undone);
    let last = open.next().context("there is no fix to undo")?;
    let same_run =
        open.take_while(|other| created(last).is_some() && created(other) == created(last));
    Ok([last].into_iter().chain(same_run).collect())
}

fn named<'a>(context: &Context, backups: &'a [Backup], typed: &str) -> Result<Vec<&'a Backup>> {
    let folder = context.locate(typed.as_ref());
    let is_meant =
        |backup: &&Backup| backup.name() == typed || Some(&backup.folder) == folder.as_ref();
    let meant: Vec<&Backup> = backups.iter().filter(is_meant).collect();
    ensure!(!meant.is_empty(), "there is no backup `{typed}`; `canonry undo --list` shows them");
    ensure!(meant.len() == 1, "several backups are called `{typed}`; give the folder of one");
    Ok(meant)
}

fn list(context: &Context, backups: &[Backup]) -> Result<Exit> {
    if backups.is_empty() {
        context.console.note("There are no backups.");
    }
    let mut lines = String::new();
    for backup in backups {
        let state = match &backup.manifest {
            Ok(manifest) => {
                let files = counted(manifest.files.len() + manifest.moves().all().len(), "file");
                if backup.undone { files + ", undone" } else { files }
            }
            Err(error) => format!("{error:#}"),
        };
        let line = format!("{}  {state}", context.workdir.display(&backup.folder));
        lines.push_str(&format!("{}\n", printable(&line)));
    }
    context.destination().print(&lines)?;
    Ok(Exit::Clean)
}

fn describe(context: &Context, folder: &str, undone: &Undone) -> String {
    let each = [("Restored", &undone.restored), ("Removed", &undone.removed)];
    let lines = each.into_iter().flat_map(|(verb, paths)| {
        paths.iter().map(move |path| format!("{verb} {}", context.workdir.display(path)))
    });
    let moved = undone.moves.iter().map(|it| {
        let [from, to] = [&it.from, &it.to].map(|path| context.workdir.display(path));
        format!("Moved {from} back to {to}")
    });
    let total = counted(undone.moves.len() + undone.restored.len() + undone.removed.len(), "file");
    let lines = moved.chain(lines).chain([format!("{total} put back from {folder}")]);
    lines.map(|line| format!("{}\n", printable(&line))).collect()
}
