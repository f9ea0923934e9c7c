//! What holds for any text in any dialect.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{LENIENT, SITE, with};
use crate::scan::Scanner;
use crate::text::Span;
use crate::*;

pub const READINGS: &[(&str, Dialect)] = &[
    ("a.md", Dialect::GITHUB),
    ("a.md", Dialect::OBSIDIAN),
    ("a.md", SITE),
    ("a.md", LENIENT),
    ("a.mdx", SITE),
    ("a.html", SITE),
    ("a.astro", SITE),
    ("a.tsx", SITE),
    ("a.txt", SITE),
];

#[rustfmt::skip]
pub const PIECES: &[&str] = &[
    "\n", "\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "a", "b c", "é", "語", "\u{a0}", "\u{feff}",
    "# ", "> ", "- ", "1. ", "---", "===", "+++", "```", "~~~", "`", "*", "**", "_", "~~", "\\", "|",
    "|-|-|\n", "[", "]", "](", ")", "(", "![", "[[", "]]", "[a]", "[a]: ", "[]", "[^a]", "[^a]: ", "[ ] ",
    "<", ">", "<a", "<a b=\"", "<p>", "</p>", "<A>", "/>", "<pre>", "</pre>", "<code>", "</code>",
    "<div markdown>", "<!--", "-->", "<!-- canonry-ignore -->", "<?", "?>", "<%", "%>", "%%", "{", "}",
    "{{", "}}", "{%", "%}", "{{<", ">}}", "{#a}", "[#a]", "{: ", "/*", "*/", "{% raw %}", "{% endraw %}",
    "{% highlight %}", "{% endhighlight %}", "{% comment %}", "{% endcomment %}", "$", "$$", "\\(", "\\)",
    "&amp;", "&", "&#1;", "\"", "'", "=", ": ", ", ", "!!! a", "=== \"", ":   ", "import ", "http://a.io",
    "www.", "@a.io", "&a ", "*a", "? ", "<<: ", "\0",
];

pub fn assert_sound(doc: &Document) {
    let within = |span: Span, outer: Span| {
        assert!(
            doc.text.get(span.range()).is_some() && outer.covers(span),
            "{span:?} in {outer:?}"
        );
    };
    assert!(doc.inlines.is_sorted_by(|a, b| a.span.end() <= b.span.start()));
    assert!(doc.nodes().is_sorted_by_key(|node| node.span().start()));
    assert!(doc.links.is_sorted_by_key(|link| link.span.start()));
    for node in doc.nodes() {
        within(node.span(), node.parent().map_or(doc.body, Node::span));
        node.inlines().iter().for_each(|inline| within(inline.span, node.span()));
        match node.kind() {
            BlockKind::Code(code) => {
                [code.info, code.content].iter().for_each(|&it| within(it, doc.body))
            }
            BlockKind::Heading { explicit_id: Some(id), .. } => within(id, node.span()),
            _ => {}
        }
    }
    for inline in &doc.inlines {
        let holder = doc.node_at(inline.span.start()).expect("a block around each inline");
        assert!(holder.is_text() || matches!(holder.kind(), BlockKind::Code(_)), "{inline:?}");
        assert!(inline.kind != InlineKind::Text || !doc.source(inline.span).contains('\n'));
    }
    for link in &doc.links {
        within(link.text, link.span);
        within(
            link.destination,
            if link.form == LinkForm::Reference { doc.body } else { link.span },
        );
    }
    for tag in &doc.tags {
        let parts =
            tag.attributes.iter().flat_map(|it| [it.span, it.name, it.value.unwrap_or(it.name)]);
        parts.chain([tag.name]).for_each(|span| within(span, tag.span));
    }
    doc.ignores().iter().for_each(|ignore| within(ignore.span, Span::new(0, doc.text.len())));
    let plain = Plain::of(doc, &doc.inlines);
    for (at, character) in plain.text.char_indices().take(1000) {
        within(plain.span(at..at + character.len_utf8()), doc.body);
    }
}

fn texts() -> impl Strategy<Value = String> {
    proptest::collection::vec(proptest::sample::select(PIECES), 0..30).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_document_is_sound(text in texts()) {
        for &(name, dialect) in READINGS {
            with(name, dialect, &text, |_| ());
        }
    }

    #[test]
    fn masks_keep_their_length(text in texts()) {
        for dialect in [Dialect::OBSIDIAN, LENIENT, Dialect { language: Language::Mdx, ..SITE }] {
            let (islands, mask) = Scanner::new(&text, Span::new(0, text.len()), dialect).scan();
            prop_assert_eq!(mask.into_text().len(), text.len());
            prop_assert!(islands.is_sorted_by(|a, b| a.span.end() <= b.span.start()));
        }
    }

    #[test]
    fn data_spans_are_whole_characters(text in texts()) {
        for format in [DataFormat::Yaml, DataFormat::Toml, DataFormat::Json] {
            let spans: Vec<Span> = match Value::parse(format, &text) {
                Ok(value) => value.walk().map(|value| value.span).collect(),
                Err(error) => vec![error.span],
            };
            prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some()));
        }
    }
}
