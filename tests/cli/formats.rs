//! The formats that other programs read: SARIF and GitHub's workflow commands.

use serde_json::{Value, json};

use crate::{Sandbox, finish};

fn sarif_run(project: &Sandbox, command: &str) -> Value {
    let output = project.run(&format!("{command} --format sarif"));
    serde_json::from_str::<Value>(&output.stdout).unwrap()["runs"][0].take()
}

#[test]
fn a_sarif_result_has_its_rule_place_fingerprint_and_fix() {
    let project = Sandbox::new(&[("docs/low tide.md", "# Tides\n\n🌊 The ebb\u{200b}ing sea.\n")]);
    let command = "check --select zero-width-present";
    let run = sarif_run(&project, command);
    let result = &run["results"][0];
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!((&rule["id"], &result["ruleId"]), (&json!("zero-width-present"), &rule["id"]));

    let region = json!({ "startLine": 3, "startColumn": 10, "endLine": 3, "endColumn": 11 });
    let place = json!({ "artifactLocation": { "uri": "docs/low%20tide.md" }, "region": region });
    assert_eq!(result["locations"][0]["physicalLocation"], place);
    assert_eq!(
        result["fixes"][0]["artifactChanges"][0]["replacements"],
        json!([{ "deletedRegion": region, "insertedContent": { "text": "" } }])
    );
    let finding = &project.json(command)["audits"][0]["findings"][0];
    assert_eq!(result["partialFingerprints"]["canonry/v1"], finding["fingerprint"]);
}

#[test]
fn a_sarif_fix_ends_its_lines_as_the_file_does() {
    for line_end in ["\n", "\r\n"] {
        let note = "---\ntags: [geography]\n---\n\n# Reef\n".replace('\n', line_end);
        let project = Sandbox::new(&[("Worlds/Fen/Geography/Reef.md", &note)]);
        let run = sarif_run(&project, "world --check templates");
        let edit = &run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
        let text = edit["insertedContent"]["text"].as_str().unwrap();
        assert!(text.contains(line_end) && !text.replace(line_end, "").contains(['\r', '\n']));
    }
}

#[test]
fn both_formats_say_what_was_not_assessed() {
    let project = Sandbox::new(&[]);
    let run = sarif_run(&project, "design");
    let told = &run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"];
    assert!(told.as_str().unwrap().starts_with("design was not assessed"));
    let annotated = project.run("design --format github").stdout;
    assert!(annotated.starts_with("::warning title=canonry::design was not assessed"));
}

#[test]
fn where_no_audit_has_input_every_format_names_what_is_missing() {
    let project = Sandbox::new(&[]);
    for format in ["text", "json", "markdown", "sarif", "github", "html"] {
        let output = project.run(&format!("check --quiet --format {format}"));
        assert!(output.exit == 3 && output.stdout.contains("GD-IDS.yaml"), "{output:?}");
    }
    assert!(project.run("check --quiet --format concise").stderr.contains("GD-IDS.yaml"));
}

#[test]
fn an_annotation_is_one_line_whatever_the_file_holds() {
    let page = "# Tides\n\nSee [the chart](./lost%0D%0A::stop-commands::x.md).\n";
    let project = Sandbox::new(&[("docs/ebb,100%.md", page)]);
    let printed = project.run("check --select link-internal-broken --format github").stdout;
    assert!(printed.starts_with("::warning file=docs/ebb%2C100%25.md,line=3,"), "{printed}");
    assert_eq!(printed.matches(['\r', '\n']).count(), 1);
}

#[test]
fn annotations_name_files_from_the_checkout() {
    let project = Sandbox::new(&[("site/docs/a.md", "# Tides\n\nSee [the chart](chart.md).\n")]);
    let mut program = project.command("check -C site --format github");
    let printed = finish(program.env("GITHUB_WORKSPACE", project.root())).stdout;
    assert!(printed.contains(" file=site/docs/a.md,"), "{printed}");
}

const TROUBLED: (&str, &str) =
    ("site/docs/a.md", "# Tides\n\nSee [the chart](<\"ebb\"&\u{1b}.md>).\n\n```\nls\n```\n");

#[test]
fn a_gitlab_issue_has_the_required_keys_and_a_path_from_the_checkout() {
    let project = Sandbox::new(&[TROUBLED]);
    let mut program = project.command("check -C site --select CC6 --format gitlab");
    let printed = finish(program.env("CI_PROJECT_DIR", project.root())).stdout;
    let issue = serde_json::from_str::<Value>(&printed).unwrap()[0].take();
    assert_eq!(
        (&issue["check_name"], &issue["severity"]),
        (&json!("link-internal-broken"), &json!("minor"))
    );
    assert_eq!(issue["location"], json!({ "path": TROUBLED.0, "lines": { "begin": 3, "end": 3 } }));
    assert!(issue["fingerprint"].is_string() && issue["description"].is_string());
}

#[test]
fn junit_fails_only_what_fails_the_run_and_keeps_text_as_text() {
    let project = Sandbox::new(&[TROUBLED]);
    let printed = project.run("check -C site --format junit").stdout;
    assert_eq!(printed.matches("<failure ").count(), 1, "{printed}");
    assert!(printed.contains("&quot;ebb&quot;&amp;") && !printed.contains('\u{1b}'), "{printed}");
    assert!(printed.contains(r#"name="link-external-dead"><skipped "#), "{printed}");
    assert!(
        !project.run("check -C site --format junit --fail-on never").stdout.contains("<failure")
    );
}

#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn sarif_keeps_within_the_limit_on_results_and_says_so() {
    let page = "<center>x</center>\n\n".repeat(25_000) + "caf\u{c3}\u{a9}\n";
    let project = Sandbox::new(&[("docs/a.md", &page)]);
    let output = project.run("check --select legacy-html,mojibake-detected --format sarif");
    assert_eq!(output.stdout.matches("\"primaryLocationLineHash\"").count(), 25_000);
    assert!(output.stdout.contains(r#""ruleId": "mojibake-detected""#));
    assert!(output.stdout.contains("25000 of 25001") && output.stderr.contains("25000 of 25001"));
}
