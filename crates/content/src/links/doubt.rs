//! Where no generator is known, or code makes the URLs, resolution can be wrong as a whole. When
//! most links of one kind fail there, the guess is withdrawn and they are all unknown.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};

use canonry_model::{Findings, Rule};
use canonry_project::links::{Place, Resolution, Verdict};
use canonry_project::outline::{Destination, Form};
use canonry_project::url::extension_of;
use canonry_syntax::text::RelPath;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::records::{FileRecords, Standing};
use super::{IMG_PATH_BROKEN, LINK_ANCHOR_BROKEN, LINK_INTERNAL_BROKEN};

/// Fewer failures than this are taken as they are.
const MIN_FAILURES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    RootedLinks,
    RootedImages,
    BareRelativeLinks,
    Fragments,
}

/// The groups in which a destination counts.
#[derive(Clone, Copy)]
pub struct Membership {
    /// The site whose guessed pages hold it, or none for generic files.
    pool: Option<u32>,
    /// The group of its path, and what tells that path from others.
    path: Option<(Group, u32)>,
    /// What tells its fragment from others, if its path was found.
    fragment: Option<u32>,
    /// The group in which it fails.
    failure: Option<Group>,
}

/// Short, since every link keeps two; a rare collision moves a count by one.
fn hash(value: impl Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32
}

impl Group {
    fn name_and_rule(self) -> (&'static str, &'static Rule) {
        match self {
            Self::RootedLinks => ("root-relative links", &LINK_INTERNAL_BROKEN),
            Self::RootedImages => ("root-relative images", &IMG_PATH_BROKEN),
            Self::BareRelativeLinks => {
                ("relative links without an extension", &LINK_INTERNAL_BROKEN)
            }
            Self::Fragments => ("fragments", &LINK_ANCHOR_BROKEN),
        }
    }
}

impl Membership {
    pub fn of(
        place: &Place,
        link: &Destination,
        found: &Resolution,
        target: Option<&RelPath>,
    ) -> Option<Self> {
        if place.on.is_some_and(|on| !on.page.is_guessed) || link.form == Form::Computed {
            return None;
        }
        let path = link.url.split(['#', '?']).next().unwrap_or_default();
        let group = match (path.starts_with('/'), link.is_image) {
            (true, false) => Some(Group::RootedLinks),
            (true, true) => Some(Group::RootedImages),
            (false, false) if !path.is_empty() && extension_of(path).is_none() => {
                Some(Group::BareRelativeLinks)
            }
            (false, _) => None,
        };
        let identity = match (&found.verdict, target) {
            (Verdict::Missing(miss), _) => miss.sought.as_str(),
            (_, target) => target.map_or(path, |target| target.as_str()),
        };
        let is_found =
            matches!(found.verdict, Verdict::Ok | Verdict::UnknownId | Verdict::MissingId);
        let fragment =
            link.url.split_once('#').filter(|(_, id)| is_found && !link.is_image && !id.is_empty());
        Some(Self {
            pool: place.on.map(|on| on.site as u32),
            path: group.map(|group| (group, hash(identity))),
            fragment: fragment.map(|(_, id)| hash((identity, id))),
            failure: match found.verdict {
                Verdict::Missing(_) => group,
                Verdict::MissingId => Some(Group::Fragments),
                _ => None,
            },
        })
    }

    fn groups(self) -> impl Iterator<Item = (Group, u32)> {
        self.path.into_iter().chain(self.fragment.map(|id| (Group::Fragments, id)))
    }
}

/// Whether the links of other files could withdraw a fault among these.
pub fn may_arise(files: &[FileRecords]) -> bool {
    files
        .iter()
        .flat_map(|file| &file.records)
        .any(|it| it.membership.is_some_and(|it| it.failure.is_some()))
}

/// Makes each group that mostly fails unknown, and returns a line on each.
pub fn withdraw(files: &mut [FileRecords], out: &mut Findings) -> Vec<String> {
    if !may_arise(files) {
        return Vec::new();
    }
    let mut groups: BTreeMap<(Option<u32>, Group), FxHashMap<u32, bool>> = BTreeMap::new();
    for member in files.iter().flat_map(|file| &file.records).filter_map(|record| record.membership)
    {
        for (group, identity) in member.groups() {
            *groups.entry((member.pool, group)).or_default().entry(identity).or_default() |=
                member.failure == Some(group);
        }
    }
    let tallies = groups
        .into_iter()
        .map(|(key, all)| (key, (all.values().filter(|fails| **fails).count(), all.len())));
    let doubted: BTreeMap<_, _> =
        tallies.filter(|&(_, (failed, all))| failed >= MIN_FAILURES && failed * 2 > all).collect();
    for record in files.iter_mut().flat_map(|file| &mut file.records) {
        let Some(member) = record.membership else { continue };
        if member.groups().any(|(group, _)| doubted.contains_key(&(member.pool, group))) {
            record.standing = Standing::Unknown;
            record.fault.take_if(|fault| fault.found.is_broken());
        }
    }
    let line = |((_, group), (failed, all)): ((_, Group), (usize, usize))| {
        let (name, rule) = group.name_and_rule();
        let line = format!(
            "{failed} of {all} {name} lead nowhere, so the site is probably built in another way and they \
             are unknown; set `framework` under [content.links] to have them judged"
        );
        out.not_assessed(rule, &line);
        line
    };
    doubted.into_iter().map(line).collect()
}
