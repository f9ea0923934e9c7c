//! Every requirement that a decision, an epic or a story cites is registered.

use std::collections::{BTreeMap, BTreeSet};

use canonry_game::studio::{REQUIREMENTS, Requirements};
use canonry_model::{Findings, Location};
use canonry_syntax::text::{RelPath, counted, edit_distance};

use super::Workspace;
use crate::conflict::Conflicts;
use crate::rules::REFERENCE_DANGLING;

/// Further ids of one prefix are counted, and their places not shown.
const MOST_SHOWN: usize = 5;

/// Ids go missing a system at a time, so there is one finding for each prefix.
pub(super) fn unknown_ids(it: &Workspace, conflicts: &mut Conflicts, out: &mut Findings) {
    let registered = &it.studio.requirements.all;
    if it.records.iter().all(|(_, record)| record.requirements.is_empty()) {
        return out.not_applicable(&REFERENCE_DANGLING, "no decision or story cites a requirement");
    }
    if registered.is_empty() {
        let reason = format!("{REQUIREMENTS} registers no requirement");
        return out.not_assessed(&REFERENCE_DANGLING, reason);
    }
    let mut unknown: BTreeMap<String, BTreeMap<u32, (&str, Location)>> = BTreeMap::new();
    for (path, record) in &it.records {
        for cited in record.requirements.iter().filter(|cited| !cited.is_excused) {
            let key = Requirements::key(&cited.text);
            if !registered.contains_key(&key) {
                let place = (cited.text.as_str(), Location::new(path, cited.span));
                unknown.entry(key.0).or_default().entry(key.1).or_insert(place);
            }
        }
    }
    let prefixes: BTreeSet<&String> = registered.keys().map(|(prefix, _)| prefix).collect();
    let registry = Location::file(&RelPath::new(REQUIREMENTS));
    for (prefix, ids) in unknown {
        let Some((id, at)) = ids.values().next() else { continue };
        let mut message = match ids.len() - 1 {
            0 => format!("{id} is not in the registry of requirements"),
            more => format!(
                "{id} and {} of its prefix are not in the registry of requirements",
                counted(more, "more id")
            ),
        };
        if !prefixes.contains(&prefix)
            && let Some(nearest) = nearest(&prefix, &prefixes)
        {
            message += &format!("; the nearest prefix there is `{nearest}`");
        }
        let conflict = conflicts.report(&REFERENCE_DANGLING, at.clone(), *id, message);
        conflict.either("cite a registered id", registry.clone(), format!("register {id}"));
        for (other, at) in ids.values().skip(1).take(MOST_SHOWN) {
            conflict.related(at.clone(), format!("{other} is cited here"));
        }
    }
}

/// A prefix is more often cut short than mistyped, so a long common start counts first.
fn nearest<'a>(prefix: &str, known: &BTreeSet<&'a String>) -> Option<&'a String> {
    known.iter().copied().min_by_key(|other| {
        let common = prefix.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        (std::cmp::Reverse(common), edit_distance(prefix, other))
    })
}
