//! CC3: presentation that an old editor wrote into the content.

use canonry_model::{Finding, Findings, Location, Rule, Safety, Severity};
use canonry_syntax::text::Span;
use canonry_syntax::{Attribute, Document, Language, Tag};
use rustc_hash::FxHashMap;

use crate::edits::{self, Edit};
use crate::page::Page;

pub static LEGACY_HTML: Rule = Rule {
    name: "legacy-html",
    severity: Severity::Warning,
    group: "CC3",
    concern: None,
    summary: "An element or an `align` attribute that HTML has dropped",
    why: "It overrides the site's own styles. Browsers still honour `align`, so that is advice; it \
          is left alone in tables, and in a doc that is read on a code host.",
    fix: Some("Review: drops the tags or the attribute, and keeps the content."),
    bad: &[("docs/boats.md", "# Boats\n\nThe ferry is <font size=\"5\">full</font>.\n")],
    good: &[("docs/boats.md", "# Boats\n\nThe ferry is <mark>full</mark>.\n")],
};

pub static WYSIWYG_JUNK: Rule = Rule {
    name: "wysiwyg-junk",
    severity: Severity::Warning,
    group: "CC3",
    concern: None,
    summary: "A long inline style that sets the font",
    why: "Pasting from a word processor brings its fonts along, and the passage no longer \
          follows the site's design. Styles for layout are left alone.",
    fix: Some("Review: drops the attribute."),
    bad: &[(
        "docs/boats.md",
        "# Boats\n\n<p style=\"font-family: Calibri, sans-serif; line-height: 115%; margin: 0\">Ahoy</p>\n",
    )],
    good: &[(
        "docs/boats.md",
        "# Boats\n\n<div style=\"display: grid; grid-template-columns: 1fr 1fr; gap: 2rem\">Ahoy</div>\n",
    )],
};

const DROPPED_ELEMENTS: &[&str] = &["font", "center", "marquee", "blink"];
const TABLE_PARTS: &[&str] =
    &["table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "th", "td"];
const TEXT_ELEMENTS: &[&str] = &[
    "span", "p", "div", "a", "li", "b", "i", "strong", "em", "font", "h1", "h2", "h3", "h4", "h5",
    "h6",
];
const LONGEST_HAND_WRITTEN_STYLE: usize = 50;

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let is_one_of = |tag: &Tag, names: &[&str]| names.iter().any(|name| tag.is(doc, name));
    check_elements(doc, out);
    for tag in doc.tags.iter().filter(|tag| !tag.attributes.is_empty() && !is_custom(doc, tag)) {
        if let Some(align) = tag.attribute(doc, "align")
            && page.info.is_site_page
            && !is_one_of(tag, TABLE_PARTS)
            && !is_one_of(tag, DROPPED_ELEMENTS)
        {
            // Browsers still honour it, and code hosts allow no other way to centre.
            let message = "the `align` attribute is obsolete";
            report_attribute(doc, &LEGACY_HTML, align, message, out).is_advice = true;
        }
        if let Some(style) = tag.attribute(doc, "style")
            && is_one_of(tag, TEXT_ELEMENTS)
            && style.value.is_some_and(|value| is_pasted_style(doc.source(value)))
        {
            report_attribute(doc, &WYSIWYG_JUNK, style, "an editor's font settings", out);
        }
    }
}

/// `<Center>` where a build takes components, or `<my-card>`.
fn is_custom(doc: &Document, tag: &Tag) -> bool {
    let takes_components = doc.dialect.language == Language::Mdx || doc.dialect.expands_templates;
    (takes_components && tag.is_component(doc)) || doc.source(tag.name).contains(['-', '.'])
}

fn check_elements(doc: &Document, out: &mut Findings) {
    let mut pairs: Vec<(&str, &Tag, Option<&Tag>)> = Vec::new();
    let mut open: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for tag in &doc.tags {
        let Some(&name) = DROPPED_ELEMENTS.iter().find(|name| tag.is(doc, name)) else { continue };
        if is_custom(doc, tag) {
            continue;
        }
        if !tag.closing {
            open.entry(name).or_default().push(pairs.len());
            pairs.push((name, tag, None));
        } else if let Some(index) = open.get_mut(name).and_then(Vec::pop) {
            pairs[index].2 = Some(tag);
        }
    }
    for (name, start, end) in pairs {
        let removals = [Some(start), end].into_iter().flatten();
        let removals = removals.map(|tag| Edit::delete_tidily(doc, tag.span));
        let message = format!("the `<{name}>` element is obsolete");
        out.report(&LEGACY_HTML, Location::in_doc(doc, start.span), message).fix(edits::fix(
            doc,
            Safety::Review,
            "drop the tags",
            removals,
        ));
    }
}

fn is_pasted_style(style: &str) -> bool {
    if style.chars().count() <= LONGEST_HAND_WRITTEN_STYLE || style.starts_with('{') {
        return false;
    }
    let style = style.to_ascii_lowercase();
    let sets = |starts: &[&str]| {
        let mut properties = style.split(';').filter_map(|it| Some(it.split_once(':')?.0.trim()));
        properties.any(|property| starts.iter().any(|start| property.starts_with(start)))
    };
    let draws_box = sets(&["border-radius", "position", "cursor"]);
    sets(&["mso-"]) || (sets(&["font", "line-height"]) && !draws_box)
}

fn report_attribute<'o>(
    doc: &Document,
    rule: &'static Rule,
    attribute: &Attribute,
    message: &'static str,
    out: &'o mut Findings,
) -> &'o mut Finding {
    let start = doc.text[..attribute.span.start()].trim_end().len();
    let remove = [Edit::delete(Span::new(start, attribute.span.end()))];
    let fix = edits::fix(doc, Safety::Review, "drop the attribute", remove);
    out.report(rule, Location::in_doc(doc, attribute.span), message).fix(fix)
}
