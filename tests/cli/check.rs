//! What all audits share: the root, `PATH`s, the config, ignore comments, exit statuses, bad input.

use std::io::Read;
use std::process::Stdio;

use crate::{Sandbox, finish};

const PHP: &str = "# Tides\n\nCall <?php echo $phone ?> today.\n";
const FONT: &str = "# Nets\n\nMend <font color=\"red\">torn</font> nets.\n";
const SPACING: &str = "# Ropes\n\nCoil the  rope.\n";

fn mixed() -> Sandbox {
    Sandbox::new(&[("docs/a.md", PHP), ("docs/deep/b.md", FONT), ("docs/c.md", SPACING)])
}

/// `path severity rule` of each finding.
fn found(sandbox: &Sandbox, command: &str) -> Vec<String> {
    let output = sandbox.run(&format!("{command} --format concise"));
    assert!(output.exit < 2, "{output:?}");
    let brief = |line: &str| {
        let parts: Vec<&str> = line.split(':').collect();
        format!("{}{}", parts[0], parts[3])
    };
    output.stdout.lines().map(brief).collect()
}

#[test]
fn an_empty_folder_is_not_assessed() {
    let output = Sandbox::new(&[]).run("");
    assert_eq!(output.exit, 3);
    assert!(!output.stdout.contains("No findings"), "{output:?}");
    for audit in ["content", "world", "design", "coverage", "placement"] {
        assert!(output.stdout.contains(audit), "{output:?}");
    }
}

#[test]
fn the_exit_status_follows_fail_on() {
    let sandbox = Sandbox::new(&[("docs/b.md", FONT)]);
    let exits = ["error", "warning", "advice", "never"]
        .map(|level| sandbox.run(&format!("check --fail-on {level}")).exit);
    assert_eq!(exits, [0, 1, 1, 0]);
    sandbox.write("canonry.toml", "fail-on = \"never\"");
    assert_eq!([sandbox.run("check").exit, sandbox.run("check --fail-on warning").exit], [0, 1]);
}

#[test]
fn a_path_narrows_the_report_and_not_what_is_known() {
    let sandbox = mixed();
    sandbox.write("docs/d.md", "# Links\n\n[Tides](a.md#tides) and [ebb](a.md#ebb).\n");
    assert_eq!(found(&sandbox, "check docs/d.md"), ["docs/d.md warning link-anchor-broken"]);
}

#[test]
fn a_run_from_below_the_root_reports_that_folder_by_its_own_paths() {
    let sandbox = mixed();
    sandbox.write("canonry.toml", "");
    assert_eq!(found(&sandbox, "-C docs/deep check"), ["b.md warning legacy-html"]);
    assert_eq!(found(&sandbox, "-C docs/deep check ../a.md"), ["../a.md error php-tag"]);
}

#[test]
fn a_path_in_another_project_audits_that_project() {
    let sandbox = Sandbox::new(&[("one/README.md", "# One\n"), ("two/docs/a.md", PHP)]);
    assert_eq!(found(&sandbox, "-C one check ../two"), ["../two/docs/a.md error php-tag"]);
}

#[test]
fn a_wrong_call_or_config_is_exit_2_and_names_the_cause() {
    let sandbox = mixed();
    let fault = |command: &str| {
        let output = sandbox.run(command);
        assert_eq!((output.exit, output.stdout.as_str()), (2, ""));
        output.stderr
    };
    assert!(fault("check docs/gone.md").contains("docs/gone.md: no such file"));
    assert!(fault("check --select php-tags").contains("did you mean `php-tag`?"));
    assert!(fault("check --config gone.toml").contains("gone.toml"));
    sandbox.write("canonry.toml", "\n[content]\nprofil = \"blog\"\n");
    assert!(
        fault("check")
            .contains("canonry.toml: line 3: unknown key `profil`; did you mean `profile`?")
    );
}

#[test]
fn a_rule_outranks_its_group_and_an_override_outranks_both() {
    let sandbox = mixed();
    sandbox.write(
        "canonry.toml",
        "exclude = [\"c.md\"]\n[rules]\nCC3 = \"off\"\nphp-tag = \"advice\"\n\
         [[overrides]]\npaths = [\"docs/deep\"]\nrules = { legacy-html = \"error\" }\n",
    );
    sandbox.write("docs/e.md", FONT);
    assert_eq!(
        found(&sandbox, "check"),
        ["docs/a.md advice php-tag", "docs/deep/b.md error legacy-html"]
    );
}

#[test]
fn an_ignore_comment_silences_one_rule_for_one_block() {
    let text =
        "# A\n\n<!-- canonry-ignore legacy-html -->\n<font>a</font> <?php b ?>\n\n<font>c</font>\n";
    let whole = "# B\n\n<font>a</font>\n\n<!-- canonry-ignore-file CC3 -->\n";
    let sandbox = Sandbox::new(&[("docs/a.md", text), ("docs/b.md", whole)]);
    assert_eq!(
        found(&sandbox, "check"),
        ["docs/a.md error php-tag", "docs/a.md warning legacy-html"]
    );
}

#[test]
fn a_fingerprint_survives_an_edit_elsewhere_and_tells_repeats_apart() {
    let sandbox = Sandbox::new(&[("docs/a.md", &PHP.repeat(2))]);
    let fingerprints = || {
        let report = sandbox.json("check --select php-tag");
        [0, 1].map(|index| {
            report["audits"][0]["findings"][index]["fingerprint"].as_str().unwrap().to_owned()
        })
    };
    let before = fingerprints();
    assert_ne!(before[0], before[1]);
    sandbox.write(
        "docs/a.md",
        format!("\u{feff}A new opening.\n\n{}", PHP.repeat(2)).replace('\n', "\r\n"),
    );
    assert_eq!(fingerprints(), before);
}

#[test]
fn text_lists_errors_first_counts_advice_and_cuts_long_lists() {
    let sandbox = mixed();
    sandbox.write("docs/many.md", FONT.repeat(30));
    let text = sandbox.run("check").stdout;
    assert!(text.starts_with("error[php-tag]"), "{text}");
    assert!(text.contains("3 | Call <?php echo $phone ?> today."), "{text}");
    assert!(text.contains("… and 26 more of legacy-html"), "{text}");
    assert!(text.contains("typo-double-space") && !text.contains("docs/c.md"), "{text}");
    let verbose = sandbox.run("check --verbose").stdout;
    assert_eq!(verbose.matches("warning[legacy-html]").count(), 31);
    assert!(verbose.contains("docs/c.md:3:9"), "{verbose}");
}

#[test]
fn text_shows_findings_with_one_cause_once() {
    let text = Sandbox::new(&[("docs/a.md", &"[Map](gone.md)\n\n".repeat(3))]).run("check").stdout;
    assert_eq!(text.matches("warning[link-internal-broken]").count(), 1, "{text}");
    assert!(text.contains("the same cause in 2 more places"), "{text}");
}

#[test]
fn a_files_escape_codes_never_reach_the_terminal() {
    let sandbox =
        Sandbox::new(&[("docs/a.md", "# A\n\n\u{1b}[2J \u{9b}0m [Map](./%1b[2J.md) <?php a ?>\n")]);
    for format in ["text", "concise", "markdown"] {
        let output = sandbox.run(&format!("check --format {format}"));
        assert!(output.exit == 1 && !output.stdout.contains(['\u{1b}', '\u{9b}']), "{output:?}");
    }
    assert!(sandbox.run("check --color always").stdout.contains("\u{1b}[1m"));
}

#[test]
fn output_goes_to_the_named_file() {
    let sandbox = mixed();
    let output = sandbox.run("check --format concise --output found.log");
    assert_eq!((output.exit, output.stdout.as_str()), (1, ""));
    assert_eq!(sandbox.read("found.log"), sandbox.run("check --format concise").stdout);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new(&[("docs/a.md", &FONT.repeat(3000))]);
    let mut child = sandbox
        .command("check --format json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_file_past_a_limit_is_named_and_the_rest_is_audited() {
    let sandbox = Sandbox::new(&[("docs/a.md", PHP), ("docs/deep.md", &">".repeat(10_000))]);
    sandbox.write("docs/huge.md", vec![b'a'; 17 << 20]);
    let text = sandbox.run("check --format concise").stdout;
    let line_of = |path: &str| text.lines().find(|line| line.starts_with(path)).unwrap_or_default();
    assert!(line_of("docs/a.md").contains("php-tag"), "{text}");
    assert!(
        line_of("docs/deep.md").contains("file-unreadable")
            && line_of("docs/deep.md").contains("128"),
        "{text}"
    );
    assert!(line_of("docs/huge.md").contains("16 MiB"), "{text}");
}

#[test]
fn fixes_on_a_huge_line_are_left_for_review() {
    let safety = |repeats: usize| {
        let sandbox = Sandbox::new(&[("docs/a.md", &"Mend ** nets** now. ".repeat(repeats))]);
        sandbox.json("check --select split-italic")["audits"][0]["findings"][0]["fix"]["safety"]
            .clone()
    };
    assert_eq!([safety(1), safety(5000)], ["safe", "review"]);
}

#[cfg(unix)]
#[test]
fn symlink_loops_dead_links_and_pipes_do_not_stop_the_run() {
    let sandbox = Sandbox::new(&[("docs/a.md", PHP)]);
    for (target, link) in
        [("..", "docs/up"), ("loop.md", "docs/loop.md"), ("gone", "docs/vanished.md")]
    {
        std::os::unix::fs::symlink(target, sandbox.root().join(link)).unwrap();
    }
    assert_eq!(
        finish(std::process::Command::new("mkfifo").arg(sandbox.root().join("docs/pipe.md"))).exit,
        0
    );
    let unreadable =
        ["loop", "pipe", "vanished"].map(|name| format!("docs/{name}.md warning file-unreadable"));
    assert_eq!(
        found(&sandbox, "check"),
        [&["docs/a.md error php-tag".to_owned()][..], &unreadable].concat()
    );
}

#[test]
fn the_example_has_work_for_every_audit_and_the_same_output_on_any_number_of_threads() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/harbor");
    let sandbox = Sandbox::new(&[]);
    let run = |threads: &str| {
        finish(
            sandbox
                .command("check --format json")
                .current_dir(example)
                .env("RAYON_NUM_THREADS", threads),
        )
    };
    let output = run("1");
    assert_eq!(output, run("8"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    let audits = report["audits"].as_array().unwrap();
    assert_eq!((output.exit, audits.len()), (0, 5));
    assert!(audits.iter().all(|audit| !audit["findings"].as_array().unwrap().is_empty()));
}

#[test]
fn the_findings_that_the_readme_shows_are_real() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/harbor");
    let printed = Sandbox::new(&[]).run(&format!("check -C '{example}'")).stdout;
    let (_, shown) = include_str!("../../README.md").split_once("```text\n").unwrap();
    for finding in shown.split_once("```").unwrap().0.split("\n\n") {
        assert!(printed.contains(finding), "{finding}");
    }
}

#[test]
fn explain_gives_a_rule_or_lists_them() {
    let sandbox = Sandbox::new(&[]);
    assert!(sandbox.run("explain php-tag").stdout.contains("<?php"));
    let group = sandbox.run("explain CC3").stdout;
    assert!(group.contains("legacy-html") && !group.contains("wikilink-broken"), "{group}");
    assert_eq!(sandbox.run("explain php").exit, 2);
    assert_eq!(sandbox.run("explain CC3 --output rules.txt").stdout, "");
    assert_eq!(sandbox.read("rules.txt"), group);
}
