use super::{Sandbox, changes, refuses};

#[test]
fn equal_headings_are_numbered_anew() {
    changes(
        "rename a.md#oil Grease",
        &[
            ("a.md", "## Oil\n\n## Oil\n\n## Grease\n\n[a](#oil)\n"),
            ("b.md", "[a](a.md#oil) [b](a.md#oil-1) [c](a.md#grease)\n"),
        ],
        &[
            ("a.md", "## Grease\n\n## Oil\n\n## Grease\n\n[a](#grease)\n"),
            ("b.md", "[a](a.md#grease) [b](a.md#oil) [c](a.md#grease-1)\n"),
        ],
    );
}

#[test]
fn only_the_words_of_a_heading_change() {
    let headings = [
        ("## *Oil* ##\n", "## Grease ##\n"),
        ("## [Oil](https://example.org)\r\n", "## Grease\r\n"),
        ("Oil\n---\n", "Grease\n---\n"),
        ("> ## `Oil` <a id=\"x\"></a>\n", "> ## Grease <a id=\"x\"></a>\n"),
    ];
    for (before, after) in headings {
        changes("rename a.md#oil Grease", &[("a.md", before)], &[("a.md", after)]);
    }
}

#[test]
fn an_id_of_its_own_stays_with_the_links_to_it() {
    let link = "[a](/a/#fat)\n";
    changes(
        "rename content/a.md#fat Grease",
        &[
            ("hugo.toml", "title = 'Mill'\n"),
            ("content/a.md", "## Oil {#fat}\n"),
            ("content/b.md", link),
        ],
        &[("content/a.md", "## Grease {#fat}\n"), ("content/b.md", link)],
    );
}

#[test]
fn the_new_id_is_the_sites_own_on_each_page_that_includes_the_heading() {
    changes(
        "rename docs/a.md#oil 'Fat & grease'",
        &[
            ("mkdocs.yml", "markdown_extensions: [pymdownx.snippets]\n"),
            ("parts/oil.md", "## Oil\n"),
            ("docs/a.md", "--8<-- \"parts/oil.md\"\n"),
            ("docs/b.md", "[a](a.md#oil)\n"),
        ],
        &[("parts/oil.md", "## Fat & grease\n"), ("docs/b.md", "[a](a.md#fat-grease)\n")],
    );
}

#[test]
fn a_note_is_linked_by_the_words() {
    changes(
        "rename Ida.md#Past 'Youth: at sea'",
        &[
            (".obsidian/app.json", "{}"),
            ("Ida.md", "## Past\n\n### Ships\n"),
            ("Log.md", "[[Ida#Past|then]] ![[Ida#Past#Ships]]\n"),
        ],
        &[("Log.md", "[[Ida#Youth at sea|then]] ![[Ida#Youth at sea#Ships]]\n")],
    );
}

#[test]
fn what_is_no_heading_is_refused() {
    let project = Sandbox::new(&[("a.md", "Oil\n---\n\n<a id=\"x\"></a>\n")]);
    refuses(&project, "rename a.md Grease", "FILE#ID");
    refuses(&project, "rename a.md#fat Grease", "has no id `#fat`");
    refuses(&project, "rename a.md#x Grease", "no Markdown heading");
    refuses(&project, "rename a.md#oil ' '", "one line");
    refuses(&project, "rename a.md#oil '> Grease'", "no longer be a heading");
}

#[test]
fn a_heading_may_be_called_top() {
    let [top, peak] = ["Top", "Peak"].map(|it| format!("## {it}\n\n[a](#{})\n", it.to_lowercase()));
    changes("rename a.md#top Peak", &[("a.md", &top)], &[("a.md", &peak)]);
    changes("rename a.md#peak Top", &[("a.md", &peak)], &[("a.md", &top)]);
}

#[test]
fn a_file_that_git_ignores_keeps_its_links_to_itself() {
    let files = [(".gitignore", "a.md\n"), ("a.md", "## Oil\n\n[a](#oil)\n")];
    changes("rename a.md#oil Tar", &files, &[("a.md", "## Tar\n\n[a](#tar)\n")]);
}
