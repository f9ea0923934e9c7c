//! A file while it is scanned.

use std::cell::OnceCell;
use std::sync::Arc;

use canonry_syntax::Document;

use crate::{FileId, Outline, Project};

pub struct ParsedFile<'a> {
    pub id: FileId,
    pub doc: &'a Document<'a>,
    project: &'a Project,
    outline: OnceCell<Arc<Outline>>,
}

impl<'a> ParsedFile<'a> {
    pub fn new(project: &'a Project, id: FileId, doc: &'a Document<'a>) -> Self {
        Self { id, doc, project, outline: OnceCell::new() }
    }

    /// Made on first use, and then kept by the project.
    pub fn outline(&self) -> &Arc<Outline> {
        self.outline.get_or_init(|| Arc::new(Outline::of(self.doc, &self.project.sites)))
    }

    /// Whether it is a note, even if it is read as a page of the site that publishes it.
    pub fn is_in_vault(&self) -> bool {
        self.project.vaults.of(self.doc.path).is_some()
    }

    pub fn into_outline(self) -> Option<Arc<Outline>> {
        self.outline.into_inner()
    }
}
