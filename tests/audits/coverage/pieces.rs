//! Which files and records are built pieces.

use super::*;

/// The names of the pieces that count for a plan of very many `noun`.
fn built(noun: &str, files: &[(&str, &str)]) -> String {
    let concept = format!("## MVP\n\n- 99 {noun}\n");
    let details = details("", &[files, &[(CONCEPT, &concept)]].concat());
    let pieces = details["rows"][0]["pieces"].as_array().expect("a row");
    pieces.iter().map(|piece| piece["name"].as_str().unwrap()).collect::<Vec<_>>().join(", ")
}

fn built_at(noun: &str, paths: &[&str]) -> String {
    built(noun, &paths.iter().map(|&path| (path, "")).collect::<Vec<_>>())
}

#[test]
fn records_are_read_in_every_shape() {
    let shapes = [
        ("enemies.json", r#"[{"id": "gull"}, {"enemyName": "eel"}, {"id": "x", "status": "cut"}]"#),
        (
            "enemies.json",
            r#"{"name": "All", "enemies": [{"id": 1, "name": "gull"}, {"key": "eel"}]}"#,
        ),
        ("enemy_stats.json", r#"{"version": 2, "data": {"gull": {}, "eel": {}, "_note": {}}}"#),
        ("enemies/database.yaml", "gull: { skill_id: peck }\neel: { skill_id: peck }\n"),
        ("balance.toml", "[[enemies]]\nid = 'gull'\n[[enemies]]\nid = 'eel'\n"),
        ("enemies.csv", "\u{feff}#;Name;HP\r\n1;gull;2,5\r\n\r\n# later\r\n2;eel;3\r\n"),
        ("enemies.csv", "Sea life\nname;hp\ngull;1\neel;2\nTotal:;3\n"),
        ("enemies.tsv", "species\thp\ngull\t1\ngull\t2\neel\t3\n"),
        ("EnemyDatabase.asset", "MonoBehaviour:\n  all:\n  - id: gull\n  - id: \"\\x65el\"\n"),
        (
            "enemies.tres",
            "[gd_resource type=\"Resource\"]\n[sub_resource type=\"Resource\"]\nid = &\"gull\"\n\
             [sub_resource type=\"Curve\"]\n[sub_resource type=\"Resource\" id=\"bite\"]\n\
             [sub_resource type=\"Resource\"]\nid = \"eel\"\nattack = SubResource(\"bite\")\n\
             [resource]\n",
        ),
    ];
    for (name, text) in shapes {
        assert_eq!(built("enemies", &[(&format!("data/{name}"), text)]), "gull, eel", "{name}");
    }
}

#[test]
fn a_collection_may_name_its_groups_as_it_likes() {
    let enemies = |text| built("enemies", &[("data/enemies.json", text)]);
    let bosses = r#""bosses": [{"id": "orca"}]"#;
    let grouped =
        format!(r#"{{{bosses}, "shore": [{{"id": "gull"}}], "skills": [{{"id": "peck"}}]}}"#);
    let with_settings = format!(r#"{{{bosses}, "scaling": {{"hp": {{"step": 2}}}}}}"#);
    assert_eq!(enemies(&grouped), "orca, gull");
    assert_eq!(enemies(&with_settings), "orca");
    let beside =
        |other: &str| format!(r#"{{"bosses": [{{"id": "orca", "hp": 9}}], "shore": [{other}]}}"#);
    let [alike, unlike] =
        [r#"{"id": "gull", "hp": 2}"#, r#"{"id": "cove", "flag": "red"}"#].map(beside);
    assert_eq!(built("enemies", &[("data/enemies.json", &alike)]), "orca, gull");
    assert_eq!(built("enemies", &[("data/enemies.json", &unlike)]), "orca");
    assert_eq!(enemies(r#"{"enemies": [{"id": "gull"}], "loot": [{"id": "egg"}]}"#), "gull");
    let taught = r#"{"weapons": [{"id": "gaff"}], "baits": [{"id": "worm"}, {"id": "fly"}]}"#;
    assert_eq!(built("items", &[("data/items.json", taught)]), "gaff, worm, fly");
}

#[test]
fn a_collection_without_records_is_not_assessed_unless_it_is_empty() {
    let plan = (ENEMIES, "## Overview\n\n2 enemies");
    let list = ("data/enemies.json", r#"["gull", "eel"]"#);
    assert_eq!(rows(&[plan, list]), "enemies data unreadable/2");
    assert_eq!(rows(&[plan, list, ("data/enemies/gull.json", "{}")]), "enemies 1/2");
    for empty in ["[]", r#"{"format": 1, "enemies": []}"#] {
        assert_eq!(rows(&[plan, ("data/enemies.json", empty)]), "enemies 0/2");
    }
}

#[test]
fn a_row_of_a_sheet_may_have_a_hash_in_its_id() {
    let enemies = |text| built("enemies", &[("data/enemies.csv", text)]);
    assert_eq!(enemies("id,hp\n#01,3\n#02,4\n#orca,9\n"), "#01, #02");
    assert_eq!(enemies("id,name\n1,gull\n#2,eel\n"), "gull");
}

#[test]
fn a_record_is_placed_at_its_line() {
    let files = [(ENEMIES, "4 enemies"), ("enemies.csv", "\u{feff}id\r\n\r\ngull\r\neel\r\n")];
    let pieces = &details("", &files)["rows"][0]["pieces"];
    assert_eq!((&pieces[0]["line"], &pieces[1]["line"]), (&3.into(), &4.into()));
}

#[test]
fn the_parts_of_a_piece_are_no_pieces() {
    let files = [
        ("levels/cove.csv", "0,0,1\n1,0,2\n2,2,2\n"),
        ("levels/pier.json", r#"[{"x": 1}, {"x": 2}]"#),
        ("levels/reef.json", r#"{"name": "Reef", "areas": [{"id": "a"}, {"id": "b"}]}"#),
        ("levels/config.json", r#"{"tiles": {"size": 16}}"#),
    ];
    assert_eq!(built("levels", &files), "cove, pier, reef");
}

#[test]
fn folders_and_then_stems_give_the_type() {
    let paths = [
        "Game/EnemyData/Gull.asset",
        "levels/cove/enemies/eel.json",
        "misc/enemy_ray.yaml",
        "units/orca_boss.json",
        "units/pilot.json",
        "enemies/crab/stats.json",
        "enemies/skills/peck.json",
        "enemies/enemy_config.json",
        "enemies/BaseEnemy.asset",
        "enemies/Editor/newt.json",
        "tools/enemies/toad.json",
        "game/project.godot",
        "game/build/enemies/toad.json",
    ];
    assert_eq!(built_at("enemies", &paths), "Gull, crab, eel, enemy_ray, orca_boss");
}

#[test]
fn a_copy_adds_nothing_but_a_numbered_world_does() {
    let copies = ["a/items/Item_Rope_01.json", "b/items/rope1.yaml", "b/items/rope2.yaml"];
    assert_eq!(built_at("items", &copies), "Item_Rope_01, rope2");
    let worlds = ["levels/world_1/level_1.tscn", "levels/world_2/level_1.tscn", "Level03.tscn"];
    assert_eq!(built_at("levels", &worlds), "Level03, world_1/level_1, world_2/level_1");
    let numbered = ["levels/level_2-12.tscn", "levels/level_21-2.tscn", "levels/level_21_02.tscn"];
    assert_eq!(built_at("levels", &numbered), "level_2-12, level_21-2");
    let nameless = [("a/items.json", "[{}, {}]"), ("b/items.json", "[{}]")];
    assert_eq!(built("items", &nameless), "items #1, items #2");
}

#[test]
fn the_scenes_of_a_bought_asset_are_no_levels() {
    let scenes = [
        "Assets/Scenes/Cove.unity",
        "Assets/Scenes/Demo.unity",
        "Assets/Rocks/Demo scene/Cliffs.unity",
        "Assets/Rocks/Levels/Rocks Demo.unity",
        "Assets/_Recovery/0.unity",
    ];
    assert_eq!(built_at("levels", &scenes), "Cove, Demo");
}

#[test]
fn data_folders_teach_types() {
    let keyed = r#"{"charms": [{"charm_id": "knot"}, {"charm_id": "shell"}]}"#;
    assert_eq!(built("charms", &[("data/shop.json", keyed)]), "knot, shell");
    assert_eq!(built_at("lighthouses", &["Resources/Lighthouses/North.asset"]), "North");
    let gdds = [("design/gdd/charms.md", "3 charms"), ("design/gdd/waves.md", "5 waves")];
    let data = [("misc/charms/a.json", ""), ("data/waves/a.json", "")];
    assert_eq!(rows(&[gdds, data].concat()), "");
}

#[test]
fn settings_say_where_pieces_are() {
    let settings = "[coverage.types.boats]\nnouns = ['skiff']\npaths = ['.fleet/*', 'art/boats']\n\
                    [coverage.types.enemies]\npaths = ['src/*.gd']\npattern = 'foe\\((\\w+)'\n\
                    [coverage.types.quests]\nenabled = false\n";
    let files = [
        ("canonry.toml", settings),
        (CONCEPT, "## MVP\n\n- 3 skiffs\n- 2 enemies: Gull, Eel\n- 4 quests\n"),
        (".fleet/test_dory.txt", ""),
        ("art/boats/punt.png", ""),
        ("art/boats/punt.png.import", ""),
        ("src/main.gd", "foe(gull)\n"),
        ("data/enemies/eel.json", "{}"),
    ];
    assert_eq!(rows(&files), "enemies 1/2 -Eel; boats 2/3");
}

#[test]
fn a_pattern_that_cannot_be_used_is_an_error() {
    for settings in ["pattern = 'x'", "paths = ['src']\npattern = '('"] {
        let settings = format!("[coverage.types.boats]\n{settings}\n");
        let output = game(&[("canonry.toml", &settings), (ENEMIES, "")]).run("coverage");
        assert_eq!(output.exit, 2);
        assert!(output.stderr.contains("[coverage.types.boats]: `pattern`"), "{output:?}");
    }
}

#[test]
fn the_engine_is_named_or_detected() {
    let engine = |files: &[(&str, &str)]| details("", files)["engine"].take();
    let unreal = ("game/Harbor.uproject", "");
    let preferences = |text| (".claude/docs/technical-preferences.md", text);
    assert_eq!(engine(&[unreal, preferences("- **Engine**: [TO BE CONFIGURED: Godot]")]), "unreal");
    assert_eq!(engine(&[unreal, preferences("- **Engine**: Godot 4")]), "godot");
    let shared = ("project.yaml", "engine: { name: Godot }");
    assert_eq!(engine(&[shared, ("project.local.yaml", "engine: { name: Unity }")]), "unity");
    assert_eq!(engine(&[("prototypes/a/project.godot", "")]), Value::Null);
}

#[test]
fn a_thing_may_end_in_a_word_for_scaffolding() {
    let names = ["blood_sample", "solar_panel", "item_sample", "sample_rope", "test_boot", "panel"];
    let paths = names.map(|name| format!("data/items/{name}.json"));
    let files = paths.each_ref().map(|path| (path.as_str(), r#"{"weight": 1}"#));
    assert_eq!(built("items", &files), "blood_sample, solar_panel");
}

#[test]
fn a_record_is_dropped_only_if_its_status_opens_so() {
    let records =
        r#"[{"id": "gull", "status": "bleeding cut"}, {"id": "eel", "status": "Cut for now"}]"#;
    assert_eq!(built("enemies", &[("data/enemies.json", records)]), "gull");
    let records = r#"[{"id": "gull", "status": "tired"}, {"id": "eel", "status": "retired"}]"#;
    assert_eq!(built("enemies", &[("data/enemies.json", records)]), "gull");
}

#[test]
fn a_plural_in_ies_may_be_of_a_noun_in_ie() {
    let plan = "## Content Volume\n\n| Content | Count |\n|-|-|\n| Selkies | 2 |\n";
    let files = [(CONCEPT, plan), ("data/selkie/ann.json", r#"{"id": "ann"}"#)];
    assert_eq!(rows(&files), "selkies 1/2");
}

#[test]
fn a_planned_name_claims_a_file_that_is_otherwise_passed_over() {
    let plan = (ENEMIES, "The MVP has 4 enemies: Gull, Test Diver, Siren and Editor.");
    let gull = ("data/enemies/gull.json", "{}");
    let claimed = [
        ("data/enemies/test_diver.json", "{}"),
        ("data/enemies/siren.json", "{}"),
        ("data/enemies/editor/editor.json", "{}"),
    ];
    assert_eq!(rows(&[&[plan, gull], &claimed[..]].concat()), "enemies 4/4");
    let look_alikes = [
        ("data/enemies/test_siren.json", r#"{"id": "siren"}"#),
        ("data/enemies/archive/siren.json", r#"{"id": "siren"}"#),
        ("data/enemies/sprites/siren.json", r#"{"name": "siren", "frames": 4}"#),
        ("tests/enemies/test_diver.json", "{}"),
    ];
    assert_eq!(
        rows(&[&[plan, gull], &look_alikes[..]].concat()),
        "enemies 1/4 -Test Diver -Siren -Editor"
    );
}
