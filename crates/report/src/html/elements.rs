//! The small pieces of markup that every part of the page uses.

use canonry_model::{AuditReport, Severity, Tone, Verdict};
use canonry_syntax::text::printable;
use maud::{Markup, html};

pub fn verdict(audit: &AuditReport) -> Markup {
    let has_defects = audit.findings.iter().any(|finding| finding.severity > Severity::Advice);
    match audit.verdict {
        Verdict::Pass if has_defects => pill("not failing", Tone::Neutral),
        Verdict::Pass => pill("pass", Tone::Good),
        Verdict::Fail => pill("fail", Tone::Bad),
        Verdict::NotAssessed => pill("not assessed", Tone::Doubtful),
    }
}

pub fn pill(text: &str, tone: Tone) -> Markup {
    html! { span.pill.(class(tone)) { (text) } }
}

pub fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Neutral => "neutral",
        Tone::Notable => "notable",
        Tone::Good => "good",
        Tone::Doubtful => "doubtful",
        Tone::Bad => "bad",
    }
}

/// Plain text, with `code` between backticks.
pub fn prose(text: &str) -> Markup {
    let text = printable(text);
    let paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @for (index, part) in text.split(|c| paired && c == '`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
