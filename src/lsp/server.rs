//! Takes the editor's messages, each for the project that holds its file.

mod requests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::Result;
use canonry_project::Workdir;
use canonry_syntax::text::RelPath;
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, MessageType, ShowMessageParams, TextDocumentContentChangeEvent,
    TextDocumentItem, Uri,
};
use jiff::civil::Date;
use lsp_server::{Message, Notification};
use serde_json::{Value, from_value, json};

use super::diagnostics::View;
use super::document::OpenDocument;
use super::places::{as_on_disk, path_of};
use super::workspace::Workspace;
use crate::host::{self, watch};

/// A keystroke waits while a project is judged. So the pause that starts that is at least this
/// long, and several times as long as judging last took.
const SHORTEST_PAUSE: Duration = Duration::from_millis(300);
const PAUSE_PER_JUDGING: u32 = 5;

pub struct Server {
    send: Box<dyn Fn(Message)>,
    events: Sender<Event>,
    today: fn() -> Date,
    /// The folders that the editor has open.
    folders: Vec<PathBuf>,
    can_create_files: bool,
    can_move_files: bool,
    projects: BTreeMap<PathBuf, OpenProject>,
    pause: Duration,
    /// When the whole of each project that is behind is to be judged.
    due: Instant,
    pub is_shut_down: bool,
}

struct OpenProject {
    workspace: Workspace,
    /// What the user was last told is wrong with the set-up.
    fault: Option<String>,
    watcher: Option<watch::Watcher>,
}

impl Server {
    /// `client` is the parameters of `initialize`.
    pub fn new(
        client: &Value,
        send: Box<dyn Fn(Message)>,
        events: Sender<Event>,
        today: fn() -> Date,
    ) -> Self {
        let folders = client["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&client["rootUri"]]);
        let operations =
            &client["capabilities"]["workspace"]["workspaceEdit"]["resourceOperations"];
        let can = |what: &str| operations.as_array().is_some_and(|all| all.contains(&json!(what)));
        Self {
            send,
            events,
            today,
            folders: uris
                .filter_map(|uri| host::real_path(&path_of(uri.as_str()?)?).ok())
                .collect(),
            can_create_files: can("create"),
            can_move_files: can("rename"),
            projects: BTreeMap::new(),
            pause: SHORTEST_PAUSE,
            due: Instant::now(),
            is_shut_down: false,
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Request(request) => {
                let response = self.answer(request);
                (self.send)(response.into());
            }
            Message::Notification(Notification { method, params }) => {
                if let Err(error) = self.note(&method, params) {
                    self.tell(
                        "window/logMessage",
                        MessageType::Error,
                        format!("{method}: {error}"),
                    );
                }
            }
            Message::Response(_) => {}
        }
    }

    pub fn disk_changed(&mut self, root: &Path, paths: Vec<RelPath>) {
        if let Some(served) = self.projects.get_mut(root) {
            paths.into_iter().for_each(|path| served.workspace.changed(path));
        }
    }

    /// How long to wait for the editor before there is more to catch up on.
    pub fn patience(&self) -> Duration {
        if self.projects.values().any(|served| served.workspace.is_behind()) {
            self.due.saturating_duration_since(Instant::now())
        } else {
            Duration::MAX
        }
    }

    /// Judges the whole projects if that is due, and else just the edited files.
    pub fn catch_up(&mut self) {
        if !self.patience().is_zero() {
            return self.judge(Workspace::judge_edits);
        }
        let start = Instant::now();
        self.judge(Workspace::judge_project);
        self.pause = SHORTEST_PAUSE.max(start.elapsed() * PAUSE_PER_JUDGING);
        self.due = Instant::now() + self.pause;
    }

    /// Publishes the diagnostics of the files that `step` names. A fault is told once.
    fn judge(&mut self, step: impl Fn(&mut Workspace) -> Result<Vec<RelPath>>) {
        let mut projects = std::mem::take(&mut self.projects);
        for OpenProject { workspace, fault, watcher } in projects.values_mut() {
            let judged = step(workspace);
            if let Some(folders) = workspace.folders_to_watch.take()
                && let Some(Err(error)) = watcher.as_mut().map(|watcher| watcher.follow(folders))
            {
                self.warn_of_unwatched(&error);
            }
            match judged {
                Ok(judged) => {
                    for mut view in judged.iter().filter_map(|path| View::new(workspace, path)) {
                        *fault = None;
                        self.publish(view.document, json!(view.diagnostics()));
                    }
                }
                Err(error) => {
                    for document in workspace.documents.values_mut() {
                        document.settle(Vec::new(), &[]);
                        self.publish(document, json!([]));
                    }
                    let message = format!("Canonry cannot check this project: {error:#}");
                    if fault.replace(message.clone()).as_ref() != Some(&message) {
                        self.tell("window/showMessage", MessageType::Error, message);
                    }
                }
            }
        }
        self.projects = projects;
    }

    fn note(&mut self, method: &str, params: Value) -> Result<()> {
        match method {
            "textDocument/didOpen" => _ = self.open(from_value(params)?),
            "textDocument/didChange" => _ = self.edit(from_value(params)?),
            "textDocument/didClose" => _ = self.close(from_value(params)?),
            "textDocument/didSave" => _ = self.save(from_value(params)?),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) -> Option<()> {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        let file = path_of(uri.as_ref())?;
        let root = self.root_of(file.parent()?);
        let path = as_on_disk(&root, Workdir::new(&root, &root).locate(&file)?);
        let mut served = self.projects.remove(&root).unwrap_or_else(|| self.start_serving(&root));
        served.workspace.documents.insert(path.clone(), OpenDocument::new(uri, version, text));
        served.workspace.changed(path);
        self.projects.insert(root, served);
        self.due = Instant::now();
        Some(())
    }

    fn edit(&mut self, mut params: DidChangeTextDocumentParams) -> Option<()> {
        use TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as Whole;
        let Whole(change) = params.content_changes.pop()? else { return None };
        self.due = Instant::now() + self.pause;
        let (workspace, path) = self.find(&params.text_document.text_document_identifier.uri)?;
        workspace.documents.get_mut(&path)?.edit(params.text_document.version, change.text);
        Some(())
    }

    fn save(&mut self, params: DidSaveTextDocumentParams) -> Option<()> {
        let (workspace, path) = self.find(&params.text_document.uri)?;
        workspace.changed(path);
        self.due = Instant::now();
        Some(())
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) -> Option<()> {
        let (workspace, path) = self.find(&params.text_document.uri)?;
        let document = workspace.documents.remove(&path)?;
        workspace.changed(path);
        self.publish(&document, json!([]));
        Some(())
    }

    fn find(&mut self, uri: &Uri) -> Option<(&mut Workspace, RelPath)> {
        self.projects.values_mut().find_map(|OpenProject { workspace, .. }| {
            let path = workspace.documents.iter().find(|(_, open)| open.uri == *uri)?.0.clone();
            Some((workspace, path))
        })
    }

    /// The root that the command line would find; failing that, the folder open in the editor.
    fn root_of(&self, folder: &Path) -> PathBuf {
        let opened =
            || self.folders.iter().filter(|opened| folder.starts_with(opened)).max().cloned();
        host::marked_root(folder).or_else(opened).unwrap_or_else(|| folder.to_owned())
    }

    fn start_serving(&self, root: &Path) -> OpenProject {
        let (events, key) = (self.events.clone(), root.to_owned());
        let watcher =
            watch::watch(root, move |paths| _ = events.send(Event::Disk(key.clone(), paths)));
        if let Err(error) = &watcher {
            self.warn_of_unwatched(error);
        }
        OpenProject {
            workspace: Workspace::new(root.to_owned(), self.today),
            fault: None,
            watcher: watcher.ok(),
        }
    }

    fn warn_of_unwatched(&self, error: &anyhow::Error) {
        let message = format!("Canonry will miss changes made outside the editor: {error:#}");
        self.tell("window/showMessage", MessageType::Warning, message);
    }

    fn publish(&self, document: &OpenDocument, diagnostics: Value) {
        let params =
            json!({ "uri": document.uri, "version": document.version, "diagnostics": diagnostics });
        (self.send)(Notification::new("textDocument/publishDiagnostics".to_owned(), params).into());
    }

    fn tell(&self, method: &str, kind: MessageType, message: String) {
        (self.send)(
            Notification::new(method.to_owned(), ShowMessageParams { kind, message }).into(),
        );
    }
}

pub enum Event {
    Editor(Message),
    /// Files of the project with this root changed on disk.
    Disk(PathBuf, Vec<RelPath>),
    /// The editor said `exit`, or went away.
    End,
}
