//! Renaming a heading or a file, as edits that the editor makes and can undo.

use anyhow::{Context, Result, ensure};
use canonry_engine::config::Config;
use canonry_engine::refactor::{
    MoveOptions, Refactoring, heading_words, move_files, rename_heading,
};
use canonry_project::links::{LinkIndex, Resolver};
use canonry_project::{Move, Project};
use canonry_syntax::Document;
use gen_lsp_types::TextEdit;
use serde_json::{Map, Value, json};

use super::cursor::Cursor;
use super::uris::Uris;

/// What can be renamed at the cursor, with its present name.
pub fn prepare(cursor: Cursor) -> Option<Value> {
    let project = cursor.project;
    let subject = cursor.subject(LinkIndex::new(&Resolver::new(project)))?;
    let Some(anchor) = subject.anchor else {
        let range = cursor.positions.range(subject.link?);
        return Some(json!({ "range": range, "placeholder": subject.file.name() }));
    };
    let text = project.text(&subject.file)?;
    let doc = Document::parse(&subject.file, &text, project.dialect(&subject.file));
    let words = heading_words(&doc, anchor.span.start())?;
    let range = cursor.positions.range(subject.link.unwrap_or(words));
    Some(json!({ "range": range, "placeholder": &text[words] }))
}

/// `name` is the new words of a heading, or the new path of a file from its folder.
pub fn at_cursor(cursor: &Cursor, config: &Config, name: &str) -> Result<Refactoring> {
    let project = cursor.project;
    let subject = cursor.subject(LinkIndex::new(&Resolver::new(project)));
    let subject = subject.context("there is no heading or link here")?;
    if let Some(anchor) = subject.anchor {
        return rename_heading(project, &subject.file, anchor.span.start(), name);
    }
    let mut to = subject.file.beside(name.trim()).context("that is outside the project")?;
    ensure!(!name.trim().is_empty(), "the file needs a name");
    if subject.file.is_markdown() && !to.is_markdown() {
        to = to.parent().join(&format!("{}.{}", to.name(), subject.file.extension()));
    }
    of_moves(project, config, vec![Move { from: subject.file, to }])
}

pub fn of_moves(project: &Project, config: &Config, moves: Vec<Move>) -> Result<Refactoring> {
    move_files(project, config, moves, MoveOptions::default())
}

/// The edits, by the old names of their files. They are followed by the moves if `with_moves`.
pub fn workspace_edit(
    refactoring: &Refactoring,
    uris: &mut Uris,
    with_moves: bool,
) -> Result<Value> {
    let mut changes = Map::new();
    for (path, edits) in refactoring.edits.by_file() {
        let (uri, positions) = uris.file(path).with_context(|| format!("{path} cannot be read"))?;
        let edits = edits.iter().map(|(span, text)| {
            json!(TextEdit { range: positions.range(*span), new_text: text.clone() })
        });
        changes.insert(uri.0, edits.collect());
    }
    let moves = refactoring.changeset.moves.all();
    if !with_moves || moves.is_empty() {
        return Ok(json!({ "changes": changes }));
    }
    let edits = changes.into_iter().map(
        |(uri, edits)| json!({ "textDocument": { "uri": uri, "version": null }, "edits": edits }),
    );
    let moves = moves.iter().map(
        |it| json!({ "kind": "rename", "oldUri": uris.uri(&it.from), "newUri": uris.uri(&it.to) }),
    );
    Ok(json!({ "documentChanges": Value::from_iter(edits.chain(moves)) }))
}
