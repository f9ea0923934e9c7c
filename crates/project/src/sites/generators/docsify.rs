//! Docsify: a script in `index.html` fetches the Markdown that the route after the `#` names.

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Dialect, LinkForm, Value};
use regex::{Regex, regex};
use rustc_hash::FxHashMap;

use crate::outline::{Builder, Dependency, Expansion, Form, Forms, Link};
use crate::sites::data::{NOTHING, texts};
use crate::sites::profile::Profile;
use crate::sites::routing::Routing;
use crate::sites::{Algorithm, Conventions, IdScheme, Request, Site, SiteMap, Step, script};
use crate::url::{is_external, joined};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "docsify",
    configs: &["index.html"],
    confirm,
    dialect: Dialect { fills_link_text: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme { algorithm: Algorithm::Docsify, ..IdScheme::GITHUB },
        may_have_neighbours: true,
        may_be_leftover: true,
        ..Conventions::PLAIN
    },
    forms: Forms { expand, rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing { indexes: &[], ending: "", copies_files: true, ..Routing::PLAIN };

/// Each pattern of routes, with the route or address that replaces it.
type Aliases = Vec<(Regex, String)>;

fn confirm(tree: &Tree, root: &RelPath, index: &RelPath) -> Option<RelPath> {
    // A built site has thousands of these, and none is read unless it has such a neighbour.
    let mut neighbours = ["README.md", "_sidebar.md", ".nojekyll"].iter();
    neighbours.find(|name| tree.files().binary_search(&root.join(name)).is_ok())?;
    tree.read_code(index).ok()?.contains("$docsify").then(|| index.clone())
}

fn configure(site: &mut Site, tree: &Tree) {
    let html = tree.read_code(&site.config).unwrap_or_default();
    let assigned = regex!(r"\$docsify\s*=").find(&html).map_or("", |it| &html[it.end()..]);
    let literals = script::literals(assigned.split("</script>").next().unwrap_or_default());
    site.settings = literals.items().first().unwrap_or(&NOTHING).clone();
    // A base path is a URL, of which a folder beside the page may be the end.
    let base = site.text(&["basePath"]).filter(|it| !is_external(it)).map(|it| site.path(it));
    let source = base.filter(|it| tree.folder(it).is_some()).unwrap_or(site.root.clone());
    site.add_sources(tree, [source]);
    // At the top of a repository lies much that only the code host's readers see.
    site.conventions.also_on_code_host = site.root.is_root();
    site.conventions.ids.loose =
        html.contains("docsify@5") || site.settings.get("markdown").is_some();
    let alias = |from: &str, to: &Value| {
        let to = regex!(r"\$([0-9])").replace_all(to.as_str()?, "$${$1}").into_owned();
        Some((Regex::new(&format!("^{from}$")).ok()?, to))
    };
    let aliases =
        site.setting(&["alias"]).entries().iter().filter_map(|it| alias(&it.key, &it.value));
    site.quirks = Box::new(aliases.collect::<Aliases>());
}

/// `#/route` is a path, and `?id=` stands for the `#` that the route has used up.
fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    let is_route = link.url.starts_with("#/");
    if is_external(link.url) || !(is_route || link.url.contains("?id=")) {
        return None;
    }
    let url = link.url.strip_prefix('#').unwrap_or(link.url).replacen("?id=", "#", 1);
    Some(Expansion { url, form: if is_route { Form::Markdown } else { link.form } })
}

/// The options in a link's title, and the `:id=` of a heading or a link.
fn rest(outline: &mut Builder) {
    let doc = outline.doc;
    let mut forms: FxHashMap<Span, Option<Form>> = FxHashMap::default();
    for link in doc.links.iter().filter(|link| link.form == LinkForm::Inline && !link.is_image) {
        let title = doc.text.get(link.destination.end()..link.span.end()).unwrap_or_default();
        if title.contains(":include") {
            forms.insert(link.span, Some(Form::Source));
            if link.url.ends_with(".md") && !is_external(&link.url) && !title.contains(":type=") {
                let is_partial = title.contains(":fragment");
                outline
                    .depend_on(Dependency::Include { is_partial, keeps_folder: false }, &link.url);
            }
        } else if title.contains(":ignore") {
            forms.insert(link.span, Some(Form::Html));
        } else if title.contains(":disabled") {
            forms.insert(link.span, None);
        }
    }
    outline.revise_links(|span, form| forms.get(&span).copied().unwrap_or(Some(form)));
    for found in outline.find(":id=", regex!(r#"[\s'"]:id=([\w%-]+)"#)) {
        let (_, [id]) = found.extract();
        outline.id_at(id);
        outline.id_named(id, &id.to_ascii_lowercase());
    }
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    for folder in &site.sources {
        ROUTING.add_all(map, project, folder, "");
        map.include_folders.push(folder.clone());
    }
    map.add_made("/".to_owned());
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let site = request.site();
    let source = site.sources.first().unwrap_or(&site.root);
    if request.form == Form::Html {
        // The browser is at `index.html`, whatever the route.
        return match site.root.resolve(request.path).and_then(|path| request.tree.find(&path)) {
            Some(entry) => Step::File(entry.path),
            None if request.is_rooted() || request.path.starts_with("..") => Step::Unknown,
            None => request.required_in(&site.root),
        };
    }
    if request.is_image || request.form == Form::Source {
        // Even a rooted path is put after the page's folder, though versions differ on that.
        let from_root = request.file_in(source).filter(|_| request.is_rooted());
        return from_root.map_or_else(|| request.required_in(&request.file.parent()), Step::File);
    }
    let is_relative = site.flag(&["relativePath"]) == Some(true);
    let (route, climbs) = joined(if is_relative { &request.page.url } else { "/" }, request.path);
    match follow_route(request, source, route) {
        // It works if the site is at the root of its host, or if what lies above is served too.
        Step::File(_) if climbs => Step::Unknown,
        Step::Missing(_) if climbs && request.file_in(source).is_some() => Step::Unknown,
        step => step,
    }
}

fn follow_route<'a>(request: &Request<'a>, source: &RelPath, mut route: String) -> Step<'a> {
    let site = request.site();
    let file_of = |route: &str| match route {
        _ if route.ends_with(".md") || route.ends_with(".html") => source.resolve(route),
        _ if route.ends_with('/') => source.resolve(&format!("{route}README.md")),
        _ => source.resolve(&format!("{route}.md")),
    };
    route.truncate(route.trim_end_matches(".md").len());
    let aliases = site.quirks.downcast_ref::<Aliases>().map_or(&[][..], Vec::as_slice);
    if let Some((from, to)) = aliases.iter().find(|(from, _)| from.is_match(&route)) {
        route = from.replace(&route, to).into_owned();
    }
    let is_home = matches!(route.as_str(), "/" | "/README");
    let has_own_home = ["homepage", "coverpage"].iter().any(|key| !site.setting(&[key]).is_blank());
    let Some(path) = file_of(&route).filter(|_| !is_external(&route)) else { return Step::Unknown };
    let untranslated = texts(site.setting(&["fallbackLanguages"]))
        .filter_map(|code| file_of(route.strip_prefix(&format!("/{code}"))?));
    match [path.clone()].into_iter().chain(untranslated).find_map(|it| request.tree.file(&it)) {
        Some(file) => Step::File(file),
        None if (is_home && has_own_home) || site.settings.get("routes").is_some() => Step::Unknown,
        None => Step::Missing(path.to_string()),
    }
}
