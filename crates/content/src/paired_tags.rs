//! The bodies of shortcodes, Liquid blocks and directives. The site's own code renders them, as
//! Markdown, as code or as anything else, so no rule can say how they look.

use canonry_syntax::text::{Span, SpanSet};
use canonry_syntax::{Document, InlineKind};
use regex::regex;
use rustc_hash::FxHashMap;

/// Liquid's own blocks leave their body as it is.
const TRANSPARENT: &[&str] = &["raw", "if", "unless", "for"];

pub fn bodies(doc: &Document) -> SpanSet {
    let mut open = FxHashMap::default();
    let mut bodies: Vec<Span> = literal_blocks(doc).collect();
    for tag in doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Template) {
        let Some(name) = name_of(doc.source(tag.span)) else { continue };
        let closed = name.strip_prefix('/').or(name.strip_prefix("end"));
        if let Some(start) = closed.and_then(|name| open.remove(name)) {
            bodies.push(Span::new(start, tag.span.start()));
        } else if !TRANSPARENT.contains(&name) {
            open.insert(name, tag.span.end());
        }
    }
    SpanSet::from_iter(bodies)
}

/// The `:::` blocks that hold no prose, but code, a diagram or a list of pages.
pub fn literal_blocks(doc: &Document) -> impl Iterator<Item = Span> {
    let blocks = regex!(
        r"(?ms)^[ \t>]*:::+[ \t{.]*(?:code|code-block|eval-rst|math|mermaid|plantuml|raw|toctree|v-pre)\}?\s.*?^[ \t>]*:::"
    );
    blocks.find_iter(doc.source(doc.body)).map(|found| Span::of(found.as_str(), doc.text))
}

/// `note` of `{{< note >}}` or `{% note %}`; `/note` or `endnote` of their partners.
pub fn name_of(tag: &str) -> Option<&str> {
    let inner = ["{{<", "{{%", "{%"].iter().find_map(|opener| tag.strip_prefix(opener))?;
    let inner = inner.trim_start_matches(['-', ' ']);
    inner.split(|c: char| c.is_whitespace() || "%>(".contains(c)).next()
}
