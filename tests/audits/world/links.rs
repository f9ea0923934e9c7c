//! How links are read, resolved and mended.

use super::*;
use crate::testing::Sandbox;

const BELL: (&str, &str) = (
    "Port/Harbor Bell.md",
    "---\naliases: [Big Tom]\n---\n## Why: Cracks?\n### Third\nLong. ^n3\n",
);

#[test]
fn spellings_that_obsidian_follows_are_not_broken() {
    let log = "[[HARBOR BELL]] [[ harbor\u{a0}bell | it ]] [[Port/Harbor Bell.md]] [[/Port/Harbor Bell]]\n\
               [[./Port/Harbor Bell]] [a](Harbor%20Bell.md) [b](<port/harbor bell>) [[Mt. Sk\u{e5}l]]\n\
               [c](Port) [d](LICENSE) [e](tel:12) ![f](Port/chart.png?raw=true) [[D&D 5e Cover]]\n";
    let files = [
        ("Log.md", log),
        BELL,
        ("Mt. Ska\u{30a}l.md", "High.\n"),
        ("LICENSE", ""),
        ("Port/chart.png", ""),
    ];
    assert_eq!(found("links", &files), NOTHING);
}

#[test]
fn a_wrong_folder_or_a_missing_extension_is_broken() {
    let log =
        "[[Town/Harbor Bell]]\n[[Sport/Harbor Bell]]\n[[/Harbor Bell]]\n[[chart]]\n[[Hidden]]\n";
    let files = [("Log.md", log), BELL, ("chart.png", ""), (".trash/Hidden.md", "")];
    let expected: Vec<_> = (1..=5).map(|line| format!("Log:{line} wikilink-broken")).collect();
    assert_eq!(found("links", &files), expected);
}

#[test]
fn a_file_that_git_ignores_is_a_target() {
    let files =
        [("Log.md", "[[Secret]]\n"), (".gitignore", "GM/\n"), ("GM/Secret.md", "[[Gone]]\n")];
    assert_eq!(found("links", &files), NOTHING);
}

#[test]
fn code_placeholders_and_quiet_links_are_not_reported() {
    let log = "---\nbounds: [[0, 40]]\n---\n`[[A]]` \\[[B]] %% [[C]] %% <!-- [[D]] --> [[{{e}}]] [[${f}]]\n\n\
               ```ad-note\n[[G]]\n```\n\n$$\n[[H]]\n$$\n";
    let drawing = "---\nexcalidraw-plugin: parsed\n---\n[[I]]\n";
    assert_eq!(found("links", &[("Log.md", log), ("Plan.excalidraw.md", drawing)]), NOTHING);
}

#[test]
fn anchors_must_be_whole_and_in_order() {
    let log = "[[Harbor Bell#Why Cracks#third]] [[Harbor Bell#^N3]] [[Blank#Name]]\n\
               [[Harbor Bell#Why]]\n[[Harbor Bell#Third#Why Cracks]]\n[[Blank#Age]]\n[[#^n3]]\n";
    let files = [("Log.md", log), BELL, ("z_Templates/Blank.md", "## Name\n[[Gone]]\n")];
    let expected: Vec<_> =
        (2..=5).map(|line| format!("Log:{line} wikilink-anchor-broken")).collect();
    assert_eq!(found("links", &files), expected);
}

#[test]
fn obsidians_own_settings_set_files_aside() {
    let sandbox = Sandbox::new(&[
        (".obsidian/app.json", r#"{"userIgnoreFilters": ["Old/", "/draft\\d/", "/(/"]}"#),
        (".obsidian/plugins/templater-obsidian/data.json", r#"{"templates_folder": "Forms"}"#),
        ("Old/A.md", "[[Gone]]\n"),
        ("Port/draft2.md", "[[Gone]]\n"),
        ("Forms/B.md", "[[Gone]]\n"),
        ("Formshire/C.md", "[[A]] [[B]] [[Gone]]\n"),
    ]);
    let output = sandbox.run("world --format concise");
    assert_eq!(output.stdout.lines().filter(|it| it.contains("broken")).count(), 1, "{output:?}");
    assert!(output.stdout.starts_with("Formshire/C.md:1:13"), "{output:?}");
}

#[test]
fn a_shared_name_is_ambiguous_unless_one_is_beside_the_link() {
    let files = [
        ("A/Pier.md", ""),
        ("B/Pier.md", ""),
        ("A/Map.md", "[[Pier]]\n"),
        ("C/Log.md", "[[Pier]]\n"),
    ];
    assert_eq!(found("links", &files), ["Log:1 wikilink-ambiguous"]);
}

#[test]
fn an_alias_link_is_mended_in_the_syntax_of_its_place() {
    let log = "---\nrang: '[[Big Tom]]'\n---\n[[Big Tom#Deep]] [[big tom|it]] [x](Big%20Tom.md)\n\n\
               | a |\n|---|\n| [[Big Tom]] |\n| [[Big Tom|it]] |\n";
    let bell = ("Tom's Bell.md", "---\nalias: Big Tom\n---\n## Deep\n");
    assert_eq!(
        fixed("links", &[("Log.md", log), bell]),
        "---\nrang: '[[Tom''s Bell|Big Tom]]'\n---\n\
         [[Tom's Bell#Deep|Big Tom]] [[Tom's Bell|it]] [x](Big%20Tom.md)\n\n\
         | a |\n|---|\n| [[Tom's Bell\\|Big Tom]] |\n| [[Tom's Bell\\|it]] |\n"
    );
}

#[test]
fn stubs_are_made_only_for_names_that_can_be_files() {
    let log = "[[Day 2]] [[Act II]] [[@Sea]] [[Who?]] [[Port/Gone]] [[aux]] [[Plan.canvas]] [w](www.x.org)\n";
    let sandbox = Sandbox::new(&[VAULT, ("Act I.md", log), ("Day 1.md", "")]);
    sandbox.run("world --fix --yes");
    let names: Vec<String> = sandbox.snapshot().into_keys().collect();
    assert_eq!(
        names,
        [".obsidian/app.json", "@Sea.md", "Act I.md", "Act II.md", "Day 1.md", "Day 2.md"]
    );
    assert_eq!(sandbox.read("@Sea.md"), "---\nname: \"@Sea\"\nstatus: stub\n---\n\n# @Sea\n");
    assert_eq!(sandbox.read("Act I.md"), log);
}

#[test]
fn unquoted_links_get_quotes_but_pictures_do_not() {
    let log = "---\nheard:\n  - [[Harbor Bell|\"Tom\"]]\ncover: [[bell.png]]\n---\n";
    assert_eq!(
        fixed("links", &[("Log.md", log), BELL]),
        "---\nheard:\n  - \"[[Harbor Bell|\\\"Tom\\\"]]\"\ncover: [[bell.png]]\n---\n"
    );
}

#[test]
fn invalid_front_matter_is_one_finding_and_the_body_is_still_read() {
    let log = "---\nart: ![[a.png]]\nfoe: \"[[Gone]]\"\n---\n[[Lost]]\n";
    assert_eq!(
        found("links", &[("Log.md", log)]),
        ["Log:1 note-front-matter-invalid", "Log:5 wikilink-broken"]
    );
}

#[test]
fn a_relative_link_starts_from_its_notes_folder() {
    let log = "[[../../Port/Harbor Bell]] [[./Day]] [[../Old/Day]]\n[[../Port/Harbor Bell]]\n";
    let files = [("Logs/Old/Log.md", log), ("Logs/Old/Day.md", ""), BELL];
    assert_eq!(found("links", &files), ["Log:2 wikilink-broken"]);
}

#[test]
fn a_path_may_begin_within_the_name_of_a_folder() {
    let files = [("Log.md", "[[lore/Moon]] [a](lore/Moon.md)\n"), ("3) Lore/Moon.md", "Red.\n")];
    assert_eq!(found("links", &files), NOTHING);
}

#[test]
fn many_namesakes_are_told_apart_as_a_few_are() {
    let paths: Vec<String> = (10..40).map(|town| format!("Realm/Town {town}/index.md")).collect();
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "## Gate\n")).collect();
    files.push(("Sea/index.md", "## Reef\n"));
    files.push(("Log.md", "[[Town 12/index#Gate]]\n[[index#Reef]]\n[[Town 50/index]]\n"));
    assert_eq!(found("links", &files), ["Log:2 wikilink-ambiguous", "Log:3 wikilink-broken"]);
}

#[test]
fn properties_and_footnotes_are_followed_and_math_is_not() {
    let log = "---\nboat: \"[it](Reed%20Ferry.md)\"\nport: '[it](<Salt Quay.md>)'\n\
               note: \"See [it](Gone.md) too\"\n---\n\
               [[Reed Ferry#[^Toll]|who]] $r \\in [[1,20]]$\n[[Reed Ferry#[^fare]]]\n\
               It cost $5 at [[Gone]], or $6.\n";
    let files = [("Log.md", log), ("Reed Ferry.md", "Sunk.[^toll]\n\n[^toll]: Twice.\n")];
    assert_eq!(
        found("links", &files),
        ["Log:3 wikilink-broken", "Log:7 wikilink-anchor-broken", "Log:8 wikilink-broken"]
    );
}

#[test]
fn rules_made_for_sites_are_advice_in_a_vault() {
    let files = [("Ash.md", "We\u{a0}picked the apples.\n"), ("Birch.md", "\n"), VAULT];
    let report = check("check --select nbsp-present,content-empty", &files);
    assert_eq!(report.matches(": advice ").count(), 2, "{report}");
    let strict = ("canonry.toml", "[rules]\ncontent-empty = \"warning\"\n");
    let report = check("check --select content-empty", &[&files[..], &[strict]].concat());
    assert!(report.contains(": warning "), "{report}");
}

#[test]
fn a_query_may_end_with_its_callout() {
    let run = |note| check("check --select unclosed-code", &[("Ilsa.md", note), VAULT]);
    assert_eq!(run("> [!note]\n> ```dataview\n> LIST\n\nShe owes money.\n"), "");
    assert_eq!(run("```ad-note\n```dataview\nLIST\n```\n"), "");
    assert!(run("```dataview\nLIST\n\nShe owes money.\n").contains("never closed"));
}

#[test]
fn canvases_and_plugins_name_notes_and_pictures() {
    let canvas = r#"{"nodes": [{"file": "Port/Harbor Bell.md"},
        {"file": "Old/Harbor Bell.md"}, {"text": "[[Gone]]"}]}"#;
    let map = "---\nbanner: \"sea.png\"\n---\n```leaflet\nbounds: [[0, 40]]\n# image: [[sample.png]]\n\
               image: bay.png\nmarker: default, 1, 2, [[Lost]]\n```\n`dice: [[Harbor Bell^n3]]`\n";
    let report = report("links", &[("Plot.canvas", canvas), ("Map.md", map), BELL]);
    let names: Vec<_> = report.lines().map(|line| line.split('`').nth(1).unwrap()).collect();
    assert_eq!(names, ["sea.png", "bay.png", "Lost", "Old/Harbor Bell.md", "Gone"]);
}

#[test]
fn logseq_finds_pages_by_its_own_names() {
    let log = "- [[Ships/Petrel]] [[the gull]] [[C# tune]] [it]([[Ships/Petrel]]) [[Mar 3rd, 2021]]\n\
               - [[Ships/Tern]]\n";
    let files = [
        ("logseq/config.edn", "{}\n"),
        ("logseq/bak/Old.md", "[[Gone]]\n"),
        ("pages/Log.md", log),
        ("pages/Ships___Petrel.md", "alias:: [[The Gull]], C# tune\n\n- Fast.\n"),
    ];
    insta::assert_snapshot!(check("check --select wikilink-broken", &files), @"pages/Log.md:2:3: advice wikilink-broken: no note is named `Ships/Tern`");
}

#[test]
fn the_twin_that_macos_gives_a_note_is_no_note() {
    let files =
        [("Quay.md", "[[Gone]]\n"), ("._Quay.md", "\0\u{5}\u{16}\u{7}\0\u{2}\0\0 [[Gone]]")];
    assert_eq!(found("wikilink-broken", &files), ["Quay:1 wikilink-broken"]);
}
