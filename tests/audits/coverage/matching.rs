//! Which pieces count for which row, and when no number is given.

use super::*;

fn against(plan: &str, paths: &[&str]) -> String {
    let files = paths.iter().map(|&path| (path, "")).chain([(ENEMIES, plan)]);
    rows(&files.collect::<Vec<_>>())
}

#[test]
fn names_match_however_files_spell_them() {
    let plan = "Enemies: The Fog Wraith, Señor Crab, Maren of the Rocks, Orca, Saltback";
    let paths = [
        "enemies/DA_Enemy_FogWraith.uasset",
        "enemies/03_sen\u{303}or-crab.json",
        "enemies/maren.json",
        "enemies/boss_orca.json",
        "npcs/SaltBack.json",
    ];
    assert_eq!(against(plan, &paths), "enemies 5/5");
}

#[test]
fn a_beginning_that_two_names_share_matches_neither() {
    assert_eq!(
        against("Enemies: Gull, Eel King, Eel Pup", &["enemies/gull.json", "enemies/eel.json"]),
        "enemies 1/3 -Eel King -Eel Pup +eel"
    );
}

#[test]
fn other_pieces_fill_only_the_unnamed_remainder() {
    let paths = ["enemies/gull.json", "enemies/orca.json", "enemies/ray.json"];
    assert_eq!(against("3 enemies (Gull, Eel)", &paths), "enemies 2/3 -Eel +ray");
}

#[test]
fn a_subtype_with_a_row_leaves_the_pool() {
    let data = ("enemies.json", r#"[{"id": "gull"}, {"id": "orca", "is_boss": true}]"#);
    assert_eq!(rows(&[(ENEMIES, "3 enemies"), data]), "enemies 2/3");
    assert_eq!(rows(&[(ENEMIES, "3 enemies; 2 bosses"), data]), "bosses 1/2; enemies 1/3");
}

#[test]
fn characters_stand_in_for_enemies_without_the_player() {
    let paths = ["characters/gull.tscn", "characters/player.tscn"];
    assert_eq!(against("3 enemies", &paths), "enemies 1/3");
}

#[test]
fn what_cannot_be_counted_is_never_zero() {
    let with = |file| rows(&[(ENEMIES, "Enemies: Gull, Eel"), file]);
    assert_eq!(with(("data/enemies.json", "[{")), "enemies data unreadable/2");
    assert_eq!(with(("data/enemies.xml", "<enemies/>")), "enemies data unreadable/2");
    assert_eq!(with(("Content/DT_EnemyStats.uasset", "")), "enemies binary data table/2");
    assert_eq!(with(("src/enemies.ts", "export {}")), "enemies content in code/2");
    assert_eq!(with(("src/EnemyTable.cs", "Add(\"gull\");")), "enemies 1/2 -Eel");
    assert_eq!(with(("src/boat.gd", "extends Node")), "enemies 0/2 -Gull -Eel");
}

#[test]
fn a_data_file_that_does_not_parse_is_named() {
    let files = [(ENEMIES, "2 enemies"), ("enemies/gull.json", "{"), ("enemies/eel.json", "{}")];
    let output = game(&files).run("coverage");
    assert!(output.stdout.contains("`enemies/gull.json` is counted as one piece"), "{output:?}");
    assert_eq!(output.exit, 0);
}

#[test]
fn half_built_is_a_gap_and_less_is_high_priority() {
    let with = |plan| findings("coverage", &[(ENEMIES, plan), ("enemies/gull.json", "{}")]);
    assert_eq!(
        with("2 enemies"),
        format!("{ENEMIES}:1:1: advice coverage-gap: 1 of 2 enemies built\n")
    );
    assert_eq!(
        with("3 enemies"),
        format!("{ENEMIES}:1:1: advice coverage-high-priority: 1 of 3 enemies built\n")
    );
}
