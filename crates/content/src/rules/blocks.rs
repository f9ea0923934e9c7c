//! CC2: blocks that do not end where their author meant them to, and what a merge left behind.

use std::sync::LazyLock;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_syntax::text::{BOM, Span};
use canonry_syntax::{BlockKind, Document, InlineKind, Node};
use memchr::memmem::{self, Finder};

use crate::page::Page;

pub static BLOCK_UNCLOSED: Rule = Rule {
    name: "block-unclosed",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "An admonition, `details` or comment that holds too much or nothing",
    why: "Left open, it takes in the rest of the page, which is then boxed, folded away or hidden. \
          The box of a `!!!` admonition stays empty unless its body is indented by four spaces.",
    fix: None,
    bad: &[("docs/tides.md", "# Tides\n\n<details>\n\nAt noon.\n\n## Winds\n\nWesterly.\n")],
    good: &[("docs/tides.md", "# Tides\n\n<details>\n\nAt noon.\n\n</details>\n\n## Winds\n")],
};

pub static CONFLICT_MARKER: Rule = Rule {
    name: "conflict-marker",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "A merge conflict that was never resolved",
    why: "Readers see both versions and git's marks, one of which makes a heading. In a code block \
          the marks are taken for an example.",
    fix: None,
    bad: &[(
        "docs/tides.md",
        "# Tides\n\n<<<<<<< HEAD\nAt noon.\n=======\nAt six.\n>>>>>>> late\n",
    )],
    good: &[("docs/tides.md", "# Tides\n\n```text\n<<<<<<< HEAD\n=======\n>>>>>>> late\n```\n")],
};

/// Other names after `:::` may be directives that need no end.
const ADMONITIONS: &[&str] =
    &["note", "tip", "info", "warning", "danger", "caution", "important", "details", "success"];
const BODY_INDENT: usize = 4;

pub fn check_conflicts(page: &Page, out: &mut Findings) {
    static MARKER: LazyLock<Finder> = LazyLock::new(|| Finder::new("<<<<<<< "));
    let doc = page.doc;
    for start in MARKER.find_iter(doc.text.as_bytes()) {
        let before = &doc.text[..start];
        if (before.is_empty() || before == BOM || before.ends_with('\n')) && !doc.is_code(start) {
            let at = Location::in_doc(doc, start..start + "<<<<<<<".len());
            out.report(&CONFLICT_MARKER, at, "a merge conflict starts here")
                .help("keep one version, and delete the three lines of marks");
        }
    }
}

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let open = [
        (open_admonition(doc), "admonition", ":::"),
        (open_details(doc), "`details` element", "</details>"),
        (open_comment(doc), "comment", "-->"),
    ];
    for (opener, what, closer) in open {
        if let Some(opener) = opener
            && !page.is_in_tag_body(opener.start())
        {
            let message = format!("this {what} is never closed, and takes in the rest of the page");
            out.report(&BLOCK_UNCLOSED, Location::in_doc(doc, opener), message)
                .help(format!("end it with `{closer}`"));
        }
    }
    if doc.dialect.indented_bodies {
        for head in doc.nodes().filter(|&node| lacks_indented_body(doc, node)) {
            let message = "this admonition is empty, since the text below it is not indented";
            out.report(&BLOCK_UNCLOSED, Location::in_doc(doc, head.span()), message)
                .help("indent its body by four spaces");
        }
    }
}

fn open_admonition(doc: &Document) -> Option<Span> {
    if !doc.dialect.colon_blocks {
        return None;
    }
    let mut open: Vec<(Span, usize)> = Vec::new();
    for inline in doc.prose_holding(|text| memmem::find(text, b":::")) {
        let line = doc.source(doc.lines().span_at(inline.span.start()));
        let line = line.trim_matches([' ', '\t', '>']);
        let name = line.trim_start_matches(':');
        let colons = line.len() - name.len();
        if colons >= 3 && !name.is_empty() {
            open.push((Span::of(line, doc.text), colons));
        } else if colons >= 3 {
            // It ends the outermost block that it is long enough for, and all within that.
            let outermost = open.iter().position(|&(_, opened_with)| opened_with <= colons);
            open.truncate(outermost.unwrap_or(open.len()));
        }
    }
    let &(first, _) = open.first()?;
    let name = doc.source(first).trim_start_matches([':', ' ']);
    let name = name.split(|c: char| !c.is_alphanumeric()).next()?;
    let is_harmful = ADMONITIONS.contains(&name) && takes_in_more(doc, first, open.len());
    if is_harmful { Some(first) } else { None }
}

fn open_details(doc: &Document) -> Option<Span> {
    let (mut open, mut opened) = (Vec::new(), 0);
    for tag in doc.tags.iter().filter(|tag| tag.is(doc, "details") && !tag.self_closing) {
        if tag.closing {
            open.pop();
        } else {
            open.push(tag.span);
            opened += 1;
        }
    }
    let &first = open.first()?;
    // An end tag may stand where the site's renderer sees it and this parser does not.
    if doc.text.matches("</details>").count() >= opened {
        return None;
    }
    let later = doc.tags.iter().filter(|tag| tag.span.start() >= first.start());
    let blocks = later.filter(|tag| tag.is(doc, "details") && !tag.closing).count();
    if takes_in_more(doc, first, blocks) { Some(first) } else { None }
}

/// Whether a block that is left open holds a heading, or is the first of several such `blocks`. One
/// that ends with its list item, or is the last thing on its page, harms nothing.
fn takes_in_more(doc: &Document, opener: Span, blocks: usize) -> bool {
    let is_top_level = doc.node_at(opener.start()).is_some_and(|node| node.parent().is_none());
    // The first block below the opener may be its own title.
    let mut later = doc.nodes_in(Span::new(opener.end(), doc.body.end())).skip(1);
    is_top_level && (blocks > 1 || later.any(|node| node.heading_level().is_some()))
}

fn open_comment(doc: &Document) -> Option<Span> {
    // The other renderers show the mark as text, and go on.
    if doc.dialect.lenient {
        return None;
    }
    let last = doc.node_at(doc.inlines.last()?.span.start())?;
    let source = last.source();
    let is_open =
        last.kind() == BlockKind::Html && source.starts_with("<!--") && !source.contains("-->");
    if is_open && source.lines().any(|line| line.trim().is_empty()) {
        return Some(Span::of(&source[.."<!--".len()], doc.text));
    }
    None
}

fn lacks_indented_body(doc: &Document, head: Node) -> bool {
    let source = head.source();
    let is_head = (source.starts_with("!!!") || source.starts_with("???"))
        && head.kind() == BlockKind::Paragraph
        && head
            .inlines()
            .first()
            .is_some_and(|it| it.kind == InlineKind::Template && !it.style.quoted);
    if !is_head {
        return false;
    }
    let line = doc.lines().span_at(head.span().start());
    let mut below = doc.text[line.end()..].lines().skip(1).enumerate();
    let Some((blank_lines, body)) = below.find(|(_, it)| !it.trim().is_empty()) else {
        return false;
    };
    let text = body.trim_start();
    let own = width(&doc.text[line.start()..head.span().start()]);
    let indent = width(&body[..body.len() - text.len()]);
    if indent >= own + BODY_INDENT || indent < own || text.starts_with(['#', '!', '?', '{', '<']) {
        return false;
    }
    // A box that is all title is a common way to say one sentence.
    let may_be_all_title = source.contains('"') && blank_lines > 0 && indent == own;
    !may_be_all_title
}

fn width(indentation: &str) -> usize {
    indentation.chars().map(|c| if c == '\t' { BODY_INDENT } else { 1 }).sum()
}
