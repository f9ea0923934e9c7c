//! The exit status of the program.

use canonry_model::{Report, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Clean = 0,
    /// A finding reaches `--fail-on`.
    Findings = 1,
    /// The call or the config is wrong, or the work could not be done.
    Trouble = 2,
    NotAssessed = 3,
}

pub fn exit_status(report: &Report) -> Exit {
    let verdicts = || report.audits.iter().map(|audit| audit.verdict);
    let is_unmet = report.audits.iter().any(|audit| audit.summary.unmet.is_some());
    // Many a commit holds nothing to audit.
    let assessed_nothing = verdicts().all(|verdict| verdict == Verdict::NotAssessed);
    if !report.crashed.is_empty() {
        Exit::Trouble
    } else if verdicts().any(|verdict| verdict == Verdict::Fail) {
        Exit::Findings
    } else if is_unmet || (assessed_nothing && !report.is_hook) {
        Exit::NotAssessed
    } else {
        Exit::Clean
    }
}
