//! One finding with its line of source, in the style of rustc.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use canonry_model::{Excerpt, Related, Reported};
use canonry_syntax::text::{Position, RelPath, counted, printable, revealed};

use super::{BOLD, DIM, ParagraphWriter, tint};
use crate::wording::remedies;

/// Further places than this on the other side of a disagreement are counted.
const MOST_RELATED: usize = 3;
const WIDTH: usize = 110;

impl ParagraphWriter<'_> {
    /// `repeats` is the number of other findings with the same cause.
    pub(super) fn snippet(&self, finding: &Reported, repeats: usize) -> Vec<String> {
        let Reported { severity, start, .. } = *finding;
        let gutter = " ".repeat(start.line.to_string().len());
        let label = self.paint(tint(severity), &format!("{severity}[{}]", finding.rule.name));
        let place = self.place(&finding.at.path, start);
        let mut lines = vec![
            format!("{label}: {}", self.paint(BOLD, &finding.message)),
            format!("{gutter}{} {}", self.paint(DIM, "-->"), printable(&place)),
        ];
        lines.extend(finding.excerpt.iter().flat_map(|excerpt| self.source(finding, excerpt)));
        for (label, text) in self.notes(finding, repeats) {
            let (bullet, label) = (self.paint(DIM, "="), self.paint(BOLD, label));
            lines.push(format!("{gutter} {bullet} {label}: {}", printable(&text)));
        }
        lines
    }

    fn notes(&self, finding: &Reported, repeats: usize) -> Vec<(&'static str, String)> {
        let mut notes = Vec::new();
        for Related { path, start, message } in finding.related.iter().take(MOST_RELATED) {
            notes.push(("see", format!("{}: {message}", self.place(path, *start))));
        }
        if let more @ 1.. = finding.related.len().saturating_sub(MOST_RELATED) {
            notes.push(("see", format!("{} in --format json", counted(more, "more place"))));
        }
        notes.extend(remedies(finding));
        if repeats > 0 {
            notes.push(("note", format!("the same cause in {}", counted(repeats, "more place"))));
        }
        notes
    }

    fn place(&self, path: &RelPath, at: Position) -> String {
        format!("{}:{}:{}", self.report.workdir.display(path), at.line, at.column)
    }

    /// Only the source and its underline are left to the library, which would count the column in
    /// the excerpt and not in the file.
    fn source(&self, finding: &Reported, Excerpt { text, mark }: &Excerpt) -> Vec<String> {
        let [before, marked, after] =
            [&text[..mark.start()], &text[*mark], &text[mark.end()..]].map(revealed);
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source([before, marked, after].concat())
            .line_start(finding.start.line as usize)
            .annotation(underline);
        let renderer = if self.options.color {
            Renderer::styled().error(tint(finding.severity)).line_num(DIM)
        } else {
            Renderer::plain()
        };
        let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet);
        renderer.term_width(WIDTH).render(&[group]).lines().map(str::to_owned).collect()
    }
}
