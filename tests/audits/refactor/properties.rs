//! Whatever is moved or reworded, every link keeps its target.

use canonry_syntax::text::RelPath;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Sandbox;

/// Few enough that names meet, and capture each other's links.
const PAGES: [&str; 5] = ["cog", "gear/cog", "gear/wheel", "gear/old/weir", "race/weir"];
const PLACES: &[&str] = &["wheel", "race/cog", "race/wheel", "gear/old/cog", "new/deep/mill pond"];
const WORDS: &[&str] = &["Oil", "Grease", "Oil & fat", "Öl"];

/// A config, the folder of pages, and a link from one page to another's id.
type Layout = ((&'static str, &'static str), &'static str, fn(&str, &str, &str) -> String);

const LAYOUTS: &[Layout] = &[
    (("canonry.toml", ""), "docs", by_file),
    (("mkdocs.yml", "site_name: Mill\n"), "docs", by_file),
    (("hugo.toml", "title = 'Mill'\n"), "content", |_, to, id| format!("[a](/{to}/#{id})")),
    (("hugo.toml", "title = 'Mill'\n"), "content", |from, to, id| {
        format!("[a]({}/#{id})", RelPath::new(to).relative_to(&RelPath::new(from)))
    }),
    (("notes/.obsidian/app.json", "{}"), "notes", |_, to, id| format!("[[{to}#{id}]]")),
    (("notes/.obsidian/app.json", "{}"), "notes", |_, to, id| {
        format!("[[{}#{id}]]", RelPath::new(to).name())
    }),
];

fn by_file(from: &str, to: &str, id: &str) -> String {
    let path = RelPath::new(format!("{to}.md")).relative_to(&RelPath::new(from).parent());
    format!("[a]({path}#{id})")
}

/// Every page links to both headings of every page.
fn project((config, folder, link): Layout) -> Sandbox {
    let project = Sandbox::new(&[config]);
    for from in PAGES {
        let links =
            PAGES.map(|to| format!("{}\n{}\n", link(from, to, "oil"), link(from, to, "grease")));
        project.write(
            &format!("{folder}/{from}.md"),
            format!("## Oil\n\n## Grease\n\n{}", links.concat()),
        );
    }
    project
}

/// The file, line, target and verdict of each link in a list of `canonry links`.
fn listed(project: &Sandbox, place: &str, list: &str) -> Vec<[String; 4]> {
    let lists = project.json(&format!("links '{place}'"));
    let row = |link: &serde_json::Value| {
        ["path", "line", "target", "verdict"].map(|key| link[key].to_string())
    };
    let mut rows: Vec<_> = lists[list].as_array().unwrap().iter().map(row).collect();
    rows.sort();
    rows
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_move_keeps_every_target(
        layout in 0..LAYOUTS.len(),
        page in select(&PAGES[..]),
        place in select(PLACES),
        moves_folder in any::<bool>(),
    ) {
        let (project, folder) = (project(LAYOUTS[layout]), LAYOUTS[layout].1);
        let (from, to) = match page.rsplit_once('/') {
            Some((above, _)) if moves_folder => (format!("{folder}/{above}/"), format!("{folder}/far/{place}/")),
            _ => (format!("{folder}/{page}.md"), format!("{folder}/{place}.md")),
        };
        let mut expected = listed(&project, folder, "outgoing");
        expected.iter_mut().flatten().for_each(|cell| *cell = cell.replace(&from, &to));
        expected.sort();
        let original = project.snapshot();
        let output = project.run(&format!("mv '{from}' '{to}'"));
        prop_assert_eq!(output.exit, 0, "{:?}", output);
        prop_assert_eq!(listed(&project, folder, "outgoing"), expected);
        project.run("undo");
        prop_assert_eq!(project.snapshot(), original);
    }

    #[test]
    fn a_rename_keeps_every_fragment(layout in 0..4_usize, page in select(&PAGES[..]), words in select(WORDS)) {
        let project = project(LAYOUTS[layout]);
        let file = format!("{}/{page}.md", LAYOUTS[layout].1);
        let (all, to_second) = (listed(&project, ".", "outgoing"), listed(&project, &format!("{file}#grease"), "incoming"));
        prop_assert_eq!(project.run(&format!("rename {file}#oil '{words}'")).exit, 0);
        prop_assert_eq!(listed(&project, ".", "outgoing"), all);
        let second = match (words, LAYOUTS[layout].0.0) {
            ("Grease", "mkdocs.yml") => "grease_1",
            ("Grease", _) => "grease-1",
            _ => "grease",
        };
        prop_assert_eq!(listed(&project, &format!("{file}#{second}"), "incoming"), to_second);
    }
}
