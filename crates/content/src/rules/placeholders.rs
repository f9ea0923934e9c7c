//! CC2: words in angle brackets, which the parser takes for a tag.

use std::cell::LazyCell;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_syntax::{BlockKind, Document, InlineKind, Tag};
use rustc_hash::FxHashSet;

use crate::page::Page;
use crate::text::excerpt;

pub static PLACEHOLDER_HIDDEN: Rule = Rule {
    name: "placeholder-hidden",
    severity: Severity::Advice,
    group: "CC2",
    concern: None,
    summary: "A word in angle brackets that is taken for a tag",
    why: "A browser shows nothing for `<your-name>` or the `<T>` of `List<T>`, so the sentence \
          loses a word. An element that is closed, or has a setting, is left alone.",
    fix: None,
    bad: &[("docs/tides.md", "# Tides\n\nReplace <harbor-name> with yours.\n")],
    good: &[("docs/tides.md", "# Tides\n\nReplace `<harbor-name>`, and press <kbd>F</kbd>.\n")],
};

/// Elements that authors mean as markup even with no end tag, and those that GitHub shows as text.
/// The rest of HTML, such as `path`, `source` and `label`, is then far more often a placeholder.
const MARKUP: &str = "\
    a abbr b big blockquote br caption center cite code col colgroup dd del details div dl dt em \
    figcaption figure font h1 h2 h3 h4 h5 h6 hr i iframe img ins kbd li mark nobr noembed noframes \
    ol p plaintext pre q rp rt ruby s samp script section small span strike strong style sub \
    summary sup table tbody td textarea tfoot th thead title tr tt u ul wbr xmp";
/// Programs read these as they are written.
const PROMPTS: &[&str] = &["AGENTS", "CLAUDE", "GEMINI", "SKILL"];

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    if PROMPTS.contains(&doc.path.stem()) {
        return;
    }
    let closed = LazyCell::new(|| closed_names(doc));
    let mut reported_to = 0;
    for tag in doc.tags.iter().filter(|tag| is_bare_opening(doc, tag)) {
        if tag.span.start() < reported_to
            || closed.contains(&doc.source(tag.name).to_ascii_lowercase())
            || !stands_in_text(doc, tag)
            || page.is_in_tag_body(tag.span.start())
        {
            continue;
        }
        // One pair of backticks often mends all that a line has.
        reported_to = doc.lines().span_at(tag.span.start()).end();
        let written = excerpt(doc.source(tag.span));
        let message = format!("`{written}` is taken for a tag, so readers do not see it");
        out.report(&PLACEHOLDER_HIDDEN, Location::in_doc(doc, tag.span), message)
            .help("put it between backticks, or write `&lt;` for the `<`")
            .cause(written);
    }
}

fn is_bare_opening(doc: &Document, tag: &Tag) -> bool {
    !tag.closing
        && !tag.self_closing
        && !tag.name.is_empty()
        && !doc.source(tag.span).contains(['=', '{'])
        && !MARKUP.split(' ').any(|name| tag.is(doc, name))
        // `<<name>>` is some preprocessor's.
        && !doc.text[..tag.span.start()].ends_with('<')
}

/// From the source, since an end tag may stand where the parser sees none.
fn closed_names(doc: &Document) -> FxHashSet<String> {
    let name = |rest: &str| {
        let name = rest.split(|c: char| !c.is_alphanumeric() && !"-_.:".contains(c)).next();
        name.unwrap_or_default().to_ascii_lowercase()
    };
    doc.source(doc.body).split("</").skip(1).map(name).collect()
}

/// A tag on a line of its own is more likely an order to some tool.
fn stands_in_text(doc: &Document, tag: &Tag) -> bool {
    let index = doc.inlines.partition_point(|inline| inline.span.end() <= tag.span.start());
    if doc.inlines.get(index).is_none_or(|inline| inline.style.image) {
        return false;
    }
    let Some(block) = doc.node_at(tag.span.start()) else { return false };
    let line = doc.lines().span_at(tag.span.start());
    let mut neighbours = doc.inlines[index.saturating_sub(1)..].iter().take(3);
    block.kind() == BlockKind::Cell
        || neighbours.any(|it| it.kind == InlineKind::Text && it.span.overlaps(line))
}
