//! Adds what the registry lists to the rows that the documents plan.

use std::collections::BTreeMap;

use canonry_game::SourceLine;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::gdd::Gdd;
use super::{Name, PlanInputs, Planned};
use crate::Tier;
use crate::inputs::System;
use crate::words::{ContentType, Milestone};

impl PlanInputs<'_> {
    /// The registry holds only what documents share, so it can raise a number and never lowers one.
    pub(super) fn add_registry(&self, rows: &mut Vec<Planned>) {
        let mut groups: BTreeMap<(&RelPath, ContentType), Vec<Name>> = BTreeMap::new();
        for entry in &self.registry.entries {
            let owned = self.gdd(&entry.gdd).and_then(|gdd| gdd.owned.first().copied());
            let content = entry.content.or(owned).unwrap_or(ContentType::Entities);
            // A boss is one more enemy, unless bosses have a row.
            let has_row = |&&subtype: &&ContentType| {
                content.covers(subtype) && rows.iter().any(|row| row.content == subtype)
            };
            let content = entry.subtypes.iter().find(has_row).copied().unwrap_or(content);
            if !self.disabled.contains(&content)
                && self.workflow.tier_of(&entry.gdd) != Tier::Minimal
            {
                groups.entry((&entry.gdd, content)).or_default().push(entry.name.clone());
            }
        }
        for ((gdd, content), mut names) in groups {
            // What a row names already is not planned a second time.
            let mut known = FxHashSet::default();
            // The registry files the pieces of a GDD under few types, and the GDD under its own.
            for row in rows.iter().filter(|row| row.content.is_related(content) || row.gdd == *gdd)
            {
                known.extend(self.keys(&row.names, content));
            }
            names.retain(|name| {
                let keys: Vec<String> = self.keys(std::slice::from_ref(name), content).collect();
                let is_new = !keys.iter().any(|key| known.contains(key));
                known.extend(keys);
                is_new
            });
            let Some(first) = names.first() else { continue };
            let row = self.home(rows, gdd, content, &first.source);
            row.register(names);
        }
        for batch in self.registry.batches.iter().filter(|it| !self.disabled.contains(&it.content))
        {
            let row = self.home(rows, &batch.gdd, batch.content, &batch.source);
            let registered = batch.number.saturating_add(row.names.len() as u32);
            if registered > row.specified {
                (row.specified, row.source) = (registered, batch.source.clone());
            }
        }
    }

    /// The row that the registry's pieces of a type and a GDD join, which is made if need be.
    fn home<'r>(
        &self,
        rows: &'r mut Vec<Planned>,
        gdd: &RelPath,
        content: ContentType,
        source: &SourceLine,
    ) -> &'r mut Planned {
        let is_home = |row: &Planned| row.content == content && (row.gdd == *gdd || row.stands_in);
        match rows.iter().position(is_home) {
            Some(at) => &mut rows[at],
            None => rows.push_mut(self.empty_row(gdd, content, source)),
        }
    }

    pub(super) fn gdd(&self, path: &RelPath) -> Option<&Gdd> {
        let at = self.gdds.binary_search_by(|(own, _)| own.cmp(path)).ok()?;
        Some(&self.gdds[at].1)
    }

    fn empty_row(&self, gdd: &RelPath, content: ContentType, source: &SourceLine) -> Planned {
        Planned {
            system: match self.gdd(gdd) {
                Some(read) => read.system.clone(),
                None => System::of(gdd, None, &self.blueprint.systems, self.lexicon),
            },
            gdd: gdd.clone(),
            content,
            specified: 0,
            names: Vec::new(),
            milestone: Milestone::Unstated,
            source: source.clone(),
            statements: Vec::new(),
            conflicts: Vec::new(),
            counts_kinds: false,
            is_sure: true,
            stands_in: false,
        }
    }
}

impl Planned {
    fn register(&mut self, names: Vec<Name>) {
        self.statements.extend(names.iter().map(|name| (name.source.clone(), name.shown.clone())));
        // Identifiers beside names in another script are the same pieces over again.
        let is_latin = |name: &Name| name.aliases.iter().any(|alias| alias.is_ascii());
        if names.iter().all(is_latin) && !self.names.iter().any(is_latin) {
            if names.len() < self.names.len() {
                return;
            }
            self.names.clear();
        }
        let first = names.first().map(|name| name.source.clone());
        self.names.extend(names);
        if let Some(first) = first.filter(|_| self.names.len() > self.specified as usize) {
            (self.specified, self.source) = (self.names.len() as u32, first);
        }
    }
}
