//! `--watch`: audits again after each change, until interrupted. It never fixes, exports or asks.

use std::sync::mpsc;

use anyhow::Result;
use canonry_engine::Request;
use canonry_report::{Format, TextOptions};
use clap::ColorChoice;

use super::Context;
use super::exit::Exit;
use crate::host::watch::{Watcher, watch};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub fn run(context: &mut Context, request: Request) -> Result<Exit> {
    let (sender, changes) = mpsc::channel();
    let mut watcher = watch(context.workdir.root(), move |_| _ = sender.send(()))?;
    let mut shown = Vec::new();
    audit(context, &request, &mut watcher, &mut shown)?;
    while changes.recv().is_ok() {
        changes.try_iter().for_each(drop);
        // A config that is half edited must not end the watch.
        if let Err(error) = audit(context, &request, &mut watcher, &mut shown) {
            let error = format!("{error:#}");
            if shown != error.as_bytes() {
                context.console.error(&error);
                shown = error.into_bytes();
            }
        }
    }
    Ok(Exit::Clean)
}

/// Prints only a report that differs from the one `shown`, or else output that goes to a file in
/// the project would set off one run after another.
fn audit(
    context: &mut Context,
    first: &Request,
    watcher: &mut Watcher,
    shown: &mut Vec<u8>,
) -> Result<()> {
    context.load_config()?;
    let (options, earlier) = (first.options.clone(), first.earlier.clone());
    let request = Request { options, earlier, ..context.request(first.only, first.paths.clone())? };
    let mut session = context.open(request.clone())?;
    watcher.follow(session.folders())?;
    let report = session.report()?;

    let format = context.shared.format;
    let mut latest = report.hidden_note().unwrap_or_default().into_bytes();
    let in_full = TextOptions { verbose: true, ..TextOptions::default() };
    format.render(&report, &in_full, &report.workdir, &mut latest)?;
    latest.push(b'\n');
    if latest == *shown {
        return Ok(());
    }
    *shown = latest;
    let destination = context.destination();
    // A terminal that takes colour also understands the sequence that clears it.
    if format == Format::Text && destination.takes_color(ColorChoice::Auto) {
        destination.print(CLEAR_SCREEN)?;
    }
    context.print(&report, &request)?;
    context.remark("Watching for changes. Ctrl-C stops.");
    Ok(())
}
