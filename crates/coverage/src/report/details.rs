//! The audit's own part of the JSON report.

use canonry_syntax::text::RelPath;
use serde_json::{Value, json};

use super::Report;
use crate::matching::{Reason, Row};
use crate::statements::Remark;

impl Report<'_> {
    pub(super) fn details(&self) -> Value {
        let (outcome, run, totals) = (self.outcome, self.run, &self.totals);
        let totals = (!outcome.rows.is_empty()).then(|| {
            json!({
                "specified": totals.specified,
                "found": totals.found,
                "gap": totals.gap,
                "gap_percent": totals.gap_percent(),
                "left_out": totals.left_out,
            })
        });
        json!({
            "workflow": run.tier.name(),
            "milestone": if run.full_game { "full" } else { "mvp" },
            "engine": run.engine,
            "code_root": run.code_root,
            "missing_inputs": run.missing_inputs,
            "rows": each(&outcome.rows, |row| self.row(row)),
            "totals": totals,
            "unspecified": each(&outcome.unspecified, |remark| self.remark(remark)),
            "not_audited": each(&outcome.not_audited, |remark| self.remark(remark)),
            "no_counts": each(&outcome.no_counts, |path| self.path(path)),
            "other_language": each(&outcome.foreign, |path| self.path(path)),
            "values": self.values_details(),
            "next_steps": self.next_steps(),
            "report": null,
        })
    }

    fn row(&self, row: &Row) -> Value {
        let planned = &row.planned;
        json!({
            "system": planned.system.name,
            "content_type": self.wording.content(row),
            "specified": planned.specified,
            "found": row.found(),
            "gap": row.gap(),
            "status": row.status().name(),
            "high_priority": row.is_high_priority(),
            "missing": each(&row.missing, |name| json!(name.shown)),
            "unplanned": each(&row.unplanned, |piece| json!(piece.shown)),
            "reason": row.not_taken.map(Reason::name),
            "caveats": self.wording.caveats(row),
            "gdd": self.path(&planned.gdd),
            "path": self.path(&planned.source.at.path),
            "line": planned.source.line,
            "milestone": planned.milestone.name(),
            "priority": planned.system.priority,
            "blocks": planned.system.blocks,
            "statements": each(&planned.statements, |(source, text)| {
                json!({ "path": self.path(&source.at.path), "line": source.line, "text": text })
            }),
            "pieces": each(&row.pieces, |piece| {
                json!({ "name": piece.shown, "path": self.path(&piece.path), "line": piece.line })
            }),
        })
    }

    fn remark(&self, remark: &Remark) -> Value {
        json!({
            "gdd": self.path(&remark.source.at.path),
            "content_type": self.wording.lexicon.name(remark.content),
            "line": remark.source.line,
            "text": Some(&remark.text).filter(|text| !text.is_empty()),
            "section": remark.section,
        })
    }

    fn path(&self, path: &RelPath) -> Value {
        self.wording.project.display(path).into()
    }
}

fn each<T>(items: &[T], value: impl Fn(&T) -> Value) -> Value {
    items.iter().map(value).collect()
}
