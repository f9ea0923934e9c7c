//! From a request to what the user gets: the report, the remarks beside it, and the exit status.

use anyhow::Result;
use canonry_engine::Request;
use canonry_model::{AuditReport, Export, ExportBody, Report, Verdict};
use canonry_report::{self as report, Format, TextOptions, markdown};

use super::arguments::Shared;
use super::{Context, Exit, baseline, watch};
use crate::host::write;

impl Context<'_> {
    /// Audits and prints the report; under `--watch`, again and again.
    pub fn run(&mut self, request: Request) -> Result<Exit> {
        self.run_and(request, |_, _| Ok(()))
    }

    /// Like [`Self::run`], but a single run lets the command `act` on the report before it is printed.
    pub fn run_and(
        &mut self,
        request: Request,
        act: fn(&Context, &mut Report) -> Result<()>,
    ) -> Result<Exit> {
        if self.shared.watch {
            return watch::run(self, request);
        }
        let mut report = self.audit(request.clone())?;
        act(self, &mut report)?;
        let exit = self.conclude(&report, &request);
        // The program is about to end, and freeing a large report piece by piece takes a while.
        std::mem::forget(report);
        exit
    }

    /// Prints the report, or under `--write-baseline` records it, and gives the exit status.
    pub fn conclude(&self, report: &Report, request: &Request) -> Result<Exit> {
        if let Some(file) = &self.shared.write_baseline {
            return baseline::write(self, file, report, request);
        }
        self.print(report, request)?;
        Ok(exit_status(report))
    }

    pub fn print(&self, report: &Report, request: &Request) -> Result<()> {
        let &Shared { format, color, quiet, verbose, .. } = self.shared;
        let destination = self.destination();
        let color = destination.takes_color(color);
        let options = TextOptions { color, verbose, quiet, selected: request.select.clone() };
        destination.write(|out| format.render(report, &options, out))?;
        self.remark_on(report);
        Ok(())
    }

    /// What goes to standard error beside a report.
    fn remark_on(&self, report: &Report) {
        let format = self.shared.format;
        for problem in &report.unwalked {
            self.console.warn(problem);
        }
        let notes = report.audits.iter().flat_map(|audit| &audit.summary.notes);
        let baseline = report.baseline_note().filter(|_| format != Format::Text);
        notes.chain(&baseline).for_each(|note| self.remark(note));
        for (audit, reason) in report::not_assessed(report).filter(|_| format.is_bare()) {
            self.console.note(&format!("{audit}: not assessed: {reason}"));
        }
        for path in report.crashed.iter().map(|path| self.workdir.display(path)) {
            self.console.error(&format!("{path} was not audited, because of a fault in Canonry"));
        }
    }

    /// A note that `--quiet` does without.
    pub fn remark(&self, text: &str) {
        if !self.shared.quiet {
            self.console.note(text);
        }
    }

    /// Writes one of an audit's files. Consent is the caller's affair.
    pub fn export(&self, export: &Export, audit: &AuditReport, report: &Report) -> Result<()> {
        let text = match &export.body {
            ExportBody::Document => &markdown::document(audit, report),
            ExportBody::Text(text) => text,
        };
        write::export(self.workdir.root(), &export.path, text)
    }
}

pub fn exit_status(report: &Report) -> Exit {
    let verdicts = || report.audits.iter().map(|audit| audit.verdict);
    if !report.crashed.is_empty() {
        Exit::Trouble
    } else if verdicts().any(|verdict| verdict == Verdict::Fail) {
        Exit::Findings
    } else if verdicts().all(|verdict| verdict == Verdict::NotAssessed) {
        Exit::NotAssessed
    } else {
        Exit::Clean
    }
}
