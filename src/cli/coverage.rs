//! `canonry coverage`: the audit, and the report file that it writes only with consent.

use anyhow::Result;
use canonry_coverage::{self as coverage, Tier};
use canonry_model::Report;
use canonry_report::Format;

use super::Context;
use super::exit::Exit;
use super::shared::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// Report one system, by its name in the systems index or the name of its GDD
    #[arg(value_name = "SYSTEM")]
    system: Option<String>,
    /// Show only the table, the totals, the next steps and the verdict; never write the report
    #[arg(long)]
    summary: bool,
    /// How much of the design is audited, whatever project.yaml says
    #[arg(long, value_name = "TIER", value_parser = one_of(Tier::ALL.map(|it| (it.name(), it))))]
    workflow: Option<Tier>,
    /// Which of several planned sizes is the target
    #[arg(long, value_enum, default_value_t)]
    milestone: Milestone,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Milestone {
    /// The earliest
    #[default]
    Mvp,
    /// The largest
    Full,
}

pub fn run(mut context: Context, arguments: Arguments) -> Result<Exit> {
    let Arguments { system, summary, workflow, milestone } = arguments;
    let mut request = context.request(Some(&coverage::KIND), Vec::new())?;
    request.options.coverage =
        coverage::Options { system, summary, workflow, full_game: milestone == Milestone::Full };
    let shared = context.shared;
    if shared.watch || shared.write_baseline.is_some() {
        return context.run(request);
    }
    // A person sees the table before the question; a program is told what was written.
    if shared.format != Format::Text {
        return context.run_and(request, offer_report);
    }
    let mut report = context.audit(request.clone())?;
    let exit = context.conclude(&report, &request)?;
    offer_report(&context, &mut report)?;
    Ok(exit)
}

fn offer_report(context: &Context, report: &mut Report) -> Result<()> {
    let Some(audit) = report.audits.first() else { return Ok(()) };
    let Some(export) = audit.summary.exports.first() else { return Ok(()) };
    let path = context.workdir.display(&export.path);
    let question = format!("May I write the full report to `{path}`?");
    if context.consents(&question) {
        context.export(export, audit, report)?;
        context.remark(&format!("Wrote the full report to `{path}`."));
        report.audits[0].summary.details["report"] = path.into();
    } else if context.shared.format == Format::Text && !context.console.interactive {
        context.remark(&format!("{question} Pass `--yes` to write it."));
    }
    Ok(())
}
