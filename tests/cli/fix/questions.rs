//! The questions of `canonry fix`, through a real terminal.

use super::{FLAWED, GARBLED, MENDED, UNGARBLED};
use crate::Sandbox;
use crate::terminal::Terminal;

const QUESTION: &str = "mojibake-detected: apply 1 fix? [y/N]";

#[test]
fn a_review_fix_is_shown_and_made_only_on_a_yes() {
    for (answer, expected) in [("y", UNGARBLED), ("n", GARBLED), ("", GARBLED), ("all", GARBLED)] {
        let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", GARBLED)]);
        let mut terminal = Terminal::start(&project, "fix");
        let shown = terminal.wait_for(QUESTION);
        assert!(shown.contains("+++ b/docs/b.md") && !shown.contains("docs/a.md"), "{shown}");
        terminal.answer(answer);
        terminal.finish();
        assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [MENDED, expected]);
    }
}

#[test]
fn a_diff_cannot_steer_the_terminal() {
    let project = Sandbox::new(&[("docs/b.md", &format!("{GARBLED}\u{1b}[2J\n"))]);
    let shown =
        Terminal::start(&project, "fix --review --diff --select mojibake-detected").finish();
    assert!(shown.contains("<U+001B>[2J") && !shown.contains("\u{1b}[2J"), "{shown}");
}

#[test]
fn a_file_saved_while_the_question_waits_is_left_alone() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", GARBLED)]);
    let mut terminal = Terminal::start(&project, "fix");
    terminal.wait_for(QUESTION);
    project.write("docs/b.md", "# New work\n");
    terminal.answer("y");
    assert!(terminal.finish().contains("docs/b.md was left alone: it has changed on disk"));
    assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [MENDED, "# New work\n"]);
    assert_eq!(project.run("undo").exit, 0);
    assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [FLAWED, "# New work\n"]);
}

#[test]
fn only_a_person_chooses_between_repairs() {
    let log = "Boats leave for [[Skerrow]].\n";
    let project = Sandbox::new(&[
        (".obsidian/app.json", "{}"),
        ("Log.md", log),
        ("Skerrew.md", "A reef.\n"),
        ("Skerroq.md", "A town.\n"),
    ]);
    project.run("world --fix --yes --select wikilink-broken");
    assert_eq!(project.read("Log.md"), log);

    let mut terminal = Terminal::start(&project, "world --fix --select wikilink-broken");
    terminal.wait_for("one at a time? [y/N]");
    terminal.answer("y");
    let menu = terminal.wait_for("Enter to skip:");
    let line =
        menu.lines().find(|line| line.starts_with("  ") && line.contains("Skerroq")).unwrap();
    terminal.answer(&line.trim()[..1]);
    terminal.finish();
    assert_eq!(project.read("Log.md"), "Boats leave for [[Skerroq]].\n");
}
