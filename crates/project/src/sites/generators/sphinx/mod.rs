//! Sphinx with MyST: a Markdown link names a file, a document or a label.

mod directives;

use std::sync::Arc;

use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Data, Dialect, Document, Entry, Value};
use regex::{Captures, regex};
use rustc_hash::FxHashSet;

use crate::outline::{AnchorKind, Dependency, Expansion, Form, Forms, Link};
use crate::sites::data::{NOTHING, texts};
use crate::sites::profile::{Profile, makes_pages};
use crate::sites::routing::Routing;
use crate::sites::{Algorithm, Conventions, IdScheme, Request, Site, SiteMap, Step, script};
use crate::url::{extension_of, url_of};
use crate::{Outline, Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "sphinx",
    configs: &["conf.py"],
    confirm,
    dialect: Dialect { fills_link_text: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme { algorithm: Algorithm::Docutils, attribute_lists: true, ..IdScheme::GITHUB },
        may_have_neighbours: true,
        shares_labels: true,
        ..Conventions::PLAIN
    },
    forms: Forms { expand, rest: directives::read, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing { other_pages: &["rst", "ipynb"], ..Routing::PLAIN };

const SOURCE_ENDINGS: &[&str] = &["", ".md", ".rst", ".ipynb"];

/// Under this "language" the map knows each page by its labels.
const LABEL: &str = "label";

/// The pages that every build has, which are labels too.
const INDEXES: &[&str] = &["genindex", "modindex", "py-modindex", "search"];

/// Signs of the extensions that write sources before the build reads them.
const WRITES_SOURCES: &[&str] = &["autosummary", "gallery", "exhale", "collections", "tags"];

/// Stands among the extensions for a config that writes files itself.
const CONFIG_WRITES: &str = "conf.py";

/// Signs of those that know labels which no source spells out.
const ADDS_LABELS: &[&str] =
    &["auto", "intersphinx", "breathe", "click", "argparse", "bibtex", "domain"];

fn confirm(tree: &Tree, _: &RelPath, config: &RelPath) -> Option<RelPath> {
    let text = tree.read_code(config).ok()?;
    regex!(r#"(?m)^[^#\n]*["']myst_(?:parser|nb)["']"#).is_match(&text).then(|| config.clone())
}

/// The literals that a Python script assigns at its top level, which read much as JavaScript's do.
fn assignments(python: &str) -> Value {
    let string_or_comment = regex!(r#"(?s)""".*?"""|'''.*?'''|("[^"\n]*"|'[^'\n]*')|#[^\n]*"#);
    let code = string_or_comment.replace_all(python, |found: &Captures| {
        found.get(1).map_or("", |string| string.as_str()).to_owned()
    });
    let mut entries: Vec<Entry> = Vec::new();
    for found in regex!(r"(?m)^(\w+) *\+?= *(.*(?:\n(?:[^\w\n].*)?)*)").captures_iter(&code) {
        let (_, [key, written]) = found.extract();
        let value = script::literals(written).items().first().unwrap_or(&NOTHING).clone();
        match (entries.iter_mut().find(|it| it.key == key).map(|it| &mut it.value.data), value.data)
        {
            (Some(Data::List(old)), Data::List(more)) => old.extend(more),
            (Some(old), new) => *old = new,
            (None, data) => {
                let value = Value { data, span: Span::at(0) };
                entries.push(Entry { key: key.to_owned(), key_span: value.span, value });
            }
        }
    }
    Value { data: Data::Map(entries), span: Span::at(0) }
}

/// Those that the config adds by a call, or on some condition.
fn added_extensions(python: &str) -> Vec<String> {
    let addition = regex!(r"(?m)^[ \t]*extensions(?:\.(?:append|extend|insert)\(| *\+=)([^)\]]*)");
    let quoted = regex!(r#"(?m)#.*|["']([\w.-]+)["']"#);
    let lists = addition.captures_iter(python).map(|found| found.extract::<1>().1[0]);
    let names = lists.flat_map(|list| quoted.captures_iter(list).filter_map(|it| it.get(1)));
    names.map(|name| name.as_str().to_owned()).collect()
}

fn configure(site: &mut Site, tree: &Tree) {
    let python = tree.read_code(&site.config).unwrap_or_default();
    site.settings = assignments(&python);
    // The config may lie apart from the sources, which only the command line then names.
    let first = site.text(&["root_doc"]).or(site.text(&["master_doc"])).unwrap_or("index");
    let has_first = |folder: &RelPath| {
        SOURCE_ENDINGS.iter().any(|it| tree.file(&folder.join(&format!("{first}{it}"))).is_some())
    };
    let places = [site.root.clone(), site.path("source"), site.root.parent()];
    site.add_sources(tree, [places.into_iter().find(has_first).unwrap_or(site.root.clone())]);
    let excluded = texts(site.setting(&["exclude_patterns"])).chain(["_build"]);
    site.exclude(&excluded.map(|glob| format!("/{glob}")).collect::<Vec<_>>());
    site.language = site.text(&["language"]).map(str::to_owned);
    site.templates = texts(site.setting(&["templates_path"])).map(|it| site.path(it)).collect();
    site.plugins =
        site.setting(&["extensions"]).walk().filter_map(Value::as_str).map(str::to_owned).collect();
    site.plugins.extend(added_extensions(&python));
    if regex!(r#"\.write_text\(|\bopen\([^()]*["']w["']"#).is_match(&python) {
        site.plugins.push(CONFIG_WRITES.to_owned());
    }
    site.conventions.makes_pages = python.contains("def setup(")
        || site.has_plugin_like(WRITES_SOURCES)
        || site.plugins.iter().any(|name| makes_pages(name));
    if !matches!(site.text(&["myst_heading_anchors"]), Some("0"))
        && python.contains("myst_heading_anchors")
    {
        site.conventions.ids.second = Some(Algorithm::Myst);
    }
    site.conventions.ids.loose = python.contains("myst_heading_slug_func");
    site.dialect.expands_templates = python.contains("substitution") || python.contains("jinja");
}

fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    let url = link.url.strip_prefix("project:").or(link.url.strip_prefix("path:"))?;
    Some(Expansion { url: url.to_owned(), form: link.form })
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    for folder in &site.sources {
        ROUTING.add_all(map, project, folder, "");
    }
    for page in 0..map.pages.len() {
        let source = map.pages[page].name.clone();
        for label in labels_of(project, site, &source) {
            if map.named(LABEL, &label).is_none() {
                map.name(LABEL, &label, page);
            }
        }
    }
    for name in INDEXES {
        let page = map.add_made(format!("/{name}.html"));
        map.name(LABEL, name, page);
    }
    for (key, url) in [("html_static_path", "/_static"), ("html_extra_path", "")] {
        texts(site.setting(&[key])).for_each(|folder| map.mount(site.path(folder), url));
    }
    for made in ["_downloads", "_images", "_modules", "_sources"] {
        map.open_folder(made);
    }
    for moved in site.setting(&["redirects"]).entries() {
        map.redirect(&url_of(&[&moved.key]));
    }
    map.include_folders.clone_from(&site.sources);
}

/// The labels that a page defines for the whole site, in lower case; those that it includes too.
fn labels_of(project: &Project, site: &Site, page: &RelPath) -> Vec<String> {
    if !page.is_markdown() {
        return labels_in_other(project, page);
    }
    let read = |file: &RelPath| {
        let text = project.tree.read(file).ok()?;
        let doc = Document::parse(file, &text, site.dialect);
        Some(Arc::new(Outline::on_site(&doc, &project.sites, Some(site))))
    };
    let (mut labels, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![(page.clone(), project.outline(page).unwrap_or_default())];
    while let Some((file, outline)) = pending.pop() {
        let ids = outline.anchors().filter(|anchor| anchor.kind == AnchorKind::Id);
        labels.extend(ids.map(|anchor| anchor.name.to_lowercase()));
        for (kind, written) in outline.dependencies() {
            if !matches!(kind, Dependency::Include { .. }) {
                continue;
            }
            let path = match site.sources.first() {
                Some(root) if written.starts_with('/') => root.resolve(written),
                _ => file.beside(written),
            };
            if let Some(included) = path.and_then(|path| project.tree.file(&path))
                && seen.insert(included.clone())
            {
                pending.extend(read(&included).map(|outline| (included, outline)));
            }
        }
    }
    labels
}

fn labels_in_other(project: &Project, source: &RelPath) -> Vec<String> {
    let text = project.tree.read_code(source).unwrap_or_default();
    // In reStructuredText, and in a line of a notebook's Markdown.
    let label = regex!(r#"(?m)^\s*(?:\.\. _`?([^:`\n]+)`?:|:name: +(\S+)|"\(([^()\n]+)\)=)"#);
    label.captures_iter(&text).map(|found| found.extract::<1>().1[0].to_lowercase()).collect()
}

/// Whether an extension may know a name that no source defines.
fn may_be_known(site: &Site, name: &str, form: Form) -> bool {
    let is_code = name.contains(['.', '_', ':', '(']) || name.contains(char::is_uppercase);
    let is_sure_label = form == Form::Component;
    // A source that the config writes can have any label.
    if site.plugins.iter().any(|name| name == CONFIG_WRITES) {
        return true;
    }
    let has_more = site.conventions.makes_pages || site.has_plugin_like(ADDS_LABELS);
    has_more
        && (is_sure_label
            || is_code
            || (site.has_plugin_like(&["autosectionlabel", "intersphinx"])
                && !name.contains(['/', '-'])))
}

/// The id of a heading has no dot and no capital.
fn is_like_code(name: &str) -> bool {
    name.contains(['.', ':']) || name.starts_with(char::is_uppercase)
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let (site, path) = (request.site(), request.path);
    let labelled = |name: &str| request.map.named(LABEL, &name.to_lowercase());
    if let Some(name) = path.strip_prefix('#') {
        return match labelled(name) {
            _ if request.form == Form::Html => request.unchanged(),
            Some(page) => Step::Page(page),
            // Most fragments name a heading of their own page, so a plain word is no sign here.
            None if is_like_code(name) && may_be_known(site, name, request.form) => Step::Unknown,
            None => request.unchanged(),
        };
    }
    let start = request.start(site.sources.first().unwrap_or(&site.root));
    let is_left_alone =
        site.settings.get("myst_all_links_external").and_then(script::callee) == Some("True");
    match request.form {
        Form::Html => {
            return request.file_or_unchanged(request.file_beside().filter(|_| request.is_image));
        }
        _ if path.contains('*') || start.resolve(path).is_none() => return Step::Unknown,
        _ if request.is_image => return request.required_in(&start),
        Form::Markdown if is_left_alone => return request.unchanged(),
        _ => {}
    }
    if let Some(file) =
        request.file_ending_in(&start, SOURCE_ENDINGS).filter(|_| request.form != Form::Component)
    {
        return Step::File(file);
    }
    let names_file = matches!(extension_of(path), Some("md" | "rst" | "ipynb"));
    match (labelled(path), request.form) {
        (Some(page), _) => Step::Page(page),
        // A script or the like may be a source too.
        (None, Form::Source) if request.file_ending_in(&start, &[".py", ".txt"]).is_some() => {
            Step::Unknown
        }
        (None, Form::Source) => request.required_in(&start),
        _ if names_file => request.required_in(&start),
        _ if !path.contains('/') && may_be_known(site, path, request.form) => Step::Unknown,
        (None, Form::Component) => Step::Missing(path.to_owned()),
        // MyST leaves no link to the browser: one that names nothing becomes a dead fragment.
        (None, Form::Markdown) if extension_of(path).is_none() => request.required_in(&start),
        _ => request.unchanged(),
    }
}
