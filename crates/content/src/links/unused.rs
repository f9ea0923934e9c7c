//! Images of a site or of the docs that nothing links to or names.
//!
//! The link index settles most of them. Only if some are left is the project searched for their
//! names, since a config, a style sheet or a shortcode may use an image without any link.

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use canonry_model::{Findings, Location};
use canonry_project::links::{LinkIndex, Resolver};
use canonry_project::url::encoded;
use canonry_project::{FileId, Project};
use canonry_syntax::text::RelPath;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::IMG_UNUSED;
use crate::facts::is_convention;
use crate::text::after_prefix;

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"];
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

/// `pages` are the audited files.
pub fn judge(project: &Project, roots: &[RelPath], pages: &[RelPath], out: &mut Findings) {
    let images = candidates(project, roots);
    if out.hurried || !images.iter().any(|image| out.reports(image)) {
        out.not_applicable(&IMG_UNUSED, "no image files");
        return;
    }
    let linked = linked_images(project, pages);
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
    strike_named(project, &mut unused);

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

fn candidates<'p>(project: &'p Project, roots: &[RelPath]) -> Vec<&'p RelPath> {
    let mut folders = roots.to_vec();
    for site in project.sites.all() {
        folders.extend(STATIC_FOLDERS.iter().map(|name| site.root.join(name)));
    }
    let files = folders.iter().flat_map(|folder| project.tree.files_under(folder));
    let mut images: Vec<&RelPath> =
        files.filter(|path| path.has_extension(IMAGES) && !project.is_excluded(path)).collect();
    images.sort_unstable();
    images.dedup();
    images
}

fn linked_images(project: &Project, pages: &[RelPath]) -> FxHashSet<FileId> {
    let resolver = Resolver::new(project);
    let index = LinkIndex::new(&resolver);
    let of_page = |page: &RelPath| -> Vec<FileId> {
        let outgoing = index.in_browser(project.tree.id(page));
        outgoing.all().filter(|edge| edge.is_image).filter_map(|edge| edge.target).collect()
    };
    pages.par_iter().flat_map_iter(of_page).collect()
}

fn is_expected(image: &RelPath) -> bool {
    let name = image.name().to_ascii_lowercase();
    EXPECTED.split(' ').any(|word| name.contains(word))
}

/// The name that an image shares with its variants: `map` of `map@2x.png` and `map-dark.svg`.
fn family(image: &RelPath) -> &str {
    let stem = image.stem().split('@').next().unwrap_or_default();
    let plain = ["-dark", "_dark", ".dark", "-light", ".drawio", ".excalidraw"]
        .iter()
        .find_map(|variant| stem.strip_suffix(variant));
    plain.unwrap_or(stem)
}

fn strike_named(project: &Project, images: &mut Vec<&RelPath>) {
    if images.is_empty() {
        return;
    }
    let spellings = |image: &RelPath| {
        [image.stem().to_owned(), encoded(image.stem()), family(image).to_owned()]
    };
    let mut names: Vec<String> = images.iter().flat_map(|image| spellings(image)).collect();
    names.retain(|name| !name.is_empty());
    names.sort_unstable();
    names.dedup();
    let finder = AhoCorasick::builder().ascii_case_insensitive(true).build(&names);
    let finder = finder.expect("file names are short");
    let named_in = |file: &RelPath| -> FxHashSet<&String> {
        let text = project.tree.files_view().read(file).map(|it| it.text).unwrap_or_default();
        let found = finder.find_overlapping_iter(&text);
        let found = found.filter(|it| is_name(&text[..it.start()], &text[it.end()..]));
        found.map(|it| &names[it.pattern().as_usize()]).collect()
    };
    let naming: Vec<&str> = NAMING.split(' ').collect();
    let files = project.tree.files_with_hidden();
    let files = files.par_iter().filter(|file| file.is_document() || file.has_extension(&naming));
    let named: FxHashSet<&String> = files.flat_map_iter(named_in).collect();
    images.retain(|image| !spellings(image).iter().any(|name| named.contains(name)));
}

/// Whether what stands between these two is an image's name, or all of a value that may be one.
fn is_name(before: &str, after: &str) -> bool {
    if let Some(rest) = after.strip_prefix('.') {
        let is_image = IMAGES.iter().any(|extension| after_prefix(rest, extension).is_some());
        return is_image && !before.ends_with(|c: char| c.is_ascii_alphanumeric());
    }
    let opens_value = before.ends_with(['"', '\'', '/', '=']) || before.ends_with(": ");
    opens_value && after.starts_with(['"', '\'', '\r', '\n'])
}
