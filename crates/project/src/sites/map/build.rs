//! What a generator's survey enters in a site's map.

use std::sync::Arc;

use canonry_syntax::Value;
use canonry_syntax::text::{RelPath, fold_case, nfc};

use super::{Page, SiteMap, State, folder_of};
use crate::outline::Form;
use crate::sites::pattern::{redirected, wildcards};
use crate::sites::{ANY, Site};
use crate::url::{Parts, decoded, split_ending};
use crate::{Outline, Project, Tree};

impl SiteMap {
    /// The files of `folder` that are among this site's sources.
    pub(in crate::sites) fn sources_in<'t>(
        &self,
        project: &'t Project,
        folder: &RelPath,
    ) -> Vec<&'t RelPath> {
        let files = project.tree.files_under(folder).iter();
        let is_own = |site: &Site| std::ptr::eq(site, &*self.site);
        files.filter(|path| project.sites.of(path).is_some_and(is_own)).collect()
    }

    /// The Markdown sources of `folder`, each with its path from there and its outline.
    pub(in crate::sites) fn markdown_in<'t>(
        &self,
        project: &'t Project,
        folder: &RelPath,
    ) -> Vec<(&'t RelPath, &'t str, Arc<Outline>)> {
        let files = self.sources_in(project, folder).into_iter().filter(|path| path.is_markdown());
        let outline = |path| project.outline(path).unwrap_or_default();
        files.filter_map(|path| Some((path, path.below(folder)?, outline(path)))).collect()
    }

    pub(in crate::sites) fn add(&mut self, mut page: Page) -> usize {
        let index = self.pages.len();
        // The page keeps a copy, which has no spare room.
        let url = std::mem::take(&mut page.url);
        page.url = url.clone();
        let is_served = page.is_built() && !page.is_guessed;
        if is_served && page.source.is_some() && !self.page_folders.contains(folder_of(&url)) {
            self.page_folders.insert(nfc(folder_of(&url)).into());
        }
        self.pages.push(page);
        self.lookup.add_source(&self.pages, index);
        if is_served {
            self.serve(&url, index);
        }
        index
    }

    /// Adds a source that the build passes over.
    pub(in crate::sites) fn pass_over(&mut self, source: &RelPath, reason: &'static str) {
        self.add(Page { state: State::Unbuilt(reason), ..Page::new(source, String::new()) });
    }

    /// Adds a source that is no page of the site, and so is read on the code host.
    pub(in crate::sites) fn leave_raw(&mut self, source: &RelPath) {
        self.add(Page { state: State::Raw, ..Page::new(source, String::new()) });
    }

    /// Adds a page that has no source of its own, unless its URL is taken.
    pub(in crate::sites) fn add_made(&mut self, url: String) -> usize {
        let (stem, names_folder) = split_ending(&url);
        let taken = self.lookup.at(&self.pages, stem, names_folder);
        let taken = taken.filter(|&page| self.pages[page].state == State::Published);
        taken.unwrap_or_else(|| self.add(Page { url, is_open: true, ..Page::default() }))
    }

    /// Gives a page one more URL. Of two pages at one URL the first stays, unless it is a draft.
    pub(in crate::sites) fn serve(&mut self, url: &str, page: usize) {
        let url = nfc(url);
        if url.contains(ANY) {
            self.by_pattern.insert(split_ending(&url).0, page);
        } else {
            self.lookup.add_url(&self.pages, page, &url);
        }
    }

    /// Serves a page at a URL that no page added later takes.
    pub(in crate::sites) fn serve_fallback(&mut self, url: &str, page: usize) {
        self.by_pattern.insert(split_ending(&nfc(url)).0, page);
    }

    pub(in crate::sites) fn name(&mut self, language: &str, name: &str, page: usize) {
        let held = self.by_name.entry(format!("{language}:{}", nfc(name))).or_insert(Some(page));
        *held = held.filter(|&other| other == page);
    }

    pub(in crate::sites) fn serve_file(&mut self, url: &str, file: &RelPath) {
        self.file_urls.entry(file.clone()).or_insert_with(|| url.to_owned());
        self.files.insert(nfc(url).into_owned(), file.clone());
    }

    /// Enters a source that the build copies. HTML has links to judge, and may be an application.
    pub(in crate::sites) fn copy(&mut self, url: &str, file: &RelPath) {
        if file.has_extension(&["html"]) {
            self.add(Page { is_open: true, is_listed: true, ..Page::new(file, url.to_owned()) });
        } else {
            self.serve_file(url, file);
        }
    }

    /// Serves a folder as it is at `url`.
    pub(in crate::sites) fn mount(&mut self, folder: RelPath, url: &str) {
        self.mounts.push((folder, url.trim_end_matches('/').to_owned()));
    }

    /// Redirects one URL, whose text holds no wildcard.
    pub(in crate::sites) fn redirect(&mut self, url: &str) {
        self.redirects.insert(split_ending(&decoded(url)).0, ());
    }

    /// Enters the target of a redirect as a link, unless it has a placeholder.
    pub(in crate::sites) fn redirect_target(
        &mut self,
        from: &str,
        file: &RelPath,
        to: &Value,
        form: Form,
    ) {
        let Some(url) = to.as_str() else { return };
        if !url.starts_with('/') || url.contains([':', '*', '[', '$']) {
            return;
        }
        self.add_link(file, to.span, url, form);
        let stem = |url| split_ending(&Parts::of(url).path).0.to_owned();
        self.redirect_targets.entry(stem(from)).or_insert_with(|| stem(url));
    }

    /// Redirects what a pattern matches.
    pub(in crate::sites) fn redirect_all(&mut self, pattern: &str) {
        if let Some(marked) = redirected(pattern) {
            self.redirects.insert(&marked, ());
        }
    }

    pub(in crate::sites) fn open(&mut self, pattern: &str) {
        let marked = wildcards(pattern);
        let name = marked.rsplit('/').next().unwrap_or_default();
        self.open.insert(&marked, name.rsplit_once('.').map(|(_, extension)| extension.into()));
    }

    /// Leaves all below a URL unknown, files too.
    pub(in crate::sites) fn open_folder(&mut self, url: &str) {
        self.open_folders.push(RelPath::new(url.trim_matches('/')));
    }

    pub(in crate::sites) fn redirect_fragment(&mut self, url: &str, id: &str) {
        self.redirected_fragments.insert(format!("{}#{id}", split_ending(url).0));
    }

    /// Makes look-ups ignore letter case and a final slash.
    pub(in crate::sites) fn ignore_case(&mut self, tree: &Tree) {
        let mounted = self.mounts.iter().flat_map(|(folder, at)| {
            let files = tree.files_under(folder).iter();
            files.filter_map(move |file| Some(format!("{at}/{}", file.below(folder)?)))
        });
        let known =
            self.lookup.stems(&self.pages).map(str::to_owned).chain(self.files.keys().cloned());
        let capitalised = known.chain(mounted).filter(|url| url.contains(char::is_uppercase));
        let mut urls: Vec<String> = capitalised.collect();
        urls.sort_unstable();
        let folded = urls.into_iter().map(|url| (fold_case(split_ending(&url).0), url));
        self.folded = Some(folded.collect());
    }
}
