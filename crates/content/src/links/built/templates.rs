//! Finds where a template, a config or a page's front matter spells out a link of the build.

use canonry_model::Location;
use canonry_project::built::Kind;
use canonry_project::url::{Parts, below, decoded, is_external};
use canonry_syntax::Document;
use canonry_syntax::text::{RelPath, Span};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Site;
use super::pages::Place;

const MARKUP: &[&str] = &[
    "html",
    "htm",
    "tmpl",
    "tpl",
    "gohtml",
    "njk",
    "liquid",
    "hbs",
    "handlebars",
    "mustache",
    "ejs",
    "pug",
    "swig",
    "jinja",
    "jinja2",
    "j2",
    "twig",
    "erb",
    "haml",
    "slim",
    "astro",
    "vue",
    "svelte",
    "jsx",
    "tsx",
    "webc",
    "vto",
];
/// Where menus are kept.
const DATA: &[&str] = &["yml", "yaml", "toml", "json", "js", "mjs", "cjs", "ts", "mts", "py"];
/// Pages in a language that no audit reads.
const OTHER_PAGES: &[&str] = &["rst", "adoc", "org", "ipynb", "lr"];
/// Other builds may lie about, and are nobody's templates.
const OUTPUT: &[&str] = &["_site", "_build", "dist", "vendor"];

/// A larger file was written by a program.
const LARGEST_TEMPLATE: u64 = 256 << 10;

/// With more places than this, nothing says which one wrote the link.
const MOST_PLACES: usize = 4;

/// The likeliest to have written a link comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    /// The source of a page that has the link.
    Source,
    Markup,
    Data,
}

impl Site<'_> {
    /// For each group of strays, the places that are likeliest to write it; none if that is unsure.
    pub(super) fn places_in_templates(&self, groups: &[Vec<Place>]) -> Vec<Vec<Location>> {
        if groups.is_empty() {
            return Vec::new();
        }
        let base = self.build.base();
        let mut sought: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, group) in groups.iter().enumerate() {
            let (href, fault) = (self.href(group[0]), self.fault(group[0]));
            let keys: FxHashSet<String> =
                [key(href, &base), key(&fault, &base)].into_iter().collect();
            for key in keys.into_iter().filter(|key| !key.is_empty()) {
                sought.entry(key).or_default().push(index);
            }
        }
        let search = |(path, holder): &(RelPath, Holder)| {
            let text = self.project.text(path).unwrap_or_default();
            let mut hits = Vec::new();
            for (span, word) in urls_in(self.searched_part(path, &text), &text) {
                for &group in sought.get(&key(word, &base)).into_iter().flatten() {
                    if self.may_write(path, *holder, word, &groups[group]) {
                        hits.push((group, *holder, Location::new(path, span)));
                    }
                }
            }
            hits
        };
        let mut hits: Vec<_> = self.holders(groups).par_iter().flat_map_iter(search).collect();
        hits.sort_unstable();
        let mut places = vec![Vec::new(); groups.len()];
        for hits in hits.chunk_by(|a, b| a.0 == b.0) {
            let (group, best, _) = hits[0];
            let likeliest = &hits[..hits.partition_point(|hit| hit.1 == best)];
            if likeliest.len() <= MOST_PLACES {
                places[group] = likeliest.iter().map(|hit| hit.2.clone()).collect();
            }
        }
        places
    }

    fn holders(&self, groups: &[Vec<Place>]) -> Vec<(RelPath, Holder)> {
        let (tree, built) = (&self.project.tree, &self.build.folder.root);
        let mut files = tree.files().to_vec();
        for site in self.project.sites.all() {
            files.extend(site.navigation_files(tree));
        }
        let holder = |path: RelPath| {
            let holder = if path.has_extension(MARKUP) {
                Holder::Markup
            } else if path.has_extension(DATA) || path.has_extension(OTHER_PAGES) {
                Holder::Data
            } else {
                return None;
            };
            let page = self.sources.index_of(&path).and_then(|it| self.origins.page_of[it]);
            let is_written = page.is_none()
                && !path.is_within(built)
                && path.name() != "package.json"
                && !path.is_within(".github")
                && !self.project.is_test_input(&path.parent())
                && !path.segments().any(|name| OUTPUT.contains(&name))
                && tree.size(&path).is_some_and(|size| size <= LARGEST_TEMPLATE);
            if is_written { Some((path, holder)) } else { None }
        };
        let mut holders: Vec<_> = files.into_par_iter().filter_map(holder).collect();
        let sources = groups.iter().filter_map(|group| self.sole_source(group));
        holders.extend(sources.map(|path| (path.clone(), Holder::Source)));
        holders.sort_unstable();
        holders.dedup();
        holders
    }

    /// The source of the only page with one that has the links of `group`.
    fn sole_source(&self, group: &[Place]) -> Option<&RelPath> {
        let mut sources = group.iter().filter_map(|place| self.origins.source_of[place.page]);
        let first = sources.next()?;
        if sources.all(|it| it == first) { Some(&self.sources.all[first].path) } else { None }
    }

    fn may_write(&self, path: &RelPath, holder: Holder, word: &str, group: &[Place]) -> bool {
        match holder {
            Holder::Source => self.sole_source(group) == Some(path),
            Holder::Markup => true,
            // A build script names the styles that it makes, and any script has selectors.
            Holder::Data => self.link(group[0]).kind != Kind::Resource && !word.starts_with('#'),
        }
    }

    /// All of a template. Of a page, not its code, nor its links, which have been paired if they can be.
    fn searched_part<'t>(&self, path: &RelPath, text: &'t str) -> Vec<&'t str> {
        let Some(source) = self.sources.index_of(path).filter(|_| path.is_markdown()) else {
            return vec![text];
        };
        let doc = Document::parse(path, text, self.project.dialect(path));
        let code = doc.inlines.iter().filter(|it| it.kind.is_code()).map(|it| it.span);
        let links = self.sources.all[source].links.iter().map(|link| link.at);
        let mut skipped: Vec<Span> = code.chain(links).chain([Span::at(text.len())]).collect();
        skipped.sort_unstable();
        let (mut parts, mut start) = (Vec::new(), 0);
        for span in skipped {
            parts.extend(text.get(start..span.start()));
            start = start.max(span.end());
        }
        parts
    }
}

/// The words in `parts` of `text` that could be a URL, which a bare name could not.
fn urls_in<'t>(parts: Vec<&'t str>, text: &'t str) -> impl Iterator<Item = (Span, &'t str)> {
    let ends_word = |c: char| c.is_ascii_whitespace() || "\"'`<>(){}[]=,|\\".contains(c);
    let words = parts.into_iter().flat_map(move |part| part.split(ends_word));
    let urls = words.filter(|word| word.bytes().any(|byte| matches!(byte, b'/' | b'.' | b'#')));
    // `</nav>` is no link to `/nav`.
    let spans = urls.map(move |word| (Span::of(word, text), word));
    spans
        .filter(move |(span, word)| !(word.starts_with('/') && text[..span.start()].ends_with('<')))
}

/// What is left of a URL without all that a template or a generator may add or rewrite.
fn key(url: &str, base: &str) -> String {
    if is_external(url) {
        return url.to_owned();
    }
    let Parts { path, fragment, .. } = Parts::of(url);
    let mut path = below(&path, base.trim_end_matches('/')).unwrap_or(&path);
    path = path.trim_start_matches(['.', '/']);
    for ending in [".html", ".mdx", ".md", "/index", "/"] {
        path = path.strip_suffix(ending).unwrap_or(path);
    }
    match fragment {
        Some(id) => format!("{path}#{}", decoded(id)),
        None => path.to_owned(),
    }
}
