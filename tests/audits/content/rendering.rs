//! What a renderer drops or shows as source, each judged as the site's own renderer would.

use super::{HUGO, JEKYLL, MKDOCS, rule};
use crate::testing::check;

const VITEPRESS: (&str, &str) = ("content/.vitepress/config.js", "export default {}\n");

#[test]
fn a_placeholder_is_taken_for_a_tag() {
    rule("placeholder-hidden")
        .fires_on(&["Call <harbor name> now.", "It gives a List<T>.", "| A |\n| - |\n| <path> |"])
        .spares(&[
            "Call `<harbor>` or \\<harbor> or &lt;harbor>.",
            "A <tide-clock>dial</tide-clock>, a <tide-clock/> and<br>a line.",
            "A <tide-clock zone=\"utc\"> shows it.",
            "Write to <pilot@harbor.example>.",
            "{{< code >}}\nCall <harbor> now.\n{{< /code >}}",
            ":::{toctree}\nTide tables <tides>\n:::",
        ]);
}

#[test]
fn a_table_loses_cells_or_is_none() {
    let surplus = "| A | B |\n| - | - |\n| 1 | 2 | three |";
    let glued = "Times:\n| A | B |\n| - | - |\n| 1 | 2 |";
    let piped = "| A | B |\n| - | - |\n| 1 | `x|y` |";
    let short_header = "| A | B |\n| - | - | - |\n| 1 | 2 | 3 |";
    rule("table-malformed")
        .fires_on(&[surplus, piped, short_header, "| A | B |\n| 1 | 2 |"])
        .spares(&[glued, "| A | B |\n| - | - |\n| 1 | 2 | |\n| 3 |", "Either a | b\nor c | d."]);
    rule("table-malformed").beside(&[MKDOCS]).fires_on(&[surplus, glued]).spares(&[piped]);
    rule("table-malformed").beside(&[HUGO]).spares(&[short_header]);
    rule("table-malformed")
        .beside(&[JEKYLL])
        .spares(&[&format!("---\n---\n{surplus}"), "---\n---\n:- | :-\nA | B\n:- | :-\n1 | 2"]);
    rule("unclosed-code").beside(&[MKDOCS]).spares(&[piped]);
}

#[test]
fn a_fence_closes_beside_the_end_of_liquids_raw() {
    let page = |end: &str| format!("---\n---\n{{% raw %}}\n```sh\nls\n{end}\n\nThen sail.");
    let (before, after) = (page("{% endraw %}```"), page("``` {% endraw %}"));
    rule("unclosed-code")
        .beside(&[JEKYLL])
        .spares(&[&before, &after])
        .fires_on(&[&page("{% endraw %}``"), &page("{{ tide }}```")]);
    rule("unclosed-code").fires_on(&[&before]);
}

#[test]
fn a_list_needs_a_blank_line_where_the_renderer_says_so() {
    let glued = "Bring:\n- rope\n- oars";
    rule("list-not-rendered").spares(&[glued]);
    rule("list-not-rendered")
        .beside(&[MKDOCS])
        .fires_on(&[glued, "Steps:\n1. Cast off"])
        .spares(&["## Bring\n- rope", "- Bring:\n    - rope\n    - oars", "It is late\n- or so."])
        .mends(&[
            (glued, "Bring:\n\n- rope\n- oars"),
            ("> Bring:\n> - rope", "> Bring:\n>\n> - rope"),
        ]);
}

#[test]
fn a_block_left_open_takes_in_the_page() {
    let admonition = "::: warning\n\nIt is deep.\n\n## Winds\n\nWesterly.";
    rule("block-unclosed")
        .fires_on(&["<details>\n\nAt noon.\n\n## Winds", "<!-- later\n\n## Winds\n\nWesterly."])
        .spares(&[
            admonition,
            "## Winds\n\n<details>\n\nWesterly.",
            "`<details>`\n\na\n\n## Winds",
        ]);
    rule("block-unclosed")
        .beside(&[VITEPRESS])
        .fires_on(&[admonition])
        .spares(&["::: warning\nIt is deep.\n:::\n\n## Winds", "## Winds\n\n::: tip\nWesterly."]);
    rule("block-unclosed")
        .beside(&[MKDOCS])
        .fires_on(&["!!! note\nIt is deep.", "!!! note\n\n  It is deep."])
        .spares(&["!!! note\n    It is deep.", "!!! note \"It is deep.\"\n\nRow on."]);
}

#[test]
fn a_conflict_counts_outside_code() {
    let conflict = "<<<<<<< HEAD\nNoon.\n=======\nSix.\n>>>>>>> late";
    rule("conflict-marker").fires_on(&[conflict]).spares(&[
        &format!("```\n{conflict}\n```"),
        "Look for <<<<<<< in it.",
        "Tides\n=======",
    ]);
}

#[test]
fn links_that_show_as_text_or_lead_nowhere() {
    rule("malformed-link")
        .fires_on(&[
            "<div>See [the chart](https://harbor.example/).</div>",
            "Read [the tide table][tides] first.",
            "[Chart](http://https://harbor.example/)",
            "[Chart](https:/harbor.example/)",
            "[Chart](htps://harbor.example/)",
            "[Chart](localhost:4000)",
        ])
        .spares(&[
            "<div>\n\nSee [the chart](https://harbor.example/).\n\n</div>",
            "<pre>[the chart](https://harbor.example/)</pre>",
            "Read depth[x][y], filed as [pier][urgent].",
            "[Chart](charts://open) at [an archive](https://old.example/https://harbor.example/)",
        ]);
    rule("cms-url-internal")
        .fires_on(&["[Log](file:///home/pilot/log.md)", "![Pier](D:/photos/pier.png)"])
        .spares(&["Open <file:///tmp/log.html>."]);
}

#[test]
fn another_generators_tag() {
    let (liquid, shortcode) = ("{% include tides.html %}", "{{< tides >}}");
    rule("template-unexpanded").beside(&[HUGO]).fires_on(&[liquid]).spares(&[shortcode]);
    rule("template-unexpanded").beside(&[MKDOCS]).fires_on(&[liquid, shortcode]);
    let macros = ("mkdocs.yml", "site_name: Harbor\ndocs_dir: content\nplugins: [macros]\n");
    rule("template-unexpanded").beside(&[macros]).spares(&[liquid]);
}

#[test]
fn marks_that_harm_nothing() {
    rule("broken-italic").spares(&[
        "![A *bright star](star.png)",
        "It takes 2 *width of rope.",
        "It is free. *\n\n*Not in winter.",
    ]);
    rule("unclosed-code")
        .spares(&["![The `E4 sign](sign.png)", "- Run:\n  ```sh\n  tides\n- Then sail."])
        .fires_on(&["- Run:\n  ```sh\n  tides\n\n  Then you can sail.\n- Rest."]);
    rule("img-spaces-in-path")
        .beside(&[("content/old pier.png", "")])
        .spares(&["<img src=\"old pier.png\" alt=\"The pier\">"]);
}

#[test]
fn an_image_is_unused_if_nothing_links_to_it_or_names_it() {
    let files = [
        ("docs/a.md", "![The pier](img/pier.png)\n\n{{< photo \"quay\" >}}\n"),
        ("theme/site.css", "body { background: url(../docs/img/waves.png) }\n"),
        ("docs/img/pier.png", ""),
        ("docs/img/pier@2x.png", ""),
        ("docs/img/quay.png", ""),
        ("docs/img/waves.png", ""),
        ("docs/img/favicon.png", ""),
        ("docs/img/wreck.png", "x"),
        ("app/button.png", ""),
    ];
    let found = check("content --select img-unused", &files);
    assert!(found.starts_with("docs/img/wreck.png:") && found.contains("1 KB"), "{found}");
    assert_eq!(found.lines().count(), 1, "{found}");
}

#[test]
fn an_include_uses_the_image_beside_each_page_that_has_it() {
    let page = "# Map\n\n--8<-- \"parts/chart.md\"\n";
    let files = [
        ("mkdocs.yml", "site_name: Port\nmarkdown_extensions: [pymdownx.snippets]\n"),
        ("parts/chart.md", "![The chart](sea\\_chart.png)\n"),
        ("docs/east/map.md", page),
        ("docs/east/sea_chart.png", ""),
        ("docs/west/map.md", page),
        ("docs/west/sea_chart.png", ""),
    ];
    assert_eq!(check("content --select img-unused", &files), "");
}

#[test]
fn a_component_with_a_pipe_loses_no_cell() {
    rule("table-malformed").spares(&["| A | B |\n| - | - |\n| 1 | [!badge Open|green] |"]);
}

#[test]
fn markdown_follows_the_end_of_a_markdown_block_at_once() {
    let page = "---\n---\n<div markdown=\"1\">\nSlack water.\n</div>\nSee [the tables](https://harbor.example/t).";
    rule("malformed-link").beside(&[JEKYLL]).spares(&[page]);
    rule("malformed-link")
        .fires_on(&["<div>\nSlack water.\n</div>\nSee [the tables](https://harbor.example/t)."]);
}

#[test]
fn an_old_renderer_takes_a_definition_that_ends_a_paragraph() {
    let page = "See [the tide tables][tables].\n[tables]: https://harbor.example/t";
    rule("malformed-link").fires_on(&[page]);
    rule("malformed-link").beside(&[MKDOCS]).spares(&[page]);
}

#[test]
fn what_a_reader_does_not_notice_is_advice() {
    let severity = |rule: &str, text: &str| {
        let found = check(&format!("content --select {rule}"), &[("content/p.md", text)]);
        found.split(' ').nth(1).unwrap_or_default().to_owned()
    };
    assert_eq!(severity("legacy-html", "<p align=\"center\">Ebb</p>\n"), "advice");
    assert_eq!(severity("legacy-html", "<font color=\"red\">Ebb</font>\n"), "warning");
    assert_eq!(severity("link-empty-href", "<a href=\"#\">Ebb</a>\n"), "advice");
    assert_eq!(severity("nbsp-present", "It ebbs.\u{a0}\n"), "advice");
    assert_eq!(severity("nbsp-present", "The tide\u{a0}ebbs.\n"), "warning");
    assert_eq!(severity("nbsp-present", "Some tides, e.g.\u{a0}neaps, are weak.\n"), "");
    assert_eq!(severity("link-empty-href", "See [the ebb]().\n"), "warning");
}

#[test]
fn obsidian_pads_a_header_and_keeps_a_query_in_its_callout() {
    let in_vault =
        |text| check("content --select CC2", &[(".obsidian/app.json", "{}"), ("Quay.md", text)]);
    assert_eq!(in_vault("| Rig |\n| - | - |\n| Masts | 2 |\n"), "");
    assert_eq!(in_vault("> [!info]\n> ```dataview\nlist from #ships\n> ```\n\nShips.\n"), "");
    assert_eq!(
        in_vault(">> ```dataview\n>> list\n> from #ships\n>> sort x\n>> ```\n\nShips.\n"),
        ""
    );
    assert!(in_vault("```js\nsail()\n\nShips.\n").contains("unclosed-code"));
}

#[test]
fn a_readme_that_the_build_excludes_is_read_as_on_a_code_host() {
    let config = ("mkdocs.yml", "site_name: Harbor\nexclude_docs: |\n  README*.md\n");
    let glued = "Bring:\n- rope\n";
    let files = [config, ("docs/README_FR.md", glued), ("docs/kit.md", glued)];
    let found = check("content docs --select list-not-rendered", &files);
    assert!(found.starts_with("docs/kit.md") && found.lines().count() == 1, "{found}");
}

#[test]
fn an_inline_shortcode_expands_its_body() {
    rule("template-unexpanded").beside(&[HUGO]).fires_on(&["It is {{ .Date }}."]).spares(&[
        "{{< day.inline >}}{{ .Date }}{{< /day.inline >}}",
        "```yaml title=\"{{ name }}.yml\"\na: 1\n```",
    ]);
}

#[test]
fn an_old_hexo_renderer_reads_markdown_in_html() {
    let found = |version: &str| {
        let packages = format!(
            r#"{{ "dependencies": {{ "hexo": "6", "hexo-renderer-marked": "{version}" }} }}"#
        );
        let page = "<p class=\"tip\">See [the tables](https://harbor.example/t).</p>\n";
        let files = [
            ("package.json", &*packages),
            ("_config.yml", "title: Harbor\n"),
            ("source/a.md", page),
        ];
        check("content --select malformed-link", &files).lines().count()
    };
    assert_eq!([found("^0.3.2"), found("^7.0.0")], [0, 1]);
}

#[test]
fn pandoc_breaks_the_line_at_a_final_backslash() {
    let page = "Slack water.\n\n\\";
    rule("orphan-backslash").fires_on(&[page]);
    rule("orphan-backslash")
        .beside(&[("content/_quarto.yml", "project:\n  type: website\n")])
        .spares(&[page]);
}

#[test]
fn an_images_extension_may_be_named_in_any_letter_case() {
    let files = [MKDOCS, ("content/index.md", "# Quay\n"), ("content/gull.WebP", "x")];
    let with = |style| {
        check("content --select img-unused", &[&files[..], &[("content/a.css", style)]].concat())
    };
    assert!(with("a {}\n").contains("gull.WebP"));
    assert_eq!(with("a { background: url(gull.WebP) }\n"), "");
}
