//! Which folders are audited as vaults, and which of their files.

use super::*;
use crate::testing::Sandbox;

/// Six notes in a ring, each with `link` to the next.
fn ring(link: fn(usize) -> String) -> Vec<(String, String)> {
    (0..6).map(|it| (format!("notes/Isle {it}.md"), link((it + 1) % 6))).collect()
}

#[test]
fn notes_tied_by_wikilinks_are_a_vault() {
    let notes = ring(|next| format!("On to [[Isle {next}]].\n"));
    let mut files = borrowed(&notes);
    files.push(("notes/Log.md", "[[Gone]]\n"));
    assert!(check("check --select wikilink-broken", &files).contains("`Gone`"));
    for other_wiki in ["dendron.yml", "retype.yml"] {
        let files = [&files[..], &[(other_wiki, "version: 5\n")]].concat();
        assert!(!Sandbox::new(&files).run("check --format concise").stdout.contains("Gone"));
    }
}

#[test]
fn brackets_that_name_no_notes_make_no_vault() {
    let notes = ring(|next| format!("The slot [[Value{next}]] is internal.\n"));
    let report = Sandbox::new(&borrowed(&notes)).json("check");
    assert!(report["audits"].as_array().unwrap().iter().all(|it| it["audit"] != "world"));
}

#[test]
fn a_published_vault_has_each_link_judged_once() {
    let files = [
        VAULT,
        ("mkdocs.yml", "site_name: Mere\n"),
        ("docs/index.md", "# Mere\n\n[[Gone]] [a](lost.md) [b](pier/)\n"),
        ("docs/pier.md", "# Pier\n"),
    ];
    let report = check("check --select wikilink-broken,link-internal-broken", &files);
    assert_eq!(report.lines().count(), 2, "{report}");
    assert!(report.contains("wikilink-broken: no note is named `Gone`"), "{report}");
    assert!(report.contains("link-internal-broken"), "{report}");
}

#[test]
fn the_saved_report_links_to_notes_and_is_not_audited() {
    let sandbox = Sandbox::new(&[VAULT, ("Logs/Day (1).md", "[[Gone]]\n")]);
    let before = sandbox.run("check --format concise --verbose").stdout;
    sandbox.run("world --format markdown --output report.md");
    let report = sandbox.read("report.md");
    assert!(report.contains("### [Logs/Day (1)](Logs/Day%20%281%29.md)"), "{report}");
    assert_eq!(sandbox.run("check --format concise --verbose").stdout, before);
}
