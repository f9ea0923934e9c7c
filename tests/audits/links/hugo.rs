//! Hugo.

use super::verdicts;

const PLAIN: (&str, &str) = ("hugo.toml", "baseURL = \"https://example.org/\"\n");
const TEXT: &str = "---\ntitle: Text\n---\n\n## Care\n";

#[test]
fn links_are_urls_from_the_pages_folder() {
    let page = "\
[a](../old---pear/#care) [b](/trees/) [c](/kinds/) [d](/moved) [e](/tags/stone-fruit/) [f](/map.pdf)
[MAYBE](/trees/page/2/)
[MAYBE](/trees/index.json)
[BAD](old---pear/)
[BAD](<Old - Pear.md>)
[BAD](/trees/plum/)
[BAD](/trees/secret/)
[BAD](/tags/nuts/)
";
    verdicts(&[
        PLAIN,
        ("content/trees/a.md", page),
        ("content/trees/Old - Pear.md", TEXT),
        (
            "content/trees/plum.md",
            "---\nURL: /kinds/\naliases: [/moved/]\ntags: [Stone Fruit]\n---\nA\n",
        ),
        ("content/trees/secret.md", "---\ndraft: true\n---\n[another draft](/trees/secret/)\n"),
        ("static/map.pdf", ""),
    ]);
}

#[test]
fn permalinks_and_cascades_shape_urls() {
    let config = "baseURL = \"/\"\n[permalinks.page]\nlog = \"/:year/:weekday/:slug/\"\n";
    verdicts(&[
        ("hugo.toml", config),
        (
            "content/a.md",
            "[a](/2021/1/first-frost/)\n[BAD](/2022/1/first-frost/)\n[BAD](/bits/b/)\n[b](/bits/)\n",
        ),
        ("content/log/x.md", "---\ntitle: First frost!\ndate: 2021-11-01\n---\nA\n"),
        (
            "content/bits/_index.md",
            "---\ncascade:\n  target: {kind: page}\n  build: {render: never}\n---\n",
        ),
        ("content/bits/b.md", TEXT),
    ]);
}

#[test]
fn a_bundle_is_one_page_with_its_files() {
    verdicts(&[
        PLAIN,
        (
            "content/walk/index.md",
            "---\nslug: stroll\n---\n![a](gate.svg)\n![BAD](/walk/gate.svg)\n[BAD](notes/)\n",
        ),
        ("content/walk/notes.md", "[MAYBE, since it is never built](none/)\n"),
        ("content/walk/gate.svg", "<svg/>"),
    ]);
}

#[test]
fn a_ref_names_a_content_path() {
    let page = "\
[a]({{< ref \"PEAR.md#care\" >}}) [b]({{< relref path=\"/trees/pear\" lang=\"de\" >}}) {{< ref \"saw\" >}}
[BAD]({{< ref \"pear\" >}}#feeding)
BAD {{< relref \"/trees/birne\" >}}
{{</* ref \"shown\" */>}}
{{< figure src=\"BAD.png\" >}}
";
    verdicts(&[
        ("hugo.toml", "[languages.en]\n[languages.de]\n"),
        ("content/trees/a.md", page),
        ("content/trees/pear.md", TEXT),
        (
            "content/trees/pear.de.md",
            "---\nslug: birne\n---\n[a](/de/trees/birne/)\n[BAD](/de/tools/saw/)\n",
        ),
        ("content/tools/saw.md", "[the built-in hook](../trees/pear.md)\n[BAD](pear.md)\n"),
    ]);
}

#[test]
fn a_word_that_the_sites_hook_tests_for_is_unknown() {
    verdicts(&[
        PLAIN,
        ("layouts/_markup/render-link.html", "{{ if eq .Destination \"term\" }}…{{ end }}"),
        ("content/a.md", "[a](b.md)\n[MAYBE](term)\n[BAD](other)\n"),
        ("content/b.md", TEXT),
    ]);
}

#[test]
fn terms_have_ids_even_in_code() {
    verdicts(&[
        ("hugo.toml", "[markup.goldmark.parser]\nautoDefinitionTermID = true\n"),
        (
            "content/a.md",
            "[a](#depth) [b](#depth-1)\n[BAD](#depth-2)\n\n`depth`\n: How deep.\n\n## Depth\n",
        ),
    ]);
}

#[test]
fn only_a_shortcode_that_can_add_ids_opens_a_page() {
    verdicts(&[
        PLAIN,
        ("layouts/_shortcodes/all.html", "{{ range .Page.Pages }}{{ .RawContent }}{{ end }}"),
        ("layouts/_shortcodes/rule.html", "<hr>"),
        ("layouts/baseof.html", "<footer id=\"credits\"></footer>"),
        ("content/a.md", "{{% all %}}\n\n[MAYBE](#any)\n"),
        (
            "content/b.md",
            "{{< rule >}}\n\n{{< box id=\"tip\" >}}A{{< /box >}}\n\n[a](#tip) [b](#credits)\n[BAD](#any)\n",
        ),
    ]);
}

#[test]
fn a_shortcode_of_a_known_family_adds_no_id() {
    let page = "{{< callout/inset >}}\n\n[BAD](#any)\n";
    verdicts(&[
        PLAIN,
        ("content/a.md", page),
        ("content/b.md", "{{< maps/inset >}}\n\n[MAYBE](#any)\n"),
    ]);
}

#[test]
fn a_themes_shortcode_may_make_ids_of_its_arguments() {
    let page = "{{< tabs Pears >}}\nRipe.\n{{< /tabs >}}\n\n[MAYBE](#pears-1)\n[BAD](#plums)\n";
    verdicts(&[PLAIN, ("content/a.md", page)]);
}

#[test]
fn a_sites_own_hook_may_start_an_image_at_the_root() {
    verdicts(&[
        PLAIN,
        ("layouts/_default/_markup/render-image.html", "<img src=\"/{{ .Destination }}\">"),
        ("content/trees/pear.md", "![a](trees/art/pear.svg)\n![BAD](trees/art/plum.svg)\n"),
        ("content/trees/art/pear.svg", "<svg/>"),
    ]);
}

#[test]
fn the_base_is_not_added_and_what_lies_outside_it_is_a_neighbours() {
    verdicts(&[
        ("config/_default/hugo.yaml", "baseURL: https://example.org/farm/\n"),
        ("content/a.md", "[a](/farm/a/)\n[BAD](/a/)\n[MAYBE](/shop/)\n[BAD](/shop/a.md)\n"),
    ]);
}

#[test]
fn a_host_adds_redirects_and_may_ignore_case() {
    verdicts(&[
        PLAIN,
        ("netlify.toml", "[[redirects]]\nfrom = \"/*\"\nto = \"/index.html\"\nstatus = 200\n"),
        ("static/_redirects", "/old/:name /a/\n/gone /a/ 410\n"),
        ("static/Pear.svg", "<svg/>"),
        (
            "content/a.md",
            "[a](/A/) [MAYBE](/old/x#any) ![c](/pear.SVG)\n[BAD](/old/x/y)\n[BAD](/gone)\n",
        ),
    ]);
}

/// Two languages, so that the built-in link hook is on, and a shortcode for each way to render.
fn with_shortcodes(version: &str, page: &str) {
    let store = r#"{{ $body := .Inner }}{{ .Page.Store.Add "terms" (slice (dict "text" $body)) }}"#;
    let list = r#"{{ range .Page.Store.Get "terms" }}<dd>{{ .text | markdownify }}</dd>{{ end }}"#;
    verdicts(&[
        ("hugo.toml", "baseURL = \"/\"\n[languages.en]\n[languages.de]\n"),
        ("netlify.toml", &format!("[build.environment]\nHUGO_VERSION = \"{version}\"\n")),
        ("layouts/shortcodes/box.html", "{{ with .Inner }}<p>{{ . | markdownify }}</p>{{ end }}"),
        (
            "layouts/shortcodes/tip.html",
            "{{ .Get 0 | markdownify }}{{ .Page.RenderString .Inner }}",
        ),
        ("layouts/shortcodes/term.html", store),
        ("layouts/shortcodes/terms.html", list),
        ("content/trees/a.md", &format!("## Care\n\n{page}")),
        ("content/trees/b.md", TEXT),
    ]);
}

#[test]
fn markdownify_renders_a_body_as_the_home_page() {
    let page = "\
{{< box >}}
[BAD](#care)
[BAD](b.md)
[a](trees/b.md) [b](../b/#care) {{< tip >}}[c](#care){{< /tip >}}
{{< /box >}}
[d](#care) [e](b.md) {{< tip >}}[f](#care) [g](b.md){{< /tip >}}
{{% term %}}[BAD](#care){{% /term %}}
{{< terms >}}
";
    with_shortcodes("0.140.2", page);
}

#[test]
fn an_old_hugo_leaves_the_fragments_of_a_body_alone() {
    with_shortcodes("0.111.3", "{{< box >}}[a](#care){{< /box >}}\n");
}

#[test]
fn a_shortcode_whose_name_starts_with_end_closes_nothing() {
    verdicts(&[PLAIN, ("content/a.md", "[MAYBE](#get-pears)\n\n{{< endpoints >}}\n")]);
}

#[test]
fn html_without_front_matter_keeps_its_path_unless_hugo_is_known_to_be_recent() {
    let site = |pin, index| {
        verdicts(&[
            PLAIN,
            (".tool-versions", pin),
            ("content/Kit/index.html", "<html><a href=\"/\">a</a></html>"),
            ("content/Tools/Rake.html", "<html><p id=\"tines\">Rake</p></html>"),
            ("content/Tools/List.html", index),
        ]);
    };
    site("hugo 0.111.3", "<a href=\"Rake.html#tines\">a</a> <a href=\"/tools/rake/\">b</a>");
    site("hugo 0.140.2", "<a href=\"Rake.html\">BAD</a>\n<a href=\"../rake/\">a</a>");
}

#[test]
fn front_matter_may_start_on_the_line_of_its_fence() {
    let page = "+++ title = \"A\"\naliases = [\"/old/\"]\n+++\n[a](/old/)\n[BAD](/older/)\n";
    verdicts(&[PLAIN, ("content/a.md", page)]);
}

#[test]
fn a_layout_that_reads_a_file_in_has_its_ids() {
    verdicts(&[
        PLAIN,
        ("layouts/single.html", "{{ .Content }}{{ readFile \"content/b.md\" | markdownify }}"),
        ("content/a.md", "[a](#care)\n[BAD](#cure)\n"),
        ("content/b.md", TEXT),
    ]);
}

#[test]
fn a_shortcode_opens_its_page_only_if_its_partials_add_ids() {
    let page = |call, word| format!("{{{{< {call} >}}}}A{{{{< /{call} >}}}}\n\n[{word}](#none)\n");
    let tip = r#"{{ $id := .Get "id" }}{{ partial "box" (dict "id" $id "text" .Inner) }}"#;
    let frame = r#"<div{{ with .id }} id="{{ . }}"{{ end }}><h4>Tip</h4>{{ .text }}</div>"#;
    verdicts(&[
        PLAIN,
        ("layouts/_partials/box.html", frame),
        ("layouts/trees/_shortcodes/tip.html", tip),
        ("layouts/_shortcodes/step.html", r#"{{ partial "box" (dict "id" .Ordinal) }}"#),
        ("layouts/_shortcodes/lost.html", r#"{{ partial "elsewhere" . }}"#),
        ("content/trees/a.md", &page("tip", "BAD")),
        ("content/trees/b.md", &page("step", "MAYBE").replace("#none", "#7")),
        ("content/trees/c.md", &page("lost", "MAYBE")),
        ("content/trees/d.md", "{{< tip id=\"shade\" >}}A{{< /tip >}} [a](#shade)\n"),
    ]);
}

#[test]
fn a_template_of_redirects_counts() {
    let rules =
        "{{ $v := 2 }}\n/chat  https://talk.example/\n/v{{ $v }}/*  /trees/:splat\n/gone  /  404\n";
    verdicts(&[
        PLAIN,
        ("layouts/index.redirects", rules),
        ("content/a.md", "[a](/chat) [b](/v2/pear/)\n[MAYBE](/api/)\n[BAD](/gone)\n"),
        ("content/api.md", "---\nbuild: {render: link}\n---\n"),
    ]);
}

#[test]
fn a_pinned_old_hugo_has_no_hook_and_its_own_ids() {
    verdicts(&[
        ("hugo.toml", "baseURL = \"/\"\n[languages.en]\n[languages.de]\n"),
        (".github/workflows/site.yml", "with:\n  hugo-version: '0.55.6'\n"),
        ("content/a.de.md", "[a](/b/#soil-water)\n[BAD](/b/#soil--water)\n[BAD](b.md)\n"),
        ("content/b.md", "## Soil & water\n"),
        ("content/b.de.md", "## Boden\n"),
    ]);
}

#[test]
fn a_page_owns_the_folder_of_its_name() {
    verdicts(&[
        PLAIN,
        ("content/1-walk.md", "---\nslug: walk\n---\n![a](gate.svg)\n![BAD](door.svg)\n"),
        ("content/1-walk/gate.svg", "<svg/>"),
    ]);
}

#[test]
fn a_config_that_git_ignores_still_makes_a_site() {
    verdicts(&[
        (".gitignore", "config.toml\n"),
        ("docs/config.toml", "baseURL = \"/\"\n"),
        ("docs/content/a.md", "[a](/b/)\n[BAD](b.md)\n"),
        ("docs/content/b.md", "# Pears\n"),
    ]);
}

#[test]
fn an_expired_page_is_gone_and_each_version_has_its_prefix() {
    let config = "\
baseURL: /
versions: {v2: {}, v1: {}}
module:
  mounts:
  - {source: content, target: content}
  - {source: old, target: content, sites: {matrix: {versions: [v1]}}}
";
    verdicts(&[
        ("hugo.yaml", config),
        ("content/a.md", "[a](/v1/b/) [b](/c/)\n[BAD](/b/)\n[BAD](/fair/)\n"),
        ("content/fair.md", "---\nexpiryDate: 2001-01-01\n---\nA\n"),
        ("content/c.md", "---\nexpiryDate: 2901-01-01\n---\nA\n"),
        ("old/b.md", "[a]({{< ref \"b.md\" >}})\n"),
    ]);
}

#[test]
fn a_permalink_may_take_some_of_the_sections() {
    for (range, kept) in
        [("1:", "east/barn/"), (":last", "farm/east/"), ("last", "barn/"), ("5:", "")]
    {
        let config = format!("[permalinks]\nfarm = '/x/:sections[{range}]/:filename/'\n");
        verdicts(&[
            ("hugo.toml", &config),
            ("content/_index.md", &format!("[a](/x/{kept}hay/)\n[BAD](/x/farm/hay/)\n")),
            ("content/farm/east/barn/_index.md", "A\n"),
            ("content/farm/east/barn/hay.md", "A\n"),
        ]);
    }
}

#[test]
fn a_page_is_served_as_markdown_only_if_that_is_an_output() {
    for (config, text) in [("[outputs]\npage = ['html', 'Markdown']\n", "MAYBE"), ("", "BAD")] {
        verdicts(&[
            ("hugo.toml", &format!("baseURL = 'https://farm.example/'\n{config}")),
            ("content/_index.md", &format!("<a href='/hay/index.md'>{text}</a>\n")),
            ("content/hay.md", "A\n"),
        ]);
    }
}
