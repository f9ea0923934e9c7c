//! The destinations that an author may be about to type, each in the form that its place needs.

use canonry_syntax::text::{RelPath, Span, fold_case};
use rayon::prelude::*;

use super::refragment::without_marks;
use super::{LinkIndex, LinkSource, Space};
use crate::file_names::is_attachment;
use crate::outline::{AnchorKind, Form, Link};
use crate::url::{decoded, encoded};

/// An editor asks again as more is typed.
const MOST_FILES: usize = 100;

pub struct Completion {
    /// The whole destination.
    pub url: String,
    /// The file that it leads to, or the words of the heading.
    pub detail: String,
}

impl LinkIndex<'_> {
    /// What may stand in place of `typed`, the start of a destination in `file`.
    pub fn complete(
        &self,
        file: &RelPath,
        form: Form,
        is_image: bool,
        typed: &str,
    ) -> Vec<Completion> {
        let Some(source) = self.source_for(self.resolver.project.tree.id(file), form) else {
            return Vec::new();
        };
        let like = Link { is_image, ..Link::new(Span::default(), typed, form) };
        match typed.split_once('#') {
            Some((path, _)) => self.fragments(&source, Link { url: path, ..like }),
            None => self.files(&source, like),
        }
    }

    fn files(&self, source: &LinkSource, typed: Link) -> Vec<Completion> {
        let project = self.resolver.project;
        let folded = fold_case(&decoded(typed.url));
        let words: Vec<&str> =
            folded.split('/').filter(|it| !matches!(*it, "" | "." | "..")).collect();
        let is_offered = |file: &&RelPath| {
            let is_of_kind = if typed.is_image && typed.form != Form::Wiki {
                is_attachment(file)
            } else {
                file.is_markdown() || (typed.is_image && is_attachment(file))
            };
            // The first folders of a URL may be a base path, which no source has.
            is_of_kind
                && *file != source.path()
                && words.last().is_none_or(|word| fold_case(file).contains(word))
        };
        let mut files: Vec<&RelPath> = project.tree.files().par_iter().filter(is_offered).collect();
        files.sort_by_cached_key(|file| {
            let folded = fold_case(file);
            let lacking = words.iter().filter(|word| !folded.contains(*word)).count();
            let shared = file.segments().zip(source.path().segments()).take_while(|(a, b)| a == b);
            (lacking, usize::MAX - shared.count())
        });
        let complete = |file: &RelPath| {
            // Its own name as the model has a source named wherever the generator follows those.
            let root = if typed.url.starts_with('/') { "/" } else { "" };
            let start = if typed.url.starts_with("./") { "./" } else { root };
            let model = format!("{start}{}", encoded(file.name()));
            let url =
                source.space.spell(file, &Link { url: &model, ..typed }).into_iter().next()?;
            Some(Completion { url, detail: project.display(file) })
        };
        files.into_iter().take(MOST_FILES * 4).filter_map(complete).take(MOST_FILES).collect()
    }

    fn fragments(&self, source: &LinkSource, link: Link) -> Vec<Completion> {
        let (resolver, origin) = (self.resolver, source.space.origin());
        let (path, _) = source.space.split(&link);
        let Some(target) = source.space.locate(&link, &path).target else { return Vec::new() };
        let completion = |id: &str, detail: &str| Completion {
            url: format!("{}#{id}", link.url),
            detail: detail.to_owned(),
        };
        let mut all = Vec::new();
        if source.kind == Space::Vault {
            let outline = origin.source_of(&target).and_then(|file| resolver.outline(&file));
            let outline = outline.unwrap_or_default();
            all.extend(outline.headings().map(|it| completion(&without_marks(it.text), it.text)));
            let blocks = outline.anchors().filter(|it| it.kind == AnchorKind::Block);
            let blocks = blocks.filter(|it| !it.name.starts_with('['));
            all.extend(blocks.map(|block| completion(&format!("^{}", block.name), "block")));
            return all;
        }
        let Ok(ids) = resolver.ids_of(origin, &target) else { return all };
        for same in ids.written().chunk_by(|a, b| a.1 == b.1) {
            let anchor = same[0].1;
            let outline =
                resolver.outline(&resolver.project.tree.path(anchor.file)).unwrap_or_default();
            let heading = outline.headings().find(|heading| heading.span == anchor.span);
            let words = heading.map_or("", |heading| heading.text);
            let (id, _) = same.iter().find(|it| ids.is_made_of(it.0, words)).unwrap_or(&same[0]);
            all.push(completion(&encoded(id), words));
        }
        all
    }
}
