use super::{Sandbox, changes, refuses};

const HUGO: (&str, &str) = ("hugo.toml", "baseURL = 'https://mill.example/'\n");
const VAULT: (&str, &str) = (".obsidian/app.json", "{}");

#[test]
fn links_to_and_from_a_page_keep_their_form_and_code_stays() {
    let readme = "[a](docs/weir.md#top \"Up\") <a href=\"./docs/weir.md\">b</a> [c][w]\r\n\r\n`docs/weir.md`\r\n\r\n[w]: /docs/weir.md\r\n";
    let said = changes(
        "mv docs/weir.md 'docs/water/low dam.md'",
        &[
            ("README.md", readme),
            ("docs/weir.md", "![a](pond.svg) [b](#top) [c](weir.md)\n"),
            ("docs/pond.svg", ""),
        ],
        &[
            (
                "README.md",
                "[a](docs/water/low%20dam.md#top \"Up\") <a href=\"./docs/water/low%20dam.md\">b</a> [c][w]\r\n\r\n`docs/weir.md`\r\n\r\n[w]: /docs/water/low%20dam.md\r\n",
            ),
            ("docs/water/low dam.md", "![a](../pond.svg) [b](#top) [c](low%20dam.md)\n"),
        ],
    );
    assert!(said.contains("still hold an old path:\n  README.md:3:2\n"), "{said}");
}

#[test]
fn several_files_go_into_a_folder_and_keep_their_links_to_each_other() {
    changes(
        "mv a.md b.md old/",
        &[("a.md", "[b](b.md) [c](c.md)\n"), ("b.md", "B\n"), ("c.md", "[a](a.md)\n")],
        &[("old/a.md", "[b](b.md) [c](../c.md)\n"), ("c.md", "[a](old/a.md)\n")],
    );
}

#[test]
fn an_image_of_any_bytes_moves() {
    let project = Sandbox::new(&[("a.md", "![a](wheel.png)\n")]);
    project.write("wheel.png", [0x89, 0xff, 0]);
    let original = project.snapshot();
    assert_eq!(project.run("mv wheel.png art/cog.png").exit, 0);
    assert_eq!(project.read("a.md"), "![a](art/cog.png)\n");
    assert_eq!(project.snapshot()["art/cog.png"], original["wheel.png"]);
    project.run("undo");
    assert!(project.snapshot() == original && !project.exists("art"));
}

#[test]
fn a_link_to_what_a_build_makes_stays_on_its_way() {
    changes(
        "mv a.md docs/a.md",
        &[
            (".gitignore", "api/\n"),
            ("a.md", "[a](api/index.md) [b](../other/x.md) [c](gone.md)\n"),
        ],
        &[("docs/a.md", "[a](../api/index.md) [b](../../other/x.md) [c](gone.md)\n")],
    );
}

#[test]
fn on_a_site_a_url_stays_a_url_and_the_old_one_is_named() {
    let links = |name: &str| {
        format!(
            "[a](/gear/{name}/) [b](/gear/{name}#x) [c](../gear/{name}/) [d]({{{{< ref \"{name}\" >}}}}) [e](https://mill.example/gear/{name}/)\n"
        )
    };
    let said = changes(
        "mv content/gear/cog.md content/gear/wheel.md",
        &[HUGO, ("content/gear/cog.md", "## X\n"), ("content/a.md", &links("cog"))],
        &[("content/a.md", &links("wheel"))],
    );
    assert!(said.contains("/gear/cog/ (now /gear/wheel/)"), "{said}");
}

#[test]
fn a_page_that_names_its_own_url_keeps_the_links_to_that() {
    let page = "[a](/teeth/)\n";
    let said = changes(
        "mv content/cog.md content/wheel.md",
        &[HUGO, ("content/cog.md", "---\nslug: teeth\n---\n"), ("content/a.md", page)],
        &[("content/a.md", page)],
    );
    assert!(!said.contains("URLs"), "{said}");
}

#[test]
fn the_list_page_of_a_moved_section_is_followed() {
    changes(
        "mv content/gear content/parts",
        &[
            HUGO,
            ("content/gear/cog.md", "Cog\n"),
            ("content/a.md", "[a](/gear/) [b](/gear/cog/)\n"),
        ],
        &[("content/a.md", "[a](/parts/) [b](/parts/cog/)\n")],
    );
}

#[test]
fn navigation_follows() {
    changes(
        "mv docs/gear docs/parts",
        &[("mkdocs.yml", "nav:\n  - Cog: gear/cog.md # first\n"), ("docs/gear/cog.md", "Cog\n")],
        &[("mkdocs.yml", "nav:\n  - Cog: parts/cog.md # first\n")],
    );
    changes(
        "mv docs/gear/cog.md docs/wheel.md",
        &[
            ("docusaurus.config.js", "module.exports = { baseUrl: '/' }\n"),
            ("sidebars.js", "module.exports = { main: ['gear/cog'] }\n"),
            ("docs/gear/cog.md", "Cog\n"),
        ],
        &[("sidebars.js", "module.exports = { main: ['wheel'] }\n")],
    );
}

#[test]
fn a_book_still_builds_its_moved_chapter() {
    changes(
        "mv src/cog.md src/gear/wheel.md",
        &[
            ("book.toml", "[book]\n"),
            ("src/SUMMARY.md", "- [A](a.md)\n- [Cog](./cog.md)\n"),
            ("src/a.md", "[a](cog.md) [b](cog.html)\n"),
            ("src/cog.md", "[a](a.md)\n\n```rs\n{{#include cog.rs}}\n```\n"),
            ("src/cog.rs", ""),
        ],
        &[
            ("src/SUMMARY.md", "- [A](a.md)\n- [Cog](./gear/wheel.md)\n"),
            ("src/a.md", "[a](gear/wheel.md) [b](gear/wheel.html)\n"),
            ("src/gear/wheel.md", "[a](../a.md)\n\n```rs\n{{#include ../cog.rs}}\n```\n"),
        ],
    );
}

#[test]
fn a_vault_follows_in_wikilinks_properties_and_canvases() {
    let note = |name: &str| {
        format!("---\nby: \"[[{name}]]\"\n---\n[[{name}|her]] ![[{name}#Past]] [[Folk/{name}]]\n")
    };
    let canvas =
        |name: &str| format!(r#"{{"nodes":[{{"id":"1","type":"file","file":"Folk/{name}.md"}}]}}"#);
    changes(
        "mv Folk/Ida.md 'Folk/Dr. Ida Marl.md'",
        &[
            VAULT,
            ("Folk/Ida.md", "## Past\n"),
            ("Log.md", &note("Ida")),
            ("Map.canvas", &canvas("Ida")),
        ],
        &[("Log.md", &note("Dr. Ida Marl")), ("Map.canvas", &canvas("Dr. Ida Marl"))],
    );
}

#[test]
fn a_link_that_the_new_name_would_capture_keeps_its_target() {
    changes(
        "mv Logs/Draft.md Logs/Ida.md",
        &[
            VAULT,
            ("Folk/Ida.md", "Ida\n"),
            ("Logs/Draft.md", "Draft\n"),
            ("Logs/May.md", "[[Ida]] [[Draft]]\n"),
        ],
        &[("Logs/May.md", "[[Folk/Ida]] [[Ida]]\n")],
    );
}

#[test]
fn a_link_that_cannot_be_rewritten_is_listed_and_fails_the_run() {
    let project = Sandbox::new(&[("a.md", "A\n")]);
    project.write("b.md", b"Caf\xe9 [a](a.md)\n");
    let output = project.run("mv a.md c.md");
    assert!(output.exit == 1 && output.stdout.contains("did:\n  b.md:1:10\n"), "{output:?}");
}

#[test]
fn what_would_lose_something_is_refused() {
    let project = Sandbox::new(&[
        ("mkdocs.yml", "site_name: Mill\n"),
        ("docs/a.md", "A\n"),
        ("docs/b.md", "B\n"),
        ("old/a.md", "A\n"),
    ]);
    refuses(&project, "mv docs/a.md docs/b.md", "docs/b.md exists");
    refuses(&project, "mv docs/a.md old", "old/a.md exists");
    refuses(&project, "mv docs/a.md old/a.md new/", "both be moved");
    refuses(&project, "mv docs/a.md docs/b.md new", "is no folder");
    refuses(&project, "mv old old/older", "into itself");
    refuses(&project, "mv docs/a.md docs/b.md/a.md", "is a file");
    refuses(&project, "mv docs/a.md ../a.md", "outside the project");
    refuses(&project, "mv docs/a.md .git/a.md", "git's own");
    refuses(&project, "mv docs pages", "looks for its pages at docs");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("docs/a.md", project.root().join("README.md")).unwrap();
        refuses(&project, "mv docs/a.md docs/c.md", "README.md is a symlink");
    }
}

#[test]
fn nothing_moves_if_one_file_cannot_be_written() {
    let project =
        Sandbox::new(&[("a.md", "A\n"), ("b.md", "[a](a.md)\n"), ("c.md", "[a](a.md)\n")]);
    std::fs::hard_link(project.root().join("c.md"), project.root().join("c.txt")).unwrap();
    refuses(&project, "mv a.md d.md", "other hard links");
}

#[test]
fn undo_leaves_all_alone_if_a_rewritten_file_was_edited() {
    let project = Sandbox::new(&[("a.md", "A\n"), ("b.md", "[a](a.md)\n")]);
    project.run("mv a.md c.md");
    project.write("b.md", "[c](c.md)\n");
    refuses(&project, "undo", "edited after");
}

#[test]
fn git_has_the_rename_staged_and_takes_the_diff() {
    let project = Sandbox::new(&[
        ("old art/a.md", "[b](../b.md)\n"),
        ("old art/c.svg", "C"),
        ("b.md", "[a](old%20art/a.md)\n"),
    ]);
    project.commit();
    let patch = project.run("mv --diff 'old art' new/art").stdout;
    assert_eq!(project.git(&["status", "--short"]), "");
    project.run("mv 'old art' new/art");
    assert_eq!(project.git(&["ls-files"]), "b.md\nnew/art/a.md\nnew/art/c.svg\n");
    let moved = project.snapshot();
    project.run("undo");
    assert_eq!(project.git(&["status", "--short"]), "");
    project.write("../move.patch", patch);
    project.git(&["apply", "../move.patch"]);
    assert_eq!(project.snapshot(), moved);
}

#[test]
fn a_rename_made_elsewhere_gets_its_fix_from_git() {
    let project = Sandbox::new(&[
        ("docs/a.md", "[a](cog.md#x) [b](other/cog.md)\n"),
        ("docs/cog.md", "## X\n\nSee [the start](a.md).\n"),
    ]);
    project.commit();
    project.git(&["mv", "docs/cog.md", "docs/gear.md"]);
    project.commit();
    project.git(&["mv", "docs/gear.md", "wheel.md"]);
    assert!(project.run("check").stdout.contains("git shows that `docs/cog.md` became `wheel.md`"));
    project.run("fix --review --yes");
    assert_eq!(project.read("docs/a.md"), "[a](../wheel.md#x) [b](other/cog.md)\n");
    assert_eq!(project.read("wheel.md"), "## X\n\nSee [the start](docs/a.md).\n");
}

#[test]
fn a_translated_bundle_goes_on_being_named_by_its_folder() {
    let config = "baseURL = \"/\"\n[languages.en]\n[languages.de]\n";
    let link = |name: &str| format!("[Netze]({{{{< ref \"gear/{name}\" >}}}})\n");
    changes(
        "mv content/gear/nets content/gear/traps",
        &[
            ("hugo.toml", config),
            ("content/gear/nets/index.md", "Nets\n"),
            ("content/gear/nets/index.de.md", "Netze\n"),
            ("content/weir.de.md", &link("nets")),
        ],
        &[("content/weir.de.md", &link("traps"))],
    );
}

#[test]
fn a_sidebar_in_typescript_follows_though_the_config_says_js() {
    let config =
        "export default { presets: [['classic', { docs: { sidebarPath: './sidebars.js' } }]] }\n";
    let sidebar = |id: &str| format!("export default {{ main: ['{id}'] }}\n");
    changes(
        "mv docs/nets.md docs/gear/",
        &[
            ("docusaurus.config.ts", config),
            ("sidebars.ts", &sidebar("nets")),
            ("docs/nets.md", "Nets\n"),
        ],
        &[("sidebars.ts", &sidebar("gear/nets"))],
    );
}

#[test]
fn a_logo_follows_and_another_use_of_its_url_is_listed() {
    let config = |logo: &str| {
        format!(
            "export default {{\n  themeConfig: {{ logo: '{logo}' }},\n  badge: '/eel.svg',\n}}\n"
        )
    };
    let printed = changes(
        "mv public/eel.svg public/art/",
        &[
            (".vitepress/config.js", &config("/eel.svg")),
            ("index.md", "Eels\n"),
            ("public/eel.svg", "<svg/>"),
        ],
        &[(".vitepress/config.js", &config("/art/eel.svg"))],
    );
    assert!(printed.contains(".vitepress/config.js:3:"), "{printed}");
}

#[test]
fn a_collection_keeps_its_name() {
    let project = Sandbox::new(&[
        ("astro.config.mjs", "export default {}\n"),
        ("src/content/logs/a.md", "A\n"),
    ]);
    refuses(
        &project,
        "mv src/content/logs src/content/notes",
        "looks for its pages at src/content/logs",
    );
    let project = Sandbox::new(&[
        ("_config.yml", "collections:\n  logs:\n    output: true\n"),
        ("_logs/a.md", "---\n---\nA\n"),
    ]);
    refuses(&project, "mv _logs _notes", "looks for its pages at _logs");
}

#[test]
fn a_bare_entry_of_the_navigation_starts_at_the_sources() {
    let config = |page: &str| format!("site_name: Weir\nnav:\n  - Nets: {page}\n");
    changes(
        "mv docs/nets.md docs/gear/traps.md",
        &[("mkdocs.yml", &config("nets.md")), ("docs/nets.md", "Nets\n")],
        &[("mkdocs.yml", &config("gear/traps.md"))],
    );
}

#[test]
fn the_order_of_a_folder_is_listed_if_it_names_what_leaves() {
    let order = ("docs/.pages", "nav:\n  - eels.md\n  - gear\n");
    let files = [
        ("mkdocs.yml", "site_name: Weir\n"),
        order,
        ("docs/eels.md", "A\n"),
        ("docs/gear/a.md", "A\n"),
    ];
    let printed = changes("mv docs/gear docs/kit", &files, &[order]);
    assert!(printed.contains("docs/.pages:3:") && !printed.contains("docs/.pages:2:"), "{printed}");
}

#[test]
fn buttons_and_cards_that_name_a_source_follow() {
    let button =
        |name: &str| format!("{{{{< button relref=\"gear/{name}\" >}}}}Go{{{{< /button >}}}}\n");
    changes(
        "mv content/gear/nets.md content/gear/traps.md",
        &[
            ("hugo.toml", "baseURL = \"/\"\n"),
            ("content/a.md", &button("nets")),
            ("content/gear/nets.md", "A\n"),
        ],
        &[("content/a.md", &button("traps"))],
    );
    let card =
        |name: &str| format!("```{{card}}\n:link: gear/{name}\n:link-type: doc\n\nGo\n```\n");
    changes(
        "mv gear/nets.md gear/traps.md",
        &[
            ("conf.py", "extensions = [\"myst_parser\"]\n"),
            ("index.md", &card("nets")),
            ("gear/nets.md", "# A\n"),
        ],
        &[("index.md", &card("traps"))],
    );
}

#[test]
fn the_navbars_doc_follows() {
    let config = |id: &str| {
        format!(
            "export default {{ presets: [['classic', {{}}]], themeConfig: {{ navbar: {{ items: [{{ docId: '{id}' }}] }} }} }}\n"
        )
    };
    changes(
        "mv docs/nets.md docs/gear/",
        &[("docusaurus.config.js", &config("nets")), ("docs/nets.md", "Nets\n")],
        &[("docusaurus.config.js", &config("gear/nets"))],
    );
}

#[test]
fn a_file_that_git_ignores_keeps_its_own_links() {
    let files = [(".gitignore", "own/\n"), ("a.md", "A\n"), ("own/b.md", "[a](../a.md)\n")];
    changes("mv own/b.md b.md", &files, &[("b.md", "[a](a.md)\n")]);
    changes("mv own own/../ours/deep", &files, &[("ours/deep/b.md", "[a](../../a.md)\n")]);
    changes("mv own/b.md own/old/", &files, &[("own/old/b.md", "[a](../../a.md)\n")]);
}

#[test]
fn a_name_that_yaml_would_misread_stays_out_of_a_value_without_quotes() {
    let note = "---\nup: [[Weir]]\ndown: \"[[Weir]]\"\n---\n";
    for name in ["@dam", "Dam {old}", "% dam"] {
        let project = Sandbox::new(&[VAULT, ("Mill.md", note), ("Weir.md", "Low.\n")]);
        let output = project.run(&format!("mv Weir.md '{name}.md'"));
        assert!(output.exit == 1 && output.stdout.contains("Mill.md:2:"), "{output:?}");
        assert_eq!(project.read("Mill.md"), note.replace("\"[[Weir", &format!("\"[[{name}")));
    }
    let files = [VAULT, ("Mill.md", note), ("Weir.md", "Low.\n")];
    changes("mv Weir.md 'Low dam.md'", &files, &[("Mill.md", &note.replace("Weir", "Low dam"))]);
}

#[test]
#[cfg(unix)]
fn a_colon_in_a_name_makes_no_scheme() {
    let files = [("a.md", "[b](b.md)\n"), ("b.md", "B\n")];
    changes("mv b.md faq:weirs.md", &files, &[("a.md", "[b](./faq:weirs.md)\n")]);
}

#[test]
fn a_note_gets_no_escape_that_only_a_browser_reads() {
    let files = [VAULT, ("a.md", "[b](b.md)\n"), ("b.md", "B\n")];
    changes("mv b.md 'Q & A.md'", &files, &[("a.md", "[b](Q%20&%20A.md)\n")]);
}

#[test]
fn a_patch_moves_the_hidden_folders_of_a_folder_too() {
    let project = Sandbox::new(&[("d/a.md", "A\n"), ("d/.old/b.md", "B\n")]);
    let patch = project.run("mv d e --diff").stdout;
    assert!(patch.contains("rename to e/.old/b.md"), "{patch}");
}

#[test]
fn nothing_moves_to_where_it_would_be_lost() {
    let project = Sandbox::new(&[("a.md", "A\n")]);
    refuses(&project, "mv a.md .audit-backup/.partial/a.md", "no place for");
    refuses(&project, "mv a.md git~1", "git's own");
}

#[test]
#[cfg(unix)]
fn a_new_name_may_reach_the_project_through_a_symlink() {
    let project = Sandbox::new(&[("a.md", "A\n")]);
    let alias = project.root().with_file_name("alias");
    std::os::unix::fs::symlink(project.root(), &alias).unwrap();
    let output = project.run(&format!("mv '{0}/a.md' '{0}/new/b.md'", alias.display()));
    assert!(output.exit == 0 && project.exists("new/b.md"), "{output:?}");
}

#[test]
fn a_list_of_pages_takes_any_name_that_its_quotes_allow() {
    let config = |first: &str, second: &str| format!("nav:\n  - \"{first}\"\n  - B: {second}\n");
    let before = config("a.md", "b.md");
    let files = [("mkdocs.yml", &*before), ("docs/a.md", "A\n"), ("docs/b.md", "B\n")];
    changes("mv docs/a.md docs/@a.md", &files, &[("mkdocs.yml", &config("@a.md", "b.md"))]);
    changes(
        "mv docs/b.md 'docs/b [old].md'",
        &files,
        &[("mkdocs.yml", &config("a.md", "b [old].md"))],
    );
}
