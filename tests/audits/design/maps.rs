//! Stale maps, and how they are rendered again.

use insta::assert_snapshot;

use super::*;

const KILN_ROW: &str = "| SYS-kiln | Wood kiln | MVP | detailed | 3 | — | systems/SYS-kiln.md |\n";

#[test]
fn only_some_columns_are_compared_and_only_their_cells_rewritten() {
    let name = (GAME, "| Wood kiln | MVP |", "| Oven | Alpha |");
    let edits = [name, (GAME, "detailed | 3 | — |", "skeleton |  | SYS-wheel |")];
    assert_snapshot!(check(&edits), @"GAME.md:15 gd-map-stale: the System Map shows SYS-kiln with Status `skeleton` for `detailed`, Ver `—` for `3`, Depends `SYS-wheel` for `—`");
    assert_fixed(GAME, &edits, &[name]);
}

#[test]
fn translated_columns_are_found_by_position() {
    let titles = (
        GAME,
        "| System | Tier | Status | Ver | Depends | Doc |",
        "| Система | Этап | Статус | Вер | Нужны | Файл |",
    );
    assert_eq!(check(&[titles]), "");
    assert_fixed(GAME, &[titles, (GAME, "detailed | 3", "detailed | 2")], &[titles]);
}

#[test]
fn the_partial_note_is_required_only_of_a_detailed_document() {
    let deferred = (STALL, "[To be designed]", "<!-- deferred -->");
    assert_eq!(check(&[deferred]), "");
    assert_eq!(check(&[deferred, (GAME, "skeleton", "skeleton · partial (1/5)")]), "");
    assert!(check(&[(GAME, "skeleton", "skeleton · partial (1/5)")]).contains("gd-map-stale"));
    let deferred = (KILN, "## F.", "## E. Edge cases\n\n<!-- deferred -->\n\n## F.");
    assert_fixed(GAME, &[deferred], &[(GAME, "detailed | 3", "detailed · partial (1/5) | 3")]);
}

#[test]
fn a_missing_row_joins_its_group_by_tier() {
    assert_snapshot!(check(&[(GAME, KILN_ROW, "")]), @"GAME.md:8 gd-map-stale: the System Map has no row for SYS-kiln");
    assert_fixed(GAME, &[(GAME, KILN_ROW, "")], &[]);
}

#[test]
fn phantoms_and_scaffolds_go_with_the_group_that_they_empty() {
    let group =
        "### Lost\n\n| ID | Ver |\n|---|---|\n| SYS-ghost | 1 |\n| SYS-[slug] | — |\n\n### Trade";
    assert_fixed(GAME, &[(GAME, "### Trade", group), (GAME, KILN_ROW, &KILN_ROW.repeat(2))], &[]);
}

#[test]
fn a_new_category_gets_a_group_and_its_text_stays_in_the_cell() {
    let row = (REGISTRY, "flows:", "  - { id: SYS-sign, name: \"A|B\", category: UI }\nflows:");
    let text = fixed(GAME, &[row]);
    assert_snapshot!(&text[text.find("| SYS-wheel").unwrap()..text.find("## Flow").unwrap()], @r"
    | SYS-wheel | — | — | deprecated | — | — | — |

    ### UI

    | ID | System | Tier | Status | Ver | Depends | Doc |
    |----|--------|------|--------|-----|---------|-----|
    | SYS-sign | A\|B | — | not-started | — | — | systems/SYS-sign.md |
    <!-- /gen:system-map -->
    ");
}

#[test]
fn the_funnel_is_renumbered() {
    let edits = [(
        REGISTRY,
        "events:\n",
        "events:\n  - { id: clay_dug, name: Dug, flow: FLOW-first-firing }\n",
    )];
    assert_fixed(
        GAME,
        &edits,
        &[(GAME, "| 1 | kiln_lit", "| 1 | clay_dug | FLOW-first-firing | Dug |\n| 2 | kiln_lit")],
    );
}

#[test]
fn an_absent_map_is_one_finding_and_is_not_created() {
    let edits = [(GAME, "## Content Map [gen]", "## Pots")];
    assert_snapshot!(check(&edits), @"GAME.md:1 gd-map-stale: GAME.md has no `## Content Map [gen]`, though the registry has rows for it");
    assert_fixed(GAME, &edits, &edits);
}

#[test]
fn a_row_that_a_person_wrote_is_no_scaffold() {
    let note = (GAME, "| SYS-wheel |", "| [TBD] | Slip casting, perhaps |\n| SYS-wheel |");
    assert_fixed(GAME, &[note, (GAME, "detailed | 3", "detailed | 2")], &[note]);
    let scaffold =
        (GAME, "| 1 | kiln_lit | FLOW-first-firing", "| 1 | [event_name] |\n| 1 | kiln_lit | —");
    assert_fixed(GAME, &[scaffold], &[]);
}
