//! Where links lead. Each destination is ok, broken or unknown, as the built site would have it,
//! or as a code host shows it for a file of no site.

mod aliases;
mod anchors;
mod generic;
mod ids;
mod includes;
mod mend;
mod mentions;
mod on_site;
mod supplied;
mod templates;
mod vocabulary;

use std::sync::{Arc, OnceLock};

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{MAX_DEPTH, Value};

use super::memo::Memo;
use super::outline::{Destination, Form};
use super::sites::{ANY, Page, Served, SiteMap, State};
use super::{Outline, Project};
use crate::url::{Parts, encoded};
pub use ids::slug;
pub use includes::Part;
pub use mend::Mend;

/// Answers questions about one state of a project, working out each site and page once.
pub struct Resolver<'p> {
    project: &'p Project,
    /// By site and file.
    ids: Memo<(Option<usize>, RelPath), Arc<ids::Ids>>,
    /// Included files as the including site reads them, by site and file.
    foreign_outlines: Memo<(usize, RelPath), Option<Arc<Outline>>>,
    /// Whether a template can add ids to a page.
    templates: Memo<RelPath, bool>,
    /// The ids that are on every page, by site.
    layout_ids: Memo<usize, Arc<ids::Ids>>,
    /// `compilerOptions`, by folder.
    compiler_options: Memo<RelPath, Option<Arc<Value>>>,
    absent_submodules: OnceLock<Vec<RelPath>>,
    vocabulary: vocabulary::Vocabulary,
}

/// Where a destination stands.
#[derive(Clone)]
pub struct Place<'r> {
    /// The file in which it is written.
    pub file: RelPath,
    /// The page of which that file is a part; `None` for a file of no site.
    pub on: Option<OnSite<'r>>,
    /// The source step may start at the folder of `file` as well as at that of the page.
    keeps_folder: bool,
}

#[derive(Clone, Copy)]
pub struct OnSite<'r> {
    pub site: usize,
    pub map: &'r SiteMap,
    pub page: &'r Page,
}

pub struct Resolution {
    pub verdict: Verdict,
    /// What the path reaches, or probably reaches.
    pub target: Option<Served>,
}

pub enum Verdict {
    Ok,
    /// Only a build or a host can tell whether the path reaches anything.
    Unknown,
    /// The path reaches a page whose ids only a build can tell.
    UnknownId,
    Missing(Miss),
    MissingId,
    /// An image path that only a build can follow, with no file in any likely place.
    Unplaced,
}

pub struct Miss {
    /// The URL or the source path that was looked for.
    pub sought: String,
    /// The URL below the base, where that is what was looked for.
    url: Option<String>,
    /// Why nothing is there, if that is known.
    pub cause: Option<String>,
    /// The link names its page rightly, and the build leaves that page out.
    pub is_unpublished: bool,
}

impl Resolution {
    fn ok(target: Served) -> Self {
        Self { verdict: Verdict::Ok, target: Some(target) }
    }

    fn of(verdict: Verdict) -> Self {
        Self { verdict, target: None }
    }

    fn missing(sought: impl Into<String>, cause: Option<String>) -> Self {
        Self::of(Verdict::Missing(Miss {
            sought: sought.into(),
            url: None,
            is_unpublished: cause.is_some(),
            cause,
        }))
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.verdict, Verdict::Missing(_) | Verdict::MissingId)
    }
}

impl Place<'_> {
    fn generic(file: &RelPath) -> Self {
        Self { file: file.clone(), on: None, keeps_folder: false }
    }

    /// Whether `link` is a fragment for this page that the build points at the home page.
    pub fn sends_home(&self, link: &Destination) -> bool {
        self.on.is_some_and(|on| on.home_for(link).is_some())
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

impl<'p> Resolver<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self {
            project,
            ids: Memo::default(),
            foreign_outlines: Memo::default(),
            templates: Memo::default(),
            layout_ids: Memo::default(),
            compiler_options: Memo::default(),
            absent_submodules: OnceLock::new(),
            vocabulary: vocabulary::Vocabulary::default(),
        }
    }

    /// Where the links of `file` stand; `None` if its site's build passes it over.
    pub fn place(&self, file: &RelPath) -> Option<Place<'_>> {
        let Some(site) = self.project.sites.index_of(file) else {
            return Some(Place::generic(file));
        };
        let map = self.project.map(site);
        let page =
            if map.site.fault.is_some() { &map.home } else { &map.pages[map.page_of(file)?] };
        match page.state {
            State::Unbuilt(_) => None,
            State::Raw => Some(Place::generic(file)),
            _ => Some(Place { on: Some(OnSite { site, map, page }), ..Place::generic(file) }),
        }
    }

    /// Where the entries of a site's navigation stand, which are written in `file`.
    pub fn navigation_place(&self, site: usize, file: &RelPath) -> Place<'_> {
        let map = self.project.map(site);
        Place { on: Some(OnSite { site, map, page: &map.home }), ..Place::generic(file) }
    }

    pub fn resolve(&self, place: &Place, link: &Destination) -> Resolution {
        let resolution = self.resolve_strictly(place, link);
        if resolution.is_broken()
            && place.on.is_some_and(|on| on.map.site.habits.also_generic)
            && let on_host @ Resolution { verdict: Verdict::Ok, .. } =
                self.resolve_strictly(&Place::generic(&place.file), link)
        {
            return on_host;
        }
        resolution
    }

    fn resolve_strictly(&self, place: &Place, link: &Destination) -> Resolution {
        if link.form == Form::Computed || place.on.is_some_and(|on| on.map.site.fault.is_some()) {
            return Resolution::of(Verdict::Unknown);
        }
        let parts = Parts::of(link.url);
        if parts.path.bytes().filter(|&byte| byte == b'/').count() >= MAX_DEPTH {
            return Resolution::of(Verdict::Unknown);
        }
        let found = self.locate(place, link, &parts.path);
        match (&found.verdict, &found.target, parts.fragment) {
            (Verdict::Missing(miss), ..) => {
                self.excuse(place, link, &parts.path, miss).unwrap_or(found)
            }
            (Verdict::Ok, Some(target), Some(fragment)) if !link.is_image => {
                let verdict = match self.find_id(place, target, fragment) {
                    // Whatever ids code gives the home page, the link was not written for them.
                    Verdict::UnknownId if place.sends_home(link) => Verdict::MissingId,
                    verdict => verdict,
                };
                Resolution { verdict, ..found }
            }
            _ => found,
        }
    }

    /// What a decoded path reaches for certain.
    fn locate(&self, place: &Place, link: &Destination, path: &str) -> Resolution {
        match place.on {
            Some(on) => self.locate_on_site(place, on, link, path),
            None => self.locate_in_repository(&place.file, path),
        }
    }

    /// What becomes of a path that reaches nothing, if something may supply it all the same.
    fn excuse(
        &self,
        place: &Place,
        link: &Destination,
        path: &str,
        miss: &Miss,
    ) -> Option<Resolution> {
        let own_alias = place.on.and_then(|on| on.map.site.habits.own_alias);
        let is_alias =
            path.starts_with(['@', '~', '$']) && own_alias.is_none_or(|it| !path.starts_with(it));
        if is_alias && link.is_image {
            let found = self.aliased(place, path, &[""]).map(Served::File);
            return Some(found.map_or(Resolution::of(Verdict::Unplaced), Resolution::ok));
        }
        let assumed = &self.project.sites.assumed;
        let urls = [Some(miss.sought.as_str()), miss.url.as_deref(), Some(path)];
        let is_assumed =
            urls.into_iter().flatten().any(|url| assumed.is_match(url.trim_start_matches('/')));
        match place.on {
            _ if is_assumed || (is_alias && path.contains('/')) => {
                Some(Resolution::of(Verdict::Unknown))
            }
            Some(on) => self
                .may_be_built(place, on, link, path, miss)
                .then(|| Resolution::of(Verdict::Unknown)),
            None => self.under_other_renderers(&place.file, link, path),
        }
    }

    /// The file that an image would reach if its `#`, `?` or `%` were encoded.
    pub fn reached_if_encoded(&self, place: &Place, link: &Destination) -> Option<RelPath> {
        let is_unescaped =
            |rest: &str| !rest.get(..2).is_some_and(|it| it.bytes().all(|b| b.is_ascii_hexdigit()));
        let has_mark = link.url.contains(['#', '?', '%']) && link.form != Form::Computed;
        let file =
            place.source_of(&has_mark.then(|| self.locate(place, link, link.url).target)??)?;
        let is_right = !link.url.split('%').skip(1).any(is_unescaped)
            && self.locate(place, link, &Parts::of(link.url).path).target.is_some();
        (!is_right).then_some(file)
    }

    /// The URL, from the root of the host, at which a built site would be asked for a destination.
    pub fn served_url(
        &self,
        place: &Place,
        link: &Destination,
        found: &Resolution,
    ) -> Option<String> {
        let parts = Parts::of(link.url);
        let path = match (place.on, &found.target, &found.verdict) {
            (None, ..) => Some(parts.path.to_string()).filter(|path| path.starts_with('/'))?,
            (Some(on), Some(target), _) => on.url_of(target).filter(|url| !url.contains(ANY))?,
            (Some(_), None, Verdict::Missing(miss)) => {
                miss.url.as_ref().map(|_| miss.sought.clone())?
            }
            _ => return None,
        };
        let fragment = parts.fragment.filter(|_| !link.is_image).map(|id| format!("#{id}"));
        Some(encoded(&path) + &fragment.unwrap_or_default())
    }

    /// Each internal destination written in `page`, with the file or folder that it reaches; `None`
    /// if it is broken. Those that are unknown, or reach something with no source, are left out.
    pub fn targets(&self, page: &RelPath) -> Vec<(Span, Option<RelPath>)> {
        let (Some(place), Some(outline)) = (self.place(page), self.project.outline(page)) else {
            return Vec::new();
        };
        let target = |link: Destination| match self.resolve(&place, &link) {
            Resolution { verdict: Verdict::Missing(_), .. } => Some((link.at, None)),
            Resolution { verdict: Verdict::Unknown, .. } => None,
            found => Some((link.at, Some(place.source_of(&found.target?)?))),
        };
        outline.destinations().filter_map(target).collect()
    }
}
