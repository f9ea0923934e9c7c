//! The edits that mend one link, in the syntax of its place.

use canonry_model::{Change, Fix, Location, Safety};
use canonry_project::links::{LinkSpace, NoteLink};
use canonry_project::outline::Link;
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{DataFormat, Document, LinkContext, Value};
use regex::regex;

use crate::graph::{NoteGraph, NoteId};

/// `[[Alias]]` becomes `[[File|Alias]]`.
pub fn through_file_name(
    graph: &NoteGraph,
    from: &RelPath,
    link: &NoteLink,
    note: NoteId,
) -> Option<Fix> {
    let target = graph.space(from).shortest_target(graph.path(note))?;
    let changes = retarget(graph, from, link, graph.path(note), true)?;
    // A link that names a file was never written to an alias, which may be another thing's.
    let names_file = link.is_markdown() || link.target.ends_with(".md");
    let safety = if names_file { Safety::Choice } else { Safety::Safe };
    Some(Fix::new(safety, format!("link {} to its note, {target}", link.target), changes))
}

/// If it `keeps_text`, a wikilink without a label gets its old target as one.
pub fn retarget(
    graph: &NoteGraph,
    from: &RelPath,
    link: &NoteLink,
    to: &RelPath,
    keeps_text: bool,
) -> Option<Vec<Change>> {
    let mut spellings = graph.space(from).spell(to, &link.written);
    let is_card = link.is_hidden() && link.written.span.len() == link.written.at.len() + 2;
    if is_card {
        // A canvas finds a file by its whole path, and by nothing shorter.
        spellings.retain(|path| to.below(&graph.vault.root) == Some(path));
    } else if link.is_markdown() && graph.project.sites.holds(from) {
        // The site has to follow it too, and the content audit knows how.
        return None;
    } else if link.is_markdown() && link.target.starts_with('.') {
        // Relative links also work on a code host, which is why a vault has them.
        let relative = to.relative_to(&from.parent());
        spellings = Vec::from_iter(graph.space(from).with_path(&link.written, &relative));
    }
    let (span, text) = link.written.edit_to(spellings.first()?)?;
    let mut changes = vec![Change::Edit(Location::new(from, span), text)];
    let shows_target =
        link.written.label.is_none() && !link.is_markdown() && !link.written.is_image;
    if keeps_text && shows_target && !link.is_hidden() {
        let pipe = if link.written.context == LinkContext::Table { "\\|" } else { "|" };
        let end = Location::new(from, Span::at(link.span().end() - "]]".len()));
        let (_, shown) = link.written.edit_to(&link.target)?;
        changes.push(Change::Edit(end, format!("{pipe}{shown}")));
    }
    Some(changes)
}

/// `[[Note#Heading]]` becomes a link to all of `to`.
pub fn to_whole_note(
    graph: &NoteGraph,
    from: &RelPath,
    link: &NoteLink,
    to: &RelPath,
) -> Option<Change> {
    let (url, _) = link.written.url.split_once('#')?;
    let spellings = graph.space(from).spell(to, &Link { url, ..link.written });
    let (span, text) = link.written.edit_to(spellings.first()?)?;
    Some(Change::Edit(Location::new(from, span), text))
}

pub fn unlink(from: &RelPath, link: &NoteLink) -> Option<Fix> {
    if link.is_markdown() || !matches!(link.written.context, LinkContext::Body | LinkContext::Table)
    {
        return None;
    }
    let text = link.written.label.unwrap_or(&link.target).trim();
    let change = Change::Edit(Location::new(from, link.span()), text.to_owned());
    Some(Fix::choice(format!("unlink {}", link.target), [change]))
}

/// Quotes for each value in broken front matter that opens with a link and goes on, if the front
/// matter can then be read.
pub fn quote_values(doc: &Document, yaml: Span) -> Option<Fix> {
    let opening =
        regex!(r"(?m)^ *(?:- +|[^\s:#][^:\n]*: +)(\[\[[^\n]*?\]\] *[^\s#][^\n]*?)[ \r]*$");
    let (mut changes, mut mended, mut copied) = (Vec::new(), String::new(), yaml.start());
    for found in opening.captures_iter(doc.source(yaml)) {
        let (_, [value]) = found.extract();
        // Where a remark begins cannot be told.
        if value.contains(" #") {
            return None;
        }
        let (span, quoted) =
            (Span::of(value, doc.text), serde_json::Value::from(value).to_string());
        mended.extend([&doc.text[copied..span.start()], &quoted]);
        copied = span.end();
        changes.push(Change::Edit(Location::in_doc(doc, span), quoted));
    }
    mended.push_str(&doc.text[copied..yaml.end()]);
    let is_mended = !changes.is_empty() && Value::parse(DataFormat::Yaml, &mended).is_ok();
    is_mended.then(|| Fix::review("quote the values that open with a link", changes))
}
