//! `canonry lsp`: findings, navigation and renaming in an editor, unsaved text included. The
//! server writes no file and probes no URL.

mod actions;
mod cursor;
mod diagnostics;
mod document;
mod navigation;
mod places;
mod renaming;
mod server;
mod transport;
mod uris;
mod workspace;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use anyhow::{Result, anyhow, ensure};
use jiff::civil::Date;
use lsp_server::Connection;
use serde_json::json;

use server::{Event, Server};

pub fn serve(today: fn() -> Date) -> Result<()> {
    let (connection, writer) = transport::stdio();
    let (id, client) = connection.initialize_start()?;
    connection.initialize_finish(id, introduction())?;

    let Connection { sender, receiver } = connection;
    let (events, inbox) = mpsc::channel();
    let from_editor = events.clone();
    thread::spawn(move || {
        let all = receiver.into_iter().map(Event::Editor).chain([Event::End]);
        all.for_each(|event| _ = from_editor.send(event));
    });

    let send = Box::new(move |message| _ = sender.send(message));
    let mut server = Server::new(&client, send, events, today);
    loop {
        // What is waiting comes first, so that a run of keystrokes is judged once.
        let event = inbox.try_recv().or_else(|_| {
            server.catch_up();
            inbox.recv_timeout(server.patience())
        });
        match event {
            Ok(Event::Editor(message)) => server.receive(message),
            Ok(Event::Disk(root, paths)) => server.disk_changed(&root, paths),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Event::End) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let was_shut_down = server.is_shut_down;
    drop(server);
    writer.join().map_err(|_| anyhow!("the answers could not be written"))??;
    ensure!(was_shut_down, "the editor left without shutting the server down");
    Ok(())
}

fn introduction() -> serde_json::Value {
    json!({
        "serverInfo": { "name": "canonry", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": gen_lsp_types::TextDocumentSyncKind::Full,
                "save": true,
            },
            "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL] },
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "completionProvider": { "triggerCharacters": ["(", "[", "#", "/"] },
            "workspace": { "fileOperations": {
                "willRename": { "filters": [{ "scheme": "file", "pattern": { "glob": "**" } }] },
            } },
        },
    })
}
