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

const ROOTED: &str = "[a](/a)\n[b](/b)\n[c](/c)\n[d](/d)\n[e](/e)\n";

#[test]
fn doubt_withdraws_a_group_that_mostly_fails_and_is_no_pass() {
    let sandbox = Sandbox::new(&[("content/one.md", ROOTED), ("content/two.md", "[f](/f)\n")]);
    for narrowing in ["", "content/two.md"] {
        let report = sandbox.json(&format!("content {narrowing} --select link-internal-broken"));
        let checks = report["audits"][0]["checks"].as_array().unwrap();
        let check = checks.iter().find(|check| check["rule"] == "link-internal-broken").unwrap();
        assert_eq!(check["status"], "not-assessed");
        assert!(check["reason"].as_str().unwrap().starts_with("6 of 6 root-relative links"));
    }
}

#[test]
fn naming_the_framework_switches_doubt_off() {
    let config = "[content.links]\nframework = \"generic\"\nassume = [\"/e\"]\n";
    let report = Sandbox::new(&[("content/one.md", ROOTED), ("canonry.toml", config)])
        .json(&format!("content --select {LINK_RULES}"));
    let counts = &report["audits"][0]["details"]["links"];
    assert_eq!((&counts["broken"], &counts["unknown"]), (&4.into(), &1.into()));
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
        ("zola/config.toml", "base_url = \"/\"\n"),
        ("zola/content/a.md", "A\n"),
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
