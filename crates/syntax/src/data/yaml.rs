//! The first document of a YAML stream, built from the parser's events. Only `true` and `false` are
//! booleans, so `no` stays the code of a language.

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle};
use rustc_hash::{FxHashMap, FxHashSet};

use super::repeats::{Repeats, without_repeats};
use crate::text::Span;
use crate::{Data, DataError, Entry, MAX_DEPTH, Value};

const MOST_ALIASED_NODES: usize = 100_000;
/// A long string counts as one node for each so many bytes, since each alias copies it.
const BYTES_PER_NODE: usize = 1024;

pub(super) fn parse(text: &str, part: Span, repeats: Repeats) -> Result<Value, DataError> {
    parse_strictly(text, part, repeats).or_else(|error| {
        match without_tabs_in_brackets(text, part) {
            Some(spaced) => parse_strictly(&spaced, part, repeats),
            None => Err(error),
        }
    })
}

/// The text with spaces for the tabs that indent the lines of a list or map in brackets. The standard
/// forbids those tabs, and the parsers that generators use take them. `None` if there are none.
fn without_tabs_in_brackets(text: &str, part: Span) -> Option<String> {
    let mut spaced = text[..part.start()].to_owned();
    let mut depth = 0usize;
    for line in text[part].split_inclusive('\n') {
        let rest = if depth > 0 { line.trim_start_matches([' ', '\t']) } else { line };
        spaced.extend(std::iter::repeat_n(' ', line.len() - rest.len()));
        spaced.push_str(rest);
        let value = rest.split_once(": ").map_or(rest, |(_, value)| value);
        if depth > 0 || value.trim_start_matches([' ', '-']).starts_with(['[', '{']) {
            depth += rest.matches(['[', '{']).count();
            depth = depth.saturating_sub(rest.matches([']', '}']).count());
        }
    }
    if spaced == text[..part.end()] { None } else { Some(spaced) }
}

fn parse_strictly(text: &str, part: Span, repeats: Repeats) -> Result<Value, DataError> {
    let options = granit_parser::options! {
        emit_comments: false,
        bom_inside_document_as_content: true,
        flow_nesting_limit: MAX_DEPTH,
        block_nesting_limit: MAX_DEPTH,
    };
    let mut tree =
        Tree { text, part, repeats, open: Vec::new(), anchors: FxHashMap::default(), copied: 0 };
    let mut root = Value { data: Data::Null, span: Span::at(part.start()) };
    let mut events = Parser::new_from_str_with_options(&text[part], options);
    for event in events.by_ref() {
        let (event, span) = event.map_err(|error| tree.error(&error))?;
        if matches!(event, Event::DocumentEnd { .. }) {
            break;
        }
        let span = Span::from(span.byte_range().unwrap_or_default()).shifted(part.start());
        if let Some(node) = tree.read(event, span)? {
            match tree.open.last_mut() {
                Some(parent) => parent.add(node),
                None => root = node.value,
            }
        }
    }
    // A map also ends where the indentation falls below its own. What follows without a `---` is
    // no second document: some parsers refuse it, and the others lose it.
    if matches!(root.data, Data::Map(_) | Data::List(_))
        && let Some(Err(error)) = events.next()
        && matches!(error.kind(), ErrorKind::ExpectedDocumentStart)
    {
        let message = "this is indented less than the first line, or follows the last bracket";
        return Err(DataError::new(message, tree.error(&error).span));
    }
    Ok(root)
}

#[derive(Clone)]
struct Node {
    value: Value,
    size: usize,
    height: usize,
}

/// A list or map whose end is still to come. A map's children are its keys and values in turn.
struct Collection {
    children: Vec<Value>,
    span: Span,
    anchor: usize,
    is_map: bool,
    is_flow: bool,
    size: usize,
    height: usize,
}

impl Collection {
    fn add(&mut self, node: Node) {
        self.size += node.size;
        self.height = self.height.max(node.height + 1);
        self.children.push(node.value);
    }
}

struct Tree<'a> {
    text: &'a str,
    part: Span,
    repeats: Repeats,
    open: Vec<Collection>,
    anchors: FxHashMap<usize, Node>,
    /// The nodes copied for aliases so far.
    copied: usize,
}

impl Tree<'_> {
    fn error(&self, error: &ScanError) -> DataError {
        let offset = self.part.start() + error.marker().byte_offset().unwrap_or(0);
        let found = DataError::at(error.info(), self.text, self.part, offset);
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => DataError::too_deep(found.span),
            _ => found,
        }
    }

    /// Returns the node that `event` completes, if any.
    fn read(&mut self, event: Event, span: Span) -> Result<Option<Node>, DataError> {
        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_string = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let size = 1 + value.len() / BYTES_PER_NODE;
                let data = match value.into_owned() {
                    string if is_string => Data::String(string),
                    _ if span.is_empty() => Data::Null,
                    plain => resolve(plain),
                };
                let span = Span::of(self.text[span].trim_ascii_end(), self.text);
                (Node { value: Value { data, span }, size, height: 0 }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => (self.alias(anchor_id, span)?, 0),
            Event::SequenceStart { style, anchor_id: anchor, .. }
            | Event::MappingStart { style, anchor_id: anchor, .. } => {
                let (children, is_flow) = (Vec::new(), style == StructureStyle::Flow);
                let is_map = matches!(event, Event::MappingStart { .. });
                let span = if is_map || is_flow { span } else { self.with_dash(span) };
                self.open.push(Collection {
                    children,
                    span,
                    anchor,
                    is_map,
                    is_flow,
                    size: 1,
                    height: 1,
                });
                return Ok(None);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(collection) = self.open.pop() else { return Ok(None) };
                let anchor = collection.anchor;
                (self.finish(collection, span)?, anchor)
            }
            _ => return Ok(None),
        };
        if node.height + self.open.len() > MAX_DEPTH {
            return Err(DataError::too_deep(span));
        }
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    /// The parser starts a list that is not indented below its key after the first dash.
    fn with_dash(&self, start: Span) -> Span {
        let before = self.text[self.part.start()..start.start()].trim_end_matches(' ');
        let is_in_map = self.open.last().is_some_and(|parent| parent.is_map);
        match before.strip_suffix('-').filter(|_| is_in_map) {
            Some(before) => Span::new(self.part.start() + before.len(), start.end()),
            None => start,
        }
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<Node, DataError> {
        let node = self.anchors.get(&anchor);
        let node =
            node.ok_or_else(|| DataError::new("an alias lies within its own anchor", span))?;
        self.copied += node.size;
        if self.copied > MOST_ALIASED_NODES {
            let message = "YAML aliases that expand past 100,000 nodes";
            return Err(DataError { past_limit: true, ..DataError::new(message, span) });
        }
        Ok(Node { value: Value { data: node.value.data.clone(), span }, ..*node })
    }

    fn finish(&self, collection: Collection, end: Span) -> Result<Node, DataError> {
        let Collection { children, span, is_map, is_flow, size, height, .. } = collection;
        let written = children.iter().rev().map(|child| child.span).find(|span| !span.is_empty());
        let last = if is_flow && !end.is_empty() { Some(end) } else { written };
        let span = Span::new(span.start(), last.map_or(span.end(), Span::end).max(span.start()));
        let data = if is_map { Data::Map(self.entries(children)?) } else { Data::List(children) };
        Ok(Node { value: Value { data, span }, size, height })
    }

    fn entries(&self, children: Vec<Value>) -> Result<Vec<Entry>, DataError> {
        let (mut entries, mut merged) = (Vec::with_capacity(children.len() / 2), Vec::new());
        let mut children = children.into_iter();
        while let (Some(Value { data, span: key_span }), Some(value)) =
            (children.next(), children.next())
        {
            let key = match data {
                Data::String(key) | Data::Number(key) => key,
                _ => self.text[key_span].to_owned(),
            };
            if &self.text[key_span] == "<<" {
                merged.extend(value.items().iter().flat_map(Value::entries).cloned());
            } else {
                entries.push(Entry { key, key_span, value });
            }
        }
        let mut entries = without_repeats(entries, self.repeats)?;
        if !merged.is_empty() {
            let mut known: FxHashSet<String> = entries.iter().map(|it| it.key.clone()).collect();
            entries.extend(merged.into_iter().filter(|entry| known.insert(entry.key.clone())));
        }
        Ok(entries)
    }
}

/// What a scalar without quotes is, by YAML's core schema.
pub(super) fn resolve(plain: String) -> Data {
    let digits = plain.trim_start_matches(['+', '-', '.']);
    match plain.as_str() {
        "" | "~" | "null" | "Null" | "NULL" => Data::Null,
        "true" | "True" | "TRUE" => Data::Bool(true),
        "false" | "False" | "FALSE" => Data::Bool(false),
        _ if digits.starts_with(|it: char| it.is_ascii_digit()) && plain.parse::<f64>().is_ok() => {
            Data::Number(plain)
        }
        _ => Data::String(plain),
    }
}
