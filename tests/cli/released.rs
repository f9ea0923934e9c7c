//! Files that users keep must go on opening. Each folder of `released` is a project as that version
//! left it, with the config keys that it brought, a baseline and backups. None is ever updated.

use std::path::Path;

use serde_json::json;

use crate::Sandbox;

/// The backups are stored under another name, since git and audits pass over their own.
fn left_by(version: &str) -> Sandbox {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released").join(version);
    let project = Sandbox::new(&[]);
    for entry in ignore::WalkBuilder::new(&stored).standard_filters(false).build() {
        let file = entry.unwrap().into_path();
        if file.is_file() {
            let path = file.strip_prefix(&stored).unwrap().to_str().unwrap();
            project.write(&path.replace("backups", ".audit-backup"), std::fs::read(&file).unwrap());
        }
    }
    project.write(".audit-backup/.gitignore", "*\n");
    project
}

#[test]
fn its_baseline_still_hides_a_finding_for_each_entry() {
    assert_eq!(left_by("0.1.0").json("check")["baseline"], json!({ "hidden": 10, "stale": 0 }));
}

#[test]
fn its_config_still_means_the_same() {
    let project = left_by("0.1.0");
    project.write("baseline.json", r#"{ "canonry-baseline": 1 }"#);
    let output = project.run("check --format concise");
    for effect in [
        "1 of 3 presses built",
        "`/orchard/crêpes.md`",
        "`old.orchard.example`",
        "advice legacy-html",
        "match picker",
        "lore/Codling Moth.md",
        "plan/GAME.md",
    ] {
        assert!(output.stdout.contains(effect), "{effect}: {output:?}");
    }
    assert!(!output.stdout.contains("handbook/old"), "{output:?}");
    assert_eq!(project.run("coverage").exit, 1, "advice fails this project");
}

#[test]
fn its_move_and_its_fix_can_still_be_undone() {
    let project = left_by("0.1.0");
    project.commit();
    assert_eq!([project.run("undo").exit, project.run("undo").exit], [0, 0]);
    let index = project.read("handbook/index.md");
    assert!(index.contains("(grove/racking.md)") && index.contains("ri\u{200b}pen"), "{index}");
    assert_eq!(
        project.git(&["status", "--porcelain"]),
        "R  handbook/mill/racking.md -> handbook/grove/racking.md\n M handbook/index.md\n \
         D \"lore/Orchard Keeper.md\"\n"
    );
}

#[test]
fn the_second_releases_config_baseline_and_move_still_work() {
    let project = left_by("0.2.0");
    assert_eq!(project.json("check")["baseline"], json!({ "hidden": 4, "stale": 0 }));
    assert_eq!(project.run("undo").exit, 0);
    assert!(project.read("docs/locks/paddles.md").contains("Wind them"));
    assert!(project.read("mkdocs.yml").contains("locks/paddles.md"));
}
