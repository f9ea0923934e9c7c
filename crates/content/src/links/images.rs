//! Image paths that are not encoded, and image files that are too large.

use std::sync::LazyLock;

use canonry_model::{Findings, Location};
use canonry_project::FileId;
use canonry_project::Project;
use canonry_project::links::{LinkSpace, Resolver};
use canonry_project::outline::Link;
use canonry_project::url::{encoded, is_external};
use canonry_syntax::text::Span;
use canonry_syntax::{Document, InlineKind};
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::written::{FileLinks, target_of};
use super::{IMG_OVERSIZED, IMG_SPACES_IN_PATH};

/// An image whose path ends in an extension, with any title after it.
static IMAGE: LazyLock<Regex> = LazyLock::new(|| {
    let path = r#"[^\s()<>"{](?:[^\n()<>"{]|\([^\n()]*\))*?\.[A-Za-z0-9]{2,5}"#;
    Regex::new(&format!(r#"!\[[^\[\]\n]*\]\( *({path})(?: +"[^"\n]*"| +'[^'\n]*')? *\)"#))
        .expect("a valid pattern")
});

/// Reports each image that a space in its path has kept from being one.
pub fn scan(doc: &Document, out: &mut Findings) {
    let bracketed = || doc.prose_holding(|text| memchr::memchr(b']', text));
    let is_left_literal = || bracketed().any(|text| doc.source(text.span).contains("]("));
    if !out.wants(&IMG_SPACES_IN_PATH) || !doc.dialect.is_markdown() || !is_left_literal() {
        return;
    }
    for found in IMAGE.captures_iter(doc.source(doc.body)) {
        let (whole, [path]) = found.extract();
        let start = doc.inline_at(Span::of(whole, doc.text).start());
        let is_text =
            start.is_some_and(|inline| inline.kind == InlineKind::Text && !inline.style.image);
        if is_text && path.contains(' ') && !is_external(path) {
            report_space(Location::in_doc(doc, Span::of(path, doc.text)), path, out);
        }
    }
}

fn report_space(at: Location, path: &str, out: &mut Findings) {
    out.report(&IMG_SPACES_IN_PATH, at, format!("the image path `{path}` has a space"))
        .help(format!("write `{}`, or rename the file", path.replace(' ', "%20")));
}

/// Reports an image path that is not encoded, and says whether that is all that is wrong with it.
pub fn report_unencoded(
    resolver: &Resolver,
    space: &dyn LinkSpace,
    link: &Link,
    out: &mut Findings,
) -> bool {
    let at = || Location::new(&space.origin().file, link.at);
    if resolver.reached_if_encoded(space, link).is_some() {
        let message =
            format!("the image path `{}` has a `#`, `?` or `%` that is not encoded", link.url);
        out.report(&IMG_SPACES_IN_PATH, at(), message)
            .help(format!("write `{}`, or rename the file", encoded(link.url)));
        return true;
    }

    false
}

/// The images in use that are over the limit and that no build resizes, each with its size.
pub fn oversized(
    project: &Project,
    files: &[FileLinks],
    max_kb: u64,
    out: &Findings,
) -> FxHashMap<FileId, u64> {
    if !out.wants(&IMG_OVERSIZED) {
        return FxHashMap::default();
    }
    let edges = files.iter().flat_map(FileLinks::edges);
    let images: FxHashSet<FileId> =
        edges.filter(|edge| edge.is_image).filter_map(target_of).collect();
    let size_if_over = |image: FileId| {
        let path = project.tree.path(image);
        let bytes = project.tree.size(&path)?;
        let is_over = bytes > max_kb.saturating_mul(1024)
            && project.tree.file(&path).is_some()
            && !project.sites.resizes(&path);
        if is_over { Some((image, bytes)) } else { None }
    };
    images.into_par_iter().filter_map(size_if_over).collect()
}

/// Reports each of `oversized` at its first use.
pub fn report_oversized(
    project: &Project,
    files: &[FileLinks],
    mut oversized: FxHashMap<FileId, u64>,
    max_kb: u64,
    out: &mut Findings,
) {
    if oversized.is_empty() {
        return;
    }
    for file in files {
        for edge in file.edges().filter(|edge| edge.is_image) {
            let Some((image, bytes)) = target_of(edge).and_then(|it| oversized.remove_entry(&it))
            else {
                continue;
            };
            let (path, kb) = (project.tree.path(image), bytes.div_ceil(1024));
            let message = format!("`{}` is {kb} KB, over the limit of {max_kb} KB", path.name());
            out.report(&IMG_OVERSIZED, Location::new(&file.path, edge.at), message)
                .help("scale it down or compress it, or raise `max-image-kb`");
        }
    }
}
