//! The lines below the findings, and what they leave to `--verbose`.

use crate::Sandbox;

const CLEAN: (&str, &str) = ("README.md", "# Harbor\n\nSee [the pier](https://pier.example/).\n");

#[test]
fn a_clean_run_takes_a_few_lines() {
    let sandbox = Sandbox::new(&[CLEAN]);
    let text = sandbox.run("check").stdout;
    assert!(text.lines().count() <= 5 && !text.contains("world"), "{text}");
    assert_eq!(text.matches("Not checked: ").count(), 1, "{text}");
    let verbose = sandbox.run("check --verbose").stdout;
    assert!(
        verbose.contains("world: not run") && verbose.contains("--check-external"),
        "{verbose}"
    );
}

#[test]
fn the_grade_comes_with_the_share_of_clean_pages() {
    let broken = ("a.md", "[Chart](gone.md), [home](README.md)\n");
    let sandbox = Sandbox::new(&[CLEAN, broken, ("b.md", "Calm.\n")]);
    let text = sandbox.run("check").stdout;
    assert!(text.contains("66% of pages (2 of 3) have no error or warning"), "{text}");
    assert!(text.contains("1 ok, 1 broken"), "{text}");
    let page = sandbox.run("check --format html").stdout;
    assert!(page.contains("<b>66%</b>") && page.contains("%), 1 warning"));
}

#[test]
fn typos_are_listed_though_they_are_advice() {
    let output = Sandbox::new(&[("README.md", "You will recieve the the table.\n")]).run("check");
    assert_eq!(output.exit, 0);
    for shown in ["advice[typo-spell-check]", "`receive`", "advice[typo-repeated-word]"] {
        assert!(output.stdout.contains(shown), "{output:?}");
    }
}

#[test]
fn a_vault_counts_its_findings_as_every_audit_does() {
    let sandbox = Sandbox::new(&[(".obsidian/app.json", "{}"), ("Pier.md", "See [[Gone]].\n")]);
    let text = sandbox.run("check").stdout;
    assert!(text.contains("wikilink-broken") && !text.contains("critical"), "{text}");
}

#[test]
fn advice_is_annotated_only_where_it_fails_the_run() {
    let sandbox = Sandbox::new(&[("README.md", "Coil the  rope.\n")]);
    assert!(!sandbox.run("check --format github").stdout.contains("typo-double-space"));
    let failing = sandbox.run("check --format github --fail-on advice").stdout;
    assert!(failing.starts_with("::notice file=README.md"), "{failing}");
}
