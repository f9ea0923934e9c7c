//! `canonry placement`: the report, and moves, each of which has its own yes.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use canonry_engine::Request;
use canonry_engine::fix::Revision;
use canonry_engine::refactor::{MoveOptions, Refactoring, mentions, move_files};
use canonry_model::Report;
use canonry_placement::{self as placement, Moved, ScopeRequest};
use canonry_project::Move;
use canonry_syntax::text::{RelPath, counted};

use super::exit::Exit;
use super::fix::show_diff;
use super::{Context, refactor, undo};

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
    for Move { from: doc, .. } in proposals(&report) {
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
fn proposals(report: &Report) -> impl Iterator<Item = &Move> {
    report.audits.iter().flat_map(|audit| &audit.summary.proposals)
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
    let project = session.project();
    let proposed = proposals(&report).find(|it| it.from == *doc).map(|it| &it.to);
    let to = placement::destination(project, &config.placement, doc, persona, proposed)
        .with_context(cannot)?;
    let moves = vec![Move { from: doc.clone(), to: to.clone() }];
    let refactoring =
        move_files(project, config, moves, MoveOptions::default()).with_context(cannot)?;
    let mut places = mentions(project, &refactoring, &config.placement.root()?);
    places.extend(refactoring.broken.iter().cloned());
    let mut mentions: Vec<_> = places.into_iter().map(|it| (it.path, it.position.line)).collect();
    mentions.sort();
    mentions.dedup();
    let moved = Moved { from: doc.clone(), to, links: refactoring.links, mentions };

    if !context.shared.yes && context.console.interactive {
        preview(context, &refactoring, &moved);
    }
    if !context.consents("Run this move?") {
        return Ok(None);
    }
    if let Some(backup) = refactor::write(context, project, &refactoring).with_context(cannot)? {
        let (folder, undo) = (context.workdir.display(&backup), undo::command(context, &backup));
        context.remark(&format!("The originals are in {folder}; `{undo}` takes the move back."));
    }
    Ok(Some(moved))
}

fn preview(context: &Context, refactoring: &Refactoring, moved: &Moved) {
    let [from, to] = [&moved.from, &moved.to].map(|path| context.workdir.display(path));
    let links = counted(moved.links, "link");
    context.console.note(&format!("\nMove {from} to {to}, and rewrite {links}"));
    let changeset = &refactoring.changeset;
    let renamed =
        |file: &Revision| Revision { path: changeset.moves.renamed(&file.path), ..file.clone() };
    show_diff(context, &Vec::from_iter(changeset.revisions().map(renamed)));
}

/// From now on the report is of the doc in its new place.
fn note_move(request: &mut Request, moved: Moved) {
    if !request.paths.is_empty() {
        request.paths.push(moved.to.clone());
    }
    request.options.placement.moved.push(moved);
}
