//! A knob has the value that the registry gives the constant of its name.

use canonry_game::DesignValue;
use canonry_game::studio::{Citation, REGISTRY, RegistryEntry};
use canonry_model::Findings;
use canonry_project::file_names::last_segment;
use canonry_syntax::prose::identifier_words;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;

use super::Workspace;
use crate::conflict::Conflicts;
use crate::rules::FACT_MISMATCH;

type Registered<'a> = (&'a RegistryEntry, &'a DesignValue);

pub(super) fn knobs_against_registry(
    it: &Workspace,
    conflicts: &mut Conflicts,
    out: &mut Findings,
) {
    let key = |value: &DesignValue| identifier_words(&value.full_name());
    let mut registered: FxHashMap<Vec<String>, Vec<Registered>> = FxHashMap::default();
    for entry in &it.studio.registry.entries {
        for value in &entry.values {
            registered.entry(key(value)).or_default().push((entry, value));
        }
    }
    let mut compared = 0;
    for &(path, gdd) in &it.gdds {
        let mut by_name: FxHashMap<Vec<String>, Vec<&DesignValue>> = FxHashMap::default();
        for knob in &gdd.knobs {
            by_name.entry(key(knob)).or_default().push(knob);
        }
        for (name, knobs) in by_name {
            let namesakes = registered.get(&name).into_iter().flatten();
            // Systems reuse names such as `fade_duration`, each for a value of its own.
            let is_meant = |(entry, value): &&Registered| {
                entry.documents().any(|cited| names(cited, path))
                    || value.is_in_capitals() && knobs[0].is_in_capitals()
            };
            let meant: Vec<_> = namesakes.filter(is_meant).collect();
            let Some(&&first) = meant.first() else { continue };
            compared += 1;
            let mut numbers = meant.iter().filter_map(|(_, value)| value.written.parse().ok());
            if !numbers.any(|number| knobs.iter().any(|knob| knob.agrees_with(number))) {
                report(path, knobs[0], first, conflicts);
            }
        }
    }
    if it.studio.registry.problem.is_some() {
        out.not_assessed(&FACT_MISMATCH, format!("{REGISTRY} could not be read"));
    } else if compared == 0 {
        out.not_assessed(&FACT_MISMATCH, format!("{REGISTRY} has a value for no knob of a GDD"));
    }
}

fn names(cited: &Citation, path: &RelPath) -> bool {
    last_segment(&cited.text) == path.name()
}

fn report(path: &RelPath, knob: &DesignValue, (entry, value): Registered, out: &mut Conflicts) {
    let (name, found, wanted) = (knob.full_name(), &knob.written, &value.written);
    let mut message = format!("`{name}` is {found} here, but {wanted} in the registry");
    if entry.source.as_ref().is_some_and(|source| names(source, path)) {
        message += ", which may be stale: this GDD is its source";
    }
    let edits = [
        format!("change `{name}` from {found} to {wanted}"),
        format!("change `{name}` from {wanted} to {found}"),
    ];
    let conflict = out.report(&FACT_MISMATCH, knob.source.at.clone(), &*entry.name, message);
    conflict.against(value.source.at.clone(), "the registered value", edits);
}
