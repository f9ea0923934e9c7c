//! Whether a fragment is an id of the page that a link reaches.

use std::sync::{Arc, LazyLock};

use canonry_syntax::text::RelPath;
use regex::Regex;

use super::ids::Ids;
use super::{AnchorAt, OnSite, Origin, Reason, Resolver, Verdict};
use crate::outline::{Form, Link};
use crate::sites::Served;
use crate::url::{decoded, is_route, sought_id};

/// What a code host accepts on any file.
static ON_ANY_FILE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?i:readme|L\d+(C\d+)?(-L\d+(C\d+)?)?)$").expect("a valid pattern")
});

impl Resolver<'_> {
    pub(super) fn find_id(
        &self,
        origin: &Origin,
        target: &Served,
        written: &str,
    ) -> (Verdict, Option<AnchorAt>) {
        // A browser needs no id for `#top`, but goes to the one that there is.
        if written.eq_ignore_ascii_case("top") {
            let ids = self.ids_of(origin, target).ok();
            return (Verdict::Ok, ids.and_then(|ids| ids.definition(written)));
        }
        let Some(written) = sought_id(written) else { return (Verdict::Ok, None) };
        let ids = match self.ids_of(origin, target) {
            Ok(ids) => ids,
            Err(verdict) => return (verdict, None),
        };
        let id = decoded(written);
        if ids.has(&id) || (id != written && ids.has(written)) {
            return (Verdict::Ok, ids.definition(&id));
        }
        let is_added = match origin.on {
            None => ON_ANY_FILE.is_match(&id),
            Some(on) => {
                self.layout_ids(on).has(&id)
                    // A label is looked for in lower case.
                    || (on.map.site.conventions.shares_labels && ids.has(&id.to_lowercase()))
                    || matches!(target, Served::Page(page) if on.map.redirects_fragment(&on.map.pages[*page], &id))
            }
        };
        let verdict = if is_added {
            Verdict::Ok
        } else if ids.may_have(&id) {
            Verdict::UnknownId(Reason::IdsFromCode)
        } else if is_route(&id) {
            Verdict::UnknownId(Reason::ScriptRoute)
        } else if origin.on.is_none()
            && ids.has_letters_of(&id)
            && self.is_inferred_page(&origin.file)
        {
            Verdict::UnknownId(Reason::OtherRenderer)
        } else {
            Verdict::MissingId
        };
        (verdict, None)
    }

    /// The ids of a target, or the verdict on every fragment of one that has none to look at.
    pub(super) fn ids_of(&self, origin: &Origin, target: &Served) -> Result<Arc<Ids>, Verdict> {
        let (file, on) = match (target, origin.on) {
            (Served::Page(page), Some(on)) => {
                let page = &on.map.pages[*page];
                (
                    page.source.clone().ok_or(Verdict::UnknownId(Reason::IdsFromCode))?,
                    Some(OnSite { page, ..on }),
                )
            }
            // HTML that is served as it is may well be an application.
            (Served::File(file), Some(_)) if file.is_html() => {
                return Err(Verdict::UnknownId(Reason::IdsFromCode));
            }
            (Served::File(path), None) => (self.shown_for(path).ok_or(Verdict::Ok)?, None),
            (Served::Something, _) => return Err(Verdict::UnknownId(Reason::Redirected)),
            _ => return Err(Verdict::Ok),
        };
        let key = (on.map(|on| on.site), self.project.tree.id(&file));
        Ok(self.ids.get(&key, || {
            Arc::new(self.collect_ids(&Origin { on, ..Origin::in_repository(&file) }))
        }))
    }

    /// The ids among which the fragment of `link`, which reaches `target`, is looked for.
    pub(super) fn ids_behind(
        &self,
        origin: &Origin,
        link: &Link,
        target: &Served,
    ) -> Option<Arc<Ids>> {
        if link.form != Form::Absolute {
            return self.ids_of(origin, target).ok();
        }
        // Such a link is followed on the site or the code host that it names, wherever it stands.
        let file = origin.source_of(target)?;
        if self.project.sites.addresses.own(link.url)?.site.is_none() {
            return self.ids_of(&Origin::in_repository(&file), target).ok();
        }
        let origin = self.origin(&file)?;
        self.ids_of(&origin, &Served::Page(origin.on?.map.page_of(&file)?)).ok()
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

    fn collect_ids(&self, origin: &Origin) -> Ids {
        let mut ids = Ids::new(origin.on.map(|on| on.map.site.conventions.ids));
        let (parts, is_whole) = self.parts(origin);
        // A layout draws a page that has no body.
        let is_empty = || parts.iter().all(|part| part.outline.is_empty);
        ids.is_open = !is_whole
            || origin.on.is_some_and(|on| on.page.is_open || is_empty())
            || parts.iter().any(|part| part.outline.is_open);
        for part in &parts {
            ids.add(self.project.tree.id(&part.origin.file), &part.outline);
        }
        for part in &parts {
            self.add_called_ids(part, &mut ids);
        }
        ids.finished()
    }
}
