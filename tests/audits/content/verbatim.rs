//! Where typography is reported and not mended, since the site may take the text as it is.

use super::{HUGO, JEKYLL, rule};
use crate::testing::{Sandbox, fixed};

const MKDOCS: (&str, &str) = ("mkdocs.yml", "site_name: Harbor\ndocs_dir: content\n");

#[test]
fn plain_text_is_never_tidied() {
    rule("typo-double-punctuation").in_a("txt").offers(None, &["ebb) moor;;"]);
    rule("nbsp-present").in_a("txt").offers(None, &["Coil the\u{a0}rope"]);
    rule("mojibake-detected").in_a("txt").offers(Some("review"), &["seÃ±or"]);
}

#[test]
fn the_body_of_a_paired_tag_is_never_tidied() {
    rule("typo-double-space")
        .beside(&[HUGO])
        .offers(
            None,
            &[
                "{{< shell >}}\nmoor  boat\n{{< /shell >}}",
                "{{% tab a %}}\n\nmoor  boat\n\n{{% / tab %}}",
                "{{< endpoint >}}\nmoor  boat\n{{< /endpoint >}}",
                "{% console %}\nmoor  boat\n{%- endconsole -%}",
                "{% console() %}\nmoor  boat\n{% end %}",
                "<Terminal>\n\nmoor  boat\n\n</Terminal>",
                "<div class=\"mermaid\"><div>a</div>\nmoor  boat\n</div>",
                "[sourcecode lang=sh]\n\nmoor  boat\n\n[/sourcecode]",
                "::: mermaid\nmoor  boat\n:::",
            ],
        )
        .offers(
            Some("safe"),
            &[
                "{{< figure >}}\n\nmoor  boat",
                "{{< shell >}}a{{< /shell >}}\n\nmoor  boat\n\n{{< shell >}}b{{< /shell >}}",
                "<div class=\"wide\">\nmoor  boat\n</div>",
                "::: tip\nmoor  boat\n:::",
            ],
        );
}

#[test]
fn what_another_renderer_may_take_for_code_is_never_tidied() {
    rule("typo-double-space")
        .beside(&[MKDOCS])
        .offers(
            None,
            &[
                "Steps:\n- Cast off.\n\n    moor  boat",
                "<details>\n```sh\nls\n\nmoor  boat\n\n```\n</details>",
                "```sh\nls\n\n```sh\nls\n```\nmoor  boat",
                "Type `moor  boat",
            ],
        )
        .offers(Some("safe"), &["- moor  boat", "```sh\nls\n```\nmoor  boat"]);
}

#[test]
fn markers_that_kramdown_may_pair_otherwise_are_left_for_review() {
    rule("nbsp-present")
        .beside(&[JEKYLL])
        .offers(Some("review"), &["---\n---\nEbb.** **Port**\u{a0}**side** **now"])
        .offers(Some("safe"), &["---\n---\nTake the\u{a0}**port** side"]);
}

#[test]
fn a_caret_ends_a_list_for_kramdown_alone() {
    let passage = ["---\n---\n- Cast off.\n^\n\n    moor  boat"];
    rule("typo-double-space").beside(&[JEKYLL]).spares(&passage);
    rule("typo-double-space").fires_on(&passage);
}

#[test]
fn an_included_file_is_never_tidied() {
    let snippet = ("docs/parts/log.md", "Ebb,, flow\n");
    for include in [
        "```md\n--8<-- \"docs/parts/log.md:2\"\n```",
        "--8<--\nother.md\nparts/log.md\n--8<--",
        "```\n{{#include ./parts/log.md}}\n```",
        "<<< @/parts/log.md{2}",
        "{% include_relative parts/log.md %}",
        "{{< readfile file=\"/docs/parts/log.md\" >}}",
        "```md file=../docs/parts/log.md\n```",
        "```{literalinclude} parts/log.md\n```",
        "import log from './parts/log.md?raw';",
    ] {
        let files = [snippet, ("docs/index.md", include)];
        assert_eq!(fixed("CC8", &files), snippet.1, "{include}");
    }
    for mention in ["[Log](parts/log.md)", "{{< ref \"parts/log.md\" >}}", "<<< @/catalog.md"] {
        assert_eq!(
            fixed("CC8", &[snippet, ("docs/index.md", mention)]),
            "Ebb, flow\n",
            "{mention}"
        );
    }
}

#[test]
fn a_snippet_is_spared_when_it_alone_is_named() {
    let project = Sandbox::new(&[("docs/log.md", "Ebb,, flow\n"), ("docs/a.md", "<<< ./log.md\n")]);
    project.run("fix docs/log.md");
    assert_eq!(project.read("docs/log.md"), "Ebb,, flow\n");
}
