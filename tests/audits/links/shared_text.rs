//! Includes, shortcodes and components: the links and ids that they bring to a page.

use super::{LINK_RULES, verdicts};
use crate::testing::fixed;

#[test]
fn an_include_must_name_a_file() {
    let page = "{{#include part.md}}\n\n```rust\n{{#include BAD.rs:main}}\n\\{{#include shown.rs}}\n{{#include ../out/MAYBE.rs}}\n```\n";
    verdicts(&[
        ("book.toml", ""),
        (".gitignore", "out/\n"),
        ("src/SUMMARY.md", "- [A](a.md)\n"),
        ("src/a.md", page),
        ("src/part.md", "A\n"),
    ]);
    let page = "--8<-- \"bits/Tide.md\"\n\n--8<-- \"https://far.example/a.md\"\n";
    let config = "markdown_extensions: [pymdownx.snippets]\n";
    let files = [("docs/a.md", page), ("mkdocs.yml", config), ("bits/tide.md", "A\n")];
    assert_eq!(fixed(LINK_RULES, &files), page.replace("Tide", "tide"));
}

#[test]
fn a_theme_may_bring_an_include() {
    verdicts(&[("_config.yml", "title: A\n"), ("a.md", "---\n---\n{% include BAD.html %}\n")]);
    verdicts(&[
        ("_config.yml", "theme: minima\n"),
        ("a.md", "---\n---\n{% include head.html %}\n"),
    ]);
}

#[test]
fn an_included_definition_counts_where_a_page_uses_it() {
    verdicts(&[
        ("_config.yml", "title: A\n"),
        ("_includes/refs.md", "[Lock]: /BAD.html\n[spare]: /none.html\n[weir]: /a.html\n"),
        ("a.md", "---\n---\nPast [the gate][lock] and the [weir].\n\n{% include refs.md %}\n"),
    ]);
}

#[test]
fn a_markdown_component_is_a_part_of_its_page() {
    verdicts(&[
        (".vitepress/config.js", "export default {}\n"),
        (".vitepress/theme/components/tide-note.md", "## Tides\n\n[BAD](/none)\n"),
        ("a.md", "<TideNote />\n\n[a](#tides)\n[BAD](#winds)\n"),
    ]);
}

#[test]
fn a_shortcode_adds_just_the_ids_that_its_template_shows() {
    let page = "\
{{< map >}}

{{< step \"Cast off\" >}}

[a](#chart) [b](#pin-north)
[MAYBE](#cast-off)
[BAD](#moor)
";
    verdicts(&[
        ("hugo.toml", "baseURL = \"/\"\n"),
        (
            "layouts/shortcodes/map.html",
            "<p id=\"chart\">{{ range .Params }}<i id=\"pin-{{ . }}\">{{ end }}",
        ),
        ("layouts/shortcodes/step.html", "<h3 id=\"{{ .Get 0 | anchorize }}\">{{ .Get 0 }}</h3>"),
        (
            "layouts/shortcodes/all.html",
            "{{ range site.Data.knots }}<h3 id=\"{{ .key }}\">{{ end }}",
        ),
        ("content/a.md", page),
        ("content/b.md", "{{< all >}}\n\n[MAYBE](#moor)\n"),
    ]);
}

#[test]
fn a_component_is_read_with_those_that_it_uses() {
    let page = |name, word| {
        format!("import It from '@site/src/{name}'\n\n<It />\n\n[a](#gauge)\n[{word}](#none)\n")
    };
    verdicts(&[
        ("docusaurus.config.js", "module.exports = { baseUrl: '/' }\n"),
        (
            "src/Panel.jsx",
            "import Gauge from './Gauge'\nexport default () => <div><Gauge /></div>\n",
        ),
        ("src/Gauge.jsx", "export default () => <meter id=\"gauge\" />\n"),
        ("src/Api.jsx", "import Spec from 'spec-viewer'\nexport default () => <Spec />\n"),
        ("docs/a.mdx", &page("Panel", "BAD")),
        ("docs/b.mdx", &page("Api", "MAYBE").replace("[a]", "[MAYBE]")),
    ]);
}

#[test]
fn a_fragment_that_could_never_be_reported_is_unknown() {
    verdicts(&[
        ("_config.yml", "title: A\n"),
        ("a.md", "---\n---\n## {{ page.title }}\n\n[MAYBE](#any)\n"),
    ]);
}
