//! Which dead links are plans and which are mistakes, and what `--yes` may do about them.

use super::*;
use crate::testing::Sandbox;

const PLANS: &str = "[[Auk]] [[Brant]] [[Coot]] [[Dunlin]] [[Eider]] [[Fulmar]] [[Gannet]] [[Heron]] \
                     [[Ibis]] [[Jaeger]] [[Coot]]\n";
const QUAY: (&str, &str) = ("Ports/Tallow Quay.md", "Nets.\n");

#[test]
fn among_plans_only_mistakes_are_warnings() {
    let log = format!("{PLANS}[[Talow Quay]]\n[[Isles/Tallow Quay]]\n![[Kite]]\n[[Fallow Quay]]\n");
    assert_eq!(warned("links", &[("Log.md", &log), QUAY]), ["Log:2", "Log:3", "Log:4"]);
}

#[test]
fn a_few_plans_a_structured_world_and_a_set_severity_still_warn() {
    assert_eq!(warned("links", &[("Log.md", "[[Auk]]\n")]), ["Log:1"]);
    assert_eq!(warned("links", &[WORLD, ("Items/Log.md", PLANS)]).len(), 11);
    let config = ("canonry.toml", "[rules]\nwikilink-broken = \"warning\"\n");
    assert_eq!(warned("links", &[config, ("Log.md", PLANS)]).len(), 11);
}

#[test]
fn plans_are_listed_by_their_links_and_get_no_stubs_unasked() {
    let sandbox = Sandbox::new(&[VAULT, ("Log.md", PLANS)]);
    let output = sandbox.run("world").stdout;
    assert!(output.contains("10 notes to write"), "{output}");
    assert!(output.find("Coot").unwrap() < output.find("Auk").unwrap(), "{output}");
    sandbox.run("world --fix --yes");
    assert_eq!(sandbox.snapshot().len(), 2);
}

#[test]
fn yes_mends_a_slip_only_where_the_note_reads_the_same() {
    let log = "[[The Tallow-Quay]] [[Tallow Qauy|it]] [[Old/Tallow Quay|it]] [[Tallow Qauy]] [[Tallow Quays]]\n";
    assert_eq!(
        fixed("links", &[("Log.md", log), QUAY]),
        "[[Tallow Quay|The Tallow-Quay]] [[Tallow Quay|it]] [[Tallow Quay|it]] [[Tallow Qauy]] [[Tallow Quays]]\n"
    );
}

#[test]
fn another_word_or_number_is_never_offered() {
    let log = "[[East Pier|a]] [[Wight|b]] [[Act III|c]] [[Day 1-2|d]] [[Sea Trial|e]] [[Marta|f]] A trial.\n";
    let names = ["West Pier", "Wright Hall", "Night", "Act II", "Day 12", "Sea Trail", "Marla"];
    let notes = names.map(|name| (format!("{name}.md"), String::new()));
    let mut files = borrowed(&notes);
    files.extend([VAULT, ("Log.md", log)]);
    let report = Sandbox::new(&files).json("world --select wikilink-broken").to_string();
    assert_eq!(report.matches("create a stub").count(), 6, "{report}");
    assert!(!report.contains("did you mean"), "{report}");
}

#[test]
fn a_short_name_in_another_folder_may_be_another_thing() {
    let files = [("Log.md", "[[Spells/Shield]] [[Old/2 Gear/Shield]]\n"), ("Gear/Shield.md", "")];
    assert_eq!(fixed("links", &files), "[[Spells/Shield]] [[Shield]]\n");
}

#[test]
fn a_heading_that_became_a_note_is_followed_there() {
    let log = ("Log.md", "[[Port#Tallow Quay|the quay]] [[Port#Docks]]\n");
    assert_eq!(
        fixed("links", &[log, ("Port.md", "See [[Tallow Quay]].\n"), QUAY]),
        "[[Tallow Quay|the quay]] [[Port#Docks]]\n"
    );
}

#[test]
fn a_stub_goes_to_its_kind_or_where_new_notes_go() {
    let sandbox = Sandbox::new(&[
        (".obsidian/app.json", r#"{"newFileLocation": "folder", "newFileFolderPath": "Inbox"}"#),
        (
            "Guilds/Pilots.md",
            "## Members\n- [[Ansa]]\n- [[Bram]]\n\nSee [[Voyage 2]] and [[Fog]].\n",
        ),
        ("Folk/Ansa.md", ""),
        ("Tales/Voyage 1.md", ""),
    ]);
    sandbox.run("world --fix --yes");
    let files = sandbox.snapshot();
    for stub in ["Folk/Bram.md", "Tales/Voyage 2.md", "Inbox/Fog.md"] {
        assert!(files.contains_key(stub), "{stub} is not among {:?}", files.keys());
    }
}

#[test]
fn a_value_that_opens_with_a_link_is_quoted_if_that_is_all() {
    let note = "---\npost: [[Tallow Quay]] pilot\n---\n";
    assert_eq!(
        fixed("links", &[("A.md", note), QUAY]),
        "---\npost: \"[[Tallow Quay]] pilot\"\n---\n"
    );
    let worse = "---\npost: [[Tallow Quay]] pilot\nship: [a\n---\n";
    assert_eq!(fixed("links", &[("A.md", worse), QUAY]), worse);
}

#[test]
fn a_note_that_git_saw_renamed_is_linked_by_its_new_name() {
    let project = crate::testing::Sandbox::new(&[
        VAULT,
        ("Log.md", "[[Nessa]] met [[Oswin]].\n"),
        ("Nessa.md", "A pilot of the outer reach.\n"),
        ("Oswin.md", "He keeps the light on the point.\n"),
    ]);
    project.commit();
    project.git(&["mv", "Nessa.md", "Nessa Marl.md"]);
    project.git(&["mv", "Oswin.md", "Keeper.md"]);
    assert!(project.run("world").stdout.contains("did you mean `Keeper`?"));
    project.run("world --fix --yes");
    assert_eq!(project.read("Log.md"), "[[Nessa Marl|Nessa]] met [[Oswin]].\n");
}
