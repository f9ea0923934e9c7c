//! Statements of relations, and what they contradict.

use super::*;

#[test]
fn a_label_means_what_the_two_categories_allow() {
    let files = [
        WORLD,
        ("Characters/Nessa.md", "---\nlocation: \"[[Nowhere]]\"\n---\n"),
        (
            "Settlements/Quay.md",
            "---\nlocation: \"[[Nowhere]]\"\nregion: \"[[Nessa]]\"\npart_of: \"[[Nessa]]\"\n---\n",
        ),
    ];
    assert_eq!(
        found("consistency", &files),
        ["Quay:2 lore-target-missing", "Quay:3 lore-wrong-kind"]
    );
}

#[test]
fn rival_claims_to_a_capital_are_each_reported() {
    let claim = "A port. [Capital of:: [[League]]]\n";
    let rivals = [("League.md", "Traders.\n"), ("Quay.md", claim), ("Skerry.md", claim)];
    assert_eq!(found("consistency", &rivals), ["Quay:1 lore-conflict", "Skerry:1 lore-conflict"]);
    let both = [("League.md", "---\ncapitals: [Quay, Skerry]\n---\n"), rivals[1], rivals[2]];
    assert_eq!(found("consistency", &both), NOTHING);
}

#[test]
fn only_an_army_has_to_be_on_its_masters_list() {
    let soldier = "---\ntags: [military]\nserves: \"[[League]]\"\n---\n";
    let files = [
        WORLD,
        ("Organizations/League.md", "Traders.\n"),
        ("Organizations/Marines.md", soldier),
        ("Characters/Corl.md", soldier),
    ];
    assert_eq!(found("consistency", &files), ["Marines:3 lore-not-listed"]);
}

#[test]
fn a_climate_clash_is_reported_once_and_only_when_both_are_plain() {
    let files = [
        WORLD,
        ("Geography/Floe.md", "---\ntags: [polar]\ncontains: [Grove, Spring]\n---\n"),
        ("Geography/Grove.md", "---\nclimate: Tropical\nwithin: Floe\n---\n"),
        ("Geography/Spring.md", "---\nclimate: frozen jungle\n---\n"),
    ];
    assert_eq!(found("consistency", &files), ["Grove:3 lore-terrain"]);
}

#[test]
fn dates_are_compared_within_an_era() {
    let dated = |born: &str, died: &str| {
        let note = format!("---\nborn: {born}\ndied: {died}\n---\n");
        !found("lore-date", &[WORLD, ("Characters/A.md", &note)]).is_empty()
    };
    assert!(
        dated("Year 90", "12")
            && dated("1492-03-05", "1401")
            && dated("3 years ago", "1,200 years ago")
    );
    assert!(dated("10 B.L.", "40 BL") && !dated("40 BL", "10 BL"));
    assert!(!dated("90 LH", "12 NR") && !dated("about 90", "12") && !dated("12", "12"));
}

#[test]
fn a_cause_cannot_follow_its_effect() {
    let files = [
        WORLD,
        ("History/Storm.md", "---\nyear: 30\n---\n"),
        (
            "History/Wreck.md",
            "---\nyear: 20\ncaused_by: \"[[Storm]]\"\nled_to: \"[[Inquest]]\"\n---\n",
        ),
        ("History/Inquest.md", "---\nyear: 25\n---\n"),
    ];
    insta::assert_snapshot!(report("consistency", &files), @"History/Wreck.md:3:13: warning lore-date: `Storm` led to `Wreck`, but `Storm` dates from 30 and `Wreck` ends in 20");
}

#[test]
fn only_the_restless_dead_fight_after_dying() {
    let fighter = |tag| format!("---\ntags: [{tag}]\ndied: 10\nfought_in: \"[[Siege]]\"\n---\n");
    let files = [
        WORLD,
        ("History/Siege.md", "---\nyear: 30\n---\n"),
        ("Characters/Ansa.md", &fighter("pilot")),
        ("Characters/Bram.md", &fighter("ghost")),
    ];
    assert_eq!(found("lore-date", &files), ["Ansa:4 lore-date"]);
}

#[test]
fn whether_lore_makes_sense_is_never_shown_as_passed() {
    let report = crate::testing::Sandbox::new(&[VAULT, ("Log.md", "Fog.\n")]).json("world");
    let mut checks = report["audits"][0]["checks"].as_array().unwrap().iter();
    let check = checks.find(|check| check["rule"] == "lore-plausibility").unwrap();
    assert_eq!(check["status"], "not-assessed");
}

#[test]
fn a_relation_can_be_given_by_the_other_side_or_in_plain_text() {
    let town = "---\ntags: [town]\n---\n";
    let files = [
        WORLD,
        ("Geography/Coast.md", "## Connections\n- **Major Towns:** [[Quay]]\n"),
        ("Settlements/Quay.md", town),
        ("Settlements/Ness.md", "---\ntags: [town]\nregion: the far north\n---\n"),
        ("Settlements/Skerry.md", town),
    ];
    assert_eq!(found("consistency", &files), ["Skerry:1 lore-relation-missing"]);
}

#[test]
fn a_list_of_regions_is_not_a_region() {
    let files = [("Main.md", "Regions:: [[Coast]]\n"), ("Coast.md", "Continent:: [[Main]]\n")];
    assert_eq!(found("circular", &files), NOTHING);
}

#[test]
fn only_organizations_loop_by_ruling() {
    let files = [
        WORLD,
        ("Characters/Queen.md", "Rules:: [[Crown]]\nServes:: [[Crown]]\n"),
        ("Organizations/Crown.md", "Rules:: [[Bank]]\nServes:: [[Bank]]\n"),
        ("Organizations/Bank.md", ""),
    ];
    assert_eq!(found("circular", &files), ["Crown:1 relation-cycle"]);
}

#[test]
fn only_an_era_that_means_before_counts_backwards() {
    let is_reported = |era: &str| {
        let note = format!("---\nborn: 1200 {era}\ndied: 1260 {era}\n---\n");
        !found("lore-date", &[WORLD, ("Characters/A.md", &note)]).is_empty()
    };
    assert_eq!(["B.C.E.", "Bronze"].map(is_reported), [true, false]);
}

#[test]
fn a_person_may_have_the_name_of_a_tools_file() {
    let is_reported = |path: &str| {
        let note = (path, "---\nborn: 90\ndied: 12\n---\n");
        !found("lore-date", &[WORLD, ("Characters/A.md", "A.\n"), note]).is_empty()
    };
    let paths = ["Characters/Claude.md", "Characters/CLAUDE.md", "Claude.md"];
    assert_eq!(paths.map(is_reported), [true, false, false]);
}

#[test]
fn a_list_of_places_does_not_say_where_a_place_lies() {
    let loops = |outer: &str| {
        !found("circular", &[("Main.md", outer), ("Coast.md", "Part Of:: [[Main]]\n")]).is_empty()
    };
    assert!(loops("Location:: [[Coast]]\n") && loops("Continent:: [[Coast]]\n"));
    assert!(!loops("## Connections\n- **Notable Locations:** [[Coast]]\n"));
    assert!(!loops("---\nlocations: [\"[[Coast]]\"]\n---\n") && !loops("Continents:: [[Coast]]\n"));
}

#[test]
fn a_town_holds_its_locations() {
    let loops = |inn| {
        let town = ("Settlements/Quay.md", "---\ntags: [town]\n---\nLocations:: [[Inn]]\n");
        !found("circular", &[WORLD, town, ("Settlements/Inn.md", inn)]).is_empty()
    };
    assert!(loops("Contains:: [[Quay]]\n") && !loops("Location:: [[Quay]]\n"));
}

#[test]
fn the_day_on_which_a_note_was_made_is_no_date_of_the_world() {
    let clashes = |path, yaml: &str| {
        !found("lore-date", &[WORLD, (path, &format!("---\n{yaml}\n---\n"))]).is_empty()
    };
    assert!(!clashes("Characters/A.md", "date: 2023-11-09\ndied: 310"));
    assert!(!clashes("Creatures/A.md", "year: 2023\nborn: 3100"));
    assert!(clashes("Characters/A.md", "date: 2023-11-09\nborn: 320\ndied: 310"));
    assert!(!clashes("History/A.md", "date: 2023-11-09\nend_date: 310"));
    assert!(clashes("History/A.md", "date: 320-11-09\nend_date: 310"));
    assert!(clashes("History/A.md", "date: 2023-11-09\nend_date: 2021-01-30"));
}

#[test]
fn the_property_locations_says_nothing_of_a_town() {
    let town = ("Settlements/Quay.md", "---\ntags: [town]\nlocations: [\"[[Coast]]\"]\n---\n");
    let coast = ("Geography/Coast.md", "Settlements:: [[Quay]]\n");
    assert!(found("circular", &[WORLD, town, coast]).is_empty());
}
