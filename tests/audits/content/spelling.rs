//! Misspellings and repeated words, and the language that they are looked for in.

use serde_json::Value;

use super::{MKDOCS, rule};
use crate::testing::{Sandbox, check, findings};

#[test]
fn english_misspellings_are_reported_once_a_file() {
    rule("typo-spell-check")
        .with("--lang en")
        .beside(&[("canonry.toml", "[content]\nwords = [\"Seperate\"]\n")])
        .fires_on(&["We recieve and recieve.", "<p>We <b>recieve</b>.</p>"])
        .spares(&[
            "Malcom is the one who has the writeable log.",
            "Ask Recieve, RECIEVE, recieve(), a.recieve, seperate, harbour",
            "Los barcos tienen un autor comercial muy conocido aquí",
        ]);
}

#[test]
fn hunspell_spares_words_that_three_files_use() {
    let page = |text: &str| format!("---\nlang: sv\n---\n{text}\n");
    let sandbox = Sandbox::new(&[
        ("canonry.toml", "[content]\ndictionaries = \"words\"\n"),
        ("docs/a.md", &page("båt kaj bått jolle")),
        ("docs/b.md", &page("jolle")),
        ("docs/c.md", &page("jolle")),
    ]);
    sandbox.write("words/sv_SE.aff", "SET ISO8859-1\n");
    sandbox.write("words/sv_SE.dic", b"2\nb\xe5t\nkaj\n");
    let report = sandbox.json("content --select typo-spell-check");
    let findings = report["audits"][0]["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0]["help"], "did you mean `båt`?");
    assert!(sandbox.run("content").stdout.contains("Dictionary: words/sv_SE.aff, words/sv_SE.dic"));
}

#[test]
fn a_language_without_a_dictionary_is_not_assessed() {
    let sandbox = Sandbox::new(&[("docs/a.md", "Text\n")]);
    let status = |rule: &str| {
        let report = sandbox.json("content --lang za");
        let checks = report["audits"][0]["checks"].as_array().unwrap();
        checks.iter().find(|check| check["rule"] == rule).unwrap()["status"].clone()
    };
    assert_eq!(status("typo-spell-check"), "not-assessed");
    assert_eq!(status("typo-diacritics"), "not-applicable");
}

fn check_of(report: &Value, rule: &str) -> Value {
    let checks = report["audits"][0]["checks"].as_array().unwrap();
    checks.iter().find(|check| check["rule"] == rule).unwrap().clone()
}

#[test]
fn english_is_recognised_and_no_other_text_is_taken_for_it() {
    rule("typo-spell-check")
        .fires_on(&[
            "You will recieve the tide table from the harbor office.",
            "Definately ask the pilot, if the fog comes in.",
            "Wait for teh ferry at the pier.",
            "> The pilot said that you will recieve it.",
        ])
        .spares(&[
            "Le capitaine donne un exemple de langage clair pour les marins.",
            "Der Kapitän ist mit der Adresse oder dem Hafen nicht zufrieden.",
            "请查看 adress 字段，然后重新启动服务。",
            "You can read the notice below.\n\nVoici un exemple pour les marins de la baie.",
        ]);
}

#[test]
fn a_page_too_short_to_tell_has_its_generators_language() {
    rule("typo-spell-check").spares(&["Seperate ropes, seperate oars"]);
    rule("typo-spell-check").beside(&[MKDOCS]).fires_on(&["Ropes, seperate oars"]);
}

#[test]
fn a_readme_beside_the_docs_is_checked() {
    let readme = ("README.md", "You will recieve the the table.\n");
    let found = check("check", &[readme, ("docs/a.md", "# Tides\n\nAt noon.\n")]);
    assert!(found.contains("typo-spell-check") && found.contains("typo-repeated-word"), "{found}");
}

#[test]
fn one_checked_file_does_not_speak_for_the_rest() {
    let french = ("docs/b.md", "Le bac est dans la baie pour la nuit.\n");
    for (english, status) in [("receive", "not-assessed"), ("recieve", "fail")] {
        let page = format!("You will {english} the table.\n");
        let report = Sandbox::new(&[("docs/a.md", &page), french]).json("content");
        let check = check_of(&report, "typo-spell-check");
        assert_eq!(check["status"], status);
        assert!(check["reason"].as_str().unwrap().contains("1 file"), "{check}");
    }
}

#[test]
fn a_typo_with_one_correction_is_mended_unless_it_names_an_anchor() {
    rule("typo-spell-check")
        .with("--lang en")
        .mends(&[("You recieve what they recieve.", "You receive what they receive.")])
        .offers(Some("review"), &["You will recieve the table."])
        .offers(None, &["## What you recieve from the office"]);
}

#[test]
fn words_may_name_the_lists_of_other_tools() {
    let page = "You recieve the seperate adress, which is definately wierd.";
    let config = "[content]\nwords = [\"wierd\", \".codespellignore\", \"cspell.json\"]\n";
    let lists = [
        ("canonry.toml", config),
        (".codespellignore", "# Ours\nRecieve\nseperate\n"),
        ("cspell.json", "{ \"words\": [\"adress\"] }\n"),
    ];
    rule("typo-spell-check").beside(&lists).fires_on(&[page]);

    let lost = ("canonry.toml", "[content]\nwords = [\"gone.txt\"]\n");
    let output = Sandbox::new(&[lost, ("docs/a.md", page)]).run("content");
    assert!(output.exit == 2 && output.stderr.contains("gone.txt"), "{output:?}");
}

/// The messages on a page in `language`, with these files in the folder of dictionaries.
fn misspelt(language: &str, text: &str, dictionaries: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::new(&[("canonry.toml", "[content]\ndictionaries = \"words\"\n")]);
    sandbox.write("docs/a.md", format!("---\nlang: {language}\n---\n{text}\n"));
    for (name, text) in dictionaries {
        sandbox.write(&format!("words/{name}"), text);
    }
    let report = sandbox.json("content --select typo-spell-check");
    findings(&report).map(|finding| finding["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_region_picks_the_dictionary() {
    let files = [
        ("de_CH.aff", "SET UTF-8\n"),
        ("de_CH.dic", "1\nfloss\n"),
        ("de_DE.aff", "SET UTF-8\n"),
        ("de_DE.dic", "1\nfloß\n"),
    ];
    assert_eq!(misspelt("de-CH", "floss floß", &files), ["`floß` looks misspelt"]);
    assert_eq!(misspelt("de-DE", "floss floß", &files), ["`floss` looks misspelt"]);
}

#[test]
fn a_dictionary_may_number_a_flag_zero() {
    let affixes = "SET UTF-8\nFLAG num\nSFX 0 N 1\nSFX 0 0 ler .\n";
    let files = [("tr.aff", affixes), ("tr.dic", "1\ngemi/0\n")];
    assert_eq!(misspelt("tr", "gemiler gemilar", &files), ["`gemilar` looks misspelt"]);
}

#[test]
fn what_is_not_yet_translated_is_passed_over() {
    let files = [("sv.aff", "SET UTF-8\n"), ("sv.dic", "3\nbåt\noch\nkaj\n")];
    let text = "båt och kajj\n\nThe ferry leaves when the tide turns.";
    assert_eq!(misspelt("sv", text, &files), ["`kajj` looks misspelt"]);
}

#[test]
fn a_small_word_that_stands_twice() {
    rule("typo-repeated-word")
        .with("--lang en")
        .fires_on(&[
            "Row to to the pier.",
            "The the pier is near.",
            "Row to the\nthe pier.",
            "| A |\n| - |\n| It is a a |",
        ])
        .spares(&[
            "She said that that was all she had had.",
            "Log in in the morning.",
            "What it is is a boat.",
            "Give plan A a try, or `the the` one.",
            "Row to the theatre and android.",
            "Il a a faire dans la baie et sur le quai.",
        ])
        .mends(&[
            ("Row to the the pier.", "Row to the pier."),
            ("To the\nthe pier.", "To\nthe pier."),
        ]);
}

/// Those of `paths` in which a misspelling of English is reported.
fn read_as_english<'p>(paths: &[&'p str]) -> Vec<&'p str> {
    let text = "# Mail\n\nYou will recieve the letter when it has been sent from the office.\n";
    let files: Vec<_> = paths.iter().map(|&path| (path, text)).collect();
    let report = check("content --select typo-spell-check", &files);
    paths.iter().copied().filter(|path| report.contains(&format!("{path}:"))).collect()
}

#[test]
fn departments_are_no_languages() {
    let departments = ["docs/hr/a.md", "docs/it/a.md"];
    assert_eq!(read_as_english(&departments), departments);
    assert_eq!(read_as_english(&["docs/en/a.md", "docs/it/a.md"]), ["docs/en/a.md"]);
}

#[test]
fn a_suffix_is_a_language_beside_the_same_name_with_another() {
    let translations = ["docs/keys_en.md", "docs/keys_nl.md", "docs/keys_zh-CN.md"];
    assert_eq!(read_as_english(&translations), ["docs/keys_en.md"]);
    let words = ["docs/how-to.md", "docs/how-so.md", "docs/tour-de.md"];
    assert_eq!(read_as_english(&words), words);
    let regions =
        ["docs/tax-de.md", "docs/tax-fr.md", "docs/vat.md", "docs/vat-eu.md", "docs/vat-uk.md"];
    assert_eq!(read_as_english(&regions), regions);
}

#[test]
fn a_capital_after_an_abbreviation_may_be_a_name() {
    rule("typo-spell-check")
        .with("--lang en")
        .fires_on(&["It is late. Definately go home."])
        .spares(&["Take a ship, e.g. Definately or Maybe."]);
}

#[test]
fn a_misspelling_that_is_named_as_one_is_none() {
    rule("typo-spell-check")
        .with("--lang en")
        .fires_on(&["Send -> recieve -> store.", "Fix a typo.\nThen recieve the mail."])
        .spares(&["- Fix the typo recieve in the log.", "- Rename \"recieve\" → \"receive\"."]);
}
