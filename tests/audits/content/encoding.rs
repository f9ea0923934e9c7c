//! CC1, and its characters in front matter.

use encoding_rs::{ISO_8859_2, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};
use insta::assert_snapshot;

use super::{JEKYLL, rule};
use crate::testing::{Sandbox, check};

#[test]
fn a_no_break_space_is_stray_between_ordinary_words() {
    rule("nbsp-present")
        .fires_on(&[
            "Coil the\u{a0}rope and the\u{a0}chain.",
            "Ask the\u{a0}[pilot](https://a.example).",
            "Ask <b>her</b>\u{a0}first.",
            "Wait 10 \u{a0}minutes.",
            "Cast off.\u{a0}",
            "One\n\n\u{a0}\n\nTwo",
        ])
        .spares(&[
            "It is 12\u{a0}m long, see §\u{a0}four.",
            "Prêt\u{a0}? «\u{a0}Oui\u{a0}» —\u{a0}enfin.",
            "Captain\u{a0}Ahab and St.\u{a0}Elmo",
            "Sail to\u{a0}sea.",
            "\u{a0}\u{a0}An indented line",
            "| a | b |\n| - | - |\n| \u{a0} | c |",
            "<p>\u{a0}</p>",
            "**Port:\u{a0}**left",
            "Type `the\u{a0}word` or the&nbsp;word.",
        ]);
    rule("nbsp-present").with("--lang en").fires_on(&["Sail to\u{a0}sea."]);
    rule("nbsp-present").with("--lang en-US").fires_on(&["Sail to\u{a0}sea."]);
}

#[test]
fn mending_a_no_break_space_keeps_the_parse() {
    rule("nbsp-present")
        .mends(&[
            ("Cast \u{a0} off.\u{a0} \nNow", "Cast off.\nNow"),
            ("Cast off.\u{a0}  \nNow", "Cast off.  \nNow"),
            ("One\n\n\u{a0}\n\nTwo", "One\n\nTwo"),
            ("| a |\n| - |\n| rope\u{a0}   |", "| a |\n| - |\n| rope   |"),
        ])
        .offers(Some("safe"), &["Coil the\u{a0}rope", "> - Coil\n>   the\u{a0}rope"])
        .offers(Some("review"), &["## Spare\u{a0}rope", "-\u{a0} item", "rope\\\u{a0}\nchain"])
        .offers(None, &["[Map](old\u{a0}map.md)"]);
}

#[test]
fn of_two_spaces_the_no_break_one_stays_where_it_belongs() {
    rule("nbsp-present")
        .mends(&[
            ("Le quai \u{a0}: «\u{a0} nord\u{a0}»", "Le quai\u{a0}: «\u{a0}nord\u{a0}»"),
            ("Wait 10 \u{a0}minutes.", "Wait 10\u{a0}minutes."),
        ])
        .offers(Some("review"), &["Port\u{a0}\u{a0}\u{a0}left"]);
}

#[test]
fn zero_width_characters_stay_where_they_spell_or_shape() {
    rule("zero-width-present")
        .fires_on(&[
            "an\u{200b}chor",
            "a \u{200c}b",
            "ro\u{feff}pe",
            "⚓\u{200d} ahoy",
            "港\u{200b}\u{200b}口",
        ])
        .spares(&[
            "| a | b |\n| - | - |\n\u{200b}> c",
            "- a\n  \u{200b}> b",
            "نامه\u{200c}ها",
            "क्\u{200d}ष",
            "🏴\u{200d}☠\u{fe0f}",
            "港\u{200b}口",
            "\u{200b}# not a heading",
            "Text\n\u{200b}- not a list",
            "**a:\u{200b}**b",
            "> \u{200b}     not code",
            "One\n\u{feff}\u{a0}\nparagraph",
            "`an\u{200b}chor`",
            "`port`\u{200b}`bow`",
            "**port**\u{200b}**bow**",
        ])
        .mends(&[("\u{200b}1. an\u{200b}chor", "\u{200b}1. anchor")])
        .offers(
            Some("review"),
            &["[Map](https://a.example/m\u{200b}ap)", "Ask @\u{200b}pilot", "a -\u{200b}-flag"],
        );
}

#[test]
fn soft_hyphens_and_lost_characters() {
    rule("soft-hyphen-present")
        .fires_on(&["an\u{ad}chor", "lighthousekeeper\u{ad} here"])
        .spares(&["light\u{ad}house\u{ad}keeper", "an&shy;chor"])
        .mends(&[("an\u{ad}chor", "anchor")]);
    rule("replacement-char")
        .fires_on(&["the cook\u{fffd}s pot"])
        .spares(&["the sign (\u{fffd})", "U+FFFD is \u{fffd}"])
        .offers(Some("review"), &["the pot.\u{fffd} Then"])
        .offers(None, &["the cook\u{fffd}s pot"]);
}

#[test]
fn garbling_through_any_code_page_is_undone() {
    let samples = [
        (WINDOWS_1252, "Le phare s’éteint à minuit — déjà ⚓"),
        (WINDOWS_1252, "灯台の光"),
        (WINDOWS_1254, "Gemi şafakta döndü"),
        (WINDOWS_1250, "Łódź płynie wzdłuż brzegu"),
        (ISO_8859_2, "Loď pluje k břehu"),
        (ISO_8859_2, "Die Boote können fahren"),
        (WINDOWS_1251, "Маяк горит"),
    ];
    for (encoding, text) in samples {
        rule("mojibake-detected").mends(&[(&encoding.decode(text.as_bytes()).0, text)]);
    }
    rule("mojibake-detected").mends(&[
        ("SeÃƒÂ±ora and señor", "Señora and señor"),
        ("â€œAhoyâ€ she said", "“Ahoy” she said"),
        ("dÃ©jÃ  vu", "déjà vu"),
    ]);
}

#[test]
fn mojibake_names_the_text_its_repair_and_the_code_page() {
    let page = "Ask seÃ±or Vega.\n\nNorth â€\" or south\n";
    assert_snapshot!(check("content --select CC1", &[("docs/a.md", page)]), @r#"
    docs/a.md:1:7: error mojibake-detected: "Ã±" should be "ñ" (UTF-8 read as Windows-1252)
    docs/a.md:3:7: error mojibake-detected: "â€"" should be an en dash or an em dash (UTF-8 read as Windows-1252)
    "#);
}

#[test]
fn words_that_read_well_are_no_mojibake() {
    rule("mojibake-detected").spares(&[
        "»Der Fluß« und „der Kuß“, ein Fuß\u{ad}weg",
        "A “MANHÃ” e a IRMÃ…",
        "«\u{a0}un été\u{a0}» à\u{a0}«Paris»",
        "WIĘŹ i PÓŁKA, těžší",
        "Файл на 5 МіБ або 2 ГіБ, Сіль",
        "A 2×½ plank, a pipe of Ø½",
    ]);
}

#[test]
fn a_no_break_space_within_mojibake_is_reported_once() {
    let found = check("content --select CC1", &[("docs/a.md", "Cast Â\u{a0}off\n")]);
    assert_eq!(found.lines().count(), 1, "{found}");
}

#[test]
fn utf16_without_its_mark_is_never_taken_for_an_empty_file() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sandbox = Sandbox::new(&[(".obsidian/app.json", "{}")]);
    sandbox.write("Quay.md", wide("See [[Nowhere]].\n"));
    sandbox.write("docs/tide.md", wide("乂乃久么义之乌乍乎乏 tide"));
    assert!(sandbox.run("world").stdout.contains("the file is UTF-16"));
    assert!(sandbox.run("content").stdout.contains("the file is UTF-16"));
}

#[test]
fn a_file_that_is_not_utf8_is_named_and_read_as_far_as_can_be() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("docs/latin.md", b"Mar\xe9e  haute\xc2\xa0\n\n<?php ?>\n");
    sandbox.write("docs/wide.md", b"\xff\xfe<\0?\0p\0h\0p\0\n\0");
    assert_snapshot!(sandbox.run("content --format concise").stdout, @"
    docs/latin.md:1:4: advice encoding-mismatch: the file is not UTF-8; this is its first bad byte
    docs/latin.md:3:1: error php-tag: PHP tag in content
    docs/wide.md:1:1: warning file-unreadable: the file is UTF-16, not UTF-8
    ");
}

#[test]
fn front_matter_values_are_mended_in_place() {
    rule("fm-encoding-artifact")
        .fires_on(&["---\na:\n  - b: seÃ±or\n---", "+++\ntitle = \"an\u{200b}chor\"\n+++"])
        .spares(&["---\ntitle: Prêt\u{a0}?\n---", "---\ntitle: \"{{ the\u{a0}name }}\"\n---"])
        .mends(&[("---\ntitle: 'The\u{a0}rope\u{a0}' # x\n---", "---\ntitle: 'The rope' # x\n---")])
        .offers(Some("review"), &["---\nslug: an\u{200b}chor\n---"])
        .offers(None, &["---\ntitle: Note:\u{a0}rope\n---"]);
}

#[test]
fn kramdown_keeps_the_no_break_space_inside_bold() {
    let passage = ["---\n---\n**Port:\u{a0}**left"];
    rule("nbsp-present,split-italic").beside(&[JEKYLL]).spares(&passage);
}

#[test]
fn of_a_component_only_the_text_is_read() {
    rule("mojibake-detected")
        .in_a("jsx")
        .fires_on(&["export default () => <p>seÃ±or</p>;"])
        .spares(&["const a = \"seÃ±or\";\nexport default () => <p title=\"Ã±\">{a}</p>;"]);
}
