//! What comes before and after any drafting of fixes, whether they are written or only shown.

use anyhow::{Result, ensure};
use canonry_engine::audits::KINDS;
use canonry_engine::fix::{Draft, Dropped, MAX_ROUNDS};
use canonry_engine::{Extras, Request, Session};
use canonry_model::Severity;

use crate::cli::Context;

/// A session that also runs every rule of errors, selected or not, since no fix may add one.
pub fn open(context: &Context, request: &Request) -> Result<Session> {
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
