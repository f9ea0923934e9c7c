//! Images of a site or of the docs that nothing links to or names.
//!
//! The link index settles most of them. A config, a style sheet or a shortcode may use an image
//! without any link, so pages are searched for names as they are scanned, and other files afterwards.

use std::collections::BTreeMap;

use canonry_model::{Findings, Location};
use canonry_project::links::{Edge, LinkIndex};
use canonry_project::{FileId, Project};
use canonry_syntax::text::{RelPath, sorted_difference};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::IMG_UNUSED;
use super::written::FileLinks;
use crate::facts::{Pages, is_convention};

/// Beside its sources, a site serves these folders as they are.
const STATIC_FOLDERS: &[&str] = &["static", "public"];
/// Browsers and themes look for images with these words in their names, unasked.
const EXPECTED: &str = "\
    favicon icon logo android-chrome mstile safari-pinned cover feature thumb banner avatar social \
    opengraph og-image";
/// The files, beside pages, that may name an image.
const NAMING: &str = "\
    yml yaml toml json xml webmanifest csv css scss sass less styl js mjs cjs ts mts jsx tsx vue \
    svelte astro hbs liquid njk jinja erb tmpl py rs rst adoc tex txt ipynb qmd rmd canvas";

/// `followed` is sorted. The links of the pages that it lacks are followed here.
pub fn judge(pages: &Pages, index: LinkIndex, followed: &[FileLinks], out: &mut Findings) {
    let (project, roots) = (pages.project, &pages.audit.discovered.roots);
    let images = candidates(project, roots);
    if out.hurried || !images.iter().any(|image| out.reports(image)) {
        out.not_applicable(&IMG_UNUSED, "no image files");
        return;
    }
    let linked = linked_images(index, &pages.audit.files, followed);
    let is_linked = |image: &RelPath| linked.contains(&project.tree.id(image));
    let mut by_folder: BTreeMap<&str, Vec<&RelPath>> = BTreeMap::new();
    for image in images {
        by_folder.entry(image.folder()).or_default().push(image);
    }
    // With no folder of docs, only those that pages take images from are told from a program's own.
    if roots.iter().any(RelPath::is_root) {
        by_folder.retain(|_, images| images.iter().any(|image| is_linked(image)));
    }
    let mut unused: Vec<&RelPath> = by_folder.values().flatten().copied().collect();
    unused.retain(|image| !is_linked(image) && !is_expected(image));
    strike_named(pages, &mut unused);

    for in_folder in unused.chunk_by(|a, b| a.folder() == b.folder()) {
        // Where most are named nowhere, code goes through the folder or makes up the names.
        if is_convention(in_folder.len(), by_folder[in_folder[0].folder()].len()) {
            continue;
        }
        for image in in_folder {
            let kb = project.tree.size(image).unwrap_or(0).div_ceil(1024);
            let message = format!("nothing links to or names this image of {kb} KB");
            out.report(&IMG_UNUSED, Location::file(image), message)
                .help("delete it, unless another site shows it");
        }
    }
}

pub fn candidates<'p>(project: &'p Project, roots: &[RelPath]) -> Vec<&'p RelPath> {
    let mut folders = roots.to_vec();
    for site in project.sites.all() {
        folders.extend(STATIC_FOLDERS.iter().map(|name| site.root.join(name)));
    }
    let files = folders.iter().flat_map(|folder| project.tree.files_under(folder));
    let mut images: Vec<&RelPath> =
        files.filter(|path| path.is_image() && !project.is_excluded(path)).collect();
    images.sort_unstable();
    images.dedup();
    images
}

fn linked_images(index: LinkIndex, pages: &[RelPath], followed: &[FileLinks]) -> FxHashSet<FileId> {
    let of_page = |page: &RelPath| -> Vec<FileId> {
        let outgoing = index.in_passing(index.resolver.project.tree.id(page));
        outgoing.all().filter_map(Edge::image).collect()
    };
    let others = sorted_difference(pages, followed.iter().map(|file| &file.path));
    let mut images: FxHashSet<FileId> = others.into_par_iter().flat_map_iter(of_page).collect();
    images.extend(followed.iter().flat_map(FileLinks::images));
    images
}

fn is_expected(image: &RelPath) -> bool {
    let name = image.name().to_ascii_lowercase();
    EXPECTED.split(' ').any(|word| name.contains(word))
}

fn strike_named(pages: &Pages, images: &mut Vec<&RelPath>) {
    if images.is_empty() {
        return;
    }
    let (tree, names) = (&pages.project.tree, &pages.audit.image_names);
    let naming: Vec<&str> = NAMING.split(' ').collect();
    let files = tree.files_with_hidden();
    let mut others = sorted_difference(&files, pages.all.iter().map(|(page, _)| page));
    others.retain(|file| file.is_document() || file.has_extension(&naming));
    let named_in = |file: &RelPath| {
        names.in_text(&tree.files_view().read(file).map(|it| it.text).unwrap_or_default())
    };
    let mut named: FxHashSet<u32> = others.into_par_iter().flat_map_iter(named_in).collect();
    named.extend(pages.all.iter().flat_map(|(_, facts)| &facts.lists().images));
    images.retain(|image| !names.of_image(image).any(|name| named.contains(&name)));
}
