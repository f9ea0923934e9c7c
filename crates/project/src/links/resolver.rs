//! Follows links for one state of a project, and holds what it works out about sites and pages on
//! the way. The steps that a site and a code host share are here.

use std::sync::{Arc, OnceLock};

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Document, MAX_DEPTH, Value};

use super::browser::BrowserSpace;
use super::ids::Ids;
use super::inferred::InferredSites;
use super::known_names::KnownNames;
use super::renames::Renames;
use super::repository::RepositorySpace;
use super::site::SiteSpace;
use super::template_ids::TemplateIds;
use super::vault::NoteAnchors;
use super::{LinkSpace, Miss, OnSite, Origin, Reason, Resolution, Verdict};
use crate::memo::Memo;
use crate::outline::{Form, Link};
use crate::sites::{ANY, Served, State};
use crate::url::{Parts, encoded};
use crate::{FileId, Outline, Project, logseq};

pub struct Resolver<'p> {
    pub project: &'p Project,
    /// By site and file.
    pub(super) ids: Memo<(Option<usize>, FileId), Arc<Ids>>,
    /// `None` is a note that cannot be read.
    pub(super) note_anchors: Memo<FileId, Option<Arc<NoteAnchors>>>,
    /// By the root of the graph.
    pub(super) logseq_pages: Memo<RelPath, Arc<logseq::Pages>>,
    /// Included files as the including site reads them, by site and file.
    pub(super) foreign_outlines: Memo<(usize, RelPath), Option<Arc<Outline>>>,
    /// By the file of the shortcode or component.
    pub(super) templates: Memo<RelPath, Arc<TemplateIds>>,
    /// The ids that are on every page, by site.
    pub(super) layout_ids: Memo<usize, Arc<Ids>>,
    /// `compilerOptions`, by folder.
    pub(super) compiler_options: Memo<RelPath, Option<Arc<Value>>>,
    pub(super) absent_submodules: OnceLock<Vec<RelPath>>,
    pub(super) known_names: KnownNames<'p>,
    pub(super) inferred: OnceLock<InferredSites>,
    pub(super) renames: OnceLock<Renames>,
    assumed: Option<Assumed>,
}

/// A file as it would be after an edit, and as each kind of space would read it.
pub(super) struct Assumed {
    file: RelPath,
    as_page: Arc<Outline>,
    pub as_note: Arc<Outline>,
}

impl<'p> Resolver<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self {
            project,
            ids: Memo::default(),
            note_anchors: Memo::default(),
            logseq_pages: Memo::default(),
            foreign_outlines: Memo::default(),
            templates: Memo::default(),
            layout_ids: Memo::default(),
            compiler_options: Memo::default(),
            absent_submodules: OnceLock::new(),
            known_names: KnownNames::new(project),
            inferred: OnceLock::new(),
            renames: OnceLock::new(),
            assumed: None,
        }
    }

    /// Looks for fragments as if `file` had this text. The project's index keeps its edges for
    /// everyone, so such a resolver is only for following single links.
    pub(super) fn assuming(project: &'p Project, file: &RelPath, text: &str) -> Self {
        let outline =
            |dialect| Arc::new(Outline::of(&Document::parse(file, text, dialect), &project.sites));
        let (as_page, as_note) = (outline(project.dialect(file)), outline(Dialect::OBSIDIAN));
        Self {
            assumed: Some(Assumed { file: file.clone(), as_page, as_note }),
            ..Self::new(project)
        }
    }

    pub(super) fn assumed(&self, file: &RelPath) -> Option<&Assumed> {
        self.assumed.as_ref().filter(|assumed| assumed.file == *file)
    }

    pub(super) fn outline(&self, file: &RelPath) -> Option<Arc<Outline>> {
        match self.assumed(file) {
            Some(assumed) => Some(assumed.as_page.clone()),
            None => self.project.outline(file),
        }
    }

    /// Where the links of `file` stand for a browser; `None` if its site's build passes it over.
    pub fn origin(&self, file: &RelPath) -> Option<Origin<'p>> {
        let Some(site) = self.project.sites.index_of(file) else {
            return Some(Origin::in_repository(file));
        };
        let map = self.project.map(site);
        let page =
            if map.site.fault.is_some() { &map.home } else { &map.pages[map.page_of(file)?] };
        match page.state {
            State::Unbuilt(_) => None,
            State::Raw => Some(Origin::in_repository(file)),
            _ => {
                Some(Origin { on: Some(OnSite { site, map, page }), ..Origin::in_repository(file) })
            }
        }
    }

    /// Where the entries of a site's navigation stand, which are written in `file`.
    pub(super) fn navigation_origin(&self, site: usize, file: &RelPath) -> Origin<'p> {
        let map = self.project.map(site);
        Origin { on: Some(OnSite { site, map, page: &map.home }), ..Origin::in_repository(file) }
    }

    /// The site or the code host, as a browser at `origin` meets it.
    pub fn space<'r>(&'r self, origin: Origin<'r>) -> Box<dyn LinkSpace + 'r> {
        let resolver = self;
        match origin.on {
            Some(on) => {
                Box::new(BrowserSpace { resolver, local: SiteSpace { resolver, origin, on } })
            }
            None => {
                Box::new(BrowserSpace { resolver, local: RepositorySpace { resolver, origin } })
            }
        }
    }

    /// Follows a URL: its path, then its fragment. `excuse` says if something may supply a path
    /// that reaches nothing.
    pub(super) fn follow(
        &self,
        space: &dyn LinkSpace,
        link: &Link,
        excuse: impl FnOnce(&str, &Miss) -> Option<Resolution>,
    ) -> Resolution {
        if link.form == Form::Computed {
            return Resolution::unknown(Reason::Computed);
        }
        let parts = Parts::of(link.url);
        if parts.path.len() >= MAX_DEPTH && parts.path.matches('/').count() >= MAX_DEPTH {
            return Resolution::unknown(Reason::TooDeep);
        }
        let mut found = space.locate(link, &parts.path);
        if let Some(miss) = &found.miss {
            let excused = self.excuse_anywhere(space.origin(), link, &parts.path, miss);
            return excused.or_else(|| excuse(&parts.path, miss)).unwrap_or(found);
        }
        if let (Verdict::Ok, Some(target), Some(fragment)) =
            (found.verdict, &found.target, parts.fragment)
            && !link.is_image
        {
            (found.verdict, found.anchor) = self.find_id(space.origin(), target, fragment);
            // Whatever ids code gives that other page, the link was not written for them.
            if found.diversion.is_some() && matches!(found.verdict, Verdict::UnknownId(_)) {
                found.verdict = Verdict::MissingId;
            }
        }
        found
    }

    /// What becomes of a missing path that starts with an alias, or that the config assumes.
    fn excuse_anywhere(
        &self,
        origin: &Origin,
        link: &Link,
        path: &str,
        miss: &Miss,
    ) -> Option<Resolution> {
        let defined = origin.on.map_or(&[][..], |on| on.map.site.aliases);
        let is_alias =
            path.starts_with(['@', '~', '$']) && !defined.iter().any(|it| path.starts_with(it));
        if is_alias && link.is_image {
            return Some(match self.aliased(origin, path, &[""]) {
                Some(file) => Resolution::ok(Served::File(file)),
                None => Resolution::unknown(Reason::UnplacedImage),
            });
        }
        let assumed = &self.project.sites.assumed;
        let mut urls = [miss.sought.as_str(), path].into_iter().chain(miss.url.as_deref());
        if urls.any(|url| assumed.is_match(url.trim_start_matches('/'))) {
            Some(Resolution::unknown(Reason::Assumed))
        } else if is_alias && path.contains('/') {
            Some(Resolution::unknown(Reason::Alias))
        } else {
            None
        }
    }

    /// The file that an image would reach if its `#`, `?` or `%` were encoded.
    pub fn reached_if_encoded(&self, space: &dyn LinkSpace, link: &Link) -> Option<RelPath> {
        if !link.is_image || !link.url.contains(['#', '?', '%']) || link.form == Form::Computed {
            return None;
        }
        let target = space.locate(link, link.url).target?;
        let file = space.origin().source_of(&target)?;
        let is_escape =
            |rest: &str| rest.get(..2).is_some_and(|it| it.bytes().all(|b| b.is_ascii_hexdigit()));
        let is_right = link.url.split('%').skip(1).all(is_escape)
            && space.locate(link, &Parts::of(link.url).path).target.is_some();
        if is_right { None } else { Some(file) }
    }

    /// The URL, from the root of the host, at which a built site would be asked for a destination.
    pub fn served_url(&self, origin: &Origin, link: &Link, found: &Resolution) -> Option<String> {
        let parts = Parts::of(link.url);
        let path = match (origin.on, &found.target, &found.miss) {
            (None, ..) if parts.path.starts_with('/') => parts.path.to_string(),
            (Some(on), Some(target), _) => on.url_of(target).filter(|url| !url.contains(ANY))?,
            (Some(_), None, Some(miss)) if miss.url.is_some() => miss.sought.clone(),
            _ => return None,
        };
        Some(match parts.fragment {
            Some(id) if !link.is_image => format!("{}#{id}", encoded(&path)),
            _ => encoded(&path),
        })
    }
}
