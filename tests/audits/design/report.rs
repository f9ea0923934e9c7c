//! Scopes, tracks, the report and its tail.

use insta::assert_snapshot;

use super::*;

const APPLY_READY: Edit = (GLAZE, "Version: 1", "Version: 2");
const DIRECTION: Edit = (GLAZE, "Glaze sets", "Ember imp has 2 HP. Glaze sets");
const AUTHORING: Edit = (FIRING, "dawn | kiln_lit", "dawn |");

fn last_line(command: &str, edits: &[Edit]) -> String {
    sandbox(edits).run(command).stdout.lines().last().unwrap().to_owned()
}

#[test]
fn the_report_has_four_parts() {
    let edits = [APPLY_READY, DIRECTION, AUTHORING, (GAME, "curated", "bulk")];
    assert_snapshot!(sandbox(&edits).run("design --format markdown").stdout, @"
    # Verify: all — 2026-03-27

    Read 6 Markdown files.

    > Result: CONFLICTS FOUND  ·  Scope: all

    ## Conflicts

    | Severity | Document / Section | Check | Conflict (evidence) | Recommended fix |
    | --- | --- | --- | --- | --- |
    | Major | flows/FLOW-first-firing.md, section B, line 9 | funnel-continuity | GOAL-first-firing-1 is critical, but emits no event | authoring: design an event for GOAL-first-firing-1 (/unikit-gd-flow) |
    | Major | systems/SYS-glaze.md, header, line 4 | version | the header of SYS-glaze has Version `2`, but the registry has `1` | apply-ready: set the header's Version to `1` |
    | Critical | systems/SYS-glaze.md, section C, line 8 | facts | ENT-imp has `max_health` 2 here, but 1200 in the registry | direction: in SYS-glaze.md, change `max_health` of ENT-imp from 2 to 1200; or in GD-IDS.yaml, change `max_health` of ENT-imp from 1200 to 2 |

    ## Freshness

    • ## Content Map [gen] stale — CT-pot; owner re-renders on next write

    - Scope: all
    - Result: CONFLICTS FOUND (3)
    - Checks: facts fail · terms pass · IDs pass · dup-IDs pass · dangling pass · unregistered-fact pass · roster↔disk pass · map-freshness pass · Depends-3way pass · status pass · version fail · AC-presence pass · placeholder pass · core-floor pass
    - Flow checks: GOAL-ids pass · dangling-GOAL pass · flow-status/version pass · flow-Depends-3way pass · mode↔structure pass · win/lose↔terminal-GOAL pass · funnel-continuity fail · flow/funnel-freshness pass
    - Content checks: CT/CU-ids pass · CU⊆CT pass · ref<>-resolve pass · scale↔structure pass · belongs_to-3way pass · content-status/version pass · content-map-freshness stale · RES/TRACK/KNOB pass · cross-axis SYS→CT n/a
    - Freshness: ## Content Map [gen] stale — CT-pot; owner re-renders on next write
    - Tracks: apply-ready: 1 · direction-interview: 1 · authoring/explore: 1
    - Handoff: printed deltas + bare /unikit-gd-apply
    - Report: printed to console

    ## Apply-ready deltas

    - In systems/SYS-glaze.md, header (owner /unikit-gd-system), set the header's Version to `1`.

    ## Directions to decide

    - A: In systems/SYS-glaze.md, section C (owner /unikit-gd-system), change `max_health` of ENT-imp from 2 to 1200. B: In GD-IDS.yaml, row ENT-imp (owner /unikit-gd-system), change `max_health` of ENT-imp from 1200 to 2.

    ## Authoring routes

    - /unikit-gd-flow: flows/FLOW-first-firing.md, section B: GOAL-first-firing-1 is critical, but emits no event

    `canonry fix --review` can make the edits that need no words or decision.

    🛠️ /unikit-gd-apply
    ");
}

#[test]
fn at_a_terminal_the_compact_report_is_plain_lines() {
    assert!(sandbox(&[]).run("design").stdout.contains("\nScope: all\nResult: PASS\nChecks: "));
}

#[test]
fn the_help_of_a_direction_says_which_file_each_edit_is_for() {
    let command = "design --ignore gd-map-stale";
    let help = |edit| sandbox(&[edit]).json(command)["audits"][0]["findings"][0]["help"].take();
    assert_snapshot!(help(DIRECTION), @r#""direction: in SYS-glaze.md, change `max_health` of ENT-imp from 2 to 1200; or in GD-IDS.yaml, change `max_health` of ENT-imp from 1200 to 2""#);
    assert_snapshot!(help((REGISTRY, ", version: 3", "")), @r#""direction: give SYS-kiln a version; or set `doc_status` of SYS-kiln to `not-started`""#);
}

#[test]
fn the_tail_is_the_most_pressing_next_step() {
    assert_eq!(last_line("design", &[AUTHORING, DIRECTION, APPLY_READY]), "🛠️ /unikit-gd-apply");
    assert_eq!(last_line("design", &[AUTHORING, DIRECTION]), "🔎 /unikit-gd-explore");
    assert_eq!(last_line("design", &[AUTHORING]), "🔧 /unikit-gd-flow");
    assert_eq!(
        last_line("design", &[(REGISTRY, "version: 3", "version: x")]),
        "🔧 /unikit-gd-spec"
    );
    assert_eq!(last_line("design wood KILN", &[]), "🔍 /unikit-gd-review SYS-kiln");
}

#[test]
fn a_terminal_gets_every_delta_but_only_the_first_directions() {
    let text: String =
        (0..25).map(|n| format!("Ember imp has {n} HP. Sys-Kiln, Sys-Glaze.\n\n")).collect();
    let output = sandbox(&[(KILN, "RULES", &text)]).run("design").stdout;
    let count = |start| output.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!((count("- In "), count("- A: "), count("- and 5 more")), (50, 20, 1));
}

#[test]
fn neither_an_apply_nor_check_hands_off() {
    for command in
        ["design apply-phase3", "design apply-phase3 --format json", "check --format markdown"]
    {
        let output = sandbox(&[APPLY_READY]).run(command);
        assert!(output.exit == 1 && !output.stdout.contains("/unikit-gd-apply"), "{output:?}");
    }
}

#[test]
fn an_artifact_is_concerned_with_claims_about_what_it_owns() {
    let sandbox = sandbox(&[APPLY_READY, DIRECTION, AUTHORING]);
    for scope in ["sys-kiln", "kiln", "./systems/SYS-kiln.md"] {
        let found = sandbox.run(&format!("design {scope} --format concise")).stdout;
        assert!(found.lines().count() == 1 && found.contains("ENT-imp"), "{scope}: {found}");
    }
}

#[test]
fn a_scope_must_name_one_artifact() {
    let sandbox = sandbox(&[(REGISTRY, "name: Wood kiln", "name: Pot")]);
    assert_snapshot!(sandbox.run("design pot").stderr + &sandbox.run("design glase").stderr, @r"
    error: `pot` could be any of SYS-kiln, CT-pot; give the id
    error: `glase` is not `all`, `changed`, or a system, flow or content type; the nearest are SYS-glaze, SYS-stall, SYS-kiln
    ");
}

#[test]
fn silenced_conflicts_are_still_counted() {
    let ignored = (KILN, "RULES", "<!-- canonry-ignore gd-term-drift -->\nMud.");
    let sandbox = sandbox(&[ignored, APPLY_READY, AUTHORING]);
    sandbox.write("canonry.toml", "[rules]\ngd-flow = \"off\"\n");
    sandbox.run("design --write-baseline known.json");
    let output = sandbox.run("design --baseline known.json");
    assert!(output.exit == 0 && output.stdout.contains("Result: PASS (3 silenced)"), "{output:?}");
}
