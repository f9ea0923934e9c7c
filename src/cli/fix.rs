//! `canonry fix`, and the fixing that other commands offer: consent, then one write, then a report.

mod outcome;
mod patch;
mod prompts;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use canonry_engine::audits::KINDS;
use canonry_engine::fix::{Draft, Dropped, MAX_ROUNDS};
use canonry_engine::{Extras, Request, Session};
use canonry_model::{Fix, Reported, Rule, Safety, Severity};
use canonry_syntax::text::RelPath;
use jiff::Timestamp;

use super::{Context, Exit};
use crate::apply::{self, Written};
pub use outcome::report_left_alone;
pub use patch::show_diff;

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
}

/// Which fixes may be made without asking.
#[derive(Clone)]
struct Consent {
    selected: Vec<&'static Rule>,
    /// The least safe kind that needs no question.
    up_to: Option<Safety>,
    /// The rules that a person has said yes to.
    agreed: Vec<&'static Rule>,
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    let paths = context.paths(&arguments.paths)?;
    let request = context.request(None, paths)?;
    let unasked = arguments.review && (arguments.diff || context.shared.yes);
    let up_to = Some(if unasked { Safety::Review } else { Safety::Safe });
    if arguments.diff {
        return patch::print(&context, &request, up_to);
    }
    let written = mend(&context, &request, up_to, &RelPath::root(), Timestamp::now())?;
    outcome::conclude(&context, &request, &[written], (!unasked).then_some("`--review --yes`"))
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
) -> Result<Written> {
    let mut session = open(context, request)?;
    let mut draft = Draft::new(&mut session)?;
    let mut consent = Consent::new(request, up_to);
    draft.converge(|finding, fix| consent.covers(finding, fix))?;
    if context.console.interactive && !context.shared.yes {
        prompts::ask(context, &mut draft, &mut consent)?;
    }
    warn_of_unmade(context, &draft);
    apply::commit(context.workdir.root(), root, draft.changeset(), now)
}

/// A session that also runs every rule of errors, selected or not, since no fix may add one.
fn open(context: &Context, request: &Request) -> Result<Session> {
    ensure!(!context.shared.watch, "--watch only reads, and cannot be used while fixing");
    let mut request = Request { extras: Extras::default(), ..request.clone() };
    if !request.select.is_empty() {
        let rules = KINDS.iter().flat_map(|kind| kind.rules);
        let errors = rules.filter(|rule| rule.severity == Severity::Error);
        request.select.extend(errors.map(|rule| rule.name.to_owned()));
    }
    context.open(request)
}

/// Says which fixes the engine would not make.
pub fn warn_of_unmade(context: &Context, draft: &Draft) {
    for Dropped { path, description, reason } in draft.dropped() {
        let path = context.workdir.display(path);
        context.console.warn(&format!("{path}: dropped the fix \"{description}\": {reason}"));
    }
    if draft.unsettled() {
        context.console.warn(&format!("there are still fixes to make after {MAX_ROUNDS} rounds"));
    }
}

impl Consent {
    fn new(request: &Request, up_to: Option<Safety>) -> Self {
        let names = &request.select;
        let selected = KINDS.iter().flat_map(|kind| {
            let named = |rule: &&Rule| {
                names.is_empty() || names.iter().any(|name| rule.answers_to(name, kind))
            };
            kind.rules.iter().copied().filter(named)
        });
        Self { selected: selected.collect(), up_to, agreed: Vec::new() }
    }

    fn covers(&self, finding: &Reported, fix: &Fix) -> bool {
        self.selected.contains(&finding.rule)
            && (Some(fix.safety) <= self.up_to || self.agreed.contains(&finding.rule))
    }
}
