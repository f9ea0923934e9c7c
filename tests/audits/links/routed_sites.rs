//! Astro, Next.js and Gatsby, whose URLs come from route files.

use super::verdicts;

#[test]
fn starlight_slugs_its_docs_and_falls_back_in_each_locale() {
    let config = "\
import starlight from '@astrojs/starlight'
export default defineConfig({ integrations: [starlight({ locales: { root: {}, de: {} } })] })
";
    let page = "\
import Part from './_part.mdx';

[a](/soil-v10/#_top) [b](/de/soil-v10#depth) [c](/tools/) [d](#part)
[BAD](./soil.md)
[BAD](/fr/soil-v10/)
<LinkCard href={'/BAD/'} />
![BAD](./none.png)

<Part />
";
    verdicts(&[
        ("astro.config.mjs", config),
        ("src/content/docs/a.mdx", page),
        ("src/content/docs/_part.mdx", "## Part\n"),
        ("src/content/docs/Soil v1.0.md", "## Depth\n"),
        ("src/content/docs/tools.mdoc", "Tools\n"),
    ]);
}

#[test]
fn a_route_that_names_a_collection_serves_only_its_entries() {
    verdicts(&[
        ("astro.config.mjs", "export default {}"),
        ("src/pages/diary/[slug].astro", "---\ngetCollection('log')\n---\n"),
        ("src/pages/diary/by/[author].astro", "---\ngetCollection('log')\n---\n"),
        (
            "src/content/log/a.md",
            "[a](/diary/thaw#mud) [b](thaw) [c](/diary/2)\n[BAD](/diary/frost)\n[MAYBE](/diary/by/ada)\n",
        ),
        ("src/content/log/2020-03-01-thaw.md", "## Mud\n"),
    ]);
}

#[test]
fn a_language_that_starts_a_route_may_be_left_out() {
    verdicts(&[
        (
            "next.config.js",
            "module.exports = { redirects: async () => [{ source: '/old/:x', destination: '/' }] }",
        ),
        ("app/page.tsx", ""),
        ("app/[lang]/(main)/guide/[...slug]/page.tsx", ""),
        (
            "content/guide/a.mdx",
            "[a](/guide/a) [b](/de/guide/a) [c](/old/a)\n[BAD](/guide/b)\n![BAD MAYBE](./b.png)\n",
        ),
    ]);
}

#[test]
fn nextra_pages_have_known_urls_in_each_language() {
    verdicts(&[
        ("package.json", "{ \"dependencies\": { \"nextra\": \"4\" } }"),
        ("next.config.mjs", "export default withNextra({ i18n: { locales: ['en', 'de'] } })"),
        ("app/[lang]/[[...mdxPath]]/page.tsx", ""),
        ("content/de/a.mdx", "[a](./b.mdx#own) [b](/b) [c](/de/b)\n[BAD](/b#pflege)\n[BAD](/c)\n"),
        ("content/de/b.mdx", "## Pflege [#own]\n"),
    ]);
}

#[test]
fn a_trailing_slash_moves_the_relative_links_of_the_app_router() {
    verdicts(&[
        ("package.json", "{ \"dependencies\": { \"nextra\": \"4\" } }"),
        ("next.config.mjs", "export default withNextra({ trailingSlash: true })"),
        ("content/trees/index.mdx", "[a](./pear) [b](/trees/plum)\n"),
        ("content/trees/pear.mdx", "[a](../plum)\n[BAD](./plum)\n"),
        ("content/trees/plum.mdx", "A\n"),
    ]);
}

#[test]
fn gatsby_serves_any_url_that_ends_in_a_slug() {
    verdicts(&[
        ("gatsby-config.js", "module.exports = { pathPrefix: '/farm' }"),
        ("gatsby-node.js", "createRedirect({ fromPath: '/old', toPath: '/' })"),
        (
            "content/thaw/index.md",
            "[a](/any/thaw/#MUD) [b](/farm/old)\n[BAD](/frost/)\n![BAD](none.png)\n\n## Mud\n",
        ),
    ]);
}

#[test]
fn nextra_slugs_an_explicit_id_and_gives_ids_to_summaries_and_tabs() {
    let page = "\
[a](#high_water) [b](#how-deep) [c](#by-boat)
[BAD](#High_Water)

## Tides [#High_Water]

<details><summary>How <b>deep</b></summary>A</details>

<Tabs items={['By boat']}>A</Tabs>
";
    verdicts(&[
        ("package.json", "{ \"dependencies\": { \"nextra\": \"4\" } }"),
        ("next.config.mjs", "export default {}\n"),
        ("content/a.mdx", page),
    ]);
}

#[test]
fn starlight_may_write_files_in_place_of_folders() {
    let config = "export default { build: { format: 'file' }, integrations: [starlight({})] }\n";
    verdicts(&[
        ("astro.config.mjs", config),
        (".gitignore", "made.md\n"),
        ("src/content/docs/a.md", "[a](./b.html)\n[BAD](./c.html)\n[MAYBE](/made.html)\n"),
        ("src/content/docs/b.md", "B\n"),
    ]);
}

#[test]
fn a_blog_plugin_makes_the_list_of_posts() {
    let config = "\
import starlight from '@astrojs/starlight'
import starlightBlog from 'starlight-blog'
export default defineConfig({ integrations: [starlight({ plugins: [starlightBlog()] })] })
";
    verdicts(&[
        ("astro.config.mjs", config),
        ("src/content/docs/index.md", "[MAYBE](/news/)\n[BAD](/nwes/)\n"),
        ("src/content/docs/news/thaw.md", "Thaw\n"),
    ]);
}
