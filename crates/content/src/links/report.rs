//! The findings for broken links, anchors and images, each with its cause and its fix.

use canonry_model::{Change, Finding, Findings, Fix, Location, Safety};
use canonry_project::Project;
use canonry_project::links::{Mend, Miss, Resolver, Verdict};
use canonry_project::outline::{Destination, Form};
use canonry_project::url::extension_of;
use canonry_syntax::text::RelPath;
use rayon::prelude::*;

use super::records::{Fault, FileRecords, Judge};
use super::{
    IMG_PATH_BROKEN, IMG_PATH_RELATIVE_RISK, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN, images,
};

const DISPLACED: &str = "the shortcode around it gives its body to `markdownify`, which renders as \
                         the home page; use `.Page.RenderString` in that template";

const FAULTS_PER_TASK: usize = 64;

pub fn faults(project: &Project, resolver: &Resolver, files: &[FileRecords], out: &mut Findings) {
    let faults: Vec<&Fault> =
        files.iter().flat_map(|it| &it.records).filter_map(|it| it.fault.as_deref()).collect();
    if faults.len() > FAULTS_PER_TASK {
        resolver.prepare_mends();
    }
    let report_all = |faults: &[&Fault]| {
        let mut found = out.fork();
        faults.iter().for_each(|fault| report(project, resolver, fault, &mut found));
        found
    };
    let found: Vec<Findings> = faults.par_chunks(FAULTS_PER_TASK).map(report_all).collect();
    found.into_iter().for_each(|found| out.absorb(found));
}

/// Reports the entries of a site's navigation that name no file.
pub fn navigation(project: &Project, resolver: &Resolver, site: usize, out: &mut Findings) {
    let judge = Judge { resolver, serves: false };
    for (file, at, url) in &project.map(site).entries {
        let place = resolver.navigation_place(site, file);
        let link = Destination { at: *at, literal: *at, url, form: Form::Source, is_image: false };
        if let Some(fault) = judge.record(&place, &link, resolver.resolve(&place, &link)).fault {
            report(project, resolver, &fault, out);
        }
    }
}

fn report(project: &Project, resolver: &Resolver, fault: &Fault, out: &mut Findings) {
    if images::report_unencoded(fault, out) {
        return;
    }
    let link = fault.link();
    let at = Location::new(&fault.place.file, link.at);
    match (&fault.found.verdict, &fault.found.target) {
        (Verdict::Missing(miss), _) => report_missing(project, resolver, fault, miss, out),
        (Verdict::MissingId, _) if fault.place.sends_home(&link) => {
            let message = "the build points this link at the home page, which has no such id";
            out.report(&LINK_ANCHOR_BROKEN, at, message).cause(message).help(DISPLACED);
        }
        (Verdict::MissingId, Some(target)) if out.wants(&LINK_ANCHOR_BROKEN) => {
            let (_, id) = link.url.split_once('#').unwrap_or_default();
            let page = fault.place.source_of(target).unwrap_or_default();
            let name = if page == at.path {
                "this page".to_owned()
            } else {
                format!("`{}`", project.display(&page))
            };
            let finding = out.report(&LINK_ANCHOR_BROKEN, at, format!("{name} has no id `#{id}`"));
            advise(
                finding.cause(format!("{page}#{id}")),
                &link,
                resolver.mend_fragment(&fault.place, &link, target),
            );
        }
        (Verdict::Unplaced, _) => {
            let message = format!(
                "only a build can tell where `{}` leads, and no likely place has it",
                link.url
            );
            out.report(&IMG_PATH_RELATIVE_RISK, at, message)
                .help("check that the built page shows this image");
        }
        _ => {}
    }
}

fn report_missing(
    project: &Project,
    resolver: &Resolver,
    fault: &Fault,
    miss: &Miss,
    out: &mut Findings,
) {
    let link = fault.link();
    let rule = if link.is_image { &IMG_PATH_BROKEN } else { &LINK_INTERNAL_BROKEN };
    if !out.wants(rule) {
        return;
    }
    let is_path = !miss.sought.starts_with('/') && link.form != Form::Source;
    let sought =
        if is_path { project.display(&RelPath::new(&miss.sought)) } else { miss.sought.clone() };
    let noun = match extension_of(&sought) {
        _ if link.is_image => "image",
        None | Some("html" | "md" | "mdx") => "page",
        Some(_) => "file",
    };
    let mend = match &miss.cause {
        Some(cause) if miss.is_unpublished => {
            Mend { cause: Some(cause.clone()), ..Mend::default() }
        }
        _ => resolver.mend_path(&fault.place, &link),
    };
    let finding = out.report(
        rule,
        Location::new(&fault.place.file, link.at),
        format!("no {noun} at `{sought}`"),
    );
    advise(finding.cause(sought), &link, Mend { cause: mend.cause.or(miss.cause.clone()), ..mend });
}

/// Adds the help, and the fix if the part of the destination that changes is spelled out in the file.
fn advise(finding: &mut Finding, link: &Destination, mend: Mend) {
    let guess = mend.url.as_ref().map(|url| format!("did you mean `{url}`?"));
    let help: Vec<String> = mend.cause.into_iter().chain(guess).collect();
    if !help.is_empty() {
        finding.help(help.join("; "));
    }
    let fixed_start = &link.url[..link.url.len() - link.literal.len()];
    if let Some(url) = mend.url.filter(|_| !link.literal.is_empty())
        && let Some(end) = url.strip_prefix(fixed_start)
    {
        let edit = Change::Edit(Location::new(&finding.at.path, link.literal), end.to_owned());
        let safety = if mend.is_certain { Safety::Safe } else { Safety::Review };
        finding.fix(Fix::new(safety, format!("link to {url}"), [edit]));
    }
}
