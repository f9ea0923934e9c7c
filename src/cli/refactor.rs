//! What `mv` and `rename` share: showing a refactoring as a patch, or writing it and saying so.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use canonry_engine::fix::with_rename;
use canonry_engine::refactor::{OldUrl, Place, Refactoring, mentions};
use canonry_project::{Move, Project};
use canonry_report::Format;
use canonry_syntax::text::{RelPath, counted, printable};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::fix::{print_patch, report_left_alone};
use super::{Context, Exit, undo};
use crate::apply;

/// These commands have no findings, and so none of the formats for those.
pub fn ensure_plain_options(context: &Context) -> Result<()> {
    let shared = context.shared;
    ensure!(
        matches!(shared.format, Format::Text | Format::Json),
        "this command prints text or json"
    );
    ensure!(!shared.watch && shared.write_baseline.is_none(), "this command audits nothing");
    Ok(())
}

/// `done` has a line for each thing that was asked for.
pub fn conclude(
    context: &Context,
    project: &Project,
    refactoring: &Refactoring,
    done: Vec<String>,
    only_diff: bool,
) -> Result<Exit> {
    let mentions = mentions(project, refactoring, &RelPath::root());
    let remarks = remarks(project, refactoring, &mentions);
    if only_diff {
        let patch = patch(project, refactoring);
        print_patch(context, &patch)?;
        remarks.iter().for_each(|line| context.remark(line));
        return Ok(if patch.is_empty() { Exit::Clean } else { Exit::Findings });
    }
    let backup = write(context, project, refactoring)?;
    if context.shared.format == Format::Json {
        let details = details(project, refactoring, &mentions, backup.as_ref());
        context.destination().write_plain(|out| writeln!(out, "{details:#}"))?;
    } else if !context.shared.quiet || !refactoring.broken.is_empty() {
        let mut lines = done;
        lines.push(format!("Rewrote {}.", counted(refactoring.links, "link")));
        let moves = &refactoring.changeset.moves;
        let files = refactoring.changeset.revisions();
        lines
            .extend(files.map(|file| format!("  {}", project.display(&moves.renamed(&file.path)))));
        lines.extend(remarks);
        lines
            .extend(backup.map(|it| format!("`{}` takes this back.", undo::command(context, &it))));
        let text: String = lines.iter().map(|line| format!("{}\n", printable(line))).collect();
        context.destination().print(&text)?;
    }
    Ok(if refactoring.broken.is_empty() { Exit::Clean } else { Exit::Findings })
}

/// Makes the whole change or none of it. Returns its backup, unless there was nothing to change.
pub fn write(
    context: &Context,
    project: &Project,
    refactoring: &Refactoring,
) -> Result<Option<RelPath>> {
    let written =
        apply::commit(project, &refactoring.changeset, &RelPath::root(), Timestamp::now())?;
    report_left_alone(context, &written.left_alone);
    ensure!(written.left_alone.is_empty(), "the change was not made");
    Ok(written.backup)
}

fn patch(project: &Project, refactoring: &Refactoring) -> String {
    let changeset = &refactoring.changeset;
    let mut files: BTreeMap<RelPath, _> = BTreeMap::new();
    let tree = &project.tree;
    for Move { from, .. } in changeset.moves.all() {
        files.extend(tree.file(from).map(|file| (file, None)));
    }
    // Finding the hidden files takes another walk, which a reworded heading does not need.
    if !changeset.moves.is_empty() {
        let all = tree.files().iter().cloned().chain(tree.files_with_hidden());
        let carried = all.filter(|path| changeset.moves.carrier(path).is_some());
        files.extend(carried.map(|path| (path, None)));
    }
    files.extend(changeset.revisions().map(|file| (file.path.clone(), Some(file))));
    let diff = |(path, revision): (RelPath, _)| {
        let [from, to] = [&path, &changeset.moves.renamed(&path)].map(|it| project.display(it));
        with_rename(revision, &from, &to)
    };
    files.into_iter().map(diff).collect()
}

/// What a person still has to know or do.
fn remarks(project: &Project, refactoring: &Refactoring, mentions: &[Place]) -> Vec<String> {
    let places = |places: &[Place]| -> Vec<String> {
        let shown = |it: &Place| {
            format!("{}:{}:{}", project.display(&it.path), it.position.line, it.position.column)
        };
        places.iter().map(shown).collect()
    };
    let urls = |is_redirected: bool| -> Vec<String> {
        let urls = refactoring.old_urls.iter().filter(|url| url.is_redirected == is_redirected);
        let now = |to: &Option<String>| to.clone().unwrap_or_else(|| "not published".to_owned());
        urls.map(|url| format!("{} (now {})", url.from, now(&url.to))).collect()
    };
    let lists = [
        ("These URLs are redirected:", urls(true)),
        ("These URLs go away, unless they are redirected (see --redirect):", urls(false)),
        (
            "These links could not be rewritten, and no longer lead where they did:",
            places(&refactoring.broken),
        ),
        ("These lines still hold an old path:", places(mentions)),
    ];
    let mut lines = Vec::new();
    for (heading, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(heading.to_owned());
        lines.extend(items.iter().map(|item| format!("  {item}")));
    }
    lines
}

fn details(
    project: &Project,
    refactoring: &Refactoring,
    mentions: &[Place],
    backup: Option<&RelPath>,
) -> Value {
    let Refactoring { changeset, links, broken, old_urls, .. } = refactoring;
    let shown = |path: &RelPath| project.display(path);
    let place = |Place { path, position }: &Place| json!({ "path": shown(path), "line": position.line, "column": position.column });
    let moved = |it: &Move| json!({ "from": shown(&it.from), "to": shown(&it.to) });
    let url = |it: &OldUrl| json!({ "from": it.from, "to": it.to, "redirected": it.is_redirected });
    let edited = changeset.revisions().map(|file| shown(&changeset.moves.renamed(&file.path)));
    json!({
        "moved": Value::from_iter(changeset.moves.all().iter().map(moved)),
        "links": links,
        "edited": Value::from_iter(edited),
        "urls": Value::from_iter(old_urls.iter().map(url)),
        "broken": Value::from_iter(broken.iter().map(place)),
        "mentions": Value::from_iter(mentions.iter().map(place)),
        "backup": backup.map(shown),
    })
}
