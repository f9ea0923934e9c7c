//! Content that is kept in source code.

use super::*;

fn against(plan: &str, path: &str, source: &str) -> String {
    rows(&[(CONCEPT, &format!("## MVP\n\n- {plan}")), (path, source)])
}

#[test]
fn an_enum_or_a_table_that_is_named_for_the_type_is_counted() {
    let sources = [
        ("src/waves.gd", "enum EnemyType { NONE, GULL, EEL = 4 }"),
        ("src/waves.gd", "const ENEMY_TYPE_DATA := {\n\t\"gull\": {\"hp\": 1},\n\t\"eel\": {},\n}"),
        ("src/Waves.cs", "public enum EnemyId : byte { Gull, /* Ray, */ Eel }"),
        (
            "src/waves.ts",
            "export const ENEMIES: Foe[] = [{ id: 'gull' }, { id: 'eel', hp: f(1, 2) }];",
        ),
        ("src/waves.lua", "local ENEMIES = {\n  Gull = { hp = 1 }, -- Ray = {},\n  Eel = {},\n}"),
    ];
    for (path, source) in sources {
        assert_eq!(against("3 enemies", path, source), "enemies 2/3", "{source}");
        assert_eq!(
            against("2 enemies: Gull, Ray", path, source).to_lowercase(),
            "enemies 1/2 -ray +eel"
        );
    }
}

#[test]
fn other_tables_give_no_number() {
    let sources = [
        "const ENEMY_COLORS = { gull: [1, 1, 1] };",
        "const ENEMY_DATA = { speed: 3, hp: 5 };",
        "const ENEMIES = [...FLIERS, ...SWIMMERS];",
        "function spawn() {\n  const enemies = [a, b];\n}",
    ];
    for source in sources {
        assert_eq!(
            against("3 enemies", "src/waves.js", source),
            "enemies content in code/3",
            "{source}"
        );
    }
    let classes = "enum ItemType { TOOL, BAIT }";
    assert_eq!(against("9 items", "src/bag.gd", classes), "items content in code/9");
}

#[test]
fn planned_names_are_found_as_scripts() {
    assert_eq!(
        against("2 enemies: Gull, Eel", "src/ai/GullEnemy.cs", "class A {}"),
        "enemies 1/2 -Eel"
    );
}

#[test]
fn not_started_needs_evidence_that_nothing_is_there() {
    let boat = |plan, source| against(plan, "src/boat.gd", source);
    assert_eq!(boat("1 boss", "var is_boss := true"), "bosses content in code/1");
    assert_eq!(boat("1 boss", "var speed # a boss comes later"), "bosses 0/1");
    assert_eq!(boat("2 levels", "var speed"), "levels nothing is named so/2");
    assert_eq!(boat("2 ferries", "var speed"), "ferries nothing is named so/2");
    assert_eq!(against("2 ferries", "prototypes/boat.gd", "var speed"), "ferries 0/2");
}
