//! Facts and terms in prose.

use insta::assert_snapshot;

use super::*;

#[test]
fn each_form_of_sentence_is_a_claim() {
    for claim in [
        "The ember imp has **9** HP.",
        "It is hot. Ember imps deal nothing. Every ember imp deals 9 DMG, which hurts.",
        "ENT-imp.damage = 9",
        "Ember imp (ENT-imp): 1,200 hit points; 9 damage",
        "ENT-imp — Ember imp, damage 9",
        "An ember imp's base damage is 9!",
        "Ember imp spawns with\n1200 max health and deals 9 damage but flees.",
        "> Ember imp (damage: 9)",
        "- Burn time is 9 s",
        "KNOB-burn has a default of 9.",
    ] {
        let found = saying(claim);
        assert!(
            found.lines().count() == 1 && found.contains("gd-fact-mismatch"),
            "{claim}: {found}"
        );
    }
}

#[test]
fn states_changes_rates_and_other_subjects_are_no_claims() {
    for text in [
        "An ember imp has 9 HP left.",
        "If the ember imp has 9 HP, it flees.",
        "Some differ, e.g. an ember imp has 9 HP.",
        "The ember imp deals 9 damage/s.",
        "Ember imp: +9 damage.",
        "Ember imp has damage 5 – 9.",
        "Ember imp has 9 horns, 9 damage.",
        "The ember imp has ~~9~~ 7 damage.",
        "### Hard mode\n\nEmber imp has 9 HP.",
        "### Ember imp variants\n\nEmber imp has 9 HP.",
        "[To be designed]\n\n## E. Edge cases\n\nEmber imp has 9 HP.",
    ] {
        assert!(!saying(text).contains("gd-fact-mismatch"), "{text}");
    }
}

#[test]
fn any_reading_of_a_number_may_agree() {
    assert_eq!(saying("Ember imp has 1,200 HP, crit 0,125, crit 0.13 and a crit of 12.5%."), "");
    assert_eq!(saying("Burn time is 1.5 m. Burn time: 90000ms."), "");
    assert_snapshot!(saying("Ember imp has crit 12.5 and 7.4 damage."), @r"
    systems/SYS-kiln.md:11 gd-fact-mismatch: ENT-imp has `crit` 12.5 here, but 0.125 in the registry
    systems/SYS-kiln.md:11 gd-fact-mismatch: ENT-imp has `damage` 7.4 here, but 7 in the registry
    ");
}

#[test]
fn a_label_that_fits_two_attributes_is_neither() {
    let two = (REGISTRY, "damage: 7", "base_health: 7");
    assert_eq!(check(&[two, (KILN, "RULES", "Ember imp has 9 HP.")]), "");
    assert!(check(&[two, (KILN, "RULES", "Ember imp has 9 max HP.")]).contains("`max_health` 9"));
}

#[test]
fn tables_are_read_both_ways_and_one_that_agrees_makes_the_rest_variants() {
    let across = "| Who | Crit (%) | Damage |\n|---|---|---|\n| Ember imp | 12.5 | 9 |\n";
    let down = "| | Jug | ENT-imp |\n|---|---|---|\n| Size | 5 | — |\n| DMG | — | 7 |\n";
    assert_snapshot!(saying(across), @"systems/SYS-kiln.md:13 gd-fact-mismatch: ENT-imp has `damage` 9 here, but 7 in the registry");
    assert_snapshot!(saying(&format!("{across}\n{down}")), @"systems/SYS-kiln.md:17 gd-fact-mismatch: CU-pot-1 has `size` 5 here, but 4 in the registry");
}

#[test]
fn a_stat_block_takes_its_subject_from_the_heading() {
    let block =
        "### Ember imp\n\n- Damage: 8\n  - damage: 20\n\n| Stat | Value |\n|---|---|\n| HP | 3 |";
    assert_snapshot!(saying(block), @r"
    systems/SYS-kiln.md:13 gd-fact-mismatch: ENT-imp has `damage` 8 here, but 7 in the registry
    systems/SYS-kiln.md:18 gd-fact-mismatch: ENT-imp has `max_health` 3 here, but 1200 in the registry
    ");
}

#[test]
fn a_formula_of_the_same_shape_is_compared() {
    assert_eq!(check(&[(KILN, "logs * 40 - 5", "logs × 40.0 − 5 // per hour")]), "");
    assert_eq!(check(&[(KILN, "logs * 40 - 5", "41 * logs - 5")]), "");
    assert_eq!(check(&[(KILN, "heat =", "old = logs * 30 - 5\nheat =")]), "");
    assert_eq!(check(&[(KILN, "0 – 900", "0 – 500 in winter")]), "");
    assert_snapshot!(check(&[(KILN, "40 - 5", "40 + 5"), (KILN, "0 – 900", "0-500")]), @r"
    systems/SYS-kiln.md:18 gd-fact-mismatch: FORM-heat has the expression `logs * 40 + 5` here, but `logs * 40 - 5` in the registry
    systems/SYS-kiln.md:21 gd-fact-mismatch: FORM-heat has the output range `0 – 500` here, but `0 – 900` in the registry
    ");
}

#[test]
fn an_alias_is_found_in_any_case_form_and_script() {
    assert_snapshot!(saying("MUD and muds. Wet\n  earth. Pa\u{302}te. 这是泥土。"), @r"
    systems/SYS-kiln.md:11 gd-term-drift: `MUD` is a forbidden alias of the term clay (`Clay`)
    systems/SYS-kiln.md:11 gd-term-drift: `muds` is a forbidden alias of the term clay (`Clay`)
    systems/SYS-kiln.md:11 gd-term-drift: `Wet earth` is a forbidden alias of the term clay (`Clay`)
    systems/SYS-kiln.md:12 gd-term-drift: `Pâte` is a forbidden alias of the term clay (`Clay`)
    systems/SYS-kiln.md:12 gd-term-drift: `泥` is a forbidden alias of the term clay (`Clay`)
    ");
}

#[test]
fn an_alias_may_be_quoted_glossed_or_part_of_a_longer_name() {
    assert_eq!(saying("A mud brick, mud-red, `mud`, «mud», “wet earth”. Глина, or mud."), "");
    assert_eq!(check(&[(GAME, "## Win", "## Reference Games\n\nMud Racer.\n\n## Win")]), "");
    assert_eq!(saying("### Reference Games\n\nMud Racer."), "");
    assert!(saying("Clay is dug. Mud is not.").contains("gd-term-drift"));
}

#[test]
fn an_alias_becomes_the_form_that_the_document_uses() {
    let fixes =
        |before, after| assert_fixed(KILN, &[(KILN, "RULES", before)], &[(KILN, "RULES", after)]);
    fixes("Mud dries. Muds crack. So does mud.", "Clay dries. Muds crack. So does clay.");
    fixes("Глина сохнет. Это mud.", "Глина сохнет. Это глина.");
    fixes("Dig **wet** earth.", "Dig **wet** earth.");
}

#[test]
fn an_alias_in_a_file_name_is_no_use_of_it() {
    assert_eq!(saying("Draw mud.png and art/mud/wet.tres."), "");
    assert!(saying("Draw mud. Png is best.").contains("gd-term-drift"));
}

#[test]
fn an_alias_is_not_replaced_after_an_article_that_the_term_does_not_take() {
    let ooze = (REGISTRY, "[mud,", "[mud, ooze,");
    let before = [ooze, (KILN, "RULES", "Dig an ooze pit. Dig a mud pit.")];
    assert_fixed(KILN, &before, &[(KILN, "RULES", "Dig an ooze pit. Dig a clay pit.")]);
}
