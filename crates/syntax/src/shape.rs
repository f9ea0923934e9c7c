//! How a document's inlines are read, in a form by which a text can be compared with its edited self.

use super::{Document, InlineKind, Style};
use crate::text::Span;

/// One inline, or all the prose that goes on in one style.
#[derive(Debug, PartialEq, Eq)]
pub struct InlineRun {
    pub kind: InlineKind,
    pub style: Style,
    /// Its source, less all that cannot be seen.
    pub visible: String,
}

impl Document<'_> {
    /// What lies outside `edited`, which are in source order. Two texts give the same runs if every
    /// visible character there is code, a link, emphasis or a marker in one just as in the other.
    pub fn inline_runs(&self, edited: &[Span]) -> Vec<InlineRun> {
        let mut edited = edited.iter().peekable();
        let mut is_edited = |offset: usize| {
            while edited.next_if(|span| span.end() <= offset).is_some() {}
            edited.peek().is_some_and(|span| span.contains(offset))
        };
        let mut runs: Vec<InlineRun> = Vec::new();
        for inline in &self.inlines {
            let (kind, style) = (inline.kind, inline.style);
            let mut visible = String::new();
            if kind == InlineKind::HardBreak {
                // Spaces and a backslash break a line alike, so its end stands for either.
                visible.extend((!is_edited(inline.span.end() - 1)).then_some('\n'));
            } else {
                for (offset, c) in self.source(inline.span).char_indices() {
                    if is_visible(c) && !is_edited(inline.span.start() + offset) {
                        visible.push(c);
                    }
                }
            }
            match runs.last_mut() {
                _ if visible.is_empty() => {}
                Some(last)
                    if kind == InlineKind::Text && (last.kind, last.style) == (kind, style) =>
                {
                    last.visible.push_str(&visible);
                }
                _ => runs.push(InlineRun { kind, style, visible }),
            }
        }
        runs
    }
}

/// Whether `c` is neither white space nor without width.
pub fn is_visible(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{feff}')
}
