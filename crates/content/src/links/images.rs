//! Image paths that are not encoded, and image files that are too large.

use std::sync::LazyLock;

use canonry_model::{Findings, Location};
use canonry_project::Project;
use canonry_project::outline::Form;
use canonry_project::url::{encoded, is_external};
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Document, InlineKind};
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::records::{Fault, FileRecords};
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
pub fn report_unencoded(fault: &Fault, out: &mut Findings) -> bool {
    let link = fault.link();
    let at = Location::new(&fault.place.file, link.at);
    if fault.is_unencoded {
        let message =
            format!("the image path `{}` has a `#`, `?` or `%` that is not encoded", link.url);
        out.report(&IMG_SPACES_IN_PATH, at, message)
            .help(format!("write `{}`, or rename the file", encoded(link.url)));
    } else if link.is_image && link.form == Form::Html && link.url.contains(' ') {
        report_space(at, link.url, out);
    }
    fault.is_unencoded
}

/// The images in use that are over the limit and that no build resizes, each with its size.
pub fn oversized(
    project: &Project,
    files: &[FileRecords],
    max_kb: u64,
    out: &Findings,
) -> FxHashMap<RelPath, u64> {
    let records = files.iter().filter(|_| out.wants(&IMG_OVERSIZED)).flat_map(|file| &file.records);
    let images: FxHashSet<&RelPath> =
        records.filter(|it| it.is_image).filter_map(|it| it.target.as_ref()).collect();
    let sizes =
        images.into_par_iter().filter_map(|image| Some((image.clone(), project.tree.size(image)?)));
    let is_resized = |image: &RelPath| project.sites.all().iter().any(|site| site.resizes(image));
    let is_over = |(image, bytes): &(RelPath, u64)| {
        *bytes > max_kb.saturating_mul(1024)
            && project.tree.file(image).is_some()
            && !is_resized(image)
    };
    sizes.filter(is_over).collect()
}

/// Reports each of `oversized` at its first use.
pub fn report_oversized(
    files: &[FileRecords],
    mut oversized: FxHashMap<RelPath, u64>,
    max_kb: u64,
    out: &mut Findings,
) {
    for file in files {
        for record in file.records.iter().filter(|record| record.is_image) {
            if let Some((image, bytes)) =
                record.target.as_ref().and_then(|it| oversized.remove_entry(it))
            {
                let message = format!(
                    "`{}` is {} KB, over the limit of {max_kb} KB",
                    image.name(),
                    bytes.div_ceil(1024)
                );
                out.report(&IMG_OVERSIZED, Location::new(&file.file, record.at), message)
                    .help("scale it down or compress it, or raise `max-image-kb`");
            }
        }
    }
}
