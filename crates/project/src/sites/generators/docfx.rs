//! DocFX: a link names a file of the build, from its own folder or, after `~/`, from the config's.

use canonry_syntax::text::{RelPath, Span, split_first};
use canonry_syntax::{Dialect, LinkForm, Value};
use globset::GlobSet;

use crate::outline::{Builder, Dependency, Expansion, Form, Forms, Link};
use crate::sites::data::{field, texts};
use crate::sites::profile::{Profile, by_name};
use crate::sites::routing::Routing;
use crate::sites::site::lenient_globs;
use crate::sites::{
    Algorithm, Conventions, IdScheme, Marker, Menu, Request, Site, SiteMap, Slot, Step,
};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "docfx",
    configs: &["docfx.json"],
    confirm: by_name,
    dialect: Dialect { fills_link_text: true, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::Hugo,
            markers: &[Marker::Braces],
            markers_are_uncertain: true,
            ..IdScheme::GITHUB
        },
        menus: &[Menu {
            files: &["{toc,TOC}.yml"],
            slots: &[
                Slot::link("**.href", Form::Markdown),
                Slot::link("**.topicHref", Form::Markdown),
            ],
        }],
        may_have_neighbours: true,
        ..Conventions::PLAIN
    },
    forms: Forms { expand, rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing { other_pages: &["yml"], copies_files: true, ..Routing::PLAIN };

/// One item of `content` or `resource`: the files of a folder that go to another.
struct Mapping {
    folder: RelPath,
    route: String,
    files: GlobSet,
    excluded: GlobSet,
}

fn mappings(site: &Site, key: &str) -> Vec<Mapping> {
    // `**.md` means any depth too.
    let glob = |glob: &str| format!("/{}", glob.replace("**.", "**/*.").replace('\\', "/"));
    let globs = |value: &Value| lenient_globs(&texts(value).map(glob).collect::<Vec<_>>());
    let mapping = |item: &Value| Mapping {
        folder: site.path(field(item, "src").as_str().unwrap_or_default()),
        route: field(item, "dest").as_str().unwrap_or_default().to_owned(),
        files: globs(item.get("files").unwrap_or(item)),
        excluded: globs(field(item, "exclude")),
    };
    site.setting(&["build", key]).items().iter().map(mapping).collect()
}

/// Microsoft Learn builds with a program of its own, which joins many repositories.
fn is_on_learn(site: &Site) -> bool {
    site.conventions.also_on_code_host
}

fn configure(site: &mut Site, tree: &Tree) {
    // Its JSON may have comments and spare commas, as a script does.
    if site.fault.is_some() {
        let script =
            crate::sites::script::literals(&tree.read_code(&site.config).unwrap_or_default());
        if let Some(settings) = script.items().first().filter(|it| it.get("build").is_some()) {
            (site.settings, site.fault) = (settings.clone(), None);
        }
    }
    site.add_sources(tree, mappings(site, "content").into_iter().map(|it| it.folder));
    site.templates = texts(site.setting(&["build", "template"])).map(|it| site.path(it)).collect();
    site.templates.retain(|folder| !site.sources.contains(folder));
    site.aliases = &["~/"];
    let publishing =
        |folder: &str| RelPath::new(folder).join(".openpublishing.publish.config.json");
    site.conventions.also_on_code_host =
        site.root.ancestors().any(|it| tree.file(&publishing(it)).is_some());
}

/// A heading that links to `#tab/name` is a tab.
fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    link.url.starts_with("#tab/").then(|| Expansion { url: String::new(), form: link.form })
}

/// `[!INCLUDE [title](path)]` and `[!code-python[title](path)]`, each of which holds a link.
fn rest(outline: &mut Builder) {
    let doc = outline.doc;
    let mut includes: Vec<Span> = Vec::new();
    for link in doc.links.iter().filter(|link| link.form == LinkForm::Inline) {
        let before = doc.text[..link.span.start()].trim_end_matches(' ').as_bytes();
        if before[before.len().saturating_sub(9)..].eq_ignore_ascii_case(b"[!include") {
            let path = split_first(&link.url, b'#').map_or(&*link.url, |(path, _)| path);
            let is_partial = path.len() < link.url.len();
            let path = path.strip_prefix('~').unwrap_or(path);
            outline.depend_on(Dependency::Include { is_partial, keeps_folder: true }, path);
            includes.push(link.span);
        }
    }
    if !includes.is_empty() {
        outline.revise_links(|span, form| {
            Some(if includes.binary_search(&span).is_ok() { Form::Source } else { form })
        });
    }
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, tree) = (&map.site.clone(), &project.tree);
    for key in ["content", "resource"] {
        for Mapping { folder, route, files, excluded } in mappings(site, key) {
            for path in tree.files_under(&folder) {
                let rest = path.below(&folder).unwrap_or_default();
                if !files.is_match(rest) || excluded.is_match(rest) {
                    continue;
                }
                if key == "content" {
                    ROUTING.add_source(map, project, path, &route, rest);
                } else {
                    map.serve_file(&url_of(&[&route, rest]), path);
                }
            }
        }
    }
    // What the build passes over is read on the code host, unless it is there to be included.
    for path in site.sources.iter().flat_map(|folder| tree.files_under(folder)) {
        if map.page_of(path).is_none()
            && path.is_document()
            && project.sites.holds(path)
            && !path.folder().to_lowercase().contains("include")
        {
            map.leave_raw(path);
        }
    }
    for folder in api_folders(site) {
        map.open_folder(folder.below(&site.root).unwrap_or_default());
    }
    map.include_folders.push(site.root.clone());
}

/// Where the build writes the reference that it makes of code.
fn api_folders(site: &Site) -> impl Iterator<Item = RelPath> {
    site.setting(&["metadata"]).items().iter().map(|item| {
        site.path(item.get("dest").or(item.get("output")).and_then(Value::as_str).unwrap_or("_api"))
    })
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let site = request.site();
    let path = match request.path {
        path if memchr::memchr(b'\\', path.as_bytes()).is_some() => &path.replace('\\', "/"),
        path => path,
    };
    let named = match path.strip_prefix("~/") {
        Some(rest) => site.root.resolve(rest),
        None if path.starts_with('/') && is_on_learn(site) => None,
        None if path.starts_with('/') => return request.unchanged(),
        None => request.file.beside(path),
    };
    let Some(named) = named else { return Step::Unknown };
    let is_in_toc = request.page.source.is_none();
    match request.tree.find(&named) {
        Some(entry) if !entry.is_folder || is_in_toc => Step::File(entry.path),
        _ if api_folders(site).any(|folder| named.is_within(&folder)) => Step::Unknown,
        // It may lie in another repository that the build fetches.
        _ if is_on_learn(site)
            && path.starts_with('~')
            && request.tree.folder(named.folder()).is_none() =>
        {
            Step::Unknown
        }
        _ if request.is_image || named.is_markdown() || path.starts_with('~') => {
            Step::Missing(named.to_string())
        }
        _ => request.unchanged(),
    }
}
