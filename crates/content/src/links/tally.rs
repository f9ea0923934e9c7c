//! How many links are ok, broken and unknown, and why, for the summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use canonry_model::Findings;
use canonry_project::Project;
use canonry_project::links::{Reason, Verdict};
use canonry_project::outline::Link;
use canonry_project::sites::{Site, Uncertainty};
use canonry_syntax::text::{RelPath, sorted_difference};
use serde_json::{Value, json};

use super::written::FileLinks;

#[derive(Default)]
pub struct Tally {
    ok: usize,
    broken: usize,
    unknown: BTreeMap<Reason, usize>,
}

/// What is not known of a site: as the JSON names it, and in words.
pub fn uncertainty(site: &Site) -> Option<(&'static str, &'static str)> {
    match site.uncertainty {
        Some(Uncertainty::NoProfile) => Some(("no-profile", "recognised, but with no profile")),
        Some(Uncertainty::ComputedUrls) => Some(("computed-urls", "with URLs made by code")),
        None if site.conventions.ids.loose => Some(("custom-ids", "with heading ids made by code")),
        None => None,
    }
}

impl Tally {
    /// `links` are those of the reported files among the `audited`, and of what those draw on.
    pub fn of(project: &Project, audited: &[RelPath], links: &[FileLinks], out: &Findings) -> Self {
        let mut tally = Self::default();
        let from_source = links.iter().flat_map(FileLinks::edges).map(|edge| edge.verdict);
        let from_build = links.iter().flat_map(|file| &file.built).map(|&(_, verdict)| verdict);
        for verdict in from_source.chain(from_build) {
            match verdict {
                Verdict::Ok => tally.ok += 1,
                Verdict::Missing | Verdict::MissingId => tally.broken += 1,
                Verdict::Unknown(reason) | Verdict::UnknownId(reason) => {
                    tally.add_unknown(reason, 1)
                }
            }
        }
        for path in sorted_difference(audited, links.iter().map(|file| &file.path)) {
            if path.is_document()
                && out.reports(path)
                && !project.sites.is_listing(path)
                && let Some(outline) = project.outline(path)
            {
                let count = outline.links().filter(Link::is_followed_by_readers).count();
                tally.add_unknown(Reason::UnbuiltPage, count);
            }
        }
        tally
    }

    fn add_unknown(&mut self, reason: Reason, count: usize) {
        if count > 0 {
            *self.unknown.entry(reason).or_default() += count;
        }
    }

    /// The commonest first.
    fn reasons(&self) -> Vec<(Reason, usize)> {
        let mut reasons: Vec<_> =
            self.unknown.iter().map(|(&reason, &count)| (reason, count)).collect();
        reasons.sort_by_key(|&(_, count)| Reverse(count));
        reasons
    }

    pub fn details(&self) -> Value {
        let unknown: usize = self.unknown.values().sum();
        let reason = |(reason, count): (Reason, usize)| json!({ "count": count, "reason": reason.to_string(), "remedy": reason.remedy() });
        json!({
            "total": self.ok + self.broken + unknown,
            "ok": self.ok,
            "broken": self.broken,
            "unknown": unknown,
            "reasons": self.reasons().into_iter().map(reason).collect::<Vec<_>>(),
        })
    }

    /// `audited` has the number of audited files of each site.
    pub fn lines(&self, project: &Project, audited: &[usize], has_build: bool) -> Vec<String> {
        let (ok, broken, unknown) = (self.ok, self.broken, self.unknown.values().sum::<usize>());
        if ok + broken + unknown == 0 {
            return Vec::new();
        }
        let mut generators = Vec::new();
        for (site, _) in project.sites.all().iter().zip(audited).filter(|(_, count)| **count > 0) {
            let name = match uncertainty(site) {
                Some((_, words)) => format!("{}, {words}", site.framework()),
                None => site.framework().to_owned(),
            };
            if !generators.contains(&name) {
                generators.push(name);
            }
        }
        let taken =
            if generators.is_empty() { "no generator".to_owned() } else { generators.join("; ") };
        let mut lines =
            vec![format!("Links ({taken}): {ok} ok, {broken} broken, {unknown} unknown")];
        if let Some((reason, count)) = self.reasons().first() {
            let remedy = match reason.remedy() {
                remedy if has_build && remedy.contains("--built") => String::new(),
                remedy => format!("; to settle that, {remedy}"),
            };
            lines.push(format!("  {count} unknown since {reason}{remedy}"));
        }
        lines
    }
}
