//! Each audit's document, as Markdown in which a user's text is never markup.

use std::io;

use canonry_model::{AuditReport, Block, Report};
use canonry_syntax::text::printable;

pub fn render(report: &Report, out: &mut dyn io::Write) -> io::Result<()> {
    let mut parts: Vec<String> =
        report.audits.iter().map(|audit| document(audit, report)).collect();
    if !report.without_input.is_empty() {
        let items = report
            .without_input
            .iter()
            .map(|(kind, reason)| (kind.name.to_owned(), reason.clone()));
        parts.push(format!("# Audits not run\n\n{}\n", block(&Block::Fields(items.collect()))));
    }
    if !report.alone {
        parts.push(report.files.line() + "\n");
    }
    out.write_all(parts.join("\n").as_bytes())
}

pub fn document(audit: &AuditReport, report: &Report) -> String {
    let reason = audit.summary.not_assessed.as_deref().unwrap_or_default();
    let unassessed = [
        Block::heading(1, format!("The {} audit", audit.kind.name)),
        Block::line(format!("Not assessed: {reason}")),
    ];
    let blocks =
        if audit.summary.document.is_empty() { &unassessed[..] } else { &audit.summary.document };
    let shown = blocks.iter().map(|each| match each {
        Block::Findings => block(&findings_table(audit, report)),
        other => block(other),
    });
    let mut shown: Vec<String> = shown.filter(|text| !text.is_empty()).collect();
    // Under its title, since an audit's document ends with its own conclusion.
    if report.alone {
        shown.insert(shown.len().min(1), report.files.line());
    }
    shown.join("\n\n") + "\n"
}

fn findings_table(audit: &AuditReport, report: &Report) -> Block {
    if audit.findings.is_empty() {
        return Block::line("No findings.");
    }
    let rows = audit.findings.iter().map(|finding| {
        let place = format!("{}:{}", report.workdir.display(&finding.at.path), finding.start.line);
        let help = finding.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        vec![
            finding.severity.to_string(),
            finding.rule.name.to_owned(),
            place,
            format!("{}{help}", finding.message),
        ]
    });
    Block::table(&["Severity", "Rule", "Place", "Finding"], rows.collect())
}

fn block(block: &Block) -> String {
    let prefixed = |prefix: &str, lines: &[String]| {
        lines.iter().map(|line| format!("{prefix}{}", inline(line))).collect()
    };
    let lines: Vec<String> = match block {
        Block::Heading(level, text) => {
            vec![format!("{} {}", "#".repeat(usize::from(*level)), inline(text))]
        }
        Block::NoteHeading { level, text, url } => {
            let text = inline(text).replace('[', "&#91;").replace(']', "&#93;");
            vec![format!("{} [{text}]({url})", "#".repeat(usize::from(*level)))]
        }
        Block::Lines(lines) if lines.len() > 1 => fenced(lines),
        Block::Lines(lines) => prefixed("", lines),
        // Two spaces keep a line from running on into the next.
        Block::Quote(lines) => vec![prefixed("> ", lines).join("  \n")],
        Block::List(items) => prefixed("- ", items),
        Block::Fields(fields) => fields
            .iter()
            .map(|(label, value)| format!("- **{}**: {}", inline(label), inline(value)))
            .collect(),
        Block::Table { header, rows } => {
            let rule = format!("|{}", " --- |".repeat(header.len()));
            [row(header), rule].into_iter().chain(rows.iter().map(|cells| row(cells))).collect()
        }
        Block::Findings => Vec::new(),
    };
    lines.join("\n")
}

/// Only a code block keeps lines apart, with their indentation and columns.
fn fenced(lines: &[String]) -> Vec<String> {
    let longest = lines.iter().map(|line| backticks(line.trim_start())).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    let mut block = vec![format!("{fence}text")];
    block.extend(lines.iter().map(|line| printable(line).into_owned()));
    block.push(fence);
    block
}

fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| inline(cell).replace('|', "\\|")).collect();
    format!("| {} |", cells.join(" | "))
}

fn is_in_entity(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '#'
}

/// Keeps code spans. Outside them, nothing can open a tag, a link, emphasis, math or a code span.
fn inline(text: &str) -> String {
    let text = printable(text);
    let mut shown = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(c) = rest.chars().next() {
        let run = backticks(rest);
        let taken = code_span(rest, run).unwrap_or(run.max(c.len_utf8()));
        let (piece, after) = rest.split_at(taken);
        match c {
            '`' if taken == run => shown.push_str(&"\\`".repeat(run)),
            '<' if after
                .starts_with(|next: char| next.is_ascii_alphabetic() || "/!?".contains(next)) =>
            {
                shown.push_str("&lt;")
            }
            '*' | '~' | '$' => shown.extend(['\\', c]),
            // Within a word it is no mark.
            '_' if !(shown.ends_with(char::is_alphanumeric)
                && after.starts_with(char::is_alphanumeric)) =>
            {
                shown.push_str("\\_")
            }
            '&' if after.trim_start_matches(is_in_entity).starts_with(';') => {
                shown.push_str("&amp;")
            }
            '(' if shown.ends_with(']') => shown.push_str("\\("),
            '\\' if after.starts_with(|next: char| next.is_ascii_punctuation()) => {
                shown.push_str("\\\\")
            }
            _ => shown.push_str(piece),
        }
        rest = after;
    }
    shown
}

fn backticks(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte == b'`').count()
}

/// The length of the code span that `text` opens with `run` backticks, if a run as long closes it.
fn code_span(text: &str, run: usize) -> Option<usize> {
    let mut end = (run > 0).then_some(run)?;
    loop {
        end += text[end..].find('`')?;
        let closing = backticks(&text[end..]);
        end += closing;
        if closing == run {
            return Some(end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_opens_no_tag_or_link() {
        assert_eq!(inline("<img src=x> ![a](b) `<kept>`"), "&lt;img src=x> ![a]\\(b) `<kept>`");
    }

    #[test]
    fn a_stray_backtick_or_backslash_cannot_free_a_tag() {
        assert_eq!(inline("`a`<b>`"), "`a`&lt;b>\\`");
        assert_eq!(inline("\\`<b>`"), "\\\\`<b>`");
    }

    #[test]
    fn lines_stay_lines_and_none_ends_their_block() {
        let lines = vec!["Files:".to_owned(), "  ```".to_owned(), "a\n````".to_owned()];
        assert_eq!(block(&Block::Lines(lines)), "````text\nFiles:\n  ```\na\\n````\n````");
    }

    #[test]
    fn a_cell_keeps_its_pipes_and_line_breaks() {
        assert_eq!(row(&["a|b\nc".to_owned()]), "| a\\|b\\nc |");
    }

    #[test]
    fn a_path_is_no_emphasis_or_entity() {
        assert_eq!(
            super::inline("a/__init__.md *b* c_d &lt; `_e_`"),
            r"a/\_\_init\_\_.md \*b\* c_d &amp;lt; `_e_`"
        );
    }
}
