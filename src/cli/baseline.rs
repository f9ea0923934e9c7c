//! `--baseline` and `--write-baseline`.

use std::path::Path;

use anyhow::{Context as _, Result};
use canonry_engine::Request;
use canonry_engine::baseline::Baseline;
use canonry_model::Report;
use canonry_project::ReadError;
use canonry_syntax::text::counted;

use super::output::exit_status;
use super::{Context, Exit};
use crate::host;

/// The baseline that a flag or the config names. Under `--write-baseline` that is the file as it
/// stands, so that the report tells what to add to it and what to drop.
pub fn load(context: &Context) -> Result<Option<Baseline>> {
    let to_write = context.shared.write_baseline.as_deref();
    let (named, path) =
        match (to_write.or(context.shared.baseline.as_deref()), &context.config.baseline) {
            (Some(typed), _) => (typed, context.workdir.absolute(typed)),
            (None, Some(configured)) => {
                (Path::new(configured), context.workdir.root().join(configured))
            }
            (None, None) => return Ok(None),
        };
    let baseline = match host::read_text(&path) {
        Err(ReadError::Missing) if to_write.is_some() => return Ok(None),
        Ok(text) if to_write.is_some() && text.trim().is_empty() => return Ok(None),
        read => read.map_err(Into::into).and_then(|text| Baseline::parse(&text)),
    };
    baseline.map(Some).with_context(|| format!("the baseline {}", named.display()))
}

pub fn write(context: &Context, file: &Path, report: &Report, request: &Request) -> Result<Exit> {
    if let exit @ (Exit::Trouble | Exit::NotAssessed) = exit_status(report) {
        context.print(report, request)?;
        context.console.note("The baseline was not written, since the audit did not run in full.");
        return Ok(exit);
    }
    let mut baseline = request.baseline.as_deref().cloned().unwrap_or_default();
    report.baseline_stale.iter().for_each(|&fingerprint| baseline.remove(fingerprint));
    report.findings().for_each(|finding| baseline.insert(finding));
    host::write::write_output(&context.workdir.absolute(file), baseline.to_json().as_bytes())?;
    let all = counted(baseline.entries().count(), "finding");
    let (added, dropped) = (report.findings().count(), report.baseline_stale.len());
    context.remark(&format!("{} records {all}: {added} added, {dropped} dropped.", file.display()));
    Ok(Exit::Clean)
}
