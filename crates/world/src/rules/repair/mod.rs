//! What a dead link was probably meant to be, and the fixes that follow from that.
//!
//! A missing note is *unwritten* unless something shows a mistake: a note of that name in another
//! folder or of a close name, an embed, or a note that git knew. A free vault with many unwritten
//! notes *plans* by them, and there they are only advice.

mod close;
mod edits;
mod stub;

use std::sync::OnceLock;

use canonry_model::{Finding, Fix, Safety};
use canonry_project::file_names::{fold, last_segment, without_md};
use canonry_project::links::{NoteLink, Verdict};
use canonry_syntax::prose::folded_words;
use canonry_syntax::text::RelPath;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::base::some_names;
use crate::canvas::Canvas;
use crate::graph::{LinkEnd, NoteGraph};
use crate::slip::{self, Likeness};
use close::{CloseNames, MOST_CANDIDATES};
pub use edits::{quote_values, through_file_name};
use stub::Stubs;

/// With this many unwritten notes, linking to them is a habit.
const FEWEST_PLANNED: usize = 10;

/// One answer for each missing target, however many links it has.
pub struct Repairs<'a> {
    graph: &'a NoteGraph<'a>,
    by_target: FxHashMap<String, Diagnosis<'a>>,
    is_planning: bool,
    names: OnceLock<CloseNames<'a>>,
    common_headings: OnceLock<FxHashSet<String>>,
}

enum Diagnosis<'a> {
    /// The notes of that name, which are in other folders.
    WrongFolder(Vec<&'a RelPath>),
    Misspelled(Vec<(Likeness, &'a RelPath)>),
    /// Several notes have the name as an alias.
    SharedAlias,
    Lost(&'a RelPath),
    Renamed {
        was: &'a RelPath,
        now: &'a RelPath,
    },
    Unwritten {
        stub: Option<Fix>,
    },
}

/// A dead link, with the file that it is in.
type DeadLink<'l> = (&'l RelPath, NoteLink<'l>);

/// What all links to one missing note have in common.
fn target_key(link: &NoteLink) -> String {
    fold(without_md(&link.target))
}

impl<'a> Repairs<'a> {
    /// An editor that is `hurried` cannot wait for git.
    pub fn new(graph: &'a NoteGraph<'a>, canvases: &[Canvas], hurried: bool) -> Self {
        let mut dead: FxHashMap<String, Vec<DeadLink>> = FxHashMap::default();
        for id in graph.ids() {
            for (link, end) in graph.links(id) {
                if matches!(end, LinkEnd::Broken) && graph.note(id).shows(&link) {
                    dead.entry(target_key(&link)).or_default().push((graph.path(id), link));
                }
            }
        }
        for canvas in canvases {
            for (link, edge) in canvas.links() {
                if matches!(graph.end(&link, edge), LinkEnd::Broken) {
                    dead.entry(target_key(&link)).or_default().push((canvas.path, link));
                }
            }
        }
        let (by_target, names, common_headings) = Default::default();
        let mut repairs = Self { graph, by_target, is_planning: false, names, common_headings };
        if dead.is_empty() {
            return repairs;
        }
        let stubs = Stubs::new(graph);
        repairs.by_target = dead
            .into_par_iter()
            .map(|(target, links)| {
                let mistake = repairs.mistake(&target, &links, hurried);
                (
                    target,
                    mistake.unwrap_or_else(|| Diagnosis::Unwritten { stub: stubs.create(&links) }),
                )
            })
            .collect();
        let diagnoses = repairs.by_target.values();
        let unwritten = diagnoses.filter(|it| matches!(it, Diagnosis::Unwritten { .. })).count();
        // In Logseq a page needs no file, however few such pages there are.
        repairs.is_planning = !graph.vault.is_structured()
            && (graph.vault.is_logseq
                || unwritten >= FEWEST_PLANNED
                || hurried && misses_many(graph));
        repairs
    }

    fn names(&self) -> &CloseNames<'a> {
        self.names.get_or_init(|| CloseNames::of(self.graph))
    }

    fn mistake(&self, target: &str, links: &[DeadLink], hurried: bool) -> Option<Diagnosis<'a>> {
        let graph = self.graph;
        // A slash in the name of a page of Logseq's is no folder.
        let name = if graph.vault.is_logseq { target } else { last_segment(target) };
        let namesakes = self.names().exactly(name);
        // Each of a hundred folders may have its `index`, and the link means none of those. Nor
        // does a note that points to its namesake in another folder mean itself.
        let is_other = |path: &&RelPath| links.iter().any(|(from, _)| from != path);
        if namesakes.len() <= MOST_CANDIDATES && namesakes.iter().any(is_other) {
            return Some(Diagnosis::WrongFolder(namesakes.to_vec()));
        }
        let mut close = if namesakes.is_empty() { self.names().to(name) } else { Vec::new() };
        // A note that links to a name like its own does so because that is another note.
        close.retain(|&(_, path)| links.iter().all(|&(from, _)| from != path));
        if !close.is_empty() {
            Some(Diagnosis::Misspelled(close))
        } else if !graph.bearers(target).is_empty() {
            Some(Diagnosis::SharedAlias)
        } else if hurried {
            None
        } else {
            let was = graph.lost_note(name)?;
            Some(match graph.renamed_note(was) {
                Some(now) => Diagnosis::Renamed { was, now },
                None => Diagnosis::Lost(was),
            })
        }
    }

    pub fn offer(&self, link: &NoteLink, finding: &mut Finding) {
        let (graph, key, from) = (self.graph, target_key(link), finding.at.path.clone());
        let Some(diagnosis) = self.by_target.get(&key) else { return };
        let mut candidates = Vec::new();
        match diagnosis {
            Diagnosis::WrongFolder(paths) => {
                let is_sure = |path: &RelPath| {
                    paths.len() == 1 && *path != from && self.has_only_moved(link, path)
                };
                candidates.extend(paths.iter().map(|&path| (path, is_sure(path), false)));
            }
            Diagnosis::Misspelled(close) => {
                for &(likeness, path) in close {
                    // Without a label, the right spelling would change what the note says.
                    let has_text = link.is_markdown() || link.written.label.is_some();
                    let is_sure = match likeness {
                        Likeness::SameLetters => true,
                        Likeness::Slip => has_text,
                        Likeness::Near | Likeness::Plural => false,
                    };
                    let is_sure = is_sure && close.len() == 1 && fits_folder(link, path);
                    let keeps_text = matches!(likeness, Likeness::SameLetters | Likeness::Plural);
                    candidates.push((path, is_sure, keeps_text));
                }
            }
            Diagnosis::SharedAlias => {
                let bearers = graph.bearers(&key).iter().map(|&note| graph.name(note));
                finding.help(format!("it is an alias of {}", some_names(bearers, MOST_CANDIDATES)));
            }
            Diagnosis::Lost(path) => {
                let path = graph.project.display(path);
                finding.help(format!("git knew `{path}`, which has been deleted or renamed"));
            }
            // To git, two notes that are mostly one template are alike, so the names must agree too.
            Diagnosis::Renamed { was, now } => {
                candidates.push((now, extends_name(was, now) || extends_name(now, was), true));
            }
            Diagnosis::Unwritten { stub } => {
                finding.is_advice = self.is_planning && !link.written.is_image;
                // Stubs for all that is planned would only hide what is left to write.
                let safety = if self.is_planning { Safety::Choice } else { Safety::Review };
                finding.fixes.extend(stub.clone().map(|stub| Fix { safety, ..stub }));
            }
        }
        let (space, mut targets) = (graph.space(&from), Vec::new());
        for (path, is_sure, keeps_text) in candidates {
            let Some(target) = space.shortest_target(path) else { continue };
            if let Some(changes) = edits::retarget(graph, &from, link, path, keeps_text) {
                let safety = if is_sure { Safety::Review } else { Safety::Choice };
                let description = format!("correct the link ({} → {target})", link.target);
                finding.fix(Fix::new(safety, description, changes));
            }
            targets.push(target);
        }
        if !targets.is_empty() {
            finding.help(format!("did you mean `{}`?", targets.join("` or `")));
        }
        if !finding.is_advice || !finding.fixes.is_empty() {
            finding.fixes.extend(edits::unlink(&from, link));
        }
        finding.cause(key);
    }

    /// Whether `path`, the one note of that name, is surely what a link with a wrong folder meant.
    /// `Spells/Shield` does not mean `Items/Shield`.
    fn has_only_moved(&self, link: &NoteLink, path: &RelPath) -> bool {
        let name = path.stem();
        let is_distinct = name.contains(' ') && !name.contains(char::is_numeric);
        let written = link.target.rsplit_once('/').map_or("", |(folder, _)| folder);
        let folder = self.graph.vault.root.resolve(written);
        let is_gone = folder.is_some_and(|it| self.graph.project.tree.folder(&it).is_none());
        fits_folder(link, path) || is_distinct && is_gone
    }

    /// A link to a heading of `note` that is gone, while a note has that very name.
    pub fn offer_own_note(&self, link: &NoteLink, note: &RelPath, finding: &mut Finding) {
        let (graph, from) = (self.graph, finding.at.path.clone());
        let Some(heading) = link.anchor.as_deref().and_then(|it| it.rsplit('#').next()) else {
            return;
        };
        let name = fold(heading.trim());
        let &[own] = self.names().exactly(&name) else { return };
        // Many notes have a `History`, and none of these is the vault's note of that name.
        let is_common = self.common_headings.get_or_init(|| common_headings(graph)).contains(&name);
        if own == note || *own == from || is_common {
            return;
        }
        let ids = graph.note_of(note).zip(graph.note_of(own));
        let are_tied = ids.is_some_and(|(a, b)| graph.links_to(a, b) || graph.links_to(b, a));
        let is_sure = are_tied || name.contains(' ') || own.is_within(note.folder());
        finding.help(format!("`{}` is a note of its own", own.stem()));
        if let Some(change) = edits::to_whole_note(graph, &from, link, own) {
            let safety = if is_sure { Safety::Review } else { Safety::Choice };
            finding.fix(Fix::new(safety, format!("link to the note {}", own.stem()), [change]));
        }
    }
}

/// Whether the name of `longer` has every word of that of `shorter`.
fn extends_name(shorter: &RelPath, longer: &RelPath) -> bool {
    let words = folded_words(longer.stem());
    folded_words(shorter.stem()).iter().all(|word| words.contains(word))
}

/// Whether the link names no folder, or the one that holds `path` but for what sorts it.
fn fits_folder(link: &NoteLink, path: &RelPath) -> bool {
    let bare = |name: &str| slip::essence(name.trim_start_matches(|c: char| !c.is_alphabetic()));
    let written = link.target.rsplit('/').nth(1).filter(|name| !matches!(*name, "" | "." | ".."));
    written.is_none_or(|name| {
        !bare(name).is_empty() && bare(name) == bare(last_segment(path.folder()))
    })
}

/// The folded headings that several notes have.
fn common_headings(graph: &NoteGraph) -> FxHashSet<String> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for heading in graph.ids().flat_map(|id| &graph.note(id).sections.headings) {
        *counts.entry(fold(&heading.text)).or_default() += 1;
    }
    counts.retain(|_, count| *count > 2);
    counts.into_keys().collect()
}

/// Whether the vault as a whole has many missing notes, for a run that follows only one note's links.
fn misses_many(graph: &NoteGraph) -> bool {
    let mut missing = FxHashSet::default();
    for id in graph.ids() {
        let edges = graph.index.in_vault(graph.project.tree.id(graph.path(id))).own;
        for edge in edges.iter().filter(|edge| edge.verdict == Verdict::Missing) {
            if let Some(link) = graph.note(id).link(edge.link as usize)
                && matches!(graph.end(&link, edge), LinkEnd::Broken)
                && missing.insert(target_key(&link))
                && missing.len() >= FEWEST_PLANNED
            {
                return true;
            }
        }
    }
    false
}
