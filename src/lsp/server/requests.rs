//! Answers the editor's requests.

use anyhow::{Context, Result, ensure};
use canonry_engine::refactor::Refactoring;
use canonry_project::{Move, Workdir};
use gen_lsp_types::{CodeActionParams, MessageType, Position, Uri};
use lsp_server::{ErrorCode, Request, Response};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use super::Server;
use crate::lsp::cursor::Cursor;
use crate::lsp::diagnostics::View;
use crate::lsp::places::{as_on_disk, path_of};
use crate::lsp::uris::Uris;
use crate::lsp::workspace::Workspace;
use crate::lsp::{actions, navigation, renaming};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileRename {
    old_uri: Uri,
    new_uri: Uri,
}

impl Server {
    pub(super) fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let refuse = |code: ErrorCode, message| Response::new_err(id.clone(), code as i32, message);
        let answer = match method.as_str() {
            _ if self.is_shut_down => {
                return refuse(ErrorCode::InvalidRequest, "shut down".to_owned());
            }
            "shutdown" => {
                self.is_shut_down = true;
                self.projects.clear();
                Ok(Value::Null)
            }
            "textDocument/codeAction" => self.code_actions(params),
            "textDocument/definition" => self.at_cursor(&params, navigation::definition),
            "textDocument/references" => self.at_cursor(&params, navigation::references),
            "textDocument/completion" => self.at_cursor(&params, navigation::completion),
            "textDocument/prepareRename" => self.at_cursor(&params, renaming::prepare),
            "textDocument/rename" => self.rename(&params),
            "workspace/willRenameFiles" => self.will_rename_files(&params),
            _ => return refuse(ErrorCode::MethodNotFound, format!("no method {method}")),
        };
        match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(error) if error.is::<serde_json::Error>() => {
                refuse(ErrorCode::InvalidParams, error.to_string())
            }
            Err(error) => refuse(ErrorCode::RequestFailed, format!("{error:#}")),
        }
    }

    fn code_actions(&mut self, params: Value) -> Result<Value> {
        let CodeActionParams { text_document, range, context, .. } = from_value(params)?;
        self.catch_up();
        let can_create = self.can_create_files;
        let Some((workspace, path)) = self.find(&text_document.uri) else { return Ok(json!([])) };
        let mut found = Vec::new();
        if actions::covers(&context, actions::QUICK_FIX)
            && let Some(mut view) = View::new(workspace, &path)
        {
            found = actions::quick_fixes(&mut view, range, can_create);
        }
        if actions::wants_fix_all(&context, &workspace.documents[&path])
            && let Some(fixed) = workspace.fixed(&path)?
        {
            found.push(actions::fix_all(&workspace.documents[&path], &fixed));
        }
        Ok(found.into())
    }

    fn at_cursor<T: serde::Serialize>(
        &mut self,
        params: &Value,
        answer: fn(Cursor) -> T,
    ) -> Result<Value> {
        Ok(json!(self.cursor(params)?.map(|(cursor, _)| answer(cursor))))
    }

    /// `None` in a file that is not open.
    fn cursor(&mut self, params: &Value) -> Result<Option<(Cursor<'_>, &Workspace)>> {
        let uri: Uri = from_value(params["textDocument"]["uri"].clone())?;
        let position: Position = from_value(params["position"].clone())?;
        self.judge(Workspace::judge_edits);
        let Some((workspace, path)) = self.find(&uri) else { return Ok(None) };
        workspace.refresh()?;
        let workspace = &*workspace;
        let positions = workspace.documents[&path].positions.clone();
        let cursor = Cursor {
            project: workspace.session()?.project(),
            offset: positions.offset(position),
            uris: Uris::new(workspace, &uri, &path),
            path,
            positions,
        };
        Ok(Some((cursor, workspace)))
    }

    fn rename(&mut self, params: &Value) -> Result<Value> {
        let name: String = from_value(params["newName"].clone())?;
        let can_move = self.can_move_files;
        let Some((mut cursor, workspace)) = self.cursor(params)? else { return Ok(Value::Null) };
        let refactoring = renaming::at_cursor(&cursor, workspace.session()?.config(), &name)?;
        ensure!(
            can_move || refactoring.changeset.moves.is_empty(),
            "this editor cannot rename files"
        );
        let edit = renaming::workspace_edit(&refactoring, &mut cursor.uris, true)?;
        self.warn_of_losses(&refactoring);
        Ok(edit)
    }

    /// The editor moves the files itself, after it has made these edits.
    fn will_rename_files(&mut self, params: &Value) -> Result<Value> {
        let files: Vec<FileRename> = from_value(params["files"].clone())?;
        let Some(first) = files.first() else { return Ok(Value::Null) };
        let Some(first_path) = path_of(first.old_uri.as_ref()) else { return Ok(Value::Null) };
        let root = self.root_of(first_path.parent().context("that is no file")?);
        let locate = |uri: &Uri| Workdir::new(&root, &root).locate(path_of(uri.as_ref())?);
        let of = |it: &FileRename| {
            Some(Move { from: as_on_disk(&root, locate(&it.old_uri)?), to: locate(&it.new_uri)? })
        };
        // What leaves the project takes its links with it, and the diagnostics then say so.
        let Some(moves) = files.iter().map(of).collect::<Option<Vec<Move>>>() else {
            return Ok(Value::Null);
        };
        self.judge(Workspace::judge_edits);
        let served = self.projects.remove(&root).unwrap_or_else(|| self.start_serving(&root));
        let workspace = &mut self.projects.entry(root).or_insert(served).workspace;
        workspace.reread()?;
        let mut uris = Uris::new(workspace, &first.old_uri, &moves[0].from);
        let session = workspace.session()?;
        let refactoring = renaming::of_moves(session.project(), session.config(), moves)?;
        let edit = renaming::workspace_edit(&refactoring, &mut uris, false)?;
        self.warn_of_losses(&refactoring);
        Ok(edit)
    }

    fn warn_of_losses(&self, refactoring: &Refactoring) {
        let links = refactoring.broken.iter().map(|it| format!("{}:{}", it.path, it.position.line));
        let urls = refactoring.old_urls.iter().map(|url| url.from.clone());
        let lists = [
            ("Canonry could not rewrite these links", links.collect::<Vec<_>>()),
            ("These URLs go away unless they are redirected", urls.collect()),
        ];
        for (what, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            self.tell(
                "window/showMessage",
                MessageType::Warning,
                format!("{what}: {}", list.join(", ")),
            );
        }
    }
}
