//! From statements to rows: milestones, owners, the registry, tiers and the systems index.

use serde_json::json;

use super::*;

#[test]
fn the_earliest_milestone_wins_unless_the_full_game_is_asked_for() {
    let files = [
        (ENEMIES, "The beta has 9 enemies. The game has 6 enemies. The MVP has 3 enemies."),
        (CONCEPT, "## Scope\n\n- 20 enemies in the full game"),
    ];
    assert_eq!(rows(&files), "enemies 0/3");
    assert_eq!(rows_with("--milestone full", &files[..1]), "enemies 0/9");
    assert_eq!(rows_with("--milestone full", &files), "enemies 0/20");
}

#[test]
fn the_concept_stands_in_for_an_owner_without_a_count() {
    let details = details("", &[(ENEMIES, "They swim."), (CONCEPT, "## MVP\n\n- 4 enemies")]);
    let row = &details["rows"][0];
    assert_eq!((&row["system"], &row["gdd"]), (&json!("Enemies"), &json!(CONCEPT)));
    assert_eq!(details["unspecified"], json!([]));
}

#[test]
fn another_gdd_adds_a_row_only_for_names_of_its_own() {
    let with = |text| rows(&[(ENEMIES, "Enemies: Gull, Eel"), ("design/gdd/storms.md", text)]);
    assert_eq!(with("Enemy types: Gull, Ray"), "enemies 0/2 -Gull -Eel");
    assert_eq!(with("Enemy types: Orca, Ray"), "enemies 0/2 -Gull -Eel; enemies 0/2 -Orca -Ray");
}

#[test]
fn the_registry_raises_a_number_and_never_lowers_it() {
    let registry = "entities:\n  - { name: gull, source: enemies.md }\n  \
                    - { name: orca, source: design/gdd/enemies.md#deep }\n";
    let with = |file| rows(&[(ENEMIES, ""), (REGISTRY, registry), file]);
    assert_eq!(with((ENEMIES, "Enemies: Gull, Eel")), "enemies 0/3 -Gull -Eel -orca");
    assert_eq!(with((ENEMIES, "Enemies: 海鸥, 虎鲸")), "enemies 0/2 -gull -orca");
    assert_eq!(with((CONCEPT, "## MVP\n\n- 6 enemies")), "enemies 0/6 -gull -orca");
}

#[test]
fn an_entity_of_no_type_is_found_by_name_among_the_actors() {
    let registry = "entities:\n  - name: maren\n  - name: osk\n";
    let files =
        [(REGISTRY, registry), ("data/npcs/maren.json", "{}"), ("data/npcs/pip.json", "{}")];
    assert_eq!(rows(&files), "entities 1/2 -osk");
}

#[test]
fn the_player_and_what_has_no_type_are_no_plans() {
    let registry = "entities:\n  - { name: gull, source: enemies.md }\n  \
                    - { name: player_boat, source: enemies.md }\n  - { name: safe_zone }\n";
    assert_eq!(rows(&[(REGISTRY, registry), (ENEMIES, "")]), "enemies 0/1 -gull");
}

#[test]
fn a_registered_boss_is_planned_once() {
    let registry = "entities:\n  - { name: gull, source: enemies.md }\n  \
                    - { name: orca, source: enemies.md, rank: boss }\n";
    let with = |plan| rows(&[(REGISTRY, registry), (ENEMIES, plan)]);
    assert_eq!(with(""), "enemies 0/2 -gull -orca");
    assert_eq!(with("The game has 1 boss."), "bosses 0/1 -orca; enemies 0/1 -gull");
}

#[test]
fn a_compound_does_not_own_the_type_of_its_last_word() {
    let unspecified = |path| findings("coverage-unspecified", &[(path, "")]);
    assert_eq!(unspecified("design/gdd/star-map.md"), "");
    assert!(unspecified("design/gdd/coast-maps.md").contains("how many levels"));
}

#[test]
fn numbers_conflict_only_for_the_same_content_and_milestone() {
    let conflicts = |text| findings("coverage-count-conflict", &[(ENEMIES, text)]);
    insta::assert_snapshot!(
        conflicts("The game has 4 enemies.\n\nAll 5 enemies swim.\n\nWe have 3 boss types: Ray, Orca.\n"),
        @r"
    design/gdd/enemies.md:3:5: advice coverage-count-conflict: says 5 enemies, where the plan is 4
    design/gdd/enemies.md:5:9: advice coverage-count-conflict: says 3 bosses and lists 2
    ");
    let alike = "The game has 4 enemies. All 2 flying enemies dive. The game has ~5 enemies.";
    assert_eq!(conflicts(alike), "");
}

#[test]
fn a_type_without_a_number_is_unspecified_once() {
    let files = [
        (ENEMIES, "# Enemies\n\nThey swim.\n"),
        ("design/gdd/cave-enemies.md", "They crawl.\n"),
        ("design/gdd/enemy-ai.md", "The game has several bosses. Many quests end here.\n"),
    ];
    insta::assert_snapshot!(findings("coverage-unspecified", &files), @r"
    design/gdd/enemies.md:1:1: advice coverage-unspecified: no GDD says how many enemies there are
    design/gdd/enemy-ai.md:1:14: advice coverage-unspecified: no GDD says how many bosses there are
    ");
}

#[test]
fn the_tier_decides_which_sections_are_audited() {
    let gdd = "## Summary\n\n4 enemies\n\n## 3. Detailed Rules\n\nAll 4 enemies swim.\n\n\
               ## Tuning Knobs\n\nThere are 2 bosses.\n";
    let left_out = |settings| {
        let details = details("", &[(ENEMIES, gdd), ("project.yaml", settings)]);
        details["not_audited"]
            .as_array()
            .unwrap()
            .iter()
            .map(|x| x["line"].clone())
            .collect::<Value>()
    };
    assert_eq!(left_out("modes: { workflow: standard }"), json!([11]));
    assert_eq!(left_out("modes: { workflow: strict, rigor: Standard }"), json!([11]));
    let knobs = "modes: { rigor: standard }\nworkflow_overrides: { tuning_knobs: true }";
    assert_eq!(left_out(knobs), json!([]));
    let minimal = "workflow_overrides: { system_overrides: { enemies: minimal } }";
    assert_eq!(left_out(minimal), json!([3, 7, 11]));
}

#[test]
fn a_tier_that_does_not_exist_is_named() {
    let files = [(ENEMIES, "4 enemies"), ("project.yaml", "modes: { workflow: strict }")];
    let output = game(&files).run("coverage");
    assert!(output.stderr.contains("`modes.workflow` of `project.yaml`"), "{output:?}");
}

#[test]
fn an_index_is_read_as_people_write_it() {
    let system = |index| {
        let mut row = details("", &[(INDEX, index), (ENEMIES, "4 enemies")])["rows"][0].take();
        json!([
            row["system"].take(),
            row["priority"].take(),
            row["blocks"].take(),
            row["high_priority"]
        ])
    };
    let table = "| # | System | Tier | Priority | GDD | Depends On |\n|-|-|-|-|-|-|\n\
                 | 1 | **Sea Life** (inferred) | Core | Alpha | [doc](enemies.md) | |\n\
                 | 2 | Nets | Core | MVP | | #1 |\n\
                 | 3 | Loot | Meta | MVP | | Nets & Sea-Life System |\n\n\
                 | System | Priority |\n|-|-|\n| Sea Life | MVP |\n";
    assert_eq!(system(table), json!(["Sea Life", "Alpha", ["Nets", "Loot"], true]));
    assert_eq!(system("- Enemies System (VS)"), json!(["Enemies System", "VS", [], true]));
    assert_eq!(system("- Enemies — Post-MVP"), json!(["Enemies", "Post-MVP", [], false]));
}

#[test]
fn one_system_has_the_rows_of_a_full_run() {
    let files = [
        ("design/gdd/bay-enemies.md", "1. ok\n\nThe bay has 2 enemy types."),
        ("design/gdd/reef-enemies.md", "The reef has 2 enemy types."),
        ("data/enemies.json", r#"[{"id": "gull"}, {"id": "eel"}, {"id": "ray"}]"#),
    ];
    assert_eq!(rows(&files), "enemies 2/2; enemies 1/2");
    assert_eq!(rows_with("'Reef Enemies'", &files), "enemies 1/2");
    let output = game(&files).run("coverage reef");
    assert_eq!(output.exit, 2);
    assert!(output.stderr.contains("the nearest is `reef-enemies`"), "{output:?}");
}

#[test]
fn a_plan_that_is_restated_at_length_has_one_row() {
    let plan = |text: &str| rows(&[(CONCEPT, &format!("# Concept\n\n## MVP Scope\n\n{text}\n"))]);
    assert_eq!(plan("- 1 island\n- One island chart").split("; ").count(), 1);
    assert_eq!(plan("- 2 islands\n- 2 ferries").split("; ").count(), 2);
}
