//! `--write-baseline` and `--baseline`.

use crate::Sandbox;

const TIDES: &str = "# Tides\n\nSee [the chart](chart.md).\n";
const BUOYS: &str = "# Buoys\n\nSee [the list](list.md).\n";
const WRITE: &str = "check --select link-internal-broken --write-baseline known.json";
const CHECK: &str = "check --select link-internal-broken --baseline known.json --format concise";

fn recorded() -> Sandbox {
    let project = Sandbox::new(&[("docs/tides.md", TIDES), ("docs/buoys.md", BUOYS)]);
    assert_eq!(project.run(WRITE).exit, 0);
    project
}

#[test]
fn only_a_new_finding_is_reported_however_the_old_ones_move() {
    let project = recorded();
    assert_eq!(project.run(CHECK).exit, 0);
    let edited = TIDES.replace("See", "Ask [the pilot](pilot.md).\n\nSee").replace('\n', "\r\n");
    project.write("docs/tides.md", edited);
    let output = project.run(CHECK);
    assert_eq!((output.exit, output.stdout.lines().count()), (1, 1));
    assert!(output.stdout.contains("pilot.md"));
}

#[test]
fn mended_findings_are_counted_and_then_dropped_but_only_within_the_path() {
    let project = recorded();
    project.write("docs/tides.md", "# Tides\n");
    project.write("docs/buoys.md", "# Buoys\n");
    assert!(project.run(CHECK).stderr.contains("2 entries no longer fire"));
    assert!(project.run(&format!("{WRITE} docs/tides.md")).stderr.contains("0 added, 1 dropped"));
    let known = project.read("known.json");
    assert!(known.contains("buoys.md") && !known.contains("tides.md"));
}

#[test]
fn entries_of_rules_that_did_not_run_are_kept() {
    let project = recorded();
    let before = project.read("known.json");
    assert_eq!(project.run("check --select file-unreadable --write-baseline known.json").exit, 0);
    assert_eq!(project.read("known.json"), before);
}

#[test]
fn the_config_names_a_baseline_from_the_root() {
    let project = recorded();
    project.write("canonry.toml", "baseline = \"known.json\"\n");
    assert_eq!(project.run("check -C docs --select link-internal-broken").exit, 0);
    project.remove("known.json");
    let output = project.run("check");
    assert!(output.exit == 2 && output.stderr.contains("known.json"));
}

#[test]
fn a_file_that_is_no_baseline_is_not_replaced() {
    let project = recorded();
    assert_eq!(project.run("check --write-baseline docs/tides.md").exit, 2);
    assert_eq!(project.read("docs/tides.md"), TIDES);
}

#[test]
fn git_merges_two_branches_that_each_add_an_entry_at_the_end() {
    let project = recorded();
    project.write(".gitattributes", "known.json merge=union\n");
    project.commit();
    for branch in ["wharf", "yard"] {
        project.git(&["switch", "-q", "-c", branch, "main"]);
        project.write(&format!("docs/{branch}.md"), BUOYS);
        project.run(WRITE);
        project.commit();
    }
    project.git(&["merge", "-q", "--no-edit", "wharf"]);
    let output = project.run(CHECK);
    assert!(output.exit == 0 && output.stderr.contains("4 findings"), "{output:?}");
}

#[test]
fn entries_follow_a_renamed_file_and_not_a_copy_or_a_stranger() {
    let project = recorded();
    project.remove("docs/tides.md");
    project.write("docs/sea/ebb.md", TIDES);
    assert_eq!(project.run(CHECK).exit, 0);
    project.run(WRITE);
    assert!(
        project.read("known.json").contains("docs/sea/ebb.md")
            && !project.read("known.json").contains("tides")
    );

    project.write("docs/copy.md", TIDES);
    project.remove("docs/buoys.md");
    project.write("docs/locks.md", "See [the key](key.md).\n");
    let output = project.run(CHECK);
    let paths: Vec<_> = output.stdout.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!(paths, ["docs/copy.md", "docs/locks.md"]);
}

#[test]
fn more_damage_on_a_recorded_line_is_new_and_an_entry_without_a_count_hides_any() {
    let project = Sandbox::new(&[("docs/a.md", "The ti\u{200b}de and the ebb.\n")]);
    let check = "check --select zero-width-present --baseline known.json --fail-on advice";
    project.run("check --select zero-width-present --write-baseline known.json");
    assert_eq!(project.run(check).exit, 0);
    project.write("docs/a.md", "The ti\u{200b}de and the e\u{200b}bb.\n");
    assert_eq!(project.run(check).exit, 1);
    project.write("known.json", project.read("known.json").replace(", \"count\": 1", ""));
    assert_eq!(project.run(check).exit, 0);
}

#[test]
fn entries_stay_for_a_file_that_the_run_did_not_read() {
    let project = recorded();
    project.write("README.md", TIDES);
    project.run(WRITE);
    let known = project.read("known.json");
    project.write("docs/tides.md", vec![b'a'; 17 << 20]);
    project.run("content --select link-internal-broken --write-baseline known.json");
    let kept = project.read("known.json");
    assert!(known.contains("README.md") && known.lines().all(|line| kept.contains(line)), "{kept}");
}
