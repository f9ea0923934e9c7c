//! From a parsed document to its page: decides what is live, and what each section's state is.

use std::ops::Range;

use canonry_syntax::text::{Span, SpanSet, starting_in};
use canonry_syntax::{BlockKind, Document, Heading, Headings, Node, Plain};
use regex::regex;

use super::text::live_text;
use super::{Header, Page, Passage, PassageKind, Section, maps};
use crate::placeholders::placeholders_in;
use crate::substance::comments_in;
use crate::unikit::axis::Axis;
use crate::{SectionRole, is_history_title};

impl Page {
    pub fn read(doc: &Document, axis: Option<Axis>) -> Self {
        let mut page = Self {
            path: doc.path.clone(),
            text: doc.text.to_owned(),
            axis,
            header: Header::read(doc),
            headings: Headings::of(doc, |node| live_text(doc, node)),
            comments: comments_in(doc),
            sections: Vec::new(),
            passages: Vec::new(),
            tables: Vec::new(),
            code: Vec::new(),
            placeholders: Vec::new(),
            maps: Vec::new(),
        };
        page.placeholders = page.find_placeholders(doc);
        page.sections = page.headings.iter().filter_map(|h| page.section_under(h)).collect();
        page.maps = maps::read(doc, &page);
        let dead = page.dead_parts();
        for node in doc.nodes().filter(|node| !dead.contains(node.span().start())) {
            page.take(doc, node);
        }
        page
    }

    fn find_placeholders(&self, doc: &Document) -> Vec<Span> {
        let is_in_entry = |span: &Span| self.headings.over(span.start()).any(is_changelog_entry);
        placeholders_in(doc).filter(|span| !is_in_entry(span)).collect()
    }

    /// The words of a comment, without its delimiters.
    pub(super) fn comment(&self, span: Span) -> &str {
        self.text[span].trim().trim_start_matches("<!--").trim_end_matches("-->").trim()
    }

    fn section_under(&self, heading: &Heading) -> Option<Section> {
        let section_letter = regex!(r"^[A-Z](?:[.):]|\s+[-–—](?:\s|$))");
        if self.axis.is_none() || heading.level != 2 || !section_letter.is_match(&heading.text) {
            return None;
        }
        let defers = |&comment: &Span| {
            self.comment(comment).get(..8).is_some_and(|word| word.eq_ignore_ascii_case("deferred"))
        };
        let deferred =
            starting_in(&self.comments, heading.section, |&c| c).iter().copied().find(defers);
        let placeholders = starting_in(&self.placeholders, heading.section, |&span| span);
        let letter = heading.text.chars().next()?;
        Some(Section {
            letter,
            role: self.axis?.template().role_of(letter),
            heading: heading.span,
            span: heading.section,
            deferred,
            is_written: deferred.is_none() && placeholders.is_empty(),
        })
    }

    /// The parts that are history or generated.
    fn dead_parts(&self) -> SpanSet {
        let closing =
            self.sections.iter().filter(|section| section.role == Some(SectionRole::History));
        let history = self.headings.iter().filter(|heading| {
            heading.level > 1 && (is_history_title(&heading.text) || is_changelog_entry(heading))
        });
        closing
            .map(|section| section.span)
            .chain(history.map(|heading| heading.section))
            .chain(self.maps.iter().flat_map(|map| [map.heading, map.span]))
            .collect()
    }

    fn take(&mut self, doc: &Document, node: Node) {
        match node.kind() {
            BlockKind::Code(code) => self.code.push(code.content),
            BlockKind::Table => self.take_table(doc, node),
            BlockKind::Heading { .. } => {
                let own = self.headings.over(node.span().start()).next();
                let whole = own.map_or(node.span(), |heading| heading.section);
                self.passages.push(passage(doc, node, PassageKind::Heading, whole));
            }
            BlockKind::Paragraph | BlockKind::Html => {
                let item = node.ancestors().find(|around| around.kind() == BlockKind::Item);
                let is_first = item.and_then(|item| item.children().next()) == Some(node);
                let form = if is_first { PassageKind::Item } else { PassageKind::Paragraph };
                self.passages.push(passage(doc, node, form, item.unwrap_or(node).span()));
            }
            _ => {}
        }
    }

    fn take_table(&mut self, doc: &Document, node: Node) {
        let Some(table) = node.as_table() else { return };
        let first_cell = PassageKind::FirstCell(self.tables.len());
        let header = table.header.span;
        let table = table.map(|&cell| {
            let row = cell.parent().unwrap_or(cell);
            let is_first = row.span() != header && row.children().next() == Some(cell);
            let form = if is_first { first_cell } else { PassageKind::OtherCell };
            self.passages.push(passage(doc, cell, form, row.span()));
            self.passages.len() - 1
        });
        self.tables.push(table);
    }
}

fn is_changelog_entry(heading: &Heading) -> bool {
    regex!(r"^[vV][0-9][0-9.]*\s*[-–—]").is_match(&heading.text)
}

fn passage(doc: &Document, node: Node, form: PassageKind, whole: Span) -> Passage {
    let plain = live_text(doc, node);
    let is_prose = matches!(form, PassageKind::Paragraph | PassageKind::Item);
    Passage {
        bold_leads: if is_prose { bold_leads(&plain) } else { Vec::new() },
        depth: node.ancestors().filter(|around| around.kind() == BlockKind::Item).count(),
        span: node.span(),
        plain,
        form,
        whole,
    }
}

fn bold_leads(plain: &Plain) -> Vec<Range<usize>> {
    let is_bold = |offset| plain.inline_at(offset).is_some_and(|inline| inline.style.strong);
    let leads = plain.text.split('\n').filter_map(|line| {
        let line = line.trim_start();
        let start = Span::of(line, &plain.text).start();
        let end = line.char_indices().map(|(at, _)| at).find(|at| !is_bold(start + at));
        Some(start..start + end.unwrap_or(line.len())).filter(|lead| !lead.is_empty())
    });
    leads.collect()
}
