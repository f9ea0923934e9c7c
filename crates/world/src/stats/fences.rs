//! The YAML in `statblock` fences, read as the Fantasy Statblocks plugin reads it.

use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, DataError, DataFormat, Document, Value};
use regex::{Captures, regex};

use super::items::admonition;

/// Each fence, with its content or the reason why that cannot be read.
pub fn read(doc: &Document) -> Vec<(Span, Result<Value, DataError>)> {
    // What YAML cannot read is masked in a copy of equal length, so that offsets hold.
    let mut copy: Option<String> = None;
    let with_content = |(fence, yaml): (Span, Span)| {
        let start = doc.lines().span_at(yaml.start()).start();
        let copy = copy.get_or_insert_with(|| doc.text.to_owned());
        (fence, parse(copy, Span::new(start, yaml.end())))
    };
    find(doc, 0).into_iter().map(with_content).collect()
}

/// Each fence and its content, also within admonitions.
fn find(doc: &Document, depth: usize) -> Vec<(Span, Span)> {
    let fences = doc.nodes().flat_map(|node| match node.kind() {
        BlockKind::Code(code) if doc.source(code.info) == "statblock" => {
            vec![(node.span(), code.content)]
        }
        _ => admonition(doc, node, depth).map_or_else(Vec::new, |inner| find(&inner, depth + 1)),
    });
    fences.collect()
}

fn parse(text: &mut String, yaml: Span) -> Result<Value, DataError> {
    if text[yaml].trim_start().starts_with('>') {
        text.replace_range(yaml.range(), &without_quote_marks(&text[yaml]));
    }
    Value::parse_tolerant(DataFormat::Yaml, text, yaml).or_else(|_| {
        text.replace_range(yaml.range(), &without_brackets(&text[yaml]));
        Value::parse_tolerant(DataFormat::Yaml, text, yaml)
    })
}

/// In a callout each line has them.
fn without_quote_marks(yaml: &str) -> String {
    regex!(r"(?m)^[> ]+").replace_all(yaml, |marks: &Captures| " ".repeat(marks[0].len())).into()
}

/// The plugin takes links out before it parses, so `senses: [[Darkvision]] 60 ft.` is no list to it.
/// Underscores keep the words of a link, as emphasis.
fn without_brackets(yaml: &str) -> String {
    let link = regex!(r"!?\[\[[^\[\]\n]*\]\]|!?\[[^\[\]\n]*\]\(");
    link.replace_all(yaml, |link: &Captures| link[0].replace(['!', '[', ']'], "_")).into()
}
