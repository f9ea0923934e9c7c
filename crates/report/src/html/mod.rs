//! One self-contained page: each audit's figures, then the findings with filters. It asks the
//! network for nothing, and text from a user's files is never markup in it.

mod audit;
mod elements;
mod findings;
mod graph;
mod layout;

use std::io::{self, Write};

use canonry_model::Report;
use canonry_syntax::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use elements::{prose, verdict};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn render(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (printable(&report.project_name)) " · Canonry report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (banner(report))
                main {
                    @for (index, each) in report.audits.iter().enumerate() {
                        (audit::section(each, &format!("audit-{index}")))
                    }
                    (findings::section(report))
                }
                footer { "Canonry " (env!("CARGO_PKG_VERSION")) }
                script type="module" { (PreEscaped(include_str!("findings.js"))) }
                script type="module" { (PreEscaped(include_str!("graph.js"))) }
            }
        }
    };
    writeln!(out, "{}", page.into_string())
}

fn banner(report: &Report) -> Markup {
    let not_run: Vec<&str> = report.without_input.iter().map(|(kind, _)| kind.name).collect();
    html! {
        header {
            p.eyebrow { "Canonry report" }
            h1 { (printable(&report.project_name)) }
            nav aria-label="Sections" {
                a.tile href="#findings" {
                    b { "Findings" }
                    small { (findings::tally(report.findings())) }
                }
                @for (index, each) in report.audits.iter().enumerate() {
                    a.tile href={ "#audit-" (index) } {
                        b.name { (each.kind.name) }
                        (verdict(each))
                    }
                }
            }
            div.remarks {
                @for remark in remarks(report) { p { (prose(&remark)) } }
                @if !not_run.is_empty() {
                    details open[report.audits.is_empty()] {
                        summary { "Not run: " (not_run.join(", ")) }
                        @for (kind, reason) in &report.without_input {
                            p { b.name { (kind.name) ": " } (prose(reason)) }
                        }
                    }
                }
            }
        }
    }
}

/// Whatever the findings below leave out.
fn remarks(report: &Report) -> Vec<String> {
    let mut remarks = vec![report.files.line()];
    remarks.extend(report.hidden_note());
    let crashed = report.crashed.iter().map(|path| report.workdir.display(path));
    remarks.extend(crashed.map(|path| format!("Canonry itself failed on {path}")));
    remarks
}
