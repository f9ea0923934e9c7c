//! Fixes as edits that the editor makes, and can undo. A fix that deletes a file is left
//! to the command line, which keeps a backup.

use std::collections::BTreeMap;

use canonry_model::{Change, Fix, Safety};
use canonry_syntax::text::with_line_ends;
use gen_lsp_types::{CodeActionContext, CodeActionTriggerKind, Range, TextEdit};
use serde_json::{Value, json};

use super::diagnostics::View;
use super::document::{OpenDocument, difference};

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.canonry";

/// Whether the editor's request covers `kind`. Asking for `source` covers `source.fixAll`.
pub fn covers(context: &CodeActionContext, kind: &str) -> bool {
    context.only.as_ref().is_none_or(|only| {
        only.iter().any(|asked| format!("{kind}.").starts_with(&format!("{asked}.")))
    })
}

/// Fixing all is real work, so it is not done for the menus that editors fill at each cursor move.
pub fn wants_fix_all(context: &CodeActionContext, document: &OpenDocument) -> bool {
    let is_safe = |fix: &Fix| fix.safety == Safety::Safe;
    let is_idle = context.trigger_kind == Some(CodeActionTriggerKind::Automatic);
    match context.only {
        Some(_) => covers(context, FIX_ALL),
        None => !is_idle && document.findings().any(|each| each.sole_fix().is_some_and(is_safe)),
    }
}

pub fn fix_all(document: &OpenDocument, fixed: &str) -> Value {
    let (removed, added) = difference(document.text(), fixed);
    let edit =
        TextEdit { range: document.positions.range(removed), new_text: fixed[added].to_owned() };
    json!({
        "title": "Canonry: apply every safe fix in this file",
        "kind": FIX_ALL,
        "edit": { "changes": { document.uri.as_ref(): [edit] } },
    })
}

/// Each fix of each finding that touches `range`.
pub fn quick_fixes(view: &mut View, range: Range, can_create: bool) -> Vec<Value> {
    let mut actions = Vec::new();
    for finding in view.document.findings() {
        let marked = view.document.positions.range(finding.at.span);
        if marked.end < range.start || range.end < marked.start {
            continue;
        }
        for fix in &finding.fixes {
            let Some(edit) = workspace_edit(view, fix, can_create) else { continue };
            actions.push(json!({
                "title": format!("{} ({})", fix.description, finding.rule.name),
                "kind": QUICK_FIX,
                "isPreferred": fix.safety == Safety::Safe,
                "diagnostics": [view.diagnostic(finding)],
                "edit": edit,
            }));
        }
    }
    actions
}

fn workspace_edit(view: &mut View, fix: &Fix, can_create: bool) -> Option<Value> {
    let mut edits: BTreeMap<String, Vec<TextEdit>> = BTreeMap::new();
    let mut creations = Vec::new();
    for change in &fix.changes {
        let (uri, edit) = match change {
            Change::Edit(at, text) => {
                let (uri, positions) = view.uris.file(&at.path)?;
                let new_text = with_line_ends(text, &positions.text, at.span.start()).into_owned();
                (uri, TextEdit { range: positions.range(at.span), new_text })
            }
            Change::Create(path, text) if can_create => {
                let uri = view.uris.uri(path)?;
                creations.push(json!({ "kind": "create", "uri": uri }));
                (uri, TextEdit { range: Range::default(), new_text: text.clone() })
            }
            _ => return None,
        };
        edits.entry(uri.0).or_default().push(edit);
    }
    if creations.is_empty() {
        return Some(json!({ "changes": edits }));
    }
    let edits = edits.iter().map(
        |(uri, edits)| json!({ "textDocument": { "uri": uri, "version": null }, "edits": edits }),
    );
    Some(json!({ "documentChanges": creations.into_iter().chain(edits).collect::<Value>() }))
}
