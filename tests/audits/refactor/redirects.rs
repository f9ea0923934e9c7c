use super::{Sandbox, changes, refuses};

#[test]
fn front_matter_of_every_kind_takes_an_alias() {
    let pages = [
        ("Cog\n", "---\naliases:\n  - \"/cog/\"\n---\n\nCog\n"),
        (
            "---\r\ntitle: Cog\r\n---\r\n",
            "---\r\ntitle: Cog\r\naliases:\r\n  - \"/cog/\"\r\n---\r\n",
        ),
        ("---\naliases:\n- /a/\n---\n", "---\naliases:\n- \"/cog/\"\n- /a/\n---\n"),
        ("---\naliases: /a/\n---\n", "---\naliases: [\"/a/\", \"/cog/\"]\n---\n"),
        ("---\naliases:\n---\n", "---\naliases: [\"/cog/\"]\n---\n"),
        ("+++\n[params]\na = 1\n+++\n", "+++\naliases = [\"/cog/\"]\n[params]\na = 1\n+++\n"),
        ("+++\naliases = []\n+++\n", "+++\naliases = [\"/cog/\"]\n+++\n"),
        ("{\n  \"a\": 1\n}\n", "{\n  \"aliases\": [\"/cog/\"],\n  \"a\": 1\n}\n"),
    ];
    for (before, after) in pages {
        changes(
            "mv --redirect content/cog.md content/wheel.md",
            &[("hugo.toml", "title = 'Mill'\n"), ("content/cog.md", before)],
            &[("content/wheel.md", after)],
        );
    }
}

#[test]
fn a_config_takes_an_entry_beside_its_others() {
    let config = "plugins:\n  - redirects:\n      redirect_maps:\n";
    changes(
        "mv --redirect docs/cog.md docs/wheel.md",
        &[("mkdocs.yml", &format!("{config}        a.md: cog.md\n")), ("docs/cog.md", "Cog\n")],
        &[(
            "mkdocs.yml",
            &format!("{config}        \"cog.md\": \"wheel.md\"\n        a.md: wheel.md\n"),
        )],
    );
    let config = |rule| {
        format!(
            "export default {{ baseUrl: '/', plugins: [['client-redirects', {{ redirects: [{rule}] }}]] }}\n"
        )
    };
    changes(
        "mv --redirect docs/cog.md docs/wheel.md",
        &[("docusaurus.config.js", &config("")), ("docs/cog.md", "Cog\n")],
        &[("docusaurus.config.js", &config("{ from: \"/docs/cog\", to: \"/docs/wheel\" }"))],
    );
}

#[test]
fn a_book_gets_its_first_redirect() {
    changes(
        "mv --redirect src/gear/cog.md src/wheel.md",
        &[
            ("book.toml", "[book]"),
            ("src/SUMMARY.md", "- [Cog](gear/cog.md)\n"),
            ("src/gear/cog.md", "Cog\n"),
        ],
        &[(
            "book.toml",
            "[book]\n\n[output.html.redirect]\n\"/gear/cog.html\" = \"../wheel.html\"\n",
        )],
    );
}

#[test]
fn the_host_redirects_where_the_generator_cannot() {
    let site = [("mkdocs.yml", "site_name: Mill\n"), ("docs/cog.md", "Cog\n")];
    let command = "mv --redirect docs/cog.md docs/wheel.md";
    refuses(&Sandbox::new(&site), command, "no place for a redirect");
    let hosts = [
        ("docs/_redirects", "/* /404.html 404\n", "/cog/ /wheel/ 301\n/* /404.html 404\n"),
        (
            "netlify.toml",
            "[build]\n",
            "[build]\n\n[[redirects]]\nfrom = \"/cog/\"\nto = \"/wheel/\"\n",
        ),
        (
            "vercel.json",
            r#"{"redirects":[]}"#,
            r#"{"redirects":[{ "source": "/cog/", "destination": "/wheel/" }]}"#,
        ),
    ];
    for (file, before, after) in hosts {
        changes(command, &[site[0], site[1], (file, before)], &[(file, after)]);
    }
}
