//! Designs that have no systems index.

use serde_json::json;

use super::*;

fn planned(files: &[(&str, &str)]) -> Value {
    let report = Sandbox::new(files).json("coverage");
    let rows = report["audits"][0]["details"]["rows"].as_array().unwrap().iter();
    rows.map(|row| json!([row["system"], row["content_type"], row["found"], row["specified"]]))
        .collect()
}

#[test]
fn plain_documents_are_read_where_the_config_names_them() {
    let config = ("canonry.toml", "[coverage]\ndocuments = ['notes/*.md']\n");
    let notes = "# Ebb\n\nThe game has 4 enemies.\n\n## Scope\n\n- 3 ferries\n";
    let files = [config, ("notes/plan.md", notes), ("data/ferries/old.json", "{}")];
    assert_eq!(planned(&files), json!([["Ebb", "enemies", 0, 4], ["Ebb", "ferries", 1, 3]]));

    let output = Sandbox::new(&[config]).run("coverage");
    assert_eq!(output.exit, 3);
    assert!(output.stdout.contains("names no Markdown file"), "{output:?}");
}

#[test]
fn a_unikit_workspace_plans_in_its_registry() {
    let registry = "version: 2
systems: [{ id: SYS-kiln, name: Kiln, tier: MVP }]
knobs: [{ id: KNOB-burn-time, current: 90 }]
content_types: [{ id: CT-pot, belongs_to: SYS-kiln }]
content:
  - { id: CU-pot-1, type: CT-pot, kind: instance, name: Tea Bowl }
  - { id: CU-pot-2, type: CT-pot, kind: set, count: 4 }
";
    let files = [
        (".unikit/gamedesign/GD-IDS.yaml", registry),
        ("Assets/Pots/TeaBowl.asset", ""),
        ("Assets/Kiln.cs", "class Kiln { const float BurnTime = 45f; }"),
    ];
    assert_eq!(planned(&files), json!([["Kiln", "pots", 1, 5]]));
    let found = check("coverage --select coverage-value-mismatch", &files);
    assert!(
        found.contains("`burn-time` is 90 in the design, and 45f in Assets/Kiln.cs"),
        "{found}"
    );
}
