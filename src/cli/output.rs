//! What the user gets of an audit: the report, the remarks beside it, and its files.

use anyhow::Result;
use canonry_engine::Request;
use canonry_model::{AuditReport, Export, ExportBody, Report};
use canonry_report::{self as report, Format, TextOptions, markdown};

use super::Context;
use super::shared::SharedOptions;
use crate::host::{self, write};

impl Context<'_> {
    pub fn print(&self, report: &Report, request: &Request) -> Result<()> {
        self.print_between("", report, "", request)
    }

    /// Prints a report with text before and after it, in one write since `--output` replaces its file.
    pub fn print_between(
        &self,
        before: &str,
        report: &Report,
        after: &str,
        request: &Request,
    ) -> Result<()> {
        let &SharedOptions { format, color, quiet, verbose, .. } = self.shared;
        let destination = self.destination();
        let color = destination.takes_color(color);
        let options = TextOptions { color, verbose, quiet, selected: request.select.clone() };
        let render = |out: &mut dyn std::io::Write| {
            out.write_all(before.as_bytes())?;
            format.render(report, &options, &host::checkout(&report.workdir), out)?;
            out.write_all(after.as_bytes())
        };
        if format == Format::Text {
            destination.write(render)?;
        } else {
            destination.write_plain(render)?;
        }
        self.remark_on(report);
        Ok(())
    }

    /// What goes to standard error beside a report.
    fn remark_on(&self, report: &Report) {
        let format = self.shared.format;
        for warning in report.warnings.iter().chain(&format.limit_note(report)) {
            self.console.warn(warning);
        }
        // The text format has the list and the counts in itself, and JSON the list.
        if self.shared.verbose && !matches!(format, Format::Text | Format::Json) {
            report::left_out(report).for_each(|line| self.console.note(&line));
        }
        if format.is_bare() {
            self.remark(&report.files.line());
        }
        let notes = report.audits.iter().flat_map(|audit| &audit.summary.notes);
        let baseline = report.hidden_note().filter(|_| format != Format::Text);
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
