//! The systems index as people write it: one table, several, or a list.

use canonry_model::Location;
use canonry_project::Project;
use canonry_syntax::text::RelPath;
use canonry_syntax::{BlockKind, Dialect, Document, Node, Table, TableRow};
use regex::{Regex, regex};
use rustc_hash::FxHashSet;

use super::status::{Status, is_status_title};
use super::{INDEX, paths};
use crate::systems::keys;
use crate::{System, Systems};

#[derive(Default)]
pub struct Index {
    pub systems: Systems,
    /// The lines that hold two rows, of which Markdown shows only the first.
    pub joined_rows: Vec<Location>,
}

impl Index {
    /// The error is why the file could not be read.
    pub fn read(project: &Project) -> Result<Self, String> {
        let path = RelPath::new(INDEX);
        let text = project.tree.read(&path).map_err(|error| error.to_string())?;
        let mut doc = Document::parse(&path, &text, Dialect::GITHUB);
        match doc.refusal.take() {
            Some(limit) => Err(limit),
            None => Ok(Self::of(&doc)),
        }
    }

    fn of(doc: &Document) -> Self {
        let (mut listed, mut joined_rows) = (Vec::new(), Vec::new());
        let mut seen = FxHashSet::default();
        for table in doc.nodes().filter_map(Node::as_table) {
            let Some(columns) = Columns::of(&table) else { continue };
            // `Combat (land)` and `Combat (sea)` are two systems, and a later `Combat` is neither.
            let bare_name = |system: &System| keys(&system.name)[1].clone();
            let mut rows: Vec<_> =
                table.rows.iter().filter_map(|row| columns.read(doc, row)).collect();
            rows.retain(|system| !seen.contains(&bare_name(system)));
            seen.extend(rows.iter().map(bare_name));
            listed.extend(rows);

            let bars = 2 * (table.header.cells.len() + 1);
            let joined =
                table.rows.iter().filter(|row| doc.source(row.span).matches('|').count() == bars);
            joined_rows.extend(joined.map(|row| Location::in_doc(doc, row.span)));
        }
        if listed.is_empty() {
            let items = doc.nodes().filter(|node| node.kind() == BlockKind::Item);
            listed.extend(items.filter_map(|item| from_item(doc, item)));
        }
        Self { systems: Systems::new(listed), joined_rows }
    }
}

/// Where a table of systems has what.
struct Columns {
    name: usize,
    number: Option<usize>,
    priority: Option<usize>,
    is_mvp: Option<usize>,
    status: Option<usize>,
    doc: Option<usize>,
    depends_on: Option<usize>,
}

impl Columns {
    /// `None` for a table that lists no systems with their priorities or their documents.
    fn of(table: &Table<Node>) -> Option<Self> {
        let titles: Vec<String> =
            (0..table.header.cells.len()).map(|at| text(&table.header, Some(at))).collect();
        let column = |title: &Regex| titles.iter().position(|own| title.is_match(own));
        // A `Tier` column may hold layers, beside a `Priority` column that holds the milestones.
        let ranking =
            regex!(r"(?i)\b(?:priority|tier|prioridad)\b|优先级|優先|우선\s?순위|приоритет");
        let ranks = (0..titles.len()).filter(|&at| ranking.is_match(&titles[at]));
        let lacks_milestones =
            |&at: &usize| table.rows.iter().all(|row| !has_milestone(&text(row, Some(at))));
        let columns = Self {
            name: column(regex!(
                r"(?i)^(?:system(?: name)?|sistema|nombre del sistema|系统|系統|시스템|система)(?:$|[^a-z]*$|\s*[(（])"
            ))?,
            number: titles.iter().position(|title| title == "#"),
            priority: ranks.min_by_key(lacks_milestones),
            is_mvp: column(regex!(r"(?i)^(?:mvp|demo)\b")),
            status: titles.iter().position(|title| is_status_title(title)),
            doc: column(regex!(
                r"(?i)\b(?:doc|gdd|document|documento|file)\b|文档|文件|문서|документ"
            )),
            depends_on: column(regex!(r"(?i)depends on|dependenc|depende de|依赖|依賴|의존|завис")),
        };
        let lists_documents = columns.status.is_some() && columns.doc.is_some();
        if columns.priority.is_none() && columns.is_mvp.is_none() && !lists_documents {
            return None;
        }
        Some(columns)
    }

    fn read(&self, doc: &Document, row: &TableRow<Node>) -> Option<System> {
        let in_mvp = regex!(r"(?i)^(?:yes\b|s[ií]\b|是|[✓✔✅])").is_match(&text(row, self.is_mvp));
        let priority = if in_mvp { "MVP".to_owned() } else { text(row, self.priority) };
        let naming = [self.doc, Some(self.name)].into_iter().filter_map(|at| row.cells.get(at?));
        let mut documents: Vec<String> = naming.flat_map(|&cell| documents(doc, cell)).collect();
        let bare_stem = text(row, self.doc);
        // A whole file name that gave no path is struck, or is on the web.
        let is_stem =
            bare_stem.contains(char::is_alphanumeric) && !RelPath::new(&bare_stem).is_markdown();
        if documents.is_empty() && is_stem {
            documents.push(bare_stem);
        }
        let at = Location::in_doc(doc, row.cells.get(self.name)?.span());
        Some(System {
            code: format!("#{}", text(row, self.number)),
            status: self.status.and_then(|at| Status::in_cell(doc, *row.cells.get(at)?)),
            documents,
            depends_on: text(row, self.depends_on),
            ..listed(&text(row, Some(self.name)), &priority, at)?
        })
    }
}

/// Empty if there is no such cell.
fn text(row: &TableRow<Node>, column: Option<usize>) -> String {
    let cell = column.and_then(|column| row.cells.get(column));
    cell.map(|cell| cell.plain().text.trim().to_owned()).unwrap_or_default()
}

fn has_milestone(text: &str) -> bool {
    regex!(r"(?i)\b(?:mvp|demo|vertical slice|vs|alpha|beta|full|v[12])\b|垂直切片|完整|正式版|complet[oa]")
        .is_match(text)
}

/// `- Enemies (MVP)`, or `- Enemies — MVP`.
fn from_item(doc: &Document, item: Node) -> Option<System> {
    let line = item.children().next()?;
    let text = line.plain().text;
    let end = text.find(['(', '（', ':', '：', '—', '–']).or(text.find(" - "));
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let priority = regex!(r"[()（）:：—–,;，]| - ").split(rest).find(|part| has_milestone(part));
    let system =
        listed(name, priority.unwrap_or_default().trim(), Location::in_doc(doc, line.span()))?;
    Some(System { documents: documents(doc, line), ..system })
}

fn listed(name: &str, priority: &str, at: Location) -> Option<System> {
    let decoration = regex!(r"(?i)\*|[(（]inferred[)）]");
    let name = decoration.replace_all(name, "").trim().to_owned();
    if keys(&name)[0].is_empty() {
        return None;
    }
    let priority = Some(priority.to_owned()).filter(|it| it.contains(char::is_alphanumeric));
    Some(System { name, priority, ..System::at(at) })
}

fn documents(doc: &Document, node: Node) -> Vec<String> {
    let written = paths::in_document(doc, node.span()).into_iter();
    written.filter(|path| path.is_markdown()).map(|path| path.text).collect()
}
