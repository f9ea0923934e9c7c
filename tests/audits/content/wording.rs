//! CC8.

use insta::assert_snapshot;

use super::{HUGO, rule};
use crate::testing::check;

#[test]
fn a_word_on_the_list_needs_its_accents() {
    let lists = [
        (
            "pl",
            "sie juz byc bedzie ktory ktora ktore rowniez takze wiecej jesli zrodlo roznicy wystapien by³o",
        ),
        (
            "de",
            "fuer ueber koennen muessen waehrend zurueck moeglich konnen mussen zuruck moglich naturlich",
        ),
        ("fr", "tres l'etre deja, apres etait (ete) francais probleme developpeurs recemment"),
        ("es", "tambien despues ademas segun informacion codigo estan aqui"),
        ("pt", "nao voce tambem entao alguem codigo informacao estao"),
        ("tr", "icin cok degil buyuk kucuk guzel ogrenci yaþam"),
    ];
    for (language, words) in lists {
        let count = words.split(' ').count();
        rule("typo-diacritics").with(&format!("--lang {language}")).finds(count, &[words]);
    }
    rule("typo-diacritics").with("--lang pl").spares(&[
        "> juz",
        "Juz, /juz, @juz, juz.md, juz_tak, `juz`",
        "sie\u{328} and 3 m³",
        "juz&#775; or **ta**juz",
    ]);
}

#[test]
fn spaces_between_words_and_not_those_that_lay_out() {
    rule("typo-double-space")
        .fires_on(&["a  b  c", "rope,  **chain**", "`rope`  and", "- the  rope"])
        .spares(&[
            "Ahoy!  Next.\"  And **so:**  on",
            "rope   ten\nchain  two",
            "a)  first",
            "<table><tr><td>May  4</td></tr></table>",
            "| a  b |\n| - |",
            "line  \nbreak",
        ])
        .mends(&[("a  b   c.  d", "a b c.  d")])
        .offers(Some("review"), &["## Spare  rope"]);
    rule("typo-double-space").in_a("txt").spares(&["a  b"]);
}

#[test]
fn doubled_punctuation() {
    rule("typo-double-punctuation")
        .fires_on(&["rope;; chain", "rope.."])
        .spares(&["rope... 1..9 cd ../a what?? ,,so''"])
        .mends(&[("rope,, chain.. end", "rope, chain. end")])
        .offers(Some("safe"), &["rope,, chain.. end"])
        .offers(Some("review"), &["chain.. end"]);
}

#[test]
fn mixed_quotes_are_reported_at_the_rarer_kind() {
    let page = "\"One\" and \"two\"\n\nand “three”\n";
    assert_snapshot!(
        check("content --select typo-inconsistent-quotes", &[("docs/a.md", page)]),
        @"docs/a.md:3:5: advice typo-inconsistent-quotes: a curly quote in a file with 4 straight ones"
    );
    rule("typo-inconsistent-quotes").spares(&["“A 9\" nail”, [a b=\"c\"]", "\"A\" â€“ b"]);
    rule("typo-inconsistent-quotes").beside(&[HUGO]).spares(&[page]);
}
