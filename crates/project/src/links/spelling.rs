//! Writing a path as a destination, as much like the one that it replaces as can be.

use canonry_syntax::text::{RelPath, fold_case};
use canonry_syntax::{LinkContext, Quote};

use super::LinkSpace;
use crate::outline::{Form, Link};
use crate::url::{decoded, encoded_among, is_external, is_index_name, split_extension};

pub(super) use crate::url::RESERVED as IN_URL;

/// Obsidian decodes no other mark in a Markdown link.
pub(super) const IN_NOTE: &str = " %()<>";

/// No real path is deeper, and comparing segments takes their number squared.
const MOST_SEGMENTS: usize = 64;

/// The destination of `like`, which ends in `suffix`, with `path` in place of its own. A segment
/// that has not changed stays as its author wrote it.
pub(super) fn with_path(like: &Link, suffix: &str, path: &str, reserved: &str) -> String {
    let written = &like.url[..like.url.len() - suffix.len()];
    let own: Vec<&str> = written.split('/').take(MOST_SEGMENTS).collect();
    let reserved = if like.quote == Quote::Angle { &reserved.replace(' ', "") } else { reserved };
    let mut segments = Vec::new();
    for name in path.split('/') {
        if let Some(&same) = own.iter().find(|it| decoded(it) == name) {
            segments.push(same.to_owned());
        } else if own.iter().any(|it| fold_case(it) == fold_case(name)) {
            // The author did without encoding it.
            segments.push(name.to_owned());
        } else {
            segments.push(encoded_among(name, reserved));
        }
    }
    let url = segments.join("/") + suffix;
    // A name with a colon would read as a scheme.
    if like.form != Form::Wiki && is_external(&url) && !is_external(like.url) {
        return format!("./{url}");
    }
    url
}

/// The way from `folder` to `to`, with a leading `./` if the path `like` has one.
pub(super) fn relative(to: &RelPath, folder: &str, like: &str) -> String {
    let path = to.relative_to(&RelPath::new(folder));
    if like.starts_with("./") && !path.starts_with('.') { format!("./{path}") } else { path }
}

/// Paths from the file `from` that end as `written` does and may lead to `to`, the closest to
/// `written` first. They keep whatever else the author chose: an extension or none, a final slash,
/// a base path.
fn with_other_folders(written: &str, like: &Link, from: &RelPath, to: &RelPath) -> Vec<String> {
    let name_start = written.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
    let is_nameless = matches!(written[name_start..].trim_end_matches('/'), "." | "..");
    let (folders, name) = written.split_at(if is_nameless { written.len() } else { name_start });
    // An index page goes by the name of its folder, or by no name at all.
    let holders =
        if is_nameless { [to.clone(), to.parent()] } else { [to.parent(), to.parent().parent()] };

    let (mut relatives, mut spliced) = (Vec::new(), Vec::new());
    for holder in &holders {
        if !written.starts_with('/') {
            // On a site a link may start at the page itself, which is served as a folder.
            for start in [from.parent(), from.parent().join(from.stem())] {
                relatives.push(match relative(holder, &start, written).as_str() {
                    "." if is_nameless || written.starts_with("./") => format!("./{name}"),
                    "." => name.to_owned(),
                    way => format!("{way}/{name}"),
                });
            }
        }
        spliced.extend(splices(folders, holder).into_iter().map(|folders| folders + name));
    }
    // A bare name in a config starts at the site's sources, and not at the config.
    let is_beside = folders.is_empty() && like.context != LinkContext::Navigation;
    let is_relative = is_beside || folders.starts_with('.');
    let mut paths =
        if is_relative { [relatives, spliced].concat() } else { [spliced, relatives].concat() };
    // Some generators serve every path in lower case.
    for index in 0..paths.len() {
        let folders = paths[index].strip_suffix(name).unwrap_or_default();
        paths.push(folders.to_lowercase() + name);
    }
    paths
}

/// A start of the `written` folders, the longest first, followed by an end of `folder`.
fn splices(written: &str, folder: &RelPath) -> Vec<String> {
    let root = if written.starts_with('/') { "/" } else { "" };
    let kept: Vec<&str> =
        written.split('/').filter(|it| !it.is_empty()).take(MOST_SEGMENTS).collect();
    let new: Vec<&str> = folder.segments().collect();
    let mut splices = Vec::new();
    for length in (0..=kept.len()).rev() {
        // A link that names a folder goes on naming one, if it can.
        for start in (0..new.len()).rev().chain([new.len()]) {
            let segments = kept[..length].iter().chain(&new[start..]);
            splices.push(segments.fold(root.to_owned(), |path, name| path + name + "/"));
        }
    }
    splices
}

/// Destinations that may lead to `to` in place of `like`, which led to `was`: the closest first.
/// None has been followed.
pub(super) fn in_place_of(
    space: &dyn LinkSpace,
    like: &Link,
    was: &RelPath,
    to: &RelPath,
) -> Vec<String> {
    let (written, _) = space.split(like);
    let renamed = with_other_name(&written, was, to);
    let mut paths = renamed.clone();
    // A wikilink gets folders only where its name alone will not do, and then as few as will.
    if like.form != Form::Wiki || written.contains('/') {
        let from = &space.origin().file;
        paths.extend(renamed.iter().flat_map(|path| with_other_folders(path, like, from, to)));
    }
    let mut usual = space.paths_to(to, like);
    usual.sort_by_key(|path| path.starts_with('/') != written.starts_with('/'));
    for path in usual {
        if !written.ends_with('/') && path.len() > 1 {
            paths.extend(path.strip_suffix('/').map(str::to_owned));
        }
        paths.push(path);
    }
    paths.iter().filter_map(|path| space.with_path(like, path)).collect()
}

/// `written` with its last name as it may read once the file `was` is called `to`.
fn with_other_name(written: &str, was: &RelPath, to: &RelPath) -> Vec<String> {
    let trimmed = written.trim_end_matches('/');
    let (folders, name) = trimmed.split_at(trimmed.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, extension) = split_extension(name);
    let is = |own: &str, other: &str| fold_case(own) == fold_case(other);
    let mut names = Vec::new();
    if is(name, was.name()) {
        names.push(to.name().to_owned());
    } else if !matches!(name, "" | "." | "..") {
        // The name of a note may hold a dot, and that of an index page is its folder's.
        let extension = if is(name, was.stem()) { "" } else { extension };
        if is(stem, was.stem()) && is_index(was) {
            names.push(format!("{}{extension}", to.stem()));
        }
        names.push(format!("{}{extension}", page_name(to)));
        names.push(format!("{}{extension}", page_name(to).to_lowercase()));
    }
    // Front matter may give a page its name, which then stays.
    let is_own_name = is(name, was.name()) || is(stem, page_name(was)) || is(name, was.stem());
    names.insert(if is_own_name { names.len() } else { 0 }, name.to_owned());
    names.dedup();
    names.iter().map(|name| format!("{folders}{name}{}", &written[trimmed.len()..])).collect()
}

fn is_index(file: &RelPath) -> bool {
    // A translation has its language after the name: `index.de.md`.
    let name = file.stem().split('.').next().unwrap_or_default();
    is_index_name(name)
}

fn page_name(file: &RelPath) -> &str {
    if is_index(file) { file.folder().rsplit('/').next().unwrap_or_default() } else { file.stem() }
}
