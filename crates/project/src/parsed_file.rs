//! A file while it is scanned.

use std::cell::OnceCell;
use std::sync::Arc;

use canonry_syntax::{Document, WrittenLink};

use crate::outline::Builder;
use crate::{FileId, Outline, Project};

pub struct ParsedFile<'a> {
    pub id: FileId,
    pub doc: &'a Document<'a>,
    project: &'a Project,
    links: OnceCell<Vec<WrittenLink<'a>>>,
    outline: OnceCell<Arc<Outline>>,
}

impl<'a> ParsedFile<'a> {
    pub fn new(project: &'a Project, id: FileId, doc: &'a Document<'a>) -> Self {
        Self { id, doc, project, links: OnceCell::new(), outline: OnceCell::new() }
    }

    /// [`Document::all_links`], made once.
    pub fn links(&self) -> &[WrittenLink<'a>] {
        self.links.get_or_init(|| self.doc.all_links())
    }

    /// Made on first use, and then kept by the project.
    pub fn outline(&self) -> &Arc<Outline> {
        self.outline.get_or_init(|| {
            let sites = &self.project.sites;
            let builder = Builder::new(self.doc, sites.of(self.doc.path), &sites.addresses);
            Arc::new(builder.build(self.links()))
        })
    }

    /// Whether it is a note, even if it is read as a page of the site that publishes it.
    pub fn is_in_vault(&self) -> bool {
        self.project.vaults.of(self.doc.path).is_some()
    }

    pub fn into_outline(self) -> Option<Arc<Outline>> {
        self.outline.into_inner()
    }
}
