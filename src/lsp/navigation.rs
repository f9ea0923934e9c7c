//! Going to what a link names, finding the links to a place, and completing a destination.

use canonry_project::links::{LinkIndex, Resolver};
use canonry_project::outline::Form;
use canonry_syntax::text::Span;
use gen_lsp_types::{Location, Range};
use serde_json::{Value, json};

use super::cursor::Cursor;

/// What opens a destination, what it cannot hold, and its form.
const OPENERS: &[(&str, &str, Form)] = &[
    ("[[", "[]|", Form::Wiki),
    ("](", "() \t", Form::Markdown),
    ("]: ", " \t", Form::Markdown),
    ("href=\"", "\"", Form::Html),
    ("src=\"", "\"", Form::Html),
    ("ref \"", "\"", Form::Source),
];

/// The protocol's numbers for the kinds of completion.
const FILE: u8 = 17;
const REFERENCE: u8 = 18;

pub fn definition(mut cursor: Cursor) -> Option<Location> {
    let subject = cursor.linked(LinkIndex::new(&Resolver::new(cursor.project)))?;
    match subject.anchor {
        Some(anchor) => cursor.location(&subject.file, Span::at(anchor.span.start())),
        // It may be an image, which has no text.
        None => Some(Location { uri: cursor.uris.uri(&subject.file)?, range: Range::default() }),
    }
}

/// The links to what is under the cursor, or else to the file that it is in.
pub fn references(mut cursor: Cursor) -> Vec<Location> {
    let (resolver, tree) = (Resolver::new(cursor.project), &cursor.project.tree);
    let index = LinkIndex::new(&resolver);
    let subject = cursor.subject(index);
    let edges = match subject.as_ref().and_then(|subject| subject.anchor) {
        Some(anchor) => index.incoming_at(anchor),
        None => {
            let file = subject.map_or(cursor.path.clone(), |subject| subject.file);
            index.incoming(tree.id(&file)).to_vec()
        }
    };
    let mut places: Vec<_> = edges.iter().map(|edge| (tree.path(edge.file), edge.at)).collect();
    places.sort();
    places.dedup();
    places.iter().filter_map(|(file, at)| cursor.location(file, *at)).collect()
}

pub fn completion(cursor: Cursor) -> Option<Value> {
    let line = cursor.positions.text[..cursor.offset].rsplit(['\n', '\r']).next()?;
    let open = |&(opener, closers, form): &(&'static str, &str, Form)| {
        let (before, typed) = line.rsplit_once(opener)?;
        if typed.contains(|c| closers.contains(c)) {
            None
        } else {
            Some((opener, before, typed, form))
        }
    };
    let (opener, before, typed, form) =
        OPENERS.iter().filter_map(open).min_by_key(|it| it.2.len())?;
    let is_image = match form {
        Form::Wiki => before.ends_with('!'),
        Form::Markdown => before.rsplit_once('[').is_some_and(|(start, _)| start.ends_with('!')),
        _ => opener.starts_with("src"),
    };
    let resolver = Resolver::new(cursor.project);
    let found = LinkIndex::new(&resolver).complete(&cursor.path, form, is_image, typed);
    let range = cursor.positions.range(Span::new(cursor.offset - typed.len(), cursor.offset));
    let has_fragment = typed.contains('#');
    let items = found.iter().enumerate().map(|(rank, it)| {
        json!({
            "label": it.url,
            "detail": it.detail,
            "kind": if has_fragment { REFERENCE } else { FILE },
            "sortText": format!("{rank:05}"),
            // Files were chosen by their names, which their URLs need not start with.
            "filterText": if has_fragment { it.url.clone() } else { format!("{typed} {}", it.url) },
            "textEdit": { "range": range, "newText": it.url },
        })
    });
    Some(json!({ "isIncomplete": !has_fragment, "items": Value::from_iter(items) }))
}
