//! Content types and their units.

use insta::assert_snapshot;

use super::*;

const CATALOG: &str = "| Id | Name |\n|---|---|\n| CU-pot-1 | Jug |";

fn as_bulk(section: &str) -> String {
    let sets = "kind: set, count: 1000, spec: a.csv }\n  - { id: CU-pot-2, type: CT-pot, kind: set, count: 20, spec: b.csv }";
    check(&[
        (REGISTRY, "scale: curated", "scale: bulk"),
        (REGISTRY, "kind: instance, fields: { size: 4 } }", sets),
        (GAME, "curated", "bulk"),
        (POT, "curated", "bulk"),
        (POT, CATALOG, section),
    ])
}

#[test]
fn values_are_held_to_their_types() {
    let fields = "{ size: 12, needs: [SYS-kiln, ENT-imp, SYS-wheel], lid: true }";
    assert_snapshot!(check(&[(REGISTRY, "{ size: 4 }", fields)]), @r"
    GD-IDS.yaml:39 gd-unit-invalid: CU-pot-1 has `12` for `size`, which must be from 1 to 9
    GD-IDS.yaml:39 gd-unit-invalid: CU-pot-1 has `ENT-imp` for `needs`, which must be an id that starts with SYS-
    GD-IDS.yaml:39 gd-ref-unresolved: CU-pot-1 refers to SYS-wheel, which is deprecated
    GD-IDS.yaml:39 gd-unit-invalid: CU-pot-1 has the field `lid`, which CT-pot lacks
    ");
    assert_eq!(check(&[(REGISTRY, "{ size: 4 }", "{ size: \"4\", needs: SYS-kiln }")]), "");
}

#[test]
fn the_kind_of_a_unit_follows_the_scale() {
    assert_snapshot!(check(&[(REGISTRY, "kind: instance", "kind: set")]), @"GD-IDS.yaml:39 gd-unit-invalid: CU-pot-1 has `kind: set`, but CT-pot is `curated` and needs `kind: instance`");
}

#[test]
fn a_count_is_that_of_a_set_or_of_all() {
    let count = |n: &str| as_bulk(&format!("| What | Value |\n|---|---|\n| Count (now) | {n} |"));
    assert_eq!([count("20"), count("1,020"), count("about 50")].concat(), "");
    assert_snapshot!(count("50"), @"content-types/CT-pot.md:16 gd-fact-mismatch: CT-pot has a count of 50 here, but of 1020 in the registry");
}

#[test]
fn section_c_has_the_form_of_the_scale() {
    assert_snapshot!(as_bulk(CATALOG), @"content-types/CT-pot.md:14 gd-scale-mismatch: CT-pot is `bulk`, but section C has a catalog of units and no count");
    assert_eq!(as_bulk(&format!("{CATALOG}\n\nIn all 1,020.")), "");
    assert_snapshot!(check(&[(POT, "CU-pot-1 | Jug", "Count | 3")]), @"content-types/CT-pot.md:14 gd-scale-mismatch: CT-pot is `curated`, but section C has a count and no units");
}

#[test]
fn section_d_names_the_consumer() {
    assert_snapshot!(check(&[(POT, "| SYS-glaze |", "| SYS-kiln |")]), @"content-types/CT-pot.md:22 gd-belongs-to: CT-pot belongs to SYS-glaze, but this row says SYS-kiln");
    assert_snapshot!(check(&[(POT, "| SYS-glaze | belongs_to |", "| SYS-kiln | heat |")]), @"content-types/CT-pot.md:18 gd-belongs-to: CT-pot belongs to SYS-glaze, but section D never names it");
}

#[test]
fn a_schema_table_is_known_by_its_types_in_any_language() {
    let table = "| Поле | Тип |\n|---|---|\n| size | float |\n| lid | enum(on, off) |";
    let old = "| Field | Type |\n|---|---|\n| size | int |\n| needs | list<ref<SYS>> |";
    assert_snapshot!(check(&[(POT, old, table)]), @r"
    content-types/CT-pot.md:7 gd-schema-mismatch: the schema of CT-pot has `needs` in the registry, but not here
    content-types/CT-pot.md:9 gd-schema-mismatch: `size` of CT-pot is `float` here, but `int` in the registry
    content-types/CT-pot.md:10 gd-schema-mismatch: the schema of CT-pot has `lid` here, but not in the registry
    ");
}
