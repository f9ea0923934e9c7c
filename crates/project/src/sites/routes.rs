//! Sites whose URLs come from route files, and content whose URLs can therefore only be guessed.

use canonry_syntax::text::{RelPath, nfc};
use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{Patterns, wildcards};
use super::routing::{folder_and_stem, split_date};
use super::{Algorithm, Page, Served, SiteMap, State, quoted_pieces};
use crate::sites::slug;
use crate::url::{extension_of, url_of};
use crate::{Outline, Project};

const CODE: &[&str] = &["astro", "js", "jsx", "ts", "tsx", "mjs", "html", "vue"];

/// Route parameters that never name an entry, whatever content their route reads.
const OTHER_PARAMETERS: &[&str] = &["lang", "locale", "language", "author", "user", "version"];

#[derive(Default)]
pub(super) struct Guesses {
    /// Dynamic routes that wait to be bound: each one's pattern, and its file.
    dynamic: Vec<(String, RelPath)>,
    /// The URL folders whose catch-all routes serve just the pages that are entered already.
    pub accounted_for: Vec<String>,
    /// For each bound route, the content folders that it serves.
    bound: Patterns<Vec<RelPath>>,
    by_slug: FxHashMap<String, Vec<usize>>,
    /// Last segments that name a list: folders of content, tags and categories.
    lists: FxHashSet<String>,
    /// No route file says below which folders the content is served.
    serves_anywhere: bool,
}

impl Guesses {
    pub fn has_any(&self) -> bool {
        !self.by_slug.is_empty()
    }

    /// Whether code may make a top folder that has nothing to do with the content on disk.
    pub fn may_make(&self, top: &str) -> bool {
        self.serves_anywhere && !self.lists.contains(&id_of(top))
    }

    fn accounts_for(&self, route: &str) -> bool {
        let (folder, last) = route.rsplit_once('/').unwrap_or_default();
        let mut languages = ["/[lang]", "/[[lang]]", "/[locale]"].iter();
        let folder = languages.find_map(|it| folder.strip_prefix(it)).unwrap_or(folder);
        last.starts_with('[')
            && self.accounted_for.iter().any(|it| it.trim_end_matches('/') == folder)
    }

    /// What a bound route probably serves at `url`.
    pub fn at(&self, map: &SiteMap, url: &str) -> Option<Served> {
        let routes = self.bound.matches(url);
        routes.first()?;
        let path = url.trim_end_matches('/').trim_end_matches(".html");
        let last = path.rsplit('/').next().unwrap_or_default();
        let source = |page: usize| &map.pages[page].name;
        let is_bound = |page: &usize| {
            routes.iter().flat_map(|folders| *folders).any(|folder| source(*page).is_within(folder))
        };
        // Among entries of one slug, such as translations, the one whose path agrees most.
        let agreement = |page: &usize| {
            let shared =
                source(*page).segments().filter(|name| path.split('/').any(|s| s == *name));
            (map.pages[*page].state == State::Published, shared.count())
        };
        let entries = self.by_slug.get(last).into_iter().flatten().copied().filter(is_bound);
        let mut ranked: Vec<_> = entries.map(|page| (agreement(&page), page)).collect();
        ranked.sort_unstable();
        match ranked[..] {
            [.., (second, _), (first, _)] if first == second && first.0 => Some(Served::Something),
            [.., (_, page)] => Some(Served::Page(page)),
            [] => {
                let is_number = last.bytes().all(|byte| byte.is_ascii_digit());
                (is_number || self.lists.contains(&id_of(last))).then_some(Served::Something)
            }
        }
    }
}

fn id_of(name: &str) -> String {
    slug(Algorithm::GitHub, name)
}

/// The route of a file named `rest` in a folder of pages: its path, with `index` as the folder.
pub(super) fn route_by_path(rest: &str) -> String {
    match folder_and_stem(rest) {
        (folder, "index") => url_of(&[folder]),
        (folder, stem) => url_of(&[folder, stem]),
    }
}

/// Enters the route files of `folder`. `route` gives the URL for a path from there, if it has one.
pub(super) fn add_routes(
    map: &mut SiteMap,
    project: &Project,
    folder: &RelPath,
    route: impl Fn(&str) -> Option<String>,
) {
    let files = project.tree.files_under(folder).iter();
    for file in files.filter(|file| file.is_markdown() || file.has_extension(CODE)) {
        match file.below(folder).and_then(&route).filter(|_| map.page_of(file).is_none()) {
            Some(url) if map.guesses.accounts_for(&url) => {}
            Some(url) if url.contains(['[', '{']) => map.guesses.dynamic.push((url, file.clone())),
            Some(url) if file.is_markdown() => _ = map.add(Page::new(file, url)),
            Some(url) => _ = map.add_made(url),
            None => {}
        }
    }
}

/// Enters the Markdown that no route file accounts for, and binds the dynamic routes to it.
/// With `serves_all`, as on a site without route files, one more route is bound to all of it.
pub(super) fn add_guessed(map: &mut SiteMap, project: &Project, serves_all: bool) {
    let site = &map.site.clone();
    let has_routes = !map.pages.is_empty() || !map.guesses.dynamic.is_empty();
    let first = map.pages.len();
    let mut folders = FxHashSet::default();
    for source in site.sources.iter().filter(|source| !site.routes.contains(source)) {
        for (path, _, outline) in map.markdown_in(project, source) {
            if map.page_of(path).is_none() && !site.is_partial(path) {
                add_entry(map, path, &outline);
                let above = path.ancestors().skip(1).take_while(|at| at.len() >= source.len());
                folders.extend(above);
            }
        }
    }
    let mut folders: Vec<RelPath> = folders.into_iter().map(RelPath::new).collect();
    folders.sort_unstable();
    let names = folders.iter().map(|folder| folder.name().trim_start_matches('_'));
    map.guesses.lists.extend(names.chain(["tags", "categories"]).map(id_of));

    let mut bound = Vec::new();
    for (route, file) in
        std::mem::take(&mut map.guesses.dynamic).into_iter().flat_map(with_and_without_language)
    {
        let served =
            bound_folders(&route, &project.tree.read_code(&file).unwrap_or_default(), &folders);
        if served.is_empty() {
            map.open(&route);
        } else {
            map.guesses.bound.insert(&wildcards(&route), served.clone());
            bound.push((route, served));
        }
    }
    if (serves_all || !has_routes) && !folders.is_empty() {
        map.guesses.bound.insert(&wildcards("/*"), site.sources.clone());
        map.guesses.serves_anywhere = true;
    }
    for page in &mut map.pages[first..] {
        page.url = guessed_url(&page.name, &bound).unwrap_or_default();
    }
}

/// Middleware commonly hides the default language, so a route that starts with one also does without.
fn with_and_without_language((route, file): (String, RelPath)) -> Vec<(String, RelPath)> {
    let bare =
        ["/[lang]", "/[locale]", "/[language]"].iter().find_map(|start| route.strip_prefix(start));
    let bare = bare.map(|rest| (url_of(&[rest]), file.clone()));
    bare.into_iter().chain([(route, file)]).collect()
}

fn add_entry(map: &mut SiteMap, path: &RelPath, outline: &Outline) {
    let page = Page { is_guessed: true, is_listed: true, ..Page::new(path, String::new()) };
    let page = map.add(page.draft_if(outline.says("draft", "true")));
    let (folder, stem) = folder_and_stem(path);
    let name = if stem == "index" { folder.rsplit('/').next().unwrap_or(stem) } else { stem };
    let declared = ["slug", "path", "permalink"].into_iter().filter_map(|key| outline.field(key));
    let declared = declared.filter_map(|url| url.trim_end_matches('/').rsplit('/').next());
    // `post.de` is the translation of `post`.
    let untranslated = name.rsplit_once('.').map_or(name, |(name, _)| name);
    let undated = split_date(name).map_or(name, |(_, rest)| rest);
    for name in [name, undated, untranslated].into_iter().chain(declared) {
        for slug in [nfc(name).into_owned(), id_of(name)] {
            let pages = map.guesses.by_slug.entry(slug).or_default();
            if pages.last() != Some(&page) {
                pages.push(page);
            }
        }
    }
    let terms = ["tags", "categories", "category"].into_iter().flat_map(|key| outline.fields(key));
    map.guesses.lists.extend(terms.map(id_of));
    outline.fields("redirect_from").for_each(|from| map.redirect(from));
}

/// The content folders that a dynamic route serves: those that its path or its code names.
fn bound_folders(route: &str, code: &str, folders: &[RelPath]) -> Vec<RelPath> {
    let last = route.rsplit('/').next().unwrap_or_default();
    let parameter = last.trim_matches(['[', ']', '.']);
    if !last.ends_with(']') || OTHER_PARAMETERS.contains(&parameter) || extension_of(last).is_some()
    {
        return Vec::new();
    }
    let fixed = route.rsplit('/').find(|segment| !segment.contains('['));
    let strings = quoted_pieces(code).filter(|piece| !piece.starts_with(['@', '~', '/']));
    let strings = strings.filter_map(|piece| piece.trim_end_matches('/').rsplit('/').next());
    let names: FxHashSet<&str> = strings.chain(fixed).collect();
    let is_named =
        |name: &str| names.contains(name) || names.contains(name.trim_start_matches('_'));
    folders.iter().filter(|folder| is_named(folder.name())).cloned().collect()
}

/// The likely URL of an entry, if one route serves it and has just one parameter, at its end.
fn guessed_url(path: &RelPath, bound: &[(String, Vec<RelPath>)]) -> Option<String> {
    let mut serving = bound.iter().filter_map(|(route, folders)| {
        Some((route, folders.iter().find_map(|folder| path.below(folder))?))
    });
    let (route, rest) = serving.next().filter(|_| serving.next().is_none())?;
    let (fixed, _) = route.rsplit_once('/').filter(|(fixed, _)| !fixed.contains('['))?;
    Some(url_of(&[fixed, &route_by_path(rest)]))
}
