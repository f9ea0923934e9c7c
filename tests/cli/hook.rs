//! `--hook`, called as pre-commit calls it: from the top of the repository, with the staged files.

use crate::Sandbox;

const BROKEN: &str = "# Buoys\n\nSee [the chart](chart.md).\n";
const HOOK: &str = "check --hook --format concise --ignore content-stale";

fn committed() -> Sandbox {
    let project = Sandbox::new(&[
        ("docs/index.md", "# Harbor\n\nSee [the ebb](tides.md#ebb).\n"),
        ("docs/tides.md", "# Tides\n\n## Ebb\n\nLow.\n"),
        ("docs/old.md", BROKEN),
        ("main.py", ""),
    ]);
    project.commit();
    project
}

/// The files in which the hook finds something.
fn reported(project: &Sandbox, staged: &str) -> Vec<String> {
    let output = project.run(&format!("{HOOK} {staged}"));
    assert_eq!(output.exit, i32::from(!output.stdout.is_empty()), "{output:?}");
    output.stdout.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn the_default_hook_runs_on_every_commit() {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let default = hooks.split("- id: ").nth(1).unwrap();
    assert!(
        default.contains("entry: canonry check --hook\n") && default.contains("always_run: true")
    );
}

#[test]
fn old_findings_fail_only_the_commit_that_stages_their_file() {
    let project = committed();
    project.write("main.py", "pass\n");
    project.write("docs/untracked.md", BROKEN);
    assert_eq!(reported(&project, "main.py"), [""; 0]);
    assert_eq!(reported(&project, "docs/old.md docs/index.md"), ["docs/old.md"]);
}

#[test]
fn deleting_or_renaming_a_page_or_heading_fails_where_it_is_linked() {
    let project = committed();
    project.write("docs/tides.md", "# Tides\n\n## Low water\n\nLow.\n");
    assert_eq!(reported(&project, "docs/tides.md"), ["docs/index.md"]);
    project.git(&["mv", "docs/tides.md", "docs/water.md"]);
    assert_eq!(reported(&project, "docs/water.md"), ["docs/index.md"]);
    project.git(&["rm", "-qf", "docs/water.md"]);
    assert_eq!(reported(&project, ""), ["docs/index.md"]);
}

#[test]
fn a_staged_file_that_a_plain_run_leaves_out_is_neither_read_nor_fixed() {
    let project = committed();
    let flawed = "Ne\u{200b}ts and [a chart](chart.md).\n";
    project.write("tests/input.md", flawed);
    assert_eq!(reported(&project, "tests/input.md"), [""; 0]);
    assert_eq!(project.run("fix --hook tests/input.md").exit, 0);
    assert_eq!(project.read("tests/input.md"), flawed);
}

#[test]
fn a_repository_with_nothing_to_audit_passes() {
    let project = Sandbox::new(&[("main.py", "")]);
    assert_eq!(reported(&project, "main.py"), [""; 0]);
}

#[test]
fn each_file_is_audited_by_its_nearest_config() {
    let project = committed();
    project.write("web/canonry.toml", "exclude = [\"drafts\"]\n");
    project.write("web/docs/index.md", "# Web\n\n[Nets](nets.md)\n");
    project.write("web/docs/nets.md", "# Nets\n");
    project.write("web/docs/drafts/a.md", "[Nets](../nets.md) and [a chart](chart.md)\n");
    project.commit();
    assert_eq!(reported(&project, "docs/old.md web/docs/drafts/a.md"), ["docs/old.md"]);
    project.git(&["rm", "-q", "web/docs/nets.md"]);
    assert_eq!(reported(&project, ""), ["web/docs/index.md"]);
}

#[test]
fn a_file_whose_name_starts_with_a_dash_is_no_option() {
    let project = committed();
    project.write("-x.md", BROKEN);
    assert_eq!(reported(&project, "-x.md"), ["-x.md"]);
    assert_eq!(project.run("check -y.md").exit, 2);
}
