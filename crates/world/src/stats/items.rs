//! A note's body as a flat run of headings, passages and tables: quotes, lists, HTML and
//! admonition fences make no difference to a stat block.

use canonry_syntax::text::{Span, starting_in};
use canonry_syntax::{BlockKind, Dialect, Document, InlineKind, Node, Plain, Table};

use super::labels::Label;
use super::sheet::Score;
use super::{Text, abilities};

/// Admonitions within admonitions are read this deep.
const DEEPEST_FENCE: usize = 3;

pub struct Item {
    pub start: usize,
    /// The outermost quote or fence around it.
    pub quote: Option<Span>,
    pub content: ItemKind,
    pub values: Vec<(Label, Text)>,
}

pub enum ItemKind {
    Heading(u8, Text),
    Passage(Text),
    Scores(Vec<Score>),
    /// The text of its rows follows as passages.
    Table(Table<Text>),
}

impl Item {
    pub fn has(&self, label: Label) -> bool {
        self.values.iter().any(|(own, _)| *own == label)
    }

    pub fn is_scores(&self) -> bool {
        matches!(self.content, ItemKind::Scores(_))
    }

    pub fn marks_a_block(&self) -> bool {
        self.values.iter().any(|(label, value)| label.marks_a_block(value))
    }
}

pub fn is_admonition(doc: &Document, node: Node) -> bool {
    matches!(node.kind(), BlockKind::Code(code) if doc.source(code.info).starts_with("ad-"))
}

/// The Markdown inside `node`, if that is an admonition that is not nested too deep.
pub fn admonition<'a>(doc: &Document<'a>, node: Node, depth: usize) -> Option<Document<'a>> {
    let BlockKind::Code(code) = node.kind() else { return None };
    let is_read = is_admonition(doc, node) && depth < DEEPEST_FENCE;
    is_read.then(|| Document::parse_part(doc.path, doc.text, code.content, Dialect::OBSIDIAN))
}

pub fn items(doc: &Document) -> Vec<Item> {
    let mut reader = Reader::default();
    reader.read(doc, 0);
    reader.items
}

#[derive(Default)]
struct Reader {
    items: Vec<Item>,
    quote: Option<Span>,
    /// The end of the last HTML table, which blank lines can spread over several blocks.
    html_end: usize,
    /// Those of the last table, if it had not all six.
    some_scores: Vec<Score>,
}

impl Reader {
    fn read(&mut self, doc: &Document, depth: usize) {
        for node in doc.nodes() {
            let start = node.span().start();
            self.quote = self.quote.filter(|quote| quote.contains(start));
            match node.kind() {
                BlockKind::Quote => _ = self.quote.get_or_insert(node.span()),
                _ if let Some(inner) = admonition(doc, node, depth) => {
                    self.quote.get_or_insert(node.span());
                    self.read(&inner, depth + 1);
                }
                BlockKind::Heading { level, .. } => self.heading(node, level),
                BlockKind::Paragraph | BlockKind::Html => self.with_html_tables(doc, node),
                _ if let Some(table) = node.as_table() => {
                    self.table(doc, table.map(|cell| Text::rendered(cell.plain())));
                }
                _ => {}
            }
        }
    }

    fn push(&mut self, start: usize, content: ItemKind, values: Vec<(Label, Text)>) {
        self.items.push(Item { start, quote: self.quote, content, values });
    }

    fn heading(&mut self, node: Node, level: u8) {
        let text = Text::rendered(node.plain());
        self.some_scores.clear();
        // Blocks are often ruled off with `---`, which makes a heading of the lines above.
        if !node.source().starts_with('#') && lines(&text).any(|it| Label::of_line(&it).is_some()) {
            self.passage(&text);
        } else {
            self.push(node.span().start(), ItemKind::Heading(level, text), Vec::new());
        }
    }

    /// Each labelled line starts a passage of its own, so that a block can start or end there.
    fn passage(&mut self, text: &Text) {
        let labelled = lines(text).filter_map(|line| Some((Label::of_line(&line)?, line)));
        let (mut from, mut values) = (0, Vec::new());
        for (value, line) in labelled {
            let next = text.before(&line).len();
            self.part_of_passage(text.part(&text[from..next]), values);
            (from, values) = (next, vec![value]);
        }
        self.part_of_passage(text.part(&text[from..]), values);
    }

    fn part_of_passage(&mut self, text: Text, values: Vec<(Label, Text)>) {
        if !text.is_empty() {
            self.push(text.span().start(), ItemKind::Passage(text), values);
        }
    }

    fn table(&mut self, doc: &Document, table: Table<Text>) {
        let start = table.header.span.start();
        let values: Vec<_> =
            table.all_rows().map(|row| (row.span, value_in_row(&row.cells))).collect();
        let across = values_across(&table);
        let is_across = !across.is_empty();
        let content = match self.scores_in(&table) {
            Some(scores) => ItemKind::Scores(scores),
            None => ItemKind::Table(table),
        };
        self.push(start, content, across);
        for (span, value) in values {
            // Under titles such as `AC | HP`, the first cell of a row is no label.
            let values = if is_across { Vec::new() } else { Vec::from_iter(value) };
            self.part_of_passage(text_in(doc, span), values);
        }
    }

    /// The six scores, if this table has them all or completes those of the table just before.
    fn scores_in(&mut self, table: &Table<Text>) -> Option<Vec<Score>> {
        let rows: Vec<_> = table.all_rows().map(|row| row.cells.clone()).collect();
        let own = abilities::scores(&rows);
        let joined = [std::mem::take(&mut self.some_scores), own.clone()].concat();
        let all = [own.clone(), joined].into_iter().find(|scores| abilities::are_all_six(scores));
        self.some_scores = if all.is_some() { Vec::new() } else { own };
        all
    }

    fn with_html_tables(&mut self, doc: &Document, node: Node) {
        let span = node.span();
        let first = doc.tags.partition_point(|tag| tag.span.start() < span.start());
        let tags = doc.tags.iter().enumerate().skip(first);
        let mut from = span.start().max(self.html_end);
        for (index, tag) in tags.take_while(|(_, tag)| tag.span.start() < span.end()) {
            if tag.span.start() < from || tag.closing {
                continue;
            }
            if let Some((level, closing)) = html_heading(doc, index) {
                self.text_between(doc, from, tag.span.start());
                let text = text_in(doc, Span::new(tag.span.end(), closing.start()));
                // Some layouts set each label in a small heading.
                if Label::of_cell(&text).is_some() || Label::of_line(&text).is_some() {
                    from = tag.span.start();
                } else {
                    self.push(tag.span.start(), ItemKind::Heading(level, text), Vec::new());
                    from = closing.end();
                }
            } else if tag.is(doc, "table") {
                self.text_between(doc, from, tag.span.start());
                let mut end = tag.span.end();
                if let Some(table) = doc.html_table(index) {
                    end = table.span.end();
                    self.table(doc, table.map(|&cell| text_in(doc, cell)));
                }
                (from, self.html_end) = (end, end);
            }
        }
        self.text_between(doc, from, span.end());
        // Homebrewery sets a value off in a span, which reads as a template.
        for inline in node.inlines().iter().filter(|inline| inline.kind == InlineKind::Template) {
            let inside = doc.source(inline.span).strip_prefix("{{bonus ");
            if let Some(inside) = inside.and_then(|it| it.strip_suffix("}}")) {
                let part = Span::of(inside, doc.text);
                self.passage(&text_in(
                    &Document::parse_part(doc.path, doc.text, part, Dialect::OBSIDIAN),
                    part,
                ));
            }
        }
    }

    fn text_between(&mut self, doc: &Document, start: usize, end: usize) {
        if start < end {
            self.passage(&text_in(doc, Span::new(start, end)));
        }
    }
}

/// The level of the heading that the tag with this index opens, and the tag that closes it.
fn html_heading(doc: &Document, index: usize) -> Option<(u8, Span)> {
    const MOST_INNER_TAGS: usize = 8;
    let name = doc.source(doc.tags[index].name);
    let level = name.strip_prefix(['h', 'H'])?.parse().ok().filter(|it| (1..=6).contains(it))?;
    let mut later = doc.tags[index + 1..].iter().take(MOST_INNER_TAGS);
    Some((level, later.find(|tag| tag.closing && tag.is(doc, name))?.span))
}

fn lines(text: &Text) -> impl Iterator<Item = Text> {
    text.lines().map(|line| text.part(line.trim()))
}

fn text_in(doc: &Document, span: Span) -> Text {
    Text::rendered(Plain::of(doc, starting_in(&doc.inlines, span, |inline| inline.span)))
}

/// `| Armor Class | 15 |`, in two cells or one; but not a row that compares several creatures or levels.
fn value_in_row(row: &[Text]) -> Option<(Label, Text)> {
    let (label, value, others) = match row {
        [label, value, others @ ..] if !value.is_empty() => (label, value, others),
        _ => return Label::of_line(row.first()?),
    };
    let compares = others.first().is_some_and(|other| other.number().is_some());
    Label::of_cell(label).filter(|_| !compares).map(|label| (label, value.clone()))
}

/// `| AC | HP | Speed |` above one row of values.
fn values_across(table: &Table<Text>) -> Vec<(Label, Text)> {
    let [row] = &table.rows[..] else { return Vec::new() };
    let cells = table.header.cells.iter().zip(&row.cells);
    let values: Vec<_> =
        cells.filter_map(|(title, value)| Some((Label::of_cell(title)?, value.clone()))).collect();
    let has = |label| values.iter().any(|(own, _)| *own == label);
    if has(Label::Armor) && has(Label::HitPoints) { values } else { Vec::new() }
}
