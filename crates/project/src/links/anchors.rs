//! Whether a fragment is an id of the page that a link reaches.

use std::sync::{Arc, LazyLock};

use canonry_syntax::text::RelPath;
use regex::Regex;

use super::ids::Ids;
use super::{OnSite, Place, Resolver, Verdict};
use crate::sites::Served;
use crate::url::{decoded, is_route, sought_id};

/// What a code host accepts on any file.
static ON_ANY_FILE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?i:readme|L\d+(C\d+)?(-L\d+(C\d+)?)?)$").expect("a valid pattern")
});

impl Resolver<'_> {
    pub(super) fn find_id(&self, place: &Place, target: &Served, written: &str) -> Verdict {
        let Some(written) = sought_id(written) else { return Verdict::Ok };
        let ids = match self.ids_of(place, target) {
            Ok(ids) => ids,
            Err(verdict) => return verdict,
        };
        let id = decoded(written);
        let is_on_site = |on: OnSite| {
            self.layout_ids(on).has(&id)
                || matches!(target, Served::Page(page) if on.map.redirects_fragment(&on.map.pages[*page], &id))
        };
        if ids.has(&id)
            || (id != written && ids.has(written))
            || place.on.map_or_else(|| ON_ANY_FILE.is_match(&id), is_on_site)
        {
            Verdict::Ok
        } else if ids.is_open || is_route(&id) {
            Verdict::UnknownId
        } else {
            Verdict::MissingId
        }
    }

    /// The ids of a target, or the verdict on every fragment of one that has none to look at.
    pub(super) fn ids_of(&self, place: &Place, target: &Served) -> Result<Arc<Ids>, Verdict> {
        let (file, on) = match (target, place.on) {
            (Served::Page(page), Some(on)) => {
                let page = &on.map.pages[*page];
                (page.source.clone().ok_or(Verdict::UnknownId)?, Some(OnSite { page, ..on }))
            }
            // HTML that is served as it is may well be an application.
            (Served::File(file), Some(_)) if file.is_html() => {
                return Err(Verdict::UnknownId);
            }
            (Served::File(path), None) => (self.shown_for(path).ok_or(Verdict::Ok)?, None),
            _ => return Err(Verdict::Ok),
        };
        let key = (on.map(|on| on.site), file.clone());
        Ok(self
            .ids
            .get(&key, || Arc::new(self.collect_ids(&Place { on, ..Place::generic(&file) }))))
    }

    /// The page that a code host shows for a file or folder.
    fn shown_for(&self, path: &RelPath) -> Option<RelPath> {
        if path.is_document() {
            return Some(path.clone());
        }
        let entries = self.project.tree.list(&self.project.tree.folder(path)?);
        let mut files = entries.iter().map(|entry| &entry.path);
        files.find(|file| file.is_markdown() && file.stem().eq_ignore_ascii_case("readme")).cloned()
    }

    fn collect_ids(&self, place: &Place) -> Ids {
        let mut ids = Ids::new(place.on.map(|on| on.map.site.habits.ids));
        let (parts, is_whole) = self.parts(place);
        // A layout draws a page that has no body.
        let is_empty = || parts.iter().all(|part| part.outline.is_empty);
        ids.is_open = !is_whole
            || place.on.is_some_and(|on| on.page.is_open || is_empty())
            || parts.iter().any(|part| part.outline.is_open || self.calls_for_ids(part));
        parts.iter().for_each(|part| ids.add(&part.outline));
        ids.finished()
    }
}
