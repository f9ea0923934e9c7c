//! What a dead link was probably meant to be, and the fixes that follow from that.

mod close;
mod stub;

use canonry_model::{Change, Finding, Fix, Safety};
use canonry_syntax::text::{RelPath, Span};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::base::some_names;
use crate::atlas::{Atlas, Lead, NoteId};
use crate::note::{Link, Place};
use crate::resolver::{fold, last_segment, without_md};
use close::CloseNames;

const MOST_CANDIDATES: usize = 5;
const IN_A_DESTINATION: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'%').add(b'<').add(b'>');

/// One answer for each missing target, however many links it has.
pub struct Repairs<'a> {
    atlas: &'a Atlas<'a>,
    by_target: FxHashMap<String, Repair<'a>>,
}

struct Repair<'a> {
    close: Vec<&'a RelPath>,
    stub: Option<Fix>,
}

/// What all links to one missing note have in common.
fn target_key(link: &Link) -> String {
    fold(without_md(&link.target))
}

impl<'a> Repairs<'a> {
    pub fn new(atlas: &'a Atlas<'a>) -> Self {
        let mut links: FxHashMap<String, Vec<(NoteId, &Link)>> = FxHashMap::default();
        for id in atlas.ids() {
            for (link, lead) in atlas.links(id) {
                if matches!(lead, Lead::Broken) && !link.is_quiet() {
                    links.entry(target_key(link)).or_default().push((id, link));
                }
            }
        }
        let names = if links.is_empty() { CloseNames::default() } else { CloseNames::of(atlas) };
        let repairs = links.into_par_iter().map(|(target, links)| {
            let mut close = names.to(last_segment(&target));
            // `Act I` links to `Act II` because that is another note.
            close.retain(|&path| links.iter().all(|&(id, _)| atlas.path(id) != path));
            let is_new = close.is_empty() && atlas.bearers(&target).is_empty();
            (target, Repair { close, stub: is_new.then(|| stub::create(atlas, &links)).flatten() })
        });
        Self { atlas, by_target: repairs.collect() }
    }

    pub fn offer(&self, id: NoteId, link: &Link, finding: &mut Finding) {
        let (atlas, key) = (self.atlas, target_key(link));
        let Some(Repair { close, stub }) = self.by_target.get(&key) else { return };
        let from = atlas.path(id);
        let targets: Vec<String> =
            close.iter().filter_map(|path| atlas.resolver.shortest_target(path, from)).collect();
        let bearers = atlas.bearers(&key).iter().map(|&note| atlas.name(note));
        if !targets.is_empty() {
            finding.help(format!("did you mean `{}`?", targets.join("` or `")));
        } else if bearers.len() > 0 {
            finding.help(format!("it is an alias of {}", some_names(bearers, MOST_CANDIDATES)));
        }
        let safety = if close.len() == 1 { Safety::Review } else { Safety::Choice };
        finding.fixes.extend(targets.iter().filter_map(|target| {
            let description = format!("correct the link ({} → {target})", link.target);
            Some(Fix::new(safety, description, [retarget(atlas, id, link, target)?]))
        }));
        finding.fixes.extend(stub.clone());
        finding.fixes.extend(unlink(atlas, id, link));
        finding.cause(key);
    }
}

/// `[[Alias]]` becomes `[[File|Alias]]`.
pub fn through_file_name(atlas: &Atlas, id: NoteId, link: &Link, note: NoteId) -> Option<Fix> {
    let target = atlas.resolver.shortest_target(atlas.path(note), atlas.path(id))?;
    let mut changes = vec![retarget(atlas, id, link, &target)?];
    if link.text.is_none() && !link.is_markdown {
        let pipe = if link.place == Place::Table { "\\|" } else { "|" };
        let end = Span::at(link.span.end() - "]]".len());
        changes.push(Change::Edit(atlas.at(id, end), format!("{pipe}{}", link.target)));
    }
    Some(Fix::safe(format!("link {} to its note, {target}", link.target), changes))
}

fn retarget(atlas: &Atlas, id: NoteId, link: &Link, target: &str) -> Option<Change> {
    let written = match link.place {
        _ if link.is_markdown => {
            without_md(target).chars().map(encoded).collect::<String>() + ".md"
        }
        Place::FrontMatter(Some('\'')) => target.replace('\'', "''"),
        Place::FrontMatter(_) if target.contains(['"', '\\']) => return None,
        _ => target.to_owned(),
    };
    Some(Change::Edit(atlas.at(id, link.target_span?), written))
}

/// A character as a Markdown destination has it. Obsidian leaves all but ASCII as it is.
fn encoded(c: char) -> String {
    let text = c.to_string();
    if c.is_ascii() { utf8_percent_encode(&text, IN_A_DESTINATION).to_string() } else { text }
}

fn unlink(atlas: &Atlas, id: NoteId, link: &Link) -> Option<Fix> {
    let text = link.text.as_deref().unwrap_or(&link.target).trim();
    let change = Change::Edit(atlas.at(id, link.span), text.to_owned());
    (!link.is_markdown && matches!(link.place, Place::Body | Place::Table))
        .then(|| Fix::choice(format!("unlink {}", link.target), [change]))
}
