//! The links that a move bears on, and whose new spelling cannot be proved by following it. They
//! are rewritten by the arithmetic of paths alone.

use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;

use super::{Edge, LinkIndex, LinkSource, Resolver, Space, spelling};
use crate::outline::{Form, Link};
use crate::url::{extension_of, joined};
use crate::{Edits, Moves, Project};

/// A generator that builds only the pages of its list would drop a moved one, and with it every
/// link that leads there. So such lists are brought up to date before anything is followed.
pub fn rebase_listings(project: &Project, moves: &Moves, edits: &mut Edits) {
    let resolver = Resolver::new(project);
    let index = LinkIndex::new(&resolver);
    for file in project.documents().iter().filter(|file| project.sites.is_listing(file)) {
        index.visit(&index.outgoing(project.tree.id(file)), |_, source, link| {
            let (written, _) = source.space.split(&link);
            if let Some((span, text)) = edit(source, &link, by_files(&written, file, moves)) {
                edits.set(file, span, text);
            }
        });
    }
}

/// Keeps the relative links that name no source, such as those to what a build makes, on their way.
pub fn rebase_sourceless(before: &Project, after: &Project, moves: &Moves, edits: &mut Edits) {
    let resolvers = [before, after].map(Resolver::new);
    let index = LinkIndex::new(&resolvers[0]);
    let is_sourceless = |edge: &Edge| {
        edge.target.is_none()
            && !edge.verdict.is_broken()
            && edge.file == edge.page
            && edge.space != Space::Vault
            && matches!(edge.form, Form::Markdown | Form::Html | Form::Component | Form::Include)
    };
    let in_file = |file: &RelPath| {
        let mut found = Vec::new();
        let outgoing = index.in_browser(before.tree.id(file));
        index.visit(outgoing.own.iter().filter(|edge| is_sourceless(edge)), |_, source, link| {
            let (written, _) = source.space.split(&link);
            let names_file = extension_of(&written).is_some_and(|it| it != "html");
            let path = match source.space.origin().on {
                Some(on) if !names_file && link.form != Form::Include => {
                    let later = resolvers[1].origin(&moves.renamed(file)).and_then(|it| it.on);
                    later
                        .and_then(|it| by_urls(&written, file, [&on.page.url, &it.page.url], moves))
                }
                _ => by_files(&written, file, moves),
            };
            found.extend(edit(source, &link, path).map(|edit| (file.clone(), edit)));
        });
        found
    };
    let found: Vec<_> = before.documents().par_iter().flat_map_iter(in_file).collect();
    for (file, (span, text)) in found {
        edits.set(&file, span, text);
    }
}

fn edit(source: &LinkSource, link: &Link, path: Option<String>) -> Option<(Span, String)> {
    link.edit_to(&source.space.with_path(link, &path?)?)
}

fn is_relative(written: &str) -> bool {
    !written.is_empty() && !written.starts_with(['/', '@', '~', '$']) && !written.contains(':')
}

/// What a path from the folder of `file` has to become; `None` if it can stay.
fn by_files(written: &str, file: &RelPath, moves: &Moves) -> Option<String> {
    if !is_relative(written) {
        return None;
    }
    let (old_folder, new_folder) = (file.parent(), moves.renamed(file).parent());
    let Some(named) = old_folder.resolve(written) else {
        // It leaves the project, so only the number of steps up can change.
        let rest = written.trim_start_matches("../");
        let steps = (written.len() - rest.len()) / "../".len() + new_folder.segments().count();
        let path = "../".repeat(steps.checked_sub(old_folder.segments().count())?) + rest;
        return if path == written { None } else { Some(path) };
    };
    let target = moves.renamed(&named);
    if new_folder.resolve(written).as_ref() == Some(&target) {
        return None;
    }
    Some(with_ending(spelling::relative(&target, &new_folder, written), written))
}

/// The same for a URL on a page that is served first at `old` and then at `new`.
fn by_urls(written: &str, file: &RelPath, [old, new]: [&str; 2], moves: &Moves) -> Option<String> {
    if !is_relative(written) || old.is_empty() || new.is_empty() {
        return None;
    }
    // What is made beside a page most likely moves with the folder of both.
    let named = file.beside(written);
    let moves_along = named.is_some_and(|it| moves.carrier(&it) == moves.carrier(file));
    let (target, climbs) = joined(old, written);
    if moves_along || climbs || joined(new, written).0 == target {
        return None;
    }
    let folder = new.rsplit_once('/')?.0.trim_start_matches('/');
    let path = spelling::relative(&RelPath::new(target.trim_matches('/')), folder, written);
    Some(with_ending(path, written))
}

fn with_ending(path: String, like: &str) -> String {
    if like.ends_with('/') { path + "/" } else { path }
}
