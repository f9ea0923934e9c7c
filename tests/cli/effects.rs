//! An audit runs nothing that a repository names, writes nothing and fetches nothing; and no text of
//! a project steers a terminal.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::terminal::Terminal;
use crate::{Sandbox, finish};

const DOCS: &[(&str, &str)] = &[
    ("site/canonry.toml", ""),
    ("site/docs/builders/frame.md", "# Frame\n\nSolder the board.\n"),
    ("site/docs/developers/tests.md", "# Tests\n\nRun CMake.\n"),
];

#[test]
fn no_filter_or_hook_runs_and_the_index_stays() {
    let project = Sandbox::new(
        &[DOCS, &[(".gitattributes", "frame.md filter=a=b\ntests.md filter=plain\n")]].concat(),
    );
    project.commit();
    for key in ["filter.a=b.clean", "filter.plain.process"] {
        project.git(&["config", key, "touch ran; cat"]);
    }
    project.git(&["config", "filter.plain.required", "true"]);
    project.write(".git/hooks/post-index-change", "#!/bin/sh\ntouch ran\n");
    fs::set_permissions(
        project.root().join(".git/hooks/post-index-change"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    // One is edited and keeps its size, and the other is only saved again.
    project.write(DOCS[1].0, DOCS[1].1.replace("board", "broad"));
    project.write(DOCS[2].0, DOCS[2].1);
    let (files, index) = (project.snapshot(), fs::read(project.root().join(".git/index")).unwrap());

    // As a hook at the top of the work tree has them.
    let mut command = project.command("-C site placement --format json");
    let output = finish(command.env("GIT_DIR", ".git").env("GIT_INDEX_FILE", ".git/index"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(report["audits"][0]["files"], 1, "{report:#}");
    assert_eq!(project.snapshot(), files);
    assert_eq!(fs::read(project.root().join(".git/index")).unwrap(), index);
}

#[test]
fn a_partial_clone_fetches_nothing() {
    let origin = Sandbox::new(DOCS);
    origin.commit();
    origin.write(DOCS[1].0, "# Frame\n\nBend the wire.\n");
    origin.commit();
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let clone = Sandbox::new(&[]);
    clone.git(&[
        "clone",
        "-q",
        "--filter=tree:0",
        &format!("file://{}", origin.root().display()),
        ".",
    ]);
    let packs = || fs::read_dir(clone.root().join(".git/objects/pack")).unwrap().count();
    let before = packs();
    let output = clone.run("-C site placement --since HEAD~1");
    assert_eq!(packs(), before);
    assert!(output.stderr.contains("checking every doc"), "{output:?}");
}

#[test]
fn escape_codes_reach_no_terminal_raw() {
    let project = Sandbox::new(&[("docs/a\u{1b}[2J.md", "[a](gone\u{9b}2J.md)\n")]);
    for command in [
        "--format json",
        "--format html",
        "--format sarif",
        "--format markdown",
        "",
        "--format \u{1b}[2J",
    ] {
        let shown = Terminal::start(&project, command).finish();
        // The terminal's bytes arrive one to a character.
        assert!(!shown.contains("\u{1b}[2J") && !shown.contains("\u{9b}2J"), "{command}: {shown}");
    }
}
