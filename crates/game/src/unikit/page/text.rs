//! The text of a block that counts.

use canonry_syntax::{Document, Inline, InlineKind, Node, Plain};

/// What a block shows, less what is struck, a URL or a block of code.
pub(super) fn live_text(doc: &Document, node: Node) -> Plain {
    let reread = |inline: &Inline| {
        let before = &doc.text[..inline.span.start()];
        let kind = match inline.kind {
            InlineKind::Url | InlineKind::Code => InlineKind::Template,
            // `ref<SYS>`, `list<int>` and `SYS-<slug>` only look like HTML.
            InlineKind::Tag if ["ref", "list", "-"].iter().any(|word| before.ends_with(word)) => {
                InlineKind::Text
            }
            other => other,
        };
        Inline { kind, ..*inline }
    };
    let live: Vec<_> = node.inlines().iter().filter(|i| !i.style.struck).map(reread).collect();
    Plain::of(doc, &live)
}
