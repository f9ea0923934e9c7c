//! `--watch`.

use std::io::BufRead;

use crate::Sandbox;
use crate::running::Running;

#[test]
fn the_report_follows_edits_new_files_and_the_config() {
    let project = Sandbox::new(&[("docs/tides.md", "# Tides\n\nSee [the chart](chart.md).\n")]);
    let mut program =
        project.command("check --watch --quiet --select link-internal-broken --format concise");
    let watch = Running::start(&mut program, |output| output.lines().next()?.ok());
    let prints = |text: &str| watch.until(|line| line.contains(text).then_some(()));
    prints("docs/tides.md:3:");

    project.write("docs/tides.md", "# Tides\n\nTwice a day.\n\nSee [the chart](chart.md).\n");
    prints("docs/tides.md:5:");
    project.write("docs/new/buoys.md", "# Buoys\n\nSee [the list](list.md).\n");
    prints("docs/new/buoys.md:3:");
    project.write("canonry.toml", "[rules]\nlink-internal-broken = \"error\"\n");
    prints("error link-internal-broken");
}

#[test]
fn what_is_older_than_the_branch_stays_hidden() {
    let project = Sandbox::new(&[("docs/a.md", "[Old](old.md)\n")]);
    project.commit();
    project.write("docs/b.md", "[New](new.md)\n");
    let mut program = project
        .command("check --watch --since main -q --select link-internal-broken --format concise");
    let watch = Running::start(&mut program, |output| output.lines().next()?.ok());
    assert!(watch.until(Some).starts_with("docs/b.md:1:"));
}
