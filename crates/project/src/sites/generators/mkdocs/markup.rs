//! What MkDocs' extensions and plugins add to a page: includes, and ids that no heading has.

use std::sync::LazyLock;

use canonry_syntax::text::Span;
use regex::Regex;

use super::{has_extension, options};
use crate::outline::{AnchorKind, Builder, Call, Dependency};
use crate::sites::ANY;
use crate::sites::data::{field, texts};
use crate::url::is_external;

static SNIPPET: LazyLock<Regex> = LazyLock::new(|| {
    let (mark, quoted) = (r"-+8<-+", r#"["']([^"'\n]+)["']"#);
    Regex::new(&format!(r"(?m)^[ \t>]*{mark}(?:[ \t]+{quoted}|[ \t\r]*\n((?s:.*?))^[ \t>]*{mark})"))
        .expect("a valid pattern")
});
/// The form of the `markdown_include` extension.
static BANG_INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{!\s*([^!\n]+?)\s*!(\s*lines=[^}\n]*)?\}").expect("a valid pattern")
});
static TAB: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*(?:===[!+]* +"|/{3,} *tab *\|)([^"\n]*)"#).expect("a valid pattern")
});
/// The id in the head of a `///` block, or in its `attrs`.
static BLOCK_ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*(?:/{3,}[^\n|]*\|[^\n#]*#|attrs:[^\n]*(?-u:\b)id: *["']?| {6,}id: *["']?)([\w.:-]+)"#)
        .expect("a valid pattern")
});
/// Python-Markdown needs no space after the hashes of a heading.
static TIGHT_HEADING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^#{1,6}([^#\s][^#\n]*)").expect("a valid pattern"));
/// It may stand in a heading, which gives it a level.
static DOC_BLOCK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t#]*::: ?\w").expect("a valid pattern"));

pub fn call(call: &Call, outline: &mut Builder) -> bool {
    let is_include = matches!(call.name, "include" | "include-markdown");
    if let Some(path) = call.argument("").filter(|_| is_include) {
        let is_partial = call.argument("start").or(call.argument("end")).is_some();
        let is_run = |site| options(site, "plugins", "include-markdown").is_some();
        if call.rest.starts_with(['"', '\'']) && outline.site.is_some_and(is_run) {
            outline.require(path);
        }
        outline.depend_on(
            Dependency::Include { is_partial, keeps_folder: call.name != "include" },
            path,
        );
    }
    is_include
}

pub fn rest(outline: &mut Builder) {
    add_includes(outline);
    add_ids(outline);
}

fn add_includes(outline: &mut Builder) {
    let Some(site) = outline.site else { return };
    let snippets = options(site, "markdown_extensions", "snippets");
    for path in snippets.into_iter().flat_map(|it| texts(field(it, "auto_append"))) {
        outline.depend_on(Dependency::INCLUDE, path);
    }
    let doc = outline.doc;
    let body = doc.source(doc.body);
    for found in SNIPPET.captures_iter(if body.contains("8<") { body } else { "" }) {
        let lines = found.iter().skip(1).flatten().flat_map(|paths| paths.as_str().lines());
        for line in lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';')) {
            let path = line.split(':').next().unwrap_or_default();
            // In a code block the file must be there all the same, but is no Markdown.
            if !doc.is_code(Span::of(line, doc.text).start()) {
                let is_partial = path.len() < line.len();
                outline.depend_on(Dependency::Include { is_partial, keeps_folder: false }, path);
            }
            if snippets.is_some() && !is_external(line.rsplit_once("//").map_or("", |it| it.0)) {
                outline.require(path);
            }
        }
    }
    for found in outline.find("{!", &BANG_INCLUDE) {
        let is_partial = found.get(2).is_some();
        outline.depend_on(Dependency::Include { is_partial, keeps_folder: false }, &found[1]);
        if let Some(path) = found.get(1)
            && (has_extension(site, "include") || has_extension(site, "mdx_include"))
        {
            outline.require(path.as_str());
        }
    }
}

fn add_ids(outline: &mut Builder) {
    let text = outline.doc.text;
    let has_blocks = outline.doc.source(outline.doc.body).contains("///");
    if has_blocks {
        // The options of a block are indented, and so look like code.
        for (_, [id]) in BLOCK_ID.captures_iter(text).map(|found| found.extract()) {
            outline.id(Span::of(id, text), id);
        }
        for kind in ["figure-caption", "table-caption"].into_iter().filter(|it| text.contains(it)) {
            outline.anchor(AnchorKind::Id, Span::at(0), &format!("__{kind}_{ANY}"));
        }
    }
    for heading in outline.find("#", &TIGHT_HEADING) {
        let (whole, [title]) = heading.extract();
        outline.anchor(AnchorKind::LooseId, Span::of(whole, text), title);
    }
    let has_tabs = has_blocks || text.contains("=== ");
    let tabs: Vec<_> = TAB.captures_iter(if has_tabs { text } else { "" }).collect();
    for (index, tab) in tabs.iter().enumerate() {
        let span = Span::of(tab.get_match().as_str(), outline.doc.text);
        outline.anchor(AnchorKind::LooseId, span, &format!("{ANY}{}", &tab[1]));
        if index == 0 {
            outline.anchor(AnchorKind::Id, span, &format!("__tabbed_{ANY}"));
        }
    }
    outline.is_open |= !outline.find(":::", &DOC_BLOCK).is_empty();
}
