//! What a free vault's own habits show.

use super::*;

/// Seven notes in a folder that have the text `usual`, and one called `Odd`.
fn one_of_eight(usual: &str, odd: &str) -> Vec<(String, String)> {
    let others = ('A'..='G').map(|name| (format!("Ships/{name}.md"), usual.to_owned()));
    others.chain([("Ships/Odd.md".to_owned(), odd.to_owned())]).collect()
}

fn fires(rule: &str, usual: &str, odd: &str) -> bool {
    let found = found(rule, &borrowed(&one_of_eight(usual, odd)));
    assert!(found.iter().all(|it| it.starts_with("Odd:")), "{found:?}");
    !found.is_empty()
}

#[test]
fn a_name_is_misspelled_only_by_a_slip() {
    let slips = |text| fires("name-misspelled", "We sailed with Maridel.\n", text);
    assert!(
        slips("We met Maridle.\n") && slips("We met Marridel.\n") && slips("We met Maradel.\n")
    );
    assert!(!slips("We met the Maridels, and Maridel's son.\n"));
    assert!(!slips("We met Daridel and Maribel.\n"));
    assert!(!slips("We met Maradel, who grows maradel.\n"));
    assert!(!slips("We met Maradel Stone.\n"));
    assert!(!slips("We met `Maridle`.\n"));
    assert!(!slips("Names: Ansa, Brede, Corin, Dunya, Maradel, Oswy, Tamsin\n"));
}

#[test]
fn a_variant_differs_by_case_brackets_or_a_slip() {
    let varies = |usual: &str, odd: &str| {
        fires("property-variant", &format!("---\n{usual}\n---\n"), &format!("---\n{odd}\n---\n"))
    };
    assert!(varies("rig: Schooner", "rig: schooner") && varies("tags: [ship]", "tags: [ships]"));
    assert!(varies("port: \"[[Quay]]\"", "port: Quay"));
    assert!(!varies("tags: [ship]", "tags: [Ship]") && !varies("state: Sunk", "state: Sunk?"));
    assert!(!varies("tags: ship", "tags: ship,"));
    assert!(!varies("fleet: Fleet II", "fleet: Fleet III") && !varies("sex: male", "sex: female"));
}

#[test]
fn drift_is_a_lack_in_a_note_that_is_otherwise_alike() {
    let drifts = |odd| fires("template-drift", "---\nrig: a\ncrew: 4\naliases: [x]\n---\n", odd);
    assert!(drifts("---\nrig: b\n---\n"));
    assert!(!drifts("---\nrig: b\ncrew:\n---\n") && !drifts("A list of the ships.\n"));
}

#[test]
fn a_templates_text_is_left_over_where_others_replaced_it() {
    let template = "## Cargo\nWhat she carries.\n\n## Rules\nRoll for weather daily.\n";
    let files = [
        ("Templates/Ship.md", template),
        ("Auk.md", "## Cargo\nSalt fish.\n\n## Rules\nRoll for weather daily.\n"),
        ("Gull.md", template),
    ];
    insta::assert_snapshot!(report("template-leftover", &files), @"Gull.md:2:1: advice template-leftover: the template's text is still under `Cargo`");
}

#[test]
fn an_infobox_contradicts_a_property_that_it_usually_repeats() {
    let ship = |key: &str, shown: &str| {
        format!("---\nrig: {key}\n---\n> [!infobox]\n> | | |\n> |-|-|\n> | **Rig** | {shown} |\n")
    };
    let differs =
        |key, shown| fires("property-conflict", &ship("Ketch", "Ketch"), &ship(key, shown));
    assert!(differs("Ketch", "Sloop") && differs("1200", "1,300"));
    assert!(
        !differs("Ketch", "Gaff ketch")
            && !differs("1200", "1,200")
            && !differs("Ketch", "`=this.x`")
    );
}

#[test]
fn a_file_name_contradicts_a_date_or_a_title() {
    let files = [
        ("2021-03-04 Fog.md", "---\ndate: 2021-03-05\ncreated: 2020-01-01\n---\n"),
        ("Voyage 5.md", "---\ntitle: Voyage 4\n---\n"),
        ("Voyage 06.md", "---\ntitle: Voyage 6\nlevel: 3\n---\n"),
    ];
    assert_eq!(
        found("property-conflict", &files),
        ["2021-03-04 Fog:2 property-conflict", "Voyage 5:2 property-conflict"]
    );
}

#[test]
fn a_list_under_a_heading_states_relations() {
    let files = [
        (
            "Factions/Pilots.md",
            "## Members\n- [[Ansa]], once of the [[Wreckers]]\n\n## Allies\n- [[Wreckers]]\n",
        ),
        ("Factions/Wreckers.md", "## Enemies\n- [[Pilots]]\n"),
        ("NPCs/Ansa.md", "---\nfaction: \"[[Pilots]]\"\n---\n"),
        ("NPCs/Bram.md", "**Faction:** [[Pilots]]\n"),
        ("NPCs/Corl.md", "**Faction:** [[Wreckers]]\n"),
        ("Sessions/One.md", "## Allies\n- [[Pilots]]\n"),
    ];
    assert_eq!(
        found("connections,lore-conflict", &files),
        ["Pilots:5 lore-conflict", "Bram:1 connection-one-way"]
    );
    assert_eq!(warned("connections,lore-conflict", &files), NOTHING);
}

#[test]
fn only_a_publisher_that_copies_embeds_leaks_them() {
    let page = |key| {
        format!("---\n{key}: true\n---\n![[Plot]]\n![[Plot#Rumours]]\n[[Plot]] %% ![[Plot]] %%\n")
    };
    let plot = ("Plot.md", "## Rumours\nFog.\n");
    let garden = [("A.md", &*page("dg-publish")), plot];
    assert_eq!(found("publish-leak", &garden), ["A:4 publish-leak", "A:5 publish-leak"]);
    assert_eq!(warned("publish-leak", &garden), ["A:4"]);
    assert_eq!(found("publish-leak", &[("A.md", &page("publish")), plot]), NOTHING);
    let syncer = (".obsidian/plugins/quartz-syncer/data.json", r#"{"applyEmbeds": true}"#);
    assert_eq!(warned("publish-leak", &[("A.md", &page("publish")), plot, syncer]), ["A:4"]);
}

#[test]
fn a_secret_part_counts_only_if_it_is_published_and_written() {
    let body = "## GM Notes\nHe lies.\n\n## The Secret Door\nOak.\n\n> [!secret]- Who\n> Her.\n\n\
                ## Secrets\n%% None. %%\n";
    let files = [("A.md", &*format!("---\npublish: true\n---\n{body}")), ("B.md", body)];
    assert_eq!(found("publish-leak", &files), ["A:4 publish-leak", "A:10 publish-leak"]);
}

#[test]
fn a_year_in_a_name_is_not_the_number_that_other_names_have() {
    let with = |odd: &str| {
        let log = |n: u32| (format!("Log/leg-{n}.md"), format!("---\nday: {n}\n---\n"));
        let mut notes: Vec<_> = (1..8).map(log).collect();
        notes.push((format!("Log/{odd}.md"), "---\nday: 9\n---\n".to_owned()));
        found("property-conflict", &borrowed(&notes)).len()
    };
    assert_eq!([with("leg-8"), with("survey-1851")], [1, 0]);
}

#[test]
fn a_private_note_leaks_whatever_its_name_and_a_drawing_does_not() {
    let page = ("A.md", "---\ndg-publish: true\n---\n![[Index]]\n![[Map]]\n");
    let map = ("Map.md", "---\nexcalidraw-plugin: parsed\n---\nLines.\n");
    assert_eq!(warned("publish-leak", &[page, ("Index.md", "Every spy.\n"), map]), ["A:4"]);
}

#[test]
fn a_private_note_leaks_even_if_it_is_not_audited() {
    let files = [
        ("canonry.toml", "exclude = [\"Keeper\"]\n"),
        ("A.md", "---\ndg-publish: true\n---\n![[Plot]]\n![[Song]]\n![[Chart.svg]]\n"),
        ("Keeper/Plot.md", "Fog.\n"),
        ("Keeper/Song.md", "---\ndg-publish: true\n---\nHeave.\n"),
        ("Keeper/Chart.svg", "<svg/>\n"),
    ];
    assert_eq!(warned("publish-leak", &files), ["A:4"]);
}

#[test]
fn a_kind_that_is_too_small_to_drift_has_not_passed() {
    let notes = one_of_eight("---\nrig: a\ncrew: 4\n---\n", "---\nrig: b\n---\n");
    let status = |count: usize| {
        let files = [&borrowed(&notes[8 - count..])[..], &[VAULT]].concat();
        let report = crate::testing::Sandbox::new(&files).json("world");
        let mut checks = report["audits"][0]["checks"].as_array().unwrap().iter();
        checks.find(|check| check["rule"] == "template-drift").unwrap()["status"].clone()
    };
    assert_eq!(status(6), "not-applicable");
    assert_eq!(found("template-drift", &borrowed(&notes[1..])), ["Odd:1 template-drift"]);
}
