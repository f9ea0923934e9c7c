//! `canonry undo`: takes a fix back, or lists the backups.

use anyhow::{Context as _, Result, ensure};
use canonry_syntax::text::{counted, printable};

use super::Context;
use super::exit::Exit;
use super::fix::report_left_alone;
use crate::apply::{self, Backup, Undone};
use crate::host::write::Root;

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
    let backups = apply::backups(&project);
    if arguments.list {
        return list(&context, &backups);
    }
    let chosen = match &arguments.backup {
        Some(typed) => named(&context, &backups, typed)?,
        None => latest(&backups)?,
    };
    let mut exit = Exit::Clean;
    for backup in chosen {
        let folder = context.workdir.display(&backup.folder);
        let undone =
            apply::undo(&project, backup).with_context(|| format!("{folder} was not restored"))?;
        if !context.shared.quiet {
            show(&context, &folder, &undone)?;
        }
        if !undone.left_alone.is_empty() {
            report_left_alone(&context, &undone.left_alone);
            context.console.note(&format!("The originals are still in {folder}."));
            exit = Exit::Trouble;
        }
    }
    Ok(exit)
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
    let folder = context.workdir.locate(typed);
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
    for backup in backups {
        let state = match &backup.manifest {
            Ok(manifest) if backup.undone => {
                format!("{}, undone", counted(manifest.files.len(), "file"))
            }
            Ok(manifest) => counted(manifest.files.len(), "file"),
            Err(error) => format!("{error:#}"),
        };
        let line = format!("{}  {state}", context.workdir.display(&backup.folder));
        context.console.print(&format!("{}\n", printable(&line)))?;
    }
    Ok(Exit::Clean)
}

fn show(context: &Context, folder: &str, undone: &Undone) -> Result<()> {
    let each = [("Restored", &undone.restored), ("Removed", &undone.removed)];
    let lines = each.into_iter().flat_map(|(verb, paths)| {
        paths.iter().map(move |path| format!("{verb} {}", context.workdir.display(path)))
    });
    let total = counted(undone.restored.len() + undone.removed.len(), "file");
    for line in lines.chain([format!("{total} put back from {folder}")]) {
        context.console.print(&format!("{}\n", printable(&line)))?;
    }
    Ok(())
}
