//! MkDocs: links to source files are rewritten, and all others are left to the browser.

mod markup;
mod pages;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, TableSyntax, Value};

use crate::Tree;
use crate::outline::{Form, Forms};
use crate::sites::data::{NOTHING, field, merge, texts};
use crate::sites::profile::{Profile, by_name, makes_pages};
use crate::sites::{Algorithm, Conventions, IdScheme, Marker, Redirects, Request, Site, Step};

pub static PROFILE: Profile = Profile {
    name: "mkdocs",
    configs: &["mkdocs.yml", "mkdocs.yaml"],
    confirm: by_name,
    dialect: Dialect {
        lenient: true,
        repeats_keys: true,
        indented_bodies: true,
        lists_need_gap: true,
        tables: TableSyntax::PYTHON_MARKDOWN,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::Python,
            markers: &[Marker::Braces],
            ..IdScheme::GITHUB
        },
        needs_utf8: true,
        redirects: Redirects::Config {
            key: "redirect_maps",
            entry: "<old source>: <new source>",
            opening: None,
        },
        ..Conventions::PLAIN
    },
    forms: Forms { call: markup::call, rest: markup::rest, ..Forms::NONE },
    configure,
    survey: pages::survey,
    source_step,
};

/// A chain of `INHERIT` that is longer has a loop.
const MAX_PARENTS: usize = 8;

/// With these, `[text][label]` may name any heading or documented item of the site.
const REFERENCE_ADDONS: &[&str] = &["autorefs", "mkdocstrings"];
/// These put a blank line above a list that lacks one.
const LIST_ADDONS: &[&str] = &["breakless", "prependnewline", "callouts", "obsidian"];

/// The plugins or extensions under `key`, each with its options.
fn listed<'s>(site: &'s Site, key: &str) -> impl Iterator<Item = (&'s str, &'s Value)> {
    site.setting(&[key]).items().iter().flat_map(|item| {
        let named = item.entries().iter().map(|entry| (entry.key.as_str(), &entry.value));
        named.chain(item.as_str().map(|name| (name, &NOTHING)))
    })
}

/// The options of the plugin or extension whose name ends in `name`.
fn options<'s>(site: &'s Site, key: &str, name: &str) -> Option<&'s Value> {
    listed(site, key).find(|(own, _)| own.rsplit(['.', '/']).next() == Some(name)).map(|it| it.1)
}

fn has_extension(site: &Site, name: &str) -> bool {
    options(site, "markdown_extensions", name).is_some()
}

/// MkDocs reads YAML 1.1, in which these words are booleans too.
fn is_off(setting: &Value) -> bool {
    setting
        .as_str()
        .is_some_and(|it| ["false", "no", "off"].iter().any(|off| off.eq_ignore_ascii_case(it)))
}

fn docs_folder(site: &Site) -> RelPath {
    site.folder(&["docs_dir"], "docs")
}

fn configure(site: &mut Site, tree: &Tree) {
    inherit(site, tree);
    site.require_source(tree, docs_folder(site));
    site.set_address(&["site_url"]);
    let url = site.setting(&["site_url"]);
    // What is no URL is the name of an environment variable.
    if !url.is_blank() && !url.as_str().is_some_and(|url| url.contains('/')) {
        (site.address, site.base) = (None, None);
    }
    site.templates.extend(site.text(&["theme", "custom_dir"]).map(|folder| site.path(folder)));
    site.language =
        site.text(&["theme", "language"]).or(site.text(&["theme", "locale"])).map(str::to_owned);
    declare_languages(site);
    // Other excluded files may be included in pages, but a README is there for the code host.
    let excluded = site.text(&["exclude_docs"]).unwrap_or_default().lines().map(str::trim);
    let excluded: Vec<&str> = excluded.filter(|line| line.contains("README")).collect();
    let readmes = excluded.iter().filter(|line| line.starts_with("README"));
    let readmes: Vec<String> = readmes.map(|line| line.to_string()).collect();
    // A pattern with `!` takes some back, which only the survey can follow.
    if !excluded.iter().any(|line| line.starts_with('!')) {
        site.exclude(&readmes);
    }

    let extension = |name| options(site, "markdown_extensions", name);
    let attribute_lists = extension("attr_list").or(extension("extra")).is_some();
    let is_custom = |toc: &Value| toc.get("slugify").or(toc.get("separator")).is_some();
    let (loose, curls) = (extension("toc").is_some_and(is_custom), extension("smarty").is_some());
    let appends = extension("snippets").is_some_and(|it| it.get("auto_append").is_some());
    let has_hooks = !site.setting(&["hooks"]).is_blank();
    site.conventions.ids = IdScheme { attribute_lists, loose, ..site.conventions.ids };
    site.conventions.makes_pages =
        listed(site, "plugins").any(|(name, _)| makes_pages(name)) || has_hooks;
    site.dialect.expands_comments = has_hooks;
    site.dialect.shares_definitions = appends;
    site.dialect.heading_ids = attribute_lists;
    site.dialect.curls_quotes = curls;
    let is_templating =
        |name: &str| ["macros", "markdownextradata", "jinja"].iter().any(|it| name.contains(it));
    let expands_templates = listed(site, "plugins").any(|(name, _)| is_templating(name));
    site.dialect.expands_templates = expands_templates;
    site.dialect.shares_definitions |= has_addon(site, REFERENCE_ADDONS);
    site.dialect.lists_need_gap = !has_addon(site, LIST_ADDONS);
    // Any other plugin, or a hook, may be what expands a tag.
    if !has_hooks && listed(site, "plugins").all(|(name, _)| name == "search") {
        site.dialect.foreign_tags = &["{%", "{{<", "{{%"];
    }
}

/// Whether the name of a plugin or an extension holds one of `signs`.
fn has_addon(site: &Site, signs: &[&str]) -> bool {
    let mut addons = listed(site, "plugins").chain(listed(site, "markdown_extensions"));
    addons.any(|(name, _)| signs.iter().any(|sign| name.contains(sign)))
}

fn inherit(site: &mut Site, tree: &Tree) {
    let mut child = site.config.clone();
    let mut parent = site.text(&["INHERIT"]).map(str::to_owned);
    for _ in 0..MAX_PARENTS {
        let Some(path) = parent.and_then(|parent| child.beside(&parent)) else { break };
        let mut settings = site.load(tree, &path);
        (child, parent) = (path, field(&settings, "INHERIT").as_str().map(str::to_owned));
        merge(&mut settings, site.settings.clone());
        site.settings = settings;
    }
}

fn declare_languages(site: &mut Site) {
    let i18n = options(site, "plugins", "i18n").unwrap_or(&NOTHING).clone();
    let declared = field(&i18n, "languages");
    for language in declared.items().iter().filter(|item| item.get("locale").is_some()) {
        let code = field(language, "locale").as_str().map(str::to_owned);
        if field(language, "default").as_bool() == Some(true) {
            site.language.clone_from(&code);
        }
        site.languages.extend(code);
    }
    site.languages.extend(declared.entries().iter().map(|entry| entry.key.clone()));
    site.language =
        texts(field(&i18n, "default_language")).next().map(str::to_owned).or(site.language.take());
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let (site, docs) = (request.site(), docs_folder(request.site()));
    let absolute = |keys| site.text(keys) == Some("relative_to_docs");
    let roots_at_docs = absolute(&["validation", "absolute_links"])
        || absolute(&["validation", "links", "absolute_links"]);
    let is_rewritten = request.form == Form::Markdown && (roots_at_docs || !request.is_rooted());
    let nav_roots_at_docs = absolute(&["validation", "absolute_links"])
        || absolute(&["validation", "nav", "absolute_links"]);
    let (start, named_start) = match request.form {
        Form::Source if request.is_rooted() && !nav_roots_at_docs => return request.unchanged(),
        Form::Source => (docs.clone(), RelPath::root()),
        _ if !is_rewritten => return request.unchanged(),
        _ if request.is_rooted() => (docs.clone(), RelPath::root()),
        _ => (request.file.parent(), request.page.name.parent()),
    };
    let translation = || {
        let name = named_start.resolve(request.path).filter(|_| !site.languages.is_empty())?;
        request.map.named(request.page.language(), &name).or(request.map.named("", &name))
    };
    let file = request.file_in(&start).filter(|file| file.is_within(&docs));
    match (translation(), file) {
        (Some(page), _) => Step::Page(page),
        (None, None) if request.form == Form::Source && request.names_markdown() => {
            request.required_in(&docs)
        }
        (None, file) => request.file_or_unchanged(file),
    }
}
