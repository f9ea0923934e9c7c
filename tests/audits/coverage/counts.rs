//! Which numbers are plans.

use proptest::prelude::*;

use super::*;

#[test]
fn an_owner_plans_with_a_cue() {
    assert_plans(
        "enemies",
        "Detailed Design",
        &[
            ("The bay has 4 enemy types.", "enemies 0/4"),
            ("The bay has four kinds of enemy.", "enemies 0/4"),
            ("All twenty-four enemies swim.", "enemies 0/24"),
            ("For the demo we want a dozen enemies.", "enemies 0/12"),
            ("We need 7 enemies for the MVP.", "enemies 0/7"),
            ("9 monsters are planned.", "enemies 0/9"),
            ("The game ships\n~1,200 hand-drawn mobs.", "enemies 0/1200"),
            ("The game has 5–10 enemies.", "enemies 0/5"),
            ("The game has 1 boss.", "bosses 0/1"),
            ("The game has 25+ enemies.", "enemies 0/25"),
            ("- 6 enemies, 2 bosses", "bosses 0/2; enemies 0/6"),
            ("**Status**: draft\n**Count**: 6 enemies", "enemies 0/6"),
            ("| Content | Count |\n| - | - |\n| Bosses | 3 (one hidden) |", "bosses 0/3"),
            ("The pier is guarded by a gang of 4 enemies.", ""),
        ],
    );
}

#[test]
fn rules_of_play_are_no_plans_even_in_an_overview() {
    let rules = [
        "A net traps up to 3 enemies.",
        "The first 5 enemies are slow.",
        "It takes at least 4 enemies to sink a boat.",
        "Tier 2 enemies dive.",
        "CAP=15 enemies",
        "A storm adds +3 enemies.",
        "There are 8 enemies per wave.",
        "About 12 enemies are alive in a storm.",
        "A wreck spawned 4 enemies and 2 bosses.",
        "There are 3 additional enemies.",
        "The bell rings 3 enemies awake if it is dark.",
        "Each cove hides 3 enemies.",
        "The reef hides 1 boss.",
        "There are 5 enemy slots.",
        "Two players fight enemies.",
        "A review asked for \"9 enemy types\".",
        "每波包含 6 个敌人。",
        "Aparecen hasta 4 enemigos.",
    ];
    assert_plans("enemies", "Overview", &rules.map(|text| (text, "")));
}

#[test]
fn some_passages_are_never_read() {
    assert_plans(
        "enemies",
        "Overview",
        &[
            ("> The game has 3 enemies.", ""),
            ("~~The game has 3 enemies.~~", ""),
            ("### Out of Scope\n\n#### Deep sea\n\nThe game has 3 enemies.", ""),
            ("**Not in MVP**:\n\n- 3 bosses", ""),
            ("Out of scope: 3 bosses.", ""),
            ("<!-- canonry-ignore coverage -->\n- 3 bosses", ""),
            ("### Version History\n\n- 3 bosses\n\n### Revision Duels\n\n- 2 bosses", "bosses 0/2"),
            ("### Changelog\n\n- 3 bosses\n\n### Cast\n\n- 2 bosses", "bosses 0/2"),
        ],
    );
}

#[test]
fn another_gdd_needs_more_evidence() {
    assert_plans(
        "tides",
        "Overview",
        &[
            ("6 enemies", ""),
            ("The tide brings 6 enemy types.", "enemies 0/6"),
            ("The MVP has 6 levels.", ""),
            ("The game has 6 levels.", "levels 0/6"),
            ("A skiff mounts two weapons (bow + stern).", ""),
            ("The smith sells two weapons: Gaff and Harpoon.", "weapons 0/2 -Gaff -Harpoon"),
        ],
    );
    assert_plans("tides", "Formulas", &[("The tide brings 6 enemy types.", "")]);
}

#[test]
fn the_concept_plans_in_its_scope_passages() {
    assert_plans(
        "game-concept",
        "MVP Definition",
        &[
            ("- At least 3 maps", "levels 0/3"),
            ("- One boss and 1 hero", "bosses 0/1; characters 0/1"),
            ("- A mastery track of 10 levels × 2 boats", ""),
            ("- 5 skill levels", ""),
            ("- 2 coasts × 4 levels = 8 levels", "levels 0/8"),
            ("- 4 stages costeros + 2 stages navales", "levels 0/6"),
            ("| Tier | Content |\n| - | - |\n| Jam | 2 maps |\n| MVP | 5 maps |", "levels 0/5"),
        ],
    );
    assert_plans(
        "game-concept",
        "Core Loop",
        &[
            ("- 3 maps", ""),
            ("- **Not a content-volume game**: 3 good maps beat 30", ""),
            ("| Aspect | Notes |\n| - | - |\n| Content Volume | 3 maps |", "levels 0/3"),
        ],
    );
}

#[test]
fn parts_add_up_and_breakdowns_do_not() {
    assert_plans(
        "quests",
        "Overview",
        &[
            ("There are 2 ferry quests and 7 fishing quests.", "quests 0/9"),
            ("- 2 ferry quests\n- 7 fishing quests", "quests 0/9"),
            ("- 2 ferry quests\n- 7 fishing quests\n- 10 quests in total", "quests 0/10"),
            ("There are 9 short quests (2 ferry quests).", "quests 0/9"),
            ("There are 9 short quests, of which 2 ferry quests repeat.", "quests 0/9"),
            ("MVP: 2 ferry quests; beta: 7 fishing quests", "quests 0/2"),
        ],
    );
}

#[test]
fn chinese_and_spanish_counts_are_read() {
    assert_plans(
        "敌人数据库",
        "详细设计",
        &[
            ("游戏共有十二个海上敌人。", "enemies 0/12"),
            ("提供两种敌人：海鸥、鳗鱼。", "enemies 0/2 -海鸥 -鳗鱼"),
            ("最多同时出现 5 种敌人。", ""),
        ],
    );
    assert_plans("sistema-de-misiones", "Diseño", &[("Hay tres tipos de misión.", "quests 0/3")]);
}

#[test]
fn documents_about_interfaces_and_reviews_are_no_gdds() {
    for stem in ["shop-ui", "商店UI", "CombatHUD", "design-review-2", "old/enemies"] {
        assert_plans(stem, "Overview", &[("The game has 3 enemies.", "")]);
    }
    assert_plans("ennui", "Overview", &[("The game has 3 enemies.", "enemies 0/3")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_breaks_the_reader(
        text in "(3|4294967295|two|十|种|敌人|enemies|Enemy|types|Roster|MVP|Name|Content|Count|etc\
                 |e\u{301}|[ (),:;.+=—\"…-]|~~|\\*\\*| |\n|\n\n## |\n- |\n\\||\\||\n\\|-\\|-\\|\n){0,120}"
    ) {
        let output = game(&[(ENEMIES, &text), (CONCEPT, &text), (INDEX, &text)]).run("coverage");
        prop_assert!(matches!(output.exit, 0 | 3), "{output:?}");
    }
}
