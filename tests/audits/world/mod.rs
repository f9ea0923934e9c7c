//! The world audit's rules on small invented vaults, through the command line.

mod canon;
mod finding_vaults;
mod links;
mod lore;
mod repairs;
mod stats;
mod structure;

use crate::testing::check;

type Files<'a> = &'a [(&'a str, &'a str)];

const VAULT: (&str, &str) = (".obsidian/app.json", "{}\n");
/// With a category folder, this makes the vault a structured world.
const WORLD: (&str, &str) = ("World Overview.md", "# Mere\n");

/// The findings of some rules in a vault, in full.
fn report(rules: &str, files: Files) -> String {
    check(&format!("world --select {rules}"), &[files, &[VAULT]].concat())
}

/// The same findings as `Name:line rule`.
fn found(rules: &str, files: Files) -> Vec<String> {
    let brief = |finding: &str| {
        let (path, rest) = finding.split_once(".md:").unwrap();
        let parts: Vec<&str> = rest.split([':', ' ']).collect();
        format!("{}:{} {}", path.rsplit('/').next().unwrap(), parts[0], parts[4])
    };
    report(rules, files).lines().map(brief).collect()
}

/// The first file after the fixes of some rules.
fn fixed(rules: &str, files: Files) -> String {
    crate::testing::fixed(rules, &[files, &[VAULT]].concat())
}

/// The findings that are no advice, as `Name:line`.
fn warned(rules: &str, files: Files) -> Vec<String> {
    let report = report(rules, files);
    let warnings = report.lines().filter(|line| line.contains(": warning "));
    let places = warnings.map(|line| line.split(':').take(2).collect::<Vec<_>>().join(":"));
    places.map(|place| place.replace(".md", "")).collect()
}

/// The same notes, to be used as [`Files`].
fn borrowed(notes: &[(String, String)]) -> Vec<(&str, &str)> {
    notes.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect()
}

const NOTHING: [&str; 0] = [];
