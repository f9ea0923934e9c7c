//! The documents that follow from the design: architecture decisions, epics and stories.

use canonry_project::Project;
use canonry_project::file_names::last_segment;
use canonry_syntax::text::{RelPath, Span, fold_case, starting_in};
use canonry_syntax::{Document, Headings, Node};
use regex::regex;

use super::paths::{self, WrittenPath};
use super::status::{Status, is_status_title};
use super::{ARCHITECTURE, EPICS, GDD_FOLDER, requirements};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    Decision,
    Epic,
    Story,
}

pub struct Record {
    pub kind: RecordKind,
    pub status: Option<Status>,
    /// Ids such as `TR-tides-001`.
    pub requirements: Vec<Citation>,
    /// Paths in `design/gdd`.
    pub documents: Vec<Citation>,
    /// The paths of the tests that a story gives as its evidence.
    pub evidence: Vec<Citation>,
    /// Of an epic.
    pub stories: Vec<StoryRow>,
}

#[derive(Clone)]
pub struct Citation {
    pub text: String,
    pub span: Span,
    /// Its line says that the thing is yet to be made, or is gone.
    pub is_excused: bool,
}

pub struct StoryRow {
    /// The file that the row links to or names.
    pub file: Option<Citation>,
    pub number: Option<u32>,
    pub status: Option<Status>,
}

impl RecordKind {
    pub fn of(path: &RelPath) -> Option<Self> {
        let stem = fold_case(path.stem());
        if !path.has_extension(&["md"]) {
            None
        } else if path.is_within(ARCHITECTURE)
            && regex!(r"^(?:adr-?)?[0-9]{3,4}-\D").is_match(&stem)
        {
            Some(Self::Decision)
        } else if path.is_within(EPICS) && stem == "epic" {
            Some(Self::Epic)
        } else if path.is_within(EPICS) && stem.starts_with("story") {
            Some(Self::Story)
        } else {
            None
        }
    }
}

impl Record {
    pub fn paths(project: &Project) -> Vec<RelPath> {
        let files = [ARCHITECTURE, EPICS].into_iter().flat_map(|it| project.tree.files_under(it));
        let records =
            files.filter(|path| RecordKind::of(path).is_some() && !project.is_excluded(path));
        records.cloned().collect()
    }

    pub fn read(doc: &Document, kind: RecordKind) -> Self {
        let written = paths::in_document(doc, Span::new(0, doc.text.len()));
        let documents = written.iter().filter_map(|path| path.starting_at(GDD_FOLDER, doc.text));
        let documents = documents.filter(WrittenPath::is_markdown);
        let ids = requirements::id_pattern().find_iter(doc.text).map(|id| Span::from(id.range()));
        let ids = ids.filter(|&span| !paths::is_hidden(doc, span));
        Self {
            kind,
            status: Status::in_header(doc),
            requirements: ids.map(|span| Citation::new(doc.text, span)).collect(),
            documents: documents.map(|path| path.cited(doc.text)).collect(),
            evidence: if kind == RecordKind::Story { evidence(doc, &written) } else { Vec::new() },
            stories: if kind == RecordKind::Epic { story_rows(doc) } else { Vec::new() },
        }
    }
}

impl Citation {
    /// `span` is of `text`, the whole file.
    pub(super) fn new(text: &str, span: Span) -> Self {
        // Only so much of a line is looked at, since one line may hold any number of citations.
        const REACH: usize = 200;
        let excuse = regex!(
            r"(?i)\b(?:to be|not yet|yet to|will be|planned|future|pending|proposed|tbd|todo|create|new|when (?:written|authored|designed)|not (?:started|written|authored|designed|registered|in)|(?:does not|doesn't) exist|no gdd|missing|unregistered|renamed|removed|deleted|retired|superseded|formerly|example|e\.g)\b|待|建议|例如|尚未|未创建|未设计|计划|예정|pendiente"
        );
        let before =
            &text[text.floor_char_boundary(span.start().saturating_sub(REACH))..span.start()];
        let after = &text[span.end()..text.floor_char_boundary(span.end() + REACH)];
        let around = [before.rsplit('\n').next(), after.split('\n').next()];
        let is_excused = around.into_iter().flatten().any(|part| excuse.is_match(part));
        Self { text: text[span].to_owned(), span, is_excused }
    }
}

fn evidence(doc: &Document, written: &[WrittenPath]) -> Vec<Citation> {
    let test_path = regex!(r"[Tt]ests?/.+\.[a-z]{2,}$");
    let mut tests = Vec::new();
    for heading in Headings::of(doc, Node::plain).iter().filter(|it| it.is("Test Evidence")) {
        let within = starting_in(written, heading.section, |path| path.span).iter();
        let named = within.filter(|path| test_path.is_match(&path.text));
        tests.extend(named.map(|path| path.cited(doc.text)));
    }
    tests
}

fn story_file(doc: &Document, row: Span) -> Option<Citation> {
    let is_story =
        |path: &&WrittenPath| path.is_markdown() && last_segment(&path.text).contains("story-");
    Some(paths::in_document(doc, row).iter().find(is_story)?.cited(doc.text))
}

fn story_rows(doc: &Document) -> Vec<StoryRow> {
    let mut rows = Vec::new();
    for table in doc.nodes().filter_map(Node::as_table) {
        let lists_stories =
            table.column(|it| fold_case(&it.plain().text).contains("story")).is_some();
        let status = table.column(|title| is_status_title(&title.plain().text));
        let (true, Some(status)) = (lists_stories, status) else { continue };
        rows.extend(table.rows.iter().map(|row| StoryRow {
            file: story_file(doc, row.span),
            number: row.cells.first().and_then(|cell| cell.plain().text.trim().parse().ok()),
            status: row.cells.get(status).and_then(|&cell| Status::in_cell(doc, cell)),
        }));
    }
    rows
}
