//! Files of no site.

use super::{LINK_RULES, verdicts};
use crate::testing::Sandbox;

#[test]
fn paths_are_those_of_the_repository() {
    let page = "\
[file](../tools/saw.md)
[folder](/tools)
[encoded](seed%20list.md?plain=1)
[BAD case](../Tools/saw.md)
[BAD](saw.md)
![BAD](pear.png)
<a href=\"plough.md\">BAD</a>
[MAYBE above the root](../../pulls)
[MAYBE a pretty URL](../tools/saw)
[MAYBE built](../out/report.html)
[MAYBE templated]({{ home }}/a.md)
`[code](none.md)` [elsewhere](https://example.org/none.md)
";
    verdicts(&[
        ("docs/a.md", page),
        ("docs/seed list.md", "Seeds\n"),
        ("tools/saw.md", "Saw\n"),
        (".gitignore", "out/\n"),
    ]);
}

#[test]
fn a_path_deeper_than_any_real_one_is_not_followed() {
    verdicts(&[("docs/a.md", &format!("[MAYBE]({}b.md)\n[BAD](a/b.md)\n", "a/".repeat(200)))]);
}

#[test]
fn a_definition_is_reported_once_and_only_if_it_is_used() {
    verdicts(&[("docs/a.md", "[one][k] and [two][k]\n\n[k]: BAD.md\n[spare]: none.md\n")]);
}

#[test]
fn ids_are_those_of_a_code_host() {
    let page = "\
[a](#pears--quinces) [b](#Pears--Quinces) [c](#user-content-care-1) [d](#shed) [e](#L4) [f](#top)
[g](#in-html) [h](#own) [i](#-harvest) [j](../tools#saws)
[BAD](#care-2)
[BAD](#pears-quinces)
[BAD](../tools#axes)

## Pears & quinces
## Care
## Care
## Named {#own}
## 🍐 Harvest

<h2>In <em>HTML</em></h2><a name=\"shed\"></a>
";
    verdicts(&[("docs/a.md", page), ("tools/README.md", "# Saws\n")]);
}

#[test]
fn an_alias_is_tried_through_the_compilers_paths() {
    verdicts(&[
        ("docs/a.md", "![a](@art/pear.svg)\n![b](~/art/pear.svg)\n![BAD MAYBE](@art/plum.svg)\n"),
        (
            "tsconfig.json",
            "{ \"compilerOptions\": { \"paths\": { \"@art/*\": [\"src/art/*\"] } } }",
        ),
        ("src/art/pear.svg", "<svg/>"),
    ]);
}

#[test]
fn that_most_links_fail_excuses_none() {
    let page: String =
        ('a'..='f').map(|name| format!("[BAD](/{name})\n[BAD](#{name})\n")).collect();
    verdicts(&[("docs/one.md", &page)]);
    let page = "[BAD](/yard/old/rake.md)\n[BAD](/yard/old/hoe.md)\n[BAD](/yard/old/saw.md)\n";
    verdicts(&[
        ("yard/a.md", page),
        ("yard/new/rake.md", "A\n"),
        ("yard/new/hoe.md", "A\n"),
        ("yard/new/saw.md", "A\n"),
    ]);
}

#[test]
fn a_page_that_is_meant_for_a_site_may_link_to_other_folders_of_its_host() {
    verdicts(&[(
        "content/fish/a.md",
        "[MAYBE](/shop/nets)\n[BAD](/fish/pike)\n[BAD](/shop/nets.md)\n",
    )]);
}

#[test]
fn a_code_host_finds_any_element_by_name_and_a_bots_marks_are_no_links() {
    let page = "\
<h3 name=\"eels\">On eels</h3>

[a](#eels)

<!-- ALL-CONTRIBUTORS-LIST:START -->
<a href=\"#ideas-ann\">a</a>
<!-- ALL-CONTRIBUTORS-LIST:END -->
<a href=\"#ideas\">BAD</a>
";
    verdicts(&[("docs/a.md", page)]);
}

const SERVED_ELSEWHERE: &[(&str, &str)] = &[
    (
        "pages/a.md",
        "[MAYBE](/help/tools/rake)\n[MAYBE](/help/tools/hoe/)\n[MAYBE](/help/tools/saw)\n\
         [MAYBE, by its slug](/help/mattock)\n[MAYBE, of the host](/pricing)\n\
         [MAYBE, by its letters](#soil-water)\n[BAD](/help/tools/axe)\n[BAD](#sand)\n\n## Soil & water\n",
    ),
    ("pages/tools/01-rake.md", "A\n"),
    ("pages/tools/Hoe.md", "A\n"),
    ("pages/tools/saw/index.md", "A\n"),
    ("pages/tools/pick.md", "---\nslug: /mattock\n---\nA\n"),
    ("notes/a.md", "[BAD](/pricing)\n"),
];

#[test]
fn links_that_work_under_one_mapping_have_the_rest_judged_by_it() {
    verdicts(SERVED_ELSEWHERE);
}

#[test]
fn naming_no_framework_leaves_no_mapping_to_infer() {
    let config = "[content.links]\nframework = \"generic\"\nassume = [\"/pricing\"]\n";
    let report = Sandbox::new(&[SERVED_ELSEWHERE, &[("canonry.toml", config)]].concat())
        .json(&format!("content pages --select {LINK_RULES}"));
    let counts = &report["audits"][0]["details"]["links"];
    assert_eq!((&counts["broken"], &counts["unknown"]), (&7.into(), &1.into()));
}

#[test]
fn pictures_films_and_a_base_element_are_followed() {
    let page = "\
<img src=\"a.png\" srcset=\"a.png 1x,b,c.png 2x, a.png 3x\" alt=\"Pears\">

<source srcset=\"a.png 400w, BAD.png 800w\">

<video src=\"a.mp4\" poster=\"BAD.png\"></video>

<audio src=\"BAD.ogg\"></audio>
";
    verdicts(&[
        ("docs/a.md", page),
        ("docs/a.png", ""),
        ("docs/b,c.png", ""),
        ("docs/a.mp4", ""),
        (
            "docs/deep/b.html",
            "<base href=\"../\">\n<img src=\"a.png\">\n<a href=\"b.html\">BAD</a>\n",
        ),
        ("docs/c.html", "<base href=\"https://far.example/\">\n<a href=\"none.html\">a</a>\n"),
    ]);
}

#[test]
fn an_unknown_framework_is_an_error_that_names_the_nearest() {
    let config = "[content.links]\nframework = \"hugho\"\n";
    let output = Sandbox::new(&[("docs/a.md", "A\n"), ("canonry.toml", config)]).run("content");
    assert!(output.exit == 2 && output.stderr.contains("did you mean `hugo`?"), "{output:?}");
}

#[test]
fn another_tools_config_is_no_site() {
    let report = Sandbox::new(&[
        ("docs/a.md", "A\n"),
        ("e2e/config.json", "{ \"baseUrl\": \"http://localhost\" }"),
        ("book/_config.yml", "title: A\n"),
        ("book/_toc.yml", "root: a\n"),
        ("themes/plain/hugo.toml", ""),
    ])
    .json("content");
    assert_eq!(report["audits"][0]["details"]["sites"], serde_json::json!([]));
}

#[test]
fn a_tag_within_a_code_element_is_still_a_tag() {
    let page = "\
<pre><code><a id=\"rake\">rake</a>(<a href=\"#leaf\">BAD</a>)</code></pre>

See <code><a href=\"#rake\">rake</a></code>, `<a href=\"#none\">` and <code>[a](none.md)</code>.

<script>add('<a href=\"none.md\">')</script>
";
    verdicts(&[("docs/a.md", page)]);
}
