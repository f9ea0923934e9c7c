//! The places that exist to count content, where any noun is a type.

use super::*;

fn tiers(mvp: &str) -> String {
    format!("| Tier | Content | Features |\n|-|-|-|\n| MVP | {mvp} | 3 gestures |")
}

#[test]
fn any_noun_counts_in_a_tier_but_time_and_art_do_not() {
    let cases = [
        ("~12 ferries, 1 fishing town", "ferries 0/12; towns 0/1"),
        ("3–5 hazard types", "hazards 0/3"),
        ("3 tipos de barco", "barcos 0/3"),
        ("15-20 船长、2 敌人", "enemies 0/2; 船长 0/15"),
        ("2 hours of play, 40 sprites, 1 music track, up to 4 guests", ""),
        ("约 3 小时流程", ""),
    ];
    for (text, expected) in cases {
        assert_plans("game-concept", "Scope Tiers", &[(&tiers(text), expected)]);
    }
}

#[test]
fn an_mvp_list_plans_what_its_items_open_with() {
    assert_plans(
        "game-concept",
        "MVP Definition",
        &[
            ("- At least 6 recipes and 2 markets", "recipes 0/6; markets 0/2"),
            ("- A hand of 5 cards", ""),
            ("- One victory screen", ""),
        ],
    );
    assert_plans("game-concept", "Scope Risks", &[("- 40 recipes may be too many", "")]);
}

#[test]
fn the_row_of_the_mvp_outranks_prose() {
    let concept = format!("## MVP\n\n- 9 recipes\n\n{}", tiers("6 recipes"));
    let with = |text| rows(&[(CONCEPT, &concept), ("design/gdd/recipes.md", text)]);
    assert_eq!(with("All 3 recipes on the board glow."), "recipes 0/6");
    assert_eq!(with("The MVP has 8 recipes."), "recipes 0/8");
}

#[test]
fn a_new_noun_of_a_later_tier_waits_for_the_full_game() {
    let concept = format!("## Scope\n\n{}\n| Alpha | 4 islands | |", tiers("6 recipes"));
    assert_eq!(rows(&[(CONCEPT, &concept)]), "recipes 0/6");
    assert_eq!(rows_with("--milestone full", &[(CONCEPT, &concept)]), "recipes 0/6; islands 0/4");
}

#[test]
fn a_roster_needs_no_number_and_no_known_noun() {
    let table = "| Knot | Holds |\n|-|-|\n| Hitch | 2 |\n| Bowline | 5 |";
    assert_plans("rigging", "Knot Catalog", &[(table, "knots 0/2 -Hitch -Bowline")]);
    assert_plans("rigging", "Knot Strength", &[(table, "")]);
    assert_plans("knot-database", "Strength", &[(table, "knots 0/2 -Hitch -Bowline")]);
    assert_plans("knot-database", "Strength", &[(&format!("For example:\n\n{table}"), "")]);
    assert_plans("levels", "Growth", &[("| Level | XP |\n|-|-|\n| 1 | 0 |\n| 2 | 90 |", "")]);
}

#[test]
fn a_stated_noun_finds_its_folder_but_not_the_engines() {
    let concept = format!("## Scope\n\n{}", tiers("3 buoys, 2 scenes"));
    let files = [
        (CONCEPT, &*concept),
        ("scenes/buoys/bell.tscn", ""),
        ("scenes/main.tscn", ""),
        ("data/scenes/dawn.json", "{}"),
    ];
    assert_eq!(rows(&files), "buoys 1/3; scenes 1/2");
}

#[test]
fn a_design_in_another_language_is_told_so() {
    let verdict = |sentence: &str| game(&[(ENEMIES, &sentence.repeat(12))]).run("coverage").stdout;
    for foreign in [
        "В игре пять видов врагов. ",
        "게임에는 다섯 종류의 적이 있다. ",
        "Oyunda beş düşman türü vardır. ",
    ] {
        assert!(verdict(foreign).contains("1 document in another language"), "{foreign}");
    }
    for known in ["They swim in the bay. ", "它们在海湾里游泳。", "Nadan en la bahía. "] {
        assert!(verdict(known).contains("no GDD gives a count"), "{known}");
    }
}
