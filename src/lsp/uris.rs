//! The URIs and positions of a project's files, as the editor knows them.

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_syntax::text::RelPath;
use gen_lsp_types::Uri;

use super::places::{Positions, uri_beside};
use super::workspace::Workspace;

/// Each file that is not open is read once.
pub struct Uris<'a> {
    workspace: &'a Workspace,
    /// One file of the project, from whose URI those of the others are made.
    known: (Uri, RelPath),
    files: BTreeMap<RelPath, Option<(Uri, Arc<Positions>)>>,
}

impl<'a> Uris<'a> {
    pub fn new(workspace: &'a Workspace, uri: &Uri, path: &RelPath) -> Self {
        Self { workspace, known: (uri.clone(), path.clone()), files: BTreeMap::new() }
    }

    pub fn uri(&self, path: &RelPath) -> Option<Uri> {
        match self.workspace.documents.get(path) {
            Some(open) => Some(open.uri.clone()),
            None => uri_beside(&self.known.0, &self.known.1, path),
        }
    }

    pub fn file(&mut self, path: &RelPath) -> Option<(Uri, Arc<Positions>)> {
        let uri = self.uri(path)?;
        if let Some(open) = self.workspace.documents.get(path) {
            return Some((uri, open.positions.clone()));
        }
        let read = || Some((uri, Arc::new(Positions::of_file(self.workspace.read(path)?.into()))));
        self.files.entry(path.clone()).or_insert_with(read).clone()
    }
}
