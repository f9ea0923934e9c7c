//! Ids: their spelling, their declarations and what they point at.

use insta::assert_snapshot;

use super::*;

#[test]
fn patterns_code_names_and_adjectives_are_no_faults() {
    let text = "SYS-<slug>, SYS-kiln-<part>, `AC-kiln-*`, SYS-ids, sys_kiln, SYS-kiln-driven, Track-day, AC-10.";
    assert_eq!(saying(text), "");
}

#[test]
fn text_that_is_not_live_cites_nothing() {
    let text = "~~SYS-a~~ <!-- SYS-b --> [c](SYS-c.md) https://example.org/SYS-d\n\n```\nSYS-e\n```\n\n\
                ### Open questions\n\nSYS-f\n\n### v2 - rework\n\nSYS-g";
    assert_eq!(saying(text), "");
    assert_snapshot!(saying("### Changelog\n\nSYS-a\n\n### Next\n\n`SYS-b`, SYS-b"), @"systems/SYS-kiln.md:17 gd-reference-dangling: SYS-kiln cites SYS-b, which is not in the registry");
}

#[test]
fn history_has_several_titles() {
    assert_eq!(saying("### Change Log\n\nSYS-a\n\n### Version History\n\nSYS-b"), "");
    assert!(saying("### Changelog screen\n\nSYS-a").contains("gd-reference-dangling"));
}

#[test]
fn a_misspelled_id_is_one_finding_and_still_counts() {
    let edits = [(GLAZE, "- SYS-kiln", "- Sys_Kiln"), (REGISTRY, "id: PIL-1", "id: pil-1")];
    assert_snapshot!(check(&edits), @r"
    GD-IDS.yaml:2 gd-id-malformed: `pil-1` is a misspelling of PIL-1
    systems/SYS-glaze.md:12 gd-id-malformed: `Sys_Kiln` is a misspelling of SYS-kiln
    ");
    assert_fixed(GLAZE, &edits, &[]);
}

#[test]
fn a_declaration_needs_its_whole_shape() {
    assert_snapshot!(check(&[(GLAZE, "AC-glaze-1", "AC-1")]), @"systems/SYS-glaze.md:17 gd-id-malformed: `AC-1` does not have the form `AC-<slug>-<n>`");
}

#[test]
fn a_near_miss_is_mended_at_every_mention_outside_code() {
    let slips = [(KILN, "RULES", "SYS-galze, `SYS-galze` and SYS-galze. SYS-kilm. SYS-glaze2.")];
    assert_fixed(
        KILN,
        &slips,
        &[(KILN, "RULES", "SYS-glaze, `SYS-galze` and SYS-glaze. SYS-kilm. SYS-glaze2.")],
    );
}

#[test]
fn a_repeated_criterion_takes_a_number_that_was_never_used() {
    let with = |a: &str, b: &str| {
        format!("opens.\n- AC-kiln-{a}: x\n- AC-kiln-{b}: y\n<!-- AC-kiln-7 is retired -->")
    };
    assert_fixed(KILN, &[(KILN, "opens.", &with("1", "2"))], &[(KILN, "opens.", &with("8", "9"))]);
}

#[test]
fn the_parts_of_a_criterion_do_not_repeat_it() {
    assert_eq!(
        check(&[(KILN, "opens.", "opens.\n  - AC-kiln-2.1 at once\n  - AC-kiln-2.2 safely")]),
        ""
    );
}

#[test]
fn a_nested_mention_of_a_criterion_does_not_repeat_it() {
    let nested =
        "opens.\n  - AC-kiln-2 is tried by hand\n  - AC-kiln-2 is slow\n  - AC-kiln-1 comes first";
    assert_eq!(check(&[(KILN, "opens.", nested)]), "");
    let repeated = "opens.\n- Cooling\n  - AC-kiln-3: it ticks.\n  - AC-kiln-3: it dims.";
    assert!(check(&[(KILN, "opens.", repeated)]).contains("AC-kiln-3 is declared a second time"));
}

#[test]
fn another_systems_criterion_in_section_h_is_a_reference() {
    assert_snapshot!(check(&[(GLAZE, "**AC-glaze-1**", "**AC-kiln-5**")]), @r"
    systems/SYS-glaze.md:15 gd-ac-missing: SYS-glaze is `detailed`, but section H declares no criterion
    systems/SYS-glaze.md:17 gd-reference-dangling: SYS-glaze cites AC-kiln-5, which SYS-kiln does not declare
    ");
}

#[test]
fn criteria_of_a_system_without_a_document_are_not_judged() {
    assert_eq!(check(&[(KILN, "RULES", "See AC-wheel-3.")]), "");
}

#[test]
fn a_deprecated_id_is_reported_at_its_first_use_that_is_no_retirement_note() {
    assert_snapshot!(saying("- SYS-wheel\n  - now retired\n\nSYS-wheel turns. SYS-wheel stops."), @"systems/SYS-kiln.md:14 gd-reference-deprecated: SYS-kiln cites SYS-wheel, which is deprecated");
}

#[test]
fn a_fact_needs_a_row_unless_one_document_keeps_it_to_itself() {
    let local = (KILN, "RULES", "- ENT-ash settles. TRACK-guild rises.");
    assert_eq!(check(&[local]), "");
    assert_snapshot!(check(&[local, (GLAZE, "Glaze sets", "With ENT-ash and RES-salt it sets")]), @r"
    systems/SYS-glaze.md:8 gd-fact-unregistered: SYS-glaze cites ENT-ash, which is not in the registry
    systems/SYS-glaze.md:8 gd-fact-unregistered: SYS-glaze cites RES-salt, which is not in the registry
    systems/SYS-kiln.md:11 gd-fact-unregistered: SYS-kiln cites ENT-ash, which is not in the registry
    ");
}

#[test]
fn a_wrong_value_is_one_finding_and_nothing_is_compared_with_it() {
    let edits = [
        (REGISTRY, "version: 3", "version: three"),
        (REGISTRY, "depends_on: SYS-kiln", "depends_on: { SYS-kiln: hard }"),
        (REGISTRY, "mode: linear", "mode: open"),
        (REGISTRY, "{ id: RES-brick,", "{"),
    ];
    assert_snapshot!(check(&edits), @r"
    GD-IDS.yaml:4 gd-registry-invalid: `version` of SYS-kiln must be a whole number, not `three`
    GD-IDS.yaml:5 gd-registry-invalid: `depends_on` of SYS-glaze must be a list of single values
    GD-IDS.yaml:10 gd-registry-invalid: `mode` of FLOW-first-firing must be one of linear, conditional, emergent, not `open`
    GD-IDS.yaml:28 gd-registry-invalid: a row of `resources` has no `id`
    ");
}

#[test]
fn the_ids_of_a_list_that_is_no_list_are_not_called_unknown() {
    let edits = [
        (REGISTRY, "[{ id: PIL-1, name: Slow craft }]", "{ PIL-1: Slow }"),
        (KILN, "RULES", "PIL-1"),
    ];
    assert_snapshot!(check(&edits), @"GD-IDS.yaml:2 gd-registry-invalid: `pillars` must be a list of rows");
}
