//! The `[To be designed]` that a template leaves in each section until it is written.

use canonry_syntax::Document;
use canonry_syntax::text::Span;
use regex::regex;

/// Those that a reader sees, in source order.
pub fn placeholders_in<'d>(doc: &'d Document) -> impl Iterator<Item = Span> + 'd {
    let found = regex!(r"(?i-u)\[to\s+be\s+designed\\?\]").find_iter(doc.text);
    found.map(|found| Span::from(found.range())).filter(|span| {
        let inline = doc.inline_at(span.start() + 1);
        inline.is_some_and(|it| !it.kind.is_code() && !it.style.struck)
    })
}
