//! What the link rules had no chance to judge, so that it is not taken for a pass.

use canonry_model::{FILE_UNREADABLE, Findings, Location};
use canonry_project::Project;
use canonry_project::links::{Resolver, Verdict};
use canonry_project::url::is_external;

use super::written::FileLinks;
use super::{IMG_PATH_BROKEN, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN};

#[derive(Clone, Copy, Default)]
struct Tally {
    all: usize,
    unknown: usize,
}

/// Marks each rule that had nothing to judge, or could not judge most of it.
pub fn mark_rules(project: &Project, files: &[FileLinks], out: &mut Findings) {
    let [mut links, mut images, mut fragments] = [Tally::default(); 3];
    for edge in files.iter().flat_map(FileLinks::edges) {
        let tally = if edge.is_image { &mut images } else { &mut links };
        tally.all += 1;
        tally.unknown += usize::from(matches!(edge.verdict, Verdict::Unknown(_)));
        fragments.unknown += usize::from(matches!(edge.verdict, Verdict::UnknownId(_)));
    }
    // An edge does not say whether it has a fragment, so count only until most are known.
    for outline in files.iter().filter_map(|file| project.outline(&file.path)) {
        let local = outline.links().filter(|link| link.url.contains('#') && !is_external(link.url));
        fragments.all += local.count();
        if fragments.all > 2 * fragments.unknown {
            break;
        }
    }
    let rules = [
        (&LINK_INTERNAL_BROKEN, links, "links within the project"),
        (&IMG_PATH_BROKEN, images, "images within the project"),
        (&LINK_ANCHOR_BROKEN, fragments, "links to anchors"),
    ];
    for (rule, Tally { all, unknown }, noun) in rules {
        if all == 0 {
            out.not_applicable(rule, format!("no {noun}"));
        } else if 2 * unknown > all {
            let all = all.max(unknown);
            out.partly_assessed(rule, format!("only a build can judge {unknown} of {all} {noun}"));
        }
    }
}

/// Reports each folder of sources that a config calls for, and that no build or checkout supplies.
pub fn report_missing_sources(resolver: &Resolver, out: &mut Findings) {
    let project = resolver.project;
    for site in project.sites.all() {
        // The config of a project template has placeholders, and is no site yet.
        let is_scaffold = site.config.contains("{{");
        let has_config = site.fault.is_none() && !site.config.is_root();
        if !has_config || is_scaffold || project.omission(&site.root).is_some() {
            continue;
        }
        for folder in &site.missing_sources {
            let (message, help) = if folder.as_str() == ".." {
                let message = "the site's pages lie outside the project, so they were not read";
                (message.to_owned(), "put canonry.toml in a folder that holds the pages too")
            } else if resolver.is_supplied(folder) || project.is_excluded(folder) {
                continue;
            } else {
                let message = format!(
                    "the site's folder of pages, `{}`, is not there",
                    project.display(folder)
                );
                (
                    message,
                    "correct the config, or list the folder in .gitignore if a build makes it",
                )
            };
            out.report(&FILE_UNREADABLE, Location::file(&site.config), message).help(help);
        }
    }
}
