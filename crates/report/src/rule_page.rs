//! A rule's declaration as Markdown: what `canonry explain` prints, and what docs/rules holds.

use canonry_model::{AuditKind, Example, Rule};
use canonry_syntax::text::revealed;

pub fn rule(kind: &AuditKind, rule: &Rule) -> String {
    let Rule { name, severity, group, summary, why, .. } = rule;
    let fix = rule.fix.map_or_else(|| "No automatic fix.".to_owned(), |fix| format!("Fix: {fix}"));
    format!(
        "## {name}\n\n{summary}.\n\nDefault severity: {severity}. Audit: `{}`. Group: `{group}`.\n\n{why}\n\n{fix}\n\nReported:\n\n{}Not reported:\n\n{}",
        kind.name,
        example(rule.bad),
        example(rule.good).trim_end(),
    ) + "\n"
}

fn example(files: Example) -> String {
    let file = |(path, text): &(&str, &str)| {
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        let lines: Vec<String> = text.lines().map(revealed).collect();
        format!("`{path}`\n\n{fence}text\n{}\n{fence}\n\n", lines.join("\n"))
    };
    files.iter().map(file).collect()
}
