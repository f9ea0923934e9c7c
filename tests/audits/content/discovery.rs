//! Which files are read, and in which language.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::HUGO;
use crate::testing::{Sandbox, check};

const PHP: &str = "<?php ?>\n";

fn details(command: &str, files: &[(&str, &str)]) -> Value {
    Sandbox::new(files).json(command)["audits"][0]["details"].take()
}

/// Those of `paths` in which `command` finds a defect.
fn audited(command: &str, paths: &[&str], beside: &[(&str, &str)]) -> Vec<String> {
    let defective = paths.iter().map(|&path| (path, "seÃ±or\n"));
    let files: Vec<(&str, &str)> = defective.chain(beside.iter().copied()).collect();
    let found = Sandbox::new(&files).run(&format!("{command} --select CC1 --format concise"));
    found.stdout.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn content_keeps_to_its_roots_unless_a_path_is_named() {
    let paths =
        ["README.md", "docs/a.html", "docs/a.txt", "docs/robots.txt", "notes/a.md", "posts/a.md"];
    assert_eq!(audited("content", &paths, &[]), ["docs/a.html", "docs/a.txt", "posts/a.md"]);
    assert_eq!(audited("content README.md notes", &paths, &[]), ["README.md", "notes/a.md"]);
    assert_eq!(audited("content --content-path notes", &paths, &[]), ["notes/a.md"]);
    let text = Sandbox::new(&paths.map(|path| (path, "Text\n"))).run("content").stdout;
    assert!(text.contains("Outside the content path: 2 Markdown files"), "{text}");
}

#[test]
fn build_output_and_hidden_folders_are_read_only_as_roots() {
    let paths = [".notes/a.md", "a.md", "a.txt", "dist/a.md", "memory/backlog.md"];
    assert_eq!(audited("content", &paths, &[]), ["a.md"]);
    assert_eq!(
        audited("content --content-path dist --content-path .notes", &paths, &[]),
        [".notes/a.md", "dist/a.md"]
    );
}

#[test]
fn check_passes_over_what_the_project_did_not_write() {
    let paths = [
        "addons/a/b.md",
        "content/a.md",
        "lib/a.md",
        "notes/a.md",
        "themes/a/b.md",
        "vault/Old/a.md",
        "vault/Forms/a.md",
        "vault/z_Templates/a.md",
    ];
    let beside = [
        HUGO,
        (".gitmodules", "[submodule \"lib\"]\n\tpath = lib\n"),
        ("vault/.obsidian/templates.json", r#"{"folder": "Forms"}"#),
        ("vault/.obsidian/app.json", r#"{"userIgnoreFilters": ["Old/"]}"#),
    ];
    assert_eq!(audited("check", &paths, &beside), ["content/a.md", "notes/a.md"]);
}

#[test]
fn outside_the_roots_check_reports_only_errors_and_broken_links() {
    let found =
        check("check", &[("docs/a.md", "Text\n"), ("README.md", "*Open  <?php ?> [a](b.md)\n")]);
    let rules: Vec<&str> = found.lines().map(|line| line.split(' ').nth(2).unwrap()).collect();
    assert_eq!(rules, ["php-tag:", "link-internal-broken:"]);
}

#[test]
fn content_in_a_cms_is_never_passed() {
    let signs = [
        ((".env", "CONTENTFUL_SPACE_ID=hush\n"), "contentful"),
        (("sanity.config.ts", ""), "sanity"),
        (("package.json", r#"{"dependencies": {"@strapi/client": "1"}}"#), "strapi"),
    ];
    for (sign, cms) in signs {
        let files = [sign, ("README.md", PHP)];
        let output = Sandbox::new(&files).run("content");
        assert_eq!(output.exit, 3);
        assert!(output.stdout.contains("CONTENT INACCESSIBLE") && !output.stdout.contains("hush"));
        assert_eq!(details("content", &files)["cms"], cms);
        assert_eq!(details("content", &[sign, ("docs/a.md", PHP)])["cms"], Value::Null);
    }
}

#[test]
fn a_path_with_no_content_is_not_assessed() {
    let sandbox = Sandbox::new(&[("docs/a.md", "Text\n"), ("src/main.c", "")]);
    assert_eq!(sandbox.run("content src").exit, 3);
}

#[test]
fn the_language_comes_from_the_nearest_signal() {
    let languages = |files: &[(&str, &str)]| details("content", files)["languages"].take();
    let text = "Text\n";
    assert_eq!(
        languages(&[
            ("docs/de/a.md", text),
            ("docs/de/it/a.md", text),
            ("docs/pt-BR/a.md", "---\nlocale: es_MX\n---\n")
        ]),
        json!({ "de": 2, "es": 1 })
    );
    assert_eq!(languages(&[("docs/fr/a.md", text)]), json!({ "fr": 1 }));
    assert_eq!(languages(&[("docs/it/a.md", text), ("docs/deck/run.sh.md", text)]), json!({}));
    assert_eq!(
        languages(&[("docs/a.de.md", text), ("docs/a.fr.md", text)]),
        json!({ "de": 1, "fr": 1 })
    );
    let layout = ("layouts/base.html", "<html class=\"a\" lang=\"nl\">");
    assert_eq!(languages(&[HUGO, layout, ("content/a.md", text)]), json!({ "nl": 1 }));
    let other = ("layouts/other.html", "<html lang='fi'>");
    assert_eq!(languages(&[HUGO, layout, other, ("content/a.md", text)]), json!({ "en": 1 }));
}

#[test]
fn wrong_settings_name_their_cause() {
    let run = |config: &str, command: &str| {
        let output =
            Sandbox::new(&[("canonry.toml", config), ("docs/a.md", "Text\n")]).run(command);
        assert_eq!(output.exit, 2, "{output:?}");
        output.stderr
    };
    assert!(run("", "content --lang english").contains("ISO 639-1"));
    assert!(run("[content]\nlang = \"xx\"", "content").contains("`xx`"));
    assert!(run("[content]\npaths = [\"pages\"]", "content").contains("`pages` is not a folder"));
    assert!(run("", "content --content-path docs/a.md").contains("is not a folder"));
    assert!(run("[content]\ndictionaries = \"words\"", "content").contains("`words`"));
}

#[test]
fn a_hook_on_no_content_passes_without_a_grade() {
    let sandbox = Sandbox::new(&[("docs/a.md", "# Tides\n"), ("build.rs", "")]);
    let output = sandbox.run("check --hook build.rs");
    assert!(output.exit == 0 && !output.stdout.contains("Grade"), "{output:?}");
    assert!(sandbox.json("check build.rs")["audits"][0]["details"]["grade"].is_null());
}

#[test]
fn fixtures_are_no_repository_docs() {
    let broken = "See [the chart](chart.md).\n";
    let files =
        [("docs/a.md", "# Tides\n"), ("tests/fixtures/a.md", broken), ("tests/README.md", broken)];
    assert_snapshot!(
        check("check --select link-internal-broken", &files),
        @"tests/README.md:1:17: warning link-internal-broken: no page at `chart.md`, which leads to `tests/chart.md`"
    );
}
