//! Links, anchors, images and orphans, as the built site has them.

mod doubt;
mod images;
mod orphans;
mod records;
mod report;
mod rules;

use canonry_model::{FILE_UNREADABLE, Findings, Location};
use canonry_project::Project;
use canonry_project::links::Resolver;
use canonry_project::sites::{GENERIC, Role};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

pub use images::scan;
pub use orphans::report_orphan;
use records::{FileRecords, Judge, Standing};
pub use rules::{
    CONTENT_ORPHAN_FILE, IMG_OVERSIZED, IMG_PATH_BROKEN, IMG_PATH_RELATIVE_RISK,
    IMG_SPACES_IN_PATH, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN,
};

/// What judging the links leaves for the summary.
#[derive(Default)]
pub struct Outcome {
    /// That of the site with the most audited files, or `generic`.
    pub framework: &'static str,
    /// `details.sites`.
    pub sites: Value,
    /// `details.links`.
    pub counts: Value,
    /// A line of the text output for each group of links that is in doubt.
    pub doubts: Vec<String>,
    /// The audited site pages that nothing leads to, sorted; see [`report_orphan`].
    pub orphans: Vec<RelPath>,
    /// What the served site could confirm; filled only if it is to be probed.
    pub served: Vec<Served>,
}

/// A local image, or a link whose fragment is in doubt, with its URL on the built site.
pub struct Served {
    pub at: Location,
    /// From the root of the host, and percent-encoded.
    pub url: String,
    pub is_image: bool,
}

/// Judges the links of `files`, which are the audited ones, sorted.
pub fn judge(
    project: &Project,
    files: &[RelPath],
    max_image_kb: u64,
    serves: bool,
    out: &mut Findings,
) -> Outcome {
    let resolver = Resolver::new(project);
    project.prepare_maps(files);
    let judge = Judge { resolver: &resolver, serves };
    let candidates = orphans::candidates(project, files, out);

    // A run that reports on a few files judges the others only where their links bear on those.
    let mut records = judge.files(files, &|file| out.reports(file));
    let oversized = images::oversized(project, &records, max_image_kb, out);
    if !candidates.is_empty() || !oversized.is_empty() || doubt::may_arise(&records) {
        records.extend(judge.files(files, &|file| !out.reports(file)));
        records.sort_by(|a, b| a.file.cmp(&b.file));
    }
    let doubts =
        if project.sites.is_declared { Vec::new() } else { doubt::withdraw(&mut records, out) };
    images::report_oversized(&records, oversized, max_image_kb, out);
    let orphans = orphans::unreached(project, &judge, candidates, files, &records);

    records.retain(|file| out.reports(&file.file));
    report::faults(project, &resolver, &records, out);
    let audited = audited_per_site(project, files);
    report_configs(project, &resolver, &audited, out);

    let largest = project.sites.all().iter().zip(&audited).rev().max_by_key(|(_, count)| **count);
    Outcome {
        framework: largest
            .filter(|(_, count)| **count > 0)
            .map_or(GENERIC, |(site, _)| site.framework()),
        sites: site_details(project),
        counts: counts(project, files, &records, out),
        doubts,
        orphans,
        served: records.into_iter().flat_map(|file| file.served).collect(),
    }
}

fn audited_per_site(project: &Project, files: &[RelPath]) -> Vec<usize> {
    let mut counts = vec![0; project.sites.all().len()];
    files.iter().filter_map(|file| project.sites.index_of(file)).for_each(|site| counts[site] += 1);
    counts
}

/// Reports each config that does not parse, and each entry of a navigation that has no file.
fn report_configs(project: &Project, resolver: &Resolver, audited: &[usize], out: &mut Findings) {
    for (index, site) in project.sites.all().iter().enumerate() {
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
        } else if audited[index] > 0 {
            report::navigation(project, resolver, index, out);
        }
    }
}

fn site_details(project: &Project) -> Value {
    let sites = project.sites.all().iter().enumerate().map(|(index, site)| {
        let pages =
            project.map(index).pages.iter().filter(|it| it.source.is_some() && it.is_built());
        json!({
            "root": project.display(&site.root),
            "framework": site.framework(),
            "config": (!site.config.is_root()).then(|| project.display(&site.config)),
            "base": site.base,
            "pages": pages.count(),
        })
    });
    sites.collect()
}

/// The links of the audited files. Those of a file that its site's build passes over are unknown.
fn counts(project: &Project, files: &[RelPath], records: &[FileRecords], out: &Findings) -> Value {
    let (mut ok, mut broken, mut unknown) = (0, 0, 0);
    // The entries of a list of chapters are source paths, and no links.
    let is_listing = |file| {
        project.sites.role(file) == Role::Fragment
            && project.sites.of(file).is_some_and(|site| site.habits.needs_listing)
    };
    let by_file: FxHashMap<_, _> = records.iter().map(|it| (&it.file, &it.records)).collect();
    for file in files.iter().filter(|file| file.is_document() && out.reports(file)) {
        let Some(&judged) = by_file.get(file) else {
            unknown += project
                .outline(file)
                .filter(|_| !is_listing(file))
                .map_or(0, |outline| outline.destinations().len());
            continue;
        };
        for record in judged {
            match record.standing {
                Standing::Ok => ok += 1,
                Standing::Unknown => unknown += 1,
                Standing::Broken => broken += 1,
            }
        }
    }
    json!({ "total": ok + broken + unknown, "ok": ok, "broken": broken, "unknown": unknown })
}
