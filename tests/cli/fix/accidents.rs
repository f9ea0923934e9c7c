//! Kills, failed writes, read-only files and symlinks: every file stays whole, and undo works.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use super::{FLAWED, MENDED, backups};
use crate::Sandbox;

/// Runs with files limited to 8 KiB. A longer write kills the program, or fails if it `survives`.
fn run_with_little_room(project: &Sandbox, command: &str, survives: bool) -> std::process::Output {
    let trap = if survives { "trap '' XFSZ;" } else { "" };
    Command::new("bash")
        .args([
            "-c",
            &format!("{trap} ulimit -c 0 -f 8; exec \"$0\" {command}"),
            env!("CARGO_BIN_EXE_canonry"),
        ])
        .current_dir(project.root())
        .stdin(Stdio::null())
        .output()
        .unwrap()
}

/// A project whose `docs/index.md` fits that limit until [`MOVE`] lengthens a link in it.
fn nearly_full() -> Sandbox {
    let index = format!("{:-<8191}\n", "[Lid](builders/lid.md)\n\n");
    Sandbox::new(&[
        ("docs/builders/lid.md", MENDED),
        ("docs/index.md", &index),
        ("docs/a.md", FLAWED),
    ])
}

const MOVE: &str = "placement --move docs/builders/lid.md --to developer --yes";

fn set_mode(project: &Sandbox, path: &str, mode: u32) {
    fs::set_permissions(project.root().join(path), Permissions::from_mode(mode)).unwrap();
}

fn mode(project: &Sandbox, path: &str) -> u32 {
    fs::metadata(project.root().join(path)).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_kill_at_any_stage_leaves_every_file_whole_and_undo_works() {
    let names: Vec<String> = (0..120).map(|number| format!("docs/{number:03}.md")).collect();
    let files: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), FLAWED)).collect();
    let stages: [fn(&Sandbox) -> bool; 6] = [
        |project| project.exists(".audit-backup"),
        |project| project.exists(".audit-backup/.partial/docs/005.md"),
        |project| !backups(project).is_empty(),
        |project| project.read("docs/000.md") != FLAWED,
        |project| project.read("docs/030.md") != FLAWED,
        |project| project.read("docs/119.md") != FLAWED,
    ];
    for has_reached in stages {
        let project = Sandbox::new(&files);
        let before = project.snapshot();
        let mut run = project.command("fix").stdout(Stdio::null()).spawn().unwrap();
        while !has_reached(&project) && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        run.kill().and_then(|()| run.wait()).unwrap();

        assert!(names.iter().all(|name| [FLAWED, MENDED].contains(&&*project.read(name))));
        let expected = if backups(&project).is_empty() { 2 } else { 0 };
        assert_eq!(project.run("undo").exit, expected);
        assert_eq!(project.snapshot(), before);
        assert_eq!(project.run("fix").exit, 0);
        assert!(!project.exists(".audit-backup/.partial"));
    }
}

#[test]
fn the_run_after_a_kill_in_mid_write_clears_the_temporary_files() {
    for next in ["undo", "fix", "fix --select split-italic"] {
        let project = nearly_full();
        let before = project.snapshot();
        assert_eq!(run_with_little_room(&project, MOVE, false).status.code(), None);
        let litter = project.snapshot();
        assert!(
            litter.len() > before.len()
                && before.iter().all(|(path, bytes)| litter[path] == *bytes)
        );
        project.run(next);
        assert!(project.snapshot().keys().eq(before.keys()), "{next}");
    }
}

#[test]
fn a_failed_write_leaves_no_part_of_its_change() {
    let project = nearly_full();
    let before = project.snapshot();
    let output = run_with_little_room(&project, MOVE, true);
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("docs/index.md was left alone: File too large")
    );
    assert_eq!(project.snapshot(), before);
    assert!(!project.exists("docs/developers") && backups(&project).is_empty());
}

#[test]
fn nothing_is_changed_if_the_backup_fails() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", &FLAWED.repeat(400))]);
    let before = project.snapshot();
    assert_eq!(run_with_little_room(&project, "fix", true).status.code(), Some(2));
    assert_eq!(project.snapshot(), before);
    assert!(!project.exists(".audit-backup/.partial") && backups(&project).is_empty());
}

#[test]
fn modes_stay_and_a_read_only_file_is_left_alone() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", FLAWED)]);
    set_mode(&project, "docs/a.md", 0o444);
    set_mode(&project, "docs/b.md", 0o710);
    let output = project.run("fix");
    assert_eq!(
        (output.exit, &*output.stderr),
        (2, "error: docs/a.md was left alone: it is read-only\n")
    );
    assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [FLAWED, MENDED]);
    let copy = format!("{}/docs/b.md", backups(&project)[0]);
    assert_eq!(["docs/b.md", &copy].map(|path| mode(&project, path)), [0o710; 2]);
    assert_eq!(project.run("undo").exit, 0);
    assert_eq!(
        (project.read("docs/b.md"), mode(&project, "docs/b.md")),
        (FLAWED.to_owned(), 0o710)
    );
}

#[test]
fn a_file_with_other_hard_links_is_left_alone() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", FLAWED)]);
    fs::hard_link(project.root().join("docs/a.md"), project.root().join("twin")).unwrap();
    let output = project.run("fix");
    assert_eq!(output.exit, 2);
    assert!(output.stderr.contains("docs/a.md was left alone: it has other hard links"));
    assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [FLAWED, MENDED]);
}

#[test]
fn extended_attributes_outlast_a_fix_and_its_undo() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED)]);
    let page = project.root().join("docs/a.md");
    if xattr::set(&page, "user.shelf", b"top").is_err() {
        eprintln!("skipped: the temporary folder's file system has no extended attributes");
        return;
    }
    for (command, text) in [("fix", MENDED), ("undo", FLAWED)] {
        assert_eq!((project.run(command).exit, &*project.read("docs/a.md")), (0, text));
        assert_eq!(xattr::get(&page, "user.shelf").unwrap().unwrap(), b"top");
    }
}

#[test]
fn only_its_owner_can_enter_a_backup() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED)]);
    project.run("fix");
    assert_eq!(mode(&project, &backups(&project)[0]), 0o700);
}

#[test]
fn a_symlink_stays_one_and_leads_no_write_outside() {
    let project = Sandbox::new(&[
        ("docs/real.md", FLAWED),
        (".parts/part.md", FLAWED),
        ("../outside.md", FLAWED),
    ]);
    let links = [
        ("real.md", "docs/alias.md"),
        ("../.parts/part.md", "docs/part.md"),
        ("../../outside.md", "docs/out.md"),
    ];
    links.iter().for_each(|(target, link)| symlink(target, project.root().join(link)).unwrap());
    let output = project.run("fix");
    assert!(output.exit == 1 && output.stdout.contains("out of the project"), "{output:?}");
    assert_eq!(links.map(|(_, link)| project.read(link)), [MENDED, MENDED, FLAWED]);
    assert_eq!(project.run("undo").exit, 0);
    assert!(links.iter().all(|(_, link)| project.root().join(link).is_symlink() && project.read(link) == FLAWED));
}

#[test]
fn neither_a_backup_nor_an_undo_follows_a_symlink_outside() {
    let outside = Sandbox::new(&[("a.md", MENDED)]);
    let before = outside.snapshot();
    let project = Sandbox::new(&[("docs/a.md", FLAWED)]);
    symlink(outside.root(), project.root().join(".audit-backup")).unwrap();
    assert_eq!((project.run("fix").exit, project.read("docs/a.md")), (2, FLAWED.to_owned()));

    project.remove(".audit-backup");
    project.run("fix");
    fs::remove_dir_all(project.root().join("docs")).unwrap();
    symlink(outside.root(), project.root().join("docs")).unwrap();
    assert_eq!(project.run("undo").exit, 2);
    assert_eq!(outside.snapshot(), before);
}

#[test]
fn two_runs_never_write_at_once() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), (".audit-backup/.lock", "")]);
    let other_run = fs::File::open(project.root().join(".audit-backup/.lock")).unwrap();
    other_run.lock().unwrap();
    assert!(project.run("fix").stderr.contains("another run"));
    assert_eq!(project.read("docs/a.md"), FLAWED);
}
