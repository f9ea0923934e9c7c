//! The `Image Prompts` section, and which of its prompts are still blanks to fill in.

use canonry_syntax::prose::reads_as;
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Inline, Node, Plain};
use regex::regex;

use super::Sections;

const SHORTEST_PROMPT: usize = 20;
/// How a template's instructions begin.
const INSTRUCTIONS: [&str; 2] = ["describe", "write a"];

/// The labels of the unfilled prompts; `None` if the note has no such section.
pub fn unfilled(doc: &Document, sections: &Sections) -> Option<Vec<Span>> {
    let section = sections.called("Image Prompts").next()?.section;
    let mut prompts: Vec<(Span, Vec<&Inline>)> = Vec::new();
    let mut is_open = false;
    for node in doc.nodes_in(section) {
        if matches!(node.kind(), BlockKind::Heading { .. } | BlockKind::Rule) {
            is_open = false;
            continue;
        }
        for inline in own_inlines(node) {
            if let Some(label) = bold_label(doc, inline) {
                is_open = reads_as(label, "Prompt");
                prompts.extend(is_open.then(|| (inline.span, Vec::new())));
            } else if let Some((_, text)) = prompts.last_mut().filter(|_| is_open) {
                text.push(inline);
            }
        }
    }
    let blanks = prompts
        .into_iter()
        .filter(|(_, text)| is_unfilled(&Plain::of(doc, text.iter().copied()).text));
    Some(blanks.map(|(label, _)| label).collect())
}

fn own_inlines(node: Node<'_>) -> &[Inline] {
    if node.children().next().is_none() { node.inlines() } else { &[] }
}

fn bold_label<'a>(doc: &Document<'a>, inline: &Inline) -> Option<&'a str> {
    let text = doc.source(inline.span);
    let has_colon = || text.ends_with(':') || doc.text[inline.span.end()..].starts_with("**:");
    (inline.style.strong && has_colon()).then_some(text)
}

fn is_unfilled(prompt: &str) -> bool {
    let outside_brackets = regex!(r"\[(?:[^\[\]]*\])?").replace_all(prompt, "");
    let written = outside_brackets.trim_start_matches(':').trim().to_lowercase();
    written.chars().count() < SHORTEST_PROMPT
        || INSTRUCTIONS.iter().any(|start| written.starts_with(start))
}
