//! What keeps every fragment's target when a heading gets other words. Besides its own id, those
//! of equal headings may change, since they are numbered in turn.

use std::collections::BTreeMap;

use canonry_syntax::text::{RelPath, Span};

use super::spelling::IN_NOTE;
use super::{AnchorAt, Edge, LinkIndex, LinkSource, Relink, Resolver, Space, Verdict};
use crate::outline::{Form, Link, heading_key};
use crate::sites::ANY;
use crate::url::{decoded, encoded, encoded_among};
use crate::{Edits, Project, Shifts};

/// One way in which a link has to work afterwards.
struct Demand<'r> {
    /// Follows links as the project will be.
    source: LinkSource<'r>,
    space: Space,
    /// Where the anchor is then; `None` if only a guess at the site's ids found it.
    anchor: Option<AnchorAt>,
}

/// The links whose fragments the `edits` of `file` would lead astray, sorted by file and place.
/// `text` is that of `file` after them.
pub fn refragment(project: &Project, file: &RelPath, text: &str, edits: &Edits) -> Vec<Relink> {
    let resolvers = [Resolver::new(project), Resolver::assuming(project, file, text)];
    let [before, after] = resolvers.each_ref().map(LinkIndex::new);
    let shifts = edits.shifts();
    let mut by_link: BTreeMap<(RelPath, Span), Vec<_>> = BTreeMap::new();
    let mut edges = before.incoming_through(project.tree.id(file));
    edges.retain(|edge| edge.verdict == Verdict::Ok);
    before.visit(&edges, |edge, source, link| {
        if link.url.contains('#') {
            let anchor = source.resolve(&link).anchor.map(|it| shifted(project, &shifts, it));
            by_link.entry((source.path().clone(), edge.at)).or_default().push((*edge, anchor));
        }
    });

    let mut relinks = Vec::new();
    for ((file, at), edges) in by_link {
        let first = edges[0].0;
        let Some(old_source) = before.source(&first) else { continue };
        let link = old_source.outline.link(first.link as usize);
        let demand = |(edge, anchor): (Edge, _)| {
            Some(Demand { source: after.source(&edge)?, space: edge.space, anchor })
        };
        let demands: Vec<Demand> = edges.into_iter().filter_map(demand).collect();
        let meets_all = |url: &str| demands.iter().all(|it| it.is_met_by(&Link { url, ..link }));
        if meets_all(link.url) {
            continue;
        }
        let (path, _) = link.url.split_once('#').unwrap_or_default();
        let fragments = demands.iter().flat_map(|demand| demand.fragments(after.resolver, &link));
        let url = fragments.map(|it| format!("{path}#{it}")).find(|url| meets_all(url));
        relinks.push(Relink { file, at, edit: url.and_then(|url| link.edit_to(&url)) });
    }
    relinks
}

/// Only the start of the result is exact.
fn shifted(project: &Project, shifts: &Shifts, anchor: AnchorAt) -> AnchorAt {
    // An edit that starts where the heading does, as under a line of dashes, does not shift it.
    let start = shifts.after(&project.tree.path(anchor.file), anchor.span.start());
    AnchorAt { span: Span::at(start), ..anchor }
}

fn is_same(a: AnchorAt, b: AnchorAt) -> bool {
    a.file == b.file && a.span.start() == b.span.start()
}

impl Demand<'_> {
    fn is_met_by(&self, link: &Link) -> bool {
        let found = self.source.resolve(link);
        match self.anchor {
            Some(wanted) => found.anchor.is_some_and(|reached| is_same(reached, wanted)),
            None => found.verdict == Verdict::Ok,
        }
    }

    /// The ways in which `link` may name the anchor afterwards, the best first.
    fn fragments(&self, resolver: &Resolver, link: &Link) -> Vec<String> {
        let Some(anchor) = self.anchor else { return Vec::new() };
        let file = resolver.project.tree.path(anchor.file);
        let outline = resolver.outline(&file).unwrap_or_default();
        let mut earlier: Vec<&str> = Vec::new();
        for heading in outline.headings().filter(|it| it.span.start() <= anchor.span.start()) {
            earlier.push(heading.text);
        }
        let words = earlier.pop().unwrap_or_default();
        if self.space == Space::Vault || link.form == Form::Wiki {
            return in_a_note(link, words, &earlier);
        }
        let target = self.source.resolve(link).target;
        let origin = self.source.space.origin();
        let ids = target.and_then(|target| resolver.ids_behind(origin, link, &target));
        let Some(ids) = ids else { return Vec::new() };
        let mut named: Vec<&str> =
            ids.written().into_iter().filter(|it| is_same(it.1, anchor)).map(|it| it.0).collect();
        named.sort_by_key(|id| !ids.is_made_of(id, words));
        named.into_iter().map(encoded).collect()
    }
}

/// A note's heading is named by its words, after those of any headings above it that tell it apart.
fn in_a_note(link: &Link, words: &str, earlier: &[&str]) -> Vec<String> {
    let (_, written) = link.url.split_once('#').unwrap_or_default();
    let parts: Vec<&str> = written.split('#').collect();
    let spelled = |words: &str| {
        let words = without_marks(words);
        if link.form == Form::Wiki { words } else { encoded_among(&words, IN_NOTE) }
    };
    let with = |index: usize, words: &str| {
        let (mut parts, words) = (parts.clone(), spelled(words));
        parts[index] = &words;
        parts.join("#")
    };
    let last = parts.len() - 1;
    let mut fragments = vec![with(last, words)];
    // Otherwise it is a heading above the anchor that has changed, or has become its equal.
    let is_written =
        |words: &str| parts.iter().any(|it| heading_key(&decoded(it)) == heading_key(words));
    for above in earlier.iter().rev().filter(|words| !is_written(words)) {
        fragments.extend((0..last).map(|index| with(index, above)));
    }
    for above in earlier.iter().rev() {
        fragments.push(format!("{}#{}", spelled(above), spelled(words)));
    }
    fragments
}

/// A heading as Obsidian puts it into a link.
pub(super) fn without_marks(heading: &str) -> String {
    let words = heading.split(|c: char| c.is_whitespace() || "#|^:[]\\\"".contains(c) || c == ANY);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
