//! Looking ahead for closing delimiters, at a cost that stays linear however many are missing.

use std::ops::Range;

pub(super) struct Search<'a> {
    text: &'a str,
    answers: Vec<LastSearch>,
    /// How many more bytes may be read by attempts that come to nothing.
    patience: usize,
}

/// The last search for a needle, which also answers any from between `from` and `found`.
struct LastSearch {
    needle: &'static str,
    from: usize,
    found: Option<usize>,
}

impl<'a> Search<'a> {
    pub fn new(text: &'a str, length: usize) -> Self {
        Self { text, answers: Vec::new(), patience: 16 * length + (1 << 16) }
    }

    /// The first `needle` at or after `from`.
    pub fn next(&mut self, needle: &'static str, from: usize) -> Option<usize> {
        let known = self.answers.iter().position(|answer| answer.needle == needle);
        if let Some(answer) = known.map(|index| &self.answers[index])
            && (answer.from..=answer.found.unwrap_or(usize::MAX)).contains(&from)
        {
            return answer.found;
        }
        let rest = self.text.as_bytes().get(from..)?;
        let found = memchr::memmem::find(rest, needle.as_bytes()).map(|offset| from + offset);
        let answer = LastSearch { needle, from, found };
        match known {
            Some(index) => self.answers[index] = answer,
            None => self.answers.push(answer),
        }
        found
    }

    /// Whether a `needle` starts within `range`.
    pub fn occurs(&mut self, needle: &'static str, range: Range<usize>) -> bool {
        self.next(needle, range.start).is_some_and(|found| found < range.end)
    }

    /// Runs a parser from `at` that, failing, says how far it read. Once failures have cost many
    /// times the text's length, no more are tried.
    pub fn attempt<T>(
        &mut self,
        at: usize,
        parse: impl FnOnce(&'a str, usize) -> Result<T, usize>,
    ) -> Option<T> {
        if self.patience == 0 {
            return None;
        }
        let charge = |&reached: &usize| {
            self.patience = self.patience.saturating_sub(reached.saturating_sub(at));
        };
        parse(self.text, at).inspect_err(charge).ok()
    }
}
