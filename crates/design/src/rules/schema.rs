//! The schema table of a content type's document has the fields and types of its row.

use canonry_model::Rule;
use canonry_syntax::text::{Span, fold_case};
use rustc_hash::{FxHashMap, FxHashSet};

use super::base::CONTENT;
use super::content_types::{BUOY, WITH_TYPE};
use crate::conflict::Conflicts;
use canonry_game::SectionRole;
use canonry_game::unikit::page::{Page, Table, TableRow};
use canonry_game::unikit::registry::{Field, FieldType, Spanned};
use canonry_game::unikit::workspace::DocumentedArtifact;

pub static SCHEMA_MISMATCH: Rule = Rule {
    name: "gd-schema-mismatch",
    summary: "A schema table whose fields or types are not the registry's",
    why: "Designers fill in content from the table, and code reads it by the registry.",
    bad: &[WITH_TYPE, (BUOY, "## B. Schema\n\n| Field | Type |\n|---|---|\n| size | float |\n")],
    good: &[
        WITH_TYPE,
        (BUOY, "## B. Schema\n\n| Field | Type |\n|---|---|\n| `size` | int (1–3) |\n"),
    ],
    ..CONTENT
};

pub(super) fn against_registry(it: &DocumentedArtifact, out: &mut Conflicts) {
    let (id, page, fields) = (&it.row.id, &it.doc.page, &it.artifact.fields);
    let Some(section) = page.written(SectionRole::Schema).filter(|_| !it.row.is_invalid("fields"))
    else {
        return;
    };
    let tables = page.tables_in(section.span).iter();
    let tables: Vec<_> =
        tables.filter_map(|table| Some((table, type_column(page, table)?))).collect();
    let Some(&(first, _)) = tables.first() else { return };

    // In reverse, so that the first field of a name stands.
    let by_name: FxHashMap<_, _> =
        fields.iter().rev().map(|field| (fold_case(&field.name.value), field)).collect();
    let mut listed = FxHashSet::default();
    for (table, column) in tables {
        for row in &table.rows {
            let name = fold_case(field_name(page, row));
            check_row(it, row, column, by_name.get(&name).copied(), out);
            listed.insert(name);
        }
    }
    for Spanned { value: name, span } in fields.iter().map(|field| &field.name) {
        if !listed.contains(&fold_case(name)) {
            let message = format!("the schema of {id} has `{name}` in the registry, but not here");
            let edits =
                [format!("add a row for `{name}`"), format!("remove the field `{name}` from {id}")];
            report(it, first.header.span, *span, message, edits, out);
        }
    }
}

/// The column of types, if `table` is a schema: by its title, or in any language by what it holds.
fn type_column(page: &Page, table: &Table) -> Option<usize> {
    let holds_types = |column| {
        let types =
            table.rows.iter().filter(|row| FieldType::parse(page.cell(row, column)).is_known());
        types.count() * 2 >= table.rows.len().max(1)
    };
    let is_titled =
        |column, title: &str| page.cell(&table.header, column).eq_ignore_ascii_case(title);
    let mut columns = 1..page.cells(&table.header).len();
    columns
        .find(|&column| is_titled(0, "field") && is_titled(column, "type") || holds_types(column))
}

/// Without the remark that may follow it.
fn field_name<'p>(page: &'p Page, row: &TableRow) -> &'p str {
    page.cell(row, 0).split('(').next().unwrap_or_default().trim_end_matches([' ', '*', '?'])
}

/// `field` is the registry's field of the row's name.
fn check_row(
    it: &DocumentedArtifact,
    row: &TableRow,
    column: usize,
    field: Option<&Field>,
    out: &mut Conflicts,
) {
    let (id, page) = (&it.row.id, &it.doc.page);
    let (name, kind) =
        (field_name(page, row), FieldType::parse(page.cell(row, column)).to_string());
    // A row of the template has its name in brackets.
    if kind.is_empty() || !name.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        return;
    }
    let Some(field) = field else {
        let message = format!("the schema of {id} has `{name}` here, but not in the registry");
        let edits =
            [format!("remove the row of `{name}`"), format!("add the field `{name}` to {id}")];
        return report(it, row.span, it.row.written.span, message, edits, out);
    };
    if let Some(wanted) = field.kind.as_ref().map(FieldType::to_string)
        && wanted != kind
    {
        let message = format!("`{name}` of {id} is `{kind}` here, but `{wanted}` in the registry");
        let edits =
            [format!("make `{name}` `{wanted}`"), format!("make `{name}` of {id} `{kind}`")];
        report(it, row.span, field.name.span, message, edits, out);
    }
}

fn report(
    it: &DocumentedArtifact,
    here: Span,
    in_registry: Span,
    message: String,
    edits: [String; 2],
    out: &mut Conflicts,
) {
    let conflict = out.report(&SCHEMA_MISMATCH, it.doc.page.at(here), it.row.id.as_str(), message);
    conflict.against(it.workspace.in_registry(in_registry), "the registered schema", edits);
}
