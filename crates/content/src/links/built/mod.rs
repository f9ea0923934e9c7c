//! Verdicts from a built site, put in the place of those from source.
//!
//! A dead link of the build is reported where it is written: in a source, else in a template, else
//! in the HTML file. One that no source writes is a *stray*, and is mostly the theme's.

mod pages;
mod report;
mod strays;
mod templates;

use std::collections::BTreeMap;

use canonry_model::{Finding, Findings, Location};
use canonry_project::Project;
use canonry_project::built::{Build, Folder, Origins, Sources};
use canonry_project::links::{LinkIndex, Reason, Verdict};
use canonry_project::sites::Role;
use canonry_syntax::text::{RelPath, Span, counted};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::written::FileLinks;
use super::{IMG_PATH_BROKEN, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN};
use pages::{Judged, Sighting};

/// The summary names so many files of a list.
const NAMED_FILES: usize = 3;

/// A build beside the sources that it was made from.
struct Site<'a> {
    project: &'a Project,
    index: LinkIndex<'a>,
    build: &'a Build<'a>,
    sources: &'a Sources,
    origins: Origins,
    /// By source: it has a page, and is no longer what that was made from.
    is_changed: Vec<bool>,
}

/// What judging a build leaves for the rest of the audit.
pub struct Built {
    folder: String,
    base: String,
    pages: usize,
    mapped: usize,
    /// Sources that should have a page and have none; sorted, as are the next two.
    lacking: Vec<RelPath>,
    changed: Vec<RelPath>,
    unread: Vec<RelPath>,
    /// The sources of the built site. Only the build can prove a fix to their links.
    held: FxHashSet<RelPath>,
}

/// Reports the dead links of the build, and takes the links that it decides out of the judgement
/// from source. `files` are the audited ones, and `links` those of the reported ones; both sorted.
pub fn judge(
    index: LinkIndex,
    folder: &Folder,
    files: &[RelPath],
    links: &mut Vec<FileLinks>,
    out: &mut Findings,
) -> Option<Built> {
    let rules = [&LINK_INTERNAL_BROKEN, &LINK_ANCHOR_BROKEN, &IMG_PATH_BROKEN];
    if !rules.iter().any(|rule| out.wants(rule)) {
        return None;
    }
    let project = index.resolver.project;
    let mut paths: Vec<RelPath> = files.iter().filter(|it| it.is_document()).cloned().collect();
    paths.extend(links.iter().filter(|file| file.is_included).map(|file| file.path.clone()));
    paths.sort_unstable();
    paths.dedup();
    let sources = &Sources::read(project, &paths);
    let build = &Build::read(project, folder, sources);
    let origins = Origins::find(project, build, sources);
    let is_changed = origins.saved_later(project, build, sources);
    let mut site = Site { project, index, build, sources, origins, is_changed };
    let Judged { sightings, strays } = site.judge_pages();

    let mut decided: BTreeMap<RelPath, Vec<(Span, Verdict)>> = BTreeMap::new();
    for Sighting { source, at, verdict, .. } in &sightings {
        decided.entry(sources.all[*source].path.clone()).or_default().push((*at, *verdict));
    }
    let is_reported =
        |it: &&Sighting| it.verdict.is_broken() && out.reports(&sources.all[it.source].path);
    let found = sightings.par_iter().filter(is_reported).map(|it| site.finding_at_source(it));
    let found: Vec<Finding> = found.collect();
    out.found.extend(found);
    for (finding, verdict) in site.stray_findings(strays, &sightings) {
        let Location { path, span } = &finding.at;
        decided.entry(path.clone()).or_default().push((*span, verdict));
        out.found.push(finding);
    }
    decided.retain(|path, _| out.reports(path) && !project.is_excluded(path));
    let built = site.summary(&sightings);
    links.extend(decided.into_iter().map(|(path, verdicts)| FileLinks::of_build(path, verdicts)));
    FileLinks::merge(links);
    links.par_iter_mut().for_each(|file| site.overrule(file));
    if !built.unread.is_empty() {
        let reason = format!("{} cannot be read", counted(built.unread.len(), "built page"));
        for rule in rules {
            out.not_assessed(rule, reason.clone());
        }
    }
    Some(built)
}

impl Site<'_> {
    /// Settles what the build can say of the links that it does not show.
    fn overrule(&self, file: &mut FileLinks) {
        file.yield_to_build();
        let source = self.sources.index_of(&file.path);
        let is_held = source.is_some_and(|it| self.origins.page_of[it].is_some());
        let is_current = is_held && source.is_some_and(|it| !self.is_changed[it]);
        let mut verdicts = Vec::new();
        let broken = file.edges().filter(|edge| edge.verdict.is_broken());
        self.index.visit(broken, |edge, from, link| {
            let miss = from.resolve(&link).miss;
            if miss.is_some_and(|it| it.sought.starts_with('/') && self.build.serves(&it.sought)) {
                // A build that is older than the link may be older than its target's removal, too.
                let is_stale = source.is_some_and(|it| self.is_changed[it]);
                let verdict =
                    if is_stale { Verdict::Unknown(Reason::NotInBuild) } else { Verdict::Ok };
                verdicts.push((edge.at, verdict));
            } else if is_current && !self.project.sites.holds(&file.path) {
                // The verdict was for a code host, and the file turns out to be a page of a site.
                verdicts.push((edge.at, Verdict::Unknown(Reason::NotInBuild)));
            }
        });
        file.built.extend(verdicts);
        file.yield_to_build();
    }

    fn summary(&self, sightings: &[Sighting]) -> Built {
        let (project, build) = (self.project, self.build);
        let all = || self.sources.all.iter().map(|source| &source.path).enumerate();
        let has_page = |source: usize| self.origins.page_of[source].is_some();
        let mapped: Vec<&RelPath> = all().filter(|it| has_page(it.0)).map(|it| it.1).collect();
        let sites: FxHashSet<usize> =
            mapped.iter().filter_map(|path| project.sites.index_of(path)).collect();
        let folders: FxHashSet<&str> = mapped.iter().map(|path| path.folder()).collect();
        let is_of_site = |path: &RelPath| match project.sites.index_of(path) {
            Some(site) => sites.is_empty() || sites.contains(&site),
            None => folders.contains(path.folder()) || project.sites.is_site_page(path),
        };
        // A file that a page includes has no page, and is in the build all the same.
        let mut shown: FxHashSet<usize> = sightings.iter().map(|it| it.source).collect();
        shown.extend((0..build.pages.len()).flat_map(|page| self.inserts(page)));
        let lacks_page = |&(source, path): &(usize, &RelPath)| {
            !has_page(source)
                && !shown.contains(&source)
                && path.is_markdown()
                && is_of_site(path)
                && project.sites.role(path) != Role::Fragment
        };
        let unread = (0..build.pages.len()).filter(|&page| build.pages[page].is_unread);
        Built {
            folder: project.display(&build.folder.root),
            base: build.base(),
            pages: build.pages.len(),
            mapped: mapped.len(),
            lacking: all().filter(lacks_page).map(|it| it.1.clone()).collect(),
            changed: all().filter(|it| self.is_changed[it.0]).map(|it| it.1.clone()).collect(),
            unread: unread.map(|page| build.path(page)).collect(),
            held: all().map(|it| it.1).filter(|path| is_of_site(path)).cloned().collect(),
        }
    }
}

impl Built {
    /// Takes the fixes off findings that were made from source in the files of the built site.
    pub fn withhold_fixes(&self, found: &mut [Finding]) {
        for finding in found.iter_mut().filter(|it| self.held.contains(&it.at.path)) {
            finding.fixes.clear();
        }
    }

    /// `details.built`.
    pub fn details(&self, project: &Project) -> Value {
        let shown =
            |paths: &[RelPath]| -> Value { paths.iter().map(|it| project.display(it)).collect() };
        json!({
            "folder": self.folder,
            "base": self.base,
            "pages": self.pages,
            "mapped": self.mapped,
            "lacking": shown(&self.lacking),
            "changed": shown(&self.changed),
            "unread": shown(&self.unread),
        })
    }

    pub fn lines(&self, project: &Project) -> Vec<String> {
        let Self { folder, base, mapped, .. } = self;
        let pages = counted(self.pages, "page");
        let mut lines = vec![format!(
            "Built site ({folder}, served at {base}): {pages}, {mapped} with a source"
        )];
        let lists = [
            (&self.lacking, "source page", "not in the build, so judged from source"),
            (&self.changed, "source page", "changed since the build, so judged from source"),
            (&self.unread, "built page", "too large or unreadable, so not checked"),
        ];
        for (paths, noun, what) in lists.into_iter().filter(|(paths, ..)| !paths.is_empty()) {
            let mut names: Vec<String> =
                paths.iter().take(NAMED_FILES).map(|path| project.display(path)).collect();
            if paths.len() > NAMED_FILES {
                names.push("…".to_owned());
            }
            lines.push(format!("  {} {what}: {}", counted(paths.len(), noun), names.join(", ")));
        }
        lines
    }
}
