//! Scores, the report files and the backlog.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::testing::Sandbox;

const FLAWED: &[(&str, &str)] =
    &[("docs/a.md", "# Log\n\nThe an\u{200b}chor  held.\n\n<?php ?>\n"), ("docs/map.png", "")];

fn grade(sandbox: &Sandbox, options: &str) -> Value {
    let report = sandbox.json(&format!("content {options}"));
    let details = &report["audits"][0]["details"];
    json!([details["score"], details["grade"], details["result"]])
}

#[test]
fn an_error_caps_the_grade_and_leaves_the_score() {
    let sandbox = Sandbox::new(FLAWED);
    assert_eq!(grade(&sandbox, ""), json!([95.2, "D", "FAIL"]));
    assert_eq!(grade(&sandbox, "--ignore php-tag"), json!([97.6, "A", "PROVISIONAL"]));
    assert_eq!(grade(&sandbox, "--select CC1"), json!([85.7, "B", "PROVISIONAL"]));
    assert_eq!(grade(&sandbox, "--select CC4"), json!([null, null, "PROVISIONAL"]));
}

#[test]
fn a_baseline_hides_findings_and_not_their_cost() {
    let sandbox = Sandbox::new(FLAWED);
    sandbox.run("content --write-baseline known.json");
    assert_eq!(grade(&sandbox, "--baseline known.json"), grade(&sandbox, ""));
    assert_eq!(grade(&sandbox, "")[1], "D");
}

#[test]
fn the_score_covers_only_the_named_paths() {
    let sandbox = Sandbox::new(&[FLAWED, &[("docs/b.md", "Text\n")]].concat());
    assert_eq!(grade(&sandbox, "docs/b.md"), json!([100, "A", "PROVISIONAL"]));
}

#[test]
fn the_report_runs_from_blocking_to_advisory() {
    let sandbox = Sandbox::new(FLAWED);
    let output = sandbox.run("content --select CC1,CC3,CC8 --report --format markdown");
    assert_eq!(sandbox.read("zuvo/audits/content-audit-2026-03-27.md"), output.stdout);
    assert_snapshot!(output.stdout, @"
    ```text
    CONTENT AUDIT REPORT -- project
    ----
    Grade: D (90.5%); 0% of pages (0 of 1) have no error or warning
    Files scanned: 1 | Findings: 3 total (1 error, 1 warning, 1 advice)
      BLOCKING: 1  SCORED: 1  ADVISORY: 1
      Auto-fixable: 3 (run canonry fix)
    ----
    ```

    Read 1 Markdown file.

    ```text
    CC1 — Encoding Quality:     PARTIAL (85.7%), 1 warning
    CC2 — Markdown Syntax:      N/A
    CC3 — Migration Artifacts:  FAIL (85.7%), 1 error
    CC4 — Frontmatter Quality:  N/A
    CC5 — Image Integrity:      N/A
    CC6 — Link Integrity:       N/A
    CC7 — Content Completeness: N/A
    CC8 — Spelling/Typography:  PASS (100%), 1 advice
    ```

    ```text
    FINDINGS:
      F1: [CC3-php-tag] docs/a.md:5
          Evidence: PHP tag in content
          Fix: artifact-remove (MODERATE)
      F2: [CC1-zero-width-present] docs/a.md:3
          Evidence: stray zero-width space (U+200B)
          Fix: encoding-strip (SAFE)
      F3: [CC8-typo-double-space] docs/a.md:3
          Evidence: more than one space between words
          Fix: typography-fix (SAFE)
    ```

    ```text
    SKIPPED FILES:
      docs/map.png
    ```

    ```text
    NEXT STEPS:
      1. Run `canonry fix` to apply 2 safe fixes
      2. Run `canonry fix --review` to decide on 1 review fix
    ```
    ");
}

#[test]
fn the_twin_takes_the_first_number_that_both_files_have_free() {
    let sandbox =
        Sandbox::new(&[FLAWED, &[("out/content-audit-2026-03-27.json", "kept")]].concat());
    sandbox.run("content --report out");
    assert_eq!(sandbox.read("out/content-audit-2026-03-27.json"), "kept");
    let twin: Value =
        serde_json::from_str(&sandbox.read("out/content-audit-2026-03-27-2.json")).unwrap();
    let gates: Vec<&Value> =
        twin["critical_gates"].as_array().unwrap().iter().map(|it| &it["status"]).collect();
    assert_eq!(gates, ["PASS", "FAIL", "N/A", "INSUFFICIENT DATA"]);
    assert_eq!(twin["findings"][2]["enforcement"], "advisory");
    assert_eq!(
        twin["summary"],
        json!({ "files_scanned": 1, "files_skipped": 1, "findings_count": 4, "fixable": 3 })
    );
}

#[test]
fn a_new_backlog_has_a_row_for_each_file_and_rule() {
    let sandbox = Sandbox::new(&[("docs/a|b.md", "<?php ?>\n\n<?php ?>\n\n<center>\n")]);
    sandbox.run("content --persist-backlog");
    sandbox.run("content --persist-backlog --select php-tag --today 2026-04-01");
    assert_snapshot!(sandbox.read("memory/backlog.md"), @r"
    # Tech Debt Backlog

    | ID | Status | Fingerprint | File | Problem | Severity | Category | Source | Seen | Added |
    |----|--------|-------------|------|---------|----------|----------|--------|------|-------|
    | B-1 | OPEN | docs/a\|b.md\|CC3\|legacy-html | docs/a\|b.md:5 | the '&lt;center>' element is obsolete | medium | content-quality | canonry:content | 1 | 2026-03-27 |
    | B-2 | OPEN | docs/a\|b.md\|CC3\|php-tag | docs/a\|b.md:1 | PHP tag in content | high | content-blocking | canonry:content | 2 | 2026-04-01 |
    ");
}

#[test]
fn the_backlog_keeps_what_is_not_its_own() {
    let row = |id: u8, status: &str, path: &str, seen: &str| {
        format!(
            "| B-{id} | {status} | {path}|CC3|php-tag | x | y | high | c | canonry:content |  {seen} |\r\n"
        )
    };
    let (closed, again) = (row(2, "DONE", "docs/gone.md", "1 | then"), "4 | 2026-03-27");
    let old = [
        closed.clone(),
        row(3, "OPEN", "docs/a.md", "3 | then"),
        row(9, "OPEN", "docs/gone.md", "1 | then"),
    ];
    let sandbox =
        Sandbox::new(&[FLAWED, &[("memory/backlog.md", &(old.concat() + "\r\nNotes"))]].concat());
    sandbox.run("content --persist-backlog --select php-tag,typo-double-space");
    let new = sandbox.read("memory/backlog.md");
    assert!(
        new.starts_with(&format!("{closed}{}| B-10 | OPEN |", row(3, "OPEN", "docs/a.md", again))),
        "{new}"
    );
    assert!(new.ends_with("| 1 | 2026-03-27 |\r\n\r\nNotes"), "{new}");
}
