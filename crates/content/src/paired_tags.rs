//! The bodies of shortcodes and Liquid blocks. The site's own code renders them, as Markdown, as
//! code or as anything else, so no rule can say how they look.

use canonry_syntax::text::Span;
use canonry_syntax::{Document, InlineKind};
use rustc_hash::FxHashMap;

/// Liquid's own blocks leave their body as it is.
const TRANSPARENT: &[&str] = &["raw", "if", "unless", "for"];

/// The outermost bodies, in source order.
pub fn bodies(doc: &Document) -> Vec<Span> {
    let mut open = FxHashMap::default();
    let mut bodies: Vec<Span> = Vec::new();
    for tag in doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Template) {
        let Some(name) = name_of(doc.source(tag.span)) else { continue };
        let closed = name.strip_prefix('/').or(name.strip_prefix("end"));
        if let Some(start) = closed.and_then(|name| open.remove(name)) {
            while bodies.pop_if(|inner| inner.start() >= start).is_some() {}
            bodies.push(Span::new(start, tag.span.start()));
        } else if !TRANSPARENT.contains(&name) {
            open.insert(name, tag.span.end());
        }
    }
    bodies
}

/// `note` of `{{< note >}}` or `{% note %}`; `/note` or `endnote` of their partners.
pub fn name_of(tag: &str) -> Option<&str> {
    let inner = ["{{<", "{{%", "{%"].iter().find_map(|opener| tag.strip_prefix(opener))?;
    let inner = inner.trim_start_matches(['-', ' ']);
    inner.split(|c: char| c.is_whitespace() || "%>(".contains(c)).next()
}
