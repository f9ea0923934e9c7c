//! `--since`: only what a change broke.

use crate::Sandbox;

const TIDES: &str =
    "# Tides\n\n## Springs\n\nThey come twice a month.\n\nSee [the tables](tables.md).\n";
const LINKS: &str = "--select link-internal-broken,link-anchor-broken";

fn committed(files: &[(&str, &str)]) -> Sandbox {
    let project = Sandbox::new(files);
    project.commit();
    project
}

/// The rule, path and line of each finding.
fn found(project: &Sandbox, command: &str) -> Vec<String> {
    let report = project.json(command);
    let audits = report["audits"].as_array().unwrap().iter();
    let findings = audits.flat_map(|audit| audit["findings"].as_array().unwrap());
    findings
        .map(|it| format!("{} {}:{}", it["rule"], it["path"], it["line"]).replace('"', ""))
        .collect()
}

#[test]
fn a_change_answers_for_what_it_broke_elsewhere_and_for_nothing_older() {
    let index = "# Harbor\n\n[Springs](tides.md#springs)\n";
    let project = committed(&[("docs/tides.md", TIDES), ("docs/index.md", index)]);
    assert_eq!(project.run("check --since main").exit, 0);

    project.write("docs/tides.md", TIDES.replace("Springs", "Spring tides"));
    let (files, index) = (project.snapshot(), std::fs::read(project.root().join(".git/index")));
    for command in ["check", "content"] {
        let command = format!("{command} --since main {LINKS}");
        assert_eq!(found(&project, &command), ["link-anchor-broken docs/index.md:3"]);
        assert_eq!(project.json(&command)["since"]["older"], 1);
        assert_eq!(project.run(&command).exit, 1);
    }
    assert_eq!(project.snapshot(), files);
    assert_eq!(std::fs::read(project.root().join(".git/index")).unwrap(), index.unwrap());
}

#[test]
fn the_comparison_is_with_the_merge_base() {
    let project = committed(&[("docs/tides.md", TIDES)]);
    project.git(&["branch", "topic"]);
    project.write("docs/tables.md", "# Tables\n");
    project.commit();
    project.git(&["switch", "-q", "topic"]);
    assert_eq!(found(&project, &format!("check --since main {LINKS}")), [""; 0]);
}

#[test]
fn a_file_moved_by_hand_keeps_its_old_findings_and_a_copy_does_not() {
    let project = committed(&[("docs/tides.md", TIDES)]);
    project.write("docs/sea.md", TIDES.replace('\n', "\r\n") + "\r\nAnd [charts](charts.md).\r\n");
    let command = format!("check docs/sea.md --since main {LINKS}");
    assert_eq!(found(&project, &command).len(), 2);
    project.remove("docs/tides.md");
    assert_eq!(found(&project, &command), ["link-internal-broken docs/sea.md:9"]);
}

#[test]
fn a_deleted_folder_breaks_the_links_into_it() {
    let index = "# Harbor\n\n[Boats](boats/)\n\n![A yawl](boats/yawl.png)\n";
    let project = committed(&[("docs/index.md", index), ("docs/boats/yawl.png", "")]);
    std::fs::remove_dir_all(project.root().join("docs/boats")).unwrap();
    let command = "check --since main --select link-internal-broken,img-path-broken";
    assert_eq!(found(&project, command).len(), 2);
}

#[test]
fn a_vault_is_compared_too() {
    let project = committed(&[
        (".obsidian/app.json", "{}"),
        ("Quay.md", "[[Ferry]] and [[Lighthouse]]\n"),
        ("Ferry.md", "It leaves at dawn.\n"),
    ]);
    project.remove("Ferry.md");
    let command = "world --since main --select wikilink-broken";
    assert_eq!(found(&project, command), ["wikilink-broken Quay.md:1"]);
}

#[test]
fn missing_history_is_a_wrong_call() {
    let project = Sandbox::new(&[("docs/tides.md", TIDES)]);
    assert_eq!(project.run("check --since main").exit, 2);
    project.commit();
    let output = project.run("check --since neap");
    assert!(output.exit == 2 && output.stderr.contains("`neap`"), "{output:?}");
}

#[test]
fn a_url_that_goes_away_is_named_unless_it_is_redirected() {
    let page = |more: &str| format!("---\ntitle: Pears\n{more}---\n\nThey ripen off the tree.\n");
    let project = committed(&[
        ("hugo.toml", "title = 'Orchard'\n"),
        ("content/pears.md", &page("")),
        ("content/plums.md", "---\ntitle: Plums\n---\n"),
        ("content/quince.md", "---\ntitle: Quince\ndraft: true\n---\n"),
    ]);
    let command = "check --since main --select url-removed";
    project.remove("content/quince.md");
    project.write("content/pears.md", page("slug: perry\naliases: [/pears/]\n"));
    assert_eq!(found(&project, command), [""; 0]);

    project.write("content/pears.md", page("slug: perry\n"));
    project.remove("content/plums.md");
    let expected = ["url-removed content/pears.md:1", "url-removed content/plums.md:1"];
    assert_eq!(found(&project, command), expected);
}

#[test]
fn a_file_that_was_not_utf8_before_is_no_new_fault() {
    let project = Sandbox::new(&[("docs/index.md", "# Harbor\n")]);
    project.write("docs/quay.md", b"# Quay\n\nCaf\xe9.\n");
    project.commit();
    project.write("docs/quay.md", b"# Quay\n\nCaf\xe9.\n\nOpen daily.\n");
    let check = "check --select encoding-mismatch";
    assert_eq!(found(&project, check), ["encoding-mismatch docs/quay.md:3"]);
    assert_eq!(found(&project, &format!("{check} --since main")), [""; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_two_unicode_forms_are_two_files_where_the_disk_has_both() {
    let (composed, decomposed) = ("docs/caf\u{e9}.md", "docs/cafe\u{301}.md");
    let project = committed(&[(composed, "[A](a.md)\n"), (decomposed, "[B](b.md)\n")]);
    project.remove(composed);
    assert_eq!(found(&project, &format!("check --since main {LINKS}")), [""; 0]);
}
