//! Mintlify: a page is served at its path, and a relative link starts at its source's folder.

use std::borrow::Cow;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Data, Dialect, Language, Value};

use crate::outline::{AnchorKind, Builder, Dependency, Form, Forms};
use crate::sites::data::{data_or_nothing, field};
use crate::sites::hosts::{redirect_rules, rule_targets};
use crate::sites::profile::{Profile, without_markdown_extension};
use crate::sites::routing::Routing;
use crate::sites::{
    ANY, Algorithm, BaseAdded, Conventions, IdScheme, Marker, Redirects, Request, Site, SiteMap,
    Slot, Step,
};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "mintlify",
    configs: &["docs.json", "mint.json"],
    confirm,
    dialect: Dialect { language: Language::Mdx, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        // Its script finds a heading by several spellings.
        ids: IdScheme {
            algorithm: Algorithm::Mintlify,
            markers: &[Marker::Braces],
            loose: true,
            ..IdScheme::GITHUB
        },
        base_added: BaseAdded::ToAll,
        ignores_final_slash: true,
        redirects: Redirects::Config {
            key: "redirects",
            entry: r#"{ "source": <from>, "destination": <to> }"#,
            opening: Some(r#""redirects": "#),
        },
        ..Conventions::PLAIN
    },
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing =
    Routing { ending: "", copies_files: true, lists_all: false, ..Routing::PLAIN };

const NO_PAGES: &[&str] =
    &["README.md", "LICENSE.md", "CHANGELOG.md", "CONTRIBUTING.md", "AGENTS.md", "CLAUDE.md"];

/// What the host serves beside the pages.
const HOSTED: &[&str] = &["/llms.txt", "/llms-full.txt", "/mcp", "/skill.md", "/.well-known/*"];

/// The components that make an id of an attribute.
const ANCHORED: &[(&str, &[&str])] = &[
    ("Accordion", &["title"]),
    ("Expandable", &["title"]),
    ("Step", &["title"]),
    ("Tab", &["title"]),
    ("Update", &["label"]),
    ("ParamField", &["path", "query", "body", "header"]),
    ("ResponseField", &["name"]),
];

const ENTRIES: &[Slot] = &[
    Slot::link("**.pages", Form::Source),
    Slot::link("**.root", Form::Source),
    Slot::link("**.href", Form::Route),
];

/// A config is spread over no more files than this.
const MAX_PARTS: usize = 256;

fn confirm(tree: &Tree, _: &RelPath, config: &RelPath) -> Option<RelPath> {
    let data = data_or_nothing(tree, config);
    let is_named = field(&data, "$schema").as_str().is_some_and(|it| it.contains("mintlify"));
    let is_own = is_named || data.get("navigation").and(data.get("colors")).is_some();
    is_own.then(|| config.clone())
}

fn configure(site: &mut Site, tree: &Tree) {
    site.add_sources(tree, [site.root.clone()]);
    let ignored = tree.read_code(&site.path(".mintignore")).unwrap_or_default();
    let lines =
        ignored.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with(['#', '!']));
    site.exclude(&lines.chain(NO_PAGES.iter().copied()).map(str::to_owned).collect::<Vec<_>>());
    site.fragments = tree.files_under(&site.path("snippets")).to_vec();
    site.routing_keys = vec!["hidden".to_owned()];
}

fn rest(outline: &mut Builder) {
    let doc = outline.doc;
    outline.is_open |=
        ["openapi", "openapi-schema", "asyncapi", "api"].iter().any(|it| doc.field(it).is_some());
    for tag in doc.tags.iter().filter(|tag| !tag.closing) {
        let name = doc.source(tag.name);
        if let Some(file) = tag.value(doc, "file").filter(|_| name == "Snippet") {
            outline.depend_on(Dependency::INCLUDE, &format!("/snippets/{file}"));
        }
        let keys = ANCHORED.iter().filter(|(own, _)| *own == name).flat_map(|(_, keys)| *keys);
        for text in keys.filter_map(|key| tag.value(doc, key)) {
            let before =
                if name.ends_with("Field") { format!("param{ANY}") } else { String::new() };
            outline.anchor(AnchorKind::LooseId, tag.span, &format!("{before}{text}"));
        }
    }
}

/// The config, and each file that a `$ref` takes in.
fn parts(site: &Site, tree: &Tree) -> Vec<(RelPath, Value)> {
    let (mut files, mut parts) = (vec![site.config.clone()], Vec::new());
    while let Some(file) = files.get(parts.len()).filter(|_| parts.len() < MAX_PARTS).cloned() {
        let data = data_or_nothing(tree, &file);
        for written in data.walk().filter_map(|value| value.get("$ref")?.as_str()) {
            files.extend(file.beside(written).filter(|it| !files.contains(it)));
        }
        parts.push((file, data));
    }
    parts
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, tree) = (&map.site.clone(), &project.tree);
    for path in map.sources_in(project, &site.root) {
        if !path.is_markdown() || site.fragments.binary_search(path).is_err() {
            ROUTING.add_source(map, project, path, "", path.below(&site.root).unwrap_or_default());
        }
    }
    for page in 0..map.pages.len() {
        let (source, url) = (map.pages[page].name.clone(), map.pages[page].url.clone());
        map.pages[page].is_listed =
            project.outline(&source).is_some_and(|it| it.says("hidden", "true"));
        if source.stem() == "index" {
            map.serve(&url_of(&[&url, "index"]), page);
        }
    }
    // A folder leads to its first page in the navigation.
    for folder in tree.folders().iter().filter_map(|folder| folder.below(&site.root)) {
        map.open(&url_of(&[folder]));
    }
    map.add_made("/".to_owned());
    HOSTED.iter().for_each(|url| map.open(url));
    map.include_folders.push(site.root.clone());
    for (file, data) in parts(site, tree) {
        redirect_rules(map, &data, "source");
        rule_targets(map, &file, &data, ["source", "destination"], Form::Route);
        add_entries(map, &file, &data);
    }
}

fn add_entries(map: &mut SiteMap, file: &RelPath, data: &Value) {
    for slot in ENTRIES {
        // An entry with a space is an endpoint, such as `GET /users`.
        for (value, written) in slot.strings(data).into_iter().filter(|it| !it.1.contains(' ')) {
            map.add_link(file, value.span, written, slot.form);
        }
    }
    // The endpoints of an API's description become pages.
    for api in data.walk().flat_map(|it| ["openapi", "asyncapi"].map(|key| it.get(key))).flatten() {
        let folder = match &api.data {
            Data::Map(_) => field(api, "directory").as_str(),
            _ => None,
        };
        map.open(&url_of(&[folder.unwrap_or("api-reference"), "*"]));
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let root = &request.site().root;
    let is_in_config = request.page.source.is_none();
    let start = if is_in_config { root.clone() } else { request.start(root) };
    let Some(path) = start.resolve(request.path) else { return request.unchanged() };
    let Some(rest) = path.below(root) else { return request.unchanged() };
    Step::Url(Cow::Owned(url_of(&[without_markdown_extension(rest).unwrap_or(rest)])))
}
