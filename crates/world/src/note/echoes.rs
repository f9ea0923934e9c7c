//! The facts that a note gives twice: in a property, and in its infobox or its file's name.

use canonry_syntax::prose::{folded_words, reads_as};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, InlineKind, Node};
use regex::regex;

use super::claims::opening_label;
use super::{Field, Properties};
use crate::relations::stem;
use crate::slip::{self, Likeness};

/// These tell of the file, or mean one thing to a query and another to a reader.
const NOT_FACTS: [&str; 9] =
    ["tags", "aliases", "alias", "type", "image", "created", "modified", "updated", "cssclasses"];
const NAME_KEYS: [&str; 2] = ["name", "title"];
/// What an infobox says where it has nothing to say, or leaves it to a plugin.
const NO_VALUES: [&str; 7] = ["", "-", "?", "n/a", "none", "unknown", "tbd"];

pub struct Echo {
    /// An index into the note's properties.
    pub field: usize,
    /// Where the infobox says it; `None` if the file's name does.
    pub at: Option<Span>,
    pub text: Box<str>,
    pub agrees: bool,
    /// The two are the same fact on their face. Otherwise only the vault's habit shows that.
    pub is_plain: bool,
}

pub fn read(doc: &Document, properties: &Properties) -> Vec<Echo> {
    let is_fact = |field: &Field| !NOT_FACTS.contains(&&*field.key) && has_value(&field.text);
    let facts: Vec<(usize, &Field)> =
        properties.fields.iter().enumerate().filter(|(_, field)| is_fact(field)).collect();
    let mut echoes = Vec::new();
    if facts.is_empty() {
        return echoes;
    }
    let rows = infobox_rows(doc);
    for (index, field) in facts {
        echoes.extend(in_file_name(index, field, doc.path.stem()));
        let mut own = rows.iter().filter(|(label, ..)| reads_as(label, &field.key));
        // A label that comes twice is about two things.
        if let (Some((_, value, span)), None) = (own.next(), own.next()) {
            echoes.extend(in_infobox(index, field, value, *span));
        }
    }
    echoes
}

fn has_value(text: &str) -> bool {
    !NO_VALUES.iter().any(|it| it.eq_ignore_ascii_case(text.trim())) && !text.contains(['<', '{'])
}

/// Each label with its value: the rows of tables of two columns in callouts or under a title, and
/// the labelled lines of an `infobox` callout.
fn infobox_rows(doc: &Document) -> Vec<(String, String, Span)> {
    let mut rows = Vec::new();
    let has_code = |node: Node| node.inlines().iter().any(|it| it.kind == InlineKind::CodeSpan);
    for node in doc.nodes() {
        if let Some(table) = node.as_table().filter(|table| table.header.cells.len() == 2) {
            for row in table.all_rows() {
                if let [label, value] = row.cells[..]
                    && !has_code(value)
                {
                    // A link may show another name than the one that it leads to.
                    rows.push((label.plain().text, value.source().trim().to_owned(), value.span()));
                }
            }
        } else if node.kind() == BlockKind::Quote
            && node.source().lines().next().is_some_and(|it| it.contains("[!infobox"))
        {
            for (label, value) in node.source().lines().filter_map(opening_label) {
                if !value.contains(['`', '|']) {
                    rows.push((label.to_owned(), value.to_owned(), Span::of(value, doc.text)));
                }
            }
        }
    }
    rows.retain(|(_, value, _)| has_value(value));
    rows
}

fn in_infobox(index: usize, field: &Field, value: &str, at: Span) -> Option<Echo> {
    let (agrees, is_plain) = match (number(&field.text), number(value)) {
        (Some(own), Some(other)) => (own == other, true),
        (None, None) => {
            let stems = |text| folded_words(text).iter().map(|it| stem(it)).collect::<Vec<_>>();
            let (own, other) = (stems(&field.text), stems(value));
            if own.is_empty() || other.is_empty() {
                return None;
            }
            // `elf` is `Wood elf`, and `m` is `Male`.
            let is_in = |a: &[String], b: &[String]| a.iter().any(|it| b.concat().contains(it));
            (is_in(&own, &other) || is_in(&other, &own), false)
        }
        _ => return None,
    };
    Some(Echo { field: index, at: Some(at), text: value.into(), agrees, is_plain })
}

/// The digits of a value that is one whole number, with or without a unit.
fn number(text: &str) -> Option<String> {
    let found =
        regex!(r"^\**([0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]+)\**(?: \pL+\.?)?$").captures(text)?;
    let is_scaled = text.ends_with("illion") || text.ends_with("thousand");
    (!is_scaled).then(|| found[1].replace([',', '.', ' '], "").trim_start_matches('0').to_owned())
}

fn in_file_name(index: usize, field: &Field, name: &str) -> Option<Echo> {
    let echo = |text: &str, agrees, is_plain| {
        Some(Echo { field: index, at: None, text: text.into(), agrees, is_plain })
    };
    let date = regex!("[0-9]{4}-[0-9]{2}-[0-9]{2}");
    if let (Some(own), Some(other)) = (date.find(&field.text), date.find(name)) {
        return echo(other.as_str(), own.as_str() == other.as_str(), &*field.key == "date");
    }
    if NAME_KEYS.contains(&&*field.key) {
        // A note that was copied, and renamed from `Session 4` to `Session 5`.
        let letters = |text: &str| slip::essence(text).replace(char::is_numeric, "");
        let numbers =
            |text| regex!("[1-9][0-9]*").find_iter(text).map(|it| it.as_str()).collect::<Vec<_>>();
        let (own, other) = (numbers(&field.text), numbers(name));
        let is_renumbered =
            letters(&field.text) == letters(name) && own.len() == other.len() && own != other;
        let is_slip = matches!(
            slip::of_names(&field.text, name, |_| false),
            Some(Likeness::Slip | Likeness::Near)
        );
        // File names often do without accents.
        let is_misspelled = is_slip && field.text.is_ascii() == name.is_ascii();
        return echo(name, !is_renumbered && !is_misspelled, true);
    }
    let own = number(&field.text)?;
    let words = folded_words(name);
    let labelled = words.windows(2).find(|it| it[0].len() > 2 && field.key.starts_with(&it[0]));
    match labelled.and_then(|pair| Some((&pair[1], number(&pair[1])?))) {
        // `Session 12.5` and `Session 12-13` have more than one number.
        _ if words.iter().filter(|word| number(word).is_some()).count() > 1 => None,
        Some((written, other)) => echo(written, own == other, true),
        None => {
            let written = words.iter().find(|word| number(word).is_some())?;
            let is_year = written.len() == 4 && field.text.len() < 4;
            echo(written, Some(own) == number(written), false).filter(|_| !is_year)
        }
    }
}
