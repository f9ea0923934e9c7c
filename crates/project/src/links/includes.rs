//! The files that make up a page: its source, and all that it includes.

use std::sync::Arc;

use canonry_syntax::Document;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::{Origin, Reason, Resolution, Resolver, spelling};
use crate::Outline;
use crate::outline::Dependency;
use crate::sites::Served;

/// A page's own source, or a file that it includes.
pub struct Part<'r> {
    pub origin: Origin<'r>,
    pub outline: Arc<Outline>,
    /// Only some of the file is taken, so any one of its links may not be on the page.
    pub is_partial: bool,
}

impl<'r> Resolver<'r> {
    /// The parts of the page whose source is at `origin`, that first; and whether all were found.
    pub fn parts<'a>(&self, origin: &Origin<'a>) -> (Vec<Part<'a>>, bool) {
        let Some(outline) = self.outline(&origin.file) else { return (Vec::new(), false) };
        let mut parts = vec![Part { origin: origin.clone(), outline, is_partial: false }];
        let (mut seen, mut is_whole, mut next) = (FxHashSet::default(), true, 0);
        while let Some(part) = parts.get(next) {
            let mut found = Vec::new();
            for (note, written) in part.outline.dependencies() {
                let (included, is_partial, keeps_folder) = match note {
                    Dependency::Include { is_partial, keeps_folder } => {
                        (self.included(&part.origin, written), is_partial, keeps_folder)
                    }
                    Dependency::Call { .. } => match self.component(&part.origin, written) {
                        Some(file) if file.is_markdown() => (Some(file), false, true),
                        _ => continue,
                    },
                    _ => continue,
                };
                match included.and_then(|file| Some((self.outline_as_part(origin, &file)?, file))) {
                    Some((outline, file)) if file != origin.file && seen.insert(file.clone()) => {
                        let origin = Origin { file, on: origin.on, keeps_folder };
                        found.push(Part {
                            origin,
                            outline,
                            is_partial: is_partial || part.is_partial,
                        });
                    }
                    Some(_) => {}
                    None => is_whole = false,
                }
            }
            parts.extend(found);
            next += 1;
        }
        (parts, is_whole)
    }

    fn included(&self, from: &Origin, written: &str) -> Option<RelPath> {
        if written.starts_with(['@', '~', '$']) {
            return self.aliased(from, written, &[""]);
        }
        self.first_file(include_folders(from, written).filter_map(|it| it.resolve(written)), &[""])
    }

    /// The verdict on the path of an include.
    pub(super) fn locate_include(&self, from: &Origin, written: &str) -> Resolution {
        if let Some(file) = self.included(from, written) {
            return Resolution::ok(Served::File(file));
        }
        let aliases = from.on.map_or(&[][..], |on| on.map.site.aliases);
        let places: Vec<Option<RelPath>> =
            match (from.on, aliases.iter().find_map(|alias| written.strip_prefix(alias))) {
                (Some(on), Some(rest)) => vec![on.map.site.root.resolve(rest)],
                _ if written.starts_with(['@', '~', '$']) => {
                    return Resolution::unknown(Reason::Alias);
                }
                _ if written.contains(['*', '?']) => return Resolution::unknown(Reason::Computed),
                _ => include_folders(from, written).map(|it| it.resolve(written)).collect(),
            };
        let is_in_package = |place: &RelPath| place.segments().any(|name| name == "node_modules");
        if places.iter().flatten().any(|place| self.is_supplied(place) || is_in_package(place)) {
            return Resolution::unknown(Reason::Supplied);
        }
        match places.first() {
            Some(Some(_)) => Resolution::missing(written),
            _ => Resolution::unknown(Reason::OutsideProject),
        }
    }

    /// Paths by which `to` may be included, those that start where `like` does first.
    pub(super) fn include_paths_to(&self, from: &Origin, to: &RelPath, like: &str) -> Vec<String> {
        if like.starts_with(['@', '~', '$']) {
            let alias = like.split('/').next().unwrap_or_default();
            let ends = to.match_indices('/').map(|(slash, _)| &to[slash + 1..]);
            return std::iter::once(to.as_str())
                .chain(ends)
                .map(|end| format!("{alias}/{end}"))
                .collect();
        }
        let mut folders: Vec<RelPath> = include_folders(from, like).collect();
        // The file that `like` names may be gone, so its first folder tells where it starts.
        let first = like.trim_start_matches('/').split('/').next().unwrap_or_default();
        let is_start = |folder: &RelPath| {
            folder.resolve(first).is_some_and(|it| self.project.tree.find(&it).is_some())
        };
        let is_dotted = like.starts_with('.');
        folders.sort_by_key(|folder| (!is_start(folder), !is_dotted && !to.is_within(folder)));
        let root = if like.starts_with('/') { "/" } else { "" };
        folders.iter().map(|it| format!("{root}{}", spelling::relative(to, it, like))).collect()
    }

    /// The outline of an included file, as the site of the including page reads it.
    fn outline_as_part(&self, page: &Origin, file: &RelPath) -> Option<Arc<Outline>> {
        let on = match page.on {
            Some(on) if self.project.sites.index_of(file) != Some(on.site) => on,
            _ => return self.outline(file),
        };
        if self.assumed(file).is_some() {
            return self.outline(file);
        }
        self.foreign_outlines.get(&(on.site, file.clone()), || {
            let text = self.project.tree.read(file).ok()?;
            let doc = Document::parse(file, &text, on.map.site.dialect.for_file(file));
            Some(Arc::new(Outline::on_site(&doc, &self.project.sites, Some(&on.map.site))))
        })
    }
}

/// The folders at which the path of an include may start.
fn include_folders<'a>(from: &'a Origin, written: &str) -> impl Iterator<Item = RelPath> + use<'a> {
    let beside = if written.starts_with('/') { None } else { Some(from.file.parent()) };
    let others: &[RelPath] = from.on.map_or(&[], |on| &on.map.include_folders);
    beside.into_iter().chain(others.iter().cloned())
}
