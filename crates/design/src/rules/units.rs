//! Each content unit has the kind that its type's scale asks for, and values that its schema takes.

use canonry_model::{Rule, Severity};
use canonry_syntax::text::Span;

use super::base::{CONTENT, REGISTRY};
use crate::conflict::Conflicts;
use canonry_game::unikit::registry::{Artifact, Row, Unit, Via};
use canonry_game::unikit::workspace::Workspace;

pub static UNIT_INVALID: Rule = Rule {
    name: "gd-unit-invalid",
    severity: Severity::Error,
    summary: "A content unit that does not fit its type's scale or schema",
    why: "Code reads units by the schema, and fails on or ignores what lies outside it.",
    bad: &[(
        REGISTRY,
        "version: 2\ncontent_types: [{ id: CT-buoy, scale: curated, fields: [{ name: size, type: int }] }]\n\
         content: [{ id: CU-buoy-1, type: CT-buoy, kind: instance, fields: { size: large } }]\n",
    )],
    good: &[(
        REGISTRY,
        "version: 2\ncontent_types: [{ id: CT-buoy, scale: curated, fields: [{ name: size, type: int }] }]\n\
         content: [{ id: CU-buoy-1, type: CT-buoy, kind: instance }]\n",
    )],
    ..CONTENT
};

/// What is wrong with a unit, and the part of its type that says so.
struct UnitError {
    span: Span,
    words: String,
    against: Span,
}

pub(super) fn against_schemas(workspace: &Workspace, out: &mut Conflicts) {
    for row in workspace.registry.live_rows() {
        let of_type = row.link(Via::Type).and_then(|link| workspace.registry.live(&link.id));
        let (Some(unit), Some(of_type)) = (row.unit(), of_type) else { continue };
        let Some(schema) = of_type.artifact() else { continue };
        for UnitError { span, words, against } in faults(row, unit, of_type, schema) {
            let (id, type_id) = (row.id.as_str(), &of_type.id);
            let edits = [
                format!("make {id} fit {type_id}"),
                format!("change {type_id} so that it takes {id}"),
            ];
            out.report(&UNIT_INVALID, workspace.in_registry(span), id, format!("{id} {words}"))
                .against(
                    workspace.in_registry(against),
                    &format!("what {type_id} asks for"),
                    edits,
                );
        }
    }
}

fn faults(row: &Row, unit: &Unit, of_type: &Row, schema: &Artifact) -> Vec<UnitError> {
    let against = of_type.span_of("scale");
    let kind = unit.kind.as_ref().map(|kind| kind.value.as_str());
    let wanted =
        schema.class().map(|scale| (scale, if scale == "bulk" { "set" } else { "instance" }));
    match (kind, wanted) {
        (_, Some((scale, wanted))) if kind != Some(wanted) && !row.is_invalid("kind") => {
            let has = kind.map_or("no `kind`".to_owned(), |kind| format!("`kind: {kind}`"));
            let words =
                format!("has {has}, but {} is `{scale}` and needs `kind: {wanted}`", of_type.id);
            vec![UnitError { span: row.span_of("kind"), words, against }]
        }
        (Some("set"), _) => set_faults(row, unit, against),
        _ if of_type.is_invalid("fields") => Vec::new(),
        _ => field_faults(unit, of_type, schema),
    }
}

fn set_faults(row: &Row, unit: &Unit, against: Span) -> Vec<UnitError> {
    let mut faults = Vec::new();
    let lacks_count = unit.count.is_none() && !row.is_invalid("count");
    let lacking = [lacks_count.then_some("`count`"), (!unit.has_spec).then_some("`spec`")];
    let lacking: Vec<_> = lacking.into_iter().flatten().collect();
    if !lacking.is_empty() {
        let words = format!("is a set without {}", lacking.join(" or "));
        faults.push(UnitError { span: row.written.span, words, against });
    }
    if let Some(entry) = row.value.entry("fields").filter(|_| !unit.fields.is_empty()) {
        let words = "is a set, which has no `fields`".to_owned();
        faults.push(UnitError { span: entry.key_span, words, against });
    }
    faults
}

fn field_faults(unit: &Unit, of_type: &Row, schema: &Artifact) -> Vec<UnitError> {
    let mut faults = Vec::new();
    for entry in &unit.fields {
        let Some(field) = schema.field(&entry.key) else {
            let words = format!("has the field `{}`, which {} lacks", entry.key, of_type.id);
            faults.push(UnitError { span: entry.key_span, words, against: of_type.written.span });
            continue;
        };
        for (kind, value) in field.kind.iter().flat_map(|kind| kind.leaves(&entry.value)) {
            let Some(wanted) = kind.unmet_by(value, field) else { continue };
            let found =
                value.as_str().map_or("several values".to_owned(), |text| format!("`{text}`"));
            let words = format!("has {found} for `{}`, which must be {wanted}", entry.key);
            faults.push(UnitError { span: entry.key_span, words, against: field.name.span });
        }
    }
    faults
}
