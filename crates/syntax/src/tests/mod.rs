//! What the parsers make of a text, shown as one line of blocks and inlines.

mod properties;

use super::*;
use crate::text::RelPath;

const SITE: Dialect = Dialect { heading_ids: true, json_front_matter: true, ..Dialect::GITHUB };
const LENIENT: Dialect =
    Dialect { lenient: true, heading_ids: true, indented_bodies: true, ..Dialect::GITHUB };

fn with<T>(name: &str, dialect: Dialect, text: &str, look: impl FnOnce(&Document) -> T) -> T {
    let path = RelPath::new(name);
    let doc = Document::parse(&path, text, dialect.for_file(&path));
    properties::assert_sound(&doc);
    look(&doc)
}

fn show(doc: &Document, node: Node) -> String {
    let inline = |inline: &Inline| match inline.kind {
        InlineKind::Text => doc.source(inline.span).to_owned(),
        InlineKind::SoftBreak => "↵".to_owned(),
        InlineKind::HardBreak => "⏎".to_owned(),
        kind => format!("{kind:?}‹{}›", doc.source(inline.span).replace("\r\n", "\n")),
    };
    let parts: Vec<String> = match node.children().next() {
        Some(_) => node.children().map(|child| show(doc, child)).collect(),
        None => node.inlines().iter().map(inline).collect(),
    };
    let name = match node.kind() {
        BlockKind::Paragraph => "P".to_owned(),
        BlockKind::Heading { level, explicit_id: Some(id) } => {
            format!("H{level}#{}", doc.source(id))
        }
        BlockKind::Heading { level, .. } => format!("H{level}"),
        BlockKind::List => "List".to_owned(),
        BlockKind::Code(code) if !code.closed => "Unclosed".to_owned(),
        BlockKind::Code(code) => format!("Block{}", doc.source(code.info)),
        kind => format!("{kind:?}"),
    };
    format!("{name}({})", parts.join("|"))
}

/// The tree of `text`, which must be the same with CRLF and a BOM.
#[track_caller]
fn tree(name: &str, dialect: Dialect, text: &str) -> String {
    let of = |text: &str| {
        with(name, dialect, text, |doc| {
            doc.top_level().map(|node| show(doc, node)).collect::<Vec<_>>().join(" ")
        })
    };
    assert_eq!(of(text), of(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    of(text)
}

fn github(text: &str) -> String {
    tree("a.md", Dialect::GITHUB, text)
}

fn mdx(text: &str) -> String {
    tree("a.mdx", SITE, text)
}

fn links(dialect: Dialect, text: &str) -> Vec<String> {
    with("a.md", dialect, text, |doc| {
        let show =
            |link: &Link| format!("{:?} {} → {}", link.form, doc.source(link.text), link.url);
        doc.links.iter().map(show).collect()
    })
}

#[test]
fn text_is_joined_and_parted_at_entities_and_escapes() {
    assert_eq!(
        github("\\*a [b] * c&amp;d &bogus; \\\\\\_e  \nf\\\ng \nh"),
        "P(Escape‹\\*›|a [b] * c|Entity‹&amp;›|d &bogus; |Escape‹\\\\›|Escape‹\\_›|e|⏎|f|⏎|g|↵|h)"
    );
    assert_eq!(github("# \\#a\n- \\*b"), "H1(Escape‹\\#›|a) List(Item(P(Escape‹\\*›|b)))");
}

#[test]
fn a_tight_item_gets_a_paragraph() {
    assert_eq!(github("- [x] *a*\n  - b\n- c"), "List(Item(P(a)|List(Item(P(b))))|Item(P(c)))");
}

#[test]
fn fences_know_whether_they_are_closed() {
    assert_eq!(
        github("```rs\n{{ a }}\n```\n~~~\nb\n"),
        "Blockrs(Code‹{{ a }}\n›) Unclosed(Code‹b›)"
    );
    assert_eq!(github("> ```\n> a\n\n```\n```"), "Quote(Unclosed(Code‹> a›)) Block()");
}

#[test]
fn destinations_are_found_in_the_source() {
    assert_eq!(
        links(SITE, "[a](<b c> 't') [![d](e\\_f)](g&amp;h) [i][] [j]()\n\n[i]:\n  /k 'l'\n"),
        [
            "Inline a → b c",
            "Inline ![d](e\\_f) → g&h",
            "Inline d → e_f",
            "Reference i → /k",
            "Inline j → ",
            "Definition i → /k"
        ]
    );
}

#[test]
fn a_destination_may_hold_a_template() {
    assert_eq!(
        links(SITE, "[a]({{ site.url }}/x) [b]({{< ref \"c d\" >}}#e)"),
        ["Inline a → {{ site.url }}/x", "Inline b → {{< ref \"c d\" >}}#e"]
    );
}

#[test]
fn only_lenient_renderers_allow_a_space_in_a_destination() {
    assert_eq!(links(LENIENT, "[a](my file.md \"b c\")"), ["Inline a → my file.md"]);
    assert!(links(SITE, "[a](my file.md)").is_empty());
}

#[test]
fn an_unclosed_template_is_text() {
    assert_eq!(github("a {{ b {{ c }} {% d\n\ne }}"), "P(a {{ b |Template‹{{ c }}›| {% d) P(e }})");
    assert_eq!(github("a {{ `b }}`"), "P(a {{ |CodeSpan‹`b }}`›)");
}

#[test]
fn liquid_pairs_change_their_bodies() {
    assert_eq!(
        github("{% raw %}{{ a }}{% endraw %} {%- comment -%}\n\n[b](c){% endcomment %}"),
        "P(Template‹{% raw %}›|{{ a }}|Template‹{% endraw %}›| |Comment‹{%- comment -%}\n\n[b](c){% endcomment %}›)"
    );
    assert_eq!(
        github("{{< highlight go >}}\n# a\n\n{{< /highlight >}}"),
        "P(Template‹{{< highlight go >}}›|Code‹\n# a\n\n›|Template‹{{< /highlight >}}›)"
    );
}

#[test]
fn a_shortcode_that_closes_itself_has_no_body() {
    assert_eq!(
        github("{{< code />}}a{{< code >}}src/code{{< /code >}}"),
        "P(Template‹{{< code />}}›|a|Template‹{{< code >}}›|Code‹src/code›|Template‹{{< /code >}}›)"
    );
}

#[test]
fn a_fence_may_be_indented_below_a_shortcode() {
    assert_eq!(
        github("{{< tab >}}\n    ```sh\n    a\n\n    b\n    ```\nc"),
        "P(Template‹{{< tab >}}›) Blocksh(Code‹    a\n\n    b\n›) P(c)"
    );
}

#[test]
fn lenient_renderers_read_markdown_below_a_span_tag() {
    for tag in ["<em>", "<div markdown=\"1\">"] {
        assert_eq!(links(LENIENT, &format!("{tag}\n[a](b)")), ["Inline a → b"]);
        assert!(links(SITE, &format!("{tag}\n[a](b)")).is_empty());
    }
}

#[test]
fn a_bare_url_ends_where_markup_starts() {
    assert_eq!(github("http://a.io**b**"), "P(Url‹http://a.io›|b)");
    assert_eq!(
        links(SITE, "http://a.io[b](c)"),
        ["Auto http://a.io → http://a.io", "Inline b → c"]
    );
}

#[test]
fn the_body_of_a_wide_item_or_an_indented_footnote_is_no_code() {
    assert_eq!(links(LENIENT, "  1.  a\n\n    [b](c)"), ["Inline b → c"]);
    assert_eq!(github("a\n\n  [^1]:\n    b {{ c }}"), "P(a) Footnote(P(b |Template‹{{ c }}›))");
}

#[test]
fn a_quote_mark_does_not_end_a_tag() {
    assert_eq!(github("> a <b\n> c=\"d\">e"), "Quote(P(a |Tag‹<b\n> c=\"d\">›|e))");
}

#[test]
fn a_line_of_php_is_a_block_of_its_own() {
    assert_eq!(github("<?php a ?>\n    b"), "Html(Tag‹<?php a ?>›) Block(Code‹b›)");
}

#[test]
fn prices_are_not_math() {
    assert_eq!(links(SITE, "$5 for [a](b) and $10, or $[c](d)$").len(), 2);
    assert_eq!(github("$5-$10 $a_1*b$ \\(c\\)"), "P($5-$10 |Math‹$a_1*b$›| |Math‹\\(c\\)›)");
    assert_eq!(github("$$\n- a\n\n= b\n$$"), "P(Math‹$$\n- a\n\n= b\n$$›)");
}

#[test]
fn bare_urls_leave_their_punctuation() {
    assert_eq!(
        links(
            SITE,
            "(https://a.io/_b_/(c)), **www.d.io**. e@f.io [http://g.io](http://h.io) <i@j.io>"
        ),
        [
            "Auto https://a.io/_b_/(c) → https://a.io/_b_/(c)",
            "Auto www.d.io → http://www.d.io",
            "Auto e@f.io → mailto:e@f.io",
            "Inline http://g.io → http://h.io",
            "Auto i@j.io → mailto:i@j.io"
        ]
    );
}

#[test]
fn html_in_markdown_is_parted_into_tags_and_text() {
    assert_eq!(
        github("ref<SYS> <code>*a*</code>"),
        "P(ref|Tag‹<SYS>›| |Tag‹<code>›|Code‹*a*›|Tag‹</code>›)"
    );
    assert_eq!(
        github("<div a=\"{{ \"b\" }}\">\n  `c &lt; <!-- d -->\n</div>\n"),
        "Html(Tag‹<div a=\"{{ \"b\" }}\">›|↵|`c |Entity‹&lt;›| |Comment‹<!-- d -->›|↵|Tag‹</div>›)"
    );
    assert_eq!(github("<!-- a\n\nb -->\n# c"), "Html(Comment‹<!-- a\n\nb -->›) H1(c)");
}

#[test]
fn markdown_may_follow_a_jsx_tag_and_be_indented() {
    assert_eq!(
        mdx(
            "import A from 'a'\n\n<A b={c > 1}>\n    ## d\n    - e\\\n      f\n        - g\n\n    ```js\n    {\n    ```\n</A>\n"
        ),
        "Html(Template‹import A from 'a'›) Html(Tag‹<A b={c > 1}>›) H2(d) List(Item(P(e|⏎|f)|List(Item(P(g))))) Blockjs(Code‹    {\n›) Html(Tag‹</A>›)"
    );
    assert_eq!(
        mdx("  a {b({c: '}'})}\n    d {/* e */}"),
        "P(a |Template‹{b({c: '}'})}›|↵|d |Comment‹{/* e */}›)"
    );
}

#[test]
fn the_body_of_an_admonition_is_markdown() {
    assert_eq!(
        tree(
            "a.md",
            LENIENT,
            "!!! note \"A\"\n    b\n\n    === \"C\"\n\n        d\n\n            e\n\nf"
        ),
        "P(Template‹!!! note›| \"A\") P(b) P(Template‹===›| \"C\") P(d) Block(Code‹e›) P(f)"
    );
}

#[test]
fn explicit_ids_leave_the_heading_where_the_dialect_has_them() {
    for id in ["{#b}", "{ #b }", "{: #b .c}", "<!-- #b -->", "[#b]"] {
        assert_eq!(tree("a.md", SITE, &format!("## a {id}\n")), "H2#b(a)");
    }
    assert_eq!(
        mdx("## a {/* #b */}\n## c \\{#d}\n## e {f}"),
        "H2#b(a) H2#d(c) H2(e |Template‹{f}›)"
    );
    assert_eq!(github("## a {#b}"), "H2(a {#b})");
    assert_eq!(tree("a.md", SITE, "## GET /{id}\n## Fix [#12]"), "H2(GET /{id}) H2(Fix [#12])");
}

#[test]
fn a_wikilink_runs_to_the_first_closing_pair() {
    assert_eq!(
        links(
            Dialect::OBSIDIAN,
            "![[A [live].mp3]] [[ B#c \\|d]] [[e [[F]]\n\n|g|h|\n|-|-|\n|i|[[J|k]]|"
        ),
        ["Wiki A [live].mp3 → A [live].mp3", "Wiki d → B#c", "Wiki F → F", "Wiki k → J"]
    );
    let none = "\\[[A]] [[]] [[{{b}}]] `[[C]]` %% [[D]] %% [[E\nF]] <% [[G]] %>\n\n    [[H]]";
    assert_eq!(links(Dialect::OBSIDIAN, none), [""; 0]);
    assert_eq!(links(Dialect::OBSIDIAN, "[[1]](/a)"), ["Inline [1] → /a"]);
}

#[test]
fn html_files_have_blocks() {
    assert_eq!(
        tree(
            "a.html",
            SITE,
            "<!DOCTYPE html>\n<h2>A</h2>\n<p>b <b>*c*</b>\n  d</p><script>e<f</script>"
        ),
        "Html(Tag‹<!DOCTYPE html>›) H2(Tag‹<h2>›|A|Tag‹</h2>›) P(Tag‹<p>›|b |Tag‹<b>›|*c*|Tag‹</b>›|↵|d|Tag‹</p>›) Html(Tag‹<script>›|Code‹e<f›|Tag‹</script>›)"
    );
}

#[test]
fn only_the_text_of_a_component_is_prose() {
    let prose = |name, text| {
        with(name, SITE, text, |doc| doc.prose().map(|it| doc.source(it.span)).collect::<String>())
    };
    let script = "const a = <T>(b: T) => b < 1 ? '<i>c</i>' : <p d=\"e\">It's {f}<b>g</b></p>;\n";
    assert_eq!(prose("a.tsx", script), "It's g");
    assert_eq!(prose("a.astro", "---\nlet a = 1\n---\n<p>b {c}</p>"), "b ");
}

#[test]
fn plain_text_leads_back_to_the_source() {
    with("a.md", Dialect::OBSIDIAN, "- *a* &amp; `b` [[C|dé]] {{ e }}<br>f\n- g", |doc| {
        let plain = Plain::of(doc, &doc.inlines);
        assert_eq!(plain.text, "a & b dé \u{fffc}\nf\ng");
        assert_eq!(doc.source(plain.span(0..3)), "a* &amp;");
        assert_eq!(doc.source(plain.span(7..9)), "é");
        assert_eq!(plain.inline_at(4).map(|inline| inline.kind), Some(InlineKind::CodeSpan));
    });
}

#[test]
fn an_ignore_comment_covers_the_next_block() {
    let text = "<!-- canonry-ignore a, b -->\n<!-- canonry-ignore -->\n- c\n- d\n\ne <!-- canonry-ignored -->";
    with("a.md", SITE, text, |doc| {
        let ignores = doc.ignores();
        assert_eq!(
            ignores.iter().map(|it| it.words.split_whitespace().count()).collect::<Vec<_>>(),
            [2, 0]
        );
        assert!(ignores.iter().all(|it| doc.source(it.span).ends_with("- d")));
    });
}

#[test]
fn front_matter_is_split_off_even_when_faulty() {
    let read = |text| {
        with("a.md", SITE, text, |doc| {
            let value = doc.front_matter.as_ref().map(|it| it.value.is_ok());
            (value, doc.source(doc.body).to_owned())
        })
    };
    assert_eq!(read("\u{feff}---\r\na: 1\r\n---\r\nb"), (Some(true), "b".into()));
    assert_eq!(read("---\n---\nb"), (Some(true), "b".into()));
    assert_eq!(read("+++\na = \n+++\nb"), (Some(false), "b".into()));
    assert_eq!(read("{\n\"a\": 1\n}\nb"), (Some(true), "b".into()));
    assert_eq!(read("---\na: 1\n\nb"), (Some(false), "\nb".into()));
    assert_eq!(read("---\nb\n---").0, None);
}

#[test]
fn data_keeps_its_spelling_and_spans() {
    let text = "a: &x {b: no, c: 1.10}\nd:\n  <<: *x\n  b: 'é' # f\ng:\n";
    let value = Value::parse(DataFormat::Yaml, text).unwrap();
    assert_eq!(value.at(&["a", "b"]).unwrap().data, Data::String("no".into()));
    assert_eq!(value.at(&["d", "c"]).unwrap().data, Data::Number("1.10".into()));
    assert_eq!(&text[value.at(&["d", "b"]).unwrap().span], "'é'");
    assert_eq!(&text[value.get("a").unwrap().span], "{b: no, c: 1.10}");
    assert_eq!(value.get("g").unwrap().data, Data::Null);
    let json =
        Value::parse(DataFormat::Json, "{/* a */ \"b\": [1, \"\\u00e9\",], // c\n}").unwrap();
    assert_eq!(json.get("b").unwrap().items()[1].as_str(), Some("é"));
    let toml = Value::parse(DataFormat::Toml, "z = 2020-01-02\n[a]\nb = 1").unwrap();
    assert_eq!(toml.entries()[0].value.as_str(), Some("2020-01-02"));
}

#[test]
fn only_another_document_may_follow_the_first() {
    let parse = |text| Value::parse(DataFormat::Yaml, text);
    assert_eq!(parse(" a: [1]\nb: 2\n").unwrap_err().span.start(), 8);
    assert_eq!(parse("{a: 1}\nb: 2\n").unwrap_err().span.start(), 7);
    for text in [" a: [1]\n# b\n", "a: [1]\n---\nb: [\n", "a: [1]\n...\nb: 2\n", "{a: 1}\n\n"] {
        assert_eq!(parse(text).unwrap().entries().len(), 1, "{text}");
    }
}

#[test]
fn a_repeated_key_is_an_error_at_the_second() {
    let text = "a: 1\na: 2";
    assert_eq!(Value::parse(DataFormat::Yaml, text).unwrap_err().span.start(), 5);
    let tolerant = Value::parse_tolerant(DataFormat::Yaml, text, (0..text.len()).into()).unwrap();
    assert_eq!(tolerant.get("a").unwrap().as_str(), Some("2"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refusal =
        |text: &str| with("a.md", SITE, text, |doc| doc.refusal.clone()).unwrap_or_default();
    let laughs: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert!(refusal(&format!("---\na0: &a0 x\n{laughs}---\n")).contains("100,000"));
    assert!(refusal("---\rtitle: A\r---\r").contains("CR alone"));
    assert_eq!(refusal("A stray\rmark.\n"), "");
    assert!(refusal(&">".repeat(10_000)).contains("128"));
    assert!(refusal(&format!("---\na: {}\n---\n", "[".repeat(500))).contains("128"));
    assert_eq!(refusal(&"- ".repeat(100).replace("- - - ", "- + - ")), "");
    for (format, head) in [(DataFormat::Json, ""), (DataFormat::Toml, "a = ")] {
        let deep = format!("{head}{}{}", "[".repeat(500), "]".repeat(500));
        assert!(Value::parse(format, &deep).unwrap_err().past_limit, "{format:?}");
    }
}

#[test]
fn utf_16_has_no_body() {
    assert_eq!(with("a.md", SITE, "\x1a\x1a#\0 \0a\0", |doc| doc.body.len()), 0);
}
