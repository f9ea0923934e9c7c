//! Where a link stands: in which file, and as a part of which page.

use canonry_syntax::text::RelPath;

use crate::sites::{Page, Served, SiteMap};

#[derive(Clone)]
pub struct Origin<'r> {
    /// The file in which the link is written.
    pub file: RelPath,
    /// The page of which that file is a part; `None` for a file of no site.
    pub on: Option<OnSite<'r>>,
    /// The source step may start at the folder of `file` as well as at that of the page.
    pub(super) keeps_folder: bool,
}

#[derive(Clone, Copy)]
pub struct OnSite<'r> {
    pub site: usize,
    pub map: &'r SiteMap,
    pub page: &'r Page,
}

impl Origin<'_> {
    pub(super) fn in_repository(file: &RelPath) -> Self {
        Self { file: file.clone(), on: None, keeps_folder: false }
    }

    /// The source file or folder of a target.
    pub fn source_of(&self, target: &Served) -> Option<RelPath> {
        match target {
            Served::Page(page) => self.on?.map.pages[*page].source.clone(),
            Served::File(file) => Some(file.clone()),
            Served::Something => None,
        }
    }
}

impl OnSite<'_> {
    /// The URL of a target from the root of the host, if it has one that is known.
    pub(super) fn url_of(&self, target: &Served) -> Option<String> {
        let url = match target {
            Served::Page(page) => self.map.pages[*page].url.clone(),
            Served::File(file) => self.map.url_of_file(file)?,
            Served::Something => return None,
        };
        if url.is_empty() {
            return None;
        }
        Some(format!("{}{url}", self.map.site.prefix()))
    }
}
