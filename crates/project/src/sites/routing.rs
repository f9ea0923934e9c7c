//! Pages whose URLs follow from their paths, as most generators have them. A [`Routing`] is the
//! row of data in which those generators differ.

use std::borrow::Cow;

use canonry_syntax::text::{RelPath, split, split_last};

use super::{ANY, Page, SiteMap};
use crate::url::url_of;
use crate::{Outline, Project};

#[derive(Clone, Copy)]
pub(super) struct Routing {
    /// The extensions of sources that become pages as Markdown does, and that Canonry cannot read.
    pub other_pages: &'static [&'static str],
    /// The stems, in any letter case, of a page that stands for its folder.
    pub indexes: &'static [&'static str],
    /// What follows a page's name in its URL: `/`, `.html` or nothing.
    pub ending: &'static str,
    /// What becomes of each name in a page's path. An empty one is left out.
    pub segment: fn(&str) -> Cow<'_, str>,
    /// The front matter keys that give a page its whole URL.
    pub url_keys: &'static [&'static str],
    /// Those that give other URLs which lead to it.
    pub redirect_keys: &'static [&'static str],
    /// `draft: true` and `published: false` keep a page from the build.
    pub has_drafts: bool,
    /// Sources that are no pages are served as they are.
    pub copies_files: bool,
    /// The generator's navigation may list any page, so that none is an orphan.
    pub lists_all: bool,
}

impl Routing {
    /// `guide/a.md` at `/guide/a.html`.
    pub const PLAIN: Self = Self {
        other_pages: &[],
        indexes: &["index"],
        ending: ".html",
        segment: |name| Cow::Borrowed(name),
        url_keys: &[],
        redirect_keys: &[],
        has_drafts: false,
        copies_files: false,
        lists_all: true,
    };

    /// The URL below `route` of the page whose source has the path `rest` from its folder.
    pub fn url(&self, route: &str, rest: &str) -> String {
        let (folders, stem) = folder_and_stem(rest);
        let stem = (self.segment)(stem);
        let mut url = String::with_capacity(route.len() + rest.len() + self.ending.len() + 2);
        url.push_str(route);
        for name in split(folders, b'/') {
            url.extend(["/", &(self.segment)(name)]);
        }
        if !self.indexes.iter().any(|index| index.eq_ignore_ascii_case(&stem)) {
            url.extend(["/", &stem, self.ending]);
        } else if !self.ending.is_empty() {
            url.push('/');
        }
        url_of(&[if self.ending.is_empty() { url.trim_end_matches('/') } else { &url }])
    }

    /// Enters the sources of `folder`, which is served at `route`.
    pub fn add_all(&self, map: &mut SiteMap, project: &Project, folder: &RelPath, route: &str) {
        for path in map.sources_in(project, folder) {
            self.add_source(map, project, path, route, path.below(folder).unwrap_or_default());
        }
    }

    /// Enters one source, whose path from the folder that is served at `route` is `rest`.
    pub fn add_source(
        &self,
        map: &mut SiteMap,
        project: &Project,
        path: &RelPath,
        route: &str,
        rest: &str,
    ) {
        if map.site.is_partial(path) || map.page_of(path).is_some() {
            return;
        }
        if path.is_markdown() {
            let outline = project.outline(path).unwrap_or_default();
            self.add(map, Page::new(path, self.url(route, rest)), &outline);
        } else if path.has_extension(self.other_pages) {
            let page = Page::new(path, self.url(route, rest));
            self.add(map, Page { is_open: true, ..page }, &Outline::default());
        } else if self.copies_files {
            map.serve_file(&url_of(&[route, rest]), path);
        }
    }

    /// Enters a page as its front matter would have it, and gives its index.
    pub fn add(&self, map: &mut SiteMap, mut page: Page, outline: &Outline) -> usize {
        if let Some(url) = self.url_keys.iter().find_map(|key| outline.field(key)) {
            page.url = url_of(&[url]);
        }
        if page.url.contains(ANY) {
            page.is_guessed = true;
            map.open(&page.url.replace(ANY, "*"));
        }
        for from in self.redirect_keys.iter().flat_map(|key| outline.fields(key)) {
            map.redirect(&url_of(&[from]));
        }
        map.add(page.draft_if(self.has_drafts && outline.is_draft()).listed_if(self.lists_all))
    }
}

/// A path's folder and its name without the extension.
pub(super) fn folder_and_stem(path: &str) -> (&str, &str) {
    let (folder, name) = split_last(path, b'/').unwrap_or(("", path));
    (folder, split_last(name, b'.').map_or(name, |(stem, _)| stem))
}

/// The `YYYY-MM-DD` that starts a name, and what follows the marks after it.
pub(super) fn split_date(name: &str) -> Option<(&str, &str)> {
    let (date, rest) = name.split_at_checked(10).filter(|(date, _)| date.contains('-'))?;
    date.parse::<jiff::civil::Date>()
        .is_ok()
        .then(|| (date, rest.trim_start_matches(['-', '_', ' '])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_stands_for_its_folder_with_any_ending() {
        let urls = |ending| {
            ["a/b.md", "a/index.md", "index.md"]
                .map(|rest| Routing { ending, ..Routing::PLAIN }.url("", rest))
        };
        assert_eq!(urls(".html"), ["/a/b.html", "/a/", "/"]);
        assert_eq!(urls("/"), ["/a/b/", "/a/", "/"]);
        assert_eq!(urls(""), ["/a/b", "/a", "/"]);
    }
}
