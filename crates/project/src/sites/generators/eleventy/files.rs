//! The files that Eleventy copies: those that `addPassthroughCopy` names.

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;

use super::pages::is_template;
use super::quirks;
use crate::Tree;
use crate::sites::site::lenient_globs;
use crate::sites::{SiteMap, script};
use crate::url::url_of;

pub(super) fn add_copies(map: &mut SiteMap, tree: &Tree, input: &RelPath) {
    let site = &map.site.clone();
    // A bundler, a plugin or a loop may copy any of these, so a link to one is no certain fault.
    for file in tree.files_under(input).iter().filter(|file| !is_template(file)) {
        map.serve_file(&url_of(&[file.below(input).unwrap_or_default()]), file);
    }
    for arguments in script::calls(&quirks(site).code, "addPassthroughCopy") {
        let Some(first) = arguments.first() else { continue };
        if script::is_computed(first) {
            // Whatever it is, it is likely to be one of the usual places.
            map.mount(site.root.clone(), "");
            map.mount(site.path("public"), "");
        } else if let Some(from) = first.as_str() {
            copy(map, tree, from, None);
        } else {
            for entry in first.entries() {
                copy(map, tree, &entry.key, Value::as_str(&entry.value).filter(|it| *it != "true"));
            }
        }
    }
}

/// Copies a file, a folder or what a glob matches; with no `to`, to its own path.
fn copy(map: &mut SiteMap, tree: &Tree, from: &str, to: Option<&str>) {
    let site = &map.site.clone();
    let path = site.path(from);
    let own_url = |path: &RelPath| {
        let rest = site.source_of(path).map(|(_, rest)| rest).or(path.below(&site.root));
        url_of(&[rest.unwrap_or_default()])
    };
    if from.contains(['*', '{']) {
        let glob = lenient_globs(&[format!("/{path}")]);
        for file in tree.files_under(&site.root).iter().filter(|it| glob.is_match(it.as_str())) {
            map.serve_file(
                &to.map_or_else(|| own_url(file), |to| url_of(&[to, file.name()])),
                file,
            );
        }
        return;
    }
    let url = to.map_or_else(|| own_url(&path), |to| url_of(&[to]));
    match tree.find(&path).filter(|_| !from.contains("node_modules")) {
        Some(entry) if entry.is_folder => map.mount(entry.path, &url),
        Some(entry) => {
            map.serve_file(&url, &entry.path);
            map.serve_file(&url_of(&[&url, entry.path.name()]), &entry.path);
        }
        // An installation or an earlier step of the build supplies it.
        None if url != "/" => map.open_folder(&url),
        None => {}
    }
}
