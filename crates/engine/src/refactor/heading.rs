//! Giving a heading other words.

use anyhow::{Context, Result, ensure};
use canonry_project::links::refragment;
use canonry_project::{Edits, Moves, Project};
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Document, InlineKind, Node};

use super::{Refactoring, texts};

/// Puts `words` in place of those of the heading that holds `offset`.
pub fn rename_heading(
    project: &Project,
    file: &RelPath,
    offset: usize,
    words: &str,
) -> Result<Refactoring> {
    let words = words.trim();
    ensure!(!words.is_empty() && !words.contains(['\n', '\r']), "a heading is one line of words");
    let mut edits = Edits::default();
    let (text, _) = texts(project, &edits, file)?;
    let doc = Document::parse(file, &text, project.dialect(file));
    let old = heading_words(&doc, offset).context("that is no Markdown heading")?;
    edits.set(file, old, words.to_owned());

    let (_, new_text) = texts(project, &edits, file)?;
    let new_doc = Document::parse(file, &new_text, project.dialect(file));
    let levels = |doc: &Document| doc.nodes().filter_map(Node::heading_level).collect::<Vec<_>>();
    ensure!(levels(&doc) == levels(&new_doc), "with those words it would no longer be a heading");

    let mut unmended = refragment(project, file, &new_text, &edits);
    // A link in the old words goes with them.
    unmended.retain(|link| link.file != *file || !old.overlaps(link.at));
    unmended.retain(|link| {
        let read = project.tree.files_view().read(&link.file);
        match &link.edit {
            Some((span, text)) if read.is_ok_and(|read| read.bad_byte.is_none()) => {
                edits.set(&link.file, *span, text.clone());
                false
            }
            _ => true,
        }
    });
    let links = edits.count() - 1;
    let description = "follow a reworded heading";
    Ok(Refactoring {
        links,
        ..Refactoring::new(project, edits, Moves::default(), &unmended, description)?
    })
}

/// Where the words of the heading at `offset` are, without its marks, its own id or an anchor tag.
pub fn heading_words(doc: &Document, offset: usize) -> Option<Span> {
    let is_at = |node: &Node| node.heading_level().is_some() && node.span().contains(offset);
    let heading = doc.nodes().find(is_at)?;
    let mut inlines = heading.inlines();
    let is_blank = |span: Span| doc.source(span).trim().is_empty();
    let is_anchor = |span: Span| {
        let tag = doc.source(span);
        tag == "</a>" || (tag.starts_with("<a ") && !tag.contains("href"))
    };
    let is_aside = |kind, span| match kind {
        InlineKind::Tag => is_anchor(span),
        kind => kind == InlineKind::Comment || is_blank(span),
    };
    while let [first, rest @ ..] = inlines
        && is_aside(first.kind, first.span)
    {
        inlines = rest;
    }
    while let [rest @ .., last] = inlines
        && is_aside(last.kind, last.span)
    {
        inlines = rest;
    }
    let mut words = inlines.first()?.span.joined(inlines.last()?.span);
    for link in heading.links().iter().filter(|link| doc.source(link.span).starts_with(['[', '!']))
    {
        words = words.joined(link.span);
    }
    // The marks of emphasis are in no inline.
    let is_mark = |c: char| matches!(c, '*' | '_' | '~' | '`');
    let start = doc.text[..words.start()].trim_end_matches(is_mark).len();
    let end = doc.text.len() - doc.text[words.end()..].trim_start_matches(is_mark).len();
    Some(Span::of(doc.text[start..end].trim(), doc.text))
}
