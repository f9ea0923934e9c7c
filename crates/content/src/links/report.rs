//! The findings for broken links, anchors and images, each with its cause and its fix.

use canonry_model::{Change, Finding, Findings, Fix, Location, Safety};
use canonry_project::links::{
    Edge, LinkIndex, LinkSpace, Mend, Miss, Reason, Resolution, Resolver, Verdict,
};
use canonry_project::outline::{Form, Link};
use canonry_project::url::extension_of;
use canonry_syntax::text::RelPath;
use rayon::prelude::*;

use super::images;
use super::rules::{
    IMG_PATH_BROKEN, IMG_PATH_RELATIVE_RISK, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN,
};
use super::written::FileLinks;

const LINKS_PER_TASK: usize = 64;

/// One link with its resolution, which the index is too compact to keep.
struct Followed<'a> {
    resolver: &'a Resolver<'a>,
    space: &'a dyn LinkSpace,
    link: Link<'a>,
    found: Resolution,
}

/// Whether so many links are broken that all cores would wait for the one that gets ready to mend them.
pub fn has_many_faults(links: &[FileLinks]) -> bool {
    let mut broken = links.iter().flat_map(FileLinks::edges).filter(|it| it.verdict.is_broken());
    broken.nth(LINKS_PER_TASK).is_some()
}

pub fn faults(index: LinkIndex, suspects: &[Edge], out: &mut Findings) {
    let resolver = index.resolver;
    let report_all = |edges: &[Edge]| {
        let mut found = out.fork();
        index.visit(edges, |edge, source, link| {
            let space = &*source.space;
            if !images::report_unencoded(resolver, space, &link, &mut found)
                && edge.verdict != Verdict::Ok
            {
                Followed { resolver, space, link, found: source.resolve(&link) }.report(&mut found);
            }
        });
        found.found.shrink_to_fit();
        found
    };
    let found: Vec<Findings> =
        suspects.par_chunks(LINKS_PER_TASK).with_max_len(1).map(report_all).collect();
    out.found.reserve_exact(found.iter().map(|it| it.found.len()).sum());
    for found in found {
        out.absorb(found);
    }
}

impl Followed<'_> {
    fn at(&self) -> Location {
        Location::new(&self.space.origin().file, self.link.at)
    }

    /// The destination as its author wrote it, with any template.
    fn written(&self) -> String {
        let Link { url, at, literal, .. } = self.link;
        if literal == at && at.len() == url.len() {
            return url.to_owned();
        }
        let text = self.resolver.project.text(&self.space.origin().file).unwrap_or_default();
        let written = text.get(at.range()).filter(|it| !it.is_empty() && !it.contains('\n'));
        written.unwrap_or(url).to_owned()
    }

    fn report(&self, out: &mut Findings) {
        match (self.found.verdict, &self.found.miss) {
            (Verdict::Missing, Some(miss)) => self.report_missing(miss, out),
            (Verdict::MissingId, _) => self.report_missing_id(out),
            (Verdict::Unknown(Reason::UnplacedImage), _) => {
                let url = self.link.url;
                let message = format!(
                    "only a build can tell where `{url}` leads, and no likely place has it"
                );
                out.report(&IMG_PATH_RELATIVE_RISK, self.at(), message)
                    .help("check that the built page shows this image");
            }
            _ => {}
        }
    }

    fn report_missing(&self, miss: &Miss, out: &mut Findings) {
        let link = &self.link;
        let rule = if link.is_image { &IMG_PATH_BROKEN } else { &LINK_INTERNAL_BROKEN };
        if !out.wants(rule) {
            return;
        }
        let is_path =
            !miss.sought.starts_with('/') && !matches!(link.form, Form::Source | Form::Include);
        let sought = if is_path {
            self.resolver.project.display(&RelPath::new(&miss.sought))
        } else {
            miss.sought.clone()
        };
        let noun = match extension_of(&sought) {
            _ if link.is_image => "image",
            _ if link.form == Form::Include => "file to include",
            None | Some("html" | "md" | "mdx" | "qmd") => "page",
            Some(_) => "file",
        };
        let mut mend = if miss.is_unpublished {
            Mend::default()
        } else {
            self.resolver.mend_path(self.space, link)
        };
        mend.cause = mend.cause.or_else(|| miss.cause.clone());
        let written = self.written();
        let mut message = format!("no {noun} at `{written}`");
        // Where it leads is worth saying only if the link does not spell that out.
        if !written.contains(sought.trim_start_matches('/')) {
            message.push_str(&format!(", which leads to `{sought}`"));
        }
        let finding = out.report(rule, self.at(), message);
        advise(finding.cause(sought), link, mend);
    }

    fn report_missing_id(&self, out: &mut Findings) {
        if let Some(diversion) = self.found.diversion {
            out.report(&LINK_ANCHOR_BROKEN, self.at(), diversion.message)
                .cause(diversion.message)
                .help(diversion.help);
            return;
        }
        let Some(target) = &self.found.target else { return };
        if !out.wants(&LINK_ANCHOR_BROKEN) {
            return;
        }
        let origin = self.space.origin();
        let (_, id) = self.link.url.split_once('#').unwrap_or_default();
        let page = origin.source_of(target).unwrap_or_default();
        let name = if page == origin.file {
            "this page".to_owned()
        } else {
            format!("`{}`", self.resolver.project.display(&page))
        };
        let finding =
            out.report(&LINK_ANCHOR_BROKEN, self.at(), format!("{name} has no id `#{id}`"));
        let mend = self.resolver.mend_fragment(origin, &self.link, target);
        advise(finding.cause(format!("{page}#{id}")), &self.link, mend);
    }
}

/// Adds the help, and the fix if the part of the destination that changes is spelled out in the file.
pub(super) fn advise(finding: &mut Finding, link: &Link, mend: Mend) {
    let guess = mend.url.as_ref().map(|url| format!("did you mean `{url}`?"));
    let help: Vec<String> = mend.cause.into_iter().chain(guess).collect();
    if !help.is_empty() {
        finding.help(help.join("; "));
    }
    if let Some(url) = mend.url
        && !mend.is_unproven
        && let Some((span, text)) = link.edit_to(&url)
    {
        let edit = Change::Edit(Location::new(&finding.at.path, span), text);
        let safety = if mend.is_certain { Safety::Safe } else { Safety::Review };
        finding.fix(Fix::new(safety, ["link to ", &url].concat(), [edit]));
    }
}
