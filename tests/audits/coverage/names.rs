//! Which names a design plans.

use super::*;

#[test]
fn names_run_on_after_a_count_or_a_label() {
    assert_plans(
        "enemies",
        "Detailed Design",
        &[
            (
                "We have 3 enemies: Gull (air), Eel and Fog Wraith.",
                "enemies 0/3 -Gull -Eel -Fog Wraith",
            ),
            (
                "We have 3 enemies: Gull, Ebb and Flow, and Eel.",
                "enemies 0/3 -Gull -Ebb and Flow -Eel",
            ),
            (
                "We have 3 enemies: Ebb and Flow, Gull and Eel.",
                "enemies 0/3 -Ebb and Flow -Gull -Eel",
            ),
            ("The game has 2 enemies: Gull, Ray and Eel.", "enemies 0/3 -Gull -Ray -Eel"),
            ("We have two enemies (Gull, Eel).", "enemies 0/2 -Gull -Eel"),
            ("The game has 5 enemies: Gull, Eel, etc.", "enemies 0/5 -Gull -Eel"),
            ("The game has 5 enemies (3 fliers, 2 swimmers).", "enemies 0/5"),
            ("The game has 2 enemies: one that flies, one that swims.", "enemies 0/2"),
            ("**Enemies**: Gull, Eel", "enemies 0/2 -Gull -Eel"),
            ("Enemies: they flee from light, and they return at dusk.", ""),
        ],
    );
}

#[test]
fn a_roster_is_its_tables_or_subheadings_or_items() {
    let both = "enemies 0/2 -Gull -Eel";
    assert_plans(
        "enemies",
        "Bestiary",
        &[
            ("| Enemy | HP |\n| - | - |\n| Gull | 1 |\n| Eel | 2 |\n| **Total** | 3 |", both),
            ("| Name |\n| - |\n| Gull |\n\nDeep:\n\n| Name |\n| - |\n| Eel |\n| Gull |", both),
            ("| Name | For |\n| - | - |\n| Gull | MVP |\n| Eel | |\n| Orca | Beta |", both),
            ("| Name |\n| - |\n| Gull |\n| ~~Orca~~ (merged) |\n| ~~Elver~~ Eel |", both),
            ("### Enemy 1 — Gull\n\n### 2. Eel\n\n### Shared Stats", both),
            ("### Gull\n\n### Eel\n\n### Post-MVP\n\n| Name |\n| - |\n| Orca |\n| Ray |", both),
            ("### Gull\n\n### Alpha Wolf", "enemies 0/2 -Gull -Alpha Wolf"),
            ("- **Gull**: dives\n- Eel (bites)\n- Orca (cut)", both),
            ("- Gull\n- Everything here is still open to change", ""),
        ],
    );
}

#[test]
fn the_first_table_is_enough_if_it_has_the_stated_number() {
    let text = "| Name |\n| - |\n| Gull |\n| Eel |\n\nAttacks\n\n| Name |\n| - |\n| Peck |";
    assert_plans("enemies", "The 2 Enemies", &[(text, "enemies 0/2 -Gull -Eel")]);
}

#[test]
fn a_list_of_categories_is_no_plan() {
    assert_plans(
        "items",
        "Overview",
        &[
            ("There are 3 item types: Key Items, Materials, Bait.", ""),
            ("Item types: `ItemTemplate`, `ItemInstance`", ""),
            ("Item types: Brass Key, Bait", "items 0/2 -Brass Key -Bait"),
        ],
    );
}

#[test]
fn one_roster_under_two_nouns_is_one_row() {
    let text = "All 2 characters duel:\n\n| Character |\n| - |\n| Maren |\n| Osk |";
    assert_plans("duels", "Opponent Profiles", &[(text, "enemies 0/2 -Maren -Osk")]);
}

#[test]
fn a_missing_name_is_reported_where_it_is_written() {
    let gdd = "# Enemies\n\n## Roster\n\n| ID | Name |\n| - | - |\n| e1 | Gull |\n| e2 | Eel |\n";
    insta::assert_snapshot!(
        findings("coverage-missing", &[(ENEMIES, gdd), ("data/enemies/e1.json", "{}")]),
        @"design/gdd/enemies.md:8:8: advice coverage-missing: `Eel` is not among the built enemies"
    );
}
