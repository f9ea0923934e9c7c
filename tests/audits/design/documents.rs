//! Headers, sections, dependencies, and which files are read.

use insta::assert_snapshot;

use super::*;

const HEADER: &str = "> **Status**: detailed · **Version**: 3";

#[test]
fn a_header_may_be_translated_or_decorated() {
    for header in [
        "> **Статус**: detailed\n> **Обновлено**: 2026-01-02\n> **Версия**: 3",
        "> *status:* ✅ `Detailed` (at last)\n\n> VERSION: v3.0, final",
    ] {
        assert_eq!(check(&[(KILN, HEADER, header)]), "", "{header}");
    }
}

#[test]
fn a_header_that_says_nothing_is_reported_at_the_top() {
    assert_snapshot!(check(&[(KILN, HEADER, "")]), @r"
    systems/SYS-kiln.md:1 gd-status-mismatch: the header of SYS-kiln has no Status, but the registry has `detailed`
    systems/SYS-kiln.md:1 gd-version-mismatch: the header of SYS-kiln has no Version, but the registry has `3`
    ");
}

#[test]
fn a_fix_changes_only_the_value_of_a_header_field() {
    let header = |text| [(KILN, HEADER, text)];
    assert_fixed(
        KILN,
        &header("> Status: **skeleton** · Version: v2"),
        &header("> Status: **detailed** · Version: v3"),
    );
    assert_fixed(
        POT,
        &[(POT, "curated · Belongs to: SYS-glaze", "bulk · Belongs to: SYS-kiln")],
        &[],
    );
}

#[test]
fn a_header_value_with_more_words_or_on_hold_is_left_to_a_person() {
    for status in ["In progress", "skeleton (since May)", "Blocked", "needs-revision"] {
        let edits = [(KILN, "detailed", status)];
        assert!(check(&edits).contains("gd-status-mismatch"), "{status}");
        assert_fixed(KILN, &edits, &edits);
    }
}

#[test]
fn a_document_ahead_of_a_not_started_row_is_left_to_a_person() {
    let edits = [(REGISTRY, "doc_status: skeleton, version: 1, ", "")];
    let report = sandbox(&edits).json("design --select gd-status-mismatch");
    assert_eq!(report["audits"][0]["details"]["conflicts"][0]["track"], "direction");
    assert_fixed(STALL, &edits, &[]);
}

#[test]
fn a_deprecated_document_is_history_but_for_its_header() {
    let sandbox = sandbox(&[]);
    sandbox
        .write("systems/SYS-wheel.md", "> Status: deprecated\n\nMud, SYS-gone, ENT-imp has 1 HP.");
    assert_eq!(sandbox.run("design --format concise").stdout, "");
}

#[test]
fn markers_in_code_and_history_are_only_words() {
    let text = "`[To be designed]` `<!-- deferred -->`\n\n#### v1 — draft\n\nWas [To be designed].";
    assert_eq!(saying(text), "");
    assert_snapshot!(saying("<!-- Deferred until spring -->\n\n\\[To be designed\\]"), @r"
    systems/SYS-kiln.md:11 gd-core-deferred: SYS-kiln is `detailed`, but defers its core section C
    systems/SYS-kiln.md:13 gd-placeholder: SYS-kiln is `detailed`, but still has a placeholder
    ");
}

#[test]
fn edges_are_compared_in_both_directions() {
    let edits = [
        (
            KILN,
            "| SYS-glaze | it depends on this |",
            "| AC-glaze-1 | This depends on it |\n| SYS-stall | near |",
        ),
        (GLAZE, "- SYS-kiln: this depends on it\n- SYS-stall buys the result", "None."),
    ];
    assert_snapshot!(check(&edits), @r"
    systems/SYS-glaze.md:10 gd-depends-mismatch: SYS-glaze depends on SYS-kiln, but section F of SYS-glaze does not name SYS-kiln
    systems/SYS-glaze.md:10 gd-depends-reciprocal: SYS-stall depends on SYS-glaze, but section F of SYS-glaze does not name SYS-stall
    systems/SYS-kiln.md:27 gd-depends-mismatch: SYS-kiln lists an edge with SYS-glaze, but the registry does not have SYS-kiln depend on SYS-glaze
    systems/SYS-kiln.md:28 gd-depends-mismatch: SYS-kiln lists an edge with SYS-stall, but the registry does not have SYS-kiln depend on SYS-stall
    ");
}

#[test]
fn a_document_that_two_rows_share_has_each_fault_once() {
    let flue = "  - { id: SYS-flue, doc_status: detailed, version: 3, source: systems/SYS-kiln.md }\nflows:";
    let edits = [
        (REGISTRY, "flows:", flue),
        (GAME, "| SYS-wheel |", "| SYS-flue | — | — | detailed | 3 | — | — |\n| SYS-wheel |"),
        (KILN, "Version**: 3", "Version**: 4"),
        (KILN, "RULES", "- ENT-ash is mud from SYS-pit. Ember imp has 2 HP."),
        (KILN, "| SYS-glaze | it depends on this |", "\nSYS-glaze needs it."),
        (KILN, "opens.", "opens.\n- AC-flue-1: it draws.\n- AC-flue-1: it cools."),
    ];
    assert_snapshot!(check(&edits), @r"
    systems/SYS-kiln.md:3 gd-version-mismatch: the header of SYS-kiln has Version `4`, but the registry has `3`
    systems/SYS-kiln.md:11 gd-term-drift: `mud` is a forbidden alias of the term clay (`Clay`)
    systems/SYS-kiln.md:11 gd-reference-dangling: SYS-kiln cites SYS-pit, which is not in the registry
    systems/SYS-kiln.md:11 gd-fact-mismatch: ENT-imp has `max_health` 2 here, but 1200 in the registry
    systems/SYS-kiln.md:35 gd-id-duplicate: AC-flue-1 is declared a second time
    ");
    assert_eq!(sandbox(&edits).run("design flue --format concise").stdout.lines().count(), 5);
}

#[test]
fn an_unreadable_document_leaves_its_rules_unassessed_and_its_criteria_unjudged() {
    let sandbox = sandbox(&[]);
    sandbox.write(KILN, b"# Kiln \xff\n");
    let report = sandbox.run("design");
    assert!(
        report.stdout.contains("file-unreadable") && report.stdout.contains("facts n/a"),
        "{report:?}"
    );
    assert!(!report.stdout.contains("AC-kiln"), "{report:?}");
}

#[test]
fn the_workspace_is_found_above_the_working_directory_though_git_ignores_it() {
    let sandbox = Sandbox::new(&[(".gitignore", ".unikit\n"), ("src/main.c", "")]);
    for (path, text) in edited(&[(KILN, "RULES", "Mud.")]) {
        sandbox.write(&format!(".unikit/gamedesign/{path}"), text);
    }
    sandbox.commit();
    let audit = &sandbox.json("design -C src")["audits"][0];
    assert_eq!(audit["findings"][0]["path"], "../.unikit/gamedesign/systems/SYS-kiln.md");
    assert_eq!(audit["details"]["scope"], "all");
}

#[test]
fn the_config_may_name_the_root() {
    let sandbox = Sandbox::new(&[("canonry.toml", "[design]\nroot = \"gdd\"\n")]);
    assert_eq!(sandbox.run("design").exit, 3);
    edited(&[]).iter().for_each(|(path, text)| sandbox.write(&format!("gdd/{path}"), text));
    assert_eq!(sandbox.run("design").exit, 0);
}

#[test]
fn only_version_two_is_read() {
    for (version, words) in
        [("version: 1", "pre-v2"), ("version: 3", "version: 3"), ("", "does not say")]
    {
        let output = sandbox(&[(REGISTRY, "version: 2", version)]).run("design");
        assert!(output.exit == 3 && output.stdout.contains(words), "{output:?}");
    }
    assert_eq!(check(&[(REGISTRY, "version: 2", "version: \"2\"")]), "");
}

#[test]
fn a_registry_that_is_not_yaml_is_one_finding_at_its_line() {
    let report = sandbox(&[(REGISTRY, "    mode: linear", "    mode: \"a\" b")]).json("design");
    let audit = &report["audits"][0];
    assert_eq!(
        (audit["findings"].as_array().unwrap().len(), &audit["findings"][0]["line"]),
        (1, &10.into())
    );
    let mut others = audit["checks"].as_array().unwrap().iter().skip(1);
    assert!(others.all(|check| check["status"] == "not-assessed"));
}

#[test]
fn the_older_statuses_count_as_detailed() {
    let reviewed = (REGISTRY, "detailed", "reviewed");
    assert_eq!(check(&[reviewed]), "");
    assert_eq!(check(&[(KILN, "detailed", "revised"), (GAME, "detailed", "reviewed")]), "");
    let behind = [reviewed, (KILN, "detailed", "skeleton"), (GAME, "detailed", "skeleton")];
    assert_eq!(check(&behind).lines().count(), 2);
}
