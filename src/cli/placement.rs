//! `canonry placement`: the report, and moves, each of which has its own yes.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use canonry_engine::Request;
use canonry_engine::fix::{Draft, Revision};
use canonry_model::{Change, Report};
use canonry_placement::{self as placement, Moved, Relocation, ScopeRequest};
use canonry_syntax::text::{RelPath, counted};
use jiff::Timestamp;

use super::Context;
use super::exit::Exit;
use super::fix::{report_left_alone, show_diff, warn_of_unmade};
use super::undo;
use crate::apply;

#[derive(clap::Args)]
pub struct Arguments {
    /// Check these docs and folders [default: the docs changed on this branch]
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Check every doc
    #[arg(long, conflicts_with_all = ["paths", "since"])]
    all: bool,
    /// Check the docs changed since REV [default: main or master]
    #[arg(long, value_name = "REV", conflicts_with = "paths")]
    since: Option<String>,
    /// Move this doc to its readers' folder, and rewrite the links to and from it
    #[arg(long = "move", value_name = "FILE", conflicts_with_all = ["paths", "all", "since", "watch"])]
    doc: Option<PathBuf>,
    /// With --move, the persona whose folder it goes to, whatever the verdict
    #[arg(long, value_name = "PERSONA", requires = "doc")]
    to: Option<String>,
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    let Arguments { paths, all, since, doc, to } = arguments;
    let typed: Vec<PathBuf> = paths.into_iter().chain(doc.clone()).collect();
    let paths = context.paths(&typed)?;
    let mut request = context.request(Some(&placement::KIND), paths)?;
    request.options.placement.scope = match typed[..] {
        [] if all => ScopeRequest::All,
        [] => ScopeRequest::Changed { since },
        _ => ScopeRequest::Named,
    };
    request.options.placement.is_moving = doc.is_some();
    match doc {
        Some(doc) => move_named(&context, request, &doc, to.as_deref()),
        None if context.is_attended() => offer_moves(&context, request),
        None => context.run(request),
    }
}

fn move_named(
    context: &Context,
    mut request: Request,
    typed: &Path,
    persona: Option<&str>,
) -> Result<Exit> {
    let doc = context.existing(typed)?;
    match relocate(context, &request, &doc, persona)? {
        Some(moved) => note_move(&mut request, moved),
        None if context.console.interactive => {}
        None => context.console.note("Nothing was moved: without a terminal, --move needs --yes."),
    }
    context.conclude(&context.audit(request.clone())?, &request)
}

fn offer_moves(context: &Context, mut request: Request) -> Result<Exit> {
    let report = context.audit(request.clone())?;
    let exit = context.conclude(&report, &request)?;
    let mut failed = false;
    for (doc, _) in proposals(&report) {
        // Each move changes the folders that the next verdict is learned from, so each is judged anew.
        match relocate(context, &request, doc, None) {
            Ok(moved) => moved.into_iter().for_each(|moved| note_move(&mut request, moved)),
            Err(error) => {
                context.console.error(&format!("{error:#}"));
                failed = true;
            }
        }
    }
    let moved = !request.options.placement.moved.is_empty();
    let exit =
        if moved { context.conclude(&context.audit(request.clone())?, &request)? } else { exit };
    Ok(if failed { Exit::Trouble } else { exit })
}

/// Each doc that should move, and where to.
fn proposals(report: &Report) -> impl Iterator<Item = (&RelPath, &RelPath)> {
    let proposals = report.audits.iter().flat_map(|audit| &audit.summary.proposals);
    proposals.filter_map(|change| match change {
        Change::Move { from, to } => Some((from, to)),
        _ => None,
    })
}

/// Shows a move, asks, and makes it. `None` if the answer was no.
fn relocate(
    context: &Context,
    request: &Request,
    doc: &RelPath,
    persona: Option<&str>,
) -> Result<Option<Moved>> {
    let config = &context.config;
    let cannot = || format!("cannot move {}", context.workdir.display(doc));
    let mut session = context.open(request.clone())?;
    let report = session.report()?;
    let proposed = proposals(&report).find(|(from, _)| *from == doc).map(|(_, to)| to);
    let to = placement::destination(session.project(), &config.placement, doc, persona, proposed)
        .with_context(cannot)?;
    let Relocation { fix, moved } =
        Relocation::plan(session.project(), &config.placement, doc, &to).with_context(cannot)?;

    let mut draft = Draft::new(&mut session)?;
    if !draft.make(&[&fix])? {
        warn_of_unmade(context, &draft);
        bail!(cannot());
    }
    if !context.shared.yes && context.console.interactive {
        preview(context, draft.changeset().revisions().collect(), &moved);
    }
    if !context.consents("Run this move?") {
        return Ok(None);
    }
    let written = apply::commit(&draft, &RelPath::root(), Timestamp::now())?;
    report_left_alone(context, &written.left_alone);
    if let Some(backup) = &written.backup {
        let (folder, undo) = (context.workdir.display(backup), undo::command(context, backup));
        context.remark(&format!("The originals are in {folder}; `{undo}` takes the move back."));
    }
    if written.backup.is_none() || !written.left_alone.is_empty() {
        bail!(cannot());
    }
    Ok(Some(moved))
}

fn preview(context: &Context, files: Vec<&Revision>, moved: &Moved) {
    let original =
        files.iter().find(|file| file.path == moved.from).and_then(|file| file.before.clone());
    // The doc is compared with itself, so that only its links show.
    let edited = files
        .into_iter()
        .map(|file| Revision { before: file.before.clone().or(original.clone()), ..file.clone() });
    let edited: Vec<Revision> =
        edited.filter(|file| file.after.is_some() && file.before != file.after).collect();
    let [from, to] = [&moved.from, &moved.to].map(|path| context.workdir.display(path));
    let links = counted(moved.links, "link");
    context.console.note(&format!("\nMove {from} to {to}, and rewrite {links}"));
    show_diff(context, &edited);
}

/// From now on the report is of the doc in its new place.
fn note_move(request: &mut Request, moved: Moved) {
    if !request.paths.is_empty() {
        request.paths.push(moved.to.clone());
    }
    request.options.placement.moved.push(moved);
}
