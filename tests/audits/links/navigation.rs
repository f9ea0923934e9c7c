//! Links outside the body of a page: in menus, front matter, layouts and redirects.

use super::{LINK_RULES, verdicts};
use crate::testing::fixed;

#[test]
fn a_vitepress_sidebar_and_home_page_have_links() {
    let config = "\
const group = { text: 'Boats', base: '/boats/', items: [
  { text: 'Punt', link: 'punt' },
  { text: 'BAD', link: 'skiff' },
] }
export default { themeConfig: {
  // nav: [{ text: 'Later', link: '/later' }],
  sidebar: [group, { text: 'Far', link: 'https://far.example' }],
} }
";
    let home = "---\nhero:\n  actions:\n    - link: /boats/punt\n    - link: /BAD\n---\n";
    verdicts(&[(".vitepress/config.js", config), ("index.md", home), ("boats/punt.md", "Flat\n")]);
}

#[test]
fn a_docusaurus_sidebar_names_docs_by_id_and_its_components_link_too() {
    let sidebars = "\
module.exports = { side: [
  'boats/punt',
  { type: 'category', label: 'More', items: [{ type: 'doc', id: 'BAD' }] },
] }
";
    verdicts(&[
        ("docusaurus.config.js", "module.exports = { baseUrl: '/' }\n"),
        ("sidebars.js", sidebars),
        (
            "docs/boats/01-punt.mdx",
            "import Tip from '@site/src/components/Tip'\n\nA <Tip /> here\n",
        ),
        (
            "src/components/Tip.js",
            "<Link to=\"/docs/boats/punt\">a</Link>\n<Link to=\"/docs/BAD\">b</Link>\n",
        ),
        ("src/components/Spare.js", "<Link to=\"/docs/none\">never shown</Link>\n"),
    ]);
}

#[test]
fn a_hugo_menu_and_layout_have_links() {
    let config = "baseURL: /\nmenus:\n  main:\n  - url: /punt/\n  - url: /BAD/\n  - pageRef: /punt\n  - {name: Fleet, url: /fleet/}\n  - {parent: Fleet, url: /punt/}\n";
    let layout = "<a href=\"{{ \"punt/\" | relURL }}\">a</a>\n<a href=\"/BAD/\">b</a>\n<!-- <a href=\"/none/\"> -->\n<a href=\"{{ .Permalink }}\">c</a>\n";
    verdicts(&[
        ("hugo.yaml", config),
        ("layouts/baseof.html", layout),
        ("content/punt.md", "Flat\n"),
    ]);
}

#[test]
fn a_redirect_must_end_at_a_page() {
    verdicts(&[
        ("hugo.toml", "baseURL = \"/\"\n"),
        (
            "static/_redirects",
            "/old /punt/\n/lost /punt/BAD/\n/BAD-1 /BAD-2\n/BAD-2 /BAD-1\n/any/* /punt/:splat\n",
        ),
        ("content/punt.md", "[a](/old)\n[b](/BAD-1)\n[MAYBE](/old#stern)\n"),
    ]);
}

#[test]
fn a_fix_is_written_into_the_config() {
    let files = [("mkdocs.yml", "nav:\n  - Boats: 'Punt.md'\n"), ("docs/punt.md", "Flat\n")];
    assert_eq!(fixed(LINK_RULES, &files), "nav:\n  - Boats: 'punt.md'\n");
}

#[test]
fn a_minified_library_is_no_layout() {
    verdicts(&[
        ("mkdocs.yml", "site_url: https://weir.example/\ntheme:\n  custom_dir: look\n"),
        ("docs/index.md", "Weirs\n"),
        ("look/main.html", "<a href=\"/nets/\">BAD</a>\n"),
        ("look/js/dom.min.js", "probe.innerHTML=\"<a href='/a'>a</a>\"\n"),
    ]);
}

#[test]
fn a_menu_entry_may_head_the_pages_of_a_folder_that_is_no_page() {
    let config = "\
baseURL = \"/\"
[[menu.main]]
identifier = \"gear\"
url = \"/docs/gear/\"
[[menu.main]]
identifier = \"fish\"
url = \"/docs/fish/\" # BAD
";
    verdicts(&[("hugo.toml", config), ("content/docs/gear/net.md", "Net\n")]);
}

#[test]
fn a_sample_in_a_raw_string_is_no_link() {
    let layout =
        "{{ $sample := `\n<a href=\"/sample/\">Sample</a>\n` }}\n<a href=\"/gone/\">BAD</a>\n";
    verdicts(&[
        ("hugo.toml", "baseURL = \"/\"\n"),
        ("content/a.md", "A\n"),
        ("layouts/baseof.html", layout),
    ]);
}
