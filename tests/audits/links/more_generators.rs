//! The generators that are a row of data and a few functions. The fixtures of those that install
//! were compared with real builds.

use super::verdicts;

#[test]
fn sphinx_links_name_files_documents_and_labels() {
    let config = r#"# The mill's manual
extensions = [
    "myst_parser",  # not "autodoc"
]
myst_heading_anchors = 2
exclude_patterns = ["old"]
"#;
    let home = r#"# Mill

[](gear/wheel.md) [a](gear/wheel) [b](/gear/wheel.md#oak--elm) [c](gear/wheel.md#oak-elm)
[d](the-race) [e](#The-Race) [MAYBE](#sluice) [g](gate.rst) {doc}`gear/wheel` {ref}`h <the-race>`
[i](../notes.txt) ![j](gear/cog.svg) [k](#from-above) [l](genindex)
[BAD](gear/weel.md)
[BAD](gear/weel)
[BAD](#the-pond)
[BAD](gear/wheel.md#ash)
{ref}`BAD <the-pond>`
![BAD](cog.svg)

```{toctree}
:hidden:

Wheel <gear/wheel>
gate
BAD
```

````{note}
[a](gear/wheel.md)
[BAD](stone.md)

```md
[shown, not followed](stone.md)
```
````

```{include} ../above.md
```
"#;
    let wheel = r#"# Wheel

## Oak & elm

(the-race)=
## Race

```{figure} BAD.svg
```
"#;
    let gate = r#".. _sluice:

Gate
====
"#;
    verdicts(&[
        ("docs/conf.py", config),
        ("docs/index.md", home),
        ("docs/gear/wheel.md", wheel),
        ("docs/gate.rst", gate),
        ("docs/gear/cog.svg", "<svg/>"),
        ("notes.txt", "Notes\n"),
        ("above.md", "## From above\n"),
    ]);
}

#[test]
fn sphinx_extensions_may_know_a_name() {
    let home = r#"# Mill

## Oak & elm

[MAYBE](mill.Wheel)
[MAYBE](#mill.Wheel.turn)
[MAYBE](#Wheel)
[BAD](#oak--elm)
[BAD](wheel.md)
"#;
    verdicts(&[
        ("conf.py", "extensions = [\"myst_parser\"]\nextensions += [\"sphinx.ext.autodoc\"]\n"),
        ("index.md", home),
    ]);
}

#[test]
fn a_sphinx_label_may_stand_in_an_included_file() {
    verdicts(&[
        ("docs/conf.py", "extensions = ['myst_parser']\n"),
        ("docs/index.md", "# Port\n\n{ref}`mooring` [a](#mooring)\n\n{ref}`BAD`\n"),
        ("docs/guide.md", "# Guide\n\n```{include} ../README.md\n```\n"),
        ("README.md", "(mooring)=\n## Tying up\n"),
    ]);
}

#[test]
fn a_sphinx_extension_may_be_added_later() {
    let with = |addition: &str, name: &str| {
        verdicts(&[
            ("docs/conf.py", &format!("extensions = ['myst_parser']\n{addition}\n")),
            ("docs/index.md", &format!("# Port\n\n{{ref}}`{name}`\n")),
        ]);
    };
    with("extensions.append('sphinx.ext.autosectionlabel')", "MAYBE");
    with("if full:\n    extensions += [\n        'sphinx.ext.autosectionlabel',\n    ]", "MAYBE");
    with("# extensions.append('sphinx.ext.autosectionlabel')", "BAD");
}

#[test]
fn a_myst_link_is_never_left_to_the_browser() {
    verdicts(&[
        ("conf.py", "extensions = [\"myst_parser\"]\n"),
        ("index.md", "[a](mill/wheel)\n[BAD](mill/sluice)\n[BAD](sluice)\n"),
        ("mill/wheel.md", "# Wheel\n"),
    ]);
}

#[test]
fn a_sphinx_config_that_writes_sources_may_make_any_label() {
    let config = "extensions = [\"myst_parser\"]\nPath(\"parts.md\").write_text(table())\n";
    verdicts(&[("conf.py", config), ("index.md", "[MAYBE](sluice)\n[BAD](mill/sluice.md)\n")]);
}

#[test]
fn eleventy_pages_are_at_their_permalinks() {
    let config = r#"module.exports = function (config) {
  config.addPassthroughCopy({ art: "img" });
  // config.addPassthroughCopy("spare");
  return { dir: { input: "src" } };
};
"#;
    let home = r#"[a](/hive/) [b](/log/first-swarm/) [c](/combs.html) [d](/shed/) [e](/img/bee.svg)
[f]({{ '/tools/smoker/' | url }}) [g](/hive/#lid)
[BAD](hive/hive.md)
[BAD](/notes/one/)
[BAD](/secret/)
[BAD](/spare/x.svg)
[BAD](/hive/#frames)
"#;
    let one = r#"---
title: First Swarm
---

![BAD](one.svg)
"#;
    let page = r#"---
permalink: "tools/{{ page.fileSlug }}/index.html"
---
Smoke
"#;
    let comb = r#"---
permalink: /combs.html
---
Comb
"#;
    let secret = r#"---
permalink: false
---
Hush
"#;
    verdicts(&[
        ("eleventy.config.js", config),
        ("src/index.md", home),
        ("src/hive/hive.md", "## Frames\n\n<p id=\"lid\">Lid</p>\n"),
        ("src/notes/notes.json", "{ \"permalink\": \"/log/{{ title | slugify }}/\" }"),
        ("src/notes/one.md", one),
        ("src/notes/one.svg", "<svg/>"),
        ("src/tools/2024-05-01-smoker.md", page),
        ("src/comb.md", comb),
        ("src/secret.md", secret),
        ("src/shed.njk", "<p>Shed</p>\n"),
        ("art/bee.svg", "<svg/>"),
        ("spare/x.svg", "<svg/>"),
    ]);
}

#[test]
fn eleventy_plugins_give_ids_and_follow_paths() {
    let config = r#"import { IdAttributePlugin, InputPathToUrlTransformPlugin } from "@11ty/eleventy";
export default function (config) {
  config.addPlugin(IdAttributePlugin);
  config.addPlugin(InputPathToUrlTransformPlugin);
}
"#;
    let home = r#"[a](hive.md#wax-and-honey) [b](/hive/#creme-v1-2)
[BAD](hive.md#wax--honey)
[BAD](hiv.md)
[MAYBE](/kinds/queen/)
"#;
    let kinds = r#"---
kinds: [queen]
pagination: { data: kinds, size: 1, alias: kind }
permalink: "/kinds/{{ kind }}/"
---
Kind
"#;
    verdicts(&[
        ("eleventy.config.mjs", config),
        ("index.md", home),
        ("hive.md", "## Wax & honey\n\n## Crème v1.2\n"),
        ("kinds.njk", kinds),
        ("README.md", "[a](hive.md)\n"),
    ]);
}

#[test]
fn zola_slugs_paths_and_follows_marked_links() {
    let config = r#"base_url = "https://weir.example"
taxonomies = [{ name = "tags" }]
[languages.fr]
[link_checker]
internal_level = "warn"
"#;
    let home = r#"+++
+++
[a](@/fish/2024-03-01-Brown_Trout.md#ete-a-l-eau) [b](/fish/brown-trout/) [c](/fr/fish/carpe/)
[d](/old/) [e](/tags/fresh-water/) [f](/fish/) [g](/fish/eel/eel.svg) [h](/net.svg) [i](/fish/ri-ben/)
[BAD](@/fish/pike.md)
[BAD](@/fish/eel/index.md#fins)
[BAD](fish/eel/index.md)
[BAD](/fish/later/)
[BAD](/tags/salt/)
"#;
    let page = r#"+++
aliases = ["old"]
[taxonomies]
tags = ["Fresh Water"]
+++
## Été à l'eau
"#;
    let carp = r#"+++
slug = "Carpe"
+++
Carpe
"#;
    let later = r#"+++
draft = true
+++
Later
"#;
    let other_home = r#"+++
+++
![a](eel.svg)

{{ rule(width=2) }}
"#;
    verdicts(&[
        ("config.toml", config),
        ("content/_index.md", home),
        ("content/fish/_index.md", "+++\n+++\n"),
        ("content/fish/2024-03-01-Brown_Trout.md", page),
        ("content/fish/carp.fr.md", carp),
        ("content/fish/_index.fr.md", "+++\n+++\n"),
        ("content/fish/日本.md", "+++\n+++\nKoi\n"),
        ("content/fish/later.md", later),
        ("content/fish/eel/index.md", other_home),
        ("content/fish/eel/eel.svg", "<svg/>"),
        ("static/net.svg", "<svg/>"),
        ("templates/shortcodes/rule.html", "<hr>\n"),
    ]);
}

#[test]
fn zensical_has_attribute_lists_unless_it_lists_extensions() {
    let config = "[project]\nsite_name = \"Fold\"\nnav = [{ Home = \"index.md\" }, \"BAD.md\"]\n";
    let home = r#"## Ewes {#flock}

## Hay & oats

[a](#flock) [b](#hay-oats) [c](pen.md)
[BAD](#ewes)
[BAD](pens.md)
"#;
    let pen =
        "[a](index.md) <img src=\"gate.svg\" alt=\"b\"> ![c](gate.svg) [d](./)\n[BAD](pens/)\n";
    let other_config =
        "[project]\nsite_name = \"Fold\"\n[project.markdown_extensions.pymdownx.tabbed]\n";
    verdicts(&[
        ("one/zensical.toml", config),
        ("one/docs/index.md", home),
        ("one/docs/pen.md", pen),
        ("one/docs/gate.svg", "<svg/>"),
        ("two/zensical.toml", other_config),
        ("two/docs/index.md", "## Ewes {#flock}\n\n[BAD](#flock)\n"),
    ]);
}

#[test]
fn quartz_finds_a_note_by_its_name_or_from_the_root() {
    let config = r#"export default {
  configuration: { ignorePatterns: ["private"] },
  plugins: [Plugin.CrawlLinks({ markdownLinkResolution: "shortest" })],
}
"#;
    let walls = r#"[[Old Oak]] [[Old Oak#Bark & Leaves|a]] [b](Old%20Oak.md) [[trees/]] [[Grandfather]] ![[bark.svg]]
[[Old Oak#^ring]] [c](moss/twin.md) %% [[unwritten]] %%
[[BAD]]
[[Old Oak#BAD]]
[BAD](twin.md)
[BAD](private/diary.md)
[[tags/green|MAYBE]]
"#;
    let old_oak = r#"---
aliases: [Grandfather]
---
## Bark & Leaves

One for each year. ^ring
"#;
    verdicts(&[
        ("quartz.config.ts", config),
        ("content/moss/walls.md", walls),
        ("content/trees/Old Oak.md", old_oak),
        ("content/trees/bark.svg", "<svg/>"),
        ("content/trees/twin.md", "One\n"),
        ("content/moss/twin.md", "Two\n"),
        ("content/private/diary.md", "Hush\n"),
    ]);
}

#[test]
fn quartz_5_folds_case_and_follows_relative_paths() {
    let config =
        "plugins:\n  - source: crawl-links\n    options: { markdownLinkResolution: shortest }\n";
    verdicts(&[
        ("quartz.config.yaml", config),
        ("content/moss/walls.md", "[[old oak]] [a](../trees/Old%20Oak.md) [[twin]]\n[[BAD]]\n"),
        ("content/trees/Old Oak.md", "Oak\n"),
        ("content/trees/twin.md", "One\n"),
        ("content/moss/twin.md", "Two\n"),
    ]);
}

#[test]
fn mintlify_follows_navigation_snippets_and_redirects() {
    let config = "{ \"$schema\": \"https://mintlify.com/docs.json\", \"redirects\": { \"$ref\": \"./moved.json\" },\n  \"navigation\": { \"pages\": [\"index\", \"GET /oars\", { \"pages\": [\"boats/skiff\",\n  \"boats/BAD\"] }] } }\n";
    let home = r#"import Knots from "/snippets/knots.mdx";

[a](/dinghy) [b](/boats/skiff#oars-v1-2) [c](./boats/skiff#why-flat) [d](#bowline)
[e](/boats/skiff#param-length) ![f](/art/oar.svg)
<Card href="/boats/BAD">Card</Card>
[BAD](/boats/skiff#sails)
[BAD](/snippets/knots)

<Knots />
"#;
    let skiff = r#"## Oars v1.2

<Accordion title="Why flat?">Mud.</Accordion>

<ParamField query="length">Feet.</ParamField>
"#;
    verdicts(&[
        ("docs.json", config),
        ("moved.json", "[{ \"source\": \"/dinghy\", \"destination\": \"/boats/skiff\" }]"),
        ("index.mdx", home),
        ("boats/skiff.mdx", skiff),
        ("snippets/knots.mdx", "## Bowline\n"),
        ("art/oar.svg", "<svg/>"),
    ]);
}

#[test]
fn docsify_routes_start_at_the_root_and_images_at_the_page() {
    let home = "<script>\n  window.$docsify = { alias: { '/was/(.*)': '/press/$1' } }\n</script>\n";
    let other_home = "[a](press/) [b](/was/screw) [c](#/press/screw?id=oak-amp-iron) [d](press/screw.md#_2-turns)\n";
    let other_other_home = r#"[a](press/screw) ![b](vat.svg) [c](press/vat.svg ':ignore') [d](press/screw#own) [e](#pulp)

[](pulp.md ':include')

[BAD](screw.md)
[BAD](press/vat.svg)
[BAD](press/screw?id=oak--iron)
![BAD](press/vat.svg)
"#;
    let screw = r#"## Oak & iron

## 2 turns

## Thread :id=own
"#;
    verdicts(&[
        ("docs/index.html", home),
        ("docs/README.md", other_home),
        ("docs/press/README.md", other_other_home),
        ("docs/press/screw.md", screw),
        ("docs/press/pulp.md", "## Pulp\n"),
        ("docs/press/vat.svg", "<svg/>"),
    ]);
}

#[test]
fn docfx_follows_sources_includes_and_tables_of_contents() {
    let config = "{ \"metadata\": [{ \"dest\": \"api\" }],\n  \"build\": { \"content\": [{ \"files\": [\"**.md\", \"**/toc.yml\"], \"exclude\": [\"includes/**\"] }] } }\n";
    let warp = r#"[a](~/looms/weft.md#wool--flax) [b](weft.html) [c](#shuttle) [](xref:Loom.Reed)

# [Wide](#tab/wide)

[!INCLUDE [](../includes/shuttle.md)]

[BAD](~/weft.md)
[BAD](weft.md#silk)
[MAYBE](../api/Loom.Reed.yml)
"#;
    let shuttle = r#"## Shuttle

[a](../looms/weft.md)
[BAD](gone.md)
"#;
    verdicts(&[
        ("docfx.json", config),
        ("toc.yml", "- href: looms/\n- href: looms/warp.md\n- href: BAD.md\n"),
        ("looms/warp.md", warp),
        ("looms/weft.md", "## Wool & flax\n"),
        ("includes/shuttle.md", shuttle),
    ]);
}

#[test]
fn quarto_has_pandocs_ids_and_rewrites_links_to_sources() {
    let config = r#"project: { type: website }
website:
  site-url: https://tide.example
  navbar:
    left:
      - index.qmd
      - href: BAD.qmd
"#;
    let home = r#"[a](sea/neap.qmd#ebb-flow-v1.2) [b](/sea/neap.html#low) [c](old.html) [d](sea/chart.svg)
[e](#moon) [f](sea/neap.qmd#gauge)
[BAD](sea/neap.qmd#1-ebb--flow-v12)
[BAD](sea/neap.md)
![BAD](chart.svg)

{{< include _moon.qmd >}}
"#;
    let neap = r#"---
aliases: [../old.html]
---

## 1. Ebb & flow v1.2

## Low water {#low}

::: {#gauge}
A post.
:::

![a](/sea/chart.svg)
"#;
    verdicts(&[
        ("_quarto.yml", config),
        ("index.qmd", home),
        ("sea/neap.qmd", neap),
        ("_moon.qmd", "## Moon\n"),
        ("sea/chart.svg", "<svg/>"),
    ]);
}

#[test]
fn vuepress_follows_permalinks_and_its_menus() {
    let config = r#"module.exports = {
  base: '/forge/',
  themeConfig: {
    nav: [{ text: 'Tools', link: '/tools/' }],
    sidebar: { '/tools/': ['', ['tongs', 'Tongs'],
      'BAD'] },
  },
}
"#;
    let home = "[a](tools/README.md) [b](/tools/tongs.md#_2-jaws) [c](/grip/) ![d](/anvil.svg)\n[BAD](tools/tong.md)\n[BAD](tools/tongs.md#2-jaws)\n";
    let tongs = r#"---
permalink: /grip/
---

## 2 jaws

[a](./README.md)
"#;
    verdicts(&[
        ("docs/.vuepress/config.js", config),
        ("docs/README.md", home),
        ("docs/tools/README.md", "[a](./tongs.html) [b](../)\n"),
        ("docs/tools/tongs.md", tongs),
        ("docs/.vuepress/public/anvil.svg", "<svg/>"),
    ]);
}

#[test]
fn hexo_posts_are_where_the_pattern_puts_them() {
    let package =
        "{ \"hexo\": {}, \"dependencies\": { \"hexo\": \"*\", \"hexo-renderer-marked\": \"*\" } }";
    let config =
        "url: https://still.example\npermalink: :year/:i_month/:title/\npost_asset_folder: true\n";
    let home = r#"[a](/2024/3/First-Run/#Heads-Tails) [b](../cask.html) ![c](art/worm.svg) {% post_link First-Run %}
[BAD](/2024/3/First-Run/#heads--tails)
[BAD](/2024/03/First-Run/)
[BAD](../cask.md)
[MAYBE](/tags/rye/)
"#;
    let first_run = r#"---
date: 2024-03-09 12:00:00
tags: [rye]
---

## Heads & Tails

{% asset_img pot.svg %}
"#;
    let cask = r#"---
title: Cask
---
Oak
"#;
    verdicts(&[
        ("package.json", package),
        ("_config.yml", config),
        ("source/about/index.md", home),
        ("source/_posts/First-Run.md", first_run),
        ("source/_posts/First-Run/pot.svg", "<svg/>"),
        ("source/cask.md", cask),
        ("source/art/worm.svg", "<svg/>"),
    ]);
}

#[test]
fn nuxt_content_drops_numbers_and_knows_the_other_routes() {
    let config = "export default defineNuxtConfig({ modules: ['@nuxt/content'], routeRules: { '/old': { redirect: '/' } } })\n";
    let page = r#"[a](/salt/sea-pans#_2-rakes) [b](/salt) [c](/visit) [d](/old) ![e](/pan.svg)
[BAD](/1.salt/2.sea-pans)
[BAD](/salt/sea-pans#sieves)
[MAYBE](/shop/flakes)

::card{to="/salt/BAD"}
::
"#;
    verdicts(&[
        ("nuxt.config.ts", config),
        ("app/pages/[...slug].vue", "<template />\n"),
        ("app/pages/shop/[id].vue", "<template />\n"),
        ("app/pages/visit.vue", "<template />\n"),
        ("content/1.salt/1.index.md", page),
        ("content/1.salt/2.Sea Pans.md", "## 2 rakes\n"),
        ("public/pan.svg", "<svg/>"),
    ]);
}

#[test]
fn fumadocs_serves_a_collection_below_its_base() {
    let source = "import { route } from './shared';\nexport const source = loader({ baseUrl: route, source: docs });\n";
    let home = r#"[a](/manual/wick#own) [b](./(parts)/wick.mdx#tallow) [c](/)
[BAD](/docs/wick)
[BAD](/manual/wicks)
[BAD](/manual/wick#trim)
"#;
    let wick = "## Trim [#own]\n\n<include>../../../shared/tallow.mdx</include>\n";
    verdicts(&[
        ("package.json", "{ \"dependencies\": { \"fumadocs-core\": \"*\" } }"),
        ("next.config.mjs", "export default {}\n"),
        ("lib/shared.ts", "export const route = '/manual';\n"),
        ("lib/source.ts", source),
        ("app/manual/[[...slug]]/page.tsx", "export default Page\n"),
        ("app/(home)/page.tsx", "export default Page\n"),
        ("content/docs/index.mdx", home),
        ("content/docs/(parts)/wick.mdx", wick),
        ("shared/tallow.mdx", "## Tallow\n"),
    ]);
}

#[test]
fn gitbook_links_name_sources() {
    let home = r#"[a](hops/) [b](hops/#id-1.-pick-and-dry) [c](hops/README.md#oast) ![d](<.gitbook/assets/a b.svg>)
[BAD](/broken/pages/x1)
[BAD](hops/#kiln)
{% file src=".gitbook/assets/BAD.pdf" %}
"#;
    let other_home = "## 1. Pick & dry\n\n{% include \"../.gitbook/includes/oast.md\" %}\n";
    verdicts(&[
        (".gitbook.yaml", "root: ./book/\n"),
        ("book/SUMMARY.md", "* [a](README.md)\n* [BAD](gone.md)\n"),
        ("book/README.md", home),
        ("book/hops/README.md", other_home),
        ("book/.gitbook/includes/oast.md", "## Oast\n"),
        ("book/.gitbook/assets/a b.svg", "<svg/>"),
    ]);
}

#[test]
fn a_github_wiki_knows_its_pages_by_name() {
    let home = r#"[a](Dry-Walls#cope) [b](dry-walls) [[Dry Walls]] [[the walls|Dry Walls]] ![c](art/wall.svg)
[BAD](Wet-Walls)
[[Dry Walls|BAD]]
[BAD](Dry-Walls#foot)
[MAYBE](../issues)
"#;
    verdicts(&[
        ("Home.md", home),
        ("_Sidebar.md", "[a](Home)\n"),
        ("stone/Dry-Walls.md", "## Cope\n\n[a](Home)\n"),
        ("art/wall.svg", "<svg/>"),
    ]);
}

#[test]
fn what_an_earlier_generator_left_behind_marks_no_site() {
    let summary = r#"## Ash & lime

[a](#ash-lime)
[BAD](#ash--lime)
"#;
    verdicts(&[
        ("mkdocs.yml", "site_name: Lime\n"),
        ("docs/.gitbook.yaml", "root: ./\n"),
        ("docs/SUMMARY.md", summary),
    ]);
}

#[test]
fn files_of_other_tools_mark_no_site() {
    verdicts(&[
        ("a/conf.py", "extensions = []  # 'myst_parser'\n"),
        ("b/docs.json", "{ \"navigation\": [] }"),
        ("c/index.html", "<p>Hello</p>\n"),
        ("d/Home.md", "[BAD](x.md)\n"),
        ("a/README.md", "## 1. Ash & lime\n\n[a](#1-ash--lime)\n"),
        ("b/README.md", "## 1. Ash & lime\n\n[a](#1-ash--lime)\n"),
        ("c/README.md", "## 1. Ash & lime\n\n[a](#1-ash--lime)\n"),
        ("d/README.md", "## 1. Ash & lime\n\n[a](#1-ash--lime)\n"),
    ]);
}

#[test]
fn a_plugins_include_may_bring_any_heading() {
    verdicts(&[
        (".vuepress/config.js", "module.exports = { title: 'Mill' }\n"),
        ("README.md", "!!!include(parts/wheel.md)!!!\n\n[MAYBE](#paddles)\n"),
        ("sluice.md", "[BAD](#paddles)\n"),
    ]);
}

#[test]
fn vuepress_finds_the_code_that_a_page_shows() {
    let page =
        "<<< @/docs/anvil.js\n\n<<< @/docs/BAD.js\n\n@[code js](./anvil.js)\n\n@[code](./BAD.js)\n";
    verdicts(&[
        ("package.json", "{}"),
        ("docs/.vuepress/config.js", "module.exports = { title: 'Forge' }\n"),
        ("docs/README.md", page),
        ("docs/anvil.js", ""),
    ]);
}

#[test]
fn each_format_of_a_quarto_page_has_its_file() {
    let config = "format: {html: default, pdf: default}\nwebsite:\n  site-url: https://tide.example\n  \
                  navbar: {left: [{text: Using TIDES.md, href: index.qmd}]}\n";
    let talk = "---\nformat: {html: default, revealjs: {output-file: slides.html}}\n---\n";
    verdicts(&[
        ("_quarto.yml", config),
        ("index.qmd", "[a](slides.html)\n[MAYBE](index.pdf)\n[BAD](notes.html)\n"),
        ("talk.qmd", talk),
    ]);
}
