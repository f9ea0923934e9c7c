//! The links that a site writes outside its pages: in sidebars, menus, redirects and templates.
//!
//! A profile names most of them by rows of [`Menu`], and enters the rest with
//! [`SiteMap::add_link`]. Each file that holds some gets an outline, so they are edges like any other.

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{LinkContext, Quote, Value};
use rustc_hash::FxHashSet;

use super::data::{data_or_nothing, field, texts, texts_under};
use super::site::{files_at, lenient_globs};
use super::{Site, SiteMap, Slot, layouts};
use crate::outline::{Form, Link};
use crate::url::is_external;
use crate::{Outline, Project, Tree};

/// Some files of data or script, and the places in them that hold links.
pub struct Menu {
    /// Paths from the site's root, with globs in their last segment; [`Menu::CONFIG`] is the config.
    pub files: &'static [&'static str],
    /// For a script they start at the list of all its statements, so they begin with `**`.
    pub slots: &'static [Slot],
}

pub(super) struct NavigationLink {
    pub file: RelPath,
    /// The value that holds the destination, with any quotes.
    pub span: Span,
    /// The end of `url` that the file spells out.
    pub written: String,
    pub url: String,
    pub form: Form,
    pub is_image: bool,
}

/// Each file with the outline of its links, sorted.
pub(super) type Outlines = Vec<(RelPath, Arc<Outline>)>;

impl Menu {
    pub const CONFIG: &'static str = "";

    fn files(&self, site: &Site, tree: &Tree) -> Vec<RelPath> {
        let mut files = Vec::new();
        for &pattern in self.files {
            let path =
                if pattern == Self::CONFIG { site.config.clone() } else { site.path(pattern) };
            if pattern.contains(['*', '{']) {
                let names = lenient_globs(&[path.name()]);
                // What follows the last wildcard rules out most files far more quickly.
                let ending = pattern.rsplit(['*', '?', ']', '}']).next().unwrap_or_default();
                let below = files_at(tree, &path.parent()).into_iter();
                files.extend(below.filter(|it| it.ends_with(ending) && names.is_match(it.name())));
            } else {
                files.extend(tree.file(&path));
            }
        }
        files
    }
}

impl NavigationLink {
    pub fn new(file: &RelPath, span: Span, written: &str, form: Form) -> Self {
        let (file, written, url) = (file.clone(), written.to_owned(), written.to_owned());
        Self { file, span, written, url, form, is_image: false }
    }

    /// `None` if it is no local link, or if `text` does not spell it, as when it is inherited.
    fn in_text(&self, text: &str) -> Option<Link<'_>> {
        if self.written.is_empty() || is_external(&self.url) || self.url.contains(['{', '<']) {
            return None;
        }
        let start = text.get(self.span.range())?.rfind(&self.written)?;
        let at = Span::new(start, start + self.written.len()).shifted(self.span.start());
        let is_bare = self.file.has_extension(&["yml", "yaml"])
            && Quote::of_yaml(&text[self.span]) == Quote::Bare;
        Some(Link {
            context: LinkContext::Navigation,
            quote: if is_bare { Quote::Bare } else { Quote::Double },
            is_image: self.is_image,
            ..Link::new(at, &self.url, self.form)
        })
    }
}

impl SiteMap {
    /// Enters a link that is `written` within `span` of a file that is no page.
    pub(super) fn add_link(&mut self, file: &RelPath, span: Span, written: &str, form: Form) {
        self.links.push(NavigationLink::new(file, span, written, form));
    }

    /// The files that write links for the whole site, each with the outline of those.
    pub fn navigation(&self, project: &Project) -> &[(RelPath, Arc<Outline>)] {
        if let Some(known) = self.navigation.get() {
            return known;
        }
        let made =
            if self.site.fault.is_some() { Vec::new() } else { self.read_navigation(project) };
        self.navigation.get_or_init(|| made)
    }

    fn read_navigation(&self, project: &Project) -> Outlines {
        let mut more = in_menus(self, &project.tree);
        more.extend(layouts::links(self, project));
        let mut by_file: BTreeMap<&RelPath, Vec<&NavigationLink>> = BTreeMap::new();
        for link in self.links.iter().chain(&more) {
            by_file.entry(&link.file).or_default().push(link);
        }
        let mut outlines = Vec::new();
        for (file, links) in by_file {
            let text = project.tree.read(file).unwrap_or_default();
            let mut links: Vec<Link> = links.iter().filter_map(|it| it.in_text(&text)).collect();
            // A constant or an alias repeats a value that is written once.
            links.sort_by_key(|link| link.at);
            links.dedup_by_key(|link| link.at);
            outlines.push((file.clone(), Arc::new(Outline::of_links(&links))));
        }
        outlines
    }
}

fn in_menus(map: &SiteMap, tree: &Tree) -> Vec<NavigationLink> {
    let site = &*map.site;
    let mut links = Vec::new();
    for menu in site.conventions.menus {
        for file in menu.files(site, tree) {
            let data = data_or_nothing(tree, &file);
            let heads = heads_of_groups(map, tree, &data);
            for slot in menu.slots {
                for (value, url) in slot.strings(&data) {
                    if heads.iter().any(|head| head.contains(value.span.start())) {
                        continue;
                    }
                    let link = NavigationLink::new(&file, value.span, url, slot.form);
                    links.push(NavigationLink { is_image: slot.is_image, ..link });
                }
            }
        }
    }
    links
}

/// The values of the entries that others name as their `parent`. Most themes draw such an entry as
/// the head of a group, and not as a link.
fn heads_of_groups(map: &SiteMap, tree: &Tree, data: &Value) -> Vec<Span> {
    let parents: FxHashSet<&str> = texts_under(data, "parent").collect();
    let is_parent = |entry: &Value, key| texts(field(entry, key)).any(|it| parents.contains(it));
    // The pages of a folder may name their parent in their own front matter.
    let is_bare_folder = |url: &str| map.has_pages_in(url) && map.at(tree, url).is_none();
    let heads_folder = |entry: &Value| {
        entry.get("identifier").is_some() && texts(field(entry, "url")).any(is_bare_folder)
    };
    let is_head = |entry: &&Value| {
        is_parent(entry, "identifier") || is_parent(entry, "name") || heads_folder(entry)
    };
    data.walk().filter(is_head).flat_map(Value::entries).map(|entry| entry.value.span).collect()
}
