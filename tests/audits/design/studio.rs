//! The layout of Claude Code Game Studios: a small clean design, and what each change of it gives.

use serde_json::json;

use crate::testing::{self, Sandbox};

const INDEX: &str = "design/gdd/systems-index.md";
const KILN: &str = "design/gdd/kiln.md";
const REGISTRY: &str = "design/registry/entities.yaml";
const REQUIREMENTS: &str = "docs/architecture/tr-registry.yaml";
const DECISION: &str = "docs/architecture/adr-0001-heat.md";
const EPIC: &str = "production/epics/kiln/EPIC.md";
const STORY: &str = "production/epics/kiln/story-001-light.md";

const POTTERY: &[(&str, &str)] = &[
    (
        INDEX,
        "| # | System | Priority | Status | Design Doc | Depends On |\n|-|-|-|-|-|-|\n\
         | 1 | Kiln | MVP | Designed | design/gdd/kiln.md | — |\n\
         | 2 | Glaze | Alpha | Not Started | design/gdd/glaze.md | Kiln |\n",
    ),
    (
        KILN,
        "# Kiln\n\n> **Status**: Designed\n\n## Overview\n\nIt burns.\n\n## Player Fantasy\n\n\
         ## Detailed Rules\n\nFeed it logs.\n\n## Formulas\n\n## Edge Cases\n\n## Dependencies\n\n\
         ## Tuning Knobs\n\n| Knob | Default |\n|-|-|\n| `BURN_TIME` | 90 s |\n\n\
         ## Acceptance Criteria\n",
    ),
    (REGISTRY, "constants:\n  - { name: BURN_TIME, source: design/gdd/kiln.md, value: 90 }\n"),
    (REQUIREMENTS, "requirements:\n  - { id: TR-kiln-001, gdd: design/gdd/kiln.md }\n"),
    (DECISION, "# Heat\n\nServes design/gdd/kiln.md.\n"),
    (EPIC, "| # | Story | Status |\n|-|-|-|\n| 001 | Light | Complete |\n"),
    (
        STORY,
        "> Status: Complete\n\nMeets TR-kiln-001.\n\n## Test Evidence\n\n`tests/light_test.gd`\n",
    ),
    ("tests/light_test.gd", "extends Node\n"),
];

/// In a file, the first of one text is replaced by another.
type Edit<'a> = (&'a str, &'a str, &'a str);

fn edited(edits: &[Edit]) -> Vec<(&'static str, String)> {
    let mut files: Vec<_> = POTTERY.iter().map(|&(path, text)| (path, text.to_owned())).collect();
    for &(path, old, new) in edits {
        let (_, text) = files.iter_mut().find(|(other, _)| *other == path).unwrap();
        assert!(text.contains(old), "{path} has no {old:?}");
        *text = text.replacen(old, new, 1);
    }
    files
}

fn write(sandbox: &Sandbox, edits: &[Edit]) {
    edited(edits).iter().for_each(|(path, text)| sandbox.write(path, text));
}

fn sandbox(edits: &[Edit]) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    write(&sandbox, edits);
    sandbox
}

/// Each finding as its rule and its message.
fn check(edits: &[Edit]) -> String {
    let files = edited(edits);
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let found = testing::check("design all", &files);
    let lines: Vec<_> = found.lines().map(|line| line.splitn(3, ' ').last().unwrap()).collect();
    lines.join("\n")
}

#[test]
fn the_unedited_design_passes() {
    assert_eq!(check(&[]), "");
    assert_eq!(sandbox(&[]).json("design")["audits"][0]["verdict"], "pass");
}

#[test]
fn a_knob_is_held_to_the_registry_in_any_unit() {
    assert_eq!(
        check(&[(KILN, "90 s", "45 s")]),
        "gd-fact-mismatch: `BURN_TIME` is 45 s here, but 90 in the registry, which may be stale: \
         this GDD is its source"
    );
    assert_eq!(check(&[(KILN, "90 s", "90,000 ms")]), "");
    assert_eq!(check(&[(KILN, "90 s", "~~45~~ 90")]), "");
    assert_eq!(
        check(&[(KILN, "90 s", "45"), (REGISTRY, "value", "status: deprecated, value")]),
        ""
    );
}

#[test]
fn unknown_requirements_are_reported_once_for_a_prefix() {
    assert_eq!(
        check(&[(STORY, "TR-kiln-001", "TR-kil-002 and TR-kil-003")]),
        "gd-reference-dangling: TR-kil-002 and 1 more id of its prefix are not in the registry of \
         requirements; the nearest prefix there is `tr-kiln`"
    );
    assert_eq!(check(&[(STORY, "TR-kiln-001", "TR-Kiln-1")]), "");
    assert_eq!(check(&[(STORY, "TR-kiln-001", "TR-kiln-009 (to be added)")]), "");
}

#[test]
fn a_registry_of_requirements_that_is_not_yaml_still_gives_its_ids() {
    let found = check(&[(REQUIREMENTS, " }", "")]);
    assert!(found.starts_with("gd-registry-invalid: tr-registry.yaml") && !found.contains('\n'));
}

#[test]
fn a_document_is_missing_only_once_it_is_due() {
    assert_eq!(
        check(&[(INDEX, "Not Started", "Approved")]),
        "gd-doc-missing: Glaze is `Approved`, but there is no design/gdd/glaze.md"
    );
    assert_eq!(
        check(&[(DECISION, "kiln.md", "oven.md")]),
        "gd-doc-missing: there is no design/gdd/oven.md"
    );
    assert_eq!(check(&[(DECISION, "kiln.md", "oven.md, not yet written")]), "");
}

/// The messages about files after `edit`, in a project that also has the file `other`.
fn missing_with(other: &str, edit: Edit) -> String {
    let sandbox = sandbox(&[edit]);
    sandbox.write(other, "# Notes\n");
    let report = sandbox.json("design all --select gd-doc-missing,gd-evidence-missing");
    testing::findings(&report).map(|finding| finding["message"].as_str().unwrap()).collect()
}

#[test]
fn a_path_is_read_whole() {
    let spaced = "design/gdd/wood oven.md";
    for (file, written) in [
        (INDEX, "[Kiln](wood%20oven.md#rules)"),
        (INDEX, "design/gdd/wood oven.md (first draft)"),
        (INDEX, "wood oven.md"),
        (REGISTRY, "'design/gdd/wood oven.md'"),
        (DECISION, "`design/gdd/wood oven.md`"),
        (DECISION, "[it](../../design/gdd/wood%20oven.md)"),
    ] {
        let edit = (file, KILN, written);
        assert_eq!(missing_with(spaced, edit), "", "{written}");
        assert!(missing_with("notes.md", edit).ends_with("wood oven.md"), "{written}");
    }
    assert_eq!(missing_with("notes.md", (INDEX, KILN, "part of kiln.md")), "");

    let test = "tests/light.test.svelte";
    let edit = (STORY, "tests/light_test.gd", test);
    assert_eq!(missing_with(test, edit), "");
    assert!(missing_with("notes.md", edit).ends_with(test));
}

#[test]
fn an_address_on_the_web_is_no_path() {
    for written in [
        "https://example.org/game/design/gdd/oven.md",
        "example.org/game/design/gdd/oven.md",
        "[design/gdd/oven.md](https://example.org/oven)",
    ] {
        for file in [INDEX, DECISION] {
            assert_eq!(check(&[(file, KILN, written)]), "", "{written}");
        }
    }
}

#[test]
fn a_finished_gdd_has_its_sections_in_any_language() {
    let without_formulas = (KILN, "## Formulas", "");
    assert_eq!(
        check(&[without_formulas]),
        "gd-section-missing: Kiln is `Designed`, but its GDD has no Formulas"
    );
    assert_eq!(check(&[(KILN, "Formulas", "4. 公式")]), "");
    assert_eq!(check(&[(KILN, "Formulas", "Formüller")]), "");
    let unfinished = [(INDEX, "Designed", "In Design"), (KILN, "Designed", "In Design")];
    assert_eq!(check(&[without_formulas, unfinished[0], unfinished[1]]), "");
    assert_eq!(
        check(&[(KILN, "Feed it logs.", "[To be designed]")]),
        "gd-placeholder: Kiln is `Designed`, but still has a placeholder in Detailed Rules"
    );
}

#[test]
fn a_status_that_is_behind_is_advice_with_a_fix() {
    let edits = [(KILN, "Designed", "Approved"), (EPIC, "Complete", "Ready")];
    let sandbox = sandbox(&edits);
    assert_eq!(sandbox.run("design").exit, 0);
    assert_eq!(check(&edits).lines().count(), 2);
    sandbox.run("fix --review --yes --select design");
    assert!(sandbox.read(INDEX).contains("| Kiln | MVP | Approved |"));
    assert!(sandbox.read(EPIC).contains("| Light | Complete |"));
    assert_eq!(check(&[(INDEX, "Designed", "Implemented")]), "");
}

#[test]
fn only_a_whole_status_that_is_not_on_hold_is_written_over() {
    let is_rewritten = |edit: Edit| {
        assert_eq!(check(&[edit]).lines().count(), 1, "{edit:?}");
        let sandbox = sandbox(&[edit]);
        let before = sandbox.read(edit.0);
        sandbox.run("fix --review --yes --select design");
        sandbox.read(edit.0) != before
    };
    for status in ["Ready for glazing", "Draft (no formulas)", "Needs Revision", "Blocked"] {
        assert!(!is_rewritten((KILN, "Designed", status)), "{status}");
        assert!(!is_rewritten((EPIC, "Complete", status)), "{status}");
    }
    assert!(!is_rewritten((INDEX, "Designed", "Planned for May")));
    assert!(is_rewritten((KILN, "Designed", "**In Design** · Author: Ann")));
}

#[test]
fn a_word_that_opens_a_phrase_is_no_status() {
    assert_eq!(check(&[(KILN, "Designed", "Approved budget needed")]), "");
    assert!(check(&[(KILN, "Designed", "Approved with notes")]).starts_with("gd-status-drift"));
}

#[test]
fn a_written_gdd_has_been_started() {
    assert_eq!(
        check(&[(INDEX, "Designed", "Not Started")]),
        "gd-status-mismatch: Kiln is `Not Started`, but design/gdd/kiln.md is written"
    );
}

#[test]
fn only_a_story_that_is_done_needs_its_test() {
    let renamed = (STORY, "light_test", "lights_test");
    assert_eq!(
        check(&[renamed]),
        "gd-evidence-missing: the story is done, but there is no tests/lights_test.gd"
    );
    assert_eq!(check(&[renamed, (STORY, "Complete", "Ready"), (EPIC, "Complete", "Ready")]), "");
}

#[test]
fn a_change_of_rules_reaches_what_depends_on_them_or_cites_them() {
    let sandbox = sandbox(&[]);
    sandbox.commit();
    let details = |edit| {
        write(&sandbox, &[edit]);
        sandbox.json("design")["audits"][0]["details"].take()
    };
    let changed = details((KILN, "Feed it logs.", "Feed it coal."));
    let affected = changed["impact"]["affected"].as_array().unwrap().iter();
    let ids: Vec<_> = affected.map(|it| it["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["BURN_TIME (registry)", "Glaze", DECISION, STORY]);
    assert_eq!(changed["impact"]["needs_review"], 4);
    assert_eq!(changed["handoff"], "/propagate-design-change");
    assert_eq!(details((KILN, "It burns.", "It glows."))["impact"]["needs_review"], 0);
    let remark = (KILN, "logs.", "logs. <!-- oak? -->\n\n<!-- ask Ann -->");
    assert_eq!(details(remark)["impact"]["needs_review"], 0);
}

#[test]
fn a_scope_keeps_one_system_and_the_handoff_is_the_layouts_own() {
    let sandbox = sandbox(&[(INDEX, "Not Started", "Approved"), (KILN, "## Formulas", "")]);
    let details = sandbox.json("design kiln")["audits"][0]["details"].take();
    assert_eq!(details["conflicts"].as_array().unwrap().len(), 1);
    assert_eq!(
        json!([details["conflicts"][0]["track"], details["handoff"]]),
        json!(["authoring", "/design-system"])
    );
    assert!(!sandbox.run("design").stdout.contains("unikit-gd"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn text_spliced_in_anywhere_is_audited_without_a_fault(
        splices in proptest::collection::vec((0..POTTERY.len(), 0..2000usize, PIECES), 1..24),
    ) {
        let mut files = edited(&[]);
        for (file, offset, piece) in &splices {
            let text = &mut files[*file].1;
            text.insert_str(text.floor_char_boundary(offset % text.len()), piece);
        }
        let sandbox = Sandbox::new(&[]);
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        let output = sandbox.run("design");
        proptest::prop_assert_ne!(output.exit, 2, "{:?}", output);
    }
}

const PIECES: &str =
    r"(\n|\||\*\*|~~|`|<!--|## |é|泥|—|&amp;|: |Status: |Done|TR-a-99999999999|\.md){1,4}";

#[test]
fn a_review_is_a_gdd_only_if_the_index_names_it() {
    let lacks_sections = |document: &str| {
        let index = format!(
            "| System | Status | Design Doc |\n|-|-|-|\n| Shop | Designed | {document} |\n"
        );
        let files = [
            (INDEX, &*index),
            (
                "design/gdd/shop-reviews.md",
                "## Overview\n## Rules\n## Edge Cases\n## Dependencies\n## Tuning Knobs\n",
            ),
        ];
        testing::check("design --select gd-section-missing", &files).contains("shop-reviews.md")
    };
    assert_eq!(["shop-reviews.md", "shop.md"].map(lacks_sections), [true, false]);
}
