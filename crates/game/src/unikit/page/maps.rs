//! The generated blocks of a page, with their tables as they are written.

use canonry_syntax::text::{Span, starting_in};
use canonry_syntax::{Document, Heading, Node};

use super::text::live_text;
use super::{Map, MapCell, MapTable, Page};

pub(super) fn read(doc: &Document, page: &Page) -> Vec<Map> {
    let map = |name: &str, heading, span| Map {
        name: name.trim().to_lowercase().replace(' ', "-"),
        heading,
        span,
        tables: doc.nodes_in(span).filter_map(|node| table(doc, page, node, span)).collect(),
    };
    let markers: Vec<(Span, &str)> = (page.comments.iter())
        .map(|&comment| (comment, page.comment(comment)))
        .filter(|(_, words)| words.trim_start_matches('/').starts_with("gen:"))
        .collect();

    let mut maps = Vec::new();
    for (index, &(marker, words)) in markers.iter().enumerate() {
        let Some(name) = words.strip_prefix("gen:") else { continue };
        let part = page.headings.over(marker.start()).find(|heading| heading.level == 2);
        let part_end = part.map_or(doc.text.len(), |part| part.section.end());
        let end = match markers.get(index + 1) {
            Some((closing, words)) if words.starts_with('/') => closing.start(),
            Some((next, _)) => next.start().min(part_end),
            None => part_end,
        };
        let heading = part.map_or(marker, |part| part.span);
        maps.push(map(name, heading, Span::new(marker.start(), end)));
    }
    let is_unmarked = |part: &&Heading| starting_in(&markers, part.section, |m| m.0).is_empty();
    for part in page.headings.iter().filter(is_unmarked) {
        if let Some(name) = part.text.strip_suffix("[gen]") {
            maps.push(map(name, part.span, part.section));
        }
    }
    maps
}

fn table(doc: &Document, page: &Page, node: Node, map: Span) -> Option<MapTable> {
    let table = node.as_table()?.map(|&each| cell(doc, each));
    let above = page.headings.over(node.span().start()).next();
    let group = above.filter(|heading| heading.span.start() > map.start());
    Some(MapTable {
        span: table.span,
        group: group.map(|heading| (heading.text.clone(), heading.span)),
        titles: table.header.cells.into_iter().map(|title| title.text).collect(),
        rows: table.rows,
    })
}

fn cell(doc: &Document, node: Node) -> MapCell {
    let source = node.source().trim();
    let span = Span::of(source, doc.text);
    let after = &doc.text[span.end()..];
    let span = match source {
        "" if !after.trim_start_matches(' ').starts_with('|') => None,
        "" => Some(span.shifted(usize::from(after.starts_with(' ')))),
        _ => Some(span),
    };
    MapCell { text: live_text(doc, node).text.trim().to_owned(), span }
}
