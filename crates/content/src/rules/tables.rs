//! CC2: rows that lose cells, and rows that make no table.

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_syntax::text::{Span, counted};
use canonry_syntax::{BlockKind, Document, InlineKind, Node};
use regex::regex;

use crate::page::Page;
use crate::text::{ends_in_text, excerpt, is_right_below};

pub static TABLE_MALFORMED: Rule = Rule {
    name: "table-malformed",
    severity: Severity::Advice,
    group: "CC2",
    concern: None,
    summary: "A table that loses cells, or shows as text",
    why: "Cells past the header's last are dropped without a trace. With no fitting row of dashes \
          below the header, or on some sites no blank line above it, readers see the pipes.",
    fix: None,
    bad: &[(
        "docs/tides.md",
        "# Tides\n\n| Day | High |\n| --- | --- |\n| Mon | 6:10 | spring |\n",
    )],
    good: &[("docs/tides.md", "# Tides\n\n| Day | High |\n| --- | --- |\n| Mon | 6 \\| 18 |\n")],
};

const GLUED: &str = "with no blank line above it, this table shows as text";

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    if memchr::memchr(b'|', doc.source(doc.body).as_bytes()).is_none() {
        return;
    }
    let shows_pipe = doc.prose_holding(|text| memchr::memchr(b'|', text)).next().is_some();
    for node in doc.nodes().filter(|it| matches!(it.kind(), BlockKind::Row | BlockKind::Paragraph))
    {
        // In kramdown a table may open with a line of dashes.
        if doc.dialect.tables.takes_any_rows && node.source().lines().next().is_some_and(is_dashes)
        {
            continue;
        }
        let fault = match node.kind() {
            BlockKind::Row => lost_cells(doc, node).map(|lost| {
                let text = excerpt(doc.source(lost));
                let message =
                    format!("the row has more cells than the header, so `{text}` is lost");
                (lost, message, Some("add a column, or write `\\|` for a pipe within a cell"))
            }),
            BlockKind::Paragraph if shows_pipe => {
                no_table(doc, node).map(|(row, why)| (row, why, None))
            }
            _ => None,
        };
        let glued = glued_table(doc, node).map(|header| (header, GLUED.to_owned(), None));
        for (span, message, help) in fault.into_iter().chain(glued) {
            if !page.is_in_tag_body(span.start()) {
                let finding = out.report(&TABLE_MALFORMED, Location::in_doc(doc, span), message);
                finding.help = help.map(str::to_owned);
            }
        }
    }
}

/// The text of a row that lies past the last column.
pub fn lost_cells(doc: &Document, row: Node) -> Option<Span> {
    if doc.dialect.tables.takes_any_rows {
        return None;
    }
    let rest = doc.text.get(row.children().last()?.span().end()..row.span().end())?;
    if rest == "|" {
        return None;
    }
    let lost = rest.trim_matches(|c: char| c == '|' || c.is_whitespace());
    // Comments, tags and templates show nothing anyway.
    let holds_text = lost.contains(char::is_alphanumeric) && !lost.starts_with(['<', '{']);
    // A component such as `[!badge Done|green]` is for a renderer that takes it as a whole.
    let has_component = || regex!(r"\[![a-z]+ [^\[\]]*\|").is_match(row.source());
    if holds_text && !has_component() { Some(Span::of(lost, doc.text)) } else { None }
}

/// The header of a table that follows `above` too closely for the renderer.
fn glued_table(doc: &Document, above: Node) -> Option<Span> {
    if !doc.dialect.tables.needs_gap || above.kind() != BlockKind::Paragraph {
        return None;
    }
    let table = above.next_sibling().filter(|next| next.kind() == BlockKind::Table)?;
    if !is_right_below(doc, above, table) || !ends_in_text(doc, above) {
        return None;
    }
    Some(table.children().next()?.span())
}

fn is_dashes(line: &str) -> bool {
    line.contains('|') && regex!(r"^[ \t|:]*-[-\t |:]*$").is_match(line.trim_end())
}

/// The first of the rows that a paragraph holds, and why they are no table.
fn no_table(doc: &Document, paragraph: Node) -> Option<(Span, String)> {
    let source = paragraph.source();
    // A template may supply what is missing, and a grid is another syntax.
    if !source.contains('|')
        || source.contains("+--")
        || paragraph.inlines().iter().any(|inline| inline.kind == InlineKind::Template)
    {
        return None;
    }
    let lines: Vec<&str> = source.lines().map(|it| it.trim_matches([' ', '\t', '>'])).collect();
    let is_prose = |line: &str| {
        let pipe = Span::of(line, doc.text).start() + line.find('|').unwrap_or(0);
        doc.inline_at(pipe).is_some_and(|inline| inline.kind == InlineKind::Text)
    };
    let syntax = doc.dialect.tables;
    for (index, &[header, below]) in lines.array_windows().enumerate() {
        if !header.contains('|') || !is_prose(header) || !is_prose(below) {
            continue;
        }
        let has_dashes = is_dashes(below);
        let are_rows = is_row(header) && is_row(below);
        if !has_dashes && !are_rows {
            continue;
        }
        let (titles, columns) = (cell_count(header), cell_count(below));
        let why = if index > 0 && syntax.needs_gap {
            GLUED.to_owned()
        } else if syntax.takes_any_rows {
            return None;
        } else if !has_dashes {
            "with no row of dashes below the header, these rows show as text".to_owned()
        } else if titles > columns || (titles < columns && !syntax.pads_header) {
            let titles = counted(titles, "cell");
            format!("the header has {titles} and the row of dashes {columns}, so this is no table")
        } else {
            return None;
        };
        return Some((Span::of(header, doc.text), why));
    }
    None
}

fn is_row(line: &str) -> bool {
    line.starts_with('|') && line.ends_with('|') && cell_count(line) > 1
}

fn cell_count(row: &str) -> usize {
    let inner = row.strip_prefix('|').unwrap_or(row);
    let inner = inner.strip_suffix('|').unwrap_or(inner);
    (inner.matches('|').count() + 1) - inner.matches("\\|").count()
}
