//! The lines of the Connections section that open with a label, to which a fix can add a link.

use canonry_syntax::Document;
use canonry_syntax::text::{Span, starting_in};
use rustc_hash::FxHashMap;

use super::Sections;
use super::claims::opening_label;
use crate::relations::{key, keys};

/// By the key of each of their labels, in source order.
pub struct LabelledLines(FxHashMap<String, Vec<LabelledLine>>);

#[derive(Clone, Copy)]
pub struct LabelledLine {
    /// Another link would go at its end.
    pub span: Span,
    /// Whether anything follows the label.
    pub has_value: bool,
    /// The first `[[]]`.
    pub placeholder: Option<Span>,
}

impl LabelledLines {
    pub fn of(doc: &Document, sections: &Sections) -> Self {
        let mut by_label: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let section = sections.connections().map_or("", |heading| doc.source(heading.section));
        for line in section.lines().map(str::trim_end) {
            let Some((label, value)) = opening_label(line) else { continue };
            let span = Span::of(line, doc.text);
            // Nothing may follow a block id.
            if value.contains(" ^") || doc.is_code(span.end() - 1) {
                continue;
            }
            let placeholder =
                line.find("[[]]").map(|at| Span::new(at, at + 4).shifted(span.start()));
            let line = LabelledLine { span, has_value: !value.is_empty(), placeholder };
            keys(label).for_each(|key| by_label.entry(key).or_default().push(line));
        }
        Self(by_label)
    }

    pub fn with_label(&self, label: &str, within: Span) -> &[LabelledLine] {
        self.0.get(&key(label)).map_or(&[], |lines| starting_in(lines, within, |line| line.span))
    }
}
