//! A file while it is scanned.

use std::cell::OnceCell;
use std::sync::Arc;

use canonry_syntax::Document;

use crate::sites::Sites;
use crate::{FileId, Outline, Project};

pub struct ParsedFile<'a> {
    pub id: FileId,
    pub doc: &'a Document<'a>,
    sites: &'a Sites,
    outline: OnceCell<Arc<Outline>>,
}

impl<'a> ParsedFile<'a> {
    pub fn new(project: &'a Project, id: FileId, doc: &'a Document<'a>) -> Self {
        Self { id, doc, sites: &project.sites, outline: OnceCell::new() }
    }

    /// Made on first use, and then kept by the project.
    pub fn outline(&self) -> &Arc<Outline> {
        self.outline.get_or_init(|| Arc::new(Outline::of(self.doc, self.sites)))
    }

    pub fn into_outline(self) -> Option<Arc<Outline>> {
        self.outline.into_inner()
    }
}
