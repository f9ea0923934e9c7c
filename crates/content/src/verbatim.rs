//! Text that is parsed as prose here, and that the site may show or run just as it is written. Its
//! findings stand, and no fix of typography touches it.

use canonry_model::{Change, Finding, Safety};
use canonry_syntax::text::{Span, SpanSet};
use canonry_syntax::{BlockKind, Document, InlineKind, Language};
use regex::regex;
use rustc_hash::FxHashMap;

use crate::{paired_tags, rules};

/// Elements whose content is no prose, beside those that the parser already takes for code.
const VERBATIM_ELEMENTS: &[&str] = &["code", "listing", "math", "pre", "svg", "template", "xmp"];
/// Signs in any element's attributes that a style or a script takes its content as it is.
const VERBATIM_ATTRIBUTES: &[&str] =
    &["white-space", "whitespace-pre", "mermaid", "plantuml", "highlight", "language-", "math"];
/// The indentation that makes code.
const CODE_INDENT: usize = 4;

/// Takes the typography fixes from those of one page's findings that would edit verbatim text.
pub fn withhold_fixes(doc: &Document, findings: &mut [Finding]) {
    let mut parts = None;
    for finding in findings.iter_mut().filter(|finding| has_typography_fix(finding)) {
        let parts = parts.get_or_insert_with(|| verbatim_parts(doc));
        let is_verbatim = |change: &Change| match change {
            Change::Edit(at, _) => parts.contains(at.span.start()),
            _ => false,
        };
        if finding.fixes.iter().flat_map(|fix| &fix.changes).any(is_verbatim) {
            withhold(finding, "this text may be shown or run just as it is written");
        }
    }
}

/// Whether its fix tidies the text. What nobody reviews is held to the same care, whatever it does.
pub fn has_typography_fix(finding: &Finding) -> bool {
    let is_unreviewed = || finding.fixes.iter().any(|fix| fix.safety == Safety::Safe);
    !finding.fixes.is_empty()
        && (rules::TYPOGRAPHY.contains(&finding.rule)
            || (finding.rule.concern.is_none() && is_unreviewed()))
}

pub fn withhold(finding: &mut Finding, reason: &str) {
    finding.fixes = Vec::new();
    finding.help.get_or_insert_with(|| format!("no fix is offered, since {reason}"));
}

fn verbatim_parts(doc: &Document) -> SpanSet {
    if doc.dialect.language == Language::Text {
        return SpanSet::from_iter([Span::new(0, doc.text.len())]);
    }
    let mut parts = Vec::new();
    add_tag_bodies(doc, &mut parts);
    add_element_bodies(doc, &mut parts);
    if doc.dialect.is_markdown() {
        add_marked_bodies(doc, &mut parts);
        add_unpaired_code(doc, &mut parts);
    }
    if doc.dialect.lenient {
        add_indented_lines(doc, &mut parts);
    }
    SpanSet::from_iter(parts)
}

/// Where the bodies start that are still open, by the name that opened them.
#[derive(Default)]
struct OpenBodies<'t>(FxHashMap<&'t str, Vec<usize>>);

impl<'t> OpenBodies<'t> {
    fn open(&mut self, name: &'t str, opener: Span) {
        self.0.entry(name).or_default().push(opener.end());
    }

    fn close(&mut self, name: &str, closer: Span) -> Option<Span> {
        Some(Span::new(self.0.get_mut(name)?.pop()?, closer.start()))
    }
}

/// Shortcodes, and the blocks of Liquid and its kin.
fn add_tag_bodies(doc: &Document, parts: &mut Vec<Span>) {
    let call = regex!(r"^(?:\{\{[<%]\s*(/)?|\{%-?\s*(end_?)?)\s*([\w./-]*\w)?");
    let mut open = OpenBodies::default();
    for tag in doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Template) {
        let Some(found) = call.captures(doc.source(tag.span)) else { continue };
        let closes = found.get(1).or(found.get(2)).is_some();
        let name = found.get(3).map_or("", |name| name.as_str());
        if closes {
            parts.extend(open.close(name, tag.span));
            continue;
        }
        open.open(name, tag.span);
        // Zola ends `{% name() %}` with a bare `{% end %}`.
        if doc.source(tag.span)[found.get_match().end()..].starts_with('(') {
            open.open("", tag.span);
        }
    }
}

/// Components, custom elements, and HTML that keeps its white space.
fn add_element_bodies(doc: &Document, parts: &mut Vec<Span>) {
    // For each name, where the open elements' bodies start if they are verbatim.
    let mut open: FxHashMap<&str, Vec<Option<usize>>> = FxHashMap::default();
    for tag in doc.tags.iter().filter(|tag| !tag.self_closing) {
        let name = doc.source(tag.name);
        let starts = open.entry(name).or_default();
        if tag.closing {
            parts.extend(starts.pop().flatten().map(|start| Span::new(start, tag.span.start())));
            continue;
        }
        let looks = ["class", "className", "style"].map(|key| tag.attribute(doc, key));
        let mut looks = looks.iter().flatten().map(|attribute| doc.source(attribute.span));
        let is_verbatim = tag.is_component(doc)
            || name.contains('-')
            || VERBATIM_ELEMENTS.iter().any(|element| tag.is(doc, element))
            || looks.any(|look| VERBATIM_ATTRIBUTES.iter().any(|sign| look.contains(sign)));
        starts.push(is_verbatim.then_some(tag.span.end()));
    }
}

/// WordPress's `[name]…[/name]`, TeX's environments, and `:::` blocks of code or diagrams.
fn add_marked_bodies(doc: &Document, parts: &mut Vec<Span>) {
    let body = doc.source(doc.body);
    let span_of = |found: regex::Match| Span::of(found.as_str(), doc.text);
    if body.contains("[/") || body.contains("\\end{") {
        let mut open = OpenBodies::default();
        let marks = regex!(r"(\[/|\\end\{|\[|\\begin\{)([A-Za-z_]+)");
        for found in marks.captures_iter(body) {
            let (span, (_, [mark, name])) = (span_of(found.get_match()), found.extract());
            match mark {
                "[/" | "\\end{" => parts.extend(open.close(name, span)),
                _ => open.open(name, span),
            }
        }
    }
    parts.extend(paired_tags::literal_blocks(doc));
}

/// Renderers pair stray backticks in different ways, and the author meant code in any case.
fn add_unpaired_code(doc: &Document, parts: &mut Vec<Span>) {
    // After a fence without its partner, code and prose may have changed places for good.
    let from_here_on = |start: usize| Span::new(start, doc.text.len());
    let fence = regex!(r"(?m)^[ \t>]*(?:```|~~~)[ \t]*\w");
    for node in doc.nodes() {
        if let BlockKind::Code(code) = node.kind()
            && let Some(opener) = code.fence
        {
            let mut inner = fence.find_iter(doc.source(code.content));
            if !code.closed || inner.any(|line| line.as_str().contains(doc.source(opener))) {
                parts.push(from_here_on(opener.start()));
            }
        }
    }
    let mut last_block = None;
    for inline in doc.prose_holding(|text| memchr::memchr2(b'`', b'~', text)) {
        let source = doc.source(inline.span);
        let Some(block) = doc.node_at(inline.span.start()) else { continue };
        if source.contains("```") || source.trim_start().starts_with("~~~") {
            parts.push(from_here_on(block.span().start()));
        } else if source.contains('`') && last_block.replace(block) != Some(block) {
            parts.push(block.span());
        }
    }
}

/// A lenient renderer has its own idea of where a list ends, and so of which indented lines are code.
fn add_indented_lines(doc: &Document, parts: &mut Vec<Span>) {
    for line in doc.source(doc.body).lines() {
        let margin = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
        if margin.contains('\t') || margin.split('>').any(|spaces| spaces.len() >= CODE_INDENT) {
            parts.push(Span::of(line, doc.text));
        }
    }
}
