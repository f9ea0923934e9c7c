//! Labels that say how a note stands to another: front matter keys, Dataview fields, and the
//! lines and subheadings of the Connections section. In a free vault also any heading over a list,
//! any line that opens with a label, and the rows of an infobox.

use canonry_project::file_names::fold;
use canonry_project::links::NoteLink;
use canonry_syntax::LinkContext;
use canonry_syntax::text::Span;
use canonry_syntax::{Data, Document, Entry, Value};
use regex::regex;

use super::Sections;
use crate::category::Category;
use crate::relations::{self, Reading};

/// A known label with what it is said of. Which relation that is depends on the other note.
pub struct Claim {
    pub readings: &'static [Reading],
    pub object: Object,
    pub span: Span,
    /// Its label is in no place that is kept for relations, and so may mean something else.
    pub is_loose: bool,
}

#[derive(Clone)]
pub enum Object {
    /// An index into the note's links.
    Link(usize),
    /// A front matter value without brackets, folded.
    Name(String),
}

pub fn read(
    doc: &Document,
    sections: &Sections,
    links: &canonry_project::Outline,
    reads_widely: bool,
) -> Vec<Claim> {
    let links: &[_] = &Vec::from_iter(NoteLink::all_in(links));
    let mut reader = Reader { doc, sections, links, claims: Vec::new(), is_loose: false };
    for entry in doc.fields().into_iter().flat_map(Value::walk).flat_map(Value::entries) {
        reader.property(entry);
    }
    let has_fields = doc.text.contains("::");
    let may_have_label =
        |offset| has_fields || sections.connections().is_some_and(|it| it.section.contains(offset));
    let mut line = Span::default();
    for (_, link) in links {
        let is_in_body = matches!(link.written.context, LinkContext::Body | LinkContext::Table);
        if !is_in_body || line.contains(link.span().start()) {
            continue;
        }
        line = doc.lines().span_at(link.span().start());
        let known = reader.claims.len();
        if may_have_label(line.start()) {
            reader.line(line);
        }
        if reads_widely && reader.claims.len() == known {
            reader.is_loose = true;
            reader.loose_line(line, link.span());
            reader.is_loose = false;
        }
    }
    reader.claims.sort_by_key(|claim| claim.span);
    reader.claims
}

/// `- **Label:** value`, with or without the marker and the bold.
pub(super) fn opening_label(line: &str) -> Option<(&str, &str)> {
    let opening =
        regex!(r"^[ \t>]*(?:(?:[-*+]|[0-9]+[.)])[ \t]+)?[*_]*([^:\[\]*|#]+?)[*_]*[ \t]*::?[*_]*");
    let found = opening.captures(line)?;
    Some((found.get(1)?.as_str(), line[found.get_match().end()..].trim()))
}

struct Reader<'a> {
    doc: &'a Document<'a>,
    sections: &'a Sections,
    /// Each with its index in the outline.
    links: &'a [(usize, NoteLink<'a>)],
    claims: Vec<Claim>,
    /// Whether what is claimed now is.
    is_loose: bool,
}

impl Reader<'_> {
    fn property(&mut self, entry: &Entry) {
        let labels = relations::readings_of_property(&entry.key);
        for item in entry.value.items().iter().filter(|_| !labels.is_empty()) {
            match &item.data {
                Data::String(text) if !text.contains("[[") => {
                    self.claim(&labels, &Object::Name(fold(text.trim())), item.span);
                }
                Data::Map(_) => {}
                _ => self.links_in(item.span, &labels),
            }
        }
    }

    fn line(&mut self, line: Span) {
        let inline_field = regex!(r"[\[(]([^\[\]():]+)::((?:\[\[[^\]]*\]\]|[^\[\]()])*)[\])]");
        let text = self.doc.source(line);
        let mut rest = line;
        for field in inline_field.captures_iter(text) {
            let (whole, [label, value]) = field.extract();
            self.links_in(Span::of(value, self.doc.text), &relations::readings(label));
            rest = Span::new(rest.start(), rest.end().min(Span::of(whole, self.doc.text).start()));
        }
        if let Some(label) = self.label_of(self.doc.source(rest), line.start()) {
            self.links_in(rest, &relations::readings(label));
        }
    }

    /// A line whose first link, at `first`, follows a label directly or opens an item under a
    /// heading. Links that come after some prose are passing mentions.
    fn loose_line(&mut self, line: Span, first: Span) {
        let is_markup = |c: char| !c.is_alphabetic();
        let before = &self.doc.text[line.start()..first.start()];
        let label = before.trim_matches(is_markup);
        let heading = self.sections.headings.over(line.start()).next();
        let label = match heading {
            _ if label.is_empty() && before.contains('#') => return,
            Some(heading) if label.is_empty() => &heading.text,
            _ if before[Span::of(label, before).end()..].contains([':', '|']) => label,
            _ => return,
        };
        // The run of links goes on while only commas and the like part them.
        let later = &self.links[self.links.partition_point(|(_, it)| it.span() <= first)..];
        let mut end = first.end();
        for (_, link) in later.iter().take_while(|(_, link)| line.contains(link.span().start())) {
            let gap = self.doc.text.get(end..link.span().start()).unwrap_or_default();
            if !matches!(gap.trim_matches([' ', ',', '*']), "" | "and" | "&" | "<br>") {
                break;
            }
            end = link.span().end();
        }
        // `[[Oda]]'s brother` is not Oda.
        if !self.doc.text[end..].starts_with(['\'', '’']) {
            self.links_in(Span::new(first.start(), end), &relations::readings(label));
        }
    }

    fn label_of<'s>(&self, line: &'s str, offset: usize) -> Option<&'s str>
    where
        Self: 's,
    {
        let sections: &'s Sections = self.sections;
        let in_connections = sections.connections().is_some_and(|it| it.section.contains(offset));
        match opening_label(line) {
            Some((label, value)) => {
                let is_dataview_field = line[..line.len() - value.len()].contains("::");
                (in_connections || is_dataview_field).then_some(label)
            }
            None => {
                let subheading = sections.connections_subheading(offset)?;
                Category::named(&subheading.text).is_none().then_some(&subheading.text)
            }
        }
    }

    /// Claims each link that ends in `span`, but for remarks in parentheses.
    fn links_in(&mut self, span: Span, labels: &[&'static [Reading]]) {
        let first = self.links.partition_point(|(_, link)| link.span().end() <= span.start());
        let links = self.links[first..].iter();
        let (mut read_to, mut depth) = (span.start(), 0_usize);
        for (index, link) in links.take_while(|(_, link)| link.span().start() < span.end()) {
            for c in self.doc.text.get(read_to..link.span().start()).unwrap_or_default().chars() {
                depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            }
            read_to = link.span().end();
            if depth == 0 && !link.is_hidden() {
                self.claim(labels, &Object::Link(*index), link.span());
            }
        }
    }

    fn claim(&mut self, labels: &[&'static [Reading]], object: &Object, span: Span) {
        for &readings in labels {
            self.claims.push(Claim {
                readings,
                object: object.clone(),
                span,
                is_loose: self.is_loose,
            });
        }
    }
}
