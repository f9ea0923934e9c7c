//! The numbers that a document claims for a registered fact are the registry's.
//!
//! Most numbers near a name are states, changes or examples, so only a few fixed forms are read.

mod formulas;
mod grammar;

mod rule;

use canonry_syntax::prose::{Stops, sentences};
use regex::regex;
use rustc_hash::FxHashSet;

use crate::conflict::Conflicts;
use canonry_game::SectionRole;
use canonry_game::unikit::page::{Page, Passage, PassageKind, Table};
use canonry_game::unikit::registry::Row;
use canonry_game::unikit::workspace::{Doc, Workspace};
use grammar::Pair;

pub(super) use canonry_game::Number;
pub(super) use grammar::Subjects;
pub use rule::FACT_MISMATCH;

struct Claim<'a> {
    subject: &'a Row,
    pair: Pair<'a, 'a>,
    passage: &'a Passage,
}

impl Claim<'_> {
    fn agrees(&self) -> bool {
        self.pair.number.agrees_with(self.pair.stat.value)
    }
}

pub(super) fn claims(workspace: &Workspace, subjects: &Subjects, doc: &Doc, out: &mut Conflicts) {
    let page = &doc.page;
    let is_general = |claim: &Claim| is_general(page, claim);
    let in_tables: Vec<_> =
        page.tables.iter().flat_map(|t| in_table(page, subjects, t)).filter(is_general).collect();
    // Where one table has the registered value, the others give variants of it.
    let confirmed: FxHashSet<_> =
        in_tables.iter().filter(|c| c.agrees()).map(|c| c.pair.stat.span).collect();
    let in_tables =
        in_tables.into_iter().filter(|claim| !confirmed.contains(&claim.pair.stat.span));
    let in_prose = page.passages.iter().flat_map(|passage| in_prose(page, subjects, passage));
    let in_stat_tables = page.tables.iter().flat_map(|table| in_stat_table(page, subjects, table));

    let stated = in_prose.chain(in_stat_tables).filter(|claim| !claim.agrees()).filter(is_general);
    for claim in stated.chain(in_tables) {
        let Claim { subject: Row { id, .. }, pair: Pair { stat, number }, passage } = claim;
        let (key, wanted, found) = (&stat.key, stat.value, number.written);
        let message = format!("{id} has `{key}` {found} here, but {wanted} in the registry");
        let edits = [
            format!("change `{key}` of {id} from {found} to {wanted}"),
            format!("change `{key}` of {id} from {wanted} to {found}"),
        ];
        let conflict =
            out.report(&FACT_MISMATCH, page.at(passage.span_of(number.written)), &**id, message);
        conflict.against(workspace.in_registry(stat.span), "the registered value", edits);
    }
    formulas::check(workspace, doc, out);
}

/// Whether the claim stands where a document says what holds always, and not what happens sometimes.
fn is_general(page: &Page, claim: &Claim) -> bool {
    let special_case = regex!(
        r"(?i-u)\b(?:examples?|variants?|difficulty|easy|hard|elite|proposed|level\s*[0-9]+)\b"
    );
    let at = claim.passage.span.start();

    let is_special = |heading: &str| {
        let own_words = claim.subject.name.iter().chain([&claim.subject.id]);
        let rest = own_words
            .fold(heading.to_lowercase(), |text, own| text.replace(&own.to_lowercase(), ""));
        special_case.is_match(&rest)
    };
    page.section_at(at).is_none_or(|section| {
        section.is_written && !section.role.is_some_and(SectionRole::is_situational)
    }) && !page.headings.over(at).any(|heading| heading.level > 1 && is_special(&heading.text))
}

/// The subject that the heading over `offset` is.
fn subject_over<'a>(page: &Page, subjects: &Subjects<'a>, offset: usize) -> Option<&'a Row> {
    // A subheading that only introduces the numbers of the subject above it.
    let stats_heading = regex!(r"(?i-u)^(?:base )?(?:stats|stat block|attributes)$");
    subjects.whole(
        &page.headings.over(offset).find(|heading| !stats_heading.is_match(&heading.text))?.text,
    )
}

fn in_prose<'a>(page: &Page, subjects: &Subjects<'a>, passage: &'a Passage) -> Vec<Claim<'a>> {
    let text = passage.text();
    if !matches!(passage.form, PassageKind::Paragraph | PassageKind::Item)
        || !text.bytes().any(|b| b.is_ascii_digit())
    {
        return Vec::new();
    }
    let claims = |subject, pairs: Vec<_>| {
        pairs.into_iter().map(move |pair| Claim { subject, pair, passage })
    };
    let sentences = sentences(text, Stops::BeforeSpace);
    let stated = sentences.into_iter().filter_map(|sentence| subjects.opening(&text[sentence]));
    let mut found: Vec<_> = stated
        .flat_map(|(subject, rest)| claims(subject, grammar::predicate(subject, rest)))
        .collect();
    if (passage.form, passage.depth) == (PassageKind::Item, 1)
        && let Some(subject) = subject_over(page, subjects, passage.span.start())
    {
        found.extend(claims(subject, grammar::pairs(subject, text)));
    }
    found
}

/// The claim of a cell that is one number, given what its row and column say that it is.
fn in_cell<'a>(subject: &'a Row, label: &str, passage: &'a Passage) -> Option<Claim<'a>> {
    let mut number = Number::whole(passage.text())?;
    let (label, unit) = label.split_once(['(', '[']).unwrap_or((label, ""));
    number.has_unit |= !unit.is_empty();
    Some(Claim {
        subject,
        pair: Pair { stat: grammar::labelled(subject, label)?, number },
        passage,
    })
}

fn in_table<'a>(page: &'a Page, subjects: &Subjects<'a>, table: &Table) -> Vec<Claim<'a>> {
    let titles = page.cells(&table.header);
    let in_titles: Vec<_> = titles.iter().map(|title| subjects.whole(title.text())).collect();
    let mut found = Vec::new();
    for row in &table.rows {
        let first = page.cell(row, 0);
        let in_first = subjects.whole(first);
        for ((cell, title), in_title) in page.cells(row).iter().zip(titles).zip(&in_titles).skip(1)
        {
            let across = in_first.and_then(|subject| in_cell(subject, title.text(), cell));
            found.extend(across.or_else(|| in_cell((*in_title)?, first, cell)));
        }
    }
    found
}

fn in_stat_table<'a>(page: &'a Page, subjects: &Subjects<'a>, table: &Table) -> Vec<Claim<'a>> {
    let [_, title] = page.cells(&table.header) else { return Vec::new() };
    // A column that names its own subject is read as any other table.
    let subject = subject_over(page, subjects, title.span.start());
    let Some(subject) = subject.filter(|_| subjects.whole(title.text()).is_none()) else {
        return Vec::new();
    };
    table
        .rows
        .iter()
        .filter_map(|row| in_cell(subject, page.cell(row, 0), page.cells(row).get(1)?))
        .collect()
}
