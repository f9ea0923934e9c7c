//! GitBook, and the older program of that name with its fork HonKit: links name source files.

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;

use crate::outline::{Builder, Call, Dependency, Form, Forms};
use crate::sites::data::NOTHING;
use crate::sites::profile::Profile;
use crate::sites::routing::Routing;
use crate::sites::{Algorithm, Conventions, IdScheme, Redirects, Request, Site, SiteMap, Step};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "gitbook",
    configs: &[".gitbook.yaml", ".gitbook.yml", "book.json", ".gitbook"],
    confirm,
    dialect: Dialect { expands_templates: true, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        // The service is closed, and has changed its ids more than once.
        ids: IdScheme {
            algorithm: Algorithm::GitBook,
            second: Some(Algorithm::GitHub),
            loose: true,
            ..IdScheme::UNCERTAIN
        },
        may_have_neighbours: true,
        may_be_leftover: true,
        ignores_final_slash: true,
        redirects: Redirects::Config {
            key: "redirects",
            entry: "<bare from>: <new source>",
            opening: Some("redirects:\n  "),
        },
        ..Conventions::PLAIN
    },
    forms: Forms { call, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing { indexes: &["readme"], lists_all: false, ..Routing::PLAIN };

/// Blocks that add no ids.
const BLOCKS: &[&str] = &["embed", "file", "content-ref", "include"];

fn confirm(tree: &Tree, root: &RelPath, mark: &RelPath) -> Option<RelPath> {
    let summary = tree.file(&root.join("SUMMARY.md"));
    match mark.name() {
        ".gitbook" => summary,
        "book.json" => summary.map(|_| mark.clone()),
        _ => Some(mark.clone()),
    }
}

fn source_folder(site: &Site) -> RelPath {
    site.folder(&["root"], "")
}

fn configure(site: &mut Site, tree: &Tree) {
    if site.config.is_markdown() {
        site.settings = NOTHING.clone();
    }
    let source = source_folder(site);
    // A config at the top of several spaces has no pages of its own.
    let summary = source.resolve(site.text(&["structure", "summary"]).unwrap_or("SUMMARY.md"));
    if summary.is_some_and(|it| tree.file(&it).is_some()) {
        site.add_sources(tree, [source]);
    }
    site.language = site.text(&["language"]).map(str::to_owned);
    if site.config.name() == "book.json" {
        site.conventions.ids.algorithm = Algorithm::GitHub;
    }
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    match (call.name, call.argument("src"), call.argument("")) {
        ("file", Some(path), _) => outline.link_at(path, Form::Markdown, false),
        ("include", _, Some(path)) => {
            outline.depend_on(Dependency::Include { is_partial: false, keeps_folder: true }, path);
        }
        ("openapi" | "openapi-operation" | "swagger", ..) => outline.is_open = true,
        _ => {}
    }
    BLOCKS.contains(&call.name)
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, source) = (&map.site.clone(), source_folder(&map.site));
    ROUTING.add_all(map, project, &source, "");
    for page in &mut map.pages {
        // Any other file at the top is for the code host, or is the summary itself.
        page.is_listed = page.name.parent() == source;
    }
    for moved in site.setting(&["redirects"]).entries() {
        map.redirect(&url_of(&[&moved.key]));
    }
    map.include_folders.push(source);
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    // That is what GitBook writes in place of a link whose page was deleted.
    if request.path.starts_with("/broken/") || request.path.ends_with("broken-reference") {
        return Step::Missing(request.path.to_owned());
    }
    let start = request.start(&source_folder(request.site()));
    match request.file_ending_in(&start, &["", "/README.md", ".md"]) {
        Some(file) => Step::File(file),
        None if request.is_image || request.names_markdown() => match start.resolve(request.path) {
            Some(_) => request.required_in(&start),
            None => Step::Unknown,
        },
        // A folder without a page leads to the code host.
        None => request
            .file_or_unchanged(start.resolve(request.path).and_then(|it| request.tree.folder(&it))),
    }
}
