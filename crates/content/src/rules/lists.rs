//! CC2: a list that GitHub would show, and that the site's renderer takes for more of a paragraph.

use canonry_model::{Findings, Location, Rule, Safety, Severity};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Node};
use regex::regex;

use crate::edits::{self, Edit};
use crate::page::Page;
use crate::text::{ends_in_text, is_right_below};

pub static LIST_NOT_RENDERED: Rule = Rule {
    name: "list-not-rendered",
    severity: Severity::Advice,
    group: "CC2",
    concern: None,
    summary: "A list that runs on as text, for want of a blank line",
    why: "Python-Markdown, which MkDocs uses, lets no list interrupt a paragraph. The items show \
          in one line with their marks, though GitHub's preview looks right.",
    fix: Some("Safe: puts a blank line above it."),
    bad: &[("mkdocs.yml", "site_name: Harbor\n"), ("docs/index.md", "Bring:\n- rope\n- oars\n")],
    good: &[("mkdocs.yml", "site_name: Harbor\n"), ("docs/index.md", "Bring:\n\n- rope\n- oars\n")],
};

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    if !doc.dialect.lists_need_gap {
        return;
    }
    for node in doc.nodes() {
        let Some(next) = node.next_sibling() else { continue };
        let above = match (node.kind(), next.kind()) {
            (BlockKind::Paragraph, BlockKind::List) if is_meant_as_list(node, next) => Some(node),
            (BlockKind::Item, BlockKind::Item) => node.children().last(),
            _ => None,
        };
        if let Some(paragraph) = above
            && paragraph.kind() == BlockKind::Paragraph
            && is_right_below(doc, paragraph, next)
            && !is_in_first_lines_of_item(doc, paragraph)
            && ends_in_text(doc, paragraph)
        {
            report(doc, next, out);
        }
    }
}

/// One line that starts with a dash may just be where a sentence was wrapped.
fn is_meant_as_list(paragraph: Node, list: Node) -> bool {
    list.children().nth(1).is_some() || paragraph.source().trim_end_matches('*').ends_with(':')
}

/// Up to an item's first blank line the renderer is still reading a list, and sees further marks.
fn is_in_first_lines_of_item(doc: &Document, paragraph: Node) -> bool {
    let Some(item) = paragraph.ancestors().find(|it| it.kind() == BlockKind::Item) else {
        return false;
    };
    let before = &doc.text[item.span().start()..paragraph.span().start()];
    !regex!(r"\n[ \t>\r]*\n").is_match(before)
}

fn report(doc: &Document, list: Node, out: &mut Findings) {
    let Some(mark) = regex!(r"^(?:[-+*]|[0-9]+\.)[ \t]").find(list.source()) else {
        // `1)` makes no list there, with a blank line or without.
        return;
    };
    let start = list.span().start();
    let line = doc.lines().span_at(start);
    let quote_marks = doc.text[line.start()..start].trim_end();
    let blank_line = [Edit::new(Span::at(line.start()), format!("{quote_marks}\n"))];
    let at = Location::in_doc(doc, Span::of(mark.as_str().trim_end(), doc.text));
    out.report(&LIST_NOT_RENDERED, at, "with no blank line above it, this item runs on as text")
        .fix(edits::fix(doc, Safety::Safe, "put a blank line above it", blank_line));
}
