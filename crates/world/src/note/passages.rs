//! The text between one heading and the next, kept as a hash, to be held against templates.

use std::hash::{Hash, Hasher};

use canonry_syntax::prose;
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, InlineKind, Node};
use regex::regex;
use rustc_hash::FxHasher;

use super::Sections;

pub struct Passage {
    /// The index of the heading above it.
    pub heading: Option<usize>,
    /// Of its first line.
    pub span: Span,
    /// Of its words, whatever their spacing and markup.
    pub hash: u64,
    /// It opens as an instruction to the writer does, or as filler.
    pub is_prompt: bool,
}

impl Passage {
    /// Those that have some prose. Queries, links, tables and labels are meant to stay as they are.
    pub fn all_in(doc: &Document, sections: &Sections) -> Vec<Self> {
        let headings = &sections.headings;
        let mut passages = Vec::new();
        for next in 0..=headings.len() {
            let heading = next.checked_sub(1);
            let start = heading.map_or(doc.body.start(), |index| headings[index].span.end());
            let end = headings.get(next).map_or(doc.text.len(), |it| it.span.start());
            passages.extend(Self::of(doc, heading, Span::new(start, end.max(start))));
        }
        passages
    }

    fn of(doc: &Document, heading: Option<usize>, span: Span) -> Option<Self> {
        // Obsidian keeps a query in its callout even where its lines lack their `>`.
        let is_query = |node: &Node| {
            let above = doc.text[..node.span().start()].trim_end().rsplit('\n').next();
            above.is_some_and(|line| line.contains("```") && !line.ends_with('`'))
        };
        let paragraphs = doc
            .nodes_in(span)
            .filter(|node| node.kind() == BlockKind::Paragraph && !is_query(node));
        let mut prose = paragraphs.flat_map(|node| node.inlines()).filter(|inline| {
            let text = doc.source(inline.span).trim();
            let is_label = inline.style.strong || text.ends_with(':') || text.starts_with("[!");
            let mut words = text.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
            inline.kind == InlineKind::Text
                && !(is_label || inline.style.link)
                && (words.nth(1).is_some() || is_prompt(text))
        });
        let first = prose.next()?.span;
        let mut hasher = FxHasher::default();
        for word in prose::words(doc.source(span)) {
            word.hash(&mut hasher);
        }
        let is_prompt = is_prompt(doc.source(first).trim());
        Some(Self { heading, span: first, hash: hasher.finish(), is_prompt })
    }
}

fn is_prompt(text: &str) -> bool {
    let prompt = regex!(
        r"(?ix-u) ^[\[(<]* (?: (?:describe|insert|write|list|enter|add|summarize|replace)\ [a-z]+\ [a-z]
            | lorem\ ipsum | placeholder | tbd | [a-z\ ]+\ goes\ here )"
    );
    prompt.is_match(text)
}
