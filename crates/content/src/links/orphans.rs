//! Site pages that no other page, no include and no navigation leads to.

use std::collections::BTreeSet;

use canonry_model::{Findings, Location};
use canonry_project::Project;
use canonry_project::links::LinkIndex;
use canonry_project::sites::{Role, State};
use canonry_syntax::text::RelPath;
use rayon::prelude::*;

use super::CONTENT_ORPHAN_FILE;
use super::written::{FileLinks, target_of};
use crate::rules::DATE_KEYS;

/// Pages that a host or a generator shows without a link.
const ENTRANCES: &[&str] = &["index", "_index", "404", "readme"];

/// With no generator, the pages of these folders are taken to be on some list.
const LISTED_FOLDERS: &[&str] = &["posts", "blog", "articles"];

/// Reports one of the orphans that neither convention nor the profile excuses.
pub fn report_orphan(path: &RelPath, out: &mut Findings) {
    out.report(&CONTENT_ORPHAN_FILE, Location::file(path), "no page or navigation leads here")
        .help("link to this page, add it to the navigation, or delete it");
}

/// The pages that need a link or a mention; none if no such page is reported on.
pub fn candidates(project: &Project, files: &[RelPath], out: &Findings) -> BTreeSet<RelPath> {
    if !out.wants(&CONTENT_ORPHAN_FILE) {
        return BTreeSet::new();
    }
    let pages: BTreeSet<RelPath> =
        files.par_iter().filter(|file| needs_link(project, file)).cloned().collect();
    if pages.iter().any(|page| out.reports(page)) { pages } else { BTreeSet::new() }
}

fn needs_link(project: &Project, file: &RelPath) -> bool {
    let name = file.name();
    let first_word = name.split('.').next().unwrap_or_default();
    let is_entrance = ENTRANCES.iter().any(|it| it.eq_ignore_ascii_case(first_word));
    if !file.is_document() || name.starts_with('_') {
        return false;
    }
    let Some(site) = project.sites.index_of(file) else {
        let is_listed = || {
            let outline = project.outline(file).unwrap_or_default();
            let is_dated = |name: &str| {
                name.get(..10).is_some_and(|it| it.parse::<jiff::civil::Date>().is_ok())
            };
            outline.is_draft()
                || DATE_KEYS.iter().any(|key| outline.field(key).is_some())
                || file.segments().any(|name| LISTED_FOLDERS.contains(&name) || is_dated(name))
        };
        return !is_entrance && project.sites.is_site_page(file) && !is_listed();
    };
    let map = project.map(site);
    map.page_of(file).map(|page| &map.pages[page]).is_some_and(|page| match page.state {
        State::Published => {
            !page.is_listed && !is_entrance && !matches!(page.url.as_str(), "/" | "/404.html")
        }
        State::Unbuilt(_) => {
            map.site.conventions.needs_listing && project.sites.role(file) == Role::Page
        }
        State::Draft | State::Raw => false,
    })
}

/// Those of `candidates` that nothing leads to. `links` are those of all the `audited` files.
pub fn unreached(
    index: LinkIndex,
    mut candidates: BTreeSet<RelPath>,
    audited: &[RelPath],
    links: &[FileLinks],
) -> Vec<RelPath> {
    let project = index.resolver.project;
    strike_reached(project, &mut candidates, links);
    let sites: BTreeSet<usize> =
        candidates.iter().filter_map(|it| project.sites.index_of(it)).collect();
    for site in
        sites.into_iter().filter(|&site| !project.sites.all()[site].conventions.needs_listing)
    {
        let mentioned = index.resolver.mentioned(site);
        candidates.retain(|page| !mentioned.contains(page));
    }
    if !candidates.is_empty() {
        let is_other = |file: &&RelPath| file.is_document() && audited.binary_search(file).is_err();
        let others: Vec<RelPath> = project.tree.files().iter().filter(is_other).cloned().collect();
        strike_reached(project, &mut candidates, &FileLinks::of(index, &others, &|_| true));
    }
    candidates.into_iter().collect()
}

fn strike_reached(project: &Project, candidates: &mut BTreeSet<RelPath>, files: &[FileLinks]) {
    if candidates.is_empty() {
        return;
    }
    for file in files {
        if file.is_included {
            candidates.remove(&file.path);
        }
        for target in file.edges().filter_map(target_of).map(|id| project.tree.path(id)) {
            let needs_listing =
                || project.sites.of(&target).is_some_and(|site| site.conventions.needs_listing);
            if candidates.contains(&target) && target != file.path && !needs_listing() {
                candidates.remove(&target);
            }
        }
    }
}
