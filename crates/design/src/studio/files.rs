//! The files that the design names are there, and its registries can be read.

use canonry_game::studio::{
    self, Citation, GDD_FOLDER, INDEX, REGISTRY, Record, RecordKind, Stage, readings,
};
use canonry_model::{Findings, Location};
use canonry_project::file_names::last_segment;
use canonry_syntax::text::{RelPath, edit_distance};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Workspace;
use crate::conflict::Conflicts;
use crate::rules::{DOC_MISSING, EVIDENCE_MISSING, REGISTRY_INVALID};

pub(super) fn unreadable(it: &Workspace, out: &mut Conflicts) {
    let problems = [&it.studio.registry.problem, &it.studio.requirements.problem];
    for (at, why) in problems.into_iter().flatten() {
        let message = format!("{} could not be read: {why}", at.path.name());
        out.report(&REGISTRY_INVALID, at.clone(), None, message).author("mend the YAML");
    }
    for at in &it.studio.index.joined_rows {
        let message = "two rows of the index are on one line, and only the first is shown";
        out.report(&REGISTRY_INVALID, at.clone(), None, message).author("break the line");
    }
}

/// Each missing document is reported once, where it is first promised.
pub(super) fn missing(it: &Workspace, out: &mut Conflicts) {
    let mut settled = in_index(it, out);
    let mut check = |path: &RelPath, cited: &Citation, key: &str| {
        if !cited.is_excused && is_missing(it, path, &cited.text) && settled.insert(key.to_owned())
        {
            let at = Location::new(path, cited.span);
            let conflict =
                out.report(&DOC_MISSING, at, None, format!("there is no {}", cited.text));
            conflict.author("correct the path, or write the document");
        }
    };
    let registry = RelPath::new(REGISTRY);
    for cited in it.studio.registry.entries.iter().flat_map(|entry| entry.documents()) {
        check(&registry, cited, last_segment(&cited.text));
    }
    for &(path, record) in &it.records {
        for cited in &record.documents {
            check(path, cited, last_segment(&cited.text));
        }
        for cited in record.stories.iter().filter_map(|row| row.file.as_ref()) {
            check(path, cited, &path.parent().join(&cited.text));
        }
    }
}

/// Returns the names of the documents that the index gives: those that are missing are reported
/// here, or are not due yet.
fn in_index(it: &Workspace, out: &mut Conflicts) -> FxHashSet<String> {
    let mut settled = FxHashSet::default();
    let index = RelPath::new(INDEX);
    for (system, document) in it.studio.index.systems.all.iter().zip(&it.studio.documents) {
        let paths = system.documents.iter().filter(|path| RelPath::new(path).is_markdown());
        let Some(written) = paths.clone().next() else { continue };
        let is_there = paths.clone().any(|path| !is_missing(it, &index, path));
        if is_there {
            continue;
        }
        let is_first = settled.insert(last_segment(written).to_owned());
        let Some(status) = system.status.as_ref().filter(|it| it.stage.is_finished()) else {
            continue;
        };
        if is_first {
            let (name, shown) = (system.name.as_str(), &status.written);
            let message = format!("{name} is `{shown}`, but there is no {written}");
            let conflict = out.report(&DOC_MISSING, system.at.clone(), name, message);
            match document {
                Some(found) => conflict.author(format!("name {found} instead")),
                None => conflict.either(
                    format!("set {name} back to `Not Started`"),
                    Location::file(&RelPath::new(GDD_FOLDER).join(last_segment(written))),
                    format!("write the GDD of {name}"),
                ),
            };
        }
    }
    settled
}

fn is_missing(it: &Workspace, from: &RelPath, written: &str) -> bool {
    let tree = &it.project.tree;
    // A bare name says nothing of the folder.
    let is_namesake = |path: &RelPath| readings(written).any(|name| path.name() == name);
    studio::find_document(it.project, from.folder(), written).is_none()
        && (written.contains('/') || !tree.files().iter().any(is_namesake))
        && RelPath::root().resolve(written).is_none_or(|path| !tree.is_git_ignored(&path))
}

pub(super) fn evidence(it: &Workspace, conflicts: &mut Conflicts, out: &mut Findings) {
    let is_done = |story: &Record| story.status.as_ref().is_some_and(|it| it.stage == Stage::Done);
    let stories = it.records_of(RecordKind::Story);
    let done: Vec<_> = stories.filter(|(_, it)| is_done(it) && !it.evidence.is_empty()).collect();
    if done.is_empty() {
        return out.not_applicable(&EVIDENCE_MISSING, "no story that is done names a test");
    }
    let mut tests: FxHashMap<&str, Vec<&RelPath>> = FxHashMap::default();
    for path in it.project.tree.files().iter().filter(|path| path.to_lowercase().contains("test")) {
        tests.entry(path.name()).or_default().push(path);
    }
    for (path, story) in done {
        // The engine's project, and its tests with it, may lie in a subfolder.
        let is_there = |written: &str| {
            let mut namesakes = tests.get(last_segment(written)).into_iter().flatten();
            namesakes.any(|test| test.ends_with(written.trim_start_matches(['.', '/'])))
        };
        // A story may offer a choice of evidence.
        if story.evidence.iter().flat_map(|cited| readings(&cited.text)).any(is_there) {
            continue;
        }
        let cited = &story.evidence[0];
        let name = last_segment(&cited.text);
        // Counting edits is slow, and takes at least as many as the lengths differ.
        let may_be_near =
            |other: &str| other.chars().count().abs_diff(name.chars().count()) * 3 <= name.len();
        let near = tests.iter().filter(|(other, _)| may_be_near(other));
        let near = near.map(|(other, paths)| (edit_distance(name, other), paths[0]));
        let task = match near.min().filter(|(edits, _)| edits * 3 <= name.len()) {
            Some((_, nearest)) => format!("name the test that there is; the nearest is {nearest}"),
            None => "write the test, or name the one that there is".to_owned(),
        };
        let message = format!("the story is done, but there is no {}", cited.text);
        let at = Location::new(path, cited.span);
        let conflict = conflicts.report(&EVIDENCE_MISSING, at, None, message).update(task);
        conflict.finding.cause(format!("tests that the stories of {} name", path.folder()));
    }
}
