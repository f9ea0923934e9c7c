//! `canonry fix`, and the fixing that other commands offer: consent, then one write, then a report.

mod consent;
mod drafting;
mod outcome;
mod patch;
mod prompts;

use std::path::PathBuf;

use anyhow::Result;
use canonry_content::Build;
use canonry_engine::Request;
use canonry_engine::fix::Draft;
use canonry_model::Safety;
use canonry_syntax::text::RelPath;
use jiff::Timestamp;

use super::content::Built;
use super::exit::Exit;
use super::{Context, hook};
use crate::apply::{self, CommitOutcome};
use consent::Consent;
use drafting::{open, warn_of_unmade};

pub use outcome::report_left_alone;
pub use patch::{print_patch, show_diff};

#[derive(clap::Args)]
pub struct Arguments {
    /// Fix the findings in these files and folders only
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// With --yes or --diff, include the fixes that guess, remove words or create files
    #[arg(long)]
    review: bool,
    /// Print a patch for `git apply` and write nothing; exit 1 if it is not empty
    #[arg(long)]
    diff: bool,
    /// The PATHs are the files of a commit: fix only those that a plain run reads
    #[arg(long, conflicts_with_all = ["watch", "write_baseline", "folder"])]
    hook: bool,
    #[command(flatten)]
    built: Built,
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    if arguments.hook {
        return hook::in_each_project(context, &arguments.paths, |context, paths| {
            if paths.is_empty() {
                return Ok(Exit::Clean);
            }
            let mut request = Request { is_hook: true, ..context.request(None, paths)? };
            request.options.content.build = Build::None;
            fix(context, request, &arguments)
        });
    }
    let paths = context.paths(&arguments.paths)?;
    let mut request = context.request(None, paths)?;
    request.options.content.build = arguments.built.build(&context);
    fix(&context, request, &arguments)
}

fn fix(context: &Context, request: Request, arguments: &Arguments) -> Result<Exit> {
    let unasked = arguments.review && (arguments.diff || context.shared.yes);
    let up_to = Some(if unasked { Safety::Review } else { Safety::Safe });
    if arguments.diff {
        return patch::print(context, &request, up_to);
    }
    let written = mend(context, &request, up_to, &RelPath::root(), Timestamp::now())?;
    outcome::conclude(context, &request, &[written], (!unasked).then_some("`--review --yes`"))
}

/// An audit's `--fix`, which asks about safe fixes too. Each of `roots` gets its own backup.
pub fn offer(context: &Context, request: &Request, roots: &[RelPath]) -> Result<Exit> {
    let (up_to, now) = (context.shared.yes.then_some(Safety::Review), Timestamp::now());
    let mut written = Vec::new();
    for root in roots {
        let within = request.paths.iter().filter(|path| path.is_within(root));
        let whole =
            request.paths.is_empty() || request.paths.iter().any(|path| root.is_within(path));
        let paths: Vec<RelPath> =
            if whole { vec![root.clone()] } else { within.cloned().collect() };
        if !paths.is_empty() {
            written.push(mend(context, &Request { paths, ..request.clone() }, up_to, root, now)?);
        }
    }
    outcome::conclude(context, request, &written, up_to.is_none().then_some("`--yes`"))
}

fn mend(
    context: &Context,
    request: &Request,
    up_to: Option<Safety>,
    root: &RelPath,
    now: Timestamp,
) -> Result<CommitOutcome> {
    let mut session = open(context, request)?;
    let mut draft = Draft::new(&mut session)?;
    let mut consent = Consent::new(request, up_to);
    draft.converge(|finding, fix| consent.covers(finding, fix))?;
    if context.console.interactive && !context.shared.yes {
        prompts::ask(context, &mut draft, &mut consent)?;
    }
    warn_of_unmade(context, &draft);
    apply::commit(draft.project(), draft.changeset(), root, now)
}
