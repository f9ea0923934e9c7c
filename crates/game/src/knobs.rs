//! The numbers that a design gives a name to.
//!
//! A *knob* is a table row with an identifier in one of its first two cells, and one number under
//! a title such as Default.

use canonry_syntax::text::{Span, fold_case};
use canonry_syntax::{Document, Headings, Node, TableRow};
use regex::regex;

use crate::{Number, SectionRole, SourceLine};

/// A knob, a registered constant, or an attribute of a registered entity.
#[derive(Clone, Debug)]
pub struct DesignValue {
    /// The entity, or what stands before the dot of `Harpoon.speed`.
    pub owner: Option<String>,
    pub name: String,
    /// The number, with its unit.
    pub written: String,
    pub safe_range: Option<[f64; 2]>,
    pub source: SourceLine,
}

impl DesignValue {
    pub fn full_name(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{owner}.{}", self.name),
            None => self.name.clone(),
        }
    }

    /// Units are seldom written on both sides, so any usual change of unit is allowed for.
    pub fn agrees_with(&self, other: f64) -> bool {
        Number { written: &self.written, has_unit: true }.agrees_with(other)
    }

    /// Whether it is named as constants are, and so means one thing in the whole game.
    pub fn is_in_capitals(&self) -> bool {
        !self.name.contains(char::is_lowercase)
    }
}

pub fn knobs(doc: &Document) -> Vec<DesignValue> {
    let default_title = regex!(
        r"^(?:default|current|initial|baseline|valor (?:actual|inicial|por defecto)|varsay|mevcut|по умолчанию|текущ|дефолт)|默认|預設|当前|當前|初始值|基线|기본|현재"
    );
    let value_title =
        regex!(r"^(?:(?:base |mvp )?value|valor|değer|значение|值|数值|數值|값)(?:$|\s*[(（])");
    let range_title = regex!(r"range|rango|范围|範圍|범위|aralı|диапазон");
    let what_if = regex!(r"(?i)example|scenario|variant|propos|示例|ejemplo");

    let headings = Headings::of(doc, Node::plain);
    let mut knobs = Vec::new();
    for table in doc.nodes().filter_map(Node::as_table) {
        let over: Vec<_> = headings.over(table.span.start()).filter(|it| it.level > 1).collect();
        let roles: Vec<_> = over.iter().flat_map(|it| SectionRole::of_title(&it.text)).collect();
        if roles.iter().any(|&role| role.is_situational() || role == SectionRole::History)
            || over.iter().any(|heading| what_if.is_match(&heading.text))
        {
            continue;
        }
        let titles: Vec<_> =
            table.header.cells.iter().map(|cell| fold_case(cell.plain().text.trim())).collect();
        let column = |title: &regex::Regex| titles.iter().position(|it| title.is_match(it));
        let Some(value) = column(default_title).or(column(value_title)) else { continue };
        // Elsewhere a table of values is as likely to work through a formula.
        let is_surely_tuning =
            roles.contains(&SectionRole::Knobs) || column(default_title).is_some();
        let range = column(range_title);
        let rows = table.rows.iter().filter_map(|row| knob(doc, row, value, range));
        knobs.extend(rows.filter(|knob| is_surely_tuning || knob.is_in_capitals()));
    }
    knobs
}

fn knob(
    doc: &Document,
    row: &TableRow<Node>,
    value_column: usize,
    range_column: Option<usize>,
) -> Option<DesignValue> {
    let mut naming = row.cells.iter().take(value_column.min(2));
    let identifier = naming.find_map(|cell| sole_identifier(&cell.plain_unstruck().text))?;
    let (owner, name) = match identifier.rsplit_once('.') {
        Some((owner, name)) => (Some(owner.to_owned()), name.to_owned()),
        None => (None, identifier),
    };

    let cell = row.cells.get(value_column)?.plain_unstruck();
    let (number, rest) = Number::opening(cell.text.trim())?;
    // A unit or a remark may follow; a second number, a sum or a `k` for thousands may not.
    let unit = rest.split(['(', '（']).next().unwrap_or_default();
    if regex!(r"[0-9×*+→_]|^\s?[kKMBT万亿](?-u:\b)|^[万亿]").is_match(unit) {
        return None;
    }
    let span = cell.span(Span::of(number.written, &cell.text).range());
    let range = range_column.and_then(|column| row.cells.get(column));
    Some(DesignValue {
        owner,
        name,
        written: number.written.to_owned(),
        safe_range: range.and_then(|cell| safe_range(&cell.plain_unstruck().text)),
        source: SourceLine::new(doc.path, &doc.lines(), span),
    })
}

/// The one name in `cell` that is spelled as in code, unless it is an element of an array.
fn sole_identifier(cell: &str) -> Option<String> {
    let candidates = regex!(r"[A-Za-z_][A-Za-z0-9_]*(?:\.[A-Za-z_][A-Za-z0-9_]*)*").find_iter(cell);
    let joins_words = regex!(r"[A-Za-z0-9][_.][A-Za-z0-9]|[a-z][A-Z]|^[A-Z]{4,}$");
    let mut found = candidates.filter(|word| joins_words.is_match(word.as_str()));
    let first = found.next()?;
    if found.next().is_some() || cell[first.end()..].starts_with('[') {
        return None;
    }
    Some(first.as_str().to_owned())
}

fn safe_range(cell: &str) -> Option<[f64; 2]> {
    let range = regex!(
        r"^\[?([0-9]+(?:\.[0-9]+)?)[a-z% ]*(?:[-–—~]|, |to)\s*([0-9]+(?:\.[0-9]+)?)(?:$|[^0-9,])"
    );
    let [low, high] = range.captures(cell.trim())?.extract().1;
    Some([low.parse().ok()?, high.parse().ok()?])
}
