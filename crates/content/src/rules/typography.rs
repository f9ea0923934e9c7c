//! CC8: slips of spacing and punctuation, which need no language.

use std::sync::LazyLock;

use canonry_model::{Findings, Location, Rule, Safety, Severity};
use canonry_syntax::prose::is_quote;
use canonry_syntax::text::{Span, counted};
use canonry_syntax::{BlockKind, Document, InlineKind};
use memchr::memmem::Finder;

use crate::code_pages::Garbled;
use crate::edits::{self, Edit, by_line};
use crate::page::{Neighbour, Page};

pub static TYPO_DOUBLE_SPACE: Rule = Rule {
    name: "typo-double-space",
    severity: Severity::Advice,
    group: "CC8",
    concern: None,
    summary: "Two spaces or more between words",
    why: "It often marks where a word was lost. Spaces after a sentence, in tables, and those \
          that line up columns are left alone.",
    fix: Some("Safe: uses one space."),
    bad: &[("docs/fares.md", "# Fares\n\nChildren ride  free.\n")],
    good: &[("docs/fares.md", "# Fares\n\nChildren ride free.  Dogs do too.\n")],
};

pub static TYPO_DOUBLE_PUNCTUATION: Rule = Rule {
    name: "typo-double-punctuation",
    severity: Severity::Advice,
    group: "CC8",
    concern: None,
    summary: "A doubled full stop, comma or semicolon",
    why: "A key was pressed twice, or an ellipsis is one dot short.",
    fix: Some("Safe: keeps one comma or semicolon. Review: keeps one full stop."),
    bad: &[("docs/fares.md", "# Fares\n\nCash,, cards or fish.\n")],
    good: &[("docs/fares.md", "# Fares\n\nCash, cards... or fish.\n")],
};

pub static TYPO_INCONSISTENT_QUOTES: Rule = Rule {
    name: "typo-inconsistent-quotes",
    severity: Severity::Advice,
    group: "CC8",
    concern: None,
    summary: "Both straight and curly double quotes in one file",
    why: "The two look different on the page. Where the generator curls quotes itself, they do not.",
    fix: None,
    bad: &[("docs/fares.md", "# Fares\n\nAsk for a “single” or a \"return\".\n")],
    good: &[("docs/fares.md", "# Fares\n\nAsk for a “single”, and mind the 6\" gap.\n")],
};

static TWO_SPACES: LazyLock<Finder> = LazyLock::new(|| Finder::new("  "));

/// Each run of two spaces or more in `text`.
fn space_runs(text: &str) -> impl Iterator<Item = Span> {
    let mut read_to = 0;
    std::iter::from_fn(move || {
        let start = read_to + TWO_SPACES.find(&text.as_bytes()[read_to..])?;
        read_to = text.len() - text[start..].trim_start_matches(' ').len();
        Some(Span::new(start, read_to))
    })
}

pub fn check_spaces(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let runs: Vec<Span> = doc
        .prose_holding(|text| TWO_SPACES.find(text))
        .flat_map(|it| space_runs(doc.source(it.span)).map(|run| run.shifted(it.span.start())))
        .filter(|&run| is_between_words(page, run))
        .collect();
    for runs in by_line(doc, &runs, |run| *run) {
        let edits: Vec<Edit> = unaligned(doc, runs).map(|run| Edit::new(run, " ")).collect();
        if !edits.is_empty() {
            let message = "more than one space between words";
            edits::report_line(doc, out, &TYPO_DOUBLE_SPACE, message, "use one space", &edits);
        }
    }
}

fn is_between_words(page: &Page, run: Span) -> bool {
    let is_word = |kind| !matches!(kind, InlineKind::Template | InlineKind::Comment);
    let follows_word = match page.before(run.start()) {
        Neighbour::Text(marker) if marker.len() <= "(iv)".len() && marker.ends_with(')') => false,
        Neighbour::Text(text) => {
            let text = text.trim_end_matches(|c| is_quote(c) || ")]*_".contains(c));
            text.trim_end_matches([',', ';']).ends_with(char::is_alphanumeric)
        }
        Neighbour::Other(kind) => is_word(kind),
        Neighbour::Nothing => false,
    };
    follows_word
        && match page.after(run.end()) {
            Neighbour::Text(text) => !text.starts_with(char::is_whitespace),
            Neighbour::Other(kind) => is_word(kind),
            Neighbour::Nothing => false,
        }
        && page.doc.node_at(run.start()).is_none_or(|node| node.kind() != BlockKind::Cell)
        && !page.is_in_element(run.start(), &["td", "th"])
}

/// Those of a line's runs that are no part of a table, or of columns lined up by hand.
fn unaligned<'r>(doc: &'r Document, runs: &'r [Span]) -> impl Iterator<Item = Span> {
    let lines = doc.lines();
    let number = lines.line(runs[0].start());
    let line = lines.span(number);
    let mut columns: Vec<u32> = [number - 1, number + 1]
        .into_iter()
        .filter(|&other| other > 0)
        .map(|other| Span::of(doc.source(lines.span(other)).trim_matches(' '), doc.text))
        .flat_map(|other| space_runs(doc.source(other)).map(move |run| other.start() + run.end()))
        .map(|end| lines.position(end).column)
        .collect();
    columns.sort_unstable();
    let is_table = doc.source(line).trim_start().starts_with('|');
    runs.iter().copied().filter(move |run| {
        !is_table && columns.binary_search(&lines.position(run.end()).column).is_err()
    })
}

pub fn check_punctuation(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let mut extra = Vec::new();
    let doubled = regex::bytes::regex!(r"\.\.|,,|;;");
    for inline in doc.prose_holding(|text| Some(doubled.find(text)?.start())) {
        let source = doc.source(inline.span).as_bytes();
        for at in memchr::memchr3_iter(b'.', b',', b';', source) {
            let start = inline.span.start() + at;
            if source.get(at + 1) == Some(&source[at])
                && doc.text[..start].ends_with(char::is_alphabetic)
                && ends_word(&doc.text[start + 2..])
            {
                extra.push(Span::new(start, start + 2));
            }
        }
    }
    for marks in by_line(doc, &extra, |span| *span) {
        // Full stops wait for a later round, so that they hold back no safe fix.
        let is_certain = |span: &&Span| doc.source(**span) != "..";
        let all_need_review = !marks.iter().any(|span| is_certain(&span));
        let mended = marks.iter().filter(|span| all_need_review || is_certain(span));
        let edits = mended.map(|span| Edit::delete(Span::new(span.start() + 1, span.end())));
        let safety = if all_need_review { Safety::Review } else { Safety::Safe };
        let message = format!("doubled punctuation `{}`", doc.source(marks[0]));
        out.report(&TYPO_DOUBLE_PUNCTUATION, Location::in_doc(doc, marks[0]), message)
            .count(marks.len())
            .fix(edits::fix(doc, safety, "keep one mark", edits));
    }
}

fn ends_word(after: &str) -> bool {
    after.is_empty() || after.starts_with(char::is_whitespace) || after.starts_with("</p>")
}

pub fn check_quotes(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    if !page.has_unicode() || (doc.dialect.curls_quotes && doc.dialect.is_markdown()) {
        return;
    }
    let (mut straight, mut curly) = (Vec::new(), Vec::new());
    // While a straight quote is open: whether it opens the value of a setting, and no quotation.
    let mut open: Option<bool> = None;
    for inline in doc.prose() {
        // Every curly quote begins with the byte E2.
        for at in memchr::memchr2_iter(b'"', 0xe2, doc.source(inline.span).as_bytes()) {
            let start = inline.span.start() + at;
            let (before, rest) = doc.text.split_at(start);
            if rest.starts_with(['“', '”', '„']) && !Garbled::holds(page.garbled(), start) {
                curly.push(Span::new(start, start + '“'.len_utf8()));
            } else if rest.starts_with('"')
                && (open.is_some() || !before.ends_with(char::is_numeric))
            {
                let is_value = open.unwrap_or(before.ends_with('='));
                open = open.is_none().then_some(is_value);
                straight.extend((!is_value).then_some(Span::new(start, start + 1)));
            }
        }
    }
    let (rarer, kind, others) = match straight.len() <= curly.len() {
        true => (&straight, "straight", counted(curly.len(), "curly one")),
        false => (&curly, "curly", counted(straight.len(), "straight one")),
    };
    if let Some(&first) = rarer.first() {
        let message = format!("a {kind} quote in a file with {others}");
        out.report(&TYPO_INCONSISTENT_QUOTES, Location::in_doc(doc, first), message);
    }
}
