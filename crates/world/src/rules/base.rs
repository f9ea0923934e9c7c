//! What the families of rules share.

use canonry_model::{Findings, Rule, Severity};
use canonry_syntax::text::some_of;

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
    some_of(names.into_iter().map(|name| format!("`{name}`")), most)
}
