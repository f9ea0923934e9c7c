//! The files that make up a page: its source, and all that it includes.

use std::sync::Arc;

use canonry_syntax::Document;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::{Origin, Resolver};
use crate::Outline;
use crate::outline::Dependency;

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
        let Some(outline) = self.project.outline(&origin.file) else { return (Vec::new(), false) };
        let mut parts = vec![Part { origin: origin.clone(), outline, is_partial: false }];
        let (mut seen, mut is_whole, mut next) = (FxHashSet::default(), true, 0);
        while let Some(part) = parts.get(next) {
            let mut found = Vec::new();
            for (note, written) in part.outline.dependencies() {
                let Dependency::Include { is_partial, keeps_folder } = note else { continue };
                let included = self.included(&part.origin, written);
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
        let beside = Some(from.file.parent()).filter(|_| !written.starts_with('/'));
        let others = from.on.iter().flat_map(|on| on.map.include_folders.iter().cloned());
        self.first_file(
            beside.into_iter().chain(others).filter_map(|it| it.resolve(written)),
            &[""],
        )
    }

    /// The outline of an included file, as the site of the including page reads it.
    fn outline_as_part(&self, page: &Origin, file: &RelPath) -> Option<Arc<Outline>> {
        let Some(on) = page.on.filter(|on| self.project.sites.index_of(file) != Some(on.site))
        else {
            return self.project.outline(file);
        };
        self.foreign_outlines.get(&(on.site, file.clone()), || {
            let text = self.project.tree.read(file).ok()?;
            let doc = Document::parse(file, &text, on.map.site.dialect.for_file(file));
            Some(Arc::new(Outline::on_site(&doc, Some(&on.map.site))))
        })
    }
}
