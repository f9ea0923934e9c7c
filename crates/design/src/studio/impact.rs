//! What an edit of a GDD affects: the systems that depend on it, and the decisions, epics, stories
//! and registry entries that cite it or its requirements.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use canonry_game::studio::{self, Citation, GDD_FOLDER, Gdd, Requirements};
use canonry_model::Figure;
use canonry_project::file_names::last_segment;
use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document};

use super::Workspace;
use crate::impact::{Affected, Impact, ImpactVerdict, figure};
use crate::scope::Scope;

/// A GDD that differs from the commit's.
struct Edit {
    /// That of its system, or its own.
    name: String,
    /// Its system's position in the index.
    system: Option<usize>,
    /// For whatever leans on it.
    verdict: ImpactVerdict,
}

pub(super) fn of_edits(it: &Workspace, scope: &Scope) -> Result<Option<Impact>> {
    let Some(base) = scope.base() else { return Ok(None) };
    let edits = edits(it, base)?;
    if edits.is_empty() && !matches!(scope, Scope::Changed(_)) {
        return Ok(None);
    }
    let mut affected: BTreeMap<String, (ImpactVerdict, String)> = BTreeMap::new();
    let mut add = |id: String, edit: &Edit, verb: &str| {
        let how = if edit.verdict == ImpactVerdict::LikelyStale { "removed" } else { "changed" };
        if affected.get(&id).is_none_or(|(verdict, _)| *verdict < edit.verdict) {
            affected.insert(id, (edit.verdict, format!("{verb} {} ({how})", edit.name)));
        }
    };
    let systems = &it.studio.index.systems.all;
    for edit in edits.values() {
        for &dependent in edit.system.iter().flat_map(|&at| &systems[at].dependents) {
            add(systems[dependent].name.clone(), edit, "depends on");
        }
    }
    let cited = |cited: &Citation| edits.get(last_segment(&cited.text));
    let required = |cited: &Citation| {
        let document = it.studio.requirements.all.get(&Requirements::key(&cited.text))?;
        edits.get(document.as_deref()?)
    };
    for (path, record) in &it.records {
        let by_id = record.requirements.iter().filter_map(required);
        for edit in record.documents.iter().filter_map(cited).chain(by_id) {
            add(it.project.display(path), edit, "cites");
        }
    }
    for entry in &it.studio.registry.entries {
        for edit in entry.documents().filter_map(cited) {
            add(format!("{} (registry)", entry.name), edit, "cites");
        }
    }

    let names = |least: ImpactVerdict, most: ImpactVerdict| -> BTreeSet<String> {
        let within = edits.values().filter(|edit| (least..=most).contains(&edit.verdict));
        within.map(|edit| edit.name.clone()).collect()
    };
    use ImpactVerdict::*;
    let affected = affected.into_iter();
    Ok(Some(Impact {
        base: base.to_owned(),
        changed: names(StillValid, LikelyStale),
        removed: names(LikelyStale, LikelyStale),
        altered: names(NeedsReview, NeedsReview),
        affected: affected
            .map(|(id, (verdict, relation))| Affected { id, relation, verdict })
            .collect(),
    }))
}

/// By the names of their files.
fn edits(it: &Workspace, base: &str) -> Result<BTreeMap<String, Edit>> {
    let git = it.project.git().map_err(|reason| anyhow::anyhow!("{reason}"))?;
    let folder = RelPath::new(GDD_FOLDER);
    let mut paths = [git.changed_since(base, &folder)?, git.untracked(&folder)?].concat();
    let is_gone = |path: &RelPath| it.project.tree.file(path).is_none();
    paths.retain(|path| {
        it.studio.gdds.binary_search(path).is_ok() || studio::is_gdd(path) && is_gone(path)
    });
    let systems = &it.studio.index.systems;
    let mut edits = BTreeMap::new();
    for (path, earlier) in paths.iter().zip(git.read_at(base, &paths)?) {
        let then = earlier.map(|it| Gdd::read(&Document::parse(path, &it.text, Dialect::GITHUB)));
        let verdict = match (&then, it.gdd(path)) {
            _ if is_gone(path) => ImpactVerdict::LikelyStale,
            (Some(then), Some(now)) if then.rules_digest == now.rules_digest => {
                ImpactVerdict::StillValid
            }
            _ => ImpactVerdict::NeedsReview,
        };
        let title = it.gdd(path).or(then.as_ref()).and_then(|gdd| gdd.title.as_deref());
        let system = systems.of(path, title);
        let name = system.map_or(path.stem(), |at| &systems.all[at].name).to_owned();
        edits.insert(path.name().to_owned(), Edit { name, system, verdict });
    }
    Ok(edits)
}

pub(super) fn graph(it: &Workspace, impact: Option<&Impact>) -> Figure {
    let systems = &it.studio.index.systems.all;
    let mut edges = Vec::new();
    for (needed, system) in systems.iter().enumerate() {
        edges.extend(system.dependents.iter().map(|&waiting| (waiting, needed)));
    }
    figure(systems.iter().map(|system| system.name.as_str()), edges, impact)
}
