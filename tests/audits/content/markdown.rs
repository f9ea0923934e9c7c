//! CC2.

use super::{JEKYLL, rule};

#[test]
fn an_opener_needs_a_partner() {
    rule("broken-italic")
        .fires_on(&[
            "Tie *the knot",
            "(**never",
            "_Keeper's log",
            "_\"Ahoy",
            "| a |\n| - |\n| *b |",
        ])
        .spares(&[
            "snake_case, _private, _Bool, _WIN32 and __init__.py",
            "2*3, a * b, *.log, *nix, **kwargs, *self.rope, *next(rope)",
            "a char *name, size_t *count, or last = *node",
            "Fare: 3 coins*\n\n*Children ride free",
            "Fare: 3 coins\\*\n\n*Children ride free",
            "*over two\nlines* and \\*escaped",
            "**Port: **left",
            "<div>\n*raw\n</div>",
        ])
        .mends(&[
            ("**The [knot](#k):", "**The [knot](#k):**"),
            ("## The **bow ##", "## The **bow** ##"),
            ("* Rope\n*Chain", "* Rope\n* Chain"),
        ])
        .offers(None, &["Tie *the knot", "*Children ride free", "Never **sail at night, they say"]);
}

#[test]
fn a_pair_is_split_by_what_is_just_inside() {
    rule("split-italic")
        .fires_on(&[
            "**Port: **left",
            "a ** rope** b",
            "** rope **",
            "**Port:**Left",
            "*Port *left",
            "so * *very* far",
        ])
        .spares(&[
            "2 ** 8 or n ** 2",
            "* *Port*: left",
            "a * rope * b",
            "**/*.md and **/b",
            "**kwargs or **opts",
        ])
        .mends(&[
            ("**Port: **left", "**Port:** left"),
            ("the** long **rope", "the **long** rope"),
            ("__ Port__ side", "__Port__ side"),
            ("**Port:**Left", "**Port:** Left"),
            ("(port)** **side", "(port) side"),
            ("so * *very* far", "so *very* far"),
        ])
        .offers(Some("safe"), &["**Port: **left", "Go **left ** now", "** Port** side"])
        .offers(
            Some("review"),
            &[
                "*Port *left",
                "**Port:**Left",
                "## **Port **",
                "Pass **ropes and **knots",
                "a boat** one and ship** two",
            ],
        )
        .offers(None, &["**注意：**灯台", "Take depth ** scale, then width ** scale"]);
}

#[test]
fn a_lenient_renderer_forgives_punctuation_and_spaces_in_links() {
    let passages = [
        "---\n---\n**Port:**Left and [a map](old map.pdf)",
        "---\n---\n**注意：**灯台**光**",
        "---\n---\n(port)**\u{a0}**side [rope\n+ chain](a.md)",
    ];
    rule("CC2").beside(&[JEKYLL]).spares(&passages);
}

#[test]
fn a_backslash_shows_only_at_the_end_of_a_paragraph() {
    rule("orphan-backslash")
        .fires_on(&["Ahoy\n\\", "Ahoy\n\n\\\n\nAgain"])
        .spares(&["Ahoy\n\\\nAgain", "C:\\", "- \\"])
        .mends(&[("Ahoy\n\\\n\\\n\nAgain", "Ahoy\n\nAgain"), ("A\n\n\\\n\nB", "A\n\nB")])
        .offers(Some("review"), &["- a\n\n\\\n\n- b"]);
}

#[test]
fn fences_and_backticks_must_close() {
    rule("unclosed-code")
        .fires_on(&["~~~sh\nls", "```sh\nls\n\n```js\na\n```", "Run `tides now", "Run tides` now"])
        .spares(&[
            "````sh\n```js\n````",
            "```markdown\n```js\n```",
            "```py\ndef f():\n    '''\n    ```py\n    '''\n```",
            "Map`2, ``quoted'', `quoted' and the ` key",
        ]);
    rule("unlabeled-code-block").fires_on(&["```\nls\n```"]).spares(&["```sh\nls\n```", "    ls"]);
}

#[test]
fn brackets_that_were_meant_as_a_link() {
    rule("malformed-link")
        .fires_on(&[
            "[map](https://a.example/map and on",
            "map](https://a.example/map)",
            "[map](old map.md)",
            "[map] (./map)",
            "[map]\n(https://a.example/map)",
            "(map)[https://a.example/map]",
            "[](https://a.example/map)",
            "[map][chart]\n\n[log]: log.md",
        ])
        .spares(&[
            "[sic], [3] (https://a.example), [map] (see below), [0, 9), f(x)[0]",
            "calls[i](a, b) and grid[x][y] and [1][2]\n\n[log]: log.md",
            "[map][chart]",
            "[map][chart] {% include labels.md %}\n\n[log]: log.md",
            "[`Rope`][harbor.Rope]\n\n[log]: log.md",
            "[map]({{ site.url }}/old map)",
            "[](){#anchor}",
            "![map](https://a.example/map",
        ]);
    rule("malformed-image")
        .fires_on(&["![map](https://a.example/map", "![map]()", "![map] (/map.png)"])
        .spares(&["![](map.png)", "![map](old map.png)"]);
}
