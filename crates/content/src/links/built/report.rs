//! The findings for the dead links of a build, and the fixes that the build proves.

use canonry_model::{Finding, Location};
use canonry_project::built::{BuiltLink, Kind, SourceLink};
use canonry_project::links::{Mend, Verdict};
use canonry_project::outline::{Form, Link};
use canonry_project::url::{Parts, decoded, extension_of};

use super::super::report::advise;
use super::super::{IMG_PATH_BROKEN, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN};
use super::Site;
use super::pages::{Place, Sighting};

impl Site<'_> {
    pub(super) fn link(&self, place: Place) -> &BuiltLink {
        &self.build.pages[place.page].links[place.link]
    }

    pub(super) fn href(&self, place: Place) -> &str {
        self.build.pages[place.page].href(self.link(place))
    }

    /// What is missing: a path from the root of the host, with the fragment if that is the fault.
    pub(super) fn fault(&self, place: Place) -> String {
        let link = self.link(place);
        match (self.build.follow(place.page, link), Parts::of(self.href(place)).fragment) {
            (followed, Some(id)) if followed.verdict == Verdict::MissingId => {
                let page = followed.file.map(|file| self.build.url(file)).unwrap_or_default();
                format!("{page}#{}", decoded(id))
            }
            _ => self.build.sought(place.page, link),
        }
    }

    /// The finding for a dead link that reads `written` at `at`.
    pub(super) fn finding(&self, place: Place, at: Location, written: &str) -> Finding {
        let (link, fault) = (self.link(place), self.fault(place));
        let followed = self.build.follow(place.page, link);
        let mut finding =
            if let (Verdict::MissingId, Some(file)) = (followed.verdict, followed.file) {
                let id = Parts::of(self.href(place)).fragment.unwrap_or_default();
                let page = match self.origins.source_of[file].map(|it| &self.sources.all[it].path) {
                    Some(source) if *source == at.path => "this page".to_owned(),
                    Some(source) => format!("`{}`", self.project.display(source)),
                    None => format!("`{}`", self.build.url(file)),
                };
                Finding::new(&LINK_ANCHOR_BROKEN, at, format!("{page} has no id `#{id}`"))
            } else {
                let (rule, noun) = match extension_of(&fault) {
                    _ if link.kind == Kind::Image => (&IMG_PATH_BROKEN, "image"),
                    None | Some("html" | "md" | "mdx") => (&LINK_INTERNAL_BROKEN, "page"),
                    Some(_) => (&LINK_INTERNAL_BROKEN, "file"),
                };
                let mut message = format!("no {noun} at `{written}`");
                if let Some(via) = followed.via
                    && let Some(refresh) = self.build.pages[via].refresh()
                {
                    let end = self.build.sought(via, refresh);
                    let is_loop = self.build.serves(&end);
                    let how = if is_loop { "in a loop".to_owned() } else { format!("to `{end}`") };
                    message.push_str(&format!(", which redirects {how}"));
                } else if !written.contains(fault.trim_start_matches('/')) {
                    message.push_str(&format!(", which leads to `{fault}`"));
                }
                Finding::new(rule, at, message)
            };
        finding.cause(fault);
        finding
    }

    pub(super) fn finding_at_source(&self, sighting: &Sighting) -> Finding {
        let source = &self.sources.all[sighting.source];
        let (written, place) = (&source.links[sighting.link], sighting.built);
        let spelled = if written.is_literal { None } else { self.project.text(&source.path) };
        let spelled = spelled.as_ref().and_then(|text| text.get(written.at.range()));
        let shown = spelled.filter(|it| !it.is_empty() && !it.contains('\n'));
        let at = Location::new(&source.path, written.at);
        let mut finding = self.finding(place, at, shown.unwrap_or(&written.url));
        if self.origins.page_of[sighting.source] != Some(place.page) {
            // Other pages may show it too, and one spelling need not suit them all.
            finding.help(format!("it is dead as `{}` shows it", self.build.url(place.page)));
            return finding;
        }
        let mut mend = self.mend(sighting, written);
        mend.is_unproven |= !written.is_literal;
        advise(&mut finding, &Link::new(written.at, &written.url, written.form), mend);
        finding
    }

    fn mend(&self, sighting: &Sighting, written: &SourceLink) -> Mend {
        let (place, href) = (sighting.built, self.href(sighting.built));
        let followed = self.build.follow(place.page, self.link(place));
        if let Some(file) = followed.file {
            // The generator must be seen to leave the fragment as it is written.
            let Some((path, id)) = written.url.split_once('#') else { return Mend::default() };
            if Parts::of(href).fragment.map(decoded) != Some(decoded(id)) {
                return Mend::default();
            }
            let mend = self.build.mend_fragment(file, id);
            return Mend { url: mend.url.map(|id| format!("{path}#{id}")), ..mend };
        }
        if followed.via.is_some() {
            return Mend::default();
        }
        let mut mend = self.build.mend_path(place.page, self.link(place));
        let is_verbatim = decoded(href) == decoded(&written.url) && written.form != Form::Wiki;
        if is_verbatim && mend.url.is_some() {
            return mend;
        }
        mend.url = None;
        self.mend_from_source(sighting).unwrap_or(mend)
    }

    /// A link that names a source is mended as the generator's profile says, if the build has a
    /// page for the source that it then names.
    fn mend_from_source(&self, sighting: &Sighting) -> Option<Mend> {
        let path = &self.sources.all[sighting.source].path;
        let edges = self.index.at(self.project.tree.id(path), sighting.at.start());
        let edge = edges.iter().find(|edge| edge.verdict == Verdict::Missing)?;
        let from = self.index.source(edge)?;
        let link = from.outline.link(edge.link as usize);
        let mut mend = self.index.resolver.mend_path(&*from.space, &link);
        let is_proven = |url: &String| {
            let target = from.resolve(&Link { url, ..link }).target;
            let target = target.and_then(|it| from.space.origin().source_of(&it));
            let page = target.and_then(|it| self.origins.page_of[self.sources.index_of(&it)?]);
            let Parts { path, fragment, .. } = Parts::of(url);
            let names_source = matches!(extension_of(&path), Some("md" | "mdx" | "qmd"));
            names_source && page.is_some_and(|page| self.build.has_fragment(page, fragment))
        };
        mend.is_unproven |= !self.project.sites.holds(path) || !mend.url.iter().any(is_proven);
        Some(mend)
    }
}
