//! Links, anchors, images and orphans, as the built site has them.

mod built;
mod image_names;
mod images;
mod orphans;
mod removed;
mod report;
mod rules;
mod served;
mod tally;
mod unjudged;
mod unused;
mod written;

use canonry_model::{FILE_UNREADABLE, Findings, Location};
use canonry_project::Project;
use canonry_project::links::{LinkIndex, Resolver};
use canonry_project::sites::GENERIC;
use canonry_syntax::text::RelPath;
use serde_json::{Value, json};

pub use image_names::ImageNames;
pub use images::scan;
pub use orphans::report_orphan;
pub use removed::{PageUrl, URL_REMOVED, judge_removed};
pub use rules::{
    CONTENT_ORPHAN_FILE, IMG_OVERSIZED, IMG_PATH_BROKEN, IMG_PATH_RELATIVE_RISK,
    IMG_SPACES_IN_PATH, IMG_UNUSED, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN,
};
pub use served::Served;
use tally::Tally;
pub use unused::candidates as images_to_use;
use written::FileLinks;

use crate::facts::Pages;
use crate::live::IMG_404_LIVE;

/// What judging the links leaves for the summary.
#[derive(Default)]
pub struct Outcome {
    /// That of the site with the most audited files, or `generic`.
    pub framework: &'static str,
    /// `details.sites`.
    pub sites: Value,
    /// `details.links`.
    pub counts: Value,
    /// `details.built`.
    pub built: Value,
    /// The same in words, for the text output.
    pub lines: Vec<String>,
    /// The audited site pages that nothing leads to, sorted; see [`report_orphan`].
    pub orphans: Vec<RelPath>,
    /// What the served site could confirm; filled only if it is to be probed.
    pub served: Vec<Served>,
}

/// Whether some selected rule needs to know where links lead.
pub fn are_needed(out: &Findings) -> bool {
    let rules = [
        &LINK_INTERNAL_BROKEN,
        &LINK_ANCHOR_BROKEN,
        &IMG_PATH_BROKEN,
        &IMG_PATH_RELATIVE_RISK,
        &IMG_SPACES_IN_PATH,
        &IMG_OVERSIZED,
        &IMG_UNUSED,
        &CONTENT_ORPHAN_FILE,
        &IMG_404_LIVE,
        &URL_REMOVED,
    ];
    rules.iter().any(|rule| out.wants(rule))
}

/// Judges the links of the audited files.
pub fn judge(pages: &Pages, out: &mut Findings) -> Outcome {
    let (project, audit, files) = (pages.project, pages.audit, &pages.audit.files);
    let resolver = Resolver::new(project);
    let audited = audited_per_site(project, files);
    unjudged::report_missing_sources(&resolver, out);
    let largest = project.sites.all().iter().zip(&audited).rev().max_by_key(|(_, count)| **count);
    let framework = match largest {
        Some((site, 1..)) => site.framework(),
        _ => GENERIC,
    };
    if !are_needed(out) {
        report_configs(project, &audited, out);
        return Outcome { framework, sites: site_details(project, false), ..Outcome::default() };
    }
    project.prepare_maps(files);
    let index = LinkIndex::new(&resolver);
    // A run that reports on a few files judges the others only where their links bear on those.
    let mut links = FileLinks::of(index, files, &|file| out.reports(file));
    let has_many_faults = report::has_many_faults(&links);
    let (orphans, built) = std::thread::scope(|scope| {
        // Git takes a while to list renames, and does so beside all this.
        if has_many_faults {
            scope.spawn(|| resolver.prepare_renames());
        }
        let orphans = judge_targets(pages, index, &audited, &mut links, out);
        let build = audit.build.as_ref();
        let built = build.and_then(|folder| built::judge(index, folder, files, &mut links, out));
        if has_many_faults {
            resolver.prepare_names();
        }
        (orphans, built)
    });
    if built.is_none() {
        unjudged::mark_rules(project, &links, out);
    }
    let serves = audit.options.prober.as_ref().is_some_and(|it| it.live_url().is_some());
    let served = if serves { served::to_ask_for(index, &links) } else { Vec::new() };
    let (tally, suspects) = rayon::join(
        || Tally::of(project, files, &links, out),
        || Vec::from_iter(links.iter().flat_map(FileLinks::suspects).copied()),
    );
    // The findings to come are the peak of a large site's memory.
    drop(links);
    let earlier = out.found.len();
    report::faults(index, &suspects, out);
    if let Some(built) = &built {
        built.withhold_fixes(&mut out.found[earlier..]);
    }
    report_configs(project, &audited, out);

    let mut lines = tally.lines(project, &audited, built.is_some());
    lines.extend(built.iter().flat_map(|built| built.lines(project)));
    Outcome {
        framework,
        sites: site_details(project, true),
        counts: tally.details(),
        built: built.map(|built| built.details(project)).unwrap_or_default(),
        lines,
        orphans,
        served,
    }
}

/// Judges what links lead to, or fail to: images that are unused or too large, and orphans, which it
/// returns. `links` gains those of the navigation, as far as that is reported on.
fn judge_targets(
    pages: &Pages,
    index: LinkIndex,
    audited: &[usize],
    links: &mut Vec<FileLinks>,
    out: &mut Findings,
) -> Vec<RelPath> {
    let (project, audit, files) = (pages.project, pages.audit, &pages.audit.files);
    let is_narrowed = !out.reports(&RelPath::root());
    if audit.runs(&IMG_UNUSED, out) {
        // A narrowed run has left out what its pages include from elsewhere.
        unused::judge(pages, index, if is_narrowed { &[] } else { links }, out);
    }
    let candidates = orphans::candidates(project, files, out);
    let oversized = images::oversized(project, links, audit.max_image_kb, out);
    if is_narrowed && (!candidates.is_empty() || !oversized.is_empty()) {
        links.extend(FileLinks::of(index, files, &|file| !out.reports(file)));
    }
    for site in (0..audited.len()).filter(|&site| audited[site] > 0) {
        links.extend(FileLinks::of_navigation(index, site));
    }
    FileLinks::merge(links);
    images::report_oversized(project, links, oversized, audit.max_image_kb, out);
    let orphans = orphans::unreached(index, candidates, files, links);
    links.retain(|file| out.reports(&file.path));
    orphans
}

fn audited_per_site(project: &Project, files: &[RelPath]) -> Vec<usize> {
    let mut counts = vec![0; project.sites.all().len()];
    files.iter().filter_map(|file| project.sites.index_of(file)).for_each(|site| counts[site] += 1);
    counts
}

/// Reports each config that does not parse.
fn report_configs(project: &Project, audited: &[usize], out: &mut Findings) {
    for (index, site) in project.sites.all().iter().enumerate() {
        if audited[index] == 0 && !project.is_own_site(&site.root) {
            continue;
        }
        if let Some((path, error)) = &site.fault {
            let message = format!("the site's config cannot be read: {}", error.message);
            out.report(&FILE_UNREADABLE, Location::new(path, error.span), message)
                .help("until it can, the links of this site are unknown");
            for rule in
                [&LINK_INTERNAL_BROKEN, &LINK_ANCHOR_BROKEN, &IMG_PATH_BROKEN, &CONTENT_ORPHAN_FILE]
            {
                if audited[index] > 0 {
                    out.not_assessed(rule, format!("{} cannot be read", project.display(path)));
                }
            }
        }
    }
}

fn site_details(project: &Project, counts_pages: bool) -> Value {
    let sites = project.sites.all().iter().enumerate().map(|(index, site)| {
        let pages = || {
            project
                .map(index)
                .pages
                .iter()
                .filter(|it| it.source.is_some() && it.is_built())
                .count()
        };
        json!({
            "root": project.display(&site.root),
            "framework": site.framework(),
            "config": (!site.config.is_root()).then(|| project.display(&site.config)),
            "base": site.base,
            "pages": counts_pages.then(pages),
            "uncertain": tally::uncertainty(site).map(|(name, _)| name),
        })
    });
    sites.collect()
}
