//! CC4 and CC7: the rules about a page as a whole, and about pages side by side.

use insta::assert_snapshot;

use super::rule;
use crate::testing::{Sandbox, check, findings};

#[test]
fn front_matter_must_parse_and_hold_real_days() {
    rule("fm-yaml-malformed")
        .fires_on(&[
            "---\na: [b\n---",
            "---\na: 1\na: 2\n---",
            "---\ndate: 2021-02-30\n---",
            "+++\na = b\n+++",
        ])
        .spares(&[
            "---\n---",
            "---\ndate: 4 May 2021\nid: 2021-99-99\n---",
            "---\n\nA rule\n\n---",
        ]);
}

#[test]
fn a_scaffold_need_not_parse_until_it_is_filled_in() {
    let scaffold = "---\ntitle: \"{{ name \"a\" }}\"\n---\nText\n";
    let found =
        check("check --select CC4", &[("content/a.md", scaffold), ("scaffolds/a.md", scaffold)]);
    assert!(found.starts_with("content/a.md:2:") && found.lines().count() == 1, "{found}");
}

#[test]
fn only_a_published_pages_own_date_can_be_in_the_future() {
    rule("fm-date-future")
        .with("--today 2026-03-27")
        .fires_on(&["---\nPublishDate: 2026-03-28T00:00:00+14:00\n---"])
        .spares(&[
            "---\ndate: 2026-03-27\nexpiryDate: 2999-01-01\n---",
            "---\ndate: 2999-01-01\ndraft: true\n---",
        ]);
}

#[test]
fn a_field_that_most_of_a_section_lacks_is_no_finding() {
    let pages: Vec<(String, &str)> = (0..5)
        .flat_map(|it| {
            let news = if it < 3 { "---\ntitle: A\n---\nText\n" } else { "Text\n" };
            let log = if it < 2 { "---\ntitle: A\n---\nText\n" } else { "Text\n" };
            [(format!("content/news/{it}.md"), news), (format!("content/log/{it}.md"), log)]
        })
        .collect();
    let mut files: Vec<(&str, &str)> = pages.iter().map(|(path, text)| (&**path, *text)).collect();
    files.push(("content/bare/a.md", "Text\n"));
    assert_snapshot!(check("content --select CC4", &files), @r"
    content/news/3.md:1:1: advice fm-title-missing: the page has no title
    content/news/4.md:1:1: advice fm-title-missing: the page has no title
    ");
}

#[test]
fn a_missing_field_is_named_as_the_neighbours_name_it() {
    let whole = "---\npubDate: 2021-05-04\nsummary: Refit\n---\nText\n";
    let files = [
        ("content/news/a.md", "---\ndate: 2021-05-04\nexcerpt: A\n---\nText\n"),
        ("content/news/mole.md", whole),
        ("content/news/refit.md", whole),
        ("content/news/storm.md", "---\na: 1\n---\nText\n"),
    ];
    let report =
        Sandbox::new(&files).json("content --select fm-date-missing,fm-description-missing");
    let helps: Vec<&str> = findings(&report).filter_map(|it| it["help"].as_str()).collect();
    let expected = ["pubDate", "summary"]
        .map(|key| format!("its neighbours have `{key}` in their front matter"));
    assert_eq!(helps, expected);
}

#[test]
fn the_front_page_of_a_section_needs_no_date() {
    let (dated, undated) = ("---\ndate: 2021-05-04\n---\nText\n", "---\ntitle: A\n---\nText\n");
    let files = [
        ("content/news/index.md", undated),
        ("content/news/launch/index.md", undated),
        ("content/news/refit.md", dated),
        ("content/news/storm.md", dated),
    ];
    assert_snapshot!(check("content --select fm-date-missing", &files), @"content/news/launch/index.md:1:1: advice fm-date-missing: the page has no date");
}

#[test]
fn a_first_heading_is_a_title() {
    rule("fm-title-missing")
        .fires_on(&["---\n---\nText\n\n# Late", "---\ntitle:\n---\n# Log"])
        .spares(&["---\n---\n<script>\nrun()\n</script>\n\n<!-- a -->\n\n# Log"]);
}

#[test]
fn a_page_is_empty_unless_something_draws_it() {
    rule("content-empty")
        .fires_on(&["", "---\ntitle: A\nlayout: post\n---\n<!-- a -->\n\n<!-- b\nc -->"])
        .spares(&[
            "---\nredirect_to: /a\n---",
            "---\ndraft: true\n---",
            "![](a.png)",
            "<!--@include: ./a.md-->",
        ]);
}

#[test]
fn history_decides_drafts_and_age() {
    let draft = "---\ndraft: true\n---\nText\n";
    let sandbox = Sandbox::new(&[
        ("docs/draft.md", draft),
        ("docs/edited.md", "Text\n"),
        ("docs/news/dated.md", "---\ndate: 2020-01-01\n---\nText\n"),
        ("docs/news/checked.md", "---\nupdated: 2026-01-01\n---\nText\n"),
    ]);
    sandbox.commit();
    sandbox.write("docs/edited.md", draft);
    sandbox.write("docs/new.md", draft);
    let run = |options: &str| {
        sandbox.run(&format!("content --select CC7 --format concise {options}")).stdout
    };
    assert_snapshot!(run(""), @r"
    docs/draft.md:1:1: advice content-stale: unchanged for over 730 days
    docs/draft.md:2:1: advice content-draft-committed: a committed draft
    docs/news/dated.md:1:1: advice content-stale: unchanged for over 730 days
    ");
    assert!(!run("--profile blog").contains("dated.md"));
    assert!(!run("--today 2022-01-14").contains("content-stale"));
    assert!(run("--today 2022-01-15").contains("content-stale"));
}

#[test]
fn an_archive_is_stale_only_under_a_strict_profile() {
    let sandbox = Sandbox::new(&[]);
    (0..5).for_each(|it| sandbox.write(&format!("docs/{it}.md"), "Text\n"));
    sandbox.commit();
    let stale = |options: &str| {
        sandbox
            .run(&format!("content --select content-stale --format concise {options}"))
            .stdout
            .lines()
            .count()
    };
    assert_eq!((stale(""), stale("--profile docs")), (0, 5));
}

/// Forty-seven distinct words, of which the last `changed` are others.
fn passage(changed: usize) -> String {
    let word = |it: usize| format!("{}{it}", if it < 47 - changed { "knot" } else { "sail" });
    (0..47).map(word).collect::<Vec<_>>().join(" ") + "\n"
}

fn duplicates(files: &[(&str, &str)]) -> String {
    check("content --select content-duplicate-paragraph", files)
}

#[test]
fn a_duplicate_shares_four_fifths_of_its_word_triples() {
    // 40 of 50 triples, then 39 of 51.
    assert_snapshot!(
        duplicates(&[("docs/a.md", &passage(0)), ("docs/b.md", &passage(5).to_uppercase())]),
        @"docs/b.md:1:1: advice content-duplicate-paragraph: this paragraph nearly repeats one in docs/a.md"
    );
    assert_eq!(duplicates(&[("docs/a.md", &passage(0)), ("docs/b.md", &passage(6))]), "");
}

#[test]
fn each_cjk_character_is_a_word() {
    let text: String = ('\u{4e00}'..).take(30).collect();
    assert_eq!(duplicates(&[("docs/a.md", &text), ("docs/b.md", &text)]).lines().count(), 1);
}

#[test]
fn boilerplate_and_editions_are_no_duplicates() {
    let text = passage(0);
    let found = |paths: &[&str]| {
        duplicates(&paths.iter().map(|&path| (path, &*text)).collect::<Vec<_>>()).lines().count()
    };
    let five = ["docs/a.md", "docs/b.md", "docs/c.md", "docs/d.md", "docs/e.md"];
    assert_eq!((found(&five[..4]), found(&five)), (3, 0));
    assert_eq!(found(&["docs/a.md", "docs/a.fr.md", "docs/de/a.md"]), 0);
    assert_eq!(found(&["docs/de/a.md", "docs/de/b.md"]), 1);
    let list = format!("<ul><li>{text}</li></ul><blockquote><p>{text}</p></blockquote>");
    assert_eq!(duplicates(&[("docs/a.md", &text), ("docs/b.html", &list)]), "");
    assert_eq!(
        duplicates(&[
            ("docs/a.md", &format!("{text}\n{text}")),
            ("docs/b.md", &format!("- {text}"))
        ]),
        ""
    );
}
