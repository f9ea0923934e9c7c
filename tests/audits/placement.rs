//! Verdicts, configs and link rewriting, from files to report.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::testing::{Sandbox, check};

const FOR_BUILDERS: &str = "# Knobs\n\nSolder a resistor where the schematic has R4.\n";

/// The details of the first of `files`, laid over `others`.
fn assessed(files: &[(&str, &str)], others: &[(&str, &str)]) -> Value {
    let folders = [("docs/builders/index.md", ""), ("docs/musicians/index.md", "")];
    let sandbox = Sandbox::new(&[&folders, others, files].concat());
    sandbox.json(&format!("placement '{}'", files[0].0))["audits"][0]["details"]["docs"][0].take()
}

fn keywords(persona: &str, text: &str) -> Value {
    assessed(&[("docs/builders/a.md", text)], &[])["keywords"][persona].take()
}

#[test]
fn one_folder_leaves_no_choice_of_readers() {
    let output = Sandbox::new(&[("docs/developers/a.md", FOR_BUILDERS)]).run("placement --all");
    assert!(output.exit == 3 && !output.stdout.contains("git mv"), "{output:?}");
}

#[test]
fn only_docs_that_need_a_decision_are_listed() {
    let files = [("docs/developers/a.md", FOR_BUILDERS), ("docs/builders/b.md", FOR_BUILDERS)];
    let text = Sandbox::new(&files).run("placement --all").stdout;
    assert!(text.contains("File: docs/developers/a.md") && !text.contains("b.md"), "{text}");
}

#[test]
fn keywords_take_endings_and_never_hide_in_other_words() {
    let text = "Debugging two BRANCHES, compiled and merg**ing**; PRs.";
    assert_eq!(keywords("developer", text), json!(["PR", "compile", "merge", "branch", "debug"]));
    assert_eq!(keywords("developer", "A rapid pr emerged from the api."), json!([]));
    assert_eq!(keywords("builder", "She led the way."), json!([]));
}

#[test]
fn a_phrase_spans_lines_but_not_blocks_and_the_longest_match_counts() {
    assert_eq!(keywords("developer", "Send a pull\nrequest."), json!(["pull request"]));
    assert_eq!(keywords("developer", "- pull\n- request"), json!([]));
    assert_eq!(keywords("builder", "The build system."), json!([]));
    assert_eq!(keywords("builder", "Button wiring."), json!(["button wiring"]));
}

#[test]
fn only_prose_counts() {
    let text = "---\ntitle: merge\n---\n`debug` <a title=branch>x</a> <https://a.test/API> [y](clang) <!-- PR -->\n\n\
                ![CMake](a.png)\n\n| A |\n| - |\n| repository |\n";
    assert_eq!(keywords("developer", text), json!(["CMake", "repository"]));
}

#[test]
fn keywords_work_in_other_scripts_and_encodings() {
    let config = "[placement.personas.builder]\nkeywords = ['はんだ', 'Löten']\n[placement.personas.musician]\n";
    let doc = ("docs/builders/a.md", "まずはんた\u{3099}を用意。LO\u{308}TEN\n");
    assert_eq!(
        assessed(&[doc, ("canonry.toml", config)], &[])["keywords"]["builder"],
        json!(["はんだ", "Löten"])
    );
}

#[test]
fn each_kind_of_finding_says_why() {
    let files = [
        ("docs/builders/both.md", "Solder the wiring. Then merge the branch and compile.\n"),
        ("docs/builders/named.md", "---\naudience: [Musicians]\n---\nSolder.\n"),
        ("docs/developers/knobs.md", FOR_BUILDERS),
        ("docs/developers/settled.md", &format!("---\npersona: developer\n---\n{FOR_BUILDERS}")),
        ("docs/developers/INDEX.md", FOR_BUILDERS),
        ("docs/loose.md", FOR_BUILDERS),
        ("docs/tied.md", "Solder a resistor and an LED. Merge the branch and compile.\n"),
    ];
    assert_snapshot!(check("placement --all", &files), @r"
    docs/builders/both.md:1:1: advice placement-mixed: in the builder folder, but it speaks to the developer too
    docs/builders/named.md:1:1: warning placement-mismatch: in the builder folder, but front matter names musician
    docs/developers/knobs.md:1:1: warning placement-mismatch: in the developer folder, but content keywords match builder (solder, schematic, resistor)
    docs/loose.md:1:1: advice placement-unfiled: in no persona's folder, but content keywords match builder (solder, schematic, resistor)
    ");
}

#[test]
fn front_matter_may_list_its_readers_in_one_string() {
    let doc = format!("---\naudience: builders, developers\n---\n{FOR_BUILDERS}");
    assert_eq!(assessed(&[("docs/developers/a.md", &doc)], &[])["confidence"], "high");
}

#[test]
fn front_matter_that_fails_to_name_a_persona_is_not_passed_over_in_silence() {
    let remark = |fields: &str| {
        let doc = format!("---\n{fields}\n---\n{FOR_BUILDERS}");
        Sandbox::new(&[("docs/developers/a.md", &doc), ("docs/builders/index.md", "")])
            .run("placement --all")
            .stderr
    };
    assert!(remark("persona: develper").contains("a.md: `persona: develper` is passed over"));
    assert!(remark("title: Knobs: a list\npersona: developer").contains("does not parse"));
    assert_eq!([remark("persona: developer"), remark("audience: everyone")], ["", ""]);
}

#[test]
fn without_persona_folders_it_says_so_and_shows_a_config() {
    for format in ["text", "markdown"] {
        let output = Sandbox::new(&[]).run(&format!("placement --format {format}"));
        assert!(output.stdout.contains("Not assessed: fewer than two"), "{output:?}");
        assert!(output.exit == 3 && output.stdout.contains("[placement.personas.user]"));
    }
}

#[test]
fn vocabulary_clears_a_doc_that_keywords_accuse() {
    let software = outlier().good.last().unwrap().1;
    let doc =
        ("docs/developers/led.md", &*format!("{software}\nIt drives the LED circuit by GPIO.\n"));
    assert_eq!(assessed(&[doc], outlier().good)["confidence"], "medium");
    let unlearned =
        assessed(&[doc, ("canonry.toml", "[placement]\nlearn = false\n")], outlier().good);
    assert_eq!(
        (&unlearned["confidence"], &unlearned["similarity"]),
        (&json!("mismatch"), &json!({}))
    );
}

#[test]
fn a_doc_is_no_witness_for_itself() {
    let doc = assessed(&outlier().bad[..1], outlier().bad);
    assert_eq!(doc["similarity"], json!({ "builder": 1.0, "developer": 0.0 }));
}

#[test]
fn a_silenced_finding_proposes_no_move_and_a_taken_name_blocks_one() {
    let silenced = format!("<!-- canonry-ignore-file placement -->\n{FOR_BUILDERS}");
    assert_eq!(assessed(&[("docs/developers/a.md", &silenced)], &[])["move"], Value::Null);
    let blocked =
        assessed(&[("docs/developers/a.md", FOR_BUILDERS), ("docs/builders/A.MD", "")], &[]);
    assert_eq!(blocked["move"]["blocked"], "docs/builders/A.MD already exists");
}

#[test]
fn the_deepest_folder_decides() {
    let config = "[placement.personas.musician]\nfolder = 'docs'\n[placement.personas.builder]\n";
    let files = [("docs/builders/deep/a.md", FOR_BUILDERS), ("canonry.toml", config)];
    assert_eq!(assessed(&files, &[])["current"], "builder");
}

#[test]
fn personas_that_cannot_be_told_apart_are_refused() {
    for (config, complaint) in [
        ("builder = {}", "at least two"),
        ("builder = {}\nsailor = {}", "`placement.personas.sailor.folder` is missing"),
        ("builder = {}\nsailor.folder = './docs/builders/'", "share the folder"),
        ("builder = {}\nsailor.folder = '../sea'", "outside the project"),
        ("builder = {}\nmusician.keywords = ['--']", "holds no word"),
    ] {
        let output =
            Sandbox::new(&[("canonry.toml", &format!("[placement.personas]\n{config}\n"))])
                .run("placement");
        assert!(output.exit == 2 && output.stderr.contains(complaint), "{output:?}");
    }
}

/// Moves `docs/builders/lid.md` to the developers, and gives what is reported of that.
fn move_lid(sandbox: &Sandbox) -> Value {
    let mut report = sandbox.json("placement --move docs/builders/lid.md --to developers --yes");
    report["audits"][0]["details"]["moved"][0].take()
}

/// Asserts that the move turns each line of `page` into the one beside it.
fn assert_rewrites(page: &str, lines: &[(&str, &str)], others: &[(&str, &str)]) {
    let (before, after): (Vec<_>, Vec<_>) = lines.iter().copied().unzip();
    let sandbox = Sandbox::new(&[&[("docs/builders/lid.md", "# Lid\n")], others].concat());
    sandbox.write(page, before.join("\r\n\r\n"));
    move_lid(&sandbox);
    assert_eq!(
        sandbox.read(&page.replace("builders/lid", "developers/lid")),
        after.join("\r\n\r\n")
    );
}

#[test]
fn links_to_a_moved_doc_keep_their_style() {
    let lines = [
        ("[a](lid.md?x=1#lid 'Lid')", "[a](../developers/lid.md?x=1#lid 'Lid')"),
        ("[a](<./lid.md>)", "[a](<../developers/lid.md>)"),
        ("[a](/docs/builders/lid.md)", "[a](/docs/developers/lid.md)"),
        (
            "[used] [used]\r\n\r\n[used]: lid.md",
            "[used] [used]\r\n\r\n[used]: ../developers/lid.md",
        ),
        ("[unused]: ../builders/lid.md", "[unused]: ../developers/lid.md"),
        ("<a href='lid.md'>lid.md</a>", "<a href='../developers/lid.md'>lid.md</a>"),
        ("[[builders/lid#Lid|a]] [[lid]]", "[[developers/lid#Lid|a]] [[lid]]"),
        ("[[docs/builders/lid.md]]", "[[docs/developers/lid.md]]"),
        ("`[a](lid.md)` [broken](Lid.md)", "`[a](lid.md)` [broken](Lid.md)"),
    ];
    assert_rewrites("docs/builders/case.md", &lines, &[]);
    assert_rewrites(
        "docs/index.md",
        &[("[a](./builders/lid.md)", "[a](./developers/lid.md)")],
        &[],
    );
    let hidden = [("[a](../docs/builders/lid.md)", "[a](../docs/developers/lid.md)")];
    assert_rewrites(".github/SUPPORT.md", &hidden, &[]);
}

#[test]
fn links_from_a_moved_doc_reach_what_they_reached() {
    let lines = [
        ("![a](my%20art/top%20(1).png)", "![a](../builders/my%20art/top%20(1).png)"),
        ("![a](<my art/top (1).png>)", "![a](<../builders/my art/top (1).png>)"),
        ("<video src=\"fit.mp4\"></video>", "<video src=\"../builders/fit.mp4\"></video>"),
        ("[a](./) [b](../developers/setup.md)", "[a](../builders/) [b](../developers/setup.md)"),
        ("[a](lid.md#lid) [b](../builders/lid.md)", "[a](lid.md#lid) [b](lid.md)"),
        ("[a](notes.md)", "[a](../builders/notes.md)"),
        ("[a](missing.md) [b](#top)", "[a](missing.md) [b](#top)"),
    ];
    let others = [
        "docs/builders/my art/top (1).png",
        "docs/builders/fit.mp4",
        "docs/builders/notes.md",
        "docs/developers/notes.md",
        "docs/developers/setup.md",
    ];
    assert_rewrites("docs/builders/lid.md", &lines, &others.map(|path| (path, "")));
}

#[test]
fn on_a_site_links_by_url_are_rewritten_as_urls() {
    let lines = [
        ("[a](../lid/#lid)", "[a](../../developers/lid/#lid)"),
        ("[a](/builders/lid/)", "[a](/developers/lid/)"),
        ("[a](lid.md)", "[a](../developers/lid.md)"),
    ];
    assert_rewrites("docs/builders/case.md", &lines, &[("mkdocs.yml", "site_name: Pedal\n")]);
}

#[test]
fn a_path_within_a_shortcode_is_rewritten_there() {
    let lines = [
        (r#"[a]({{< relref "./lid.md" >}})"#, r#"[a]({{< relref "../developers/lid.md" >}})"#),
        (r#"[a]({{< ref "/builders/lid#lid" >}})"#, r#"[a]({{< ref "/developers/lid#lid" >}})"#),
    ];
    assert_rewrites("docs/builders/case.md", &lines, &[("hugo.toml", "contentDir = 'docs'\n")]);
}

#[test]
fn a_link_for_a_site_whose_generator_is_unknown_follows_too() {
    let lines = [("[a](/builders/lid.html)", "[a](/developers/lid.html)")];
    assert_rewrites("docs/intro/start.md", &lines, &[]);
}

#[test]
fn what_is_not_rewritten_is_listed() {
    let sandbox = Sandbox::new(&[
        ("docs/builders/lid.md", "# Lid\n"),
        (
            "docs/index.md",
            "[a](builders/lid.md)\n\n`builders/lid.md`\n\nshipbuilders/lid.md builders/lid.mdx\n",
        ),
        ("sidebars.js", "['builders/lid',\n'builders/lids']\n"),
        (".github/workflows/docs.yml", "run: cat docs/builders/lid.md\n"),
    ]);
    sandbox.write("docs/builders/latin.md", b"Caf\xe9\n\n[a](lid.md)\n");
    let moved = move_lid(&sandbox);
    assert_eq!(moved["links"], 1);
    let expected = [
        (".github/workflows/docs.yml", 1),
        ("docs/builders/latin.md", 3),
        ("docs/index.md", 3),
        ("sidebars.js", 1),
    ];
    assert_eq!(
        moved["mentions"],
        json!(expected.map(|(path, line)| json!({ "path": path, "line": line })))
    );
}

fn outlier() -> &'static canonry_model::Rule {
    canonry_placement::KIND.rules.iter().find(|rule| rule.name == "placement-outlier").unwrap()
}

#[test]
fn a_keyword_in_y_is_found_in_its_plural() {
    assert_eq!(keywords("musician", "Two batteries."), json!(["battery"]));
}
