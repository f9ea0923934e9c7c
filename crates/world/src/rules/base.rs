//! What the families of rules share.

use canonry_model::{Findings, Rule, Severity};

/// What a family's own defaults start from.
pub const WARNING: Rule = Rule::base(Severity::Warning, "");

/// With this and a category folder, an example is a structured world.
pub const OVERVIEW: (&str, &str) = ("World Overview.md", "# Mere\n");

pub const FREE_VAULT: &str = "a free vault keeps its own conventions";

pub fn set_aside(rules: impl IntoIterator<Item = &'static Rule>, reason: &str, out: &mut Findings) {
    rules.into_iter().for_each(|rule| out.not_applicable(rule, reason));
}

/// "`a`, `b` and 3 more".
pub fn some_names<'n>(names: impl IntoIterator<Item = &'n str>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(most).map(|name| format!("`{name}`")).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
