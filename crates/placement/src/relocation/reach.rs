//! Which file each link of a page reaches, for every kind of link that a move can break.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use canonry_project::Project;
use canonry_project::links::Resolver;
use canonry_syntax::text::{RelPath, Span, fold_case};
use canonry_syntax::{Document, LinkForm};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::spelling::split_suffix;

pub struct Reach<'a> {
    project: &'a Project,
    resolver: Resolver<'a>,
    /// The project's files by their folded names, once a wikilink needs them.
    namesakes: OnceLock<FxHashMap<String, Vec<&'a RelPath>>>,
}

pub struct Link {
    pub target: RelPath,
    pub is_wikilink: bool,
}

impl<'a> Reach<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, resolver: Resolver::new(project), namesakes: OnceLock::new() }
    }

    /// The links that reach a file or folder, by the span of their destination. None overlap.
    pub fn links(&self, page: &RelPath, text: &str) -> BTreeMap<Span, Link> {
        let doc = Document::parse(page, text, self.project.dialect(page));
        let link =
            |target: Option<RelPath>, is_wikilink| Some(Link { target: target?, is_wikilink });
        let resolved = self.resolver.targets(page).into_iter();
        let mut links: BTreeMap<Span, Option<Link>> =
            resolved.map(|(span, target)| (span, link(target, false))).collect();

        // The resolver passes over unused definitions, videos and what it cannot be sure of.
        for (span, is_wikilink) in destinations(&doc) {
            links.entry(span).or_insert_with(|| match is_wikilink {
                true => link(self.note(page, doc.source(span)), true),
                false => link(self.file(page, doc.source(span)), false),
            });
        }
        let mut end = 0;
        let mut is_apart = |span: Span| {
            let apart = span.start() >= end && text.get(span.range()).is_some();
            end = end.max(span.end());
            apart
        };
        links
            .into_iter()
            .filter_map(|(span, link)| Some((span, link?)))
            .filter(|&(span, _)| is_apart(span))
            .collect()
    }

    /// A destination taken as a plain path, which may have `.html` or nothing in place of `.md`.
    /// A leading `/` may mean any folder above the page, since any may be the root of a site.
    fn file(&self, page: &RelPath, written: &str) -> Option<RelPath> {
        let path = percent_decode_str(split_suffix(written).0).decode_utf8().ok()?;
        if path.is_empty() || path.starts_with("//") || path.contains(':') {
            return None;
        }
        let starts =
            page.ancestors().skip(1).take(if path.starts_with('/') { usize::MAX } else { 1 });
        let tree = &self.project.tree;
        starts.filter_map(|start| RelPath::new(start).resolve(&path)).find_map(|path| {
            let source =
                || tree.file(&format!("{}.md", path.strip_suffix(".html").unwrap_or(&path)));
            tree.find(&path).map(|entry| entry.path).or_else(source)
        })
    }

    /// A wikilink's path leads from the root or from the page, or is the end of just one file's
    /// path. A bare name finds its note wherever that is.
    fn note(&self, page: &RelPath, written: &str) -> Option<RelPath> {
        let path = written.split('#').next().filter(|path| path.contains('/'))?.trim();
        let spellings = [format!("{path}.md"), path.to_owned()];
        let tree = &self.project.tree;
        let starts = [RelPath::root(), page.parent()];
        let starts = &starts[usize::from(path.starts_with('.'))..];
        let mut exact =
            starts.iter().flat_map(|start| spellings.iter().filter_map(|path| start.resolve(path)));
        exact.find_map(|path| tree.file(&path)).or_else(|| {
            let mut ending_so = spellings.iter().flat_map(|path| self.files_ending(path));
            ending_so.next().filter(|_| ending_so.next().is_none()).cloned()
        })
    }

    /// The files whose last segments are those of `path`, in any letter case.
    fn files_ending(&self, path: &str) -> impl Iterator<Item = &'a RelPath> {
        let namesakes = self.namesakes.get_or_init(|| {
            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            for file in self.project.tree.files() {
                by_name.entry(fold_case(file.name())).or_default().push(file);
            }
            by_name
        });
        let ending = fold_case(&format!("/{path}"));
        let named_so = ending.rsplit('/').next().and_then(|name| namesakes.get(name));
        let named_so = named_so.into_iter().flatten().copied();
        named_so.filter(move |file| fold_case(&format!("/{file}")).ends_with(&ending))
    }
}

/// Each destination as written, and whether it is a wikilink's.
fn destinations<'d>(doc: &'d Document) -> impl Iterator<Item = (Span, bool)> + 'd {
    let markdown =
        doc.links.iter().filter(|link| !matches!(link.form, LinkForm::Reference | LinkForm::Auto));
    let html =
        doc.tags.iter().flat_map(|tag| ["href", "src"].map(|name| tag.attribute(doc, name)?.value));
    let markdown = markdown.map(|link| (link.destination, link.form == LinkForm::Wiki));
    markdown.chain(html.flatten().map(|span| (span, false)))
}
