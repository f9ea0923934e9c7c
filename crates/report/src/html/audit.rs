//! One audit's part of the page: its verdict, its figures, and the state of each rule.

use canonry_model::{AuditReport, Bar, Block, Check, Figure, Status, Tone};
use canonry_syntax::text::counted;
use maud::{Markup, html};

use super::elements::{class, pill, prose, verdict};
use super::{findings, graph};

const STATUSES: [(Status, &str, Tone); 4] = [
    (Status::Fail, "with findings", Tone::Bad),
    (Status::NotAssessed, "not assessed", Tone::Doubtful),
    (Status::Pass, "passed", Tone::Good),
    (Status::NotApplicable, "not applicable", Tone::Neutral),
];

pub fn section(audit: &AuditReport, id: &str) -> Markup {
    let summary = &audit.summary;
    // Bars say what the headline says, and better.
    let has_bars = summary.figures.iter().any(|figure| matches!(figure, Figure::Bars { .. }));
    html! {
        section.card id=(id) {
            div.title {
                h2.name { (audit.kind.name) }
                (verdict(audit))
                @if summary.not_assessed.is_none() {
                    p { (counted(audit.files, "file")) " · " (findings::tally(&audit.findings)) }
                }
            }
            @if let Some(reason) = &summary.not_assessed {
                p { (prose(reason)) }
            } @else if !has_bars {
                div.headline { @for each in &summary.headline { (block(each)) } }
            }
            div.figures { @for each in &summary.figures { (figure(each)) } }
            (checks(&audit.checks))
        }
    }
}

fn figure(figure: &Figure) -> Markup {
    match figure {
        Figure::Badge { label, value, tone } => html! {
            p.badge.(class(*tone)) { b { (prose(value)) } span { (prose(label)) } }
        },
        Figure::Bars { title, bars } => html! {
            figure.bars {
                figcaption { (prose(title)) }
                ul { @for each in bars { (bar(each)) } }
            }
        },
        Figure::Graph { title, nodes, edges } => graph::figure(title, nodes, edges),
    }
}

fn bar(bar: &Bar) -> Markup {
    html! {
        li.(class(bar.tone)) {
            span { (prose(&bar.label)) }
            small { (prose(&bar.caption)) }
            @if let Some(share) = bar.share {
                progress value=(format!("{share:.3}")) aria-label=(bar.label) {}
            } @else {
                span.unknown role="img" aria-label="not assessed" {}
            }
        }
    }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(_, text) | Block::NoteHeading { text, .. } => h3 { (prose(text)) },
            Block::Lines(lines) | Block::Quote(lines) => {
                @for line in lines { p { (prose(line)) } }
            },
            Block::List(items) => ul { @for item in items { li { (prose(item)) } } },
            Block::Fields(fields) => {
                @for (label, value) in fields { p { b { (prose(label)) ": " } (prose(value)) } }
            },
            Block::Table { header, rows } => div.scroll tabindex="0" {
                table {
                    tr { @for title in header { th { (prose(title)) } } }
                    @for row in rows { tr { @for cell in row { td { (prose(cell)) } } } }
                }
            },
            Block::Findings => {},
        }
    }
}

fn checks(checks: &[Check]) -> Markup {
    let having = |status| checks.iter().filter(move |check| check.status == status);
    let counts = STATUSES.iter().map(|&(status, words, _)| (having(status).count(), words));
    let counts: Vec<String> =
        counts.filter(|(count, _)| *count > 0).map(|(n, words)| format!("{n} {words}")).collect();
    html! {
        details.checks {
            summary { (counted(checks.len(), "rule")) ": " (counts.join(", ")) }
            ul {
                @for (status, words, tone) in STATUSES {
                    @for check in having(status) {
                        li {
                            (pill(words, tone))
                            code { (check.rule.name) }
                            span { (prose(check.reason.as_deref().unwrap_or(check.rule.summary))) }
                        }
                    }
                }
            }
        }
    }
}
