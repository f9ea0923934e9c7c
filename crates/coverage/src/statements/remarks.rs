//! What the design says that comes to no row.

use std::collections::BTreeSet;

use canonry_model::Location;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::gdd::Gdd;
use super::statement::{Precision, Remark, Statement};
use super::{PlanInputs, Planned};
use crate::Tier;
use crate::inputs::System;
use crate::words::ContentType;
use canonry_game::SourceLine;

impl PlanInputs<'_> {
    /// The types that the design has, and gives no number for.
    pub(super) fn unspecified(&self, rows: &[Planned]) -> Vec<Remark> {
        let counts = self.gdds.iter().flat_map(|(_, gdd)| self.counts(gdd).map(|x| x.content));
        let mut settled: BTreeSet<ContentType> =
            counts.chain(rows.iter().map(|row| row.content)).collect();
        settled.extend(self.disabled);
        let vague = self.gdds.iter().flat_map(|(_, gdd)| {
            let vague = gdd.statements.iter().filter(|each| each.precision == Precision::Vague);
            vague.map(move |each| remark(gdd, each))
        });
        let mut remarks: Vec<Remark> = vague.filter(|each| settled.insert(each.content)).collect();
        let owned = self.gdds.iter().flat_map(|(_, gdd)| &gdd.owned).copied();
        let owned = owned.filter(|content| !matches!(content, ContentType::Stated(_)));
        remarks.extend(owned.filter(|&content| settled.insert(content)).filter_map(|content| {
            let (path, owner) = self.first_owner(content)?;
            let (system, source) =
                (owner.system.clone(), SourceLine { at: Location::file(path), line: 1 });
            Some(Remark { system, content, source, text: String::new(), section: None })
        }));
        remarks.sort_by(|a, b| a.source.at.cmp(&b.source.at));
        remarks
    }

    pub(super) fn not_audited(&self) -> Vec<Remark> {
        let all = || self.gdds.iter().flat_map(|(_, gdd)| self.counts(gdd).map(move |x| (gdd, x)));
        let audited: FxHashSet<(ContentType, u32)> = all()
            .filter(|(_, each)| self.is_audited(each))
            .map(|(_, each)| (each.content, each.number))
            .collect();
        let is_repeat = |each: &Statement| {
            audited.contains(&(each.content, each.number))
                && self.workflow.tier_of(&each.source.at.path) != Tier::Minimal
        };
        let left_out = all().filter(|(_, each)| !is_repeat(each));
        left_out.map(|(gdd, each)| remark(gdd, each)).collect()
    }

    pub(super) fn in_other_languages(&self) -> Vec<(System, RelPath)> {
        let foreign = self.gdds.iter().filter(|(_, gdd)| gdd.is_foreign && !gdd.is_interface);
        foreign.map(|(path, gdd)| (gdd.system.clone(), path.clone())).collect()
    }

    /// The GDDs that the report would otherwise say nothing of.
    pub(super) fn without_counts(
        &self,
        rows: &[Planned],
        unspecified: &[Remark],
    ) -> Vec<(System, RelPath)> {
        let remarked = unspecified.iter().map(|each| &each.source.at.path);
        let shown: FxHashSet<_> = rows.iter().map(|row| &row.gdd).chain(remarked).collect();
        let gdds = self.gdds.iter().filter(|(path, _)| !shown.contains(path));
        let read = gdds.filter(|(_, gdd)| !gdd.is_interface && !gdd.is_foreign);
        let silent = read.filter(|(_, gdd)| self.counts(gdd).next().is_none());
        silent.map(|(path, gdd)| (gdd.system.clone(), path.clone())).collect()
    }
}

fn remark(gdd: &Gdd, statement: &Statement) -> Remark {
    Remark {
        system: gdd.system.clone(),
        content: statement.content,
        source: statement.source.clone(),
        text: statement.text.clone(),
        section: statement.section.as_ref().map(|section| section.title.clone()),
    }
}
