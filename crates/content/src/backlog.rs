//! Keeps one row for each file and rule in a backlog that other tools write to as well. Every byte
//! that is not such a row's count or date stays.

use std::collections::BTreeMap;

use canonry_model::{Reported, Severity, Status};
use canonry_syntax::text::{RelPath, Span, line_ending, printable};

use super::rules;
use super::run::Run;

const TITLE: &str = "# Tech Debt Backlog";
const HEADER: [&str; 2] = [
    "| ID | Status | Fingerprint | File | Problem | Severity | Category | Source | Seen | Added |",
    "|----|--------|-------------|------|---------|----------|----------|--------|------|-------|",
];
const SOURCE: &str = "canonry:content";

/// A file and the name of a rule.
type Key<'a> = (String, &'a str);

/// A line of the table. Its fingerprint may hold bare pipes, so the last cells count from the end.
struct Row<'a> {
    cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let inner = line.trim().strip_prefix('|')?;
        let cells: Vec<&str> =
            inner.strip_suffix('|').unwrap_or(inner).split('|').map(str::trim).collect();
        (cells.len() >= 10).then_some(Self { cells })
    }

    fn last_cell(&self, from_end: usize) -> &'a str {
        self.cells[self.cells.len() - from_end]
    }

    /// From a fingerprint `path|group|rule`, if it names a rule of this audit.
    fn key(&self) -> Option<Key<'a>> {
        let cells: Vec<&str> = self.cells[2..].iter().map(|it| it.trim_end_matches('\\')).collect();
        let is_rule = |pair: &[&str]| rules::ALL.iter().any(|it| pair == [it.group, it.name]);
        let at = cells.windows(2).position(is_rule)?;
        Some((cells[..at].join("|"), cells[at + 1]))
    }
}

pub fn updated(old: &str, run: &Run) -> String {
    let mut unlisted: BTreeMap<Key, &Reported> = BTreeMap::new();
    for finding in run.settled.kept {
        unlisted.entry((finding.at.path.to_string(), finding.rule.name)).or_insert(finding);
    }
    let found = unlisted.clone();
    let (mut new, mut table_end) = (String::with_capacity(old.len()), None);
    for line in old.split_inclusive('\n') {
        let row = Row::parse(line);
        match row.as_ref().and_then(|row| Some((row, row.key()?))) {
            Some((row, key)) if found.contains_key(&key) => {
                unlisted.remove(&key);
                new.push_str(&seen_again(line, row, run));
            }
            Some((row, key)) if is_mended(row, &key, run) => {}
            _ => new.push_str(line),
        }
        if row.is_some() {
            table_end = Some(new.len());
        }
    }
    let highest = old.lines().filter_map(id_of).max().unwrap_or(0);
    let rows = unlisted.values().zip(highest.saturating_add(1)..=u64::MAX);
    let rows: Vec<String> = rows.map(|(finding, id)| new_row(finding, id, run)).collect();
    if !rows.is_empty() || old.is_empty() {
        add_rows(&mut new, table_end, &rows);
    }
    new
}

fn id_of(line: &str) -> Option<u64> {
    line.trim_start().strip_prefix('|')?.split('|').next()?.trim().strip_prefix("B-")?.parse().ok()
}

fn seen_again(line: &str, row: &Row, run: &Run) -> String {
    let (seen, added) = (row.last_cell(2), row.last_cell(1));
    let count = seen.parse::<u64>().unwrap_or(1).saturating_add(1);
    let mut line_now = line.to_owned();
    line_now.replace_range(Span::of(added, line).range(), &run.audit.invocation.today.to_string());
    line_now.replace_range(Span::of(seen, line).range(), &count.to_string());
    line_now
}

/// Whether an open row of this audit is about a file that is gone, or that its rule found clean.
fn is_mended(row: &Row, (path, rule): &Key, run: &Run) -> bool {
    let path = RelPath::new(path);
    let has_run = run.settled.checks.iter().any(|check| {
        check.rule.name == *rule
            && check.enabled
            && check.status != Status::NotAssessed
            && rules::applies(check.rule, &run.audit.info_of(run.project.tree.id(&path)))
    });
    let is_clean = has_run && run.outcome.read.binary_search(&path).is_ok();
    let is_gone = || !path.contains("://") && run.project.tree.file(&path).is_none();
    row.cells[1] == "OPEN" && row.last_cell(3) == SOURCE && (is_clean || is_gone())
}

fn new_row(finding: &Reported, id: u64, run: &Run) -> String {
    let (severity, category) = match finding.severity {
        Severity::Error => ("high", "content-blocking"),
        Severity::Warning => ("medium", "content-quality"),
        Severity::Advice => ("low", "content-advisory"),
    };
    let (path, rule) = (&finding.at.path, finding.rule);
    let cells = [
        &format!("B-{id}"),
        "OPEN",
        &format!("{path}|{}|{}", rule.group, rule.name),
        &format!("{path}:{}", finding.start.line),
        &outside_markup(&finding.message),
        severity,
        category,
        SOURCE,
        "1",
        &run.audit.invocation.today.to_string(),
    ];
    format!("| {} |", cells.map(|cell| printable(cell).replace('|', "\\|")).join(" | "))
}

/// A message may quote a user's text, which must not become a tag or a link.
fn outside_markup(message: &str) -> String {
    message.replace('`', "'").replace('\\', "\\\\").replace('<', "&lt;").replace('[', "\\[")
}

/// After the last row of the table, or under a new header at the end.
fn add_rows(text: &mut String, table_end: Option<usize>, rows: &[String]) {
    let at = table_end.unwrap_or(text.len());
    let mut lines: Vec<&str> = Vec::new();
    if at > 0 && !text[..at].ends_with('\n') {
        lines.push("");
    }
    if table_end.is_none() {
        lines.extend(text.is_empty().then_some(TITLE));
        lines.push("");
        lines.extend(HEADER);
    }
    lines.extend(rows.iter().map(String::as_str).chain([""]));
    text.insert_str(at, &lines.join(line_ending(text)));
}
