//! The findings' part of the page. They go in as data, and `findings.js` makes elements only for
//! those in view, which is what keeps the page quick however many there are.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use canonry_model::{Excerpt, Report, Reported, Rule, Severity, SeverityCounts, Summary};
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::elements::prose;
use crate::wording::remedies;

pub fn section(report: &Report) -> Markup {
    let rules: BTreeMap<&str, &Rule> =
        report.findings().map(|finding| (finding.rule.name, finding.rule)).collect();
    html! {
        section #findings {
            h2 { "Findings" }
            form #filters role="search" hidden[rules.is_empty()] {
                fieldset aria-label="Severity" {
                    @for severity in Severity::GRAVEST_FIRST {
                        label.toggle.(severity) {
                            input type="checkbox" name="severity" value=(severity) checked;
                            span.name { (severity) }
                            small {}
                        }
                    }
                }
                select name="rule" aria-label="Rule" {
                    option value="" { "Every rule" }
                    @for name in rules.keys() { option value=(name) { (name) } }
                }
                input type="search" name="path" aria-label="Path" placeholder="Filter by path ( / )";
            }
            @for rule in rules.values() {
                p.about data-rule=(rule.name) hidden {
                    b { (prose(rule.summary)) ". " } (prose(rule.why))
                }
            }
            p #count role="status" {}
            noscript { "The list of findings needs JavaScript." }
            div #list {}
            button #more type="button" hidden { "Show more" }
            script #data type="application/json" { (PreEscaped(data(report))) }
        }
    }
}

/// `2 errors, 1 warning, 14 advice`.
pub fn tally<'a>(findings: impl IntoIterator<Item = &'a Reported>) -> String {
    SeverityCounts::of(findings).to_string()
}

/// The gravest findings first. With no `<` in it, nothing can close the script element.
fn data(report: &Report) -> String {
    let mut findings = Vec::new();
    for audit in &report.audits {
        findings.extend(audit.findings.iter().map(|finding| (finding, &audit.summary)));
    }
    findings.sort_by_key(|(it, _)| (Reverse(it.severity), &it.at.path, it.start));
    let rows = findings.iter().map(|(finding, summary)| row(report, summary, finding).to_string());
    let rows: Vec<String> = rows.collect();
    format!("[{}]", rows.join(",\n")).replace('<', r"\u003c")
}

/// In the order in which `findings.js` names the fields.
fn row(report: &Report, summary: &Summary, finding: &Reported) -> Value {
    let note = summary
        .vault
        .as_ref()
        .and_then(|(name, root)| Some([name.as_str(), finding.at.path.below(root)?]));
    let related = finding.related.iter().map(|related| {
        let path = report.workdir.display(&related.path);
        ("see", format!("`{path}:{}` {}", related.start.line, related.message))
    });
    let excerpt = finding
        .excerpt
        .as_deref()
        .map(|Excerpt { text, mark }| [&text[..mark.start()], &text[*mark], &text[mark.end()..]]);
    json!([
        finding.severity,
        finding.rule.name,
        report.workdir.display(&finding.at.path),
        finding.start.line,
        finding.start.column,
        finding.message,
        excerpt,
        related.chain(remedies(finding)).collect::<Vec<_>>(),
        note,
    ])
}
