//! Fixes as a patch: for `git apply`, or for the eye.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use canonry_engine::Request;
use canonry_engine::fix::{self, Draft, Revision};
use canonry_model::Safety;
use canonry_syntax::text::{RelPath, revealed};

use super::consent::Consent;
use super::drafting::{open, warn_of_unmade};
use super::{Context, Exit, report_left_alone};
use crate::apply;
use crate::host::write::Root;

/// `canonry fix --diff`.
pub(super) fn print(context: &Context, request: &Request, up_to: Option<Safety>) -> Result<Exit> {
    let mut session = open(context, request)?;
    let mut draft = Draft::new(&mut session)?;
    let consent = Consent::new(request, up_to);
    draft.converge(|finding, fix| consent.covers(finding, fix))?;
    warn_of_unmade(context, &draft);

    let project = Root::open(context.workdir.root())?;
    let (groups, left_alone) = apply::confine(draft.changeset(), &project, &RelPath::root());
    report_left_alone(context, &left_alone);
    let mut files = groups.concat();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let patch = patch(context, &files);
    print_patch(context, &patch)?;
    let complete = left_alone.is_empty() && draft.report().crashed.is_empty();
    Ok(match (complete, patch.is_empty()) {
        (false, _) => Exit::Trouble,
        (true, false) => Exit::Findings,
        (true, true) => Exit::Clean,
    })
}

pub fn print_patch(context: &Context, patch: &str) -> Result<()> {
    let destination = context.destination();
    if destination.is_terminal() {
        destination.print(&legible(patch, destination.takes_color(context.shared.color)))
    } else {
        // `git apply` needs every byte as it is.
        destination.print(patch)
    }
}

/// Shows changes on standard error, where the question about them follows.
pub fn show_diff(context: &Context, files: &[Revision]) {
    let color = context.console.colors_err(context.shared.color);
    context.console.show(&legible(&patch(context, files), color));
}

fn patch(context: &Context, files: &[Revision]) -> String {
    files.iter().map(|file| fix::unified(file, &context.workdir.display(&file.path))).collect()
}

/// In colour, and with what is invisible or could steer a terminal spelled out.
fn legible(patch: &str, color: bool) -> String {
    let line = |line: &str| {
        let style = match line.as_bytes() {
            _ if !color => Style::new(),
            [b'+', ..] => AnsiColor::Green.on_default(),
            [b'-', ..] => AnsiColor::Red.on_default(),
            [b'@', ..] => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", revealed(line))
    };
    patch.lines().map(line).collect()
}
