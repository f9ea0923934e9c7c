//! Where no generator is known, or code makes the URLs, resolution can be wrong as a whole. When
//! most links of one kind fail there, the guess is withdrawn and they are all unknown.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};

use canonry_model::{Findings, Rule};
use canonry_project::links::{Edge, LinkIndex, LinkSource, Verdict};
use canonry_project::outline::{Form, Link};
use canonry_project::url::extension_of;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::written::{FileLinks, target_of};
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
struct Membership {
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
    fn of(edge: &Edge, source: &LinkSource, link: &Link) -> Option<Self> {
        let on = source.space.origin().on;
        if on.is_some_and(|on| !on.page.is_guessed) || link.form == Form::Computed {
            return None;
        }
        let path =
            &link.url[..memchr::memchr2(b'#', b'?', link.url.as_bytes()).unwrap_or(link.url.len())];
        let group = match (path.starts_with('/'), link.is_image) {
            (true, false) => Some(Group::RootedLinks),
            (true, true) => Some(Group::RootedImages),
            (false, false) if !path.is_empty() && extension_of(path).is_none() => {
                Some(Group::BareRelativeLinks)
            }
            (false, _) => None,
        };
        let identity = match (edge.verdict, target_of(edge)) {
            (Verdict::Missing, _) => hash(source.resolve(link).miss?.sought),
            (_, Some(target)) => hash(target),
            (_, None) => hash(path),
        };
        let fragment = match link.url.split_once('#') {
            Some((_, id)) if edge.verdict.reaches_target() && !link.is_image && !id.is_empty() => {
                Some(hash((identity, id)))
            }
            _ => None,
        };
        Some(Self {
            pool: on.map(|on| on.site as u32),
            path: group.map(|group| (group, identity)),
            fragment,
            failure: match edge.verdict {
                Verdict::Missing => group,
                Verdict::MissingId => Some(Group::Fragments),
                _ => None,
            },
        })
    }

    /// One for each of `edges`.
    fn of_all<'e>(index: LinkIndex, edges: impl Iterator<Item = &'e Edge>) -> Vec<Option<Self>> {
        let mut all = Vec::new();
        index.visit(edges, |edge, source, link| all.push(Self::of(edge, source, &link)));
        all
    }

    fn groups(self) -> impl Iterator<Item = (Group, u32)> {
        self.path.into_iter().chain(self.fragment.map(|id| (Group::Fragments, id)))
    }
}

/// Whether the links of other files could withdraw a fault among these.
pub fn may_arise(index: LinkIndex, files: &[FileLinks]) -> bool {
    files.iter().any(|file| {
        let broken = file.edges().filter(|edge| edge.verdict.is_broken());
        Membership::of_all(index, broken).iter().flatten().any(|member| member.failure.is_some())
    })
}

/// Makes each group that mostly fails unknown, and returns a line on each.
pub fn withdraw(index: LinkIndex, files: &mut [FileLinks], out: &mut Findings) -> Vec<String> {
    if !may_arise(index, files) {
        return Vec::new();
    }
    let groups = files
        .par_iter()
        .fold(Tallies::new, |tallies, file| tally(tallies, index, file))
        .reduce(Tallies::new, merged);
    let tallies = groups
        .into_iter()
        .map(|(key, all)| (key, (all.values().filter(|fails| **fails).count(), all.len())));
    let doubted: BTreeMap<_, _> =
        tallies.filter(|&(_, (failed, all))| failed >= MIN_FAILURES && failed * 2 > all).collect();
    let is_doubted = |member: Membership| {
        member.groups().any(|(group, _)| doubted.contains_key(&(member.pool, group)))
    };
    if !doubted.is_empty() {
        files.par_iter_mut().for_each(|file| {
            for (member, place) in Membership::of_all(index, file.edges()).into_iter().zip(0..) {
                if member.is_some_and(is_doubted) {
                    file.doubted.push(place);
                }
            }
        });
    }
    let line = |((_, group), (failed, all)): ((_, Group), (usize, usize))| {
        let (name, rule) = group.name_and_rule();
        let line = format!(
            "{failed} of {all} {name} lead nowhere, so the site is probably built in another way and they \
             are unknown; set `framework` under [content.links] to have them judged"
        );
        out.partly_assessed(rule, &line);
        line
    };
    doubted.into_iter().map(line).collect()
}

/// For each group of each pool, its distinct members and whether each fails.
type Tallies = BTreeMap<(Option<u32>, Group), FxHashMap<u32, bool>>;

fn tally(mut tallies: Tallies, index: LinkIndex, file: &FileLinks) -> Tallies {
    for member in Membership::of_all(index, file.edges()).into_iter().flatten() {
        for (group, identity) in member.groups() {
            let fails =
                tallies.entry((member.pool, group)).or_default().entry(identity).or_default();
            *fails |= member.failure == Some(group);
        }
    }
    tallies
}

fn merged(mut tallies: Tallies, more: Tallies) -> Tallies {
    for (group, members) in more {
        let known = tallies.entry(group).or_default();
        for (identity, fails) in members {
            *known.entry(identity).or_default() |= fails;
        }
    }
    tallies
}
