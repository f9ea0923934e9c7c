//! CC8: a small English word that stands twice in a row.

use canonry_model::{Findings, Location, Rule, Safety, Severity};
use canonry_syntax::text::Span;
use canonry_syntax::{Document, InlineKind};

use crate::edits::{self, Edit, SideEffects};
use crate::page::{EnglishBlocks, Page};

pub static TYPO_REPEATED_WORD: Rule = Rule {
    name: "typo-repeated-word",
    severity: Severity::Advice,
    group: "CC8",
    concern: None,
    summary: "A word typed twice",
    why: "The eye skips it, most of all across a line break. Only small English words count that \
          no sentence needs twice, so `that that` and `had had` pass.",
    fix: Some("Review: removes one of the two."),
    bad: &[("docs/port.md", "# Port\n\nWait for the the ferry.\n")],
    good: &[("docs/port.md", "# Port\n\nShe said that that was all the luck she had had.\n")],
};

const WORDS: &[&str] = &[
    "the", "a", "an", "and", "of", "to", "in", "is", "are", "be", "for", "with", "from", "by",
    "as", "or", "can", "will", "should",
];
const LONGEST_WORD: usize = "should".len();
/// After these the first of the two belongs to what went before: `log in in time`, `what it is is`.
const LEADS: &[(&str, &str)] = &[
    ("in", "log logs logged logging sign signed signing opt opted plug plugged check checked"),
    ("in", "built fill filled pass passed pulled interested"),
    ("is", "it this that"),
    ("to", "connect connected refer referred access"),
];

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let mut pairs = Vec::new();
    for inline in doc.prose_holding(find_double) {
        let tokens = doc.source(inline.span).split(' ');
        pairs.extend(tokens.clone().zip(tokens.skip(1)).filter(|&(a, b)| is_double(a, b)));
    }
    for [above, line_end, below] in doc.inlines.array_windows() {
        if line_end.kind == InlineKind::SoftBreak
            && (above.kind, below.kind) == (InlineKind::Text, InlineKind::Text)
            && above.style == below.style
            && let Some(first) = doc.source(above.span).rsplit(' ').next()
            && let Some(second) = doc.source(below.span).split(' ').next()
            && is_double(first, second)
        {
            pairs.push((first, second));
        }
    }
    pairs.sort_by_key(|(first, _)| Span::of(first, doc.text));
    let mut english = EnglishBlocks::new(page);
    for (first, second) in pairs {
        let (first, second) = (Span::of(first, doc.text), Span::of(second, doc.text));
        if is_slip(doc, first, second) && english.hold(first.start()) {
            report(doc, first, second, out);
        }
    }
}

/// The first space between two short words that begin alike and end alike, as few do but doubles.
fn find_double(text: &[u8]) -> Option<usize> {
    /// How many places are tried at once, and how far to each side of one its words can reach.
    const STEP: usize = 64;
    const REACH: usize = LONGEST_WORD + 1;

    for start in (0..text.len()).step_by(STEP) {
        let mut padded = [b'\n'; REACH + STEP + REACH];
        let around = &text[start.saturating_sub(REACH)..text.len().min(start + STEP + REACH)];
        padded[REACH.saturating_sub(start)..][..around.len()].copy_from_slice(around);

        // Each length takes a few vector instructions. A branch, a `bool` for a flag or an inclusive
        // range can keep the compiler from that, and cost six times as much.
        let mut flags = [0; STEP];
        for length in 1..REACH {
            for gap in REACH..REACH + STEP {
                let begins_alike = padded[gap - length] | 0x20 == padded[gap + 1];
                let ends_alike = padded[gap - 1] == padded[gap + length];
                let are_whole =
                    (padded[gap - length - 1] <= b' ') & (padded[gap + length + 1] <= b' ');
                let is_between = (padded[gap] == b' ') & begins_alike & ends_alike & are_whole;
                flags[gap - REACH] |= u8::from(is_between);
            }
        }
        if flags != [0; STEP] {
            return Some(start + flags.iter().position(|&flag| flag != 0)?);
        }
    }
    None
}

fn is_double(first: &str, second: &str) -> bool {
    // `A a` is a name and an article, and `OR or` an operator and a conjunction.
    let is_capitalised = || first.len() > 1 && first.get(1..) == second.get(1..);
    first.eq_ignore_ascii_case(second)
        && WORDS.contains(&second)
        && (first == second || is_capitalised())
}

fn is_slip(doc: &Document, first: Span, second: Span) -> bool {
    let before = &doc.text[doc.body.start()..first.start()];
    let after = &doc.text[second.end()..];
    // Markup may join either to more: `` `x`s ``, `a[0]`.
    if !after.starts_with(char::is_whitespace) || before.ends_with(['`', ')', ']', ';', '}']) {
        return false;
    }
    let previous = before.split_ascii_whitespace().next_back().unwrap_or_default();
    let mut leads = LEADS.iter().filter(|(word, _)| *word == doc.source(second));
    !leads.any(|(_, leads)| leads.split(' ').any(|lead| lead.eq_ignore_ascii_case(previous)))
}

fn report(doc: &Document, first: Span, second: Span, out: &mut Findings) {
    let message = format!("`{}` stands twice", doc.source(second));
    let finding =
        out.report(&TYPO_REPEATED_WORD, Location::in_doc(doc, first.joined(second)), message);
    let surplus = if &doc.text[first.end()..second.start()] == " " {
        Span::new(first.end(), second.end())
    } else {
        // Across a line break the first goes, since the second may keep a mark from starting its line.
        let line = doc.lines().span_at(first.start());
        let before = &doc.text[line.start()..first.start()];
        if doc.source(first) != doc.source(second) || !before.contains(char::is_alphabetic) {
            return;
        }
        Span::new(line.start() + before.trim_end().len(), first.end())
    };
    let edits = [Edit::delete(surplus)];
    if !SideEffects::of(doc, &edits).renames {
        finding.fix(edits::fix(doc, Safety::Review, "remove one of the two", edits));
    }
}

#[cfg(test)]
mod tests {
    use super::{WORDS, find_double};

    #[test]
    fn each_double_is_found_wherever_a_step_ends() {
        for (word, length) in WORDS.iter().flat_map(|word| (0..70).map(move |it| (word, it))) {
            let first = format!("{} {word}", "x".repeat(length));
            assert_eq!(find_double(format!("{first} {word}").as_bytes()), Some(first.len()));
            assert_eq!(find_double(format!("{first} {word}z").as_bytes()), None);
        }
    }
}
