//! What is kept of the design document of one system.

use std::hash::{Hash, Hasher};

use canonry_syntax::text::Span;
use canonry_syntax::{Document, Heading, Headings, Node};
use rustc_hash::FxHasher;

use super::Status;
use crate::placeholders::placeholders_in;
use crate::substance::{comments_in, substance};
use crate::{DesignValue, SectionRole, knobs};

pub struct Gdd {
    pub title: Option<String>,
    pub status: Option<Status>,
    /// The role of each section, at any depth.
    pub roles: Vec<SectionRole>,
    /// A `##` title is not English and not known, so it could be that of any section.
    pub has_unread_title: bool,
    /// Each `[To be designed]`, with the role of its `##` section.
    pub placeholders: Vec<(SectionRole, Span)>,
    pub knobs: Vec<DesignValue>,
    /// Differs between two revisions if what other systems build on does.
    pub rules_digest: u64,
}

impl Gdd {
    pub fn read(doc: &Document) -> Self {
        let headings = Headings::of(doc, Node::plain);
        let roles_of = |heading: &Heading| SectionRole::of_title(&heading.text);
        let sections = || headings.iter().filter(|heading| heading.level > 1);
        let is_unread = |heading: &Heading| {
            let is_foreign = |c: char| c.is_alphabetic() && !c.is_ascii();
            heading.text.contains(is_foreign) && roles_of(heading).is_empty()
        };

        let mut placeholders = Vec::new();
        for found in placeholders_in(doc) {
            let section = headings.over(found.start()).find(|heading| heading.level == 2);
            let role = section.and_then(|heading| roles_of(heading).first().copied());
            if let Some(role) = role {
                placeholders.push((role, found));
            }
        }

        let comments = comments_in(doc);
        let mut digest = FxHasher::default();
        for section in sections().filter(|heading| heading.level == 2) {
            // A section of no known role may hold anything.
            let roles = roles_of(section);
            if roles.is_empty() || roles.into_iter().any(SectionRole::lays_down_rules) {
                substance(doc.text, &comments, section.section).hash(&mut digest);
            }
        }

        Self {
            title: headings.iter().find(|it| it.level == 1).map(|it| it.text.clone()),
            status: Status::in_header(doc),
            roles: sections().flat_map(roles_of).collect(),
            has_unread_title: sections().any(|heading| heading.level == 2 && is_unread(heading)),
            placeholders,
            knobs: knobs(doc),
            rules_digest: digest.finish(),
        }
    }
}
