//! CC7: pages that are empty, unfinished, forgotten or old.

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_project::Git;
use canonry_project::sites::Role;
use canonry_syntax::text::RelPath;
use canonry_syntax::{Document, InlineKind};
use jiff::ToSpan;
use rustc_hash::FxHashSet;

use super::front_matter::{self, DATE_KEYS, DESCRIPTION_KEYS, UPDATE_KEYS};
use crate::facts::{self, Facts, Pages};
use crate::links;

pub static CONTENT_EMPTY: Rule = Rule {
    name: "content-empty",
    severity: Severity::Warning,
    group: "CC7",
    concern: None,
    summary: "A page with nothing in it",
    why: "Readers who follow a link to it find a title at most. List pages, drafts, and pages \
          that a layout draws from their front matter are left alone.",
    fix: None,
    bad: &[("docs/crew.md", "---\ntitle: Crew\n---\n\n<!-- later -->\n")],
    good: &[("docs/crew.md", "---\ntitle: Crew\nlayout: roster\n---\n")],
};

pub static CONTENT_DRAFT_COMMITTED: Rule = Rule {
    name: "content-draft-committed",
    severity: Severity::Advice,
    group: "CC7",
    concern: None,
    summary: "A draft in git's last commit",
    why: "The site does not show it, but whoever can read the repository can. It may also be a \
          finished page that still has the mark.",
    fix: None,
    bad: &[("docs/crew.md", "---\ntitle: Crew\ndraft: true\n---\n\nText.\n")],
    good: &[("docs/crew.md", "---\ntitle: Crew\ndraft: false\n---\n\nText.\n")],
};

pub static CONTENT_STALE: Rule = Rule {
    name: "content-stale",
    severity: Severity::Advice,
    group: "CC7",
    concern: None,
    summary: "A page that no commit has touched for a long time",
    why: "What it says may no longer be true. The profile sets the limit, two years by default, \
          and a recent `lastmod` or `updated` says that the page was checked.",
    fix: None,
    bad: &[("docs/index.md", "# Fares\n\nLast committed years ago.\n")],
    good: &[("docs/index.md", "---\nlastmod: 2921-05-04\n---\n\n# Fares\n")],
};

/// With the keys for descriptions and dates, those that any page may have.
const ORDINARY_KEYS: &[&str] = &[
    "title",
    "author",
    "authors",
    "tags",
    "categories",
    "category",
    "slug",
    "permalink",
    "lang",
    "language",
    "locale",
    "weight",
    "draft",
];
/// A section that would still be an archive after edits to so many pages is taken to be one.
const MOST_UNCOMMITTED: usize = 100;
const ORDINARY_LAYOUTS: &[&str] = &["post", "page", "single", "default"];

/// Whether a file has no body, and no front matter to draw one from.
pub fn is_empty(doc: &Document) -> bool {
    let mut rest = doc.source(doc.body).trim_start();
    for comment in doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Comment) {
        let source = doc.source(comment.span).trim();
        match rest.strip_prefix(source).filter(|_| !source.contains("@include")) {
            Some(after) => rest = after.trim_start(),
            None => break,
        }
    }
    let is_one_of = |text: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(text));
    let is_ordinary = |entry: &canonry_syntax::Entry| match entry.key.as_str() {
        "layout" => entry.value.as_str().is_none_or(|name| is_one_of(name, ORDINARY_LAYOUTS)),
        key => [ORDINARY_KEYS, DESCRIPTION_KEYS, DATE_KEYS, UPDATE_KEYS]
            .iter()
            .any(|keys| is_one_of(key, keys)),
    };
    rest.is_empty()
        && doc.front_matter.as_ref().is_none_or(|front| {
            front.value.as_ref().is_ok_and(|fields| fields.entries().iter().all(is_ordinary))
        })
}

pub fn judge_empty(pages: &Pages, out: &mut Findings) {
    for (path, facts) in pages.all {
        if facts.is_empty
            && !facts::is_list_page(path)
            && !pages.is_draft(path, facts)
            && pages.project.sites.role(path) != Role::Fragment
        {
            out.report(&CONTENT_EMPTY, Location::file(path), "the page has no content");
        }
    }
}

/// Reports those of `orphans`, which are sorted, that neither convention nor the profile excuses.
pub fn judge_orphans(pages: &Pages, orphans: &[RelPath], out: &mut Findings) {
    if orphans.is_empty() {
        if !pages.all.iter().any(|(path, facts)| facts.info.is_site_page && out.reports(path)) {
            out.not_applicable(&links::CONTENT_ORPHAN_FILE, "no site pages");
        }
        return;
    }
    if pages.project.tree.absent().iter().any(RelPath::is_document) {
        let reason = "pages that the sparse checkout leaves out may link to the others";
        out.not_assessed(&links::CONTENT_ORPHAN_FILE, reason);
        return;
    }
    let is_orphan = |path: &RelPath, facts: &Facts| {
        orphans.binary_search(path).is_ok() && !is_excused_by_date(pages, facts)
    };
    for section in pages.sections(|_| true) {
        for (path, _) in facts::exceptions(&links::CONTENT_ORPHAN_FILE, &section, is_orphan, out) {
            links::report_orphan(path, out);
        }
    }
}

fn is_excused_by_date(pages: &Pages, facts: &Facts) -> bool {
    pages.audit.thresholds.date_excuses && facts.fields.has_date
}

pub fn judge_history(pages: &Pages, out: &mut Findings) {
    type Judge = fn(&Pages, &dyn Git, &mut Findings) -> anyhow::Result<()>;
    let judges: [(&'static Rule, Judge); 2] =
        [(&CONTENT_DRAFT_COMMITTED, committed_drafts), (&CONTENT_STALE, stale_pages)];
    for (rule, judge) in judges {
        if !pages.audit.runs(rule, out) {
            continue;
        }
        let git = pages.project.git().map_err(str::to_owned);
        if let Err(reason) = git.and_then(|git| judge(pages, git, out).map_err(|it| it.to_string()))
        {
            out.not_assessed(rule, reason);
        }
    }
}

fn committed_drafts(pages: &Pages, git: &dyn Git, out: &mut Findings) -> anyhow::Result<()> {
    let (paths, keys): (Vec<RelPath>, Vec<_>) =
        pages.all.iter().filter_map(|(path, it)| Some((path.clone(), it.fields.draft?))).unzip();
    if paths.is_empty() {
        return Ok(());
    }
    for ((path, key), committed) in paths.iter().zip(keys).zip(git.read_at("HEAD", &paths)?) {
        let Some(committed) = committed else { continue };
        let doc = Document::parse(path, &committed.text, pages.project.dialect(path));
        if front_matter::draft_key(&doc).is_some() {
            out.report(&CONTENT_DRAFT_COMMITTED, Location::new(path, key), "a committed draft");
        }
    }
    Ok(())
}

fn stale_pages(pages: &Pages, git: &dyn Git, out: &mut Findings) -> anyhow::Result<()> {
    anyhow::ensure!(git.commit("HEAD").is_some(), "the repository has no commit yet");
    anyhow::ensure!(!git.is_shallow(), "this is a shallow clone; run `git fetch --unshallow`");
    let (audit, thresholds) = (pages.audit, &pages.audit.thresholds);
    let limit = audit.invocation.today.saturating_sub(thresholds.stale_days.days());
    let Some(changed) = git.staged_since_day(limit)? else { return Ok(()) };
    let changed: FxHashSet<RelPath> = changed.into_iter().collect();
    let is_old = |path: &RelPath, facts: &Facts| {
        pages.project.tree.is_tracked(path)
            && !changed.contains(path)
            && facts.fields.updated.is_none_or(|day| day < limit)
            && !is_excused_by_date(pages, facts)
    };
    let mut sections: Vec<(usize, Vec<&RelPath>)> = Vec::new();
    for section in pages.sections(|_| true) {
        let old = section.iter().filter(|(path, facts)| is_old(path, facts));
        sections.push((section.len(), old.map(|(path, _)| path).collect()));
    }
    let is_archive =
        |size, old| thresholds.convention_excuses_age && facts::is_convention(old, size);
    if sections.iter().any(|(size, old)| is_archive(*size, old.len())) {
        out.held_back(&CONTENT_STALE, facts::CONVENTION);
    }
    // Asking git about a page costs a twentieth of what auditing it does.
    sections.retain(|(size, old)| !is_archive(*size, old.len().saturating_sub(MOST_UNCOMMITTED)));
    let place_of = |path: &RelPath| match &audit.info_of(pages.project.tree.id(path)).section {
        Some(folder) if !folder.is_root() => folder.clone(),
        _ => path.clone(),
    };
    let mut places: Vec<RelPath> =
        sections.iter().flat_map(|it| &it.1).copied().map(place_of).collect();
    places.dedup();
    let modified = git.modified_within(&places)?;
    for (size, mut stale) in sections {
        stale.retain(|path| modified.binary_search(path).is_err());
        for path in stale.iter().filter(|_| !is_archive(size, stale.len())) {
            let message = format!("unchanged for over {} days", thresholds.stale_days);
            out.report(&CONTENT_STALE, Location::file(path), message);
        }
    }
    Ok(())
}
