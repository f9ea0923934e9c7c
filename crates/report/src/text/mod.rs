//! The default format, for a person with one screen.

mod blocks;
mod findings;
mod snippet;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use canonry_model::{AuditReport, Block, Report, Severity, Summary};
use canonry_syntax::text::printable;

use super::wording::{left_out, not_assessed};

#[derive(Clone, Default)]
pub struct TextOptions {
    pub color: bool,
    /// Show every finding.
    pub verbose: bool,
    /// Show findings and nothing else.
    pub quiet: bool,
    /// What `--select` names. Every finding of a rule among them is shown.
    pub selected: Vec<String>,
}

/// Writes paragraphs, with one blank line between them.
struct ParagraphWriter<'a> {
    report: &'a Report,
    options: &'a TextOptions,
    out: &'a mut dyn Write,
    started: bool,
}

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn render(report: &Report, options: &TextOptions, out: &mut dyn Write) -> io::Result<()> {
    let mut page = ParagraphWriter { report, options, out, started: false };
    let all: Vec<&AuditReport> = report.audits.iter().collect();
    if options.quiet {
        page.findings(&all)?;
        return not_assessed(report)
            .try_for_each(|(audit, reason)| page.not_assessed(audit, reason));
    }
    if report.alone {
        // An audit ends with its own conclusion.
        page.files()?;
        return all.iter().try_for_each(|audit| page.audit_alone(audit));
    }
    page.findings(&all)?;
    all.iter().try_for_each(|audit| page.headline(audit))?;
    let not_run = report
        .without_input
        .iter()
        .map(|(kind, reason)| format!("{}: not run: {reason}", kind.name));
    page.paragraph(not_run.map(|line| page.paint(DIM, &line)).collect())?;
    page.files()?;
    page.tally(&all)
}

impl ParagraphWriter<'_> {
    fn audit_alone(&mut self, audit: &AuditReport) -> io::Result<()> {
        let Summary { terminal, not_assessed, .. } = &audit.summary;
        if terminal.is_empty() {
            self.findings(&[audit])?;
            return not_assessed.iter().try_for_each(|why| self.not_assessed(audit.kind.name, why));
        }
        for block in terminal {
            if *block == Block::Findings {
                self.findings(&[audit])?;
                self.paragraph(self.unassessed_rules(audit))?;
                self.tally(&[audit])?;
            } else {
                self.paragraph(self.block(block))?;
            }
        }
        Ok(())
    }

    /// How many files were read, and under `--verbose` which were not.
    fn files(&mut self) -> io::Result<()> {
        let mut lines = Vec::new();
        if self.options.verbose {
            lines.extend(left_out(self.report).map(|line| self.paint(DIM, &line)));
        }
        lines.push(self.paint(DIM, &self.report.files.line()));
        self.paragraph(lines)
    }

    fn headline(&mut self, audit: &AuditReport) -> io::Result<()> {
        let Summary { headline, not_assessed, .. } = &audit.summary;
        let mut lines = vec![self.paint(BOLD.underline(), audit.kind.name)];
        match not_assessed {
            Some(reason) if headline.is_empty() => {
                return self.not_assessed(audit.kind.name, reason);
            }
            Some(reason) => lines.push(format!("Not assessed: {}", printable(reason))),
            None => {}
        }
        lines.extend(headline.iter().flat_map(|block| self.block(block)));
        lines.extend(self.unassessed_rules(audit));
        self.paragraph(lines)
    }

    fn not_assessed(&mut self, audit: &str, reason: &str) -> io::Result<()> {
        let label = self.paint(tint(Severity::Warning), &format!("{audit}: not assessed"));
        self.paragraph(vec![format!("{label}: {}", printable(reason))])
    }

    fn paragraph(&mut self, lines: Vec<String>) -> io::Result<()> {
        if !lines.is_empty() && std::mem::replace(&mut self.started, true) {
            writeln!(self.out)?;
        }
        lines.iter().try_for_each(|line| writeln!(self.out, "{}", line.trim_end()))
    }

    /// The text, made safe for a terminal, in that style if colour is on.
    fn paint(&self, style: Style, text: &str) -> String {
        let style = if self.options.color { style } else { Style::new() };
        format!("{style}{}{style:#}", printable(text))
    }
}

fn tint(severity: Severity) -> Style {
    let color = match severity {
        Severity::Error => AnsiColor::BrightRed,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Advice => AnsiColor::Cyan,
    };
    color.on_default().bold()
}
