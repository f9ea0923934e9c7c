//! The closing report of a run that wrote: what was done to each file, and what remains.

use anyhow::Result;
use canonry_engine::Request;
use canonry_engine::fix::Revision;
use canonry_model::Block;
use canonry_report::Format;
use canonry_syntax::text::{counted, printable};

use super::{Context, Exit};
use crate::apply::{CommitOutcome, LeftAlone};
use crate::cli::exit::exit_status;
use crate::cli::shared::SharedOptions;
use crate::cli::undo;

/// A heading and its items, each of which may have details.
type Section = (&'static str, Vec<(String, Vec<String>)>);

/// Audits the disk afresh, so that what could not be written is still a finding. `unasked` is the
/// way to have every fix made, unless this run was that.
pub(super) fn conclude(
    context: &Context,
    request: &Request,
    written: &[CommitOutcome],
    unasked: Option<&str>,
) -> Result<Exit> {
    let sections = sections(context, written);
    let left_alone: Vec<LeftAlone> =
        written.iter().flat_map(|each| each.left_alone.clone()).collect();
    let unasked = unasked.filter(|_| left_alone.is_empty());
    let exit = audit_and_print(context, request, &sections, unasked);
    if exit.is_err() {
        // The files have changed all the same, and the user must learn how to take that back.
        context.console.show(&plain(&sections));
    }
    report_left_alone(context, &left_alone);
    if left_alone.is_empty() { exit } else { exit.and(Ok(Exit::Trouble)) }
}

fn audit_and_print(
    context: &Context,
    request: &Request,
    sections: &[Section],
    unasked: Option<&str>,
) -> Result<Exit> {
    let mut report = context.audit(request.clone())?;
    if let Some(last) = report.audits.iter_mut().rfind(|audit| !audit.summary.document.is_empty()) {
        last.summary.document.extend(sections.iter().flat_map(blocks));
    }
    let (mut done, mut hint) = (String::new(), String::new());
    let SharedOptions { format, quiet, write_baseline, .. } = context.shared;
    if !quiet && *format != Format::Markdown {
        done = plain(sections);
    }
    let waiting = report.findings().filter(|finding| finding.sole_fix().is_some()).count();
    if let Some(way) = unasked.filter(|_| waiting > 0 && !quiet) {
        let waiting = counted(waiting, "fix");
        hint = format!("\n{waiting} left for review: run this at a terminal, or with {way}.\n");
    }
    // Text for a person goes with the report where that is for a person too.
    if *format == Format::Text && write_baseline.is_none() {
        context.print_between(&done, &report, &hint, request)?;
        return Ok(exit_status(&report));
    }
    let exit = context.conclude(&report, request)?;
    context.console.show(&(done + &hint));
    Ok(exit)
}

fn sections(context: &Context, written: &[CommitOutcome]) -> Vec<Section> {
    let files = |is_of_kind: fn(&Revision) -> bool| {
        let files = written.iter().flat_map(|each| &each.files).filter(|file| is_of_kind(file));
        files.map(|file| (context.workdir.display(&file.path), file.changes())).collect()
    };
    let backups = written.iter().flat_map(|each| &each.backup);
    let undo = |backup| vec![format!("`{}` takes this back", undo::command(context, backup))];
    let sections: [Section; 4] = [
        ("Files Modified", files(|file| file.before.is_some() && file.after.is_some())),
        ("Files Created", files(|file| file.before.is_none())),
        ("Files Deleted", files(|file| file.after.is_none())),
        (
            "Backup Location",
            backups.map(|path| (context.workdir.display(path), undo(path))).collect(),
        ),
    ];
    sections.into_iter().filter(|(_, items)| !items.is_empty()).collect()
}

fn plain(sections: &[Section]) -> String {
    if sections.is_empty() {
        return "No file was changed.\n\n".to_owned();
    }
    let mut text = String::new();
    for (heading, items) in sections {
        text += &format!("{heading}\n");
        for (item, details) in items {
            text += &format!("  {}\n", printable(item));
            text.extend(details.iter().map(|detail| format!("    {}\n", printable(detail))));
        }
        text.push('\n');
    }
    text
}

fn blocks((heading, items): &Section) -> [Block; 2] {
    let fields = items.iter().map(|(item, details)| (item.clone(), details.join("; ")));
    [Block::heading(2, *heading), Block::Fields(fields.collect())]
}

pub fn report_left_alone(context: &Context, files: &[LeftAlone]) {
    for LeftAlone { path, reason } in files {
        let path = context.workdir.display(path);
        context.console.error(&format!("{path} was left alone: {reason}"));
    }
}
