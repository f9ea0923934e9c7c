//! `--write-baseline`.

use std::path::Path;

use anyhow::Result;
use canonry_engine::Request;
use canonry_model::Report;
use canonry_syntax::text::counted;

use super::Context;
use super::exit::{Exit, exit_status};
use crate::host;

pub fn write(context: &Context, file: &Path, report: &Report, request: &Request) -> Result<Exit> {
    if let exit @ (Exit::Trouble | Exit::NotAssessed) = exit_status(report) {
        context.print(report, request)?;
        context.console.note("The baseline was not written, since the audit did not run in full.");
        return Ok(exit);
    }
    let mut baseline = request.baseline.as_deref().cloned().unwrap_or_default();
    // What is hidden is recorded afresh, under its file's present name and with its present count.
    let hiding = report.baselined.iter().filter_map(|finding| finding.baseline_entry);
    for fingerprint in hiding.chain(report.baseline_stale.iter().copied()) {
        baseline.remove(fingerprint);
    }
    for finding in report.findings().chain(&report.baselined) {
        baseline.insert(finding);
    }
    host::write::write_output(&context.workdir.absolute(file), baseline.to_json().as_bytes())?;
    let all = counted(baseline.entries().count(), "finding");
    let (added, dropped) = (report.findings().count(), report.baseline_stale.len());
    context.remark(&format!("{} records {all}: {added} added, {dropped} dropped.", file.display()));
    Ok(Exit::Clean)
}
