//! The link index, asked directly: through a session, as an editor or a move would.

use std::sync::Arc;

use canonry::host::Disk;
use canonry_engine::{Request, Session};
use canonry_project::links::{Edge, LinkIndex, Reason, Resolver, Space, Verdict};
use canonry_project::{Files, Project, Workdir};
use canonry_syntax::text::RelPath;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::testing::Sandbox;

const SITE: &[(&str, &str)] = &[
    ("mkdocs.yml", "site_name: Harbor\nmarkdown_extensions: [pymdownx.snippets]\n"),
    (
        "docs/index.md",
        "# Harbor\n\nSee [the tides](tides.md#high-water).\n\n--8<-- \"docs/foot.md\"\n",
    ),
    (
        "docs/tides.md",
        "# Tides\n\n## High water\n\n[Home](index.md), <a href=\"{{ next }}\">on</a>\n",
    ),
    ("docs/foot.md", "## Small print\n\n[Tides](tides.md)\n"),
];

fn open(sandbox: &Sandbox) -> Session {
    let (root, today) = (sandbox.root(), jiff::civil::date(2026, 3, 27));
    let files = Files::new(Disk::new(root));
    Session::open(files, Workdir::new(root, root), Arc::default(), Request::new(today)).unwrap()
}

/// Each edge as its page, the file in which it is written, and its space.
fn incoming(project: &Project, path: &str) -> Vec<(String, String, Space)> {
    let resolver = Resolver::new(project);
    let edges = LinkIndex::new(&resolver).incoming(project.tree.id(&RelPath::new(path)));
    let name = |id| project.tree.path(id).to_string();
    edges.iter().map(|edge| (name(edge.page), name(edge.file), edge.space)).collect()
}

fn all_edges(project: &Project) -> Vec<Edge> {
    let resolver = Resolver::new(project);
    let pages = project.tree.files().iter().filter(|path| path.is_markdown());
    pages.flat_map(|page| LinkIndex::new(&resolver).outgoing(project.tree.id(page))).collect()
}

#[test]
fn an_included_link_leads_from_each_page_that_shows_it() {
    let sandbox = Sandbox::new(SITE);
    let session = open(&sandbox);
    let row = |page: &str, file: &str| (page.to_owned(), file.to_owned(), Space::Site);
    let expected = [
        row("docs/foot.md", "docs/foot.md"),
        row("docs/index.md", "docs/index.md"),
        row("docs/index.md", "docs/foot.md"),
    ];
    assert_eq!(incoming(session.project(), "docs/tides.md"), expected);
}

#[test]
fn the_link_at_an_offset_has_its_anchor_or_its_reason() {
    let sandbox = Sandbox::new(SITE);
    let session = open(&sandbox);
    let (project, resolver) = (session.project(), Resolver::new(session.project()));
    let index = LinkIndex::new(&resolver);
    let at = |(path, text): (&str, &str), part| {
        index.at(project.tree.id(&RelPath::new(path)), text.find(part).unwrap())
    };

    let [edge] = at(SITE[1], "high-water")[..] else { panic!("not one edge") };
    let source = index.source(&edge).unwrap();
    let anchor = source.resolve(&source.outline.link(edge.link as usize)).anchor.unwrap();
    assert_eq!(Some(anchor.file), edge.target);
    assert_eq!(&SITE[2].1[anchor.span], "## High water");

    assert_eq!(at(SITE[2], "next")[0].verdict, Verdict::Unknown(Reason::Computed));
    assert_eq!(at(SITE[1], "See"), []);
}

#[test]
fn a_note_is_linked_from_properties_and_canvases_and_in_two_spaces() {
    let sandbox = Sandbox::new(&[
        (".obsidian/app.json", "{}"),
        ("Bell.md", "Bronze.\n"),
        ("Log.md", "---\nheard: \"[[Bell]]\"\n---\nWe rang [it](Bell.md).\n"),
        ("Map.canvas", r#"{"nodes":[{"file":"Bell.md"}]}"#),
    ]);
    let session = open(&sandbox);
    let found = incoming(session.project(), "Bell.md");
    let found: Vec<_> = found.iter().map(|(page, _, space)| (page.as_str(), *space)).collect();
    let vault = Space::Vault;
    assert_eq!(
        found,
        [
            ("Log.md", Space::Repository),
            ("Log.md", vault),
            ("Log.md", vault),
            ("Map.canvas", vault)
        ]
    );
    assert_eq!(session.project().spaces(&RelPath::new("Log.md")), [Space::Repository, vault]);
}

#[test]
fn a_move_keeps_the_links_that_only_obsidian_can_follow() {
    let sandbox = Sandbox::new(&[
        (".obsidian/app.json", "{}"),
        ("docs/builders/tools.md", "# Tools\n"),
        ("docs/developers/setup.md", "# Setup\n"),
        (
            "notes/Log.md",
            "---\nread: \"[[builders/tools]]\"\n---\n[a](docs/builders/tools.md) [[tools]]\n",
        ),
        ("Map.canvas", r#"{"nodes":[{"file":"docs/builders/tools.md"}]}"#),
    ]);
    sandbox.run("placement --move docs/builders/tools.md --to developer --yes");
    assert_eq!(
        sandbox.read("notes/Log.md"),
        "---\nread: \"[[developers/tools]]\"\n---\n[a](docs/developers/tools.md) [[tools]]\n"
    );
    assert_eq!(sandbox.read("Map.canvas"), r#"{"nodes":[{"file":"docs/developers/tools.md"}]}"#);
}

const LINES: &[&str] = &[
    "## High water",
    "## Small print",
    "[a](tides.md#high-water)",
    "[b](index.md#small-print)",
    "[c](#high-water)",
    "[[tides#High water]]",
    "--8<-- \"docs/foot.md\"",
    "Prose.",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_index_that_follows_edits_equals_a_new_one(
        edits in prop::collection::vec((1..SITE.len(), prop::collection::vec(select(LINES), 1..4)), 1..5)
    ) {
        let sandbox = Sandbox::new(SITE);
        let mut session = open(&sandbox);
        for (page, lines) in edits {
            all_edges(session.project());
            let (path, text) = (SITE[page].0, lines.join("\n\n") + "\n");
            sandbox.write(path, &text);
            session.change([(RelPath::new(path), Some(text.into()))]).unwrap();
            prop_assert_eq!(all_edges(session.project()), all_edges(open(&sandbox).project()));
        }
    }
}
