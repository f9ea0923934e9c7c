//! Modes, outcomes and the funnel.

use insta::assert_snapshot;

use super::*;

#[test]
fn a_table_of_the_other_mode_is_fine_beside_one_of_its_own() {
    let other = "| Goal | Affordance |\n|---|---|\n\n## D.";
    assert_eq!(check(&[(FIRING, "## D.", other)]), "");
    assert_snapshot!(check(&[(REGISTRY, "mode: linear", "mode: emergent")]), @r"
    flows/FLOW-first-firing.md:3 gd-mode-mismatch: the header of FLOW-first-firing has Mode `linear`, but the registry has `emergent`
    flows/FLOW-first-firing.md:7 gd-mode-mismatch: FLOW-first-firing is `emergent`, but its goals are in the trigger table of `linear` or `conditional` flows
    ");
}

#[test]
fn conditions_are_items_rows_and_bold_lines() {
    let conditions = "- Lose: N/A\n- Draw\n  - by GOAL-first-firing-1\n- Quit early\n\n\
                      **Ruin**: the roof falls.\n**Peace**: no failure state.\n\n\
                      | End | How |\n|---|---|\n| Flood | rain |\n| Fire | — |\n\nProse is none.";
    assert_snapshot!(check(&[(GAME, "- **Lose**: —", conditions)]), @r"
    GAME.md:9 gd-outcome-orphan: this win or lose condition cites no GOAL id
    GAME.md:11 gd-outcome-orphan: this win or lose condition cites no GOAL id
    GAME.md:16 gd-outcome-orphan: this win or lose condition cites no GOAL id
    ");
}

#[test]
fn the_registry_overrules_the_marks_of_a_goals_row() {
    let uncited = (GAME, "(GOAL-first-firing-2)", "(GOAL-first-firing-1)");
    assert_snapshot!(check(&[uncited]), @"flows/FLOW-first-firing.md:10 gd-goal-orphan: GOAL-first-firing-2 ends the game, but no win or lose condition of GAME.md cites it");
    assert_eq!(check(&[uncited, (REGISTRY, "targets: [SYS-kiln]", "terminal: false")]), "");
}

#[test]
fn without_a_section_on_winning_any_citation_will_do() {
    assert_eq!(check(&[(GAME, "## Win / Lose", "## Endings")]), "");
}

#[test]
fn the_first_step_of_an_opening_flow_needs_an_event() {
    let blind = (FIRING, "dawn | kiln_lit", "dawn |");
    assert_snapshot!(check(&[blind]), @"flows/FLOW-first-firing.md:9 gd-funnel-blind: GOAL-first-firing-1 is critical, but emits no event");
    assert_eq!(check(&[blind, (REGISTRY, "targets: [AC-kiln-1]", "critical: false")]), "");
    assert_eq!(check(&[blind, (FIRING, "early", "GOAL-first-firing-1")]), "");
}

#[test]
fn a_goal_may_target_a_term_or_a_fact() {
    let targets = "[clay, ENT-imp, ENT-owl, SYS-wheel, sys-kiln]";
    assert_snapshot!(check(&[(REGISTRY, "[AC-kiln-1]", targets)]), @r"
    GD-IDS.yaml:15 gd-fact-unregistered: GOAL-first-firing-1 targets ENT-owl, which is not in the registry
    GD-IDS.yaml:15 gd-goal-target: GOAL-first-firing-1 targets SYS-wheel, which is deprecated
    GD-IDS.yaml:15 gd-id-malformed: `sys-kiln` is a misspelling of SYS-kiln
    ");
}

#[test]
fn without_flows_their_folder_and_events_are_skipped() {
    let report = sandbox(&[(REGISTRY, "flows:", "shelved:"), (GAME, " (GOAL-first-firing-2)", "")])
        .run("design");
    assert!(report.exit == 0 && !report.stdout.contains("Flow checks"), "{report:?}");
}
