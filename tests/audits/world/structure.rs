//! Orphans, connections, templates and image prompts.

use std::collections::BTreeSet;

use super::*;
use crate::testing::Sandbox;

#[test]
fn quiet_links_canvases_and_unreadable_notes_save_an_orphan() {
    let sandbox = Sandbox::new(&[
        ("World Overview.md", "%% [[Oar]] %%\n\n```statblock\ngear: [a net](Net.md)\n```\n"),
        ("Plot.canvas", r#"{"nodes": [{"text": "[[Rope]]"}, {"file": "Items/Hook.md"}]}"#),
        ("Items/Oar.md", ""),
        ("Items/Net.md", ""),
        ("Items/Rope.md", ""),
        ("Items/Hook.md", ""),
        ("Items/Tar.md", ""),
        ("Items/Sail.md", "[[Sail]]\n"),
    ]);
    sandbox.write("Items/Old.md", b"Caf\xe9 [[Tar]]\n");
    let report = sandbox.json("world --select entity-orphan");
    let findings = report["audits"][0]["findings"].as_array().unwrap();
    let orphans: Vec<_> = findings.iter().filter(|it| it["rule"] == "entity-orphan").collect();
    assert_eq!(orphans.iter().map(|it| &it["path"]).collect::<Vec<_>>(), ["Items/Sail.md"]);
}

#[test]
fn orphans_are_listed_by_links_that_lead_to_them() {
    let files = [("World Overview.md", "# Mere"), ("Items/Gull.md", ""), ("Creatures/Gull.md", "")];
    assert_eq!(
        fixed("orphans", &files),
        "# Mere\n\n## Quick Reference\n- [[Creatures/Gull]]\n- [[Items/Gull]]"
    );
}

#[test]
fn a_remark_or_an_unknown_label_states_no_relation() {
    let nessa = "## Connections\n- Current homes: [[Quay]] (not [[Skerry]])\n- **Owes:** [[Bram]]\n\
                 ### Rivals/Enemies\n- [[Corl]]\n### Characters\n- [[Dunn]]\n";
    let files = [
        WORLD,
        ("Characters/Nessa.md", nessa),
        ("Settlements/Quay.md", ""),
        ("Settlements/Skerry.md", ""),
        ("Characters/Bram.md", ""),
        ("Characters/Corl.md", ""),
        ("Characters/Dunn.md", ""),
    ];
    assert_eq!(
        found("connections", &files),
        [
            "Nessa:2 connection-one-way",
            "Nessa:2 connection-unreturned",
            "Nessa:3 connection-unreturned",
            "Nessa:5 connection-one-way",
            "Nessa:7 connection-unreturned",
        ]
    );
}

#[test]
fn in_a_free_vault_both_notes_must_have_the_plain_section() {
    let source = ("A.md", "## Connections\n[[B]]\n[[C]]\n[[D]]\n");
    let files = [
        source,
        ("B.md", "## Connections\n"),
        ("C.md", "Far.\n"),
        ("D.md", "## \u{2693} Connections\n"),
    ];
    assert_eq!(found("connections", &files), ["A:2 connection-unreturned"]);
}

#[test]
fn any_number_of_links_back_go_in_at_once() {
    let quay = "## Connections\n\n### Characters\n- **Notable Residents:** [[]]\n\nAnd gulls.\n\n---\n\n## Notes\n";
    let names: Vec<String> =
        ('A'..='L').map(|initial| format!("Characters/{initial}.md")).collect();
    let mut files = vec![
        ("Settlements/Quay.md", quay),
        WORLD,
        ("Characters/Nessa.md", "## Connections\n- **Avoids:** [[Quay]]\n"),
        ("Organizations/Pilots.md", "## Connections\n- **HQ:** [[Quay]]\n"),
    ];
    files.extend(names.iter().map(|path| (path.as_str(), "## Connections\nHome: [[Quay]]\n")));
    assert_eq!(
        fixed("connections", &files),
        "## Connections\n\n### Characters\n- **Notable Residents:** [[A]], [[B]], [[C]], [[D]], [[E]], \
         [[F]], [[G]], [[H]], [[I]], [[J]], [[K]], [[L]]\n- **Related:** [[Nessa]]\n\nAnd gulls.\n\n\
         ### Organizations\n- **Based Here:** [[Pilots]]\n\n---\n\n## Notes\n"
    );
}

#[test]
fn a_joined_fix_leaves_out_what_is_not_reported() {
    let home = "## Connections\n- Home: [[Quay]]\n";
    let sandbox = Sandbox::new(&[
        WORLD,
        ("Settlements/Quay.md", ""),
        ("Characters/Ansa.md", home),
        ("Characters/Bram.md", &format!("<!-- canonry-ignore-file connections -->\n{home}")),
        ("Organizations/Pilots.md", "## Connections\n- HQ: [[Quay]]\n"),
    ]);
    sandbox.run("world --check connections --category characters --fix --yes");
    assert_eq!(
        sandbox.read("Settlements/Quay.md"),
        "## Connections\n\n### Characters\n- **Residents:** [[Ansa]]\n"
    );
}

#[test]
fn nothing_is_added_inside_an_unclosed_fence() {
    let files = [
        ("Settlements/Quay.md", "```\nmap\n"),
        WORLD,
        ("Characters/A.md", "## Connections\n[[Quay]]\n"),
    ];
    assert_eq!(fixed("connections", &files), files[0].1);
}

#[test]
fn required_fields_and_sections_are_added_in_order() {
    let quay = "---\ntags: [settlement, town]\npopulation:  # count them\ngovernment_type: \"\"\n---\n\
                ## Connections\nNone.\n";
    assert_eq!(
        fixed("templates", &[("Settlements/Quay.md", quay), WORLD]),
        "---\ntags: [settlement, town]\npopulation: TODO  # count them\ngovernment_type: TODO\n\
         settlement_type: TODO\n---\n## Overview\n\n## Notable Locations\n\n## Districts\n\n\
         ## Connections\nNone.\n"
    );
    assert_eq!(
        fixed("templates", &[("Characters/Nessa.md", "A pilot.\n"), WORLD]),
        "---\nname: Nessa\nstatus: draft\n---\n\nA pilot.\n\n## Overview\n\n## Connections\n"
    );
}

#[test]
fn only_the_closest_templates_waive_a_requirement() {
    let files = [
        WORLD,
        ("Templates/Reef.md", "---\ntags: [geography, reef]\n---\n## Overview\n"),
        ("Templates/Isle.md", "---\ntags: [geography, isle]\n---\n## Overview\n## Features\n"),
        ("Geography/Comb.md", "---\ntags: [geography/reef]\n---\n## Overview\nSharp.\n"),
        (
            "Geography/Holm.md",
            "---\nterrain_type: Low isle\n---\n## Overview\nFlat.\n## Odd Feature\n---\n",
        ),
    ];
    assert_eq!(found("templates", &files), ["Holm:6 template-section-empty"]);
}

#[test]
fn without_templates_the_overview_comes_first() {
    let files = [WORLD, ("Items/Oar.md", "## Lore\nOld.\n## Overview\nLong.\n")];
    assert_eq!(found("templates", &files), ["Oar:3 template-section-order"]);
}

#[test]
fn stubs_and_unreadable_properties_are_spared() {
    let files = [
        WORLD,
        ("Characters/A.md", "---\nstatus: stub\ntags: [protagonist]\nage: TODO\n---\n"),
        ("Characters/B.md", "---\nname: [B\n---\n[[]]\n"),
    ];
    assert_eq!(found("templates,stat-mode", &files), ["A:1 template-stub"]);
}

#[test]
fn a_prompt_ends_at_the_next_label_or_rule() {
    let oar = "## Image Prompts\n**Prompt:**\n**Style:** Oils, in the manner of the old sea painters.\n\n\
               **Prompt**: An oar.\n\n---\nA long remark that is no part of any prompt.\n\n\
               **Prompt:**\n> Describe the item against a plain backdrop.\n\n\
               **Prompt:** [wide]\n> An oar upright in a cairn, **gulls** wheeling above it.\n";
    let expected = [2, 5, 10].map(|line| format!("Oar:{line} image-prompt-unfilled"));
    assert_eq!(found("images", &[WORLD, ("Items/Oar.md", oar)]), expected);
}

#[test]
fn a_fix_says_what_it_would_do() {
    let nessa =
        "---\nfoe: [[Ogre]]\n---\n## Connections\n[[Ogre]] [[Orm]] [[Lighthuose|it]] [[Gone]]\n";
    let ogre = "---\nalias: Orm\nchallenge_rating: 2\nexperience_points: 400\n---\n";
    let sandbox = Sandbox::new(&[
        WORLD,
        ("Characters/Nessa.md", nessa),
        ("Creatures/Ogre.md", ogre),
        ("Items/Lighthouse.md", "| Foe |\n|-|\n| [[Ogre|it]] |\n"),
    ]);
    let report = sandbox.json("world");
    let findings = report["audits"][0]["findings"].as_array().unwrap().iter();
    let descriptions = findings.filter_map(|finding| finding["fix"]["description"].as_str());
    let verbs: BTreeSet<_> = descriptions.filter_map(|text| text.split(' ').next()).collect();
    assert_eq!(verbs, ["add", "correct", "create", "escape", "link", "list", "quote"].into());
}

#[test]
fn a_property_is_added_in_line_with_the_others_or_not_at_all() {
    let mended = |yaml: &str| {
        let note = format!("---\n{yaml}---\n");
        fixed("template-field-missing", &[("Characters/Ansa.md", &note), WORLD])
    };
    assert_eq!(
        mended("  tags: [pilot]\n"),
        "---\n  tags: [pilot]\n  name: Ansa\n  status: draft\n---\n"
    );
    assert_eq!(mended("{tags: [pilot]}\n"), "---\n{tags: [pilot]}\n---\n");
}

#[test]
fn nothing_is_added_inside_an_unclosed_comment() {
    let listed =
        |overview| fixed("orphans", &[("World Overview.md", overview), ("Items/Oar.md", "")]);
    for open in
        ["# Mere\n%% later\n", "## Quick Reference\n\n%%\nlater\n", "# Mere\n\n<!-- later\n"]
    {
        assert_eq!(listed(open), open);
    }
    for closed in
        ["# Mere\n%% later %%\n", "# Mere\n\n<!-- later -->\n", "# Mere\n\nUp 5%% a day.\n"]
    {
        assert!(listed(closed).ends_with("\n\n## Quick Reference\n- [[Oar]]\n"), "{closed}");
    }
}

#[test]
fn lines_that_would_not_count_where_they_land_are_not_added() {
    let open = "## Overview\n\n<pre>\nA chart.\n";
    let sandbox = Sandbox::new(&[
        WORLD,
        ("Characters/Ansa.md", open),
        ("Characters/Bram.md", "## Overview\nA pilot.\n"),
    ]);
    let output = sandbox.run("fix --review --yes --select template-section-missing");
    assert!(output.stderr.contains("would not mend the fault"), "{output:?}");
    assert_eq!(sandbox.read("Characters/Ansa.md"), open);
    assert_eq!(sandbox.read("Characters/Bram.md"), "## Overview\nA pilot.\n\n## Connections\n");
}

#[test]
fn an_excluded_note_saves_an_orphan_and_a_template_or_a_report_does_not() {
    let sandbox = Sandbox::new(&[
        WORLD,
        ("canonry.toml", "exclude = [\"Logs\"]\n"),
        (".obsidian/app.json", r#"{"userIgnoreFilters": ["Old/"]}"#),
        ("Logs/First.md", "[[Oar]]\n"),
        ("Old/Stores.md", "[[Net]]\n"),
        ("Templates/Boat.md", "[[Sail]]\n"),
        ("Items/Oar.md", ""),
        ("Items/Net.md", ""),
        ("Items/Sail.md", ""),
    ]);
    sandbox.run("world --format markdown --output Logs/Report.md");
    assert!(sandbox.read("Logs/Report.md").contains("Sail"));
    let report = sandbox.json("world --select entity-orphan");
    let orphans: Vec<_> = crate::testing::findings(&report).map(|it| &it["path"]).collect();
    assert_eq!(orphans, ["Items/Sail.md"]);
}
