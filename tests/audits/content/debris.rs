//! CC3, and the rules of CC5 and CC6 that need no resolver.

use super::{HUGO, JEKYLL, rule};

#[test]
fn joomla_paths_are_debris_only_on_the_sites_own_host() {
    rule("joomla-path")
        .beside(&[
            HUGO,
            ("static/images/stories/kept.png", ""),
            ("static/images/stories/que\u{301}.png", ""),
        ])
        .fires_on(&[
            "![Quay](/images/stories/quay.png)",
            "<a href=\"https://harbor.example/index.php?option=com_k2\">a</a>",
        ])
        .spares(&[
            "![Quay](https://other.example/images/stories/quay.png)",
            "other.example/index.php?option=com_k2",
            "![Quay](/images/stories/kept.png)",
            "![Quay](/images/stories/qu%C3%A9.png)",
            "`images/stories/`",
        ]);
}

#[test]
fn shortcodes_have_settings_or_a_partner() {
    rule("wp-shortcode")
        .fires_on(&[
            "[map zoom=3]",
            "[box]Text[/box]",
            "[gallery]",
            "Text[/caption]",
            "\\[caption id=\"a\\_1\"\\]x\\[/caption\\]",
        ])
        .spares(&[
            "The [gallery] is open",
            "[map zoom=3](m.md)",
            "run [/quiet]",
            "[where x = 3]",
            "`[map zoom=3]`",
        ])
        .mends(&[
            ("[caption id=\"a\"]![Quay](q.png) The quay[/caption]", "![Quay](q.png) The quay"),
            ("[caption caption=\"The quay\"]![Quay](q.png)[/caption]", "![Quay](q.png) The quay"),
            ("A\n\n[gallery ids=\"1\"]\n\nB", "A\n\nB"),
        ])
        .offers(None, &["[map zoom=3]"]);
}

#[test]
fn php_outside_code_is_an_error() {
    rule("php-tag")
        .fires_on(&["<?php echo 1; ?>", "<a href=\"<?= $url ?>\">a</a>", "<?PHP open"])
        .spares(&[
            "<?xml version=\"1.0\"?>",
            "&lt;?php",
            "\\<?php",
            "<!-- <?php ?> -->",
            "<code><?php</code>",
        ])
        .mends(&[("A\n\n<?php\nrun();\n?>\n\nB", "A\n\nB")])
        .offers(None, &["Text <?php open"]);
}

#[test]
fn old_presentation_is_dropped_and_its_content_kept() {
    rule("legacy-html")
        .fires_on(&[
            "<CENTER>a</CENTER>",
            "<img align=left src=a.png>",
            "<marquee align=left>a</marquee>",
        ])
        .spares(&["<table align=center><tr><td align=left>a</td></tr></table>", "`<font>`"])
        .mends(&[
            ("<font a=1>x <font b=2>y</font></font>", "x y"),
            ("<p align=\"center\" id=\"a\">x</p>", "<p id=\"a\">x</p>"),
        ]);
    rule("legacy-html").in_a("mdx").spares(&["<Center align=\"top\">a</Center>"]);
    rule("wysiwyg-junk")
        .fires_on(&[
            "<span style=\"mso-ansi-language: EN-GB; color: black; background: white\">a</span>",
        ])
        .spares(&[
            "<span style=\"font-weight: 400\">a</span>",
            "<a style=\"font-size: 2em; border-radius: 4px; padding: 1em; color: white\">a</a>",
        ]);
}

#[test]
fn variables_are_debris_where_nothing_expands_them() {
    rule("template-unexpanded")
        .beside(&[HUGO])
        .fires_on(&["Hi {{ .Name }}", "Hi %GUEST%", "{loadmodule menu}", "{component}"])
        .spares(&[
            "{{< tide >}}",
            "%TEMP% or %GAME%\\saves",
            "/a%BFA%20b",
            "${{ secrets.key }}",
            "`{{ a }}`",
        ]);
    rule("template-unexpanded").beside(&[JEKYLL]).spares(&["---\n---\nHi {{ name }}"]);
    rule("template-unexpanded")
        .spares(&["![Quay]({{ site.baseurl }}/quay.png)", "{% if a %}{{ a }}{% endif %}"]);
    rule("template-unexpanded").in_a("mdx").spares(&["Hi {component} {{name}}"]);
}

#[test]
fn a_local_address_is_debris_unless_the_author_shows_it() {
    rule("cms-url-internal")
        .beside(&[HUGO, ("canonry.toml", "[content]\nold-domains = [\"www.Quay.example\"]\n")])
        .fires_on(&[
            "[Fares](https://quay.example/fares)",
            "[Fares](https://test.harbor.example/)",
            "[Fares](http://192.168.0.7/fares)",
            "`code` ![Boat](//nas.local/boat.png)",
            "`code` [Fares](http://localhost/?p=12)",
        ])
        .spares(&[
            "[Fares](https://test.other.example/)",
            "`code` [the app](http://localhost:3000/)",
            "http://localhost:3000/ and [the staging site](https://staging.harbor.example/)",
        ]);
}

#[test]
fn alt_text_must_say_something() {
    rule("img-alt-quality")
        .fires_on(&[
            "![quay.PNG](a.png)",
            "![Screenshot 2021-05-04 at 10.00.00](a.png)",
            "![old\\_quay](img/old_quay.png?v=2)",
            "<img src=a.png alt=\"Photo 3\">",
            "<a href=\"/\"> <img src=a.png alt=\"\"> </a>",
        ])
        .spares(&[
            "![quay](quay.png) ![](a.png) <img src=a.png>",
            "![Screenshot of the map](a.png)",
            "[![](a.png) Home](/)",
            "<a href=\"/\" aria-label=\"Home\"><img src=a.png alt=\"\"></a>",
        ]);
}

#[test]
fn links_need_a_destination_and_mail_an_address() {
    rule("link-empty-href")
        .fires_on(&["[Fares]()", "[Stop](#)", "<a href=\"\">Fares</a>", "[Go](JavaScript:go())"])
        .spares(&[
            "[↑](#)",
            "<a href=\"#\" role=\"button\">Go</a>",
            "<a name=\"x\"></a>",
            "[Go](#fares)",
        ]);
    rule("link-mailto-malformed")
        .fires_on(&[
            "[a](mailto:)",
            "[a](mailto:a@b)",
            "[a](mailto:a%20b@c.example)",
            "[a](mailto:a@b.example,c)",
        ])
        .spares(&[
            "[a](mailto:a%40b.example)",
            "[a](mailto:?body=x)",
            "[a](mailto:{{ site.mail }})",
            "<a@b.example>",
        ]);
}
