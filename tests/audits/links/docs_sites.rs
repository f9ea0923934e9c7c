//! MkDocs, mdBook, Docusaurus and VitePress.

use super::verdicts;

#[test]
fn mkdocs_rewrites_only_markdown_links_to_files() {
    let page = "\
[a](b.md#soil-water) [b](../b/#_1) ![c](pear.svg) <img src=\"../pear.svg\"> [d](/old/)
<img src=\"pear.svg\" alt=\"BAD\">
[BAD](b.md#soil--water)
[BAD](b.md#own)
[BAD](later.md)
[MAYBE, from the theme](img/favicon.ico)
[MAYBE, from the theme](/css/base.css)
[BAD](/css/pears.css)
";
    let config = "\
site_url: !ENV ADDRESS
draft_docs: later.md
nav: [a.md, BAD.md, 'https://example.org']
plugins: [{redirects: {redirect_maps: {old.md: b.md}}}]
";
    verdicts(&[
        ("mkdocs.yml", config),
        ("docs/a.md", page),
        ("docs/b.md", "## Soil & water\n## 土\n## Plain {#own}\n"),
        ("docs/later.md", "Later\n"),
        ("docs/pear.svg", "<svg/>"),
    ]);
}

#[test]
fn mkdocs_includes_bring_ids_and_have_their_links_judged_on_the_page() {
    let page = "--8<-- \"bits/one.md\"\n\n{!bits/two.md!}\n\n[a](#one) [b](#two) [c](#own)\n[BAD](#three)\n\n## A { #own }\n";
    verdicts(&[
        ("mkdocs.yml", "INHERIT: base.yml\n"),
        ("base.yml", "markdown_extensions: [attr_list]\n"),
        ("docs/a.md", page),
        ("bits/one.md", "## One\n\n--8<-- \"docs/a.md\"\n\n[a](a.md)\n[BAD](two.md)\n"),
        ("bits/two.md", "## Two\n"),
    ]);
}

#[test]
fn mkdocs_builds_a_readme_that_a_pattern_takes_back() {
    verdicts(&[
        ("mkdocs.yml", "site_name: Port\nexclude_docs: |\n  README.md\n  !/quay/README.md\n"),
        ("docs/index.md", "[a](/quay/)\n[BAD](/mole/)\n[MAYBE](/sitemap.xml.gz)\n"),
        ("docs/quay/README.md", "# Quay\n"),
        ("docs/mole/README.md", "# Mole\n"),
    ]);
}

#[test]
fn mkdocs_plugins_add_folders_and_translations() {
    let config =
        "plugins:\n- gen-files\n- i18n: {languages: [{locale: en, default: true}, {locale: de}]}\n";
    verdicts(&[
        ("mkdocs.yml", config),
        (
            "docs/a.de.md",
            "[a](b.md#pflege) [b](c.md)\n[MAYBE](made/x.md)\n[BAD](d.md)\n![BAD](art/x.png)\n",
        ),
        ("docs/b.de.md", "## Pflege\n"),
        ("docs/b.en.md", "## Care\n"),
        ("docs/c.en.md", "C\n"),
    ]);
}

#[test]
fn mdbook_builds_only_its_chapters() {
    let page = "\
[a](care/index.md#own) [b](index.html) [c](care/index.html#moved) <a href=\"a.md#shared\">d</a>
[BAD](care/README.md)
[BAD](loose.md)
[MAYBE](../std/index.html)
[MAYBE](/elsewhere/)

{{#include shared.md}}
";
    let config = "[build]\ncreate-missing = false\n[output.html.redirect]\n\"/care/index.html#moved\" = \"a.html\"\n";
    verdicts(&[
        ("book.toml", config),
        ("src/SUMMARY.md", "- [A](a.md)\n- [Care](care/README.md)\n"),
        ("src/a.md", page),
        ("src/care/README.md", "## Care {#own}\n"),
        ("src/shared.md", "## Shared\n"),
        ("src/loose.md", "Loose\n"),
    ]);
}

#[test]
fn docusaurus_has_versions_locales_and_several_plugins() {
    let config = "\
const route = 'manual';
export default {
  baseUrl: '/farm/',
  i18n: { defaultLocale: 'en', locales: ['en', 'de'] },
  presets: [['classic', { docs: { routeBasePath: route } } satisfies Options]],
  plugins: [[require.resolve('@docusaurus/plugin-content-docs'), { id: 'lore', path: 'lore', routeBasePath: 'tales' }]],
};
";
    let page = "\
[a](2-care/1-water.md#own) [b](care/water) [c](/manual/old) [d](/tales/owl) [e](/de/manual/next/a)
[BAD](../lore/owl.md)
[BAD](/manual/a)
[BAD](./2-care/1-water.md#water)
<a href=\"/tales/owl\">BAD</a>
![BAD](@site/static/none.png)
[MAYBE](/manual/next/tags/dry)
";
    verdicts(&[
        ("docusaurus.config.ts", config),
        ("versions.json", "[\"1.0\"]"),
        ("docs/a.md", page),
        ("docs/2-care/1-water.md", "# Water\n\n## Often {#own}\n"),
        (
            "i18n/de/docusaurus-plugin-content-docs/current/2-care/1-water.md",
            "[a](../a.md) [b](#oft)\n\n## Oft\n",
        ),
        ("versioned_docs/version-1.0/old.md", "Old\n"),
        ("lore/owl.md", "Owl\n"),
    ]);
}

#[test]
fn a_computed_base_lets_a_first_segment_pass() {
    verdicts(&[
        ("docusaurus.config.js", "module.exports = { baseUrl: process.env.BASE ?? '/' }"),
        ("docs/a.md", "[a](/docs/a) [b](/farm/docs/a)\n[BAD](/farm/docs/b)\n"),
    ]);
}

#[test]
fn a_version_that_the_build_copies_into_place_is_unknown() {
    verdicts(&[
        ("docusaurus.config.js", "module.exports = { baseUrl: '/' }"),
        ("versions.json", "[\"2\", \"1\"]"),
        ("docs/a.md", "[MAYBE](/docs/a)\n[MAYBE](/docs/1/gone)\n[BAD](/docs/b)\n"),
    ]);
}

#[test]
fn vitepress_adds_the_base_and_follows_rewrites() {
    let page = "\
[a](./b#_1-soil) [b](/b.md#1.-Soil) [c](/trees/pear) ![d](/pear.svg)
[BAD](/farm/b)
[BAD](/en/b)
[MAYBE](/kinds/any)

<Teleport to=\"body\">A</Teleport>
";
    let config =
        "export default defineConfig({ base: '/farm/', rewrites: { 'en/:rest*': ':rest*' } })";
    verdicts(&[
        (".vitepress/config.ts", config),
        ("en/a.md", page),
        ("en/b.md", "## 1. Soil\n"),
        ("en/trees/pear.md", "Pear\n"),
        ("kinds/[kind].md", "Kind\n"),
        ("public/pear.svg", "<svg/>"),
    ]);
}

#[test]
fn a_comment_that_a_mkdocs_hook_may_expand_opens_its_page() {
    let findings = |config: &str, comment: &str| {
        let page = format!("# Knots\n\n<!-- {comment} -->\n\nSee [the bend](#knot.bend).\n");
        let files = [("mkdocs.yml", config), ("docs/index.md", &page)];
        crate::testing::check("content --select link-anchor-broken", &files).lines().count()
    };
    let (plain, hooked) = ("site_name: A\n", "site_name: A\nhooks: [knots.py]\n");
    assert_eq!(findings(hooked, "md:knot bend"), 0);
    assert_eq!([findings(hooked, "Note: redraw"), findings(plain, "md:knot bend")], [1, 1]);
}

#[test]
fn labels_may_come_from_a_file_that_mkdocs_appends_to_every_page() {
    let findings = |config: &str| {
        let page = "# Knots\n\nSee [the guild][guild] and [home][h].\n\n[h]: index.md\n";
        let files = [("mkdocs.yml", config), ("docs/index.md", page)];
        crate::testing::check("content --select malformed-link", &files).lines().count()
    };
    let appending = "markdown_extensions:\n  - pymdownx.snippets:\n      auto_append: [links.md]\n";
    assert_eq!([findings("site_name: A\n"), findings(appending)], [1, 0]);
}

#[test]
fn including_a_file_of_definitions_leaves_a_page_closed() {
    verdicts(&[
        ("book.toml", "[book]\n"),
        ("src/SUMMARY.md", "- [A](a.md)\n"),
        ("src/a.md", "# Pears\n\n[BAD](#plums)\n\n{{#include links.md}}\n"),
        ("src/links.md", "[shop]: https://orchard.example/\n"),
    ]);
}

#[test]
fn mkdocs_reads_yaml_and_markdown_as_python_does() {
    let page = "\
[a](b.html#moor) [b](b.html#chart) [c](b.html#ebb)
[BAD](b/)
[MAYBE](/llms.txt)
";
    verdicts(&[
        ("mkdocs.yml", "use_directory_urls: off\nplugins: [llmstxt]\n"),
        ("docs/a.md", page),
        (
            "docs/b.md",
            "##Moor\n\n/// caption | #chart\n///\n\n/// tip\n    attrs: {id: ebb}\n///\n",
        ),
    ]);
}

#[test]
fn a_docusaurus_title_takes_an_id_that_it_does_not_print() {
    verdicts(&[
        (
            "docusaurus.config.js",
            "module.exports = { baseUrl: '/', markdown: { format: 'detect' } }\n",
        ),
        (".gitignore", "docs/made.md\n"),
        (
            "docs/a.md",
            "# Weir\n\n## Weir\n\n[a](#weir-1)\n[BAD](#weir)\n[MAYBE](/docs/made)\n\n    [code](none.md)\n",
        ),
    ]);
}

#[test]
fn front_matter_is_faulty_only_if_the_sites_parser_refuses_it() {
    let faults = |config, page| {
        let files = [config, ("docs/a.md", page)];
        crate::testing::check("content --select fm-yaml-malformed", &files).lines().count()
    };
    let (mkdocs, vitepress) = (("mkdocs.yml", "site_name: A\n"), (".vitepress/config.js", ""));
    let (repeated, unclosed) = ("---\na: 1\na: 2\n---\nText\n", "---\nlayout: home\n\ntitle: A\n");
    assert_eq!([faults(mkdocs, repeated), faults(vitepress, repeated)], [0, 1]);
    assert_eq!([faults(mkdocs, unclosed), faults(vitepress, unclosed)], [1, 0]);
    assert_eq!(faults(mkdocs, "---\ntags: [\n\tebb,\n\tflow\n]\n---\nText\n"), 0);
    assert_eq!(faults(mkdocs, "---\ntags:\n\t- ebb\n---\nText\n"), 1);
}

#[test]
fn a_chapter_that_is_still_to_be_written_is_no_empty_link() {
    let files =
        [("book.toml", ""), ("src/SUMMARY.md", "- [A](a.md)\n- [B]()\n"), ("src/a.md", "[B]()\n")];
    let found = crate::testing::check("content --select link-empty-href", &files);
    assert!(found.starts_with("src/a.md") && found.lines().count() == 1, "{found}");
}

#[test]
fn a_block_of_api_docs_has_ids_of_its_own() {
    verdicts(&[
        ("mkdocs.yml", "site_name: Weir\nplugins: [mkdocstrings]\n"),
        ("docs/a.md", "::: weir.nets\n\n[MAYBE](#weir.nets)\n"),
        ("docs/b.md", "### ::: weir.nets\n\n[MAYBE](#weir.nets)\n"),
        ("docs/c.md", "### Nets\n\n[BAD](#weir.nets)\n"),
    ]);
}

#[test]
fn docusaurus_builds_only_what_include_names() {
    let config =
        "export default { presets: [['classic', { docs: { include: ['{fish,gear}/*.md'] } }]] }\n";
    verdicts(&[
        ("docusaurus.config.js", config),
        ("docs/fish/eel.md", "[a](../gear/net.md)\n[BAD](../notes/old.md)\n"),
        ("docs/gear/net.md", "Net\n"),
        ("docs/notes/old.md", "Old\n"),
    ]);
}
