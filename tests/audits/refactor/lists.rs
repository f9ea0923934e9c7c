use super::Sandbox;

fn mill() -> Sandbox {
    Sandbox::new(&[
        (".gitignore", "api/\n"),
        ("README.md", "[a](docs/cog.md) [b](docs/cog.md#oil)\n"),
        (
            "docs/cog.md",
            "[a](gone.md)\n\n## Oil\n\n[b](../README.md)\n\n## Rust\n\n[c](api/x.md)\n",
        ),
    ])
}

#[test]
fn a_page_has_links_to_it_and_from_it() {
    insta::assert_snapshot!(mill().run("links docs/cog.md").stdout, @r"
    Links to docs/cog.md: 2
    README.md:1:5: docs/cog.md -> docs/cog.md
    README.md:1:22: docs/cog.md#oil -> docs/cog.md
    Links from docs/cog.md: 3
    docs/cog.md:1:5: gone.md (broken)
    docs/cog.md:5:5: ../README.md -> README.md
    docs/cog.md:9:5: api/x.md (unknown: git ignores the path, or it lies in a submodule or behind a symlink)
    ");
}

#[test]
fn an_id_narrows_both_lists_to_its_section() {
    let lists = mill().json("links docs/cog.md#oil");
    let written = |key: &str| -> Vec<&str> {
        lists[key]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["destination"].as_str().unwrap())
            .collect()
    };
    assert_eq!([written("incoming"), written("outgoing")], [["docs/cog.md#oil"], ["../README.md"]]);
}

#[test]
fn the_unknown_links_are_those_that_the_summary_counts() {
    let project = mill();
    let listed = project.json("links --unknown")["unknown"].as_array().unwrap().len();
    assert_eq!(listed, 1);
    assert_eq!(project.json("content")["audits"][0]["details"]["links"]["unknown"], listed);
}
