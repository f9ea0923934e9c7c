//! Each Markdown file is read or left out for a reason, and what went unread is no pass.

use serde_json::Value;

use crate::Sandbox;

const FINE: &str = "# Quay\n\nBoats come and go.\n";
const BROKEN: &str = "# Buoys\n\nSee [the chart](chart.md).\n";
const MKDOCS: (&str, &str) = ("mkdocs.yml", "site_name: Harbor\n");

/// `path rule` of each error and warning.
fn found(project: &Sandbox, command: &str) -> Vec<String> {
    let report = project.json(command);
    let audits = report["audits"].as_array().unwrap().iter();
    let findings = audits.flat_map(|audit| audit["findings"].as_array().unwrap());
    findings.filter(|it| it["severity"] != "advice").map(|it| pair(it, "rule")).collect()
}

/// `path reason` of each file and folder that was left out.
fn left_out(project: &Sandbox, command: &str) -> Vec<String> {
    let report = project.json(command);
    report["files"]["left_out"].as_array().unwrap().iter().map(|it| pair(it, "reason")).collect()
}

fn pair(item: &Value, key: &str) -> String {
    format!("{} {}", item["path"].as_str().unwrap(), item[key].as_str().unwrap())
}

fn status(project: &Sandbox, command: &str, rule: &str) -> Value {
    let report = project.json(command);
    let checks = report["audits"][0]["checks"].as_array().unwrap();
    checks.iter().find(|check| check["rule"] == rule).unwrap()["status"].clone()
}

fn with_every_reason() -> Sandbox {
    let project = Sandbox::new(&[
        ("canonry.toml", "exclude = [\"old\"]\n"),
        (".gitignore", "out/\nscratch.md\n"),
        ("docs/index.md", FINE),
        ("main.py", ""),
    ]);
    let unread = [
        ".github/ISSUE_TEMPLATE/bug.md",
        ".notes/a.md",
        "dist/a.md",
        "node_modules/a/b.md",
        "old/a.md",
        "out/a.md",
        "scratch.md",
        "tests/parse/a.md",
        "vendor/a.md",
    ];
    unread.iter().for_each(|path| project.write(path, BROKEN));
    project
}

#[test]
fn each_file_that_is_left_out_has_its_reason() {
    let project = with_every_reason();
    assert_eq!(
        left_out(&project, "check"),
        [
            ".github/ISSUE_TEMPLATE/bug.md template",
            ".notes/a.md hidden",
            "dist/a.md build-output",
            "node_modules/ vendored",
            "old/a.md excluded",
            "out/ ignored",
            "scratch.md ignored",
            "tests/parse/a.md test-input",
            "vendor/a.md vendored",
        ]
    );
    assert_eq!(project.run("check").exit, 0);
}

#[test]
fn every_format_has_the_counts_and_verbose_the_list() {
    let project = with_every_reason();
    for format in ["text", "concise", "markdown", "sarif", "github", "html", "gitlab", "junit"] {
        let said = |options: &str| {
            let output = project.run(&format!("check --format {format} {options}"));
            output.stdout + &output.stderr
        };
        assert!(said("").contains("Read 1 Markdown file; left out 7"), "{format}");
        assert!(!said("").contains("scratch.md"), "{format}");
        assert!(said("--verbose").contains("scratch.md (ignored by git)"), "{format}");
    }
}

#[test]
fn a_named_path_is_read_unless_the_config_excludes_it() {
    let project = with_every_reason();
    for command in ["check", "content"] {
        for (named, file) in [
            (".notes", ".notes/a.md"),
            ("dist/a.md", "dist/a.md"),
            ("node_modules/a/b.md", "node_modules/a/b.md"),
            ("out", "out/a.md"),
            ("scratch.md", "scratch.md"),
            ("tests", "tests/parse/a.md"),
        ] {
            let report = project.json(&format!("{command} {named}"));
            assert_eq!(report["files"]["read"], 1, "{command} {file}");
        }
    }
    assert_eq!(found(&project, "check .notes"), [".notes/a.md link-internal-broken"]);
    assert_eq!([project.run("check old/a.md").exit, project.run("check old").exit], [0, 0]);
}

#[test]
fn naming_the_project_makes_all_its_markdown_content() {
    let project =
        Sandbox::new(&[("docs/a.md", FINE), ("notes/a.md", BROKEN), ("vendor/a.md", BROKEN)]);
    assert_eq!(left_out(&project, "content"), ["notes/a.md other-audit", "vendor/a.md vendored"]);
    assert_eq!(found(&project, "content ."), ["notes/a.md link-internal-broken"]);
}

#[test]
fn the_site_of_a_vendored_package_is_left_out_unless_it_is_named() {
    let project = Sandbox::new(&[
        ("docs/a.md", BROKEN),
        ("vendor/tides/mkdocs.yml", "site_name: Tides\n"),
        ("vendor/tides/docs/index.md", BROKEN),
        ("vendor/charts/mkdocs.yml", "site_name: [\n"),
    ]);
    assert_eq!(found(&project, "content"), ["docs/a.md link-internal-broken"]);
    assert_eq!(left_out(&project, "content"), ["vendor/tides/docs/index.md vendored"]);
    assert_eq!(
        found(&project, "content vendor/tides"),
        ["vendor/tides/docs/index.md link-internal-broken"]
    );
}

#[test]
fn github_is_read_as_a_code_host_shows_it_even_on_a_site_of_the_whole_repository() {
    let project = Sandbox::new(&[
        ("_config.yml", "title: Harbor\n"),
        ("index.md", FINE),
        (".github/SUPPORT.md", "See [the quay](../index.md) and [the chart](chart.md).\n"),
    ]);
    assert_eq!(found(&project, "check"), [".github/SUPPORT.md link-internal-broken"]);
}

#[test]
fn markdown_in_public_is_a_source_unless_its_page_lies_beside_it() {
    let project = Sandbox::new(&[
        ("public/tides/index.md", BROKEN),
        ("public/nets/index.md", BROKEN),
        ("public/nets/index.html", ""),
    ]);
    assert_eq!(found(&project, "check"), ["public/tides/index.md link-internal-broken"]);
}

#[test]
fn a_folder_is_test_input_only_where_there_is_code_to_test() {
    let paths = ["Test-Data/a.md", "docs/tests/a.md", "spec/a.md", "test/README.md", "test/a.md"];
    let project = Sandbox::new(&paths.map(|path| (path, FINE)));
    assert_eq!(left_out(&project, "check"), ["Test-Data/a.md test-input"]);
    project.write("lib/tide.rb", "");
    assert_eq!(left_out(&project, "check").last().unwrap(), "test/a.md test-input");
    project.write("spec/tide_spec.rb", "");
    assert_eq!(left_out(&project, "check").len(), 3);
}

#[test]
fn a_site_among_test_inputs_is_left_alone() {
    let project = Sandbox::new(&[
        ("README.md", FINE),
        ("tests/run.py", ""),
        ("tests/empty/mkdocs.yml", MKDOCS.1),
        ("tests/bad/mkdocs.yml", "site_name: [\n"),
        ("tests/bad/docs/a.md", BROKEN),
    ]);
    assert_eq!(project.run("check").exit, 0);
}

#[test]
fn a_tracked_file_is_read_whatever_an_ignore_pattern_says() {
    let project = Sandbox::new(&[("docs/out/a.md", BROKEN), ("docs/api/a.md", BROKEN)]);
    project.commit();
    project.write(".gitignore", "out/\n/docs/api/\n");
    project.write("docs/out/untracked.md", BROKEN);
    assert_eq!(left_out(&project, "check"), ["docs/out/untracked.md ignored"]);
    // A build fills the folder that is ignored by its path, so its missing pages are unknown.
    assert_eq!(found(&project, "check"), ["docs/out/a.md link-internal-broken"]);
}

#[test]
fn a_gitignore_above_the_project_applies_unless_it_ignores_the_whole_project() {
    let project = Sandbox::new(&[
        (".gitignore", "/web/docs/made/\nchart.md\n"),
        ("web/canonry.toml", ""),
        ("web/docs/a.md", BROKEN),
        ("web/docs/made/a.md", FINE),
    ]);
    assert_eq!(project.run("-C web check").exit, 1, "without a repository it is nobody's");
    project.git(&["init", "-q"]);
    assert_eq!(left_out(&project, "-C web check"), ["docs/made/ ignored"]);
    assert_eq!(project.run("-C web check").exit, 0);
    project.write(".gitignore", "*\n");
    assert_eq!(project.json("-C web check")["files"]["read"], 2);
}

#[test]
fn a_sparse_checkout_breaks_no_link_and_costs_no_baseline_entry() {
    let project = Sandbox::new(&[
        ("README.md", "[Buoys](far/buoys.md), [all](far) and [nets](far/nets.md).\n"),
        ("far/buoys.md", BROKEN),
    ]);
    project.commit();
    project.run("check --write-baseline known.json");
    let known = project.read("known.json");
    project.git(&["sparse-checkout", "set", "near"]);
    assert_eq!(found(&project, "check"), ["README.md link-internal-broken"]);
    assert_eq!(left_out(&project, "check"), ["far/buoys.md not-checked-out"]);
    assert_eq!(project.run("check --write-baseline known.json").exit, 0);
    assert_eq!(project.read("known.json"), known);
}

#[test]
fn utf_16_always_fails_and_a_legacy_encoding_where_the_build_stops_at_it() {
    let project = Sandbox::new(&[]);
    project.write("docs/latin.md", b"# Mar\xe9es\n");
    assert_eq!(project.run("check").exit, 0);
    assert_eq!(status(&project, "check", "mojibake-detected"), "not-assessed");
    project.write("docs/wide.md", b"\xff\xfe#\0 \0A\0\n\0");
    assert_eq!(found(&project, "check --select php-tag"), ["docs/wide.md file-unreadable"]);
    assert_eq!(left_out(&project, "check"), ["docs/wide.md unreadable"]);
    assert_eq!(project.run("check docs/wide.md --fail-on error").exit, 3);
    project.write(MKDOCS.0, MKDOCS.1);
    assert_eq!(found(&project, "check")[0], "docs/latin.md file-unreadable");
}

#[test]
fn a_folder_of_sources_that_is_gone_fails_unless_a_build_makes_it() {
    for (config, text) in [
        ("mkdocs.yml", "docs_dir: pages\n"),
        ("book.toml", "[book]\nsrc = 'pages'\n"),
        ("hugo.toml", "contentDir = 'pages'\n"),
        ("_config.yml", "source: pages\n"),
        (".vitepress/config.js", "export default { srcDir: 'pages' }\n"),
    ] {
        let project = Sandbox::new(&[(config, text), ("README.md", FINE)]);
        assert_eq!(found(&project, "check"), [format!("{config} file-unreadable")]);
        project.write(".gitignore", "/pages/\n");
        assert_eq!(project.run("check").exit, 0, "{config}");
    }
}

#[test]
fn a_run_that_reads_nothing_or_runs_no_rule_is_not_assessed() {
    let project =
        Sandbox::new(&[("README.md", "<https://tides.example/>\n"), ("manual/a.rst", "Tides\n")]);
    let output = project.run("check manual");
    assert!(output.exit == 3 && output.stdout.contains("`manual`"), "{output:?}");
    assert_eq!(status(&project, "check manual", "php-tag"), "not-assessed");
    assert_eq!(project.run("check manual README.md").exit, 0);
    assert_eq!(project.run("check --select link-external-dead").exit, 3);
    assert_eq!(project.run("check --select img-path-broken").exit, 0, "no image is no failure");
}

#[test]
fn a_refused_registry_is_no_pass() {
    let registry = (".unikit/gamedesign/GD-IDS.yaml", "version: 1\n");
    let project = Sandbox::new(&[("README.md", FINE), registry]);
    assert_eq!([project.run("check").exit, project.run("check README.md").exit], [3, 0]);
}

#[test]
fn a_rule_that_held_back_or_had_nothing_to_compare_has_not_passed() {
    let project = Sandbox::new(&[("hugo.toml", "baseURL = '/'\n")]);
    for day in 0..6 {
        project.write(&format!("content/log/{day}.md"), "---\ndescription: Calm\n---\n\nCalm.\n");
    }
    let status = |rule| status(&project, "content", rule);
    assert_eq!(status("fm-description-missing"), "pass");
    assert_eq!(status("fm-title-missing"), "not-applicable");
    assert_eq!(status("content-duplicate-paragraph"), "not-applicable");
    let text = project.run("content --format markdown").stdout;
    let line = text.lines().find(|line| line.starts_with("CC4")).unwrap();
    assert!(line.contains("rules ran in full") && !line.contains("100%"), "{line}");
}

#[test]
fn links_that_only_a_build_can_judge_have_not_passed() {
    let project = Sandbox::new(&[(".gitignore", "chart.md\n"), ("docs/a.md", BROKEN)]);
    assert_eq!(status(&project, "content", "link-internal-broken"), "not-assessed");
    assert_eq!(status(&project, "content", "link-anchor-broken"), "not-applicable");
    project.write("docs/a.md", "# Buoys\n\n[Up](a.md#buoys)\n");
    assert_eq!(status(&project, "content", "link-internal-broken"), "pass");
    assert_eq!(status(&project, "content", "link-anchor-broken"), "pass");
}

#[cfg(unix)]
mod symlinks {
    use super::*;

    fn link(project: &Sandbox, path: &str, target: &str) {
        let path = project.root().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
    }

    #[test]
    fn a_fix_for_the_site_never_breaks_a_borrowed_file_on_the_code_host() {
        let guide = "See the [log](LOG.md) and the [tides](Tides.md).\n";
        let project = Sandbox::new(&[
            ("mkdocs.yml", "site_name: Harbor\n"),
            ("GUIDE.md", guide),
            ("LOG.md", FINE),
            ("docs/log.md", FINE),
            ("docs/tides.md", FINE),
        ]);
        link(&project, "docs/guide.md", "../GUIDE.md");
        project.run("fix");
        assert_eq!(project.read("GUIDE.md"), guide.replace("Tides.md", "tides.md"));
    }

    #[test]
    fn a_file_with_several_names_is_read_once() {
        let project = Sandbox::new(&[("docs/a.md", FINE), ("extra/b.md", BROKEN)]);
        link(&project, "docs/more", "../extra");
        link(&project, "docs/c.md", "../extra/b.md");
        link(&project, "docs/up", "..");
        link(&project, "extra/back", "../docs");
        for command in ["check", "content"] {
            assert_eq!(found(&project, command), ["extra/b.md link-internal-broken"]);
            assert_eq!(left_out(&project, command), ["docs/c.md same-file"]);
        }
    }

    #[test]
    fn a_site_reads_a_symlinked_folder_under_its_own_name() {
        let project = Sandbox::new(&[("site/mkdocs.yml", MKDOCS.1), ("shared/index.md", BROKEN)]);
        link(&project, "site/docs", "../shared");
        assert_eq!(found(&project, "check"), ["site/docs/index.md link-internal-broken"]);
        assert_eq!(left_out(&project, "check"), ["shared/index.md same-file"]);
        project.write("shared/index.md", FINE);
        project.commit();
        project.write("shared/index.md", BROKEN);
        assert_eq!(project.run("check --since HEAD").exit, 1);
    }

    #[test]
    fn text_from_outside_is_never_printed() {
        let secret = "# kelp\n\n[kelp](kelp.md) <?php kelp ?>\n";
        let project = Sandbox::new(&[
            ("../away/page.md", secret),
            ("../away/config.yml", "kelp: [\n"),
            ("../pictures/a.png", ""),
            MKDOCS,
            ("docs/index.md", "# Quay\n\n--8<-- \"docs/far/page.md\"\n"),
        ]);
        link(&project, "docs/page.md", "../../away/page.md");
        link(&project, "docs/far", "../../away");
        link(&project, "docs/pictures", "../../pictures");
        link(&project, "other/mkdocs.yml", "../../away/config.yml");
        link(&project, "NOTES.md", "../away/page.md");
        assert_eq!(
            found(&project, "check"),
            ["docs/far", "docs/page.md", "other/mkdocs.yml"]
                .map(|it| format!("{it} file-unreadable"))
        );
        assert!(left_out(&project, "check").contains(&"NOTES.md outside".to_owned()));
        for command in ["check -v", "content . -v", "check docs/far/page.md", "fix --diff"] {
            let output = project.run(command);
            assert!(!format!("{output:?}").contains("kelp"), "{output:?}");
        }
    }

    #[test]
    fn a_vault_can_link_to_notes_outside_the_project() {
        let project = Sandbox::new(&[
            ("../settings/app.json", r#"{"userIgnoreFilters": ["Old/"]}"#),
            ("../lore/Kraken.md", "# Arms\n"),
            ("Quay.md", "The [[Kraken#Arms]] and the [[Squid]].\n"),
            ("Old/Draft.md", "[[Nothing]]\n"),
        ]);
        link(&project, ".obsidian", "../settings");
        link(&project, "Lore", "../lore");
        link(&project, "Squid.md", "../lore/Kraken.md");
        link(&project, "Up", "..");
        assert_eq!(found(&project, "check"), [""; 0]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_name_that_is_not_utf_8_fails_the_run_if_it_may_be_a_page() {
        use std::os::unix::ffi::OsStrExt;
        let project = Sandbox::new(&[("docs/a.md", FINE), ("vendor/a.md", FINE)]);
        let create = |name: &[u8]| {
            std::fs::write(project.root().join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
        };
        create(b"docs/mar\xe9e.png");
        create(b"vendor/mar\xe9e.md");
        assert_eq!(project.run("check").exit, 0);
        create(b"docs/mar\xe9e.md");
        assert_eq!(found(&project, "check"), ["docs/mar\u{fffd}e.md file-unreadable"]);
    }
}
