//! The default format, for a person with one screen.

mod blocks;
mod closing;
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
        let lines = not_assessed(report).map(|(audit, reason)| page.not_assessed(audit, reason));
        return page.paragraph(lines.collect());
    }
    if report.alone {
        // An audit ends with its own conclusion.
        page.paragraph(page.files())?;
        return all.iter().try_for_each(|audit| page.audit_alone(audit));
    }
    page.findings(&all)?;
    let mut closing = Vec::new();
    if let [audit] = all[..] {
        closing.extend(page.files());
        closing.extend(page.headline(audit));
    } else {
        for audit in &all {
            let title = page.paint(BOLD.underline(), audit.kind.name);
            page.paragraph([vec![title], page.headline(audit)].concat())?;
        }
        closing.extend(page.files());
    }
    closing.extend(page.not_run());
    closing.extend(page.unchecked(&all));
    closing.extend(page.tally(&all));
    page.paragraph(closing)
}

impl ParagraphWriter<'_> {
    fn audit_alone(&mut self, audit: &AuditReport) -> io::Result<()> {
        let Summary { terminal, not_assessed, .. } = &audit.summary;
        if terminal.is_empty() {
            self.findings(&[audit])?;
            let lines = not_assessed.iter().map(|why| self.not_assessed(audit.kind.name, why));
            return self.paragraph(lines.collect());
        }
        for block in terminal {
            if *block == Block::Findings {
                self.findings(&[audit])?;
                self.paragraph([self.unchecked(&[audit]), self.tally(&[audit])].concat())?;
            } else {
                self.paragraph(self.block(block))?;
            }
        }
        Ok(())
    }

    /// How many files were read, and under `--verbose` which were not.
    fn files(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.options.verbose {
            lines.extend(left_out(self.report).map(|line| self.paint(DIM, &line)));
        }
        lines.push(self.paint(DIM, &self.report.files.line()));
        lines
    }

    fn headline(&self, audit: &AuditReport) -> Vec<String> {
        let Summary { headline, not_assessed, .. } = &audit.summary;
        let mut lines = Vec::new();
        lines.extend(not_assessed.iter().map(|why| self.not_assessed(audit.kind.name, why)));
        lines.extend(headline.iter().flat_map(|block| self.block(block)));
        lines
    }

    fn not_assessed(&self, audit: &str, reason: &str) -> String {
        let label = self.paint(tint(Severity::Warning), &format!("{audit}: not assessed"));
        format!("{label}: {}", printable(reason))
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
