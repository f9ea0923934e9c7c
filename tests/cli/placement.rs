//! `canonry placement` on real git: its scopes, its commands, and moves with their undo.

use serde_json::{Value, json};

use crate::Sandbox;

const FOR_BUILDERS: &str = "# Knobs\n\nSolder a resistor where the schematic has R4.\n";
const STRAY: &str = "docs/developers/knobs.md";
const MOVE: &str = "placement --move docs/developers/knobs.md --yes";

fn repository() -> Sandbox {
    let project = Sandbox::new(&[
        ("README.md", "# Pedal\n\nSee the [knobs](docs/developers/knobs.md).\n"),
        ("docs/builders/tools.md", "# Tools\n\nBring solder.\n"),
        ("docs/developers/setup.md", "# Setup\n\nRun CMake.\n"),
        (STRAY, &format!("{FOR_BUILDERS}\nThen see [setup](setup.md).\n")),
    ]);
    project.commit();
    project
}

fn details(project: &Sandbox, command: &str) -> Value {
    project.json(command)["audits"][0]["details"].take()
}

fn checked(project: &Sandbox, command: &str) -> Value {
    details(project, command)["docs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|doc| doc["path"].clone())
        .collect()
}

#[test]
fn changed_docs_are_those_of_the_branch_and_the_work_tree() {
    let project = repository();
    assert!(project.run("placement").stdout.ends_with("\nNo documentation changes to check.\n"));
    project.git(&["switch", "-qc", "topic"]);
    project.git(&["mv", "docs/builders/tools.md", "docs/builders/bench.md"]);
    project.commit();
    project.git(&["switch", "-q", "main"]);
    project.write(STRAY, FOR_BUILDERS);
    project.commit();
    project.git(&["switch", "-q", "topic"]);
    project.remove("docs/developers/setup.md");
    project.write("docs/builders/né w.md", "# New\n");
    assert_eq!(
        checked(&project, "placement"),
        json!(["docs/builders/bench.md", "docs/builders/né w.md"])
    );
    assert_eq!(checked(&project, "placement --since HEAD"), json!(["docs/builders/né w.md"]));
    assert_eq!(project.run("placement --since nowhere").exit, 2);
}

#[test]
fn what_git_cannot_say_never_reads_as_no_changes() {
    let assert_widened = |project: &Sandbox, folder: &str, reason: &str| {
        let output = project.run(&format!("-C {folder} placement"));
        assert!(output.exit == 1 && output.stderr.contains(reason), "{output:?}");
    };
    let project = repository();
    project.git(&["switch", "-qc", "topic"]);
    project.commit();
    project.commit();
    let origin = format!("file://{}", project.root().display());
    project.git(&["clone", "-q", "--depth=1", &origin, "../single"]);
    assert_widened(&project, "../single", "shallow clone has no earlier commit");
    project.git(&["clone", "-q", "--depth=1", "--no-single-branch", &origin, "../shallow"]);
    project.git(&["-C", "../shallow", "remote", "set-head", "origin", "main"]);
    assert_widened(&project, "../shallow", "no merge base in this shallow clone");
    project.git(&["branch", "-qD", "main"]);
    assert_widened(&project, ".", "no main or master branch");
    std::fs::remove_dir_all(project.root().join(".git")).unwrap();
    assert_widened(&project, ".", "not a git repository");
}

#[test]
fn a_move_stages_the_rename_alone_and_undo_restores_files_and_index() {
    let project = repository();
    project.write(STRAY, project.read(STRAY) + "\nNot staged yet.\n");
    let state = || (project.snapshot(), project.git(&["ls-files", "--stage"]));
    let before = state();
    assert_eq!(project.run(MOVE).exit, 0);
    assert_eq!(
        project.git(&["status", "--porcelain"]),
        " M README.md\nRM docs/developers/knobs.md -> docs/builders/knobs.md\n"
    );
    assert_eq!((project.run("undo").exit, state()), (0, before));
}

#[test]
fn the_index_is_right_for_a_project_below_the_top_of_its_work_tree() {
    let project =
        Sandbox::new(&[("pedal/canonry.toml", ""), (&format!("pedal/{STRAY}"), FOR_BUILDERS)]);
    project.commit();
    project.run(&format!("-C pedal {MOVE}"));
    assert_eq!(
        project.git(&["status", "--porcelain"]),
        format!("R  pedal/{STRAY} -> pedal/docs/builders/knobs.md\n")
    );
    project.run("-C pedal undo");
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    assert!(!project.exists("pedal/docs/builders"));
}

#[test]
fn a_move_that_git_cannot_stage_is_not_made() {
    let project = repository();
    let before = project.snapshot();
    project.write(".git/index.lock", "");
    assert_eq!((project.run(MOVE).exit, project.snapshot()), (2, before));
}

#[test]
fn a_move_is_not_undone_in_part() {
    let project = repository();
    project.run(MOVE);
    project.write("docs/builders/knobs.md", "# New work\n");
    let before = project.snapshot();
    assert_eq!((project.run("undo").exit, project.snapshot()), (2, before));
}

#[cfg(unix)]
#[test]
fn the_proposed_command_works_when_pasted() {
    let project = repository();
    project.write("docs/developers/new/it's $HOME.md", FOR_BUILDERS);
    let command = details(&project, "placement")["docs"][0]["move"]["command"].take();
    let mut shell = std::process::Command::new("sh");
    assert_eq!(
        crate::finish(shell.args(["-c", command.as_str().unwrap()]).current_dir(project.root()))
            .exit,
        0
    );
    assert_eq!(project.git(&["status", "--porcelain"]), "A  \"docs/builders/new/it's $HOME.md\"\n");
}

#[cfg(unix)]
#[test]
fn the_command_in_the_help_works_when_pasted() {
    let project = repository();
    project.write("docs/developers/it's $HOME.md", FOR_BUILDERS);
    let report = project.json("-C docs placement");
    let help = report["audits"][0]["findings"][0]["help"].as_str().unwrap();
    let script = help.split('`').nth(1).unwrap().replacen("canonry", "\"$0\"", 1) + " --yes";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_canonry")]);
    assert_eq!(crate::finish(shell.current_dir(project.root().join("docs"))).exit, 0);
    assert!(project.exists("docs/builders/it's $HOME.md"));
}

#[cfg(unix)]
#[test]
fn at_a_terminal_each_move_has_its_own_question() {
    let project = repository();
    project.write("docs/developers/lid.md", FOR_BUILDERS);
    let mut terminal = crate::terminal::Terminal::start(&project, "placement --all");
    assert!(
        terminal
            .wait_for("Run this move? [y/N]")
            .contains("+See the [knobs](docs/builders/knobs.md).")
    );
    terminal.answer("y");
    assert!(terminal.wait_for("Run this move? [y/N]").contains("Move docs/developers/lid.md"));
    terminal.answer("");
    terminal.finish();
    assert!(project.exists("docs/builders/knobs.md") && project.exists("docs/developers/lid.md"));
}

#[test]
fn nothing_else_moves_a_doc() {
    let project = repository();
    let before = project.snapshot();
    for (command, exit) in [
        ("placement --all --yes", 1),
        ("placement --move docs/developers/knobs.md", 1),
        ("fix --review --yes --select placement", 1),
        ("placement --move docs/developers/setup.md --yes", 2),
        ("placement --move docs/developers/setup.md --to sailor --yes", 2),
        ("placement --move README.md --to builder --yes", 2),
        ("placement --move docs/developers/knobs.md --move docs/developers/setup.md --yes", 2),
    ] {
        assert_eq!(project.run(command).exit, exit, "{command}");
        assert_eq!(project.snapshot(), before, "{command}");
    }
}
