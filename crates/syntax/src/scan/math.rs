//! `$…$`, `$$…$$` and `\(…\)`. Prices and shell variables are not math, and outside a vault math
//! hides no link.

use super::Scanner;
use crate::InlineKind;

/// What shows that the text between two delimiters is Markdown or HTML.
const NOT_MATH: &[&str] = &["\n", "`", "](", "</", "://"];

impl Scanner<'_> {
    pub(super) fn math(&mut self, at: usize) -> Option<usize> {
        let end = match (self.byte(at), self.byte(at + 1)) {
            (b'$', b'$') => self.display_math_end(at),
            (b'$', _) => self.dollar_math_end(at),
            (b'\\', b'(') => {
                let close = self.search.next("\\)", at + 2)?;
                let is_nearest = !self.search.occurs("\\(", at + 2..close);
                (is_nearest && self.reads_as_math(&self.text[at + 2..close])).then_some(close + 2)
            }
            _ => None,
        }?;
        Some(self.island(InlineKind::Math, at..end))
    }

    fn display_math_end(&mut self, at: usize) -> Option<usize> {
        let close = self.search.next("$$", at + 2)?;
        if self.byte(at + 2) == b'$' || self.search.occurs("`", at..close) {
            return None;
        }
        let inner = &self.text[at + 2..close];
        let is_block = at == self.line_start || inner.starts_with(['\r', '\n']);
        let fits = if is_block {
            !inner.contains("](") || close <= self.paragraph_end(at)
        } else {
            close <= self.paragraph_end(at) && !inner.contains("](") && !self.spans_cells(inner)
        };
        fits.then_some(close + 2)
    }

    fn dollar_math_end(&mut self, at: usize) -> Option<usize> {
        let before = self.byte_before(at);
        if before.is_ascii_alphanumeric()
            || before == b'$'
            || self.byte(at + 1).is_ascii_whitespace()
        {
            return None;
        }
        let close = self.search.next("$", at + 1)?;
        let last = self.byte(close - 1);
        let closes = !last.is_ascii_whitespace()
            && !b"\\(*".contains(&last)
            && !self.byte(close + 1).is_ascii_alphanumeric()
            && self.byte(close + 1) != b'{';
        (closes && self.reads_as_math(&self.text[at + 1..close])).then_some(close + 1)
    }

    fn reads_as_math(&self, inner: &str) -> bool {
        // Obsidian takes an interval such as `[[1, 20]]` for math like any other.
        let has_wikilink = !self.dialect.vault && inner.contains("[[");
        !has_wikilink
            && !NOT_MATH.iter().any(|sign| inner.contains(sign))
            && !self.spans_cells(inner)
    }

    fn spans_cells(&self, inner: &str) -> bool {
        self.line_is(b'|') && inner.matches('|').count() > inner.matches("\\|").count()
    }
}
