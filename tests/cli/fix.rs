//! `canonry fix` and `canonry undo`, when all goes well.

#[cfg(unix)]
mod accidents;
#[cfg(unix)]
mod questions;

use std::fs;

use crate::Sandbox;

const FLAWED: &str = "# Quay\n\nThe lan\u{200b}tern is lit.\n";
const MENDED: &str = "# Quay\n\nThe lantern is lit.\n";
/// Its fix is for review.
const GARBLED: &str = "# Inn\n\nThe cafÃ© is open.\n";
const UNGARBLED: &str = "# Inn\n\nThe café is open.\n";

/// The folders of the backups at the root, the oldest first.
fn backups(project: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(project.root().join(".audit-backup")).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut folders: Vec<String> = names
        .filter(|name| !name.starts_with('.'))
        .map(|name| format!(".audit-backup/{name}"))
        .collect();
    folders.sort();
    folders
}

#[test]
fn without_a_terminal_review_fixes_are_counted_and_left() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", GARBLED)]);
    for command in ["fix", "fix --review", "fix --yes"] {
        let output = project.run(command);
        assert_eq!(output.exit, 1, "{output:?}");
        assert!(output.stdout.contains("1 fix left for review"), "{output:?}");
        assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [MENDED, GARBLED]);
    }
    assert_eq!(project.run("fix --review --yes").exit, 0);
    assert_eq!(project.read("docs/b.md"), UNGARBLED);
}

#[test]
fn paths_and_selection_narrow_the_fixes() {
    let project =
        Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", FLAWED), ("docs/c.md", GARBLED)]);
    let before = project.snapshot();
    project.run("fix --ignore zero-width-present");
    assert_eq!(project.snapshot(), before);
    assert!(!project.exists(".audit-backup"));
    project.run("fix --review --yes --select zero-width-present docs/a.md docs/c.md");
    assert_eq!(
        ["docs/a.md", "docs/b.md", "docs/c.md"].map(|path| project.read(path)),
        [MENDED, FLAWED, GARBLED]
    );
}

#[test]
fn the_backup_holds_the_original_and_hides_from_git() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED)]);
    project.commit();
    let output = project.run("fix");
    let backup = &backups(&project)[0];
    assert!(
        output.stdout.starts_with("Files Modified\n  docs/a.md\n    Removed it\n")
            && output.stdout.contains(backup)
    );
    assert_eq!(project.read(&format!("{backup}/docs/a.md")), FLAWED);
    assert_eq!(project.git(&["status", "--porcelain"]), " M docs/a.md\n");

    let manifest: serde_json::Value =
        serde_json::from_str(&project.read(&format!("{backup}/manifest.json"))).unwrap();
    let entry = &manifest["files"][0];
    assert_eq!(
        (&manifest["version"], &entry["path"], &entry["action"]),
        (&1.into(), &"docs/a.md".into(), &"modified".into())
    );
    assert_ne!(entry["before"], entry["after"]);
}

#[test]
fn a_backup_among_a_sites_sources_has_no_name_that_its_build_takes() {
    for (config, copy, manifest) in [
        (("_config.yml", "url: https://quay.example\n"), "docs/a.md.orig", "manifest.json"),
        (("book.toml", "[book]\nsrc = \".\"\n"), "docs/a.md.md", "manifest.json.md"),
        (("mkdocs.yml", "site_name: Quay\n"), "docs/a.md", "manifest.json"),
    ] {
        let project =
            Sandbox::new(&[config, ("SUMMARY.md", "[A](docs/a.md)\n"), ("docs/a.md", FLAWED)]);
        project.run("fix");
        let backup = &backups(&project)[0];
        assert_eq!(project.read(&format!("{backup}/{copy}")), FLAWED);
        assert!(project.exists(&format!("{backup}/{manifest}")));
        assert_eq!((project.run("undo").exit, &*project.read("docs/a.md")), (0, FLAWED));
    }
}

#[test]
fn the_undo_command_works_where_it_was_printed() {
    const NOTE: &str = "Boats leave for [[Gannet Rock]].\n";
    for (folder, command, undo) in [
        ("../Far Isle", "world '../Far Isle'", "canonry -C '../Far Isle' undo"),
        ("isle", "-C isle world", "canonry -C isle undo"),
    ] {
        let log = format!("{folder}/Log.md");
        let project =
            Sandbox::new(&[(&log, NOTE), (&format!("{folder}/.obsidian/app.json"), "{}")]);
        let output = project.run(&format!("{command} --fix --yes --select wikilink-broken"));
        let stub = format!("{folder}/Gannet Rock.md");
        let printed = output.stdout.split('`').nth(1).unwrap_or_default();
        assert!(project.exists(&stub) && printed.starts_with(undo), "{output:?}");
        assert_eq!(project.run(&printed["canonry ".len()..]).exit, 0);
        assert!(!project.exists(&stub));
    }
}

#[test]
fn a_backup_in_a_hidden_folder_is_undone_only_if_it_is_named() {
    let project = Sandbox::new(&[(".isle/docs/a.md", FLAWED)]);
    project.run("-C .isle fix");
    let listed = project.run("-C .isle undo --list").stdout;
    let backup = listed.split(' ').next().unwrap();
    assert_eq!(project.run("undo").exit, 2);
    assert_eq!(project.run(&format!("undo .isle/{backup}")).exit, 0);
    assert_eq!(project.read(".isle/docs/a.md"), FLAWED);
}

#[test]
fn output_takes_all_that_fix_and_undo_would_print() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", GARBLED)]);
    for (command, parts) in [
        ("fix", &["Files Modified", "mojibake-detected", "1 fix left for review"][..]),
        ("undo --list", &["1 file"]),
        ("undo", &["Restored docs/a.md"]),
    ] {
        assert_eq!(project.run(&format!("{command} --output log")).stdout, "");
        assert!(parts.iter().all(|part| project.read("log").contains(part)), "{command}");
    }
    let output = project.run("fix --output docs");
    assert!(output.exit == 2 && output.stderr.contains("`canonry undo`"), "{output:?}");
}

#[test]
fn json_stays_json_while_files_are_fixed() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED)]);
    assert_eq!(project.json("fix")["audits"][0]["verdict"], "pass");
    assert_eq!(project.read("docs/a.md"), MENDED);
}

#[test]
fn git_applies_the_diff_to_the_same_effect() {
    let unended = format!("\u{feff}{}", FLAWED.trim_end().replace('\n', "\r\n"));
    let stray_return = format!("# Pier\n\nOne\rline, \u{1b}[0m.\n\n{FLAWED}\r");
    let mut files = vec![
        ("docs/two words é.md", &*unended),
        ("docs/b.md", &stray_return),
        ("docs/c.md", GARBLED),
    ];
    files.extend(cfg!(unix).then_some(("docs/\"odd\"\t.md", FLAWED)));
    let (patched, fixed) = (Sandbox::new(&files), Sandbox::new(&files));
    patched.commit();
    let output = patched.run("fix --review --diff");
    assert_eq!((output.exit, patched.snapshot()), (1, fixed.snapshot()));

    patched.write(".git/fix.patch", output.stdout);
    patched.git(&["apply", ".git/fix.patch"]);
    fixed.run("fix --review --yes");
    assert_eq!(patched.snapshot(), fixed.snapshot());
    assert_eq!(patched.run("fix --review --diff").exit, 0);
}

#[test]
fn each_undo_goes_one_fix_further_back() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", GARBLED)]);
    let texts = || [project.read("docs/a.md"), project.read("docs/b.md")];
    project.run("fix");
    project.run("fix --review --yes");
    assert_eq!((project.run("undo").exit, texts()), (0, [MENDED, GARBLED].map(String::from)));
    let [first, second] = &backups(&project)[..] else { panic!("two backups") };
    assert_eq!(
        project.run("undo --list").stdout,
        format!("{second}  1 file, undone\n{first}  1 file\n")
    );
    assert_eq!((project.run("undo").exit, texts()), (0, [FLAWED, GARBLED].map(String::from)));
    assert_eq!(project.run("undo").stderr, "error: there is no fix to undo\n");
}

#[test]
fn an_older_backup_can_be_named() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", GARBLED)]);
    project.run("fix");
    project.run("fix --review --yes");
    project.write("canonry.toml", "");
    assert_eq!(project.run("undo yesterday").exit, 2);
    assert_eq!(project.run(&format!("-C docs undo ../{}/", backups(&project)[0])).exit, 0);
    assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], [FLAWED, UNGARBLED]);
}

#[test]
fn undo_refuses_by_name_a_file_that_was_edited_since() {
    let project = Sandbox::new(&[("docs/a.md", FLAWED), ("docs/b.md", FLAWED)]);
    project.run("fix");
    project.write("docs/a.md", "# New work\n");
    let output = project.run("undo");
    assert_eq!(output.exit, 2);
    assert!(
        output.stderr.contains("docs/a.md was left alone: it was edited after the fix"),
        "{output:?}"
    );
    assert_eq!([project.read("docs/a.md"), project.read("docs/b.md")], ["# New work\n", FLAWED]);
}

#[test]
fn undo_refuses_a_backup_that_was_tampered_with() {
    let outside = Sandbox::new(&[("a.md", MENDED)]);
    let absolute = serde_json::to_string(&outside.root().join("a.md")).unwrap();
    for (file, old, new, complaint) in [
        ("manifest.json", "\"docs/a.md\"", "\"../a.md\"", "outside the audited folder"),
        ("manifest.json", "\"docs/a.md\"", &absolute, "outside the audited folder"),
        ("manifest.json", "\"docs/a.md\"", "\".git/config\"", "git's own files"),
        (
            "manifest.json",
            "\"folders\": []",
            "\"folders\": [\"../empty\"]",
            "outside the audited folder",
        ),
        ("manifest.json", "\"version\": 1", "\"version\": 3", "version 3"),
        ("manifest.json", "{", "", "damaged"),
        ("docs/a.md", "Quay", "Pier", "damaged"),
    ] {
        let project = Sandbox::new(&[("docs/a.md", FLAWED), ("../a.md", MENDED)]);
        project.run("fix");
        let path = format!("{}/{file}", backups(&project)[0]);
        project.write(&path, project.read(&path).replace(old, new));
        let output = project.run("undo");
        assert!(output.exit == 2 && output.stderr.contains(complaint), "{new}: {output:?}");
        assert_eq!(
            [project.read("docs/a.md"), project.read("../a.md"), outside.read("a.md")],
            [MENDED; 3]
        );
    }
}

#[test]
fn each_world_has_its_backup_and_one_undo_takes_the_run_back() {
    let project = Sandbox::new(&[
        ("Worlds/North/Log.md", "Boats leave for [[Gannet Rock]].\n"),
        ("Worlds/South/Diary.md", "Carts leave for [[Millbrook]].\n"),
    ]);
    let before = project.snapshot();
    project.run("world Worlds --fix --select wikilink-broken");
    assert_eq!(project.snapshot(), before);
    project.run("world Worlds --fix --yes --select wikilink-broken");
    for made in
        ["North/Gannet Rock.md", "North/.audit-backup", "South/Millbrook.md", "South/.audit-backup"]
    {
        assert!(project.exists(&format!("Worlds/{made}")), "{made}");
    }
    assert_eq!((project.run("undo").exit, project.snapshot()), (0, before));
}
