//! The registry is well-formed, and every id is spelled right and declared once.

use canonry_model::{Location, Rule, Severity};
use rustc_hash::FxHashMap;

use super::base::{GENERAL, REGISTRY, TIDE};
use crate::conflict::{Conflict, Conflicts};
use canonry_game::unikit::ids::{self, IdKind};
use canonry_game::unikit::mentions::Mention;
use canonry_game::unikit::workspace::{Doc, Workspace};

pub static REGISTRY_INVALID: Rule = Rule {
    name: "gd-registry-invalid",
    severity: Severity::Error,
    summary: "GD-IDS.yaml is not YAML, or has a value that its key does not take",
    why: "Every other check compares with the registry, so nothing is compared with such a value.",
    bad: &[(REGISTRY, "version: 2\nsystems: [{ id: SYS-tide, doc_status: final }]\n")],
    good: &[(REGISTRY, "version: 2\nsystems: [{ id: SYS-tide, doc_status: skeleton }]\n")],
    ..GENERAL
};

pub static ID_MALFORMED: Rule = Rule {
    name: "gd-id-malformed",
    summary: "An id with the wrong prefix, letter case or separator",
    why: "People and tools find an id by searching for it, and miss one that is spelled otherwise.",
    fix: Some("Review: in a document, writes the id with a capital prefix and hyphens."),
    bad: &[(TIDE, "Each wave moves the ENT_crab.\n")],
    good: &[(TIDE, "Each wave moves the ENT-crab, which the code calls ENT_CRAB.\n")],
    ..GENERAL
};

pub static ID_DUPLICATE: Rule = Rule {
    name: "gd-id-duplicate",
    severity: Severity::Error,
    summary: "One id given to two things",
    why: "Whatever cites the id may mean either of them.",
    fix: Some("Review: gives the later of two criteria a number that its file has never used."),
    bad: &[(TIDE, "## H. Criteria\n\n- AC-tide-1: it rises.\n- AC-tide-1: it falls.\n")],
    good: &[(
        TIDE,
        "## H. Criteria\n\n- AC-tide-1: it rises.\n- AC-tide-4: it undoes AC-tide-1.\n",
    )],
    ..GENERAL
};

pub(super) fn in_registry(workspace: &Workspace, out: &mut Conflicts) {
    let registry = &workspace.registry;
    for problem in &registry.problems {
        let at = workspace.in_registry(problem.span);
        out.report(&REGISTRY_INVALID, at, problem.row.as_deref(), problem.message.clone());
    }
    for row in registry.live_rows().filter(|row| !row.kind.admits(&row.written.value)) {
        malformed(workspace.in_registry(row.written.span), &row.written.value, row.kind, out);
    }
    for row in &registry.repeats {
        let Some(first) = registry.get(&row.id) else { continue };
        let [at, first] = [row, first].map(|row| workspace.in_registry(row.written.span));
        duplicate(at, first, &row.id, row.kind, out);
    }
}

pub(super) fn in_document(doc: &Doc, out: &mut Conflicts) {
    let mut declared = FxHashMap::default();
    let mut highest = FxHashMap::default();
    let depth = |mention: &Mention| doc.page.passages[mention.passage].depth;
    let mut least_depths: FxHashMap<&str, usize> = FxHashMap::default();
    for mention in doc.mentions.iter().filter(|mention| declares_whole_id(doc, mention)) {
        let least = least_depths.entry(&mention.id).or_insert(usize::MAX);
        // An item at the top of a list is no deeper than a heading or a row.
        *least = depth(mention).max(1).min(*least);
    }
    for mention in &doc.mentions {
        let at = || doc.page.at(mention.span);
        if !mention.kind.admits(mention.spelling()) {
            let is_mendable = mention.is_editable && mention.kind.admits(&mention.id);
            malformed(at(), mention.spelling(), mention.kind, out)
                .rewrite_if(is_mendable, &mention.id);
        }
        let Some(opened) = mention.opens.filter(|_| declares_whole_id(doc, mention)) else {
            continue;
        };
        // A nested item speaks of what an outer one declares.
        if depth(mention) > least_depths[mention.id.as_str()] {
            continue;
        }
        let (first, block) =
            *declared.entry((&mention.id, opened.form)).or_insert((mention.span, opened.span));
        if first != mention.span && !block.covers(mention.span) {
            let conflict = duplicate(at(), doc.page.at(first), &mention.id, mention.kind, out);
            if mention.kind == IdKind::Criterion {
                let fresh = next_criterion(doc, mention, &mut highest);
                conflict.apply(format!("renumber the later {} as {fresh}", mention.id));
                conflict.rewrite_if(mention.is_editable, &fresh);
            }
        }
    }
}

/// Not so for a malformed id, which has its own finding, nor for a part such as `AC-tide-1.2`.
fn declares_whole_id(doc: &Doc, mention: &Mention) -> bool {
    let part = doc.page.text[mention.span.end()..].strip_prefix('.');
    let is_part = part.is_some_and(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    mention.declares && mention.kind.admits(&mention.id) && !is_part
}

/// History and comments count too, so that a retired number is not used again.
fn next_criterion<'d>(
    doc: &Doc,
    like: &'d Mention,
    highest: &mut FxHashMap<&'d str, u64>,
) -> String {
    let slug = ids::slug(&like.id);
    let number = highest.entry(slug).or_insert_with(|| {
        let all = ids::all_of(IdKind::Criterion, &doc.page.text).filter(|id| ids::slug(id) == slug);
        all.filter_map(|id| id.rsplit('-').next()?.parse().ok()).max().unwrap_or(0)
    });
    *number = number.saturating_add(1);
    format!("AC-{slug}-{number}")
}

pub(super) fn malformed<'o>(
    at: Location,
    written: &str,
    kind: IdKind,
    out: &'o mut Conflicts,
) -> &'o mut Conflict {
    let id = ids::fold(written);
    if kind.admits(&id) {
        let message = format!("`{written}` is a misspelling of {id}");
        out.report(&ID_MALFORMED, at, id.as_str(), message)
            .apply(format!("write `{written}` as {id}"))
    } else {
        let pattern = kind.pattern();
        let message = format!("`{written}` does not have the form `{pattern}`");
        out.report(&ID_MALFORMED, at, written, message)
            .author(format!("choose an id of the form `{pattern}`"))
    }
}

fn duplicate<'o>(
    at: Location,
    first: Location,
    id: &str,
    kind: IdKind,
    out: &'o mut Conflicts,
) -> &'o mut Conflict {
    let conflict = out.report(&ID_DUPLICATE, at, id, format!("{id} is declared a second time"));
    conflict.related(first, "first declared here");
    if kind.is_numbered() {
        conflict.apply(format!("give the later {id} a number that was never used"))
    } else {
        conflict.author(format!("merge the two, or give the later {id} an id of its own"))
    }
}
