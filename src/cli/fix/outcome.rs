//! The closing report of a run that wrote: what was done to each file, and what remains.

use anyhow::Result;
use canonry_engine::Request;
use canonry_engine::fix::Revision;
use canonry_model::Block;
use canonry_report::Format;
use canonry_syntax::text::{counted, printable};

use super::{Context, Exit};
use crate::apply::{CommitOutcome, LeftAlone};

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
    if context.shared.format != Format::Markdown {
        tell(context, &plain(&sections))?;
    }
    let left_alone: Vec<LeftAlone> =
        written.iter().flat_map(|each| each.left_alone.clone()).collect();
    let mut report = context.audit(request.clone())?;
    if let Some(last) = report.audits.iter_mut().rfind(|audit| !audit.summary.document.is_empty()) {
        last.summary.document.extend(sections.iter().flat_map(blocks));
    }
    let exit = context.conclude(&report, request)?;
    report_left_alone(context, &left_alone);
    if !left_alone.is_empty() {
        return Ok(Exit::Trouble);
    }
    let waiting = report.findings().filter(|finding| finding.sole_fix().is_some()).count();
    if let Some(way) = unasked.filter(|_| waiting > 0) {
        let waiting = counted(waiting, "fix");
        let hint = format!("\n{waiting} left for review: run this at a terminal, or with {way}.\n");
        tell(context, &hint)?;
    }
    Ok(exit)
}

fn sections(context: &Context, written: &[CommitOutcome]) -> Vec<Section> {
    let files = |is_of_kind: fn(&Revision) -> bool| {
        let files = written.iter().flat_map(|each| &each.files).filter(|file| is_of_kind(file));
        files.map(|file| (context.workdir.display(&file.path), file.changes())).collect()
    };
    let backups = written.iter().flat_map(|each| &each.backup);
    let undo = || vec!["`canonry undo` takes this back".to_owned()];
    let sections: [Section; 4] = [
        ("Files Modified", files(|file| file.before.is_some() && file.after.is_some())),
        ("Files Created", files(|file| file.before.is_none())),
        ("Files Deleted", files(|file| file.after.is_none())),
        ("Backup Location", backups.map(|path| (context.workdir.display(path), undo())).collect()),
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

/// Text for a person goes with the report where that is for a person too.
fn tell(context: &Context, text: &str) -> Result<()> {
    match context.shared.format {
        _ if context.shared.quiet => {}
        Format::Text => context.console.print(text)?,
        _ => context.console.show(text),
    }
    Ok(())
}

pub fn report_left_alone(context: &Context, files: &[LeftAlone]) {
    for LeftAlone { path, reason } in files {
        let path = context.workdir.display(path);
        context.console.error(&format!("{path} was left alone: {reason}"));
    }
}
