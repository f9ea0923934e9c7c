//! Whether a fragment is an id of the page that a link reaches.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::ids::Ids;
use super::{OnSite, Part, Place, Resolver, Verdict};
use crate::project::outline::Note;
use crate::project::sites::{Served, quoted_pieces};
use crate::project::url::{decoded, is_route, sought_id};
use crate::text::RelPath;

const COMPONENT_ENDINGS: &[&str] =
    &["", ".tsx", ".jsx", ".js", ".ts", ".astro", ".vue", "/index.tsx", "/index.jsx", "/index.js"];

/// What a code host accepts on any file.
static ON_ANY_FILE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?i:readme|L\d+(C\d+)?(-L\d+(C\d+)?)?)$").expect("a valid pattern")
});

/// In a template: an id, a heading, or a call for other content.
static ADDS_IDS: LazyLock<Regex> = LazyLock::new(|| {
    let calls = r"\b(?:partial|partialCached|include|readFile|ReadFile|RenderShortcodes)\b|\.(?:Raw)?Content\b|\.Render\b";
    Regex::new(&format!(
        r"\bid\s*=|<a name=|<h[1-6{{]|<Heading|(?m:(?:^\s*|[\x22`])#{{1,6}} )|{calls}"
    ))
    .expect("a valid pattern")
});

static LITERAL_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\sid\s*=\s*["']?([\w:.-]+)["'\s>]"#).expect("a valid pattern"));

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

    fn calls_for_ids(&self, part: &Part) -> bool {
        part.outline.notes().any(|(note, name)| {
            let Note::Call { is_bare } = note else { return false };
            let Some(template) = self.template_of(&part.place, name) else { return is_bare };
            // A component that stands alone may get its ids from the components that it uses.
            (is_bare && !template.has_extension(&["html", "md"]))
                || self.templates.get(&template, || {
                    self.project.tree.read(&template).map_or(true, |text| ADDS_IDS.is_match(&text))
                })
        })
    }

    fn template_of(&self, place: &Place, name: &str) -> Option<RelPath> {
        if name.starts_with(['@', '~', '$']) {
            self.aliased(place, name, COMPONENT_ENDINGS)
        } else if name.starts_with('.') {
            self.first_file(place.file.parent().resolve(name), COMPONENT_ENDINGS)
        } else {
            let folders = place.on?.map.shortcode_folders.iter();
            self.first_file(folders.map(|folder| folder.join(name)), &[".html", ".md"])
        }
    }

    /// The literal ids of a site's own templates, and those of the Markdown files that they read in.
    fn layout_ids(&self, on: OnSite) -> Arc<Ids> {
        let (tree, site) = (&self.project.tree, &on.map.site);
        self.layout_ids.get(&on.site, || {
            let mut ids = Ids::new(Some(site.habits.ids));
            for text in site.layout_files(tree).iter().filter_map(|it| tree.read(it).ok()) {
                LITERAL_ID.captures_iter(&text).for_each(|found| ids.add_id(&found[1]));
                let reads = text.lines().filter(|line| line.to_lowercase().contains("readfile"));
                let named = reads.flat_map(quoted_pieces).filter_map(|it| site.root.resolve(it));
                let outlines =
                    named.filter(RelPath::is_markdown).map(|it| self.project.outline(&it));
                outlines.flatten().for_each(|outline| ids.add(&outline));
            }
            Arc::new(ids.finished())
        })
    }
}
