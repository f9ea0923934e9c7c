//! The forms of stat blocks, and their arithmetic.

use proptest::prelude::*;

use super::*;
use crate::testing::Sandbox;

const SCORES: &str =
    "|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|16 (+3)|12 (+1)|14 (+2)|6 (−2)|12 (+1)|8 (-1)|\n";

/// A monster of CR 2 whose text goes on at line 11.
fn ogre(rest: &str) -> String {
    format!("# Ogre\n\n**AC** 13\n\n{SCORES}\n**CR** 2\n\n{rest}\n")
}

fn in_note(text: &str) -> Vec<String> {
    found("stats", &[("A.md", text)])
}

fn blocks(text: &str) -> Vec<String> {
    let report = Sandbox::new(&[("A.md", text)]).json("world");
    let blocks = report["audits"][0]["details"]["blocks"].as_array().unwrap().iter();
    blocks
        .map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["cr"].as_str().unwrap_or("-")))
        .collect()
}

#[test]
fn messages_show_the_sum() {
    let text = ogre(
        "**HP** 50 (6d10 + 6)\n**XP** 500\n**PB** +3\n**Saving Throws** Str +6\n\
         *Melee Weapon Attack:* +6. *Hit:* 9 (2d4 + 3) damage, using Wisdom as the spellcasting \
         ability (spell save DC 12).",
    );
    insta::assert_snapshot!(report("stats", &[("Creatures/Ogre.md", &text), WORLD]), @r"
    Creatures/Ogre.md:11:8: error stat-hit-points: HP is 50, should be 39: the average of 6d10 + 6
    Creatures/Ogre.md:11:12: warning stat-hit-dice: the bonus in 6d10 + 6 is +6, should be +12: 6 dice × CON +2
    Creatures/Ogre.md:12:8: error stat-xp: XP is 500, should be 450 for CR 2
    Creatures/Ogre.md:13:8: error stat-proficiency: proficiency bonus is +3, should be +2 for CR 2
    Creatures/Ogre.md:14:23: advice stat-save: STR save is +6, should be +3, or +5 with proficiency 2
    Creatures/Ogre.md:15:24: warning stat-attack-bonus: attack bonus is +6, should be +5: proficiency 2 + STR 3
    Creatures/Ogre.md:15:35: warning stat-damage-average: 9 should be 8: the average of 2d4 + 3, rounded down
    Creatures/Ogre.md:15:111: warning stat-spell-dc: spell save DC is 12, should be 11: 8 + proficiency 2 + WIS 1
    ");
}

#[test]
fn every_layout_of_scores_is_read() {
    let down = "|||Mod|Save|\n|-|-|-|-|\n|STR|16|+3|+3|\n|DEX|12|+1|+1|\n|CON|14|+3|+2|\n";
    let rest = "|INT|6|-2|-2|\n|WIS|12|+1|+1|\n|CHA|8|-1|-1|\n";
    let layouts = [
        format!("{down}{rest}"),
        format!("{down}\n|||Mod|Save|\n|-|-|-|-|\n{rest}"),
        "||STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|-|\n|Score|16|12|14|6|12|8|\n|Mod|+3|+1|+3|-2|+1|-1|\n".into(),
        "<table><tr><td>Str 16<td>+3<td>DEX<td>DEX<td>12 +1<td>CON<td>14<td>+3</tr>\n\n\
         <tr><td>INT<td>6<td>-2<td>WIS<td>12<td>+1<td>CHA<td>8<td>-1</tr></table>\n"
            .into(),
    ];
    for layout in layouts {
        let report = report("stats", &[("A.md", &format!("AC 13\n\n{layout}"))]);
        assert!(
            report.lines().count() == 1 && report.contains("CON modifier is +3"),
            "{layout}{report}"
        );
    }
}

#[test]
fn values_are_read_in_cells_and_above_rules() {
    for values in [
        "| Hit Points (HP) | 50 (6d10 + 12) |\n|-|-|",
        "| **Hit Points** 50 (`6d10+12`) |\n|-|",
        "**Hit Points** 50 (6d10 + 12)\n---",
    ] {
        assert_eq!(in_note(&ogre(values)), ["A:11 stat-hit-points"], "{values}");
    }
}

#[test]
fn blocks_divide_at_headings_quotes_and_armor() {
    let block = |rating| format!("*Large giant*\n\n**AC** 13\n\n{SCORES}\n**CR** {rating}\n\n");
    let titled =
        format!("## One\n{}### Actions\n## Two\n### Statistics\n{}", block("½"), block("3"));
    assert_eq!(blocks(&titled), ["One 1/2", "Two 3"]);
    assert_eq!(blocks(&format!("{}{}", block("0.25"), block("1"))), ["A 1/4", "A 1"]);
    let table_first = |rating| format!("{SCORES}\n**AC** 13\n**CR** {rating}\n\n");
    assert_eq!(blocks(&format!("{}{}", table_first("4"), table_first("5"))), ["A 4", "A 5"]);
    let fenced = format!("```ad-statblock\n{}```\n**CR** 9 (1 XP)\n", block("6"));
    assert_eq!((blocks(&fenced), in_note(&fenced)), (vec!["A 6".to_owned()], vec![]));
}

#[test]
fn what_only_looks_like_a_block_is_none() {
    for text in [
        format!("# Point buy\n{SCORES}"),
        ogre("**Fort** +4"),
        "---\nlevel: 0\nclass: Wizard\nschool: Evocation\n---\n".to_owned(),
        "```statblock\nlayout: Pathfinder 2e Creature\nstats: [1, 2, 3, 4, 5, 6]\n```\n".to_owned(),
    ] {
        assert_eq!(blocks(&text), NOTHING, "{text}");
    }
}

#[test]
fn sums_ranges_and_sentences_are_not_values() {
    let text = ogre(
        "**HP** 20 + 5 per level (2d8)\n**PB** +1d4\n**XP** 100-200\n**Hit Dice** 2d8 + 1d6\n\
         Level 30 of the mine is its den.\nCR 40 creatures flee it.\n\
         *Melee Attack Roll:* +1 + your level. It waits 9 (1d4) days. Then damage.",
    );
    assert_eq!(in_note(&text), NOTHING);
}

#[test]
fn a_perception_bonus_that_was_not_understood_is_no_fault() {
    for bonus in ["| Perception | +3 |\n|-|-|\n", "**Habilidades** Percepción +3"] {
        assert_eq!(in_note(&ogre(&format!("{bonus}\nPassive Perception 14"))), NOTHING);
    }
    assert_eq!(in_note(&format!("AC 13\n\n{SCORES}\nPassive Perception 14\n")), NOTHING);
}

#[test]
fn a_monsters_passive_score_follows_its_listed_skills() {
    let passive = |rest: &str| report("stats", &[("A.md", &ogre(rest))]);
    assert_eq!(passive("**Skills** Stealth +3\n\nPassive Perception 11"), "");
    insta::assert_snapshot!(passive("Passive Perception 13"), @"A.md:11:20: advice stat-passive-perception: passive Perception is 13, should be 11: 10 + WIS 1");
    insta::assert_snapshot!(passive("**Skills** Perception +5\n\nPassive Perception 13"), @"A.md:13:20: advice stat-passive-perception: passive Perception is 13, should be 15: 10 + Perception 5");
}

#[test]
fn dice_without_a_bonus_do_not_excuse_an_attack() {
    let attack =
        |bonus| in_note(&ogre(&format!("*Melee Weapon Attack:* {bonus}. *Hit:* 4 (1d8) damage.")));
    assert_eq!((attack("+3"), attack("+2")), (vec![], vec!["A:11 stat-off-formula".to_owned()]));
}

#[test]
fn the_plugins_yaml_is_read_in_a_callout_and_never_rewritten() {
    let text = "> ```statblock\n> hp: 45\n> hit_dice: 6d10\n> cr: 2\n> stats: [16, 12, 14, 6, 12, 8]\n\
                > actions:\n>   - name: Club\n>     desc: \"*Hit:* 7 (`1d6 + 3`)\\\n>       \\ damage.\"\n> ```\n";
    assert_eq!(in_note(text), ["A:8 stat-damage-average"]);
    assert_eq!(fixed("stats", &[("A.md", text)]), text);
}

#[test]
fn the_plugins_yaml_is_read_in_an_admonition_but_not_in_an_example() {
    let within = |outer: &str| {
        let yaml = "cr: 2\nstats: [16, 12, 14, 6, 12, 8]\nsenses: passive Perception 12\n";
        in_note(&format!("````{outer}\n```statblock\n{yaml}```\n````\n"))
    };
    assert_eq!(within("ad-note"), ["A:5 stat-passive-perception"]);
    assert!(within("markdown").is_empty());
}

#[test]
fn the_plugins_yaml_may_open_a_value_with_a_link() {
    let text = "```statblock\nimage: ![[Ogre.png]] big\ncr: 2\nstats: [16, 12, 14, 6, 12, 8]\n\
                type: [Giant](Giant.md) of the reef\nsenses: [[Sonar]] 9 ft., [[Passive Perception]] 12\n```\n";
    assert_eq!(in_note(text), ["A:6 stat-passive-perception"]);
}

#[test]
fn a_fence_that_does_not_parse_is_named_and_nothing_has_passed() {
    let text = "> ```statblock\n> name: Eel\n> languages: -\n> ```\n";
    assert_eq!(in_note(text), ["A:3 stat-unreadable"]);
    let sandbox = Sandbox::new(&[VAULT, ("A.md", text), ("B.md", &ogre(""))]);
    let status = |command| {
        let report = sandbox.json(command);
        let mut checks = report["audits"][0]["checks"].as_array().unwrap().iter();
        checks.find(|check| check["rule"] == "stat-xp").unwrap()["status"].clone()
    };
    assert_eq!([status("world"), status("world B.md")], ["not-assessed", "pass"]);
}

#[test]
fn corrections_keep_the_style_of_the_number() {
    let note = |numbers: [&str; 5]| {
        let [property, grown, dotted, bonus, modifier] = numbers;
        let scores = SCORES.replace("−2", modifier);
        format!(
            "---\nchallenge_rating: 5\nexperience_points: {property}\n---\n**XP** {grown}\n\
                 **CR** 5 ({dotted} XP)\n**PB** {bonus}\n\n{scores}"
        )
    };
    assert_eq!(
        fixed("stats", &[("A.md", &note(["700", "700", "1.100", "2", "−1"]))]),
        note(["1800", "1,800", "1.800", "3", "−2"])
    );
}

#[test]
fn a_characters_build_decides_its_hit_points_and_slots() {
    let sheet = |class: &str, rest: &str| {
        in_note(&format!(
            "---\nclass: {class}\nlevel: 5\nconstitution: 12\nhit_points: 3\nhit_points_max: 32\n---\n{rest}\n"
        ))
    };
    assert_eq!(sheet("Wizard (War/Peace)", "A dwarf.\nSlots: 4/3/2"), NOTHING);
    assert_eq!(
        sheet("Wizard", "Slots: 4/3"),
        ["A:6 stat-hit-points-rolled", "A:8 stat-spell-slots"]
    );
    assert_eq!(sheet("Bard 2 / Wizard 3", ""), ["A:6 stat-hit-points-rolled"]);
    assert_eq!(sheet("Bard / Wizard", "Slots: 1/1"), NOTHING);
    assert_eq!(sheet("Tinker", "Slots: 1/1"), NOTHING);
    assert_eq!(
        sheet("Wizard", "Dwarven.\n## Class Features\n### Extra Attack\n### Rage"),
        ["A:11 stat-class-feature"]
    );
}

const PIECES: [&str; 24] = [
    SCORES,
    "\n",
    "\n\n",
    "> ",
    "## ",
    "**AC** ",
    "**HP** ",
    "**CR** ",
    "**Level:** ",
    "Class: Bard",
    "9999999",
    " (999d999 + 9999999)",
    " damage",
    "Melee Attack: +",
    "spell save DC ",
    "−",
    "é",
    "<table><tr><td>",
    "| ",
    "[[",
    "]]",
    "```ad-x\n",
    "## Connections\n- Home:: ",
    "---\nchallenge_rating: 1\n---\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_jumble_of_a_block_makes_the_audit_fail(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60)) {
        let output = Sandbox::new(&[WORLD, ("Creatures/A.md", &pieces.concat())]).run("world");
        prop_assert!(output.exit < 2, "{output:?}");
    }
}

const SIX_SCORES: &str = "|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|10|10|10|10|10|10|\n\n";

#[test]
fn numbers_far_from_the_rating_are_advice() {
    let is_far = |rest: &str| {
        !found("stat-challenge", &[("Eel.md", &format!("{SIX_SCORES}{rest}\n"))]).is_empty()
    };
    assert!(is_far("**HP** 200\n**CR** 1") && is_far("**HP** 20\n**CR** 12"));
    assert!(is_far("**CR** 1\n\nHit: 42 (12d6) fire damage."));
    assert!(!is_far("**HP** 100\n**CR** 1") && !is_far("**HP** 20\n**CR** 12 Minion"));
}

#[test]
fn a_bonus_is_read_in_a_span_and_may_be_that_of_a_second_rating() {
    let is_wrong = |rest: &str| {
        !found("stat-proficiency", &[("Eel.md", &format!("{SIX_SCORES}{rest}\n"))]).is_empty()
    };
    assert!(is_wrong("**Challenge** :: 2 (450 XP) {{bonus **Proficiency Bonus** +3}}"));
    assert!(!is_wrong("**Challenge** :: 2 (450 XP) {{bonus **Proficiency Bonus** +2}}"));
    assert!(!is_wrong("**Challenge** 5, or 4 on land\n**Proficiency Bonus** +2"));
    assert!(is_wrong("**Challenge** 5 (XP 1,800, or 2,300 in lair)\n**Proficiency Bonus** +2"));
}

#[test]
fn added_actions_are_read() {
    let eel = "```statblock\nstats: [10, 10, 10, 10, 10, 10]\nactions+:\n  - desc: 8 (1d4) cold damage\n```\n";
    assert_eq!(found("stats", &[("Eel.md", eel)]), ["Eel:4 stat-damage-average"]);
}

#[test]
fn a_block_in_html_has_its_own_name() {
    let note =
        format!("## Cave\n\n<h3>Reef <i>Eel</i></h3>\n<b>Armor Class</b> 12\n\n{SIX_SCORES}");
    let report = crate::testing::Sandbox::new(&[VAULT, ("Cave.md", &note)]).json("world");
    assert_eq!(report["audits"][0]["details"]["blocks"][0]["name"], "Reef Eel");
}

#[test]
fn a_block_whose_scores_are_in_no_table_is_named_as_unread() {
    let values = "**Armor Class** 12\n**Hit Points** 9\n\n";
    let loose = format!("{values}STR DEX CON INT WIS CHA\n10 10 10 10 10 10\n");
    assert_eq!(found("stats", &[("Eel.md", &loose)]), ["Eel:1 stat-unreadable"]);
    assert_eq!(found("stats", &[("Door.md", values)]), NOTHING);
}

/// A fighter of level 3 with 28 hit points, whose text goes on at line 8.
fn fighter(rest: &str) -> String {
    format!(
        "---\nclass: Fighter\nlevel: 3\nconstitution: 14\narmor_class: 17\nhit_points: 28\n---\n{rest}\n"
    )
}

#[test]
fn hit_points_that_are_left_are_not_the_maximum() {
    for left in ["5 of 28", "5 out of 28", "5 (of 28)", "5 (max. 28)"] {
        assert_eq!(in_note(&fighter(&format!("**HP:** {left}"))), NOTHING, "{left}");
    }
    assert_eq!(in_note(&fighter("**HP:** 5 of course")).len(), 2);
}

#[test]
fn a_note_for_other_rules_has_no_blocks() {
    let count = |system: &str| blocks(&format!("---\nsystem: {system}\n---\n{}", ogre(""))).len();
    for other in ["pf2e", "Tides of Rust", "D&D 3.5e", "AD&D 2e"] {
        assert_eq!(count(other), 0, "{other}");
    }
    for own in ["", "5e", "dnd5e", "D&D", "D&D5e", "One D&D", "\"[[D&D 5.5]]\"", "[pf2e, 5e]"] {
        assert_eq!(count(own), 1, "{own}");
    }
}

#[test]
fn a_level_and_a_class_are_not_always_a_characters() {
    let with = |yaml: &str| in_note(&format!("---\n{yaml}\nproficiency_bonus: 9\n---\n"));
    assert_eq!(with("level: 60\nclass: Tidecaller"), NOTHING);
    assert_eq!(with("level: 0\nclass: [Bard, Druid]"), NOTHING);
    assert_eq!(with("level: 2\nclass: Bard\ntags: [spell]"), NOTHING);
    assert_eq!(with("level: 60\nclass: Bard"), ["A:2 stat-out-of-range"]);
    assert_eq!(with("level: 2\nclass: Tidecaller"), ["A:4 stat-proficiency"]);
}

/// A druid whose spell save DC is 13, and whose text goes on at line 6.
fn druid(rest: &str) -> String {
    format!("---\nclass: Druid\nlevel: 3\nwisdom: 16\n---\n{rest}\n")
}

#[test]
fn the_numbers_of_gear_encounters_and_spells_are_not_the_creatures() {
    for text in [
        druid("## Magic Items\n### Conch\nIt casts fog (spell save DC 16)."),
        druid("## Spells\n**Level:** 0"),
        druid("## Gear\nA ring: +1 to spell save DC.\n## Magic\n**Spell Save DC:** 14"),
        fighter("## Gear\nA skiff:\n- **HP:** 5"),
        ogre("## Encounter\nThree of them.\n\n**XP:** 1,350"),
    ] {
        assert_eq!(in_note(&text), NOTHING, "{text}");
    }
    let after = druid("## Gear\nA conch.\n## Spells\n**Spell Save DC:** 16");
    assert_eq!(in_note(&after), ["A:9 stat-spell-dc"]);
}

#[test]
fn a_second_value_is_advice_and_is_not_rewritten() {
    for text in [
        druid("**Spell Save DC:** 13\n\nHer conch casts fog (spell save DC 16)."),
        ogre("**XP** 450\n\nThree of them:\n**XP** 1,350"),
        ogre("**PB** +2\n\nIts rider:\n**PB** +3"),
    ] {
        let report = report("stats", &[("A.md", &text)]);
        assert!(report.lines().count() == 1 && report.contains(": advice "), "{report}");
        assert_eq!(fixed("stats", &[("A.md", &text)]), text);
    }
    let stale =
        |dc| druid(&format!("Spell save DC {dc}\n\nSpell save DC {dc}\n\nConch: spell save DC 16"));
    assert_eq!(fixed("stats", &[("A.md", &stale(12))]), stale(13));
    let beside = |xp| ogre(&format!("**XP** 450\n**CR** 2 ({xp} XP)"));
    assert_eq!(fixed("stats", &[("A.md", &beside(400))]), beside(450));
}

#[test]
fn a_companions_numbers_are_not_its_owners() {
    let seal = "## Her seal\n**AC** 11\n**HP** 9 (2d8)\n## Actions\n**PB** +4\n";
    assert_eq!(in_note(&fighter(seal)), NOTHING);
    let staff = "Spell save DC 14\n## Her staff\n**HP** 10\n\nIt gives +1 to spell save DC.";
    assert_eq!(in_note(&druid(staff)), NOTHING);
    assert_eq!(in_note(&fighter("## Tricks\n### Spark\n**Level:** 0")), NOTHING);
    assert_eq!(in_note(&fighter(&format!("{seal}## Combat\n**AC** 16"))), ["A:14 stat-conflict"]);
    for heading in [
        "# The Pilot",
        "## A",
        "## Overview",
        "## Combat Statistics",
        "## In Combat",
        "## NPC Stats",
    ] {
        let found = in_note(&fighter(&format!("{heading}\n**AC** 16")));
        assert_eq!(found, ["A:9 stat-conflict"], "{heading}");
    }
    assert_eq!(in_note(&fighter("## In a fight\n**AC** 16\n**HP** 28")), ["A:9 stat-conflict"]);
}

#[test]
fn a_companion_with_scores_is_a_block_of_its_own() {
    let text = fighter(&format!("## Her seal\n**AC** 11\n**CR** 1 (100 XP)\n\n{SCORES}"));
    assert_eq!(blocks(&text), ["A -", "Her seal 1"]);
    assert_eq!(in_note(&text), ["A:10 stat-xp"]);
}

#[test]
fn properties_are_checked_however_many_blocks_follow() {
    let note = |xp, heading: &str| {
        let block = format!("{heading}\n**AC** 12\n\n{SCORES}\n");
        in_note(&format!("---\nchallenge_rating: 1\nexperience_points: {xp}\n---\n{block}{block}"))
    };
    for heading in ["## Calf", "## Statistics"] {
        assert_eq!(note(100, heading), ["A:3 stat-xp"], "{heading}");
        assert_eq!(note(200, heading), NOTHING, "{heading}");
    }
}

#[test]
fn a_block_for_other_rules_is_not_said_to_have_passed() {
    let says_so = |system: &str| {
        let (own, other) = (ogre(""), format!("---\nsystem: {system}\n---\n{}", ogre("")));
        let report = Sandbox::new(&[("A.md", &own), ("B.md", &other)]).json("world");
        report["audits"][0]["checks"].to_string().contains("`B` names a system other than")
    };
    assert!(says_so("Tides of Rust") && !says_so("5e"));
}
