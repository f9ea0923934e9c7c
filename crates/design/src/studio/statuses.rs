//! A status that is written in two places is the same in both.

use canonry_game::System;
use canonry_game::studio::{self, Gdd, Record, RecordKind, Stage, Status, StoryRow};
use canonry_model::{Change, Findings, Fix};
use canonry_syntax::text::{RelPath, counted};
use regex::regex;
use rustc_hash::FxHashMap;

use super::{Workspace, sections};
use crate::conflict::Conflicts;
use crate::rules::{EPIC_STALE, STATUS_DRIFT, STATUS_MISMATCH};

pub(super) fn index_against_headers(it: &Workspace, conflicts: &mut Conflicts, out: &mut Findings) {
    let mut systems_in: FxHashMap<&RelPath, usize> = FxHashMap::default();
    for (_, path, _) in it.documented() {
        *systems_in.entry(path).or_default() += 1;
    }
    let mut compared = 0;
    // The header of a document that several systems share speaks for no one of them.
    for (system, path, gdd) in it.documented().filter(|(_, path, _)| systems_in[path] == 1) {
        let Some(listed) = &system.status else { continue };
        compared += usize::from(gdd.status.is_some());
        if listed.stage == Stage::NotStarted && is_written(gdd) {
            not_started(system, listed, path, gdd, conflicts);
        } else if let Some(header) = &gdd.status {
            drift(system, listed, header, conflicts);
        }
    }
    if compared == 0 {
        for rule in [&STATUS_MISMATCH, &STATUS_DRIFT] {
            out.not_assessed(rule, "no system has a status both in the index and in its GDD");
        }
    }
}

fn is_written(gdd: &Gdd) -> bool {
    let is_finished = gdd.status.as_ref().is_some_and(|status| status.stage.is_finished());
    is_finished || sections::follows_template(gdd) && gdd.placeholders.is_empty()
}

fn not_started(system: &System, listed: &Status, path: &RelPath, gdd: &Gdd, out: &mut Conflicts) {
    let name = system.name.as_str();
    let message = format!("{name} is `{}`, but {path} is written", listed.written);
    let conflict = out.report(&STATUS_MISMATCH, listed.at.clone(), name, message);
    conflict.author("give it the status of its GDD");
    if let Some(header) = gdd.status.as_ref().filter(|header| header.stage != Stage::NotStarted) {
        conflict.related(header.at.clone(), "its own status");
        conflict.rewrite_if(listed.is_editable, &header.written);
    }
}

fn drift(system: &System, listed: &Status, header: &Status, out: &mut Conflicts) {
    let (behind, ahead, place) = match listed.stage < header.stage {
        true => (listed, header, "the index is behind the GDDs"),
        false => (header, listed, "headers are behind the index"),
    };
    // That a system is built says nothing against its design being finished.
    let agrees =
        behind.stage == ahead.stage || behind.stage.is_finished() && ahead.stage == Stage::Done;
    if agrees || ahead.stage == Stage::Dropped {
        return;
    }
    let name = system.name.as_str();
    let message =
        format!("{name} is `{}` in the index, and `{}` in its GDD", listed.written, header.written);
    let conflict = out.report(&STATUS_DRIFT, behind.at.clone(), name, message);
    conflict.related(ahead.at.clone(), "the later status").update("update the one that is behind");
    conflict.rewrite_if(behind.is_editable, &ahead.written).finding.cause(place);
}

pub(super) fn epics_against_stories(it: &Workspace, conflicts: &mut Conflicts, out: &mut Findings) {
    let by_path: FxHashMap<&RelPath, &Record> = it.records_of(RecordKind::Story).collect();
    // Stories that share a number cannot be told apart by it.
    let mut by_number: FxHashMap<(&str, u32), Option<&Record>> = FxHashMap::default();
    for (path, story) in it.records_of(RecordKind::Story) {
        let digits = regex!(r"^(?i:story)[-_]([0-9]+)[-_][^0-9]").captures(path.stem());
        if let Some(number) = digits.and_then(|found| found[1].parse().ok()) {
            by_number
                .entry((path.folder(), number))
                .and_modify(|it| *it = None)
                .or_insert(Some(story));
        }
    }
    let mut compared = 0;
    for (path, epic) in it.records_of(RecordKind::Epic) {
        let story_of = |row: &StoryRow| match &row.file {
            Some(file) => {
                by_path.get(&studio::find_document(it.project, path.folder(), &file.text)?).copied()
            }
            None => *by_number.get(&(path.folder(), row.number?))?,
        };
        let rows = epic.stories.iter();
        let mut pairs: Vec<(&Status, &Status)> = rows
            .filter_map(|row| Some((row.status.as_ref()?, story_of(row)?.status.as_ref()?)))
            .collect();
        compared += pairs.len();
        pairs.retain(|(row, own)| (row.stage == Stage::Done) != (own.stage == Stage::Done));
        let Some(&(row, own)) = pairs.first() else { continue };
        let message = format!(
            "the epic disagrees with {} on whether it is done: this one is `{}` here, and `{}` in its file",
            counted(pairs.len(), "story"),
            row.written,
            own.written
        );
        let editable = pairs.iter().filter(|(row, _)| row.is_editable);
        let edits: Vec<_> =
            editable.map(|(row, own)| Change::Edit(row.at.clone(), own.written.clone())).collect();
        let conflict = conflicts.report(&EPIC_STALE, row.at.clone(), None, message);
        conflict.related(own.at.clone(), "the story's status").update("copy each story's status");
        if !edits.is_empty() {
            conflict.finding.fix(Fix::review("write each story's status", edits));
        }
    }
    if it.records_of(RecordKind::Epic).next().is_none() {
        out.not_applicable(&EPIC_STALE, "there is no epic");
    } else if compared == 0 {
        out.not_assessed(&EPIC_STALE, "no story has a status both in its epic and in its file");
    }
}
