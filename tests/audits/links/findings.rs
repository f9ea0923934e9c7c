//! What a finding says, and what its fix does.

use insta::assert_snapshot;

use super::{Files, LINK_RULES};
use crate::testing::{Sandbox, check, fixed};

/// Each finding's message, help and the safety of its fix.
fn advice(files: Files) -> String {
    let report = Sandbox::new(files).json(&format!("content --select {LINK_RULES}"));
    let line = |finding: &serde_json::Value| {
        let parts = [&finding["message"], &finding["help"], &finding["fix"]["safety"]];
        parts.map(|part| part.as_str().unwrap_or("-")).join(" | ") + "\n"
    };
    report["audits"][0]["findings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn help_names_the_cause() {
    let page = "[a](/farm/Pear/)\n[b](/pear/)\n[c](pear.md)\n[d](/farm/plum/)\n[e](www.example.org)\n[f](../pear/#Care)\n";
    let files = [
        ("hugo.toml", "baseURL = \"https://example.org/farm/\"\n"),
        ("content/a.md", page),
        ("content/pear.md", "## Care\n"),
        ("content/plum.md", "---\ndraft: true\n---\nA\n"),
    ];
    assert_snapshot!(advice(&files), @"
    no page at `/farm/Pear/` | letter case matters in a path; did you mean `/farm/pear/`? | safe
    no page at `/pear/` | the site is served below `/farm/`; did you mean `/farm/pear/`? | review
    no page at `pear.md`, which leads to `/farm/a/pear.md` | the generator does not rewrite this link to a file, so browsers take it as a URL; did you mean `../pear/`? | review
    no page at `/farm/plum/` | `content/plum.md` is a draft | -
    no file at `www.example.org`, which leads to `/farm/a/www.example.org` | without `https://` in front, a host is taken as a folder | -
    `content/pear.md` has no id `#Care` | letter case matters in an id; did you mean `../pear/#care`? | safe
    ");
}

#[test]
fn a_fix_keeps_the_form_of_the_link() {
    let page = "[a](<Seed List.md> \"T\") [b](./graftng.md#x) [c](/saw.md?plain=1) [d](#winter-prunin)\n\n## Winter pruning\n";
    let files = [
        ("docs/a.md", page),
        ("docs/seed list.md", "A\n"),
        ("docs/grafting.md", "## X\n"),
        ("docs/tools/saw.md", "A\n"),
    ];
    assert_snapshot!(fixed(LINK_RULES, &files).lines().next().unwrap(), @r#"[a](<seed list.md> "T") [b](./grafting.md#x) [c](/docs/tools/saw.md?plain=1) [d](#winter-pruning)"#);
}

#[test]
fn a_fix_leaves_the_template_around_a_path_alone() {
    let files = [
        ("a.md", "---\n---\n[a]({{ site.baseurl }}/B.html) [b]({{ '/B.html' | relative_url }})\n"),
        ("b.md", "---\n---\nB\n"),
        ("_config.yml", "baseurl: /farm\n"),
    ];
    assert_eq!(fixed(LINK_RULES, &files), files[0].1.replace("B.html", "b.html"));
}

#[test]
fn nothing_is_guessed_between_equals_or_across_numbers() {
    let files = [
        ("docs/a.md", "[a](PEAR.md)\n[b](step-3.md)\n"),
        ("docs/one/pear.md", "A\n"),
        ("docs/two/pear.md", "A\n"),
        ("docs/step-2.md", "A\n"),
    ];
    assert_snapshot!(advice(&files), @"
    no page at `PEAR.md`, which leads to `docs/PEAR.md` | - | -
    no page at `step-3.md`, which leads to `docs/step-3.md` | - | -
    ");
}

#[test]
fn a_config_that_does_not_parse_leaves_the_links_unknown() {
    let sandbox = Sandbox::new(&[("book.toml", "[book\n"), ("src/a.md", "[a](none.md)\n")]);
    let report = sandbox.json("content --select link-internal-broken,file-unreadable");
    let audit = &report["audits"][0];
    let rules: Vec<_> =
        audit["findings"].as_array().unwrap().iter().map(|it| &it["rule"]).collect();
    assert_eq!(rules, ["file-unreadable"]);
    assert_eq!(audit["details"]["links"]["unknown"], 1);
}

#[test]
fn a_named_file_is_judged_as_a_part_of_the_page_that_includes_it() {
    let files = [
        ("mkdocs.yml", "site_name: Farm\n"),
        ("README.md", "[a](docs/index.md)\n"),
        ("docs/index.md", "--8<-- \"README.md\"\n\n[b](none.md)\n"),
    ];
    assert_snapshot!(check("content README.md --select link-internal-broken", &files), @"README.md:1:5: warning link-internal-broken: no page at `docs/index.md`");
}

#[test]
fn image_paths_must_be_encoded() {
    let page = "\
![a](old pear.png)

<img src=\"old pear.png\"> ![b](no#1.png) ![c](50%.png)

![d](old%20pear.png) ![e](<old pear.png>) ![f](no%231.png \"A title\") `![g](a b.png)` ![h](https://example.org/a b.png)
";
    let files = [
        ("docs/a.md", page),
        ("docs/old pear.png", ""),
        ("docs/no#1.png", ""),
        ("docs/50%.png", ""),
    ];
    assert_snapshot!(check("content --select img-spaces-in-path,img-path-broken", &files), @r"
    docs/a.md:1:6: warning img-spaces-in-path: the image path `old pear.png` has a space
    docs/a.md:3:31: warning img-spaces-in-path: the image path `no#1.png` has a `#`, `?` or `%` that is not encoded
    docs/a.md:3:46: warning img-spaces-in-path: the image path `50%.png` has a `#`, `?` or `%` that is not encoded
    ");
}

#[test]
fn a_large_image_is_reported_at_its_first_use_unless_the_build_resizes_it() {
    let large = "x".repeat(1500);
    let sandbox = Sandbox::new(&[
        ("canonry.toml", "[content]\nmax-image-kb = 1\n"),
        ("astro.config.mjs", "export default {}"),
        ("src/pages/a.md", "![a](../resized.png) ![b](/small.png)\n![c](/large.png)\n"),
        ("src/pages/b.md", "![c](/large.png)\n"),
        ("src/resized.png", &large),
        ("public/large.png", &large),
        ("public/small.png", &large[..1024]),
    ]);
    let found = |path| {
        sandbox.run(&format!("content {path} --select img-oversized --format concise")).stdout
    };
    assert!(found("").starts_with("src/pages/a.md:2:6: advice img-oversized: `large.png` is 2 KB"));
    assert_eq!(found("").matches("img-oversized").count(), 1);
    assert!(!found("src/pages/b.md").contains("img-oversized"));
}

#[test]
fn a_relative_link_is_mended_as_a_relative_one() {
    let files = [
        ("docs/guide/knots.md", "<img src=\"art/bow.png\" alt=\"A bowline\">\n"),
        ("docs/guide/art/bow.png", ""),
        ("mkdocs.yml", "site_name: Harbor\n"),
    ];
    assert!(crate::testing::fixed("img-path-broken", &files).contains("\"../art/bow.png\""));
}

#[test]
fn no_guess_leads_into_another_language() {
    let config = "baseURL = \"/\"\n[languages.en]\ncontentDir = \"content/en\"\n\
                  [languages.it]\ncontentDir = \"content/it\"\n";
    let page = "---\ntitle: Ropes\n---\n\nSee [knots](/knots/).\n";
    let mended = |other: &str| {
        let other = (other, "---\ntitle: Knots\n---\n\nText.\n");
        let files = [("content/en/ropes.md", page), other, ("hugo.toml", config)];
        crate::testing::fixed("link-internal-broken", &files)
    };
    assert_eq!(mended("content/it/deck/knots.md"), page);
    assert!(mended("content/en/deck/knots.md").contains("(/deck/knots/)"));
}
