//! CC8: a small English word that stands twice in a row.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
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

/// Where one of [`WORDS`] may stand twice.
fn find_double(text: &[u8]) -> Option<usize> {
    // Without its first letter a double is rarer, and is found after a capital too.
    static DOUBLES: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let doubles = WORDS.iter().map(|word| match &word[1..] {
            "" => format!("{word} {word}"),
            rest => format!("{rest} {word}"),
        });
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostFirst).build(doubles).expect("the patterns are few")
    });
    let mut from = 0;
    loop {
        let found = DOUBLES.find(&text[from..])?;
        let start = from + found.start();
        let is_whole = match (WORDS[found.pattern().as_usize()].as_bytes(), &text[..start]) {
            ([_], _) => text.get(from + found.end()).is_some_and(u8::is_ascii_whitespace),
            // `This is` holds `is is`.
            (_, [.., before, _]) if before.is_ascii_alphabetic() => false,
            (word, [.., first]) => first.eq_ignore_ascii_case(&word[0]),
            (_, []) => false,
        };
        if is_whole {
            return Some(start);
        }
        from = start + 1;
    }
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
