//! What an edit since the last commit affects.

use insta::assert_snapshot;

use super::*;

const NEW_RULE: Edit = (KILN, "RULES", "A kiln holds six pots.");

fn committed(before: &[Edit], after: &[Edit]) -> Sandbox {
    let sandbox = sandbox(before);
    sandbox.commit();
    edited(&[before, after].concat()).iter().for_each(|(path, text)| sandbox.write(path, text));
    sandbox
}

fn shown(sandbox: &Sandbox, command: &str) -> String {
    let impact = &sandbox.json(command)["audits"][0]["details"]["impact"];
    let lists = ["changed", "removed", "altered"].map(|key| format!("{key} {}", impact[key]));
    let affected = impact["affected"].as_array().unwrap().iter();
    let affected =
        affected.map(|each| format!("\n{}: {}, {}", each["id"], each["verdict"], each["relation"]));
    (lists.join(" ") + &affected.collect::<String>()).replace('"', "")
}

fn impact(before: &[Edit], after: &[Edit]) -> String {
    shown(&committed(before, after), "design")
}

#[test]
fn a_new_rule_needs_review_next_door_and_is_listed_further_off() {
    assert_snapshot!(impact(&[], &[NEW_RULE]), @r"
    changed [SYS-kiln] removed [] altered []
    FLOW-first-firing: Needs Review, exercises SYS-kiln (changed)
    SYS-glaze: Needs Review, depends on SYS-kiln (changed)
    SYS-stall: Still Valid, depends on SYS-kiln via SYS-glaze
    ");
}

#[test]
fn wording_layout_and_comments_change_no_rule() {
    let edits = [
        (KILN, "bakes", "fires"),
        (KILN, "RULES", "RULES <!-- why? -->\n"),
        (KILN, "a log lights", "a  log\n  lights"),
    ];
    assert!(!impact(&[], &edits).contains("Needs Review"));
    assert!(
        impact(&[], &[(KILN, "opens.\n", "opens.\n\n## Pack: Economy\n\nLogs cost.")])
            .contains("Needs Review")
    );
}

#[test]
fn a_soft_edge_needs_no_review() {
    let soft = (GLAZE, "depends on it", "depends on it (soft)");
    assert!(impact(&[soft], &[NEW_RULE]).contains("SYS-glaze: Still Valid"));
}

#[test]
fn an_altered_criterion_reaches_those_who_cite_it() {
    assert_snapshot!(impact(&[], &[(KILN, "a cold kiln", "a cool kiln")]), @r"
    changed [SYS-kiln] removed [] altered [AC-kiln-2]
    FLOW-first-firing: Needs Review, exercises SYS-kiln (changed)
    SYS-glaze: Needs Review, uses AC-kiln-2 (altered)
    SYS-stall: Still Valid, depends on SYS-kiln via SYS-glaze
    ");
}

#[test]
fn a_removed_criterion_stales_its_users_and_a_cycle_does_not_lead_back() {
    let cycle = (REGISTRY, "version: 3", "version: 3, depends_on: [SYS-glaze]");
    assert_snapshot!(impact(&[cycle], &[(KILN, "- [x] AC-kiln-2: a cold kiln opens.\n", "")]), @r"
    changed [SYS-kiln] removed [AC-kiln-2] altered []
    FLOW-first-firing: Needs Review, exercises SYS-kiln (changed)
    SYS-glaze: Likely Stale, uses AC-kiln-2 (removed)
    SYS-stall: Needs Review, depends on SYS-kiln via SYS-glaze
    ");
}

#[test]
fn a_deprecated_system_takes_its_criteria_with_it() {
    assert_snapshot!(impact(&[], &[(REGISTRY, "id: SYS-glaze,", "id: SYS-glaze, status: deprecated,")]), @r"
    changed [SYS-glaze] removed [AC-glaze-1,SYS-glaze] altered []
    CT-pot: Likely Stale, uses SYS-glaze (removed)
    SYS-stall: Likely Stale, uses SYS-glaze (removed)
    ");
}

#[test]
fn a_fact_of_no_artifact_reaches_its_users() {
    let user = (FIRING, "dawn", "KNOB-burn");
    assert_snapshot!(impact(&[user], &[(REGISTRY, "current: 90", "current: 60")]), @r"
    changed [] removed [] altered [KNOB-burn]
    FLOW-first-firing: Needs Review, uses KNOB-burn (altered)
    ");
}

#[test]
fn respelling_a_row_changes_nothing() {
    let edits = [
        (REGISTRY, "depends_on: SYS-kiln", "depends_on: [SYS-kiln], status: active, added: today"),
        (REGISTRY, "version: 3", "version: \"3\", implemented_version: 3"),
    ];
    assert_eq!(impact(&[], &edits), "changed [] removed [] altered []");
}

#[test]
fn an_artifact_with_no_document_has_nothing_to_review() {
    let planned = (REGISTRY, "flows:", "  - { id: SYS-sign, depends_on: [SYS-kiln] }\nflows:");
    assert!(
        impact(&[planned], &[NEW_RULE])
            .contains("SYS-sign: Still Valid, depends on SYS-kiln (changed)")
    );
}

#[test]
fn a_document_that_cannot_be_read_has_not_lost_its_criteria() {
    let sandbox = committed(&[], &[]);
    sandbox.write(KILN, b"\xff");
    assert!(shown(&sandbox, "design").starts_with("changed [SYS-kiln] removed [] altered []"));
}

#[test]
fn since_compares_with_the_merge_base() {
    let sandbox = committed(&[], &[]);
    sandbox.git(&["branch", "work"]);
    sandbox.write(STALL, "Rewritten on main.");
    sandbox.commit();
    sandbox.git(&["switch", "-q", "work"]);
    sandbox.remove(POT);
    sandbox.commit();
    assert_eq!(sandbox.json("design")["audits"][0]["details"]["scope"], "all");
    assert_eq!(shown(&sandbox, "design --since main"), "changed [CT-pot] removed [] altered []");
    for wrong in ["design --since nowhere", "design all --since main", "design kiln --since main"] {
        assert_eq!(sandbox.run(wrong).exit, 2, "{wrong}");
    }
}

#[test]
fn a_base_without_a_registry_is_empty_and_no_history_is_not_assessed() {
    let sandbox = sandbox(&[]);
    assert_eq!(sandbox.run("design changed").exit, 3);
    sandbox.git(&["init", "-q"]);
    assert!(sandbox.run("design changed").stdout.contains("no commit yet"));
    sandbox.git(&["commit", "-q", "--allow-empty", "-m", "Start"]);
    assert!(shown(&sandbox, "design").contains("SYS-kiln,SYS-stall,SYS-wheel] removed []"));
}
