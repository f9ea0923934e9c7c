//! A content type's document gives the scale, the count and the consumer of its row.

use canonry_model::{Rule, Severity};
use canonry_syntax::text::Span;
use regex::regex;

use super::FACT_MISMATCH;
use super::base::{CONTENT, REGISTRY};
use super::facts::Number;
use super::headers::{HEADER_FIX, MirroredField};
use crate::conflict::Conflicts;
use canonry_game::SectionRole;
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::mentions::Mention;
use canonry_game::unikit::page::{Section, Table, TableRow};
use canonry_game::unikit::registry::{SCALES, Spanned, Via};
use canonry_game::unikit::workspace::DocumentedArtifact;

pub(super) const BUOY: &str = "content-types/CT-buoy.md";
pub(super) const WITH_TYPE: (&str, &str) = (
    REGISTRY,
    "version: 2\nsystems: [{ id: SYS-tide }, { id: SYS-fog }]\ncontent_types:\n\
     - { id: CT-buoy, scale: curated, belongs_to: SYS-tide, fields: [{ name: size, type: int }] }\n",
);

pub static SCALE_MISMATCH: Rule = Rule {
    name: "gd-scale-mismatch",
    summary: "A content type whose header or section C is that of the other scale",
    why: "A bulk type is described by a count and a curated one by its units; the scale says where the values live.",
    fix: HEADER_FIX,
    bad: &[WITH_TYPE, (BUOY, "> Scale: bulk\n")],
    good: &[WITH_TYPE, (BUOY, "> Scale: curated, never bulk\n")],
    ..CONTENT
};

pub static BELONGS_TO: Rule = Rule {
    name: "gd-belongs-to",
    severity: Severity::Error,
    summary: "A content type whose consuming system is gone, or is another in its document",
    why: "Content that no live system reads never reaches the player.",
    fix: HEADER_FIX,
    bad: &[WITH_TYPE, (BUOY, "> Belongs to: SYS-fog\n")],
    good: &[WITH_TYPE, (BUOY, "> Belongs to: SYS-tide\n\nSYS-fog hides a buoy.\n")],
    ..CONTENT
};

static SCALE: MirroredField = MirroredField { rule: &SCALE_MISMATCH, label: "Scale", key: "scale" };
static CONSUMER: MirroredField =
    MirroredField { rule: &BELONGS_TO, label: "Belongs to", key: "belongs_to" };

pub(super) fn against_registry(it: &DocumentedArtifact, out: &mut Conflicts) {
    let page = &it.doc.page;
    if let Some(scale) = it.artifact.class() {
        SCALE.check_choice(it, page.header.scale.as_ref(), scale, SCALES, out);
        if let Some(section) = page.written(SectionRole::Scale) {
            scale_form(it, scale, section, out);
        }
    }
    consumer(it, out);
}

fn scale_form(it: &DocumentedArtifact, scale: &str, section: &Section, out: &mut Conflicts) {
    let (id, page) = (it.row.id.as_str(), &it.doc.page);
    let count_label = regex!(r"(?i-u)^count\s*(?:$|[(:])");
    let tables = page.tables_in(section.span);
    let mut rows = tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
    let count_row = rows.find(|(_, row)| count_label.is_match(page.cell(row, 0)));
    let has_unit =
        |span| it.doc.mentions_in(span).iter().any(|mention| mention.kind == IdKind::Unit);
    let is_catalog = |table: &&Table| {
        table.rows.iter().any(|row| it.doc.mentions_in(row.span).iter().any(|m| m.declares))
    };

    let counts: Vec<_> =
        it.workspace.owned_by(id).filter_map(|row| row.unit()?.count.as_ref()).collect();
    let (table, form, other) = match (scale, count_row) {
        ("bulk", Some((_, row))) => return count(it, row, &counts, out),
        ("bulk", None) if gives_a_count(&page.text_in(section.span), &counts) => return,
        ("bulk", None) => {
            (tables.iter().find(is_catalog), "a catalog of units and no count", "curated")
        }
        _ if has_unit(section.span) => return,
        _ => (count_row.map(|(table, _)| table), "a count and no units", "bulk"),
    };
    if let Some(table) = table {
        let there = it.workspace.in_registry(it.row.span_of("scale"));
        let message = format!("{id} is `{scale}`, but section C has {form}");
        let edits =
            [format!("recast the table in the {scale} form"), format!("make {id} `{other}`")];
        out.report(&SCALE_MISMATCH, page.at(table.header.span), id, message).against(
            there,
            "its scale",
            edits,
        );
    }
}

fn is_registered(number: &Number, counts: &[&Spanned<u64>]) -> bool {
    let each = || counts.iter().map(|count| count.value as f64);
    !counts.is_empty() && each().chain([each().sum()]).any(|count| number.agrees_with(count))
}

fn gives_a_count(text: &str, counts: &[&Spanned<u64>]) -> bool {
    let mut numbers = ids::tokens(text).filter_map(|token| Number::opening(&text[token.start..]));
    numbers.any(|(number, _)| is_registered(&number, counts))
}

fn count(it: &DocumentedArtifact, row: &TableRow, counts: &[&Spanned<u64>], out: &mut Conflicts) {
    let (id, page) = (it.row.id.as_str(), &it.doc.page);
    let (Some(first), Some(cell)) = (counts.first(), page.cells(row).get(1)) else { return };
    if let Some(number) = Number::whole(cell.text()).filter(|number| !is_registered(number, counts))
    {
        let total = counts.iter().fold(0u64, |total, count| total.saturating_add(count.value));
        let message =
            format!("{id} has a count of {} here, but of {total} in the registry", number.written);
        let edits = [
            format!("change the count to {total}"),
            format!("make the sets of {id} add up to {}", number.written),
        ];
        let conflict =
            out.report(&FACT_MISMATCH, page.at(cell.span_of(number.written)), id, message);
        conflict.against(it.workspace.in_registry(first.span), "the registered count", edits);
    }
}

fn consumer(it: &DocumentedArtifact, out: &mut Conflicts) {
    let (id, page, registry) = (it.row.id.as_str(), &it.doc.page, &it.workspace.registry);
    let Some(link) = it.row.link(Via::BelongsTo).filter(|link| registry.live(&link.id).is_some())
    else {
        return;
    };
    let wanted = link.id.as_str();
    let is_another = |other: &str| {
        other != wanted && registry.live(other).is_some_and(|row| row.kind == IdKind::System)
    };
    let field = page.header.belongs_to.as_ref();
    if field.is_some_and(|field| is_another(&field.value)) {
        CONSUMER.report(it, field, wanted, out);
    }

    let Some(section) = page.written(SectionRole::Dependencies) else { return };
    let names_it = |span| it.doc.mentions_in(span).iter().any(|mention| mention.id == wanted);
    let says_so = |&row: &Span| regex!("(?i-u)belongs[_ ]to").is_match(&page.text_in(row));
    let rows: Vec<Span> = page.rows_in(section.span).map(|row| row.whole).filter(says_so).collect();
    let mut report = |span, but: String, edit: String| {
        out.report(&BELONGS_TO, page.at(span), id, format!("{id} belongs to {wanted}, but {but}"))
            .related(it.workspace.in_registry(link.written.span), "its `belongs_to`")
            .apply(edit);
    };
    for &row in rows.iter().filter(|&&row| !names_it(row)) {
        if let Some(Mention { id: other, span, .. }) =
            it.doc.mentions_in(row).iter().find(|m| is_another(&m.id))
        {
            report(*span, format!("this row says {other}"), format!("write {other} as {wanted}"));
        }
    }
    if rows.is_empty() && !names_it(section.span) {
        let edit = format!("add a `belongs_to` row for {wanted}");
        report(section.heading, "section D never names it".to_owned(), edit);
    }
}
