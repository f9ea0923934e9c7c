//! CC2: fences and backticks that do not pair up, and a backslash with nothing to break.

use canonry_model::{Findings, Location, Rule, Safety, Severity};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, CodeBlock, Document, InlineKind, Node};
use regex::regex;

use super::tables;
use crate::edits::{self, Edit};
use crate::page::Page;
use crate::text::blocks_showing;

pub static ORPHAN_BACKSLASH: Rule = Rule {
    name: "orphan-backslash",
    severity: Severity::Advice,
    group: "CC2",
    concern: None,
    summary: "A line of one backslash that ends its paragraph",
    why: "A backslash breaks a line only if more of the paragraph follows. At the end, readers \
          see it.",
    fix: Some("Safe: deletes the line."),
    bad: &[("docs/tides.md", "# Tides\n\nSail at noon.\n\\\n\nBe back by six.\n")],
    good: &[("docs/tides.md", "# Tides\n\nSail at noon.\n\\\nBe back by six.\n")],
};

pub static UNCLOSED_CODE: Rule = Rule {
    name: "unclosed-code",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "A code fence or a backtick that is never closed",
    why: "An open fence turns the text after it into code, up to the next fence or the end of \
          the page. A lone backtick shows as it is.",
    fix: None,
    bad: &[("docs/tides.md", "# Tides\n\n```sh\ntides --today\n\nThen set sail.\n")],
    good: &[("docs/tides.md", "# Tides\n\n```sh\ntides --today\n```\n\nThen set sail.\n")],
};

pub static UNLABELED_CODE_BLOCK: Rule = Rule {
    name: "unlabeled-code-block",
    severity: Severity::Advice,
    group: "CC2",
    concern: None,
    summary: "A code fence that names no language",
    why: "The block gets no highlighting, or a guessed one. `text` says that none is wanted.",
    fix: None,
    bad: &[("docs/tides.md", "# Tides\n\n```\ntides --today\n```\n")],
    good: &[("docs/tides.md", "# Tides\n\n```sh\ntides --today\n```\n")],
};

/// The labels of blocks that may well show a fence.
const SHOWS_MARKDOWN: &[&str] = &["md", "markdown", "mdx", "text", "txt"];
/// How far after a backtick the closing mark of a TeX quotation is looked for, in bytes.
const LONGEST_QUOTATION: usize = 400;

/// In lines.
const LONGEST_QUERY: usize = 50;

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    for node in doc.nodes() {
        match node.kind() {
            BlockKind::Code(code) => check_fence(doc, node, code, out),
            BlockKind::Paragraph => check_backslash(doc, node, out),
            _ => {}
        }
    }
    // A pipe that splits a code span is `table-malformed`, if that costs the row a cell.
    let mut malformed: Option<(Node, bool)> = None;
    for block in blocks_showing(doc, *b"``") {
        if let Some(row) = block.parent().filter(|parent| parent.kind() == BlockKind::Row) {
            if malformed.is_none_or(|(last, _)| last != row) {
                malformed = Some((row, tables::lost_cells(doc, row).is_some()));
            }
            if malformed == Some((row, true)) {
                continue;
            }
        }
        check_backticks(doc, block, out);
    }
}

fn check_fence(doc: &Document, node: Node, code: CodeBlock, out: &mut Findings) {
    let Some(fence) = code.fence else { return };
    let at = || Location::in_doc(doc, fence);
    if doc.dialect.vault && is_in_lazy_quote(doc, code) {
        return;
    }
    if !code.closed && !is_closed_by_container(doc, node, code) && !is_whole_query(doc, code) {
        out.report(&UNCLOSED_CODE, at(), "this fence is never closed");
    } else if let Some(inner) = swallowed_fence(doc, code, fence)
        // An admonition holds Markdown, and its end closes a query that is open in it.
        && !(doc.dialect.vault && doc.source(code.info).starts_with("ad-"))
    {
        out.report(&UNCLOSED_CODE, at(), "this fence is still open where the next block begins")
            .related(Location::in_doc(doc, inner), "shown as a line of code");
    }
    if code.info.is_empty() {
        out.report(&UNLABELED_CODE_BLOCK, at(), "the code block names no language");
    }
}

/// Whether the end of its list item or quote ends an open fence just where the code ends.
fn is_closed_by_container(doc: &Document, node: Node, code: CodeBlock) -> bool {
    // To a lenient renderer, a fence with no partner is no fence.
    if doc.dialect.lenient || node.parent().is_none() || code.content.is_empty() {
        return false;
    }
    let holds_prose =
        regex!(r"(?m)\n[ \t>\r]*\n[ \t>]*\p{Lu}.* .*[.:]\r?$").is_match(node.source());
    // What follows is more of the code, or its end, and is only indented too little.
    let after = &doc.text[node.span().end()..];
    let goes_on = regex!(r"^\s*(?:```|~~~)|^[ \t\r]*\n[ \t]*[^-+*0-9\s]").is_match(after);
    !holds_prose && !goes_on
}

/// A plugin's block in a note, which its callout or the note's end closes before any other text.
fn is_whole_query(doc: &Document, code: CodeBlock) -> bool {
    let is_blank = |line: &str| line.trim_matches([' ', '\t', '>']).is_empty();
    doc.dialect.vault
        && !code.info.is_empty()
        && !doc.source(code.content).trim_end().lines().any(is_blank)
}

/// Obsidian keeps lines with too few `>` in their quote, so a pair of fences around one is whole.
fn is_in_lazy_quote(doc: &Document, code: CodeBlock) -> bool {
    let depth =
        |line: &str| line.chars().take_while(|c| "> \t".contains(*c)).filter(|&c| c == '>').count();
    let (before, after) = doc.text.split_at(code.fence.map_or(0, Span::start));
    let mut above = before.rsplit('\n');
    let own_depth = above.next().map_or(0, depth);
    let pairs_across_lazy_line = |lines: &mut dyn Iterator<Item = &str>| {
        let mut has_lazy_line = false;
        for line in lines.take(LONGEST_QUERY).take_while(|line| !line.trim().is_empty()) {
            if line.contains("```") {
                return has_lazy_line;
            }
            has_lazy_line |= depth(line) < own_depth;
        }
        false
    };
    pairs_across_lazy_line(&mut above) || pairs_across_lazy_line(&mut after.lines().skip(1))
}

/// A line of the block that would open another like it.
fn swallowed_fence(doc: &Document, code: CodeBlock, fence: Span) -> Option<Span> {
    let (marks, content) = (doc.source(fence), doc.source(code.content));
    memchr::memchr2(b'`', b'~', content.as_bytes())?;
    let label = doc.source(code.info).split(|c: char| !c.is_alphanumeric()).next();
    if SHOWS_MARKDOWN.iter().any(|it| label.is_some_and(|label| it.eq_ignore_ascii_case(label))) {
        return None;
    }
    if !content.contains(marks) {
        return None;
    }
    let depth = fence.start() - doc.lines().span_at(fence.start()).start();
    content.lines().find_map(|line| {
        let bare = line.trim_start_matches([' ', '\t', '>']);
        let label = bare.strip_prefix(marks)?.trim_start();
        let opens = label.starts_with(char::is_alphabetic) && !label.contains('`');
        (opens && line.len() - bare.len() < depth + 4).then(|| Span::of(bare, doc.text))
    })
}

fn check_backticks(doc: &Document, block: Node, out: &mut Findings) {
    // Alt text is plain text, so nothing is lost in it.
    let texts = block.inlines().iter().filter(|it| it.kind == InlineKind::Text && !it.style.image);
    let mut ticks = texts.flat_map(|inline| {
        let found = memchr::memchr_iter(b'`', doc.source(inline.span).as_bytes());
        found.map(|at| inline.span.start() + at)
    });
    let unpaired = ticks.find_map(|at| {
        let before = &doc.text[block.span().start().min(at)..at];
        if before.ends_with('`') {
            return None;
        }
        let rest = &doc.text[at..block.span().end().max(at)];
        let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches('`').len());
        is_at_word_edge(before, run, after).then(|| Span::of(run, doc.text))
    });
    if let Some(run) = unpaired {
        out.report(&UNCLOSED_CODE, Location::in_doc(doc, run), "this backtick has no partner");
    }
}

fn is_at_word_edge(before: &str, run: &str, after: &str) -> bool {
    fn holds_word(outward: impl Iterator<Item = char>) -> bool {
        outward.take(8).take_while(|c| !c.is_whitespace()).any(char::is_alphanumeric)
    }
    let is_gap = |c: char, marks: &str| c.is_whitespace() || marks.contains(c);
    let opens =
        before.chars().next_back().is_none_or(|c| is_gap(c, "([*_")) && holds_word(after.chars());
    let closes = after.chars().next().is_none_or(|c| is_gap(c, ")].,;:!?*_"))
        && holds_word(before.chars().rev());
    let near = &after[..after.floor_char_boundary(LONGEST_QUOTATION)];
    let is_tex = || match run.len() {
        1 => {
            near.match_indices('\'').any(|(at, _)| !near[at + 1..].starts_with(char::is_alphabetic))
        }
        _ => run.len() == 2 && (near.contains("''") || near.contains('"')),
    };
    (opens && !is_tex()) || closes
}

fn check_backslash(doc: &Document, paragraph: Node, out: &mut Findings) {
    let Some(last) = paragraph.inlines().last() else { return };
    let is_backslash = last.kind == InlineKind::Text && doc.source(last.span).trim_end() == "\\";
    if !is_backslash || doc.dialect.final_backslash_breaks {
        return;
    }
    let lines = doc.lines();
    let is_lone = |line: u32| doc.source(lines.span(line)).trim_matches([' ', '\t', '>']) == "\\";
    let (top, bottom) = (lines.line(paragraph.span().start()), lines.line(last.span.start()));
    // Once the last such line is gone, the one above it would end the paragraph.
    let Some(first) = (top..=bottom).rev().take_while(|&line| is_lone(line)).last() else { return };
    let (edit, is_safe) = if first == top {
        // The paragraph may be what keeps a list apart from the block after it.
        let parts = |next: Node| matches!(next.kind(), BlockKind::List | BlockKind::Code(_));
        let is_safe = paragraph.parent().is_none() && !paragraph.next_sibling().is_some_and(parts);
        (Edit::delete_tidily(doc, paragraph.span()), is_safe)
    } else {
        let above = lines.span(first - 1);
        let kept = doc.source(above).strip_suffix('\\').map_or(above.len(), str::len);
        let gone = Span::new(above.start() + kept, lines.span(bottom).end());
        (Edit::delete(gone), kept == above.len())
    };
    let safety = if is_safe { Safety::Safe } else { Safety::Review };
    let at = Location::in_doc(doc, last.span);
    out.report(&ORPHAN_BACKSLASH, at, "a backslash that ends a paragraph shows as text")
        .fix(edits::fix(doc, safety, "delete the line", [edit]));
}
