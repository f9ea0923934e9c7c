//! `canonry world`: choosing a world, its report, and fixing it.

use serde_json::{Value, json};

use crate::Sandbox;

fn two_worlds() -> Sandbox {
    Sandbox::new(&[
        ("Worlds/Fen/World Overview.md", "[[Oar]] and [[Eel]]\n"),
        ("Worlds/Fen/Items/Oar.md", "Of [[Alder]], or [[alder|black alder]]. Beats an [[Eel]].\n"),
        ("Worlds/Fen/Creatures/Eel.md", "---\nchallenge_rating: 1\nexperience_points: 20\n---\n"),
        ("Worlds/Mere/World Overview.md", "[[Net]]\n"),
        ("Worlds/Mere/Items/Net.md", "Torn.\n"),
    ])
}

/// One detail of each world audit in a report.
fn details(sandbox: &Sandbox, command: &str, key: &str) -> Value {
    let report = sandbox.json(command);
    let worlds = report["audits"].as_array().unwrap().iter().filter(|it| it["audit"] == "world");
    worlds.map(|audit| audit["details"][key].clone()).collect()
}

#[test]
fn a_world_is_chosen_by_name_path_or_working_directory() {
    let sandbox = two_worlds();
    for command in ["world fen", "world Worlds/Fen/Items/Oar.md", "-C Worlds/Fen/Items world"] {
        assert_eq!(details(&sandbox, command, "world"), json!(["Fen"]), "{command}");
    }
    for command in ["check", "world Worlds", "world Worlds/Fen/Items Worlds/Mere/Items/Net.md"] {
        assert_eq!(details(&sandbox, command, "world"), json!(["Fen", "Mere"]), "{command}");
    }
}

#[test]
fn a_missing_or_unknown_name_lists_the_worlds() {
    for command in ["world", "world Moor"] {
        let output = two_worlds().run(command);
        assert!(output.exit == 2 && output.stderr.contains("Fen, Mere"), "{output:?}");
    }
    let output = two_worlds().run("world Fen --category ships");
    assert!(output.exit == 2 && output.stderr.contains("Geography"), "{output:?}");
}

#[cfg(unix)]
#[test]
fn a_terminal_is_asked_which_world() {
    let sandbox = two_worlds();
    let mut terminal =
        rexpect::session::spawn_command(sandbox.command("world"), Some(60_000)).unwrap();
    terminal.exp_string("Mere").unwrap();
    terminal.send_line("2").unwrap();
    terminal.exp_string("Mere: 1 entity").unwrap();
}

#[test]
fn narrowing_changes_the_issues_but_not_the_figures_of_the_world() {
    let sandbox = two_worlds();
    let narrowed = "world Fen --category CREATURES";
    assert_eq!(
        details(&sandbox, "world Fen", "broken_targets"),
        json!([[{ "target": "Alder", "links": 2, "planned": false }]])
    );
    assert_eq!(details(&sandbox, narrowed, "broken_targets"), json!([[]]));
    assert_eq!(
        details(&sandbox, narrowed, "issues"),
        json!([{ "critical": 1, "warnings": 0, "advice": 0 }])
    );
    assert_eq!(details(&sandbox, narrowed, "links")[0]["total"], 5);
}

#[test]
fn a_check_with_nothing_to_read_is_not_a_pass() {
    let sandbox = Sandbox::new(&[("Log.md", "Fog all day.\n")]);
    assert_eq!(sandbox.run("world --check stats").exit, 3);
    assert_eq!(sandbox.run("world --check stats,links").exit, 0);
}

#[test]
fn the_config_names_a_vault_that_nothing_else_shows() {
    let sandbox = Sandbox::new(&[]);
    (0..10).for_each(|day| sandbox.write(&format!("log/{day}.md"), "See [[Gone]].\n"));
    sandbox.write("canonry.toml", "[world]\nroot = \"log\"\nlayout = \"structured\"\n");
    assert_eq!(details(&sandbox, "check", "layout"), json!(["structured"]));
    assert_eq!(details(&sandbox, "check", "notes"), json!([10]));
}

#[test]
fn a_vault_that_a_site_publishes_is_still_a_vault() {
    let sandbox = Sandbox::new(&[
        (".obsidian/app.json", "{}"),
        ("mkdocs.yml", "site_name: Port\n"),
        ("docs/index.md", "# Port\n"),
        ("Log.md", "Fog.\n"),
    ]);
    assert_eq!(details(&sandbox, "check", "notes"), json!([2]));
    assert_eq!(details(&sandbox, "world", "notes"), json!([2]));
}

#[test]
fn the_markdown_report_has_a_section_for_each_group_with_findings() {
    let output = two_worlds().run("world Fen --format markdown");
    let headings: Vec<&str> =
        output.stdout.lines().filter_map(|it| it.strip_prefix("## ")).collect();
    assert_eq!(headings[5..], ["Next Steps", "Broken Links Report", "D&D 5e Stat Block Errors"]);
}

#[test]
fn a_fix_is_backed_up_in_the_world_and_undone_from_the_project() {
    let sandbox = two_worlds();
    let before = sandbox.snapshot();
    assert_eq!(sandbox.run("world Fen --fix").exit, 1);
    assert!(sandbox.snapshot() == before, "nobody agreed to the fixes");

    assert_eq!(sandbox.run("world Fen --fix --yes").exit, 0);
    assert!(
        sandbox.exists("Worlds/Fen/Items/Alder.md") && sandbox.exists("Worlds/Fen/.audit-backup")
    );
    assert_eq!(sandbox.run("undo").exit, 0);
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_note_that_git_knew_is_lost_and_not_planned() {
    let plans: String = ('A'..='J').map(|initial| format!("[[{initial}]] ")).collect();
    let log = format!("{plans}\n[[Pilot]]\n[[Blank]]\n[[Private]]\n");
    let sandbox = Sandbox::new(&[
        (".obsidian/app.json", "{}"),
        ("Log.md", &log),
        ("Pilot.md", "She steers.\n"),
        ("Blank.md", ""),
        ("Private.md", "Not for players.\n"),
    ]);
    sandbox.commit();
    ["Pilot.md", "Blank.md", "Private.md"].iter().for_each(|path| sandbox.remove(path));
    sandbox.write(".gitignore", "Private.md\n");
    sandbox.commit();
    let output = sandbox.run("world --format concise").stdout;
    let warnings: Vec<_> = output.lines().filter(|line| line.contains(": warning ")).collect();
    assert!(matches!(warnings[..], [only] if only.starts_with("Log.md:2:")), "{output}");
}

#[cfg(unix)]
#[test]
fn a_correction_is_asked_for_once_and_apart_from_stubs() {
    let log = "[[Talow Quay]] [[Talow Quay]] [[Fog]] [[Fog]]\n";
    let sandbox =
        Sandbox::new(&[(".obsidian/app.json", "{}"), ("Log.md", log), ("Tallow Quay.md", "")]);
    let mut terminal =
        rexpect::session::spawn_command(sandbox.command("world --fix"), Some(60_000)).unwrap();
    for (question, answer) in [
        ("create 1 file?", "n"),
        ("choose a repair for 1 finding", "y"),
        ("and 1 more", "1"),
        ("decide on 1 missing file", "n"),
    ] {
        terminal.exp_string(question).unwrap();
        terminal.send_line(answer).unwrap();
    }
    terminal.exp_eof().unwrap();
    assert_eq!(sandbox.read("Log.md"), "[[Tallow Quay]] [[Tallow Quay]] [[Fog]] [[Fog]]\n");
}
