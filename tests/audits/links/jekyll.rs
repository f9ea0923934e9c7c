//! Jekyll.

use super::verdicts;

const GEMFILE: (&str, &str) = ("Gemfile", "gem \"jekyll\"\n");

#[test]
fn posts_pages_and_collections_have_their_permalinks() {
    let config = "\
permalink: /:categories/:year/:day/:title/
collections: {trees: {output: true}}
defaults: [{scope: {path: help}, values: {permalink: /faq/:basename/}}]
";
    let page = "\
---
---
[a](/farm/log/2020/05/thaw/) [b](/farm/log/2020/06/thaw/) [c](/trees/pear/) [d](/faq/water/) [e](/main.css)
[BAD](/farm/log/2020/08/thaw/)
[BAD](/help/water/)
[BAD](help/water.md)
[BAD](/_hidden/a.txt)
";
    verdicts(&[
        GEMFILE,
        ("_config.yml", config),
        ("index.md", page),
        (
            "farm/_posts/2020-03-01-thaw.md",
            "---\ncategories: Log\ndate: 2020-03-05 23:00 -0800\n---\nA\n",
        ),
        ("_trees/pear.md", "---\n---\nA\n"),
        ("help/water.md", "---\n---\nA\n"),
        ("main.scss", "---\n---\n"),
        ("_hidden/a.txt", "A\n"),
    ]);
}

#[test]
fn liquid_with_one_value_is_followed() {
    let page = "\
---
---
[a]({{ site.baseurl }}b.html) [b]({{ 'b.html#own' | relative_url }}) [c]({{ site.baseurl }}{% link b.md %}#shared)
[BAD]({{ site.url }}{{ site.baseurl }}/c.html)
[BAD]({% post_url 2020-01-01-none %})
[BAD](b.html#replaced)
[MAYBE]({{ page.next }})
";
    verdicts(&[
        GEMFILE,
        ("_config.yml", "baseurl: /farm/\n"),
        ("a.md", page),
        ("b.md", "---\n---\n## Replaced\n{: #own}\n\n{% include shared.md %}\n"),
        ("_includes/shared.md", "## Shared\n\n[BAD](none.html)\n"),
    ]);
}

#[test]
fn without_a_gemfile_what_works_on_the_code_host_passes() {
    verdicts(&[
        ("docs/_config.yml", "title: Farm\n"),
        (
            "docs/index.md",
            "[a](care/README.md) [b](care/) [c](/farm/care/) [d](../LICENSE)\n[BAD](none.md)\n",
        ),
        ("docs/care/README.md", "# Care\n"),
        ("LICENSE", ""),
    ]);
}

#[test]
fn a_date_may_be_in_words_and_any_file_may_have_a_permalink() {
    let page = "---\n---\n[a](/2020/06/02/eels.html) [b](/tides.json) [c](/#ebb)\n[BAD](/2020/01/01/eels.html)\n[BAD](/#flow)\n";
    verdicts(&[
        ("_config.yml", "baseurl: ''\n"),
        ("a.md", page),
        ("index.md", "---\n---\n## Ebb\n"),
        ("_posts/2020-01-01-eels.md", "---\ndate: 2nd June 2020\n---\nA\n"),
        ("data/table.json", "---\npermalink: /tides.json\n---\n[]\n"),
    ]);
}

#[test]
fn a_text_with_front_matter_is_a_page_of_its_collection() {
    verdicts(&[
        ("_config.yml", "collections:\n  knots:\n    output: true\n    permalink: /knots/:name/\n"),
        ("_knots/bowline.txt", "---\ntitle: Bowline\n---\nA loop.\n"),
        ("index.md", "---\n---\n[a](/knots/bowline/)\n[BAD](/knots/reef/)\n"),
    ]);
}

#[test]
fn an_include_that_shows_its_parameter_adds_no_id() {
    verdicts(&[
        ("_config.yml", "title: Knots\n"),
        ("_includes/aside.html", "<aside>\n{{ include.text }}\n</aside>\n"),
        ("index.md", "---\n---\n{% include aside.html text=\"Pull\" %}\n\n[BAD](#reef)\n"),
    ]);
}

#[test]
fn links_to_sources_are_rewritten_in_collections_only_on_request() {
    let config = "plugins: [jekyll-relative-links]\ncollections: {trees: {output: true}}\n";
    let with = |options: &str, text: &str| {
        verdicts(&[
            GEMFILE,
            ("_config.yml", &format!("{config}{options}")),
            ("index.md", "---\n---\n[a](_trees/pear.md)\n"),
            ("_trees/pear.md", &format!("---\n---\n[{text}](../index.md)\n")),
            ("_posts/2020-03-01-thaw.md", &format!("---\n---\n[{text}](../index.md)\n")),
        ]);
    };
    with("", "BAD");
    with("relative_links: {collections: true}\n", "home");
}

#[test]
fn rarer_kinds_of_file_have_their_urls() {
    let config = "\
collections: {trees: {output: true, permalink: /:collection/:name/}}
defaults: [{scope: {path: farm/*/map.md}, values: {permalink: /maps/:path/}}]
";
    let page = "\
---
---
[a](/trees/bud.png) [b](/2020/03/01/thaw.html) [c](/skin.css) [d](/old.html)
[e](/maps/farm/east/) [f](/farm/east/barn.html)
[BAD](/trees/img/bud.png)
[BAD](/farm/east/map.html)
";
    verdicts(&[
        GEMFILE,
        ("_config.yml", config),
        ("index.md", page),
        ("_trees/img/bud.png", ""),
        ("_posts/2020-03-01-thaw.html", "<p>A</p>\n"),
        ("style/main.scss", "---\npermalink: /skin.css\n---\n"),
        ("old.mkd", "---\n---\nA\n"),
        ("farm/east/map.md", "---\n---\nA\n"),
        ("farm/east/barn.md", "---\n---\nA\n"),
    ]);
}
