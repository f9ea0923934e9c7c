//! Quarto: a link names a source or any other file of the project, which the build then copies.

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Data, Dialect, Value};
use regex::regex;
use rustc_hash::FxHashSet;

use crate::outline::{AnchorKind, Builder, Call, Dependency, Form, Forms};
use crate::sites::data::{texts, texts_under};
use crate::sites::profile::{Profile, by_name};
use crate::sites::routing::Routing;
use crate::sites::site::lenient_globs;
use crate::sites::{
    ANY, Algorithm, BaseAdded, Conventions, IdScheme, Marker, Redirects, Request, Site, SiteMap,
    Slot, Step,
};
use crate::url::{extension_of, joined};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "quarto",
    configs: &["_quarto.yml", "_quarto.yaml"],
    confirm: by_name,
    dialect: Dialect {
        lenient: true,
        final_backslash_breaks: true,
        curls_quotes: true,
        heading_ids: true,
        fills_link_text: true,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::Pandoc,
            markers: &[Marker::Braces],
            attribute_lists: true,
            fixed: &[
                "TOC",
                "footnotes",
                "references",
                "refs",
                "title-block-header",
                "ref-\u{fffc}",
                "quarto-\u{fffc}",
            ],
            ..IdScheme::GITHUB
        },
        base_added: BaseAdded::ToAll,
        front_matter_links: &[Slot::link("about.links.href", Form::Markdown)],
        has_partials: true,
        redirects: Redirects::ALIASES,
        ..Conventions::PLAIN
    },
    forms: Forms { call, rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing { other_pages: &["ipynb", "rmd"], ..Routing::PLAIN };

/// Under this "language" the map knows each chapter of a book by its sections' ids.
const LABEL: &str = "label";

/// The keys of the navigation whose values are shown, and name no file.
const LABEL_KEYS: &[&str] = &["text", "title", "subtitle", "description", "aria-label"];

/// The shortcodes that add no ids.
const SHORTCODES: &[&str] = &["env", "kbd", "meta", "pagebreak", "var", "video", "include"];

fn configure(site: &mut Site, tree: &Tree) {
    site.add_sources(tree, [site.root.clone()]);
    let output = site.text(&["project", "output-dir"]).unwrap_or("_site").trim_matches(['.', '/']);
    let mut excluded = [
        "README.md",
        "README.qmd",
        "AGENTS.md",
        "CLAUDE.md",
        "/_book",
        "/_freeze",
        "/_extensions",
        "/renv",
    ]
    .map(str::to_owned)
    .to_vec();
    excluded.extend(Some(output).filter(|it| !it.is_empty()).map(|it| format!("/{it}")));
    site.exclude(&excluded);
    let kind = if site.settings.get("book").is_some() { "book" } else { "website" };
    site.set_address(&[kind, "site-url"]);
    site.language = site.text(&["lang"]).map(str::to_owned);
    site.routing_keys = ["output-file", "listing", "format"].map(str::to_owned).into();
    site.conventions.shares_labels = kind == "book";
    site.conventions.may_have_neighbours = site.address.is_none();
    site.conventions.makes_pages = site.settings.get("quartodoc").is_some()
        || !site.setting(&["project", "pre-render"]).is_blank();
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    if let Some(path) = call.argument("").filter(|_| call.name == "include") {
        outline.depend_on(Dependency::INCLUDE, path);
    }
    SHORTCODES.contains(&call.name)
}

/// The labels of code cells, and the cells and lists that may write any id.
fn rest(outline: &mut Builder) {
    let doc = outline.doc;
    let body = doc.source(doc.body);
    outline.is_open |= doc.field("listing").is_some();
    // Each format may have a file of its own.
    for name in doc.field("format").into_iter().flat_map(|it| texts_under(it, "output-file")) {
        outline.keep_field("output-file", name);
    }
    if !body.contains("```{") && !body.contains("``` {") {
        return;
    }
    outline.is_open |= body.contains("asis") || body.contains("{=html}");
    let label = regex!(
        r"(?m)^\s*(?:(?:#|//|%%)\| *(?:lst-)?label: *\x22?|`{3,} ?\{(?:\w+[ ,]+|[^}\n]*#))([\w.-]+)"
    );
    for found in label.captures_iter(body) {
        let (_, [id]) = found.extract();
        outline.id_at(id);
        // Each figure of a cell has a number of its own.
        outline.id_named(id, &format!("{id}-{ANY}"));
    }
}

/// The sources that the navigation names, each with its place in the config.
fn entries(site: &Site) -> impl Iterator<Item = (&Value, &str)> {
    let values = || ["website", "book"].into_iter().flat_map(|key| site.setting(&[key]).walk());
    let labels = values().flat_map(Value::entries).filter(|it| LABEL_KEYS.contains(&&*it.key));
    let labels: FxHashSet<Span> = labels.map(|entry| entry.value.span).collect();
    values().filter(move |value| !labels.contains(&value.span)).filter_map(|value| {
        let Data::String(text) = &value.data else { return None };
        let path = RelPath::new(text.split('#').next()?);
        let is_source = path.is_markdown() || path.has_extension(ROUTING.other_pages);
        (is_source && !text.contains(['*', '['])).then_some((value, text.as_str()))
    })
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    let listed: Vec<&str> = texts(site.setting(&["project", "render"])).collect();
    let globs = |is_negated: bool| {
        let own = listed.iter().filter(|it| it.starts_with('!') == is_negated);
        lenient_globs(&own.map(|it| it.trim_start_matches('!')).collect::<Vec<_>>())
    };
    let (rendered, skipped) = (globs(false), globs(true));
    for path in map.sources_in(project, &site.root) {
        let rest = path.below(&site.root).unwrap_or_default();
        if (rendered.is_empty() || rendered.is_match(rest)) && !skipped.is_match(rest) {
            ROUTING.add_source(map, project, path, "", rest);
        } else if path.is_markdown() && !site.is_partial(path) {
            map.leave_raw(path);
        }
    }
    for page in 0..map.pages.len() {
        add_other_names(map, project, page);
    }
    map.add_made("/".to_owned());
    map.mount(site.root.clone(), "");
    map.open("/search.json");
    map.include_folders.push(site.root.clone());
    for (value, path) in entries(site) {
        map.add_link(&site.config, value.span, path, Form::Source);
    }
}

/// Enters a page's aliases and other outputs, and in a book the sections that any chapter can name.
fn add_other_names(map: &mut SiteMap, project: &Project, page: usize) {
    let (source, url) = (map.pages[page].name.clone(), map.pages[page].url.clone());
    let Some(outline) = source.is_markdown().then(|| project.outline(&source)).flatten() else {
        return;
    };
    for alias in outline.fields("aliases") {
        map.redirect(&joined(&url, alias).0);
    }
    for name in outline.fields("output-file") {
        let ending = if extension_of(name).is_some() { "" } else { ".html" };
        map.serve(&joined(&url, &format!("{name}{ending}")).0, page);
    }
    let stem = joined(&url, source.stem()).0;
    let has = |key| outline.fields(key).next().is_some();
    let inherits_formats = map.site.setting(&["format"]).entries().len() > 1;
    if has("format") || has("listing") || inherits_formats {
        map.open(&format!("{stem}.:extension"));
    }
    map.open_folder(&format!("{stem}_files"));
    if map.site.conventions.shares_labels {
        let ids = outline.anchors().filter(|it| it.kind == AnchorKind::Id).map(|it| it.name);
        for id in ids.chain(outline.headings().filter_map(|it| Some(it.explicit?.1))) {
            map.name(LABEL, id, page);
        }
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    if let Some(id) = request.path.strip_prefix('#') {
        return request.map.named(LABEL, id).map_or(request.unchanged(), Step::Page);
    }
    let root = &request.site().root;
    let start = if request.form == Form::Source { root.clone() } else { request.start(root) };
    match request.file_in(&start) {
        Some(file) => Step::File(file),
        // Each format has a default extension for images.
        None if request.is_image && extension_of(request.path).is_none() => Step::Unknown,
        None if request.form == Form::Source || request.names_markdown() => {
            request.required_in(&start)
        }
        None => request.unchanged(),
    }
}
