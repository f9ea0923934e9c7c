//! Small games in, their rows out, through the real command line.

mod counts;
mod in_code;
mod layouts;
mod matching;
mod names;
mod nouns;
mod pieces;
mod report;
mod rows;
mod values;

use serde_json::Value;

use crate::testing::{Sandbox, check};

const INDEX: &str = "design/gdd/systems-index.md";
const REGISTRY: &str = "design/registry/entities.yaml";
const SYSTEMS: &str = "# Systems\n\n| System | Priority |\n| --- | --- |\n| Enemies | MVP |\n";
const ENEMIES: &str = "design/gdd/enemies.md";
const CONCEPT: &str = "design/gdd/game-concept.md";

/// `files`, with an index and a code root unless they bring their own.
fn with_basics<'a>(files: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    [&[(INDEX, SYSTEMS), ("src/main.gd", "")], files].concat()
}

fn game(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::new(&with_basics(files))
}

fn details(options: &str, files: &[(&str, &str)]) -> Value {
    game(files).json(&format!("coverage {options}"))["audits"][0]["details"].take()
}

fn findings(rule: &str, files: &[(&str, &str)]) -> String {
    check(&format!("coverage --select {rule}"), &with_basics(files))
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

/// Each row as `enemies 1/3 -Missing +unplanned`, with the reason in place of a number not taken.
fn rows_with(options: &str, files: &[(&str, &str)]) -> String {
    let details = details(options, files);
    let rows = details["rows"].as_array().unwrap().iter().map(|row| {
        let found = row["reason"].as_str().map_or(row["found"].to_string(), str::to_owned);
        let marked = |key: &str, mark: &str| -> String {
            strings(&row[key]).iter().map(|name| format!(" {mark}{name}")).collect()
        };
        let names = marked("missing", "-") + &marked("unplanned", "+");
        format!("{} {found}/{}{names}", row["content_type"].as_str().unwrap(), row["specified"])
    });
    rows.collect::<Vec<_>>().join("; ")
}

fn rows(files: &[(&str, &str)]) -> String {
    rows_with("", files)
}

/// Asserts the rows that each text gives as the GDD `stem`, below `heading`, with nothing built.
#[track_caller]
fn assert_plans(stem: &str, heading: &str, cases: &[(&str, &str)]) {
    let path = format!("design/gdd/{stem}.md");
    let plan = |text: &str| rows(&[(&path, &format!("# Notes\n\n## {heading}\n\n{text}\n"))]);
    let results = cases.iter().map(|&(text, expected)| (text, plan(text), expected));
    let wrong: Vec<_> = results.filter(|(_, actual, expected)| actual != expected).collect();
    assert!(wrong.is_empty(), "text, actual and expected: {wrong:#?}");
}
