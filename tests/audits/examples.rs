//! Holds every rule to its declaration: the bad example fires, and the good one does not.

use canonry_content as content;
use canonry_coverage as coverage;
use canonry_design as design;
use canonry_engine::audits::KINDS;
use canonry_model::{AuditKind, Example, FILE_UNREADABLE, Rule};
use canonry_placement as placement;
use canonry_world as world;

use crate::testing::{Sandbox, findings};

/// Rules that read git's history. Their examples are committed, years before the date of the run.
const NEED_GIT: &[&str] = &["content-draft-committed", "content-stale"];

/// Rules whose examples cannot be just files of UTF-8 text. Their own modules test them.
const NEED_MORE_THAN_TEXT: &[&str] = &[
    "encoding-mismatch",
    "img-404-live",
    "link-external-dead",
    "link-external-redirect",
    "lore-plausibility",
    "url-removed",
];

fn fires(kind: &AuditKind, rule: &Rule, example: Example) -> bool {
    let sandbox = Sandbox::new(&[kind.smallest_project, example].concat());
    if NEED_GIT.contains(&rule.name) {
        sandbox.commit();
    }
    findings(&sandbox.json(kind.name)).any(|finding| finding["rule"] == rule.name)
}

fn assert_examples_hold(kind: &AuditKind) {
    let clean = Sandbox::new(kind.smallest_project).json(kind.name);
    assert_eq!(clean["audits"][0]["verdict"], "pass", "{clean:#}");

    let mut faults = Vec::new();
    for &rule in kind.rules {
        if NEED_MORE_THAN_TEXT.contains(&rule.name)
            || rule == &FILE_UNREADABLE && kind.name != content::KIND.name
        {
            continue;
        }
        if !fires(kind, rule, rule.bad) {
            faults.push(format!("{}: the bad example does not fire", rule.name));
        }
        if fires(kind, rule, rule.good) {
            faults.push(format!("{}: the good example fires", rule.name));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn content_examples_hold() {
    assert_examples_hold(&content::KIND);
}

#[test]
fn world_examples_hold() {
    assert_examples_hold(&world::KIND);
}

#[test]
fn design_examples_hold() {
    assert_examples_hold(&design::KIND);
}

#[test]
fn coverage_examples_hold() {
    assert_examples_hold(&coverage::KIND);
}

#[test]
fn placement_examples_hold() {
    assert_examples_hold(&placement::KIND);
}

#[test]
fn rule_names_are_unique() {
    let rules = KINDS.iter().flat_map(|kind| kind.rules).filter(|&&rule| rule != &FILE_UNREADABLE);
    let mut names: Vec<&str> = rules.map(|rule| rule.name).collect();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}
